//! Somewhere to drive.

use super::prelude::*;
use super::{Instance, Part};
use crate::ground::Raster;

type Levels = Option<Arc<Raster>>;

const LEVELS: Type = Type::Optional(&Type::Raster);
const RADIUS: Type = between(0.0, 1e6);
const STRENGTH: Type = Type::Optional(&SHARE);
const WIDTH: Type = between(Road::WIDTHS.0, Road::WIDTHS.1);
const BANK: Type = between(-Road::STEEPEST_BANK, Road::STEEPEST_BANK);
const HILLS: Type = Type::Optional(&Type::Record(&[
    ("seed", Type::Optional(&NUMBER)),
    ("hilliness", Type::Optional(&between(0.0, 10.0))),
    ("featureSize", Type::Optional(&between(1.0, 1e6))),
    ("island", Type::Optional(&BOOL)),
]));

const fn for_each_point(item: &'static Type) -> Type {
    Type::Array { item, least: 0, most: Road::MOST_POINTS }
}

class! {
    /// Adds a material of its name, or changes a built-in one. What is left nil stays as in the built-in one, or else as
    /// in `"plain"`.
    Material: Instance {
        stored {
            /// Multiplies a Tyre's grip, and the friction of any other contact.
            grip: Option<f64> [Type::Optional(&between(0.0, 100.0))] = None;
            /// Drag as a share of the load, which is added to a Tyre's own.
            rollingResistance: Option<f64> [Type::Optional(&between(0.0, 10.0))] = None;
            /// From 0 to 1. On loose ground a Tyre peaks at more slip, and loses less in a slide.
            looseness: Option<f64> [Type::Optional(&SHARE)] = None;
            /// The height of the bumps that a Tyre feels, in metres.
            bumpiness: Option<f64> [Type::Optional(&between(0.0, 0.5))] = None;
            /// Its colour.
            color: Option<Color> [Type::Optional(&COLOR)] = None;
        }
    }
}

class! {
    /// A field of heights inside its box, which is `size` around `position` and does not turn. It is always anchored, and
    /// is its `material` until painted.
    Terrain: Part {
        defaults {
            Part::size = Vec3::new(512.0, 100.0, 512.0);
            Part::material = "grass";
        }
        stored {
            /// Metres between heights. There are at most 4097 by 4097.
            cellSize: f64 [between(0.05, 1000.0)] = 2.0;
            /// A grey PNG. Black is the bottom of the box, white the top, and its top row is -Z. Writing it clears `sculpted`.
            heightmap: Text [TEXT] = "".into();
            /// A PNG in the colours of materials. Writing it clears `painted`.
            materialMap: Text [TEXT] = "".into();
            /// The heights that `fill`, `generate` and the brushes have made, which count in place of `heightmap`. A script
            /// gets them as text, to keep or to give to another Terrain.
            sculpted: Levels [LEVELS] = None;
            /// The same for materials, in place of `materialMap`.
            painted: Levels [LEVELS] = None;
        }
        methods {
            /// Calls back for each point, with its place in the world. It returns a height, and if it likes a material.
            fill(callback: Type::Luau("(x: number, z: number) -> ...any"));
            /// Makes hills, which are level at its middle. `hilliness` is 0.5 and `featureSize` 250 m unless given.
            generate [shapes](options: HILLS);
            /// Raises a round hill by that many metres, or with a negative amount digs a hollow.
            raise [shapes](position: VECTOR, radius: RADIUS, amount: NUMBER);
            /// Brings the ground to the height of `position`. A `strength` under 1 goes part of the way.
            flatten [shapes](position: VECTOR, radius: RADIUS, strength: STRENGTH);
            /// Evens out bumps.
            smooth [shapes](position: VECTOR, radius: RADIUS, strength: STRENGTH);
            /// Gives the ground a material.
            paint [shapes](position: VECTOR, radius: RADIUS, material: Type::Material);
            /// The height, the normal and the material there, with what roads have cut and filled. Nil outside it.
            heightAt(x: NUMBER, z: NUMBER) -> Type::Optional(&NUMBER), Type::Optional(&VECTOR), Type::Optional(&TEXT);
        }
    }
}

class! {
    /// A smooth ribbon through points. It is always anchored, and has no use for `size` or `shape`.
    Road: Part {
        defaults {
            Part::material = "tarmac";
        }
        stored {
            /// What its middle goes through. They move and turn with its own pose, which starts as the world's.
            points: Items [for_each_point(&VECTOR)] = Items::default();
            /// Whether the last point leads back to the first.
            closed: bool [BOOL] = false;
            /// In metres, at each point that `widths` does not reach.
            width: f64 [WIDTH] = 8.0;
            /// A width for each point.
            widths: Items [for_each_point(&WIDTH)] = Items::default();
            /// Degrees of banking for each point. Positive lowers the right edge, as for a turn to the right.
            banks: Items [for_each_point(&BANK)] = Items::default();
            /// A CSV file of x, y, right width and left width, in place of the lists and `closed`. x is X and y is -Z.
            track: Text [TEXT] = "".into();
            /// Whether lines are painted on it, if it is tarmac or concrete.
            markings: bool [BOOL] = true;
            /// Whether its corners have kerbs, if it is tarmac or concrete.
            kerbs: bool [BOOL] = true;
            /// Whether it has a wall on each side.
            barriers: bool [BOOL] = false;
            /// Whether it takes the smoothed height of any Terrain, which is then cut and filled to meet it.
            followsTerrain: bool [BOOL] = true;
        }
        live {
            /// Metres along its middle.
            length: NUMBER;
        }
        methods {
            /// The middle of its surface that far along, looking along it, and its width there. A closed road wraps round.
            frameAt(distance: NUMBER) -> FRAME, NUMBER;
            /// How far along it the nearest place is, and how far `position` is to the right of the middle there.
            nearest(position: VECTOR) -> NUMBER, NUMBER;
        }
    }
}

impl Road {
    pub const MOST_POINTS: usize = 50_000;
    pub const WIDTHS: (f64, f64) = (0.2, 200.0);
    pub const STEEPEST_BANK: f64 = 60.0;
}

impl Class {
    /// Whether it is a part whose shape is not its `shape`.
    #[inline]
    pub fn is_ground(self) -> bool {
        matches!(self, Self::Terrain | Self::Road)
    }
}
