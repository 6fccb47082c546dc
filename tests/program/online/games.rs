//! Sounds and waves on a client.

use skidpad_core::classes::Sound;

use super::{Party, find};

#[test]
fn a_client_gets_a_sound_and_plays_it_to_its_end() {
    let mut party = Party::new("kit.ground()", &[]);
    party.host.place.write("shared/tone.wav", include_bytes!("../../api/sounds/tone.wav"));
    party.join("Ada");
    party.run("world:add('Sound', { soundId = 'res://shared/tone.wav', pitch = 0.2 }):play()");
    let position = |party: &Party| {
        let tree = party.guests[0].engine.tree();
        tree.get(find(&tree, "Sound"), Sound::timePosition)
    };
    party.tick(90);
    assert!((0.2..0.3).contains(&position(&party)), "{}", position(&party));
    party.tick(120);
    assert_eq!(position(&party), 0.0);
    party.expect_quiet();
}

#[test]
fn a_client_has_the_servers_waves_even_after_a_rewind() {
    let mut party = Party::new("game.gravity = 9.81 kit.sea({ waveHeight = 2, waveLength = 60 })", &[]);
    party.tick(300);
    party.run("game:rewind(3)");
    party.tick(2);
    party.join("Ada");
    let phase = |engine: &skidpad_engine::Engine| engine.waves(find(&engine.tree(), "Water")).0[0].phase;
    // It is behind by the time that news takes to reach it, at about a radian a second.
    let lag = skidpad_core::wrap_angle(phase(&party.guests[0].engine) - phase(&party.host.engine));
    assert!((0.0..0.15).contains(&lag), "{lag}");
}
