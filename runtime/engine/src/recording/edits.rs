//! Changes made by hand to a running place.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use skidpad_core::classes::Spatial;
use skidpad_core::ground::{Patch, Raster};
use skidpad_core::{Change, Class, Datum, InstanceId, MemberId, Property, Tree, Type, Value};

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Edit {
    Add(u64, String),
    Write(u64, String, Datum),
    /// A move that leaves behind what is fastened to it.
    Place(u64, Datum),
    Tag(u64, String, bool),
    Attribute(u64, String, Datum),
    Destroy(u64),
    /// The tiles of a Terrain's heights or paint that a brush has changed.
    Patch(u64, String, String),
}

/// By their Terrains and properties.
pub type Rasters = FxHashMap<(InstanceId, MemberId), Arc<Raster>>;

/// Numbers instances in the order of their making, after the services, of which a later version may have more.
#[derive(Clone, Copy)]
pub struct Numbering(pub u64);

impl Numbering {
    const GAME: u64 = 0;
    const WORLD: u64 = 1;

    fn of(self, tree: &Tree, id: InstanceId) -> Option<u64> {
        match tree.serial(id).checked_sub(self.0 + 1) {
            None if id == tree.game() => Some(Self::GAME),
            None => (id == tree.world()).then_some(Self::WORLD),
            Some(number) => Some(number + 2),
        }
    }

    pub fn write(self, tree: &Tree, id: InstanceId, property: &Property, value: &Value) -> Option<Edit> {
        Some(Edit::Write(
            self.of(tree, id)?,
            property.name.to_owned(),
            Datum::of(value, |target| self.of(tree, target)),
        ))
    }

    /// What leads to the tree as it is after `changes`. Instances after the serial `newest` were made by them.
    pub fn describe(self, tree: &Tree, changes: &[Change], newest: u64, before: &Rasters) -> Vec<Edit> {
        let write = |id, property: &Property| match (tree.read(id, property), before.get(&(id, property.id))) {
            (Value::Raster(now), Some(old)) if let [patch] = &now.patches(Some(old))[..] => {
                Some(Edit::Patch(self.of(tree, id)?, property.name.to_owned(), patch.to_text()))
            }
            (value, _) => self.write(tree, id, property, &value),
        };
        let place = |id| Some(Edit::Place(self.of(tree, id)?, Datum::of(&tree.world_frame(id).into(), |_| None)));
        let tag = |id, tag: &str| Some(Edit::Tag(self.of(tree, id)?, tag.to_owned(), tree.has_tag(id, tag)));
        let attribute = |id, name: &str| {
            Some(Edit::Attribute(self.of(tree, id)?, name.to_owned(), Datum::of(&tree.attribute(id, name), |_| None)))
        };
        let parent = skidpad_core::classes::Instance::parent.property();
        let is_old = |id| tree.is_alive(id) && tree.serial(id) <= newest;

        let made =
            tree.descendants(tree.game()).take_while(|_| tree.newest_serial() > newest).filter(|&id| !is_old(id));
        let mut made = Vec::from_iter(made);
        made.sort_by_key(|&id| tree.serial(id));
        let mut edits = Vec::from_iter(
            made.iter().filter_map(|&id| Some(Edit::Add(self.of(tree, id)?, tree.class(id).name().to_owned()))),
        );
        for &id in &made {
            edits.extend(parent.and_then(|parent| write(id, parent)));
            edits.extend(tree.is_a(id, Class::Spatial).then(|| place(id)).flatten());
            edits.extend(
                tree.class(id)
                    .stored()
                    .iter()
                    .filter(|property| !property.read_only)
                    .filter_map(|property| write(id, property)),
            );
            edits.extend(
                tree.tags(id)
                    .iter()
                    .filter_map(|name| tag(id, name))
                    .chain(tree.attributes(id).filter_map(|(name, _)| attribute(id, name))),
            );
        }
        edits.extend(changes.iter().filter_map(|change| match *change {
            Change::Parent { id, .. } if is_old(id) => write(id, parent?),
            Change::Property { id, property } if is_old(id) && property.class != Spatial::cframe.class => {
                write(id, property.property()?)
            }
            Change::Moved(id) if is_old(id) => place(id),
            Change::Tag { id, tag: ref name } if is_old(id) => tag(id, name),
            Change::Attribute { id, ref name } if is_old(id) => attribute(id, name),
            Change::Doomed(id) => Some(Edit::Destroy(self.of(tree, id)?)),
            _ => None,
        }));
        edits
    }

    /// Leaves out whatever does not fit this run.
    pub fn apply(self, tree: &mut Tree, edits: &[Edit]) {
        let mut ids = FxHashMap::from_iter(tree.subtree(tree.game()).filter_map(|id| Some((self.of(tree, id)?, id))));
        edits.iter().for_each(|edit| _ = apply(tree, &mut ids, edit));
    }
}

fn apply(tree: &mut Tree, ids: &mut FxHashMap<u64, InstanceId>, edit: &Edit) -> Option<()> {
    let find = |number: &u64| ids.get(number).copied();
    let value = |datum: &Datum| datum.to_value(|number| find(&number));
    match edit {
        Edit::Add(number, class) => {
            let class = Class::named(class).ok().filter(|class| class.info().creatable)?;
            ids.insert(*number, tree.add(class, None, &[], None).ok()?);
        }
        Edit::Write(number, name, datum) => {
            let id = find(number)?;
            tree.write(id, tree.class(id).properties().find(|property| property.name == name)?, value(datum)).ok()?
        }
        Edit::Patch(number, name, patch) => {
            let id = find(number)?;
            let property = tree.class(id).properties().find(|property| property.name == name)?;
            let raster =
                Raster::patched(tree.read(id, property).get::<Arc<Raster>>().as_deref(), &Patch::from_text(patch)?)?;
            tree.write(id, property, Arc::new(raster).into()).ok()?
        }
        Edit::Place(number, frame) => {
            let id = find(number).filter(|&id| tree.is_a(id, Class::Spatial))?;
            tree.place(id, Type::Frame.check(value(frame), tree).ok()?.get()?)
        }
        Edit::Tag(number, tag, is_present) => tree.set_tag(find(number)?, tag.as_str().into(), *is_present).ok()?,
        Edit::Attribute(number, name, datum) => {
            tree.set_attribute(find(number)?, name.as_str().into(), Type::Plain.check(value(datum), tree).ok()?).ok()?
        }
        Edit::Destroy(number) => tree.doom(find(number).filter(|&id| tree.expect_unpinned(id).is_ok())?),
    }
    Some(())
}
