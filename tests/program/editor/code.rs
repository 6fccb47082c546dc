//! The code pane, the command bar, the manual, and the way back from what a script built to its code.

use egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::{Desk, two_blocks};
use crate::scratch::Scratch;

const MAIN: &str = "server/main.luau";

fn with_open_script(code: &str) -> (Scratch, Desk) {
    let place = two_blocks();
    place.write(MAIN, code);
    let mut desk = Desk::open(&place);
    desk.press(&["File", "Open a script", MAIN]);
    (place, desk)
}

#[test]
fn code_is_indented_completed_and_checked_beside_the_viewport() {
    let (place, mut desk) = with_open_script("");
    let [view, code] = ["World view", "Code"].map(|label| desk.ui.get_by_label(label).rect());
    assert!(view.right() < code.left());
    desk.type_text("if true then");
    desk.key(Modifiers::NONE, Key::Enter);
    assert!(desk.says("Line 1: Expected 'end'"));
    desk.type_text("world:add(\"VehicleS");
    assert!(desk.says("Tab takes it"));
    desk.key(Modifiers::NONE, Key::Tab);
    desk.type_text("\")");
    desk.key(Modifiers::NONE, Key::Enter);
    desk.key(Modifiers::SHIFT, Key::Tab);
    desk.type_text("end");
    desk.control(Key::S);
    assert_eq!(place.read(MAIN), "if true then\n\tworld:add(\"VehicleSeat\")\nend");
    assert!(!desk.says("Line "));
}

#[test]
fn control_h_replaces_and_deletes_nothing() {
    let (place, mut desk) = with_open_script("local old = 'é' print(OLD, old)");
    desk.press(&["Code"]);
    desk.key(Modifiers::COMMAND | Modifiers::CTRL, Key::H);
    desk.type_text("old");
    assert!(desk.says("3 found"));
    desk.press(&["Replace with"]);
    desk.type_text("new");
    desk.press(&["Aa", "Replace all"]);
    desk.control(Key::S);
    assert_eq!(place.read(MAIN), "local new = 'é' print(OLD, new)");
}

#[test]
fn a_command_is_one_step_and_a_failed_one_is_none() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.enter_in("Command", "local m = world:add('Model') world.A.parent = m world.B:destroy() m.A.position = vec3(1, 2, 3) m.A:addTag('x')");
    assert_eq!(
        (desk.outline().as_str(), desk.position("A")),
        ("Ground Spawn Model Model.A", glam::vec3(1.0, 2.0, 3.0))
    );
    desk.enter_in("Command", "world.Ground:destroy() error('oops')");
    assert!(desk.says("nothing was changed"));
    desk.enter_in("Command", "world.Model.A:hasTag('x') and 6 * 7");
    assert!(desk.ui.query_by_label("42").is_some());
    desk.press(&["Edit", "Undo"]);
    assert_eq!(desk.outline(), "Ground Spawn A B");

    desk.press(&["Play"]);
    desk.enter_in("Command", "task.wait(0.1) world.B.name = 'Live'");
    assert!(desk.outline().contains("Live"));
    desk.press(&["Stop"]);
    assert_eq!(desk.outline(), "Ground Spawn A B");
}

#[test]
fn what_a_script_built_links_to_its_line_and_keeps_changes_in_its_literals() {
    let code = |speed, grip| {
        format!(
            "local GRIP = {grip} -- Help.\n\nworld:add('VehicleSeat', {{\n\tmaxSpeed = {speed},\n\tfriction = GRIP,\n\ttorque = 2 * 3,\n}})\n"
        )
    };
    let place = two_blocks();
    place.write(MAIN, code(30, 1));
    let mut desk = Desk::open(&place);
    desk.select(&["VehicleSeat"]);
    assert!(desk.says("Built by server/main.luau:3"));
    desk.press(&["Play", "Properties"]);
    desk.select(&["VehicleSeat"]);
    for (property, value) in [("maxSpeed", "45"), ("friction", "2"), ("torque", "9")] {
        desk.fill(property, &[value]);
    }
    desk.press(&["Stop"]);
    assert!(desk.says("torque = 9   is worked out at"));
    desk.press(&["Keep the ticked ones"]);
    assert_eq!(place.read(MAIN), code(45, 2));
}

#[test]
fn help_has_the_manual_with_its_links_and_the_keys() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.press(&["Help", "Manual"]);
    assert!(desk.says("From nothing to a"));
    // The harness panics at a letter that no font has.
    for (_, page) in skidpad::manual().iter() {
        desk.press(&["Page", &str::from_utf8(page).unwrap().lines().next().unwrap()[2..]]);
    }
    assert!(!desk.says("From nothing to a"));
    desk.press(&["Help", "Keys"]);
    assert!(desk.says("Make wheels") && desk.says("Ctrl+K"));
    desk.press(&["Help", "Controls", "Set Brake"]);
    desk.key(Modifiers::NONE, Key::B);
    assert!(desk.ui.query_all_by_label("B").count() > 1 && !desk.says("S, Down"));
}
