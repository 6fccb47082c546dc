//! What clients send. None of it is trusted.

use std::time::{Duration, Instant};

use skidpad_core::classes::ProximityPrompt;
use skidpad_core::{Class, Post, Recipient};
use skidpad_net::protocol::{FromClient, Letter, Op, PROTOCOL, Report, decode};
use skidpad_net::{Event, PeerId, is_same_secret};

use super::{Guest, SPARE_CONNECTIONS, Server, warn};
use crate::Engine;
use crate::online::{pack, unpack};
use crate::players::distance_to_prompt;

const TIME_TO_SAY_HELLO: Duration = Duration::from_secs(10);
/// So that silent connections cannot keep players out for long.
const TIME_WHEN_CROWDED: Duration = Duration::from_secs(2);
const LONGEST_NAME: usize = 32;
/// How much further from a prompt the server may have a player than their own machine did, in metres.
const PROMPT_SLACK: f32 = 3.0;

/// Printable, and not that of anyone here.
fn own_name(engine: &Engine, wanted: &str) -> String {
    let words = wanted
        .split(|letter: char| !letter.is_alphanumeric() && !"_-'".contains(letter))
        .filter(|word| !word.is_empty());
    let name: String = Vec::from_iter(words).join(" ").chars().take(LONGEST_NAME).collect();
    let (name, tree) = (if name.is_empty() { "Player" } else { name.trim_end() }, engine.tree());
    let mut names = (1..).map(|count| if count == 1 { name.to_owned() } else { format!("{name}{count}") });
    names
        .find(|name| {
            tree.children(tree.players()).all(|player| tree.name(player).to_lowercase() != name.to_lowercase())
        })
        .unwrap_or_default()
}

impl Server {
    pub(super) fn listen(&mut self, engine: &mut Engine, now: Instant) {
        let seconds = self.last_poll.replace(now).map_or(0.0, |last| now.saturating_duration_since(last).as_secs_f64());
        self.guests.values_mut().for_each(|guest| guest.refill(seconds));
        let events = self.endpoint.receive(now);
        let senders = events.iter().map(|(peer, _)| *peer);
        for peer in self.endpoint.peers().chain(senders).filter(|peer| !self.guests.contains_key(peer)) {
            self.strangers.entry(peer).or_insert((now, false));
        }
        for (peer, event) in events {
            let heard = match (event, self.guests.contains_key(&peer), self.strangers.contains_key(&peer)) {
                (_, false, false) | (Event::Datagram(_), false, _) => Ok(()),
                (Event::Closed(reason), ..) => Err(reason),
                (Event::Message(bytes), false, true) => self.greet(engine, peer, &bytes),
                (Event::Message(bytes) | Event::Datagram(bytes), true, _) => {
                    decode(&bytes).and_then(|message| self.hear(engine, peer, message))
                }
            };
            heard.err().into_iter().for_each(|reason| self.dismiss(engine, peer, now, &reason));
        }
        let patience = if self.strangers.len() < SPARE_CONNECTIONS { TIME_TO_SAY_HELLO } else { TIME_WHEN_CROWDED };
        let late = self.strangers.iter().filter(|(_, (since, _))| now > *since + patience).map(|(&peer, _)| peer);
        Vec::from_iter(late).into_iter().for_each(|peer| self.dismiss(engine, peer, now, "it did not say hello"));
    }

    fn greet(&mut self, engine: &mut Engine, peer: PeerId, bytes: &[u8]) -> Result<(), String> {
        if self.strangers.get_mut(&peer).is_some_and(|(_, has_protocol)| !std::mem::replace(has_protocol, true)) {
            let theirs = String::from_utf8_lossy(&bytes[..bytes.len().min(30)]).replace(char::is_control, " ");
            return (bytes == PROTOCOL.as_bytes()).then_some(()).ok_or_else(|| {
                format!("the server speaks {} and the player {theirs}; use the same version of Skidpad", *PROTOCOL)
            });
        }
        let FromClient::Hello { name, password } = decode(bytes)? else { return Err("it did not say hello".into()) };
        if !is_same_secret(&password, &self.password) && !self.password.is_empty() {
            return Err(if password.is_empty() {
                "the server needs a password; give it with --password"
            } else {
                "the password is wrong"
            }
            .into());
        } else if self.guests.len() + usize::from(engine.local_player().is_some()) >= self.max_players {
            return Err(format!("the server is full, with {} players", self.max_players));
        }
        let (name, tick) = (own_name(engine, &name), engine.ticks());
        let player = engine
            .with_stage(|stage, tree| stage.players.add_remote(tree, &name, tick + 1))
            .map_err(|why| format!("joining {why}"))?;
        self.strangers.remove(&peer);
        self.guests.insert(peer, Guest::new(player, tick));
        self.log.push(format!("{name} joined"));
        Ok(())
    }

