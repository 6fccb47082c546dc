//! From instances to text, in an order and a layout that diff well.

use rustc_hash::FxHashSet;
use serde_json::{Map, Value as Json, json};

use super::path::Paths;
use super::values::{attribute_to_json, to_json};
use super::{Scene, Unknown, VERSION};
use crate::classes::{Instance, Spatial};
use crate::{Access, CFrame, InstanceId, Tree, Value};

pub struct Written {
    pub text: String,
    /// The instances in it, in the order that a [`Loader`](super::Loader) builds them.
    pub order: Vec<InstanceId>,
}

struct Writer<'a> {
    tree: &'a Tree,
    paths: Paths<'a>,
    is_written: &'a dyn Fn(InstanceId) -> bool,
    order: Vec<InstanceId>,
}

/// `roots` and their contents, without what a Script among them made. References that lead outside are left out.
pub fn write_instances(tree: &Tree, roots: &[InstanceId]) -> String {
    let listed: FxHashSet<_> = roots.iter().copied().collect();
    let mut seen = FxHashSet::default();
    let is_root = |&root: &InstanceId| {
        tree.class(root).info().creatable
            && !tree.ancestors(root).any(|above| listed.contains(&above))
            && seen.insert(root)
    };
    let roots: Vec<_> = roots.iter().copied().filter(|&root| tree.is_alive(root)).filter(is_root).collect();
    let written: FxHashSet<_> = roots.iter().flat_map(|&root| tree.authored(root)).collect();
    let is_written = |id| written.contains(&id);
    let mut writer =
        Writer { tree, paths: Paths::among(tree, &roots, &is_written), is_written: &is_written, order: Vec::new() };
    let instances: Json = roots.iter().map(|&root| writer.node(root, true)).collect();
    layout(&json!({ "version": VERSION, "instances": instances }))
}

/// The world without what `is_built` by a script. What hangs on such things is attached to them by path. `kept`
/// gives the entries whose targets are missing, and any keys that are not known.
pub fn write_world(tree: &Tree, is_built: &dyn Fn(InstanceId) -> bool, kept: &Scene) -> Written {
    let is_written = |id| !is_built(id);
    let mut writer =
        Writer { tree, paths: Paths::in_coming_run(tree, is_built), is_written: &is_written, order: Vec::new() };
    let mut scene = Map::from_iter([
        ("version".into(), VERSION.into()),
        ("instances".into(), writer.children(tree.world()).into()),
    ]);
    let mut attached = Vec::new();
    for host in tree.descendants(tree.world()).filter(|&id| is_built(id)) {
        let instances = writer.children(host);
        if let Some(path) = (!instances.is_empty()).then(|| writer.paths.path_of(host)).flatten() {
            attached.push(json!({ "to": path.to_json(), "instances": instances }));
        }
    }
    attached.extend(kept.attached.iter().map(|entry| entry.json.clone()));
    scene.extend((!attached.is_empty()).then(|| ("attached".into(), attached.into())));
    scene.extend(kept.unknown_keys.clone());
    Written { text: layout(&scene.into()), order: writer.order }
}

/// A scene's text after `edit` has had each instance, with its place in the order of building; and how many there are.
pub fn edit_nodes(text: &str, mut edit: impl FnMut(usize, &mut Json)) -> Result<(String, usize), serde_json::Error> {
    fn visit(nodes: Option<&mut Json>, count: &mut usize, edit: &mut dyn FnMut(usize, &mut Json)) {
        for node in nodes.and_then(Json::as_array_mut).into_iter().flatten() {
            edit(*count, node);
            *count += 1;
            visit(node.get_mut("children"), count, edit);
        }
    }
    let (mut scene, mut count): (Json, _) = (serde_json::from_str(text)?, 0);
    visit(scene.get_mut("instances"), &mut count, &mut edit);
    for entry in scene.get_mut("attached").and_then(Json::as_array_mut).into_iter().flatten() {
        visit(entry.get_mut("instances"), &mut count, &mut edit);
    }
    Ok((layout(&scene), count))
}

