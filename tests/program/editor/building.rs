//! The Explorer, Properties and the viewport's tools.

use egui::{Event, Key, Modifiers, PointerButton, Role};
use egui_kittest::kittest::Queryable;
use glam::{Vec3, vec3};
use skidpad_core::classes::{ObjectValue, Part, RopeConstraint};

use super::{Desk, two_blocks};
use crate::scratch::Scratch;

#[test]
fn the_explorer_renames_reparents_copies_and_undoes() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    let start = desk.outline();
    desk.right_click("A", &["Rename"]);
    desk.enter("Crate");
    desk.drag(desk.row("Crate"), desk.row("B"));
    assert_eq!((desk.outline().as_str(), desk.position("Crate").x), ("Ground Spawn B B.Crate", -2.0));
    desk.right_click("B", &["Copy"]);
    desk.right_click("Spawn", &["Paste"]);
    desk.right_click("Ground", &["Delete"]);
    assert_eq!(desk.outline(), "Spawn Spawn.B Spawn.B.Crate B B.Crate");
    (0..4).for_each(|_| desk.control(Key::Z));
    assert_eq!(desk.outline(), start);
}

#[test]
fn the_filter_leaves_matches_and_their_ancestors() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.right_click("A", &["Insert", "Parts and groups", "Folder"]);
    desk.press(&["Filter"]);
    desk.ui.event(Event::Text("fold".into()));
    desk.settle();
    assert_eq!(desk.ui.get_all_by_role(Role::TreeItem).count(), 3);
}

#[test]
fn one_axis_of_several_things_is_edited_at_once() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.select(&["A", "B"]);
    desk.fill("position", &["", "3"]);
    assert_eq!([desk.position("A"), desk.position("B")], [vec3(-2.0, 3.0, 0.0), vec3(2.0, 3.0, 0.0)]);
}

#[test]
fn a_reference_comes_back_when_its_target_does() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.right_click("A", &["Insert", "Values and the rest", "ObjectValue"]);
    desk.ui.get_by_label("value").click();
    desk.settle();
    desk.press(&["B"]);
    let target = |desk: &Desk| desk.editor().tree().get(desk.find("ObjectValue"), ObjectValue::value);
    desk.right_click("B", &["Delete"]);
    assert_eq!(target(&desk), None);
    desk.control(Key::Z);
    assert_eq!(target(&desk), Some(desk.find("B")));
}

#[test]
fn the_gizmos_move_scale_and_turn_in_steps() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    let drag_up = |desk: &mut Desk| {
        let middle = desk.seen(desk.position("A"));
        let up = (desk.seen(desk.position("A") + Vec3::Y) - middle).normalized();
        desk.drag(middle + up * 62.0, middle + up * 150.0);
    };
    desk.click_at(desk.seen(desk.position("A")), PointerButton::Primary, Modifiers::NONE);
    drag_up(&mut desk);
    let at = desk.position("A");
    assert!(at.with_y(0.0) == vec3(-2.0, 0.0, 0.0) && at.y > 0.5 && (at.y * 4.0).fract() == 0.0, "{at}");
    desk.press(&["Scale"]);
    drag_up(&mut desk);
    let size = desk.editor().tree().get(desk.find("A"), Part::size);
    assert!(size.with_y(1.0) == Vec3::ONE && size.y > 1.0 && (size.y * 4.0).fract() == 0.0, "{size}");

    desk.press(&["Rotate"]);
    let radius = 85.0 / desk.seen(at).distance(desk.seen(at + vec3(0.765, 0.0, -0.644)));
    desk.drag(desk.seen(at + vec3(0.64, 0.0, 0.77) * radius), desk.seen(at + Vec3::X * radius));
    let look = desk.editor().tree().world_frame(desk.find("A")).look();
    let degrees = look.angle_between(Vec3::NEG_Z).to_degrees();
    assert!(
        look.y.abs() < 1e-4 && degrees > 14.0 && ((degrees / 15.0).round() * 15.0 - degrees).abs() < 0.01,
        "{look}"
    );
    (0..3).for_each(|_| desk.control(Key::Z));
    assert_eq!(desk.position("A"), vec3(-2.0, 0.5, 0.0));
}

#[test]
fn a_rope_is_as_long_as_its_clicks_are_apart() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.press(&["Constraint", "Rope"]);
    for x in [-2.0, 2.0] {
        desk.click_at(desk.seen(vec3(x, 1.0, 0.0)), PointerButton::Primary, Modifiers::NONE);
    }
    assert!((desk.editor().tree().get(desk.find("RopeConstraint"), RopeConstraint::length) - 4.0).abs() < 0.01);
}

#[test]
fn what_main_builds_is_silent_read_only_and_follows_its_saves() {
    let place = Scratch::with_main("print('hello') world:add('Part', { name = 'Old' })");
    let mut desk = Desk::open(&place);
    desk.right_click("Old", &["Delete"]);
    assert!(desk.outline() == "Old" && desk.says("is built by a script") && !desk.says("hello"));
    place.write("server/main.luau", "world:add('Part', { name = 'New' })");
    desk.until(|desk| desk.outline() == "New");
}

#[test]
fn a_selected_scripts_handling_number_is_written_to_its_file() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.right_click("A", &["Add script", "Car"]);
    desk.ui.get_by_role_and_label(Role::SpinButton, "MAX_STEER").click();
    desk.settle();
    desk.enter("22");
    assert!(place.read("shared/scripts/Car.luau").contains("local MAX_STEER = 22 --"));
}
