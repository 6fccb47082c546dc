//! Playing on a server.

mod copying;
mod files;
mod following;
mod owning;

use std::rc::Rc;
use std::time::Instant;

use glam::Vec3;
use skidpad_core::classes::VehicleSeat;
use skidpad_core::{Class, Console, InstanceId, LogReader, Post, Recipient, TICK_SECONDS, Type};
use skidpad_net::protocol::{
    Bodies, Cockpit, FromClient, FromServer, LARGEST_FROM_CLIENT, Letter, Op, PROTOCOL, Report, encode, encoded_size,
};
use skidpad_net::{Endpoint, Event, Invitation, Link, PeerId};
use skidpad_physics::Hold;

use super::{cockpit, pack, unpack};
use crate::{Engine, MemoryFiles, Options, Place};

/// After a longer stall, its scripts' clock skips to the server's.
const MOST_TICKS_BEHIND: u64 = 6;

pub struct Client {
    endpoint: Endpoint,
    server: PeerId,
    files: Rc<files::ServedFiles>,
    copy: copying::Copy,
    owned: owning::Owned,
    following: following::Following,
    log: LogReader,
    epoch: u32,
    /// How many reports have been sent, and the buttons in the last.
    reports: u32,
    buttons: [(bool, u8); 2],
    cockpit: Cockpit,
    /// Why the connection has ended.
    pub ending: Option<String>,
    sea_lag: f64,
}

impl Client {
    /// The engine is empty until [`Engine::local_player`] says that the server has let it in. Its scripts run under
    /// the default limits, whatever the server's are.
    pub fn join(
        link: Box<dyn Link>,
        invitation: &Invitation,
        [name, password]: [&str; 2],
        console: Rc<dyn Console>,
        now: Instant,
    ) -> Result<(Self, Engine), String> {
        let (mut endpoint, server) = Endpoint::client(link, invitation, now).map_err(|why| why.to_string())?;
        endpoint.send(server, PROTOCOL.as_bytes().to_vec().into());
        endpoint.send(server, encode(&FromClient::Hello { name: name.into(), password: password.into() }));
        let files = Rc::new(files::ServedFiles::default());
        let place = Place::from_files("Skidpad", MemoryFiles::default(), MemoryFiles::default())
            .and_then(|place| place.through(files.clone()));
        let mut engine = place
            .and_then(|place| Engine::start_as(&place, console, Options::default(), true))
            .map_err(|why| why.to_string())?;
        engine.stage.borrow_mut().requests.is_online = true;
        let (copy, owned, following, buttons) = Default::default();
        Ok((
            Self {
                endpoint,
                server,
                files,
                copy,
                owned,
                following,
                log: engine.open_log(),
                epoch: 0,
                reports: 0,
                buttons,
                cockpit: Cockpit::default(),
                ending: None,
                sea_lag: 0.0,
            },
            engine,
        ))
    }

    /// In place of [`Engine::tick`].
    pub fn tick(&mut self, engine: &mut Engine, now: Instant) {
        self.listen(engine, now);
        if let Some(me) = engine.local_player().filter(|_| self.ending.is_none()) {
            self.following.round_trip = self.endpoint.round_trip(self.server).as_secs_f64() / TICK_SECONDS;
            if self.following.clock.now > (engine.ticks() + MOST_TICKS_BEHIND) as f64 {
                engine.set_clock(self.following.clock.now as u64);
            }
            let scripts = engine.with_stage(|stage, tree| {
                stage.physics.set_sea_time(tree, self.following.clock.now * TICK_SECONDS - self.sea_lag);
                self.owned.update(tree, &mut stage.physics, &mut self.copy, me);
                let character = stage.players.whereabouts(me).map(|(character, _)| character);
                self.following
                    .advance(tree, stage, &self.owned, |id| Some(id) == character || self.owned.parts.contains(&id));
                self.owned.scripts(tree, &*self.files)
            });
            if let Some(client) = &engine.client {
                client.run_as_owner(scripts);
            }
            engine.read_log(&self.log, |_, _| ());
            engine.tick();
            engine.read_log(&self.log, |tree, changes| self.owned.note(tree, changes));
            self.report(engine, me);
        }
        self.endpoint.flush(now);
    }

