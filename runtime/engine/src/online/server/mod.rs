//! Serving a place.

mod assemblies;
mod files;
mod guest;
mod listening;
mod sharing;
mod telling;
mod traffic;

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use skidpad_core::{Console, Diagnostic};
use skidpad_net::{Endpoint, Identity, Invitation, Link, PeerId};

use crate::Engine;
use guest::Guest;

/// What players are told when it ends in the ordinary way.
pub const CLOSED: &str = "the server has closed";
/// How long its last messages get to arrive.
const LAST_WORDS: Duration = Duration::from_millis(300);
const DEFAULT_MAX_PLAYERS: usize = 64;
/// Connections that may be on their way in or out, beyond the players.
const SPARE_CONNECTIONS: usize = 64;

pub struct Server {
    endpoint: Endpoint,
    pub invitation: Invitation,
    password: String,
    max_players: usize,
    guests: BTreeMap<PeerId, Guest>,
    /// Those that have yet to say hello: since when, and whether they have named the right protocol.
    strangers: BTreeMap<PeerId, (Instant, bool)>,
    sharing: sharing::Sharing,
    assemblies: assemblies::Assemblies,
    traffic: traffic::Traffic,
    files: files::SharedFiles,
    /// The engine's file version that `files` are from.
    file_version: Option<u64>,
    /// Which half of the clients was sent motion last.
    is_odd_turn: bool,
    last_poll: Option<Instant>,
    closing_at: Option<Instant>,
    /// Who has come and gone, and why. It is the caller's to empty.
    pub log: Vec<String>,
}

impl Server {
    /// Lets players join `engine`, through a link that listens at `address`. Any recording ends here.
    pub fn new(engine: &mut Engine, link: Box<dyn Link>, address: SocketAddr, password: &str) -> Result<Self, String> {
        let identity = Identity::generate().map_err(|why| format!("cannot serve: {why}"))?;
        Self::with_identity(engine, link, address, password, &identity)
    }

    /// The same, as the server that earlier invitations name.
    pub fn with_identity(
        engine: &mut Engine,
        link: Box<dyn Link>,
        address: SocketAddr,
        password: &str,
        identity: &Identity,
    ) -> Result<Self, String> {
        let max_players = engine.place.settings.max_players.unwrap_or(DEFAULT_MAX_PLAYERS);
        let endpoint = Endpoint::server_as(link, max_players.saturating_add(SPARE_CONNECTIONS), identity)
            .map_err(|why| format!("cannot serve: {why}"))?;
        engine.end_recording();
        engine.stage.borrow_mut().requests.is_online = true;
        let (guests, strangers, assemblies, traffic, files, log) = Default::default();
        Ok(Self {
            endpoint,
            invitation: Invitation { address, fingerprint: Some(identity.fingerprint()) },
            password: password.to_owned(),
            max_players,
            guests,
            strangers,
            sharing: engine.with_stage(|_, tree| sharing::Sharing::new(tree)),
            assemblies,
            traffic,
            files,
            file_version: None,
            is_odd_turn: false,
            last_poll: None,
            closing_at: None,
            log,
        })
    }

    /// In place of [`Engine::tick`].
    pub fn tick(&mut self, engine: &mut Engine, now: Instant) {
        self.listen(engine, now);
        // A handler or a reload may have moved something, which its owner's reports must not put back.
        if self.sharing.is_behind(&engine.tree()) || !engine.stage.borrow().requests.pushes.is_empty() {
            self.send_changes(engine);
        }
        let tick = engine.ticks();
        engine.with_stage(|stage, tree| {
            stage.sync(tree);
            self.guests.values_mut().for_each(|guest| guest.act(stage, tree, &self.assemblies, tick));
        });
        engine.tick();
        self.tell(engine, now);
    }

    /// Keeps the connections alive while the place is paused.
    pub fn idle(&mut self, engine: &mut Engine, now: Instant) {
        self.listen(engine, now);
        self.tell(engine, now);
    }

    /// Sends what is still to be sent, and then tells the players that it has closed. Call it again, a little later
    /// each time, until it returns true.
    pub fn close(&mut self, engine: &mut Engine, now: Instant) -> bool {
        self.endpoint.receive(now);
        if self.closing_at.is_none() {
            engine.route_posts();
            self.tell(engine, now);
        }
        if now >= *self.closing_at.get_or_insert(now + LAST_WORDS) || self.guests.is_empty() {
            Vec::from_iter(self.endpoint.peers()).into_iter().for_each(|peer| self.endpoint.close(peer, now, CLOSED));
        }
        self.endpoint.flush(now);
        self.endpoint.is_drained()
    }

    /// Ends one connection, if it has not ended, and takes its player out.
    fn dismiss(&mut self, engine: &Engine, peer: PeerId, now: Instant, reason: &str) {
        self.endpoint.close(peer, now, reason);
        self.strangers.remove(&peer);
        let Some(Guest { player, .. }) = self.guests.remove(&peer) else {
            return self.log.push(format!("a connection ended: {reason}"));
        };
        engine.with_stage(|stage, tree| {
            self.log
                .push(format!("{} left: {reason}", if tree.is_known(player) { tree.name(player) } else { "a player" }));
            stage.with_players(tree, |players, around| players.remove(around, player));
        });
        engine.scripts.deliver();
    }
}

fn warn(console: &dyn Console, message: String) {
    console.report(Diagnostic::warning(message));
}
