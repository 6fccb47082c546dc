//! The editor's panels, worked with a pointer and keys but without a window.

mod building;
mod code;
mod first_car;
mod ground;
mod playing;
mod saving;
mod shaping;
mod vehicles;

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Role};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use glam::Vec3;
use skidpad_app::Editor;
use skidpad_core::InstanceId;
use skidpad_engine::Place;

use crate::scratch::{PATIENCE, Scratch};

const SCENE: &str = "scenes/main.scene";

struct Desk {
    ui: Harness<'static, Editor>,
    /// How many clicks, drags and keys there have been.
    actions: usize,
}

impl Desk {
    fn open(place: &Scratch) -> Self {
        let mut editor =
            Editor::open(Place::open(place.path(), skidpad::modules()).unwrap(), skidpad::templates()).unwrap();
        editor.offer_examples(skidpad::examples(), skidpad::modules());
        editor.offer_manual(skidpad::manual());
        // The dock's splitters have no names.
        let ui =
            Harness::builder().with_accessibility_check(false).with_size([1400.0, 1200.0]).with_step_dt(1.0 / 20.0);
        let mut desk = Self { ui: ui.build_ui_state(|ui, editor: &mut Editor| editor.show(ui), editor), actions: 0 };
        desk.settle();
        desk
    }

    fn editor(&self) -> &Editor {
        self.ui.state()
    }

    /// Long enough for menus to open, and for the next click not to be a double one.
    fn settle(&mut self) {
        self.ui.run_steps(14);
    }

    fn wait(&mut self, seconds: f32) {
        self.ui.run_steps((seconds * 20.0) as usize);
    }

    /// For what the file watcher has to notice first.
    #[track_caller]
    fn until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !has_happened(self) {
            assert!(Instant::now() < deadline, "waited in vain");
            std::thread::sleep(Duration::from_millis(10));
            self.ui.step();
        }
    }

    fn says(&self, phrase: &str) -> bool {
        self.ui.query_all_by_label_contains(phrase).next().is_some()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool, modifiers: Modifiers) {
        self.ui.event_modifiers(Event::PointerButton { pos, button, pressed, modifiers }, modifiers);
    }

    fn click_at(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        self.actions += 1;
        self.ui.hover_at(pos);
        [true, false].into_iter().for_each(|pressed| self.button(pos, button, pressed, modifiers));
        self.settle();
    }

    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.actions += 1;
        self.ui.hover_at(from);
        self.ui.drag_at(from);
        (1..=8).for_each(|step| self.ui.hover_at(from.lerp(to, step as f32 / 8.0)));
        self.button(to, PointerButton::Primary, false, Modifiers::NONE);
        self.settle();
    }

    /// Presses buttons or menu entries in turn.
    #[track_caller]
    fn press(&mut self, labels: &[&str]) {
        for label in labels {
            let is_it = |name: String| name.trim_end_matches([' ', '⏵']) == *label;
            let found = self.ui.query_all_by(|node| node.role() != Role::TreeItem && node.label().is_some_and(is_it));
            let at = found.last().unwrap_or_else(|| panic!("nothing is labelled {label}")).rect().center();
            self.click_at(at, PointerButton::Primary, Modifiers::NONE);
        }
    }

    /// Where the Explorer's last row of that name is.
    #[track_caller]
    fn row(&self, name: &str) -> Pos2 {
        self.ui.get_all_by_role_and_label(Role::TreeItem, name).last().unwrap().rect().center()
    }

    #[track_caller]
    fn select(&mut self, names: &[&str]) {
        for (index, name) in names.iter().enumerate() {
            let modifiers = if index == 0 { Modifiers::NONE } else { Modifiers::COMMAND };
            self.click_at(self.row(name), PointerButton::Primary, modifiers);
        }
    }

    #[track_caller]
    fn right_click(&mut self, name: &str, entries: &[&str]) {
        self.click_at(self.row(name), PointerButton::Secondary, Modifiers::NONE);
        self.press(entries);
    }

    #[track_caller]
    fn seen(&self, point: Vec3) -> Pos2 {
        self.editor().project(point).unwrap()
    }

    fn key(&mut self, modifiers: Modifiers, key: Key) {
        self.actions += 1;
        self.ui.key_press_modifiers(modifiers, key);
        self.settle();
    }

    fn control(&mut self, key: Key) {
        self.key(Modifiers::COMMAND, key);
    }

    /// Replaces the text of the field that has the focus.
    fn enter(&mut self, text: &str) {
        self.control(Key::A);
        self.ui.event(Event::Text(text.into()));
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// Clicks the text field of that name, and enters the text.
    #[track_caller]
    fn enter_in(&mut self, name: &str, text: &str) {
        self.press(&[name]);
        self.enter(text);
    }

    fn type_text(&mut self, text: &str) {
        self.ui.event(Event::Text(text.into()));
        self.settle();
    }

    fn count(&self, class: skidpad_core::Class) -> usize {
        let tree = self.editor().tree();
        tree.descendants(tree.world()).filter(|&id| tree.class(id) == class).count()
    }

    /// Types into the fields of a row of the Properties panel. An empty text skips its field.
    #[track_caller]
    fn fill(&mut self, property: &str, texts: &[&str]) {
        for (index, text) in texts.iter().enumerate().filter(|(_, text)| !text.is_empty()) {
            let at = self.ui.get_all_by_label(property).nth(index).unwrap().rect().center();
            self.click_at(at, PointerButton::Primary, Modifiers::NONE);
            self.enter(text);
        }
    }

    #[track_caller]
    fn find(&self, name: &str) -> InstanceId {
        let tree = self.editor().tree();
        let found = tree.descendants(tree.world()).find(|&id| tree.name(id) == name);
        found.unwrap_or_else(|| panic!("there is no {name}"))
    }

    #[track_caller]
    fn position(&self, name: &str) -> Vec3 {
        self.editor().tree().world_frame(self.find(name)).position
    }

    /// The full name of everything in the world, without the world's own.
    fn outline(&self) -> String {
        let tree = self.editor().tree();
        let start = tree.full_name(tree.world()).len() + 1;
        Vec::from_iter(tree.descendants(tree.world()).map(|id| tree.full_name(id)[start..].to_owned())).join(" ")
    }
}

/// Two loose blocks, A and B, on either side of the origin.
fn two_blocks() -> Scratch {
    let block = |name, x| {
        format!(
            r#"{{"class": "Part", "name": "{name}", "properties": {{"cframe": [{x}, 0.5, 0], "anchored": false}}}}"#
        )
    };
    let ground = r#"{"class": "Part", "name": "Ground", "properties": {"cframe": [0, -1, 0], "size": [200, 2, 200]}}"#;
    let spawn = r#"{"class": "SpawnLocation", "name": "Spawn", "properties": {"cframe": [0, 0, 30]}}"#;
    let scene = format!(r#"{{"version": 1, "instances": [{ground}, {spawn}, {}, {}]}}"#, block("A", -2), block("B", 2));
    Scratch::new(&[(SCENE, &scene)])
}