    /// Tells the server. Call it again, a little later each time, until it returns true.
    pub fn leave(&mut self, now: Instant) -> bool {
        self.endpoint.receive(now);
        self.endpoint.close(self.server, now, "they quit");
        self.endpoint.flush(now);
        self.endpoint.is_drained()
    }

    fn end(&mut self, now: Instant, reason: String) {
        self.endpoint.close(self.server, now, &reason);
        self.ending.get_or_insert(reason);
    }

    fn listen(&mut self, engine: &mut Engine, now: Instant) {
        let mut has_new_files = false;
        for (_, event) in self.endpoint.receive(now) {
            let message = match event {
                Event::Message(bytes) | Event::Datagram(bytes) => FromServer::decode(&bytes),
                Event::Closed(reason) => Err(reason),
            };
            match message {
                Ok(FromServer::Files(changes)) => match self.files.update(changes) {
                    Ok(()) => has_new_files = true,
                    Err(reason) => self.end(now, reason),
                },
                Ok(FromServer::SeaLag(seconds)) => self.sea_lag = if seconds.abs() < 1e12 { seconds } else { 0.0 },
                Ok(FromServer::Welcome { place, player, tick }) => {
                    engine.place.name = place.replace(char::is_control, " ");
                    engine.set_clock(tick.into());
                    self.following.clock.hear(tick);
                    engine.with_stage(|stage, tree| {
                        self.copy
                            .instance(tree, player)
                            .filter(|&id| tree.class(id) == Class::Player)
                            .map(|me| stage.players.set_local(me))
                    });
                }
                Ok(FromServer::Ops { tick, ops }) => {
                    ops.iter().for_each(|op| self.take_op(engine, tick, op));
                    let lent = self.copy.take_lent(&engine.tree());
                    lent.into_iter().for_each(|(script, id)| engine.scripts.lend(script, id));
                }
                Ok(FromServer::Letter(letter)) => {
                    let post = self.open(engine, &letter);
                    engine.inbox.extend(post);
                }
                Ok(FromServer::Moving { tick, things }) => {
                    self.following.clock.hear(tick);
                    things.iter().for_each(|bodies| self.follow(engine, tick, bodies));
                }
                Err(reason) => self.end(now, reason),
            }
        }
        // The client's scripts first, so that they hear of what is doomed before it goes.
        engine.client.iter().chain([&engine.scripts]).for_each(skidpad_script::Runtime::deliver);
        if has_new_files {
            engine.reload();
        }
    }

    fn follow(&mut self, engine: &Engine, tick: u32, bodies: &Bodies) {
        let tree = engine.tree();
        let sample = unpack(&tree, bodies, |number| self.copy.instance(&tree, number));
        sample.into_iter().for_each(|sample| self.following.add(&tree, &engine.stage.borrow(), tick, sample));
    }

    fn take_op(&mut self, engine: &Engine, tick: u32, op: &Op) {
        if let Op::Rest(bodies) = op {
            return self.follow(engine, tick, bodies);
        }
        engine.with_stage(|stage, tree| match *op {
            Op::Epoch(epoch) => self.epoch = epoch,
            Op::Jump(ref bodies) => {
                let Some(sample) = unpack(tree, bodies, |number| self.copy.instance(tree, number)) else { return };
                let (root, first) = sample[0];
                self.following.fence(root, tick);
                if tree.class(root) == Class::Character {
                    tree.pivot_to(root, first.frame);
                }
                stage.sync(tree);
                for (index, (id, motion)) in sample.into_iter().enumerate() {
                    stage.physics.impose(
                        id,
                        if index == 0 { motion } else { first.carry(motion) },
                        if self.owned.parts.contains(&id) { Hold::Placed } else { Hold::Puppet },
                    );
                }
            }
            Op::Push { part, impulse, at, is_twist } => {
                let sound = |vector: [f32; 3]| Type::Vector.check(Vec3::from(vector).into(), tree).ok()?.get::<Vec3>();
                let Some((part, impulse)) =
                    self.copy.instance(tree, part).filter(|&id| tree.is_a(id, Class::Part)).zip(sound(impulse))
                else {
                    return;
                };
                let at = at.and_then(sound).map(|offset| tree.world_frame(part).position + offset);
                if is_twist {
                    stage.physics.apply_angular_impulse(tree, part, impulse)
                } else {
                    stage.physics.apply_impulse(tree, part, impulse, at)
                }
            }
            _ if self.owned.holds_back(tree, &self.copy, op) => {}
            _ => {
                if let Op::Place(number, None, _) = *op {
                    self.copy.instance(tree, number).into_iter().for_each(|id| self.following.fence(id, tick));
                }
                self.copy.apply(tree, op);
            }
        })
    }

