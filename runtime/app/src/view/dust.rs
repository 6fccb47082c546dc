//! The smoke, dust, spray and sparks that vehicles throw up by themselves.

use glam::Vec3;
use skidpad_core::ground::Material;
use skidpad_core::{Color, DT};
use skidpad_render::{Fade, Particles, Puff};

use super::traffic::{Impact, Traffic, Tread, Vehicle};

const SMOKE: Color = Color::rgb(0.9, 0.9, 0.92);
const SPRAY: Color = Color::rgb(0.93, 0.97, 1.0);
const SPARKS: [Color; 2] = [Color::rgb(1.0, 0.85, 0.5), Color { a: 0.3, ..Color::rgb(1.0, 0.35, 0.05) }];
/// Sizes here are for a wheel of this radius.
const USUAL_RADIUS: f32 = 0.33;

/// One tick's throwing.
pub struct Dust<'a> {
    pub particles: &'a mut Particles,
    pub random: &'a mut fastrand::Rng,
    /// At the end of the tick.
    pub seconds: f32,
    pub gravity: Vec3,
    pub wind: Vec3,
}

fn fading(color: Color, cover: f32, seconds: f32) -> Fade {
    Fade { seconds, colors: [Color { a: cover, ..color }, Color { a: 0.0, ..color }], emission: 0.0 }
}

/// Dry earth hangs in the air. Grass, mud and ice do not.
fn dustiness(material: Material) -> f32 {
    let Color { r, g, b, .. } = material.color;
    let is_green_or_dark = g > r + 0.1 || r + g + b < 0.8;
    if is_green_or_dark { 0.15 * material.looseness } else { material.looseness }
}

