//! Terrain, its brushes, Roads and scattering.

use egui::{Key, Modifiers, PointerButton};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use skidpad_core::classes::Road;
use skidpad_core::{Class, Value};

use super::{Desk, SCENE, two_blocks};
use crate::scratch::Scratch;

impl Desk {
    fn with_terrain(place: &Scratch) -> Self {
        let mut desk = Self::open(place);
        desk.press(&["Ground", "Add terrain"]);
        desk
    }

    /// The height and the grip there.
    fn surface(&self, x: f32, z: f32) -> (f32, f32) {
        let landscape = self.editor().landscape();
        let (height, _, material) = landscape.terrain(self.find("Terrain")).unwrap().surface(Vec2::new(x, z)).unwrap();
        (height, material.grip)
    }

    fn on_ground(&self, x: f32, z: f32) -> egui::Pos2 {
        self.seen(vec3(x, self.surface(x, z).0, z))
    }

    fn stroke(&mut self, tool: &str, x: f32, z: f32) {
        self.press(&[tool]);
        self.drag(self.on_ground(x - 2.0, z), self.on_ground(x + 2.0, z));
    }

    fn lay_road(&mut self, points: &[[f32; 2]]) {
        self.press(&["Ground", "Road"]);
        for &[x, z] in points {
            self.click_at(self.on_ground(x, z), PointerButton::Primary, Modifiers::NONE);
        }
    }

    fn list(&self, list: skidpad_core::Prop<std::sync::Arc<[Value]>>) -> Vec<Value> {
        self.editor().tree().get(self.find("Road"), list).to_vec()
    }
}

fn images(place: &Scratch) -> Vec<String> {
    let names =
        place.path().join("scenes").read_dir().unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    names.filter(|name| name.ends_with(".png")).collect()
}

#[test]
fn each_drag_of_a_brush_is_one_step_of_undo() {
    let mut desk = Desk::with_terrain(&two_blocks());
    assert_eq!(desk.outline(), "Spawn A B Terrain");
    assert!((-400..400).any(|x| desk.surface(x as f32, 200.0).0 > 4.0));
    desk.press(&["Ground"]);
    desk.stroke("Raise", 0.0, 0.0);
    let (raised, _) = desk.surface(0.0, 0.0);
    assert!(raised > 1.0, "{raised}");
    desk.stroke("Paint", 0.0, 0.0);
    assert_eq!(desk.surface(0.0, 0.0), (raised, 0.65));
    for tool in ["Smooth", "Lower"] {
        let before = desk.surface(0.0, 0.0).0;
        desk.stroke(tool, 0.0, 0.0);
        assert!(desk.surface(0.0, 0.0).0 < before, "{tool}");
    }
    (0..3).for_each(|_| desk.control(Key::Z));
    assert_eq!(desk.surface(0.0, 0.0), (raised, 0.5));
    desk.stroke("Flatten", 0.0, 0.0);
    assert!((desk.surface(0.0, 7.0).0 - desk.surface(0.0, 0.0).0).abs() < 0.1);
    (0..3).for_each(|_| desk.control(Key::Z));
    assert_eq!(desk.outline(), "Ground Spawn A B");
}

#[test]
fn heights_and_paint_are_saved_as_images_and_undo_reaches_past_a_save() {
    let place = two_blocks();
    let mut desk = Desk::with_terrain(&place);
    desk.press(&["Ground"]);
    desk.stroke("Paint", 0.0, 0.0);
    desk.stroke("Raise", 0.0, 0.0);
    desk.control(Key::S);
    let (saved, first) = (desk.surface(1.0, 1.0), images(&place));
    assert!(
        first.len() == 2 && first.iter().all(|name| place.read(SCENE).contains(name)) && place.read(SCENE).len() < 2000
    );

    let mut desk = Desk::open(&place);
    assert_eq!(desk.surface(1.0, 1.0), saved);
    desk.press(&["Ground"]);
    desk.stroke("Raise", 0.0, 0.0);
    desk.control(Key::S);
    assert!(images(&place).len() == 2 && images(&place).iter().any(|name| !first.contains(name)));
    desk.control(Key::Z);
    desk.control(Key::S);
    assert_eq!(Desk::open(&place).surface(1.0, 1.0), saved);
}

