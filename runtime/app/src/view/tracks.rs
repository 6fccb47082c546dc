//! Skid marks behind sliding tyres, and foam behind boats.

use glam::Vec3;
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, WheelConstraint};
use skidpad_core::{CFrame, Census, Change, Class, Color, InstanceId, Tree, look_rotation};
use skidpad_engine::Engine;
use skidpad_render::Mark;

use super::Scenery;
use super::traffic::sliding;

/// However many marks lie on one spot, they only bring it nearer to this.
const RUBBER: Color = Color::rgb(0.16, 0.155, 0.15);
/// A boat slower than this leaves no foam.
const WAKE_SPEED: f32 = 2.0;
/// A seat further over the water than this is not in a boat.
const HIGHEST_SEAT: f32 = 1.8;
/// A stretch shorter than the first waits, and one longer than the second was a jump.
const LENGTHS: (f32, f32) = (0.4, 6.0);

/// Where a trail has got to, the surface's normal there, and how it looks.
type Stain = (Vec3, Vec3, Mark);

pub struct Tracks {
    wheels: Census,
    seats: Census,
    /// The end of each trail that is being laid.
    ends: FxHashMap<InstanceId, Vec3>,
}

fn mark(width: f32, color: Color, seconds: f32, spread: f32) -> Mark {
    Mark { frame: CFrame::IDENTITY, width, length: 0.0, color, seconds, spread }
}

fn skid(engine: &Engine, scenery: &Scenery, wheel: InstanceId) -> Option<Stain> {
    let [(mount, _), (_, tyre)] = engine.tree().joint_ends(wheel).filter(|ends| scenery.is_moving(ends[1].1))?;
    let share = Some(sliding(engine, wheel).0).filter(|&share| share > 0.0)?;
    let ground: InstanceId = engine.read_live(wheel, WheelConstraint::ground).get()?;
    let hub = engine.tree().world_frame(tyre).position;
    let earth = engine.material_at(ground, hub);
    // Loose ground is furrowed, and takes no rubber.
    let stain = if earth.looseness < 0.3 { RUBBER } else { earth.color.lerp(Color::rgb(0.2, 0.14, 0.08), 0.45) };
    engine.query(|tree, scene| {
        let (size, up) = (tree.get(tyre, Part::size), tree.world_frame(mount).up());
        let hit = scene.raycast(hub, -up * up.y.signum(), size.y, &|part| part == ground)?;
        let color = Color { a: 0.3 + 0.45 * share, ..stain };
        // A mark would not move with its ground.
        (!scenery.is_moving(ground))
            .then(|| (hit.position, hit.normal, mark(size.x.min(size.y * 0.6), color, 40.0, 0.0)))
    })
}

fn wake(engine: &Engine, seat: InstanceId) -> Option<Stain> {
    engine.query(|tree, scene| {
        let (at, speed) = (tree.world_frame(seat).position, tree.get(seat, Part::velocity).length());
        let height = scene.height_over_water(at).filter(|&height| speed > WAKE_SPEED && height < HIGHEST_SEAT)?;
        let is_over_land = scene
            .raycast(at, Vec3::NEG_Y, height.max(0.0), &|part| scene.blocks_walkers(part) && !scene.is_loose(part));
        let color = Color { a: (speed / 20.0).min(0.45), ..Color::rgb(0.95, 0.97, 1.0) };
        is_over_land.is_none().then(|| (at - Vec3::Y * height, Vec3::Y, mark(2.6, color, 3.5, 7.0)))
    })
}

impl Tracks {
    pub fn new(tree: &Tree) -> Self {
        Self {
            wheels: Census::new(tree, Class::WheelConstraint),
            seats: Census::new(tree, Class::VehicleSeat),
            ends: FxHashMap::default(),
        }
    }

    pub fn note(&mut self, tree: &Tree, changes: &[Change]) {
        for change in changes {
            self.wheels.note(tree, change);
            self.seats.note(tree, change);
        }
    }

    /// Ends the trails that are being laid.
    pub fn lift(&mut self) {
        self.ends.clear();
    }

    pub fn after_tick(&mut self, engine: &Engine, scenery: &mut Scenery) {
        let [wheels, seats] = [&self.wheels, &self.seats].map(|census| Vec::from_iter(census.in_world(&engine.tree())));
        let skids = wheels.into_iter().filter_map(|wheel| Some((wheel, skid(engine, scenery, wheel)?)));
        let wakes = seats
            .into_iter()
            .filter(|&seat| scenery.is_moving(seat))
            .filter_map(|seat| Some((seat, wake(engine, seat)?)));
        let (stains, before) = (Vec::from_iter(skids.chain(wakes)), std::mem::take(&mut self.ends));
        for (id, (end, normal, mark)) in stains {
            let start = before.get(&id).copied().unwrap_or(end);
            let length = start.distance(end);
            self.ends.insert(id, if length < LENGTHS.0 { start } else { end });
            if (LENGTHS.0..LENGTHS.1).contains(&length) {
                let frame = CFrame::new(start.midpoint(end) + normal * 0.012, look_rotation(end - start, normal));
                // Patches of foam have soft ends, so they overlap.
                scenery.list.add_mark(Mark {
                    frame,
                    length: length * if mark.spread > 0.0 { 4.0 } else { 1.0 },
                    ..mark
                });
            }
        }
    }
}
