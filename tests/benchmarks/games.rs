//! What sound, particles, saved data and waves cost.
//!
//! `cargo bench --bench games`

use std::rc::Rc;
use std::time::Instant;

use glam::Vec3;
use skidpad_core::{CFrame, Color, DT, Transcript};
use skidpad_engine::{Engine, Options, Place};
use skidpad_render::{DrawList, Fade, Gpu, Offscreen, Puff, Quality, Renderer, Viewpoint};
use skidpad_sound::{Mixer, RATE, Soundscape, Timbre, Tyres, Voice};

fn milliseconds(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64() * 1e3
}

fn median(times: impl IntoIterator<Item = f64>) -> f64 {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn start(main: &str) -> (Engine, tempfile::TempDir) {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    for (file, text) in [("server/main.luau", main), ("shared/kit.luau", include_str!("../api/shared/kit.luau"))] {
        std::fs::create_dir_all(folder.path().join(file).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(file), text).unwrap();
    }
    let place = Place::open(folder.path(), skidpad::modules()).unwrap();
    (Engine::start(&place, Rc::new(Transcript::default()), Options::default()).unwrap(), folder)
}

/// Each car revs, rolls and squeals at once.
fn sound() {
    let ((mut mixer, mut output), mut samples) = (Mixer::new(), vec![0.0; 2 * RATE as usize / 60]);
    let tick = |tick: u16| {
        let timbres = (0..20_u8).flat_map(|car| {
            let rpm = 2000.0 + 100.0 * f32::from(car) + 5.0 * f32::from(tick);
            let tyres = Tyres { speed: 30.0, brightness: 0.5, grit: 0.5, song: 1.0, squeal: 1.0, ..Tyres::default() };
            [
                Timbre::Engine(skidpad_sound::Engine { rpm, load: 1.0, roughness: 0.4, cylinders: 4 + car % 5 }),
                Timbre::Tyres(tyres),
            ]
        });
        let voice = |(timbre, key)| Voice { key, timbre, recording: None, volume: 0.2, bus: "sfx".into(), spot: None };
        let scape = Soundscape { voices: timbres.zip(0..).map(voice).collect(), ..Soundscape::default() };
        milliseconds(|| {
            mixer.play(&scape);
            output.fill(&mut samples, 2);
        })
    };
    println!("20 cars take {:.3} of a core to mix", median((0..600).map(tick)) * 60.0 / 1e3);
    assert_eq!(mixer.voices(), 40);
}

fn particles() {
    let gpu = Gpu::without_window().unwrap();
    let (target, mut list) = (Offscreen::new(&gpu, [64, 36]), DrawList::default());
    let mut renderer = Renderer::new(&gpu, Offscreen::FORMAT, Quality::LOW);
    let (position, velocity) = (Vec3::NEG_Z * 50.0, Vec3::Y);
    let puff = Puff { position, velocity, acceleration: Vec3::X, drag: 1.0, sizes: [0.5; 2], streak: 0.0, turn: 0.0 };
    let fade = Fade { seconds: 1.0, colors: [Color::rgb(1.0, 1.0, 1.0); 2], emission: 0.0 };
    let frame = |_| {
        list.seconds += DT;
        let time = milliseconds(|| {
            list.particles.keep_living(list.seconds);
            (0..170).for_each(|_| list.particles.add_puff(list.seconds, puff, fade, None));
            renderer.draw(&gpu, &target.view(), &mut list, Viewpoint { frame: CFrame::IDENTITY, field_of_view: 1.0 });
        });
        target.pixels(&gpu).unwrap();
        time
    };
    let times = Vec::from_iter((0..120).map(frame));
    println!("A frame with {} particles takes {:.2} ms", list.particles.len(), median(times[60..].to_vec()));
}

fn writes() {
    let (mut engine, _folder) = start(
        "game.stepped:connect(function() for key = 1, 1000 do store('s'):set(`key{key}`, { game.tick, 'Ada' }) end end)",
    );
    println!("1,000 writes take {:.1} ms", median((0..21).map(|_| milliseconds(|| engine.tick()))));
    assert_eq!(engine.error_count(), 0);
}

fn waves() {
    let mut seas = [0.0, 1.0].map(|height| {
        start(&format!(
            "local kit = require('@shared/kit') game.gravity = 9.81 kit.sea({{ waveHeight = {height} }})
            for index = 1, 100 do kit.drive(kit.boat({{ at = cframe(20 * index - 1000, 0, 0) }}), {{ forward = 0.5 }}) end"
        ))
    });
    let times = Vec::from_iter((0..600).map(|_| seas.each_mut().map(|(engine, _)| milliseconds(|| engine.tick()))));
    let [flat, rough] = [0, 1].map(|sea| median(times.iter().map(|pair| pair[sea])));
    println!("100 boats take {flat:.2} ms on flat water and {rough:.2} ms in waves: {:.2} times", rough / flat);
}

fn main() {
    sound();
    particles();
    writes();
    waves();
}
