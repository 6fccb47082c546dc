//! The real window, under Xvfb, with real keys from xdotool.

use std::process::{Command, Stdio};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use crate::scratch::{PATIENCE, Ran, Running, Scratch, start};
use crate::screenshots::Picture;

/// Prints the player's state on every tick.
const PLACE: &str = r#"
world:add("Part", { size = vec3(4000, 2, 4000), cframe = cframe(0, -1, 0) })
world:add("SpawnLocation", { size = vec3(3, 0.1, 3), cframe = cframe(0, 0.05, 8) })
local seat = require("@shared/buggy")(cframe.identity).Seat
local player = game.players.spawned:wait()
assert(player == game.players:me())
while task.wait() do
    local body = player.character
    print(if seat.occupant then 1 else 0, seat.velocity.z, seat.angularVelocity.y, body.velocity.x, body.position.y)
end
"#;

#[derive(Debug)]
struct State {
    is_seated: bool,
    car_velocity_z: f64,
    car_turn: f64,
    walk_x: f64,
    height: f64,
}

struct Display {
    name: String,
    _server: Running,
}

impl Display {
    fn new() -> Self {
        let (server, lines) = start(
            Command::new("Xvfb")
                .args("-displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset".split(' '))
                .stderr(Stdio::null()),
        );
        Self { name: format!(":{}", lines.recv_timeout(PATIENCE).expect("Xvfb did not start")), _server: server }
    }

    fn xdotool(&self, words: &str) {
        let status = Command::new("xdotool").args(words.split(' ')).env("DISPLAY", &self.name).status();
        assert!(status.expect("tests/run installs xdotool").success(), "xdotool {words}");
    }
}

struct Game {
    process: Running,
    lines: Receiver<String>,
    display: Display,
    place: Scratch,
}

impl Game {
    fn open() -> Self {
        let game = Self::start(Scratch::with_buggy(PLACE), "run --screenshot shot.png");
        game.until("the player to arrive", |state| !state.is_seated);
        game
    }

    fn start(place: Scratch, words: &str) -> Self {
        Self::start_with(place, words, &[])
    }

    fn start_with(place: Scratch, words: &str, variables: &[(&str, &str)]) -> Self {
        let display = Display::new();
        let (process, lines) =
            start(place.command(words).env("DISPLAY", &display.name).envs(variables.iter().copied()));
        display.xdotool("search --sync --onlyvisible --name Skidpad windowfocus --sync");
        Self { process, lines, display, place }
    }

    /// Repeats `act` until a line with `phrase` is printed.
    #[track_caller]
    fn repeat(&self, act: &str, phrase: &str) {
        let deadline = Instant::now() + PATIENCE;
        while !self.lines.try_iter().any(|line| line.contains(phrase)) {
            assert!(Instant::now() < deadline, "{phrase} was never printed");
            self.display.xdotool(&format!("{act} sleep 0.2"));
        }
    }

    #[track_caller]
    fn until(&self, what: &str, has_happened: impl Fn(&State) -> bool) {
        let (deadline, mut last) = (Instant::now() + PATIENCE, None);
        while let Ok(line) = self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            let numbers: Vec<f64> = line.split('\t').map(|number| number.parse().unwrap()).collect();
            let state = State {
                is_seated: numbers[0] == 1.0,
                car_velocity_z: numbers[1],
                car_turn: numbers[2],
                walk_x: numbers[3],
                height: numbers[4],
            };
            if has_happened(&state) {
                return;
            }
            last = Some(state);
        }
        panic!("waited in vain for {what}; the last state was {last:?}");
    }
}

#[test]
fn a_player_walks_into_the_seat_drives_and_jumps_out() {
    let mut game = Game::open();
    game.display.xdotool("keydown w");
    game.until("sitting down", |state| state.is_seated);
    game.until("driving forward", |state| state.car_velocity_z < -15.0);
    game.display.xdotool("keydown Right");
    game.until("a right turn", |state| state.car_turn < -0.3);
    game.display.xdotool("keyup Right keyup w key space");
    game.until("getting out", |state| !state.is_seated);
    game.until("the empty car to stop", |state| state.car_velocity_z.abs() < 0.05 && state.car_turn.abs() < 0.01);

    assert!(Command::new("kill").arg(game.process.0.id().to_string()).status().unwrap().success());
    assert!(game.process.0.wait().unwrap().success());
    let suit = Picture::read(&game.place).count(|[r, g, b]| b > r + 90 && b > g + 50 && r < 80);
    assert!(suit > 1000, "only {suit} pixels of the character are in view");
}

#[test]
fn dragging_turns_the_camera_and_walking_follows_it() {
    let game = Game::open();
    game.display.xdotool("key space");
    game.until("a jump", |state| state.height > 1.0);
    // A quarter turn to the right.
    game.display.xdotool("mousemove 400 300 mousedown 3 mousemove 714 300 mouseup 3 keydown Up");
    game.until("walking along +X", |state| state.walk_x > 5.9);
}

