//! `--telemetry`: what the driven vehicle does in each tick, for a file or a dashboard.

mod forza;
mod instruments;
mod table;

use std::fs::File;
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, ToSocketAddrs, UdpSocket};
use std::path::PathBuf;

use skidpad_core::classes::{Character, Player, VehicleSeat};
use skidpad_core::{Class, Console, DT, Diagnostic, InstanceId, TICK_RATE};
use skidpad_engine::Engine;

#[cfg(feature = "window")]
pub use instruments::Grip;
pub use instruments::Instruments;
pub use table::without_formula;

#[derive(Clone)]
pub enum Destination {
    Csv(PathBuf),
    /// A host and a port.
    Forza(String),
}

impl std::str::FromStr for Destination {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let has_port = |address: &str| {
            address.rsplit_once(':').is_some_and(|(_, port)| port.parse::<std::num::NonZeroU16>().is_ok())
        };
        match text.split_once("://") {
            Some((scheme, address)) if scheme.eq_ignore_ascii_case("forza") && has_port(address) => {
                Ok(Self::Forza(address.to_owned()))
            }
            None if text.to_lowercase().ends_with(".csv") => Ok(Self::Csv(text.into())),
            _ => Err("expected a file that ends in .csv, or forza://HOST:PORT"),
        }
    }
}

enum Sink {
    Csv(PathBuf, Box<csv::Writer<File>>),
    Forza(UdpSocket, SocketAddr),
}

#[derive(Default)]
pub struct Telemetry {
    sinks: Vec<Sink>,
    last: Option<Instruments>,
    distance: f32,
}

impl Sink {
    fn open(destination: &Destination, engine: &Engine) -> Result<Self, String> {
        match destination {
            Destination::Csv(path) => {
                let refusal =
                    |why: &dyn std::fmt::Display| format!("cannot write telemetry to {}: {why}", path.display());
                let headings = Vec::from_iter(table::row(engine, None).into_iter().map(|(heading, _)| heading));
                // A track is a CSV file too.
                let first = csv::Reader::from_path(path)
                    .ok()
                    .and_then(|mut file| file.byte_headers().ok()?.get(0).map(<[u8]>::to_vec));
                if first.is_some_and(|first| first != headings[0].as_bytes()) {
                    return Err(refusal(&"that file holds something else; name another, or delete it"));
                }
                let mut writer = csv::Writer::from_path(path).map_err(|why| refusal(&why))?;
                writer.write_record(headings).map_err(|why| refusal(&why))?;
                Ok(Self::Csv(path.clone(), writer.into()))
            }
            Destination::Forza(address) => {
                let refusal = |why: &dyn std::fmt::Display| format!("cannot send telemetry to {address}: {why}");
                // Dashboards listen on IPv4, where a name such as localhost has both.
                let found = address.to_socket_addrs().map_err(|why| refusal(&why))?.min_by_key(SocketAddr::is_ipv6);
                let to = found.ok_or_else(|| refusal(&"that name has no address"))?;
                let any = if to.is_ipv4() { Ipv4Addr::UNSPECIFIED.into() } else { Ipv6Addr::UNSPECIFIED.into() };
                let own = if to.ip().is_loopback() { to.ip() } else { any };
                let socket = UdpSocket::bind((own, 0)).and_then(|socket| socket.set_nonblocking(true).map(|()| socket));
                Ok(Self::Forza(socket.map_err(|why| refusal(&why))?, to))
            }
        }
    }
}

/// The seat of the person at the window; without one, that of the first bot that drives, or else one on autopilot.
fn driven_seat(engine: &Engine, last: Option<InstanceId>) -> Option<InstanceId> {
    let tree = engine.tree();
    let seat_of = |player| {
        let humanoid = tree.get(tree.get(player, Player::character)?, Character::humanoid)?;
        tree.seat_of(humanoid).filter(|&seat| tree.class(seat) == Class::VehicleSeat)
    };
    if let Some(person) = engine.local_player() {
        return seat_of(person);
    }
    let is_scripted = |&id: &InstanceId| {
        tree.class(id) == Class::VehicleSeat
            && (tree.get(id, VehicleSeat::autopilot) || tree.get(id, VehicleSeat::throttle) != 0.0)
    };
    let is_look_due = engine.ticks() % u64::from(TICK_RATE / 2) == 1;
    let mut players = tree.children(tree.players()).filter(|&id| tree.class(id) == Class::Player);
    let scripted = || tree.descendants(tree.world()).find(is_scripted);
    players.find_map(seat_of).or(last.filter(|&seat| tree.in_world(seat))).or_else(|| is_look_due.then(scripted)?)
}

impl Telemetry {
    pub fn open(destinations: &[Destination], engine: &Engine) -> Result<Self, String> {
        let sinks = destinations.iter().map(|destination| Sink::open(destination, engine)).collect::<Result<_, _>>()?;
        Ok(Self { sinks, ..Self::default() })
    }

    pub fn after_tick(&mut self, engine: &Engine, console: &dyn Console) {
        if self.sinks.is_empty() {
            return;
        }
        // After a restart, the last seat is one of another engine's.
        let last = self.last.take().filter(|_| engine.ticks() > 1);
        let seat = driven_seat(engine, last.as_ref().map(|last| last.seat));
        self.last = seat.map(|seat| Instruments::read(engine, seat, last.as_ref()));
        self.distance += self.last.as_ref().map_or(0.0, |now| now.speed() * DT);
        self.sinks.retain_mut(|sink| match sink {
            Sink::Csv(_, _) if self.last.is_none() => true,
            Sink::Csv(path, writer) => {
                let mut written =
                    writer.write_record(table::row(engine, self.last.as_ref()).into_iter().map(|(_, cell)| cell));
                if engine.ticks().is_multiple_of(TICK_RATE.into()) {
                    written = written.and_then(|()| Ok(writer.flush()?));
                }
                let complain = |why| console.report(Diagnostic::error(format!("{} stops here: {why}", path.display())));
                written.map_err(complain).is_ok()
            }
            Sink::Forza(socket, to) => {
                // A dashboard may come and go, and a lost packet is followed by the next.
                socket.send_to(&forza::packet(engine, self.last.as_ref(), self.distance), *to).ok();
                true
            }
        });
    }
}
