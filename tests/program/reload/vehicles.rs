//! Editing a vehicle while it moves.

use skidpad_core::Severity::Warning;

use super::{Live, MAIN};

const BUGGY: &str = "shared/buggy.luau";
const DRIVE: &str = "local kit = require('@shared/kit') kit.ground({ size = vec3(9000, 4, 9000) })
    local car = require('@shared/buggy')(cframe.identity) local bot = game.players:addBot()
    car.Seat:sit(bot.character.humanoid) bot:setInput({ forward = 0.7, right = 0.2 }) --more";

fn cornering(main: &str) -> Live {
    let mut live = Live::new(main, &[(BUGGY, include_str!("../../../examples/car/shared/buggy.luau"))]);
    live.tick(420);
    live
}

impl Live {
    /// Checks that the drive goes on smoothly through `edit` and the half second after it.
    #[track_caller]
    fn undisturbed_by(&mut self, edit: impl FnOnce(&mut Self)) {
        self.run(
            "task.wait() local seat = world:descendants('VehicleSeat')[1] local driver, last = assert(seat.occupant), seat.velocity
            assert(last.magnitude > 15)
            for _ = 1, 30 do
                local from = seat.position
                task.wait()
                assert((seat.velocity - last).magnitude < 0.5, `the velocity went from {last} to {seat.velocity}`)
                assert((seat.position - from - last / 60).magnitude < 0.02 and seat.occupant == driver)
                last = seat.velocity
            end",
        );
        self.tick(3);
        edit(self);
        self.tick(30);
        self.run("");
    }
}

#[test]
fn a_save_that_changes_no_instance_changes_no_bit() {
    let (mut edited, mut untouched) = (cornering(DRIVE), cornering(DRIVE));
    edited.touch(MAIN);
    edited.touch(BUGGY);
    edited.tick(58);
    untouched.tick(60);
    assert_eq!((edited.engine.reload_count(), edited.engine.state_hash()), (2, untouched.engine.state_hash()));
}

#[test]
fn paint_a_spoiler_and_moved_wheels_appear_on_the_cornering_car() {
    let mut live = cornering(DRIVE);
    let offset = "local car = world.Buggy local function offset(part) return car.Chassis.worldCframe:pointToObjectSpace(part.position) end";
    live.undisturbed_by(|live| live.edit(BUGGY, "color(0.95, 0.45, 0.08)", "color(0, 0, 1)"));
    live.undisturbed_by(|live| {
        live.edit(
            BUGGY,
            "\tpanel(\"Nose\"",
            "panel('Fin', 'block', vec3(1, 1, 1) / 4, cframe(0, 2.62, 1), PAINT) panel(\"Nose\"",
        )
    });
    live.undisturbed_by(|live| live.edit(BUGGY, "cframe(0, 1.5, 1.85)", "cframe(0, 1.62, 2)"));
    live.undisturbed_by(|live| live.edit(BUGGY, "cframe(0, 0.85, 0.35)", "cframe(0, 0.85, 0.36)"));
    live.undisturbed_by(|live| live.edit(BUGGY, "{ -1.3, 1.3 }", "{ -1.6, 1.3 }"));
    live.run(&format!(
        "{offset} assert(car.Chassis.color.b == 1 and offset(car.Fin):distance(vec3(0, 2, 1)) < 1e-3)
        assert(offset(car.Wing):distance(vec3(0, 1, 2)) < 1e-3 and math.abs(offset(car.Wheel).z + 1.6) < 0.01)"
    ));
}

#[test]
fn a_seat_that_an_edit_moves_takes_its_driver_along() {
    let mut live = cornering(DRIVE);
    live.edit(BUGGY, "cframe(0, 0.85, 0.35)", "cframe(0, 0.85, -1.5)");
    live.tick(5);
    live.run("local seat = world.Buggy.Seat assert(seat.occupant.parent.position:distance(seat.position) < 0.1)");
}

#[test]
fn a_car_that_an_edit_moves_whole_is_put_there_at_rest() {
    let mut live = cornering(DRIVE);
    live.edit(MAIN, "cframe.identity", "cframe(500, 0, 0)");
    live.run("local car = world.Buggy assert(car.position:distance(vec3(500, 0.62, 0)) < 0.1 and car.Seat.velocity.magnitude < 1.5 and car.Seat.occupant)");
}

