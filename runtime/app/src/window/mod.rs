//! The window, and the loop that runs the game or the editor in it.

mod editing;
mod painter;
mod playing;
mod screen;
mod screenshot;

use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::WindowId;

pub use editing::edit;
pub use playing::play;
pub use screenshot::Screenshot;

use crate::Failure;

const HEADLESS_HINT: &str = "; add --headless to run without a window";

trait Program {
    fn handle(&mut self, event: &WindowEvent, events: &ActiveEventLoop);
    /// Called once the events that were waiting have been handled.
    fn idle(&mut self, events: &ActiveEventLoop);
}

struct App<P, S> {
    /// It is called once the window system is ready.
    start: Option<S>,
    program: Option<Result<P, Failure>>,
    is_command_held: bool,
}

fn cannot_draw(why: impl std::fmt::Display) -> Failure {
    format!("{why}{HEADLESS_HINT}").into()
}

/// Runs the program until it leaves the loop, and returns it.
fn run<P: Program>(start: impl FnOnce(&ActiveEventLoop) -> Result<P, Failure>) -> Result<P, Failure> {
    let mut builder = EventLoop::builder();
    // Its Quit ends the program without leaving the loop, and so without asking about unsaved work or closing the place.
    #[cfg(target_os = "macos")]
    winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(&mut builder, false);
    let events = builder.build().map_err(|_| cannot_draw("there is no display to open a window on"))?;
    let mut app = App { start: Some(start), program: None, is_command_held: false };
    let ended = events.run_app(&mut app);
    app.program.unwrap_or_else(|| {
        Err(cannot_draw(ended.map_or_else(|error| error.to_string(), |()| "no window opened".into())))
    })
}

impl<P: Program, S: FnOnce(&ActiveEventLoop) -> Result<P, Failure>> ApplicationHandler for App<P, S> {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        if let Some(start) = self.start.take() {
            self.program = Some(start(events));
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let WindowEvent::ModifiersChanged(keys) = &event {
            self.is_command_held = keys.state().super_key();
        }
        let is_q = matches!(&event, WindowEvent::KeyboardInput { event, .. } if event.logical_key == "q" && event.state.is_pressed());
        let event =
            if cfg!(target_os = "macos") && self.is_command_held && is_q { WindowEvent::CloseRequested } else { event };
        if let Some(Ok(program)) = &mut self.program {
            program.handle(&event, events);
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &mut self.program {
            Some(Ok(program)) => program.idle(events),
            Some(Err(_)) => events.exit(),
            None => {}
        }
    }
}
