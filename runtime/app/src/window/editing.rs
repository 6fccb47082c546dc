//! The editor in a window.

use std::time::{Duration, Instant};

use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::screen::Screen;
use super::{Program, cannot_draw, run};
use crate::Failure;
use crate::editor::Editor;
use crate::input::Pads;
use crate::play::Speaker;
use crate::session::Interrupt;

/// With nothing happening, frames come this far apart, to notice saves and to autosave.
const IDLE_FRAME: Duration = Duration::from_millis(250);

struct Editing {
    screen: Screen,
    editor: Editor,
    title: String,
    pads: Pads,
    speaker: Speaker,
    interrupt: Interrupt,
    /// The editor's clock counts from here.
    opened: Instant,
    has_input: bool,
    last_frame: Instant,
}

pub fn edit(mut editor: Editor, speaker: Speaker) -> Result<(), Failure> {
    let start = |events: &ActiveEventLoop| {
        let (title, pads) = (editor.title(), Pads::new());
        let screen = Screen::open(events, &title).map_err(cannot_draw)?;
        editor.offer_devices(pads.devices.clone());
        Ok(Editing {
            screen,
            editor,
            title,
            pads,
            speaker,
            interrupt: Interrupt::catch()?,
            opened: Instant::now(),
            has_input: true,
            last_frame: Instant::now(),
        })
    };
    let mut editing = run(start).map_err(|why| why.to_string().replace(super::HEADLESS_HINT, ""))?;
    if !editing.editor.is_closed() {
        editing.editor.autosave();
    }
    Ok(())
}

impl Program for Editing {
    fn handle(&mut self, event: &WindowEvent, events: &ActiveEventLoop) {
        match event {
            WindowEvent::CloseRequested => self.editor.ask_to_close(),
            WindowEvent::Destroyed => events.exit(),
            WindowEvent::Focused(has_focus) => {
                self.editor.set_focus(*has_focus);
                self.editor.notice_clipboard(has_focus.then(|| self.screen.clipboard_text()).flatten());
            }
            WindowEvent::RedrawRequested => {
                (self.has_input, self.last_frame) = (false, Instant::now());
                self.screen.recover();
                let Some(frame) = self.screen.next_frame() else { return self.editor.autosave() };
                let time = Some(self.opened.elapsed().as_secs_f64());
                return self.screen.show(frame, |painter, gpu, target, input| {
                    painter.paint_editor(gpu, target, egui::RawInput { time, ..input }, &mut self.editor)
                });
            }
            _ => {}
        }
        self.screen.pass_on(event);
        self.has_input = true;
    }

    fn idle(&mut self, events: &ActiveEventLoop) {
        if self.editor.is_closed() || self.interrupt.has_come() {
            return events.exit();
        }
        match self.editor.playing() {
            Some(play) => play.use_pads(&mut self.pads),
            None => {
                self.pads.read();
                self.pads.play(&[], || None);
            }
        }
        if self.title != self.editor.title() {
            self.title = self.editor.title();
            self.screen.set_title(&self.title);
        }
        self.editor.advance(self.opened.elapsed().as_secs_f64());
        self.speaker.follow(self.editor.playing());
        let until_tick = self.editor.playing().map(|play| play.session.pace.until_next_tick());
        let is_due = self.has_input
            || until_tick.is_some()
            || self.screen.wants_frame()
            || self.last_frame.elapsed() >= IDLE_FRAME;
        if is_due {
            self.screen.request_frame();
        }
        let wait = until_tick.unwrap_or(if is_due { Duration::from_millis(16) } else { IDLE_FRAME });
        events.set_control_flow(ControlFlow::wait_duration(wait));
    }
}
