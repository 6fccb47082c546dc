//! Moving values between Luau's stack and Rust.

use std::collections::BTreeMap;
use std::marker::PhantomData;
use std::sync::Arc;

use glam::Quat;
use skidpad_core::roblox::{Enum, EnumItem};
use skidpad_core::{CFrame, Color, Type, Value, did_you_mean};

use crate::Runtime;
use crate::instances::Handle;
use crate::luau::{Kind, Stack};
use crate::roblox::UDim;
use crate::signals::{ConnectionId, SignalId};

/// The userdata of a signal. The key comes first, for [`crate::luau::Vm::watch_collection`].
#[derive(Clone, Copy)]
pub struct SignalHandle(pub u64);

impl SignalHandle {
    pub fn new(signal: SignalId) -> Self {
        Self(slotmap::Key::data(&signal).as_ffi())
    }

    pub fn signal(self) -> SignalId {
        slotmap::KeyData::from_ffi(self.0).into()
    }
}

macro_rules! tags {
    ($($rust:ty = $tag:literal),*) => {
        $(impl $crate::luau::Tagged for $rust { const TAG: i32 = $tag; })*
    };
}

pub(crate) use tags;

/// The userdata of something that the runtime keeps under a key, until it hears that this was collected.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Keyed<K>(pub u64, pub PhantomData<K>);

macro_rules! keys {
    ($key:ty = $tag:literal) => {
        $crate::convert::tags!($crate::convert::Keyed<$key> = $tag);
    };
}
pub(crate) use keys;

// Other types take the tags from 7 on, beside their declarations.
tags!(Handle = 1, CFrame = 2, Quat = 3, Color = 4, SignalHandle = 5, ConnectionId = 6);

/// The value at `index`, unless it is a table or something else that only Luau can hold.
#[inline]
pub fn plain_value(stack: Stack, index: i32) -> Option<Value> {
    match stack.kind(index) {
        Kind::Nil => Some(Value::Nil),
        Kind::Bool => Some(stack.is_truthy(index).into()),
        Kind::Number => stack.number(index).map(Value::Number),
        Kind::Vector => stack.vector(index).map(Value::Vector),
        Kind::String => {
            let runtime = stack.runtime();
            stack.with_utf8(index, |text| runtime.copies.borrow_mut().admit(text.into(), runtime.memory_limit()))?
        }
        Kind::Userdata => (stack.userdata::<Handle>(index).map(|handle| handle.id().into()))
            .or_else(|| stack.userdata(index).map(Value::Frame))
            .or_else(|| stack.userdata(index).map(Value::Color))
            .or_else(|| stack.userdata(index).map(Value::Quat))
            .or_else(|| stack.userdata(index).map(Value::Point))
            .or_else(|| stack.userdata(index).map(Value::UDim2)),
        _ => None,
    }
}

/// Like [`plain_value`], with the rest of a sentence that refuses anything else as a `ty`.
#[inline]
pub fn value_for(stack: Stack, index: i32, ty: &Type) -> Result<Value, String> {
    plain_value(stack, index).map_or_else(|| unusual_value(stack, index, ty), Ok)
}

#[cold]
fn unusual_value(stack: Stack, index: i32, ty: &Type) -> Result<Value, String> {
    match (stack.userdata::<EnumItem>(index), ty, stack.kind(index)) {
        (Some(item), Type::Choice(words), _) if Enum::has_all(item.family, words) => Ok(Value::Choice(item.name())),
        (Some(item), ..) => Err(ty.refusal(&item.to_string())),
        (_, Type::Length, _) if let Some(UDim(scale, offset)) = stack.userdata(index) => {
            Ok(glam::Vec2::new(scale, offset).into())
        }
        (_, Type::Array { .. } | Type::Map, Kind::Table) => {
            let (runtime, value) = (stack.runtime(), table_value(stack, index, ty)?);
            let admitted = runtime.copies.borrow_mut().admit(value, runtime.memory_limit());
            admitted.ok_or_else(|| "would give instances more lists than the `memoryMb` limit in place.toml".into())
        }
        _ if stack.userdata::<Keyed<crate::tweens::TweenId>>(index).is_some() => {
            Err(ty.refusal("a tween, which is not in the tree"))
        }
        (.., Kind::String) if stack.with_utf8(index, |_| ()).is_some() => {
            Err("would give instances more text than the `memoryMb` limit in place.toml".into())
        }
        (.., Kind::String) => Err(ty.refusal("a string that is not UTF-8 text")),
        _ => Err(ty.refusal(&format!("a {}", stack.type_name(index)))),
    }
}

