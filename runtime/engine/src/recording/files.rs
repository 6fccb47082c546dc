//! A recording holds every answer that the place's files gave, so it plays without them.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use skidpad_script::Files;

use super::Step;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Query {
    Text,
    Bytes,
    Exists,
    Scripts,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Answer {
    /// Bytes are in Base64.
    Contents(String),
    Exists(bool),
    Scripts(Vec<String>),
    Failure {
        error: String,
    },
}

pub fn ask(files: &dyn Files, query: Query, path: &str) -> Answer {
    let contents = |result: Result<_, _>| result.map_or_else(|error| Answer::Failure { error }, Answer::Contents);
    match query {
        Query::Text => contents(files.read(path)),
        Query::Bytes => contents(files.bytes(path).map(|bytes| BASE64_STANDARD.encode(bytes))),
        Query::Exists => Answer::Exists(files.exists(path)),
        Query::Scripts => Answer::Scripts(files.scripts_in(path)),
    }
}

impl Answer {
    fn contents(self) -> Result<String, String> {
        match self {
            Self::Contents(text) => Ok(text),
            Self::Failure { error } => Err(error),
            _ => Err("the recording is damaged".into()),
        }
    }
}

macro_rules! files_from_answers {
    ($files:ty) => {
        impl Files for $files {
            fn read(&self, path: &str) -> Result<String, String> {
                self.answer(Query::Text, path).contents()
            }

            fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
                BASE64_STANDARD.decode(self.answer(Query::Bytes, path).contents()?).map_err(|why| why.to_string())
            }

            fn exists(&self, path: &str) -> bool {
                self.answer(Query::Exists, path) == Answer::Exists(true)
            }

            fn scripts_in(&self, folder: &str) -> Vec<String> {
                if let Answer::Scripts(files) = self.answer(Query::Scripts, folder) { files } else { Vec::new() }
            }
        }
    };
}
files_from_answers!(Taping);
files_from_answers!(Playback);

pub struct Taping {
    files: Rc<dyn Files>,
    /// Each with the step in which it was last asked for.
    answers: RefCell<BTreeMap<(Query, String), (Answer, u64)>>,
    step: std::cell::Cell<u64>,
    news: RefCell<Vec<Step>>,
}

impl Taping {
    pub fn new(files: Rc<dyn Files>) -> Self {
        Self { files, answers: RefCell::default(), step: 0.into(), news: RefCell::default() }
    }

    /// A file cannot change within a step, since only one answer is recorded for it.
    fn answer(&self, query: Query, path: &str) -> Answer {
        let (mut answers, key) = (self.answers.borrow_mut(), (query, path.to_owned()));
        if let Some((answer, _)) = answers.get(&key).filter(|(_, step)| *step == self.step.get()) {
            return answer.clone();
        }
        let answer = ask(&*self.files, query, path);
        if answers.insert(key, (answer.clone(), self.step.get())).is_none_or(|(old, _)| old != answer) {
            self.news.borrow_mut().push(Step::File(query, path.to_owned(), answer.clone()));
        }
        answer
    }

    /// Ends a step, and returns the answers that were new in it.
    pub fn take_news(&self) -> Vec<Step> {
        self.step.set(self.step.get() + 1);
        self.news.take()
    }
}

pub struct Playback {
    pub answers: RefCell<BTreeMap<(Query, String), Answer>>,
    /// For what was never asked.
    pub fallback: Rc<dyn Files>,
}

impl Playback {
    fn answer(&self, query: Query, path: &str) -> Answer {
        self.answers
            .borrow()
            .get(&(query, path.to_owned()))
            .cloned()
            .unwrap_or_else(|| ask(&*self.fallback, query, path))
    }
}
