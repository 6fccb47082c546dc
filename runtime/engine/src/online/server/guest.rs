//! One connected player: what they may send, and how far it is believed.

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use skidpad_core::{DT, InstanceId, Motion, TICK_RATE, TICK_SECONDS, Tree};
use skidpad_net::protocol::{Cockpit, Op, Report};
use skidpad_physics::{Hold, Volume};

use super::assemblies::Assemblies;
use super::sharing::Setting;
use crate::Input;
use crate::online::clock::Clock;
use crate::online::cockpit::{driver_input, hear_taps};
use crate::online::track::{Sample, Track};
use crate::stage::Stage;

/// An owner who is silent for this long loses what they own.
const SILENT_TICKS: u64 = 2 * TICK_RATE as u64;
/// Without a report for this long, the server's own physics carries on.
const STALE_TICKS: f64 = 10.0;
/// After this many impossible reports in a row, the owner is put back.
const MOST_REFUSALS: u32 = 20;
/// In metres a second.
const FASTEST: f32 = 1500.0;
const LARGEST_KICK: f32 = 150.0;
/// How much further from its first body another may be reported, in metres.
const LOOSEST_JOINT: f32 = 10.0;

/// Something is near a vehicle if it is within this many metres of it, or that many seconds of its travel.
const NEAR: (f32, f32) = (4.0, 0.12);
/// Ticks between two looks for such things.
const LOOK_EVERY: u64 = 4;
/// How much further it has to get to be far again.
const HYSTERESIS: f32 = 1.3;

/// So many a second, with a second's worth in hand.
pub struct Allowance {
    rate: f64,
    left: f64,
}

impl Allowance {
    fn new(rate: f64) -> Self {
        Self { rate, left: rate }
    }

    fn refill(&mut self, seconds: f64) {
        self.left = (self.left + self.rate * seconds).min(self.rate);
    }

    pub fn spend(&mut self, what: &str) -> Result<(), String> {
        self.left -= 1.0;
        // A stall of the link delivers several seconds at once.
        if self.left < -self.rate { Err(format!("it sent more than {} {what} a second", self.rate)) } else { Ok(()) }
    }
}

pub struct Guest {
    pub player: InstanceId,
    /// It has been sent the tree.
    pub is_welcomed: bool,
    /// How many bytes it may leave unread.
    pub largest_backlog: usize,
    pub messages: Allowance,
    pub reports: Allowance,
    /// For it alone, in this tick.
    pub ops: Vec<Op>,
    /// Controls of what it owns, whose values go with its next motion.
    pub changed_controls: IndexSet<Setting, FxBuildHasher>,
    pub sent_at: FxHashMap<InstanceId, u64>,
    pub has_been_warned_of: bool,
    heard_at: u64,
    last: Report,
    /// Presses of jump and use that no tick has seen yet.
    taps: [bool; 2],
    /// The last that it sent, with that report's tick, and the presses of its buttons likewise.
    cockpit: (Cockpit, u32),
    cockpit_taps: [bool; 3],
    clock: Clock,
    epoch: u32,
    /// Each with the server's tick of its newest sample.
    tracks: FxHashMap<InstanceId, (Track, u64)>,
    refusals: u32,
}

impl Guest {
    pub fn new(player: InstanceId, tick: u64) -> Self {
        let (ops, changed_controls, sent_at, last, taps, clock, tracks) = Default::default();
        let (messages, reports) = (Allowance::new(600.0), Allowance::new(600.0));
        Self {
            player,
            is_welcomed: false,
            largest_backlog: 0,
            messages,
            reports,
            ops,
            changed_controls,
            sent_at,
            has_been_warned_of: false,
            heard_at: tick,
            last,
            taps,
            cockpit: Default::default(),
            cockpit_taps: [false; 3],
            clock,
            epoch: 0,
            tracks,
            refusals: 0,
        }
    }

    pub fn refill(&mut self, seconds: f64) {
        [&mut self.messages, &mut self.reports].into_iter().for_each(|allowance| allowance.refill(seconds));
    }

    pub fn is_present(&self, tick: u64) -> bool {
        tick < self.heard_at + SILENT_TICKS
    }

    /// Ignores its reports until it has heard of what a script has just done.
    pub fn overrule(&mut self) {
        if !matches!(self.ops.last(), Some(Op::Epoch(_))) {
            self.epoch = self.epoch.wrapping_add(1);
            self.ops.push(Op::Epoch(self.epoch));
        }
        self.tracks.clear();
    }

    /// Must come before the rest of the report that has that tick.
    pub fn take_cockpit(&mut self, cockpit: Cockpit, tick: u32) {
        if tick > self.last.tick {
            hear_taps(&mut self.cockpit_taps, self.cockpit.0.buttons, cockpit.buttons);
            self.cockpit = (cockpit, tick);
        }
    }

    /// Takes a report's inputs. Returns whether its motion counts.
    pub fn take_inputs(&mut self, report: Report, tick: u64) -> bool {
        let counts = report.epoch == self.epoch && report.tick > self.last.tick;
        if report.tick > self.last.tick {
            self.clock.hear(report.tick);
            hear_taps(&mut self.taps, self.last.buttons, report.buttons);
            (self.last, self.heard_at) = (report, tick);
        }
        counts
    }

