//! `run` and `test`: their output, flags and exit statuses.

use crate::scratch::Scratch;

#[test]
fn prints_go_out_bare_and_warnings_go_to_standard_error() {
    let ran = Scratch::with_main("print('a', 1, nil, world)\nwarn('careful')").play(0).expect(0, &[]);
    assert_eq!((&*ran.out, &*ran.err), ("a\t1\tnil\tWorld\n", "warning: server/main.luau:2: careful\n"));
}

#[test]
fn seconds_are_simulated_and_closing_callbacks_may_wait() {
    let place = Scratch::with_main("game:bindToClose(function() print(game.tick) task.wait(1) print(game.tick) end)");
    assert_eq!(place.play(100).expect(0, &[]).out, "6000\n6060\n");
    assert_eq!(place.skidpad("run --headless --seconds 0.1").out, "6\n66\n");
}

#[test]
fn quit_sets_the_exit_status() {
    Scratch::with_main("task.wait(1) game:quit(7)").skidpad("run --headless --fast").expect(7, &[]);
}

#[test]
fn the_hash_follows_the_seed_and_nothing_else() {
    let place = Scratch::with_buggy(
        r#"world:add("Part", { size = vec3(400, 2, 400), cframe = cframe(0, -1, 0) })
        local bot = game.players:addBot()
        require("@shared/buggy")(cframe.identity).Seat:sit(bot.character.humanoid)
        bot:setInput({ forward = 1, right = 0.4 })
        while task.wait() do
            -- Garbage and destroyed instances, so that the collector's timing would show.
            local crate = world:add("Part", { anchored = false, position = vec3(math.random(-9, 9), 4, math.random(-30, 0)) })
            game.debris:addItem(crate, math.random() * 2)
            table.create(5000, 0)
        end"#,
    );
    let hash =
        |seed| place.skidpad(&format!("run --headless --fast --seconds 10 --hash --seed {seed}")).expect(0, &[]).out;
    let first = hash(1);
    assert!(first.starts_with("state hash: "));
    assert_eq!(first, hash(1));
    assert_ne!(first, hash(2));
}

#[test]
fn wrong_arguments_and_missing_places_exit_with_2() {
    let place = Scratch::new(&[("notes.txt", ""), ("server/mian.luau", "")]);
    place.skidpad("run --seconds -1").expect(2, &["--seconds", "0 or more"]);
    place.skidpad("run --hedless").expect(2, &["--headless"]);
    place.skidpad("run nowhere").expect(2, &["cannot open nowhere"]);
    place.skidpad("run notes.txt").expect(2, &["notes.txt is not a place"]);
    place.skidpad("run").expect(2, &["no file server/main.luau", "did you mean \"server/mian.luau\""]);
    place.skidpad("test").expect(2, &["no file server/main.luau"]);
}

#[test]
fn without_a_display_one_sentence_points_to_headless() {
    let ran = Scratch::with_main("").skidpad("run").expect(2, &["--headless"]);
    assert_eq!(ran.err.lines().count(), 1);
}

#[test]
fn each_test_gets_a_fresh_place_and_failures_name_their_line() {
    let tests = r#"test("first", function() world.Part:destroy() end)
        test("second", function() assert(world.Part) end)
        test("wrong", function() near(1, 2, 0.5) end)
        test("stuck", function() coroutine.yield() end)
        test("bystander", function() world:add("Script", { code = "error('elsewhere')" }) task.wait(1) end)"#;
    let place = Scratch::new(&[
        ("server/main.luau", "world:add('Part')"),
        ("tests/a.luau", tests),
        ("tests/b.luau", "local = 1"),
    ]);
    let out = place.skidpad("test").expect(1, &[]).out;
    let lines: Vec<_> = out.lines().collect();
    assert_eq!(
        lines[..5],
        [
            "ok    tests/a.luau: first",
            "ok    tests/a.luau: second",
            "FAIL  tests/a.luau: wrong: tests/a.luau:3: near failed: 1 is not within 0.5 of 2",
            "FAIL  tests/a.luau: stuck: tests/a.luau:4: the test had not finished after 600 simulated seconds",
            "FAIL  tests/a.luau: bystander: World.Script:1: elsewhere",
        ]
    );
    assert!(lines[5].starts_with("FAIL  tests/b.luau: tests/b.luau:1: "));
    assert_eq!(lines[6..], ["2 passed, 4 failed"]);

    place.write("tests/b.luau", "");
    assert!(place.skidpad("test . second").expect(0, &[]).out.ends_with("\n1 passed, 0 failed\n"));
    place.skidpad("test . third").expect(1, &["no test's name or file contains \"third\""]);
}

#[test]
fn an_error_in_main_fails_every_test() {
    let place =
        Scratch::new(&[("server/main.luau", "error('broken')"), ("tests/a.luau", "test('fine', function() end)")]);
    assert_eq!(
        place.skidpad("test").expect(1, &[]).out,
        "FAIL  tests/a.luau: fine: server/main.luau:1: broken\n0 passed, 1 failed\n"
    );
}

#[test]
fn it_tells_its_version_and_gives_completions() {
    let place = Scratch::new(&[]);
    assert_eq!(place.skidpad("--version").expect(0, &[]).out, format!("skidpad {}\n", env!("CARGO_PKG_VERSION")));
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(place.skidpad(&format!("completions {shell}")).expect(0, &[]).out.contains("headless"), "{shell}");
    }
}

#[test]
fn the_number_of_threads_changes_no_result() {
    let place = Scratch::with_buggy(
        "world:add('Part', { size = vec3(2000, 2, 2000), position = vec3(0, -1, 0) })
        for index = 0, 219 do
            local seat = require('@shared/buggy')(cframe(index % 20 * 6, 0, index // 20 * 8)).Seat
            seat.throttle, seat.steer = 1, math.random() - 0.5
        end",
    );
    let [one, three] = [1, 3].map(|threads| {
        place.skidpad(&format!("run --headless --fast --seconds 2 --hash --threads {threads}")).expect(0, &[]).out
    });
    assert!(one.starts_with("state hash") && one == three, "{one} {three}");
}
