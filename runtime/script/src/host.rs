//! What scripts ask of the engine.

use skidpad_core::{InstanceId, MemberId, Tree, Value, store};
use smallvec::SmallVec;

/// What a method returns.
pub type Results = SmallVec<[Value; 4]>;

/// What a test can have a person do.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Deed {
    Join,
    Hold,
    Release,
    Press,
    Click,
    Type,
    Look,
}

/// The engine, as scripts reach it. It never runs Luau: it queues signals in the tree's log.
pub trait Host {
    /// A live property of an instance that is alive.
    fn read(&mut self, tree: &mut Tree, id: InstanceId, property: MemberId) -> Value;
    /// A method that needs more than the tree, with checked arguments. An error is the rest of a sentence
    /// that starts with the method's name. `caller` is the script that asks, if one does.
    fn call(
        &mut self,
        tree: &mut Tree,
        caller: Option<InstanceId>,
        id: InstanceId,
        method: MemberId,
        arguments: &[Value],
    ) -> Result<Results, String>;
    /// The size of the model in a file, if that can be read.
    fn mesh_size(&mut self, source: &str) -> Option<glam::Vec3>;
    /// The same for one of its nodes.
    fn node_size(&mut self, source: &str, _node: &str) -> Option<glam::Vec3> {
        self.mesh_size(source)
    }
    /// Reads or writes saved data.
    fn use_store(&mut self, _request: store::Request) -> store::Reply {
        Err("has no saved data here".into())
    }
    /// A test does that, with that text, as the person at the window. Returns the answer, and the ticks that it takes.
    fn act_as_person(&mut self, _tree: &mut Tree, _deed: Deed, _text: &str) -> Result<(Value, u32), String> {
        Err("has nobody to act as here".into())
    }
    /// Until [`Host::end_trial`], the tree holds unfinished work that the simulation must not see.
    fn begin_trial(&mut self, tree: &mut Tree);
    /// Unless `is_kept`, the tree is as it was before, and so must everything else be.
    fn end_trial(&mut self, tree: &mut Tree, is_kept: bool);
}
