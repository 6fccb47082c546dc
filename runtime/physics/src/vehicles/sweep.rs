//! Where a round wheel that slides along its suspension meets the solids near it.
//!
//! Faces and edges are met in closed form. parry's casts are slow, and are out by decimetres against a large floor.

use glam::Vec3;
use rapier3d::parry::shape::SharedShape;
use rapier3d::prelude::Pose;

use super::lanes::{Compare, Lanes, Mask, Triples, pick};

/// What leans further than this from the suspension's axis, as a cosine, is a wall. The spring cannot give way to it.
const STEEPEST: f32 = 0.35;
/// The tread is a little crowned, so that its contact moves across it smoothly. This is the sine of the lean that takes
/// the contact most of the way to the shoulder.
const CROWN: f32 = 0.15;
/// The share of the half width that is full size. From there the shoulder slopes in by so many radii, which lets a
/// wheel mount a low kerb from the side.
const TREAD: f32 = 0.7;
const SHOULDER: f32 = 0.35;

#[derive(Clone, Copy)]
pub struct Face {
    /// Points outwards.
    pub normal: Vec3,
    pub offset: f32,
}

impl Face {
    #[inline]
    pub fn height(self, point: Vec3) -> f32 {
        self.normal.dot(point) - self.offset
    }
}

/// A wheel in one substep.
#[derive(Clone, Copy)]
pub struct Disc {
    pub centre: Vec3,
    /// The way that it moves as its spring compresses, and its axle. They are at right angles.
    pub up: Vec3,
    pub axle: Vec3,
    pub radius: f32,
    pub half_width: f32,
    pub is_ball: bool,
}

#[derive(Clone, Copy)]
pub struct Contact {
    /// Out of the solid.
    pub normal: Vec3,
    /// From the wheel's centre, once that has risen.
    pub arm: Vec3,
    /// For ground, how far the wheel has to rise to clear it. For a wall, how deep the wheel is in it. Both are negative
    /// across a gap.
    pub depth: f32,
    pub is_ground: bool,
}

/// Four [`Disc`]s.
pub struct Discs {
    pub centre: Triples,
    pub up: Triples,
    pub axle: Triples,
    pub radius: Lanes,
    pub half_width: Lanes,
    pub is_ball: Mask,
}

/// Up to four [`Contact`]s with ground.
pub struct Grounds {
    pub normal: Triples,
    pub arm: Triples,
    pub depth: Lanes,
    pub is_met: Mask,
}

/// The ground that lifts a wheel most, and the wall that it is deepest in.
#[derive(Clone, Copy, Default)]
pub struct Contacts {
    pub ground: Option<Contact>,
    pub wall: Option<Contact>,
}

impl Contacts {
    #[inline]
    fn add(&mut self, contact: Contact) {
        let kept = if contact.is_ground { &mut self.ground } else { &mut self.wall };
        if kept.is_none_or(|kept| contact.depth > kept.depth) {
            *kept = Some(contact);
        }
    }

    #[inline]
    fn of(contact: Contact) -> Self {
        let mut contacts = Self::default();
        contacts.add(contact);
        contacts
    }
}

impl Disc {
    /// From the centre to the point that is furthest against `normal`, and how far that reaches along it.
    #[inline]
    fn reach(&self, normal: Vec3) -> (Vec3, f32) {
        if self.is_ball {
            return (normal * -self.radius, self.radius);
        }
        let along = normal.dot(self.axle);
        let radial = (1.0 - along * along).max(0.0).sqrt();
        let crowned = (along * along + CROWN * CROWN).sqrt();
        // Lying on its side, it touches with its middle.
        let arm = (self.axle * along - normal) * (self.radius / radial.max(CROWN))
            - self.axle * (self.half_width * along / crowned);
        (arm, self.radius * radial + self.half_width * (crowned - CROWN) * (1.0 + CROWN))
    }

    #[inline]
    fn against(&self, normal: Vec3, arm: Vec3, depth: f32) -> Contact {
        let slope = normal.dot(self.up);
        let is_ground = slope > STEEPEST;
        Contact { normal, arm, depth: if is_ground { depth / slope } else { depth }, is_ground }
    }

