//! A sweep as an SVG file, with a small chart for each figure.

use std::path::Path;

use plotters::prelude::*;

use super::report::{Results, Row, reading_in};
use super::sweep::tidy;
use crate::Failure;

const COLUMNS: usize = 3;
const CHART: (u32, u32) = (340, 240);
const FONT: &str = "sans-serif";

pub fn expect_writable(path: &Path) -> Result<(), String> {
    let refusal = |why| Err(format!("cannot write the plot {}: {why}", path.display()));
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        _ if !path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) => {
            refusal("its name must end in .svg")
        }
        Some(folder) if !folder.is_dir() => refusal("its folder does not exist"),
        _ => Ok(()),
    }
}

/// Never empty, and wide enough that noise looks flat.
fn span(values: impl Iterator<Item = f64>, margin: f64) -> std::ops::Range<f64> {
    let (low, high) = values
        .map(|value| (value, value))
        .reduce(|all, next| (all.0.min(next.0), all.1.max(next.1)))
        .unwrap_or_default();
    let margin = ((high - low).max(high.abs()) * margin).max(if low == high { 0.01 } else { 0.0 });
    low - margin..high + margin
}

pub fn write(path: &Path, results: &Results) -> Result<(), Failure> {
    let (mut svg, rows) = (String::new(), results.columns().len().div_ceil(COLUMNS));
    let page = SVGBackend::with_string(&mut svg, (CHART.0 * COLUMNS as u32, CHART.1 * rows as u32)).into_drawing_area();
    page.fill(&WHITE)?;
    // A line for each value of the second number.
    let mut seconds = Vec::from_iter(results.rows.iter().map(|row| row.0.get(1).copied()));
    seconds.truncate(
        seconds.iter().skip(1).position(|second| *second == seconds[0]).map_or(seconds.len(), |index| index + 1),
    );
    for (index, (area, figure)) in page.split_evenly((rows, COLUMNS)).iter().zip(results.columns()).enumerate() {
        let point = |row: &Row| Some((row.0[0], reading_in(row, figure.name).number()?));
        let mut chart = ChartBuilder::on(area)
            .caption(
                if figure.unit.is_empty() {
                    format!("{} (1 is yes)", figure.name)
                } else {
                    format!("{} ({})", figure.name, figure.unit)
                },
                (FONT, 17),
            )
            .margin(12)
            .x_label_area_size(36)
            .y_label_area_size(42)
            .build_cartesian_2d(
                span(results.rows.iter().map(|row| row.0[0]), 0.0),
                span(results.rows.iter().filter_map(point).map(|(_, y)| y), 0.06),
            )?;
        let short = |value: &f64| tidy(*value, 5).to_string();
        chart
            .configure_mesh()
            .max_light_lines(0)
            .x_labels(6)
            .y_labels(6)
            .x_label_formatter(&short)
            .y_label_formatter(&short)
            .label_style((FONT, 14))
            .x_desc(results.names[0])
            .draw()?;
        for (line, second) in seconds.iter().enumerate() {
            let color = HSLColor(0.58 + 0.42 * line as f64 / (seconds.len() - 1).max(1) as f64, 0.75, 0.45);
            let points = results.rows.iter().filter(|row| row.0.get(1) == second.as_ref()).filter_map(point);
            let drawn = chart.draw_series(LineSeries::new(points, color.filled().stroke_width(2)).point_size(2))?;
            if let Some(second) = second {
                drawn
                    .label(format!("{}={second}", results.names[1]))
                    .legend(move |(x, y)| PathElement::new([(x, y), (x + 16, y)], color.stroke_width(2)));
            }
        }
        if index == 0 && results.names.len() > 1 {
            chart.configure_series_labels().label_font((FONT, 14)).background_style(WHITE.mix(0.85)).draw()?;
        }
    }
    page.present()?;
    drop(page);
    std::fs::write(path, svg).map_err(|why| format!("cannot write the plot {}: {why}", path.display()).into())
}
