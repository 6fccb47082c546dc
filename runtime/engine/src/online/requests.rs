//! What scripts have asked for that concerns other machines.

use glam::Vec3;
use indexmap::IndexMap;
use skidpad_core::{InstanceId, Post};

pub struct Push {
    pub caller: Option<InstanceId>,
    pub part: InstanceId,
    pub impulse: Vec3,
    /// From the part, since its owner has it somewhere else by now.
    pub offset: Option<Vec3>,
    pub is_twist: bool,
}

#[derive(Default)]
pub struct Requests {
    /// Nothing piles up here while it is false.
    pub is_online: bool,
    pub posts: Vec<Post>,
    pub pushes: Vec<Push>,
    pub kicks: Vec<(InstanceId, String)>,
    /// From `setNetworkOwner`, the newest last. No player means the server.
    pub chosen_owners: IndexMap<InstanceId, Option<InstanceId>>,
}
