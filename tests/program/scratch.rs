//! A throw-away place, and what the program does with it.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tempfile::TempDir;

pub const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub struct Scratch(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let scratch = Self(tempfile::Builder::new().prefix("piste d'été ").tempdir().unwrap());
        files.iter().for_each(|(name, text)| scratch.write(name, text));
        scratch
    }

    pub fn with_main(code: &str) -> Self {
        Self::new(&[("server/main.luau", code)])
    }

    /// With `shared/buggy.luau` from the car example.
    pub fn with_buggy(code: &str) -> Self {
        Self::new(&[
            ("server/main.luau", code),
            ("shared/buggy.luau", include_str!("../../examples/car/shared/buggy.luau")),
        ])
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path().join(name)).unwrap()
    }

    /// Every file's path, with its contents.
    #[cfg_attr(not(feature = "window"), allow(dead_code))]
    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        let (mut files, mut open) = (BTreeMap::new(), vec![self.path().to_owned()]);
        while let Some(path) = open.pop() {
            if path.is_dir() {
                open.extend(path.read_dir().unwrap().map(|entry| entry.unwrap().path()));
            } else {
                let name = path.strip_prefix(self.path()).unwrap().to_string_lossy().replace('\\', "/");
                files.insert(name, std::fs::read(path).unwrap());
            }
        }
        files
    }

    /// `skidpad` with those words, in this place's folder and with no display.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_skidpad"));
        command.args(words.split_whitespace()).current_dir(self.path());
        // Never the real one of whoever runs the tests.
        command.env("XDG_DATA_HOME", self.path().join(".data"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").env("XDG_RUNTIME_DIR", self.path());
        command
    }

    pub fn skidpad(&self, words: &str) -> Ran {
        Ran::of(&mut self.command(words))
    }

    pub fn play(&self, seconds: u32) -> Ran {
        self.skidpad(&format!("run --headless --fast --seconds {seconds}"))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self {
            status: output.status.code().expect("it was killed by a signal"),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    /// Checks the exit status, and that standard error has each phrase.
    #[track_caller]
    pub fn expect(self, status: i32, phrases: &[&str]) -> Self {
        assert!(
            self.status == status && phrases.iter().all(|phrase| self.err.contains(phrase)),
            "wanted {status} and {phrases:?}: {self:#?}"
        );
        self
    }
}

/// Only a guard against hanging: nothing here depends on how fast the machine is.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Kills its process when a test ends, however it ends.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.kill().ok();
        self.0.wait().ok();
    }
}

pub fn start(command: &mut Command) -> (Running, Receiver<String>) {
    let program = command.get_program().to_owned();
    let mut child = command
        .stdout(Stdio::piped())
        .spawn()
        .unwrap_or_else(|error| panic!("{program:?}: {error}; tests/run installs it"));
    let (sender, lines) = channel();
    let output = BufReader::new(child.stdout.take().unwrap());
    std::thread::spawn(move || output.lines().map_while(Result::ok).for_each(|line| drop(sender.send(line))));
    (Running(child), lines)
}
