//! The version of each file that scripts get: the last usable save, with any tuned numbers put in.

use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use skidpad_script::{
    BUNDLED, Files, HandlingNumber, SIDES, find_script, handling_numbers, module_path, with_pins, with_values,
};

use crate::place::Override;

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    /// From the command line, which outranks every save.
    WholeRun,
    /// Being dragged.
    InHand,
    UntilEdited,
}

struct Source {
    saved: Result<String, String>,
    numbers: OnceCell<Rc<[HandlingNumber]>>,
    overrides: BTreeMap<String, (f64, Hold)>,
    /// What scripts were last given, or told to take.
    given: Result<String, String>,
    /// It is blank or missing on disk, and there has been a warning.
    is_absent: bool,
}

pub struct Sources {
    files: Rc<dyn Files>,
    known: RefCell<BTreeMap<String, Source>>,
    listing: RefCell<Vec<String>>,
}

/// What has happened on disk.
#[derive(Default)]
pub struct Saves {
    pub changed: Vec<String>,
    pub has_new_files: bool,
    /// Files that have gone blank or missing, with which of the two.
    pub absent: Vec<(String, &'static str)>,
}

impl Source {
    fn numbers(&self, path: &str) -> &Rc<[HandlingNumber]> {
        let find = |code: &String| handling_numbers(path, code).ok();
        self.numbers.get_or_init(|| self.saved.as_ref().ok().and_then(find).unwrap_or_default().into())
    }

    fn is_pinned(&self, name: &str) -> bool {
        self.overrides.get(name).is_some_and(|(_, hold)| *hold == Hold::WholeRun)
    }

    /// Returns whether scripts now get something else.
    fn refresh(&mut self, path: &str) -> bool {
        let value_of = |name: &str| self.overrides.get(name).map(|(value, _)| *value);
        let tuned = |code: String| {
            if self.overrides.is_empty() {
                return code;
            }
            let names = self.numbers(path).iter().map(|number| number.name.as_str());
            let pinned = Vec::from_iter(names.filter(|name| self.is_pinned(name)));
            with_pins(with_values(&code, self.numbers(path), value_of), &pinned)
        };
        let given = self.saved.clone().map(tuned);
        std::mem::replace(&mut self.given, given) != self.given
    }

    fn take_save(&mut self, path: &str, saved: Result<String, String>) {
        self.saved = saved;
        let old = self.numbers.take().unwrap_or_default();
        if !self.overrides.is_empty() {
            let new = self.numbers(path).clone();
            let value_in = |numbers: &[HandlingNumber], name: &str| {
                numbers.iter().find(|number| number.name == name).map(|number| number.value)
            };
            let is_edited =
                |name: &str| value_in(&old, name).zip(value_in(&new, name)).is_some_and(|(old, new)| old != new);
            self.overrides.retain(|name, (_, hold)| *hold != Hold::UntilEdited || !is_edited(name));
        }
    }
}

fn listing(files: &dyn Files) -> Vec<String> {
    SIDES.iter().flat_map(|side| files.scripts_in(side)).collect()
}

impl Sources {
    pub fn new(files: Rc<dyn Files>, overrides: &[Override]) -> Self {
        let sources = Self { listing: RefCell::new(listing(&*files)), files, known: RefCell::default() };
        for Override { file, name, value } in overrides {
            sources.with(file, |source| {
                source.overrides.insert(name.clone(), (*value, Hold::WholeRun));
                source.refresh(file)
            });
        }
        sources
    }

    fn with<R>(&self, path: &str, action: impl FnOnce(&mut Source) -> R) -> R {
        action(self.known.borrow_mut().entry(path.to_owned()).or_insert_with(|| {
            let saved = self.files.read(path);
            Source {
                given: saved.clone(),
                saved,
                numbers: OnceCell::new(),
                overrides: BTreeMap::new(),
                is_absent: false,
            }
        }))
    }

