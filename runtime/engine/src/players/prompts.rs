//! Which ProximityPrompt a character would use.

use glam::Vec3;
use skidpad_core::classes::ProximityPrompt;
use skidpad_core::{Census, Class, InstanceId, Tree};
use skidpad_physics::WALKER_HEIGHT;

/// The nearest prompt in range that `counts`, and where it is.
pub fn nearest_prompt(
    tree: &Tree,
    prompts: &Census,
    character: InstanceId,
    counts: impl Fn(InstanceId) -> bool,
) -> Option<(InstanceId, Vec3)> {
    let middle = tree.in_world(character).then(|| tree.world_frame(character) * (Vec3::Y * WALKER_HEIGHT / 2.0))?;
    let in_range = |prompt| {
        let position = tree.pivot(tree.ancestor_of_class(prompt, Class::Spatial)?).position;
        let is_near = position.distance(middle) <= tree.float(prompt, ProximityPrompt::range);
        (is_near && tree.get(prompt, ProximityPrompt::enabled) && counts(prompt)).then_some((prompt, position))
    };
    prompts.in_world(tree).filter_map(in_range).min_by(|a, b| a.1.distance(middle).total_cmp(&b.1.distance(middle)))
}

pub fn answers_to(tree: &Tree, prompt: InstanceId, key: &str) -> bool {
    tree.text(prompt, ProximityPrompt::keys).split(',').any(|own| own.trim().eq_ignore_ascii_case(key))
}