    /// A convex solid with flat sides, of which only the faces and edges near the wheel need be given. Anything more than
    /// `gap` away may be left out.
    #[inline]
    pub fn meet_polytope(&self, faces: &[Face], edges: &[[Vec3; 2]], gap: f32) -> Contacts {
        let (mut shallowest, mut is_inside) = ((0, Vec3::ZERO, f32::MAX), true);
        for (index, face) in faces.iter().enumerate() {
            let ((arm, reach), height) = (self.reach(face.normal), face.height(self.centre));
            if reach - height < -gap {
                return Contacts::default();
            }
            if reach - height < shallowest.2 {
                shallowest = (index, arm, reach - height);
            }
            is_inside &= height < 0.0;
        }
        let (index, arm, depth) = shallowest;
        let Some(&face) = faces.get(index) else { return Contacts::default() };
        let on_face = self.against(face.normal, arm, depth);
        if faces.len() == 1 || is_inside {
            return Contacts::of(on_face);
        }
        let point = self.centre + arm + if on_face.is_ground { self.up * on_face.depth } else { Vec3::ZERO };
        let point = point - face.normal * face.height(point);
        if faces.iter().all(|other| other.height(point) <= 1e-4 * self.radius) {
            return Contacts::of(on_face);
        }
        let mut contacts = Contacts::default();
        for edge in edges {
            self.meet_edge(*edge, &mut contacts);
        }
        // No edge of a solid lifts a wheel more than the plane of its face would. This keeps seams smooth.
        if on_face.is_ground && contacts.ground.is_some_and(|edge| edge.depth > on_face.depth - 1e-4 * self.radius) {
            contacts.ground = Some(on_face);
        }
        contacts
    }

    /// A point with x along the axle, y up and z across both.
    fn local(&self, point: Vec3) -> Vec3 {
        let offset = point - self.centre;
        Vec3::new(offset.dot(self.axle), offset.dot(self.up), offset.dot(self.axle.cross(self.up)))
    }

    fn meet_edge(&self, ends: [Vec3; 2], contacts: &mut Contacts) {
        let [from, to] = ends.map(|end| self.local(end));
        let (way, tread) = (to - from, TREAD * self.half_width);
        let nearest = |way: Vec3| (-from.dot(way) / way.length_squared().max(1e-20)).clamp(0.0, 1.0);
        let closest = nearest(way);
        self.meet_point(from + way * closest, contacts);
        // Where it crosses the tread at a slant, another part of it can be nearer to the axle.
        if way.x.abs() > 1e-6 && way.with_x(0.0).length_squared() > 1e-6 * way.length_squared() && !self.is_ball {
            let [first, second] = [(-tread - from.x) / way.x, (tread - from.x) / way.x];
            let (start, end) = (first.min(second).max(0.0), first.max(second).min(1.0));
            if start <= end {
                self.meet_point(from + way * nearest(way.with_x(0.0)).clamp(start, end), contacts);
            }
        }
    }

    /// `point` is [local](Disc::local).
    fn meet_point(&self, point: Vec3, contacts: &mut Contacts) {
        let (side, across) = (self.half_width - point.x.abs(), self.axle.cross(self.up));
        if side <= 0.0 {
            return;
        }
        let world = |local: Vec3| self.axle * local.x + self.up * local.y + across * local.z;
        let (radius, drop) = if self.is_ball {
            ((self.radius * self.radius - point.x * point.x).max(0.0).sqrt(), 0.0)
        } else {
            (self.radius, SHOULDER * self.radius * (1.0 - side / ((1.0 - TREAD) * self.half_width)).max(0.0))
        };
        let radial = if self.is_ball { point } else { point.with_x(0.0) };
        let depth = self.radius - radial.length();
        if drop > 0.0 && depth > drop + 0.1 * self.radius {
            let normal = self.axle * -point.x.signum();
            return contacts.add(Contact { normal, arm: world(point), depth: side, is_ground: false });
        }
        let below = (radius * radius - point.z * point.z).max(0.0).sqrt();
        if point.y < 0.0 && below > STEEPEST * self.radius {
            let normal = world(-radial.with_y(-below)) / self.radius;
            contacts.add(Contact {
                normal,
                arm: world(point.with_y(-below)),
                depth: point.y + below - drop,
                is_ground: true,
            });
        } else if let Some(inwards) = (-radial).try_normalize().filter(|_| drop == 0.0) {
            contacts.add(Contact { normal: world(inwards), arm: world(point), depth, is_ground: false });
        }
    }

    /// A ball or a cylinder. It may be far larger than the wheel, or far smaller, so both are tried: the point of the wheel
    /// that would touch it first if it were flat, and its own point that is nearest the wheel's centre.
    pub fn meet_round(&self, shape: &SharedShape, pose: &Pose) -> Contacts {
        let project = |point: Vec3| {
            let nearest = shape.project_point(pose, point, false);
            let (way, distance) = (point - nearest.point).normalize_and_length();
            if nearest.is_inside { (nearest.point, -way, -distance) } else { (nearest.point, way, distance) }
        };
        let (nearest, normal, height) = project(self.centre);
        let (arm, reach) = self.reach(normal);
        // From above the surface, where its normal is well defined.
        let (_, tilted, rest) = project(self.centre + arm + normal * reach / 2.0);
        if height <= 0.0 || normal.dot(tilted) > 0.9999 {
            return Contacts::of(self.against(normal, arm, reach - height));
        }
        let mut contacts = Contacts::of(self.against(tilted, arm, reach / 2.0 * normal.dot(tilted) - rest));
        self.meet_point(self.local(nearest), &mut contacts);
        contacts
    }
}

