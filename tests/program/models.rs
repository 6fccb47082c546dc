//! MeshParts, on glTF files that the tests write.

use glam::{Vec3, vec3};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value as Json, json};
use skidpad_core::Severity::{Error, Warning};
use skidpad_core::mesh::Meshes;
use skidpad_engine::{MemoryFiles, Models};

use crate::live::Live;

/// A description, and its binary data. Texture coordinates follow X and Y.
pub fn model(corners: &[Vec3], picture: Option<&str>) -> (Json, Vec<u8>) {
    let uvs = corners.iter().flat_map(|corner| [corner.x, corner.y]);
    let data = Vec::from_iter(corners.iter().flat_map(Vec3::to_array).chain(uvs).flat_map(f32::to_le_bytes));
    let accessor = |offset, kind| json!({ "bufferView": 0, "byteOffset": offset, "componentType": 5126, "count": corners.len(), "type": kind, "min": [0, 0, 0], "max": [1, 1, 1] });
    let mut json = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "children": [1] }, { "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0, "TEXCOORD_0": 1 } }] }],
        "accessors": [accessor(0, "VEC3"), accessor(corners.len() * 12, "VEC2")],
        "bufferViews": [{ "buffer": 0, "byteLength": data.len() }],
        "buffers": [{ "byteLength": data.len() }],
    });
    if let Some(uri) = picture {
        (json["images"], json["textures"]) = (json!([{ "uri": uri }]), json!([{ "source": 0 }]));
        json["materials"] =
            json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 }, "metallicFactor": 0 } }]);
        json["meshes"][0]["primitives"][0]["material"] = 0.into();
    }
    (json, data)
}

pub fn glb((json, data): (Json, Vec<u8>)) -> Vec<u8> {
    let text = json.to_string();
    let text = format!("{text:0$}", text.len().next_multiple_of(4));
    let length = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = length(28 + text.len() + data.len());
    [
        b"glTF",
        &length(2)[..],
        &whole,
        &length(text.len()),
        b"JSON",
        text.as_bytes(),
        &length(data.len()),
        b"BIN\0",
        &data,
    ]
    .concat()
}

/// A sheet of `cells` squares across and along, each `side` metres wide.
fn terrain(cells: [u16; 2], side: f32, height: impl Fn(f32, f32) -> f32) -> Vec<u8> {
    let corner = |x: u16, z: u16| {
        let [x, z] =
            [(x, cells[0]), (z, cells[1])].map(|(index, count)| (f32::from(index) - f32::from(count) / 2.0) * side);
        vec3(x, height(x, z), z)
    };
    let squares = (0..cells[0]).flat_map(|x| (0..cells[1]).map(move |z| (x, z)));
    let corners = squares.flat_map(|(x, z)| {
        [(0, 0), (0, 1), (1, 1), (0, 0), (1, 1), (1, 0)].map(|(right, down)| corner(x + right, z + down))
    });
    glb(model(&Vec::from_iter(corners), None))
}

fn with_model(bytes: Vec<u8>, main: &str) -> Live {
    let mut live = Live::new("--main", &[]);
    live.place.write("models/m.glb", bytes);
    live.edit(crate::live::MAIN, "--main", main);
    live
}

const TRACK: &str =
    "local track = world:add('MeshPart', { name = 'Track', mesh = 'res://models/m.glb', collision = 'triangles' })
    track.position = track.meshCenter";

#[test]
fn a_bowl_collides_as_a_box_a_hull_or_its_triangles() {
    let mut live = with_model(terrain([8, 8], 1.0, |x, z| (x.abs() + z.abs()) / 4.0 + x / 8.0), TRACK);
    live.run(
        "near = function(a, b) assert(math.abs(a - b) < 0.01, a) end
        for collision, height in { triangles = 0, hull = 2, box = 2.5 } do
            world.Track.collision = collision
            near(select(2, world:raycast(vec3(0, 9, 0), vec3(0, -1, 0))).y, height)
        end
        world.Track.collision = 'triangles' world.Track.anchored = false
        near(select(2, world:raycast(vec3(0, 9, 0), vec3(0, -1, 0))).y, 2) near(world.Track.assemblyMass, 8 * 8 * 2.5)",
    );
}

#[test]
fn a_car_runs_over_flat_triangles_without_bumps() {
    let mut live =
        with_model(terrain([30, 300], 1.7, |_, _| 0.0), &format!("{TRACK} track.position = vec3(0, 0, -240)"));
    live.run(
        "local car = kit.car() kit.drive(car, { forward = 1 }) task.wait(5)
        local low, high = kit.extremes(5, function() return car.seat.velocity.y end)
        kit.inside(high - low, 0, 0.05) kit.inside(kit.speed(car), 23.5, 24.5) kit.inside(car.seat.position.x, -3, 3)
        for _, axle in car.axles do assert(axle.ground == world.Track and axle.load > 10 and axle.slip < 0.2) end print('done')",
    );
    live.tick(620);
    assert_eq!((live.reports(Error).as_str(), live.printed().as_str()), ("", "done"));
}

