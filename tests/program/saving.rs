//! A save that is cut short leaves the old file or the new one. The editor and the sliders all save this way.

use std::process::Command;

use skidpad_engine::Place;

use crate::scratch::{PATIENCE, Scratch, start};

const SCENE: &str = "scenes/main.scene";
/// Set to a place's folder, it makes a test the process that saves there.
const SAVER: &str = "SKIDPAD_TEST_SAVER";

fn versions() -> [String; 2] {
    ["old\n", "newer\n"].map(|line| line.repeat(200_000))
}

/// Runs the calling test again in another process, after a line of shell.
fn saver(place: &Scratch, shell: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{shell}; exec \"$0\" \"$@\"")]).arg(std::env::current_exe().unwrap());
    command.args(["--exact", "--nocapture", std::thread::current().name().unwrap()]).env(SAVER, place.path());
    command
}

fn place_to_save_in() -> Option<Place> {
    Some(Place::open(std::env::var_os(SAVER)?.as_ref(), skidpad::modules()).unwrap())
}

#[test]
fn a_kill_at_any_point_leaves_a_whole_file() {
    if let Some(place) = place_to_save_in() {
        for text in versions().iter().cycle() {
            place.save_text(SCENE, text).unwrap();
            println!("saved");
        }
    }
    let (place, mut random) = (Scratch::new(&[(SCENE, "")]), fastrand::Rng::with_seed(1));
    for _ in 0..25 {
        let (process, lines) = start(&mut saver(&place, ":"));
        while !lines.recv_timeout(PATIENCE).unwrap().ends_with("saved") {}
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
        drop(process);
        assert!(versions().contains(&place.read(SCENE)));
    }
}

#[test]
fn running_out_of_room_gives_a_message_and_keeps_the_old_file() {
    if let Some(place) = place_to_save_in() {
        return [SCENE, "new.luau"].iter().for_each(|file| println!("{:?}", place.save_text(file, &versions()[1])));
    }
    let place = Scratch::new(&[(SCENE, "old")]);
    // A limit on file size fails a write part of the way through, as a full disk does.
    let out = String::from_utf8(saver(&place, "trap '' XFSZ; ulimit -f 8").output().unwrap().stdout).unwrap();
    assert!(
        out.contains("main.scene was not saved: File too large") && out.contains("new.luau was not saved"),
        "{out}"
    );
    let files = ["", "scenes"].map(|folder| place.path().join(folder).read_dir().unwrap().count());
    assert_eq!((place.read(SCENE).as_str(), files), ("old", [1, 1]));
}