impl Discs {
    pub fn lane(&self, lane: usize) -> Disc {
        Disc {
            centre: self.centre.lane(lane),
            up: self.up.lane(lane),
            axle: self.axle.lane(lane),
            radius: self.radius[lane],
            half_width: self.half_width[lane],
            is_ball: self.is_ball.test(lane),
        }
    }

    /// Each meets a face that has no edge in reach, as [`Disc::meet_polytope`] would. A wall is not met.
    #[inline(always)]
    pub fn meet_open_ground(&self, normal: Triples, offset: Lanes) -> Grounds {
        // A ball meets any face as a wheel does when it stands upright.
        let along = pick(self.is_ball, 0.0, normal.dot(self.axle));
        let (radial, crowned) = ((1.0 - along * along).at_least(0.0).sqrt(), (along * along + CROWN * CROWN).sqrt());
        let arm = (self.axle * along - normal) * (self.radius / radial.at_least(CROWN))
            - self.axle * (self.half_width * along / crowned);
        let reach = self.radius * radial + self.half_width * (crowned - CROWN) * (1.0 + CROWN);
        let (slope, height) = (normal.dot(self.up), normal.dot(self.centre) - offset);
        Grounds { normal, arm, depth: (reach - height) / slope, is_met: slope.above(STEEPEST) }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    fn wheel_at(centre: Vec3) -> Disc {
        Disc { centre, up: Vec3::Y, axle: Vec3::X, radius: 0.5, half_width: 0.1, is_ball: false }
    }

    /// Its top is at y = 0.2, and it lies beyond z = 0.
    fn meet_step(centre: Vec3) -> Contacts {
        let faces = [Face { normal: Vec3::Y, offset: 0.2 }, Face { normal: Vec3::Z, offset: 0.0 }];
        wheel_at(centre).meet_polytope(&faces, &[[vec3(-2000.0, 0.2, 0.0), vec3(2000.0, 0.2, 0.0)]], 1.0)
    }

    #[test]
    fn a_wheel_rolls_round_an_edge() {
        for (z, rise) in [(0.4, 0.0), (0.3, 0.1), (0.0, 0.2), (-5.0, 0.2)] {
            let contact = meet_step(vec3(7.0, 0.5, z)).ground.unwrap();
            assert!((contact.depth - rise).abs() < 1e-4, "{} at {z}", contact.depth);
            assert!((contact.normal.z - z.max(0.0) / 0.5).abs() < 1e-4);
        }
    }

    #[test]
    fn four_wheels_meet_open_ground_as_each_does_alone() {
        let axles = [0.0, 0.2, -0.7, 0.4].map(|lean| glam::Quat::from_rotation_z(lean) * Vec3::X);
        let discs = Discs {
            centre: Triples::splat(vec3(0.3, 0.4, 0.0)),
            up: Triples::gather(axles, |axle| Vec3::Z.cross(axle)),
            axle: Triples::gather(axles, |axle| axle),
            radius: Lanes::splat(0.5),
            half_width: Lanes::splat(0.1),
            is_ball: Mask::new(false, false, false, true),
        };
        let face = Face { normal: vec3(0.1, 1.0, 0.2).normalize(), offset: 0.05 };
        let grounds = discs.meet_open_ground(Triples::splat(face.normal), Lanes::splat(face.offset));
        assert!(grounds.is_met.all());
        for lane in 0..4 {
            let alone = discs.lane(lane).meet_polytope(&[face], &[], 1.0).ground.unwrap();
            assert!((grounds.depth[lane] - alone.depth).abs() < 1e-5, "in lane {lane}");
            assert!(alone.arm.abs_diff_eq(grounds.arm.lane(lane), 1e-5), "in lane {lane}");
        }
    }

    #[test]
    fn an_edge_near_the_height_of_the_axle_is_a_wall() {
        let contacts = meet_step(vec3(0.0, 0.25, 0.48));
        assert!(contacts.ground.is_none());
        assert!((contacts.wall.unwrap().depth - (0.5 - 0.48_f32.hypot(0.05))).abs() < 1e-4);
    }
}
