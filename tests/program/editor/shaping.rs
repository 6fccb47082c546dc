//! Mirroring, duplicating with joints, arranging, and the world's own settings.

use egui::{Key, Modifiers};
use glam::vec3;
use skidpad_core::Class;
use skidpad_core::classes::{Constraint, Environment, Lighting, MeshPart};

use super::{Desk, SCENE, two_blocks};
use crate::scratch::Scratch;

/// A Model with a chassis, and one part on its left that hangs from it by a joint of that class.
fn hung_by(class: &str) -> (Scratch, Desk) {
    let place = Scratch::new(&[]);
    let mut desk = Desk::open(&place);
    desk.enter_in("Command", &format!("local model = world:add('Model')
        local body = model:add('Part', {{ name = 'Body', size = vec3(2, 1, 4), position = vec3(5, 1, 0) }})
        local part = model:add('Part', {{ name = 'Left', anchored = false, position = vec3(3.5, 1, 1) }})
        model:add('{class}', {{ attachment0 = body:add('Attachment', {{ name = 'Mount', cframe = cframe(-1.5, 0, 1) }}), attachment1 = part:add('Attachment') }})").replace('\n', " "));
    desk.enter_in("Filter", "t");
    (place, desk)
}

impl Desk {
    /// The two ends of each joint, oldest first.
    fn joints(&self) -> Vec<[glam::Vec3; 2]> {
        let tree = self.editor().tree();
        let joints = tree.descendants(tree.world()).filter(|&id| tree.is_a(id, Class::Constraint));
        let ends = |joint| {
            [Constraint::attachment0, Constraint::attachment1]
                .map(|end| tree.world_frame(tree.get(joint, end).unwrap()).position)
        };
        joints.map(ends).collect()
    }
}

#[test]
fn a_duplicate_has_a_joint_of_its_own_which_follows_it_and_is_deleted_whole() {
    for class in ["WheelConstraint", "HingeConstraint", "BallSocketConstraint", "RopeConstraint"] {
        let (_place, mut desk) = hung_by(class);
        desk.select(&["Left"]);
        desk.control(Key::D);
        desk.fill("position", &["", "", "-1"]);
        let (old, new) = (vec3(3.5, 1.0, 1.0), vec3(3.5, 1.0, -1.0));
        assert_eq!(desk.joints(), [[old; 2], [if class == "RopeConstraint" { old } else { new }, new]], "{class}");
        desk.right_click(class, &["Delete"]);
        assert_eq!((desk.joints().len(), desk.count(Class::Attachment)), (1, 2));
    }
}

#[test]
fn a_mirror_image_has_the_other_name_and_its_own_joint_and_follows_in_the_mode() {
    let (_place, mut desk) = hung_by("HingeConstraint");
    desk.right_click("Left", &["Mirror a copy"]);
    assert_eq!(desk.joints()[1], [vec3(6.5, 1.0, 1.0); 2]);
    desk.press(&["Mirror"]);
    desk.fill("position", &["7"]);
    assert_eq!([desk.position("Left").x, desk.position("Right").x], [3.0, 7.0]);
    assert_eq!(desk.joints(), [[vec3(3.0, 1.0, 1.0); 2], [vec3(7.0, 1.0, 1.0); 2]]);
    desk.control(Key::Z);
    assert_eq!(desk.position("Left").x, 3.5);
}

#[test]
fn parts_are_aligned_distributed_and_joined_from_the_explorer() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.enter_in("Command", "world:add('Part', { name = 'C', size = vec3(1, 3, 1), position = vec3(10, 5, 0) })");
    desk.select(&["A", "B", "C"]);
    desk.press(&["Edit", "Arrange", "Align bottoms", "Edit", "Arrange", "Distribute along X"]);
    assert_eq!([desk.position("B"), desk.position("C")], [vec3(4.0, 0.5, 0.0), vec3(10.0, 1.5, 0.0)]);
    desk.press(&["Constraint", "Rod"]);
    desk.select(&["A"]);
    desk.select(&["B"]);
    assert_eq!(desk.joints(), [[desk.position("A"), desk.position("B")]]);
}

#[test]
fn gravity_and_the_time_of_day_are_saved_with_the_scene() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.fill("gravity", &["9"]);
    desk.fill("timeOfDay", &["17"]);
    desk.control(Key::S);
    assert!(desk.says("Saved"));
    desk.fill("clouds", &["1"]);
    assert!(!desk.says("Saved") && desk.says("Unsaved changes"));
    let desk = Desk::open(&place);
    let tree = desk.editor().tree();
    assert_eq!(
        [
            tree.get(desk.find("Environment"), Environment::gravity),
            tree.get(desk.find("Lighting"), Lighting::timeOfDay)
        ],
        [9.0, 17.0]
    );
}

#[test]
fn a_file_property_offers_the_places_files_of_its_kind() {
    let scene = r#"{"version": 1, "instances": [{"class": "MeshPart"}]}"#;
    let place = Scratch::new(&[(SCENE, scene), ("assets/body.GLB", ""), ("assets/horn.wav", "")]);
    let mut desk = Desk::open(&place);
    desk.select(&["MeshPart"]);
    desk.press(&["…"]);
    assert!(!desk.says("horn.wav"));
    desk.press(&["assets/body.GLB"]);
    assert_eq!(desk.editor().tree().text(desk.find("MeshPart"), MeshPart::mesh), "res://assets/body.GLB");
}

#[test]
fn instances_are_pasted_from_the_systems_clipboard() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.ui.event(egui::Event::Paste(r#"{"version": 1, "instances": [{"class": "Part", "name": "Guest"}]}"#.into()));
    desk.settle();
    assert_eq!(desk.outline(), "Ground Spawn A B Guest");
}

#[test]
fn another_place_opens_only_once_unsaved_work_has_been_asked_about() {
    let (first, second) = (two_blocks(), Scratch::new(&[]));
    let mut desk = Desk::open(&first);
    desk.select(&["A"]);
    desk.key(Modifiers::NONE, Key::Delete);
    for (answer, outline) in [("Cancel", "Ground Spawn B"), ("Save and close", "Ground SpawnLocation")] {
        desk.ui.state_mut().switch_to(second.path());
        desk.settle();
        desk.press(&[answer]);
        assert_eq!((desk.outline().as_str(), desk.editor().is_closed()), (outline, false));
    }
    assert_eq!(Desk::open(&first).outline(), "Ground Spawn B");
}
