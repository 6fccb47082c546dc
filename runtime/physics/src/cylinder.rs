//! parry's cylinder with a quicker bounding box. A rolling wheel needs three in a step.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{Cylinder, FeatureId, PolygonalFeatureMap, Shape, ShapeType, SupportMap, TypedShape};
use rapier3d::prelude::{MassProperties, Pose};

#[derive(Clone, Copy)]
pub struct QuickCylinder(pub Cylinder);

impl Shape for QuickCylinder {
    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        let axis = pose.rotation * Vec3::Y;
        let squares = axis * axis;
        let rim = Vec3::new(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y).map(f32::sqrt);
        Aabb::from_half_extents(pose.translation, axis.abs() * self.0.half_height + rim * self.0.radius)
    }

    fn compute_local_aabb(&self) -> Aabb {
        self.0.compute_local_aabb()
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.0.compute_local_bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(*self)
    }

    fn scale_dyn(&self, scale: Vec3, subdivisions: u32) -> Option<Box<dyn Shape>> {
        self.0.scale_dyn(scale, subdivisions)
    }

    fn mass_properties(&self, density: f32) -> MassProperties {
        self.0.mass_properties(density)
    }

    fn shape_type(&self) -> ShapeType {
        self.0.shape_type()
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        self.0.as_typed_shape()
    }

    fn ccd_thickness(&self) -> f32 {
        self.0.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.0.ccd_angular_thickness()
    }

    fn is_convex(&self) -> bool {
        true
    }

    fn as_support_map(&self) -> Option<&dyn SupportMap> {
        self.0.as_support_map()
    }

    fn as_polygonal_feature_map(&self) -> Option<(&dyn PolygonalFeatureMap, f32)> {
        self.0.as_polygonal_feature_map()
    }
}

impl RayCast for QuickCylinder {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, reach: f32, is_solid: bool) -> Option<RayIntersection> {
        self.0.cast_local_ray_and_get_normal(ray, reach, is_solid)
    }
}

impl PointQuery for QuickCylinder {
    fn project_local_point(&self, point: Vec3, is_solid: bool) -> PointProjection {
        self.0.project_local_point(point, is_solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        self.0.project_local_point_and_get_feature(point)
    }
}

#[cfg(test)]
mod tests {
    use glam::{EulerRot, Quat};

    use super::*;

    #[test]
    fn its_box_is_parrys() {
        let cylinder = Cylinder::new(0.2, 0.5);
        for step in 0..50_u8 {
            let [yaw, pitch, roll] = [0.7, 1.3, 0.37].map(|rate| rate * f32::from(step));
            let pose = Pose::from_parts(Vec3::new(1.0, 2.0, 3.0), Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll));
            let (own, theirs) = (QuickCylinder(cylinder).compute_aabb(&pose), cylinder.compute_aabb(&pose));
            assert!(own.mins.abs_diff_eq(theirs.mins, 1e-4) && own.maxs.abs_diff_eq(theirs.maxs, 1e-4), "{pose:?}");
        }
    }
}
