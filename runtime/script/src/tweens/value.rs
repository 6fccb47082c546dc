//! A tween as scripts hold it.

use super::{State, Tween, TweenId};
use crate::convert::SignalHandle;
use crate::library::{Call, ValueType, builtin};
use crate::luau::{Outcome, Reply};

crate::convert::keys!(TweenId = 22);

fn id(call: Call) -> Result<TweenId, String> {
    call.key(1, "a tween before a colon")
}

fn with<R>(call: Call, action: impl FnOnce(&mut Tween) -> R) -> Result<R, String> {
    call.runtime.with_tween(id(call)?, action).ok_or_else(|| "is gone".into())
}

fn play(call: Call) -> Outcome {
    call.runtime.play_tween(call.stack, id(call)?).map(|()| Reply::Values(0))
}

pub static TWEEN: ValueType = ValueType {
    // Libraries that clean up after tweens test for this.
    type_of: "Instance",
    ..ValueType::of_key::<TweenId>(
        "Tween",
        &[
            builtin("pause", "() -> ()", "Stops it where it is.", |call| {
                with(call, |tween| tween.state.is_running().then(|| tween.state = State::Paused))
                    .map(|_| Reply::Values(0))
            }),
            builtin(
                "resume",
                "() -> ()",
                "Carries on after `pause`. After an end, it plays afresh from the present values.",
                play,
            ),
            builtin("play", "() -> ()", "The same as `resume`.", play),
            builtin("cancel", "() -> ()", "Ends it where it is.", |call| {
                call.runtime.end_tween(call.stack, id(call)?, State::Cancelled).map(|()| Reply::Values(0))
            }),
            builtin(
                "destroy",
                "() -> ()",
                "Ends it and the connections to `completed`, which does not fire.",
                |call| {
                    let signal = with(call, |tween| {
                        tween.goals.clear();
                        tween.completed.take()
                    })?;
                    signal.into_iter().for_each(|signal| call.runtime.signals.borrow_mut().remove(signal));
                    call.runtime.end_tween(call.stack, id(call)?, State::Cancelled).map(|()| Reply::Values(0))
                },
            ),
            builtin(
                "completed",
                "Signal<EnumItem>",
                "Fires with `Enum.PlaybackState.Completed` or `Cancelled`.",
                |call| {
                    let (Call { runtime, stack }, mut signals) = (call, call.runtime.signals.borrow_mut());
                    let signal = with(call, |tween| {
                        *tween.completed.get_or_insert_with(|| signals.add("Tween.completed".into()))
                    })?;
                    let userdata = signals.states[signal].userdata.get_or_insert_with(|| {
                        stack.push_userdata(SignalHandle::new(signal));
                        runtime.vm.take(stack)
                    });
                    stack.push_ref(userdata);
                    Ok(Reply::Values(1))
                },
            ),
            builtin("playbackState", "EnumItem", "An `Enum.PlaybackState`.", |call| {
                call.give_item(Some(with(call, |tween| tween.state.item())?))
            }),
            builtin("instance", "Instance", "What it changes.", |call| call.give(with(call, |tween| tween.target)?)),
            builtin("tweenInfo", "TweenInfo", "Its timing.", |call| {
                call.give_userdata(with(call, |tween| tween.info)?)
            }),
            builtin("name", "string", "Tween.", |call| call.give("Tween")),
            builtin("className", "string", "Tween.", |call| call.give("Tween")),
            builtin("isA", "(className: string) -> boolean", "True for Tween, TweenBase and Instance.", |call| {
                call.give(["Tween", "TweenBase", "Instance", "Object"].contains(&call.text(2)?.as_str()))
            }),
        ],
        &[builtin("__tostring", "", "", |call| call.give("Tween"))],
    )
};
