//! Mass that a body has beyond its own parts': the wheels that it carries, and ballast.

use rapier3d::prelude::{MassProperties, RigidBody, RigidBodyHandle};

use crate::Physics;
use crate::bodies::{Body, BodyId, body_id, weigh};

#[derive(Default)]
pub struct ExtraMass {
    wheels: MassProperties,
    /// The body without its ballast, and that ballast, which has no weight.
    ballast: Option<(MassProperties, MassProperties)>,
}

impl Body {
    /// With its wheels, and without ballast.
    pub fn real_mass(&self, rigid: &RigidBody) -> MassProperties {
        self.extra.as_ref().and_then(|extra| extra.ballast).map_or(rigid.mass_properties().local_mprops, |(own, _)| own)
    }
}

impl Physics {
    /// The mass of a body's own parts, and where that is centred.
    pub(crate) fn own_mass(&self, handle: RigidBodyHandle) -> (f32, glam::Vec3) {
        let rigid = &self.world.bodies[handle];
        if self.bodies.get(body_id(rigid)).is_none_or(|body| body.extra.is_none() && body.carried_by.is_none()) {
            return (rigid.mass(), rigid.center_of_mass());
        }
        let colliders = rigid.colliders().iter().map(|&collider| &self.world.colliders[collider]);
        let own: MassProperties = colliders
            .filter_map(|collider| Some(collider.mass_properties().transform_by(collider.position_wrt_parent()?)))
            .sum();
        (own.mass(), own.world_com(rigid.position()))
    }

    pub(crate) fn set_wheel_mass(&mut self, chassis: RigidBodyHandle, wheels: MassProperties) {
        let id = self.world.bodies.get(chassis).map(body_id).unwrap_or_default();
        if self.bodies.get(id).is_some_and(|body| {
            body.is_loose && body.extra.as_ref().map_or(wheels.mass() > 0.0, |extra| extra.wheels != wheels)
        }) {
            self.change_extra_mass(id, |extra| extra.wheels = wheels);
        }
    }

    pub(crate) fn set_ballast(&mut self, id: BodyId, ballast: Option<(MassProperties, MassProperties)>) {
        self.change_extra_mass(id, |extra| extra.ballast = ballast);
    }

    fn change_extra_mass(&mut self, id: BodyId, change: impl FnOnce(&mut ExtraMass)) {
        let Body { handle, extra, .. } = &mut self.bodies[id];
        let extra = extra.get_or_insert_default();
        change(extra);
        let (ballast, rigid) =
            (extra.ballast.map(|(_, added)| added).unwrap_or_default(), &mut self.world.bodies[*handle]);
        // Ballast that is all inertia has no mass, and parry would leave it out of a sum.
        let ballast = MassProperties {
            inv_mass: if extra.ballast.is_some() && ballast.inv_mass == 0.0 {
                1e6 / rigid.mass()
            } else {
                ballast.inv_mass
            },
            ..ballast
        };
        let centre = rigid.center_of_mass();
        rigid.set_additional_mass_properties(extra.wheels + ballast, false);
        let rigid = weigh(&mut self.world, *handle);
        rigid.set_gravity_scale(1.0 - ballast.mass() / rigid.mass(), false);
        // The parts keep their velocities when the centre of mass shifts.
        rigid.set_linvel(rigid.linvel() + rigid.angvel().cross(rigid.center_of_mass() - centre), false);
    }
}
