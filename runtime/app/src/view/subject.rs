//! Who or what the camera and the readout follow.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{Character, Part, Player};
use skidpad_core::{CFrame, Class, InstanceId, TICK_RATE, Tree};
use skidpad_engine::Engine;

/// A part longer than this is taken for the ground when a scene is framed.
const GROUND_SIZE: f32 = 60.0;

#[derive(Default)]
pub struct Subject {
    pub character: Option<InstanceId>,
    /// The character's seat; with no players, the first VehicleSeat.
    pub seat: Option<InstanceId>,
    /// The parts of the seat's assembly.
    pub vehicle: FxHashSet<InstanceId>,
    /// Half the diagonal of the vehicle, or of the whole scene.
    pub radius: f32,
    /// The middle of the scene, when there is nothing to follow.
    pub overview: Option<Vec3>,
}

pub fn velocity_of(tree: &Tree, id: InstanceId) -> Vec3 {
    match tree.class(id) {
        Class::Character => tree.get(id, Character::velocity),
        class if class.is_a(Class::Part) => tree.get(id, Part::velocity),
        _ => Vec3::ZERO,
    }
}

impl Subject {
    /// The person at the window, or else the first bot, the first vehicle or the scene.
    pub fn choose(engine: &Engine, last: Option<Self>) -> Self {
        let tree = engine.tree();
        let player = engine
            .local_player()
            .or_else(|| tree.children(tree.players()).find(|&id| last.is_none() && tree.class(id) == Class::Player));
        let character = player.and_then(|player| tree.get(player, Player::character));
        let seat = match (character, &last) {
            (Some(character), _) => {
                tree.get(character, Character::humanoid).and_then(|humanoid| tree.seat_of(humanoid))
            }
            (None, None) => tree.descendants(tree.world()).find(|&id| tree.class(id) == Class::VehicleSeat),
            (None, Some(_)) => None,
        };
        match (seat, last) {
            // A vehicle seldom gains or loses parts, so it is measured again only once a second.
            (_, Some(last)) if last.seat == seat && !engine.ticks().is_multiple_of(TICK_RATE.into()) => {
                Self { character, overview: None, ..last }
            }
            (Some(seat), _) => {
                let vehicle: FxHashSet<_> = tree.assembly(seat).into_iter().collect();
                let radius = tree.bounds(tree.world_frame(seat), vehicle.iter().copied()).1.length() / 2.0;
                Self { character, seat: Some(seat), vehicle, radius, overview: None }
            }
            (None, None) if character.is_none() => Self::whole_scene(&tree),
            (None, _) => Self { character, ..Self::default() },
        }
    }

    fn whole_scene(tree: &Tree) -> Self {
        let parts: Vec<_> = tree.descendants(tree.world()).filter(|&id| tree.is_a(id, Class::Part)).collect();
        let things: Vec<_> =
            parts.iter().copied().filter(|&part| tree.get(part, Part::size).max_element() < GROUND_SIZE).collect();
        let (middle, size) = tree.bounds(CFrame::IDENTITY, if things.is_empty() { parts } else { things });
        Self { overview: Some(middle.position), radius: size.length() / 2.0, ..Self::default() }
    }

    /// The VehicleSeat that is being followed.
    pub fn driving_seat(&self, tree: &Tree) -> Option<InstanceId> {
        self.seat.filter(|&seat| tree.is_alive(seat) && tree.class(seat) == Class::VehicleSeat)
    }
}
