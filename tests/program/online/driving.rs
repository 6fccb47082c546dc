//! Owning a vehicle, and watching one.

use glam::Vec3;
use skidpad_core::classes::{Part, Seat, WheelConstraint};
use skidpad_core::{Class, Value};
use skidpad_engine::{Engine, Input};

use super::{Party, find, position};

const AHEAD: Input =
    Input { forward: 1.0, right: 0.0, jump: false, interact: false, heading: None, has_force_feedback: false };
/// Seats each player in the model of their name, and puts any other aside.
pub const SEATING: &str = "game.players.spawned:connect(function(player)
    local model = world:find(player.name .. 'Mobile')
    if model then model.VehicleSeat:sit(player.character.humanoid) else player.character.position = vec3(12, 0, -40) end end)";

fn with_car() -> Party {
    let mut party = Party::new(&format!("kit.ground() owned(kit.car()).model.name = 'AdaMobile' {SEATING}"), &[]);
    party.join("Ada");
    party
}

fn velocity(engine: &Engine, path: &str) -> Vec3 {
    engine.tree().get(find(&engine.tree(), path), Part::velocity)
}

fn owner(engine: &Engine) -> String {
    engine.tree().text(find(&engine.tree(), "AdaMobile.Wheel"), Part::networkOwner).to_owned()
}

impl Party {
    /// Over that many ticks, the most that a step of `path` differs from the step before, in metres: for the
    /// server, and then each guest.
    fn jolts(&mut self, path: &str, ticks: u32) -> Vec<f32> {
        let look = |party: &Self| {
            Vec::from_iter(
                [&party.host.engine]
                    .into_iter()
                    .chain(party.guests.iter().map(|guest| &guest.engine))
                    .map(|engine| position(engine, path)),
            )
        };
        let trail = Vec::from_iter((0..ticks).map(|_| {
            self.tick(1);
            look(self)
        }));
        let jolt = |side: usize| {
            trail
                .windows(3)
                .map(|three| (three[2][side] - 2.0 * three[1][side] + three[0][side]).length())
                .fold(0.0, f32::max)
        };
        (0..trail[0].len()).map(jolt).collect()
    }
}

#[test]
fn a_cars_wheels_answer_within_two_ticks() {
    let mut party = with_car();
    assert_eq!([owner(&party.host.engine), owner(&party.guests[0].engine)], ["1", "1"]);
    party.guests[0].hold(Input { right: 1.0, ..AHEAD });
    party.tick(2);
    let steering = |engine: &Engine| {
        let axle = find(&engine.tree(), "AdaMobile.WheelConstraint");
        engine.read_live(axle, WheelConstraint::currentSteerAngle).get::<f64>().unwrap().abs()
    };
    assert!(steering(&party.guests[0].engine) > 1.0 && steering(&party.host.engine) < 0.1);
    assert!(velocity(&party.guests[0].engine, "AdaMobile.Chassis").z < -0.05);
    party.tick(240);
    party.run("kit.equal(world.AdaMobile.VehicleSeat.throttle, 1) kit.equal(world.AdaMobile.Chassis:getNetworkOwner().name, 'Ada')");
    assert!(
        position(&party.host.engine, "AdaMobile.Chassis")
            .distance(position(&party.guests[0].engine, "AdaMobile.Chassis"))
            < 4.0
    );
    party.expect_quiet();
}

#[test]
fn a_boats_and_a_planes_controls_answer_within_two_ticks() {
    for (build, control, property) in
        [("kit.sea() owned(kit.boat())", "Rudder", "torque"), ("kit.ground() owned(kit.plane())", "LeftWing", "cframe")]
    {
        let mut party = Party::new(&format!("{build}.model.name = 'AdaMobile' {SEATING}"), &[]);
        party.join("Ada");
        party.guests[0].hold(AHEAD);
        party.tick(200);
        party.guests[0].hold(Input { forward: if control == "Rudder" { 1.0 } else { 0.0 }, ..AHEAD });
        party.tick(400);
        let read = |engine: &Engine| {
            let tree = engine.tree();
            let mut named = tree.descendants(tree.world()).filter(|&id| tree.name(id) == control);
            let value =
                named.find_map(|id| Some(tree.read(id, tree.class(id).properties().find(|own| own.name == property)?)));
            let forces = tree.descendants(tree.world()).filter(|&id| tree.is_a(id, Class::Force)).count();
            match value {
                Some(Value::Frame(frame)) => (frame.look() * 1e3, forces),
                value => (value.unwrap().get().unwrap(), forces),
            }
        };
        let before = read(&party.guests[0].engine).0;
        party.guests[0].hold(Input { right: 1.0, forward: if control == "Rudder" { 1.0 } else { 0.0 }, ..AHEAD });
        party.tick(2);
        let (own, servers) = (read(&party.guests[0].engine), read(&party.host.engine));
        assert!(
            own.0.distance(before) > 10.0 && servers.0.distance(before) < 5.0 && own.1 == servers.1,
            "{before} {own:?} {servers:?}"
        );
        party.tick(120);
        assert!(
            party.guests[0].engine.tree().motion(find(&party.guests[0].engine.tree(), "AdaMobile.VehicleSeat")).spin.y
                < -0.2
        );
        party.expect_quiet();
    }
}

