//! Buoyancy, and the drag of water.
//!
//! Drag is in proportion to the water displaced, so every floating hull, whatever its size, slows at the same rate.

use glam::{Vec3, Vec3Swizzles};
use skidpad_core::classes::{Part, Water};
use skidpad_core::waves::{Heave, Waves};
use skidpad_core::{CFrame, InstanceId, Tree};
use smallvec::SmallVec;

use super::displacement::cut;
use super::sum::LoadSum;
use crate::bodies::Body;
use crate::shapes::half_extent;
use crate::{DT, Physics};

/// The slowing of level travel: per second, and per metre travelled.
const TRAVEL_DRAG: (f32, f32) = (0.25, 0.005);
/// The slowing of rising, sinking and spinning, per second.
const CHURN_DRAG: f32 = 1.5;
/// The damping ratio of bobbing at the surface.
const BOB_DAMPING: f32 = 0.35;
/// The drag coefficient of a body that is wholly under water, which has to push it aside.
const FORM_DRAG: f32 = 0.8;
/// The share of a body's volume from which it counts as wholly under.
const DEEP: f32 = 0.97;

pub struct Pool<'a> {
    frame: CFrame,
    half: Vec3,
    density: f32,
    pub current: Vec3,
    waves: &'a Waves,
}

/// The piece of one part that is in one pool.
struct Wetted<'a> {
    pool: &'a Pool<'a>,
    part: InstanceId,
    share: f32,
    /// In the world.
    centre: Vec3,
    /// How fast `share` grows as the part sinks, per metre.
    growth: f32,
    heave: Option<Heave>,
}

impl<'a> Pool<'a> {
    pub(super) fn new(tree: &Tree, water: InstanceId, waves: &'a Waves) -> Self {
        Self {
            frame: tree.world_frame(water),
            half: tree.get(water, Water::size) / 2.0,
            density: tree.float(water, Water::density).min(1e9),
            current: tree.get(water, Water::current),
            waves,
        }
    }

    /// The world's Y of its top there, without the waves.
    fn calm_level(&self, point: Vec3) -> f32 {
        let (up, top) = (self.frame.up(), self.frame * (Vec3::Y * self.half.y));
        if up.y < 0.01 { top.y } else { top.y - (point - top).xz().dot(up.xz()) / up.y }
    }

    pub(super) fn surface_at(&self, point: Vec3) -> f32 {
        self.calm_level(point) + self.waves.height_at(point)
    }

    /// The waves as a part that fills `extent` at that pose feels them.
    fn heave(&self, pose: CFrame, extent: Vec3) -> Option<Heave> {
        (!self.waves.is_calm()).then(|| {
            let depth = (self.calm_level(pose.position) - pose.position.y - pose.half_bounds(extent).y).max(0.0);
            self.waves.over_box(pose.position, Vec3::AXES.map(|axis| pose.rotation * (axis * extent / 2.0)), depth)
        })
    }

    /// How far over its surface a point is, if it is over the pool at all. Negative is under.
    fn level_of(&self, point: Vec3) -> Option<f32> {
        let local = self.frame.point_to_object_space(point);
        (local.xz().abs().cmple(self.half.xz()).all() && local.y >= -self.half.y)
            .then(|| local.y - self.half.y - self.waves.height_at(point))
    }

    pub fn depth_of(&self, point: Vec3) -> Option<f32> {
        self.level_of(point).filter(|&level| level <= 0.0).map(f32::abs)
    }

    pub fn height_of(&self, point: Vec3) -> Option<f32> {
        self.level_of(point).filter(|&level| level > 0.0)
    }

    fn nearest_inside(&self, point: Vec3) -> Vec3 {
        let inner = (self.half - 0.01).max(Vec3::ZERO);
        self.frame * self.frame.point_to_object_space(point).clamp(-inner, inner)
    }

