//! A loopback socket behind a seeded bad connection.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::net::{SocketAddr, UdpSocket};
use std::rc::Rc;
use std::time::{Duration, Instant};

use skidpad_net::{Link, bind};

/// Each way: 75 ms, give or take 10, and one packet in twenty is lost.
const DELAY_MICROS: std::ops::Range<u64> = 65_000..85_000;
const LOSS: f64 = 0.05;
/// What IP and UDP add to a packet.
const HEADERS: usize = 28;

#[derive(Default)]
pub struct Line {
    pub is_cut: Cell<bool>,
    pub bytes_in: Cell<usize>,
    pub bytes_out: Cell<usize>,
}

/// By when each is due.
type Queue = BTreeMap<(Instant, u64), (SocketAddr, Vec<u8>)>;

pub struct BadLink {
    socket: UdpSocket,
    random: fastrand::Rng,
    line: Rc<Line>,
    /// Outwards and inwards.
    queues: [Queue; 2],
}

pub fn loopback() -> UdpSocket {
    bind("127.0.0.1:0".parse().unwrap()).unwrap()
}

impl BadLink {
    pub fn new(seed: u64, line: Rc<Line>) -> Box<Self> {
        Box::new(Self { socket: loopback(), random: fastrand::Rng::with_seed(seed), line, queues: Default::default() })
    }

    fn queue(&mut self, way: usize, now: Instant, address: SocketAddr, packet: &[u8]) {
        if self.random.f64() >= LOSS && !self.line.is_cut.get() {
            let due = now + Duration::from_micros(self.random.u64(DELAY_MICROS));
            self.queues[way].insert((due, self.random.u64(..)), (address, packet.to_vec()));
        }
    }

    fn due(&mut self, way: usize, now: Instant) -> Option<(SocketAddr, Vec<u8>)> {
        self.queues[way].first_entry().filter(|entry| entry.key().0 <= now).map(|entry| entry.remove())
    }
}

impl Link for BadLink {
    fn send(&mut self, now: Instant, to: SocketAddr, packet: &[u8]) {
        self.line.bytes_out.update(|bytes| bytes + packet.len() + HEADERS);
        self.queue(0, now, to, packet);
    }

    fn receive(&mut self, now: Instant, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        while let Some((to, packet)) = self.due(0, now) {
            self.socket.send_to(&packet, to).unwrap();
        }
        while let Ok((length, from)) = self.socket.recv_from(buffer) {
            self.line.bytes_in.update(|bytes| bytes + length + HEADERS);
            self.queue(1, now, from, &buffer[..length]);
        }
        let (from, packet) = self.due(1, now)?;
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), from))
    }
}
