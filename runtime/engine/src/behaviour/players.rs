//! Players, and the seats that they sit in.

use skidpad_core::classes::{Player, Players, Seat};
use skidpad_core::{Diagnostic, MemberId, Value};

use super::{Answer, Call, Handler, done, give};
use crate::players::{Roster, Surroundings};
use crate::{DriverInput, Input};

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        Players::list => |call| give(Value::list(call.stage.players.list())),
        Players::me => |call| give(call.stage.players.local()),
        Players::playerOf => |call| give(call.arguments[0].get().and_then(|body| call.stage.players.owner_of(body))),
        Players::addBot => add_bot,
        Player::spawn => spawn,
        Player::setInput => set_input,
        Player::kick => kick,
        Seat::sit => sit,
        _ => return None,
    })
}

/// For what moves or makes a character.
fn with_players<R>(call: Call, action: impl FnOnce(&mut Roster, &mut Surroundings) -> R) -> R {
    call.stage.shield_physics(call.tree);
    call.stage.with_players(call.tree, action)
}

fn add_bot(call: Call) -> Answer {
    let name = call.arguments[0].as_str().unwrap_or("Bot");
    give(with_players(call, |players, around| players.add_bot(around, name)).map_err(|why| why.to_string())?)
}

fn spawn(call: Call) -> Answer {
    let (player, position) = (call.id, call.arguments[0].get());
    with_players(call, |players, around| players.spawn(around, player, position)).map_err(|why| why.to_string())?;
    done()
}

fn set_input(call: Call) -> Answer {
    if call.stage.players.local() == Some(call.id) {
        return Err("only steers a bot, and this player is a person".into());
    }
    call.stage.players.set_input(call.id, Input::from_fields(call.arguments[0].items()));
    call.stage.players.set_driver_input(call.id, DriverInput::from_fields(call.arguments[0].items()));
    done()
}

fn kick(call: Call) -> Answer {
    let (player, reason) = (call.id, call.arguments[0].as_str().unwrap_or("no reason was given"));
    if call.stage.requests.is_online {
        call.stage.requests.kicks.push((player, reason.to_owned()));
    }
    if call.stage.players.local() == Some(player) {
        call.stage.console.report(Diagnostic::warning(format!("you were kicked: {reason}")));
    }
    with_players(call, |players, around| players.remove(around, player));
    done()
}

fn sit(call: Call) -> Answer {
    let (seat, humanoid) = (call.id, call.arguments[0].get());
    give(with_players(call, |players, around| humanoid.is_some_and(|humanoid| players.seat(around, seat, humanoid))))
}
