//! The manual's code runs, and generated files are up to date.

use std::path::{Path, PathBuf};

use crate::scratch::{ROOT, Scratch};

fn pages() -> Vec<PathBuf> {
    let docs = Path::new(ROOT).join("docs").read_dir().unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([Path::new(ROOT).join("README.md")])
        .collect()
}

/// A page's Luau and TOML blocks make one place. A first line such as `-- shared/door.luau` names the
/// file, and a block without one goes on from the block before.
fn place_of(page: &str) -> Option<(Scratch, bool)> {
    let mut files: Vec<(String, String)> = Vec::new();
    for block in page.split("```").skip(1).step_by(2) {
        let (language, code) = block.split_once('\n')?;
        let first_line = code.lines().find(|line| *line != "--!strict").unwrap_or_default();
        match (language, first_line.strip_prefix("-- ").filter(|name| name.ends_with(".luau"))) {
            ("toml", _) => files.insert(0, ("place.toml".into(), code.into())),
            ("luau", Some(name)) => files.push((name.into(), code.into())),
            ("luau", None) => files.last_mut().expect("a page's first Luau block names its file").1 += code,
            _ => {}
        }
    }
    let has_tests = files.iter().any(|(name, _)| name.starts_with("tests/"));
    let files: Vec<_> = files.iter().map(|(name, code)| (name.as_str(), code.as_str())).collect();
    (!files.is_empty()).then(|| (Scratch::new(&files), has_tests))
}

#[test]
fn every_sample_runs_without_a_warning() {
    let mut places = 0;
    for path in pages() {
        let Some((place, has_tests)) = place_of(&std::fs::read_to_string(&path).unwrap()) else { continue };
        for ran in [place.play(10)].into_iter().chain(has_tests.then(|| place.skidpad("test"))) {
            assert!(ran.status == 0 && ran.err.is_empty(), "{}: {ran:#?}", path.display());
        }
        places += 1;
    }
    assert!(places >= 3, "only {places} pages have samples");
}

#[test]
fn every_link_leads_somewhere() {
    for path in pages() {
        let page = std::fs::read_to_string(&path).unwrap();
        let links = page.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("http")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.parent().unwrap().join(file) };
            let is_anchor = |heading: &str| {
                heading
                    .trim_start_matches(['#', ' '])
                    .replace(|letter: char| !letter.is_alphanumeric() && !" -".contains(letter), "")
                    .replace(' ', "-")
                    .to_lowercase()
                    == anchor
            };
            let has_anchor = || {
                std::fs::read_to_string(&target).unwrap().lines().any(|line| line.starts_with('#') && is_anchor(line))
            };
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{} links to {link}", path.display());
        }
    }
}

#[test]
fn generated_files_are_up_to_date() {
    for (name, text) in [
        ("docs/reference.md", skidpad_engine::reference_page()),
        ("docs/skidpad.d.luau", skidpad_engine::definitions()),
    ] {
        let path = Path::new(ROOT).join(name);
        if std::env::var_os("REGENERATE").is_some() {
            std::fs::write(&path, &text).unwrap();
        }
        let on_disk = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        assert!(on_disk == text, "{name} is stale: run REGENERATE=1 tests/run generated");
    }
}
