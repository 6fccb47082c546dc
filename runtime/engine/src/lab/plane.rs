use super::figures::Sheet;
use skidpad_core::DT;

use super::rig::{Rig, Sample, TIME_LIMIT, Tried, Turn, never_moves};

/// It has lifted off when it last left the first of these heights on its way to the second.
const HEIGHTS: (f32, f32) = (0.05, 2.0);
/// The stick that climbs.
const BACK: f32 = -1.0;
const GROUNDED: &str = "it does not leave the ground in 60 s";

/// Flies with the stick moved against any climb or sink.
fn fly_level(rig: &mut Rig, right: f32, seconds: f32) -> Tried<Vec<Sample>> {
    let mut samples = vec![rig.step(0.0, right)?];
    while (samples.len() as f32) < seconds / DT {
        samples.push(rig.step(samples[samples.len() - 1].velocity.normalize_or_zero().y * 2.0, right)?);
    }
    Ok(samples)
}

pub fn measure(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    rig.reset()?;
    let (mut run, mut lift_off, mut speed) = (0.0, (0.0, 0.0), 0.0);
    for _ in 0..(TIME_LIMIT / DT) as u32 {
        speed = rig.step(BACK, 0.0)?.speed();
        run += speed * DT;
        match rig.clearance() {
            height if height > HEIGHTS.1 => break,
            height if height < HEIGHTS.0 => lift_off = (speed, run),
            _ => {}
        }
    }
    let flies = rig.clearance() > HEIGHTS.1;
    if !flies && speed < 0.05 {
        return Err(never_moves());
    }
    let climb = rig.hold(BACK, 0.0, 12.0)?;
    let climb = climb[climb.len() / 2..].iter().map(|sample| sample.velocity.y).sum::<f32>() / (climb.len() / 2) as f32;
    let top_speed = fly_level(rig, 0.0, 20.0)?.last().map_or(0.0, |sample| sample.velocity.length());
    let flown = |value| if flies { Ok(value) } else { Err(GROUNDED) };
    let turn = Turn::of(&fly_level(rig, 1.0, 12.0)?).and_then(|turn| match flies {
        true if rig.clearance() > HEIGHTS.1 => Ok(turn),
        true => Err("it comes down in a full bank"),
        false => Err(GROUNDED),
    });
    sheet.number("liftOffSpeed", "m/s", flown(lift_off.0));
    sheet.number("liftOffRun", "m", flown(lift_off.1));
    sheet.number("climbRate", "m/s", flown(climb));
    sheet.known("topSpeed", "m/s", top_speed);
    sheet.number("turnRate", "degrees/s", turn.map(|turn| turn.rate.to_degrees()));
    sheet.number("turningRadius", "m", turn.and_then(Turn::radius));
    Ok(())
}

/// Whether it goes on forwards with the stick back, where a car would reverse, or else flies at full throttle.
pub fn behaves_like_one(rig: &mut Rig) -> Tried<bool> {
    rig.reset()?;
    if rig.hold(BACK, 0.0, 5.0)?.last().is_some_and(|sample| sample.velocity.dot(sample.frame.look()) > 0.5) {
        return Ok(true);
    }
    rig.reset()?;
    let mut seconds_aloft = 0;
    for _ in 0..30 {
        let is_level = rig.hold(1.0, 0.0, 1.0)?.iter().all(|sample| !sample.has_overturned());
        seconds_aloft = if is_level && rig.clearance() > HEIGHTS.1 { seconds_aloft + 1 } else { 0 };
        if seconds_aloft == 5 {
            return Ok(true);
        }
    }
    Ok(false)
}
