//! A Terrain's heights or paint, as a value that a property can hold.

use std::fmt;
use std::sync::Arc;

use base64::Engine;
use base64::engine::general_purpose::STANDARD as BASE64;
use serde::{Deserialize, Serialize};

use super::Tiles;

const SIDE: usize = Raster::TILE;
const VERSION: u8 = 1;
/// A patch holds at most this many tiles, so that it fits a message.
const PATCH_TILES: usize = 1024;

type Tile = [u16; SIDE * SIDE];

/// Whole numbers on a grid that is stretched over a Terrain. For heights, 0 is the bottom of its box and 65535 the top.
/// For paint, 0 is unpainted and any other is a place in `names`, from 1.
#[derive(Clone)]
pub struct Raster {
    size: [usize; 2],
    tiles: Tiles<Tile>,
    pub names: Vec<Arc<str>>,
}

/// Some or all of a raster's tiles, compressed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Patch {
    version: u8,
    size: [u16; 2],
    names: Vec<String>,
    places: Vec<[u8; 2]>,
    deflated: Vec<u8>,
}

impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size && self.names == other.names && self.tiles.differences(&other.tiles).next().is_none()
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} by {} points", self.size[0], self.size[1])
    }
}

/// What a level would be on the plane through its three neighbours that come before it.
fn predict(tile: &Tile, index: usize) -> u16 {
    match (index % SIDE, index / SIDE) {
        (0, 0) => 0,
        (_, 0) => tile[index - 1],
        (0, _) => tile[index - SIDE],
        _ => tile[index - 1].wrapping_add(tile[index - SIDE]).wrapping_sub(tile[index - SIDE - 1]),
    }
}

impl Raster {
    pub const TILE: usize = 32;
    pub const LONGEST_SIDE: usize = 4097;
    pub const MOST_NAMES: usize = 100;

    pub fn filled(size: [usize; 2], level: u16) -> Self {
        let tile = Arc::new([level; SIDE * SIDE]);
        Self { size, tiles: Tiles::new(size.map(|side| side.div_ceil(SIDE)), |_| tile.clone()), names: Vec::new() }
    }

    pub fn new(size: [usize; 2], level: impl FnMut(usize, usize) -> u16) -> Self {
        let mut raster = Self::filled(size, 0);
        raster.write([0, 0], size.map(|side| side - 1), level);
        raster
    }

    pub fn size(&self) -> [usize; 2] {
        self.size
    }

    #[inline]
    pub fn get(&self, x: usize, z: usize) -> u16 {
        self.tiles.get([x / SIDE, z / SIDE])[z % SIDE * SIDE + x % SIDE]
    }

    /// Sets the points from `first` to `last`, both included.
    pub fn write(&mut self, first: [usize; 2], last: [usize; 2], mut level: impl FnMut(usize, usize) -> u16) {
        let span = |axis: usize, tile: usize| first[axis].max(tile * SIDE)..=last[axis].min(tile * SIDE + SIDE - 1);
        for row in first[1] / SIDE..=last[1] / SIDE {
            for column in first[0] / SIDE..=last[0] / SIDE {
                let mut tile = *self.tiles.get([column, row]);
                for z in span(1, row) {
                    span(0, column).for_each(|x| tile[z % SIDE * SIDE + x % SIDE] = level(x, z));
                }
                if tile != *self.tiles.get([column, row]) {
                    self.tiles.set([column, row], Arc::new(tile));
                }
            }
        }
    }

    /// The level that stands for a material, which is added to `names` if it is new.
    pub fn level_of(&mut self, name: &str) -> Result<u16, String> {
        let place = self.names.iter().position(|known| **known == *name).unwrap_or(self.names.len());
        if place == Self::MOST_NAMES {
            return Err(format!("would paint more than {} materials on one Terrain", Self::MOST_NAMES));
        }
        self.names.extend((place == self.names.len()).then(|| name.into()));
        Ok(place as u16 + 1)
    }

    /// The tiles that are not as in `old`.
    pub fn changes(&self, old: Option<&Self>) -> Vec<[usize; 2]> {
        match old.filter(|old| old.size == self.size) {
            Some(old) => self.tiles.differences(&old.tiles).collect(),
            None => self.tiles.places().collect(),
        }
    }

