//! What one wheel does by itself in a substep: it meets edges and round things, leans on walls, and presses loose ground.

use glam::Vec3;
use skidpad_core::InstanceId;
use smallvec::SmallVec;

use super::chassis::{Chassis, Twist};
use super::ground::Press;
use super::surroundings::{Firmness, Neighbour, Surroundings};
use super::suspension::Stop;
use super::sweep::{Contact, Disc};
use super::wheel::Wheel;
use super::{SUBSTEP, SUBSTEPS};

/// A wheel this near to a part, in radii, touches it.
pub const TOUCH_GAP: f32 = 0.03;
/// Of a wheel that lies on its side.
const SIDEWALL_FRICTION: f32 = 0.5;

/// What is the same for all wheels in a substep.
pub struct Moment<'a> {
    pub surroundings: &'a Surroundings,
    /// Into the tick.
    pub seconds: f32,
    pub mean_load: f32,
}

pub type Touching = SmallVec<[InstanceId; 2]>;

impl Wheel {
    /// Adds `neighbour` to what it touches in this tick, if both can touch.
    #[inline]
    pub fn touch(&self, neighbour: &Neighbour, touching: &mut Touching) {
        if self.build.can_touch && neighbour.can_touch && !touching.contains(&neighbour.part) {
            touching.push(neighbour.part);
        }
    }

    /// The ground and the wall that matter most, each with its neighbour. It can drop by `slack`.
    pub fn meet(
        &self,
        disc: &Disc,
        moment: &Moment,
        slack: f32,
        touching: &mut Touching,
    ) -> [Option<(Contact, usize)>; 2] {
        let (mut firmest, touch_gap) = ([None::<(Contact, usize)>; 2], TOUCH_GAP * disc.radius);
        for piece in &moment.surroundings.pieces[self.pieces.clone()] {
            let contacts = moment.surroundings.meet(piece, disc, moment.seconds, slack + touch_gap);
            let neighbour = &moment.surroundings.neighbours[piece.neighbour];
            for mut contact in [contacts.ground, contacts.wall].into_iter().flatten() {
                if contact.depth > -touch_gap {
                    self.touch(neighbour, touching);
                }
                match piece.firmness {
                    Firmness::Phantom => continue,
                    Firmness::Obstacle if contact.is_ground => {
                        contact =
                            Contact { depth: contact.depth * contact.normal.dot(disc.up), is_ground: false, ..contact }
                    }
                    _ => {}
                }
                let kept = &mut firmest[usize::from(!contact.is_ground)];
                if kept.is_none_or(|(kept, _)| contact.depth > kept.depth) {
                    *kept = Some((contact, piece.neighbour));
                }
            }
        }
        firmest
    }

    pub fn turn_over(&mut self) {
        self.state.travel = -self.position() * self.state.side;
        (self.state.side, self.state.is_continuous) = (-self.state.side, false);
        self.suspension.turn_over();
    }

    /// Presses on a wall, which the spring cannot give way to.
    pub fn lean_on(
        &mut self,
        chassis: &mut Chassis,
        moment: &Moment,
        (contact, wall): (Contact, &Neighbour),
        arm: Vec3,
        rubs: bool,
        presses: &mut Vec<Press>,
    ) {
        let velocity = chassis.velocity.at(arm) - wall.velocity_at(chassis.centre + arm, moment.seconds);
        let speed = -(velocity + chassis.acceleration.at(arm) * SUBSTEP).dot(contact.normal);
        // The wall is taken to stand still for the tick, so a light one must be pushed no harder than would get it clear.
        let mass = self.sprung_mass + self.build.mass.mass();
        let (stop, mass) = match wall.mass / 12.0 {
            light if light < mass => (Stop::new(light, self.build.radius / 2.0), light),
            _ => (self.stop, mass),
        };
        let (depth, mobility) = (contact.depth + speed * SUBSTEP, self.mobility[0].max(self.mobility[1]));
        self.state.wall_force = stop.force(depth, speed, self.state.wall_force, mobility);
        let mut force = contact.normal * self.state.wall_force;
        if rubs {
            let stopping =
                velocity.reject_from_normalized(contact.normal) * (0.5 * mass.min(1.0 / self.mobility[1]) / SUBSTEP);
            force -= stopping.clamp_length_max(SIDEWALL_FRICTION * self.state.wall_force);
        }
        chassis.load.add_scaled(Twist::of_force(force, arm), 1.0);
        Press::add(presses, (wall, moment.seconds), self.build.joint, chassis.centre + arm, force, 0.0);
        if rubs {
            self.state.report.ground = Some(wall.part);
            self.state.report.load += self.state.wall_force / SUBSTEPS as f32;
        }
    }

    /// The mass that loose ground has to have at least, for this wheel not to shake it.
    pub fn felt_mass(&self) -> f32 {
        let mass = self.sprung_mass + self.build.mass.mass();
        // The tread alone is as stiff as this.
        let gain = (self.suspension.gain_per_tick() / mass).max(0.6);
        mass * gain / (1.0 + gain)
    }
}
