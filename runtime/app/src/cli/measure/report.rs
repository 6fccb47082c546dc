//! Measurements as a table, CSV or JSON.

use serde_json::Value as Json;
use skidpad_engine::lab::{Figure, Figures, Reading};

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// The values of the numbers that were varied, and what they gave.
pub type Row = (Vec<f64>, Result<Figures, String>);

pub struct Results<'a> {
    /// Of the numbers that were varied.
    pub names: Vec<&'a str>,
    pub rows: Vec<Row>,
}

fn json(reading: Reading) -> Json {
    if let Reading::Flag(flag) = reading { flag.into() } else { reading.number().into() }
}

pub fn reading_in(row: &Row, name: &str) -> Reading {
    row.1.as_ref().ok().and_then(|figures| figures.get(name)).unwrap_or(Reading::Missing)
}

impl Results<'_> {
    pub fn measured(&self) -> impl Iterator<Item = &Figures> {
        self.rows.iter().filter_map(|(_, figures)| figures.as_ref().ok())
    }

    pub fn columns(&self) -> &[Figure] {
        self.measured().next().map_or(&[], |figures| &figures.list)
    }

    fn header(&self) -> impl Iterator<Item = String> {
        self.names.iter().copied().chain(self.columns().iter().map(|figure| figure.name)).map(str::to_owned)
    }

    fn cells<T>(&self, row: &Row, number: fn(f64) -> T, reading: impl Fn(Reading) -> T) -> Vec<T> {
        row.0
            .iter()
            .copied()
            .map(number)
            .chain(self.columns().iter().map(|figure| reading(reading_in(row, figure.name))))
            .collect()
    }

    /// `is_one` says that it is not a sweep, however short.
    pub fn text(&self, format: Format, is_one: bool) -> String {
        let plain = |value: f64| value.to_string();
        let lines: Vec<String> = match format {
            Format::Json => {
                let mut objects =
                    self.rows.iter().map(|row| Json::from_iter(self.header().zip(self.cells(row, Json::from, json))));
                vec![if is_one { objects.next().unwrap_or_default() } else { objects.collect() }.to_string()]
            }
            Format::Csv => {
                let cell = |reading| {
                    Some(json(reading)).filter(|json| !json.is_null()).map_or(String::new(), |json| json.to_string())
                };
                let rows = self.rows.iter().map(|row| self.cells(row, plain, cell));
                [self.header().collect()].into_iter().chain(rows).map(|cells| cells.join(",")).collect()
            }
            Format::Table if is_one => {
                let title = self
                    .measured()
                    .map(|figures| format!("{}, a {}", figures.name, format!("{:?}", figures.kind).to_lowercase()));
                let numbers = self.names.iter().zip(&self.rows[0].0).map(|(name, value)| format!("{name} = {value}"));
                let figures = self.columns().iter().map(|Figure { name, unit, reading }| {
                    format!("  {name:<22}{reading:>9}  {unit}").trim_end().to_owned()
                });
                numbers.chain(title).chain(figures).collect()
            }
            Format::Table => {
                let units = self
                    .names
                    .iter()
                    .map(|_| "")
                    .chain(self.columns().iter().map(|figure| figure.unit))
                    .map(str::to_owned);
                let rows = self.rows.iter().map(|row| self.cells(row, plain, |reading| reading.to_string()));
                let table = Vec::from_iter([self.header().collect(), units.collect()].into_iter().chain(rows));
                let widths = Vec::from_iter(
                    (0..table[0].len())
                        .map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)),
                );
                let line = |row: &Vec<String>| {
                    Vec::from_iter(row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"))).join("  ")
                };
                table.iter().map(line).collect()
            }
        };
        lines.join("\n")
    }
}
