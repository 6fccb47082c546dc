//! Contact generation that suits vehicles, plugged into rapier as its query dispatcher.

mod claims;
mod faces;
mod ground;
mod mesh;
mod rolling;
mod seams;
mod seeds;
mod steps;

use glam::Vec3;
use rapier3d::parry::query::details::{NormalConstraints, contact_manifolds_trimesh_shape_shapes};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, Ray, ShapeCastHit, ShapeCastOptions, ShapeCastStatus, ShapeDistance,
    ShapeIntersection, Unsupported,
};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::{ContactData, ContactManifold, ContactManifoldData, Pose};

pub use faces::planes;
pub use ground::apply_material;
pub use rolling::excess_twist;
use rolling::{Meeting, Round};
pub use seeds::{Seed, Seeder};
pub use steps::soften;

use crate::landscape::as_ground;

pub struct Dispatcher;

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        for (ground, shape, flipped) in [(first, second, false), (second, first, true)] {
            if let Some(own) = as_ground(ground) {
                let pose = if flipped { pos12.inverse() } else { *pos12 };
                ground::meet((ground, own.0.as_ref()), (shape, pose), prediction, manifolds, flipped);
                return Ok(());
            }
            if let Some((triangles, round)) = ground.as_trimesh().and_then(|mesh| Some((mesh, Round::of(shape)?))) {
                let pose = if flipped { pos12.inverse() } else { *pos12 };
                return mesh::meet(triangles, &Meeting { ground, shape, round, pose, prediction }, manifolds, flipped);
            }
        }
        if first.as_trimesh().is_some() || second.as_trimesh().is_some() {
            // Each triangle that is near comes back as a convex shape.
            contact_manifolds_trimesh_shape_shapes(self, pos12, first, second, prediction, manifolds, workspace);
            return Ok(());
        }
        // Any other shape is convex, and so has one manifold.
        if manifolds.is_empty() {
            manifolds.push(ContactManifold::new());
        }
        self.contact_manifold_convex_convex(pos12, first, second, None, None, prediction, &mut manifolds[0])
    }

    fn contact_manifold_convex_convex(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        _: Option<&dyn NormalConstraints>,
        _: Option<&dyn NormalConstraints>,
        prediction: f32,
        manifold: &mut ContactManifold,
    ) -> Result<(), Unsupported> {
        // Of two round shapes, the smaller rolls on the larger.
        let (meeting, flipped) = match (Round::of(first), Round::of(second)) {
            (Some(round), other) if other.is_none_or(|other| other.radius > round.radius) => {
                (Meeting { ground: second, shape: first, round, pose: pos12.inverse(), prediction }, true)
            }
            (_, Some(round)) => (Meeting { ground: first, shape: second, round, pose: *pos12, prediction }, false),
            _ => {
                DefaultQueryDispatcher
                    .contact_manifold_convex_convex(pos12, first, second, None, None, prediction, manifold)?;
                if !manifold.points.is_empty()
                    && seams::is_snag(pos12, first, second, manifold.local_n1, manifold.local_n2)
                {
                    manifold.clear();
                }
                return Ok(());
            }
        };
        meeting.write(&meeting.footprint()?, manifold, flipped);
        Ok(())
    }
}

impl QueryDispatcher for Dispatcher {
    /// rapier's continuous collision detection comes here for cylinders, Terrain and Roads. A true sweep of a spinning wheel
    /// is slow, and stalls it on the ground that it rolls over. This only keeps the centre out of obstacles.
    fn cast_shapes_nonlinear(
        &self,
        motion: &NonlinearRigidMotion,
        shape: &dyn Shape,
        obstacle_motion: &NonlinearRigidMotion,
        obstacle: &dyn Shape,
        _: f32,
        end_time: f32,
        _: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        // A wedge's origin is on its slope.
        let centre = shape
            .as_convex_polyhedron()
            .map_or(Vec3::ZERO, |solid| solid.points().iter().sum::<Vec3>() / solid.points().len() as f32);
        let path = Ray::new(motion.start * centre, motion.linvel);
        let arrival = match as_ground(obstacle) {
            Some(ground) => ground.crossing(path.origin, path.point_at(end_time)).map(|share| share * end_time),
            None => obstacle.cast_ray(&obstacle_motion.start, &path, end_time, true),
        };
        Ok(arrival.filter(|&time| time > 0.0).map(|time| ShapeCastHit {
            time_of_impact: (time - 0.5 * shape.ccd_thickness() / motion.linvel.length()).max(time * 0.5),
            witness1: Vec3::ZERO,
            witness2: Vec3::ZERO,
            normal1: Vec3::ZERO,
            normal2: Vec3::ZERO,
            status: ShapeCastStatus::Converged,
            subshape1: Default::default(),
            subshape2: Default::default(),
        }))
    }

    fn intersection_test(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        match (as_ground(first), as_ground(second)) {
            (Some(ground), _) => Ok(ShapeIntersection::new(ground.overlaps(second, pos12))),
            (_, Some(ground)) => Ok(ShapeIntersection::new(ground.overlaps(first, &pos12.inverse()))),
            _ => DefaultQueryDispatcher.intersection_test(pos12, first, second),
        }
    }

    fn distance(&self, pos12: &Pose, first: &dyn Shape, second: &dyn Shape) -> Result<ShapeDistance, Unsupported> {
        DefaultQueryDispatcher.distance(pos12, first, second)
    }

    fn contact(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: f32,
    ) -> Result<Option<Contact>, Unsupported> {
        DefaultQueryDispatcher.contact(pos12, first, second, prediction)
    }

    fn closest_points(
        &self,
        pos12: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        reach: f32,
    ) -> Result<ClosestPoints, Unsupported> {
        DefaultQueryDispatcher.closest_points(pos12, first, second, reach)
    }

    fn cast_shapes(
        &self,
        pos12: &Pose,
        velocity: Vec3,
        first: &dyn Shape,
        second: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        DefaultQueryDispatcher.cast_shapes(pos12, velocity, first, second, options)
    }
}
