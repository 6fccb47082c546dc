//! How a built-in function or value type is declared, and how it gets into Luau.

use glam::{Quat, Vec3};
use skidpad_core::{CFrame, Value, did_you_mean};

use crate::Runtime;
use crate::luau::{Kind, Native, Outcome, Reply, Stack, Tagged};

/// A function, method or field. The definitions file and the reference page are made from these.
pub struct Builtin {
    pub name: &'static str,
    /// Its Luau type. A method leaves out `self`; a field has no parentheses.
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
        self.signature.starts_with(['(', '<'])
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
    /// Its place in [`super::VALUE_TYPES`].
    pub row: usize,
    /// Its name in type annotations and messages.
    pub name: &'static str,
    pub members: &'static [Builtin],
    pub metamethods: &'static [Builtin],
}

/// One call of a builtin. Errors that it makes read on from the builtin's name.
#[derive(Clone, Copy)]
pub struct Call<'a> {
    pub runtime: &'a Runtime,
    pub stack: Stack<'a>,
}

impl Call<'_> {
    #[cold]
    pub fn wrong(self, index: i32, expected: &str) -> String {
        format!("expects {expected}, got {}", self.stack.type_name(index))
    }

    #[inline]
    pub fn number(self, index: i32) -> Result<f64, String> {
        self.stack.number(index).ok_or_else(|| self.wrong(index, "a number"))
    }

    #[inline]
    pub fn float(self, index: i32) -> Result<f32, String> {
        self.number(index).map(|number| number as f32)
    }

    /// A length of time. Nil is none, and a negative one is 0.
    pub fn seconds(self, index: i32) -> Result<Option<f64>, String> {
        match self.optional(index, Self::number)? {
            Some(seconds) if seconds.is_nan() => Err("expects a number of seconds, got NaN".into()),
            seconds => Ok(seconds.map(|seconds| seconds.max(0.0))),
        }
    }

    #[inline]
    pub fn vector(self, index: i32) -> Result<Vec3, String> {
        self.stack.vector(index).ok_or_else(|| self.wrong(index, "a Vector3"))
    }

    #[inline]
    pub fn userdata<T: Tagged>(self, index: i32, expected: &str) -> Result<T, String> {
        self.stack.userdata(index).ok_or_else(|| self.wrong(index, expected))
    }

    #[inline]
    pub fn frame(self, index: i32) -> Result<CFrame, String> {
        self.userdata(index, "a CFrame")
    }

    #[inline]
    pub fn quat(self, index: i32) -> Result<Quat, String> {
        self.userdata(index, "a Quat")
    }

    pub fn function(self, index: i32) -> Result<(), String> {
        if self.stack.kind(index) == Kind::Function { Ok(()) } else { Err(self.wrong(index, "a function")) }
    }

    #[inline]
    pub fn optional<T>(
        self,
        index: i32,
        read: impl FnOnce(Self, i32) -> Result<T, String>,
    ) -> Result<Option<T>, String> {
        if self.stack.kind(index) == Kind::Nil { Ok(None) } else { read(self, index).map(Some) }
    }

    #[inline]
    pub fn give(self, result: impl Into<Value>) -> Outcome {
        self.runtime.push_value(self.stack, &result.into());
        Ok(Reply::Values(1))
    }
}

#[inline]
fn run(runtime: &Runtime, stack: Stack, builtin: &Builtin, prefix: impl FnOnce() -> String) -> Outcome {
    (builtin.run)(Call { runtime, stack }).map_err(|why| format!("{} {why}", prefix()))
}

/// Runs a builtin that is not called through a value, and finds its full name only for an error.
pub fn call_builtin(runtime: &Runtime, stack: Stack, builtin: &'static Builtin) -> Outcome {
    run(runtime, stack, builtin, || {
        let is_it = |other: &Builtin| std::ptr::eq(other, builtin);
        let library = super::LIBRARIES
            .iter()
            .find(|library| library.members.iter().any(is_it))
            .map(|library| format!("{}.", library.name));
        let ty = || {
            super::VALUE_TYPES
                .iter()
                .find(|ty| ty.members.iter().chain(ty.metamethods).any(is_it))
                .map(|ty| format!("{}:", ty.name))
        };
        library.or_else(ty).unwrap_or_default() + builtin.name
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

/// Names, locks and freezes the metatable on top.
pub fn finish_metatable(stack: Stack, type_name: &str) {
    stack.push_str(type_name);
    stack.set_field(-2, "__type");
    stack.push_str("The metatable is locked");
    stack.set_field(-2, "__metatable");
    stack.freeze(-1);
}

impl ValueType {
    /// Pushes its metatable. `type_name` is what `typeof` gives.
    pub fn push_metatable(&'static self, runtime: &Runtime, stack: Stack, type_name: &str) -> Result<(), String> {
        let metamethods: [(_, Native<Self>); 3] =
            [("__index", index), ("__namecall", name_call), ("__newindex", new_index)];
        stack.push_table(0, 8);
        for (name, function) in metamethods {
            stack.push_function(function, self);
            stack.set_field(-2, name);
        }
        set_members(runtime, stack, self.metamethods)?;
        finish_metatable(stack, type_name);
        Ok(())
    }

    #[cold]
    fn no_member(&self, name: &str) -> String {
        format!(
            "{} has no member \"{name}\"{}",
            self.name,
            did_you_mean(name, self.members.iter().map(|member| member.name))
        )
    }
}

fn index(runtime: &Runtime, stack: Stack, ty: &'static ValueType) -> Outcome {
    match runtime.atoms.value_member(ty.row, stack.atom(2)) {
        Some(method) if method.is_callable() => {
            stack.push_function(call_builtin, method);
            Ok(Reply::Values(1))
        }
        Some(field) => run(runtime, stack, field, || format!("{}.{}", ty.name, field.name)),
        None => Err(ty.no_member(&stack.text(2).unwrap_or_else(|| stack.type_name(2)))),
    }
}

fn name_call(runtime: &Runtime, stack: Stack, ty: &'static ValueType) -> Outcome {
    match runtime.atoms.value_member(ty.row, stack.called_atom()) {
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
