//! Nothing is lost.

use egui::Key;

use super::{Desk, SCENE, two_blocks};
use crate::scratch::Scratch;

const AUTOSAVE: &str = ".skidpad/autosave.json";

fn without_a(place: &Scratch) -> Desk {
    let mut desk = Desk::open(place);
    desk.right_click("A", &["Delete"]);
    desk
}

#[test]
fn closing_with_unsaved_work_asks() {
    let place = two_blocks();
    let mut desk = without_a(&place);
    for (answer, is_closed) in [("Cancel", false), ("Save and close", true)] {
        desk.ui.state_mut().ask_to_close();
        desk.settle();
        desk.press(&[answer]);
        assert_eq!((desk.editor().is_closed(), place.read(SCENE).contains("\"A\"")), (is_closed, !is_closed));
    }
    assert!(!place.path().join(AUTOSAVE).exists());
}

#[test]
fn an_autosave_is_offered_after_a_kill() {
    let place = two_blocks();
    without_a(&place).wait(4.0);
    let mut desk = Desk::open(&place);
    assert_eq!(desk.outline(), "Ground Spawn A B");
    desk.press(&["Restore"]);
    assert!(desk.outline() == "Ground Spawn B" && desk.says("Unsaved changes"));
}

#[test]
fn version_1_of_the_autosave_is_read_whole() {
    let place = Scratch::new(&[(AUTOSAVE, include_str!("../../formats/autosave-1.json"))]);
    let mut desk = Desk::open(&place);
    desk.press(&["Restore"]);
    desk.control(Key::S);
    assert_eq!(place.play(0).expect(0, &[]).out, "Rescued\n");
}

#[test]
fn an_autosave_that_cannot_be_read_is_put_aside() {
    for text in ["{ \"version\": 1, \"fil", "{ \"version\": 2, \"files\": {} }"] {
        let place = two_blocks();
        place.write(AUTOSAVE, text);
        let mut desk = without_a(&place);
        desk.wait(4.0);
        assert!(desk.says("autosave-unread.json") && place.read(".skidpad/autosave-unread.json") == text);
    }
}

#[test]
fn a_scene_changed_on_disk_is_followed_or_asked_about() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    place.write(SCENE, place.read(SCENE).replace("\"B\"", "\"C\""));
    desk.until(|desk| desk.outline() == "Ground Spawn A C");

    desk.right_click("A", &["Delete"]);
    let theirs = place.read(SCENE).replace("\"C\"", "\"D\"");
    place.write(SCENE, &theirs);
    desk.control(Key::S);
    desk.press(&["Save mine as a copy"]);
    assert!(place.read(SCENE) == theirs && place.read("scenes/main-mine.scene").contains("\"C\""));
    desk.control(Key::S);
    desk.press(&["Overwrite it"]);
    assert_eq!(place.read(SCENE), place.read("scenes/main-mine.scene"));
}

#[test]
fn a_damaged_scene_is_never_overwritten() {
    let place = two_blocks();
    let mut desk = without_a(&place);
    place.write(SCENE, "{\n<<<<<<< HEAD");
    desk.control(Key::S);
    assert!(desk.says("scenes/main.scene:2:") && !desk.says("Overwrite"));
    place.skidpad("edit").expect(2, &["scenes/main.scene:2:"]);
    assert_eq!(place.read(SCENE), "{\n<<<<<<< HEAD");
}
