//! Saved data, between runs and programs.

use std::path::Path;

use crate::live::{Live, MAIN};
use crate::scratch::{PATIENCE, ROOT, Ran, Scratch, start};

const FILE: &str = "saves/store.sqlite";
const COUNT: &str = "print(store('s'):update('runs', function(old) return (old or 0) + 1 end))";

#[test]
fn it_lasts_between_runs_and_reading_makes_no_file() {
    let place = Scratch::with_main("print(store('s'):get('runs'))");
    assert_eq!(place.play(1).out, "nil\n");
    assert!(!place.path().join("saves").exists());
    place.write(MAIN, COUNT);
    place.write("tests/empty.luau", "test('empty', function() assert(store('s'):get('runs') == 1) end)");
    assert_eq!([place.play(1).out, place.play(1).out], ["1\n", "2\n"]);
    place.skidpad("test").expect(0, &[]);
    assert_eq!(place.skidpad("run --headless --fast --seconds 1 --store other.db").out, "1\n");
    assert_eq!(place.play(1).out, "3\n");
}

#[test]
fn a_write_that_has_returned_survives_a_kill() {
    let place = Scratch::with_main("for count = 1, 1e9 do store('s'):set('count', count) print(count) task.wait() end");
    let (running, lines) = start(&mut place.command("run --headless --fast"));
    (0..200).for_each(|_| drop(lines.recv_timeout(PATIENCE).unwrap()));
    drop(running);
    let last: u32 = lines.iter().last().map_or(200, |line| line.parse().unwrap());
    place.write(MAIN, "print(store('s'):get('count'))");
    assert!(place.play(1).out.trim().parse::<u32>().unwrap() >= last);
}

#[test]
fn two_programs_lose_no_update() {
    let place = Scratch::with_main(&format!("for _ = 1, 500 do {COUNT} task.wait() end"));
    std::thread::scope(|scope| (0..2).for_each(|_| drop(scope.spawn(|| place.play(10).expect(0, &[])))));
    place.write(MAIN, COUNT);
    assert_eq!(place.play(1).out, "1001\n");
}

#[test]
fn a_damaged_file_is_named_and_left_alone() {
    let place = Scratch::with_main(COUNT);
    place.play(1).expect(0, &[]);
    let whole = std::fs::read(place.path().join(FILE)).unwrap();
    for bytes in [&b"lap times, by hand"[..], &whole[..whole.len() / 2]] {
        place.write(FILE, bytes);
        place.play(1).expect(1, &["server/main.luau:1", "store.sqlite", "damaged"]);
        assert_eq!(std::fs::read(place.path().join(FILE)).unwrap(), bytes);
    }
}

#[test]
fn a_replay_reads_what_the_run_read_and_writes_nothing() {
    let place = Scratch::with_main(COUNT);
    place.play(1);
    assert_eq!(place.skidpad("run --headless --fast --seconds 1 --record run.recording").out, "2\n");
    std::fs::remove_dir_all(place.path().join("saves")).unwrap();
    let Ran { out, .. } = place.skidpad("replay run.recording --headless --fast").expect(0, &[]);
    assert!(out.starts_with("2\n") && !place.path().join("saves").exists(), "{out}");
}

#[test]
fn a_reload_does_not_repeat_a_write_and_a_failed_one_leaves_none() {
    let mut live = Live::new("orderedStore('s'):increment('runs') --more", &[]);
    live.touch(MAIN);
    live.edit(MAIN, "--more", "orderedStore('s'):set('half', 1) error('broken')");
    live.expect(skidpad_core::Severity::Error, "broken");
    live.run("print(orderedStore('s'):get('runs'), orderedStore('s'):get('half'))");
    assert_eq!(live.printed(), "1 nil");
}

#[test]
fn version_1_opens() {
    let place = Scratch::with_main(
        "local car, best = store('garage'):get('car'), orderedStore('times'):getSorted(true)[1]
        print(car.name, car.laps[2], car.at.position.z, car.paint.g, car.sparse[10].y, best.key, best.value)",
    );
    place.write(FILE, std::fs::read(Path::new(ROOT).join("tests/formats/store-1.sqlite")).unwrap());
    assert_eq!(place.play(1).out, "Zoë\tinf\t3\t0.5\t2\tBo\t61.25\n");
}
