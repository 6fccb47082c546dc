//! The system's file dialogs, and files that are dropped on the window.

use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

use rfd::{AsyncFileDialog, FileHandle};
use skidpad_core::{InstanceId, Property};
use skidpad_engine::{DiskFiles, Files, extensions_for, read_model};

use super::document::Edited;
use super::workspace::Workspace;

pub enum Purpose {
    New,
    Open,
    Import,
    /// A file for that property of those instances.
    Property(&'static Property, Vec<InstanceId>),
}

/// It runs on a thread of its own, so that a play and its guests go on.
pub struct Dialog {
    purpose: Purpose,
    /// What [`Workspace::trees_shown`] was when it opened.
    tree: u64,
    answer: JoinHandle<Option<PathBuf>>,
}

fn wait_for(asked: impl Future<Output = Option<FileHandle>> + Send + 'static) -> JoinHandle<Option<PathBuf>> {
    std::thread::spawn(|| pollster::block_on(asked).map(|file| file.path().to_owned()))
}

impl Workspace {
    pub fn ask_for(&mut self, purpose: Purpose) {
        if self.dialog.is_some() {
            return;
        }
        let dialog = AsyncFileDialog::new();
        let answer = match &purpose {
            Purpose::New => {
                wait_for(dialog.set_title("Name the new place's folder").set_file_name("My place").save_file())
            }
            Purpose::Open => wait_for(dialog.set_title("Open a place's folder").pick_folder()),
            Purpose::Import => wait_for(
                dialog.set_title("Import").add_filter("glTF and Roblox files", &skidpad_import::EXTENSIONS).pick_file(),
            ),
            Purpose::Property(property, _) => {
                wait_for(dialog.add_filter(property.name, extensions_for(property.id)).pick_file())
            }
        };
        self.dialog = Some(Dialog { purpose, tree: self.trees_shown, answer });
    }

    /// Acts on what has been dropped on the window, or chosen in a dialog.
    pub(super) fn take_files(&mut self, ui: &egui::Ui) {
        for path in ui.input(|input| Vec::from_iter(input.raw.dropped_files.iter().map(|file| file.path().to_owned())))
        {
            if path.is_dir() { self.wanted_place = Some(path) } else { self.import(&path) }
        }
        if self.dialog.is_some() {
            ui.ctx().request_repaint_after_secs(0.1);
        }
        let Some(Dialog { purpose, tree, answer }) = self.dialog.take_if(|dialog| dialog.answer.is_finished()) else {
            return;
        };
        let Ok(Some(path)) = answer.join() else {
            self.status = "Nothing was chosen. You can also drop a file, or a place's folder, on this window".into();
            return;
        };
        match purpose {
            Purpose::New => {
                let made =
                    std::fs::create_dir(&path).map_err(|why| format!("cannot make {}: {why}", path.display()).into());
                self.wanted_place = self.ok_or_report(made).map(|()| path);
            }
            Purpose::Open => self.wanted_place = Some(path),
            Purpose::Import => self.import(&path),
            Purpose::Property(property, ids) => {
                let brought = self.bring_in(&path);
                if let Some(file) = self.ok_or_report(brought).filter(|_| tree == self.trees_shown) {
                    let ids = Vec::from_iter(ids.into_iter().filter(|&id| self.tree().in_world(id)));
                    self.write(
                        property,
                        ids.into_iter().map(|id| (id, format!("res://{file}").as_str().into())).collect(),
                    );
                }
            }
        }
    }

    /// A file's path in the place. One from elsewhere is copied into `assets`, with any files that it refers to.
    fn bring_in(&self, file: &Path) -> Edited<String> {
        let (file, folder) = (file.canonicalize()?, self.place.folder().ok_or("the place has to be saved first")?);
        if let Ok(own) = file.strip_prefix(folder) {
            return Ok(own.to_string_lossy().replace('\\', "/"));
        }
        let (source, name) =
            (DiskFiles::new(file.with_file_name("")), file.file_name().unwrap_or_default().to_string_lossy());
        let is_model = file
            .extension()
            .is_some_and(|ending| ["gltf", "glb"].iter().any(|known| ending.eq_ignore_ascii_case(known)));
        let paths = if is_model { read_model(&source, &name)?.1 } else { vec![name.to_string()] };
        let mut missing = Vec::new();
        for path in paths {
            let (copy, bytes) = (format!("assets/{path}"), source.bytes(&path)?);
            match self.place.files.bytes(&copy) {
                Ok(there) if there == bytes => {}
                Ok(_) => return Err(format!("the place has another {copy} already; rename one of them").into()),
                Err(_) => missing.push((copy, bytes)),
            }
        }
        missing.iter().try_for_each(|(copy, bytes)| self.place.create_file(copy, bytes))?;
        Ok(format!("assets/{name}"))
    }
}
