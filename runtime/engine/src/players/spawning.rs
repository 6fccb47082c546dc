//! Where a new character appears.

use glam::{Quat, Vec3};
use skidpad_core::classes::{Part, SpawnLocation};
use skidpad_core::{CFrame, Class, InstanceId};
use skidpad_physics::{Volume, WALKER_HEIGHT, WALKER_RADIUS};

use super::Surroundings;
use super::avatar::heading_of;

/// The gap between characters that arrive together, in metres.
const SPACING: f32 = 1.0;
/// How many spots are tried before a character is put on top of another.
const SPOTS: usize = 40;
/// How far below a full pad the ground beside it may be, in metres.
const LARGEST_DROP: f32 = 3.0;
/// How far up a free spot is looked for, in quarters of a metre.
const RISE_STEPS: usize = 800;
/// Without a SpawnLocation, the ground at the origin is looked for from this height.
const SKY: f32 = 2000.0;

/// The pose of the place's `turn`th arrival. SpawnLocations take turns. `crowd` is how many players there are.
pub fn arrival(around: &mut Surroundings, turn: usize, crowd: usize) -> CFrame {
    around.physics.sync(around.tree);
    let tree = &*around.tree;
    let scene = around.physics.scene(tree);
    let is_open = |&id: &InstanceId| tree.class(id) == Class::SpawnLocation && tree.get(id, SpawnLocation::enabled);
    let pads: Vec<_> = tree.descendants(tree.world()).filter(is_open).collect();
    let (middle, reach) = match pads.get(turn % pads.len().max(1)) {
        Some(&pad) => {
            let (frame, size) = (tree.world_frame(pad), tree.get(pad, Part::size));
            let top = frame.position + Vec3::Y * frame.half_bounds(size).y;
            (CFrame::new(top, Quat::from_rotation_y(heading_of(frame))), size.x.min(size.z) / 2.0)
        }
        None => {
            let ground = scene.raycast(Vec3::Y * SKY, Vec3::NEG_Y, 2.0 * SKY, &|part| scene.blocks_walkers(part));
            (CFrame::at(ground.map_or(Vec3::ZERO, |hit| hit.position)), f32::MAX)
        }
    };
    let is_free = |spot: &CFrame| {
        let space = Volume::Ball { centre: spot.position + Vec3::Y * WALKER_HEIGHT / 2.0, radius: SPACING * 0.4 };
        scene.overlaps(space, &|part| tree.ancestor_of_class(part, Class::Character).is_some()).is_empty()
    };
    // A sunflower's spiral fills the pad evenly from its middle.
    let offset = |index: usize| Quat::from_rotation_y(index as f32 * 2.4) * Vec3::X * (index as f32).sqrt() * SPACING;
    let on_the_pad =
        (0..SPOTS).map(offset).take_while(|offset| offset.length() <= reach).map(|offset| middle * CFrame::at(offset));
    // Characters in one heap would all test against each other, so a crowd spreads over the ground in sight of the pad.
    let beside_it = (crowd..crowd + SPOTS).filter_map(|index| {
        let (spot, blocks) = (middle * CFrame::at(offset(index)), |part| scene.blocks_walkers(part));
        let (direction, distance) = (spot.position - middle.position).normalize_and_length();
        if scene
            .raycast(middle.position + Vec3::Y * WALKER_HEIGHT, direction, distance + WALKER_RADIUS, &blocks)
            .is_some()
        {
            return None;
        }
        let ground = scene.raycast(
            spot.position + Vec3::Y * WALKER_HEIGHT,
            Vec3::NEG_Y,
            WALKER_HEIGHT + LARGEST_DROP,
            &blocks,
        )?;
        Some(CFrame { position: ground.position, ..spot })
    });
    on_the_pad.chain(beside_it).find(is_free).unwrap_or(middle)
}

/// `frame`, or if a character would be stuck in something there, the first free spot above it.
pub fn above_solids(around: &mut Surroundings, frame: CFrame) -> CFrame {
    around.physics.sync(around.tree);
    let scene = around.physics.scene(around.tree);
    let is_free = |spot: &CFrame| {
        // From the knees up, since a character steps onto what is lower.
        let body = CFrame::at(spot.position + Vec3::Y * (0.5 + WALKER_HEIGHT) / 2.0);
        let size = Vec3::splat(WALKER_RADIUS).with_y(WALKER_HEIGHT - 0.5);
        scene.overlaps(Volume::Box { frame: body, size }, &|part| scene.blocks_walkers(part)).is_empty()
    };
    let mut raised =
        (0..RISE_STEPS).map(|step| CFrame { position: frame.position + Vec3::Y * step as f32 / 4.0, ..frame });
    raised.find(is_free).unwrap_or(frame)
}
