//! A real server or client, whose other side says anything. They are joined in memory.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};
use std::rc::Rc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant};

use serde::Serialize;
use serde::de::DeserializeOwned;
use skidpad_core::Transcript;
use skidpad_engine::{Client, Engine, Server};
use skidpad_net::protocol::{FromClient, FromServer, PROTOCOL, encode};
use skidpad_net::{Endpoint, Event, Invitation, Link, PeerId};

const ADDRESS: SocketAddr = SocketAddr::new(IpAddr::V4(Ipv4Addr::LOCALHOST), 1);
const PLACE: &[u8] =
    b"world:add('Part', { size = vec3(99, 1, 99), position = vec3(0, -0.5, 0) }):add('ProximityPrompt')
    local remote = world:add('Remote')
    remote.onServerPlayer:connect(function(_, ...) remote:fireAllClients(...) end)
    local seat = world:add('VehicleSeat', { anchored = false, position = vec3(0, 1, 3) })
    local wheel = world:add('Part', { anchored = false, shape = 'cylinder', position = vec3(2, 1, 3) })
    world:add('WheelConstraint', { attachment0 = seat:add('Attachment'), attachment1 = wheel:add('Attachment') })
    game.players.spawned:connect(function(player) seat:sit(player.character.humanoid) end)";

struct Wire(Sender<Vec<u8>>, Receiver<Vec<u8>>);

fn wires() -> [Box<Wire>; 2] {
    let (there, back) = (channel(), channel());
    [Wire(there.0, back.1), Wire(back.0, there.1)].map(Box::new)
}

impl Link for Wire {
    fn send(&mut self, _: Instant, _: SocketAddr, packet: &[u8]) {
        self.0.send(packet.to_vec()).ok();
    }

    fn receive(&mut self, _: Instant, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        let packet = self.1.try_recv().ok()?;
        buffer[..packet.len()].copy_from_slice(&packet);
        Some((packet.len(), ADDRESS))
    }
}

/// As many whole messages as the bytes start with.
fn split<T: Serialize + DeserializeOwned>(mut bytes: &[u8]) -> Vec<Vec<u8>> {
    let next = || postcard::take_from_bytes::<T>(bytes).ok().map(|(message, rest)| (message, bytes = rest).0);
    std::iter::from_fn(next).take(24).map(|message| encode(&message).into()).collect()
}

/// Says `greeting` at once and then `messages` one a tick, while `tick` runs the real side. Returns the answers.
fn talk(mut fake: Endpoint, greeting: &[Vec<u8>], messages: &[Vec<u8>], mut tick: impl FnMut(Instant)) -> Vec<Vec<u8>> {
    let (mut now, mut heard) = (Instant::now(), Vec::new());
    let mut say = |messages: &[Vec<u8>], ticks: u32| {
        for peer in Vec::<PeerId>::from_iter(fake.peers()) {
            messages.iter().for_each(|message| fake.send(peer, message.clone().into()));
        }
        for _ in 0..ticks {
            now += Duration::from_millis(17);
            for (_, event) in fake.receive(now) {
                heard.extend(if let Event::Message(bytes) = event { Some(bytes.to_vec()) } else { None });
            }
            fake.flush(now);
            tick(now);
        }
    };
    say(&[], 4);
    say(greeting, 5);
    messages.chunks(1).for_each(|message| say(message, 1));
    say(&[], 3);
    heard
}

fn tell_a_server(messages: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let ([near, far], mut engine) = (wires(), crate::start(&[(crate::MAIN, PLACE)]).unwrap());
    let mut server = Server::new(&mut engine, near, ADDRESS, "").unwrap();
    let (fake, _) = Endpoint::client(far, &server.invitation, Instant::now()).unwrap();
    let hello = encode(&FromClient::Hello { name: "Ada".into(), password: String::new() });
    let heard =
        talk(fake, &[PROTOCOL.as_bytes().to_vec(), hello.into()], messages, |now| server.tick(&mut engine, now));
    assert_eq!(server.log[0], "Ada joined");
    heard
}

fn tell_a_client(messages: &[Vec<u8>]) -> Engine {
    thread_local! {
        static WELCOME: Vec<Vec<u8>> = tell_a_server(&[]);
    }
    let [near, far] = wires();
    let (fake, fingerprint) = Endpoint::server(far, 1).unwrap();
    let invitation = Invitation { address: ADDRESS, fingerprint: Some(fingerprint) };
    let (mut client, mut engine) =
        Client::join(near, &invitation, ["Ada", ""], Rc::<Transcript>::default(), Instant::now()).unwrap();
    WELCOME.with(|welcome| talk(fake, welcome, messages, |now| client.tick(&mut engine, now)));
    engine
}

/// An even first byte sends the rest to a server that has let a driver in, and an odd one to that driver's client.
pub fn messages(bytes: &[u8]) -> bool {
    let Some((side, rest)) = bytes.split_first() else { return false };
    match if side % 2 == 0 { split::<FromClient>(rest) } else { split::<FromServer>(rest) } {
        messages if messages.is_empty() => false,
        messages if side % 2 == 0 => !tell_a_server(&messages).is_empty(),
        messages => tell_a_client(&messages).local_player().is_some(),
    }
}