#[test]
fn a_watcher_sees_it_move_smoothly_with_the_driver_in_the_seat() {
    let mut party = with_car();
    let watcher = party.join("Wes");
    party.guests[0].hold(Input { right: 0.3, ..AHEAD });
    party.tick(120);
    // A step is 0.4 m, and the turn itself bends it by 5 mm.
    for part in ["AdaMobile.Chassis", "AdaMobile.Wheel", "Ada"] {
        let jolts = party.jolts(part, 300);
        assert!(jolts.iter().all(|&jolt| jolt < 0.05), "{part}: {jolts:?}");
        let seen = &party.guests[watcher].engine;
        assert!(
            position(seen, "Ada").distance(position(seen, "AdaMobile.VehicleSeat")) < 0.2
                && velocity(seen, "AdaMobile.Chassis").length() > 15.0
        );
    }
}

#[test]
fn getting_out_and_in_and_dropping_out_at_speed_cause_no_jump() {
    let mut party = with_car();
    party.join("Wes");
    #[track_caller]
    fn expect_smooth(party: &mut Party, new_owner: &str) {
        let jolts = party.jolts("AdaMobile.Chassis", 200);
        assert!(jolts.iter().all(|&jolt| jolt < 0.15) && owner(&party.host.engine) == new_owner, "{jolts:?}");
    }
    party.guests[0].hold(AHEAD);
    party.tick(300);
    party.guests[0].hold(Input { jump: true, ..Input::default() });
    party.tick(1);
    party.guests[0].hold(Input::default());
    expect_smooth(&mut party, "");
    assert!(position(&party.guests[0].engine, "Ada").distance(position(&party.host.engine, "Ada")) < 0.5);

    party.run("world.AdaMobile.VehicleSeat.throttle = 1");
    party.tick(300);
    party.guests[0].hold(AHEAD);
    party.run("world.AdaMobile.VehicleSeat:sit(world.Ada.humanoid)");
    expect_smooth(&mut party, "1");
    assert!(velocity(&party.host.engine, "AdaMobile.Chassis").length() > 20.0);

    party.guests[0].line.is_cut.set(true);
    expect_smooth(&mut party, "");
    party.until(|party| party.server.log.iter().any(|line| line.starts_with("Ada left: there was no answer")));
    party.tick(60);
    let seen = party.guests[1].engine.tree();
    assert_eq!(
        (seen.get(find(&seen, "AdaMobile.VehicleSeat"), Seat::occupant), seen.find_child(seen.world(), "Ada")),
        (None, None)
    );
}

#[test]
fn a_player_walks_at_once_and_into_a_seat() {
    let mut party = Party::new("kit.ground() owned(kit.car({ at = cframe(0, 0, -9) })).model.name = 'AdaMobile'", &[]);
    party.join("Ada");
    party.guests[0].hold(Input { heading: Some(0.0), ..AHEAD });
    party.tick(3);
    assert!(position(&party.guests[0].engine, "Ada").z < -0.02 && position(&party.host.engine, "Ada").z > -0.001);
    party.until(|party| velocity(&party.host.engine, "AdaMobile.Chassis").z < -15.0);
    party.expect_quiet();
}

