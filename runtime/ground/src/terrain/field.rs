//! The heights that are driven on. The surface between them is a cubic, so its slope has no edges.

use std::sync::Arc;

use glam::{Vec2, Vec2Swizzles, Vec3, Vec3Swizzles, Vec4, vec4};
use skidpad_core::ground::{Grid, Material, Raster, Tiles};

use super::earthworks::{graded, reach_of_earthworks};
use super::{Natural, cubic_weights};
use crate::Bounds;
use crate::road::Ribbon;

const CELLS: usize = Raster::TILE;
/// A tile keeps a point more on every side, so that any cell's cubic needs no other tile.
const ROW: usize = CELLS + 3;
/// The bit of a point's paint that says a road is over it or just beside it.
const BY_ROAD: u8 = 0x80;

#[derive(PartialEq)]
struct Tile {
    heights: [f32; ROW * ROW],
    paint: [u8; ROW * ROW],
    lowest: f32,
    highest: f32,
    /// No less than the second derivative of its surface, in any direction.
    bend: f32,
}

#[derive(Clone)]
pub struct Field {
    pub grid: Grid,
    /// By the levels of the paint.
    pub materials: Vec<Material>,
    tiles: Tiles<Tile>,
}

impl Tile {
    fn new(natural: &Natural, roads: &[&Ribbon], place: [usize; 2]) -> Self {
        let grid = &natural.grid;
        let area = Field::area(grid, place).grown(reach_of_earthworks(grid));
        let roads = Vec::from_iter(roads.iter().copied().filter(|road| road.may_meet(&area)));
        let first = place.map(|tile| tile * CELLS);
        // The rows and columns of the tile that are points of the grid.
        let [columns, rows] =
            [0, 1].map(|axis| usize::from(first[axis] == 0)..(grid.size[axis] + 1 - first[axis]).min(ROW));
        let (mut heights, mut paint) = ([0.0; ROW * ROW], [0; ROW * ROW]);
        for row in rows.clone() {
            for column in columns.clone() {
                let (x, z) = (first[0] + column - 1, first[1] + row - 1);
                let (mut height, mut is_by_road) = (natural.point(x, z), false);
                if !roads.is_empty() {
                    (height, is_by_road) = graded(grid, &roads, grid.position(x, z), height);
                }
                heights[row * ROW + column] = height;
                paint[row * ROW + column] =
                    natural.paint.raster.get(x, z) as u8 & !BY_ROAD | if is_by_road { BY_ROAD } else { 0 };
            }
        }
        // Past the grid's edge the slope goes on for one point, and then it is level.
        for (inside, stride, across) in [(columns, 1, ROW), (rows, ROW, 1)] {
            for line in (0..ROW).map(|line| line * across) {
                let at = |index: usize| line + index * stride;
                if inside.start == 1 {
                    heights[at(0)] = 2.0 * heights[at(1)] - heights[at(2)];
                }
                for index in inside.end..ROW {
                    heights[at(index)] = 2.0 * heights[at(inside.end - 1)] - heights[at(inside.end - 2)];
                }
            }
        }
        let (lowest, highest) =
            heights.iter().fold((f32::MAX, f32::MIN), |(low, high), &own| (low.min(own), high.max(own)));
        // A cubic overshoots its points.
        let margin = 0.15 * (highest - lowest) + 0.01;
        Self { heights, paint, lowest: lowest - margin, highest: highest + margin, bend: bend_of(&heights, grid.step) }
    }
}

