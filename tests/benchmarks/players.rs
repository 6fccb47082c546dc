//! A server's tick and traffic with 64 and 200 clients driving, over loopback at 150 ms and 5% loss.
//!
//! `cargo bench --bench players`

#[path = "../program/online/link.rs"]
mod link;

use std::rc::Rc;
use std::time::{Duration, Instant};

use skidpad_core::classes::Part;
use skidpad_core::{Class, Transcript};
use skidpad_engine::{Client, Engine, Input, MemoryFiles, Options, Place, Server};

use link::{BadLink, Line};

const MOST_JOINING_TICKS: u32 = 3600;
/// Once all have joined.
const WARM_UP_TICKS: u32 = 240;
const TICKS: u32 = 240;
const MAIN: &str = "local kit = require('@shared/kit') kit.ground()
game.players.spawned:connect(function(player)
    local number = tonumber(player.id) - 1
    local car = kit.car({ at = cframe(number % 8 * 25, 0, number // 8 * 25), source = SOURCE })
    car.model.Script.runContext = 'owner'
    car.seat:sit(player.character.humanoid)
end)";

fn serve(players: usize, script: &str) {
    println!("{players} with {script}");
    let main = MAIN.replace("SOURCE", &format!("'@skidpad/{script}'"));
    let files = MemoryFiles::from_iter([
        ("server/main.luau", main.into_bytes()),
        ("place.toml", b"maxPlayers = 200".to_vec()),
        ("shared/kit.luau", include_bytes!("../api/shared/kit.luau").to_vec()),
    ]);
    let (place, socket) = (Place::from_files("players", files, skidpad::modules()).unwrap(), link::loopback());
    let (mut engine, address) = (
        Engine::start(&place, Rc::new(Transcript::default()), Options::default()).unwrap(),
        socket.local_addr().unwrap(),
    );
    let (mut server, mut now) = (Server::new(&mut engine, Box::new(socket), address, "").unwrap(), Instant::now());
    let mut clients = Vec::from_iter((0..players as u64).map(|seed| {
        let (line, console) = (Rc::<Line>::default(), Rc::new(Transcript::default()));
        (
            Client::join(BadLink::new(seed, line.clone()), &server.invitation, ["Driver", ""], console, now).unwrap(),
            line,
        )
    }));
    let mut joining = 0;
    while clients.iter().any(|((_, own), _)| own.local_player().is_none()) {
        (now, joining) = (now + Duration::from_secs(1) / 60, joining + 1);
        assert!(joining < MOST_JOINING_TICKS, "some could not join");
        for ((client, own), _) in &mut clients {
            client.tick(own, now);
        }
        server.tick(&mut engine, now);
    }
    let (mut times, mut client_times) = (Vec::new(), Vec::new());
    for tick in 0..WARM_UP_TICKS + TICKS {
        now += Duration::from_secs(1) / 60;
        if tick == WARM_UP_TICKS {
            clients
                .iter()
                .for_each(|(_, line)| [&line.bytes_in, &line.bytes_out].into_iter().for_each(|bytes| bytes.set(0)));
            [&mut times, &mut client_times].into_iter().for_each(Vec::clear);
        }
        // All weave alike, with analogue steering that changes in every tick.
        let input = Input { forward: 1.0, right: 0.2 * (f64::from(tick) / 50.0).sin(), ..Input::default() };
        for ((client, own), _) in &mut clients {
            own.local_player().into_iter().for_each(|me| own.set_input(me, input));
            let started = Instant::now();
            client.tick(own, now);
            client_times.push(started.elapsed());
        }
        let started = Instant::now();
        server.tick(&mut engine, now);
        times.push(started.elapsed());
    }
    let tree = engine.tree();
    let is_driven = |&id: &_| {
        tree.class(id) == Class::VehicleSeat
            && !tree.text(id, Part::networkOwner).is_empty()
            && tree.get(id, Part::velocity).length() > 15.0
    };
    let driven = tree.descendants(tree.world()).filter(is_driven).count();
    println!("all had joined after {:.1} s, and {driven} are being driven at speed", f64::from(joining) / 60.0);
    for (side, mut times) in [("server", times), ("client", client_times)] {
        times.sort();
        let [median, slow] = [50, 95].map(|percent| times[times.len() * percent / 100].as_secs_f64() * 1e3);
        println!("{side}'s tick: median {median:.2} ms, 95th percentile {slow:.2} ms");
    }
    let most = |bytes: fn(&Line) -> usize| {
        clients.iter().map(|(_, line)| bytes(line)).max().unwrap() as f64 * 60.0 / f64::from(TICKS) / 1e3
    };
    println!(
        "the most traffic: {:.1} kB/s to a client, {:.1} kB/s from one",
        most(|line| line.bytes_in.get()),
        most(|line| line.bytes_out.get())
    );
    // In a crowd, a few run into each other.
    assert!(driven * 10 >= players * 9);
}

fn main() {
    [(64, "Car"), (64, "Racer"), (200, "Racer")].into_iter().for_each(|(players, script)| serve(players, script));
}
