//! A car's manoeuvres.

use skidpad_core::classes::{Part, WheelConstraint};

use super::balance::{Axles, Cornering};
use super::cruise::Cruise;
use super::figures::{Found, Sheet};
use super::rig::{Rig, Sample, Tried, Turn, time_to, top_speed};
use super::wheels_of;

const TURN_SECONDS: f32 = 10.0;
/// In m/s.
const WALKING: f32 = 1.4;
const CORNERING: f32 = 20.0;
const HUNDRED: f32 = 100.0 / 3.6;
/// The share of its top speed that a car is cornered at "near top speed". It needs the rest to hold that.
const NEAR_TOP: f32 = 0.85;

const SPINS: &str = "it spins at full throttle";
const TOO_SLOW: &str = "it does not reach 100 km/h";

/// The mean of what the ground bears at the front and at the rear, over a second of that throttle.
fn weigh(rig: &mut Rig, axles: &Found<Axles>, throttle: f32) -> Tried<Found<[f32; 2]>> {
    let axles = match axles {
        Ok(axles) => axles,
        Err(why) => return Ok(Err(why)),
    };
    let mut sums = [0.0; 2];
    for _ in 0..60 {
        rig.step(throttle, 0.0)?;
        sums.iter_mut().zip(axles.loads(rig)).for_each(|(sum, load)| *sum += load / 60.0);
    }
    Ok(Ok(sums))
}

fn brake_from_hundred(rig: &mut Rig) -> Tried<Found> {
    let start = Cruise::reach(rig, HUNDRED)?;
    if start.speed() < HUNDRED {
        return Ok(Err(if start.is_sideways() { "it spins on its way to 100 km/h" } else { TOO_SLOW }));
    }
    // It is a little faster than that by the time that it brakes.
    let before = rig.step(1.0, 0.0)?.speed();
    let speed = 2.0 * before - start.speed();
    Ok(rig.brake()?.map(|distance| distance * (HUNDRED / speed).powi(2)))
}

fn turn_at_top_speed(rig: &mut Rig) -> Tried<Found<Turn>> {
    rig.reset()?;
    rig.reach_top_speed(1.0)?;
    let samples = rig.hold(1.0, 1.0, TURN_SECONDS)?;
    let spins = samples.iter().any(Sample::is_sideways);
    let turn = Turn::of(&samples);
    rig.has_spun |= spins && turn.is_ok();
    Ok(turn.and_then(|turn| if spins { Err("it spins at full lock and throttle") } else { Ok(turn) }))
}

pub fn measure(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    rig.reset()?;
    let wheels = wheels_of(&rig.engine.tree(), rig.engine.tree().assembly(rig.seat).into_iter());
    let travel = |&wheel: &_| rig.engine.read_live(wheel, WheelConstraint::currentPosition).get::<f64>();
    let sag = wheels.iter().filter_map(travel).sum::<f64>().abs() / wheels.len() as f64;
    let mass = rig.engine.read_live(rig.seat, Part::assemblyMass).get::<f64>().unwrap_or_default();
    let rest = rig.step(0.0, 0.0)?;
    let axles = Axles::of(rig, rest);
    let parked = weigh(rig, &axles, 0.0)?
        .and_then(|loads| if loads[0] + loads[1] > 0.0 { Ok(loads) } else { Err("it does not rest on its wheels") });

    let sprint = rig.reach_top_speed(1.0)?;
    let upset = sprint.iter().position(|sample| sample.is_sideways() || sample.has_overturned());
    let top = match upset {
        Some(index) if sprint[index].has_overturned() => Err("it turns over at full throttle"),
        Some(_) => Err(SPINS),
        None => Ok(top_speed(&sprint)?),
    };
    let (pressed, braking) = match top {
        Ok(_) => (weigh(rig, &axles, 1.0)?, rig.brake()?),
        Err(why) => (Err(why), Err(why)),
    };
    // One that spins at full throttle may still be driven gently.
    let pace = top.unwrap_or((rig.seat_numbers[0] as f32).clamp(0.1, 100.0));
    let mut walk = Cruise::settle(rig, WALKING.min(pace / 4.0), pace)?;
    let slow = Turn::of(&walk.hold(rig, 1.0, TURN_SECONDS)?);
    let fast = match top {
        Ok(_) => turn_at_top_speed(rig)?,
        Err(why) => Err(why),
    };
    let cornering = Cornering::measure(rig, &axles, CORNERING.min(pace / 2.0), pace)?;
    let most_at_speed = match top {
        Ok(top) => Cornering::measure(rig, &axles, NEAR_TOP * top, top)?.most_acceleration,
        Err(why) => Err(why),
    };
    let to_hundred = time_to(&sprint[..upset.unwrap_or(sprint.len())], HUNDRED).ok_or(top.err().unwrap_or(TOO_SLOW));
    let from_hundred = if pace < HUNDRED { Err(TOO_SLOW) } else { brake_from_hundred(rig)? };

    sheet.number("topSpeed", "m/s", top);
    sheet.number("timeTo90Percent", "s", top.map(|top| time_to(&sprint, 0.9 * top).unwrap_or_default()));
    sheet.number("brakingDistance", "m", braking);
    sheet.number("turningRadius", "m", slow.and_then(Turn::radius));
    sheet.number("turningRadiusAtSpeed", "m", fast.and_then(Turn::radius));
    sheet.number("lateralAcceleration", "m/s²", fast.map(|turn| turn.speed * turn.rate));
    sheet.number("bodyRoll", "degrees", fast.map(|turn| turn.roll_degrees));
    sheet.flag("rollsOver", rig.has_rolled);
    sheet.number(
        "suspensionSag",
        "m",
        if wheels.is_empty() { Err("it has no WheelConstraints") } else { Ok(sag as f32) },
    );
    sheet.number("timeTo100", "s", to_hundred);
    sheet.number("brakingFrom100", "m", from_hundred);
    sheet.number("understeerGradient", "degrees/g", cornering.gradient);
    sheet.number("limitBalance", "", cornering.balance);
    sheet.number("maxLateralAcceleration", "m/s²", cornering.most_acceleration);
    sheet.number("maxLateralAccelerationAtSpeed", "m/s²", most_at_speed);
    sheet.number("yawResponseTime", "s", cornering.response_time);
    sheet.known("mass", "t", mass as f32);
    sheet.number("frontWeight", "", parked.map(|[front, rear]| front / (front + rear)));
    let downforce =
        parked.and_then(|parked| pressed.map(|pressed| (pressed[0] + pressed[1]) / (parked[0] + parked[1]) - 1.0));
    sheet.number("downforce", "", downforce);
    sheet.flag("spins", rig.has_spun);
    Ok(())
}
