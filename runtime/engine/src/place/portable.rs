use std::rc::Rc;
use std::sync::Arc;

use skidpad_script::Files;

use super::{MemoryFiles, OpenError, Override, Place, WithBundled};

/// What another thread needs to open a place of its own.
#[derive(Clone)]
pub struct PortablePlace {
    name: String,
    own: Arc<dyn Files + Send + Sync>,
    bundled: MemoryFiles,
    entry: Result<String, String>,
    scene: Option<Arc<str>>,
    pub(crate) overrides: Vec<Override>,
}

impl Place {
    pub fn portable(&self) -> PortablePlace {
        let Self { name, own, bundled, entry, unsaved_scene, overrides, .. } = self.clone();
        PortablePlace { name, own, bundled, entry, scene: unsaved_scene.as_deref().map(Arc::from), overrides }
    }
}

impl PortablePlace {
    /// It cannot be saved to.
    pub fn open(&self) -> Result<Place, OpenError> {
        let Self { name, own, bundled, entry, scene, overrides } = self.clone();
        let files = Rc::new(WithBundled { own: own.clone(), bundled: bundled.clone() });
        Ok(Place {
            entry,
            unsaved_scene: scene.as_deref().map(Rc::from),
            overrides,
            ..Place::from_parts(&name, files, own, bundled)?
        })
    }
}
