//! How a built-in function or value type is declared, and how it gets into Luau.

use skidpad_core::did_you_mean;

use super::Call;
use crate::convert::Keyed;
use crate::luau::{Native, Outcome, Reply, Stack, Tagged};
use crate::{Runtime, roblox};

/// A function, method or field. The definitions file and the reference page are made from these.
pub struct Builtin {
    pub name: &'static str,
    /// Its Luau type. A method leaves out `self`; a field has no parentheses; a metamethod may have none.
    pub signature: &'static str,
    pub help: &'static str,
    pub run: fn(Call) -> Outcome,
}

pub const fn builtin(
    name: &'static str,
    signature: &'static str,
    help: &'static str,
    run: fn(Call) -> Outcome,
) -> Builtin {
    Builtin { name, signature, help, run }
}

impl Builtin {
    pub fn is_callable(&self) -> bool {
        self.signature.is_empty() || self.signature.starts_with(['(', '<'])
    }
}

/// A global table, such as `task`.
pub struct Library {
    pub name: &'static str,
    pub members: &'static [Builtin],
    /// What calling the table itself does.
    pub call: Option<Builtin>,
}

pub struct ValueType {
    /// That of its userdata; 0 for the native vector.
    pub tag: i32,
    /// Its name in type annotations and messages.
    pub name: &'static str,
    /// What `typeof` gives: Roblox's name, which libraries test for.
    pub type_of: &'static str,
    pub members: &'static [Builtin],
    pub metamethods: &'static [Builtin],
    /// Answers for a name that is not a member.
    pub other_field: Option<fn(Call) -> Outcome>,
}

/// `==` for userdata that is plain data.
pub const fn equal<T: Tagged + PartialEq>() -> Builtin {
    builtin("__eq", "", "", |call| call.give(call.stack.userdata::<T>(1) == call.stack.userdata(2)))
}

#[inline]
fn run(runtime: &Runtime, stack: Stack, builtin: &Builtin, prefix: impl FnOnce() -> String) -> Outcome {
    (builtin.run)(Call { runtime, stack }).map_err(|why| format!("{} {why}", prefix()))
}

/// Runs a builtin that is not called through a value, and finds its full name only for an error.
pub fn call_builtin(runtime: &Runtime, stack: Stack, builtin: &'static Builtin) -> Outcome {
    run(runtime, stack, builtin, || {
        let is_it = |other: &Builtin| std::ptr::eq(other, builtin);
        let library = super::libraries()
            .chain([&super::person::LIBRARY])
            .find(|library| library.members.iter().any(is_it))
            .map(|library| format!("{}.", library.name));
        let ty = || {
            super::VALUE_TYPES
                .iter()
                .find(|ty| ty.all_members().chain(ty.metamethods).any(is_it))
                .map(|ty| format!("{}:", ty.name))
        };
        let class = || {
            roblox::METHODS
                .iter()
                .find(|(_, methods)| methods.iter().any(is_it))
                .map(|(class, _)| format!("{}:", class.name()))
        };
        library.or_else(ty).or_else(class).unwrap_or_default() + builtin.name
    })
}

/// Sets `members` in the table on top. A field is worked out once, now.
pub fn set_members(runtime: &Runtime, stack: Stack, members: &'static [Builtin]) -> Result<(), String> {
    for member in members {
        if member.is_callable() {
            stack.push_function(call_builtin, member);
        } else {
            (member.run)(Call { runtime, stack })?;
        }
        stack.set_field(-2, member.name);
    }
    Ok(())
}

/// Luau looks a metamethod up on each access, which is slower if two of them share a bucket.
pub const METATABLE_ROOM: usize = 64;

/// Names, locks and freezes the metatable on top.
pub fn finish_metatable(stack: Stack, type_name: &str) {
    stack.push_str(type_name);
    stack.set_field(-2, "__type");
    stack.push_str("The metatable is locked");
    stack.set_field(-2, "__metatable");
    stack.freeze(-1);
}

impl ValueType {
    pub const fn of<T: Tagged>(
        name: &'static str,
        members: &'static [Builtin],
        metamethods: &'static [Builtin],
    ) -> Self {
        Self { tag: T::TAG, name, type_of: name, members, metamethods, other_field: None }
    }

    pub const fn of_key<K>(name: &'static str, members: &'static [Builtin], metamethods: &'static [Builtin]) -> Self
    where
        Keyed<K>: Tagged,
    {
        Self::of::<Keyed<K>>(name, members, metamethods)
    }

    /// Its row among the atoms.
    pub fn row(&self) -> usize {
        self.tag as usize
    }

    /// With those that Roblox adds.
    pub fn all_members(&self) -> impl Iterator<Item = &'static Builtin> + use<> {
        self.members.iter().chain(roblox::members_of(self.name))
    }

    pub fn push_metatable(&'static self, runtime: &Runtime, stack: Stack) -> Result<(), String> {
        let metamethods: [(_, Native<Self>); 3] =
            [("__index", index), ("__namecall", name_call), ("__newindex", new_index)];
        stack.push_table(0, METATABLE_ROOM);
        for (name, function) in metamethods {
            stack.push_function(function, self);
            stack.set_field(-2, name);
        }
        set_members(runtime, stack, self.metamethods)?;
        finish_metatable(stack, self.type_of);
        Ok(())
    }

    #[cold]
    fn no_member(&self, name: &str) -> String {
        format!(
            "{} has no member \"{name}\"{}",
            self.name,
            did_you_mean(name, self.all_members().map(|member| member.name))
        )
    }
}

fn index(runtime: &Runtime, stack: Stack, ty: &'static ValueType) -> Outcome {
    match runtime.atoms.value_member(ty.row(), stack.atom(2)) {
        Some(method) if method.is_callable() => {
            stack.push_function(call_builtin, method);
            Ok(Reply::Values(1))
        }
        Some(field) => run(runtime, stack, field, || format!("{}.{}", ty.name, field.name)),
        None => match ty.other_field {
            Some(answer) => answer(Call { runtime, stack }),
            None => Err(ty.no_member(&stack.text(2).unwrap_or_else(|| stack.type_name(2)))),
        },
    }
}

fn name_call(runtime: &Runtime, stack: Stack, ty: &'static ValueType) -> Outcome {
    match runtime.atoms.value_member(ty.row(), stack.called_atom()) {
        Some(method) if method.is_callable() => run(runtime, stack, method, || format!("{}:{}", ty.name, method.name)),
        Some(field) => Err(format!("{}.{} is a field, not a method", ty.name, field.name)),
        None => Err(ty.no_member(&stack.called_name())),
    }
}

fn new_index(_: &Runtime, stack: Stack, ty: &'static ValueType) -> Outcome {
    Err(format!(
        "{}.{} cannot be written: a {0} never changes, so make a new one",
        ty.name,
        stack.text(2).unwrap_or_default()
    ))
}