#[test]
fn any_wheel_runs_on_fine_level_triangles_as_on_a_box() {
    for (cells, side) in [([40, 1100], 0.25), ([6, 140], 2.0)] {
        let mut live = with_model(terrain(cells, side, |_, _| 0.0), TRACK);
        for (shape, source) in [("ball", "Car"), ("cylinder", "Car"), ("cylinder", "Racer")] {
            live.run(&format!(
                "local car = kit.car({{ at = cframe(0.1, 0, 130), wheelShape = '{shape}', source = '@skidpad/{source}' }})
                car.seat.throttle = 1
                task.wait(4)
                local low, high = kit.extremes(6, function() return car.axles[1].load end)
                print(math.abs(car.body.position.x - 0.1) < 1 or car.body.position.x, low / high > 0.8, kit.speed(car) > 23.5)
                car.model:destroy()"
            ));
            live.tick(610);
            assert_eq!(live.printed(), "true true true", "{shape} on {side}");
        }
    }
}

#[test]
fn cars_boxes_and_walkers_stay_on_rolling_hills() {
    let hills = terrain([20, 200], 2.0, |x, z| (z / 12.0).cos() - 1.0 + (x / 9.0).cos() * 0.1 - 0.1);
    let mut live = with_model(hills, TRACK);
    live.run(
        "local car, box = kit.car(), kit.loose({ position = vec3(9, 2, 0), velocity = vec3(0, -60, 0) })
        local walker = kit.walker(vec3(-9, 0, 0), { forward = 1 }) kit.drive(car, { forward = 1 }) task.wait(8)
        for _, thing in { car.seat, box, walker.character } do kit.inside(thing.position.y, -2.5, 3) end
        kit.inside(car.seat.position.z, -200, -90) kit.inside(walker.character.position.z, -50, -40) print('done')",
    );
    live.tick(500);
    assert_eq!((live.reports(Error).as_str(), live.printed().as_str()), ("", "done"));
}

#[test]
fn a_saved_model_is_taken_up_and_a_broken_one_is_not() {
    let ramp = |slope: f32| terrain([2, 2], 1.0, move |x, _| 5.0 + x * slope);
    let mut live = with_model(ramp(1.0), &format!("{TRACK} track:clone(world).size = vec3(9, 9, 9)"));
    let check = "kit.equal(world.Track.size, vec3(2, 4, 2))";
    live.place.write("models/m.glb", ramp(-2.0));
    live.reload();
    live.run(&format!("{check} kit.inside(select(2, world:raycast(vec3(4, 20, 0), vec3(0, -1, 0))).y, 0.9, 1.1)"));
    live.place.write("models/m.glb", &ramp(3.0)[..200]);
    live.reload();
    live.expect(
        Warning,
        "res://models/m.glb: it is not a sound glTF file (it is not as long as it says); the old model stays",
    );
    live.run(check);
}

#[test]
fn a_model_that_cannot_be_had_is_named_and_becomes_a_box() {
    let mut live = with_model(glb(model(&Vec3::AXES, Some("../../paint.png"))), TRACK);
    live.expect(Warning, "m.glb: in node 1, ../../paint.png: the path leads outside the place; a pink box stands in");
    live.run("assert(world:raycast(vec3(0, 9, 0), vec3(0, -1, 0)) == world.Track) world.Track.mesh = 'gone.glb'");
    live.expect(Warning, "gone.glb: there is no such file");
}

#[cfg(feature = "window")]
#[test]
fn a_texture_beside_the_model_is_drawn() {
    let place = crate::scratch::Scratch::with_main(
        "world:add('MeshPart', { mesh = 'res://art/sign.gltf', size = vec3(4, 4, 0.01) })",
    );
    let (mut json, data) = model(&[Vec3::ZERO, Vec3::X, Vec3::Y], Some("two%20colours.png"));
    json["buffers"][0]["uri"] = "sign.bin".into();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 2, 1);
    encoder.set_color(png::ColorType::Rgb);
    encoder.write_header().unwrap().write_image_data(&[255, 0, 0, 0, 255, 0]).unwrap();
    [("sign.gltf", json.to_string().into()), ("sign.bin", data), ("two colours.png", file)]
        .into_iter()
        .for_each(|(name, bytes)| place.write(&format!("art/{name}"), bytes));
    assert_eq!(place.skidpad("run --headless --seconds 0 --screenshot shot.png").expect(0, &[]).err, "");
    let picture = crate::screenshots::Picture::read(&place);
    let (red, green) = (picture.count(|[r, g, _]| r > g + 100), picture.count(|[r, g, _]| g > r + 100));
    assert!(green > 1000 && red > 2 * green, "{red} {green}");
}

/// Replaces the leaf or branch that `path` leads to.
fn spoil(json: &mut Json, path: &[usize], with: Json) {
    let mut inside: Vec<_> = match json {
        Json::Array(items) => items.iter_mut().collect(),
        Json::Object(map) => map.values_mut().collect(),
        _ => Vec::new(),
    };
    match (path, inside.len()) {
        ([step, rest @ ..], count @ 1..) => spoil(inside[step % count], rest, with),
        _ => *json = with,
    }
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::with_cases(3000) })]

    #[test]
    fn a_spoilt_file_gives_a_model_or_one_warning(path in prop::collection::vec(0..1000_usize, 2..8), with in 0..10_usize, has_picture: bool) {
        let (mut json, data) = model(&Vec3::AXES, has_picture.then_some("data:image/png;base64,AAAA"));
        let values = json!([0, 1, 2, 5121, 4_000_000_000_u64, null, "MAT4", [0], {}, []]);
        spoil(&mut json, &path, values[with].clone());
        let console = std::rc::Rc::new(skidpad_core::Transcript::default());
        let models = Models::new(std::rc::Rc::new(MemoryFiles::from_iter([("m.glb", glb((json, data)))])), console.clone());
        let warnings = usize::from(models.get("m.glb").is_none());
        prop_assert_eq!(console.diagnostics.borrow().len(), warnings);
    }
}