impl Dust<'_> {
    /// Throws about `rate` a second from something that moves at `carried`. Each differs by up to `scatter` m/s.
    fn throw(&mut self, rate: f32, carried: Vec3, scatter: f32, puff: Puff, fade: Fade) {
        for _ in 0..(rate * DT + self.random.f32()) as usize {
            let [ago, size, life, turn, x, y, z] = std::array::from_fn(|_| self.random.f32());
            let own = Puff {
                position: puff.position - carried * ago * DT,
                velocity: puff.velocity + (2.0 * Vec3::new(x, y, z) - 1.0) * scatter,
                sizes: puff.sizes.map(|own| own * (0.7 + 0.6 * size)),
                turn,
                ..puff
            };
            self.particles.add_puff(
                self.seconds - ago * DT,
                own,
                Fade { seconds: fade.seconds * (0.6 + 0.6 * life), ..fade },
                None,
            );
        }
    }

    fn cloud(&self, position: Vec3, velocity: Vec3, sizes: [f32; 2]) -> Puff {
        let drag = 2.2;
        Puff {
            position,
            velocity,
            acceleration: (self.wind + Vec3::Y * 0.15 * sizes[1]) * drag,
            drag,
            sizes,
            streak: 0.0,
            turn: 0.0,
        }
    }

    fn grain(&self, position: Vec3, velocity: Vec3, sizes: [f32; 2]) -> Puff {
        Puff { position, velocity, acceleration: self.gravity, drag: 0.6, sizes, streak: 0.0, turn: 0.0 }
    }

    /// The speed that throws something that many metres up, and the seconds until it is down again.
    fn toss(&self, height: f32) -> (Vec3, f32) {
        let pull = self.gravity.length().max(2.0);
        let speed = (2.0 * pull * height).sqrt();
        (Vec3::Y * speed, 2.0 * speed / pull)
    }

    pub fn raise(&mut self, traffic: &Traffic) {
        for vehicle in &traffic.vehicles {
            match vehicle.water {
                Some(level) => self.spray(vehicle, level),
                None => vehicle.treads.iter().for_each(|tread| self.kick_up(tread, vehicle.motion.velocity)),
            }
            if let Some((point, slide)) = vehicle.scrape {
                let spark = Puff { streak: 0.03, ..self.grain(point, 0.6 * slide + Vec3::Y * 2.0, [0.05, 0.03]) };
                self.throw(
                    12.0 * slide.length().min(25.0),
                    slide,
                    2.5,
                    spark,
                    Fade { seconds: 0.4, colors: SPARKS, emission: 1.0 },
                );
            }
        }
        traffic.impacts.iter().filter(|impact| impact.is_splash).take(8).for_each(|impact| self.splash(impact));
    }

    fn kick_up(&mut self, tread: &Tread, velocity: Vec3) {
        let (scale, loose, pace) =
            (tread.radius / USUAL_RADIUS, tread.material.looseness, (velocity.length() / 20.0).min(1.0));
        let from = tread.contact + Vec3::Y * 0.15 * scale;
        if loose < 0.3 {
            // Ice gives too little grip to burn rubber.
            let heat = tread.slide * (2.0 * tread.material.grip - 1.0).clamp(0.0, 1.0);
            let puff = self.cloud(from, 0.3 * velocity + Vec3::Y * scale, [0.5 * scale, 2.8 * scale]);
            return self.throw(45.0 * heat.sqrt(), velocity, 0.7 * scale, puff, fading(SMOKE, 0.08 + 0.2 * heat, 1.5));
        }
        let (earth, stir) = (tread.material.color, (pace * pace + tread.slide).min(1.3) * dustiness(tread.material));
        // A car drags its dust along behind it.
        let puff = self.cloud(from, 0.7 * velocity + Vec3::Y * 0.8 * scale, [0.9 * scale, 4.6 * scale]);
        let puff = Puff { drag: 0.5 * puff.drag, acceleration: 0.5 * puff.acceleration, ..puff };
        self.throw(
            26.0 * stir.sqrt(),
            velocity,
            0.9 * scale,
            puff,
            fading(earth.lerp(SMOKE, 0.45), 0.04 + 0.17 * stir, 2.0),
        );
        let (up, seconds) = self.toss(0.5 * scale);
        let (clod, dark) =
            (self.grain(from, 0.5 * velocity + up, [0.09 * scale; 2]), earth.lerp(Color::rgb(0.1, 0.07, 0.04), 0.45));
        let fade = Fade { seconds, colors: [dark; 2], emission: 0.0 };
        self.throw(loose * (15.0 * pace + 110.0 * tread.slide), velocity, 0.6 * up.y, clod, fade);
    }

    fn spray(&mut self, Vehicle { motion, build, .. }: &Vehicle, level: f32) {
        let (pace, scale) =
            (((motion.velocity.length() - 2.0) / 14.0).clamp(0.0, 1.3), (build.size.x / 2.5).clamp(0.1, 3.0));
        let (up, seconds) = self.toss((0.15 + 0.6 * pace) * scale + 0.08 * motion.velocity.y.min(0.0).powi(2));
        for (side, back) in [(-1.0, -0.2), (1.0, -0.2), (0.0, 0.5)] {
            let from = (motion.frame * (build.middle + build.size * Vec3::new(0.45 * side, 0.0, back)))
                .with_y(level + 0.1 * scale);
            let velocity = 0.55 * motion.velocity.with_y(0.0) + up + motion.frame.right() * side * 0.9 * up.y;
            let drop = self.grain(from, velocity, [0.35 * scale, 1.2 * scale]);
            self.throw(70.0 * pace, motion.velocity, 0.25 * up.y, drop, fading(SPRAY, 0.55, 1.1 * seconds));
        }
    }

    fn splash(&mut self, &Impact { position, speed, size, .. }: &Impact) {
        let (up, seconds) = self.toss((0.12 * speed * size.sqrt()).min(5.0));
        let drop = self.grain(position, 0.8 * up, [0.3 * size, 0.8 * size]);
        self.throw((4.0 * speed).min(50.0) / DT, Vec3::ZERO, 0.45 * up.y, drop, fading(SPRAY, 0.7, seconds));
    }
}
