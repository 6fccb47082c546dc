//! Written against the first release. If this stops compiling or passing, mend Skidpad, and never this.

mod names;

use std::rc::Rc;

use skidpad_core::classes::{Part, VehicleSeat};
use skidpad_core::mesh::Meshes;
use skidpad_core::{Class, Limits, Spring, Transcript};
use skidpad_engine::lab::Choice;
use skidpad_engine::{DeviceEvent, Engine, Figure, Input, MemoryFiles, Models, Options, Place, Settings, Sketch};

const MAIN: &str = r#"
world:add("Part", { size = vec3(100, 1, 100), position = vec3(0, -0.5, 0) })
world:add("Part", { name = "Crate", anchored = false, position = vec3(10, 5, 0) })
local seat = world:add("VehicleSeat", { position = vec3(-10, 0.2, 0) })
game.debug:drawPoint(vec3(1, 2, 3), nil, 60)
seat:sit(game.players.spawned:wait().character.humanoid)
print("seated")
"#;

fn settle_a_spring() {
    let spring = Spring::from_frequency(10.0, 1.0);
    assert!((spring.position(0.0_f32, 5.0, 0.0, 3.0) - 5.0).abs() < 1e-3);
    assert!(spring.velocity(0.0_f32, 5.0, 0.0, 0.1) > 0.0);
}

fn run_a_place() {
    let files = MemoryFiles::from_iter([("server/main.luau", MAIN.as_bytes())]);
    let mut place = Place::from_files("Outside", files, MemoryFiles::default()).unwrap();
    let limits = Limits { script_seconds: 60.0, memory_mb: 64, instances: 1000, tree_depth: 16, signal_depth: 8 };
    place.settings =
        Settings { name: None, server_entry: None, client_entry: None, scene: None, max_players: None, limits };
    let console = Rc::new(Transcript::default());
    let options = Options { seed: 7, testing: false, previewing: false };
    let mut engine = Engine::start(&place, console.clone(), options).unwrap();
    engine.add_local_player("Ada");
    let input =
        Input { forward: 0.5, right: -1.0, jump: false, interact: false, heading: None, has_force_feedback: false };
    for _ in 0..120 {
        if let Some(player) = engine.local_player() {
            engine.set_input(player, input);
        }
        engine.send_event(DeviceEvent::Wheel(1.0));
        engine.tick();
    }
    assert_eq!((engine.ticks(), engine.error_count()), (120, 0));
    assert_eq!(*console.lines.borrow(), ["seated"]);
    assert_eq!(engine.input_of(engine.local_player().unwrap()), Some(input));
    assert!(matches!(engine.debug().sketches[0], Sketch { figure: Figure::Dot, .. }));
    let models: Rc<Models> = engine.models();
    assert!(models.get("").is_none() && models.paths().is_empty());

    let seat = Choice::TheOnlyOne.find(&engine.tree()).unwrap();
    let tree = engine.tree();
    assert_eq!(tree.class(seat), Class::VehicleSeat);
    assert_eq!([VehicleSeat::throttle, VehicleSeat::steer].map(|axis| tree.get(seat, axis)), [0.5, -1.0]);
    let fallen = tree.find_child(tree.world(), "Crate").unwrap();
    assert!((tree.world_frame(fallen).position.y - 0.5).abs() < 0.02 && !tree.get(fallen, Part::anchored));
    drop(tree);
    engine.close();
}

fn main() {
    settle_a_spring();
    run_a_place();
}

#[test]
fn it_still_runs() {
    main();
}
