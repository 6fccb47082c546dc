//! Roblox's named colours. `brick_colors.csv` holds the values listed in its BrickColor reference (CC BY 4.0).

use std::sync::LazyLock;

use glam::Vec3;

use crate::Color;

#[derive(Debug, PartialEq)]
pub struct BrickColor {
    pub number: u16,
    pub palette: Option<u8>,
    pub color: Color,
    pub name: &'static str,
}

static ALL: LazyLock<Vec<BrickColor>> = LazyLock::new(|| {
    let parse = |line: &'static str| {
        let [number, palette, rgb, name] = line.splitn(4, ',').collect::<Vec<_>>().try_into().ok()?;
        Some(BrickColor {
            number: number.parse().ok()?,
            palette: palette.parse().ok(),
            color: Color::from_hex(rgb)?,
            name,
        })
    };
    include_str!("brick_colors.csv").lines().filter_map(parse).collect()
});

impl BrickColor {
    pub fn all() -> &'static [Self] {
        &ALL
    }

    pub fn nearest(color: Color) -> &'static Self {
        let rgb = |color: Color| Vec3::new(color.r, color.g, color.b);
        let distance = |brick: &Self| (rgb(brick.color) - rgb(color)).abs().element_sum();
        ALL.iter().fold(&ALL[0], |best, next| if distance(next) < distance(best) { next } else { best })
    }
}
