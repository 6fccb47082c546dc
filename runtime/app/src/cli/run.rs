//! `skidpad run`, `replay`, `serve` and `join`.

use std::rc::Rc;

use skidpad_core::Console;
use skidpad_engine::FoldRepeats;

use super::arguments::RunArgs;
use crate::Failure;
use crate::session::{Interrupt, Output, Session, Settings, Source, write_error};

pub fn run(source: Source, args: &RunArgs) -> Result<u8, Failure> {
    let start = || {
        let settings = Settings {
            seconds: args.seconds,
            is_fast: args.fast,
            threads: args.threads.map_or(0, usize::from),
            interrupt: Some(Interrupt::catch()?),
            telemetry: args.telemetry.clone(),
        };
        Session::start(source, settings, Rc::new(FoldRepeats::new(Output::default())))
    };
    let (mut session, pictured) = play(start, args)?;
    let hash = args.hash.then(|| session.engine.state_hash());
    let ending = session.close();
    if let Some(why) = &ending {
        write_error(format_args!("The connection has ended: {why}"));
    }
    if let Some(hash) = hash {
        session.console.print(&format!("state hash: {hash:016x}"));
    }
    pictured?;
    let has_failed = (args.seconds.is_some() && session.engine.error_count() > 0)
        || ending.is_some_and(|why| why != skidpad_engine::SERVER_CLOSED);
    Ok(session.engine.exit_code().filter(|&code| code != 0).unwrap_or(has_failed.into()))
}

/// A session that has played to its end, and how its screenshot went, which must not keep the place from closing.
type Played = (Session, Result<(), Failure>);

#[cfg(feature = "window")]
fn play(start: impl FnOnce() -> Result<Session, Failure>, args: &RunArgs) -> Result<Played, Failure> {
    use crate::play::Play;
    use crate::window::{self, Screenshot};

    let screenshot = args.screenshot.as_deref().map(Screenshot::prepare).transpose()?;
    let mut play = if args.headless {
        let mut session = start()?;
        session.run_to_end();
        if screenshot.is_none() {
            return Ok((session, Ok(())));
        }
        Play::watch(session)
    } else {
        window::play(start)?
    };
    let pictured = screenshot.map_or(Ok(()), |screenshot| screenshot.take(&mut play));
    Ok((play.session, pictured))
}

#[cfg(not(feature = "window"))]
fn play(start: impl FnOnce() -> Result<Session, Failure>, args: &RunArgs) -> Result<Played, Failure> {
    if !args.headless || args.screenshot.is_some() {
        return Err("this build cannot draw; run it with --headless and without --screenshot".into());
    }
    let mut session = start()?;
    session.run_to_end();
    Ok((session, Ok(())))
}
