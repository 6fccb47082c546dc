//! Sounds, particles and the camera's shake.

use skidpad_core::classes::{Camera, ParticleEmitter, Sound};
use skidpad_core::{MemberId, Value};

use super::{Answer, Call, Handler, done, give};
use crate::playback::length_of;

const USUAL_BURST: f64 = 16.0;

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        Sound::timeLength => |call| give(length_of(call.tree, &call.stage.assets, call.id)),
        Sound::play | Sound::stop | Sound::pause | Sound::resume => transport,
        ParticleEmitter::emit => |call| {
            let count = call.arguments[0].get().unwrap_or(USUAL_BURST);
            call.tree.fire(call.id, ParticleEmitter::emitted, Some(Value::Number(count.floor())));
            done()
        },
        Camera::shake => |call| {
            call.tree.fire(call.id, Camera::shaken, Some(call.arguments[0].clone()));
            done()
        },
        _ => return None,
    })
}

fn transport(Call { stage, tree, id, member, .. }: Call) -> Answer {
    let was_started = tree.get(id, Sound::playing)
        || stage.paused_sounds.remove(&id) == Some(tree.get(id, Sound::timePosition).to_bits());
    if member == Sound::stop || (member == Sound::play && was_started) {
        tree.put(id, Sound::timePosition, 0.0);
    } else if member == Sound::pause && was_started {
        stage.paused_sounds.retain(|&sound, _| tree.is_alive(sound));
        stage.paused_sounds.insert(id, tree.get(id, Sound::timePosition).to_bits());
    }
    // Another machine may be a little ahead or behind, so it is told where to start even if nothing has changed here.
    tree.put(id, Sound::playing, member == Sound::play || member == Sound::resume);
    if member == Sound::play {
        tree.touch(id, Sound::timePosition.id);
    }
    done()
}
