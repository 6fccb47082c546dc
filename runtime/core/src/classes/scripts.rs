//! Instances that hold code.

use super::Instance;
use super::prelude::*;
use crate::NumberMap;

crate::value::choice! {
    /// Where a Script runs.
    RunContext { Server = "server", Owner = "owner" }
}

class! {
    /// Holds Luau code, from a file or inline.
    SourceContainer: Instance [engine_only] {
        stored {
            /// The file, written as for `require`, such as `"res://shared/door.luau"`.
            source: Text [TEXT] = "".into();
            /// The code itself, used when `source` is empty.
            code: Text [TEXT] = "".into();
        }
    }
}

class! {
    /// Code that runs once, when it is first required.
    ModuleScript: SourceContainer {}
}

class! {
    /// Code that starts by itself, on the tick after it enters the tree. Changing its code restarts it.
    BaseScript: SourceContainer [engine_only] {
        stored {
            /// Turning it off ends the script's connections and waits. Turning it on runs it afresh.
            enabled: bool [BOOL] = true;
            /// Whether it runs only where Roblox would run it, and so not while it is kept in storage.
            robloxRules: bool [BOOL] = false;
        }
        signals {
            /// It is about to be stopped.
            stopping();
        }
    }
}

class! {
    /// Code that runs on the server.
    Script: BaseScript {
        stored {
            /// With `"owner"` and a `source` outside `server/`, it also runs for the player who owns its model.
            runContext: RunContext [Type::Choice(RunContext::WORDS)] = RunContext::Server;
            /// Other values for its handling numbers, for this instance alone, such as `{ POWER = 200 }`. Writing it
            /// reruns the script.
            tuning: NumberMap [Type::Map] = NumberMap::default();
        }
    }
}

class! {
    /// Code that runs for each person, in a Luau state of their own that has `camera` and `input`.
    LocalScript: BaseScript {}
}
