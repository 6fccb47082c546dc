//! The handling lab: trying a vehicle in a fresh copy of its place.

mod aircraft;
mod balance;
mod bike_and_tank;
mod boarding;
mod boat;
mod car;
mod cruise;
mod figures;
mod lap;
mod plane;
mod rerun;
mod rig;
mod setting;
mod vehicle;

use std::rc::Rc;

use skidpad_core::classes::VehicleSeat;
use skidpad_core::{Address, Console, MemberId, Tree, Value};

pub use figures::{Figure, Figures, Reading, Report};
pub use rerun::{Grid, predict, predict_driving};
pub use setting::Setting;
pub use vehicle::{Choice, Kind, has_wing, wheels_of};

use figures::Sheet;
use rig::Rig;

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

/// What to measure.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trial {
    pub choice: Choice,
    /// In place of the kind that it behaves like.
    pub kind: Option<Kind>,
    /// The name of the Road to lap, which is empty for the only one.
    pub lap: Option<String>,
    /// Leaves out the standard manoeuvres, which a lap does not depend on.
    pub is_lap_only: bool,
}

impl Trial {
    pub fn of(choice: Choice) -> Self {
        Self { choice, kind: None, lap: None, is_lap_only: false }
    }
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
        let started = self.place.open().and_then(|place| Engine::start(&place, console, options));
        let mut engine = started.map_err(|why| why.to_string())?;
        engine.set_rewindable(false);
        Ok(engine)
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
        self.report(&Trial::of(choice.clone()), console).map(|report| report.figures)
    }

    /// Like [`Setup::measure`], with more to choose and to say.
    pub fn report(&self, trial: &Trial, console: Rc<dyn Console>) -> Result<Report, String> {
        let lap = trial.lap.as_ref().map(|road| lap::drive(self, &trial.choice, road, console.clone())).transpose()?;
        let (mut sheet, mut figures) = (Sheet::default(), lap.as_ref().map(|lap| lap.figures.clone()));
        if !(trial.is_lap_only && lap.is_some()) {
            let mut rig = self.rig_for(trial, console)?;
            let driven = match rig.kind {
                Kind::Car => car::measure(&mut rig, &mut sheet),
                Kind::Boat => boat::measure(&mut rig, &mut sheet),
                Kind::Plane => plane::measure(&mut rig, &mut sheet),
                Kind::Aircraft => aircraft::measure(&mut rig, &mut sheet),
                Kind::Helicopter => aircraft::measure_helicopter(&mut rig, &mut sheet),
                Kind::Bike => bike_and_tank::measure_bike(&mut rig, &mut sheet),
                Kind::Tank => bike_and_tank::measure_tank(&mut rig, &mut sheet),
            };
            driven.map_err(|why| format!("{} {why}", rig.name))?;
            let script_errors = rig.engine.error_count() + figures.map_or(0, |figures| figures.script_errors);
            figures = Some(Figures {
                name: rig.name,
                kind: rig.kind,
                list: Vec::new(),
                script_errors,
                seat: rig.seat_numbers,
            });
        }
        if let Some(lap) = lap {
            sheet.number("lapTime", "s", lap.seconds);
        }
        let figures = figures.ok_or("nothing was measured")?;
        Ok(Report { figures: Figures { list: sheet.list, ..figures }, notes: sheet.notes })
    }

    /// What has a wing is tried first, since that may only be there to hold it down.
    fn rig_for(&self, trial: &Trial, console: Rc<dyn Console>) -> Result<Rig, String> {
        let mut rig = Rig::new(self, &trial.choice, trial.kind, console.clone())?;
        if trial.kind.is_some() || rig.kind != Kind::Plane {
            return Ok(rig);
        }
        let is_plane = plane::behaves_like_one(&mut rig).map_err(|why| format!("{} {why}", rig.name))?;
        Rig::new(self, &trial.choice, Some(if is_plane { Kind::Plane } else { rig.kind_without_wings }), console)
    }

    /// The value that the vehicle runs with for each of those numbers.
    pub fn numbers(&self, choice: &Choice, names: &[&str], console: Rc<dyn Console>) -> Result<Vec<Setting>, String> {
        let mut engine = self.start(console)?;
        let seat = engine.await_vehicle(choice)?;
        self.tweak(&mut engine, seat);
        names.iter().map(|name| engine.setting(seat, name)).collect()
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