#[test]
fn opengl_draws_the_world() {
    let mut game = Game::start_with(
        Scratch::with_buggy(PLACE),
        "run --seconds 2 --screenshot shot.png",
        &[("WGPU_BACKEND", "gl")],
    );
    assert!(game.process.0.wait().unwrap().success());
    let suit = Picture::read(&game.place).count(|[r, g, b]| b > r + 90 && b > g + 50 && r < 80);
    assert!(suit > 1000, "only {suit} pixels of the character are in view");
}

#[test]
fn without_an_adapter_one_sentence_points_to_headless() {
    let (display, place) = (Display::new(), Scratch::with_main(""));
    let ran = Ran::of(place.command("run").env("DISPLAY", &display.name).env("WGPU_BACKEND", "noop"));
    assert_eq!(ran.expect(2, &["no graphics adapter", "--headless"]).err.lines().count(), 1);
}

#[test]
fn with_no_command_the_built_in_place_opens() {
    let (display, folder) = (Display::new(), Scratch::new(&[]));
    let (mut process, _lines) = start(folder.command("").env("DISPLAY", &display.name));
    let has_window = || {
        Command::new("xdotool")
            .args(["search", "--name", "Playground - Skidpad"])
            .env("DISPLAY", &display.name)
            .output()
            .unwrap()
            .status
            .success()
    };
    let deadline = Instant::now() + PATIENCE;
    while !has_window() {
        assert!(process.0.try_wait().unwrap().is_none() && Instant::now() < deadline, "no window opened");
        std::thread::sleep(Duration::from_millis(50));
    }
}

#[test]
fn a_right_click_and_play_in_the_editor_give_a_car_that_drives() {
    let place = Scratch::with_buggy(PLACE);
    place.write("shared/buggy.luau", place.read("shared/buggy.luau").replace("buggy:add(\"Script\"", "--"));
    let (game, deadline) = (Game::start(place, "edit"), Instant::now() + PATIENCE);
    // The Explorer's fourth row, the menu's first entry, and then that of its submenu.
    let clicks = "mousemove 100 163 sleep 0.5 click 3 sleep 0.5 mousemove 150 179 sleep 1 mousemove 330 179 sleep 0.5 click 1 sleep 1";
    while !game.place.path().join("shared/scripts/Racer.luau").exists() {
        assert!(Instant::now() < deadline, "no script was added");
        game.display.xdotool(clicks);
    }
    game.display.xdotool("mousemove 1232 17 sleep 0.3 click 1");
    game.until("the player to start in the seat", |state| state.is_seated);
    game.display.xdotool("keydown w");
    game.until("driving forward", |state| state.car_velocity_z < -15.0);
}

#[test]
fn the_editors_play_goes_on_while_its_window_is_hidden() {
    let place = Scratch::new(&[("server/main.luau", "while task.wait(0.2) do print('tick', game.tick) end")]);
    let game = Game::start(place, "edit");
    game.display.xdotool("sleep 1 key F5");
    game.repeat("sleep 0", "tick");
    game.display.xdotool("search --name Skidpad windowunmap --sync sleep 0.5");
    // A save is taken in too, and only ticks that come after it can print this.
    game.place.write("server/main.luau", "task.wait(1) print('unseen')");
    game.repeat("sleep 0", "unseen");
}

#[test]
fn the_gui_follows_the_window_through_resizing_and_hiding() {
    let client = "local button = game:add('ScreenGui'):add('TextButton', { position = udim2(1, -200, 1, -40) })
        button.activated:connect(function() print('clicked at', input.screenWidth, input.screenHeight) end)
        input.inputBegan:connect(print)";
    let game = Game::start(Scratch::new(&[("server/main.luau", ""), ("client/main.luau", client)]), "run");
    game.repeat("mousemove 1200 700 click 1", "clicked at\t1280\t720");
    for change in [
        "windowsize --sync 1 1",
        "windowunmap --sync",
        "windowmap --sync",
        "windowsize --sync 500 400",
        "windowfocus --sync",
    ] {
        game.display.xdotool(&format!("search --name Skidpad {change} sleep 0.2"));
    }
    game.repeat("mousemove 450 390 click 1", "clicked at\t500\t400");
    game.repeat("key Shift_L", "shift");
}

#[test]
fn at_high_dpi_the_screen_is_measured_in_points() {
    let client = "input.inputBegan:connect(function() print(input.screenWidth, input.mouseX) end)";
    let (display, place) = (Display::new(), Scratch::new(&[("server/main.luau", ""), ("client/main.luau", client)]));
    let (process, lines) = start(place.command("run").env("DISPLAY", &display.name).env("WINIT_X11_SCALE_FACTOR", "2"));
    display.xdotool("search --sync --onlyvisible --name Skidpad windowsize --sync 600 400");
    Game { process, lines, display, place }.repeat("mousemove 100 100 mousemove 200 100 click 1", "300\t100");
}
