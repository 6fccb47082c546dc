//! From text to a checked scene. Nothing is built until all of it is known to be sound.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde_json::{Map, Value as Json};
use smallvec::SmallVec;

use super::values::{attribute_parts, from_json};
use super::{Path, Unknown, VERSION};
use crate::classes::{Instance, Part};
use crate::{Access, Class, Limits, Property, Tree, Type, Value};

/// Brackets. An instance takes two, so this is well over the usual `treeDepth`, and well inside the stack.
const DEEPEST: usize = 600;
/// Brackets and commas. Each takes a hundred bytes or more to read.
const MOST_PIECES: usize = 12_000_000;

#[derive(Clone, Default)]
pub struct Scene {
    pub instances: Vec<Node>,
    pub attached: Vec<Attached>,
    pub(super) unknown_keys: Map<String, Json>,
}

/// Instances that hang on something that a script builds.
#[derive(Clone)]
pub struct Attached {
    pub to: Path,
    pub instances: Vec<Node>,
    /// As it was written, for as long as its target is missing.
    pub(super) json: Json,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "RawNode")]
pub struct Node {
    pub(super) class: Class,
    pub(super) properties: Vec<(&'static Property, Value)>,
    pub(super) references: Vec<(&'static Property, Path)>,
    pub(super) tags: Vec<String>,
    pub(super) attributes: Vec<(String, Value)>,
    pub(super) unknown: Option<Arc<Unknown>>,
    pub(super) children: Vec<Node>,
}

#[derive(Deserialize)]
#[serde(expecting = "an instance, such as {\"class\": \"Part\"}")]
struct RawNode {
    class: String,
    name: Option<String>,
    #[serde(default)]
    properties: Map<String, Json>,
    #[serde(default)]
    tags: Vec<String>,
    #[serde(default)]
    attributes: Map<String, Json>,
    #[serde(default)]
    children: Vec<Node>,
    #[serde(flatten)]
    keys: Map<String, Json>,
}

#[derive(Deserialize)]
#[serde(expecting = "a scene, such as {\"version\": 1, \"instances\": []}")]
struct Versioned {
    version: u64,
}

#[derive(Deserialize)]
struct RawScene {
    #[serde(default)]
    instances: Vec<Node>,
    #[serde(default)]
    attached: Vec<Attached>,
    #[serde(flatten)]
    keys: Map<String, Json>,
}

impl<'de> Deserialize<'de> for Attached {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        let json = Json::deserialize(deserializer)?;
        let to = json
            .get("to")
            .and_then(Path::from_json)
            .ok_or_else(|| Error::custom("an attached entry needs \"to\", a list of names"))?;
        let instances = json.get("instances").map(Vec::deserialize).transpose().map_err(Error::custom)?;
        Ok(Self { to, instances: instances.unwrap_or_default(), json })
    }
}

fn checked(json: &Json, ty: &Type) -> Result<Value, String> {
    /// Only references need a tree, and those are checked once they are found.
    static NO_TREE: LazyLock<Tree> = LazyLock::new(|| Tree::new(Limits::default()));
    let shown = || json.to_string().chars().take(60).collect::<String>();
    ty.check(from_json(json, ty).ok_or_else(|| ty.refusal(&shown()))?, &NO_TREE)
}

impl TryFrom<RawNode> for Node {
    type Error = String;

    fn try_from(raw: RawNode) -> Result<Self, String> {
        let known = Class::named(&raw.class).ok().filter(|class| class.info().creatable);
        let name = raw.name.unwrap_or_else(|| raw.class.clone());
        let refusal = |what: &str, why: String| format!("in the {} {name:?} that ends here, {what} {why}", raw.class);
        let mut unknown =
            Unknown { class: known.is_none().then(|| raw.class.clone()), keys: raw.keys, ..Unknown::default() };
        let mut properties = SmallVec::<[_; 8]>::from_iter(
            Instance::name.id.property().map(|property| (property, name.as_str().into())),
        );
        let (mut references, mut attributes) = (Vec::new(), Vec::new());
        for (key, json) in raw.properties {
            let is_settable = |property: &&Property| {
                !property.read_only
                    && (matches!(property.access, Access::Stored(_))
                        || property.id.class == Class::Spatial
                        || property.id == Part::mass)
            };
            match known.and_then(|class| class.properties().filter(is_settable).find(|property| property.name == key)) {
                None => drop(unknown.properties.insert(key, json)),
                Some(property) if matches!(property.ty, Type::Optional(Type::Instance(_))) && json.is_null() => {}
                Some(property) if matches!(property.ty, Type::Optional(Type::Instance(_))) => references.push((
                    property,
                    Path::from_json(&json).ok_or_else(|| refusal(&key, "expects a list of names".into()))?,
                )),
                Some(property) => {
                    properties.push((property, checked(&json, &property.ty).map_err(|why| refusal(&key, why))?))
                }
            }
        }
        for (key, json) in raw.attributes {
            match attribute_parts(&json) {
                Some((ty, json)) => attributes.push((
                    key.clone(),
                    checked(json, ty).map_err(|why| refusal(&format!("the attribute {key}"), why))?,
                )),
                None => drop(unknown.attributes.insert(key, json)),
            }
        }
        crate::settle_properties(known.unwrap_or(Class::Folder), &mut properties);
        let unknown = (unknown != Unknown::default()).then(|| Arc::new(unknown));
        Ok(Self {
            class: known.unwrap_or(Class::Folder),
            properties: properties.into_vec(),
            references,
            tags: raw.tags,
            attributes,
            unknown,
            children: raw.children,
        })
    }
}

impl Node {
    /// Its class and name, which a reload matches it by.
    pub fn identity(&self) -> (Class, Arc<str>) {
        (self.class, crate::first_name(self.class, &self.properties))
    }

