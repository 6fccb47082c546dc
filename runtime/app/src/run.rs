//! `skidpad run`, `replay`, `serve` and `join`.

use skidpad_core::Console;

use crate::cli::RunArgs;
use crate::session::{Session, Source};
use crate::{Failure, headless};

pub fn run(source: Source, args: &RunArgs) -> Result<u8, Failure> {
    let (mut session, pictured) = play(source, args)?;
    let hash = args.hash.then(|| session.engine.state_hash());
    let ending = session.close();
    ending.iter().for_each(|why| crate::terminal::write_error(format_args!("The connection has ended: {why}")));
    if let Some(hash) = hash {
        session.console.print(&format!("state hash: {hash:016x}"));
    }
    pictured?;
    let has_failed = (args.seconds.is_some() && session.engine.error_count() > 0)
        || ending.is_some_and(|why| why != skidpad_engine::SERVER_CLOSED);
    Ok(session.engine.exit_code().filter(|&code| code != 0).unwrap_or(has_failed.into()))
}

/// Plays to the end. The second result is the screenshot's, which must not keep the place from closing.
#[cfg(feature = "window")]
fn play(source: Source, args: &RunArgs) -> Result<(Session, Result<(), Failure>), Failure> {
    use crate::view::{Screenshot, View};

    let screenshot = args.screenshot.as_deref().map(Screenshot::prepare).transpose()?;
    let (mut session, view) = if args.headless {
        let mut session = Session::start(source, args)?;
        headless::play(&mut session);
        (session, None)
    } else {
        crate::window::play(source, args).map(|(session, view)| (session, Some(view)))?
    };
    let pictured = screenshot.map_or(Ok(()), |screenshot| {
        let mut view = view.unwrap_or_else(|| View::new(&mut session.engine));
        screenshot.take(&mut session, &mut view)
    });
    Ok((session, pictured))
}

#[cfg(not(feature = "window"))]
fn play(source: Source, args: &RunArgs) -> Result<(Session, Result<(), Failure>), Failure> {
    if !args.headless || args.screenshot.is_some() {
        return Err("this build cannot draw; run it with --headless and without --screenshot".into());
    }
    let mut session = Session::start(source, args)?;
    headless::play(&mut session);
    Ok((session, Ok(())))
}
