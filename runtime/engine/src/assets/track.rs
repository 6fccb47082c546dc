//! Track files: a road's points as CSV, however a spreadsheet saved them.

use std::sync::Arc;

use glam::{Vec3, Vec3Swizzles};
use skidpad_core::classes::Road;
use skidpad_core::ground::{CLOSEST_POINTS, Track, Waypoint, check_points};

use super::Loader;

/// Ends that are this near, in metres, always close a track.
const NEAR_ENDS: f32 = 20.0;

pub const LOADER: Loader = Loader {
    noun: "track",
    stand_in: "the Road goes by its `points`",
    properties: &[Road::track.id],
    extensions: &["csv", "tsv", "txt"],
    companions: &[],
    most_bytes: 16 << 20,
    load: |reader, path| Ok(Arc::new(read(&crate::place::decode(&reader.file(path)?)?)?)),
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Column {
    X,
    Y,
    Z,
    Height,
    Right,
    Left,
    Width,
    Bank,
}

fn column_named(heading: &str) -> Option<Column> {
    let heading = heading.to_lowercase();
    let has =
        |names: &[&str]| heading.split(|letter: char| !letter.is_alphanumeric()).any(|word| names.contains(&word));
    let named = [
        (heading.contains("right"), Column::Right),
        (heading.contains("left"), Column::Left),
        (heading.contains("width") || has(&["w"]), Column::Width),
        (heading.contains("bank"), Column::Bank),
        (has(&["height", "elevation", "altitude", "ele", "alt", "h"]), Column::Height),
        (has(&["x", "east", "easting"]), Column::X),
        (has(&["y", "north", "northing"]), Column::Y),
        (has(&["z"]), Column::Z),
    ];
    named.into_iter().find_map(|(is_it, column)| is_it.then_some(column))
}

fn number(field: &str) -> Option<f64> {
    field.replace(',', ".").replace('\u{2212}', "-").parse().ok()
}

/// Such as `#REF!`, which would otherwise pass for a comment, and lose its row without a word.
fn is_spreadsheet_error(field: &str) -> bool {
    field == "#N/A"
        || (field.ends_with(['!', '?']) && !field.contains(|letter: char| letter.is_lowercase() || letter == ' '))
}

/// The one that most lines have. Commas come last, since they may be decimal.
fn separator(text: &str) -> u8 {
    let lines =
        Vec::from_iter(text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).take(200));
    let is_usual = |mark: &u8| 2 * lines.iter().filter(|line| line.contains(char::from(*mark))).count() > lines.len();
    (*b"\t;|, ").into_iter().find(is_usual).unwrap_or(b',')
}

/// The meanings of a row's fields, and whether its banking is in radians.
struct Layout {
    columns: Vec<Option<Column>>,
    is_in_radians: bool,
}

impl Layout {
    fn of_header(fields: &[&str]) -> Option<Self> {
        let columns = Vec::from_iter(fields.iter().map(|field| column_named(field)));
        let has = |column| columns.contains(&Some(column));
        let is_in_radians = fields
            .iter()
            .any(|field| column_named(field) == Some(Column::Bank) && field.to_lowercase().contains("rad"));
        (has(Column::X) && (has(Column::Y) || has(Column::Z))).then_some(Self { columns, is_in_radians })
    }

    fn without_header(count: usize) -> Result<Self, String> {
        if count != 2 && count != 4 {
            return Err(format!(
                "it has {count} columns and no header; give x and y, or x, y, right width and left width, or name the columns"
            ));
        }
        Ok(Self {
            columns: [Column::X, Column::Y, Column::Right, Column::Left][..count].iter().copied().map(Some).collect(),
            is_in_radians: false,
        })
    }

