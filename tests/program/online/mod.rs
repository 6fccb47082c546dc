//! Multiplayer over loopback, at a round trip of 150 ms with 5% loss. The tests keep the time.

mod copying;
mod driving;
mod games;
mod ground;
mod link;
mod process;
mod racer;
mod rewind;
mod trust;

use std::rc::Rc;
use std::time::{Duration, Instant};

use glam::Vec3;
use skidpad_core::{InstanceId, Severity, Transcript, Tree};
use skidpad_engine::{Client, Engine, Input, Server};

use crate::live::Live;
use link::{BadLink, Line};

const TICK: Duration = Duration::from_nanos(1_000_000_000 / 60);

struct Guest {
    client: Client,
    engine: Engine,
    console: Rc<Transcript>,
    line: Rc<Line>,
}

struct Party {
    host: Live,
    server: Server,
    guests: Vec<Guest>,
    now: Instant,
}

/// By a path from the world, such as `Car.Chassis`.
#[track_caller]
fn find(tree: &Tree, path: &str) -> InstanceId {
    path.split('.')
        .try_fold(tree.world(), |parent, name| tree.find_child(parent, name))
        .unwrap_or_else(|| panic!("there is no {path}"))
}

#[track_caller]
fn position(engine: &Engine, path: &str) -> Vec3 {
    engine.tree().world_frame(find(&engine.tree(), path)).position
}

impl Guest {
    fn hold(&mut self, input: Input) {
        self.engine.set_input(self.engine.local_player().unwrap(), input);
    }

    fn printed(&self) -> String {
        self.console.lines.take().join(", ").replace('\t', " ")
    }
}

impl Party {
    /// `main` has `kit`, and `owned(vehicle)` makes a vehicle's script run for its driver.
    fn new(main: &str, others: &[(&str, &str)]) -> Self {
        Self::with_password(main, others, "")
    }

    fn with_password(main: &str, others: &[(&str, &str)], password: &str) -> Self {
        let prelude = "local kit = require('@shared/kit')
            local function owned(vehicle) vehicle.model.Script.runContext = 'owner' return vehicle end";
        let (mut host, socket) = (Live::new(&format!("{prelude} {main}"), others), link::loopback());
        let address = socket.local_addr().unwrap();
        let server = Server::new(&mut host.engine, Box::new(socket), address, password).unwrap();
        Self { host, server, guests: Vec::new(), now: Instant::now() }
    }

    /// Returns its index once it has a character, or has been turned away.
    fn join_with(&mut self, name: &str, password: &str) -> usize {
        let (index, console, line) = (self.guests.len(), Rc::<Transcript>::default(), Rc::<Line>::default());
        let link = BadLink::new(index as u64, line.clone());
        let (client, engine) =
            Client::join(link, &self.server.invitation, [name, password], console.clone(), self.now).unwrap();
        self.guests.push(Guest { client, engine, console, line });
        self.until(|party| {
            party.guests[index].engine.local_player().is_some() || party.guests[index].client.ending.is_some()
        });
        self.tick(60);
        index
    }

    fn join(&mut self, name: &str) -> usize {
        self.join_with(name, "")
    }

    fn tick(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.now += TICK;
            self.guests.iter_mut().for_each(|guest| guest.client.tick(&mut guest.engine, self.now));
            self.server.tick(&mut self.host.engine, self.now);
        }
    }

    #[track_caller]
    fn until(&mut self, has_happened: impl Fn(&Self) -> bool) {
        assert!(
            (0..1200).any(|_| {
                self.tick(1);
                has_happened(self)
            }),
            "waited in vain; the server says {:?}",
            self.server.log
        );
    }

    /// Runs Luau on the server, for one tick.
    #[track_caller]
    fn run(&mut self, code: &str) {
        self.host.plant(code);
        self.tick(1);
        assert_eq!(self.host.reports(Severity::Error), "");
    }

    /// Nothing has been warned of or raised, on any side.
    #[track_caller]
    fn expect_quiet(&self) {
        for console in self.guests.iter().map(|guest| &guest.console).chain([&self.host.console]) {
            assert_eq!(Vec::from_iter(console.diagnostics.take().iter().map(ToString::to_string)).join("\n"), "");
        }
    }
}
