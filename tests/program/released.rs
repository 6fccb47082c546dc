//! What each release offered is still offered. The lists in `tests/released` are never edited.

use std::collections::BTreeSet;
use std::path::Path;

use crate::scratch::Scratch;

/// The lines of every release's list of that name, each as its heading and its words.
fn released(list: &str) -> Vec<(String, Vec<String>)> {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").read_dir().unwrap();
    let text =
        String::from_iter(releases.map(|release| std::fs::read_to_string(release.unwrap().path().join(list)).unwrap()));
    let entry = |line: &str| {
        let (heading, words) = line.split_once(':').unwrap();
        (heading.to_owned(), words.split_whitespace().map(str::to_owned).collect())
    };
    let entries = Vec::from_iter(text.lines().map(entry));
    assert!(!entries.is_empty());
    entries
}

#[test]
fn every_luau_name_is_still_declared() {
    let (definitions, mut declared, mut owner) = (skidpad_engine::definitions(), BTreeSet::new(), "");
    for line in definitions.lines() {
        let words =
            line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty());
        let mut words = words.peekable();
        if line.starts_with("declare") || line.starts_with("export") {
            words.next();
            while words.next_if(|word| ["extern", "type", "function"].contains(word)).is_some() {}
            owner = words.next().unwrap_or_default();
            declared.insert((owner, ""));
        } else if line.starts_with('\t') && !line.starts_with("\t--") {
            words.next_if_eq(&"function");
            declared.extend(words.next().map(|member| (owner, member)));
        }
    }
    for (owner, members) in released("luau.txt") {
        for member in members.iter().map(String::as_str).chain([""]) {
            assert!(declared.contains(&(&owner, member)), "{owner}.{member} is gone");
        }
    }
}

#[test]
fn every_command_and_flag_is_still_offered() {
    let place = Scratch::new(&[]);
    for (command, flags) in released("flags.txt") {
        let help = place.skidpad(&format!("{command} --help")).expect(0, &[]).out.clone();
        for flag in flags {
            assert!(help.split_whitespace().any(|word| word == format!("--{flag}")), "{command} has lost --{flag}");
        }
    }
}