impl Writer<'_> {
    fn children(&mut self, parent: InstanceId) -> Vec<Json> {
        let is_written = self.is_written;
        self.tree.children(parent).filter(|&child| is_written(child)).map(|child| self.node(child, false)).collect()
    }

    /// A `is_loose` root is written with its pose in the world, since its parent does not come along.
    fn node(&mut self, id: InstanceId, is_loose: bool) -> Json {
        self.order.push(id);
        let (tree, none) = (self.tree, Unknown::default());
        let (class, unknown) = (tree.class(id), tree.unknown(id).unwrap_or(&none));
        let class_name = unknown.class.as_deref().unwrap_or(class.name());
        let mut properties = Map::new();
        for property in class.properties().filter(|property| !property.read_only && property.id != Instance::name) {
            let (value, default) = match property.access {
                Access::Stored(slot) => (tree.slot(id, slot).clone(), class.defaults()[usize::from(slot)].clone()),
                _ if property.id != Spatial::cframe => continue,
                _ if is_loose && class != crate::Class::Attachment => {
                    (tree.world_frame(id).into(), CFrame::IDENTITY.into())
                }
                _ => (tree.local_frame(id).into(), CFrame::IDENTITY.into()),
            };
            let json = match value {
                Value::Instance(target) => self.paths.path_of(target).map(|path| path.to_json()),
                Value::Nil => unknown.properties.get(property.name).cloned(),
                _ => (value != default).then(|| to_json(&value)),
            };
            properties.extend(json.map(|json| (property.name.to_owned(), json)));
        }
        for (name, json) in &unknown.properties {
            properties.entry(name).or_insert_with(|| json.clone());
        }
        let mut attributes = unknown.attributes.clone();
        attributes.extend(tree.attributes(id).map(|(name, value)| (name.to_string(), attribute_to_json(value))));
        attributes.sort_keys();
        let tags: Vec<Json> = tree.tags(id).iter().map(|tag| (**tag).into()).collect();

        let mut node = Map::from_iter([("class".into(), class_name.into())]);
        node.extend((tree.name(id) != class_name).then(|| ("name".into(), tree.name(id).into())));
        let parts = [("properties", Json::from(properties)), ("tags", tags.into()), ("attributes", attributes.into())];
        let is_filled = |json: &Json| {
            json.as_array().is_some_and(|list| !list.is_empty()) || json.as_object().is_some_and(|map| !map.is_empty())
        };
        node.extend(parts.into_iter().filter(|(_, json)| is_filled(json)).map(|(key, json)| (key.to_owned(), json)));
        node.extend(unknown.keys.clone());
        node.extend(
            Some(Json::from(self.children(id))).filter(is_filled).map(|children| ("children".into(), children)),
        );
        node.into()
    }
}

/// One key to a line. A list with no object in it, such as a vector, stays on one line.
fn layout(json: &Json) -> String {
    fn write(text: &mut String, json: &Json, depth: usize) {
        let (brackets, items): (_, Vec<_>) = match json {
            Json::Object(map) => (['{', '}'], map.iter().map(|(key, item)| (Some(key), item)).collect()),
            Json::Array(list) => (['[', ']'], list.iter().map(|item| (None, item)).collect()),
            plain => return text.push_str(&plain.to_string()),
        };
        let is_flat = items.iter().all(|(key, item)| key.is_none() && !item.is_object());
        let new_line =
            |text: &mut String, depth| text.extend((!is_flat).then(|| "\n".to_owned() + &"\t".repeat(depth)));
        text.push(brackets[0]);
        for (index, (key, item)) in items.into_iter().enumerate() {
            text.extend((index > 0).then_some(if is_flat { ", " } else { "," }));
            new_line(text, depth + 1);
            text.extend(key.map(|key| format!("{}: ", Json::from(key.as_str()))));
            write(text, item, depth + 1);
        }
        new_line(text, depth);
        text.push(brackets[1]);
    }
    let mut text = String::new();
    write(&mut text, json, 0);
    text + "\n"
}
