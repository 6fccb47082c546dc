//! The declared type of a property or argument, and the check of a value against it.

use std::fmt;

use crate::ground::{Raster, built_in_name};
use crate::{CFrame, Class, Tree, Value, did_you_mean};

/// Beyond this, single-precision geometry overflows when it is squared and summed.
const LARGEST_COORDINATE: f32 = 1e12;

/// The numbers that are allowed. NaN never is, and infinity only when `max` is infinite.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub min: f64,
    pub max: f64,
}

impl Range {
    pub const ANY: Self = Self::new(f64::NEG_INFINITY, f64::INFINITY);
    pub const FINITE: Self = Self::new(f64::MIN, f64::MAX);
    pub const NOT_NEGATIVE: Self = Self::new(0.0, f64::MAX);
    pub const POSITIVE: Self = Self::new(f64::MIN_POSITIVE, f64::MAX);
    /// For a maximum force, torque or speed, which may be `math.huge`.
    pub const CEILING: Self = Self::new(0.0, f64::INFINITY);

    pub const fn new(min: f64, max: f64) -> Self {
        Self { min, max }
    }

    #[inline]
    pub fn contains(self, number: f64) -> bool {
        number >= self.min && number <= self.max
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::ANY => f.write_str("a number"),
            Self::FINITE => f.write_str("a finite number"),
            Self::NOT_NEGATIVE => f.write_str("a finite number, 0 or more"),
            Self::POSITIVE => f.write_str("a finite number above 0"),
            Self::CEILING => f.write_str("a number, 0 or more"),
            Self { min, max } => write!(f, "a number from {min} to {max}"),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Bool,
    Number(Range),
    Text,
    Vector,
    /// A vector whose three sides are above zero.
    Size,
    Frame,
    Quat,
    Color,
    Point,
    UDim2,
    /// Points on the screen. Scripts may give a UDim, which is held as a Vector2 of its scale and offset if it has a scale.
    Length,
    Choice(&'static [&'static str]),
    Instance(Class),
    /// The name of a class.
    ClassName,
    /// Nil, or any value that is not an instance or a table.
    Plain,
    Optional(&'static Type),
    List(&'static Type),
    /// A list of numbers or of vectors that a property can hold, with that many items.
    Array {
        item: &'static Type,
        least: usize,
        most: usize,
    },
    /// Finite numbers by name.
    Map,
    /// The name of a material. Only a script's is checked, since a scene or a server may name one before it is made.
    Material,
    /// A Terrain's heights or paint, which scripts and scenes hold as text.
    Raster,
    /// A table with named fields, held as a list in this order.
    Record(&'static [(&'static str, Type)]),
    /// Something that only Luau can hold, such as a function, written as its Luau type.
    Luau(&'static str),
}

impl Type {
    /// In a map.
    pub const MOST_NAMES: usize = 1000;
    const LONGEST_NAME: usize = 100;

    /// Returns the value in its stored form, or the rest of a sentence that says what was wrong.
    #[inline]
    pub fn check(&self, value: Value, tree: &Tree) -> Result<Value, String> {
        match (self, &value) {
            (Self::Number(range), Value::Number(number)) if range.contains(*number) => Ok(value),
            _ => self.check_any(value, tree),
        }
    }

    fn check_any(&self, value: Value, tree: &Tree) -> Result<Value, String> {
        let fits = match (self, &value) {
            (Self::Optional(_), Value::Nil) | (Self::Bool, Value::Bool(_)) | (Self::Text, Value::Text(_)) => true,
            (Self::Material, Value::Text(name)) => {
                return Ok(built_in_name(name).filter(|own| **own != **name).map_or(value, Into::into));
            }
            (Self::Raster, Value::Raster(_)) => true,
            (Self::Raster, Value::Text(text)) => {
                let raster = Raster::from_text(text)
                    .ok_or_else(|| self.refusal("text that is damaged or from a newer Skidpad"))?;
                return Ok(Value::Raster(raster.into()));
            }
            (Self::Length, Value::Point(length)) if length.x == 0.0 => return self.check(length.y.into(), tree),
            (Self::Length, Value::Number(_) | Value::Point(_)) => is_sound(&value),
            (Self::Optional(inner), _) => return inner.check(value, tree),
            (Self::Number(range), Value::Number(number)) => range.contains(*number),
            (Self::Size, Value::Vector(size)) => size.min_element() > 0.0 && is_sound(&value),
            (Self::Vector, Value::Vector(_))
            | (Self::Frame, Value::Frame(_))
            | (Self::Quat, Value::Quat(_))
            | (Self::Point, Value::Point(_))
            | (Self::UDim2, Value::UDim2(_))
            | (Self::Color, Value::Color(_)) => is_sound(&value),
            (Self::Plain, Value::Instance(_) | Value::List(_) | Value::Map(_) | Value::Raster(_)) => false,
            (Self::Plain, _) => is_sound(&value),
            (Self::Choice(words), Value::Text(_) | Value::Choice(_)) => {
                let given = value.as_str().unwrap_or_default();
                // Roblox's names of enum items start with a capital.
                return match words
                    .iter()
                    .find(|word| word.eq_ignore_ascii_case(given) && word.get(1..) == given.get(1..))
                {
                    Some(word) => Ok(Value::Choice(word)),
                    None => Err(self.refusal(&value.to_string()) + &did_you_mean(given, *words)),
                };
            }
            (Self::ClassName, Value::Text(name)) => {
                return Class::named(name)
                    .map(|_| value.clone())
                    .map_err(|unknown| format!("expects a class name: {unknown}"));
            }
            (Self::Instance(class), Value::Instance(id)) => tree.is_a(*id, *class),
            (&Self::Array { item, least, most }, Value::List(items)) => {
                if !(least..=most).contains(&items.len()) {
                    return Err(self.refusal(&format!("{} items", items.len())));
                }
                for (own, position) in items.iter().zip(1..) {
                    item.check(own.clone(), tree).map_err(|why| format!("item {position} {why}"))?;
                }
                true
            }
            (Self::Map, Value::Map(numbers)) => {
                if let Some((name, number)) = numbers.iter().find(|(_, number)| !number.is_finite()) {
                    return Err(format!("expects a finite number for {name}, got {number}"));
                }
                if numbers.len() > Self::MOST_NAMES || numbers.keys().any(|name| name.len() > Self::LONGEST_NAME) {
                    return Err(format!(
                        "holds at most {} names, each of up to {} bytes",
                        Self::MOST_NAMES,
                        Self::LONGEST_NAME
                    ));
                }
                true
            }
            // Their items are checked one by one as the table is read.
            (Self::List(_) | Self::Record(_), Value::List(_)) => true,
            _ => false,
        };
        match value {
            _ if fits => Ok(value),
            Value::Instance(id) if tree.is_known(id) => {
                Err(self.refusal(&format!("the {} \"{}\"", tree.class(id).name(), tree.name(id))))
            }
            _ => Err(self.refusal(&describe(&value))),
        }
    }