    /// The top and bottom cut the real shape. The sides only cut the box around it.
    fn wet(&self, tree: &Tree, part: InstanceId) -> Option<Wetted<'_>> {
        let (world, extent) = (tree.world_frame(part), half_extent(tree, part) * 2.0);
        let local = self.frame.to_object_space(world);
        let reach = local.half_bounds(extent);
        let overlap = ((local.position + reach).min(self.half + Vec3::Y * self.waves.reach())
            - (local.position - reach).max(-self.half))
        .max(Vec3::ZERO)
            / (2.0 * reach);
        if overlap.min_element() <= 0.0 {
            return None;
        }
        let under = |level: f32| {
            cut(tree.get(part, Part::shape), extent, local.vector_to_object_space(Vec3::Y), level - local.position.y)
        };
        let heave = self.heave(world, extent);
        let under_waves = |heave: Heave| {
            let up = self.frame.up();
            let normal = (up / up.y - Vec3::new(heave.slope.x, 0.0, heave.slope.y)).normalize();
            let level = (self.calm_level(world.position) + heave.height - world.position.y) * normal.y;
            cut(tree.get(part, Part::shape), extent, world.vector_to_object_space(normal), level)
        };
        let (top, bottom) = (heave.map_or_else(|| under(self.half.y), under_waves), under(-self.half.y));
        let is_clear_of_the_sides = (local.position.xz().abs() + reach.xz()).cmple(self.half.xz()).all();
        let (share, inside) =
            (top.share - bottom.share, if is_clear_of_the_sides { 1.0 } else { (overlap.x * overlap.z).min(1.0) });
        let centre = world * ((top.centre * top.share - bottom.centre * bottom.share) / share);
        (share > 1e-6).then_some(Wetted {
            pool: self,
            part,
            share: share * inside,
            centre,
            growth: top.growth * inside,
            heave,
        })
    }
}

/// Pools side by side or one above another add up. Where they overlap, the water counts once.
fn wetted<'a>(tree: &Tree, pools: &'a [Pool<'a>], part: InstanceId) -> SmallVec<[Wetted<'a>; 2]> {
    let mut pieces: SmallVec<[_; 2]> = pools.iter().filter_map(|pool| pool.wet(tree, part)).collect();
    pieces.sort_by(|a, b| b.share.total_cmp(&a.share));
    let mut counted = SmallVec::<[Wetted; 2]>::new();
    for mut wet in pieces {
        let dry_share = 1.0 - counted.iter().map(|other| other.share).sum::<f32>();
        let sample = wet.pool.nearest_inside(wet.centre);
        wet.share = wet.share.min(dry_share);
        if wet.share > 0.0 && counted.iter().all(|other| other.pool.depth_of(sample).is_none()) {
            counted.push(wet);
        }
    }
    counted
}

fn volume_of(tree: &Tree, part: InstanceId) -> f32 {
    tree.get(part, Part::shape).volume(half_extent(tree, part) * 2.0)
}

