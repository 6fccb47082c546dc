//! Moves properties to their goals over time, for `tween` and `TweenService` alike.

mod info;
mod service;
mod value;

use indexmap::IndexMap;
use skidpad_core::roblox::{Enum, EnumItem};
use skidpad_core::{InstanceId, TICK_SECONDS, Type, Value};
use slotmap::SlotMap;
use smallvec::SmallVec;

pub use info::{TWEEN_INFO, TWEEN_INFOS, TweenInfo};
pub use service::TWEEN_SERVICE;
pub use value::TWEEN;

use crate::Runtime;
use crate::instances::Writable;
use crate::luau::{Kind, Stack};
use crate::scripts::RunId;
use crate::signals::SignalId;

slotmap::new_key_type! {
    pub struct TweenId;
}

/// In the order of `Enum.PlaybackState`.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Begin,
    Delayed,
    Playing,
    Paused,
    Completed,
    Cancelled,
}

impl State {
    fn item(self) -> EnumItem {
        EnumItem { family: Enum::named("PlaybackState").unwrap_or_default(), index: self as u8 }
    }

    fn is_running(self) -> bool {
        matches!(self, Self::Delayed | Self::Playing)
    }
}

struct Tween {
    target: InstanceId,
    info: TweenInfo,
    goals: Vec<(Writable, Value)>,
    /// Read once the first delay is over.
    starts: Option<Vec<Value>>,
    state: State,
    ticks: u64,
    owner: RunId,
    completed: Option<SignalId>,
    /// No script can reach it any more, so it goes once it has stopped.
    is_unreachable: bool,
}

#[derive(Default)]
pub struct Tweens {
    all: SlotMap<TweenId, Tween>,
    /// Those that may be running, by their instance.
    running: IndexMap<InstanceId, SmallVec<[TweenId; 2]>>,
}

/// What has no in-between changes at the end. Numbers that overshoot stay where `ty` allows.
fn blend(from: &Value, to: &Value, share: f64, ty: &Type) -> Value {
    match (from, to, ty) {
        _ if share == 1.0 => to.clone(),
        _ if share == 0.0 => from.clone(),
        (Value::Number(from), Value::Number(to), Type::Number(range)) if (to - from).is_finite() => {
            (from + (to - from) * share).clamp(range.min, range.max).into()
        }
        (Value::Vector(from), Value::Vector(to), Type::Size) => {
            from.lerp(*to, share as f32).max(from.min(*to) / 100.0).into()
        }
        (Value::Vector(from), Value::Vector(to), _) => from.lerp(*to, share as f32).into(),
        (Value::Frame(from), Value::Frame(to), _) => from.lerp(*to, share as f32).into(),
        (Value::Quat(from), Value::Quat(to), _) => from.slerp(*to, share as f32).normalize().into(),
        (Value::Point(from), Value::Point(to), _) => from.lerp(*to, share as f32).into(),
        (Value::UDim2(from), Value::UDim2(to), _) => from.lerp(*to, share as f32).into(),
        (Value::Color(from), Value::Color(to), _) => from.lerp(*to, share as f32).into(),
        _ => from.clone(),
    }
}

impl Runtime {
    /// A tween of the goals in the table at `index`, which has not started.
    pub(crate) fn new_tween(
        &self,
        stack: Stack,
        target: InstanceId,
        index: i32,
        info: TweenInfo,
    ) -> Result<TweenId, String> {
        if stack.kind(index) != Kind::Table {
            return Err(format!("expects a table of goals, got {}", stack.type_name(index)));
        }
        self.tree.borrow().expect_alive(target).map_err(|error| error.to_string())?;
        let (class, mut goals) = (self.tree.borrow().class(target), Vec::new());
        stack.each_entry(index, |key, value| {
            let property = self.writable_at(stack, key, class).map_err(|why| format!("cannot start: {why}"))?;
            let refusal = |why| format!("goal {} {why}", property.name());
            match self.checked_value(stack, value, property).map_err(refusal)? {
                Value::Nil | Value::Text(_) | Value::Instance(_) => Err(refusal("cannot be tweened".into())),
                goal => {
                    goals.push((property, goal));
                    Ok(())
                }
            }
        })?;
        // A whole pose first, as in `add`.
        goals.sort_by_key(|(property, goal)| (!matches!(goal, Value::Frame(_)), property.name()));
        let (state, owner) = (State::Begin, self.owner());
        let tween =
            Tween { target, info, goals, starts: None, state, ticks: 0, owner, completed: None, is_unreachable: false };
        Ok(self.tweens.borrow_mut().all.insert(tween))
    }

    fn with_tween<R>(&self, id: TweenId, action: impl FnOnce(&mut Tween) -> R) -> Option<R> {
        self.tweens.borrow_mut().all.get_mut(id).map(action)
    }

