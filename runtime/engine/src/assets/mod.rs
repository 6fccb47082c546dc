//! The files that instances name, such as models. Each is read once, and again when it is saved.
//!
//! A kind of file is a [`Loader`] in [`LOADERS`]. Watching, reloading, limits, recording and sending to clients all
//! follow from that.

mod gltf;
mod maps;
mod picture;
mod reader;
mod sound;
mod track;

use std::any::Any;
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use skidpad_core::classes::{MeshPart, Part, Road, Sound, Terrain};
use skidpad_core::ground::{Raster, Track};
use skidpad_core::mesh::{Clip, Mesh, Meshes, Picture};
use skidpad_core::{Change, Class, Console, Diagnostic, InstanceId, MemberId, Tree};
use skidpad_script::{Files, place_path};

pub use gltf::{Lamp as ModelLamp, ModelFile, Node as ModelNode};
pub use maps::{heightmap_png, material_map_png};
use reader::{Fingerprints, Reader};

type Asset = Arc<dyn Any + Send + Sync>;

struct Loader {
    /// What a warning calls such a file.
    noun: &'static str,
    /// What happens when there has never been a version that could be read.
    stand_in: &'static str,
    /// The properties that name such a file.
    properties: &'static [MemberId],
    /// In lower case.
    extensions: &'static [&'static str],
    /// The extensions of the other files that it may refer to.
    companions: &'static [&'static str],
    /// Of the file and its companions together.
    most_bytes: usize,
    /// The error says why not, without naming the file.
    load: fn(&mut Reader, path: &str) -> Result<Asset, String>,
}

static LOADERS: [Loader; 6] = [gltf::LOADER, picture::LOADER, maps::HEIGHTS, maps::PAINT, track::LOADER, sound::LOADER];

fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|known| own.eq_ignore_ascii_case(known)))
}

/// Whether a loader might read a file of that name.
pub fn is_asset(path: &str) -> bool {
    LOADERS.iter().any(|loader| has_extension(path, loader.extensions) || has_extension(path, loader.companions))
}

/// The place in [`LOADERS`] of the one whose files `property` names.
fn loader_of(property: MemberId) -> Option<usize> {
    LOADERS.iter().position(|loader| loader.properties.contains(&property))
}

pub fn names_a_file(property: MemberId) -> bool {
    loader_of(property).is_some()
}

/// The properties of `id` that name files now.
pub fn file_properties(tree: &Tree, id: InstanceId) -> impl Iterator<Item = MemberId> {
    let properties = LOADERS.iter().flat_map(|loader| loader.properties).copied();
    properties.filter(move |&property| tree.is_a(id, property.class) && !source_of(tree, id, property).is_empty())
}

fn source_of(tree: &Tree, id: InstanceId, property: MemberId) -> Arc<str> {
    property.property().and_then(|property| tree.read(id, property).get()).unwrap_or_default()
}

/// The extensions of the files that a property names.
pub fn extensions_for(property: MemberId) -> &'static [&'static str] {
    loader_of(property).map_or(&[], |loader| LOADERS[loader].extensions)
}

/// A glTF file, and the paths of all that it was read from.
pub fn read_model(files: &dyn Files, path: &str) -> Result<(ModelFile, Vec<String>), String> {
    let mut reader = Reader::new(files, gltf::LOADER.most_bytes);
    Ok((gltf::read(&mut reader, path)?, reader.read_from.into_keys().collect()))
}

struct Loaded {
    /// The last version that could be read.
    asset: Option<Asset>,
    read_from: Fingerprints,
}

pub struct Assets {
    files: Rc<dyn Files>,
    console: Rc<dyn Console>,
    /// By loader, and then by the source as it was written.
    known: RefCell<BTreeMap<(usize, String), Loaded>>,
    /// What there has been a warning of, besides a file: a source's node, or a kind of asset of Roblox's.
    warned_of: RefCell<std::collections::BTreeSet<(String, String)>>,
}

impl Assets {
    pub fn new(files: Rc<dyn Files>, console: Rc<dyn Console>) -> Self {
        Self { files, console, known: RefCell::default(), warned_of: RefCell::default() }
    }

