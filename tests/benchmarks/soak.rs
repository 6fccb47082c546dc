//! Plays the playground and the rally for hours, with bots, reloads, respawns and rewinds. Memory and the tick must stay flat.
//!
//! `cargo bench --bench soak`, and after `--` the name of one of them.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Instant;

use skidpad_core::{Severity, Transcript};
use skidpad_engine::{DeviceEvent, Engine, Input, Options, Place};

const MINUTE: u32 = 60 * 60;
const STRETCHES: u32 = 8;

struct Soak {
    example: &'static str,
    minutes_in_a_stretch: u32,
    seconds_between_saves: u32,
    /// These are saved in turn.
    saved: [&'static str; 4],
    /// A script that keeps it busy.
    busy: &'static str,
}

const SOAKS: [Soak; 2] = [
    Soak {
        example: "playground",
        minutes_in_a_stretch: 15,
        seconds_between_saves: 4,
        saved: ["server/main.luau", "shared/Kit.luau", "client/main.luau", "shared/Toys.luau"],
        busy: BOTS,
    },
    Soak {
        example: "rally",
        minutes_in_a_stretch: 10,
        seconds_between_saves: 12,
        saved: ["server/main.luau", "server/Run.luau", "client/Hud.luau", "shared/Cars.luau"],
        busy: RUNS,
    },
];

/// The Driver takes the player's car down the stage again and again, and every 11 s the world goes back.
const RUNS: &str = r#"
task.every(11, function() game:rewind(1 + 2 * math.random()) end)
local driven
task.every(1, function()
    local player = game.players:list()[1]
    local run = player and game.persist.runs[player]
    if run and run.phase == "driving" and run.seat ~= driven then
        driven = run.seat
        require("@skidpad/Driver").follow(driven, world:descendants("Road")[1], { pace = 0.7 })
    end
end)
"#;

/// Every 5 s a bot leaves and another comes, to drive or walk at random. One in four is killed, and respawns.
const BOTS: &str = r#"
task.every(5, function()
    local bots = {}
    for _, player in game.players:list() do
        if player ~= game.players:me() then
            table.insert(bots, player)
            player:setInput({ forward = math.random(-1, 4) / 4, right = math.random() - 0.5, jump = math.random() < 0.1 })
        end
    end
    if #bots >= 8 then
        bots[1]:kick()
        if bots[2].character and math.random(4) == 1 then bots[2].character.humanoid.health = 0 end
    end
    require("./Recall").request(game.players:addBot().character, ({ "Car", "Boat", "Plane" })[math.random(3)])
end)
"#;

fn copy(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().flatten() {
        match to.join(entry.file_name()) {
            folder if entry.path().is_dir() => copy(&entry.path(), &folder),
            file => drop(std::fs::copy(entry.path(), file).unwrap()),
        }
    }
}

/// How many instances have each full name.
fn census(engine: &Engine) -> BTreeMap<String, usize> {
    let (tree, mut counts) = (engine.tree(), BTreeMap::new());
    tree.descendants(tree.game()).for_each(|id| *counts.entry(tree.full_name(id)).or_default() += 1);
    counts
}

fn play(soak: &Soak) {
    let (saved, between_saves) = (soak.saved, 60 * soak.seconds_between_saves);
    let folder = tempfile::tempdir().unwrap();
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("examples").join(soak.example), folder.path());
    let read = |file: &str| std::fs::read_to_string(folder.path().join(file)).unwrap();
    std::fs::write(folder.path().join("server/bots.luau"), soak.busy).unwrap();
    std::fs::write(folder.path().join(saved[0]), read(saved[0]) + "game:add('Script', { source = '@server/bots' })")
        .unwrap();
    let (originals, console) = (saved.map(read), Rc::<Transcript>::default());
    let place = Place::open(folder.path(), skidpad::modules()).unwrap();
    let mut engine = Engine::start(&place, console.clone(), Options::default()).unwrap();
    engine.add_local_player("Ada");

    let mut censuses = Vec::new();
    println!("{}", soak.example);
    println!("minutes  tick ms  resident MB  Luau MB  instances  reloads");
    let stretches = Vec::from_iter((1..=STRETCHES).map(|stretch| {
        let mut times = Vec::from_iter((0..soak.minutes_in_a_stretch * MINUTE).map(|tick| {
            if tick % between_saves == 100 {
                let index = (tick / between_saves) as usize % saved.len();
                std::fs::write(
                    folder.path().join(saved[index]),
                    format!("{}\n-- {}", originals[index], engine.ticks()),
                )
                .unwrap();
                engine.reload();
                let input = Input { forward: 1.0, heading: Some(tick as f32), ..Input::default() };
                engine.set_input(engine.local_player().unwrap(), input);
            }
            // Enter starts a run from the rally's menus.
            match tick % 600 {
                300 => engine.send_event(DeviceEvent::Down("enter".into())),
                305 => engine.send_event(DeviceEvent::Up("enter".into())),
                _ => {}
            }
            let started = Instant::now();
            engine.tick();
            started.elapsed().as_secs_f64() * 1e3
        }));
        times.sort_by(f64::total_cmp);
        console.lines.take();
        assert_eq!(console.diagnostics.take().into_iter().find(|report| report.severity == Severity::Error), None);
        let (tick, megabytes) =
            (times[times.len() / 2], memory_stats::memory_stats().unwrap().physical_mem as f64 / 1e6);
        let instances = engine.tree().descendants(engine.tree().game()).count();
        censuses.push(census(&engine));
        let (luau, reloads) = (engine.script_memory() as f64 / 1e6, engine.reload_count());
        println!(
            "{:>7} {tick:>8.3} {megabytes:>12.1} {luau:>8.1} {instances:>10} {reloads:>8}",
            stretch * soak.minutes_in_a_stretch
        );
        (tick, megabytes)
    }));
    for (name, &count) in &censuses[censuses.len() - 1] {
        let early = censuses[1].get(name).copied().unwrap_or(0);
        if count > early + 3 {
            println!("{name} has gone from {early} to {count}");
        }
    }
    // Until then, reloaded files are still being given native code, which Luau never frees.
    let (early, late) = (stretches[2], stretches[stretches.len() - 1]);
    assert!(late.0 < 1.5 * early.0 && late.1 < 1.15 * early.1, "it has not stayed flat");
}

fn main() {
    let names = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")));
    SOAKS.iter().filter(|soak| names.is_empty() || names.iter().any(|name| name == soak.example)).for_each(play);
}