#[test]
fn the_servers_upgrades_teleports_pushes_and_reloads_reach_the_driver() {
    let car = include_str!("../../../editor-templates/Car.luau");
    let main = "kit.ground() local car = owned(kit.car({ source = 'shared/Car.luau' })) car.model.name = 'AdaMobile'
        world:add('Part', { position = vec3(0, 1, -60), size = vec3(20, 2, 2), collides = false }).touched:once(function() car.seat.maxSpeed = 40 end)";
    let mut party = Party::new(&format!("{main} {SEATING}"), &[("shared/Car.luau", car)]);
    party.join("Ada");
    party.guests[0].hold(AHEAD);
    party.until(|party| velocity(&party.guests[0].engine, "AdaMobile.Chassis").length() > 39.0);

    party.run("local body = world.AdaMobile.Chassis
        kit.weld(body, kit.loose({ name = 'Spoiler', massless = true, worldCframe = body.worldCframe * cframe(0, 1, 2) }, world.AdaMobile))");
    party.tick(60);
    let driver = &party.guests[0].engine;
    let chassis = driver.tree().world_frame(find(&driver.tree(), "AdaMobile.Chassis"));
    let offset = chassis.point_to_object_space(position(driver, "AdaMobile.Spoiler"));
    assert!(offset.distance(Vec3::new(0.0, 1.0, 2.0)) < 0.01 && chassis.look().z < -0.99, "{offset} {chassis}");

    party.run("world.AdaMobile:pivotTo(cframe(500, 1, 0))");
    for _ in 0..90 {
        party.tick(1);
        assert!(position(&party.host.engine, "AdaMobile.Chassis").x > 490.0);
    }
    assert!(
        position(&party.guests[0].engine, "Ada").x > 490.0
            && velocity(&party.guests[0].engine, "AdaMobile.Chassis").length() > 30.0
    );
    party.run("world.AdaMobile.Chassis:applyImpulse(vec3(0, 200, 0))");
    party.until(|party| position(&party.guests[0].engine, "AdaMobile.Chassis").y > 4.0);

    party.host.engine.tune("shared/Car.luau", "MAX_STEER", 0.0);
    party.host.change("shared/Car.luau", "Vehicle.control", "print('new', MAX_STEER) Vehicle.control");
    party.host.engine.reload();
    party.until(|party| party.guests[0].printed().contains("new 0"));
    party.expect_quiet();
}

#[test]
fn an_owner_scripts_impulse_is_given_once_and_at_once() {
    let hop = "local seat, hops = script.parent.VehicleSeat, 0
        game.stepped:connect(function()
            if seat.throttle < 0 and hops == 0 then
                hops += 1
                script.parent.Chassis:applyImpulse(vec3(0, 20 * seat.assemblyMass, 0))
            end
        end)";
    // From `server/` it runs on the server alone, whatever its runContext.
    for (folder, answers_at_once) in [("shared", true), ("server", false)] {
        let main = format!(
            "kit.ground() local car = owned(kit.car()).model car.name = 'AdaMobile'
            car:add('Script', {{ name = 'Hop', source = '{folder}/Hop.luau', runContext = 'owner' }}) {SEATING}"
        );
        let mut party = Party::new(&main, &[(&format!("{folder}/Hop.luau"), hop)]);
        party.join("Ada");
        party.guests[0].hold(Input { forward: -0.01, ..AHEAD });
        party.tick(2);
        assert_eq!(velocity(&party.guests[0].engine, "AdaMobile.Chassis").y > 10.0, answers_at_once);
        let heights = (0..120).map(|_| {
            party.tick(1);
            position(&party.guests[0].engine, "AdaMobile.Chassis").y
        });
        // One throw at 20 m/s rises by 6.25 m.
        let peak = heights.fold(0.0, f32::max);
        assert!((6.0..8.0).contains(&peak), "{folder}: {peak}");
    }
}

#[test]
fn a_teleport_from_a_remotes_handler_takes_effect() {
    let main = "kit.ground() owned(kit.car()).model.name = 'AdaMobile'
        world:add('Remote').onServer:connect(function() world.AdaMobile:pivotTo(cframe(500, 1, 0)) end)";
    let mut party =
        Party::new(&format!("{main} {SEATING}"), &[("client/main.luau", "task.wait(3) world.Remote:fireServer()")]);
    party.join("Ada");
    party.guests[0].hold(AHEAD);
    party.until(|party| position(&party.guests[0].engine, "AdaMobile.Chassis").x > 490.0);
}

#[test]
fn a_clients_clock_catches_up_after_a_stall() {
    let mut party = with_car();
    let stalled = party.guests.pop();
    party.tick(90);
    party.guests.extend(stalled);
    party.until(|party| party.host.engine.ticks().abs_diff(party.guests[0].engine.ticks()) < 15);
}

#[test]
fn two_owned_cars_push_each_other() {
    for (turn, bobs_throttle) in [("0", 0.0), ("math.pi", 1.0)] {
        let cars = format!("kit.ground() owned(kit.car()).model.name = 'AdaMobile'
            owned(kit.car({{ at = cframe(0, 0, -80) * cframe.angles(0, {turn}, 0) }})).model.name = 'BobMobile' {SEATING}");
        let mut party = Party::new(&cars, &[]);
        ["Ada", "Bob"].into_iter().for_each(|name| _ = party.join(name));
        party.guests[0].hold(Input { forward: 0.6, ..AHEAD });
        party.guests[1].hold(Input { forward: 0.6 * bobs_throttle, ..AHEAD });
        let (mut was_hit, mut slowest, mut bobs_most) = (false, f32::MAX, f32::MIN);
        for _ in 0..480 {
            party.tick(1);
            for engine in party.guests.iter().map(|guest| &guest.engine) {
                let gap = position(engine, "AdaMobile.Chassis") - position(engine, "BobMobile.Chassis");
                assert!(
                    gap.length() > 2.5 && (gap.z > 0.0 || gap.x.abs() > 2.0),
                    "one is in or through the other: {gap}"
                );
                was_hit |= gap.length() < 4.6;
            }
            if was_hit {
                slowest = slowest.min(-velocity(&party.guests[0].engine, "AdaMobile.Chassis").z);
                bobs_most = bobs_most.max(-velocity(&party.guests[1].engine, "BobMobile.Chassis").z);
            }
        }
        // From 14.4 m/s, with Bob either shoved on or stopped.
        assert!(slowest < 9.0 && bobs_most > if bobs_throttle == 0.0 { 4.0 } else { -2.0 }, "{slowest} {bobs_most}");
    }
}

#[test]
fn scripts_choose_owners_except_of_what_is_anchored() {
    let mut party = with_car();
    party.run("world.AdaMobile.Chassis:setNetworkOwner(nil)
        kit.refuses(function() world:firstChildOfClass('Part'):setNetworkOwner(nil) end, 'is anchored')
        assert(world.AdaMobile.Wheel:canSetNetworkOwnership() and not world:firstChildOfClass('Part'):canSetNetworkOwnership())");
    party.guests[0].hold(AHEAD);
    party.until(|party| {
        owner(&party.guests[0].engine).is_empty() && velocity(&party.guests[0].engine, "AdaMobile.Chassis").z < -15.0
    });
    party.run("world.AdaMobile.Wheel:setNetworkOwnershipAuto()");
    party.until(|party| owner(&party.guests[0].engine) == "1");
}

#[test]
fn the_server_feels_an_owned_cars_touches_and_wheels() {
    let mut party = with_car();
    party.run(
        "local gate = world:add('Part', { collides = false, size = vec3(40, 4, 0.05), position = vec3(0, 2, -60) })
        gate.touched:connect(function(part) gate:setAttribute(part.name, true) end)
        gate.name = 'Gate'",
    );
    party.guests[0].hold(AHEAD);
    party.until(|party| position(&party.host.engine, "AdaMobile.Chassis").z < -90.0);
    party.run(
        "assert(world.Gate:getAttribute('Chassis') and world.Gate:getAttribute('Wheel'))
        local load = 0
        for _, axle in world.AdaMobile:descendants('WheelConstraint') do
            assert(axle.grounded and axle.ground == world.Part and axle.slip < 1)
            load += axle.load
        end
        kit.inside(load / (world.AdaMobile.Chassis.assemblyMass * game.gravity), 0.9, 1.1)",
    );
    party.expect_quiet();
}

#[test]
fn an_owned_car_does_not_fling_what_is_far_heavier() {
    let mut party = with_car();
    party.run("kit.loose({ name = 'Block', size = vec3(8, 3, 8), position = vec3(0, 1.5, -60), friction = 0 })");
    party.guests[0].hold(AHEAD);
    party.until(|party| velocity(&party.host.engine, "Block").length() > 0.1);
    party.guests[0].hold(Input::default());
    party.tick(30);
    // The block is 19 times the car's mass, which came at 24 m/s.
    let speed = velocity(&party.host.engine, "Block").length();
    assert!((0.5..4.0).contains(&speed), "{speed}");
}
