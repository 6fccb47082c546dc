//! The scripts that are open for editing.

use skidpad_core::classes::SourceContainer;
use skidpad_core::{Class, InstanceId};
use skidpad_engine::resolve_source;

use super::workspace::Workspace;

pub struct Buffer {
    pub path: String,
    pub text: String,
    /// The file as it was last read or written.
    pub on_disk: String,
    /// Its tab is to come to the front.
    pub is_wanted: bool,
    /// The line to go to, from 1.
    pub goal: Option<usize>,
    pub pane: super::panels::code_pane::Pane,
}

impl Buffer {
    pub fn is_unsaved(&self) -> bool {
        self.text != self.on_disk
    }

    pub fn is_built_in(&self) -> bool {
        self.path.starts_with('@')
    }
}

impl Workspace {
    /// The file that a script or module runs.
    pub fn file_of(&self, id: InstanceId) -> Option<String> {
        let tree = self.tree();
        let source = tree.is_a(id, Class::SourceContainer).then(|| tree.text(id, SourceContainer::source))?;
        resolve_source(&*self.place.files, source).ok().filter(|_| !source.is_empty())
    }

    pub fn open_code(&mut self, path: &str, line: Option<usize>) {
        if self.buffers.iter().all(|buffer| buffer.path != path) {
            let read = if self.place.files.exists(path) { self.place.files.read(path) } else { Ok(String::new()) };
            let Some(text) = self.ok_or_report(read.map_err(|why| format!("{path}: {why}").into())) else { return };
            self.buffers.push(Buffer {
                path: path.to_owned(),
                on_disk: text.clone(),
                text,
                is_wanted: false,
                goal: None,
                pane: Default::default(),
            });
        }
        for buffer in self.buffers.iter_mut().filter(|buffer| buffer.path == path) {
            (buffer.is_wanted, buffer.goal, buffer.pane.wants_focus) = (true, line, line.is_none());
        }
    }

    /// With the program named by `SKIDPAD_EDITOR`, or else the system's choice.
    pub fn open_in_own_editor(&mut self, path: &str) {
        let Some(file) = self.place.folder().map(|folder| folder.join(path)) else { return };
        let opened = std::env::var("SKIDPAD_EDITOR").map_or_else(
            |_| open::that_detached(&file),
            |program| {
                // Windows finds `code.cmd` from `code` only through its list of endings.
                open::with_detached(
                    &file,
                    which::which(&program).map_or(program, |found| found.to_string_lossy().into_owned()),
                )
            },
        );
        self.ok_or_report(
            opened
                .map_err(|why| format!("{path} could not be opened ({why}); set SKIDPAD_EDITOR to your editor").into()),
        );
    }
}
