//! From a right-click to a vehicle that goes.

use egui::{Key, Modifiers, PointerButton};
use glam::{Vec3, vec3};
use skidpad_core::Class;
use skidpad_core::classes::{Part, RunContext, Script, Seat};

use super::{Desk, SCENE};
use crate::scratch::Scratch;

impl Desk {
    /// Plays, walks into the seat, holds `key`, and returns the seat's velocity and position.
    #[track_caller]
    fn drive(&mut self, key: Key, seconds: f32) -> (Vec3, Vec3) {
        self.press(&["Play"]);
        let tree = self.editor().tree();
        let seat = tree.descendants(tree.world()).find(|&id| tree.class(id) == Class::VehicleSeat).unwrap();
        drop(tree);
        self.ui.key_down(Key::W);
        let is_seated = (0..100).any(|_| {
            self.ui.step();
            self.editor().tree().get(seat, Seat::occupant).is_some()
        });
        assert!(is_seated, "the player never reached the seat");
        self.ui.key_up(Key::W);
        self.ui.key_down(key);
        self.wait(seconds);
        self.ui.key_up(key);
        let tree = self.editor().tree();
        let motion = (tree.get(seat, Part::velocity), tree.world_frame(seat).position);
        drop(tree);
        assert!(!self.says("error:") && !self.says("warning:"));
        self.press(&["Stop"]);
        motion
    }
}

/// Adds the script by a right-click, and checks that the vehicle goes, before and after a save and a reopening.
#[track_caller]
fn add_and_drive(place: &Scratch, mut desk: Desk, model: &str, script: &str, goes: impl Fn(&mut Desk) -> bool) {
    desk.right_click(model, &["Add script", script]);
    assert_eq!(desk.editor().tree().get(desk.find(script), Script::runContext), RunContext::Owner);
    assert!(place.read(&format!("shared/scripts/{script}.luau")).contains("Vehicle.control"));
    assert!(goes(&mut desk), "it did not go");
    desk.control(Key::S);
    drop(desk);
    assert!(goes(&mut Desk::open(place)), "it did not go after reopening");
    assert_eq!(place.play(1).expect(0, &[]).err, "");
}

fn drives(desk: &mut Desk) -> bool {
    let (velocity, _) = desk.drive(Key::W, 4.0);
    velocity.z < -10.0 && velocity.x.abs() < 1.0
}

#[test]
fn a_car_is_built_from_nothing_and_driven() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.press(&["Add part", "Block"]);
    desk.fill("position", &["0", "0.6", "0"]);
    desk.press(&["Add part", "VehicleSeat"]);
    desk.fill("position", &["0", "1.05", "0"]);
    desk.select(&["Part", "VehicleSeat"]);
    desk.control(Key::W);
    let hubs = [vec3(1.5, 0.5, -1.5), vec3(1.5, 0.5, 1.5), vec3(-1.5, 0.5, -1.5), vec3(-1.5, 0.5, 1.5)];
    for hub in hubs {
        desk.press(&["Add part", "Cylinder"]);
        desk.fill("position", &[&hub.x.to_string(), "0.5", &hub.z.to_string()]);
    }
    desk.select(&["Ground"]);
    desk.ui.hover_at(desk.seen(Vec3::ZERO));
    desk.ui.key_down(Key::E);
    desk.wait(0.4);
    desk.ui.key_up(Key::E);
    desk.press(&["Constraint", "Wheel"]);
    for hub in hubs {
        for point in [vec3(0.5, 0.85, 1.6), hub + Vec3::Y * 0.48] {
            desk.click_at(desk.seen(point), PointerButton::Primary, Modifiers::NONE);
        }
    }
    desk.press(&["Select"]);
    let mount = desk.position("Attachment");
    desk.select(&["Part"]);
    desk.fill("position", &["", "0.65"]);
    assert!(desk.position("Attachment").distance(mount) < 1e-4, "the axle left its wheel");
    desk.drag(desk.seen(Vec3::ZERO) - egui::vec2(330.0, 280.0), desk.seen(Vec3::ZERO) + egui::vec2(330.0, 240.0));
    assert_eq!(desk.editor().selection().len(), 6);
    desk.right_click("Part", &["Group"]);
    assert_eq!(desk.outline().matches("Model.Cylinder.WheelConstraint").count(), 4);
    add_and_drive(&place, desk, "Model", "Car", drives);
}