    fn open(&self, engine: &Engine, letter: &Letter) -> Option<Post> {
        let tree = engine.tree();
        let arguments = letter.arguments.iter().map(|token| token.map(|datum| self.copy.value(&tree, datum))).collect();
        Some(Post { remote: self.copy.instance(&tree, letter.remote)?, to: Recipient::Everyone, arguments })
            .filter(|post| post.argument_types(&tree).is_ok())
    }

    fn report(&mut self, engine: &Engine, me: InstanceId) {
        let (tree, stage) = (engine.tree(), &mut *engine.stage.borrow_mut());
        stage.requests.pushes.clear();
        for prompt in stage.players.used_prompts.drain(..).filter_map(|prompt| self.copy.number(prompt)) {
            self.endpoint.send(self.server, encode(&FromClient::Trigger(prompt)));
        }
        for post in stage.requests.posts.drain(..) {
            let Some(remote) = self.copy.number(post.remote).filter(|_| tree.is_alive(post.remote)) else { continue };
            let arguments = post
                .arguments
                .iter()
                .map(|token| token.map(|value| skidpad_core::Datum::of(value, |id| self.copy.number(id))))
                .collect();
            let message = encode(&FromClient::Letter(Letter { remote, arguments }));
            if !tree.is_a(post.remote, Class::UnreliableRemote) {
                self.endpoint.send(self.server, message)
            } else {
                self.endpoint.send_datagram(self.server, message)
            }
        }

        let (input, whereabouts) = (stage.players.effective_input(me), stage.players.whereabouts(me));
        cockpit::press(&mut self.buttons, [input.jump, input.interact]);
        let seat = whereabouts.and_then(|(_, seat)| seat).filter(|&seat| tree.is_a(seat, Class::VehicleSeat));
        let axes = [
            input.forward as f32,
            seat.map_or(input.right as f32, |seat| tree.float(seat, VehicleSeat::steer)),
            input.heading.unwrap_or(f32::NAN),
        ];
        let on_foot = Vec::from_iter(whereabouts.filter(|(_, seat)| seat.is_none()).map(|(character, _)| character));
        let awake = self.owned.assemblies.iter().filter(|leads| leads.iter().any(|&lead| stage.physics.is_awake(lead)));
        let (mut moving, mut room) = (
            Vec::from_iter(
                [&on_foot].into_iter().chain(awake).filter_map(|leads| pack(&tree, leads, |id| self.copy.number(id))),
            ),
            LARGEST_FROM_CLIENT - 64,
        );
        moving.retain(|bodies| room.checked_sub(encoded_size(bodies)).map(|left| room = left).is_some());
        self.reports += 1;
        let report = Report { tick: self.reports, epoch: self.epoch, axes, buttons: self.buttons, moving };
        let message = match seat {
            Some(seat) => {
                cockpit::read_seat(&mut self.cockpit, &tree, seat);
                FromClient::Driving(report, self.cockpit)
            }
            None => FromClient::Report(report),
        };
        self.endpoint.send_datagram(self.server, encode(&message));
    }
}
