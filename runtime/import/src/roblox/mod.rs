//! Roblox's models and places, as instances. Scripts become files.

mod file;
mod properties;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use rbx_dom_weak::types::{Ref, Variant};
use rbx_dom_weak::{Instance, WeakDom, ustr};
use rustc_hash::{FxHashMap, FxHashSet};
use skidpad_core::classes::{BaseScript, Environment, Part, SourceContainer};
use skidpad_core::roblox::class_for;
use skidpad_core::{Class, InstanceId, Shape};

use crate::{Draft, add, file_name, free_name, set};

const GRAVITY: f32 = 196.2;
/// The services whose contents are kept, besides Workspace's.
#[rustfmt::skip]
const KEPT: [&str; 10] = [
    "ReplicatedStorage", "ReplicatedFirst", "ServerStorage", "ServerScriptService", "SoundService", "StarterGui", "StarterPack",
    "StarterPlayer", "StarterPlayerScripts", "StarterCharacterScripts",
];
/// It keeps a character's speed and jump what they are among parts that are measured in studs.
const STRIDES: &str = "game.players.spawned:connect(function(player)
\tlocal humanoid = player.character.humanoid
\thumanoid.walkSpeed, humanoid.jumpPower, humanoid.stepHeight = 16, 50, 1.2
end)
";

struct Reader<'a> {
    dom: &'a WeakDom,
    draft: &'a mut Draft,
    folder: &'a str,
    made: FxHashMap<Ref, InstanceId>,
    /// In lower case, since some disks ignore that.
    paths: FxHashSet<String>,
    /// What happened to each class that was not brought as it was, and how often.
    losses: BTreeMap<&'static str, BTreeMap<&'a str, usize>>,
}

impl<'a> Reader<'a> {
    fn lose(&mut self, how: &'static str, source: &'a Instance) {
        *self.losses.entry(how).or_default().entry(source.class.as_str()).or_default() += 1;
    }

    fn class_of(&mut self, source: &'a Instance) -> Option<(Class, Option<Shape>)> {
        match (source.class.as_str(), class_for(&source.class)) {
            ("Terrain" | "Camera" | "TouchTransmitter", _) => None,
            (name, _) if KEPT.contains(&name) => Some((Class::ServiceContents, None)),
            ("MeshPart" | "UnionOperation" | "IntersectOperation" | "NegateOperation", _) => {
                self.lose("Boxes stand in for shapes that only Roblox has", source);
                Some((Class::Part, None))
            }
            (_, Ok(known)) if known.0.info().creatable => Some(known),
            _ => {
                self.lose("Folders stand in for classes that Skidpad lacks", source);
                Some((Class::Folder, None))
            }
        }
    }

    /// `path` is that of the folder for its scripts, from the import's own.
    fn bring(&mut self, source: &'a Instance, parent: InstanceId, path: &str) -> Result<(), String> {
        let Some((class, shape)) = self.class_of(source) else { return Ok(()) };
        let tree = &mut self.draft.tree;
        let id =
            add(tree, class, parent, if class == Class::ServiceContents { &source.class } else { &source.name }, &[])?;
        self.made.insert(source.referent(), id);
        properties::copy(tree, id, source);
        shape.into_iter().for_each(|shape| set(tree, id, Part::shape.id, shape));
        let is_asset = |value: &Variant| {
            properties::text_of(value).is_some_and(|text| text.starts_with("rbxasset") || text.contains("roblox.com/"))
        };
        if class != Class::Folder && !class.is_a(Class::Part) && source.properties.values().any(is_asset) {
            self.lose("Sounds and pictures on Roblox's servers are left out of", source);
        }
        let own = format!("{path}/{}", file_name(&source.name));
        // Deep models would pass what a disk allows in a path.
        let inner = if own.len() < 120 { own.as_str() } else { path };
        if class.is_a(Class::SourceContainer) {
            // A module may be moved to where a client requires it.
            let side = if class == Class::Script { "server" } else { "shared" };
            let stem = format!("{side}/roblox/{}{own}", self.folder);
            let stem = free_name(&stem, |stem| self.paths.contains(&stem.to_lowercase()));
            let code = source.properties.get(&ustr("Source")).and_then(properties::text_of).unwrap_or_default();
            set(&mut self.draft.tree, id, SourceContainer::source.id, format!("res://{stem}.luau").as_str());
            set(&mut self.draft.tree, id, BaseScript::robloxRules.id, true);
            self.paths.insert(stem.to_lowercase());
            self.draft.files.push((format!("{stem}.luau"), code.into()));
        }
        self.children(source).try_for_each(|child| self.bring(child, id, inner))
    }

    fn children(&self, parent: &'a Instance) -> impl Iterator<Item = &'a Instance> + use<'a> {
        let dom = self.dom;
        parent.children().iter().filter_map(move |&child| dom.get_by_ref(child))
    }

    fn bring_place(&mut self) -> Result<(), String> {
        let (world, mut gravity) = (self.draft.tree.world(), GRAVITY);
        for service in self.children(self.dom.root()) {
            if service.class == "Workspace" {
                gravity = if let Some(&Variant::Float32(own)) = service.properties.get(&ustr("Gravity")) {
                    own
                } else {
                    gravity
                };
                self.children(service).try_for_each(|child| self.bring(child, world, ""))?;
            } else if KEPT.contains(&service.class.as_str()) && !service.children().is_empty() {
                self.bring(service, world, "")?;
            }
        }
        self.add_gravity(gravity)
    }

    fn add_gravity(&mut self, gravity: f32) -> Result<(), String> {
        let tree = &mut self.draft.tree;
        // As it reads, and not as the nearest f32 is.
        let gravity = (f64::from(gravity) * 1e3).round() / 1e3;
        let environment =
            add(tree, Class::Environment, tree.world(), "Environment", &[(Environment::gravity.id, gravity.into())])?;
        add(tree, Class::Script, environment, "Strides", &[(SourceContainer::code.id, STRIDES.into())]).map(drop)
    }
}

pub fn read(draft: &mut Draft, path: &Path, folder: &str) -> Result<(), String> {
    let dom = file::open(path)?;
    let (made, paths, losses) = Default::default();
    let mut reader = Reader { dom: &dom, draft, folder, made, paths, losses };
    if reader.children(dom.root()).any(|child| child.class == "Workspace") {
        reader.bring_place()?;
    } else {
        let world = reader.draft.tree.world();
        reader.children(dom.root()).try_for_each(|child| reader.bring(child, world, ""))?;
        if reader.made.is_empty() {
            return Err("it has nothing in it".into());
        }
        reader.add_gravity(GRAVITY)?;
    }
    let Reader { draft, made, losses, .. } = reader;
    for source in dom.descendants() {
        made.get(&source.referent()).into_iter().for_each(|&id| properties::link(&mut draft.tree, id, source, &made));
    }
    for (how, classes) in losses {
        let counts = BTreeSet::from_iter(classes.into_iter().map(|(class, count)| format!("{class} ({count})")));
        draft.notes.push(format!("{how}: {}.", Vec::from_iter(counts).join(", ")));
    }
    Ok(())
}
