//! `skidpad import`, on files that the tests write.

use glam::{BVec3, Vec3, vec3};
use serde_json::json;

use crate::models::{glb, model};
use crate::scratch::Scratch;

/// A name, a middle and a size.
type Block<'a> = (&'a str, Vec3, Vec3);

/// A node for each, with a material of the node's name.
pub fn blocks(blocks: &[Block]) -> Vec<u8> {
    let corner =
        |bits: u8| Vec3::select(BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), Vec3::ONE, Vec3::ZERO) - 0.5;
    let faces = [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let corners = Vec::from_iter(faces.into_iter().flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).map(corner));
    let (mut json, data) = model(&corners, None);
    let attributes = json["meshes"][0]["primitives"][0]["attributes"].clone();
    let numbered = || blocks.iter().enumerate();
    json["scenes"][0]["nodes"] = (0..blocks.len()).collect();
    json["materials"] = numbered().map(|(_, (name, ..))| json!({ "name": name })).collect();
    json["meshes"] =
        numbered().map(|(at, _)| json!({ "primitives": [{ "attributes": attributes, "material": at }] })).collect();
    json["nodes"] = numbered()
        .map(|(at, (name, middle, size))| json!({ "name": name, "mesh": at, "translation": middle.to_array(), "scale": size.to_array() }))
        .collect();
    glb((json, data))
}

/// It faces +Z, as glTF has it. The first two names are the front wheels'.
pub fn car(names: [&str; 4], scale: f32) -> Vec<u8> {
    let hubs = [(0.8, 1.3), (-0.8, 1.3), (0.8, -1.3), (-0.8, -1.3)];
    let wheels = names.into_iter().zip(hubs).map(|(name, (x, z))| (name, vec3(x, 0.33, z), vec3(0.24, 0.66, 0.66)));
    let others = [
        ("Body", vec3(0.0, 0.8, 0.0), vec3(1.7, 1.1, 4.2)),
        ("SteeringWheel", vec3(0.4, 1.0, 0.5), vec3(0.35, 0.35, 0.05)),
        ("Body-colonly", vec3(0.0, 0.8, 0.0), vec3(1.7, 1.1, 4.2)),
    ];
    blocks(&Vec::from_iter(wheels.chain(others).map(|(name, middle, size)| (name, middle * scale, size * scale))))
}

/// Imports the file into the place `p`, in which `checks` then has to pass as a test.
#[track_caller]
fn imported(name: &str, bytes: impl AsRef<[u8]>, flags: &str, checks: &str) -> (Scratch, String) {
    let folder = Scratch::new(&[]);
    folder.write(name, bytes);
    let report = folder.skidpad(&format!("import {name} p {flags}")).expect(0, &[]).err;
    folder.write("p/tests/check.luau", format!("test('imported', function() {checks} end)"));
    assert_eq!(folder.skidpad("test p").expect(0, &[]).err, "");
    (folder, report)
}