    /// How many instances `nodes` make, and how many levels they take.
    pub(super) fn measure(nodes: &[Self]) -> (usize, usize) {
        let inside = nodes.iter().map(|node| Self::measure(&node.children));
        inside.fold((0, 0), |(count, height), inside| (count + 1 + inside.0, height.max(1 + inside.1)))
    }
}

/// The line on which brackets first nest too deep.
fn too_deep(text: &str) -> Option<usize> {
    let (mut depth, mut is_in_string, mut is_escaped) = (0_usize, false, false);
    let offset = text.bytes().position(|byte| {
        match byte {
            _ if std::mem::take(&mut is_escaped) => {}
            b'\\' => is_escaped = is_in_string,
            b'"' => is_in_string ^= true,
            b'[' | b'{' if !is_in_string => depth += 1,
            b']' | b'}' if !is_in_string => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > DEEPEST
    })?;
    Some(text[..offset].matches('\n').count() + 1)
}

fn parse<'de, T: Deserialize<'de>>(name: &str, text: &'de str) -> Result<T, String> {
    let mut reader = serde_json::Deserializer::from_str(text);
    reader.disable_recursion_limit();
    T::deserialize(&mut reader).and_then(|parsed| reader.end().map(|()| parsed)).map_err(|error| {
        let message = error.to_string().replace('`', "\"");
        let message = message.rsplit_once(" at line ").map_or(message.as_str(), |(message, _)| message);
        format!(
            "{name}:{}:{}: {}",
            error.line(),
            error.column(),
            if error.is_eof() { "the file ends too early" } else { message }
        )
    })
}

/// A key that is nothing like any of `known` may be from a newer Skidpad, and is no mistake.
fn misspelt<'a>(keys: &'a Map<String, Json>, known: &'a [&str]) -> impl Iterator<Item = String> + 'a {
    keys.keys().filter_map(|key| {
        let meant = known
            .iter()
            .find(|own| key.len() < 20 && strsim::damerau_levenshtein(&key.to_lowercase(), own) <= own.len() / 4)?;
        Some(format!("the key \"{key}\" does nothing; did you mean \"{meant}\"?"))
    })
}

impl Scene {
    /// A sentence for each key that looks like a slip.
    pub fn ignored_keys(&self) -> Vec<String> {
        let mut slips = std::collections::BTreeSet::from_iter(misspelt(&self.unknown_keys, &["instances", "attached"]));
        let mut nodes =
            Vec::from_iter(self.instances.iter().chain(self.attached.iter().flat_map(|entry| &entry.instances)));
        while let Some(node) = nodes.pop() {
            let known = ["name", "properties", "tags", "attributes", "children"];
            slips.extend(node.unknown.iter().flat_map(|unknown| misspelt(&unknown.keys, &known)));
            nodes.extend(&node.children);
        }
        slips.into_iter().collect()
    }

    /// An error starts with `name` and the line.
    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        if let Some(line) = too_deep(text) {
            return Err(format!("{name}:{line}: brackets are nested more than {DEEPEST} deep"));
        }
        if text.bytes().filter(|byte| b"[]{},".contains(byte)).count() > MOST_PIECES {
            return Err(format!("{name}:1: it has more than {MOST_PIECES} brackets and commas"));
        }
        // First, since what a newer file says is not a mistake.
        let Versioned { version } = parse(name, text)?;
        if version != VERSION {
            let line = text.lines().position(|line| line.contains("\"version\"")).unwrap_or(0) + 1;
            let cure = if version > VERSION { "; update Skidpad" } else { "" };
            return Err(format!(
                "{name}:{line}: this scene is version {version}, and this Skidpad reads version {VERSION}{cure}"
            ));
        }
        let RawScene { instances, attached, mut keys } = parse(name, text)?;
        keys.shift_remove("version");
        Ok(Self { instances, attached, unknown_keys: keys })
    }
}