    /// The rest of a sentence that refuses `given`.
    pub fn refusal(&self, given: &str) -> String {
        format!("expects {self}, got {given}")
    }

    /// The type as Luau writes it.
    pub fn luau(&self) -> String {
        match self {
            Self::Bool => "boolean".into(),
            Self::Number(_) => "number".into(),
            Self::Text | Self::ClassName | Self::Material | Self::Raster => "string".into(),
            Self::Vector | Self::Size => "Vector3".into(),
            Self::Frame => "CFrame".into(),
            Self::Quat => "Quat".into(),
            Self::Color => "Color".into(),
            Self::Point => "Vector2".into(),
            Self::UDim2 => "UDim2".into(),
            Self::Length => "number | UDim".into(),
            Self::Choice(words) => quoted(words, " | "),
            Self::Instance(class) => class.name().into(),
            Self::Plain => "any".into(),
            Self::Optional(inner @ (Self::Choice(_) | Self::Luau(_))) => format!("({})?", inner.luau()),
            Self::Optional(inner) => format!("{}?", inner.luau()),
            Self::List(item) | Self::Array { item, .. } => format!("{{ {} }}", item.luau()),
            Self::Map => "{ [string]: number }".into(),
            Self::Record(fields) => {
                let fields: Vec<_> = fields.iter().map(|(name, ty)| format!("{name}: {}", ty.luau())).collect();
                format!("{{ {} }}", fields.join(", "))
            }
            Self::Luau(text) => (*text).into(),
        }
    }
}

fn quoted(words: &[&str], separator: &str) -> String {
    words.iter().map(|word| format!("\"{word}\"")).collect::<Vec<_>>().join(separator)
}

/// Whether every number inside is one that geometry can work with.
fn is_sound(value: &Value) -> bool {
    let within = |vector: glam::Vec3| vector.abs().cmple(glam::Vec3::splat(LARGEST_COORDINATE)).all();
    match value {
        Value::Number(number) => number.is_finite(),
        Value::Vector(vector) => within(*vector),
        Value::Frame(frame) => within(frame.position) && frame.rotation.is_finite(),
        Value::Quat(quat) => quat.is_finite(),
        Value::Point(point) => within(point.extend(0.0)),
        Value::UDim2(udim) => within(udim.scale.extend(0.0)) && within(udim.offset.extend(0.0)),
        Value::Color(color) => color.to_array().iter().all(|channel| channel.is_finite()),
        _ => true,
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Text(text) if text.len() > 60 => "a string".into(),
        Value::Text(_) => format!("the string {value}"),
        Value::Vector(position) | Value::Frame(CFrame { position, .. })
            if position.is_finite() && position.abs().max_element() > LARGEST_COORDINATE =>
        {
            format!("one with a number beyond the limit of {LARGEST_COORDINATE:e}")
        }
        _ => value.to_string(),
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("a boolean"),
            Self::Number(range) => range.fmt(f),
            Self::Text => f.write_str("a string"),
            Self::Vector => f.write_str("a finite Vector3"),
            Self::Size => f.write_str("a finite Vector3 with every side above 0"),
            Self::Frame | Self::Quat | Self::Color | Self::Point | Self::UDim2 => write!(f, "a finite {}", self.luau()),
            Self::Choice(words) => write!(f, "one of {}", quoted(words, ", ")),
            Self::Instance(class) if class.name().starts_with(['A', 'E', 'I', 'O']) => write!(f, "an {}", class.name()),
            Self::Instance(class) => write!(f, "a {}", class.name()),
            Self::Length => f.write_str("a finite number of points, or a UDim"),
            Self::ClassName => f.write_str("a class name"),
            Self::Material => f.write_str("the name of a material"),
            Self::Raster => f.write_str("a Terrain's `sculpted` or `painted`"),
            Self::Plain => f.write_str(
                "nil, a boolean, a string, or a finite number, Vector3, CFrame, Quat, Color, Vector2 or UDim2",
            ),
            Self::Optional(inner) => inner.fmt(f),
            Self::List(_) | Self::Record(_) => write!(f, "a table {}", self.luau()),
            Self::Array { item, least, most } => write!(f, "a list of {least} to {most} items, each {item}"),
            Self::Map => f.write_str("a table of numbers by name, such as { GRIP = 1.2 }"),
            Self::Luau(text) => f.write_str(text),
        }
    }
}
