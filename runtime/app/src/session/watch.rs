//! Notices saves, on a thread of its own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant, SystemTime};

use notify::event::{AccessKind, AccessMode, CreateKind, ModifyKind};
use notify::{Config, Event, EventKind, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher as _};
use skidpad_engine::{SIDES, is_asset, is_script};

/// Saves this close together are one.
const QUIET: Duration = Duration::from_millis(25);
/// How long a file that is still being written, or a stream of saves, can put a reload off.
const PATIENCE: Duration = Duration::from_secs(3);
/// How often times and sizes are compared, for what no event tells of, such as a replaced place folder.
const POLL: Duration = Duration::from_millis(500);
/// Links can make folders endless.
const DEEPEST_FOLDER: usize = 16;

#[derive(Default)]
struct Shared {
    has_saves: AtomicBool,
    /// Files to follow wherever they are in the place.
    followed: Mutex<Vec<String>>,
}

pub struct Watcher(Arc<Shared>);

impl Watcher {
    pub fn start(folder: &Path) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let (sender, events) = channel();
        let relay = sender.clone();
        // Without events, as when the system has no watches left, comparing still works.
        let config = Config::default().with_event_kinds(EventKindMask::CORE | EventKindMask::ACCESS_CLOSE);
        let relay = move |event: notify::Result<Event>| {
            if let Some(event) = event.ok().filter(matters) {
                relay.send(event).ok();
            }
        };
        let notifier = RecommendedWatcher::new(relay, config);
        let mut worker = Worker {
            folder: folder.to_owned(),
            shared: Arc::downgrade(&shared),
            notifier: notifier.ok(),
            stamps: Vec::new(),
        };
        worker.watch_again();
        std::thread::Builder::new().name("file watcher".into()).spawn(move || {
            worker.run(&events);
            drop(sender);
        })?;
        Ok(Self(shared))
    }

    /// Whether files may have changed since the last call, and nothing is still being written.
    pub fn take_saves(&self) -> bool {
        self.0.has_saves.swap(false, Ordering::Relaxed)
    }

    pub fn follow(&self, files: Vec<String>) {
        if let Ok(mut followed) = self.0.followed.lock() {
            *followed = files;
        }
    }
}

fn is_place_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_scene = path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("scene"));
    !name.starts_with('.') && (is_script(&name) || is_scene || is_asset(&name) || name == "place.toml")
}

fn matters(event: &Event) -> bool {
    let could_be_a_folder = |path: &Path| path.extension().is_none() || path.is_dir();
    match event.kind {
        EventKind::Access(kind) if kind != AccessKind::Close(AccessMode::Write) => false,
        EventKind::Access(_) | EventKind::Modify(ModifyKind::Data(_)) | EventKind::Create(CreateKind::File) => {
            event.paths.iter().any(|path| is_place_file(path))
        }
        _ => event.need_rescan() || event.paths.iter().any(|path| is_place_file(path) || could_be_a_folder(path)),
    }
}

type Stamp = (PathBuf, Option<SystemTime>, u64);

struct Worker {
    folder: PathBuf,
    shared: Weak<Shared>,
    notifier: Option<RecommendedWatcher>,
    stamps: Vec<Stamp>,
}

impl Worker {
    fn run(&mut self, events: &Receiver<Event>) {
        while let Some(shared) = self.shared.upgrade() {
            match events.recv_timeout(POLL) {
                Ok(event) => {
                    shared.has_saves.store(false, Ordering::Relaxed);
                    wait_for_quiet(event, events);
                }
                Err(RecvTimeoutError::Timeout) if self.stamps == self.survey().1 => continue,
                Err(_) => {
                    // A save may have begun since the wait ended.
                    if let Ok(event) = events.recv_timeout(QUIET) {
                        wait_for_quiet(event, events);
                    }
                }
            }
            self.watch_again();
            shared.has_saves.store(true, Ordering::Relaxed);
        }
    }

    /// Folders come and go, and watching one twice is harmless.
    fn watch_again(&mut self) {
        let folders;
        (folders, self.stamps) = self.survey();
        if let Some(notifier) = &mut self.notifier {
            // Windows will not rename a folder while one inside it is watched, and watches a whole tree at no extra cost.
            let (folders, mode) = if cfg!(windows) {
                (BTreeSet::from([self.folder.clone()]), RecursiveMode::Recursive)
            } else {
                (folders, RecursiveMode::NonRecursive)
            };
            for folder in &folders {
                notifier.watch(folder, mode).ok();
            }
        }
    }

    /// The folders that matter, and the state of the files in them.
    fn survey(&self) -> (BTreeSet<PathBuf>, Vec<Stamp>) {
        let followed = self.shared.upgrade().and_then(|shared| shared.followed.lock().ok().map(|files| files.clone()));
        let holders =
            followed.into_iter().flatten().filter_map(|file| Some(self.folder.join(file).parent()?.to_owned()));
        let mut next: Vec<_> = holders.chain([self.folder.clone()]).map(|folder| (folder, 0)).collect();
        next.extend(SIDES.map(|side| (self.folder.join(side), DEEPEST_FOLDER)));
        let (mut folders, mut stamps) = (BTreeSet::new(), Vec::new());
        while let Some((folder, depth)) = next.pop() {
            let Some(folder) = folder.canonicalize().ok().filter(|real| real.starts_with(&self.folder)) else {
                continue;
            };
            if !folders.insert(folder.clone()) {
                continue;
            }
            let Ok(entries) = folder.read_dir() else { continue };
            for path in entries.flatten().map(|entry| entry.path()) {
                match path.metadata() {
                    Ok(about) if about.is_dir() && depth > 0 => next.push((path, depth - 1)),
                    Ok(about) if is_place_file(&path) => stamps.push((path, about.modified().ok(), about.len())),
                    _ => {}
                }
            }
        }
        stamps.sort();
        (folders, stamps)
    }
}

fn wait_for_quiet(first: Event, events: &Receiver<Event>) {
    let (deadline, mut open_files, mut next) = (Instant::now() + PATIENCE, BTreeSet::new(), Some(first));
    while let Some(event) = next {
        match event.kind {
            // Only Linux says when a writer has closed its file.
            EventKind::Modify(ModifyKind::Data(_)) if cfg!(target_os = "linux") => open_files.extend(event.paths),
            EventKind::Modify(ModifyKind::Metadata(_)) => {}
            _ => open_files.retain(|path| !event.paths.contains(path)),
        }
        let left = deadline.saturating_duration_since(Instant::now());
        next = events
            .recv_timeout(if open_files.is_empty() { QUIET.min(left) } else { left })
            .ok()
            .filter(|_| !left.is_zero());
    }
}
