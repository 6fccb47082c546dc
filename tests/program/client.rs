//! The player's own Luau state: `camera`, `input`, the GUI, prompts and debug drawing.

use glam::{Vec2, Vec3};
use skidpad_core::Severity::Error;
use skidpad_engine::{DeviceEvent, Figure, Input};

use crate::live::{Live, MAIN};

const CLIENT: &str = "client/main.luau";

pub fn joined(main: &str, client: &str, others: &[(&str, &str)]) -> Live {
    let mut live =
        Live::new(&format!("require('@shared/kit').ground() {main}"), &[&[(CLIENT, client)], others].concat());
    live.engine.add_local_player("Ada");
    live.tick(2);
    live
}

impl Live {
    pub fn send(&mut self, events: impl IntoIterator<Item = DeviceEvent>) -> String {
        events.into_iter().for_each(|event| self.engine.send_event(event));
        self.tick(1);
        assert_eq!(self.reports(Error), "");
        self.printed()
    }
}

pub fn down(name: &str) -> DeviceEvent {
    DeviceEvent::Down(name.into())
}

pub fn up(name: &str) -> DeviceEvent {
    DeviceEvent::Up(name.into())
}

#[test]
fn each_side_has_its_own_state_and_runs_its_own_scripts() {
    let report = "print(game.isClient, game.isServer, _G.side, require('@shared/count')(), game.players:me())";
    let main = format!(
        "_G.side = 'server' {report} world:add('LocalScript', {{ code = 'print(game.isClient, camera.mode)' }})"
    );
    let live = joined(&main, report, &[("shared/count.luau", "local n = 0 return function() n += 1 return n end")]);
    assert_eq!(live.printed(), "false true server 1 nil, true thirdPerson, true false nil 1 Ada");
}

#[test]
fn without_a_person_no_client_script_runs() {
    let mut live = Live::new("game.players:addBot()", &[(CLIENT, "print('ran')")]);
    live.tick(3);
    assert_eq!(live.printed(), "");
}

#[test]
fn each_side_is_told_what_it_cannot_have() {
    let client = "task.spawn(require, '@server/secret') task.spawn(function() require(game.server.secret) end)";
    let live = joined(
        "print(pcall(function() return camera.fov end))",
        client,
        &[("server/secret.luau", "print('leak') return 1")],
    );
    assert_eq!(
        live.printed(),
        "false server/main.luau:1: camera is only for client scripts: use client/main.luau or a LocalScript"
    );
    assert_eq!(live.reports(Error).matches("a client never gets the server's files").count(), 2);
}

#[test]
fn each_side_hears_what_the_other_does() {
    let listen = |name| format!("world.{name}.destroying:connect(function() print('{name} goes') end)");
    let main = format!("world:add('Folder', {{ name = 'A' }}) world:add('Folder', {{ name = 'B' }}) {}", listen("A"));
    let client = format!("{} world.descendantRemoving:connect(print) world.A:destroy()", listen("B"));
    let mut live = joined(&main, &client, &[]);
    live.run("world.B:destroy()");
    assert_eq!(live.printed(), "A, A goes, B, B goes");
}

#[test]
fn keys_and_the_mouse_reach_input() {
    let client = "for _, name in { 'inputBegan', 'inputChanged', 'inputEnded' } do input[name]:connect(function(...)
        print(..., select(2, ...), input:isKeyDown('Q'), input:isMouseButtonPressed(2), input.mouseX, input:down('back')) end) end";
    let mut live = joined("", client, &[]);
    assert_eq!(live.send([down("q"), down("q"), up("q")]), "q false true false 0 false, q false false false 0 false");
    live.engine.set_input(live.engine.local_player().unwrap(), Input { forward: -0.5, ..Input::default() });
    assert_eq!(
        live.send([DeviceEvent::Pointer([3.0, 4.0]), down("mouse2")]),
        "mouse 3, 4 false false 3 true, mouse2 false false true 3 true"
    );
}

