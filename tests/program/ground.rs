//! Terrain and Roads with files, reloading and recordings.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::Severity::{Error, Warning};
use skidpad_core::classes::Terrain;
use skidpad_core::ground::Raster;
use skidpad_core::{Class, Transcript};
use skidpad_engine::{Engine, Options, Place, heightmap_png};
use skidpad_ground::{Brush, Solid, Stroke};

use crate::live::{Live, MAIN};
use crate::scratch::Scratch;

const DRIVE: &str = "local HEIGHT = 0 -- 0..20
    local terrain = world:add('Terrain', { size = vec3(200, 100, 2000), cellSize = 4 })
    terrain:fill(function(x, z) return HEIGHT end)
    terrain:paint(vec3(50, 0, 0), 9, 'sand')
    world:add('Road', { points = { vec3(0, 0, 20), vec3(0, 0, -900) }, width = 12 })
    require('@shared/cars').build({ racer = {}, maxSpeed = 15 }).seat.throttle = 1";
const REPORT: &str = "local seat = world.Car.VehicleSeat
    print(math.floor(seat.position.y), math.round(seat.velocity.magnitude), world.Car.WheelConstraint.ground)";

#[test]
fn a_fill_and_a_road_reload_under_a_moving_car() {
    let mut live = Live::new(DRIVE, &[]);
    let shapes = |live: &Live| Vec::from_iter(live.engine.landscape().solids());
    live.tick(400);
    let before = shapes(&live);
    live.touch(MAIN);
    assert!(shapes(&live) == before, "an unchanged fill made new shapes");
    live.edit(MAIN, "HEIGHT = 0", "HEIGHT = 4");
    live.tick(60);
    live.run(REPORT);
    live.engine.tune(MAIN, "HEIGHT", 9.0);
    live.tick(60);
    live.run(REPORT);
    assert_eq!(live.printed(), "4 15 Road, 9 15 Road");

    live.edit(MAIN, "vec3(0, 0, -900)", "vec3(0, 0, 20)");
    live.expect(Error, "server/main.luau:5: ");
    live.edit(MAIN, "vec3(0, 0, 20), vec3(0, 0, 20)", "vec3(60, 0, 20), vec3(60, 0, -900)");
    live.tick(60);
    live.run(REPORT);
    assert_eq!(live.printed(), "9 15 Terrain");
}

#[test]
fn a_long_fill_is_not_stopped_and_an_endless_one_is() {
    let run = |code: &str| {
        let main = format!("local terrain = world:add('Terrain', {{ size = vec3(120, 9, 120) }}) {code} print('done')");
        Scratch::new(&[(MAIN, &main), ("place.toml", "limits = { scriptSeconds = 0.5 }")]).play(1)
    };
    let slow = "terrain:fill(function() local sum = 0 for step = 1, 25000 do sum += math.sin(step) end return 1 end)";
    assert_eq!(run(slow).expect(0, &[]).out, "done\n");
    for endless in ["terrain:fill(function() while true do end end)", "while true do terrain:fill(math.min) end"] {
        run(endless).expect(1, &["without yielding"]);
    }
}

#[test]
fn files_are_followed_and_a_bad_save_leaves_the_last_good_one() {
    let ramp = |top: usize| heightmap_png(&Raster::new([9, 3], |_, z| (top - z * top / 2) as u16)).unwrap();
    let mut live = Live::new("", &[("lap.csv", "0,0\n100,0\n")]);
    live.place.write("hills.png", ramp(65535));
    live.run("world:add('Terrain', { heightmap = 'res://hills.png' }) world:add('Road', { track = 'res://lap.csv', followsTerrain = false })");
    let report = |live: &mut Live| {
        live.reload();
        live.run("print(math.round(world.Terrain:heightAt(9, -256)), math.round(world.Terrain:heightAt(9, 128)), world.Road.length)");
        live.printed()
    };
    assert_eq!(report(&mut live), "50 -25 100");
    live.place.write("hills.png", ramp(32768));
    live.place.write("lap.csv", "x;y\n0;0\n0;250,5\n");
    assert_eq!(report(&mut live), "0 -38 250.5");

    live.place.write("hills.png", &ramp(9)[..40]);
    live.place.write("lap.csv", "x;y\n0;0\nlost;250\n");
    live.engine.reload();
    let warnings = live.reports(Warning);
    for phrase in [
        "hills.png: it is not a whole PNG file",
        "the old heightmap stays",
        "lap.csv: line 3: column 1",
        "the old track stays",
    ] {
        assert!(warnings.contains(phrase), "{warnings}");
    }
    assert_eq!(report(&mut live), "0 -38 250.5");
}

