//! Writing a property, or a view of one, by either spelling of its name.

use skidpad_core::classes::Instance;
use skidpad_core::roblox::{EnumItem, MATERIALS, View};
use skidpad_core::{Class, Field, InstanceId, MemberId, Property, TreeError, Type, Value, did_you_mean};

use crate::Runtime;
use crate::atoms::Entry;
use crate::convert::value_for;
use crate::luau::Stack;
use crate::roblox::{read_brick_color, unbundle};

#[derive(Clone, Copy)]
pub enum Writable {
    Property(&'static Property),
    View(&'static View),
}

impl Writable {
    pub fn name(self) -> &'static str {
        match self {
            Self::Property(property) => property.name,
            Self::View(view) => view.name,
        }
    }

    pub fn ty(self) -> &'static Type {
        match self {
            Self::Property(property) => &property.ty,
            Self::View(view) if view.ty == View::BRICK_COLOR => &Type::Color,
            Self::View(view) => &view.ty,
        }
    }

    /// The declared property that it is, or that it follows.
    pub fn source(self) -> Option<MemberId> {
        match self {
            Self::Property(property) => Some(property.id),
            Self::View(view) => view.sources.first().copied(),
        }
    }

    /// Whether writing one undoes writing the other. A whole pose covers its position and its rotation.
    pub fn overlaps(self, other: Self) -> bool {
        let is_pose = |property: Self| property.source().is_some_and(|source| source.class == Class::Spatial);
        let is_frame = |property: Self| *property.ty() == Type::Frame;
        match is_pose(self) && is_pose(other) {
            true => self.name() == other.name() || is_frame(self) || is_frame(other),
            false => self.source() == other.source(),
        }
    }
}

/// An `Enum.Material` at that index, or the name of one.
fn roblox_material_at(stack: Stack, index: i32) -> Option<&'static str> {
    let item = stack.userdata::<EnumItem>(index).filter(|item| item.family().name == "Material");
    let named = || stack.with_text(index, |name| MATERIALS.iter().map(|(own, _)| *own).find(|own| *own == name))?;
    item.map(EnumItem::name).or_else(named)
}

impl Runtime {
    /// What the string at `index` names in `class`.
    #[inline]
    pub(crate) fn writable_at(&self, stack: Stack, index: i32, class: Class) -> Result<Writable, String> {
        match self.atoms.class_member(class, stack.atom(index)) {
            Some(Entry::Property(property) | Entry::EnumProperty(property, _)) => Ok(Writable::Property(property)),
            Some(Entry::View(view)) => Ok(Writable::View(view)),
            other => Err(self.not_a_property(stack, index, class, other)),
        }
    }

    #[cold]
    fn not_a_property(&self, stack: Stack, index: i32, class: Class, entry: Option<Entry>) -> String {
        match (entry, stack.text(index)) {
            (Some(entry), Some(name)) => format!("{}.{name} is a {}, not a property", class.name(), entry.kind()),
            (_, Some(name)) => {
                let hint = did_you_mean(&name, self.atoms.spelt_like(&name, class, |entry| entry.kind() == "property"));
                format!("{} has no property \"{name}\"{hint}", class.name())
            }
            _ => format!("{} expects a property's name, got a {}", class.name(), stack.type_name(index)),
        }
    }

    /// The value at `index`, if it may be written. An error reads on from the property's name.
    pub(crate) fn checked_value(&self, stack: Stack, index: i32, property: Writable) -> Result<Value, String> {
        match property {
            Writable::Property(property) => {
                let value = value_for(stack, index, &property.ty)?;
                let value = self.tree.borrow().check(property, value).map_err(|error| error.to_string())?;
                if property.ty == Type::Material { self.known_material(value) } else { Ok(value) }
            }
            Writable::View(View { set: None, .. }) => Err(TreeError::ReadOnly.to_string()),
            Writable::View(View { ty, .. }) if *ty == View::BRICK_COLOR => {
                read_brick_color(stack, index).map(Value::Color).ok_or_else(|| ty.refusal(&stack.type_name(index)))
            }
            Writable::View(view) if let Some(name) = view.bundle() => {
                unbundle(stack, index, name).ok_or_else(|| view.ty.refusal(&stack.type_name(index)))
            }
            Writable::View(View { ty: Type::Material, .. }) if let Some(name) = roblox_material_at(stack, index) => {
                Ok(name.into())
            }
            Writable::View(view) => match self.argument(stack, index, &view.ty)? {
                Value::Instance(id) if self.tree.borrow().class(id) == Class::Humanoid => {
                    Ok(self.tree.borrow().parent(id).into())
                }
                value => Ok(value),
            },
        }
    }

    pub(crate) fn read_writable(&self, id: InstanceId, property: Writable) -> Value {
        match property {
            Writable::Property(property) => self.read_property(id, property),
            // Only this side knows these two.
            Writable::View(View { name: "LocalPlayer", .. }) => self.client_globals.map(|[.., me]| me).into(),
            Writable::View(View { name: "CurrentCamera", .. }) => self.client_globals.map(|[camera, ..]| camera).into(),
            Writable::View(view) => (view.get)(&self.tree.borrow(), id),
        }
    }

    /// The quick way for a number, outside any set-up. Returns whether scripts have anything to hear, or nothing if
    /// the write has to go the long way.
    #[inline]
    pub(super) fn write_number(&self, id: InstanceId, property: &Property, number: f64) -> Option<bool> {
        if self.is_any_setup_open() {
            return None;
        }
        let mut tree = self.tree.borrow_mut();
        let was_behind = tree.has_news_for(&self.log);
        let is_heard =
            (tree.write_number(id, property, number)? && !self.signals.borrow().of(id).is_empty()) || was_behind;
        if !is_heard {
            tree.read_log(&self.log);
        }
        Some(is_heard)
    }

    /// Writes, and lets scripts hear of it. A view's value must have been checked.
    #[inline]
    pub(crate) fn write(&self, stack: Stack, id: InstanceId, property: Writable, value: Value) -> Result<(), String> {
        let refusal = |why: String| format!("{}.{} {why}", self.tree.borrow().class(id).name(), property.name());
        let write = |id, property: &Property, value| {
            self.author(id, || Field::of(property), |tree| tree.write(id, property, value))
                .map_err(|error| refusal(error.to_string()))
        };
        match property {
            Writable::Property(property) => {
                if property.id == Instance::parent {
                    self.before_reparenting(stack, id, property, &value).map_err(refusal)?;
                }
                let value =
                    if property.ty == Type::Material { self.known_material(value).map_err(refusal)? } else { value };
                write(id, property, value)?;
            }
            Writable::View(view) => {
                let holder = view.holder(&self.tree.borrow(), id);
                let writes = view.writes(&value, |source| self.read_property(holder, source));
                for (source, value) in writes.ok_or_else(|| refusal("cannot be zero".into()))? {
                    write(holder, source, value)?;
                }
            }
        }
        self.dispatch(stack)
    }

    pub(crate) fn write_member(
        &self,
        stack: Stack,
        id: InstanceId,
        member: MemberId,
        value: Value,
    ) -> Result<(), String> {
        member.property().map_or(Ok(()), |property| self.write(stack, id, Writable::Property(property), value))
    }
}
