//! Terrain and Roads as shapes of parry's. They are in the world's own axes, so their colliders have no pose.

use glam::Vec3;
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::query::{self, PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{FeatureId, Shape, ShapeType, Triangle, TypedShape};
use rapier3d::prelude::{MassProperties, Pose};
use skidpad_ground::{Bounds, Solid, Touch};

/// A Road with no points has none.
#[derive(Clone)]
pub struct GroundShape(pub Option<Solid>);

/// Whether it is the shape of a Terrain or a Road.
#[inline]
pub fn as_ground(shape: &dyn Shape) -> Option<&GroundShape> {
    if shape.shape_type() == ShapeType::Custom { shape.as_shape() } else { None }
}

impl GroundShape {
    pub fn overlaps(&self, shape: &dyn Shape, pose: &Pose) -> bool {
        let (Some(solid), Aabb { mins, maxs }) = (&self.0, shape.compute_aabb(pose)) else { return false };
        let bounds = Bounds { least: mins, most: maxs };
        if solid.nearest_touch(pose.translation, 0.0).is_some_and(|touch| touch.gap < 0.0) {
            return true;
        }
        solid.may_meet(&bounds)
            && solid.any_triangle(&bounds, &mut |[a, b, c]| {
                query::intersection_test(&Pose::IDENTITY, &Triangle::new(a, b, c), pose, shape)
                    .is_ok_and(|test| test.intersecting)
            })
    }

    /// The share of a short way at which a point goes into the surface, if it does.
    pub fn crossing(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let solid = self.0.as_ref()?;
        // The planes at the start rule out nearly every case.
        let is_crossed = |touch: &Touch| touch.gap > 0.0 && touch.gap + touch.normal.dot(to - from) < 0.0;
        let sheets = solid.sheets(from, from.distance(to));
        sheets.iter().find(|sheet| sheet.touch(from).iter().flatten().any(is_crossed))?;
        let (way, length) = (to - from).normalize_and_length();
        solid.raycast(from, way, length).map(|(distance, _)| distance / length)
    }
}

impl Shape for GroundShape {
    fn compute_local_aabb(&self) -> Aabb {
        let Bounds { least, most } = self.0.as_ref().map_or(Bounds::around(Vec3::ZERO, 0.001), Solid::bounds);
        Aabb::new(least, most)
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, _: Vec3, _: u32) -> Option<Box<dyn Shape>> {
        None
    }

    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> f32 {
        0.25
    }

    fn ccd_angular_thickness(&self) -> f32 {
        std::f32::consts::FRAC_PI_4
    }
}

impl RayCast for GroundShape {
    fn cast_local_ray_and_get_normal(&self, ray: &Ray, reach: f32, _: bool) -> Option<RayIntersection> {
        let (way, length) = ray.dir.try_normalize().map(|way| (way, ray.dir.length()))?;
        let (distance, normal) = self.0.as_ref()?.raycast(ray.origin, way, reach * length)?;
        Some(RayIntersection::new(distance / length, normal, FeatureId::Unknown))
    }
}

impl PointQuery for GroundShape {
    /// Far from its surface, it gives a corner of its box.
    fn project_local_point(&self, point: Vec3, _: bool) -> PointProjection {
        match self.0.as_ref().and_then(|solid| solid.nearest_touch(point, 1.0)) {
            Some(touch) => PointProjection::new(touch.gap < 0.0, point - touch.normal * touch.gap),
            None => PointProjection::new(false, self.compute_local_aabb().mins),
        }
    }

    fn project_local_point_and_get_feature(&self, point: Vec3) -> (PointProjection, FeatureId) {
        (self.project_local_point(point, false), FeatureId::Unknown)
    }
}