    /// A point of the centre line with its whole width, and how far to its right the middle of that is.
    fn point(&self, fields: &[&str]) -> Result<(Waypoint, f32), String> {
        if fields.len() > self.columns.len() {
            return Err(format!("it has {} columns, and the rows before it have {}", fields.len(), self.columns.len()));
        }
        let value = |column: Column| {
            let Some(place) = self.columns.iter().position(|own| *own == Some(column)) else { return Ok(None) };
            let field = fields.get(place).copied().unwrap_or_default();
            let number = number(field).filter(|number| number.abs() < 1e9).map(|number| Some(number as f32));
            number.ok_or_else(|| match field {
                "" => format!("column {} is empty", place + 1),
                _ => format!(
                    "column {} is \"{}\", which is not a usable number",
                    place + 1,
                    String::from_iter(field.chars().take(40))
                ),
            })
        };
        let (x, height) = (value(Column::X)?.unwrap_or_default(), value(Column::Height)?);
        let position = match (value(Column::Y)?, value(Column::Z)?) {
            (Some(y), Some(z)) if height.is_none() => Vec3::new(x, z, -y),
            (Some(y), _) => Vec3::new(x, height.unwrap_or(0.0), -y),
            (None, z) => Vec3::new(x, height.unwrap_or(0.0), z.unwrap_or_default()),
        };
        let sides = value(Column::Right)?.zip(value(Column::Left)?);
        let width = sides.map(|(right, left)| right + left).or(value(Column::Width)?);
        if let Some(width) = width.filter(|width| !(Road::WIDTHS.0..=Road::WIDTHS.1).contains(&f64::from(*width))) {
            return Err(format!("the road is {width} m wide, and it may be {} to {}", Road::WIDTHS.0, Road::WIDTHS.1));
        }
        let bank = value(Column::Bank)?.map_or(0.0, |bank| if self.is_in_radians { bank.to_degrees() } else { bank });
        if f64::from(bank.abs()) > Road::STEEPEST_BANK {
            return Err(format!("the banking is {bank}°, and the most is {}°", Road::STEEPEST_BANK));
        }
        Ok((Waypoint { position, width, bank }, sides.map_or(0.0, |(right, left)| (right - left) / 2.0)))
    }
}

fn read(text: &str) -> Result<Track, String> {
    let separator = separator(text);
    let mut rows = csv::ReaderBuilder::new();
    let rows =
        rows.delimiter(separator).has_headers(false).flexible(true).trim(csv::Trim::All).from_reader(text.as_bytes());
    let (mut layout, mut found, mut lines) = (None::<Layout>, Vec::<(Waypoint, f32)>::new(), Vec::new());
    for row in rows.into_records() {
        let row = row.map_err(|error| error.to_string())?;
        // The reader gives where it began to look, which is before any blank lines.
        let start = row.position().map_or((1, 0), |start| (start.line() as usize, start.byte() as usize));
        let line = start.0 + text[start.1..].bytes().take_while(|&byte| byte == b'\n').count();
        let mut fields = Vec::from_iter(row.iter().filter(|field| separator != b' ' || !field.is_empty()));
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        let is_comment = fields.first().is_none_or(|first| first.starts_with('#') && !is_spreadsheet_error(first));
        if found.is_empty() && (is_comment || fields.iter().all(|field| number(field).is_none())) {
            layout =
                Layout::of_header(&fields[usize::from(separator == b' ' && fields.first() == Some(&"#"))..]).or(layout);
            continue;
        }
        let has_title = found.is_empty()
            && layout.is_none()
            && fields.first().is_some_and(|first| first.starts_with(char::is_alphabetic) && number(first).is_none());
        if is_comment || has_title {
            continue;
        }
        let at = |why| format!("line {line}: {why}");
        let layout = match &layout {
            Some(layout) => layout,
            None => layout.insert(Layout::without_header(fields.len()).map_err(at)?),
        };
        if found.len() == Road::MOST_POINTS {
            return Err(at(format!("a road has at most {} points", Road::MOST_POINTS)));
        }
        found.push(layout.point(&fields).map_err(at)?);
        lines.push(line);
    }
    assemble(found, &lines)
}

