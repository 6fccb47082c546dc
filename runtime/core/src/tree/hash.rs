//! One number for the whole state, to tell whether two runs were the same.

use rustc_hash::{FxHashMap, FxHashSet};
use xxhash_rust::xxh3::Xxh3;

use super::{InstanceId, Tree};
use crate::classes::{Part, SourceContainer};
use crate::{Access, Class, Flag, Property, Value};

impl Tree {
    /// A hash of the properties, tags and attributes of everything inside `root`. Live properties follow
    /// from these, and are left out.
    pub fn state_hash(&self, root: InstanceId) -> u64 {
        let places: FxHashMap<_, _> = self.subtree(root).zip(0..).collect();
        let later = Class::ALL.iter().flat_map(|class| class.properties()).map(|property| property.id);
        let later = FxHashSet::from_iter(later.filter(|member| !member.is_from_first_release()));
        let mut hasher = Xxh3::new();
        for id in self.subtree(root) {
            // A place that leaves newer properties alone keeps its hash, which its recordings end with.
            let counts = |property: &&Property| match property.access {
                // The first release had it under this name too, as a view.
                _ if property.id == Part::mass => false,
                _ if !later.contains(&property.id) => true,
                // An old input moves newer controls too, whose effects show elsewhere.
                _ if property.id.has(Flag::Control) => false,
                Access::Stored(slot) => *self.slot(id, slot) != self.class(id).defaults()[usize::from(slot)],
                Access::Derived | Access::Live => false,
            };
            let properties = self.class(id).properties().filter(counts).map(|property| match property.id {
                // `.lua` and `.luau` name the same script.
                source if source == SourceContainer::source => {
                    let path = self.text(id, SourceContainer::source);
                    path.strip_suffix(".luau").or(path.strip_suffix(".lua")).unwrap_or(path).into()
                }
                _ => self.read(id, property),
            });
            let tags = self.tags(id).iter().map(|tag| Value::Text(tag.clone()));
            let attributes = self.attributes(id).flat_map(|(name, value)| [Value::Text(name.clone()), value.clone()]);
            for value in properties.chain(tags).chain([Value::Nil]).chain(attributes) {
                feed(&mut hasher, &value, &places);
            }
        }
        hasher.digest()
    }
}

fn feed(hasher: &mut Xxh3, value: &Value, places: &FxHashMap<InstanceId, u64>) {
    hasher.update(value.type_name().as_bytes());
    let mut floats = |floats: &[f32]| floats.iter().for_each(|float| hasher.update(&float.to_le_bytes()));
    match value {
        Value::Nil => {}
        Value::Vector(vector) => floats(&vector.to_array()),
        Value::Quat(quat) => floats(&quat.to_array()),
        Value::Color(color) => floats(&color.to_array()),
        Value::Point(point) => floats(&point.to_array()),
        Value::UDim2(udim) => floats(&udim.to_array()),
        Value::Frame(frame) => {
            floats(&frame.position.to_array());
            floats(&{ frame.rotation }.to_array());
        }
        Value::Bool(flag) => hasher.update(&[u8::from(*flag)]),
        Value::Number(number) => hasher.update(&number.to_le_bytes()),
        Value::Text(_) | Value::Choice(_) => {
            let text = value.as_str().unwrap_or_default();
            hasher.update(&(text.len() as u64).to_le_bytes());
            hasher.update(text.as_bytes());
        }
        Value::Instance(id) => hasher.update(&places.get(id).unwrap_or(&u64::MAX).to_le_bytes()),
        Value::Raster(raster) => {
            let [across, down] = raster.size();
            (0..down)
                .for_each(|z| hasher.update(&Vec::from_iter((0..across).flat_map(|x| raster.get(x, z).to_le_bytes()))));
            raster.names.iter().for_each(|name| feed(hasher, &Value::Text(name.clone()), places));
        }
        Value::List(items) => items.iter().for_each(|item| feed(hasher, item, places)),
        Value::Map(numbers) => {
            for (name, &number) in numbers.iter() {
                feed(hasher, &Value::Text(name.clone()), places);
                feed(hasher, &number.into(), places);
            }
        }
    }
}
