//! Players and their characters.

use super::prelude::*;
use super::{Instance, Spatial};

const PLAYER: Type = Type::Instance(Class::Player);
const BOT_INPUT: Type = Type::Record(&[
    ("forward", Type::Optional(&NUMBER)),
    ("right", Type::Optional(&NUMBER)),
    ("jump", Type::Optional(&BOOL)),
    ("use", Type::Optional(&BOOL)),
    ("accelerator", Type::Optional(&NUMBER)),
    ("brake", Type::Optional(&NUMBER)),
    ("handbrake", Type::Optional(&NUMBER)),
    ("clutch", Type::Optional(&NUMBER)),
    ("shift", Type::Optional(&NUMBER)),
    ("rudder", Type::Optional(&NUMBER)),
    ("lever", Type::Optional(&NUMBER)),
    ("recover", Type::Optional(&BOOL)),
]);

class! {
    /// A player's body, 1.8 m tall, with its position at its feet. Parts inside it ride along and have no
    /// physics; `touched` and queries report the one called Torso.
    Character: Spatial [engine_only] {
        stored {
            /// Its Humanoid.
            humanoid [read_only]: Link [Type::Instance(Class::Humanoid)] = None;
            /// Metres a second. Write it to throw the character.
            velocity: Vec3 [VECTOR] = Vec3::ZERO;
        }
    }
}

class! {
    /// How a character moves, and its health.
    Humanoid: Instance [engine_only] {
        stored {
            /// Metres a second.
            walkSpeed: f64 [NOT_NEGATIVE] = 6.0;
            /// The upward speed of a jump, in metres a second.
            jumpPower: f64 [NOT_NEGATIVE] = 10.0;
            /// The tallest step that it walks up, in metres.
            stepHeight: f64 [NOT_NEGATIVE] = 0.6;
            /// It dies at 0 or below.
            health: f64 [NUMBER] = 100.0;
            /// `health` is brought down to this each tick.
            maxHealth: f64 [POSITIVE] = 100.0;
            /// Whether it is in a seat. Write false to get it out.
            sit: bool [BOOL] = false;
        }
        signals {
            /// It sat down or got out.
            seated(isSeated: BOOL);
            /// The same, with the seat.
            seatedIn(isSeated: BOOL, seat: Type::Optional(&Type::Instance(Class::Seat)));
            /// Its health ran out, or it fell off the world.
            died [relayed]();
        }
    }
}

class! {
    /// A person, or a bot that a script steers.
    Player: Instance [engine_only] {
        stored {
            /// Tells it from every other player of this run.
            id [read_only]: Text [TEXT] = "".into();
            /// Its body, if it has one.
            character [read_only]: Link [Type::Optional(&Type::Instance(Class::Character))] = None;
        }
        methods {
            /// Gives it a new character, with its feet at `position` or on a SpawnLocation.
            spawn [once, server_only](position: Type::Optional(&VECTOR));
            /// Removes it from the place.
            kick [server_only](message: Type::Optional(&TEXT));
            /// Holds a bot's inputs until the next call; a missing one is 0 or false. `forward` and `right`
            /// count from -1 to 1, and on foot they are relative to the way that the bot faces. Those after `use`
            /// go to a VehicleSeat, whose `lever` stays where it is unless one is given.
            setInput [server_only](input: BOT_INPUT);
        }
        signals {
            /// It got a new character, just after `players.spawned`.
            characterAdded [relayed](character: Type::Instance(Class::Character));
        }
    }
}

class! {
    /// `game.players`: everyone in the place.
    Players: Instance [engine_only] {
        stored {
            /// Whether people get a character on joining, and everyone gets a new one after dying.
            autoSpawn: bool [BOOL] = true;
            /// Seconds from dying to the new character.
            respawnTime: f64 [NOT_NEGATIVE] = 3.0;
        }
        methods {
            /// The players, in the order that they joined.
            list() -> Type::List(&PLAYER);
            /// The person at this window; nil without one.
            me() -> Type::Optional(&PLAYER);
            /// Whose character that is.
            playerOf(character: MAYBE_INSTANCE) -> Type::Optional(&PLAYER);
            /// Adds a bot, already spawned.
            addBot [once, adds_bot, server_only](name: Type::Optional(&TEXT)) -> PLAYER;
        }
        signals {
            /// A player arrived.
            joined [relayed](player: PLAYER);
            /// A player is about to go.
            leaving [relayed](player: PLAYER);
            /// A player got a new character.
            spawned [relayed](player: PLAYER);
        }
    }
}
