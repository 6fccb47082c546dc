//! `game:rewind`.

use skidpad_core::MemberId;
use skidpad_core::classes::Game;

use super::{Handler, give};

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        Game::rewind => |call| give(call.stage.ask_for_rewind(call.arguments[0].get().unwrap_or_default())),
        Game::canRewind => |call| give(call.stage.rewinding.is_on()),
        _ => return None,
    })
}
