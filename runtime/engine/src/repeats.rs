//! Shows an error that keeps happening once, and counts the rest.

use std::cell::RefCell;

use rustc_hash::FxHashMap;
use skidpad_core::{Console, Diagnostic, Severity};

/// Beyond this many different errors from one line, the rest count as repeats of the last.
const VARIANTS_SHOWN: usize = 5;

struct Seen {
    message: String,
    count: u64,
}

#[derive(Default)]
struct Errors {
    seen: Vec<Seen>,
    /// Indices into `seen`, by `file:line`.
    by_place: FxHashMap<String, Vec<usize>>,
    latest: Option<usize>,
}

pub struct FoldRepeats<C> {
    inner: C,
    errors: RefCell<Errors>,
}

impl<C: Console> FoldRepeats<C> {
    pub fn new(inner: C) -> Self {
        Self { inner, errors: RefCell::default() }
    }

    pub fn inner(&self) -> &C {
        &self.inner
    }

    /// The last error, and how often it has happened.
    pub fn latest(&self) -> Option<(String, u64)> {
        let errors = self.errors.borrow();
        errors.latest.map(|index| (errors.seen[index].message.clone(), errors.seen[index].count))
    }

    /// Reports how often each repeated error happened, and forgets them all.
    pub fn flush(&self) {
        for Seen { message, count } in self.errors.take().seen.into_iter().filter(|seen| seen.count > 1) {
            self.inner.report(Diagnostic::error(format!("{message} ({count} times in all)")));
        }
    }
}

impl<C: Console> Console for FoldRepeats<C> {
    fn print(&self, line: &str) {
        self.inner.print(line);
    }

    fn forget_errors(&self) {
        self.flush();
        self.inner.forget_errors();
    }

    fn report(&self, diagnostic: Diagnostic) {
        if diagnostic.severity == Severity::Error {
            let Errors { seen, by_place, latest } = &mut *self.errors.borrow_mut();
            let place = diagnostic.message.split(": ").next().unwrap_or_default();
            let variants = by_place.entry(place.to_owned()).or_default();
            let same = variants.iter().find(|&&index| seen[index].message == diagnostic.message);
            if let Some(&index) = same.or(variants.get(VARIANTS_SHOWN - 1)) {
                seen[index].count += 1;
                *latest = Some(index);
                return;
            }
            *latest = Some(seen.len());
            variants.push(seen.len());
            seen.push(Seen { message: diagnostic.message.clone(), count: 1 });
        }
        self.inner.report(diagnostic);
    }
}
