use super::figures::Sheet;
use super::rig::{Rig, Sample, Tried, Turn, time_to, top_speed};

const TURN_SECONDS: f32 = 12.0;
/// Metres that its seat may be under water.
const SUNK: f32 = 3.0;

pub fn measure(rig: &mut Rig, sheet: &mut Sheet) -> Tried<()> {
    rig.reset()?;
    let draught = -rig.clearance();
    if rig.engine.tree().world_frame(rig.seat).position.y < rig.level - SUNK {
        return Err("sinks; give its hull a density under 1".into());
    }
    let sprint = rig.reach_top_speed(1.0)?;
    let top = top_speed(&sprint)?;
    let stopping = rig.brake()?;
    let reverse = rig.reach_top_speed(-1.0)?.last().map_or(0.0, Sample::speed);

    rig.reset()?;
    rig.reach_top_speed(1.0)?;
    let turn = Turn::of(&rig.hold(1.0, 1.0, TURN_SECONDS)?);
    sheet.known("topSpeed", "m/s", top);
    sheet.known("reverseSpeed", "m/s", reverse);
    sheet.known("timeTo90Percent", "s", time_to(&sprint, 0.9 * top).unwrap_or_default());
    sheet.number("stoppingDistance", "m", stopping);
    sheet.number("turnRate", "degrees/s", turn.map(|turn| turn.rate.to_degrees()));
    sheet.number("turningRadius", "m", turn.and_then(Turn::radius));
    sheet.known("draught", "m", draught);
    sheet.number("heel", "degrees", turn.map(|turn| turn.roll_degrees));
    sheet.flag("rollsOver", turn.is_err());
    Ok(())
}
