//! Firing Remotes, and hearing them.

use skidpad_core::classes::{BaseRemote, Player};
use skidpad_core::{DEEPEST_POST, InstanceId, LARGEST_POST, MemberId, Post, Recipient, Token, Type, Value};

use crate::Runtime;
use crate::convert::value_for;
use crate::luau::{Kind, Stack};

/// What may wait to be sent, in bytes.
const LARGEST_OUTBOX: usize = 32 << 20;

#[derive(Default)]
pub struct Outbox {
    pub(crate) posts: Vec<Post>,
    size: usize,
}

/// `room` ends a table that is huge or inside itself.
fn flatten(
    stack: Stack,
    index: i32,
    depth: usize,
    room: &mut usize,
    tokens: &mut Vec<Token<Value>>,
) -> Result<(), String> {
    let token = if stack.kind(index) == Kind::Table {
        Token::Open
    } else {
        Token::Plain(value_for(stack, index, &Type::Luau("plain values, instances and tables"))?)
    };
    *room =
        room.checked_sub(token.size()).ok_or_else(|| format!("cannot send more than {} KiB", LARGEST_POST >> 10))?;
    tokens.push(token);
    if stack.kind(index) == Kind::Table {
        if depth == DEEPEST_POST {
            return Err(format!("cannot send tables more than {DEEPEST_POST} deep"));
        }
        stack.each_entry(index, |key, value| {
            [key, value].into_iter().try_for_each(|index| flatten(stack, index, depth + 1, room, tokens))
        })?;
        tokens.push(Token::Close);
    }
    Ok(())
}

impl Runtime {
    /// `fireServer`, `fireClient` or `fireAllClients`, with its arguments on the stack, and `lead` before them.
    pub(crate) fn fire_remote(
        &self,
        stack: Stack,
        remote: InstanceId,
        method: MemberId,
        player: Option<InstanceId>,
        lead: Option<Value>,
    ) -> Result<(), String> {
        let (to, first) = match (method, self.is_client(), player) {
            (BaseRemote::fireServer, true, _) => (Recipient::Server, 2),
            (BaseRemote::fireServer, false, _) => {
                return Err("is only for client scripts; the server has fireClient".into());
            }
            (_, true, _) => return Err("is only for the server; client scripts have fireServer".into()),
            (_, _, Some(player)) => (Recipient::Player(player), 3),
            _ => (Recipient::Everyone, 2),
        };
        let (mut post, mut room) =
            (Post { remote, to, arguments: Vec::from_iter(lead.map(Token::Plain)) }, LARGEST_POST);
        (first..=stack.top()).try_for_each(|index| flatten(stack, index, 0, &mut room, &mut post.arguments))?;
        let (tree, mut outbox) = (self.tree.borrow(), self.outbox.borrow_mut());
        let types = post.argument_types(&tree)?;
        if to == Recipient::Server {
            post.expect_accepted(&tree, &types)?;
        }
        outbox.size +=
            size_of::<Post>() + post.arguments.iter().map(|token| token.size() + size_of_val(token)).sum::<usize>();
        if outbox.size > LARGEST_OUTBOX {
            return Err(format!("cannot send more than {} MB in one tick", LARGEST_OUTBOX >> 20));
        }
        outbox.posts.push(post);
        Ok(())
    }

    /// What scripts have sent since the last call.
    pub fn take_posts(&self) -> Vec<Post> {
        self.outbox.take().posts
    }

    /// Fires `onServer` and `onServerPlayer`, or without a `sender`, `onClient`. The post must have been checked.
    pub fn hear_post(&self, post: &Post, sender: Option<InstanceId>) {
        if let Some(waiting) = self.awaiting(post, sender) {
            return self.phase(|stack| {
                let mut tokens = post.arguments[1..].iter();
                waiting
                    .iter()
                    .for_each(|parked| self.wake(stack, parked, || while self.push_token(stack, &mut tokens) {}));
                Ok(())
            });
        }
        let character = |player| self.tree.borrow().get(player, Player::character);
        let signals = match sender {
            Some(player) => vec![
                (BaseRemote::onServer, Some(character(player).into())),
                (BaseRemote::onServerPlayer, Some(player.into())),
            ],
            None => vec![(BaseRemote::onClient, None::<Value>)],
        };
        for (signal, first) in signals {
            let Some(signal) = self.signals.borrow().heard(post.remote, signal) else { continue };
            self.phase(|stack| {
                self.fire(stack, signal, || {
                    first.iter().for_each(|first| self.push_value(stack, first));
                    let mut tokens = post.arguments.iter();
                    while self.push_token(stack, &mut tokens) {}
                })
            });
        }
    }

    /// Pushes the next value. Returns false at the end of a table or of them all.
    fn push_token(&self, stack: Stack, tokens: &mut std::slice::Iter<Token<Value>>) -> bool {
        match tokens.next() {
            Some(Token::Plain(value)) => self.push_value(stack, value),
            Some(Token::Open) => {
                stack.push_table(0, 0);
                while self.push_token(stack, tokens) && self.push_token(stack, tokens) {
                    // A key may be an instance that this side does not have.
                    if stack.kind(-2) == Kind::Nil { stack.pop(2) } else { stack.set_entry(-3) }
                }
            }
            Some(Token::Close) | None => return false,
        }
        true
    }
}
