//! Values as serde sees them.

use glam::Quat;
use serde::{Deserialize, Serialize};

use crate::{CFrame, Color, InstanceId, UDim2, Value};

/// A [`Value`] that names instances by a number.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Datum {
    Nil,
    Bool(bool),
    Number(f64),
    /// JSON has none.
    Infinity,
    Text(String),
    Vector([f32; 3]),
    Frame([f32; 3], [f32; 4]),
    Quat([f32; 4]),
    Color([f32; 4]),
    Point([f32; 2]),
    Udim2([f32; 4]),
    Instance(u64),
}

impl Datum {
    /// A list becomes nil.
    pub fn of(value: &Value, number_of: impl FnOnce(InstanceId) -> Option<u64>) -> Self {
        match *value {
            Value::Nil | Value::List(_) => Self::Nil,
            Value::Bool(flag) => Self::Bool(flag),
            Value::Number(f64::INFINITY) => Self::Infinity,
            Value::Number(number) => Self::Number(number),
            Value::Text(ref text) => Self::Text(text.to_string()),
            Value::Choice(word) => Self::Text(word.to_owned()),
            Value::Vector(vector) => Self::Vector(vector.into()),
            Value::Frame(frame) => Self::Frame(frame.position.into(), { frame.rotation }.to_array()),
            Value::Quat(quat) => Self::Quat(quat.to_array()),
            Value::Color(color) => Self::Color(color.to_array()),
            Value::Point(point) => Self::Point(point.into()),
            Value::UDim2(udim) => Self::Udim2(udim.to_array()),
            Value::Instance(id) => number_of(id).map_or(Self::Nil, Self::Instance),
        }
    }

    /// It still has to be checked against its property's type.
    pub fn to_value(&self, instance: impl FnOnce(u64) -> Option<InstanceId>) -> Value {
        let turn = |parts| Some(Quat::from_array(parts)).filter(|quat| quat.is_normalized());
        match *self {
            Self::Nil => Value::Nil,
            Self::Bool(flag) => flag.into(),
            Self::Number(number) => number.into(),
            Self::Infinity => f64::INFINITY.into(),
            Self::Text(ref text) => text.as_str().into(),
            Self::Vector(vector) => Value::Vector(vector.into()),
            Self::Frame(position, rotation) => {
                turn(rotation).map(|rotation| CFrame::new(position.into(), rotation)).into()
            }
            Self::Quat(rotation) => turn(rotation).into(),
            Self::Color([r, g, b, a]) => Color { r, g, b, a }.into(),
            Self::Point(point) => Value::Point(point.into()),
            Self::Udim2(numbers) => UDim2::from_array(numbers).into(),
            Self::Instance(number) => instance(number).into(),
        }
    }
}
