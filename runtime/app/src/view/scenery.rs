//! Keeps a draw list equal to the world, and moves things smoothly between ticks.

use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, Water};
use skidpad_core::{CFrame, Change, Class, Color, InstanceId, LONGEST_SLIDE, Shape, Tree};
use skidpad_render::{DrawList, Finish, Solid};

use super::tethers::Tethers;

/// How solid water looks from straight above.
const WATER_ALPHA: f32 = 0.72;

#[derive(Default)]
pub struct Scenery {
    pub list: DrawList,
    /// What moved in the last tick, from where to where.
    moving: FxHashMap<InstanceId, (CFrame, CFrame)>,
    tethers: Tethers,
    /// A character that is left out.
    hidden: Option<InstanceId>,
}

/// Whether a step from one pose to the next is too long to be motion at `speed`.
pub fn is_teleport(from: CFrame, to: CFrame, speed: f32) -> bool {
    from.position.distance(to.position) > LONGEST_SLIDE + 2.0 * speed * skidpad_core::TICK_SECONDS as f32
}

fn solid_of(tree: &Tree, id: InstanceId) -> Option<Solid> {
    let (finish, shape, size, color, alpha) = match tree.class(id) {
        Class::Water => (Finish::Water, Shape::Block, Water::size, Water::color, WATER_ALPHA),
        class if class.is_a(Class::Part) => (
            Finish::Matte,
            tree.get(id, Part::shape),
            Part::size,
            Part::color,
            1.0 - tree.float(id, Part::transparency),
        ),
        _ => return None,
    };
    let color = tree.get(id, color);
    Some(Solid {
        finish,
        shape,
        frame: tree.world_frame(id),
        size: tree.get(id, size),
        color: Color { a: color.a * alpha, ..color },
    })
}

impl Scenery {
    pub fn new(tree: &Tree) -> Self {
        let mut scenery = Self::default();
        tree.descendants(tree.world()).for_each(|id| scenery.refresh(tree, id));
        scenery
    }

    /// Takes in one tick's changes.
    pub fn apply(&mut self, tree: &Tree, changes: &[Change]) {
        for (id, (_, arrived)) in self.moving.drain() {
            self.list.set_frame((id, 0), arrived);
        }
        self.take_in(tree, changes);
    }

    /// Takes in more changes, and leaves what is moving on its way.
    pub fn take_in(&mut self, tree: &Tree, changes: &[Change]) {
        for change in changes {
            match *change {
                Change::Simulated(id) if tree.is_a(id, Class::Character) => {
                    tree.descendants(id).for_each(|part| self.track(tree, part, id))
                }
                Change::Simulated(id) | Change::Moved(id) => self.track(tree, id, id),
                _ => {}
            }
        }
        // After the moves, which need the poses that the list had.
        for change in changes {
            match *change {
                Change::Ancestry { id, .. } => self.refresh(tree, id),
                Change::Property { id, property } if property.class != Class::Spatial => self.refresh(tree, id),
                _ => {}
            }
        }
    }

    /// Notes the move of `part`, which rides on `carrier`.
    fn track(&mut self, tree: &Tree, part: InstanceId, carrier: InstanceId) {
        let Some(from) = self.list.frame((part, 0)).filter(|_| tree.is_alive(part)) else { return };
        let to = tree.world_frame(part);
        let start = if is_teleport(from, to, super::subject::velocity_of(tree, carrier).length()) { to } else { from };
        self.moving.insert(part, (start, to));
    }

    fn refresh(&mut self, tree: &Tree, id: InstanceId) {
        let is_shown = tree.in_world(id) && !self.hidden.is_some_and(|hidden| tree.contains(hidden, id));
        match is_shown.then(|| solid_of(tree, id)).flatten() {
            Some(solid) => self.list.set((id, 0), solid),
            None => self.list.remove((id, 0)),
        }
        self.tethers.refresh(tree, id, &mut self.list);
    }

    pub fn pose(&mut self, tree: &Tree, progress: f32) {
        for (&id, &(from, to)) in &self.moving {
            self.list.set_frame((id, 0), from.lerp(to, progress));
        }
        self.tethers.pose(tree, &mut self.list);
    }

    pub fn hide(&mut self, tree: &Tree, character: Option<InstanceId>) {
        let before = std::mem::replace(&mut self.hidden, character);
        if before != character {
            for root in before.into_iter().chain(character).filter(|&root| tree.is_alive(root)) {
                tree.descendants(root).for_each(|id| self.refresh(tree, id));
            }
        }
    }
}
