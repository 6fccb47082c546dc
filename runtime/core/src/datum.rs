//! Values as serde sees them.

use std::sync::Arc;

use glam::{Quat, Vec3};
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
    // Lists are flat, so that nothing has to recurse over what a stranger sent.
    Numbers(Vec<f64>),
    Vectors(Vec<[f32; 3]>),
    Map(Vec<(String, f64)>),
}

impl Datum {
    /// Of a list, only numbers or vectors are kept, which is all that a property can hold.
    pub fn of(value: &Value, number_of: impl FnOnce(InstanceId) -> Option<u64>) -> Self {
        match *value {
            Value::Nil => Self::Nil,
            Value::List(ref items) if matches!(items.first(), Some(Value::Vector(_))) => {
                Self::Vectors(items.iter().filter_map(Value::get::<Vec3>).map(Into::into).collect())
            }
            Value::List(ref items) => Self::Numbers(items.iter().filter_map(Value::get).collect()),
            Value::Map(ref numbers) => {
                Self::Map(numbers.iter().map(|(name, &number)| (name.to_string(), number)).collect())
            }
            Value::Raster(ref raster) => Self::Text(raster.to_text()),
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
            Self::Numbers(ref numbers) => Value::list(numbers.iter().copied()),
            Self::Vectors(ref vectors) => Value::list(vectors.iter().copied().map(Vec3::from)),
            Self::Map(ref numbers) => {
                Value::Map(Arc::new(numbers.iter().map(|(name, number)| (name.as_str().into(), *number)).collect()))
            }
        }
    }
}
