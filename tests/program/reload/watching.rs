//! The running program, and the ways that editors and version control save.

use std::fs;
use std::io::Write;
use std::time::Duration;

use crate::scratch::{PATIENCE, Scratch, start};

#[test]
fn each_way_of_saving_is_one_reload() {
    let place = Scratch::new(&[
        ("server/main.luau", "print(require('@shared/deep/value'))"),
        ("shared/deep/value.luau", "return 0"),
    ]);
    let (_process, lines) = start(&mut place.command("run --headless"));
    // Every reload prints, so one too many shows as the wrong next line.
    let expect = |line| assert_eq!(lines.recv_timeout(PATIENCE).unwrap(), line);
    let at = |name: &str| place.path().join(name);
    let value = at("shared/deep/value.luau");
    expect("0");

    fs::write(&value, "return 1").unwrap();
    expect("1");
    fs::write(at("shared/deep/.value.luau.swp"), "swap").unwrap();
    fs::write(at("shared/deep/value.luau~"), "return 2").unwrap();
    fs::rename(at("shared/deep/value.luau~"), &value).unwrap();
    expect("2");
    fs::remove_file(&value).unwrap();
    fs::write(&value, "return 3").unwrap();
    expect("3");

    fs::remove_dir_all(at("shared")).unwrap();
    place.write("shared/deep/value.luau", "return 4");
    expect("4");
    fs::write(&value, "return 5").unwrap();
    expect("5");

    let moved = tempfile::tempdir().unwrap();
    fs::rename(place.path(), moved.path().join("old")).unwrap();
    place.write("shared/deep/value.luau", "return 6");
    expect("6");

    if cfg!(target_os = "linux") {
        let mut half_written = fs::File::create(&value).unwrap();
        half_written.write_all(b"return 7").unwrap();
        std::thread::sleep(Duration::from_millis(200));
        half_written.write_all(b"0").unwrap();
        drop(half_written);
        expect("70");
    }
}