fn bend_of(heights: &[f32; ROW * ROW], step: Vec2) -> f32 {
    let most = |columns: usize, rows: usize, difference: &dyn Fn(&[f32]) -> f32| {
        let places = (0..rows).flat_map(|row| row * ROW..row * ROW + columns);
        places.map(|at| difference(&heights[at..]).abs()).fold(0.0, f32::max)
    };
    let along_x = most(ROW - 2, ROW, &|own| own[0] - 2.0 * own[1] + own[2]);
    let along_z = most(ROW, ROW - 2, &|own| own[0] - 2.0 * own[ROW] + own[2 * ROW]);
    let twist = most(ROW - 1, ROW - 1, &|own| own[0] - own[1] - own[ROW] + own[ROW + 1]);
    // These are the largest sums of the cubic's weights on those differences.
    3.75 * (along_x / (step.x * step.x)).max(along_z / (step.y * step.y)) + 2.25 * twist / step.element_product()
}

impl Field {
    /// Along each side of a tile.
    pub const CELLS: usize = CELLS;

    pub(crate) fn new(natural: &Natural, roads: &[&Ribbon], materials: Vec<Material>) -> Self {
        let counts = natural.grid.size.map(|points| (points - 1).div_ceil(CELLS));
        Self {
            grid: natural.grid,
            materials,
            tiles: Tiles::new(counts, |place| Tile::new(natural, roads, place).into()),
        }
    }

    /// Works out those tiles again.
    pub(crate) fn rebuild(
        &mut self,
        natural: &Natural,
        roads: &[&Ribbon],
        places: impl IntoIterator<Item = [usize; 2]>,
    ) {
        for place in places {
            let tile = Tile::new(natural, roads, place);
            if tile != *self.tiles.get(place) {
                self.tiles.set(place, Arc::new(tile));
            }
        }
    }

    /// All that is above and below a tile's points.
    pub fn area(grid: &Grid, [x, z]: [usize; 2]) -> Bounds {
        let [least, most] = [
            grid.position(x * CELLS, z * CELLS) - grid.step,
            grid.position((x + 1) * CELLS, (z + 1) * CELLS) + grid.step,
        ];
        Bounds { least: least.xxy(), most: most.xxy() }.column()
    }

    /// The tiles that hold any of the points from `first` to `last`.
    pub(crate) fn tiles_holding(&self, [first, last]: [[usize; 2]; 2]) -> impl Iterator<Item = [usize; 2]> + use<> {
        let counts = self.tiles.counts();
        let span =
            move |axis: usize| first[axis].saturating_sub(2) / CELLS..=((last[axis] + 1) / CELLS).min(counts[axis] - 1);
        span(1).flat_map(move |z| span(0).map(move |x| [x, z]))
    }

    /// The tiles that are not as in `old`. Nothing if it has another grid.
    pub fn changes(&self, old: &Self) -> Option<Vec<[usize; 2]>> {
        (self.grid == old.grid).then(|| self.tiles.differences(&old.tiles).collect())
    }

    /// The tile of a point, and that point's place in it.
    #[inline]
    fn find(&self, x: usize, z: usize) -> (&Tile, usize) {
        let [column, row] = [x.min(self.grid.size[0] - 2) / CELLS, z.min(self.grid.size[1] - 2) / CELLS];
        (self.tiles.get([column, row]), (z - row * CELLS + 1) * ROW + x - column * CELLS + 1)
    }

    #[inline]
    pub fn point(&self, x: usize, z: usize) -> Vec3 {
        let (tile, at) = self.find(x, z);
        self.grid.position(x, z).xxy().with_y(tile.heights[at])
    }

    /// A point's place in `materials`, and whether a road is over it or just beside it.
    #[inline]
    pub fn paint(&self, x: usize, z: usize) -> (usize, bool) {
        let (tile, at) = self.find(x, z);
        (usize::from(tile.paint[at] & !BY_ROAD).min(self.materials.len() - 1), tile.paint[at] & BY_ROAD != 0)
    }

    #[inline]
    fn material(&self, paint: u8) -> &Material {
        self.materials.get(usize::from(paint & !BY_ROAD)).unwrap_or(&self.materials[0])
    }

