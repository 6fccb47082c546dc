//! Skidpad beside bare rapier, Box3D and Godot, and beside itself at other sizes.
//!
//! `cargo bench --features peers --bench speed`, and after `--` any of the names in [`SECTIONS`].

#[allow(unsafe_code)]
mod box3d;
mod godot;
mod own;
mod rapier;
mod scene;

use std::time::Instant;

use skidpad_engine::Engine;

use box3d::{Box3D, Wheels};
use own::Skidpad;
use rapier::Rapier;
use scene::{Scene, Simulation, median, race};

const SECTIONS: [(&str, fn()); 7] = [
    ("racers", racers),
    ("cars", cars),
    ("pile", pile),
    ("threads", threads),
    ("idle", idle),
    ("access", access),
    ("growth", growth),
];

fn beside(own: f64, name: &str, theirs: Option<f64>) {
    match theirs {
        Some(theirs) => println!("  {name:<24} {theirs:>8.2}   Skidpad takes {:.2} of that", own / theirs),
        None => println!("  {name:<24} is not installed"),
    }
}

fn racers() {
    for count in [100, 1000] {
        let scene = Scene::Cars(count);
        let [mut alone, mut shared] = [1, 2].map(|threads| Skidpad::racers(count, threads));
        let mut box3d = Box3D::new(scene, Wheels::Spheres);
        let [one, two, spheres] =
            race(scene, [("one thread", &mut alone), ("two threads", &mut shared), ("Box3D", &mut box3d)]);
        assert_eq!(alone.0.state_hash(), shared.0.state_hash());
        println!("{count} Racers: {one:.2} ms a tick, and {two:.2} on two threads");
        beside(one, "Box3D, spheres", Some(spheres));
    }
}

fn cars() {
    for count in [100, 500] {
        let scene = Scene::Cars(count);
        let [own, bare, hulls, spheres] = race(
            scene,
            [
                ("Skidpad", &mut Skidpad::new(scene, 1, "")),
                ("rapier", &mut Rapier::new(scene)),
                ("Box3D", &mut Box3D::new(scene, Wheels::ThirtyTwoSided)),
                ("Box3D on spheres", &mut Box3D::new(scene, Wheels::Spheres)),
            ],
        );
        println!("{count} cars: {own:.2} ms a tick");
        beside(own, "bare rapier", Some(bare));
        beside(own, "Box3D, 32-sided wheels", Some(hulls));
        beside(own, "Box3D, spheres", Some(spheres));
        beside(own, "Godot", godot::tick(scene));
    }
}

fn pile() {
    let scene = Scene::Pile(5000);
    let [own, bare, box3d] = race(
        scene,
        [
            ("Skidpad", &mut Skidpad::new(scene, 1, "")),
            ("rapier", &mut Rapier::new(scene)),
            ("Box3D", &mut Box3D::new(scene, Wheels::Spheres)),
        ],
    );
    println!("5000 boxes in a pile: {own:.2} ms a tick");
    beside(own, "bare rapier", Some(bare));
    beside(own, "Box3D", Some(box3d));
    beside(own, "Godot", godot::tick(scene));
}

fn threads() {
    for (name, scene) in [("1000 cars", Scene::Cars(1000)), ("5000 boxes", Scene::Pile(5000))] {
        let [mut alone, mut shared] = [1, 2].map(|threads| Skidpad::new(scene, threads, ""));
        let [one, two] = race(scene, [("one thread", &mut alone), ("two threads", &mut shared)]);
        assert_eq!(alone.0.state_hash(), shared.0.state_hash());
        println!("{name}: {one:.2} ms on one thread and {two:.2} on two, {:.2} times as fast", one / two);
    }
}