    fn is_possible(&self, tree: &Tree, sample: &Sample, tick: u64) -> bool {
        let (root, motion) = sample[0];
        let (before, seconds): (Motion, f32) = match self.tracks.get(&root) {
            Some((track, since)) => (
                track.newest().1[0].1,
                ((f64::from(self.last.tick) - track.newest().0).min((tick - since) as f64 + 30.0) * TICK_SECONDS)
                    as f32,
            ),
            // The two simulations may be a round trip apart.
            None => (tree.motion(root), 1.0),
        };
        let (speed, old_speed) = (motion.velocity.length(), before.velocity.length());
        let reach =
            2.0 + 1.5 * seconds * if self.tracks.contains_key(&root) { speed.max(old_speed) } else { old_speed + 4.0 };
        let is_attached = |&(part, relative): &(InstanceId, Motion)| {
            relative.frame.position.length()
                < tree.world_frame(part).position.distance(tree.world_frame(root).position) + LOOSEST_JOINT
                && relative.velocity.length() < FASTEST
        };
        speed < (old_speed + LARGEST_KICK).min(FASTEST)
            && motion.frame.position.distance(before.frame.position) < reach
            && sample.iter().all(|(_, motion)| motion.spin.length() < FASTEST)
            && sample[1..].iter().all(is_attached)
    }

    /// Takes the motion of something that it owns. Returns false if it has to be put back.
    pub fn take_sample(&mut self, tree: &Tree, sample: Sample, tick: u64) -> bool {
        if !self.is_possible(tree, &sample, tick) {
            self.refusals += 1;
            return !self.refusals.is_multiple_of(MOST_REFUSALS);
        }
        let (root, own_tick) = (sample[0].0, f64::from(self.last.tick));
        match self.tracks.get_mut(&root) {
            Some((track, since)) => {
                track.add(own_tick, sample);
                *since = tick;
            }
            None => drop(
                self.tracks
                    .insert(root, (Track::new(own_tick, sample, self.clock.now, -1.0, tree.world_frame(root)), tick)),
            ),
        }
        true
    }

    /// Gives the coming tick its inputs, and the motion of what it still owns.
    pub fn act(&mut self, stage: &mut Stage, tree: &Tree, assemblies: &Assemblies, tick: u64) {
        let (player, on_foot) =
            (self.player, stage.players.whereabouts(self.player).filter(|(_, seat)| seat.is_none()));
        let owns = |id| assemblies.owner(id) == Some(player) || on_foot.is_some_and(|(character, _)| character == id);
        let ([forward, right, heading], taps) = (self.last.axes, std::mem::take(&mut self.taps));
        let [jump, interact] = [0, 1].map(|index| taps[index] || self.last.buttons[index].0);
        // Its own machine has played any SpringEffects.
        let input = Input {
            forward: forward.into(),
            right: right.into(),
            jump,
            interact,
            heading: Some(heading),
            has_force_feedback: true,
        };
        stage.players.set_input(self.player, if self.is_present(tick) { input } else { Input::default() });
        let driving = driver_input(&self.cockpit.0, std::mem::take(&mut self.cockpit_taps));
        let is_driving = self.is_present(tick) && self.cockpit.1 == self.last.tick;
        stage.players.set_driver_input(self.player, if is_driving { driving } else { Default::default() });
        let now = self.clock.now;
        self.tracks.retain(|&root, (track, _)| owns(root) && now < track.newest().0 + STALE_TICKS);
        for sample in self.tracks.values_mut().map(|(track, _)| track.advance(now, -1.0)) {
            let hold = hold_for(&sample, stage, tree, assemblies, tick);
            for (id, motion) in sample.into_iter().filter(|&(id, _)| owns(id)) {
                stage.physics.impose(id, motion, hold);
                if stage.physics.is_walker(id) {
                    stage.players.mime(id, motion);
                }
            }
        }
        self.clock.advance();
    }
}

/// Solving an owned vehicle's joints is most of a tick, and its owner has done so already. So it is a puppet, unless it
/// could hit something that the server simulates, or pass a thin part between two ticks.
fn hold_for(sample: &Sample, stage: &mut Stage, tree: &Tree, assemblies: &Assemblies, tick: u64) -> Hold {
    let (root, Motion { frame, velocity, .. }) = sample[0];
    let is_puppet = stage.physics.lead_part(root).is_some() && !stage.physics.is_simulated(root);
    if is_puppet && !(tick + tree.serial(root)).is_multiple_of(LOOK_EVERY) {
        return Hold::Puppet;
    }
    let span = sample.iter().map(|(_, motion)| motion.frame.position.distance(frame.position)).fold(0.0, f32::max);
    let (speed, margin) = (velocity.length(), if is_puppet { 1.0 } else { HYSTERESIS });
    if speed * DT * margin >= span {
        return Hold::Placed;
    }
    let around = Volume::Ball { centre: frame.position, radius: margin * (1.5 * span + NEAR.0 + NEAR.1 * speed) };
    let scene = stage.physics.scene(tree);
    let is_clear = scene.overlaps(around, &|part| assemblies.owner(part).is_none() && scene.is_loose(part)).is_empty();
    if is_clear { Hold::Puppet } else { Hold::Placed }
}
