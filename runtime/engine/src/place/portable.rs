use std::rc::Rc;
use std::sync::Arc;

use skidpad_script::Files;

use super::{MemoryFiles, OpenError, Override, Place, WithBundled};
use crate::store::{Home, Saving};

/// What another thread needs to open a place of its own.
#[derive(Clone)]
pub struct PortablePlace {
    name: String,
    own: Arc<dyn Files + Send + Sync>,
    bundled: MemoryFiles,
    entry: Result<String, String>,
    scene: Option<Arc<str>>,
    store: Home,
    pub(crate) overrides: Vec<Override>,
}

impl Place {
    pub fn portable(&self) -> PortablePlace {
        let Self { name, own, bundled, entry, unsaved_scene, overrides, .. } = self.clone();
        PortablePlace {
            name,
            own,
            bundled,
            entry,
            scene: unsaved_scene.as_deref().map(Arc::from),
            store: self.saving.home.read_only(),
            overrides,
        }
    }
}

impl PortablePlace {
    /// It cannot be saved to, and what it stores is gone with it.
    pub fn open(&self) -> Result<Place, OpenError> {
        let Self { name, own, bundled, entry, scene, store, overrides } = self.clone();
        let files = Rc::new(WithBundled { own: own.clone(), bundled: bundled.clone() });
        Ok(Place {
            entry,
            unsaved_scene: scene.as_deref().map(Rc::from),
            overrides,
            saving: Saving { home: store, ..Saving::default() },
            ..Place::from_parts(&name, files, own, bundled)?
        })
    }
}
