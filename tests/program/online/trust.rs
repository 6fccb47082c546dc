//! A server with clients that do not play by the rules.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::{CFrame, Datum, Motion, Severity, Token, Transcript};
use skidpad_engine::Client;
use skidpad_net::protocol::{FromClient, Letter, PROTOCOL, Report, encode};
use skidpad_net::{Endpoint, Event, Invitation, PeerId};

use super::link::{BadLink, loopback};
use super::{Party, find, position};

/// A client that says whatever a test has it say.
struct Rogue {
    endpoint: Endpoint,
    server: PeerId,
    heard: Vec<u8>,
    ending: Option<String>,
}

impl Rogue {
    fn connect(party: &Party) -> Self {
        let (endpoint, server) = Endpoint::client(Box::new(loopback()), &party.server.invitation, party.now).unwrap();
        Self { endpoint, server, heard: Vec::new(), ending: None }
    }

    fn join(party: &mut Party) -> Self {
        let mut rogue = Self::connect(party);
        rogue.say(PROTOCOL.as_bytes());
        rogue.say(&encode(&FromClient::Hello { name: "Rogue".into(), password: String::new() }));
        rogue.tick(party, 30);
        rogue
    }

    fn say(&mut self, bytes: &[u8]) {
        self.endpoint.send(self.server, bytes.to_vec().into());
    }

    fn tick(&mut self, party: &mut Party, ticks: u32) {
        for _ in 0..ticks {
            for (_, event) in self.endpoint.receive(party.now) {
                match event {
                    Event::Closed(reason) => self.ending = Some(reason),
                    Event::Message(bytes) | Event::Datagram(bytes) => self.heard.extend(bytes),
                }
            }
            self.endpoint.flush(party.now);
            party.tick(1);
        }
    }

    #[track_caller]
    fn expect_ending(&mut self, party: &mut Party, phrase: &str) {
        _ = (0..900).any(|_| {
            self.tick(party, 1);
            self.ending.is_some()
        });
        assert!(
            self.ending.as_ref().is_some_and(|reason| reason.contains(phrase)),
            "{:?} has no {phrase}",
            self.ending
        );
    }
}

fn number(party: &Party, path: &str) -> u64 {
    party.host.engine.tree().serial(find(&party.host.engine.tree(), path))
}

fn letter(party: &Party, arguments: Vec<Token<Datum>>) -> Vec<u8> {
    encode(&FromClient::Letter(Letter { remote: number(party, "Remote"), arguments })).into()
}

#[test]
fn each_misdeed_ends_that_one_connection_with_a_reason() {
    let mut party = Party::new("kit.ground() world:add('Remote')", &[]);
    party.join("Ada");
    let misdeeds = [
        (vec![vec![200, 1, 2]], "malformed"),
        (vec![vec![0; 100_000]], "over the limit"),
        (vec![letter(&party, vec![Token::Close])], "not whole"),
        (
            vec![letter(
                &party,
                [Token::Open, Token::Plain(Datum::Number(1.0))].into_iter().cycle().take(9000).collect(),
            )],
            "more than 8 deep",
        ),
        (vec![letter(&party, vec![Token::Plain(Datum::Number(f64::NAN))])], "finite"),
        (vec![letter(&party, Vec::new()); 5000], "more than 600 messages a second"),
    ];
    for (messages, phrase) in misdeeds {
        let mut rogue = Rogue::join(&mut party);
        messages.iter().for_each(|message| rogue.say(message));
        rogue.expect_ending(&mut party, phrase);
    }
    let mut old = Rogue::connect(&party);
    old.say(b"skidpad 0.abcdef");
    old.expect_ending(&mut party, "use the same version");
    Rogue::connect(&party).expect_ending(&mut party, "did not say hello");
    party.run("kit.equal(#game.players:list(), 1) game.players.Ada:kick('bye')");
    party.until(|party| party.guests[0].client.ending.as_deref() == Some("you were kicked: bye"));
}

#[test]
fn a_client_that_stops_reading_is_dropped() {
    let mut party = Party::new("kit.ground() world:add('Remote')", &[]);
    party.join("Ada");
    let mut rogue = Rogue::join(&mut party);
    rogue.endpoint.is_reading = false;
    party.run("local rogue = game.players.Rogue while rogue.parent do world.Remote:fireClient(rogue, string.rep('x', 60000)) task.wait() end");
    rogue.expect_ending(&mut party, "too far behind");
    assert_eq!(party.guests[0].client.ending, None);
}

