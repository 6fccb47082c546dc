//! A Bike's and a Tank's manoeuvres.

use super::figures::Sheet;
use super::rig::{Rig, Tried, Turn, mean, time_to, top_speed};

const TURN_SECONDS: f32 = 10.0;
/// The most m/s that a bike is turned at.
const CORNERING: f32 = 20.0;

/// Returns its top speed.
fn run_straight(rig: &mut Rig, sheet: &mut Sheet) -> Tried<f32> {
    rig.reset()?;
    let sprint = rig.reach_top_speed(1.0)?;
    if rig.has_rolled {
        return Err("falls over at full throttle".into());
    }
    let top = top_speed(&sprint)?;
    sheet.known("topSpeed", "m/s", top);
    sheet.known("timeTo90Percent", "s", time_to(&sprint, 0.9 * top).unwrap_or_default());
    sheet.number("brakingDistance", "m", rig.brake()?);
    Ok(top)
}

pub fn measure_bike(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    let top = run_straight(rig, sheet)?;
    let mut cruise = super::cruise::Cruise::settle(rig, CORNERING.min(top / 2.0), top)?;
    let samples = cruise.hold(rig, 1.0, TURN_SECONDS)?;
    let turn = Turn::of(&samples);
    let leaned = |turn: Turn| samples.iter().take_while(|own| own.roll_degrees() < 0.9 * turn.roll_degrees).count();
    sheet.number("lean", "degrees", turn.map(|turn| turn.roll_degrees));
    sheet.number("leanTime", "s", turn.map(|turn| leaned(turn) as f32 * skidpad_core::DT));
    sheet.number("lateralAcceleration", "m/s²", turn.map(|turn| turn.speed * turn.rate));
    sheet.number("turningRadiusAtSpeed", "m", turn.and_then(Turn::radius));
    sheet.flag("rollsOver", rig.has_rolled);
    Ok(())
}

pub fn measure_tank(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    run_straight(rig, sheet)?;
    rig.reset()?;
    rig.hold(0.0, 1.0, 3.0)?;
    let pivot = mean(rig.hold(0.0, 1.0, 3.0)?.iter().map(|sample| sample.yaw_rate));
    rig.reset()?;
    rig.reach_top_speed(1.0)?;
    let turn = Turn::of(&rig.hold(1.0, 1.0, TURN_SECONDS)?);
    sheet.known("turnRate", "degrees/s", pivot.to_degrees());
    sheet.number("turningRadiusAtSpeed", "m", turn.and_then(Turn::radius));
    sheet.flag("rollsOver", rig.has_rolled);
    Ok(())
}
