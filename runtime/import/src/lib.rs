//! Turns glTF and Roblox files into a scene and the files that it needs. It writes nothing until it has read everything.

mod gltf;
mod roblox;
mod vehicle;
mod wheels;

use std::path::Path;

use skidpad_core::{Class, InstanceId, Limits, MemberId, Tree, Value, scene};
use skidpad_engine::Place;

pub use vehicle::{Craft, make_vehicle};

pub const EXTENSIONS: [&str; 6] = ["glb", "gltf", "rbxm", "rbxmx", "rbxl", "rbxlx"];

/// What a glTF file is to become.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Purpose {
    #[default]
    Model,
    Track,
    Vehicle(Craft),
}

#[derive(Clone, Copy, Default)]
pub struct Request {
    pub purpose: Purpose,
    /// Metres from end to end.
    pub length: Option<f32>,
    /// Of the place, which suspension has to suit.
    pub gravity: f32,
}

pub struct Import {
    /// By their paths in the place, none of which is taken.
    pub files: Vec<(String, Vec<u8>)>,
    pub scene: String,
    /// What was guessed, or could not be brought.
    pub notes: Vec<String>,
    /// It is a whole place, with its own ground and gravity.
    pub is_place: bool,
}

/// What a reader fills in.
struct Draft {
    tree: Tree,
    files: Vec<(String, Vec<u8>)>,
    notes: Vec<String>,
}

/// With those of `values` that the class takes. Any other keeps its default.
fn add(
    tree: &mut Tree,
    class: Class,
    parent: InstanceId,
    name: &str,
    values: &[(MemberId, Value)],
) -> Result<InstanceId, String> {
    let id = tree.add_named(class, Some(parent), name).map_err(|why| format!("it {why}"))?;
    values.iter().for_each(|(member, value)| set(tree, id, *member, value.clone()));
    Ok(id)
}

fn set(tree: &mut Tree, id: InstanceId, member: MemberId, value: impl Into<Value>) {
    if let Some(property) = member.property().filter(|_| tree.is_a(id, member.class)) {
        tree.write(id, property, value.into()).ok();
    }
}

/// A name that is one step of a path on any system.
fn file_name(name: &str) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || " -_".contains(letter);
    let safe = String::from_iter(name.chars().take(60).map(|letter| if is_safe(letter) { letter } else { '_' }));
    let stem = safe.trim().to_lowercase();
    let is_reserved = ["", "init", "con", "prn", "aux", "nul"].contains(&&*stem)
        || (stem.len() == 4 && (stem.starts_with("com") || stem.starts_with("lpt")));
    format!("{}{}", safe.trim(), if is_reserved { "_" } else { "" })
}

/// `name`, or that with the least number that makes it free.
fn free_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut names = (1..).map(|count| if count == 1 { name.to_owned() } else { format!("{name} {count}") });
    names.find(|name| !is_taken(name)).unwrap_or_default()
}

impl Import {
    /// `folder` is the place's, which need not be there yet.
    pub fn read(file: &Path, folder: &Path, request: Request) -> Result<Self, String> {
        let ending = file.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let name = file.file_stem().unwrap_or_default().to_string_lossy();
        let is_taken = |own: &str| {
            ["models", "server/roblox", "shared/roblox"].iter().any(|top| folder.join(top).join(own).exists())
        };
        let own_folder = free_name(&file_name(&name), is_taken);
        let mut draft = Draft { tree: Tree::new(Limits::default()), files: Vec::new(), notes: Vec::new() };
        let read = match &*ending {
            "glb" | "gltf" => gltf::read(&mut draft, file, &own_folder, request),
            _ if !EXTENSIONS.contains(&&*ending) => Err(format!("it is not a .{} file", EXTENSIONS.join(", ."))),
            _ if request.purpose != Purpose::Model || request.length.is_some() => {
                Err("a Roblox file is brought as it is; use Make vehicle in the editor afterwards".into())
            }
            _ => roblox::read(&mut draft, file, &own_folder),
        };
        read.map_err(|why| format!("cannot import {}: {why}", file.display()))?;
        let Draft { tree, files, notes } = draft;
        let scene = scene::write_instances(&tree, &Vec::from_iter(tree.children(tree.world())));
        Ok(Self { files, scene, notes, is_place: ending.starts_with("rbxl") })
    }

    /// Adds its instances to the world, and returns the outermost.
    pub fn build(&self, tree: &mut Tree) -> Result<Vec<InstanceId>, String> {
        let (scene, mut loader) = (scene::Scene::parse("the import", &self.scene)?, scene::Loader::default());
        let roots = loader
            .build(tree, None, &scene.instances, Some(tree.world()))
            .map_err(|why| format!("the import {why}"))?;
        loader.link(tree, None, Some(&roots));
        Ok(roots)
    }

    /// Writes its files, and then calls `finish`. If anything fails, the files are taken away again.
    pub fn save(&self, place: &Place, finish: impl FnOnce() -> Result<(), String>) -> Result<(), String> {
        let folder = place.folder().ok_or("the place has to be saved first")?;
        let mut written = Vec::new();
        let outcome =
            self.files.iter().try_for_each(|(file, bytes)| place.create_file(file, bytes).map(|()| written.push(file)));
        outcome.and_then(|()| finish()).inspect_err(|_| {
            for path in written.into_iter().map(|file| folder.join(file)) {
                std::fs::remove_file(&path).ok();
                // Only those that are empty go.
                path.ancestors()
                    .skip(1)
                    .take_while(|above| *above != folder)
                    .for_each(|above| drop(std::fs::remove_dir(above)));
            }
        })
    }
}
