//! What clients are sent after a tick.

use std::cell::LazyCell;
use std::time::Instant;

use bytes::Bytes;
use glam::Vec3;
use skidpad_core::{Class, InstanceId, Recipient, Tree};
use skidpad_net::PeerId;
use skidpad_net::protocol::{FromServer, Letter, Op, encode, encode_in_batches};
use skidpad_script::WithoutServer;

use super::Server;
use super::sharing::News;
use super::traffic::Scope;
use crate::Engine;
use crate::online::is_owner_script;
use crate::online::requests::Push;

/// Bytes that a client may leave unread, beyond the place's files and tree.
const LARGEST_BACKLOG: usize = 16 << 20;

impl Server {
    pub(super) fn tell(&mut self, engine: &mut Engine, now: Instant) {
        let kicks = std::mem::take(&mut engine.stage.borrow_mut().requests.kicks);
        let ending =
            |(&peer, guest): (&PeerId, &super::Guest)| match kicks.iter().find(|(player, _)| *player == guest.player) {
                Some((_, message)) => Some((peer, format!("you were kicked: {message}"))),
                None => (self.endpoint.backlog(peer) > guest.largest_backlog)
                    .then(|| (peer, "it fell too far behind in reading".to_owned())),
            };
        Vec::from_iter(self.guests.iter().filter_map(ending))
            .into_iter()
            .for_each(|(peer, reason)| self.dismiss(engine, peer, now, &reason));
        self.send_changes(engine);
        self.send_posts(engine);
        self.send_motion(engine);
        self.endpoint.flush(now);
    }

    pub(super) fn send_changes(&mut self, engine: &Engine) {
        let news = self.gather(engine);
        self.send_files(engine, news.may_need_files);
        let tick = engine.ticks() as u32;
        let batches = |ops| encode_in_batches(ops, |ops| FromServer::Ops { tick, ops });
        let shared = batches(news.ops);
        // Those who join together share one copy.
        let everything = LazyCell::new(|| {
            [encode_in_batches(self.files.all(), FromServer::Files), batches(self.sharing.snapshot(&engine.tree()))]
                .concat()
        });
        for (&peer, guest) in &mut self.guests {
            if std::mem::replace(&mut guest.is_welcomed, true) {
                shared.iter().for_each(|message| self.endpoint.send_soon(peer, message));
            } else {
                let (place, player) =
                    (engine.place.name.clone(), self.sharing.number(guest.player).unwrap_or_default());
                let sea_lag = f64::from(tick) * skidpad_core::TICK_SECONDS - engine.stage.borrow().physics.sea_time();
                let last =
                    [FromServer::SeaLag(sea_lag), FromServer::Welcome { place, player, tick }].map(|own| encode(&own));
                let messages = [&everything[..], &last].concat();
                guest.largest_backlog = LARGEST_BACKLOG + 2 * messages.iter().map(Bytes::len).sum::<usize>();
                messages.into_iter().for_each(|message| self.endpoint.send(peer, message));
            }
            batches(std::mem::take(&mut guest.ops)).iter().for_each(|message| self.endpoint.send_soon(peer, message));
        }
    }

    /// Works out what has happened, and who owns what now.
    fn gather(&mut self, engine: &Engine) -> News {
        let (mut news, tick) = (News::default(), engine.ticks());
        let able =
            Vec::from_iter(self.guests.values().filter(|guest| guest.is_present(tick)).map(|guest| guest.player));
        let Self { sharing, assemblies, traffic, guests, .. } = self;
        engine.with_stage(|stage, tree| {
            stage.sync(tree);
            sharing.collect(tree, tick, guests.len(), &mut news);
            if news.is_restructured {
                assemblies.forget();
            }
            // Its last owner has to hear where it is, even if that is still.
            news.simulated.extend(assemblies.assign(tree, stage, &able));
            sharing.collect(tree, tick, guests.len(), &mut news);

            let mut pushes = std::mem::take(&mut stage.requests.pushes);
            pushes.retain(|push| !is_given_by_owner(tree, engine, push));
            let mut scope = Scope { tree, stage, sharing, assemblies, tick };
            let teleported = traffic.update(&mut scope, &mut news);
            let peers = rustc_hash::FxHashMap::from_iter(guests.iter().map(|(&peer, guest)| (guest.player, peer)));
            let peer_of = |id| peers.get(&scope.tree.is_alive(id).then(|| scope.owner(id))??);
            for (part, setting) in news.for_owners.drain(..) {
                peer_of(part).and_then(|peer| guests.get_mut(peer)).map(|guest| guest.changed_controls.insert(setting));
            }
            let mut overrule_owner = |id: InstanceId, op: Option<Op>| {
                if let Some(guest) = peer_of(id).and_then(|peer| guests.get_mut(peer)) {
                    guest.ops.extend(op);
                    guest.overrule();
                }
            };
            for Push { part: id, impulse, offset, is_twist, .. } in pushes {
                let (impulse, at) = (impulse.to_array(), offset.map(Into::into));
                overrule_owner(id, sharing.number(id).map(|part| Op::Push { part, impulse, at, is_twist }));
            }
            teleported.into_iter().chain(news.thrown.iter().copied()).for_each(|id| overrule_owner(id, None));
        });
        news
    }

