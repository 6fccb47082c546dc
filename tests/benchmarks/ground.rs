//! What Terrain and Roads cost to drive on, to load and to change.
//!
//! `cargo bench --bench ground`

use std::rc::Rc;
use std::time::Instant;

use glam::Vec3;
use skidpad_core::classes::{Road, Terrain};
use skidpad_core::ground::{Grid, Raster};
use skidpad_core::{InstanceId, Transcript, Value};
use skidpad_engine::{Engine, MemoryFiles, Options, Place, heightmap_png};
use skidpad_ground::{Brush, Hills, Stroke};

fn place(main: &str, heightmap: Vec<u8>) -> Place {
    let files = MemoryFiles::from_iter([
        ("server/main.luau", main.as_bytes().to_vec()),
        ("shared/kit.luau", include_bytes!("../api/shared/kit.luau").to_vec()),
        ("hills.png", heightmap),
    ]);
    Place::from_files("ground", files, skidpad::modules()).unwrap()
}

fn start(place: &Place) -> Engine {
    let console = Rc::<Transcript>::default();
    let mut engine = Engine::start(place, console.clone(), Options::default()).unwrap();
    engine.set_threads(1);
    engine.tick();
    assert_eq!(*console.diagnostics.borrow(), []);
    engine
}

fn find(engine: &Engine, name: &str) -> InstanceId {
    engine.tree().find_child(engine.tree().world(), name).unwrap()
}

/// The median milliseconds of `work` on each engine. They take turns, so that all meet the same noise.
fn race<const N: usize>(engines: &mut [Engine; N], turns: usize, work: impl Fn(&mut Engine, usize)) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for turn in 0..turns {
        for (engine, times) in engines.iter_mut().zip(&mut times) {
            let started = Instant::now();
            work(engine, turn);
            times.push(started.elapsed().as_secs_f64() * 1e3);
        }
    }
    times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[turns / 2]
    })
}

fn driving() {
    const HILLS: &str =
        "world:add('Terrain', { size = vec3(600, 60, 3000), material = 'tarmac' }):generate({ hilliness = 0.1 })";
    let road =
        format!("{HILLS} world:add('Road', {{ points = {{ vec3(0, 0, 1400), vec3(0, 0, -1400) }}, width = 150 }})");
    let mut engines = ["kit.ground()", HILLS, &HILLS.replace("tarmac", "grass"), &road].map(|ground| {
        let main = format!(
            "local kit, bots, keys = require('@shared/kit'), {{}}, {{ forward = 1 }} {ground}
            for index = 0, 99 do
                local _, at = world:raycast(vec3(index % 5 * 24 - 48, 50, index // 5 * 30), vec3(0, -1, 0))
                table.insert(bots, kit.drive(kit.car({{ at = cframe(at), source = '@skidpad/Racer' }})))
            end
            game.stepped:connect(function()
                for index, bot in bots do keys.right = 0.1 * math.sin(4 * game.time + index) bot:setInput(keys) end
            end)"
        );
        let mut engine = start(&place(&main, Vec::new()));
        (0..120).for_each(|_| engine.tick());
        engine
    });
    let [on_box, others @ ..] =
        race(&mut engines, 60, |engine, _| (0..5).for_each(|_| engine.tick())).map(|time| time / 5.0);
    assert!(engines.iter().all(|engine| engine.awake_bodies() >= 500 && engine.error_count() == 0));
    println!("100 Racers on a box: {on_box:.2} ms a tick");
    for (name, time) in ["smooth Terrain", "bumpy Terrain", "a Road on Terrain"].into_iter().zip(others) {
        println!("  on {name:<20} {time:>6.2}   {:.2} times that", time / on_box);
    }
}

fn loading(name: &str, heightmap: Vec<u8>) -> Engine {
    let resident = || memory_stats::memory_stats().map_or(f64::NAN, |memory| memory.physical_mem as f64);
    let place =
        place("world:add('Terrain', { size = vec3(4096, 200, 4096), heightmap = 'res://hills.png' })", heightmap);
    let (before, started) = (resident(), Instant::now());
    let engine = start(&place);
    let (seconds, bytes) = (started.elapsed().as_secs_f64(), resident() - before);
    println!("2049 by 2049 from {name}: {seconds:.2} s, and {:.1} bytes a height", bytes / 2049.0 / 2049.0);
    engine
}

fn editing() {
    let mut engines = [1024, 4096].map(|side| {
        let main = format!(
            "world:add('Terrain', {{ size = vec3({side}, 200, {side}) }}):generate()
            local points = {{}} for index = 1, 40 do points[index] = cframe.angles(0, index * math.pi / 20, 0) * vec3(400, 0, 0) end
            world:add('Road', {{ points = points, closed = true }})"
        );
        start(&place(&main, Vec::new()))
    });
    let strokes = race(&mut engines, 101, |engine, turn| {
        let stroke = Stroke { brush: Brush::Raise(0.1), position: Vec3::X * turn as f32, radius: 20.0 };
        let terrain = find(engine, "Terrain");
        let raster = engine.landscape().stroke(terrain, &stroke).unwrap();
        engine.edit(|tree| tree.put(terrain, Terrain::sculpted, Some(raster)));
        engine.tick();
    });
    let moves = race(&mut engines, 41, |engine, turn| {
        let road = find(engine, "Road");
        let mut points = engine.tree().get(road, Road::points).to_vec();
        points[39] = Value::Vector(Vec3::X * (401.0 + turn as f32 / 4.0));
        engine.edit(|tree| tree.put(road, Road::points, points.into()));
        engine.tick();
    });
    for (name, [small, large]) in [("A stroke of 20 m", strokes), ("A moved point of a 2.5 km road", moves)] {
        println!("{name}: {small:.2} ms on 513 by 513 heights, and {large:.2} on sixteen times the area");
    }
}

fn main() {
    let grid = Grid {
        middle: Vec3::ZERO,
        extent: Vec3::new(4096.0, 200.0, 4096.0),
        size: [2049; 2],
        step: glam::Vec2::splat(2.0),
    };
    let hills: Raster = Hills::default().raster(grid);
    let mut eight_bits = Vec::new();
    let levels = Vec::from_iter((0..2049 * 2049).map(|index| (hills.get(index % 2049, index / 2049) >> 8) as u8));
    png::Encoder::new(&mut eight_bits, 2049, 2049).write_header().unwrap().write_image_data(&levels).unwrap();
    // Both are kept, so that the second does not use memory that the first gave back.
    let _kept = [loading("16 bits", heightmap_png(&hills).unwrap()), loading("8 bits", eight_bits)];
    let sent: usize = hills.patches(None).iter().map(skidpad_net::protocol::encoded_size).sum();
    println!("  a client gets those hills as {:.2} bytes a height", sent as f64 / 2049.0 / 2049.0);
    editing();
    driving();
}
