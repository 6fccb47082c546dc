//! Telling a renamed instance from a new one. When it is made, the set-up has not yet shown whether the old name will come
//! up again, so the evidence is what the save did to the code.

use rustc_hash::FxHashMap;

use crate::Class;

/// How many more times each word is in the saved code than before.
#[derive(Default)]
pub struct Renames(FxHashMap<String, i32>);

/// Without digits, so that `Wheel{index}` in code is found in the name "Wheel3".
fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphabetic()).filter(|word| !word.is_empty())
}

impl Renames {
    /// From the old and the new text of each saved file.
    pub fn between<'a>(versions: impl Iterator<Item = [&'a str; 2]>) -> Self {
        let mut changes = FxHashMap::<&str, i32>::default();
        for (text, change) in versions.flat_map(|texts| texts.into_iter().zip([-1, 1])) {
            words(text).for_each(|word| *changes.entry(word).or_default() += change);
        }
        changes.retain(|_, change| *change != 0);
        Self(changes.into_iter().map(|(word, change)| (word.to_owned(), change)).collect())
    }

    fn change_of(&self, word: &str) -> i32 {
        self.0.get(word).copied().unwrap_or(0)
    }

    /// `sign` is 1 for a name that has come, and -1 for one that has gone. A class's own name stands for none.
    fn has_changed(&self, class: Class, name: &str, sign: i32) -> bool {
        if name == class.name() {
            return self.change_of(name) == 0 && self.change_of("name").signum() == -sign;
        }
        !self.0.is_empty() && words(name).any(|word| self.change_of(word).signum() == sign)
    }

    pub(super) fn has_gone(&self, class: Class, name: &str) -> bool {
        self.has_changed(class, name, -1)
    }

    pub(super) fn has_come(&self, class: Class, name: &str) -> bool {
        self.has_changed(class, name, 1)
    }
}
