//! What a vehicle is doing in one tick.

use glam::Vec3;
use skidpad_core::classes::{Drivetrain, Part, Tyre, VehicleSeat, WheelConstraint};
use skidpad_core::{CFrame, Class, DT, InstanceId, MemberId};
use skidpad_engine::Engine;
use skidpad_engine::lab::wheels_of;

#[derive(Clone, Default)]
pub struct Wheel {
    /// Its middle, as the seat sees that.
    pub place: Vec3,
    pub radius: f32,
    /// Radians a second, positive when it rolls forward.
    pub spin: f32,
    /// Degrees to the right.
    pub steer: f32,
    /// Metres, and the same from 0 at its lower limit to 1 at its upper.
    pub travel: f32,
    pub compression: f32,
    /// Kilonewtons.
    pub load: f32,
    pub tyre: Option<Grip>,
}

/// Those of a Tyre's members.
#[derive(Clone, Default)]
pub struct Grip {
    pub slip_angle: f32,
    pub slip_ratio: f32,
    pub grip_used: f32,
    pub peak_slip_angle: f32,
    pub peak_slip_ratio: f32,
    pub slide_grip: f32,
    pub force: Vec3,
    pub contact: Vec3,
    pub material: Option<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Motor {
    pub rpm: f32,
    pub idle_rpm: f32,
    pub max_rpm: f32,
    /// Newton-metres.
    pub torque: f32,
    pub gear: i32,
    pub front_share: f32,
}

#[derive(Clone)]
pub struct Instruments {
    pub seat: InstanceId,
    pub name: String,
    /// The seat's rotation, at the centre of mass.
    pub frame: CFrame,
    /// Of the centre of mass, in the world's axes.
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub spin: Vec3,
    /// The seat's accelerator, brake, clutch, handbrake and steer.
    pub controls: [f32; 5],
    pub motor: Option<Motor>,
    pub wheels: Vec<Wheel>,
}

impl Instruments {
    /// `last` is the reading of the tick before, if that led on to this one.
    pub fn read(engine: &Engine, seat: InstanceId, last: Option<&Self>) -> Self {
        let live = |id, member: MemberId| engine.read_live(id, member).get::<f64>().unwrap_or_default() as f32;
        let centre = engine.read_live(seat, Part::assemblyCenterOfMass).get().unwrap_or_default();
        let tree = engine.tree();
        let (frame, velocity) = (tree.world_frame(seat), tree.velocity_at(seat, centre));
        let model = tree.ancestor_of_class(seat, Class::Model);
        let drivetrain =
            model.and_then(|model| tree.descendants(model).find(|&id| tree.class(id) == Class::Drivetrain));
        let axles = wheels_of(&tree, tree.assembly(seat).into_iter());
        let pedals = [
            VehicleSeat::accelerator,
            VehicleSeat::brake,
            VehicleSeat::clutch,
            VehicleSeat::handbrake,
            VehicleSeat::steer,
        ];
        let last = last.filter(|last| last.seat == seat && engine.rewound_ticks() == 0);
        let mut instruments = Self {
            seat,
            name: tree.name(model.unwrap_or(seat)).to_owned(),
            frame: CFrame { position: centre, ..frame },
            velocity,
            acceleration: last.map_or(Vec3::ZERO, |last| (velocity - last.velocity) / DT),
            spin: tree.get(seat, Part::angularVelocity),
            controls: pedals.map(|control| tree.float(seat, control)),
            motor: None,
            wheels: Vec::new(),
        };
        drop(tree);
        instruments.motor = drivetrain.map(|id| {
            let (rpm, torque) = (live(id, Drivetrain::rpm), 1000.0 * live(id, Drivetrain::currentTorque));
            let [idle_rpm, max_rpm, gear, front_share] =
                [Drivetrain::idleRpm, Drivetrain::maxRpm, Drivetrain::gear, Drivetrain::frontShare]
                    .map(|number| engine.tree().float(id, number));
            Motor { rpm, idle_rpm, max_rpm, torque, gear: gear as i32, front_share }
        });
        instruments.wheels = axles.into_iter().filter_map(|axle| read_wheel(engine, axle, frame)).collect();
        instruments
    }

    pub fn speed(&self) -> f32 {
        self.velocity.length()
    }

    /// As the vehicle sees it: X is to its right, and -Z is ahead.
    pub fn own(&self, vector: Vec3) -> Vec3 {
        self.frame.vector_to_object_space(vector)
    }

    /// The front left, front right, rear left and rear right wheels. On a bike, each stands for both sides.
    pub fn corners(&self) -> [Option<&Wheel>; 4] {
        [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)].map(|(x, z)| {
            let reach = |wheel: &Wheel| x * wheel.place.x + z * wheel.place.z;
            self.wheels.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)))
        })
    }
}

fn read_wheel(engine: &Engine, axle: InstanceId, seat: CFrame) -> Option<Wheel> {
    let live = |id, member: MemberId| engine.read_live(id, member).get::<f64>().unwrap_or_default() as f32;
    let stored = |id, number| engine.tree().float(id, number);
    let [(mount, _), (hub, part)] = engine.tree().joint_ends(axle)?;
    let [mount, hub] = [mount, hub].map(|end| seat.to_object_space(engine.tree().world_frame(end)));
    let (travel, lower) = (live(axle, WheelConstraint::currentPosition), stored(axle, WheelConstraint::lowerLimit));
    let tyre = engine.tree().children(axle).find(|&id| engine.tree().class(id) == Class::Tyre);
    let radius = engine.tree().get(part, Part::size).y / 2.0;
    Some(Wheel {
        place: hub.position,
        radius,
        spin: -mount.right().x.signum() * live(axle, WheelConstraint::currentAngularVelocity),
        steer: -mount.up().y.signum() * live(axle, WheelConstraint::currentSteerAngle),
        travel,
        compression: ((travel - lower) / (stored(axle, WheelConstraint::upperLimit) - lower).max(1e-6)).clamp(0.0, 1.0),
        load: live(axle, WheelConstraint::load),
        tyre: tyre.map(|tyre| Grip {
            slip_angle: live(tyre, Tyre::slipAngle),
            slip_ratio: live(tyre, Tyre::slipRatio),
            grip_used: live(tyre, Tyre::gripUsed),
            peak_slip_angle: stored(tyre, Tyre::peakSlipAngle),
            peak_slip_ratio: stored(tyre, Tyre::peakSlipRatio),
            slide_grip: stored(tyre, Tyre::slideGrip),
            force: engine.read_live(tyre, Tyre::force).get().unwrap_or_default(),
            contact: engine.read_live(tyre, Tyre::contactPosition).get().unwrap_or_default(),
            material: engine.read_live(tyre, Tyre::material).as_str().map(str::to_owned),
        }),
    })
}
