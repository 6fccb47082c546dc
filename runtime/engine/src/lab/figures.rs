use std::fmt;

use super::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    Flag(bool),
    /// The manoeuvre ran out of time, or the vehicle turned over.
    Missing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figure {
    pub name: &'static str,
    pub unit: &'static str,
    pub reading: Reading,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Figures {
    /// The vehicle's.
    pub name: String,
    pub kind: Kind,
    pub list: Vec<Figure>,
    pub script_errors: u64,
    /// The values of [`SEAT_NUMBERS`](super::SEAT_NUMBERS).
    pub seat: [f64; 3],
}

pub(super) fn figure(name: &'static str, unit: &'static str, value: impl Into<Option<f32>>) -> Figure {
    let rounded =
        value.into().filter(|value| value.is_finite()).map(|value| (f64::from(value) * 1e4).round() / 1e4 + 0.0);
    Figure { name, unit, reading: rounded.map_or(Reading::Missing, Reading::Number) }
}

impl Reading {
    /// A flag is 0 or 1.
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Flag(flag) => Some(flag.into()),
            Self::Missing => None,
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&match *self {
            Self::Number(number) => format!("{number:.0$}", if number.abs() < 1.0 { 3 } else { 2 }),
            Self::Flag(flag) => if flag { "yes" } else { "no" }.into(),
            Self::Missing => "-".into(),
        })
    }
}

impl Figures {
    pub fn get(&self, name: &str) -> Option<Reading> {
        self.list.iter().find(|figure| figure.name == name).map(|figure| figure.reading)
    }
}
