//! The player's own Luau state, beside the server's.

use std::rc::Rc;

use skidpad_core::{Class, InstanceId, MemberId, Value};

use crate::files::WithoutServer;
use crate::{Runtime, Setup, StartError};

impl Runtime {
    /// A client on the same tree, with that `camera`, `input` and Player.
    pub fn new_client(&self, globals: [InstanceId; 3], seed: u64) -> Result<Self, StartError> {
        let setup = Setup {
            tree: self.tree.clone(),
            host: self.host.clone(),
            files: Rc::new(WithoutServer(self.files.clone())),
            console: self.console.clone(),
            entry: None,
            client_entry: String::new(),
            is_replica: false,
            seed: !seed,
            testing: false,
        };
        let client = Self::for_side(setup, self.mirror.clone(), Some(globals))?;
        client.set_clock(self.tick());
        Ok(client)
    }

    /// Starts the LocalScripts that were there before this client was.
    pub fn start_client(&self) {
        if self.mirror.borrow().replica.is_some() {
            self.adopt_mirror();
        }
        self.phase(|stack| {
            let tree = self.tree.borrow();
            let scripts =
                Vec::from_iter(tree.descendants(tree.game()).filter(|&id| tree.class(id) == Class::LocalScript));
            drop(tree);
            scripts.into_iter().try_for_each(|script| self.review(stack, script))?;
            self.start_pending(stack, true);
            Ok(())
        });
    }

    pub fn is_running_anything(&self) -> bool {
        self.scripts.borrow().runs().next().is_some()
    }

    pub(crate) fn is_client(&self) -> bool {
        self.client_globals.is_some()
    }

    /// Fires a signal for this side alone.
    pub fn announce(&self, instance: InstanceId, signal: MemberId, arguments: &[Value]) {
        self.phase(|stack| {
            self.emit(stack, instance, signal, arguments).and(self.relay_input(stack, instance, signal, arguments))
        });
    }
}
