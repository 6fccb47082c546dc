//! Which ProximityPrompt a character would use.

use glam::Vec3;
use skidpad_core::classes::ProximityPrompt;
use skidpad_core::{Census, Class, InstanceId, Tree};
use skidpad_physics::WALKER_HEIGHT;

/// How far a character is from an enabled prompt, and where that prompt is.
pub fn distance_to_prompt(tree: &Tree, prompt: InstanceId, character: InstanceId) -> Option<(f32, Vec3)> {
    let is_offered = tree.in_world(character) && tree.in_world(prompt) && tree.get(prompt, ProximityPrompt::enabled);
    let position = tree.pivot(tree.ancestor_of_class(prompt, Class::Spatial).filter(|_| is_offered)?).position;
    Some((position.distance(tree.world_frame(character) * (Vec3::Y * WALKER_HEIGHT / 2.0)), position))
}

/// The nearest prompt in range that `counts`, and where it is.
pub fn nearest_prompt(
    tree: &Tree,
    prompts: &Census,
    character: InstanceId,
    counts: impl Fn(InstanceId) -> bool,
) -> Option<(InstanceId, Vec3)> {
    let in_range = |prompt| {
        let (distance, position) = distance_to_prompt(tree, prompt, character)?;
        (distance <= tree.float(prompt, ProximityPrompt::range) && counts(prompt))
            .then_some((distance, prompt, position))
    };
    prompts
        .in_world(tree)
        .filter_map(in_range)
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, prompt, position)| (prompt, position))
}

pub fn answers_to(tree: &Tree, prompt: InstanceId, key: &str) -> bool {
    tree.text(prompt, ProximityPrompt::keys).split(',').any(|own| own.trim().eq_ignore_ascii_case(key))
}
