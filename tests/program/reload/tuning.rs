//! Handling numbers: `--set`, live changes, and writing them back.

use std::fs;

use super::Live;
use crate::scratch::Scratch;

const FILE: &str = "shared/numbers.luau";
const NUMBERS: &str =
    "-- Señor 🚗 30\n\nlocal GRIP = 1.50 -- 1.50 is usual. 0..3\nlocal STEER = 30\nprint(GRIP, STEER)\nreturn 0\n";

fn tuned() -> Live {
    let live = Live::new("require('@shared/numbers')", &[(FILE, NUMBERS)]);
    live.printed();
    live
}

#[test]
fn letting_go_rewrites_one_literal_in_any_encoding_and_does_not_reload_again() {
    let savers: [fn(&str) -> Vec<u8>; 5] = [
        |text| text.into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| text.replacen('\n', "\r\n", 1).replacen("\n\n", "\n\r", 1).into(),
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savers {
        let (mut live, expected) = (tuned(), save(&NUMBERS.replace("= 30", "= -7.25")));
        let path = live.place.path().join(FILE);
        live.place.write(FILE, save(NUMBERS));
        live.engine.tune(FILE, "STEER", 20.0);
        live.engine.tune(FILE, "STEER", -7.25);
        assert_eq!(fs::read(&path).unwrap(), save(NUMBERS));
        live.engine.save_tuning(FILE, "STEER").unwrap();
        live.reload();
        assert_eq!(fs::read(&path).unwrap(), expected);
        assert_eq!((live.printed().as_str(), live.engine.reload_count()), ("1.5 20, 1.5 -7.25", 2));
    }
}

#[test]
fn a_file_that_changes_during_a_drag_keeps_both_changes() {
    let mut live = tuned();
    live.engine.tune(FILE, "STEER", 20.0);
    live.edit(FILE, "GRIP = 1.50", "GRIP = 2.125");
    live.change(FILE, "Señor", "Unseen");
    live.engine.save_tuning(FILE, "STEER").unwrap();
    assert_eq!(
        live.place.read(FILE),
        NUMBERS.replace("= 1.50", "= 2.125").replace("= 30", "= 20").replace("Señor", "Unseen")
    );
    assert!(live.printed().starts_with("1.5 20, 2.125 20"));
}

#[test]
fn a_file_that_cannot_take_the_number_is_left_alone() {
    for (text, reason) in [
        ("local STEER = ((", "numbers.luau:1"),
        ("return 0", "no longer has"),
        ("", "no longer has"),
        (NUMBERS, "read-only"),
    ] {
        let mut live = tuned();
        let path = live.place.path().join(FILE);
        live.engine.tune(FILE, "STEER", 20.0);
        live.place.write(FILE, text);
        let mut permissions = path.metadata().unwrap().permissions();
        permissions.set_readonly(reason == "read-only");
        fs::set_permissions(&path, permissions).unwrap();
        let error = live.engine.save_tuning(FILE, "STEER").unwrap_err();
        assert!(error.contains(reason) && error.contains(FILE), "{error}");
        assert_eq!(live.place.read(FILE), text);
        assert_eq!(live.engine.tunable_files(None)[0].numbers[1].value, 20.0);
    }
}

#[test]
fn an_unsaved_value_lasts_until_a_save_changes_that_number() {
    let mut live = tuned();
    live.engine.tune(FILE, "STEER", 20.0);
    fs::remove_file(live.place.path().join(FILE)).unwrap();
    assert!(live.engine.save_tuning(FILE, "STEER").is_err());
    live.place.write(FILE, NUMBERS);
    live.edit(FILE, "= 1.50", "= 2");
    live.edit(FILE, "= 30", "= 40");
    assert_eq!(live.printed(), "1.5 20, 2 20, 2 40");
}

#[test]
fn set_overrides_for_one_run_and_lists_the_names_that_there_are() {
    let main = "local GRIP = 9 print(GRIP) require('@shared/numbers') local _ = '@skidpad/Car'";
    let place = Scratch::new(&[("server/main.luau", main), (FILE, NUMBERS)]);
    let run = |flags| place.skidpad(&format!("run --headless --fast --seconds 0 {flags}"));
    assert_eq!(run("--set GRIP=-2 --set Car.BRAKE=1").expect(0, &[]).out, "-2\n-2\t30\n");
    assert_eq!(run("--set numbers.GRIP=1e3 --set STEER=0.5").out, "9\n1000\t0.5\n");
    run("--set STEAR=1").expect(
        2,
        &["no handling number STEAR", "main.GRIP, numbers.GRIP, numbers.STEER, Car.MAX_STEER", "mean \"STEER\""],
    );
    run("--set STEER").expect(2, &["NAME=VALUE"]);
    run("--set STEER=nan").expect(2, &["finite number"]);
    assert_eq!(fs::read_to_string(place.path().join(FILE)).unwrap(), NUMBERS);
}
