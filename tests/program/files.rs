//! Places as people lay them out and save them.

use skidpad_core::Limits;
use skidpad_engine::Settings;

use crate::scratch::Scratch;

#[test]
fn version_1_of_place_toml_is_read_whole() {
    let expected = Settings {
        name: Some("Every Key".into()),
        server_entry: Some("server/start.luau".into()),
        client_entry: Some("client/start.luau".into()),
        scene: Some("scenes/start.scene".into()),
        max_players: Some(12),
        limits: Limits { script_seconds: 1.5, memory_mb: 256, instances: 5000, tree_depth: 20, signal_depth: 8 },
    };
    assert_eq!(Settings::parse(include_str!("../formats/place-1.toml")), Ok(expected));
}

#[test]
fn a_wrong_setting_is_named_with_its_line() {
    let place = Scratch::with_main("");
    for (settings, phrase) in [
        (
            "\nmaxplayers = 2",
            "place.toml:2: unknown key \"maxplayers\"; the keys here are version, name, maxPlayers, entry, limits",
        ),
        ("[limits]\nmemory = 2", "did you mean \"memoryMb\""),
        ("[limits]\ninstances = 'many'", "place.toml:2: invalid type: string \"many\", expected a whole number"),
        ("maxPlayers = 0", "place.toml:1: maxPlayers must be 1 or more"),
        ("name = Car", "place.toml:1: "),
        ("version = 2\nnewKey = 1", "update Skidpad"),
        ("entry.server = '../other.luau'", "leads outside the place"),
        ("entry.server = 'server/gone.luau'", "entry.server: there is no file server/gone.luau"),
    ] {
        place.write("place.toml", settings);
        place.play(0).expect(2, &[phrase]);
    }
}

#[test]
fn windows_files_and_the_lua_ending_work() {
    let utf16 = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let place = Scratch::new(&[("shared/mon garage/é.lua", "\u{feff}return [[un\r\ndeux]]\r\n")]);
    place.write("place.toml", utf16("[entry]\r\nserver = 'server\\départ.luau'\r\n"));
    place.write("server/départ.lua", utf16("print(require('res://shared/mon garage/é.luau'))\r\n"));
    assert_eq!(place.play(0).expect(0, &[]).out, "un\ndeux\n");
}

#[test]
fn one_file_is_a_place() {
    let code = "print(script.name, require('@shared/answer'))";
    let place = Scratch::new(&[("try.luau", code), ("server/other.luau", code), ("shared/answer.luau", "return 42")]);
    assert_eq!(place.skidpad("run try.luau --headless --seconds 0").expect(0, &[]).out, "try\t42\n");
    assert_eq!(place.skidpad("run server/other.luau --headless --seconds 0").expect(0, &[]).out, "other\t42\n");
}

#[test]
fn two_files_for_one_name_are_refused() {
    let place = Scratch::new(&[
        ("server/main.luau", "require('./a')"),
        ("server/a.luau", "return 1"),
        ("server/a/init.luau", "return 2"),
    ]);
    place.play(0).expect(1, &["both server/a.luau and server/a/init.luau"]);
}

#[cfg(unix)]
#[test]
fn no_link_leaves_the_place_or_loops() {
    use std::os::unix::fs::symlink;

    let outside = Scratch::new(&[("secret.luau", "return 'secret'")]);
    let place = Scratch::with_main("for _, name in { './link', './folder/secret' } do print(pcall(require, name)) end");
    symlink(outside.path().join("secret.luau"), place.path().join("server/link.luau")).unwrap();
    symlink(outside.path(), place.path().join("server/folder")).unwrap();
    symlink(place.path().join("server"), place.path().join("server/loop")).unwrap();
    let out = place.play(0).expect(0, &[]).out;
    assert_eq!(
        out,
        "false\tserver/link.luau: it leads outside the place\nfalse\tserver/folder/secret.luau: it leads outside the place\n"
    );
}

#[test]
fn every_way_of_saving_gives_the_same_world() {
    let files = [
        (
            "server/main.luau",
            "local SIZE = 2\nworld:add('Part', {\n    name = [[é\nx]],\n    size = vec3(SIZE, 1, 1),\n})\n",
        ),
        ("scenes/main.scene", include_str!("../formats/scene-1.scene")),
        ("place.toml", "name = 'Été'\n[limits]\n    instances = 500\n"),
    ];
    let ways: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace("    ", "\t").trim_end().into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let hashes = Vec::from_iter(ways.into_iter().zip([".luau", ".lua"].into_iter().cycle()).map(|(save, ending)| {
        let place = Scratch::new(&[]);
        files.iter().for_each(|(name, text)| place.write(&name.replace(".luau", ending), save(text)));
        place.skidpad("run --headless --seconds 0 --hash --set SIZE=3").expect(0, &[]).out
    }));
    assert!(hashes.iter().all(|hash| hash.contains("state hash") && *hash == hashes[0]), "{hashes:?}");
}

#[test]
fn a_file_that_is_ignored_for_its_name_gets_the_right_one() {
    let scene = r#"{"version": 1, "instances": []}"#;
    for (name, text, warning) in [
        ("Place.toml", "", "Place.toml is not read; rename it place.toml"),
        ("Client/main.luau", "", "Client/main.luau is not read; rename it client/main.luau"),
        ("scenes/main.scene.txt", scene, "rename it scenes/main.scene"),
        ("place.toml", "[entry]\nscene = 'gone.scene'", "entry.scene: there is no gone.scene"),
        ("scenes/main.scene", &scene.replace("inst", "Inst"), r#""Instances" does nothing; did you mean "instances""#),
        ("scenes/main.scene", &scene.replace("[]", r#"[{"class": "Part", "childs": [], "Children": []}]"#), "Children"),
    ] {
        Scratch::new(&[("server/main.luau", ""), (name, text)]).play(0).expect(0, &[warning]);
    }
    Scratch::new(&[("server/main.luau.txt", "")]).play(0).expect(2, &["rename it server/main.luau"]);
}

#[test]
fn set_names_the_file_that_it_could_not_read() {
    let place = Scratch::with_main("");
    place.write("shared/car.luau", b"local GRIP = 1 -- caf\xe9");
    place.skidpad("run --headless --seconds 0 --set GRIP=2").expect(2, &["shared/car.luau: ", "line 1"]);
}
