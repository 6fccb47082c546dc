//! Turning what a script threw into a message that says where.

use skidpad_core::Diagnostic;

use crate::Runtime;
use crate::files::BUNDLED;
use crate::luau::{CallFrame, Kind, Reply, Stack, Thread};

/// The chunk name of the engine's own Luau, which messages look through.
pub const PRELUDE: &str = "=[engine]";
const LONGEST_TRACE: usize = 8;
const LONGEST_MESSAGE: usize = 4000;

/// The frames of the place's own code.
pub fn script_frames(thread: Thread<'_>) -> impl Iterator<Item = CallFrame> {
    thread.frames().filter(|frame| frame.chunk != PRELUDE)
}

fn place_of(frame: &CallFrame) -> String {
    format!("{}:{}", frame.chunk.get(1..).unwrap_or_default(), frame.line)
}

/// `message` with the `file:line` that the thread is at in front.
pub fn located(thread: Thread, message: &str) -> String {
    prefixed(script_frames(thread).next(), message)
}

/// Like [`located`], but never at a line of a built-in module, which the user has no file for.
pub fn located_in_place(thread: Thread, message: &str) -> String {
    prefixed(
        script_frames(thread)
            .find(|frame| !frame.chunk.strip_prefix('@').is_some_and(|path| path.starts_with(BUNDLED))),
        message,
    )
}

fn prefixed(frame: Option<CallFrame>, message: &str) -> String {
    frame.map_or_else(|| message.to_owned(), |frame| format!("{}: {message}", place_of(&frame)))
}

fn starts_with_place(message: &str) -> bool {
    let place = message.split_once(": ").and_then(|(place, _)| place.rsplit_once(':'));
    place.is_some_and(|(_, line)| line.parse::<u32>().is_ok())
}

impl Runtime {
    /// Reports an error that nothing caught in `thread`.
    pub(crate) fn report_uncaught(&self, thread: Thread, mut message: String) {
        if message.len() > LONGEST_MESSAGE {
            message.truncate(message.floor_char_boundary(LONGEST_MESSAGE));
            message.push('…');
        }
        if !starts_with_place(&message) {
            message = match script_frames(thread).next() {
                Some(_) => located(thread, &message),
                None => format!("{}: {message}", self.label_of(self.owner())),
            };
        }
        let call = |frame: CallFrame| match &frame.function {
            Some(function) => format!("{} in {function}", place_of(&frame)),
            None => place_of(&frame),
        };
        let callers = script_frames(thread)
            .take(LONGEST_TRACE)
            .skip_while(|frame| message.starts_with(&format!("{}:", place_of(frame))));
        let trace = callers.map(call).collect();
        self.blame(self.owner(), &message);
        self.report(Diagnostic { trace, ..Diagnostic::error(message) });
    }

    /// Pops a thrown value and describes it.
    pub(crate) fn describe_thrown(&self, stack: Stack) -> String {
        let thrown = stack.top();
        let mut text = stack.text(thrown);
        if stack.kind(thrown) == Kind::Table {
            stack.push_field(thrown, "message");
            text = stack.text(-1);
        }
        if text.is_none() {
            // A `__tostring` metamethod can fail in its turn.
            stack.push_function(
                |_, stack, ()| {
                    stack.push_str(&stack.display(1));
                    Ok(Reply::Values(1))
                },
                &(),
            );
            stack.push_copy(thrown);
            text = stack.call(1, 1).ok().and_then(|()| stack.text(-1));
        }
        let text = text.unwrap_or_else(|| format!("a {} was thrown", stack.type_name(thrown)));
        stack.truncate(thrown - 1);
        text
    }

    pub(crate) fn out_of_memory(&self) -> String {
        format!("out of memory: scripts may use {} MB (the `memoryMb` limit in place.toml)", self.limits.memory_mb)
    }
}
