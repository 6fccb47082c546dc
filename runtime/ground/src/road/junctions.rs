//! Roads that meet at one level. The later one takes the earlier's surface, and each opens its side to the other.

use glam::{Vec2, Vec3};

use super::{Ribbon, Spot, Station, step};
use crate::{Bounds, ease};

/// Roads that are further apart in height, in metres, cross as a bridge.
const HEADROOM: f32 = 2.5;
/// The stations over which a road goes back to its own height: at least, and more for each root of a metre that it was moved.
const RAMP: (f32, f32) = (24.0, 45.0);
/// Metres that the later road lies under the earlier, so that wheels are on the one that is seen.
const UNDER: f32 = 0.005;

/// One road among all.
struct Own<'a> {
    roads: &'a [Ribbon],
    place: usize,
}

impl Own<'_> {
    /// Whether two distances along it are far enough apart to be different stretches.
    fn are_apart(&self, first: f32, second: f32, width: f32) -> bool {
        let (road, apart) = (&self.roads[self.place], (first - second).abs());
        (if road.is_closed { apart.min(road.length - apart) } else { apart }) > 30.0 + 4.0 * width
    }

    /// Its stations that have another stretch nearby.
    fn suspects(&self) -> Vec<usize> {
        let road = &self.roads[self.place];
        let others = Vec::from_iter(
            self.roads.iter().enumerate().filter(|(_, other)| other.bounds().column().meets(&road.bounds())),
        );
        let runs = road.index.runs().filter(|(run, bounds)| {
            let own = &road.stations[run.start];
            others.iter().any(|&(place, other)| {
                let is_other = |its: std::ops::Range<usize>| {
                    place != self.place || self.are_apart(own.distance, other.stations[its.start].distance, own.width)
                };
                other.index.meeting(bounds.column()).any(is_other)
            })
        });
        let mut stations =
            Vec::from_iter(runs.flat_map(|(run, _)| (run.start..=run.end).map(|index| index % road.stations.len())));
        stations.dedup();
        stations
    }

    /// The other stretches that are within `reach` of a point of `station`, each with whether it is the earlier.
    fn others_at(&self, station: &Station, point: Vec3, reach: f32) -> Vec<(Spot, bool)> {
        let mut found = Vec::new();
        for (place, other) in self.roads.iter().enumerate() {
            // Ground can only be at one height.
            let are_both_on_ground = other.style.follows_terrain && self.roads[self.place].style.follows_terrain;
            for segment in other.stretches(point, Bounds::around(point, reach).column()) {
                let (spot, distance) = (other.locate(segment, point), other.stations[segment].distance);
                let is_level = (spot.height() - point.y).abs() < HEADROOM * if are_both_on_ground { 1.6 } else { 1.0 };
                let is_other = place != self.place || self.are_apart(station.distance, distance, station.width);
                if is_level && is_other && spot.offset.abs() < spot.edge + reach && spot.overshoot < reach + 0.5 {
                    found.push((spot, (place, distance) < (self.place, station.distance)));
                }
            }
        }
        found
    }

    fn joined(&self) -> Option<Ribbon> {
        let (road, suspects) = (&self.roads[self.place], self.suspects());
        if suspects.is_empty() {
            return None;
        }
        let (count, mut stations) = (road.stations.len(), road.stations.clone());
        // What has to be added to a station's height and tilt.
        let mut changes = vec![None::<Vec2>; count];
        for &index in &suspects {
            let (own, station) = (&road.stations[index], &mut stations[index]);
            let mut earlier = self
                .others_at(own, own.middle, own.width / 2.0 + 1.5)
                .into_iter()
                .filter(|(_, is_earlier)| *is_earlier);
            changes[index] = earlier.next().map(|(spot, _)| {
                Vec2::new(spot.height() - UNDER - own.middle.y, spot.slope().dot(own.forward.perp()) - own.tilt)
            });
            station.is_junction = self.others_at(own, own.middle, 0.5).iter().any(|(spot, _)| spot.overshoot < 0.1);
            for side in 0..2 {
                let beside = own.place(Vec2::X * (own.edges[side][0] + 0.7) * (2.0 * side as f32 - 1.0));
                station.is_open[side] = self.others_at(own, beside, 0.6).iter().any(|(spot, _)| spot.overshoot == 0.0);
                if station.is_open[side] {
                    (station.kerb[side], station.barrier[side]) = (0.0, false);
                }
            }
        }
        let mut add = |index: usize, change: Vec2| {
            stations[index].middle.y += change.x;
            stations[index].tilt += change.y;
        };
        for (index, change) in changes.iter().enumerate().filter_map(|(index, change)| Some((index, (*change)?))) {
            add(index, change);
            for way in [-1, 1] {
                let at = |steps: usize| step(index, way * steps as isize, count, road.is_closed);

                // It leaves at the junction's own slope, so that there is no kink.
                let rate = step(index, -way, count, road.is_closed)
                    .and_then(|inner| changes[inner])
                    .map_or(0.0, |inner| change.x - inner.x);
                let longest = (RAMP.0 + RAMP.1 * (change.x.abs() + 20.0 * rate.abs()).sqrt()).min(200.0) as usize;
                let ramp = (1..longest)
                    .find(|&steps| at(steps).is_some_and(|other| changes[other].is_some()))
                    .unwrap_or(longest);
                for (steps, other) in (1..ramp).filter_map(|steps| Some((steps as f32, at(steps)?))) {
                    let left = ease(ramp as f32, 0.0, steps);
                    add(other, change * left + Vec2::X * (rate * steps * left * left));
                }
            }
        }
        Some(Ribbon::new(stations, road.is_closed, road.style))
    }
}

/// `roads` are in the order that they were made.
pub fn join(roads: &mut [Ribbon]) {
    for place in 0..roads.len() {
        if let Some(joined) = (Own { roads, place }).joined() {
            roads[place] = joined;
        }
    }
}
