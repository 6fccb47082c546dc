//! The solids that a vehicle's wheels could meet in the coming tick.

use std::ops::Range;

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::shape::{Shape, SharedShape, TypedShape};
use rapier3d::prelude::{Collider, PhysicsWorld, Pose, RigidBodyHandle};
use skidpad_core::classes::Part;
use skidpad_core::ground::{Material, Materials};
use skidpad_core::{InstanceId, Tree};
use slotmap::{SecondaryMap, SlotMap};
use smallvec::SmallVec;

use super::sweep::{Contacts, Disc, Face};
use crate::bodies::{Body, BodyId, PartState, body_id};
use crate::contacts::planes;
use crate::groups::CollisionGroups;
use crate::landscape::as_ground;
use crate::shapes::{collider_frame, group_of, is_bumper, part_of};
use crate::{DT, to_pose};

/// Of one mesh, for one wheel. Past this a finer mesh is met only in part, and a tick stays quick.
const MOST_TRIANGLES: usize = 512;
/// Metres within which two floors are at the same height.
const TIE: f32 = 0.003;

/// What a vehicle may read while it is solved. Many threads can share it.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub world: &'a PhysicsWorld,
    pub tree: &'a Tree,
    /// The colliders as of the last step, and those that have come or moved since.
    pub indices: [&'a Bvh; 2],
    pub parts: &'a SecondaryMap<InstanceId, PartState>,
    pub bodies: &'a SlotMap<BodyId, Body>,
    pub groups: &'a CollisionGroups,
    pub materials: &'a Materials,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Firmness {
    Ground,
    /// A character or another wheel, which is bumped and never driven over.
    Obstacle,
    /// It is only touched.
    Phantom,
}

/// A part that is near. Its positions, like all in a vehicle's solution, are from that vehicle's origin.
#[derive(Clone)]
pub struct Neighbour {
    pub part: InstanceId,
    /// In tonnes. It is infinite for what cannot be pushed.
    pub mass: f32,
    /// Unless it is fixed.
    pub moving_body: Option<RigidBodyHandle>,
    pub centre: Vec3,
    pub velocity: Vec3,
    pub spin: Vec3,
    /// What it multiplies a tyre's grip by.
    pub grip: f32,
    pub material: Material,
    pub can_touch: bool,
    firmness: Firmness,
    is_sensor: bool,
    group: u32,
    shape: SharedShape,
    pose: Pose,
    bounds: Aabb,
}

impl Neighbour {
    /// How much higher its material's bumps make it at that point.
    #[inline]
    pub fn bump_at(&self, point: Vec3) -> f32 {
        self.material.bumpiness * skidpad_ground::bump(self.pose.inverse_transform_point(point))
    }

    /// At that point, so many seconds into the tick.
    #[inline]
    pub fn velocity_at(&self, point: Vec3, seconds: f32) -> Vec3 {
        self.velocity + self.spin.cross(point - self.centre - self.velocity * seconds)
    }
}

/// A convex piece of a neighbour, for one wheel.
pub struct Piece {
    pub neighbour: usize,
    pub firmness: Firmness,
    /// The neighbour's velocity by the wheel.
    drift: Vec3,
    /// Empty for a round shape.
    faces: Range<usize>,
    edges: Range<usize>,
}

/// A [`Face`] of a neighbour, whose offset grows by `rise` in a second.
#[derive(Clone, Copy, Default)]
pub struct Floor {
    pub neighbour: usize,
    pub normal: Vec3,
    pub offset: f32,
    pub rise: f32,
}

/// The ball that a wheel stays inside for the tick, and how it meets things.
pub struct Probe {
    pub centre: Vec3,
    pub radius: f32,
    pub velocity: Vec3,
    pub group: u32,
    pub collides: bool,
}

