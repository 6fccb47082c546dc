//! What no interrupt or Luau memory limit would stop by itself. Each case runs under a cap on memory and time.

use std::process::Command;

use crate::scratch::{Ran, Scratch};

fn run_capped(place: &Scratch, words: &str) -> Ran {
    let words = format!("run --headless --fast --seconds 1 {words}");
    if !cfg!(target_os = "linux") {
        return place.skidpad(&words);
    }
    // 3 GB of data, and two minutes of processor time.
    let capped = format!("ulimit -d 3000000; ulimit -t 120; exec \"$0\" {words}");
    Ran::of(Command::new("sh").args(["-c", &capped, env!("CARGO_BIN_EXE_skidpad")]).current_dir(place.path()))
}

/// Runs `code` beside a script that has to survive it.
#[track_caller]
fn expect_stopped(code: &str, status: i32, phrase: &str) {
    let main = "world:add('Script', { source = '@server/bad' }) task.wait(0.95) print('alive')";
    let is_about_time = phrase.contains("disabled");
    let limits = format!("limits = {{ memoryMb = 128, scriptSeconds = {} }}", if is_about_time { 0.3 } else { 100.0 });
    let place = Scratch::new(&[("place.toml", &limits), ("server/main.luau", main), ("server/bad.luau", code)]);
    assert!(run_capped(&place, "").expect(status, &[phrase]).out.ends_with("alive\n"), "{code}");
}

#[test]
fn a_storm_of_short_turns_is_stopped() {
    for code in [
        "local function f() task.delay(0, f) task.delay(0, f) end f()",
        "local function f() task.defer(f) task.defer(f) end f()",
        "local function f() while true do task.wait() task.spawn(f) end end f()",
        "local function f() game.stepped:connect(f) end f()",
        "for _ = 1, 10000 do game.stepped:connect(function() for _ = 1, 1e7 do end end) end",
        "local keep for _ = 1, 500 do task.delay(0.1, function() while true do keep = { keep } end end) end",
    ] {
        expect_stopped(code, 1, "so the script was disabled");
    }
}

#[test]
fn many_slow_scripts_cannot_hold_a_tick_either() {
    expect_stopped(
        "world:addAll('Script', table.create(30, { code = 'while true do end' }))",
        1,
        "too much of one tick, so the script was disabled",
    );
}

#[test]
fn a_built_in_function_refuses_endless_work() {
    for (code, phrase) in [
        ("table.move({}, 1, 2 ^ 31 - 2, 2)", "server/bad.luau:1: table.move cannot"),
        ("local _ = ('a'):rep(2e7):find(('a'):rep(1e7) .. 'b', 1, true)", "server/bad.luau:1: string.find would"),
        ("local _ = ('a'):rep(2e7):split(('a'):rep(1e7) .. 'b')", "server/bad.luau:1: string.split would"),
        ("table.sort(table.create(1e5, ('a'):rep(1e7)))", "server/bad.luau:1: table.sort would"),
        ("table.move({}, 0 / 0, -2, -2 ^ 31)", "server/bad.luau:1: table.move cannot"),
        ("table.sort(7)", "server/bad.luau:1: invalid argument #1 to 'sort'"),
        ("local _ = string.rep('a', 1e9)", "memoryMb"),
    ] {
        expect_stopped(code, 1, phrase);
    }
}

#[test]
fn what_the_engine_holds_for_a_script_is_bounded() {
    let big = "local big, folder = ('x'):rep(1e7), world:add('Folder')";
    for (code, phrase) in [
        ("while true do folder:add('StringValue', { value = big }) task.wait() end", "more text than the `memoryMb`"),
        ("folder.name = big for _ = 1, 12 do folder:clone(folder) end scene.encode(folder)", "more than 64 MB"),
        ("task.wait() for index = 1, 1e9 do folder:setAttribute(`a{index}`, 1) end", "more than 10000 attributes"),
        ("scene.decode('{\"x\":[' .. ('[0],'):rep(1e3):rep(5e3) .. '0]}')", "brackets and commas"),
        (
            "task.wait() for index = 1, 5000 do folder:addTag(`t{index}`) end while true do folder:clone(world) end",
            "tags and attributes in all",
        ),
        ("world:add('Script', { code = big })", "at most 8 MB of code"),
    ] {
        expect_stopped(&format!("{big} {code}"), 1, phrase);
    }
    expect_stopped(&format!("{big} for _ = 1, 40 do folder.name = big task.wait() end"), 0, "");
    expect_stopped(&format!("{big} print(table.unpack(table.create(900, big)))"), 0, "");
}

#[test]
fn a_heap_of_parts_in_one_spot_is_set_aside_until_they_are_moved() {
    let heap = "world:add('Part', { size = vec3(900, 1, 900), position = vec3(0, -9, 0) })
        local parts = world:addAll('Part', table.create(1500, { anchored = false }))
        task.wait(0.1)
        parts[1].position, parts[1].anchored = vec3(9, -7.9, 0), false
        task.wait(0.7)
        assert(parts[2].anchored and math.abs(parts[1].position.y + 8) < 0.05)";
    expect_stopped(heap, 0, "1500 parts, such as World.Part, are inside too many others");
    let doubling = "local all = world:add('Folder') all:add('Part') for _ = 1, 15 do all:clone(all) task.wait() end";
    expect_stopped(doubling, 0, "inside too many others");
}

#[test]
fn a_heap_that_grows_is_held_down_with_one_warning() {
    let heap = "world:add('Part', { size = vec3(900, 1, 900), position = vec3(0, -9, 0) })
        for _ = 1, 120 do world:addAll('Part', table.create(200, { anchored = false })) task.wait() end
        local loose = 0
        for _, part in world:children() do loose += if part.anchored then 0 else 1 end
        print(loose < 700 or loose)";
    let ran = Scratch::with_main(heap).play(3).expect(0, &["inside too many others"]);
    assert_eq!((ran.out.as_str(), ran.err.lines().count()), ("true\n", 1));
}

#[test]
fn a_query_over_everything_is_an_ordinary_call() {
    let code = "for row = 1, 50 do
            for x = 1, 1000 do world:add('Part', { position = vec3(x, 0, row) * 2 }) end
            task.wait()
        end
        while true do assert(#world:partsInRadius(vec3(), 1e9) == 50000) end";
    expect_stopped(code, 1, "the script was disabled");
}

#[test]
fn deep_or_long_source_is_refused_or_run() {
    let place = Scratch::new(&[]);
    for (code, status) in [
        (format!("local K = {}1{}", "(".repeat(100_000), ")".repeat(100_000)), 2),
        (format!("local K = 1 local _ = K{}", "+K".repeat(100_000)), 2),
        (format!("local K = 1 local _ = {{ {} }}", "1,".repeat(100_000)), 0),
    ] {
        place.write("server/main.luau", code);
        run_capped(&place, "--set K=2").expect(status, &[]);
    }
}

#[cfg(unix)]
#[test]
fn a_maze_of_linked_folders_is_not_followed_to_its_end() {
    let place = Scratch::with_main("print('alive')");
    for level in 0..30 {
        place.write(&format!("shared/d{level}/note.txt"), "");
        for name in ["a", "b"] {
            let link = place.path().join(format!("shared/d{level}/{name}"));
            std::os::unix::fs::symlink(format!("../d{}", level + 1), link).unwrap();
        }
    }
    assert_eq!(run_capped(&place, "").expect(0, &[]).out, "alive\n");
}
