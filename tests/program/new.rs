//! `skidpad new` and `skidpad types`.

use crate::scratch::Scratch;

#[test]
fn a_new_place_passes_its_test_and_owns_its_controller() {
    let home = Scratch::new(&[]);
    home.skidpad("new rally").expect(0, &["skidpad run rally"]);
    assert!(home.skidpad("test rally").expect(0, &[]).out.ends_with(" passed, 0 failed\n"));
    home.write("rally/shared/scripts/Car.luau", home.read("rally/shared/scripts/Car.luau") + "print(MAX_STEER)");
    assert_eq!(home.skidpad("run rally --headless --fast --seconds 1").expect(0, &[]).out, "30\n");
    for file in [".luaurc", ".vscode/settings.json"] {
        serde_json::from_str::<serde_json::Value>(&home.read(&format!("rally/{file}"))).unwrap();
    }
    assert_eq!(home.read("rally/.skidpad/skidpad.d.luau"), skidpad_engine::definitions());
}

#[test]
fn every_example_can_be_started_from_and_is_in_the_help() {
    let home = Scratch::new(&[]);
    for example in std::path::Path::new(crate::scratch::ROOT).join("examples").read_dir().unwrap() {
        let name = example.unwrap().file_name().into_string().unwrap();
        home.skidpad(&format!("new {name} --from {name}")).expect(0, &[]);
        assert_eq!(home.skidpad(&format!("run {name} --headless --fast --seconds 1")).expect(0, &[]).err, "");
        assert!(home.skidpad("new --help").out.contains(&name), "{name}");
    }
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let place = Scratch::new(&[(".luaurc", "mine")]);
    place.skidpad("new .").expect(2, &["not an empty folder"]);
    place.skidpad("new other --from baot").expect(2, &["did you mean \"boat\""]);
    place.skidpad("types").expect(0, &["skidpad.d.luau"]);
    assert!(place.read(".luaurc") == "mine" && !place.path().join("other").exists());
    assert!(place.read(".skidpad/modules/Spring.luau").starts_with("--!strict"));
}