#[test]
fn a_wrong_password_a_full_server_and_a_wrong_fingerprint_are_refused() {
    let mut party = Party::with_password("kit.ground()", &[("place.toml", "maxPlayers = 1")], "sesame");
    let endings = ["", "open", "sesame", "sesame"].map(|password| {
        let index = party.join_with("Ada", password);
        party.guests[index].client.ending.clone().unwrap_or_default()
    });
    assert_eq!(
        endings,
        [
            "the server needs a password; give it with --password",
            "the password is wrong",
            "",
            "the server is full, with 1 players"
        ]
    );

    let forged = Invitation { fingerprint: Some("0".repeat(64)), ..party.server.invitation.clone() };
    let (mut client, mut engine) = Client::join(
        BadLink::new(9, Rc::default()),
        &forged,
        ["Eve", "sesame"],
        Rc::new(Transcript::default()),
        party.now,
    )
    .unwrap();
    for _ in 0..300 {
        party.tick(1);
        client.tick(&mut engine, party.now);
    }
    assert!(client.ending.unwrap().contains("fingerprint is not the invitation's"));
}

#[test]
fn a_client_gets_nothing_of_the_servers_code() {
    let main = "kit.ground() --SECRET\n world:add('Script', { code = '--SECRET', runContext = 'owner' }) game.server:add('StringValue', { value = 'SECRET' })
        world:add('LocalScript', { source = 'res://server/own.luau' }) world:add('Script', { source = 'shared/../server/own.luau', runContext = 'owner' })
        world:add('MeshPart', { mesh = 'server/own.luau' })";
    let mut party = Party::new(
        main,
        &[("server/own.luau", "--SECRET"), ("shared/open.luau", "return 'PUBLIC'"), ("tests/a.luau", "--SECRET")],
    );
    let mut rogue = Rogue::join(&mut party);
    party.run("world.Script.code = '--SECRET too'");
    rogue.tick(&mut party, 60);
    let heard = String::from_utf8_lossy(&rogue.heard);
    assert!(heard.contains("PUBLIC") && !heard.contains("SECRET"));
}

#[test]
fn a_client_moves_only_its_own_and_only_so_far() {
    let main = "kit.ground() kit.loose({ name = 'Crate', position = vec3(5, 0.5, 0) })
        world:add('Remote', { accepts = 'number' }).onServerPlayer:connect(print)
        world:add('Part', { position = vec3(0, 1, 90) }):add('ProximityPrompt').triggered:connect(print)";
    let mut party = Party::new(main, &[("client/main.luau", "world.Crate.name = 'Mine' world.Mine:destroy()")]);
    party.join("Ada");
    let mut rogue = Rogue::join(&mut party);
    let starts = ["Crate", "Ada", "Rogue"].map(|name| position(&party.host.engine, name));
    let mut claim = |party: &mut Party, first: u32, shifts: [f32; 3]| {
        for tick in first..first + 15 {
            let at = |index: usize| Motion::still(CFrame::at(starts[index] + Vec3::Z * shifts[index])).into();
            let moving = ["Crate", "Ada", "Rogue"]
                .iter()
                .enumerate()
                .map(|(index, name)| vec![(number(party, name), at(index))])
                .collect();
            rogue.say(&encode(&FromClient::Report(Report { tick, moving, axes: [f32::NAN; 3], ..Report::default() })));
            rogue.tick(party, 1);
        }
        [0, 1, 2]
            .map(|index| position(&party.host.engine, ["Crate", "Ada", "Rogue"][index]).distance(starts[index]) > 0.2)
    };
    assert_eq!(claim(&mut party, 1, [1.0, 1.0, 300.0]), [false; 3]);
    assert_eq!(claim(&mut party, 16, [1.0; 3]), [false, false, true]);

    let prompt = party
        .host
        .engine
        .tree()
        .descendants(party.host.engine.tree().world())
        .find(|&id| party.host.engine.tree().name(id) == "ProximityPrompt")
        .unwrap();
    rogue.say(&encode(&FromClient::Trigger(party.host.engine.tree().serial(prompt))));
    [Datum::Text("Ada".into()), Datum::Number(7.0)]
        .into_iter()
        .for_each(|datum| rogue.say(&letter(&party, vec![Token::Plain(datum)])));
    rogue.tick(&mut party, 10);
    party.host.expect(Severity::Warning, "a message from Rogue was dropped: World.Remote argument 1 must be number");
    assert_eq!(party.host.printed(), "Rogue 7");
}
