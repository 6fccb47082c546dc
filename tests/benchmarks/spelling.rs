//! The cost of a read, a write and a call, in Skidpad's spelling and in Roblox's.
//!
//! `cargo bench --bench spelling`

use std::rc::Rc;
use std::time::Instant;

use skidpad_core::Transcript;
use skidpad_engine::{Engine, MemoryFiles, Options, Place};

const REPEATS: u32 = 100_000;
const ROUNDS: usize = 31;

const PAIRS: [[&str; 2]; 7] = [
    ["sink = part.transparency", "sink = part.Transparency"],
    ["part.transparency = index", "part.Transparency = index"],
    ["sink = part.worldCframe", "sink = part.CFrame"],
    ["sink = part:getMass()", "sink = part:GetMass()"],
    ["sink = world:find('Part')", "sink = workspace:FindFirstChild('Part')"],
    ["sink = vec3(index, 1, 2)", "sink = Vector3.new(index, 1, 2)"],
    ["sink = cframe(index, 1, 2)", "sink = CFrame.new(index, 1, 2)"],
];

fn start(statement: &str) -> Engine {
    let main = format!(
        "local part, sink = world:add('Part') game.stepped:connect(function() for index = 1, {REPEATS} do {statement} end end)"
    );
    let files = MemoryFiles::from_iter([("server/main.luau", main.into_bytes())]);
    let place = Place::from_files("spelling", files, skidpad::modules()).unwrap();
    Engine::start(&place, Rc::new(Transcript::default()), Options::default()).unwrap()
}

fn main() {
    println!("{:<42} Skidpad ns  Roblox ns", "statement");
    for pair in PAIRS {
        let mut sides = pair.map(|statement| (start(statement), Vec::new()));
        // In turns, so that both meet the same noise.
        for _ in 0..ROUNDS {
            for (engine, times) in &mut sides {
                let started = Instant::now();
                engine.tick();
                times.push(started.elapsed());
                assert_eq!(engine.error_count(), 0);
            }
        }
        let [own, roblox] = sides.map(|(_, mut times)| {
            times.sort();
            times[ROUNDS / 2].as_secs_f64() * 1e9 / f64::from(REPEATS)
        });
        println!("{:<42} {own:>10.1} {roblox:>10.1}", pair[1]);
    }
}