fn idle() {
    let field = |anchored: bool| {
        format!(
            "for index = 0, 99999 do
                world:add('Part', {{ anchored = {anchored}, position = vec3(20 + index % 300 * 2, 0.5, index // 300 * -2) }})
            end"
        )
    };
    let scene = Scene::Cars(1);
    let [mut alone, mut anchored, mut asleep] =
        ["", &field(true), &field(false)].map(|more| Skidpad::new(scene, 1, more));
    let [alone, anchored, asleep] =
        race(scene, [("alone", &mut alone), ("anchored", &mut anchored), ("asleep", &mut asleep)]);
    println!("One car: {:.1} µs a tick", alone * 1e3);
    for (name, time) in [("anchored", anchored), ("sleeping", asleep)] {
        println!("  beside 100,000 {name} parts {:>8.1}   {:.2} times that", time * 1e3, time / alone);
    }
}

fn access() {
    const REPEATS: u32 = 100_000;
    const TURNS: usize = 15;
    let statements = ["sink = part.transparency", "part.transparency = index", "sink = part:getMass()"];
    let mut engines = statements.map(|statement| {
        let main = format!(
            "local part, sink = world:add('Part')
            game.stepped:connect(function() for index = 1, {REPEATS} do {statement} end end)"
        );
        own::start(&main, 1)
    });
    let time = |engine: &mut Engine| {
        let started = Instant::now();
        engine.tick();
        assert_eq!(engine.error_count(), 0);
        started.elapsed().as_secs_f64() * 1e9 / f64::from(REPEATS)
    };
    // In turns, so that both meet the same noise.
    let (own, theirs): (Vec<_>, Vec<_>) = (0..TURNS)
        .map(|_| (engines.each_mut().map(|engine| median((0..31).map(|_| time(engine)).collect())), godot::accesses()))
        .unzip();
    for (index, statement) in statements.into_iter().enumerate() {
        let own = median(own.iter().map(|turn| turn[index]).collect());
        let theirs = Option::from_iter(theirs.iter().map(|turn| turn.map(|turn| turn[index])));
        println!("{statement}: {own:.1} ns");
        beside(own, "GDScript", theirs.map(median));
    }
}

fn resident_bytes() -> f64 {
    memory_stats::memory_stats().map_or(f64::NAN, |memory| memory.physical_mem as f64)
}

/// Prints what `count` of something take: milliseconds to add (for parts), milliseconds a tick, and bytes.
fn grow(kind: &str, count: usize) {
    // An empty place first, so that the program's own code is not counted.
    let mut empty = Skidpad(own::start("world:add('Part')", 1));
    empty.step();
    let before = resident_bytes();
    let ([building, tick], _kept) = if kind == "parts" {
        let started = Instant::now();
        let main = format!(
            "for index = 1, {count} do world:add('Part', {{ position = vec3(index % 1000, 0, index // 1000) * 2, color = color(index % 7 / 7, 0, 0) }}) end"
        );
        let mut built = Skidpad(own::start(&main, 1));
        let adding = started.elapsed();
        built.step();
        let times = [adding, started.elapsed() - adding].map(|time| time.as_secs_f64() * 1e3);
        assert_eq!(built.0.tree().children(built.0.tree().world()).count(), count);
        built.step();
        (times, built)
    } else {
        let scene = if kind == "boxes" { Scene::Pile(count) } else { Scene::Cars(count) };
        let mut built = if kind.starts_with("Racers") { Skidpad::racers(count, 1) } else { Skidpad::new(scene, 1, "") };
        if kind != "Racers" {
            built.0.set_rewindable(false);
        }
        ([0.0, race(scene, [("Skidpad", &mut built)])[0]], built)
    };
    println!("[{building}, {tick}, {}]", resident_bytes() - before);
}

fn growth() {
    for (kind, count) in
        [("parts", 100_000), ("Racers", 100), ("Racers with no history", 100), ("cars", 500), ("boxes", 5000)]
    {
        // Each in a process of its own, whose memory nothing else has used.
        let [[adding, tick, bytes], [more_adding, more_tick, more_bytes]] = [count, 10 * count].map(|count| {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            let output = child.args(["grow", kind, &count.to_string()]).output().unwrap();
            serde_json::from_slice::<[f64; 3]>(&output.stdout).unwrap_or_else(|_| panic!("{output:?}"))
        });
        let time = if adding > 0.0 {
            format!("{adding:.0} ms to add, {tick:.0} for the first tick")
        } else {
            format!("{tick:.1} ms a tick")
        };
        println!(
            "{count} {kind}: {time}, {:.0} bytes each; ten times as many take {:.1} times the time and {:.1} times the memory",
            bytes / count as f64,
            (more_adding + more_tick) / (adding + tick),
            more_bytes / bytes
        );
    }
}

fn main() {
    let words = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with("--")));
    match &words[..] {
        [verb, kind, count] if verb == "grow" => grow(kind, count.parse().unwrap()),
        _ => SECTIONS
            .iter()
            .filter(|(name, _)| words.is_empty() || words.contains(&name.to_string()))
            .for_each(|(_, run)| run()),
    }
}
