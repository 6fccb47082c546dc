//! The readers of what users bring: track files, heightmaps, models and saved data.

use std::rc::Rc;

use skidpad_core::scene::{Scene, write_instances};
use skidpad_core::{Limits, Transcript, Tree};
use skidpad_engine::{Engine, MemoryFiles, Options, Place};
use skidpad_import::{Import, Request};

use crate::{MAIN, start};

/// Drops a ball on what `main` builds, which raises an error if the file was not taken.
fn played(main: &str, file: &str, bytes: &[u8]) -> bool {
    let main = format!("world:add('Part', {{ anchored = false, shape = 'ball', position = vec3(0, 1, 0) }}) {main}");
    let Some(mut engine) = start(&[(MAIN, main.as_bytes()), (file, bytes)]) else { return false };
    (0..3).for_each(|_| engine.tick());
    engine.error_count() == 0
}

pub fn track(bytes: &[u8]) -> bool {
    played(
        "local road = world:add('Road', { track = 'res://a.csv' }) assert(road.length > 0) road:nearest(road:frameAt(5).position)",
        "a.csv",
        bytes,
    )
}

pub fn heightmap(bytes: &[u8]) -> bool {
    let terrain =
        "world:add('Terrain', { size = vec3(64, 10, 64), heightmap = 'res://a.png', materialMap = 'res://a.png' })";
    played(&format!("assert({terrain}:heightAt(3, 4) ~= 0)"), "a.png", bytes)
}

/// What is imported has to be written as a scene that can be read again. The first bytes say which format it is.
pub fn import(bytes: &[u8]) -> bool {
    let kinds: [(&[u8], _); 3] = [(b"<roblox!", "a.rbxm"), (b"<", "a.rbxmx"), (b"glTF", "a.glb")];
    let name = kinds.into_iter().find(|(start, _)| bytes.starts_with(start)).map_or("a.gltf", |(_, name)| name);
    let (source, place, mut tree) =
        (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap(), Tree::new(Limits::default()));
    std::fs::write(source.path().join(name), bytes).unwrap();
    let Ok(import) = Import::read(&source.path().join(name), place.path(), Request::default()) else {
        return false;
    };
    let Ok(roots) = import.build(&mut tree) else { return false };
    let written = write_instances(&tree, &roots);
    Scene::parse("written", &written).unwrap_or_else(|why| panic!("{why} in {written}"));
    true
}

pub fn store(bytes: &[u8]) -> bool {
    let (folder, main) = (
        tempfile::tempdir().unwrap(),
        "local saved = store('times') saved:get('best') saved:set('best', { 1, 'Ada' })",
    );
    std::fs::write(folder.path().join("store"), bytes).unwrap();
    let mut place =
        Place::from_files("fuzz", MemoryFiles::from_iter([(MAIN, main.as_bytes())]), MemoryFiles::default()).unwrap();
    place.set_store(&folder.path().join("store"));
    let console = Rc::<Transcript>::default();
    let mut engine = Engine::start(&place, console.clone(), Options::default()).unwrap();
    engine.tick();
    engine.close();
    console.diagnostics.borrow().is_empty()
}
