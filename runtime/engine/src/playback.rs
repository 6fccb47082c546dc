//! Where each Sound has got to, in simulated time. Every machine works that out for itself.

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use skidpad_core::classes::Sound;
use skidpad_core::{Change, Class, InstanceId, TICK_SECONDS, Tree};

use crate::Assets;

#[derive(Default)]
pub struct Playback {
    /// Those that may be playing.
    sounds: IndexSet<InstanceId, FxBuildHasher>,
}

pub fn length_of(tree: &Tree, assets: &Assets, sound: InstanceId) -> f64 {
    assets.clip(tree.text(sound, Sound::soundId)).map_or(0.0, |clip| clip.seconds())
}

impl Playback {
    #[inline]
    pub fn note(&mut self, tree: &Tree, change: &Change) {
        match *change {
            Change::Property { id, property } if property.class == Class::Sound => _ = self.sounds.insert(id),
            Change::Ancestry { id, .. } if tree.class(id) == Class::Sound => _ = self.sounds.insert(id),
            _ => {}
        }
    }

    pub fn advance(&mut self, tree: &mut Tree, assets: &Assets) {
        self.sounds.retain(|&sound| {
            if !tree.is_alive(sound) || !tree.get(sound, Sound::playing) {
                return false;
            }
            let length = length_of(tree, assets, sound);
            let position = tree.get(sound, Sound::timePosition) + tree.get(sound, Sound::pitch) * TICK_SECONDS;
            // A hair short counts, so that a sound of one second ends on the sixtieth tick.
            let is_over = !tree.get(sound, Sound::looped) && position >= length - 1e-9;
            tree.put_unlogged(
                sound,
                Sound::timePosition,
                if is_over || length == 0.0 { 0.0 } else { position % length },
            );
            if is_over {
                tree.put_unlogged(sound, Sound::playing, false);
                tree.fire(sound, Sound::ended, None);
            }
            !is_over
        });
    }
}