    fn read_starts(&self, tween: &mut Tween) {
        let read = |(property, _): &(Writable, _)| self.read_writable(tween.target, *property);
        tween.starts.get_or_insert_with(|| tween.goals.iter().map(read).collect());
    }

    /// Carries on after a pause, or else starts afresh. Other tweens of the same properties are cancelled.
    pub(crate) fn play_tween(&self, stack: Stack, id: TweenId) -> Result<(), String> {
        let rivals: Vec<_> = {
            let Tweens { all, running } = &mut *self.tweens.borrow_mut();
            let Some(tween) = all.get_mut(id).filter(|tween| !tween.state.is_running()) else { return Ok(()) };
            self.tree.borrow().expect_alive(tween.target).map_err(|error| error.to_string())?;
            if tween.state != State::Paused {
                (tween.ticks, tween.starts) = (0, None);
            }
            let is_delayed = (tween.ticks as f64) * TICK_SECONDS < tween.info.delay;
            (tween.state, tween.owner) = (if is_delayed { State::Delayed } else { State::Playing }, self.owner());
            if !is_delayed {
                self.read_starts(tween);
            }
            let siblings = running.entry(tween.target).or_default();
            siblings
                .retain(|sibling| *sibling != id && all.get(*sibling).is_some_and(|other| other.state.is_running()));
            let is_rival = |other: &TweenId| {
                all[*other].goals.iter().any(|(theirs, _)| all[id].goals.iter().any(|(ours, _)| ours.overlaps(*theirs)))
            };
            // A reload that is rolled back must leave them running.
            let rivals =
                siblings.iter().copied().filter(|other| is_rival(other) && !self.is_in_transaction()).collect();
            siblings.push(id);
            rivals
        };
        rivals.into_iter().try_for_each(|rival| self.end_tween(stack, rival, State::Cancelled))
    }

    /// Fires `completed` if it was running or paused.
    fn end_tween(&self, stack: Stack, id: TweenId, state: State) -> Result<(), String> {
        let signal = self.with_tween(id, |tween| {
            (tween.state.is_running() || tween.state == State::Paused).then(|| tween.state = state).and(tween.completed)
        });
        let item = state.item();
        let fired = signal
            .flatten()
            .map_or(Ok(()), |signal| self.fire(stack, signal, || self.push_enum(stack, item.family, Some(item))));
        self.drop_tween_if_idle(id);
        fired
    }

    pub(crate) fn tween_collected(&self, id: TweenId) {
        self.with_tween(id, |tween| tween.is_unreachable = true);
        self.drop_tween_if_idle(id);
    }

    fn drop_tween_if_idle(&self, id: TweenId) {
        if self.with_tween(id, |tween| tween.is_unreachable && !tween.state.is_running()) == Some(true) {
            let completed = self.tweens.borrow_mut().all.remove(id).and_then(|tween| tween.completed);
            completed.into_iter().for_each(|signal| self.signals.borrow_mut().remove(signal));
        }
    }

    pub(crate) fn step_tweens(&self, stack: Stack) {
        let ids: Vec<_> = {
            let Tweens { all, running } = &mut *self.tweens.borrow_mut();
            running.retain(|_, ids| {
                ids.retain(|id| all.get(*id).is_some_and(|tween| tween.state.is_running()));
                !ids.is_empty()
            });
            running.values().flatten().copied().collect()
        };
        ids.into_iter().for_each(|id| self.report_failure(self.step_tween(stack, id)));
    }

    fn step_tween(&self, stack: Stack, id: TweenId) -> Result<(), String> {
        let mut tweens = self.tweens.borrow_mut();
        let Some(tween) = tweens.all.get_mut(id).filter(|tween| tween.state.is_running()) else { return Ok(()) };
        let target = tween.target;
        if !self.is_running(tween.owner) || !self.tree.borrow().is_alive(target) {
            drop(tweens);
            return self.end_tween(stack, id, State::Cancelled);
        }
        tween.ticks += 1;
        let Some((share, is_done)) = tween.info.progress(tween.ticks as f64 * TICK_SECONDS) else {
            tween.state = State::Delayed;
            return Ok(());
        };
        tween.state = State::Playing;
        self.read_starts(tween);
        let now = tween.goals.iter().zip(tween.starts.iter().flatten());
        let values: SmallVec<[_; 2]> =
            now.map(|((property, to), from)| (*property, blend(from, to, share, property.ty()))).collect();
        drop(tweens);
        // A handler of one write may destroy the instance.
        let mut values = values.into_iter().take_while(|_| self.tree.borrow().is_alive(target));
        match values.try_for_each(|(property, value)| self.write(stack, target, property, value)) {
            Err(why) => self.end_tween(stack, id, State::Cancelled).and(Err(format!("a tween was cancelled: {why}"))),
            Ok(()) if is_done => self.end_tween(stack, id, State::Completed),
            Ok(()) => Ok(()),
        }
    }
}
