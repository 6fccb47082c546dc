//! Messages between the server and its players.

use super::Instance;
use super::prelude::*;

const ARGUMENTS: Type = Type::Luau("...any");
const PLAYER: Type = Type::Instance(Class::Player);

class! {
    /// Carries plain values, instances and tables of those between the server and its players.
    BaseRemote: Instance [engine_only] {
        stored {
            /// The types that a player may send, such as `"vec3, number?"`. Empty allows any.
            accepts: Text [TEXT] = "".into();
        }
        methods {
            /// From a client script.
            fireServer(arguments: ARGUMENTS);
            /// From the server. A bot gets nothing.
            fireClient(player: PLAYER, arguments: ARGUMENTS);
            /// From the server.
            fireAllClients(arguments: ARGUMENTS);
        }
        signals {
            /// On the server, with the sender's character.
            onServer(character: Type::Optional(&Type::Instance(Class::Character)), arguments: ARGUMENTS);
            /// On the server, with the sender.
            onServerPlayer(player: PLAYER, arguments: ARGUMENTS);
            /// On a client.
            onClient(arguments: ARGUMENTS);
        }
    }
}

class! {
    /// Its messages all arrive, in order.
    Remote: BaseRemote {}
}

class! {
    /// Its messages may be lost or overtaken, but never wait for one that was.
    UnreliableRemote: BaseRemote {}
}
