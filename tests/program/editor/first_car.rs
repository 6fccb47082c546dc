//! How little it takes to get a first car going.

use egui::{Key, Modifiers};
use glam::{Vec3, vec3};
use skidpad_core::classes::{Part, Seat};
use skidpad_core::{Class, InstanceId};

use super::Desk;
use crate::scratch::Scratch;

impl Desk {
    #[track_caller]
    fn seat(&self) -> InstanceId {
        let tree = self.editor().tree();
        tree.descendants(tree.world()).find(|&id| tree.class(id) == Class::VehicleSeat).expect("there is no seat")
    }

    /// Holds a key in a play that starts in the seat, and returns the seat's velocity.
    #[track_caller]
    fn hold(&mut self, key: Key, seconds: f32) -> Vec3 {
        assert!(self.editor().tree().get(self.seat(), Seat::occupant).is_some(), "the player is not in the seat");
        self.ui.key_down(key);
        self.wait(seconds);
        self.ui.key_up(key);
        assert!(!self.says("error:") && !self.says("warning:"));
        self.editor().tree().get(self.seat(), Part::velocity)
    }

    fn selected(&self) -> Vec3 {
        self.editor().tree().world_frame(self.editor().selection()[0]).position
    }
}

#[test]
fn a_ready_made_car_drives_after_three_clicks() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.press(&["Insert", "Sports car", "Play"]);
    assert_eq!(desk.actions, 3);
    let velocity = desk.hold(Key::W, 4.0);
    assert!(velocity.z < -12.0 && velocity.x.abs() < 1.0, "{velocity}");
}

#[test]
fn every_ready_made_vehicle_rests_where_it_is_put_at_either_gravity() {
    for gravity in [9.81, 32.0] {
        let place = Scratch::new(&[]);
        let mut desk = Desk::open(&place);
        desk.fill("gravity", &[&gravity.to_string()]);
        for name in
            ["Hatchback", "Racing car", "Motorbike", "Tracked tank", "Speedboat", "Aeroplane", "Light helicopter"]
        {
            desk.press(&["Insert", name]);
        }
        desk.control(Key::S);
        assert_eq!(desk.count(Class::VehicleSeat), 7);
        place.write(
            "server/main.luau",
            format!(
                "task.wait(3) assert(game.gravity == {gravity})
            for _, seat in world:descendants('VehicleSeat') do
                assert(seat.velocity.magnitude < 0.3 and seat.worldCframe.upVector.y > 0.9, seat.parent.name)
            end"
            ),
        );
        assert_eq!(place.play(4).expect(0, &[]).err, "");
    }
}

#[test]
fn a_car_of_bare_parts_drives_after_fifteen_actions_with_nothing_typed() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.press(&["Add part", "Block"]);
    let chassis = desk.selected().with_y(0.0);
    desk.press(&["Mirror", "Add part", "Cylinder"]);
    let grip = |desk: &Desk| desk.seen(desk.selected());
    desk.drag(grip(&desk), desk.seen(chassis + vec3(1.25, 0.0, -1.5)));
    desk.control(Key::D);
    desk.drag(grip(&desk), desk.seen(chassis + vec3(1.25, 0.0, 1.5)));
    desk.press(&["Add part", "VehicleSeat"]);
    desk.drag(desk.seen(chassis) - egui::vec2(330.0, 280.0), desk.seen(chassis) + egui::vec2(330.0, 280.0));
    desk.press(&["Make wheels"]);
    for (name, hub) in [
        ("FrontLeft", [-1.25, -1.5]),
        ("FrontRight", [1.25, -1.5]),
        ("RearLeft", [-1.25, 1.5]),
        ("RearRight", [1.25, 1.5]),
    ] {
        assert!(
            (desk.position(name) - chassis).distance(vec3(hub[0], 0.5, hub[1])) < 0.01,
            "{name}: {}",
            desk.position(name)
        );
        assert!(desk.editor().tree().get(desk.find(name), Part::color).r < 0.1);
    }
    desk.press(&["Add script", "Racer", "Play"]);
    assert_eq!(desk.actions, 15);
    let velocity = desk.hold(Key::W, 4.0);
    assert!(velocity.z < -10.0 && velocity.x.abs() < 1.0, "{velocity}");
}

#[test]
fn insert_finds_a_class_by_a_part_of_its_name() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.press(&["Insert"]);
    desk.type_text("spotl");
    desk.key(Modifiers::NONE, Key::Enter);
    assert_eq!(desk.count(Class::SpotLight), 1);
}

#[test]
fn water_leaves_the_spawn_dry_and_an_undone_script_leaves_no_second_file() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.press(&["Add part", "Water"]);
    assert!((desk.position("Water").z - desk.position("SpawnLocation").z).abs() > 41.0);
    for _ in 0..2 {
        desk.right_click("Ground", &["Add script", "Car"]);
        desk.control(Key::Z);
    }
    assert_eq!(
        Vec::from_iter(place.files().into_keys().filter(|file| file.ends_with(".luau"))),
        ["shared/scripts/Car.luau"]
    );
}

#[test]
fn a_ready_made_car_lands_on_a_road_nearby_and_faces_along_it() {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.enter_in("Command", "world:add('Road', { points = { vec3(-50, 0.1, -30), vec3(50, 0.1, -30) } })");
    desk.press(&["Insert", "Hatchback", "Play"]);
    assert!(desk.hold(Key::W, 2.0).x > 5.0 && (desk.position("Seat").z + 30.0).abs() < 1.0);
}