#[derive(Default)]
pub struct Surroundings {
    /// After those that were found come copies of Terrains and Roads, each with the material under one wheel.
    pub neighbours: Vec<Neighbour>,
    found: usize,
    /// Those copies, while a wheel's are being made.
    patches: Vec<Neighbour>,
    pub pieces: Vec<Piece>,
    faces: Vec<Face>,
    edges: Vec<[Vec3; 2]>,
}

impl Probe {
    pub fn bounds(&self) -> Aabb {
        let start = Aabb::from_half_extents(self.centre, Vec3::splat(self.radius));
        start.merged(&Aabb::from_half_extents(self.centre + self.velocity * DT, Vec3::splat(self.radius)))
    }
}

impl Site<'_> {
    fn neighbour(&self, collider: &Collider, origin: Vec3) -> Option<Neighbour> {
        let part = part_of(collider);
        let state = self.parts.get(part).filter(|_| self.tree.is_alive(part));
        // A wheel with a Tyre is in the index as its bumper, and a character as its torso.
        let (shape, mut pose) = match state {
            Some(state) => {
                let frame = collider_frame(self.tree, part, self.tree.world_frame(part));
                (self.world.colliders.get(state.collider)?.shared_shape(), to_pose(frame))
            }
            None => (collider.shared_shape(), *collider.position()),
        };
        pose.translation -= origin;
        let body =
            collider.parent().map(|handle| (handle, &self.world.bodies[handle])).filter(|(_, body)| !body.is_fixed());
        let is_wheel = is_bumper(collider)
            || body.and_then(|(_, body)| self.bodies.get(body_id(body))).is_some_and(|body| body.is_wheel);
        Some(Neighbour {
            part,
            mass: body.filter(|(_, body)| body.is_dynamic()).map_or(f32::INFINITY, |(_, body)| body.mass()),
            moving_body: body.map(|(handle, _)| handle),
            centre: body.map_or(Vec3::ZERO, |(_, body)| body.center_of_mass() - origin),
            velocity: body.map_or(Vec3::ZERO, |(_, body)| body.linvel()),
            spin: body.map_or(Vec3::ZERO, |(_, body)| body.angvel()),
            grip: (collider.friction() / 0.5).sqrt().min(100.0),
            material: self.materials.get(if state.is_some() { self.tree.text(part, Part::material) } else { "plain" }),
            can_touch: self.tree.is_alive(part) && self.tree.get(part, Part::canTouch),
            firmness: if is_wheel || state.is_none() { Firmness::Obstacle } else { Firmness::Ground },
            is_sensor: collider.is_sensor(),
            group: group_of(collider),
            bounds: shape.compute_aabb(&pose),
            shape: shape.clone(),
            pose,
        })
    }
}

impl Surroundings {
    /// Forgets the last tick's, and finds what is in `bounds` besides the vehicle's `own` bodies.
    pub fn find(&mut self, site: &Site, origin: Vec3, bounds: Aabb, is_own: impl Fn(RigidBodyHandle) -> bool) {
        self.neighbours.clear();
        self.pieces.clear();
        self.faces.clear();
        self.edges.clear();
        let bounds = Aabb::new(bounds.mins + origin, bounds.maxs + origin);
        let mut slots = SmallVec::<[u32; 32]>::new();
        for index in site.indices {
            slots.extend(index.intersect_aabb(&bounds));
        }
        // The order must not depend on how an index was built.
        slots.sort_unstable();
        slots.dedup();
        for (collider, _) in slots.into_iter().filter_map(|slot| site.world.colliders.get_unknown_gen(slot)) {
            if collider.is_enabled() && !collider.parent().is_some_and(&is_own) {
                self.neighbours.extend(site.neighbour(collider, origin));
            }
        }
        self.found = self.neighbours.len();
    }

