//! Collision groups. There can be any number, so they filter pairs in a hook and not by bit masks.

use std::sync::Arc;

use rapier3d::prelude::{ActiveHooks, ContactModificationContext, PairFilterContext, PhysicsHooks, SolverFlags};
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{CollisionGroup, Part};
use skidpad_core::{InstanceId, Tree};

use crate::shapes::group_of;

pub const DEFAULT: u32 = 0;

#[derive(Default)]
pub struct CollisionGroups {
    instances: FxHashSet<InstanceId>,
    numbers: FxHashMap<Arc<str>, u32>,
    /// Pairs that pass through each other, the lower number first.
    ignored: FxHashSet<(u32, u32)>,
}

impl CollisionGroups {
    /// Nothing for a name that no part or group has used. Roblox writes the default with a capital.
    pub fn known(&self, name: &str) -> Option<u32> {
        let is_default = name.is_empty() || name.eq_ignore_ascii_case(Part::DEFAULT_GROUP);
        if is_default { Some(DEFAULT) } else { self.numbers.get(name).copied() }
    }

    pub fn number(&mut self, name: &str) -> u32 {
        let next = self.numbers.len() as u32 + 1;
        self.known(name).unwrap_or_else(|| *self.numbers.entry(name.into()).or_insert(next))
    }

    pub fn collide(&self, a: u32, b: u32) -> bool {
        !self.ignored.contains(&(a.min(b), a.max(b)))
    }

    /// A hook turns off rapier's reuse of contacts, so ordinary parts go without one.
    pub fn hooks(&self, group: u32) -> ActiveHooks {
        let is_filtered = if group == DEFAULT { !self.collide(DEFAULT, DEFAULT) } else { true };
        if is_filtered { ActiveHooks::FILTER_CONTACT_PAIRS } else { ActiveHooks::empty() }
    }

    /// Takes in `changed` CollisionGroups. Returns the groups whose pairs have changed.
    pub fn update(&mut self, tree: &Tree, changed: &[InstanceId]) -> FxHashSet<u32> {
        self.instances.extend(changed);
        self.instances.retain(|&id| tree.is_alive(id) && tree.contains(tree.game(), id));
        let before = std::mem::take(&mut self.ignored);
        for id in self.instances.clone() {
            let own = self.number(tree.name(id));
            for name in tree.text(id, CollisionGroup::ignores).split(',').map(str::trim).filter(|name| !name.is_empty())
            {
                let other = self.number(name);
                self.ignored.insert((own.min(other), own.max(other)));
            }
        }
        before.symmetric_difference(&self.ignored).map(|&(_, higher)| higher).collect()
    }
}

impl PhysicsHooks for CollisionGroups {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        let group = |collider| group_of(&pair.colliders[collider]);
        self.collide(group(pair.collider1), group(pair.collider2)).then(SolverFlags::default)
    }

    /// Only the colliders of rigid wheels, Terrain and Roads ask for this.
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        if !crate::contacts::apply_material(context) {
            crate::contacts::soften(context);
        }
    }
}
