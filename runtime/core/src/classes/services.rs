//! `game` and what hangs from it.

use super::Instance;
use super::prelude::*;

const MAYBE_COLOR: Type = Type::Optional(&COLOR);
const MAYBE_SECONDS: Type = Type::Optional(&CEILING);

class! {
    /// `game`: the root of the tree.
    Game: Instance [engine_only] {
        stored {
            /// Everything that is drawn and simulated.
            world [read_only]: Link [Type::Instance(Class::World)] = None;
            /// Everyone in the place.
            players [read_only]: Link [Type::Instance(Class::Players)] = None;
            /// Destroys things later.
            debris [read_only]: Link [Type::Instance(Class::Debris)] = None;
            /// Shows values while the place plays.
            debug [read_only]: Link [Type::Instance(Class::DebugTools)] = None;
            /// The downward pull, in metres a second squared.
            gravity: f64 [NUMBER] = 32.0;
            /// The velocity of the air.
            wind: Vec3 [VECTOR] = Vec3::ZERO;
            /// Whether engines, tyres, wind and knocks are heard, and smoke, dust, spray and sparks fly, all by themselves.
            vehicleEffects: bool [BOOL] = true;
        }
        live {
            /// How many ticks have begun.
            tick: NUMBER;
            /// Simulated seconds since the start.
            time: NUMBER;
            /// Whether this code runs on the server.
            isServer: BOOL;
            /// Whether this code runs on a player's side.
            isClient: BOOL;
            /// Whether a history is being kept for `rewind`. It is not on a server, or while another person is connected.
            canRewind: BOOL;
            /// A table for a place's own state, shared by its scripts and outliving any of them.
            persist: Type::Luau("{ [any]: any }");
        }
        methods {
            /// Calls `callback` when the place closes. It may wait for up to 30 simulated seconds.
            bindToClose(callback: Type::Luau("() -> ()"));
            /// Asks for the moving world to be put back by that many seconds at the start of the next tick, and returns how
            /// far it can go. Code, other properties and `time` stay as they are.
            rewind [once](seconds: NOT_NEGATIVE) -> NUMBER;
            /// Closes the place after this tick, with that exit status.
            quit(code: Type::Optional(&between(0.0, 255.0)));
        }
        signals {
            /// Every tick, after inputs have reached the seats and before physics.
            stepped(dt: NUMBER);
            /// At the end of every tick.
            renderStepped(dt: NUMBER);
            /// Scripts were replaced by newer versions.
            reloaded();
            /// The moving world was put back by that many seconds. It comes before that tick's `stepped`.
            rewound(seconds: NUMBER);
        }
    }
}

class! {
    /// `world`: everything that is drawn and simulated.
    World: Instance [engine_only] {}
}

class! {
    /// `game.debris`: destroys things later.
    Debris: Instance [engine_only] {
        methods {
            /// Destroys `instance` after that many seconds, 10 by default, even if the script has stopped.
            addItem(instance: INSTANCE, seconds: Type::Optional(&NOT_NEGATIVE));
        }
    }
}

class! {
    /// `game.debug`: shows values while the place plays.
    DebugTools: Instance [engine_only] {
        methods {
            /// Shows a value in the window under that name. Nil takes it away.
            watch(name: TEXT, value: Type::Plain);
            /// Draws a line over the world for that many seconds, or for one tick.
            drawLine(from: VECTOR, to: VECTOR, color: MAYBE_COLOR, seconds: MAYBE_SECONDS);
            /// Draws an arrow as long as `direction`.
            drawRay(from: VECTOR, direction: VECTOR, color: MAYBE_COLOR, seconds: MAYBE_SECONDS);
            /// Draws a dot.
            drawPoint(position: VECTOR, color: MAYBE_COLOR, seconds: MAYBE_SECONDS);
            /// Writes text at a point in the world.
            label(position: VECTOR, text: Type::Plain, color: MAYBE_COLOR, seconds: MAYBE_SECONDS);
        }
    }
}

class! {
    /// Roblox's signals for the parts of a tick.
    RunService: Instance [engine_only] {
        signals {
            /// After `game.stepped`.
            preAnimation(dt: NUMBER);
            /// Next, with `game.time` first.
            stepped(time: NUMBER, dt: NUMBER);
            /// Next, and last before physics.
            preSimulation(dt: NUMBER);
            /// After physics and `touched`.
            postSimulation(dt: NUMBER);
            /// After waits, delays and tweens.
            heartbeat(dt: NUMBER);
            /// After what `BindToRenderStep` has bound.
            preRender(dt: NUMBER);
            /// Next, and last before `game.renderStepped`.
            renderStepped(dt: NUMBER);
        }
    }
}

class! {
    /// Roblox's way to make tweens.
    TweenService: Instance [engine_only] {}
}

class! {
    /// Roblox's way to use tags.
    CollectionService: Instance [engine_only] {}
}

class! {
    /// Keeps the gravity and the wind in a scene. It gives them to `game` when it enters the world or is changed.
    Environment: Instance {
        stored {
            /// The downward pull, in metres a second squared. Earth's is 9.81.
            gravity: f64 [NUMBER] = 32.0;
            /// The velocity of the air.
            wind: Vec3 [VECTOR] = Vec3::ZERO;
        }
    }
}
