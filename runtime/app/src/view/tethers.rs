//! Draws ropes, rods and springs as chains of thin cylinders.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Constraint, RopeConstraint};
use skidpad_core::{CFrame, Class, Color, InstanceId, Shape, Tree};
use skidpad_render::{DrawList, Finish, Solid};

const SPRING_TURNS: f32 = 7.0;
const SPRING_RADIUS: f32 = 0.16;

struct Style {
    pieces: u8,
    thickness: f32,
    color: Color,
}

fn style_of(class: Class) -> Option<Style> {
    match class {
        Class::RopeConstraint => Some(Style { pieces: 12, thickness: 0.07, color: Color::rgb(0.72, 0.58, 0.36) }),
        Class::RodConstraint => Some(Style { pieces: 1, thickness: 0.1, color: Color::rgb(0.62, 0.65, 0.7) }),
        Class::SpringConstraint => Some(Style { pieces: 70, thickness: 0.05, color: Color::rgb(0.9, 0.72, 0.15) }),
        _ => None,
    }
}

/// The ends that each visible one was last drawn between.
#[derive(Default)]
pub struct Tethers(FxHashMap<InstanceId, Option<[Vec3; 2]>>);

impl Tethers {
    /// Follows a change to any instance.
    pub fn refresh(&mut self, tree: &Tree, id: InstanceId, list: &mut DrawList) {
        let Some(style) = tree.is_known(id).then(|| style_of(tree.class(id))).flatten() else { return };
        erase(list, id, &style);
        if tree.in_world(id) && tree.get(id, Constraint::visible) {
            self.0.insert(id, None);
        } else {
            self.0.remove(&id);
        }
    }

    /// Hangs each one between its parts, where `list` now has them.
    pub fn pose(&mut self, tree: &Tree, list: &mut DrawList) {
        for (&id, drawn) in &mut self.0 {
            let place = |(attachment, part)| match list.frame((part, 0)) {
                Some(frame) => frame * tree.frame_in(part, attachment).position,
                None => tree.world_frame(attachment).position,
            };
            let ends = tree.joint_ends(id).map(|ends| ends.map(place));
            let Some(style) = style_of(tree.class(id)).filter(|_| std::mem::replace(drawn, ends) != ends) else {
                continue;
            };
            let Some(ends) = ends else {
                erase(list, id, &style);
                continue;
            };
            let point = |piece: u8| point_along(tree, id, ends, f32::from(piece) / f32::from(style.pieces));
            for piece in 1..=style.pieces {
                list.set((id, piece), segment(point(piece - 1), point(piece), &style));
            }
        }
    }
}

fn erase(list: &mut DrawList, id: InstanceId, style: &Style) {
    (1..=style.pieces).for_each(|piece| list.remove((id, piece)));
}

fn along_x(direction: Vec3) -> Quat {
    Quat::from_rotation_arc(Vec3::X, direction.normalize_or(Vec3::X))
}

fn point_along(tree: &Tree, id: InstanceId, [from, to]: [Vec3; 2], share: f32) -> Vec3 {
    let straight = from.lerp(to, share);
    match tree.class(id) {
        Class::RopeConstraint => {
            // A parabola that is about as long as the rope.
            let (length, span) = (tree.float(id, RopeConstraint::length).min(1e6), from.distance(to));
            let sag = 0.44 * (length * length - span * span).max(0.0).sqrt();
            straight - Vec3::Y * (4.0 * sag * share * (1.0 - share))
        }
        Class::SpringConstraint => {
            let radius = SPRING_RADIUS * (share.min(1.0 - share) * 4.0 * SPRING_TURNS).min(1.0);
            straight + along_x(to - from) * Quat::from_rotation_x(share * SPRING_TURNS * TAU) * Vec3::Y * radius
        }
        _ => straight,
    }
}

fn segment(from: Vec3, to: Vec3, style: &Style) -> Solid {
    Solid {
        finish: Finish::Plain,
        mesh: None,
        surface: Vec3::new(0.5, 0.0, 0.0),
        shape: Shape::Cylinder,
        frame: CFrame::new(from.midpoint(to), along_x(to - from)),
        // A little long, so that bends have no gaps.
        size: Vec3::splat(style.thickness).with_x(from.distance(to) + style.thickness / 2.0),
        color: style.color,
    }
}
