//! What a player is pressing.

use skidpad_core::Value;

/// People and bots differ only in who fills this in.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Input {
    /// From -1 to 1, like `right`.
    pub forward: f64,
    pub right: f64,
    pub jump: bool,
    pub interact: bool,
    /// On foot, the direction that `forward` means, in radians about Y from -Z. The character turns to
    /// face where it goes. Without one, `forward` is the way that it faces, and it does not turn.
    pub heading: Option<f32>,
    /// `right` comes from a device that plays the seat's SpringEffects itself.
    pub has_force_feedback: bool,
}

impl Input {
    /// From the fields of the table given to `setInput`.
    pub(crate) fn from_fields(fields: &[Value]) -> Self {
        let number = |index| fields.get(index).and_then(Value::get).unwrap_or(0.0);
        let flag = |index| fields.get(index).and_then(Value::get).unwrap_or(false);
        Self { forward: number(0), right: number(1), jump: flag(2), interact: flag(3), ..Self::default() }
    }

    pub(super) fn in_range(self) -> Self {
        let heading = self.heading.filter(|heading| heading.is_finite());
        Self { forward: axis(self.forward, -1.0), right: axis(self.right, -1.0), heading, ..self }
    }
}

/// The controls that only a VehicleSeat has, beside an [`Input`]. Each counts as the seat's member of that name does.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "camelCase", default)]
#[non_exhaustive]
pub struct DriverInput {
    /// The seat gets the more of this and a positive `forward`, and likewise for `brake`.
    pub accelerator: f64,
    pub brake: f64,
    pub handbrake: f64,
    pub clutch: f64,
    pub shift: f64,
    pub rudder: f64,
    /// Without one, `shift` moves the seat's lever.
    pub lever: Option<f64>,
    pub recover: bool,
    pub steer_is_analog: bool,
}

/// Within `least` and 1, and 0 for what is no number.
fn axis(value: f64, least: f64) -> f64 {
    if value.is_nan() { 0.0 } else { value.clamp(least, 1.0) }
}

impl DriverInput {
    /// From the fields of the table given to `setInput`.
    pub(crate) fn from_fields(fields: &[Value]) -> Self {
        let given = |index| fields.get(index).and_then(Value::get);
        let [accelerator, brake, handbrake, clutch, shift, rudder] =
            [4, 5, 6, 7, 8, 9].map(|index| given(index).unwrap_or(0.0));
        let recover = fields.get(11) == Some(&true.into());
        Self { accelerator, brake, handbrake, clutch, shift, rudder, lever: given(10), recover, steer_is_analog: false }
    }

    pub(super) fn in_range(self) -> Self {
        Self {
            accelerator: axis(self.accelerator, 0.0),
            brake: axis(self.brake, 0.0),
            handbrake: axis(self.handbrake, 0.0),
            clutch: axis(self.clutch, 0.0),
            shift: axis(self.shift, -1.0).round() + 0.0,
            rudder: axis(self.rudder, -1.0),
            lever: self.lever.map(|lever| axis(lever, 0.0)),
            ..self
        }
    }
}
