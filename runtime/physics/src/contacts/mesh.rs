//! A round shape on a triangle mesh.
//!
//! A contact for each triangle would lose its impulses at every edge, and count a flat patch many times over. So triangles
//! that face the same way give one footprint, which takes over the manifold that faced most like it in the last step.

use rapier3d::parry::bounding_volume::BoundingVolume;
use rapier3d::parry::query::Unsupported;
use rapier3d::parry::shape::TriMesh;
use rapier3d::prelude::ContactManifold;
use smallvec::SmallVec;

use super::claims::Claims;
use super::rolling::{Footprint, Meeting};

/// The cosine of normals that are one footprint.
const ALIKE: f32 = 0.9999;

/// `meeting` has the mesh as its ground. `flipped` is as for [`Meeting::write`].
pub fn meet(
    mesh: &TriMesh,
    meeting: &Meeting,
    manifolds: &mut Vec<ContactManifold>,
    flipped: bool,
) -> Result<(), Unsupported> {
    let mut footprints = SmallVec::<[Footprint; 4]>::new();
    for index in mesh.bvh().intersect_aabb(&meeting.shape.compute_aabb(&meeting.pose).loosened(meeting.prediction)) {
        let mut found = Meeting { ground: &mesh.triangle(index), ..*meeting }.footprint()?;
        found.points.retain(|(_, distance)| *distance <= meeting.prediction);
        match footprints.iter_mut().find(|known| known.normal.dot(found.normal) > ALIKE) {
            _ if found.points.is_empty() => {}
            Some(known) => meeting.merge(known, found),
            None => footprints.push(found),
        }
    }
    footprints.sort_by(|a, b| a.depth().total_cmp(&b.depth()).reverse());
    let mut claims = Claims::new(manifolds, flipped);
    for footprint in &footprints {
        meeting.write(footprint, claims.claim(footprint.normal), flipped);
    }
    claims.finish();
    Ok(())
}
