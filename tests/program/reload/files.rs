//! Files that go blank, go missing and change their names.

use std::fs;

use skidpad_core::Severity::{Error, Warning};

use super::{Live, MAIN};

const VALUE: &str = "shared/value.luau";

fn printing_a_value() -> Live {
    let live = Live::new("world:add('Part') print(require('@shared/value'))", &[(VALUE, "return 1")]);
    live.printed();
    live
}

#[test]
fn a_blank_or_missing_file_keeps_its_old_version_with_one_warning() {
    let mut live = printing_a_value();
    let main = live.place.read(MAIN);
    live.place.write(MAIN, " \n");
    fs::remove_dir_all(live.place.path().join("shared")).unwrap();
    live.reload();
    live.reload();
    assert_eq!(
        live.reports(Warning),
        "server/main.luau is blank; the old version keeps running\nshared/value.luau is missing; the old version keeps running"
    );
    live.place.write(MAIN, main + "--");
    live.reload();
    assert_eq!((live.printed().as_str(), live.engine.reload_count(), live.reports(Error).as_str()), ("1", 1, ""));
    live.place.write(VALUE, "return 1");
    live.reload();
    assert_eq!(live.engine.reload_count(), 1);
}

#[test]
fn a_file_saved_in_another_encoding_is_the_same_or_an_error() {
    let mut live = printing_a_value();
    live.place.write(VALUE, "\u{feff}return 1".encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    live.reload();
    live.place.write(VALUE, b"return 'caf\xe9'");
    live.reload();
    live.expect(Error, "shared/value.luau: line 1 is not UTF-8");
    assert_eq!(live.engine.reload_count(), 0);
}

#[test]
fn a_module_that_becomes_a_folder_is_followed() {
    let mut live = printing_a_value();
    fs::remove_file(live.place.path().join(VALUE)).unwrap();
    live.place.write("shared/value/init.luau", "return require(script.part)");
    live.place.write("shared/value/part.luau", "return 2");
    live.reload();
    live.edit("shared/value/part.luau", "2", "3");
    assert_eq!((live.printed().as_str(), live.reports(Warning).as_str()), ("2, 3", ""));
}

#[test]
fn the_mirror_follows_files_that_nothing_runs() {
    let mut live = printing_a_value();
    live.place.write("shared/deep/new.luau", "return 5");
    live.reload();
    live.run("assert(game.shared.deep.new)");
    fs::rename(live.place.path().join("shared/deep/new.luau"), live.place.path().join("shared/deep/init.luau"))
        .unwrap();
    live.reload();
    live.run("assert(not game.shared.deep:find('new') and require(game.shared.deep) == 5)");
    assert_eq!(live.engine.reload_count(), 0);
}

#[test]
fn a_new_place_toml_asks_for_a_restart() {
    let mut live = printing_a_value();
    live.place.write("place.toml", "name = 'New'");
    live.reload();
    live.expect(Warning, "restart");
    assert_eq!(live.engine.place().reopen().unwrap().name, "New");
}