/// A place whose `main.luau` builds an example's vehicle, without its script.
fn scripted(builder: &str, surroundings: &str) -> Scratch {
    let lines = builder.lines().filter(|line| !line.contains(":add(\"Script\""));
    let main = format!("{surroundings} require('@shared/build')(cframe.identity)");
    Scratch::new(&[("server/main.luau", &main), ("shared/build.luau", &Vec::from_iter(lines).join("\n"))])
}

const GROUND: &str = "world:add('Part', { size = vec3(4000, 2, 4000), position = vec3(0, -1, 0) })";

#[test]
fn a_car_that_main_builds_keeps_its_script() {
    let spawn = "world:add('SpawnLocation', { size = vec3(2, 0.1, 2), position = vec3(0, 0, 6) })";
    let place = scripted(include_str!("../../../examples/car/shared/buggy.luau"), &format!("{GROUND} {spawn}"));
    add_and_drive(&place, Desk::open(&place), "Buggy", "Car", drives);
    assert!(place.read(SCENE).contains(r#""to": ["Buggy"]"#) && !place.read(SCENE).contains("Chassis"));
}

#[test]
fn a_racer_is_added_and_driven() {
    let spawn = "world:add('SpawnLocation', { size = vec3(2, 0.1, 2), position = vec3(0, 0, 6) })";
    let place = scripted(include_str!("../../../examples/car/shared/buggy.luau"), &format!("{GROUND} {spawn}"));
    add_and_drive(&place, Desk::open(&place), "Buggy", "Racer", drives);
}

#[test]
fn a_built_in_scripts_slider_writes_its_tuning_which_is_undone_kept_and_saved() {
    let scene = r#"{ "version": 1, "instances": [{ "class": "Script", "name": "Wheels", "properties": { "source": "@skidpad/Racer" } }] }"#;
    let place = Scratch::new(&[(SCENE, scene)]);
    let mut desk = Desk::open(&place);
    let power = |desk: &Desk| desk.editor().tree().get(desk.find("Wheels"), Script::tuning).get("POWER").copied();
    desk.select(&["Wheels"]);
    desk.fill("POWER", &["200"]);
    assert_eq!(power(&desk), Some(200.0));
    desk.control(Key::Z);
    assert_eq!(power(&desk), None);
    desk.press(&["Play", "Properties"]);
    desk.fill("POWER", &["300"]);
    desk.press(&["Stop", "Keep the ticked ones"]);
    desk.control(Key::S);
    assert_eq!(power(&Desk::open(&place)), Some(300.0));
}

#[test]
fn a_boat_sails() {
    let lake = "world:add('Water', { size = vec3(900, 10, 900), position = vec3(0, -5, 0) })
        world:add('SpawnLocation', { size = vec3(1, 0.1, 2), position = vec3(0, 2, 3) })";
    let place = scripted(include_str!("../../../examples/boat/shared/speedboat.luau"), lake);
    add_and_drive(&place, Desk::open(&place), "Speedboat", "Boat", |desk| desk.drive(Key::W, 5.0).0.length() > 10.0);
}

#[test]
fn a_plane_takes_off() {
    let spawn = "world:add('SpawnLocation', { size = vec3(1, 0.1, 1), position = vec3(0, 3, 2) })";
    let place = scripted(include_str!("../../../examples/plane/shared/trainer.luau"), &format!("{GROUND} {spawn}"));
    add_and_drive(&place, Desk::open(&place), "Trainer", "Plane", |desk| desk.drive(Key::S, 8.0).1.y > 10.0);
}

#[test]
fn a_places_own_template_is_offered_and_no_file_is_overwritten() {
    let place =
        Scratch::new(&[("editor-templates/Horn.luau", "print('beep')"), ("server/scripts/Horn.luau", "--mine")]);
    Desk::open(&place).right_click("Ground", &["Add script", "Horn"]);
    assert_eq!(
        [place.read("server/scripts/Horn.luau"), place.read("server/scripts/Horn2.luau")],
        ["--mine", "print('beep')"]
    );
}
