//! Keeps a draw list equal to the world, and moves things smoothly between ticks.

use std::rc::Rc;
use std::sync::Arc;

use glam::Vec3;
use rustc_hash::FxHashMap;
use skidpad_core::classes::{Part, Water};
use skidpad_core::ground::{Material, Materials};
use skidpad_core::mesh::Meshes;
use skidpad_core::waves::SeaState;
use skidpad_core::{CFrame, Change, Class, Color, InstanceId, LONGEST_SLIDE, Shape, Tree};
use skidpad_ground::Landscape;
use skidpad_render::{DrawList, Dress, Finish, Solid, roughness_of};

use super::lighting::Lights;
use super::tethers::Tethers;

/// What stands in for a model that cannot be read.
const PLACEHOLDER: Color = Color::rgb(1.0, 0.1, 0.8);

pub struct Scenery {
    pub list: DrawList,
    /// What moved in the last tick, from where to where.
    moving: FxHashMap<InstanceId, (CFrame, CFrame)>,
    tethers: Tethers,
    lights: Lights,
    meshes: Rc<dyn Meshes>,
    /// A character that is left out.
    hidden: Option<InstanceId>,
    materials: Arc<Materials>,
}

/// Whether a step from one pose to the next is too long to be motion at `speed`.
pub fn is_teleport(from: CFrame, to: CFrame, speed: f32) -> bool {
    from.position.distance(to.position) > LONGEST_SLIDE + 2.0 * speed * skidpad_core::TICK_SECONDS as f32
}

fn is_wheel(tree: &Tree, part: InstanceId) -> bool {
    let is_axle = |joint| matches!(tree.class(joint), Class::WheelConstraint | Class::HingeConstraint);
    !tree.get(part, Part::anchored) && tree.joints_on(part).any(is_axle)
}

/// How a part or water looks.
pub fn solid_of(tree: &Tree, meshes: &dyn Meshes, id: InstanceId) -> Option<Solid> {
    let (frame, class) = (tree.world_frame(id), tree.class(id));
    if class == Class::Water {
        let (size, color) = (tree.get(id, Water::size), tree.get(id, Water::color));
        return Some(Solid {
            finish: Finish::Water,
            shape: Shape::Block,
            mesh: None,
            frame,
            size,
            color,
            surface: Vec3::ZERO,
        });
    }
    let (shape, mut color) = (class.is_a(Class::Part) && !class.is_ground())
        .then(|| (tree.get(id, Part::shape), tree.get(id, Part::color)))?;
    let mut surface =
        Vec3::from([Part::roughness, Part::metallic, Part::emission].map(|number| tree.float(id, number)));
    let mesh = (class == Class::MeshPart).then(|| meshes.of_part(tree, id));
    if let Some(None) = mesh {
        (color, surface) = (PLACEHOLDER, Vec3::new(1.0, 0.0, 0.2));
    }
    color.a *= 1.0 - tree.float(id, Part::transparency);
    let is_round = matches!(shape, Shape::Ball | Shape::Cylinder);
    let finish = if is_round && is_wheel(tree, id) {
        Finish::Wheel
    } else if tree.get(id, Part::grid) {
        Finish::Ruled
    } else {
        Finish::Plain
    };
    Some(Solid { finish, shape, mesh: mesh.flatten(), frame, size: tree.get(id, Part::size), color, surface })
}

impl Scenery {
    pub fn new(tree: &Tree, meshes: Rc<dyn Meshes>) -> Self {
        let (list, moving, tethers) = Default::default();
        let mut scenery =
            Self { list, moving, tethers, lights: Lights::new(tree), meshes, hidden: None, materials: Arc::default() };
        tree.descendants(tree.world()).for_each(|id| scenery.refresh(tree, id));
        scenery
    }

    /// Where something is in this frame, which is between two ticks.
    pub fn drawn_position(&self, tree: &Tree, id: InstanceId) -> Vec3 {
        let is_part = |&part: &InstanceId| tree.is_a(part, Class::Part);
        let part = [id].into_iter().chain(tree.ancestors(id)).chain(tree.descendants(id)).find(is_part);
        let lag = part.and_then(|part| Some(self.list.frame((part, 0))?.position - tree.world_frame(part).position));
        tree.pivot(id).position + lag.unwrap_or_default()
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
            self.lights.note(tree, change);
            match *change {
                Change::Property { id, property } if property.class.parent() == Some(Class::Constraint) => {
                    self.tethers.refresh(tree, id, &mut self.list)
                }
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
        match is_shown.then(|| solid_of(tree, &*self.meshes, id)).flatten() {
            Some(mut solid) => {
                let dress = self.dress(tree, id, &mut solid);
                self.list.set_dressed((id, 0), solid, dress)
            }
            None => self.list.remove((id, 0)),
        }
        self.tethers.refresh(tree, id, &mut self.list);
        // A joint can make a wheel of a part.
        let ends = (is_shown && tree.is_a(id, Class::Constraint)).then(|| tree.joint_ends(id)).flatten();
        ends.into_iter().flatten().for_each(|(_, part)| self.refresh(tree, part));
    }

    /// A part's material and texture, which also set what it has left at the default.
    fn dress(&self, tree: &Tree, id: InstanceId, solid: &mut Solid) -> Dress {
        if !tree.is_a(id, Class::Part) || tree.class(id) == Class::MeshPart {
            return Dress::default();
        }
        let (material, texture) =
            (self.materials.get(tree.text(id, Part::material)), self.meshes.texture(tree.text(id, Part::texture)));
        let under =
            if texture.is_some() { Material { color: Color::rgb(1.0, 1.0, 1.0), ..material } } else { material };
        solid.color = Color { a: solid.color.a, ..tree.color_on(id, &under) };
        if solid.surface.x == roughness_of(&Material::PLAIN) {
            solid.surface.x = roughness_of(&material);
        }
        Dress { look: material.look, texture: texture.map(|picture| (picture, tree.float(id, Part::textureSize))) }
    }

    /// Follows Terrains, Roads and materials.
    pub fn show_ground(&mut self, tree: &Tree, landscape: &Landscape) {
        self.list.ground =
            landscape.solids().filter(|&(id, _)| tree.in_world(id) && tree.get(id, Part::transparency) < 1.0).collect();
        if std::mem::replace(&mut self.materials, landscape.materials.clone()) != landscape.materials {
            tree.descendants(tree.world())
                .filter(|&id| tree.is_a(id, Class::Part))
                .for_each(|id| self.refresh(tree, id));
        }
    }

    /// Sets the sky, the lamps and the waves of a place that is not running, once everything is posed.
    pub fn light(&mut self, tree: &Tree, eye: Vec3, seconds: f64) {
        self.list.seconds = seconds as f32;
        self.lights.shine(tree, eye, &|water| SeaState::of(tree, water).waves(seconds), &mut self.list);
    }

    /// The same for one that is, as it was that many seconds before its last tick.
    pub(super) fn light_running(&mut self, engine: &skidpad_engine::Engine, eye: Vec3, ago: f32) {
        self.lights.shine(&engine.tree(), eye, &|water| engine.waves(water).later(-ago), &mut self.list);
    }

    pub fn is_moving(&self, part: InstanceId) -> bool {
        self.moving.contains_key(&part)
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