#[test]
fn a_scene_with_a_bad_road_or_material_opens_with_a_warning() {
    let scene = r#"{"version": 1, "instances": [{"class": "Road", "properties": {"points": [[0, 0, 0]]}},
        {"class": "Part", "properties": {"material": "gravle"}}]}"#;
    Scratch::new(&[("scenes/main.scene", scene)])
        .play(1)
        .expect(0, &["World.Road has one point", "did you mean \"gravel\""]);
}

#[test]
fn the_first_version_of_heights_and_paint_opens() {
    let main = "local height, _, material = world.Terrain:heightAt(20, 10) print(math.round(height * 100), material)";
    let place = Scratch::new(&[(MAIN, main), ("scenes/main.scene", include_str!("../formats/raster-1.scene"))]);
    assert_eq!(place.play(1).expect(0, &[]).out, "300\tgravel\n");
}

#[test]
fn strokes_by_hand_replay_bit_for_bit_and_take_little_room() {
    let place =
        Scratch::with_main("world:add('Terrain'):generate() world:add('Part', { anchored = false, shape = 'ball' })");
    let (opened, file) = (Place::open(place.path(), skidpad::modules()).unwrap(), place.path().join("run.recording"));
    let sink = Box::new(std::fs::File::create(&file).unwrap());
    let mut engine =
        Engine::start_recording(&opened, Rc::<Transcript>::default(), Options::default(), "test", sink).unwrap();
    let terrain =
        engine.tree().children(engine.tree().world()).find(|&id| engine.tree().class(id) == Class::Terrain).unwrap();
    for _ in 0..20 {
        let stroke = Stroke { brush: Brush::Raise(0.2), position: Vec3::X * 2.0, radius: 9.0 };
        let raster = engine.landscape().stroke(terrain, &stroke).unwrap();
        engine.edit(|tree| tree.put(terrain, Terrain::sculpted, Some(raster)));
        (0..5).for_each(|_| engine.tick());
    }
    let (hash, whole) = (engine.state_hash(), engine.tree().get(terrain, Terrain::sculpted).unwrap().to_text());
    engine.close();
    drop(engine);
    let out = place.skidpad("replay run.recording --headless --fast --hash").expect(0, &[]).out;
    assert_eq!(out, format!("state hash: {hash:016x}\n"));
    assert!(file.metadata().unwrap().len() < 2 * whole.len() as u64);
}

/// Physics passes over whatever clears that bound, so ground above it would not be felt.
#[test]
fn no_ground_is_higher_over_its_plane_than_its_sheet_says() {
    let live = Live::new(
        "world:add('Terrain', { size = vec3(400, 120, 400), cellSize = 2 }):generate({ hilliness = 0.6 })
        world:add('Road', { closed = true, width = 12, barriers = true, banks = { 0, 20, -10, 0, 15 }, points = {
            vec3(-120, 0, -120), vec3(100, 10, -100), vec3(20, 0, 0), vec3(110, 5, 90), vec3(-100, 0, 120),
        } })
        world:add('Road', { followsTerrain = false, width = 8, points = {
            vec3(-150, 70, 0), vec3(-60, 70, 5), vec3(-45, 74, 5), vec3(-35, 70, 5), vec3(-10, 72, 20), vec3(-30, 70, 40),
        } })",
        &[],
    );
    let mut random = fastrand::Rng::with_seed(3);
    let mut around = |size: f32| Vec3::new(random.f32() - 0.5, 0.0, random.f32() - 0.5) * 2.0 * size;
    let solids = Vec::from_iter(live.engine.landscape().solids());
    assert_eq!(solids.len(), 3);
    for (_, solid) in solids {
        let mut useful = 0;
        for (trial, reach) in (0..3000).zip([0.4, 1.0, 2.5].into_iter().cycle()) {
            let above = match &solid {
                Solid::Terrain(_) => around(195.0),
                Solid::Road(road) => {
                    road.frame_at(f64::from(road.length) * f64::from(trial) / 3000.0).0.position + around(6.0)
                }
            };
            let Some((drop, _)) = solid.raycast(above.with_y(200.0), Vec3::NEG_Y, 400.0) else { continue };
            let centre = above.with_y(200.5 - drop);
            for sheet in solid.sheets(centre, reach) {
                let (Some(floor), Some(rise)) = (sheet.touch(centre)[0], sheet.rise_within(centre, reach)) else {
                    continue;
                };
                useful += usize::from(rise < 0.2);
                for _ in 0..12 {
                    let along = around(reach).reject_from_normalized(floor.normal).clamp_length_max(0.9 * reach);
                    let point = centre + along + floor.normal * (rise + 0.01 - floor.gap);
                    let deepest = sheet.touch(point).into_iter().flatten().map(|touch| touch.gap).fold(0.0, f32::min);
                    assert_eq!(deepest, 0.0, "{point} is in the ground, within {reach} of {centre}");
                }
            }
        }
        assert!(useful > 300, "the bound was tight enough to use only {useful} times");
    }
}
