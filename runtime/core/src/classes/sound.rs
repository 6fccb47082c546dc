//! What is heard.

use super::Instance;
use super::prelude::*;

const VOLUME: Type = between(0.0, 10.0);
const DISTANCE: Type = between(0.0, 100_000.0);

class! {
    /// Something that is heard. Inside a part or attachment it comes from there, and elsewhere from all around.
    BaseSound: Instance [engine_only] {
        stored {
            /// At 1 it is as loud as it was made.
            volume: f64 [VOLUME] = 1.0;
            /// Metres within which it is at its full volume.
            minDistance: f64 [DISTANCE] = 8.0;
            /// Metres from which it cannot be heard.
            maxDistance: f64 [DISTANCE] = 200.0;
            /// The name that a SoundBus knows it by.
            bus: Text [TEXT] = "sfx".into();
        }
    }
}

class! {
    /// Plays a file.
    Sound: BaseSound {
        stored {
            /// A WAV, Ogg Vorbis, MP3 or FLAC file, such as `"res://sounds/horn.ogg"`.
            soundId: Text [TEXT] = "".into();
            /// How many times faster, and so higher, it plays.
            pitch: f64 [between(0.0, 20.0)] = 1.0;
            /// Whether it starts again at its end.
            looped: bool [BOOL] = false;
            /// Whether it is playing. Writing it pauses or resumes.
            playing: bool [BOOL] = false;
            /// Seconds into the file.
            timePosition: f64 [NOT_NEGATIVE] = 0.0;
        }
        live {
            /// The file's length in seconds, or 0 if it cannot be read.
            timeLength: NUMBER;
        }
        methods {
            /// Plays it from the start, or from a `timePosition` that was written while it was stopped.
            play [once]();
            /// Stops it, and goes back to the start.
            stop [once]();
            /// Stops it where it is.
            pause [once]();
            /// Plays on from there.
            resume [once]();
        }
        signals {
            /// It has played to its end, in simulated time. One that is looped never does.
            ended();
        }
    }
}

class! {
    /// An engine's note, made without a file. In a Model with a Drivetrain it follows that. With none, and an `rpm` of 0, it
    /// follows the speed and throttle of the Model's VehicleSeat.
    EngineSound: BaseSound {
        stored {
            /// Revolutions a minute. Its strongest note is at `rpm / 60 * cylinders / 2` hertz.
            rpm [control]: f64 [between(0.0, 1e6)] = 0.0;
            /// How hard it is pulling, which makes it louder and harsher.
            load [control]: f64 [SHARE] = 0.0;
            /// At 0 it is an electric motor.
            cylinders: f64 [between(0.0, 24.0)] = 4.0;
            /// How unevenly it fires, from a turbine's hum to a V8's burble.
            roughness: f64 [SHARE] = 0.4;
        }
    }
}

class! {
    /// Changes all the sounds whose `bus` is its own. Several for one bus work together.
    SoundBus: Instance {
        stored {
            /// Which sounds. What is automatic is on `"sfx"`.
            bus: Text [TEXT] = "sfx".into();
            /// Multiplies their volume.
            volume: f64 [VOLUME] = 1.0;
            /// Whether they are silent.
            muted: bool [BOOL] = false;
            /// Hertz above which they are muffled. From 20000 they are not.
            lowPass: f64 [between(20.0, 24_000.0)] = 20_000.0;
        }
    }
}
