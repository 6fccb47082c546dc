//! Where a ray or a swept ball first meets a shape. parry's iterative casts are out by decimetres on a large one.

use glam::Vec3;
use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::partitioning::BvhNode;
use rapier3d::parry::query::{PointQuery, Ray, RayCast};
use rapier3d::parry::shape::{Ball, ConvexPolyhedron, Segment, Shape, Triangle, TypedShape};
use rapier3d::prelude::Pose;

use crate::contacts::planes;
use crate::landscape::as_ground;

/// Metres that count as touching.
const CONTACT: f32 = 1e-5;
const MOST_STEPS: usize = 40;

/// How far along `ray` a ball first touches `shape`, and the normal there. The ray is in the shape's frame and has a unit
/// direction. Nothing for what the ball overlaps at the start.
pub fn sweep_ball(shape: &dyn Shape, ray: &Ray, radius: f32, range: f32) -> Option<(f32, Vec3)> {
    if let Some(ground) = as_ground(shape) {
        let test = |[a, b, c]: [Vec3; 3]| sweep_ball(&Triangle::new(a, b, c), ray, radius, range);
        return ground
            .0
            .as_ref()
            .filter(|_| !ground.overlaps(&Ball::new(radius), &Pose::from_translation(ray.origin)))?
            .sweep((ray.origin, ray.dir), radius, range, &test);
    }
    match shape.as_typed_shape() {
        TypedShape::TriMesh(mesh) => {
            let best = std::cell::Cell::new(None);
            let entry = |node: &BvhNode, reach| {
                node.aabb().loosened(radius).cast_local_ray(ray, reach, true).unwrap_or(f32::MAX)
            };
            mesh.bvh().find_best(range.next_up(), entry, |index, reach| {
                let hit =
                    sweep_ball(&mesh.triangle(index), ray, radius, reach).filter(|(distance, _)| *distance < reach)?;
                best.set(Some(hit));
                Some(hit.0)
            });
            best.get()
        }
        TypedShape::ConvexPolyhedron(solid) => approach(|point| outside_polyhedron(solid, point), ray, radius, range),
        _ => approach(|point| outside(shape, point), ray, radius, range),
    }
}

/// A point's distance from a shape and the way out, unless it is inside.
fn outside(shape: &dyn PointQuery, point: Vec3) -> Option<(f32, Vec3)> {
    let (way, distance) = (point - shape.project_local_point(point, true).point).normalize_and_length();
    (distance > 0.0).then_some((distance, way))
}

fn outside_polyhedron(solid: &ConvexPolyhedron, point: Vec3) -> Option<(f32, Vec3)> {
    let faces = planes(solid);
    let highest = faces.iter().max_by(|a, b| a.height(point).total_cmp(&b.height(point)))?;
    let height = Some(highest.height(point)).filter(|&height| height > 0.0)?;
    if faces.iter().all(|face| face.normal == highest.normal || face.height(point - highest.normal * height) <= 0.0) {
        return Some((height, highest.normal));
    }
    let to_edge = |ends: [u32; 2]| {
        let [from, to] = ends.map(|end| solid.points()[end as usize]);
        outside(&Segment::new(from, to), point)
    };
    solid.edges().iter().filter_map(|edge| to_edge(edge.vertices)).min_by(|a, b| a.0.total_cmp(&b.0))
}

/// Newton's method on the distance from a convex shape, which never steps past the first touch.
fn approach(outside: impl Fn(Vec3) -> Option<(f32, Vec3)>, ray: &Ray, radius: f32, range: f32) -> Option<(f32, Vec3)> {
    let (mut gap, mut normal) =
        outside(ray.origin).map(|(distance, way)| (distance - radius, way)).filter(|(gap, _)| *gap > 0.0)?;
    let mut travel = 0.0;
    for _ in 0..MOST_STEPS {
        let closing = -normal.dot(ray.dir);
        let step = Some(gap / closing).filter(|step| closing > 0.0 && travel + step <= range)?;
        travel += step;
        // Very near a surface the way out is mostly rounding, so a ray keeps the last that it had.
        let Some((distance, way)) = outside(ray.point_at(travel)).filter(|(distance, _)| *distance > 1e-3) else {
            break;
        };
        (gap, normal) = (distance - radius, way);
        if gap <= CONTACT + 1e-7 * ray.point_at(travel).length() {
            break;
        }
    }
    Some((travel, normal))
}