/// `gravity` is the downward pull.
pub fn add_loads(tree: &Tree, body: &Body, pools: &[Pool], gravity: f32, sum: &mut LoadSum) {
    let pieces: SmallVec<[_; 4]> = body.parts.iter().flat_map(|&(part, _)| wetted(tree, pools, part)).collect();
    if pieces.is_empty() {
        return;
    }
    let volume: f32 = body.parts.iter().map(|&(part, _)| volume_of(tree, part)).sum();
    let under: f32 = pieces.iter().map(|wet| wet.share * volume_of(tree, wet.part)).sum();
    let form_drag = ((under / volume - DEEP) / (1.0 - DEEP)).clamp(0.0, 1.0) * 0.5 * FORM_DRAG / volume.cbrt();
    for wet in pieces {
        let Wetted { pool, part, centre, heave, .. } = wet;
        let (frame, extent) = (tree.world_frame(part), half_extent(tree, part) * 2.0);
        let whole = volume_of(tree, part) * pool.density;
        let (displaced, stiffness) = (whole * wet.share, whole * wet.growth * gravity.abs());
        let flow = heave.map_or(pool.current, |heave| pool.current + heave.velocity);
        let velocity = sum.body().velocity_at_point(centre) - flow;

        let fast = displaced * (TRAVEL_DRAG.1 + form_drag) * velocity.length();
        let level = displaced * TRAVEL_DRAG.0 + fast;
        // The last term offsets the energy that holding the lift for a whole step adds to a bob.
        let upright =
            displaced * CHURN_DRAG + fast + 2.0 * BOB_DAMPING * stiffness.sqrt() * displaced.sqrt() + stiffness * DT;
        let mut force = Vec3::Y * displaced * gravity;
        let (mut torque, mut axes) = (Vec3::ZERO, Vec3::AXES);
        if let Some(Heave { slope, acceleration, .. }) = heave {
            // The pressure that moves the water moves a hull in its place. Drag is square to the face of the wave, so
            // a fast hull runs up that as up a ramp.
            force += acceleration * displaced;
            let slope = if wet.growth > 0.0 { slope } else { glam::Vec2::ZERO };
            let (along, normal) =
                (Vec3::new(1.0, slope.x, 0.0).normalize(), Vec3::new(-slope.x, 1.0, -slope.y).normalize());
            axes = [along, normal, along.cross(normal)];
        }
        for (direction, rate) in axes.into_iter().zip([level, upright, level]) {
            force -= direction * (rate * velocity.dot(direction));
            sum.resist(rate, direction, centre);
            // The same drag, spread along each of the part's axes, resists its turning.
            let rate = rate.max(displaced * CHURN_DRAG);
            for arm in Vec3::AXES.map(|axis| frame.rotation * (axis * extent) / 12_f32.sqrt()) {
                let axis = arm.cross(direction);
                torque -= axis * (rate * sum.body().angvel().dot(axis));
                sum.resist_turning(rate, axis);
            }
        }
        sum.add_water(force, centre, torque, flow);
    }
}

impl Body {
    pub(super) fn part_ids(&self) -> impl Iterator<Item = InstanceId> {
        self.parts.iter().map(|&(part, _)| part)
    }
}

impl Physics {
    /// Follows a change to a Water.
    pub(crate) fn refill(&mut self, tree: &Tree, water: InstanceId) {
        self.fit_sea(tree, water);
        (self.water_index, self.has_water_changed) = (Default::default(), true);
    }

    /// Whatever water holds or held may have to move.
    pub(super) fn wake_floats(&mut self, tree: &Tree) {
        let is_affected = |body: &&Body| {
            let rigid = &self.world.bodies[body.handle];
            let is_wet = || {
                let pools = self.pools_around(tree, body.part_ids());
                body.part_ids().any(|part| !wetted(tree, &pools, part).is_empty())
            };
            body.is_loose && rigid.is_sleeping() && (rigid.user_force() != Vec3::ZERO || is_wet())
        };
        let affected: Vec<_> = self.bodies.values().filter(is_affected).map(|body| body.parts[0].0).collect();
        affected.into_iter().for_each(|part| self.stir(part));
    }

    /// How the water that a body is in moves at that point.
    pub(super) fn current_around(&self, tree: &Tree, body: &Body, point: Vec3) -> Option<Vec3> {
        self.pools_around(tree, body.part_ids())
            .iter()
            .find(|pool| body.part_ids().any(|part| pool.wet(tree, part).is_some()))
            .map(|pool| {
                let heave = pool.heave(CFrame::new(point, glam::Quat::IDENTITY), Vec3::ZERO);
                heave.map_or(pool.current, |heave| pool.current + heave.velocity)
            })
    }

    /// The share of a part's volume that is under water.
    pub fn submerged(&mut self, tree: &mut Tree, part: InstanceId) -> f32 {
        self.sync(tree);
        if !tree.in_world(part) {
            return 0.0;
        }
        let pools = self.pools_around(tree, [part].into_iter());
        wetted(tree, &pools, part).iter().fold(0.0, |share, wet| share + wet.share)
    }
}
