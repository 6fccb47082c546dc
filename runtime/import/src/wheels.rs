//! Telling a model's wheels from the rest of it, and its front from its back.

use glam::Vec3;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, InstanceId, Tree};

const WHEEL_WORDS: [&str; 6] = ["wheel", "tire", "tyre", "rim", "rad", "roue"];
const FRONT_WORDS: [&str; 6] = ["front", "fl", "fr", "lf", "rf", "f"];
const BACK_WORDS: [&str; 8] = ["back", "rear", "bl", "br", "rl", "rr", "lr", "b"];

pub const LOOKED_FOR: &str =
    "parts with wheel, tyre or tire in their names, and then round, narrow parts that reach its bottom";

/// In lower case, split at anything but a letter and before a capital.
pub fn words_of(name: &str) -> Vec<String> {
    let (mut spaced, mut was_lower) = (String::new(), false);
    for letter in name.chars() {
        spaced.extend((letter.is_uppercase() && was_lower).then_some(' '));
        spaced.extend(letter.to_lowercase());
        was_lower = letter.is_lowercase();
    }
    spaced.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

fn has_word(name: &str, known: &[&str]) -> bool {
    words_of(name).iter().any(|word| known.contains(&word.as_str()) || known.contains(&word.trim_end_matches('s')))
}

/// Some exporters keep a wheel's name on the node above its mesh.
pub fn telling_name(name: &str, ancestors: &[String]) -> String {
    let is_generic = name.starts_with("Object_") || name.starts_with("Node");
    ancestors.first().filter(|_| is_generic).map_or(name, String::as_str).to_owned()
}

/// A part's box along the world's axes.
#[derive(Clone, Copy)]
pub struct Boxed {
    pub part: InstanceId,
    pub middle: Vec3,
    pub size: Vec3,
}

impl Boxed {
    pub fn of(tree: &Tree, part: InstanceId) -> Self {
        let (middle, size) = tree.bounds(CFrame::IDENTITY, [part]);
        Self { part, middle: middle.position, size }
    }

    /// Whether it is about as long as it is tall along one level axis, and no wider along the other.
    fn is_round(self, tolerance: f32) -> bool {
        let is_like_height = |side: f32| (side / self.size.y - 1.0).abs() < tolerance;
        (is_like_height(self.size.z) && self.size.x < 1.3 * self.size.y)
            || (is_like_height(self.size.x) && self.size.z < 1.3 * self.size.y)
    }

    /// Whether `other` is a rim or hub of this.
    pub fn holds(self, other: Self) -> bool {
        let off = (other.middle - self.middle).abs();
        let is_about_its_axle = off.y < 0.06 * self.size.y && off.x.min(off.z) < 0.06 * self.size.y;
        is_about_its_axle
            && off.cmple(0.75 * self.size).all()
            && other.size.max_element() < 1.05 * self.size.max_element()
    }
}

/// The largest part of each wheel.
pub fn find_wheels(tree: &Tree, parts: &[InstanceId]) -> Vec<Boxed> {
    let mut boxes = Vec::from_iter(
        parts.iter().filter(|&&part| tree.get(part, Part::transparency) < 1.0).map(|&part| Boxed::of(tree, part)),
    );
    let (middle, whole) = tree.bounds(CFrame::IDENTITY, boxes.iter().map(|own| own.part));
    let over_bottom = |own: &Boxed| own.middle.y - own.size.y / 2.0 - (middle.position.y - whole.y / 2.0);
    boxes.retain(|own| own.size.y > 0.03 * whole.max_element() && own.size.max_element() < 0.6 * whole.max_element());
    boxes.sort_by(|a, b| b.size.y.total_cmp(&a.size.y));
    let mut wheels = Vec::<Boxed>::new();
    // A steering wheel and a spare do not reach the ground. A tail wheel is well above the others.
    for is_by_name in [true, false] {
        for &own in &boxes {
            let is_wheel = if is_by_name {
                let name = tree.name(own.part);
                has_word(name, &WHEEL_WORDS)
                    && !has_word(name, &["steering", "spare"])
                    && own.is_round(0.35)
                    && over_bottom(&own) < 0.6 * own.size.y
            } else {
                let is_like_the_named =
                    wheels.first().is_none_or(|first| (own.size.y / first.size.y - 1.0).abs() < 0.4);
                own.is_round(0.08) && is_like_the_named && over_bottom(&own) < 0.15 * own.size.y
            };
            if is_wheel && wheels.iter().all(|wheel| !wheel.holds(own)) {
                wheels.push(own);
            }
        }
    }
    wheels
}

/// The way that it faces, along X or Z. `usual` is that for Z when no name says.
pub fn find_front(tree: &Tree, wheels: &[Boxed], whole: Vec3, usual: Vec3) -> Vec3 {
    let thinness: f32 = wheels.iter().map(|wheel| wheel.size.z - wheel.size.x).sum();
    let is_along_x = if wheels.is_empty() { whole.x > 1.3 * whole.z } else { thinness < -0.1 * wheels[0].size.y };
    let axis = if is_along_x { Vec3::X } else { usual };
    let middle = wheels.iter().map(|wheel| wheel.middle).sum::<Vec3>() / wheels.len().max(1) as f32;
    let vote = |wheel: &Boxed| {
        let name = tree.name(wheel.part);
        (f32::from(has_word(name, &FRONT_WORDS)) - f32::from(has_word(name, &BACK_WORDS)))
            * (wheel.middle - middle).dot(axis)
    };
    if wheels.iter().map(vote).sum::<f32>() < 0.0 { -axis } else { axis }
}
