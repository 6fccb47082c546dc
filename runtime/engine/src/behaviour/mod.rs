//! What the methods and live properties of classes do, where that takes more than the tree.
//!
//! Each module here gives the handlers of one family of classes. Physics has those of its own read-outs.

mod debug;
mod effects;
mod ground;
mod interface;
mod parts;
mod players;
mod queries;
mod rewind;

use std::borrow::Cow;

use glam::Vec3;
use skidpad_core::mesh::Meshes;
use skidpad_core::{Flag, InstanceId, Member, MemberId, Tree, Value, store};
use skidpad_physics::Physics;
use skidpad_script::{Deed, Host, Results};

use crate::stage::Stage;

/// A call of a method, with its arguments checked, or a read of a live property, which has none.
struct Call<'a> {
    stage: &'a mut Stage,
    tree: &'a mut Tree,
    /// The script that asks, if one does.
    caller: Option<InstanceId>,
    id: InstanceId,
    member: MemberId,
    arguments: &'a [Value],
}

/// An error is the rest of a sentence that starts with the member's name.
type Answer = Result<Results, String>;
type Handler = fn(Call) -> Answer;

const FAMILIES: [fn(MemberId) -> Option<Handler>; 8] = [
    players::handler,
    parts::handler,
    queries::handler,
    ground::handler,
    debug::handler,
    interface::handler,
    rewind::handler,
    effects::handler,
];

fn give(value: impl Into<Value>) -> Answer {
    Ok(Results::from_iter([value.into()]))
}

fn done() -> Answer {
    Ok(Results::new())
}

impl Call<'_> {
    /// The simulation, of the tree as the script sees it.
    fn physics(&mut self) -> (&mut Physics, &mut Tree) {
        self.stage.shield_physics(self.tree);
        (&mut self.stage.physics, self.tree)
    }
}

impl Host for Stage {
    fn read(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value {
        if Physics::has_readout(property) {
            self.shield_physics(tree);
            return self.physics.read(tree, id, property);
        }
        self.call(tree, None, id, property, &[]).ok().and_then(|mut results| results.pop()).unwrap_or_default()
    }

    fn call(
        &mut self,
        tree: &mut Tree,
        caller: Option<InstanceId>,
        id: InstanceId,
        member: MemberId,
        arguments: &[Value],
    ) -> Answer {
        if self.players.is_replica && member.has(Flag::ServerOnly) {
            return Err("is only for the server".into());
        }
        let handler = FAMILIES.iter().find_map(|family| family(member)).ok_or("is not the engine's to answer")?;
        // A caller in Rust may leave out the optional ones.
        let mut arguments = Cow::from(arguments);
        if let Member::Method(method) = member.member()
            && arguments.len() < method.params.len()
        {
            arguments.to_mut().resize(method.params.len(), Value::Nil);
        }
        handler(Call { stage: self, tree, caller, id, member, arguments: &arguments })
    }

    fn mesh_size(&mut self, source: &str) -> Option<Vec3> {
        self.assets.get(source).map(|mesh| mesh.size)
    }

    fn node_size(&mut self, source: &str, node: &str) -> Option<Vec3> {
        self.assets.node(source, node).map(|mesh| mesh.size)
    }

    fn use_store(&mut self, request: store::Request) -> store::Reply {
        self.stores.answer(request)
    }

    fn act_as_person(&mut self, tree: &mut Tree, deed: Deed, text: &str) -> Result<(Value, u32), String> {
        self.rehearse(tree, deed, text)
    }

    fn begin_trial(&mut self, tree: &mut Tree) {
        self.begin_trial(tree);
    }

    fn end_trial(&mut self, tree: &mut Tree, is_kept: bool) {
        self.end_trial(tree, is_kept);
    }
}

#[cfg(test)]
mod tests {
    use skidpad_core::{Access, Class};

    use super::*;

    #[test]
    fn every_method_and_live_property_has_one_handler() {
        for member in Class::ALL.iter().flat_map(|class| &class.info().own_members) {
            let id = match member {
                Member::Method(method) => method.id,
                Member::Property(property) if property.access == Access::Live => property.id,
                _ => continue,
            };
            let here = FAMILIES.iter().filter(|family| family(id).is_some()).count();
            let count = here + usize::from(Physics::has_readout(id)) + usize::from(skidpad_script::handles_member(id));
            assert_eq!(count, 1, "handlers of {}.{}", id.class.name(), id.name());
        }
    }
}
