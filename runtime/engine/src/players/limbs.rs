//! What a character looks like: its parts, and their poses.

use glam::{Quat, Vec3, vec3};
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, Class, Color, InstanceId, Shape, Tree, TreeError};

const SUITS: [Color; 6] = [
    Color::rgb(0.13, 0.42, 0.85),
    Color::rgb(0.95, 0.55, 0.10),
    Color::rgb(0.18, 0.62, 0.34),
    Color::rgb(0.62, 0.30, 0.78),
    Color::rgb(0.90, 0.78, 0.16),
    Color::rgb(0.12, 0.66, 0.70),
];
const DARK: Color = Color::rgb(0.12, 0.13, 0.17);
const WHITE: Color = Color::rgb(0.95, 0.95, 0.93);
/// How far the body drops to put its thighs on a seat.
const SITTING_DROP: f32 = 0.66;

struct Piece {
    name: &'static str,
    shape: Shape,
    size: Vec3,
    centre: Vec3,
    /// The suit's colour when there is none.
    color: Option<Color>,
    /// Which way it swings in a stride; 0 for what is not a limb.
    swing: f32,
    /// How far it is raised when sitting, in radians.
    seated: f32,
}

const fn piece(name: &'static str, size: Vec3, centre: Vec3, color: Option<Color>) -> Piece {
    Piece { name, shape: Shape::Block, size, centre, color, swing: 0.0, seated: 0.0 }
}

const ARM: Vec3 = vec3(0.15, 0.6, 0.17);
const LEG: Vec3 = vec3(0.22, 0.8, 0.24);

/// The torso comes first.
const PIECES: [Piece; 7] = [
    piece("Torso", vec3(0.5, 0.62, 0.28), vec3(0.0, 1.09, 0.0), None),
    Piece { shape: Shape::Ball, ..piece("Head", Vec3::splat(0.42), vec3(0.0, 1.59, 0.0), Some(WHITE)) },
    Piece { shape: Shape::Cylinder, ..piece("Visor", vec3(0.3, 0.17, 0.17), vec3(0.0, 1.6, -0.135), Some(DARK)) },
    Piece { swing: -0.8, seated: 1.1, ..piece("LeftArm", ARM, vec3(-0.335, 1.08, 0.0), None) },
    Piece { swing: 0.8, seated: 1.1, ..piece("RightArm", ARM, vec3(0.335, 1.08, 0.0), None) },
    Piece { swing: 1.0, seated: 1.5, ..piece("LeftLeg", LEG, vec3(-0.13, 0.4, 0.0), Some(DARK)) },
    Piece { swing: -1.0, seated: 1.5, ..piece("RightLeg", LEG, vec3(0.13, 0.4, 0.0), Some(DARK)) },
];

#[derive(Clone, Copy, PartialEq)]
pub enum Posture {
    /// With the left leg this many radians forward.
    Upright(f32),
    Seated,
}

#[derive(Clone)]
pub struct Limbs {
    parts: Vec<InstanceId>,
    posture: Option<Posture>,
}

impl Limbs {
    pub const PARTS: usize = PIECES.len();

    /// Adds the parts to `character`, in the suit of the player with that number.
    pub fn new(tree: &mut Tree, character: InstanceId, number: usize) -> Result<Self, TreeError> {
        let suit = SUITS[(number - 1) % SUITS.len()];
        let add = |piece: &Piece| {
            let part = tree.add_named(Class::Part, Some(character), piece.name)?;
            tree.put(part, Part::size, piece.size);
            tree.put(part, Part::shape, piece.shape);
            tree.put(part, Part::color, piece.color.unwrap_or(suit));
            tree.put(part, Part::anchored, false);
            Ok(part)
        };
        let mut limbs = Self { parts: PIECES.iter().map(add).collect::<Result<_, _>>()?, posture: None };
        limbs.pose(tree, Posture::Upright(0.0));
        Ok(limbs)
    }

    /// The parts that a server has given `character`.
    pub fn adopt(tree: &Tree, character: InstanceId) -> Option<Self> {
        let find =
            |piece: &Piece| tree.find_child(character, piece.name).filter(|&part| tree.class(part) == Class::Part);
        find(&PIECES[0]).map(|_| Self {
            parts: PIECES.iter().map(|piece| find(piece).unwrap_or_default()).collect(),
            posture: None,
        })
    }

    pub fn torso(&self) -> InstanceId {
        self.parts[0]
    }

    pub fn pose(&mut self, tree: &mut Tree, posture: Posture) {
        let only_limbs_move = match self.posture.replace(posture) {
            Some(before) if before == posture => return,
            before => matches!((before, posture), (Some(Posture::Upright(_)), Posture::Upright(_))),
        };
        for (piece, &part) in PIECES.iter().zip(&self.parts) {
            if !tree.is_alive(part) || (only_limbs_move && piece.swing == 0.0) {
                continue;
            }
            let (angle, drop) = match posture {
                Posture::Upright(stride) => (stride * piece.swing, 0.0),
                Posture::Seated => (piece.seated, SITTING_DROP),
            };
            let to_hinge = Vec3::Y * (piece.size.y - piece.size.z / 2.0) / 2.0;
            let hinge = CFrame::new(piece.centre + to_hinge - Vec3::Y * drop, Quat::from_rotation_x(angle));
            tree.set_local_frame(part, hinge * CFrame::at(-to_hinge));
        }
    }
}
