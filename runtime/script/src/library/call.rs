//! A builtin's arguments and results.

use std::marker::PhantomData;

use glam::{Quat, Vec3};
use skidpad_core::{CFrame, Class, Color, InstanceId, Type, Value};
use slotmap::{Key, KeyData};

use crate::Runtime;
use crate::convert::Keyed;
use crate::instances::Handle;
use crate::luau::{Kind, Outcome, Reply, Stack, Tagged};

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

    pub fn color(self, index: i32) -> Result<Color, String> {
        self.userdata(index, "a Color")
    }

    pub fn text(self, index: i32) -> Result<String, String> {
        self.stack.text(index).ok_or_else(|| self.wrong(index, "a string"))
    }

    pub fn instance(self, index: i32, class: Class) -> Result<InstanceId, String> {
        let handle = self.stack.userdata::<Handle>(index).filter(|handle| handle.class.is_a(class));
        handle.map(Handle::id).ok_or_else(|| self.wrong(index, &Type::Instance(class).to_string()))
    }

    pub fn key<K: Key>(self, index: i32, expected: &str) -> Result<K, String>
    where
        Keyed<K>: Tagged,
    {
        self.userdata(index, expected).map(|Keyed::<K>(key, _)| KeyData::from_ffi(key).into())
    }

    /// Draws from the running script's own sequence.
    pub fn with_random<R>(self, draw: impl FnOnce(&mut fastrand::Rng) -> R) -> Result<R, String> {
        let drawn = self.runtime.with_run(self.runtime.owner(), |run| draw(&mut run.random));
        drawn.ok_or_else(|| "was called by a script that has stopped".into())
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

    pub fn give_all(self, results: impl IntoIterator<Item = impl Into<Value>>) -> Outcome {
        let pushed = results.into_iter().map(|result| self.runtime.push_value(self.stack, &result.into()));
        Ok(Reply::Values(pushed.fold(0, |count, ()| count + 1)))
    }

    pub fn give_userdata(self, result: impl Tagged) -> Outcome {
        self.stack.push_userdata(result);
        Ok(Reply::Values(1))
    }

    pub fn give_key<K: Key>(self, key: K) -> Outcome
    where
        Keyed<K>: Tagged,
    {
        self.give_userdata(Keyed::<K>(key.data().as_ffi(), PhantomData))
    }

    pub fn give_numbers_as_text(self, numbers: &[f32]) -> Outcome {
        self.give(numbers.iter().map(|number| (number + 0.0).to_string()).collect::<Vec<_>>().join(", ").as_str())
    }

    /// Gives `convert` of each argument from the second on.
    #[inline]
    pub fn give_for_each<T: Into<Value>>(self, convert: impl Fn(i32) -> Result<T, String>) -> Outcome {
        let last = self.stack.top().max(2);
        (2..=last).try_for_each(|index| self.give(convert(index)?).map(drop))?;
        Ok(Reply::Values(last - 1))
    }
}
