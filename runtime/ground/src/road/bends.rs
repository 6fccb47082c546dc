//! How far a road's surface can curve up from its plane, so that what is well clear of that plane need not be tried.

use glam::Vec3Swizzles;

use super::{Ribbon, step};

/// In metres. Nothing is known for a longer reach.
pub const MOST_REACH: f32 = 4.0;

/// The rates of a segment, for each level metre along its middle.
struct Rates {
    run: f32,
    /// Of its grade, its tilt and its heading.
    sag: f32,
    twist: f32,
    turn: f32,
}

impl Ribbon {
    fn rates(&self, segment: usize) -> Rates {
        let [from, to] = self.ends(segment);
        let run = (to.middle - from.middle).xz().length().max(1e-4);
        let [out, into] = [from.grade, to.grade].map(|grade| grade - (to.middle.y - from.middle.y) / run);
        Rates {
            run,
            sag: 2.0 * (2.0 * out + into).abs().max((out + 2.0 * into).abs()) / run,
            twist: (to.tilt - from.tilt) / run,
            turn: from.forward.perp_dot(to.forward).atan2(from.forward.dot(to.forward)) / run,
        }
    }

    /// For each segment, a generous bound on the surface's second derivative within [`MOST_REACH`] of it.
    pub(super) fn find_bends(&self) -> Vec<f32> {
        let count = self.segments();
        let rates = Vec::from_iter((0..count).map(|segment| self.rates(segment)));
        let mut bends = vec![0.0_f32; count];
        for (segment, own) in rates.iter().enumerate() {
            let (station, before) =
                (&self.stations[segment], &rates[step(segment, -1, count, self.is_closed).unwrap_or(0)]);
            let half_width = station.edges[0][2].max(station.edges[1][2]);
            // On the inside of a corner, everything happens in a shorter way.
            let squeeze = 1.0 / (1.0 - own.turn.abs() * half_width).max(0.05);
            let slope = station.grade.abs() + station.tilt.abs() + own.twist.abs() * half_width;
            let kink =
                ((own.twist - before.twist).abs() + (own.turn - before.turn).abs() * slope * squeeze) * half_width;
            let smooth = own.sag + 2.0 * (own.twist.abs() + own.turn.abs() * slope);
            // A kink is sharp, so it counts in full from a quarter of a metre on.
            let bend = squeeze * squeeze * (smooth + 8.0 * kink);
            for way in [-1, 1] {
                let (mut at, mut left) = (Some(segment), MOST_REACH * squeeze + own.run);
                for _ in 0..count.min(200) {
                    let Some(near) = at.filter(|_| left > 0.0) else { break };
                    bends[near] = bends[near].max(bend);
                    (at, left) = (step(near, way, count, self.is_closed), left - rates[near].run);
                }
            }
        }
        bends
    }
}
