//! A Road's mesh, in lengths that are drawn only when they are in view.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec2Swizzles, Vec3};
use skidpad_ground::{Ribbon, Strip};

use super::Piece;
use super::looks::Vertex;
use crate::Gpu;

const SEGMENTS: usize = 96;
/// A narrower road has no line down its middle.
const TWO_LANES: f32 = 5.5;
/// Metres that a kerb's outer edge is drawn above the road.
const KERB_RISE: f32 = 0.02;

pub struct Road {
    pub ribbon: Arc<Ribbon>,
    /// Where two Roads lie together, the one with the higher layer is on top. That is the earlier.
    pub layer: u8,
    /// Each is made when it is first in view.
    lengths: Vec<Option<Piece>>,
}

fn mesh(ribbon: &Ribbon, segments: Range<usize>, layer: u8) -> (Vec<Vertex>, Vec<u32>) {
    let (style, mut vertices, mut indices) = (&ribbon.style, Vec::new(), Vec::new());
    let ends = segments.clone().map(|segment| (ribbon.ends(segment)[0], ribbon.span(segment)[0]));
    let last = segments.end - 1;
    let ends = ends.chain([(ribbon.ends(last)[1], ribbon.span(last)[1])]);
    let rows = Vec::from_iter(ends.map(|(station, distance)| (station, distance, station.strips())));
    for band in 0..rows[0].2.len() {
        let is_empty = |row: usize| rows[row].2[band].1[0] == rows[row].2[band].1[1];
        if (0..rows.len()).all(is_empty) {
            continue;
        }
        for (row, (station, distance, strips)) in rows.iter().enumerate() {
            let (strip, corners) = strips[band];
            let material = match strip {
                Strip::Carriageway | Strip::Verge => &style.surface,
                Strip::Kerb => &style.kerb,
                Strip::Barrier | Strip::Underside => &style.barrier,
            };
            let (across, forward) =
                (station.place(corners[1]) - station.place(corners[0]), station.forward.xxy().with_y(station.grade));
            let has = |is_wanted: bool| {
                if style.has_markings && strip == Strip::Carriageway && is_wanted { u8::MAX } else { 0 }
            };
            let lines = [
                has(!station.is_open[0]),
                has(!station.is_junction && station.width > TWO_LANES),
                has(!station.is_open[1]),
                layer,
            ];
            let (first, outer) = (vertices.len() as u32, corners[0].x.abs().max(corners[1].x.abs()));
            for corner in corners {
                let rise = if strip == Strip::Kerb && corner.x.abs() == outer {
                    KERB_RISE * (corners[1].x - corners[0].x)
                } else {
                    0.0
                };
                vertices.push(Vertex {
                    position: station.place(corner) + Vec3::Y * rise,
                    normal: across.cross(forward).normalize_or(Vec3::Y),
                    lane: [
                        corner.x + corner.y * corner.x.signum(),
                        *distance,
                        station.width / 2.0 / station.tilt.hypot(1.0),
                        material.look.into(),
                    ],
                    lines,
                    ..Vertex::of(material)
                });
            }
            if row > 0 && !(is_empty(row) && is_empty(row - 1)) {
                indices.extend([first - 2, first - 1, first + 1, first - 2, first + 1, first]);
            }
        }
    }
    (vertices, indices)
}

impl Road {
    pub fn new(ribbon: Arc<Ribbon>, layer: u8) -> Self {
        Self { lengths: vec![None; ribbon.segments().div_ceil(SEGMENTS)], ribbon, layer }
    }

    pub fn choose(&mut self, gpu: &Gpu, is_wanted: impl Fn(&skidpad_ground::Bounds) -> bool, chosen: &mut Vec<Piece>) {
        for (place, length) in self.lengths.iter_mut().enumerate() {
            let segments = place * SEGMENTS..((place + 1) * SEGMENTS).min(self.ribbon.segments());
            if is_wanted(&self.ribbon.bounds_of(segments.clone())) {
                let make = || {
                    let (vertices, indices) = mesh(&self.ribbon, segments, self.layer);
                    Piece::new(
                        gpu,
                        &vertices,
                        gpu.filled_buffer(bytemuck::cast_slice(&indices), wgpu::BufferUsages::INDEX),
                    )
                };
                chosen.push(length.get_or_insert_with(make).clone());
            }
        }
    }
}
