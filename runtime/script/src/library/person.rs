//! `person`, with which a test plays the one at the window.

use skidpad_core::TICK_SECONDS;

use super::{Call, Library, builtin};
use crate::host::Deed;
use crate::luau::{Outcome, Reply};
use crate::scheduler::Timer;

pub static LIBRARY: Library = Library {
    name: "person",
    call: None,
    members: &[
        builtin(
            "join",
            "(name: string?) -> ()",
            "Brings in a person, and waits until their client scripts have started.",
            |call| act(call, Deed::Join, &call.optional(1, Call::text)?.unwrap_or_else(|| "Player".into())),
        ),
        builtin("press", "(key: string) -> ()", "Taps a key or a pad's button.", |call| {
            act(call, Deed::Press, &call.text(1)?)
        }),
        builtin("hold", "(key: string) -> ()", "Holds one down.", |call| act(call, Deed::Hold, &call.text(1)?)),
        builtin("release", "(key: string) -> ()", "Lets it go.", |call| act(call, Deed::Release, &call.text(1)?)),
        builtin(
            "click",
            "(text: string) -> ()",
            "Clicks the button or TextBox that shows that text, or else has that name. It is an error if none can be clicked.",
            |call| act(call, Deed::Click, &call.text(1)?),
        ),
        builtin("type", "(text: string) -> ()", "Types into the TextBox that has the focus.", |call| {
            act(call, Deed::Type, &call.text(1)?)
        }),
        builtin(
            "sees",
            "(text: string) -> boolean",
            "Whether anything on their screen has that in its text.",
            |call| act(call, Deed::Look, &call.text(1)?),
        ),
    ],
};

/// It returns once scripts have heard of it.
fn act(call: Call, deed: Deed, text: &str) -> Outcome {
    let Call { runtime, stack } = call;
    let (answer, ticks) = runtime.host.borrow_mut().act_as_person(&mut runtime.tree.borrow_mut(), deed, text)?;
    if ticks == 0 {
        return call.give(answer);
    }
    let wait = Timer::Wait { parked: runtime.park(stack)?, since: runtime.tick(), tells_time: false };
    runtime.after(f64::from(ticks) * TICK_SECONDS, wait);
    Ok(Reply::Yield)
}
