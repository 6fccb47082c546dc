//! What `--audio` writes.

use std::f32::consts::TAU;

use crate::scratch::Scratch;

const RATE: usize = 48_000;
const TONE: &[u8] = include_bytes!("../api/sounds/tone.wav");
/// The listener looks at the origin.
const STAGE: &str = "local kit = require('@shared/kit') game.gravity = 9.81 kit.ground({ material = 'tarmac' })
    local function tone(parent) return parent:add('Sound', { soundId = 'res://tone.wav', looped = true, playing = true }) end";

fn place(main: &str) -> Scratch {
    let place = Scratch::with_main(&format!("{STAGE} {main}"));
    place.write("shared/kit.luau", include_str!("../api/shared/kit.luau"));
    place.write("tone.wav", TONE);
    place
}

/// The left ear and the right.
fn record(place: &Scratch, seconds: usize) -> [Vec<f32>; 2] {
    let ran = place.skidpad(&format!("run --headless --fast --seconds {seconds} --audio mix.wav"));
    assert!(ran.status == 0 && ran.err.is_empty(), "{ran:?}");
    let mut file = hound::WavReader::open(place.path().join("mix.wav")).unwrap();
    let samples = Vec::from_iter(file.samples::<i16>().map(|sample| f32::from(sample.unwrap()) / 32768.0));
    assert_eq!(samples.len(), 2 * RATE * seconds);
    [0, 1].map(|ear| samples.iter().copied().skip(ear).step_by(2).collect())
}

/// A fifth of a second, from that time.
fn at(samples: &[f32], seconds: f32) -> &[f32] {
    &samples[(seconds * RATE as f32) as usize..][..RATE / 5]
}

fn loudness(samples: &[f32]) -> f32 {
    (samples.iter().map(|sample| sample * sample).sum::<f32>() / samples.len() as f32).sqrt()
}

/// In hertz, to the nearest 4.
fn strongest(samples: &[f32]) -> f32 {
    let strength = |hertz: f32| {
        let turns = samples
            .iter()
            .zip(0_u16..)
            .map(|(sample, step)| *sample * glam::Vec2::from_angle(TAU * hertz * f32::from(step) / RATE as f32));
        (turns.sum::<glam::Vec2>().length() * 1e3) as u32
    };
    (5..400).map(|step| step as f32 * 4.0).max_by_key(|&hertz| strength(hertz)).unwrap()
}

#[test]
fn a_sound_plays_at_its_pitch_and_a_bus_silences_it_without_a_click() {
    let main =
        "local sound = tone(game) task.wait(1) sound.pitch = 1.5 task.wait(1) game:add('SoundBus', { muted = true })";
    let [left, _] = record(&place(main), 3);
    assert_eq!([strongest(at(&left, 0.5)), strongest(at(&left, 1.5))], [440.0, 660.0]);
    assert_eq!(loudness(at(&left, 2.5)), 0.0);
    // The steepest that a sine of that pitch and volume gets.
    assert!(left.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.55 * TAU * 660.0 / RATE as f32));
}

#[test]
fn what_goes_past_falls_in_pitch_and_changes_ears() {
    let main = "game.vehicleEffects = false kit.drive(kit.car({ source = false }))
        local horn = world:add('Part', { collides = false }) tone(horn)
        game.stepped:connect(function() horn.position = vec3(30 * (clock() - 3), 3, -4) end)";
    let [left, right] = record(&place(main), 6);
    assert!((strongest(at(&left, 1.0)) - 440.0 * 343.0 / 313.0).abs() < 8.0);
    assert!((strongest(at(&left, 5.0)) - 440.0 * 343.0 / 373.0).abs() < 8.0);
    assert!(loudness(at(&left, 2.0)) > 1.5 * loudness(at(&right, 2.0)));
    assert!(loudness(at(&right, 4.0)) > 1.5 * loudness(at(&left, 4.0)));
    assert!(loudness(at(&left, 2.8)) > 4.0 * loudness(at(&left, 0.3)));
}

#[test]
fn an_engine_is_strongest_at_its_firing_rate() {
    let main = "local engine = game:add('EngineSound', { rpm = 3000, load = 1 })
        task.wait(1) engine.cylinders, engine.rpm, engine.roughness = 8, 6000, 1";
    let [left, _] = record(&place(main), 2);
    assert_eq!([strongest(at(&left, 0.5)), strongest(at(&left, 1.5))], [100.0, 400.0]);
}

#[test]
fn a_slide_squeals_unless_effects_are_off() {
    let main = "local car = kit.car({ source = '@skidpad/Racer', density = 0.25, wheelDensity = 0.08 })
        local bot = kit.drive(car, { forward = 1 }) task.wait(6) bot:setInput({ right = 1, handbrake = 1 })";
    let [left, _] = record(&place(main), 8);
    assert!(strongest(at(&left, 5.0)) < 300.0 && strongest(at(&left, 7.0)) > 700.0);
    let [left, _] = record(&place(&format!("game.vehicleEffects = false {main}")), 8);
    assert_eq!(loudness(&left), 0.0);
}

#[test]
fn hundreds_of_loud_voices_do_not_clip() {
    let [left, _] = record(
        &place("for index = 1, 300 do local own = tone(game) own.volume, own.pitch = 10, 1 + index / 99 end"),
        1,
    );
    assert!(loudness(&left) > 0.1 && left.iter().all(|sample| sample.abs() < 0.99));
}

#[test]
fn a_file_that_cannot_be_read_warns_once() {
    let place = place(
        "for _ = 1, 3 do tone(game) game:add('ImageLabel', { image = 'res://logo.png' }) task.wait() end print('on')",
    );
    for bytes in [&b""[..], b"RIFF, but only in name", &TONE[..30]] {
        place.write("tone.wav", bytes);
        place.write("logo.png", bytes);
        let ran = place.skidpad("run --headless --fast --seconds 1 --audio mix.wav").expect(0, &[]);
        let counts = ["tone.wav", "logo.png"].map(|name| ran.err.lines().filter(|line| line.contains(name)).count());
        assert_eq!((counts, &*ran.out), ([1, 1], "on\n"), "{}", ran.err);
    }
}
