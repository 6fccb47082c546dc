//! QUIC connections. Each side has one stream of messages with their lengths before them, and sends datagrams.

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::{Buf, Bytes, BytesMut};
use quinn_proto::{Connection, ConnectionError, ConnectionHandle, DatagramEvent, Dir, StreamId, TransportConfig};

use crate::protocol::{LARGEST_DATAGRAM, LARGEST_FROM_CLIENT, LARGEST_FROM_SERVER};
use crate::{Identity, Invitation, Link, congestion, identity};

const IDLE_SECONDS: u32 = 10;
/// More packets than this wait for the next call, so that a flood cannot hold up a tick for long.
const MOST_PACKETS: usize = 8192;

/// How long a connection with nothing urgent may go without sending. It is between one tick and two.
const PATIENCE: Duration = Duration::from_millis(25);
/// Messages up to this size are copied together, since QUIC keeps a record of each piece until it has arrived.
const SMALL_MESSAGE: usize = 2048;

/// Enough for a household or a club, and too few for one machine to fill a server.
const MOST_FROM_ONE_ADDRESS: usize = 16;

pub type PeerId = ConnectionHandle;
type Failure = Box<dyn std::error::Error>;

#[derive(Debug)]
pub enum Event {
    Message(Bytes),
    Datagram(Bytes),
    /// With the reason. Nothing follows.
    Closed(String),
}

struct Peer {
    connection: Connection,
    own_stream: Option<StreamId>,
    their_stream: Option<StreamId>,
    unsent: VecDeque<Bytes>,
    /// What follows `unsent`.
    gathered: Vec<u8>,
    /// Until then only something urgent has it send.
    rests_until: Option<Instant>,
    unread: BytesMut,
    is_closed: bool,
}

pub struct Endpoint {
    link: Box<dyn Link>,
    quic: quinn_proto::Endpoint,
    peers: BTreeMap<PeerId, Peer>,
    most_peers: usize,
    largest_message: usize,
    /// While this is false messages are left unread, and so the other side is held back.
    pub is_reading: bool,
}

/// What the addresses of one home have in common. With IPv6, a home is given every ending of 64 bits.
fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => IpAddr::V6((address.to_bits() >> 64 << 64).into()),
        address => address,
    }
}

fn transport(window: u32) -> Arc<TransportConfig> {
    let mut config = TransportConfig::default();
    config.max_concurrent_bidi_streams(0_u8.into()).max_concurrent_uni_streams(1_u8.into());
    config.stream_receive_window(window.into()).receive_window(window.into()).send_window(4 << 20);
    config
        .max_idle_timeout(Some(quinn_proto::VarInt::from_u32(IDLE_SECONDS * 1000).into()))
        .keep_alive_interval(Some(Duration::from_secs(1)));
    // Old motion is better dropped than queued.
    config.datagram_send_buffer_size(16 << 10).datagram_receive_buffer_size(Some(256 << 10));
    config
        .initial_rtt(Duration::from_millis(100))
        .mtu_discovery_config(None)
        .congestion_controller_factory(Arc::new(congestion::Factory));
    Arc::new(config)
}

impl Endpoint {
    fn new(
        link: Box<dyn Link>,
        server: Option<quinn_proto::ServerConfig>,
        most_peers: usize,
        largest_message: usize,
    ) -> Self {
        let quic = quinn_proto::Endpoint::new(Default::default(), server.map(Arc::new), false, None);
        Self { link, quic, peers: BTreeMap::new(), most_peers, largest_message, is_reading: true }
    }

    /// With a new identity. Returns its fingerprint too.
    pub fn server(link: Box<dyn Link>, most_peers: usize) -> Result<(Self, String), Failure> {
        let identity = Identity::generate()?;
        Ok((Self::server_as(link, most_peers, &identity)?, identity.fingerprint()))
    }

    pub fn server_as(link: Box<dyn Link>, most_peers: usize, identity: &Identity) -> Result<Self, Failure> {
        let mut config = identity.server_config()?;
        config.transport_config(transport(256 << 10));
        Ok(Self::new(link, Some(config), most_peers, LARGEST_FROM_CLIENT))
    }

