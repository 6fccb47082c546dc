//! Play, Stop and what lies between.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use skidpad_core::classes::Part;

use super::{Desk, two_blocks};

#[test]
fn stop_restores_the_scene_and_keeps_the_chosen_edits() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.select(&["A"]);
    desk.fill("position", &["", "9"]);
    desk.key(Modifiers::NONE, Key::F5);
    desk.press(&["Properties"]);
    desk.fill("density", &["3"]);
    desk.fill("friction", &["2"]);
    assert!(desk.position("A").y < 1.0);
    desk.right_click("B", &["Delete"]);
    desk.press(&["Stop", "A.friction = 2", "Keep the ticked ones"]);
    let kept = [Part::density, Part::friction].map(|property| desk.editor().tree().get(desk.find("A"), property));
    assert_eq!((desk.outline().as_str(), desk.position("A").y, kept), ("Ground Spawn A B", 9.0, [3.0, 0.5]));
}

#[test]
fn pause_step_and_slow_motion_set_the_pace() {
    let place = two_blocks();
    place.write("server/main.luau", "game.stepped:connect(function() world.Spawn.position += vec3(1, 0, 0) end)");
    let mut desk = Desk::open(&place);
    let ticks_during = |desk: &mut Desk, act: fn(&mut Desk)| {
        let before = desk.position("Spawn").x;
        act(desk);
        desk.position("Spawn").x - before
    };
    assert_eq!(ticks_during(&mut desk, |desk| desk.wait(1.0)), 0.0);
    desk.press(&["Play", "Pause"]);
    assert_eq!(ticks_during(&mut desk, |desk| desk.press(&["Step", "Step"])), 2.0);
    desk.ui.get_by_label("Speed").click();
    desk.settle();
    desk.press(&["0.25×", "Pause"]);
    assert!((ticks_during(&mut desk, |desk| desk.wait(2.0)) - 30.0).abs() <= 1.0);
}

#[test]
fn an_error_opens_its_line_and_saving_the_cure_reloads() {
    let place = two_blocks();
    place.write("server/main.luau", "game.stepped:once(function()\n\terror('oops')\nend)\n");
    let mut desk = Desk::open(&place);
    desk.press(&["Play"]);
    desk.ui.get_by_label_contains("main.luau:2: oops").click();
    desk.settle();
    desk.ui.event(Event::Text("print('cured')".into()));
    desk.control(Key::S);
    assert_eq!(place.read("server/main.luau"), "game.stepped:once(function()\nprint('cured')end)\n");
    desk.until(|desk| desk.ui.query_by_label("cured").is_some());
}

#[test]
fn the_last_play_is_recorded_with_its_edits() {
    let place = two_blocks();
    let mut desk = Desk::open(&place);
    desk.press(&["Play", "Properties"]);
    desk.ui.key_down(Key::W);
    desk.select(&["A"]);
    desk.fill("position", &["", "9"]);
    desk.right_click("B", &["Duplicate"]);
    desk.right_click("A", &["Delete"]);
    desk.press(&["Pause"]);
    let hash = format!("state hash: {:016x}\n", desk.editor().tree().state_hash(desk.editor().tree().game()));
    desk.press(&["Stop"]);
    assert_eq!(place.skidpad("replay .skidpad/last-play.recording --headless --fast --hash").expect(0, &[]).out, hash);
}
