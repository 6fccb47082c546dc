use super::figures::{Figure, Reading, figure};
use super::rig::{Rig, Sample, Tried, Turn};

const TURN_SECONDS: f32 = 12.0;
/// Metres that its seat may be under water.
const SUNK: f32 = 3.0;

pub fn measure(rig: &mut Rig) -> Tried<Vec<Figure>> {
    rig.reset()?;
    let draught = -rig.clearance();
    if rig.engine.tree().world_frame(rig.seat).position.y < rig.level - SUNK {
        return Err("sinks; give its hull a density under 1".into());
    }
    let (top_speed, time) = rig.sprint()?;
    let stopping = rig.brake()?;
    let reverse = rig.reach_top_speed(-1.0)?.last().map(Sample::speed);

    rig.reset()?;
    rig.reach_top_speed(1.0)?;
    let turn = Turn::of(&rig.hold(1.0, 1.0, TURN_SECONDS)?);
    Ok(vec![
        figure("topSpeed", "m/s", top_speed),
        figure("reverseSpeed", "m/s", reverse),
        figure("timeTo90Percent", "s", time),
        figure("stoppingDistance", "m", stopping),
        figure("turnRate", "degrees/s", turn.as_ref().map(|turn| turn.rate.to_degrees())),
        figure("turningRadius", "m", turn.as_ref().and_then(Turn::radius)),
        figure("draught", "m", draught),
        figure("heel", "degrees", turn.as_ref().map(|turn| turn.roll_degrees)),
        Figure { name: "rollsOver", unit: "", reading: Reading::Flag(turn.is_none()) },
    ])
}
