//! Extra substeps, for the few bodies that need them. rapier gives them to everything that such a body touches or is
//! joined to, which is its *island*.

use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};
use rustc_hash::FxHashMap;

use crate::Physics;
use crate::bodies::body_id;

pub const USUAL_SUBSTEPS: usize = 4;
const MOST_SUBSTEPS: usize = 128;
/// An island's bodies times its substeps is kept under this, so that a chain that falls on a heap does not stall the tick.
const BUDGET: usize = 6000;

#[derive(Clone, Copy)]
pub enum Need {
    HeavyWheel,
    Trembling,
    /// Its joints are being pulled apart, or are likely to be.
    Strain,
}

/// The extra substeps for each [`Need`].
#[derive(Clone, Copy, Default)]
pub struct Effort([u8; 3]);

impl Effort {
    pub fn of(self, need: Need) -> usize {
        self.0[need as usize].into()
    }
}

#[derive(Clone, Copy)]
pub struct Island {
    pub number: usize,
    /// As it is set now, and the most that it can afford.
    pub substeps: usize,
    pub most_substeps: usize,
}

/// Those that have been looked at in this tick.
#[derive(Default)]
pub struct Islands {
    places: FxHashMap<RigidBodyHandle, usize>,
    found: Vec<Island>,
}

impl Islands {
    pub fn known(&self, body: RigidBodyHandle) -> Option<Island> {
        self.places.get(&body).map(|&place| self.found[place])
    }

    pub fn around(&mut self, world: &PhysicsWorld, start: RigidBodyHandle) -> Island {
        if let Some(island) = self.known(start) {
            return island;
        }
        let (mut queue, mut size, mut extra) = (vec![start], 0, 0);
        self.places.insert(start, self.found.len());
        while let Some(handle) = queue.pop() {
            let body = &world.bodies[handle];
            (size, extra) = (size + 1, extra.max(body.additional_solver_iterations()));
            let pairs = body.colliders().iter().flat_map(|&collider| world.narrow_phase.contact_pairs_with(collider));
            let touched =
                pairs.filter(|pair| pair.has_any_active_contact()).flat_map(|pair| [pair.collider1, pair.collider2]);
            let joined = world.impulse_joints.attached_joints(handle).flat_map(|(first, second, ..)| [first, second]);
            for other in touched.filter_map(|collider| world.colliders.get(collider)?.parent()).chain(joined) {
                if world.bodies[other].is_dynamic() && self.places.insert(other, self.found.len()).is_none() {
                    queue.push(other);
                }
            }
        }
        let most_substeps = (BUDGET / size).clamp(USUAL_SUBSTEPS, MOST_SUBSTEPS);
        self.found.push(Island { number: self.found.len(), substeps: USUAL_SUBSTEPS + extra, most_substeps });
        self.found[self.found.len() - 1]
    }
}

impl Physics {
    pub(crate) fn ask_for_substeps(&mut self, handle: RigidBodyHandle, need: Need, extra: usize) {
        let Some(body) = self.world.bodies.get(handle).and_then(|rigid| self.bodies.get_mut(body_id(rigid))) else {
            return;
        };
        body.effort.0[need as usize] = extra.min(MOST_SUBSTEPS) as u8;
        let most = body.effort.0.into_iter().max().unwrap_or(0).into();
        if self.world.bodies[handle].additional_solver_iterations() != most {
            self.world.bodies[handle].set_additional_solver_iterations(most);
        }
    }
}
