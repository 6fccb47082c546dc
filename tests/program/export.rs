//! `skidpad export`, and the game that it makes.

use std::process::Command;

use crate::scratch::{Ran, Scratch};

const COUNTER: &str = "local runs = store('runs')
    runs:set('count', (runs:get('count') or 0) + require('@shared/one'))
    print(runs:get('count'))";

fn place() -> Scratch {
    Scratch::new(&[
        ("p/place.toml", "name = 'Côte: run'"),
        ("p/server/main.luau", COUNTER),
        ("p/shared/one.luau", "return 1"),
        ("p/tests/own.luau", ""),
        ("p/saves/notes.txt", ""),
        ("p/.git/config", ""),
    ])
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_plays_without_its_place_and_saves_in_the_data_folder() {
    let folder = place();
    folder.skidpad("export p out").expect(0, &[]);
    std::fs::remove_dir_all(folder.path().join("p")).unwrap();
    let files = ["export.toml", "place.toml", "server/main.luau", "shared/one.luau"];
    let wanted = ["out/Côte run".to_owned()].into_iter().chain(files.map(|file| format!("out/game-files/{file}")));
    assert_eq!(Vec::from_iter(folder.files().into_keys()), Vec::from_iter(wanted));
    assert_eq!(folder.read("out/game-files/export.toml"), include_str!("../formats/export-1.toml"));
    for count in ["1\n", "2\n"] {
        let mut game = Command::new(folder.path().join("out/Côte run"));
        game.args(["--headless", "--fast", "--seconds", "1"]).env("XDG_DATA_HOME", folder.path().join("data"));
        assert_eq!(Ran::of(&mut game).expect(0, &[]).out, count);
    }
    assert!(folder.path().join("data/Skidpad/Côte run/store.sqlite").exists());
}

#[test]
fn a_zip_for_windows_has_a_program_with_no_console() {
    let (folder, mut player) = (place(), vec![0_u8; 256]);
    player[..2].copy_from_slice(b"MZ");
    player[64..68].copy_from_slice(b"PE\0\0");
    (player[60], player[64 + 92]) = (64, 3);
    folder.write("player.exe", &player);
    folder.skidpad("export p game.zip --player player.exe").expect(0, &[]);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path().join("game.zip")).unwrap()).unwrap();
    let mut program = Vec::new();
    std::io::copy(&mut zip.by_name("Côte run/Côte run.exe").unwrap(), &mut program).unwrap();
    assert_eq!(program[64 + 92], 2);
    folder.skidpad("export p game.zip --player player.exe").expect(2, &["there already"]);
    folder.skidpad("export p other --player p/place.toml").expect(2, &["is not a program"]);
}

#[test]
fn a_place_that_would_fail_is_refused_with_each_file_and_line() {
    let folder = place();
    folder.write("p/client/main.luau", "\nlocal = 1");
    folder.write("p/shared/one.luau", "\n\nreturn { require('./gone'), 'res://sounds/horn.ogg', 'res://laps/' .. 1 }");
    let faults = ["client/main.luau:2", "shared/one.luau:3: ./gone", "shared/one.luau:3: res://sounds/horn.ogg"];
    let ran = folder.skidpad("export p out").expect(2, &faults);
    assert!(!ran.err.contains("laps") && !folder.path().join("out").exists());
}
