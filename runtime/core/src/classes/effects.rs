//! Force feedback.

use glam::DVec2;

use super::Instance;
use super::prelude::*;
use crate::Tree;

const UNSIGNED: Type = between(0.0, SpringEffect::FULL);

class! {
    /// A spring on the driver's steering, when it is inside a VehicleSeat. Several add up. Positions and
    /// forces count to 10000.
    SpringEffect: Instance {
        stored {
            /// Where it pulls to, along `direction`.
            center: f64 [SpringEffect::SIGNED] = 0.0;
            /// Its force at a distance of 10000 on the positive side. A negative one pushes away.
            positiveCoefficient: f64 [SpringEffect::SIGNED] = SpringEffect::FULL;
            /// The same for the negative side.
            negativeCoefficient: f64 [SpringEffect::SIGNED] = SpringEffect::FULL;
            /// The most force on the positive side.
            positiveSaturation: f64 [UNSIGNED] = SpringEffect::FULL;
            /// The most force on the negative side.
            negativeSaturation: f64 [UNSIGNED] = SpringEffect::FULL;
            /// How far to each side of `center` there is no force.
            deadband: f64 [UNSIGNED] = 0.0;
            /// Scales the whole force.
            gain: f64 [UNSIGNED] = SpringEffect::FULL;
            /// Degrees from +X, which is right, towards +Y, which is back.
            direction: f64 [NUMBER] = 0.0;
            /// Seconds that it acts for, from when a driver first feels it. Writing another value starts them again.
            duration: f64 [CEILING] = f64::INFINITY;
            /// Whether it gives any force.
            enabled: bool [BOOL] = true;
        }
        methods {
            /// The force's x and y, with the wheel or stick at that position.
            forceAt(x: NUMBER, y: Type::Optional(&NUMBER)) -> NUMBER, NUMBER;
        }
    }
}

impl SpringEffect {
    /// The end of the travel, and the greatest force.
    pub const FULL: f64 = 10000.0;
    pub(crate) const SIGNED: Type = between(-Self::FULL, Self::FULL);
}

/// A SpringEffect's force, with its gain worked in. Pairs hold the negative side first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringCurve {
    pub axis: DVec2,
    pub center: f64,
    pub deadband: f64,
    /// Force for each unit of distance.
    pub slopes: [f64; 2],
    pub saturations: [f64; 2],
}

impl SpringCurve {
    pub fn of(tree: &Tree, effect: InstanceId) -> Self {
        let get = |property| tree.get(effect, property);
        let gain =
            if tree.get(effect, SpringEffect::enabled) { get(SpringEffect::gain) / SpringEffect::FULL } else { 0.0 };
        let axis = DVec2::from_angle(get(SpringEffect::direction).rem_euclid(360.0).to_radians());
        Self {
            // A quarter turn leaves nothing on the other axis.
            axis: axis.map(|part| if part.abs() < 1e-12 { 0.0 } else { part }),
            center: get(SpringEffect::center),
            deadband: get(SpringEffect::deadband),
            slopes: [SpringEffect::negativeCoefficient, SpringEffect::positiveCoefficient]
                .map(|side| get(side) / SpringEffect::FULL * gain),
            saturations: [SpringEffect::negativeSaturation, SpringEffect::positiveSaturation]
                .map(|side| get(side) * gain),
        }
    }

    pub fn force_at(&self, position: DVec2) -> DVec2 {
        let offset = position.dot(self.axis).clamp(-1e300, 1e300) - self.center;
        let side = usize::from(offset > 0.0);
        let pull = (self.slopes[side] * (offset.abs() - self.deadband).max(0.0))
            .clamp(-self.saturations[side], self.saturations[side]);
        self.axis * (-offset.signum() * pull) + 0.0
    }

    /// Whether it can turn a wheel at all.
    pub fn steers(&self) -> bool {
        self.axis.x != 0.0 && (0..2).any(|side| self.slopes[side] != 0.0 && self.saturations[side] != 0.0)
    }
}