#[test]
fn a_road_is_laid_by_clicks_and_changed_by_its_handles() {
    let mut desk = Desk::with_terrain(&two_blocks());
    desk.lay_road(&[[-40.0, 30.0], [-40.0, -30.0], [40.0, -30.0], [40.0, 30.0]]);
    let on_road = |desk: &Desk, point: Vec2, side: f32| {
        let road = desk.editor().landscape().road(desk.find("Road")).unwrap().clone();
        let (frame, width) = road.frame_at(road.nearest(vec3(point.x, 0.0, point.y)).0.into());
        desk.seen(frame * (Vec3::X * side * width))
    };
    desk.click_at(on_road(&desk, Vec2::new(-40.0, 30.0), 0.0), PointerButton::Primary, Modifiers::NONE);
    assert!(desk.editor().tree().get(desk.find("Road"), Road::closed) && desk.list(Road::points).len() == 4);

    desk.drag(on_road(&desk, Vec2::new(40.0, 30.0), 0.0), desk.on_ground(20.0, 40.0));
    let moved = desk.list(Road::points)[3].get::<Vec3>().unwrap().xz();
    assert!(moved.distance(Vec2::new(20.0, 40.0)) < 3.0, "{moved}");
    desk.drag(on_road(&desk, moved, 0.5), on_road(&desk, moved, 1.0));
    let widths = Vec::from_iter(desk.list(Road::widths).iter().filter_map(Value::get::<f64>));
    assert!(widths[0] == 8.0 && (widths[3] - 16.0).abs() < 1.0, "{widths:?}");
    let top = on_road(&desk, moved, 0.0) - egui::vec2(0.0, 34.0);
    desk.drag(top, top + egui::vec2(60.0, 0.0));
    assert!(desk.list(Road::banks)[3].get::<f64>().unwrap().abs() > 8.0);
    (0..2).for_each(|_| desk.control(Key::Z));
    assert!(desk.list(Road::widths).is_empty() && desk.list(Road::banks).is_empty());
}

#[test]
fn what_is_shaped_while_playing_is_driven_on_at_once_and_kept() {
    let place = two_blocks();
    let mut desk = Desk::with_terrain(&place);
    desk.press(&["Play", "Ground"]);
    desk.stroke("Raise", 0.0, 10.0);
    desk.wait(4.0);
    let (raised, _) = desk.surface(0.0, 10.0);
    assert!(raised > 1.0 && desk.position("A").y > desk.surface(desk.position("A").x, desk.position("A").z).0 + 0.4);
    assert!(place.read(".skidpad/autosave.json").contains("sculpted"));
    desk.press(&["Stop"]);
    assert_eq!(desk.surface(0.0, 10.0).0, raised);
    desk.control(Key::Z);
    assert_eq!(desk.surface(0.0, 10.0).0, 0.0);
}

#[test]
fn scattered_copies_stand_on_the_ground_clear_of_the_road() {
    let mut desk = Desk::with_terrain(&two_blocks());
    desk.lay_road(&[[-50.0, -10.0], [50.0, -10.0]]);
    desk.select(&["A"]);
    desk.stroke("Scatter", 0.0, -10.0);
    let tree = desk.editor().tree();
    let copies = Vec::from_iter(
        tree.children(desk.find("Scattered A")).map(|id| (tree.class(id), tree.world_frame(id).position)),
    );
    drop(tree);
    assert!(copies.len() > 6, "{copies:?}");
    for (class, at) in copies {
        assert!(
            class == Class::Part && (at.z + 10.0).abs() > 7.0 && (at.y - desk.surface(at.x, at.z).0 - 0.5).abs() < 0.1,
            "{at}"
        );
    }
    desk.control(Key::Z);
    assert_eq!(desk.outline(), "Spawn A B Terrain Road");
}