#[test]
fn screen_and_world_points_agree() {
    let client = "camera.mode, camera.fov, camera.cframe = 'scriptable', 90, cframe(0, 0, 10)
        print(camera:worldToScreen(vec3(5, 5, 0))) print(select(2, camera:worldToScreen(vec3(0, 0, 11))))
        local from, way = camera:screenToRay(820, 180) print((from + way * 150 ^ 0.5):distance(vec3(5, 5, 0)) < 1e-4)";
    assert_eq!(joined("", client, &[]).printed(), "820, 180, 10 true, false, true");
}

const MENU: &str = "local gui = game.players:me():add('ScreenGui')
    local panel = gui:add('Frame', { position = udim2(1, -10, 0.5, 0), size = udim2(0, 200, 0, 100), anchorPoint = Vector2.new(1, 0.5) })
    local button = panel:add('TextButton', { text = 'Go', position = udim2(0.5), size = udim2(0.5, 0, 1, 0) })
    button.activated:connect(function() print(button.text, button.absolutePosition, button.absoluteSize) end)";

#[test]
fn a_button_needs_a_press_and_a_release_on_it() {
    let mut live = joined("", MENU, &[]);
    let (on, off) = (DeviceEvent::Pointer([700.0, 300.0]), DeviceEvent::Pointer([600.0, 300.0]));
    let screen = DeviceEvent::Screen([800.0, 600.0]);
    assert_eq!(
        live.send([screen, on.clone(), down("mouse1"), off.clone(), up("mouse1"), down("mouse1"), on, up("mouse1")]),
        ""
    );
    assert_eq!(live.send([down("mouse1"), up("mouse1")]), "Go 690, 250 100, 100");
    live.run("game.players:me().ScreenGui:add('Frame', { size = udim2(1, 0, 1, 0) })");
    assert_eq!(live.send([down("mouse1"), up("mouse1")]), "");
}

#[test]
fn a_saved_client_script_reloads_in_place() {
    let mut live = joined("print('server')", MENU, &[]);
    let button = |live: &Live| Vec::from_iter(live.engine.widgets(Vec2::splat(500.0)).iter().map(|widget| widget.id));
    let before = button(&live);
    live.edit(CLIENT, "'Go'", "'Stop'");
    assert_eq!(
        live.send([DeviceEvent::Pointer([1200.0, 360.0]), down("mouse1"), up("mouse1")]),
        "server, Stop 1170, 310 100, 100"
    );
    live.touch(MAIN);
    assert_eq!((button(&live), before.len()), (before, 2));
}

#[test]
fn a_prompt_answers_to_its_own_keys() {
    let main = "local post = world:add('Part', { position = vec3(0, 1, -3) })
        post:add('ProximityPrompt', { keys = 'F, g' }).triggered:connect(print)";
    let mut live = joined(main, "", &[]);
    live.engine.set_input(live.engine.local_player().unwrap(), Input { interact: true, ..Input::default() });
    assert_eq!(live.send([down("e")]), "");
    assert_eq!((live.send([down("f")]).as_str(), live.engine.prompt().unwrap().1), ("Ada", Vec3::new(0.0, 1.0, -3.0)));
}

#[test]
fn debug_drawing_lasts_a_tick_or_as_long_as_asked() {
    let mut live = Live::new("", &[]);
    live.run("game.debug:drawRay(vec3(1), vec3(0, 2)) game.debug:label(vec3(), 1.5, nil, 0.5)");
    let figures = |live: &Live| Vec::from_iter(live.engine.debug().sketches.iter().map(|sketch| sketch.figure.clone()));
    assert_eq!(figures(&live), [Figure::Arrow(Vec3::new(1.0, 2.0, 0.0)), Figure::Label("1.5".into())]);
    live.tick(29);
    assert_eq!(figures(&live).len(), 1);
    live.tick(1);
    assert_eq!(figures(&live), []);
}