    /// Reads again every file that has been asked for. One that is gone is forgotten, unless it `is_running`.
    pub fn rescan(&self, is_running: impl Fn(&String) -> bool) -> Saves {
        let now = listing(&*self.files);
        let mut saves = Saves { has_new_files: *self.listing.borrow() != now, ..Saves::default() };
        self.listing.replace(now);
        let mut known = self.known.borrow_mut();
        known.retain(|path, _| {
            let is_kept = self.files.exists(path) || is_running(path);
            saves.changed.extend((!is_kept).then(|| path.clone()));
            is_kept
        });
        for (path, source) in known.iter_mut().filter(|(path, _)| !path.starts_with(BUNDLED)) {
            let saved = self.files.read(path);
            let absence = match &saved {
                _ if saved == source.saved => None,
                Ok(code) if code.trim().is_empty() => Some("blank"),
                Err(_) if !self.files.exists(path) => Some("missing"),
                _ => None,
            };
            let was_absent = std::mem::replace(&mut source.is_absent, absence.is_some());
            match absence {
                Some(state) if !was_absent && is_running(path) && !self.has_twin(path) => {
                    saves.absent.push((path.clone(), state))
                }
                Some(_) => {}
                None => {
                    if saved != source.saved {
                        source.take_save(path, saved);
                    }
                    saves.changed.extend(source.refresh(path).then(|| path.clone()));
                }
            }
        }
        saves
    }

    /// Whether another file has taken a missing one's name, as `x/init.luau` does for `x.luau`.
    fn has_twin(&self, path: &str) -> bool {
        find_script(&*self.files, module_path(path)).is_ok_and(|twin| twin != path)
    }

    pub fn paths(&self) -> Vec<String> {
        self.known.borrow().keys().filter(|path| !path.starts_with(BUNDLED)).cloned().collect()
    }

    /// With the values that scripts get.
    pub fn numbers(&self, path: &str) -> Rc<[HandlingNumber]> {
        self.with(path, |source| {
            let tuned = |number: &HandlingNumber| {
                let mut number = number.clone();
                number.value = source.overrides.get(&number.name).map_or(number.value, |(value, _)| *value);
                number.is_pinned = source.is_pinned(&number.name);
                number
            };
            let numbers = source.numbers(path);
            if source.overrides.is_empty() { numbers.clone() } else { numbers.iter().map(tuned).collect() }
        })
    }

    /// Returns whether scripts now get something else.
    pub fn tune(&self, path: &str, name: &str, value: f64) -> bool {
        self.with(path, |source| {
            source.overrides.insert(name.to_owned(), (value, Hold::InHand));
            source.refresh(path)
        })
    }

    /// Every number that differs from its file.
    pub fn overrides(&self) -> Vec<Override> {
        let of_file = |(file, source): (&String, &Source)| {
            Vec::from_iter(source.overrides.iter().map(|(name, &(value, _))| Override {
                file: file.clone(),
                name: name.clone(),
                value,
            }))
        };
        self.known.borrow().iter().flat_map(of_file).collect()
    }

    /// Ends a drag, and returns its value.
    pub fn let_go(&self, path: &str, name: &str) -> Option<f64> {
        self.with(path, |source| {
            let (value, hold) = source.overrides.get_mut(name)?;
            *hold = Hold::UntilEdited;
            Some(*value)
        })
    }

    /// Takes effect at the next rescan.
    pub fn forget_override(&self, path: &str, name: &str) {
        self.with(path, |source| source.overrides.remove(name));
    }
}

impl Files for Sources {
    fn read(&self, path: &str) -> Result<String, String> {
        self.with(path, |source| source.given.clone())
    }

    fn bytes(&self, path: &str) -> Result<Vec<u8>, String> {
        self.files.bytes(path)
    }

    fn exists(&self, path: &str) -> bool {
        let is_remembered = || self.known.borrow().get(path).is_some_and(|source| source.saved.is_ok());
        self.files.exists(path) || (is_remembered() && !self.has_twin(path))
    }

    fn scripts_in(&self, folder: &str) -> Vec<String> {
        self.files.scripts_in(folder)
    }
}