    fn send_files(&mut self, engine: &Engine, may_need_more: bool) {
        let has_saves = self.file_version.replace(engine.file_version) != Some(engine.file_version);
        let changes = if has_saves || may_need_more { self.files.update(engine, has_saves) } else { Vec::new() };
        let messages = encode_in_batches(changes, FromServer::Files);
        let size: usize = messages.iter().map(Bytes::len).sum();
        for (&peer, guest) in self.guests.iter_mut().filter(|(_, guest)| guest.is_welcomed) {
            guest.largest_backlog = guest.largest_backlog.max(LARGEST_BACKLOG + 2 * size);
            messages.iter().for_each(|message| self.endpoint.send(peer, message.clone()));
        }
    }

    fn send_posts(&mut self, engine: &Engine) {
        for post in std::mem::take(&mut engine.stage.borrow_mut().requests.posts) {
            let Some(remote) = self.sharing.number(post.remote) else { continue };
            let arguments = post.arguments.iter().map(|token| token.map(|value| self.sharing.datum(value))).collect();
            let (message, is_reliable) = (
                encode(&FromServer::Letter(Letter { remote, arguments })),
                !engine.tree().is_a(post.remote, Class::UnreliableRemote),
            );
            for (&peer, _) in self
                .guests
                .iter()
                .filter(|(_, guest)| [Recipient::Everyone, Recipient::Player(guest.player)].contains(&post.to))
            {
                if is_reliable {
                    self.endpoint.send(peer, message.clone())
                } else {
                    self.endpoint.send_datagram(peer, message.clone())
                }
            }
        }
    }

    /// To half of the clients in each tick.
    fn send_motion(&mut self, engine: &Engine) {
        let (tick, tree, stage) = (engine.ticks(), engine.tree(), engine.stage.borrow());
        self.is_odd_turn ^= true;
        for (&peer, guest) in self.guests.iter_mut().filter(|(peer, _)| (peer.0 % 2 == 1) == self.is_odd_turn) {
            let controls = guest.changed_controls.drain(..).filter_map(|setting| self.sharing.setting(&tree, setting));
            let messages = encode_in_batches(controls.collect(), |ops| FromServer::Ops { tick: tick as u32, ops });
            messages.into_iter().for_each(|message| self.endpoint.send(peer, message));
            let character = stage.players.whereabouts(guest.player).filter(|&(character, _)| tree.is_alive(character));
            let eye = character.map_or(Vec3::ZERO, |(character, _)| tree.world_frame(character).position);
            let things = self.traffic.choose(guest.player, eye, tick, &mut guest.sent_at);
            // Now and then even with nothing, to keep its clock right.
            if !things.is_empty() || tick % 30 < 2 {
                self.endpoint.send_datagram(peer, FromServer::encode_moving(tick as u32, &things));
            }
        }
    }
}

/// Whether it comes from a script that the part's owner runs too.
fn is_given_by_owner(tree: &Tree, engine: &Engine, push: &Push) -> bool {
    let files = WithoutServer(engine.sources.clone());
    let script = push.caller.filter(|&script| tree.is_alive(script) && is_owner_script(tree, &files, script));
    let model = script.and_then(|script| tree.parent(script)).filter(|&model| tree.is_a(model, Class::Spatial));
    let holds_it = |model| tree.assembly(push.part).into_iter().any(|part| tree.contains(model, part));
    tree.is_alive(push.part) && model.is_some_and(holds_it)
}
