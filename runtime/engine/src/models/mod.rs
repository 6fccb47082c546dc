//! The models of MeshParts: each file is read once, and again when it is saved.

mod check;
mod files;
mod read;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use skidpad_core::classes::MeshPart;
use skidpad_core::mesh::{Mesh, Meshes};
use skidpad_core::{Class, Console, Diagnostic, Tree};
use skidpad_script::{Files, place_path};

use files::{Fingerprints, Reader};

struct Model {
    /// The last version that could be read.
    mesh: Option<Arc<Mesh>>,
    read_from: Fingerprints,
}

pub struct Models {
    files: Rc<dyn Files>,
    console: Rc<dyn Console>,
    known: RefCell<BTreeMap<String, Model>>,
}

impl Models {
    pub fn new(files: Rc<dyn Files>, console: Rc<dyn Console>) -> Self {
        Self { files, console, known: RefCell::default() }
    }

    fn load(&self, source: &str, old: Option<Arc<Mesh>>) -> Model {
        let mut reader = Reader::new(&*self.files);
        let mesh = place_path(source).and_then(|path| read::read(&mut reader, &path)).inspect_err(|why| {
            let stand_in = if old.is_some() { "the old model stays" } else { "a pink box stands in" };
            self.console.report(Diagnostic::warning(format!("{source}: {why}; {stand_in}")));
        });
        Model { mesh: mesh.ok().map(Arc::new).or(old), read_from: reader.read_from }
    }

    /// Takes in the files that were saved, tells their MeshParts, and returns the models' paths.
    pub fn rescan(&self, tree: &mut Tree) -> Vec<String> {
        let mut changed = Vec::new();
        for (source, model) in self.known.borrow_mut().iter_mut() {
            if files::have_changed(&*self.files, &model.read_from) {
                *model = self.load(source, model.mesh.take());
                changed.push(source.clone());
            }
        }
        let parts = tree.descendants(tree.game()).take_while(|_| !changed.is_empty());
        let shows_one = |&id: &_| {
            tree.class(id) == Class::MeshPart && changed.iter().any(|source| source == tree.text(id, MeshPart::mesh))
        };
        Vec::from_iter(parts.filter(shows_one)).into_iter().for_each(|part| tree.touch(part, MeshPart::mesh.id));
        changed.iter().filter_map(|source| place_path(source).ok()).collect()
    }

    /// Every file that a model was read from, or would have been.
    pub fn paths(&self) -> Vec<String> {
        self.known.borrow().values().flat_map(|model| model.read_from.keys().cloned()).collect()
    }
}

impl Meshes for Models {
    fn get(&self, source: &str) -> Option<Arc<Mesh>> {
        if source.is_empty() {
            return None;
        }
        self.known.borrow_mut().entry(source.to_owned()).or_insert_with(|| self.load(source, None)).mesh.clone()
    }
}
