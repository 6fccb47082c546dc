//! Finds what a misspelt word was meant to be.

/// Longer words are not typing mistakes, and comparing them is slow.
const LONGEST_WORD: usize = 200;

/// The candidate most like `word`, unless none is like it at all.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    if word.len() > LONGEST_WORD {
        return None;
    }
    let word = word.to_lowercase();
    let likeness = |candidate: &str| {
        if candidate.len() > LONGEST_WORD {
            return 0.0;
        }
        let candidate = candidate.to_lowercase();
        let edits = strsim::normalized_damerau_levenshtein(&word, &candidate);
        // Shared pairs of letters find "collides" for "canCollide", which edits alone would miss.
        edits.max(strsim::sorensen_dice(&word, &candidate) * 0.9)
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate.as_ref()), candidate))
        .filter(|(likeness, _)| *likeness >= 0.4)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// The end of an error message: `; did you mean "…"?`, or nothing.
pub fn did_you_mean<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> String {
    nearest(word, candidates).map_or_else(String::new, |best| format!("; did you mean \"{}\"?", best.as_ref()))
}

#[cfg(test)]
mod tests {
    use super::nearest;

    #[test]
    fn finds_the_intended_word() {
        let names = ["anchored", "collides", "color", "size"];
        assert_eq!(nearest("ancored", names), Some("anchored"));
        assert_eq!(nearest("szie", names), Some("size"));
        assert_eq!(nearest("Colour", names), Some("color"));
        assert_eq!(nearest("canCollide", names), Some("collides"));
        assert_eq!(nearest("qqqq", names), None);
    }
}
