use skidpad_core::classes::WheelConstraint;

use super::figures::{Figure, Reading, figure};
use super::rig::{Rig, Tried, Turn};
use super::wheels_of;

const TURN_SECONDS: f32 = 10.0;

pub fn measure(rig: &mut Rig) -> Tried<Vec<Figure>> {
    rig.reset()?;
    let wheels = wheels_of(&rig.engine.tree(), rig.engine.tree().assembly(rig.seat).into_iter());
    let travel = |&wheel: &_| rig.engine.read_live(wheel, WheelConstraint::currentPosition).get::<f64>();
    let sag = wheels.iter().filter_map(travel).sum::<f64>().abs() / wheels.len() as f64;
    let (top_speed, time) = rig.sprint()?;
    let braking = rig.brake()?;

    rig.reset()?;
    let slow = Turn::of(&rig.hold(0.25, 1.0, TURN_SECONDS)?);
    rig.reset()?;
    rig.reach_top_speed(1.0)?;
    let fast = Turn::of(&rig.hold(1.0, 1.0, TURN_SECONDS)?);
    Ok(vec![
        figure("topSpeed", "m/s", top_speed),
        figure("timeTo90Percent", "s", time),
        figure("brakingDistance", "m", braking),
        figure("turningRadius", "m", slow.as_ref().and_then(Turn::radius)),
        figure("turningRadiusAtSpeed", "m", fast.as_ref().and_then(Turn::radius)),
        figure("lateralAcceleration", "m/s²", fast.as_ref().map(|turn| turn.speed * turn.rate)),
        figure("bodyRoll", "degrees", fast.as_ref().map(|turn| turn.roll_degrees)),
        Figure { name: "rollsOver", unit: "", reading: Reading::Flag(slow.is_none() || fast.is_none()) },
        figure("suspensionSag", "m", sag as f32),
    ])
}