#[test]
fn a_file_becomes_a_part_for_each_node_and_a_second_import_overwrites_nothing() {
    let checks = "near(world.Car.Body.size, vec3(1.7, 1.1, 4.2), 0.001) assert(world.Car.Body.node == 'Body')
        assert(world.Car['Body-colonly'].transparency == 1 and #world.Car:children() == 7)";
    let (folder, _) = imported("Car.glb", car(["a", "b", "c", "d"], 1.0), "", checks);
    let first = folder.files()["p/models/Car/Car.glb"].clone();
    folder.write("Car.glb", car(["a", "b", "c", "d"], 2.0));
    folder.skidpad("import Car.glb p").expect(0, &[]);
    assert!(folder.files()["p/models/Car/Car.glb"] == first && folder.files().contains_key("p/models/Car 2/Car.glb"));
    folder.skidpad("test p").expect(0, &[]);
}

#[test]
fn a_car_drives_on_its_own_wheels_whatever_their_names_and_units() {
    for (names, scale, flags) in [
        (["Wheel_FL", "Wheel_FR", "Wheel_RL", "Wheel_RR"], 1.0, ""),
        (["Cylinder", "Cylinder.001", "Cylinder.002", "Cylinder.003"], 100.0, "--length 4.2"),
    ] {
        let checks = format!(
            "local car, front = world.Car, world.Car['{}']
            task.wait(1) near(front.worldCframe.position.y, 0.33, 0.03) near(car.Body.size.z, 4.2, 0.01)
            assert(front.Axle.steeringEnabled and front.position.z < car.Body.position.z and not car.SteeringWheel:find('Axle'))
            assert(car.Chassis.assemblyMass > 0.7 and car.Chassis.assemblyMass < 2)
            car.Seat.throttle = 1 task.wait(5) assert(car.Seat.velocity.z < -15, car.Seat.velocity.z)",
            names[0]
        );
        imported("Car.glb", car(names, scale), &format!("--as car {flags}"), &checks);
    }
}

#[test]
fn a_boat_floats_and_a_track_gets_its_materials() {
    let hull = blocks(&[("Hull", Vec3::ZERO, vec3(2.0, 1.2, 6.0))]);
    let checks = "task.wait(3) near(world.Boat.Seat.worldCframe.position.y, 0.3, 0.6)
        world.Boat.Seat.throttle = 1 task.wait(5) assert(world.Boat.Seat.velocity.z < -5)";
    imported("Boat.glb", hull, "--as boat", checks);
    let slab = vec3(10.0, 1.0, 50.0);
    let track = blocks(&[("Asphalt_01", Vec3::ZERO, slab), ("grassVerge", Vec3::X * 10.0, slab)]);
    let checks = "for x, material in { [3] = 'tarmac', [10] = 'grass' } do
        local part = world:raycast(vec3(x, 9, -20), vec3(0, -1, 0))
        assert(part.material == material and part.collision == 'triangles') end";
    imported("Track.glb", track, "--as track", checks);
}

#[test]
fn a_refused_file_changes_nothing_and_gets_its_cause() {
    let folder = Scratch::new(&[("p/server/main.luau", "")]);
    let whole = car(["a", "b", "c", "d"], 1.0);
    folder.write("cut.glb", &whole[..whole.len() / 2]);
    folder.write("brick.glb", blocks(&[("Brick", Vec3::ZERO, Vec3::ONE)]));
    folder.write("models/nosy.glb", glb(model(&Vec3::AXES, Some("../p/server/main.luau"))));
    folder.write("cut.rbxm", "<roblox!\u{89}");
    folder.write("deep.rbxmx", "<Item>".repeat(5000));
    folder.write("car.fbx", "");
    let before = folder.files();
    for (words, cause) in [
        ("cut.glb", "not as long as it says"),
        ("brick.glb --as car", "looked for parts with wheel"),
        ("models/nosy.glb", "outside the model's folder"),
        ("cut.rbxm", "cut off"),
        ("deep.rbxmx", "200 deep"),
        ("car.fbx", "it is not a .glb"),
    ] {
        for place in ["p", "new/place"] {
            folder.skidpad(&format!("import {words} {place}")).expect(2, &[cause]);
        }
    }
    assert!(folder.files() == before && !folder.path().join("new").exists());
}

fn item(class: &str, name: &str, properties: &str, children: &str) -> String {
    format!(
        "<Item class='{class}' referent='{name}'><Properties><string name='Name'>{name}</string>{properties}</Properties>{children}</Item>"
    )
}

#[test]
fn a_roblox_place_keeps_its_numbers_and_runs_its_scripts() {
    let vector = |name, [x, y, z]: [u8; 3]| format!("<Vector3 name='{name}'><X>{x}</X><Y>{y}</Y><Z>{z}</Z></Vector3>");
    let source = |code| format!("<ProtectedString name='Source'><![CDATA[{code}]]></ProtectedString>");
    let code = "script.Parent.Transparency = require(game:GetService('ReplicatedStorage').Half)";
    let slab = format!("<bool name='Anchored'>true</bool>{}", vector("size", [8, 1, 20]));
    let world = [
        item("Part", "Slab", &slab, &item("Script", "../../up", &source(code), "")),
        item("MeshPart", "Statue", "<bool name='Anchored'>true</bool>", ""),
        item("Sparkles", "Glitter", "", ""),
    ];
    let services = [
        item("Workspace", "Workspace", "", &world.concat()),
        item("ReplicatedStorage", "ReplicatedStorage", "", &item("ModuleScript", "Half", &source("return 0.5"), "")),
    ];
    let checks = "task.wait() near(game.gravity, 196.2, 0.001) near(world.Slab.size, vec3(8, 1, 20), 0)
        assert(world.Slab.transparency == 0.5 and world.Statue.className == 'Part')";
    let file = format!("<roblox version='4'>{}</roblox>", services.concat());
    let (folder, report) = imported("Town.rbxlx", file, "", checks);
    assert!(report.contains("MeshPart (1)") && report.contains("Sparkles (1)"), "{report}");
    assert_eq!(folder.read("p/server/roblox/Town/Slab/______up.luau"), code);
}
