//! The cost of a tick with many driven, scripted cars, beside rapier's own share of it.
//!
//! `cargo bench --bench cars`

use std::rc::Rc;
use std::time::Instant;

use skidpad_core::classes::Part;
use skidpad_core::{Class, Transcript};
use skidpad_engine::{Engine, MemoryFiles, Options, Place};

const WARM_UP_TICKS: usize = 360;
const TICKS: usize = 1200;

const MAIN: &str = r#"
local kit = require("@shared/kit")
kit.ground({ size = vec3(20000, 4, 20000) })
for index = 0, COUNT - 1 do
    kit.drive(kit.car({ at = cframe(index % 25 * 150, 0, index // 25 * 150) }), { forward = 1, right = STEER })
end
"#;

fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

fn measure(count: usize, steer: f64) {
    let main = MAIN.replace("COUNT", &count.to_string()).replace("STEER", &steer.to_string());
    let kit = include_str!("../api/shared/kit.luau");
    let files = MemoryFiles::from_iter([("server/main.luau", main.into_bytes()), ("shared/kit.luau", kit.into())]);
    let (place, console) =
        (Place::from_files("cars", files, skidpad::modules()).unwrap(), Rc::new(Transcript::default()));
    let mut engine = Engine::start(&place, console.clone(), Options::default()).unwrap();
    (0..WARM_UP_TICKS).for_each(|_| engine.tick());

    let (whole, solver): (Vec<_>, Vec<_>) = (0..TICKS)
        .map(|_| {
            let (started, solver_before) = (Instant::now(), engine.solver_time());
            engine.tick();
            (started.elapsed().as_secs_f64() * 1e3, (engine.solver_time() - solver_before).as_secs_f64() * 1e3)
        })
        .unzip();

    let tree = engine.tree();
    let seats = tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::VehicleSeat);
    let speeds: Vec<_> = seats.map(|seat| tree.get(seat, Part::velocity).length()).collect();
    let slowest = speeds.iter().copied().fold(f32::MAX, f32::min);
    assert!(speeds.len() == count && slowest > 20.0, "a car is only doing {slowest} m/s");
    assert_eq!(*console.diagnostics.borrow(), []);
    let (whole, solver) = (median(whole), median(solver));
    println!(
        "{count:>5} {:>9} {whole:>8.2} {solver:>10.2} {:>6.2}",
        if steer == 0.0 { "straight" } else { "circling" },
        whole / solver
    );
}

fn main() {
    println!(" cars   driving  tick ms  rapier ms  ratio");
    for (count, steer) in [(100, 0.0), (100, 0.5), (500, 0.0)] {
        measure(count, steer);
    }
}
