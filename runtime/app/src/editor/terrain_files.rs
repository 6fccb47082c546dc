//! A scene's heights and paint go in PNG files beside it.
//!
//! Each is named after its contents, so a save never changes a file that the scene on disk needs. The images are written
//! first, then the scene, and only then do the old images go.

use std::collections::BTreeSet;
use std::sync::Arc;

use skidpad_core::classes::Terrain;
use skidpad_core::ground::Raster;
use skidpad_core::mesh::Meshes;
use skidpad_core::{Class, InstanceId, Prop, Tree};
use skidpad_engine::{Place, heightmap_png, material_map_png};

use super::document::{Document, Edited};

/// A Terrain's property for the file, that for what is in it, and the end of its name.
type Map = (Prop<Arc<str>>, Prop<Option<Arc<Raster>>>, &'static str);

const MAPS: [Map; 2] = [
    (Terrain::heightmap, Terrain::sculpted, ".heights.png"),
    (Terrain::materialMap, Terrain::painted, ".materials.png"),
];

fn own_terrains(document: &Document) -> Vec<InstanceId> {
    let tree = &document.tree;
    tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::Terrain && !document.is_built(id)).collect()
}

fn stem(place: &Place) -> &str {
    place.scene_path().rsplit_once('.').map_or(place.scene_path(), |(stem, _)| stem)
}

/// The file that a source names, if the editor wrote it and nobody has changed it since.
fn own_file<'a>(place: &Place, source: &'a str) -> Option<&'a str> {
    let file = source.strip_prefix("res://")?;
    MAPS.iter().any(|(.., ending)| place.is_named_after_contents(file, stem(place), ending)).then_some(file)
}

/// Takes the editor's own images into the tree of a scene that has just been opened, so that undo never needs a file that a
/// later save has removed. Returns those files.
pub fn take_in(place: &Place, files: &dyn Meshes, tree: &mut Tree) -> BTreeSet<String> {
    let mut taken = BTreeSet::new();
    for id in Vec::from_iter(tree.descendants(tree.world()).filter(|&id| tree.class(id) == Class::Terrain)) {
        for (named, held, _) in MAPS {
            let source = tree.get(id, named);
            let Some(file) = own_file(place, &source).filter(|_| tree.get(id, held).is_none()) else { continue };
            if let Some(raster) =
                if named.id == Terrain::heightmap { files.heightmap(&source) } else { files.material_map(&source) }
            {
                tree.put(id, named, "".into());
                tree.put(id, held, Some(raster));
                taken.insert(file.to_owned());
            }
        }
    }
    taken
}

/// Writes the images. Returns the text of the scene that names them, and those files.
pub fn write(place: &Place, document: &mut Document) -> Edited<(String, BTreeSet<String>)> {
    let (mut files, mut swaps) = (BTreeSet::new(), Vec::new());
    for id in own_terrains(document) {
        for (named, held, ending) in MAPS {
            let Some(raster) = document.tree.get(id, held) else { continue };
            let bytes =
                if named.id == Terrain::heightmap { heightmap_png(&raster) } else { material_map_png(&raster) }?;
            let file = place.save_by_contents(stem(place), ending, &bytes)?;
            swaps.push((id, named, held, format!("res://{file}")));
            files.insert(file);
        }
    }
    document.tree.begin();
    for (id, named, held, source) in swaps {
        document.tree.put(id, named, source.into());
        document.tree.put(id, held, None);
    }
    let text = document.write().text;
    document.tree.roll_back();
    Ok((text, files))
}

/// Removes the editor's images among `old` that the scene's `text` no longer names.
pub fn tidy(place: &Place, old: BTreeSet<String>, text: &str) {
    for file in
        old.iter().filter(|file| !text.contains(file.as_str()) && own_file(place, &format!("res://{file}")).is_some())
    {
        place.folder().map(|folder| std::fs::remove_file(folder.join(file)));
    }
}
