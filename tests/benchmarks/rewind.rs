//! What the history costs to keep, and to go back in.
//!
//! `cargo bench --bench rewind`

use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use skidpad_core::Transcript;
use skidpad_engine::{Engine, Input, MemoryFiles, Options, Place};

const MINUTE: usize = 3600;

fn start(place: &Place) -> Engine {
    let mut engine = Engine::start(place, Rc::<Transcript>::default(), Options::default()).unwrap();
    engine.set_threads(1);
    engine
}

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn keeping(script: &str) {
    let main = format!(
        "local kit, bots, keys = require('@shared/kit'), {{}}, {{ forward = 1 }} kit.ground({{ size = vec3(9000, 2, 9000) }})
        for index = 0, 99 do
            bots[index + 1] = kit.drive(kit.car({{ at = cframe(index % 20 * 150 - 1500, 0, index // 20 * 150), source = '@skidpad/{script}' }}))
        end
        game.stepped:connect(function()
            for index, bot in bots do keys.right = 0.1 * math.sin(4 * game.time + index) bot:setInput(keys) end
        end)"
    );
    let files = [
        ("server/main.luau", main.into_bytes()),
        ("shared/kit.luau", include_bytes!("../api/shared/kit.luau").to_vec()),
    ];
    let place = Place::from_files("rewind", MemoryFiles::from_iter(files), skidpad::modules()).unwrap();
    let mut engines = [start(&place), start(&place)];
    engines[0].set_rewindable(false);
    // They take turns, so that both meet the same noise. The history is full for the last third.
    let turns = Vec::from_iter(
        (0..3 * MINUTE / 2 / 30)
            .map(|_| engines.each_mut().map(|engine| milliseconds(|| (0..30).for_each(|_| engine.tick())) / 30.0)),
    );
    assert!(engines.iter().all(|engine| engine.error_count() == 0 && engine.awake_bodies() >= 500));
    let added =
        |turns: &[[f64; 2]]| 100.0 * (median(turns.iter().map(|[without, with]| with / without).collect()) - 1.0);
    let (filling, full) = turns.split_at(2 * turns.len() / 3);
    println!(
        "100 with {script}: {:.2} ms a tick, {:+.1}% while the history fills and {:+.1}% after; {:.0} s in {:.0} MB",
        median(turns.iter().map(|turn| turn[0]).collect()),
        added(filling),
        added(full),
        engines[1].rewindable_ticks() as f64 / 60.0,
        engines[1].history_memory() as f64 / 1e6
    );
}

fn going_back() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/playground");
    let mut engine = start(&Place::open(&folder, skidpad::modules()).unwrap());
    engine.add_local_player("Ada");
    for minutes in [1, 60] {
        while engine.ticks() < (minutes * MINUTE) as u64 {
            let input = Input { forward: 1.0, right: if engine.ticks() > 200 { 1.0 } else { 0.0 }, ..Input::default() };
            engine.local_player().into_iter().for_each(|player| engine.set_input(player, input));
            engine.tick();
        }
        let times = (0..21).map(|_| {
            engine.look_back(0);
            milliseconds(|| engine.look_back(MINUTE))
        });
        let time = median(times.collect());
        engine.look_back(0);
        println!(
            "the playground after {minutes} min: {time:.2} ms to go back a minute; {:.1} MB",
            engine.history_memory() as f64 / 1e6
        );
    }
}

fn main() {
    ["Racer", "Car"].into_iter().for_each(keeping);
    going_back();
}
