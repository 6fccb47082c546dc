//! Values as JSON.

use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};
use serde_json::{Value as Json, json};

use crate::{CFrame, Color, Type, Value};

/// JSON has no infinity, and a maximum force may be that.
const INFINITY: &str = "inf";
/// An attribute says which of these it is.
const ATTRIBUTE_TYPES: [(&str, Type); 6] = [
    ("vector", Type::Vector),
    ("cframe", Type::Frame),
    ("quat", Type::Quat),
    ("color", Type::Color),
    ("vector2", Type::Point),
    ("udim2", Type::UDim2),
];

fn number(number: f64) -> Json {
    match number {
        f64::INFINITY => INFINITY.into(),
        _ if number.fract() == 0.0 && number.abs() < 1e15 => (number as i64).into(),
        _ => number.into(),
    }
}

/// With the fewest digits that read back as the same floats.
fn floats(floats: &[f32]) -> Json {
    floats.iter().map(|float| number(float.to_string().parse().unwrap_or_default())).collect()
}

pub fn to_json(value: &Value) -> Json {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::Number(value) => number(*value),
        Value::Vector(vector) => floats(&vector.to_array()),
        Value::Point(point) => floats(&point.to_array()),
        Value::UDim2(udim) => floats(&udim.to_array()),
        Value::Quat(quat) => floats(&quat.to_array()),
        Value::Color(color) => floats(&color.to_array()[..if color.a == 1.0 { 3 } else { 4 }]),
        Value::Frame(frame) if *frame == CFrame::at(frame.position) => floats(&frame.position.to_array()),
        Value::Frame(frame) => floats(&[&frame.position.to_array()[..], &{ frame.rotation }.to_array()].concat()),
        Value::List(items) => items.iter().map(to_json).collect(),
        Value::Map(numbers) => numbers.iter().map(|(name, &value)| (name.to_string(), number(value))).collect(),
        Value::Raster(raster) => raster.to_text().into(),
        other => other.as_str().into(),
    }
}

/// It still has to be checked against `ty`.
pub fn from_json(json: &Json, ty: &Type) -> Option<Value> {
    if let Type::Optional(inner) = ty {
        return from_json(json, inner);
    }
    let rotation = |parts: [f32; 4]| {
        let parts = Vec4::from(parts);
        if (parts.length_squared() - 1.0).abs() < 1e-5 { Some(parts) } else { parts.try_normalize() }
            .map(Quat::from_vec4)
    };
    let items = match json {
        Json::Array(items) if let Type::Array { item, .. } = ty => {
            return items.iter().map(|own| from_json(own, item)).collect::<Option<_>>().map(Value::List);
        }
        Json::Object(numbers) if *ty == Type::Map => {
            let numbers = numbers.iter().map(|(name, number)| Some((name.as_str().into(), number.as_f64()?)));
            return Some(Value::Map(Arc::new(numbers.collect::<Option<_>>()?)));
        }
        Json::Bool(flag) => return Some((*flag).into()),
        Json::Number(number) => return number.as_f64().map(Value::Number),
        Json::String(text) if text == INFINITY && matches!(ty, Type::Number(_)) => return Some(f64::INFINITY.into()),
        Json::String(text) => return Some(text.as_str().into()),
        other => other.as_array()?.iter().map(|item| Some(item.as_f64()? as f32)).collect::<Option<Vec<_>>>()?,
    };
    Some(match (ty, items.as_slice()) {
        (Type::Vector | Type::Size, &[x, y, z]) => Vec3::new(x, y, z).into(),
        (Type::Point | Type::Length, &[x, y]) => glam::Vec2::new(x, y).into(),
        (Type::UDim2, &[a, b, c, d]) => crate::UDim2::from_array([a, b, c, d]).into(),
        (Type::Color, &[r, g, b]) => Color::rgb(r, g, b).into(),
        (Type::Color, &[r, g, b, a]) => Color { r, g, b, a }.into(),
        (Type::Quat, &[x, y, z, w]) => rotation([x, y, z, w])?.into(),
        (Type::Frame, &[x, y, z]) => CFrame::at(Vec3::new(x, y, z)).into(),
        (Type::Frame, &[x, y, z, a, b, c, d]) => CFrame::new(Vec3::new(x, y, z), rotation([a, b, c, d])?).into(),
        _ => return None,
    })
}

pub fn attribute_to_json(value: &Value) -> Json {
    let index = match value {
        Value::Vector(_) => 0,
        Value::Frame(_) => 1,
        Value::Quat(_) => 2,
        Value::Color(_) => 3,
        Value::Point(_) => 4,
        Value::UDim2(_) => 5,
        _ => return to_json(value),
    };
    json!({ ATTRIBUTE_TYPES[index].0: to_json(value) })
}

/// The type that an attribute says it has, and its value. Nothing for a type that is not known.
pub fn attribute_parts(json: &Json) -> Option<(&'static Type, &Json)> {
    let Some(object) = json.as_object() else { return Some((&Type::Plain, json)) };
    ATTRIBUTE_TYPES.iter().find_map(|(name, ty)| Some((ty, object.get(*name).filter(|_| object.len() == 1)?)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Datum, Limits, Range, Tree};

    const NUMBERS: Type = Type::Array { item: &Type::Number(Range::POSITIVE), least: 0, most: 3 };
    const VECTORS: Type = Type::Array { item: &Type::Vector, least: 0, most: 3 };

    #[test]
    fn lists_and_maps_come_back_from_a_scene_and_from_the_wire() {
        let map = Value::Map(Arc::new([("GRIP".into(), 1.25), ("POWER".into(), 200.0)].into()));
        let (numbers, vectors) = (Value::list([3.5, 0.1]), Value::list([Vec3::X, Vec3::new(0.1, -2.0, 3e6)]));
        for (ty, value) in [(NUMBERS, numbers), (VECTORS, vectors), (VECTORS, Value::List([].into())), (Type::Map, map)]
        {
            assert_eq!(from_json(&to_json(&value), &ty).as_ref(), Some(&value));
            assert_eq!(Datum::of(&value, |_| None).to_value(|_| None), value);
        }
    }

    #[test]
    fn a_refusal_names_the_item() {
        let tree = Tree::new(Limits::default());
        let refusal = |json: Json, ty: Type| ty.check(from_json(&json, &ty).unwrap(), &tree).unwrap_err();
        assert_eq!(refusal(json!([1, -2]), NUMBERS), "item 2 expects a finite number above 0, got -2");
        assert!(refusal(json!([1, 1, 1, 1]), NUMBERS).ends_with("got 4 items"));
        assert_eq!(from_json(&json!([[1, 2]]), &VECTORS), None);
        assert_eq!(from_json(&json!({ "GRIP": "high" }), &Type::Map), None);
    }
}
