//! The editor in a window.

use std::time::{Duration, Instant};

use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};

use super::pads::Pads;
use super::screen::Screen;
use super::{Program, cannot_draw, run};
use crate::Failure;
use crate::editor::Editor;
use crate::interrupt::Interrupt;

/// With nothing happening, frames come this far apart, to notice saves and to autosave.
const IDLE_FRAME: Duration = Duration::from_millis(250);

struct Editing {
    screen: Screen,
    editor: Editor,
    pads: Pads,
    interrupt: Interrupt,
    has_focus: bool,
    has_input: bool,
    last_frame: Instant,
}

pub fn edit(name: &str, editor: Editor) -> Result<(), Failure> {
    let start = |events: &ActiveEventLoop| {
        let screen = Screen::open(events, &format!("{name} - Skidpad editor")).map_err(cannot_draw)?;
        Ok(Editing {
            screen,
            editor,
            pads: Pads::new(),
            interrupt: Interrupt::catch()?,
            has_focus: true,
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
            WindowEvent::Focused(has_focus) => self.has_focus = *has_focus,
            WindowEvent::RedrawRequested => {
                (self.has_input, self.last_frame) = (false, Instant::now());
                let Some(frame) = self.screen.next_frame() else { return self.editor.autosave() };
                self.editor.pad = Some(self.pads.read()).filter(|_| self.has_focus).unwrap_or_default();
                return self.screen.show(frame, |painter, gpu, target, input| {
                    painter.paint_editor(gpu, target, input, &mut self.editor)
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
        self.pads.play(&Some(self.editor.effects()).filter(|_| self.has_focus).unwrap_or_default());
        let is_due = self.has_input || self.screen.wants_frame() || self.last_frame.elapsed() >= IDLE_FRAME;
        if is_due {
            self.screen.request_frame();
        }
        events.set_control_flow(ControlFlow::wait_duration(if is_due {
            Duration::from_millis(16)
        } else {
            IDLE_FRAME
        }));
    }
}