    /// Messages can be sent at once. They wait until the server has proved itself.
    pub fn client(link: Box<dyn Link>, invitation: &Invitation, now: Instant) -> Result<(Self, PeerId), Failure> {
        let (mut config, mut endpoint) =
            (identity::client_config(invitation)?, Self::new(link, None, 1, LARGEST_FROM_SERVER));
        config.transport_config(transport(4 << 20));
        let (id, connection) = endpoint.quic.connect(now, config, invitation.address, identity::SERVER_NAME)?;
        endpoint.add(id, connection);
        Ok((endpoint, id))
    }

    fn add(&mut self, id: PeerId, connection: Connection) {
        let (own_stream, their_stream, unsent, gathered, rests_until, unread, is_closed) = Default::default();
        self.peers.insert(
            id,
            Peer { connection, own_stream, their_stream, unsent, gathered, rests_until, unread, is_closed },
        );
    }

    fn has_room_for(&self, address: IpAddr) -> bool {
        let neighbours = self
            .peers
            .values()
            .filter(|peer| !peer.is_closed && household(peer.connection.remote_address().ip()) == household(address));
        self.peers.len() < self.most_peers
            && (address.to_canonical().is_loopback() || neighbours.count() < MOST_FROM_ONE_ADDRESS)
    }

    fn take_packet(&mut self, now: Instant, from: SocketAddr, packet: &[u8]) {
        let mut reply = Vec::new();
        let transmit = match self.quic.handle(now, from, None, None, packet.into(), &mut reply) {
            None => None,
            Some(DatagramEvent::ConnectionEvent(id, event)) => {
                return if let Some(peer) = self.peers.get_mut(&id) {
                    peer.connection.handle_event(event);
                };
            }
            Some(DatagramEvent::Response(transmit)) => Some(transmit),
            // A forged address gets no further than this, and costs no memory.
            Some(DatagramEvent::NewConnection(incoming))
                if incoming.may_retry() && !incoming.remote_address_validated() =>
            {
                self.quic.retry(incoming, &mut reply).map_err(|error| self.quic.ignore(error.into_incoming())).ok()
            }
            Some(DatagramEvent::NewConnection(incoming)) if !self.has_room_for(from.ip()) => {
                Some(self.quic.refuse(incoming, &mut reply))
            }
            Some(DatagramEvent::NewConnection(incoming)) => match self.quic.accept(incoming, now, &mut reply, None) {
                Ok((id, connection)) => return self.add(id, connection),
                Err(error) => error.response,
            },
        };
        transmit.into_iter().for_each(|transmit| self.link.send(now, transmit.destination, &reply[..transmit.size]));
    }

    /// What has come since the last call.
    pub fn receive(&mut self, now: Instant) -> Vec<(PeerId, Event)> {
        let (mut packet, mut events) = ([0; 2048], Vec::new());
        for _ in 0..MOST_PACKETS {
            let Some((length, from)) = self.link.receive(now, &mut packet) else { break };
            self.take_packet(now, from, &packet[..length]);
        }
        for (&id, peer) in &mut self.peers {
            if peer.connection.poll_timeout().is_some_and(|due| due <= now) {
                peer.connection.handle_timeout(now);
            }
            peer.read(now, self.is_reading.then_some(self.largest_message), &mut |event| events.push((id, event)));
        }
        events
    }

    /// Sends what is due, as far as the link allows.
    pub fn flush(&mut self, now: Instant) {
        let mut packet = Vec::new();
        self.peers.retain(|&id, peer| {
            if !peer.is_closed && peer.rests_until.is_some_and(|end| now < end) {
                return true;
            }
            peer.write();
            let mut packets = 0;
            while let Some(transmit) = peer.connection.poll_transmit(now, 1, &mut packet) {
                self.link.send(now, transmit.destination, &packet[..transmit.size]);
                packet.clear();
                packets += 1;
            }
            let is_busy = packets > 2 || !peer.unsent.is_empty() || peer.connection.is_handshaking();
            peer.rests_until = (!is_busy).then(|| now + PATIENCE);
            // Its id may be used again once quinn hears that it is drained, so its end has to be reported first.
            if peer.connection.is_drained() && !peer.is_closed {
                return true;
            }
            while let Some(event) = peer.connection.poll_endpoint_events() {
                self.quic.handle_event(id, event).into_iter().for_each(|event| peer.connection.handle_event(event));
            }
            !peer.connection.is_drained()
        });
    }

