//! The handling lab: trying a vehicle in a fresh copy of its place.

mod boarding;
mod boat;
mod car;
mod figures;
mod plane;
mod rerun;
mod rig;
mod vehicle;

use std::rc::Rc;

use skidpad_core::classes::VehicleSeat;
use skidpad_core::{Address, Console, MemberId, Tree, Value};

pub use figures::{Figure, Figures, Reading};
pub use rerun::{Grid, predict, predict_driving};
pub use vehicle::{Choice, Kind, has_wing, wheels_of};

use crate::{Engine, Options, PortablePlace};

/// The seat's properties that can be set like handling numbers.
pub const SEAT_NUMBERS: [MemberId; 3] = [VehicleSeat::maxSpeed.id, VehicleSeat::torque.id, VehicleSeat::turnSpeed.id];

/// A place, and the numbers to run it with. It can be sent to another thread.
#[derive(Clone)]
pub struct Setup {
    place: PortablePlace,
    seed: u64,
    /// Properties that were tuned by hand.
    tweaks: Vec<(Address, MemberId, Value)>,
    seat: Vec<(MemberId, f64)>,
}

pub fn seat_number(name: &str) -> Option<MemberId> {
    SEAT_NUMBERS.into_iter().find(|member| member.name() == name.strip_prefix("seat.").unwrap_or(name))
}

impl Setup {
    pub fn new(place: PortablePlace, seed: u64) -> Self {
        Self { place, seed, tweaks: Vec::new(), seat: Vec::new() }
    }

    /// With another value for a handling number, or for one of [`SEAT_NUMBERS`].
    pub fn with(&self, name: &str, value: f64) -> Result<Self, String> {
        let mut setup = self.clone();
        if let Some(property) = seat_number(name).and_then(MemberId::property) {
            Tree::new(Default::default()).check(property, value.into()).map_err(|why| format!("{name} {why}"))?;
            setup.seat.push((property.id, value));
        } else {
            let mut place = self.place.open().map_err(|why| why.to_string())?;
            place
                .set(name, value)
                .map_err(|why| format!("{why}. The seat has {}", SEAT_NUMBERS.map(MemberId::name).join(", ")))?;
            setup.place = place.portable();
        }
        Ok(setup)
    }

    fn start(&self, console: Rc<dyn Console>) -> Result<Engine, String> {
        let options = Options { seed: self.seed, ..Options::default() };
        self.place.open().and_then(|place| Engine::start(&place, console, options)).map_err(|why| why.to_string())
    }

    fn tweak(&self, engine: &mut Engine, seat: skidpad_core::InstanceId) {
        let tuned = Vec::from_iter(
            self.tweaks
                .iter()
                .filter_map(|(address, member, value)| Some((engine.tree().at(address)?, *member, value.clone()))),
        );
        for (id, member, value) in
            tuned.into_iter().chain(self.seat.iter().map(|&(member, value)| (seat, member, value.into())))
        {
            let fits = engine.tree().is_a(id, member.class);
            if let Some(property) = member.property().filter(|_| fits) {
                engine.write(id, property, value).ok();
            }
        }
    }

    /// Drives the standard manoeuvres.
    pub fn measure(&self, choice: &Choice, console: Rc<dyn Console>) -> Result<Figures, String> {
        let mut rig = rig::Rig::new(self, choice, console)?;
        let list = match rig.kind {
            Kind::Car => car::measure(&mut rig),
            Kind::Boat => boat::measure(&mut rig),
            Kind::Plane => plane::measure(&mut rig),
        };
        let list = list.map_err(|why| format!("{} {why}", rig.name))?;
        Ok(Figures {
            kind: rig.kind,
            list,
            script_errors: rig.engine.error_count(),
            seat: rig.seat_numbers,
            name: rig.name,
        })
    }
}

impl Engine {
    /// This place with the numbers that it is running now.
    pub fn setup(&self) -> Setup {
        let (tree, mut place) = (self.tree(), self.place.portable());
        place.overrides = self.sources.overrides();
        // A reload or a script may have written it since.
        let still_holds = |id, member: MemberId, value: &Value| {
            tree.is_alive(id) && member.property().is_some_and(|property| tree.read(id, property) == *value)
        };
        let tweaks = self.tweaks.values.iter().filter(|&(&(id, member), value)| still_holds(id, member, value));
        Setup {
            tweaks: tweaks.map(|(&(id, member), value)| (tree.address(id), member, value.clone())).collect(),
            ..Setup::new(place, self.options.seed)
        }
    }

    /// Goes up whenever [`Engine::setup`] may have changed.
    pub fn setup_version(&self) -> u64 {
        self.reload_count() + self.tweaks.writes
    }
}