fn assemble(mut found: Vec<(Waypoint, f32)>, lines: &[usize]) -> Result<Track, String> {
    let gap =
        |found: &[(Waypoint, f32)], a: usize, b: usize| found[a].0.position.xz().distance(found[b].0.position.xz());
    let mut is_closed = false;
    while found.len() > 2
        && gap(&found, found.len() - 1, 0).min(gap(&found, found.len() - 1, found.len() - 2)) < CLOSEST_POINTS
    {
        is_closed |= gap(&found, found.len() - 1, 0) < CLOSEST_POINTS;
        found.pop();
    }
    let count = found.len();
    match lines.first() {
        None => return Err("it has no rows of numbers".into()),
        Some(line) if count == 1 => {
            return Err(format!("line {line}: that is its only point, and a road needs two or more"));
        }
        _ => {}
    }
    let steps = Vec::from_iter((1..count).map(|place| gap(&found, place - 1, place)));
    if let Some(place) = steps.iter().position(|step| *step < CLOSEST_POINTS) {
        return Err(format!("line {}: it repeats the point of line {}", lines[place + 1], lines[place]));
    }
    let (longest, length) = (steps.iter().copied().fold(0.0, f32::max), steps.iter().sum::<f32>());
    is_closed |= count > 2 && gap(&found, 0, count - 1) <= (2.0 * longest).max(NEAR_ENDS).min(0.34 * length);
    let middle = |place: usize| {
        let (before, after) = if is_closed {
            ((place + count - 1) % count, (place + 1) % count)
        } else {
            (place.saturating_sub(1), (place + 1).min(count - 1))
        };
        let right = (found[after].0.position - found[before].0.position).cross(Vec3::Y).normalize_or_zero();
        Waypoint { position: found[place].0.position + right * found[place].1, ..found[place].0 }
    };
    let points = Vec::from_iter((0..count).map(middle));
    check_points(&Vec::from_iter(points.iter().map(|point| point.position))).map_err(|why| format!("it {why}"))?;
    Ok(Track { points, is_closed })
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLEAN: &str = "0,0,4,4\n100.5,0,4,4\n100.5,100,4.5,4.5\n0,100,4,4\n";

    #[test]
    fn it_reads_alike_however_it_was_saved() {
        let (clean, european) = (read(CLEAN).unwrap(), CLEAN.replace(',', ";").replace('.', ","));
        assert!(clean.is_closed);
        assert_eq!(clean.points[2], Waypoint { position: Vec3::new(100.5, 0.0, -100.0), width: Some(9.0), bank: 0.0 });
        for text in [
            format!("# x_m,y_m,w_tr_right_m,w_tr_left_m\n{CLEAN}"),
            format!("My circuit, 2024\n\n,,,\nX (m),Y (m),Right width,Left width\n{CLEAN}\n,,,\n"),
            format!("sep=;\n{european}"),
            european.replace(';', "\t"),
            format!("\"{}", european.replace(';', "\",\"").replace('\n', "\"\n\"")).trim_end_matches('"').into(),
            CLEAN.replace(',', "   "),
            CLEAN.replace('\n', ",\n\n# a note\n"),
            format!("{CLEAN}0,0,4,4"),
            format!("{CLEAN}0,100,4,4"),
            "name,Width,Y,height,X\na,8,0,0,0\nb,8,0,0,100.5\nc,9,100,0,100.5\nd,8,100,0,0".into(),
        ] {
            assert_eq!(read(&text).as_ref(), Ok(&clean), "{text}");
        }
    }

    #[test]
    fn uneven_sides_move_the_middle_and_z_is_the_height() {
        let track = read("x,y,z,right,left\n0,0,1,6,2\n0,50,3,6,2\n0,100,3,6,2").unwrap();
        assert_eq!((track.points[1].position, track.is_closed), (Vec3::new(2.0, 3.0, -50.0), false));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        for (text, wanted) in [
            ("x,y\n0,0\n\n5,abc\n", "line 4: column 2 is \"abc\""),
            ("0,0\nNaN,5\n", "line 2: column 1 is \"NaN\""),
            ("x,y\n#REF!,0\n0,5\n5,5\n", "line 2: column 1 is \"#REF!\""),
            ("1,oops\n0,0\n5,5\n", "line 1: column 2"),
            ("0,0\n5,5\n5,5\n9,9\n", "line 3: it repeats the point of line 2"),
            ("# one\n0,0\n", "line 2: that is its only point"),
            ("0,0,4,4\n5,5\n", "line 2: column 3 is empty"),
            ("0,0,1\n5,5,1\n", "line 1: it has 3 columns and no header"),
            ("0,0,-4,1\n", "line 1: the road is -3 m wide"),
            ("0,0\n900000,0\n", "it is 900 km long"),
            ("", "it has no rows"),
        ] {
            assert!(read(text).is_err_and(|why| why.starts_with(wanted)), "{text}: {:?}", read(text));
        }
    }
}
