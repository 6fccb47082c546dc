//! `Enum`.

use skidpad_core::did_you_mean;
use skidpad_core::roblox::{self, Enum, EnumItem};

use crate::Runtime;
use crate::library::{Call, ValueType, builtin};
use crate::luau::{Outcome, Reply, Stack};

/// The global `Enum`.
#[derive(Clone, Copy)]
pub struct Enums;

#[derive(Clone, Copy)]
pub struct Family(u8);

crate::convert::tags!(EnumItem = 7, Enums = 17, Family = 18);

impl Runtime {
    /// Pushes an item, or without one the enum itself.
    pub(crate) fn push_enum(&self, stack: Stack, family: u8, item: Option<EnumItem>) {
        if let Some(userdata) = self.roblox.borrow().enums.get(&(family, item)) {
            return stack.push_ref(userdata);
        }
        match item {
            Some(item) => stack.push_userdata(item),
            None => stack.push_userdata(Family(family)),
        }
        self.roblox.borrow_mut().enums.insert((family, item), self.vm.keep(stack, -1));
    }
}

impl Call<'_> {
    pub fn give_item(self, item: Option<EnumItem>) -> Outcome {
        item.map_or_else(|| self.stack.push_nil(), |item| self.runtime.push_enum(self.stack, item.family, Some(item)));
        Ok(Reply::Values(1))
    }
}

fn items_of(family: u8) -> impl Iterator<Item = &'static str> {
    EnumItem::all(family).map(EnumItem::name)
}

/// An item of the enum called `name`, given as itself or by its name.
pub fn read_item(call: Call, index: i32, name: &str) -> Result<EnumItem, String> {
    let family = Enum::named(name).unwrap_or_default();
    let expected = || format!("an Enum.{name}: {}", items_of(family).collect::<Vec<_>>().join(", "));
    match (call.stack.userdata::<EnumItem>(index), call.stack.text(index)) {
        (Some(item), _) if item.family == family => Ok(item),
        (Some(item), _) => Err(format!("expects {}; got {item}", expected())),
        (_, Some(text)) => {
            EnumItem::named(family, &text).ok_or_else(|| format!("expects {}; got {text:?}", expected()))
        }
        _ => Err(call.wrong(index, &expected())),
    }
}

pub static ENUMS: ValueType = ValueType {
    other_field: Some(|call| {
        let (name, known) = (call.text(2)?, roblox::ENUMS.iter().map(|family| family.name).collect::<Vec<_>>());
        let family = Enum::named(&name)
            .ok_or_else(|| format!("Enum.{name} is not supported; there are {}", known.join(", ")))?;
        call.runtime.push_enum(call.stack, family, None);
        Ok(Reply::Values(1))
    }),
    ..ValueType::of::<Enums>(
        "Enums",
        &[builtin("GetEnums", "() -> { Enum }", "Every enum.", |call| {
            call.stack
                .push_list(0..roblox::ENUMS.len() as u8, |family| call.runtime.push_enum(call.stack, family, None));
            Ok(Reply::Values(1))
        })],
        &[builtin("__tostring", "", "", |call| call.give("Enums"))],
    )
};

fn family(call: Call) -> Result<u8, String> {
    call.userdata(1, "an Enum").map(|Family(family)| family)
}

pub static ENUM: ValueType = ValueType {
    other_field: Some(|call| {
        let (family, name) = (family(call)?, call.text(2)?);
        let refusal = || {
            format!(
                "Enum.{} has no item {name:?}{}",
                roblox::ENUMS[usize::from(family)].name,
                did_you_mean(&name, items_of(family))
            )
        };
        call.give_item(Some(EnumItem::all(family).find(|item| item.name() == name).ok_or_else(refusal)?))
    }),
    ..ValueType::of::<Family>(
        "Enum",
        &[
            builtin("GetEnumItems", "() -> { EnumItem }", "Its items.", |call| {
                call.stack.push_list(EnumItem::all(family(call)?), |item| {
                    call.runtime.push_enum(call.stack, item.family, Some(item))
                });
                Ok(Reply::Values(1))
            }),
            builtin("FromName", "(name: string) -> EnumItem?", "The item of that name.", |call| {
                call.give_item(EnumItem::named(family(call)?, &call.text(2)?))
            }),
            builtin("FromValue", "(value: number) -> EnumItem?", "The item with that value.", |call| {
                let value = call.number(2)?;
                call.give_item(EnumItem::all(family(call)?).find(|item| f64::from(item.value()) == value))
            }),
        ],
        &[builtin("__tostring", "", "", |call| call.give(roblox::ENUMS[usize::from(family(call)?)].name))],
    )
};

fn item(call: Call) -> Result<EnumItem, String> {
    call.userdata(1, "an EnumItem")
}

pub static ENUM_ITEM: ValueType = ValueType::of::<EnumItem>(
    "EnumItem",
    &[
        builtin("name", "string", "Its name.", |call| call.give(item(call)?.name())),
        builtin("value", "number", "Its number.", |call| call.give(f64::from(item(call)?.value()))),
        builtin("enumType", "Enum", "The enum that it is in.", |call| {
            call.runtime.push_enum(call.stack, item(call)?.family, None);
            Ok(Reply::Values(1))
        }),
        builtin("isA", "(name: string) -> boolean", "Whether its enum has that name.", |call| {
            call.give(item(call)?.family().name == call.text(2)?)
        }),
    ],
    &[builtin("__tostring", "", "", |call| call.give(item(call)?.to_string().as_str()))],
);