    /// It arrives whole, and in order.
    pub fn send(&mut self, id: PeerId, message: Bytes) {
        self.send_soon(id, &message);
        self.peers.get_mut(&id).into_iter().for_each(|peer| peer.rests_until = None);
    }

    /// Like [`Endpoint::send`], but it may wait a tick to share a packet.
    pub fn send_soon(&mut self, id: PeerId, message: &Bytes) {
        let Some(peer) = self.peers.get_mut(&id).filter(|peer| !peer.is_closed) else { return };
        peer.gathered.extend((message.len() as u32).to_be_bytes());
        if message.len() <= SMALL_MESSAGE {
            peer.gathered.extend_from_slice(message);
        } else {
            peer.unsent.extend([std::mem::take(&mut peer.gathered).into(), message.clone()]);
        }
    }

    /// It may be lost or overtaken. One that is too large for a packet goes as a message.
    pub fn send_datagram(&mut self, id: PeerId, datagram: Bytes) {
        if datagram.len() > LARGEST_DATAGRAM {
            return self.send(id, datagram);
        }
        if let Some(peer) = self.peers.get_mut(&id) {
            peer.connection.datagrams().send(datagram, true).ok();
            peer.rests_until = None;
        }
    }

    /// No [`Event::Closed`] follows on this side.
    pub fn close(&mut self, id: PeerId, now: Instant, reason: &str) {
        self.peers.get_mut(&id).into_iter().for_each(|peer| peer.close(now, reason));
    }

    /// Those that are not closed, whether or not they have said anything.
    pub fn peers(&self) -> impl Iterator<Item = PeerId> {
        self.peers.iter().filter(|(_, peer)| !peer.is_closed).map(|(&id, _)| id)
    }

    /// Whether every connection has ended, and the other sides have had time to hear so.
    pub fn is_drained(&self) -> bool {
        self.peers.is_empty()
    }

    /// Bytes of messages that the other side has not made room for.
    pub fn backlog(&self, id: PeerId) -> usize {
        self.peers.get(&id).map_or(0, |peer| peer.unsent.iter().map(|bytes| bytes.len() + size_of::<Bytes>()).sum())
    }

    pub fn round_trip(&self, id: PeerId) -> Duration {
        self.peers.get(&id).map(|peer| peer.connection.rtt()).unwrap_or_default()
    }
}

impl Peer {
    fn close(&mut self, now: Instant, reason: &str) {
        self.connection.close(now, 0_u8.into(), reason.chars().take(200).collect::<String>().into());
        (self.is_closed, self.unsent, self.unread) = (true, VecDeque::new(), BytesMut::new());
        self.gathered = Vec::new();
    }

    fn read(&mut self, now: Instant, largest: Option<usize>, report: &mut impl FnMut(Event)) {
        let mut ending = None;
        while let Some(event) = self.connection.poll() {
            if let quinn_proto::Event::ConnectionLost { reason } = event {
                ending = Some(explain(reason));
            }
        }
        if self.is_closed {
            return;
        }
        std::iter::from_fn(|| self.connection.datagrams().recv())
            .for_each(|datagram| report(Event::Datagram(datagram)));
        self.their_stream = self.their_stream.or_else(|| self.connection.streams().accept(Dir::Uni));
        if let Some((stream, largest)) = self.their_stream.zip(largest) {
            if let Ok(mut chunks) = self.connection.recv_stream(stream).read(true) {
                std::iter::from_fn(|| chunks.next(usize::MAX).ok().flatten())
                    .for_each(|chunk| self.unread.extend_from_slice(&chunk.bytes));
                _ = chunks.finalize();
            }
            while let Some(length) = self.unread.first_chunk().map(|bytes| u32::from_be_bytes(*bytes) as usize) {
                if length > largest {
                    let reason = format!("a message of {length} bytes is over the limit of {largest}");
                    self.close(now, &reason);
                    ending = Some(reason);
                } else if self.unread.len() >= 4 + length {
                    self.unread.advance(4);
                    report(Event::Message(self.unread.split_to(length).freeze()));
                } else {
                    break;
                }
            }
        }
        if let Some(reason) = ending {
            self.is_closed = true;
            report(Event::Closed(reason));
        }
    }

