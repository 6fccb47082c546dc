//! Saved data: where a run keeps it, and what a recording holds of it.

mod database;

use std::cell::RefCell;
use std::collections::VecDeque;
use std::path::PathBuf;
use std::rc::Rc;

use skidpad_core::store::{Action, Reply, Request};

use database::Database;

/// What was asked and answered, oldest first.
pub type Tape = Rc<RefCell<VecDeque<(Request, Reply)>>>;

#[derive(Clone, Default)]
pub enum Home {
    /// In memory, and empty at first.
    #[default]
    Nowhere,
    File(PathBuf),
    /// In memory, and at first as that file is.
    CopyOf(PathBuf),
}

#[derive(Clone, Default)]
pub struct Saving {
    pub home: Home,
    /// Gets the answers, for a recording.
    pub taping: Option<Tape>,
    /// Gives them, in a replay.
    pub playback: Option<Tape>,
}

impl Home {
    /// For a run that may look and must not write.
    pub fn read_only(&self) -> Self {
        match self {
            Self::File(path) => Self::CopyOf(path.clone()),
            other => other.clone(),
        }
    }
}

pub struct Stores {
    saving: Saving,
    database: Option<Database>,
    /// A reload is being tried, whose writes have to go if it fails.
    is_on_trial: bool,
}

impl Stores {
    pub fn new(saving: Saving) -> Self {
        Self { saving, database: None, is_on_trial: false }
    }

    pub fn answer(&mut self, request: Request) -> Reply {
        let mut reply = self.ask_database(&request);
        if let Some(tape) = &self.saving.playback {
            // A replay with other numbers may ask other things, which the database in memory then answers.
            let mut tape = tape.borrow_mut();
            let recorded = tape.iter().position(|(asked, _)| *asked == without_values(&request));
            reply = recorded.and_then(|index| tape.remove(index)).map_or(reply, |(_, reply)| reply);
        }
        let is_news = reply.is_err() || !matches!(request.action, Action::Put(..));
        if let Some(tape) = self.saving.taping.as_ref().filter(|_| is_news) {
            tape.borrow_mut().push_back((without_values(&request), reply.clone()));
        }
        reply
    }

    fn ask_database(&mut self, request: &Request) -> Reply {
        let is_write = matches!(request.action, Action::Put(..) | Action::Swap(..));
        let database = match (&mut self.database, &self.saving.home) {
            (Some(database), _) => database,
            // Reading makes no file.
            (None, Home::File(path)) if !is_write && path.symlink_metadata().is_err() => return Ok(Vec::new()),
            (slot, home) => slot.insert(Database::open(home)?),
        };
        if is_write && self.is_on_trial {
            database.hold_writes()?;
        }
        database.answer(request)
    }

    pub fn stop_taping(&mut self) {
        self.saving.taping = None;
    }

    pub fn begin_trial(&mut self) {
        self.is_on_trial = true;
    }

    pub fn end_trial(&mut self, is_kept: bool) -> Result<(), String> {
        self.is_on_trial = false;
        self.database.as_mut().map_or(Ok(()), |database| database.release_writes(is_kept))
    }
}

/// A replay makes the values again for itself.
fn without_values(request: &Request) -> Request {
    let action = match &request.action {
        Action::Put(key, _) => Action::Put(key.clone(), None),
        Action::Swap(key, ..) => Action::Swap(key.clone(), None, None),
        other => other.clone(),
    };
    Request { store: request.store.clone(), is_ordered: request.is_ordered, action }
}