    /// What turns `old` into this. There is always one at least.
    pub fn patches(&self, old: Option<&Self>) -> Vec<Patch> {
        let changes = self.changes(old);
        if changes.is_empty() {
            return vec![self.patch(&[])];
        }
        changes.chunks(PATCH_TILES).map(|places| self.patch(places)).collect()
    }

    fn patch(&self, places: &[[usize; 2]]) -> Patch {
        let mut bytes = Vec::with_capacity(places.len() * size_of::<Tile>());
        for tile in places.iter().map(|&place| self.tiles.get(place)) {
            // With the 128, a small miss of either sign has a high byte of 0.
            let misses: Tile = std::array::from_fn(|at| tile[at].wrapping_sub(predict(tile, at)).wrapping_add(128));
            bytes.extend(misses.map(|miss| miss as u8));
            bytes.extend(misses.map(|miss| (miss >> 8) as u8));
        }
        Patch {
            version: VERSION,
            size: self.size.map(|side| side as u16),
            names: self.names.iter().map(ToString::to_string).collect(),
            places: places.iter().map(|place| place.map(|index| index as u8)).collect(),
            deflated: miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 2),
        }
    }

    /// Nothing if the patch is damaged, or is of a later version.
    pub fn patched(old: Option<&Self>, patch: &Patch) -> Option<Self> {
        let size = patch.size.map(usize::from);
        let fits = size.iter().all(|side| (1..=Self::LONGEST_SIDE).contains(side));
        if patch.version != VERSION || !fits || patch.names.len() > Self::MOST_NAMES {
            return None;
        }
        let mut raster = old.filter(|old| old.size == size).cloned().unwrap_or_else(|| Self::filled(size, 0));
        let [across, down] = raster.tiles.counts();
        let length = patch.places.len().min(across * down) * size_of::<Tile>();
        let bytes = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(&patch.deflated, length + 1).ok()?;
        if bytes.len() != patch.places.len() * size_of::<Tile>() {
            return None;
        }
        for (place, bytes) in patch.places.iter().zip(bytes.chunks_exact(size_of::<Tile>())) {
            let place = Some(place.map(usize::from)).filter(|&[x, z]| x < across && z < down)?;
            let mut tile = [0; SIDE * SIDE];
            for at in 0..tile.len() {
                let miss = u16::from_le_bytes([bytes[at], bytes[at + tile.len()]]);
                tile[at] = miss.wrapping_sub(128).wrapping_add(predict(&tile, at));
            }
            if tile != *raster.tiles.get(place) {
                raster.tiles.set(place, Arc::new(tile));
            }
        }
        raster.names = patch.names.iter().map(|name| name.as_str().into()).collect();
        Some(raster)
    }

    /// As scenes and scripts hold it.
    pub fn to_text(&self) -> String {
        self.patch(&self.changes(None)).to_text()
    }

    pub fn from_text(text: &str) -> Option<Self> {
        Self::patched(None, &Patch::from_text(text)?)
    }
}

impl Patch {
    pub fn to_text(&self) -> String {
        BASE64.encode(postcard::to_extend(self, Vec::new()).unwrap_or_default())
    }

    pub fn from_text(text: &str) -> Option<Self> {
        postcard::from_bytes(&BASE64.decode(text).ok()?).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rough(x: usize, z: usize) -> u16 {
        (x * x * 977 + z * 31_337) as u16
    }

    #[test]
    fn text_gives_back_every_level() {
        let mut raster = Raster::new([70, 33], rough);
        raster.level_of("gravel").unwrap();
        let read = Raster::from_text(&raster.to_text()).unwrap();
        assert_eq!((read.get(69, 32), &read), (rough(69, 32), &raster));
        assert_eq!(Raster::from_text(&raster.to_text()[..200]), None);
    }

    #[test]
    fn a_patch_holds_only_what_changed() {
        let old = Raster::new([200, 200], rough);
        let mut new = old.clone();
        new.write([30, 40], [33, 41], |_, _| 7);
        let [patch] = &new.patches(Some(&old))[..] else { panic!("one patch") };
        assert_eq!(patch.places, [[0, 1], [1, 1]]);
        assert_eq!(Raster::patched(Some(&old), patch), Some(new));
    }
}