    fn write(&mut self) {
        if !self.gathered.is_empty() {
            self.unsent.push_back(Bytes::copy_from_slice(&self.gathered));
            self.gathered.clear();
            self.gathered.shrink_to(SMALL_MESSAGE);
        }
        if self.connection.is_handshaking() {
            return;
        }
        self.own_stream = self.own_stream.or_else(|| self.connection.streams().open(Dir::Uni));
        while let Some((stream, first)) = self.own_stream.zip(self.unsent.front_mut()) {
            match self.connection.send_stream(stream).write_chunks(std::slice::from_mut(first)) {
                Ok(written) if written.chunks == 1 => drop(self.unsent.pop_front()),
                _ => return,
            }
        }
    }
}

fn explain(error: ConnectionError) -> String {
    let text = match error {
        ConnectionError::ApplicationClosed(close) => String::from_utf8_lossy(&close.reason).into_owned(),
        ConnectionError::TimedOut => format!("there was no answer for {IDLE_SECONDS} s"),
        ConnectionError::TransportError(error) => error.reason.replace("unexpected error: ", ""),
        other => other.to_string(),
    };
    // It goes to a terminal.
    text.replace(char::is_control, " ")
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;
    use std::rc::Rc;

    use super::*;

    /// Each packet's sender, addressee and bytes.
    type Air = Rc<RefCell<Vec<(SocketAddr, SocketAddr, Vec<u8>)>>>;

    /// A link in memory, so that a client can have any address.
    struct Radio(SocketAddr, Air);

    impl Link for Radio {
        fn send(&mut self, _: Instant, to: SocketAddr, packet: &[u8]) {
            self.1.borrow_mut().push((self.0, to, packet.to_vec()));
        }

        fn receive(&mut self, _: Instant, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
            let (from, _, packet) = self.1.borrow_mut().extract_if(.., |(_, to, _)| *to == self.0).next()?;
            buffer[..packet.len()].copy_from_slice(&packet);
            Some((packet.len(), from))
        }
    }

    /// How many of 20 clients get in, when each has the address that `address_of` gives for its number.
    fn admitted(address_of: impl Fn(u16) -> String) -> usize {
        let (air, mut now) = (Air::default(), Instant::now());
        let radio = |address: String| Box::new(Radio(address.parse().unwrap(), air.clone()));
        let (mut server, fingerprint) = Endpoint::server(radio("192.0.2.1:1".into()), 100).unwrap();
        let invitation = Invitation { address: "192.0.2.1:1".parse().unwrap(), fingerprint: Some(fingerprint) };
        let mut clients = Vec::from_iter(
            (1..=20).map(|number| Endpoint::client(radio(address_of(number)), &invitation, now).unwrap().0),
        );
        for _ in 0..10 {
            now += Duration::from_millis(30);
            for endpoint in clients.iter_mut().chain([&mut server]) {
                endpoint.receive(now);
                endpoint.flush(now);
            }
        }
        server.peers().count()
    }

    #[test]
    fn one_home_cannot_fill_a_server() {
        assert_eq!(admitted(|number| format!("198.51.100.7:{number}")), MOST_FROM_ONE_ADDRESS);
        assert_eq!(admitted(|number| format!("[2001:db8::{number}]:1")), MOST_FROM_ONE_ADDRESS);
        assert_eq!(admitted(|number| format!("198.51.100.{number}:1")), 20);
        assert_eq!(admitted(|number| format!("127.0.0.1:{number}")), 20);
    }
}
