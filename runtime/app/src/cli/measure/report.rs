//! Measurements as a table, CSV or JSON.

use std::collections::BTreeSet;

use serde_json::Value as Json;
use skidpad_engine::lab::{Figure, Reading, Report};

#[derive(Clone, Copy)]
pub enum Format {
    Table,
    Csv,
    Json,
}

/// The values of the numbers that were varied, and what they gave.
pub type Row = (Vec<f64>, Result<Report, String>);

pub struct Results<'a> {
    /// Of the numbers that were varied.
    pub names: Vec<&'a str>,
    pub rows: Vec<Row>,
}

fn json(figure: &Figure) -> Json {
    match (figure.word(), figure.reading) {
        (Some(word), _) => word.into(),
        (None, Reading::Flag(flag)) => flag.into(),
        (None, reading) => reading.number().into(),
    }
}

fn notes(row: &Row) -> Json {
    Json::from_iter(row.1.iter().flat_map(|report| report.notes.clone()))
}

/// A name from the command line as a cell of CSV. A script's name can be part of it, and may hold anything.
pub fn as_text(name: &str) -> String {
    let name = crate::session::without_formula(name);
    if name.contains([',', '"', '\n', '\r']) { format!("\"{}\"", name.replace('"', "\"\"")) } else { name }
}

pub fn reading_in(row: &Row, name: &str) -> Reading {
    row.1.as_ref().ok().and_then(|figures| figures.get(name)).unwrap_or(Reading::Missing)
}

impl Results<'_> {
    pub fn measured(&self) -> impl Iterator<Item = &Report> {
        self.rows.iter().filter_map(|(_, figures)| figures.as_ref().ok())
    }

    pub fn columns(&self) -> &[Figure] {
        self.measured().next().map_or(&[], |figures| &figures.list)
    }

    fn header(&self) -> impl Iterator<Item = String> {
        self.names.iter().copied().chain(self.columns().iter().map(|figure| figure.name)).map(str::to_owned)
    }

    fn cells<T>(&self, row: &Row, number: fn(f64) -> T, reading: impl Fn(&Figure) -> T) -> Vec<T> {
        row.0
            .iter()
            .copied()
            .map(number)
            .chain(
                self.columns()
                    .iter()
                    .map(|figure| reading(&Figure { reading: reading_in(row, figure.name), ..*figure })),
            )
            .collect()
    }

    /// `is_one` says that it is not a sweep, however short.
    pub fn text(&self, format: Format, is_one: bool) -> String {
        let plain = |value: f64| value.to_string();
        let lines: Vec<String> = match format {
            Format::Json => {
                let mut objects = self.rows.iter().map(|row| {
                    let cells = self.header().zip(self.cells(row, Json::from, json));
                    Json::from_iter(cells.chain([("notes".to_owned(), notes(row))]))
                });
                vec![if is_one { objects.next().unwrap_or_default() } else { objects.collect() }.to_string()]
            }
            Format::Csv => {
                let cell = |figure: &Figure| match json(figure) {
                    Json::Null => String::new(),
                    Json::String(word) => word,
                    json => json.to_string(),
                };
                let rows = self.rows.iter().map(|row| self.cells(row, plain, cell));
                [self.header().map(|name| as_text(&name)).collect()]
                    .into_iter()
                    .chain(rows)
                    .map(|cells| cells.join(","))
                    .collect()
            }
            Format::Table if is_one => {
                let title = self.measured().map(|figures| {
                    let kind = format!("{:?}", figures.kind).to_lowercase();
                    format!("{}, {} {kind}", figures.name, if kind.starts_with('a') { "an" } else { "a" })
                });
                let numbers = self.names.iter().zip(&self.rows[0].0).map(|(name, value)| format!("{name} = {value}"));
                let width = self.columns().iter().map(|figure| figure.name.len()).max().unwrap_or(0).max(21);
                let figures = self.columns().iter().map(|figure| {
                    let after = self.measured().find_map(|report| report.note(figure.name)).unwrap_or(figure.unit);
                    format!("  {:<width$}{:>11}  {after}", figure.name, figure.text()).trim_end().to_owned()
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
                let rows = self.rows.iter().map(|row| self.cells(row, plain, Figure::text));
                let table = Vec::from_iter([self.header().collect(), units.collect()].into_iter().chain(rows));
                let widths = Vec::from_iter(
                    (0..table[0].len())
                        .map(|column| table.iter().map(|row| row[column].chars().count()).max().unwrap_or(0)),
                );
                let line = |row: &Vec<String>| {
                    Vec::from_iter(row.iter().zip(&widths).map(|(cell, width)| format!("{cell:>width$}"))).join("  ")
                };
                let notes = BTreeSet::from_iter(self.measured().flat_map(|report| &report.notes));
                table
                    .iter()
                    .map(line)
                    .chain(notes.into_iter().map(|(name, why)| format!("No {name} where {why}.")))
                    .collect()
            }
        };
        lines.join("\n")
    }
}
