//! Tyres, and the engine that turns them.

use super::Instance;
use super::prelude::*;

const fn numbers(item: &'static Type, most: usize) -> Type {
    Type::Array { item, least: 1, most }
}

const RATIO: Type = between(0.001, 1000.0);
const TORQUE_SHARE: Type = between(0.0, 10.0);

fn list(numbers: &[f64]) -> Items {
    numbers.iter().map(|&number| number.into()).collect()
}

class! {
    /// Makes the WheelConstraint that it is in grip by slip, and not by plain friction.
    Tyre: Instance {
        stored {
            /// The most side force, as a multiple of the load. Whatever the ground, it counts as no more than 8.
            grip: f64 [between(0.0, 100.0)] = 1.0;
            /// The most driving or braking force, as a multiple of the most side force.
            forwardGrip: f64 [between(0.0, 100.0)] = 1.0;
            /// Degrees of slip at which the side force is greatest.
            peakSlipAngle: f64 [between(0.1, 60.0)] = 7.0;
            /// The same for spinning and locking, as a share of the speed over the ground.
            peakSlipRatio: f64 [between(0.002, 2.0)] = 0.12;
            /// The share of its grip that is left in a full slide.
            slideGrip: f64 [SHARE] = 0.8;
            /// The share of its grip that it loses under twice the mean load of its vehicle's wheels at rest. A light
            /// wheel gains likewise. It never loses more than half.
            loadSensitivity: f64 [SHARE] = 0.15;
            /// How far it rolls while its force builds, in radii of the wheel.
            relaxation: f64 [between(0.0, 100.0)] = 1.0;
            /// Side force as a multiple of the load, for each radian that it leans to the ground.
            camberStiffness: f64 [between(0.0, 100.0)] = 0.8;
            /// Drag, as a share of the load.
            rollingResistance: f64 [between(0.0, 10.0)] = 0.012;
        }
        live {
            /// Degrees between where it points and where it goes. Positive pulls to its left.
            slipAngle: NUMBER;
            /// How much faster its tread moves than the ground, as a share of the ground's speed. It is -1 when locked.
            slipRatio: NUMBER;
            /// `peakSlipAngle` on the ground that it is on. Loose ground raises it.
            bestSlipAngle: NUMBER;
            /// Both slips together, as a multiple of those at its peak. Past 1 it slides.
            gripUsed: NUMBER;
            /// What the ground does to it, load included, in tonnes times metres a second squared and the world's axes.
            force: VECTOR;
            /// Where it meets the ground, in the world. In the air, it is the bottom of the wheel.
            contactPosition: VECTOR;
            /// How the ground twists it about its steering axis, in tonne-metres² a second². Positive is to the left.
            aligningTorque: NUMBER;
            /// The material that it is on. It is nil in the air.
            material: Type::Optional(&TEXT);
        }
    }
}

class! {
    /// An engine, a gearbox and differentials. It drives the wheels with Tyres in the Model that it is in. Its torques
    /// are in tonne-metres² a second², so 0.25 is 250 N·m.
    Drivetrain: Instance {
        stored {
            /// The engine's greatest torque.
            maxTorque: f64 [NOT_NEGATIVE] = 0.25;
            /// Shares of that torque, evenly spaced from no revs to `maxRpm`.
            torqueCurve: Items [numbers(&TORQUE_SHARE, 256)] = list(&[0.5, 0.7, 0.9, 1.0, 0.97, 0.8]);
            /// Revolutions a minute that it never falls below. At 0 it is an electric motor, which needs no clutch.
            idleRpm: f64 [between(0.0, 1e6)] = 900.0;
            /// Revolutions a minute at which the limiter holds it.
            maxRpm: f64 [between(1.0, 1e6)] = 7000.0;
            /// In tonne-metres². More makes it slower to rev.
            engineInertia: f64 [NOT_NEGATIVE] = 0.00015;
            /// Its drag at `maxRpm` with the throttle closed, as a share of `maxTorque`.
            engineBraking: f64 [TORQUE_SHARE] = 0.15;
            /// The share of the engine's torque that reaches the wheels.
            efficiency: f64 [SHARE] = 0.9;
            /// Turns of the engine for each of the gearbox's, in each forward gear.
            gears: Items [numbers(&RATIO, Drivetrain::MOST_GEARS)] = list(&[3.5, 2.1, 1.45, 1.1, 0.88]);
            /// The same for reverse.
            reverseRatio: f64 [RATIO] = 3.4;
            /// Turns of the gearbox for each of the wheels'.
            finalDrive: f64 [RATIO] = 3.7;
            /// Whether it shifts among the forward gears by itself.
            automatic: bool [BOOL] = true;
            /// Seconds without drive in each shift.
            shiftTime: f64 [between(0.0, 60.0)] = 0.2;
            /// The share of the torque that goes to the wheels ahead of the middle. 0 is rear drive.
            frontShare: f64 [SHARE] = 0.0;
            /// The front differential, as a share: 0 is open, 1 is locked, and between is limited slip.
            frontLock: f64 [SHARE] = 0.0;
            /// The same for the rear one.
            rearLock: f64 [SHARE] = 0.3;
            /// The same for the one between the front and the rear.
            centerLock: f64 [SHARE] = 0.3;
            /// Whether it eases the throttle to keep the driven tyres near their peak.
            tractionControl: bool [BOOL] = false;
            /// How far the throttle is open, from 0 to 1.
            throttle [control]: f64 [SHARE] = 0.0;
            /// How far the clutch is pressed, from 0 to 1. Pulling away needs none.
            clutch [control]: f64 [SHARE] = 0.0;
            /// A place in `gears`, 0 for neutral or -1 for reverse. Past the last gear it is the last.
            gear [control]: f64 [between(-1.0, Drivetrain::MOST_GEARS as f64)] = 1.0;
        }
        live {
            /// The engine's revolutions a minute.
            rpm: NUMBER;
            /// The torque that the engine gives now. It is negative while it brakes.
            currentTorque: NUMBER;
        }
        signals {
            /// It went into another gear.
            shifted(gear: NUMBER);
        }
    }
}

impl Drivetrain {
    pub const MOST_GEARS: usize = 32;
}