    /// The height, the normal and the material. Nothing outside it.
    #[inline]
    pub fn surface(&self, position: Vec2) -> Option<(f32, Vec3, &Material)> {
        if !self.grid.covers(position) {
            return None;
        }
        let place = self.grid.place(position);
        let (x, z) = ((place.x as usize).min(self.grid.size[0] - 2), (place.y as usize).min(self.grid.size[1] - 2));
        let (share, (tile, at)) = (place - Vec2::new(x as f32, z as f32), self.find(x, z));
        // From one corner's height, which keeps the slope precise on high ground.
        let base = tile.heights[at];
        let row = |row: usize| Vec4::from_slice(&tile.heights[at + row * ROW - ROW - 1..]) - base;
        let rows = [row(0), row(1), row(2), row(3)];
        let blend =
            |weights: Vec4| rows[0] * weights.x + rows[1] * weights.y + rows[2] * weights.z + rows[3] * weights.w;
        let rates =
            |t: f32| (vec4(-1.5, 4.5, -4.5, 1.5) * t + vec4(2.0, -5.0, 4.0, -1.0)) * t + vec4(-0.5, 0.0, 0.5, 0.0);
        let (along_x, row) = (cubic_weights(share.x), blend(cubic_weights(share.y)));
        let slope = Vec2::new(row.dot(rates(share.x)), blend(rates(share.y)).dot(along_x)) / self.grid.step;
        let nearest = at + usize::from(share.x > 0.5) + ROW * usize::from(share.y > 0.5);
        Some((
            base + row.dot(along_x),
            Vec3::new(-slope.x, 1.0, -slope.y).normalize(),
            self.material(tile.paint[nearest]),
        ))
    }

    /// The most that the surface within `reach` is above its plane at `position`. Nothing near the edge of a tile.
    #[inline]
    pub(crate) fn rise_within(&self, position: Vec2, reach: f32) -> Option<f32> {
        let tile_of = |position| (self.grid.place(position) / CELLS as f32).floor();
        let (own, counts) = (tile_of(position - reach), self.tiles.counts());
        let place = [own.x as usize, own.y as usize];
        let is_inside = own == tile_of(position + reach)
            && own.min_element() >= 0.0
            && place[0] < counts[0]
            && place[1] < counts[1];
        is_inside.then(|| self.tiles.get(place).bend * reach * reach / 2.0)
    }

    /// Its box, with room for what roads may build up or dig.
    pub fn bounds(&self) -> Bounds {
        let half = self.grid.extent / 2.0 + Vec3::Y * 20.0;
        Bounds { least: self.grid.middle - half, most: self.grid.middle + half }
    }

    /// False only if the surface is nowhere in `bounds`.
    pub(crate) fn may_meet(&self, bounds: &Bounds) -> bool {
        let Some([first, last]) = self.grid.points_around(bounds.least.xz(), bounds.most.xz()) else { return false };
        if last[0] - first[0] > 3 * CELLS || last[1] - first[1] > 3 * CELLS {
            return self.bounds().meets(bounds);
        }
        let span = |axis: usize| first[axis] / CELLS..=(last[axis] - 1) / CELLS;
        let mut tiles = span(1).flat_map(|z| span(0).map(move |x| self.tiles.get([x, z])));
        tiles.any(|tile| tile.lowest <= bounds.most.y && tile.highest >= bounds.least.y)
    }

    pub(crate) fn each_triangle(&self, bounds: &Bounds, visit: &mut dyn FnMut([Vec3; 3])) {
        let Some([first, last]) = self.grid.points_around(bounds.least.xz(), bounds.most.xz()) else { return };
        for (x, z) in (first[1]..last[1]).flat_map(|z| (first[0]..last[0]).map(move |x| (x, z))) {
            let [a, b, c, d] = [(x, z), (x, z + 1), (x + 1, z + 1), (x + 1, z)].map(|(x, z)| self.point(x, z));
            if a.y.max(b.y).max(c.y).max(d.y) >= bounds.least.y && a.y.min(b.y).min(c.y).min(d.y) <= bounds.most.y {
                visit([a, b, c]);
                visit([a, c, d]);
            }
        }
    }
}