#[test]
fn a_wheel_lost_on_the_way_is_put_back_on() {
    let mut live = cornering(DRIVE);
    live.run("world.Buggy.WheelConstraint:destroy() world.Buggy.Wheel.position = vec3(0, 9, 0)");
    live.touch(MAIN);
    live.run("local car = world.Buggy assert(car.Wheel.position:distance(car.position) < 2 and car.Wheel.velocity:distance(car.Chassis.velocity) < 3)");
}

#[test]
fn a_car_built_after_a_wait_is_edited_in_place_too() {
    let mut live = cornering(&DRIVE.replace("local car", "task.wait() local car"));
    live.undisturbed_by(|live| live.edit(BUGGY, "cframe(0, 1.5, 1.85)", "cframe(0, 1.62, 2)"));
    live.run(
        "assert(math.abs(world.Buggy.Wing.position:distance(world.Buggy.position) - 5 ^ 0.5) < 1e-3)
        kit.equal(#world:descendants('VehicleSeat'), 1) kit.equal(#game.players:list(), 1)",
    );
}

#[test]
fn a_script_in_the_car_can_add_to_it_by_either_measure() {
    let mut live = cornering(&DRIVE.replace("--more", "car:add('Script', { source = 'server/trim.luau' })"));
    let add = |name, pose| {
        format!(
            "car:add('WeldConstraint', {{ part0 = car.Chassis, part1 = car:add('Part', {{ name = '{name}', anchored = false, massless = true, {pose} }}) }}) "
        )
    };
    let trim = format!(
        "local car = script.parent {}{}",
        add("Now", "worldCframe = car.Chassis.worldCframe * cframe(0, 3, 0)"),
        add("Built", "cframe = cframe(0, 4.62, 0)")
    );
    live.reports(skidpad_core::Severity::Error);
    live.place.write("server/trim.luau", trim);
    live.undisturbed_by(Live::reload);
    live.undisturbed_by(|live| live.touch("server/trim.luau"));
    live.undisturbed_by(|live| live.touch(MAIN));
    live.run("local car = world.Buggy local frame = car.Chassis.worldCframe
        assert(car.Now.position:distance(frame * vec3(0, 3, 0)) < 1e-2 and car.Built.position:distance(frame * vec3(0, 4, 0)) < 1e-2)");
}

#[test]
fn the_plane_script_reloaded_in_flight_keeps_flying_with_one_set_of_wings() {
    let main = "local kit = require('@shared/kit') kit.ground({ size = vec3(9000, 4, 9000) })
        local plane = kit.plane() world:descendants('Script')[1].source = 'shared/Plane.luau' kit.drive(plane, {})";
    let mut live = Live::new(main, &[("shared/Plane.luau", include_str!("../../../editor-templates/Plane.luau"))]);
    live.tick(900);
    live.undisturbed_by(|live| live.edit("shared/Plane.luau", "MAX_BANK = 50", "MAX_BANK = 30"));
    live.undisturbed_by(|live| live.touch(MAIN));
    live.change("shared/Plane.luau", "Vehicle.control(", "error('oops') Vehicle.control(");
    live.undisturbed_by(|live| {
        live.reload();
        live.expect(skidpad_core::Severity::Error, "oops");
        live.expect(Warning, "not reloaded");
    });
    live.tick(300);
    live.run(
        "kit.equal(#world:descendants('AeroForce'), 4) assert(world:descendants('VehicleSeat')[1].position.y > 15)",
    );
    assert_eq!(live.reports(Warning), "");
}

#[test]
fn a_module_that_waits_can_be_saved_under_a_moving_car() {
    let files = [
        (BUGGY, include_str!("../../../examples/car/shared/buggy.luau")),
        ("shared/slow.luau", "task.wait() return 1"),
    ];
    let mut live = Live::new(&format!("require('@shared/slow') {DRIVE}"), &files);
    live.tick(420);
    for file in [MAIN, "shared/slow.luau", "shared/slow.luau", MAIN] {
        live.undisturbed_by(|live| live.touch(file));
    }
    live.run("kit.equal(#world:descendants('VehicleSeat'), 1) kit.equal(#game.players:list(), 1)");
}

#[test]
fn a_script_whose_instances_go_with_a_renamed_part_reruns() {
    let main = "local model = world:add('Model') model:add('Part', { name = 'Hull' })
        model:add('Script', { code = 'script.parent:firstChildOfClass(\"Part\"):add(\"Attachment\")' })";
    let mut live = Live::new(main, &[]);
    live.edit(MAIN, "Hull", "Keel");
    live.run("assert(world.Model.Keel.Attachment) kit.equal(#world:descendants(), 4)");
}
