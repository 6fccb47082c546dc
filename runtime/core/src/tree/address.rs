//! Finding the same instance in another run of a place.

use std::sync::Arc;

use super::{InstanceId, Tree};
use crate::classes::Instance;

/// From `game` down: each name, and how many earlier siblings have it.
#[derive(Clone, Debug, PartialEq)]
pub struct Address(Vec<(Arc<str>, usize)>);

impl Tree {
    pub fn address(&self, id: InstanceId) -> Address {
        let step = |id| {
            let earlier = self.children(self.parent(id)?).take_while(|&sibling| sibling != id);
            Some((self.get(id, Instance::name), earlier.filter(|&sibling| self.name(sibling) == self.name(id)).count()))
        };
        let mut steps = Vec::from_iter([id].into_iter().chain(self.ancestors(id)).filter_map(step));
        steps.reverse();
        Address(steps)
    }

    pub fn at(&self, address: &Address) -> Option<InstanceId> {
        address.0.iter().try_fold(self.game(), |parent, (name, earlier)| {
            self.children(parent).filter(|&child| self.name(child) == &**name).nth(*earlier)
        })
    }
}
