//! What the editor's panels cost in a frame, with 50,000 instances. It leaves out drawing the world.
//!
//! `cargo bench --bench editor`

use std::time::Instant;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, RawInput, Rect, pos2, vec2};
use skidpad_app::Editor;
use skidpad_engine::{MemoryFiles, Place};

const FRAMES: usize = 200;
const FILTER: Pos2 = pos2(100.0, 70.0);
const A_ROW: Pos2 = pos2(100.0, 300.0);

struct Bench {
    context: egui::Context,
    editor: Editor,
}

fn click(pos: Pos2, modifiers: Modifiers) -> Vec<Event> {
    let button = |pressed| Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers };
    vec![Event::ModifiersChanged(modifiers), Event::PointerMoved(pos), button(true), button(false)]
}

fn press(key: Key) -> Vec<Event> {
    let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
    vec![event(true), event(false)]
}

fn scroll(points: f32) -> Vec<Event> {
    let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
    vec![
        Event::PointerMoved(A_ROW),
        Event::MouseWheel {
            unit,
            phase,
            source: egui::MouseWheelSource::Unknown,
            delta: vec2(0.0, -points),
            modifiers: Modifiers::NONE,
        },
    ]
}

impl Bench {
    /// Returns its milliseconds.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let started = Instant::now();
        let mut output =
            self.context.run_ui(RawInput { screen_rect, events, ..RawInput::default() }, |ui| self.editor.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, 1.0));
        started.elapsed().as_secs_f64() * 1e3
    }

    fn act(&mut self, events: Vec<Event>) {
        events.into_iter().for_each(|event| _ = self.frame(vec![event]));
        (0..60).for_each(|_| _ = self.frame(Vec::new()));
    }

    fn report(&mut self, what: &str, events: impl Fn(usize) -> Vec<Event>) {
        let mut times = Vec::from_iter((0..FRAMES).map(|frame| self.frame(events(frame))));
        times.sort_by(f64::total_cmp);
        println!(
            "{what:<28} {:>9.2} {:>9.2} {:>9}",
            times[FRAMES / 2],
            times[FRAMES - 1],
            self.editor.selection().len()
        );
    }
}

fn main() {
    let part = |index| {
        format!(
            r#"{{"class": "Part", "name": "P{index}", "properties": {{"cframe": [{}, 0, {}]}}}}"#,
            index % 250 * 2,
            index / 250 * 2
        )
    };
    let scene = format!(r#"{{"version": 1, "instances": [{}]}}"#, Vec::from_iter((0..50_000).map(part)).join(","));
    let place = Place::from_files(
        "editor",
        MemoryFiles::from_iter([("scenes/main.scene", scene.into_bytes())]),
        skidpad::modules(),
    );
    let mut bench = Bench {
        context: egui::Context::default(),
        editor: Editor::open(place.unwrap(), skidpad::templates()).unwrap(),
    };

    println!("{:<28} median ms  worst ms  selected", "frame");
    bench.act(Vec::new());
    bench.act(click(A_ROW, Modifiers::NONE));
    assert_eq!(bench.editor.selection().len(), 1);
    bench.report("one part selected", |_| Vec::new());
    bench.report("scrolling the Explorer", |_| scroll(400.0));
    bench.act(scroll(2e6));
    bench.act(click(A_ROW, Modifiers::SHIFT));
    assert!(bench.editor.selection().len() > 49_000);
    bench.report("nearly everything selected", |_| Vec::new());
    bench.act(click(A_ROW, Modifiers::NONE));
    bench.act(press(Key::F5));
    bench.report("playing, with the tick", |_| Vec::new());
    bench.act(press(Key::F5));
    bench.act(click(FILTER, Modifiers::NONE));
    assert!(bench.context.egui_wants_keyboard_input());
    bench.report("a new filter in every frame", |frame| {
        if frame % 2 == 0 { vec![Event::Text("7".into())] } else { press(Key::Backspace) }
    });
}
