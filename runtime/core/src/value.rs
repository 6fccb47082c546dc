//! What a property, an attribute or an argument can hold.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use glam::{Quat, Vec2, Vec3};

use crate::ground::Raster;
use crate::{CFrame, Color, InstanceId, UDim2};

/// Numbers by name.
pub type NumberMap = Arc<BTreeMap<Arc<str>, f64>>;

/// A Rust type that one kind of [`Value`] holds.
pub trait FromValue: Sized + Into<Value> {
    fn from_value(value: &Value) -> Option<Self>;
}

/// For a property that may hold more than one kind.
impl FromValue for Value {
    fn from_value(value: &Value) -> Option<Self> {
        Some(value.clone())
    }
}

macro_rules! values {
    ($($variant:ident($rust:ty) = $name:literal,)*) => {
        #[derive(Clone, Debug, Default, PartialEq)]
        pub enum Value {
            #[default]
            Nil,
            /// One word of an enum property's list.
            Choice(&'static str),
            $($variant($rust),)*
        }

        impl Value {
            /// The type's name as scripts know it.
            pub fn type_name(&self) -> &'static str {
                match self {
                    Self::Nil => "nil",
                    Self::Choice(_) => "string",
                    $(Self::$variant(_) => $name,)*
                }
            }
        }

        $(
            impl From<$rust> for Value {
                #[inline]
                fn from(value: $rust) -> Self {
                    Self::$variant(value)
                }
            }

            impl FromValue for $rust {
                #[inline]
                fn from_value(value: &Value) -> Option<Self> {
                    match value {
                        Value::$variant(inner) => Some(Clone::clone(inner)),
                        _ => None,
                    }
                }
            }
        )*
    };
}

values! {
    Bool(bool) = "boolean",
    Number(f64) = "number",
    Text(Arc<str>) = "string",
    Vector(Vec3) = "Vector3",
    Frame(CFrame) = "CFrame",
    Quat(Quat) = "Quat",
    Color(Color) = "Color",
    Point(Vec2) = "Vector2",
    UDim2(UDim2) = "UDim2",
    Instance(InstanceId) = "Instance",
    List(Arc<[Value]>) = "table",
    Map(NumberMap) = "table",
    Raster(Arc<Raster>) = "string",
}

impl Value {
    /// The contents, if they are a `T`.
    #[inline]
    pub fn get<T: FromValue>(&self) -> Option<T> {
        T::from_value(self)
    }

    /// The scale and the offset of a [`Type::Length`](crate::Type::Length).
    pub fn length(&self) -> Vec2 {
        self.get().unwrap_or_else(|| Vec2::Y * self.get::<f64>().unwrap_or_default() as f32)
    }

    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Choice(word) => Some(word),
            _ => None,
        }
    }

    /// The items of a list; nothing for any other value.
    pub fn items(&self) -> &[Value] {
        match self {
            Self::List(items) => items,
            _ => &[],
        }
    }

    pub fn list<T: Into<Value>>(items: impl IntoIterator<Item = T>) -> Self {
        Self::List(items.into_iter().map(Into::into).collect())
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f32> for Value {
    fn from(number: f32) -> Self {
        Self::Number(number.into())
    }
}

impl<T: Into<Value>> From<Option<T>> for Value {
    #[inline]
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Nil, Into::into)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    #[inline]
    fn from_value(value: &Value) -> Option<Self> {
        Some(T::from_value(value))
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Nil => f.write_str("nil"),
            Self::Bool(flag) => flag.fmt(f),
            Self::Number(number) if number.is_finite() && number.abs() >= 1e15 => write!(f, "{number:e}"),
            Self::Number(number) => number.fmt(f),
            Self::Text(text) => write!(f, "{text:?}"),
            Self::Choice(word) => write!(f, "{word:?}"),
            Self::Vector(Vec3 { x, y, z }) => write!(f, "vec3({x}, {y}, {z})"),
            Self::Frame(frame) => frame.fmt(f),
            Self::Quat(quat) => write!(f, "quat({}, {}, {}, {})", quat.x, quat.y, quat.z, quat.w),
            Self::Color(color) => color.fmt(f),
            Self::Point(Vec2 { x, y }) => write!(f, "Vector2.new({x}, {y})"),
            Self::UDim2(udim) => udim.fmt(f),
            Self::Instance(_) => f.write_str(self.type_name()),
            Self::Raster(raster) => write!(f, "{raster:?}"),
            Self::List(items) => write_table(f, items.iter().map(Self::to_string)),
            Self::Map(numbers) => write_table(f, numbers.iter().map(|(name, number)| format!("{name} = {number}"))),
        }
    }
}

/// As Luau writes it, and cut short so that it fits a message.
fn write_table(f: &mut fmt::Formatter, entries: impl ExactSizeIterator<Item = String>) -> fmt::Result {
    const MOST_SHOWN: usize = 12;
    let ending = match entries.len() {
        0 => return f.write_str("{}"),
        1..=MOST_SHOWN => "",
        _ => ", …",
    };
    write!(f, "{{ {}{ending} }}", Vec::from_iter(entries.take(MOST_SHOWN)).join(", "))
}

/// Declares an enum that scripts see as one of a list of words.
macro_rules! choice {
    ($(#[$meta:meta])* $name:ident { $($variant:ident = $word:literal),+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name { $($variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];
            pub const WORDS: &[&str] = &[$($word),+];
        }

        impl From<$name> for $crate::Value {
            fn from(choice: $name) -> Self {
                Self::Choice($name::WORDS[choice as usize])
            }
        }

        impl $crate::FromValue for $name {
            fn from_value(value: &$crate::Value) -> Option<Self> {
                match value.as_str()? {
                    $($word => Some(Self::$variant),)+
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use choice;