    fn load(&self, loader: &Loader, source: &str, old: Option<Asset>) -> Loaded {
        if source.starts_with("rbxasset") || source.contains("roblox.com/asset") {
            let message = format!(
                "what is on Roblox's servers cannot be fetched; where that is a {}, {}",
                loader.noun, loader.stand_in
            );
            if self.warned_of.borrow_mut().insert((message.clone(), String::new())) {
                self.console.report(Diagnostic::warning(message));
            }
            return Loaded { asset: None, read_from: Fingerprints::new() };
        }
        let mut reader = Reader::new(&*self.files, loader.most_bytes);
        let asset = place_path(source).and_then(|path| (loader.load)(&mut reader, &path)).inspect_err(|why| {
            let mut message = format!("{source}: {why}; ");
            if !has_extension(source, loader.extensions) {
                message += &format!("a {} is a .{} file; ", loader.noun, loader.extensions.join(" or ."));
            }
            message += &if old.is_some() { format!("the old {} stays", loader.noun) } else { loader.stand_in.into() };
            self.console.report(Diagnostic::warning(message));
        });
        Loaded { asset: asset.ok().or(old), read_from: reader.read_from }
    }

    fn asset(&self, property: MemberId, source: &str) -> Option<Asset> {
        let loader = loader_of(property).filter(|_| !source.is_empty())?;
        let mut known = self.known.borrow_mut();
        known
            .entry((loader, source.to_owned()))
            .or_insert_with(|| self.load(&LOADERS[loader], source, None))
            .asset
            .clone()
    }

    /// Loads what the world comes to name, even if nothing here has a use for it, so that a recording and clients get it.
    #[inline]
    pub(crate) fn note(&self, tree: &Tree, change: &Change) {
        let load = |id, property| {
            // Sounds and the GUI work from anywhere under `game`.
            if tree.in_world(id) || (tree.is_alive(id) && !tree.is_a(id, Class::Part) && tree.contains(tree.game(), id))
            {
                self.asset(property, &source_of(tree, id, property));
            }
        };
        match *change {
            Change::Ancestry { id, .. } => file_properties(tree, id).for_each(|property| load(id, property)),
            Change::Property { id, property } if names_a_file(property) => load(id, property),
            _ => {}
        }
    }

    /// Takes in the files that were saved, tells the instances that name them, and returns their paths.
    pub fn rescan(&self, tree: &mut Tree) -> Vec<String> {
        let mut changed = Vec::new();
        for ((loader, source), loaded) in self.known.borrow_mut().iter_mut() {
            if reader::have_changed(&*self.files, &loaded.read_from) {
                *loaded = self.load(&LOADERS[*loader], source, loaded.asset.take());
                changed.push(source.clone());
            }
        }
        if changed.is_empty() {
            return changed;
        }
        for id in Vec::from_iter(tree.descendants(tree.game())) {
            for property in Vec::from_iter(file_properties(tree, id)) {
                if changed.iter().any(|source| *source == *source_of(tree, id, property)) {
                    tree.touch(id, property);
                }
            }
        }
        changed.iter().filter_map(|source| place_path(source).ok()).collect()
    }

    pub fn clip(&self, source: &str) -> Option<Arc<Clip>> {
        self.asset(Sound::soundId.id, source)?.downcast().ok()
    }

    /// Every file that an asset was read from, or would have been.
    pub fn paths(&self) -> Vec<String> {
        self.known.borrow().values().flat_map(|loaded| loaded.read_from.keys().cloned()).collect()
    }
}

impl Meshes for Assets {
    fn get(&self, source: &str) -> Option<Arc<Mesh>> {
        self.node(source, "")
    }

    fn node(&self, source: &str, node: &str) -> Option<Arc<Mesh>> {
        let model: Arc<ModelFile> = self.asset(MeshPart::mesh.id, source)?.downcast().ok()?;
        let warn = |why: &String| {
            if self.warned_of.borrow_mut().insert((source.to_owned(), node.to_owned())) {
                self.console.report(Diagnostic::warning(format!("{source}: {why}")));
            }
        };
        model.mesh(node).inspect_err(warn).ok()
    }

    fn texture(&self, source: &str) -> Option<Arc<Picture>> {
        self.asset(Part::texture.id, source)?.downcast().ok()
    }

    fn heightmap(&self, source: &str) -> Option<Arc<Raster>> {
        self.asset(Terrain::heightmap.id, source)?.downcast().ok()
    }

    fn material_map(&self, source: &str) -> Option<Arc<Raster>> {
        self.asset(Terrain::materialMap.id, source)?.downcast().ok()
    }

    fn track(&self, source: &str) -> Option<Arc<Track>> {
        self.asset(Road::track.id, source)?.downcast().ok()
    }
}