    /// Cuts out what is in one wheel's reach, and returns its place in `pieces`.
    pub fn gather(&mut self, groups: &CollisionGroups, probe: &Probe) -> Range<usize> {
        let (start, mut neighbours) = (self.pieces.len(), std::mem::take(&mut self.neighbours));

        for (index, neighbour) in neighbours[..self.found].iter().enumerate() {
            let is_phantom = neighbour.is_sensor || !probe.collides;
            if if is_phantom { !neighbour.can_touch } else { !groups.collide(probe.group, neighbour.group) } {
                continue;
            }
            let drift = neighbour.velocity_at(probe.centre, 0.0);
            let half_way = (probe.velocity - drift) * (DT / 2.0);
            let (centre, radius) = (probe.centre + half_way, probe.radius + half_way.length());
            if !neighbour.bounds.intersects(&Aabb::from_half_extents(centre, Vec3::splat(radius))) {
                continue;
            }
            let firmness = if is_phantom { Firmness::Phantom } else { neighbour.firmness };
            let piece = |faces, edges| Piece { neighbour: index, firmness, drift, faces, edges };
            if let Some(ground) = as_ground(&*neighbour.shape) {
                // The plane at the middle of the tick's path is as far out at one end as at the other, so there is no step.
                let place = centre - neighbour.pose.translation;
                let Some(solid) = &ground.0 else { continue };
                for sheet in &solid.sheets(place, radius) {
                    for touch in sheet.touch(place).iter().flatten().filter(|touch| touch.gap < radius) {
                        let (faces, material) = (self.faces.len()..self.faces.len() + 1, *touch.material);
                        self.faces.push(Face { normal: touch.normal, offset: touch.normal.dot(centre) - touch.gap });
                        self.pieces
                            .push(Piece { neighbour: neighbours.len() + self.patches.len(), ..piece(faces, 0..0) });
                        self.patches.push(Neighbour {
                            grip: neighbour.grip * material.grip,
                            material,
                            ..neighbour.clone()
                        });
                    }
                }
                continue;
            }
            let (pose, centre) = (&neighbour.pose, neighbour.pose.inverse_transform_point(centre));
            match neighbour.shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    let reach = Aabb::from_half_extents(centre, Vec3::splat(radius));
                    for triangle in mesh.bvh().intersect_aabb(&reach).take(MOST_TRIANGLES) {
                        let cut = self.cut(&mesh.triangle(triangle), pose, centre, radius);
                        self.pieces.extend(cut.map(|(faces, edges)| piece(faces, edges)));
                    }
                }
                TypedShape::Ball(_) | TypedShape::Cylinder(_) | TypedShape::RoundCylinder(_) => {
                    self.pieces.push(piece(0..0, 0..0))
                }
                _ => {
                    let cut = self.cut(&*neighbour.shape, pose, centre, radius);
                    self.pieces.extend(cut.map(|(faces, edges)| piece(faces, edges)));
                }
            }
        }
        let is_on_smooth_ground = !self.patches.is_empty();
        neighbours.append(&mut self.patches);
        self.neighbours = neighbours;
        if is_on_smooth_ground && self.pieces.len() > start + 1 {
            self.drop_covered(start, probe.centre + probe.velocity * (DT / 2.0));
        }
        start..self.pieces.len()
    }

    /// Of the fixed floors from `start` on that lie one on another under `centre`, keeps the top one. A Road wins a tie.
    fn drop_covered(&mut self, start: usize, centre: Vec3) {
        let floor = |piece: &Piece| {
            let (neighbour, [face]) = (&self.neighbours[piece.neighbour], &self.faces[piece.faces.clone()]) else {
                return None;
            };
            let is_road = as_ground(&*neighbour.shape)
                .is_some_and(|ground| matches!(ground.0, Some(skidpad_ground::Solid::Road(_))));
            (piece.firmness == Firmness::Ground && neighbour.moving_body.is_none())
                .then(|| (face.normal, face.height(centre) - if is_road { TIE } else { 0.0 }))
        };
        let floors = SmallVec::<[_; 4]>::from_iter(self.pieces[start..].iter().map(floor));
        for (place, own) in floors.iter().enumerate().rev() {
            let covers = |other: &(Vec3, f32)| own.is_some_and(|own| other.0.dot(own.0) > 0.998 && other.1 < own.1);
            if floors.iter().flatten().any(covers) {
                self.pieces.remove(start + place);
            }
        }
    }

    /// Keeps the faces and edges of a convex shape that pass through a ball, which is given in the shape's own frame.
    /// So a large floor comes to one face.
    fn cut(
        &mut self,
        shape: &dyn Shape,
        pose: &Pose,
        centre: Vec3,
        radius: f32,
    ) -> Option<(Range<usize>, Range<usize>)> {
        let (planes, first_face, first_edge) = (planes(shape), self.faces.len(), self.edges.len());
        let (planes, mut highest) = (&planes[..], f32::MIN);
        for plane in planes {
            highest = if plane.height(centre) > highest { plane.height(centre) } else { highest };
        }
        if highest >= radius || planes.is_empty() {
            return None;
        }
        for plane in planes {
            let height = plane.height(centre);
            if height > -radius || height == highest {
                // Measured from the origin of the vehicle, which keeps the rounding of far-off points out of it.
                let normal = pose.rotation * plane.normal;
                self.faces.push(Face { normal, offset: -plane.height(pose.inverse_transform_point(Vec3::ZERO)) });
            }
        }
        if self.faces.len() > first_face + 1 {
            let placed = pose.transform_point(centre);
            each_edge(shape, |from, to| {
                // Only the stretch inside the ball, since the ends may be kilometres away.
                let (way, length) = (to - from).normalize_and_length();
                let along = (centre - from).dot(way);
                let middle = (from - centre).reject_from_normalized(way);
                let (start, end) = ((-along).max(-radius), (length - along).min(radius));
                if middle.length_squared() < radius * radius && start < end {
                    self.edges.push([start, end].map(|shift| placed + pose.rotation * (middle + way * shift)));
                }
            });
        }
        Some((first_face..self.faces.len(), first_edge..self.edges.len()))
    }

    /// The usual case: all that is near a wheel is one face of firm ground.
    #[inline]
    pub fn open_ground(&self, pieces: &Range<usize>) -> Option<Floor> {
        let [piece] = &self.pieces[pieces.clone()] else { return None };
        let [Face { normal, offset }] = self.faces[piece.faces.clone()] else { return None };
        let floor = Floor { neighbour: piece.neighbour, normal, offset, rise: normal.dot(piece.drift) };
        (piece.firmness == Firmness::Ground).then_some(floor)
    }

    /// How a wheel meets a piece, so many seconds into the tick.
    #[inline]
    pub fn meet(&self, piece: &Piece, disc: &Disc, seconds: f32, gap: f32) -> Contacts {
        let disc = Disc { centre: disc.centre - piece.drift * seconds, ..*disc };
        if piece.faces.is_empty() {
            let Neighbour { shape, pose, .. } = &self.neighbours[piece.neighbour];
            return disc.meet_round(shape, pose);
        }
        disc.meet_polytope(&self.faces[piece.faces.clone()], &self.edges[piece.edges.clone()], gap)
    }
}

fn each_edge(shape: &dyn Shape, mut visit: impl FnMut(Vec3, Vec3)) {
    match shape.as_typed_shape() {
        TypedShape::Cuboid(block) => {
            for axis in 0..3 {
                for signs in [[1.0, 1.0], [1.0, -1.0], [-1.0, 1.0], [-1.0, -1.0]] {
                    let mut end = block.half_extents;
                    end[(axis + 1) % 3] *= signs[0];
                    end[(axis + 2) % 3] *= signs[1];
                    let mut start = end;
                    start[axis] = -end[axis];
                    visit(start, end);
                }
            }
        }
        TypedShape::ConvexPolyhedron(solid) => {
            for edge in solid.edges() {
                let [from, to] = edge.vertices.map(|corner| solid.points()[corner as usize]);
                visit(from, to);
            }
        }
        TypedShape::Triangle(triangle) => {
            for edge in triangle.edges() {
                visit(edge.a, edge.b);
            }
        }
        _ => {}
    }
}
