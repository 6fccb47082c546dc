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
            exported: args.exported.clone(),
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

/// A session that has played to its end, and how its screenshot and sound file went, which must not keep the place from closing.
type Played = (Session, Result<(), Failure>);

#[cfg(feature = "window")]
fn play(start: impl FnOnce() -> Result<Session, Failure>, args: &RunArgs) -> Result<Played, Failure> {
    use crate::play::{AudioFile, Play, Speaker};
    use crate::window::{self, Screenshot};

    let screenshot = args.screenshot.as_deref().map(Screenshot::prepare).transpose()?;
    let audio = args.audio.as_deref().map(AudioFile::create).transpose()?;
    let mut play = if args.headless {
        let mut session = start()?;
        if screenshot.is_none() && audio.is_none() {
            session.run_to_end();
            return Ok((session, Ok(())));
        }
        let mut play = Play { audio, ..Play::watch(session) };
        play.run_unattended();
        play
    } else {
        window::play(start, Speaker::new(args.mute), audio)?
    };
    let pictured = screenshot.map_or(Ok(()), |screenshot| screenshot.take(&mut play));
    let heard = play.audio.map_or(Ok(()), AudioFile::finish);
    Ok((play.session, pictured.and(heard.map_err(Into::into))))
}

#[cfg(not(feature = "window"))]
fn play(start: impl FnOnce() -> Result<Session, Failure>, args: &RunArgs) -> Result<Played, Failure> {
    if !args.headless || args.screenshot.is_some() || args.audio.is_some() {
        return Err(
            "this build cannot draw or make sound; run it with --headless and without --screenshot or --audio".into()
        );
    }
    let mut session = start()?;
    session.run_to_end();
    Ok((session, Ok(())))
}
