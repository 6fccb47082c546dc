//! Scene files, as a run sees them.

use crate::scratch::Scratch;

const SCENE: &str = "scenes/main.scene";
const SAMPLE: &str = include_str!("../formats/scene-1.scene");

#[test]
fn version_1_of_a_scene_is_read_whole() {
    let main = r#"
        local cart = world.Cart
        local part = cart:children()[2]
        assert(cart.primaryPart == part and cart:hasTag("for sale") and cart.HingeConstraint.motorMaxTorque == math.huge)
        assert(part.position == vec3(1, 3, 3) and part.worldCframe.lookVector == vec3(0, 0, 1))
        assert(part.size == vec3(1, 2, 3) and part.shape == "wedge" and part.color == color(0.25, 0.5, 0.75))
        local has = cart:getAttributes()
        assert(has.bought == false and has.owner == "Zoë" and has.price == 9.99 and has.home == vec3(1, 0.1, -3))
        assert(has.paint == color(1, 0.5, 0, 0.25) and has.start == cframe(4, 5, 6) and has.turn.y == 1)
        local garages = world:addAll("Folder", { { name = "Garage" }, { name = "Garage" } })
        task.wait()
        print(garages[2].ObjectValue.value == cart)"#;
    let ran = Scratch::new(&[(SCENE, SAMPLE), ("server/main.luau", main)]).play(1).expect(0, &[]);
    assert_eq!((ran.out.as_str(), ran.err.as_str()), ("true\n", ""));
}

#[test]
fn a_scene_alone_is_a_place_however_it_was_saved() {
    let place = Scratch::new(&[(SCENE, SAMPLE)]);
    let hash =
        || place.skidpad("run --headless --seconds 0 --hash").expect(0, &["no Garage (number 2) to attach to"]).out;
    let clean = hash();
    let windows = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    place.write(SCENE, windows.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    assert_eq!(hash(), clean);
}

#[test]
fn a_fault_is_named_with_its_line() {
    let place = Scratch::with_main("print('ran')");
    for (scene, phrase) in [
        (SAMPLE.replace("\"version\": 1", "\"version\": 2"), "main.scene:2: this scene is version 2"),
        (SAMPLE[..SAMPLE.find("tags").unwrap()].to_owned(), "main.scene:11:4: the file ends too early"),
        (SAMPLE.replace("wedge", "wodge"), "main.scene:42:"),
        (SAMPLE.replace("[1, 2, 3],\n\t\t\t\t\t\t\"shape", "[1, 2],\"shape"), "that ends here, size"),
        ("[".repeat(100_000), "main.scene:1: brackets are nested"),
        (String::new(), "main.scene:1:0: the file ends too early"),
    ] {
        place.write(SCENE, scene);
        assert_eq!(place.play(0).expect(2, &[phrase]).out, "");
    }
}
