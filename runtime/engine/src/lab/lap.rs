//! A lap of one of the place's Roads, by the Driver.

use std::rc::Rc;

use skidpad_core::classes::{Instance, Road, SourceContainer};
use skidpad_core::{Class, Console, InstanceId, TICK_RATE, Tree, did_you_mean};

use super::vehicle::name_of;
use super::{Choice, Figures, Kind, Setup, rig};

/// It does the driving and the timing, and leaves one of these attributes on itself.
const SCRIPT: &str = "@skidpad/driving/TimedLap";
const TIME: &str = "seconds";
const FAULT: &str = "fault";
/// It gives up sooner on a vehicle that has stopped getting anywhere.
const MOST_TICKS: u32 = 3600 * TICK_RATE;

pub struct Lap {
    pub seconds: Result<f32, String>,
    /// With an empty list.
    pub figures: Figures,
}

fn find_road(tree: &Tree, name: &str) -> Result<InstanceId, String> {
    let roads = Vec::from_iter(tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::Road));
    let circuits = Vec::from_iter(
        roads.iter().copied().filter(|&road| tree.get(road, Road::closed) || !tree.text(road, Road::track).is_empty()),
    );
    let names = Vec::from_iter(roads.iter().take(20).map(|&road| tree.name(road)));
    match (&roads[..], &circuits[..]) {
        ([], _) => Err("there is no Road to lap".into()),
        (&[road], _) | (_, &[road]) if name.is_empty() => Ok(road),
        _ if name.is_empty() => {
            Err(format!("there are {} Roads; name one after --lap: {}", roads.len(), names.join(", ")))
        }
        _ => roads.iter().copied().find(|&road| tree.name(road) == name).ok_or_else(|| {
            format!("there is no Road \"{name}\", only {}{}", names.join(", "), did_you_mean(name, &names))
        }),
    }
}

pub fn drive(setup: &Setup, choice: &Choice, road: &str, console: Rc<dyn Console>) -> Result<Lap, String> {
    let mut engine = setup.start(console)?;
    let seat = engine.await_vehicle(choice)?;
    setup.tweak(&mut engine, seat);
    let road = find_road(&engine.tree(), road)?;
    let (name, seat_numbers) = (name_of(&engine.tree(), seat).to_owned(), rig::seat_numbers(&engine.tree(), seat));
    let script = engine.edit(|tree| {
        let values = [(Instance::name, "TimedLap"), (SourceContainer::source, SCRIPT)];
        let values =
            Vec::from_iter(values.into_iter().filter_map(|(member, text)| Some((member.id.property()?, text.into()))));
        let script = tree.add(Class::Script, Some(seat), &values, None)?;
        tree.set_tag(road, "TimedLap".into(), true).map(|()| script)
    });
    let script = script.map_err(|why| format!("adding the Driver {why}"))?;
    let outcome = |_| {
        engine.tick();
        let tree = engine.tree();
        if !tree.in_world(script) {
            return Some(Err("it was destroyed during the lap".into()));
        }
        let fault = tree.attribute(script, FAULT).as_str().map(|fault| Err(fault.to_owned()));
        tree.attribute(script, TIME).get().map(|seconds: f64| Ok(seconds as f32)).or(fault)
    };
    let seconds = (0..MOST_TICKS).find_map(outcome).unwrap_or_else(|| Err("it did not finish in an hour".into()));
    let script_errors = engine.error_count();
    Ok(Lap { seconds, figures: Figures { name, kind: Kind::Car, list: Vec::new(), script_errors, seat: seat_numbers } })
}
