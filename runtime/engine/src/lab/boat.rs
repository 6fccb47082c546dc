use glam::{Vec3, Vec3Swizzles};
use skidpad_core::classes::Water;
use skidpad_core::waves::SeaState;
use skidpad_core::{Class, DT};

use super::figures::Sheet;
use super::rig::{Rig, Sample, Tried, Turn, mean, time_to, top_speed};

const TURN_SECONDS: f32 = 12.0;
/// Metres that its seat may be under water.
const SUNK: f32 = 3.0;

const SEA_SECONDS: f32 = 30.0;

/// Gives the proving water the waves of that which the place put the boat on, running against its course.
fn raise_waves(rig: &mut Rig) {
    let (ground, home) = (rig.ground, rig.home);
    rig.engine.edit(|tree| {
        let is_under = |&id: &_| {
            let inside = || {
                tree.world_frame(id).point_to_object_space(home).xz().abs().cmplt(tree.get(id, Water::size).xz() / 2.0)
            };
            id != ground && tree.class(id) == Class::Water && inside().all()
        };
        let state = tree.descendants(tree.world()).find(is_under).map(|water| SeaState::of(tree, water));
        if let Some(state) = state.filter(|state| state.height > 0.0) {
            tree.put(ground, Water::waveHeight, state.height.into());
            tree.put(ground, Water::waveLength, state.length.into());
            tree.put(ground, Water::waveDirection, Vec3::Z);
        }
    });
}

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

    raise_waves(rig);
    rig.reset()?;
    rig.hold(1.0, 0.0, 10.0)?;
    let run = rig.hold(1.0, 0.0, SEA_SECONDS)?;
    let afloat = |value| if run.iter().any(Sample::has_overturned) { Err("the waves turn it over") } else { Ok(value) };
    let pitch = run.iter().map(|sample| sample.frame.look().y.abs().min(1.0).asin()).fold(0.0, f32::max);
    let landing = run.windows(2).map(|pair| (pair[1].velocity.y - pair[0].velocity.y) / DT).fold(0.0, f32::max);
    sheet.number("speedInWaves", "m/s", afloat(mean(run.iter().map(Sample::speed))));
    sheet.number("pitch", "degrees", afloat(pitch.to_degrees()));
    sheet.number("hardestLanding", "m/s²", afloat(landing));
    Ok(())
}