    fn hear(&mut self, engine: &Engine, peer: PeerId, message: FromClient) -> Result<(), String> {
        let Some(guest) = self.guests.get_mut(&peer) else { return Ok(()) };
        match message {
            FromClient::Hello { .. } => Err("it said hello twice".into()),
            FromClient::Report(report) => {
                guest.reports.spend("reports").map(|()| self.take_report(engine, peer, report))
            }
            FromClient::Driving(report, cockpit) => {
                guest.take_cockpit(cockpit, report.tick);
                guest.reports.spend("reports").map(|()| self.take_report(engine, peer, report))
            }
            FromClient::Letter(letter) => {
                guest.messages.spend("messages").and_then(|()| self.take_letter(engine, peer, &letter))
            }
            FromClient::Trigger(number) => guest.messages.spend("messages").map(|()| {
                engine.with_stage(|stage, tree| {
                    let prompt = self.sharing.instance(number).filter(|&id| tree.is_a(id, Class::ProximityPrompt))?;
                    let (character, _) = stage.players.whereabouts(guest.player)?;
                    let reach = tree.float(prompt, ProximityPrompt::range) + PROMPT_SLACK;
                    distance_to_prompt(tree, prompt, character).filter(|(distance, _)| *distance <= reach)?;
                    tree.fire(prompt, ProximityPrompt::triggered, Some(character.into()));
                    Some(())
                });
            }),
        }
    }

    fn take_report(&mut self, engine: &Engine, peer: PeerId, mut report: Report) {
        let (moving, tick) = (std::mem::take(&mut report.moving), engine.ticks());
        let Some(guest) = self.guests.get_mut(&peer) else { return };
        if !guest.take_inputs(report, tick) {
            return;
        }
        let (tree, on_foot) =
            (engine.tree(), engine.stage.borrow().players.whereabouts(guest.player).filter(|(_, seat)| seat.is_none()));
        for sample in moving.iter().filter_map(|bodies| unpack(&tree, bodies, |number| self.sharing.instance(number))) {
            let ids = smallvec::SmallVec::<[_; 8]>::from_iter(sample.iter().map(|&(id, _)| id));
            let is_own = on_foot.is_some_and(|(character, _)| ids[..] == [character])
                || ids.iter().all(|&id| self.assemblies.owner(id) == Some(guest.player));
            if is_own && !guest.take_sample(&tree, sample, tick) {
                guest.ops.extend(pack(&tree, &ids, |id| self.sharing.number(id)).map(Op::Jump));
                return guest.overrule();
            }
        }
    }

    fn take_letter(&mut self, engine: &Engine, peer: PeerId, letter: &Letter) -> Result<(), String> {
        let tree = engine.tree();
        let find = |number| self.sharing.instance(number).filter(|&id| tree.is_alive(id));
        // It may just have been destroyed.
        let Some((remote, guest)) =
            find(letter.remote).filter(|&id| tree.is_a(id, Class::BaseRemote)).zip(self.guests.get_mut(&peer))
        else {
            return Ok(());
        };
        let arguments = letter.arguments.iter().map(|token| token.map(|datum| datum.to_value(find))).collect();
        let post = Post { remote, to: Recipient::Server, arguments };
        let types = post.argument_types(&tree).map_err(|why| format!("a message was malformed: it {why}"))?;
        let refusal = post.expect_accepted(&tree, &types).err().filter(|_| tree.is_alive(guest.player));
        match refusal {
            Some(_) if std::mem::replace(&mut guest.has_been_warned_of, true) => {}
            Some(why) => warn(
                &*engine.console,
                format!("a message from {} was dropped: {} {why}", tree.name(guest.player), tree.full_name(remote)),
            ),
            None if tree.is_alive(guest.player) => {
                drop(tree);
                engine.scripts.hear_post(&post, Some(guest.player));
            }
            None => {}
        }
        Ok(())
    }
}