/// A table as a list or a map. A long one is refused before the rest of it is read.
fn table_value(stack: Stack, index: i32, ty: &Type) -> Result<Value, String> {
    if let Type::Array { item, most, .. } = *ty {
        let (length, mut items) = (stack.length(index), Vec::new());
        if length > most {
            return Err(ty.refusal(&format!("{length} items")));
        }
        stack.each_entry(index, |key, value| {
            let position = stack.number(key).filter(|&key| key.fract() == 0.0 && (1.0..=length as f64).contains(&key));
            let position =
                position.ok_or_else(|| ty.refusal("a table with a gap, or with a key that is no position"))?;
            items.push((
                position as usize,
                value_for(stack, value, item).map_err(|why| format!("item {position} {why}"))?,
            ));
            Ok::<_, String>(())
        })?;
        if items.len() < length {
            return Err(ty.refusal("a table with a gap"));
        }
        items.sort_by_key(|(position, _)| *position);
        return Ok(Value::list(items.into_iter().map(|(_, item)| item)));
    }
    let mut numbers = BTreeMap::new();
    stack.each_entry(index, |key, value| {
        let name =
            stack.text(key).ok_or_else(|| ty.refusal(&format!("a table with a {} as a key", stack.type_name(key))))?;
        let number = stack
            .number(value)
            .ok_or_else(|| format!("expects a number for {name}, got a {}", stack.type_name(value)))?;
        if numbers.len() == Type::MOST_NAMES {
            return Err(format!("holds at most {} names", Type::MOST_NAMES));
        }
        numbers.insert(name.into(), number);
        Ok(())
    })?;
    Ok(Value::Map(numbers.into()))
}

impl Runtime {
    #[inline]
    pub(crate) fn push_value(&self, stack: Stack, value: &Value) {
        match value {
            Value::Nil => stack.push_nil(),
            Value::Bool(flag) => stack.push_bool(*flag),
            Value::Number(number) => stack.push_number(*number),
            Value::Vector(vector) => stack.push_vector(*vector),
            Value::Text(text) => stack.push_str(text),
            Value::Choice(word) => stack.push_str(word),
            Value::Frame(frame) => stack.push_userdata(*frame),
            Value::Quat(quat) => stack.push_userdata(*quat),
            Value::Color(color) => stack.push_userdata(*color),
            Value::Point(point) => stack.push_userdata(*point),
            Value::UDim2(udim) => stack.push_userdata(*udim),
            Value::Instance(id) => self.push_instance(stack, *id),
            Value::Raster(raster) => stack.push_str(&raster.to_text()),
            Value::List(items) => self.push_list(stack, items),
            Value::Map(numbers) => {
                stack.push_table(0, numbers.len());
                for (name, &number) in numbers.iter() {
                    stack.push_number(number);
                    stack.set_field(-2, name);
                }
            }
        }
    }

    fn push_list(&self, stack: Stack, items: &[Value]) {
        stack.push_list(items, |item| self.push_value(stack, item));
    }

    /// The argument at `index`, checked. What only Luau can hold is left to the method, and comes as nil.
    pub(crate) fn argument(&self, stack: Stack, index: i32, ty: &Type) -> Result<Value, String> {
        match (ty, stack.kind(index)) {
            (Type::Luau(_), _) | (Type::Optional(_), Kind::Nil) => Ok(Value::Nil),
            (Type::Optional(inner), _) => self.argument(stack, index, inner),
            (Type::List(item), Kind::Table) => {
                let mut items = Vec::new();
                stack.each_entry(index, |_, value| self.argument(stack, value, item).map(|value| items.push(value)))?;
                Ok(Value::list(items))
            }
            // One instance may stand for a list of one.
            (Type::List(item @ Type::Instance(_)), Kind::Userdata) => {
                Ok(Value::list([self.argument(stack, index, item)?]))
            }
            (Type::Record(fields), Kind::Table) => self.record(stack, index, fields),
            (Type::Material, _) => self.known_material(ty.check(value_for(stack, index, ty)?, &self.tree.borrow())?),
            _ => ty.check(value_for(stack, index, ty)?, &self.tree.borrow()),
        }
    }

    fn record(&self, stack: Stack, index: i32, fields: &[(&str, Type)]) -> Result<Value, String> {
        let mut list = Arc::<[Value]>::from_iter(fields.iter().map(|_| Value::Nil));
        let values = Arc::make_mut(&mut list);
        stack.each_entry(index, |key, value| {
            let position = stack.with_utf8(key, |name| fields.iter().position(|(field, _)| *field == name));
            let Some(position) = position.flatten() else {
                let name = stack.text(key).unwrap_or_else(|| format!("[{}]", stack.type_name(key)));
                let known: Vec<_> = fields.iter().map(|(field, _)| *field).collect();
                return Err(format!(
                    "has no field \"{name}\", only {}{}",
                    known.join(", "),
                    did_you_mean(&name, &known)
                ));
            };
            let (name, ty) = &fields[position];
            values[position] = self.argument(stack, value, ty).map_err(|why| format!("field {name} {why}"))?;
            Ok(())
        })?;
        Ok(Value::List(list))
    }
}
