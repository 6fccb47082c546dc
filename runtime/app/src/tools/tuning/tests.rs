use std::rc::Rc;

use egui::accesskit::Role;
use egui::{Pos2, Vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use skidpad_core::classes::{Script, WheelConstraint};
use skidpad_core::{NumberMap, Transcript};
use skidpad_engine::{Engine, Options, Place};
use tempfile::TempDir;

use crate::tools::Tools;
use crate::view::View;

const CAR: &str = include_str!("../../../../../editor-templates/Car.luau");
const MAIN: &str = "local ALTITUDE = 0
world:add('Part', { size = vec3(900, 2, 900), cframe = cframe(0, -1, 0) })
require('@shared/buggy')(cframe(0, ALTITUDE, 0)).Seat:sit(game.players.spawned:wait().character.humanoid)
game.debug:watch('Boost', 0.75)";

struct Driven {
    engine: Engine,
    view: View,
    tools: Tools,
    folder: TempDir,
}

impl Driven {
    fn car(&self) -> String {
        std::fs::read_to_string(self.folder.path().join("shared/Car.luau")).unwrap()
    }

    fn max_steer(&self) -> f64 {
        self.engine
            .tunable_files(None)
            .iter()
            .flat_map(|file| file.numbers.iter())
            .find(|number| number.name == "MAX_STEER")
            .unwrap()
            .value
    }
}

fn panel() -> Harness<'static, Driven> {
    let folder = tempfile::tempdir().unwrap();
    let buggy =
        include_str!("../../../../../examples/car/shared/buggy.luau").replace("@skidpad/Car", "shared/Car.luau");
    for (file, code) in [("server/main.luau", MAIN), ("shared/buggy.luau", &buggy), ("shared/Car.luau", CAR)] {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), code).unwrap();
    }
    let mut engine = Engine::start(
        &Place::open(folder.path(), crate::view::tests::bundled()).unwrap(),
        Rc::new(Transcript::default()),
        Options::default(),
    )
    .unwrap();
    engine.add_local_player("Player");
    let (view, mut tools) = (View::new(&mut engine), Tools::default());
    tools.tuning.is_open = true;
    let frame = |ui: &mut egui::Ui, Driven { engine, view, tools, .. }: &mut Driven| {
        engine.tick();
        view.after_tick(engine);
        tools.after_tick(engine, &view.subject);
        tools.show_panels(ui, engine, &view.subject);
        tools.tuning.apply(engine);
        assert_eq!(engine.error_count(), 0);
    };
    let mut harness = Harness::builder()
        .with_size(Vec2::new(1280.0, 2000.0))
        .build_ui_state(frame, Driven { engine, view, tools, folder });
    harness.run_steps(5);
    harness
}

/// Presses the slider of `name` beyond its right end, and returns that point.
fn hold_at_top(harness: &mut Harness<Driven>, name: &str) -> Pos2 {
    let end = harness.get_by_role_and_label(Role::Slider, name).rect().right_center() - Vec2::X;
    harness.hover_at(end);
    harness.drag_at(end);
    harness.run_steps(3);
    end
}

#[test]
fn a_drag_is_live_letting_go_saves_and_reset_goes_back() {
    let mut harness = panel();
    let end = hold_at_top(&mut harness, "MAX_STEER");
    assert_eq!((harness.state().max_steer(), harness.state().car().as_str()), (60.0, CAR));
    harness.drop_at(end);
    harness.run_steps(3);
    assert_eq!(harness.state().car(), CAR.replace("MAX_STEER = 30", "MAX_STEER = 60"));
    assert_eq!(harness.state().engine.reload_count(), 1);
    harness.get_by_label("Reset MAX_STEER").click();
    harness.run_steps(3);
    assert_eq!((harness.state().max_steer(), harness.state().car().as_str()), (30.0, CAR));
}

#[test]
fn closing_the_panel_in_a_drag_saves_and_a_refusal_is_shown() {
    let mut harness = panel();
    hold_at_top(&mut harness, "BRAKE");
    std::fs::write(harness.state().folder.path().join("shared/Car.luau"), "return ((").unwrap();
    harness.state_mut().tools.tuning.is_open = false;
    harness.step();
    harness.state_mut().tools.tuning.is_open = true;
    harness.step();
    harness.get_by_label_contains("BRAKE was not saved to shared/Car.luau");
}

#[test]
fn a_number_that_is_in_a_scripts_tuning_is_written_there() {
    let mut harness = panel();
    let engine = &mut harness.state_mut().engine;
    let (script, tuning) =
        (engine.scripts_running("shared/Car.luau", None)[0], NumberMap::new([("MAX_STEER".into(), 9.0)].into()));
    engine.write(script, Script::tuning.id.property().unwrap(), tuning.into()).unwrap();
    harness.run_steps(2);
    let end = hold_at_top(&mut harness, "MAX_STEER");
    harness.drop_at(end);
    harness.run_steps(3);
    assert_eq!(harness.state().engine.tree().get(script, Script::tuning)["MAX_STEER"], 60.0);
    assert_eq!(harness.state().car(), CAR);
}

#[test]
fn a_wheel_slider_sets_every_wheel() {
    let mut harness = panel();
    hold_at_top(&mut harness, "suspensionDamping");
    let (tree, subject) = (harness.state().engine.tree(), &harness.state().view.subject);
    let dampings = Vec::from_iter(
        subject.wheels(&tree).into_iter().map(|wheel| tree.get(wheel, WheelConstraint::suspensionDamping)),
    );
    assert_eq!(dampings, [2.0; 4]);
}

#[test]
fn the_vehicle_comes_first_and_everything_is_plotted() {
    let harness = panel();
    let tops = ["MAX_STEER", "maxSpeed", "friction", "ALTITUDE"]
        .map(|name| harness.get_by_role_and_label(Role::Slider, name).rect().top());
    assert!(tops.is_sorted(), "{tops:?}");
    for label in [
        "Speed",
        "Steering",
        "Wheel slip",
        "Suspension travel",
        "Height",
        "Boost",
        "0.75",
        "Degrees that the wheels steer at a standstill.",
    ] {
        harness.get_by_label(label);
    }
}
