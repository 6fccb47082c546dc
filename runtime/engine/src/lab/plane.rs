use super::figures::{Figure, figure};
use skidpad_core::DT;

use super::rig::{Rig, Sample, TIME_LIMIT, Tried, Turn, never_moves};

/// It has lifted off when it last left the first of these heights on its way to the second.
const HEIGHTS: (f32, f32) = (0.05, 2.0);
/// The stick that climbs.
const BACK: f32 = -1.0;

/// Flies with the stick moved against any climb or sink.
fn fly_level(rig: &mut Rig, right: f32, seconds: f32) -> Tried<Vec<Sample>> {
    let mut samples = vec![rig.step(0.0, right)?];
    while (samples.len() as f32) < seconds / DT {
        samples.push(rig.step(samples[samples.len() - 1].velocity.normalize_or_zero().y * 2.0, right)?);
    }
    Ok(samples)
}

pub fn measure(rig: &mut Rig) -> Tried<Vec<Figure>> {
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
    let top_speed = fly_level(rig, 0.0, 20.0)?.last().map(|sample| sample.velocity.length());
    let turn = Turn::of(&fly_level(rig, 1.0, 12.0)?).filter(|_| flies && rig.clearance() > HEIGHTS.1);
    Ok(vec![
        figure("liftOffSpeed", "m/s", flies.then_some(lift_off.0)),
        figure("liftOffRun", "m", flies.then_some(lift_off.1)),
        figure("climbRate", "m/s", flies.then_some(climb)),
        figure("topSpeed", "m/s", top_speed),
        figure("turnRate", "degrees/s", turn.as_ref().map(|turn| turn.rate.to_degrees())),
        figure("turningRadius", "m", turn.as_ref().and_then(Turn::radius)),
    ])
}
