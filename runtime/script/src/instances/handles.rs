//! The one userdata of each instance.

use rustc_hash::FxHashMap;
use skidpad_core::{Class, InstanceId};
use slotmap::{Key, KeyData};

use crate::Runtime;
use crate::convert::{Keyed, SignalHandle};
use crate::luau::{Ref, Stack, Tagged};
use crate::roblox::ParamsId;
use crate::tweens::TweenId;

/// The key comes first, for [`crate::luau::Vm::watch_collection`].
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Handle {
    key: u64,
    pub class: Class,
}

impl Handle {
    #[inline]
    pub fn id(self) -> InstanceId {
        KeyData::from_ffi(self.key).into()
    }
}

/// Keeps each userdata for as long as the engine may hand out its instance. The userdata in turn
/// [holds](skidpad_core::Tree::hold) the instance, so a script can always read one that it has.
pub type Handles = FxHashMap<InstanceId, Ref>;

impl Runtime {
    #[inline]
    pub(crate) fn push_instance(&self, stack: Stack, id: InstanceId) {
        if let Some(userdata) = self.handles.borrow().get(&id) {
            return stack.push_ref(userdata);
        }
        let mut tree = self.tree.borrow_mut();
        if !tree.is_known(id) {
            return stack.push_nil();
        }
        stack.push_userdata(Handle { key: id.data().as_ffi(), class: tree.class(id) });
        tree.hold(id);
        self.handles.borrow_mut().insert(id, self.vm.keep(stack, -1));
    }

    pub(crate) fn instance_at(&self, stack: Stack, index: i32) -> Option<InstanceId> {
        stack.userdata(index).map(Handle::id)
    }

    /// Leaves the userdata of `expired` instances to the garbage collector, and frees what it has collected.
    pub(crate) fn release_handles(&self, expired: &[InstanceId]) {
        for id in expired {
            self.handles.borrow_mut().remove(id);
        }
        for (tag, key) in self.vm.collected() {
            match tag {
                Handle::TAG => self.tree.borrow_mut().release(KeyData::from_ffi(key).into()),
                Keyed::<TweenId>::TAG => self.tween_collected(KeyData::from_ffi(key).into()),
                Keyed::<ParamsId>::TAG => drop(self.roblox.borrow_mut().params.remove(KeyData::from_ffi(key).into())),
                _ => self.signals.borrow_mut().remove(SignalHandle(key).signal()),
            }
        }
    }
}
