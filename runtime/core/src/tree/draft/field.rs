//! One thing about an instance that a script can set.

use std::sync::Arc;

use smallvec::SmallVec;

use crate::classes::{Instance, Part, Terrain, VehicleSeat};
use crate::{Access, Class, InstanceId, Property, Tree, Value};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Field {
    Slot(u8),
    Attribute(Arc<str>),
    Tag(Arc<str>),
    Parent,
    /// An attachment's `cframe`, and any other Spatial's pivot.
    Pose,
}

pub type Fields = Vec<(Field, Value)>;

pub fn value_in<'a>(fields: &'a Fields, field: &Field) -> Option<&'a Value> {
    fields.iter().find(|(own, _)| own == field).map(|(_, value)| value)
}

impl Field {
    pub fn of(property: &Property) -> Self {
        match property.access {
            Access::Stored(slot) => Self::Slot(slot),
            _ if property.id == Instance::parent => Self::Parent,
            _ if property.id == Part::mass => Self::Slot(Part::density.slot),
            _ => Self::Pose,
        }
    }

    /// It, and any others of that class that a write to it changes.
    pub fn with_linked(self, class: Class) -> SmallVec<[Self; 3]> {
        let pedals =
            [VehicleSeat::throttle, VehicleSeat::accelerator, VehicleSeat::brake].map(|pedal| Self::Slot(pedal.slot));
        let cleared = match (class, &self) {
            (Class::VehicleSeat, _) if pedals.contains(&self) => return pedals.into(),
            (Class::Terrain, &Self::Slot(slot)) if slot == Terrain::heightmap.slot => Some(Terrain::sculpted.slot),
            (Class::Terrain, &Self::Slot(slot)) if slot == Terrain::materialMap.slot => Some(Terrain::painted.slot),
            _ => None,
        };
        [self].into_iter().chain(cleared.map(Self::Slot)).collect()
    }

    pub(super) fn default(&self, class: Class) -> Value {
        match self {
            Self::Slot(slot) => class.defaults()[usize::from(*slot)].clone(),
            Self::Tag(_) => false.into(),
            _ => Value::Nil,
        }
    }

    /// Whether physics writes it too.
    pub(super) fn is_motion(&self, class: Class) -> bool {
        class.is_a(Class::Part)
            && [Part::velocity, Part::angularVelocity].iter().any(|prop| *self == Self::Slot(prop.slot))
    }
}

impl Tree {
    pub fn field(&self, id: InstanceId, field: &Field) -> Value {
        match field {
            Field::Slot(slot) => self.slot(id, *slot).clone(),
            Field::Attribute(name) => self.attribute(id, name),
            Field::Tag(tag) => self.has_tag(id, tag).into(),
            Field::Parent => self.parent(id).into(),
            Field::Pose if self.class(id) == Class::Attachment => self.local_frame(id).into(),
            Field::Pose => self.pivot(id).into(),
        }
    }

    /// Writes a checked value, and notes that in `draft`.
    pub fn author(&mut self, draft: Option<&mut super::Draft>, id: InstanceId, field: Field, value: &Value) {
        let original = self.field(id, &field);
        self.restore_field(id, &field, value);
        draft.into_iter().for_each(|draft| draft.note_write(self, id, field.clone(), original.clone()));
    }

    /// Writes a value that the field has held before. What has become impossible since is left out.
    pub(in crate::tree) fn restore_field(&mut self, id: InstanceId, field: &Field, value: &Value) {
        let is_gone = value.get().is_some_and(|target| !self.is_alive(target));
        if !self.is_alive(id) || self.field(id, field) == *value {
            return;
        }
        match (field, value) {
            (Field::Slot(slot), _) => {
                let value = if is_gone { Value::Nil } else { value.clone() };
                self.store(id, *slot, value);
                let property = self.class(id).stored()[usize::from(*slot)].id;
                self.log.push(crate::Change::Property { id, property });
            }
            (Field::Attribute(name), _) => drop(self.set_attribute(id, name.clone(), value.clone())),
            (Field::Tag(tag), _) => drop(self.set_tag(id, tag.clone(), *value == Value::Bool(true))),
            (Field::Parent, _) if !is_gone => drop(self.set_parent(id, value.get())),
            (Field::Pose, &Value::Frame(frame)) if self.class(id) == Class::Attachment => {
                self.set_local_frame(id, frame)
            }
            (Field::Pose, &Value::Frame(frame)) => self.pivot_to(id, frame),
            _ => {}
        }
    }

    /// Its tags, its attributes, and the writable properties that are not at their defaults.
    pub(super) fn fields(&self, id: InstanceId) -> Fields {
        let class = self.class(id);
        let slots = class.defaults().iter().zip(class.stored()).zip(0..);
        let slots = slots
            .filter(|&((default, property), slot)| self.slot(id, slot) != default && !property.read_only)
            .map(|(_, slot)| (Field::Slot(slot), self.slot(id, slot).clone()));
        let tags = self.tags(id).iter().map(|tag| (Field::Tag(tag.clone()), true.into()));
        let attributes = self.attributes(id).map(|(name, value)| (Field::Attribute(name.clone()), value.clone()));
        let mut fields = Vec::from_iter(slots.chain(tags).chain(attributes));
        fields.shrink_to_fit();
        fields
    }
}
