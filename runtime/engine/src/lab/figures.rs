use std::fmt;

use super::Kind;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reading {
    Number(f64),
    Flag(bool),
    /// A [`Report`] says why.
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

/// [`Figures`], with what has to be said of them in words.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    pub figures: Figures,
    /// Why each figure that is missing is.
    pub notes: Vec<(&'static str, String)>,
}

/// A measurement, or why there is none.
pub(super) type Found<T = f32> = Result<T, &'static str>;

/// The words for a `limitBalance` of -1, 0 and 1.
const BALANCES: [&str; 3] = ["oversteer", "neutral", "understeer"];

/// Collects figures.
#[derive(Default)]
pub(super) struct Sheet {
    pub list: Vec<Figure>,
    pub notes: Vec<(&'static str, String)>,
}

impl Sheet {
    pub fn number(&mut self, name: &'static str, unit: &'static str, value: Result<f32, impl ToString>) {
        let reading = match value {
            Ok(value) if value.is_finite() => Reading::Number((f64::from(value) * 1e4).round() / 1e4 + 0.0),
            Ok(_) => return self.number(name, unit, Err("its motion was too wild to measure")),
            Err(why) => {
                self.notes.push((name, why.to_string()));
                Reading::Missing
            }
        };
        self.list.push(Figure { name, unit, reading });
    }

    pub fn known(&mut self, name: &'static str, unit: &'static str, value: f32) {
        self.number(name, unit, Found::Ok(value));
    }

    pub fn flag(&mut self, name: &'static str, flag: bool) {
        self.list.push(Figure { name, unit: "", reading: Reading::Flag(flag) });
    }
}

impl Figure {
    /// What its number stands for, if it is one of a few words.
    pub fn word(&self) -> Option<&'static str> {
        let number = self.reading.number().filter(|_| self.name == "limitBalance")?;
        BALANCES.get((number + 1.0) as usize).copied()
    }

    /// Its value, for people.
    pub fn text(&self) -> String {
        self.word().map_or_else(|| self.reading.to_string(), str::to_owned)
    }
}

impl Report {
    pub fn note(&self, name: &str) -> Option<&str> {
        self.notes.iter().find(|(own, _)| *own == name).map(|(_, why)| why.as_str())
    }
}

impl std::ops::Deref for Report {
    type Target = Figures;

    fn deref(&self) -> &Figures {
        &self.figures
    }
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
