//! The live properties that physics answers. Each is defined beside the code that simulates its class.

use skidpad_core::{InstanceId, MemberId, Tree, Value};

use crate::{Physics, Readout, bodies, joints, loads, vehicles};

fn readout(property: MemberId) -> Option<Readout> {
    [joints::readout, vehicles::readout, loads::readout, bodies::readout].iter().find_map(|family| family(property))
}

impl Physics {
    pub fn has_readout(property: MemberId) -> bool {
        readout(property).is_some()
    }

    /// Nil for a property that it has no read-out of.
    pub fn read(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value {
        self.sync(tree);
        readout(property).map_or(Value::Nil, |read| read(self, tree, id))
    }

    /// Another name for [`Physics::read`].
    pub fn read_joint(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value {
        self.read(tree, id, property)
    }

    /// Another name for [`Physics::read`].
    pub fn read_force(&mut self, tree: &mut Tree, force: InstanceId, property: MemberId) -> Value {
        self.read(tree, force, property)
    }
}
