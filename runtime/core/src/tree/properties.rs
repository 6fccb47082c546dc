//! Reading and writing properties, and keeping track of references between instances.

use std::sync::Arc;

use glam::Vec3;
use smallvec::SmallVec;

use super::{Change, InstanceId, Tree, TreeError};
use crate::classes::{Instance, Part, Road, Terrain, VehicleSeat};
use crate::ground::{Material, check_points};
use crate::{Access, Class, Color, FromValue, MemberId, Prop, Property, Shape, Type, Value};

fn density_for(mass: f64, shape: Shape, size: Vec3) -> f64 {
    (mass / f64::from(shape.volume(size))).clamp(f64::MIN_POSITIVE, f64::MAX)
}

/// Replaces those of a new instance's properties that stand for others: a part's `mass`, and a seat's pedals.
pub fn settle_properties<A>(class: Class, properties: &mut SmallVec<A>)
where
    A: smallvec::Array<Item = (&'static Property, Value)>,
{
    let given = |properties: &[(&Property, Value)], member: MemberId| {
        properties.iter().find(|(property, _)| property.id == member).map(|(_, value)| value.clone())
    };
    let mut settled = Vec::new();
    if let Some(mass) = given(properties, Part::mass).and_then(|mass| mass.get()) {
        let [shape, size] =
            [(Part::shape.id, Part::shape.slot), (Part::size.id, Part::size.slot)].map(|(member, slot)| {
                given(properties, member).unwrap_or_else(|| class.defaults()[usize::from(slot)].clone())
            });
        settled
            .extend(shape.get().zip(size.get()).map(|(shape, size)| (Part::density, density_for(mass, shape, size))));
    }
    if class.is_ground() {
        properties.retain(|(property, _)| property.id != Part::anchored);
    }
    if class == Class::VehicleSeat {
        let pedals = [VehicleSeat::throttle, VehicleSeat::accelerator, VehicleSeat::brake];
        match pedals.map(|input| given(properties, input.id).and_then(|value| value.get::<f64>())) {
            [None, None, None] => {}
            [Some(throttle), None, None] => {
                settled.extend([(pedals[1], throttle.max(0.0)), (pedals[2], (0.0 - throttle).max(0.0))])
            }
            [_, accelerator, brake] => settled.push((pedals[0], accelerator.unwrap_or(0.0) - brake.unwrap_or(0.0))),
        }
    }
    for (prop, value) in settled {
        properties.retain(|(property, _)| property.id != prop && property.id != Part::mass);
        properties.extend(prop.id.property().map(|property| (property, value.into())));
    }
}

impl Tree {
    /// A stored property. The instance must be of the property's class.
    #[inline(always)]
    pub fn get<T: FromValue>(&self, id: InstanceId, prop: Prop<T>) -> T {
        debug_assert!(self.is_a(id, prop.id.class));
        self.slot(id, prop.slot).get().expect("a slot holds its declared type")
    }

    /// A stored number, at the precision that geometry uses.
    #[inline]
    pub fn float(&self, id: InstanceId, prop: Prop<f64>) -> f32 {
        self.get(id, prop) as f32
    }

    pub fn text(&self, id: InstanceId, prop: Prop<Arc<str>>) -> &str {
        self.slot(id, prop.slot).as_str().unwrap_or_default()
    }

    #[inline]
    pub fn slot(&self, id: InstanceId, slot: u8) -> &Value {
        self.nodes.slot_of(self.node(id), slot)
    }

    /// The engine's own write, which may set read-only properties. A destroyed instance ignores it.
    #[inline]
    pub fn put<T: FromValue>(&mut self, id: InstanceId, prop: Prop<T>, value: T) {
        if self.is_alive(id) {
            self.write_slot(id, prop.id, prop.slot, value.into());
        }
    }

    /// Records a result of the simulation that its [`Change::Simulated`] entry already covers.
    #[inline]
    pub fn put_simulated(&mut self, id: InstanceId, prop: Prop<Vec3>, value: Vec3) {
        match self.nodes.velocity_mut(id, prop.slot) {
            Some(Value::Vector(stored)) => *stored = value,
            Some(stored) => *stored = value.into(),
            None => {}
        }
    }

    /// Writes what every machine works out for itself, so that it is not logged, and so not sent.
    pub fn put_unlogged<T: FromValue>(&mut self, id: InstanceId, prop: Prop<T>, value: T) {
        if let Some(slots) = self.nodes.slots_mut(id) {
            slots[usize::from(prop.slot)] = value.into();
        }
    }

    /// Any property that the tree knows; nil for a live one.
    pub fn read(&self, id: InstanceId, property: &Property) -> Value {
        match (property.access, property.id) {
            (Access::Stored(slot), _) => self.slot(id, slot).clone(),
            (Access::Live, _) => Value::Nil,
            (Access::Derived, Instance::className) => Value::Choice(self.class(id).name()),
            (Access::Derived, Instance::parent) => self.parent(id).into(),
            (Access::Derived, Part::mass) => self.mass(id).into(),
            (Access::Derived, pose) => self.read_pose(id, pose),
        }
    }

    /// Returns `value` in its stored form if a script may write it to `property`.
    #[inline]
    pub fn check(&self, property: &Property, value: Value) -> Result<Value, TreeError> {
        if property.read_only {
            return Err(TreeError::ReadOnly);
        }
        let value = property.ty.check(value, self).map_err(TreeError::BadValue)?;
        if let Value::Instance(target) = value {
            self.expect_alive(target)?;
        }
        if property.id == Road::points {
            check_points(&Vec::from_iter(value.items().iter().filter_map(Value::get))).map_err(TreeError::BadValue)?;
        }
        Ok(value)
    }

    /// A checked write. If it is refused, nothing has changed.
    #[inline]
    pub fn write(&mut self, id: InstanceId, property: &Property, value: Value) -> Result<(), TreeError> {
        self.expect_alive(id)?;
        let value = self.check(property, value)?;
        if property.id == Part::anchored && self.class(id).is_ground() && value == Value::Bool(false) {
            return Err(TreeError::BadValue("is always true".into()));
        }
        match (property.access, property.id) {
            (Access::Stored(slot), _) => {
                self.write_slot(id, property.id, slot, value);
                match property.id {
                    written if written.class == Class::VehicleSeat => self.link_pedals(id, written),
                    written if written == Terrain::heightmap => self.put(id, Terrain::sculpted, None),
                    written if written == Terrain::materialMap => self.put(id, Terrain::painted, None),
                    _ => {}
                }
            }
            (_, Instance::parent) => self.set_parent(id, value.get())?,
            (_, Part::mass) => {
                let mass = value.get().unwrap_or(1.0);
                self.put(id, Part::density, density_for(mass, self.get(id, Part::shape), self.get(id, Part::size)));
            }
            (_, pose) => self.write_pose(id, pose, &value),
        }
        Ok(())
    }

    /// [`Tree::write`] for the commonest case, without building a [`Value`]. Returns whether the number was new, or
    /// nothing if this is another case, or one to refuse.
    #[inline]
    pub fn write_number(&mut self, id: InstanceId, property: &Property, number: f64) -> Option<bool> {
        let (Access::Stored(slot), Type::Number(range), false) = (property.access, &property.ty, property.read_only)
        else {
            return None;
        };
        let slots = self.nodes.slots_mut(id).filter(|_| range.contains(number))?;
        let has_changed = slots.set_number(usize::from(slot), number)?;
        if has_changed {
            self.log.push(Change::Property { id, property: property.id });
        }
        if property.id.class == Class::VehicleSeat {
            self.link_pedals(id, property.id);
        }
        Some(has_changed)
    }

    /// Takes a stored value from a server, read-only or not. One that does not fit is left out.
    pub fn adopt(&mut self, id: InstanceId, slot: u8, value: Value) -> Option<()> {
        let property = self.is_alive(id).then(|| self.class(id).stored().get(usize::from(slot)))??;
        let is_sound = value.get().is_none_or(|target| self.is_alive(target))
            && !(self.class(id) == Class::Game && property.read_only);
        let value = property.ty.check(value, self).ok().filter(|_| is_sound)?;
        self.write_slot(id, property.id, slot, value);
        Some(())
    }

    /// Takes a pose from a server. Other parts inside it stay, since their poses come too.
    pub fn adopt_frame(&mut self, id: InstanceId, world: crate::CFrame) {
        if self.world_frame(id) != world {
            self.simulate_to(id, world);
            self.log.push(Change::Moved(id));
        }
    }

    /// The same for a pose that is relative to what it is in.
    pub fn adopt_local_frame(&mut self, id: InstanceId, local: crate::CFrame) {
        self.simulate_to(id, self.parent_frame(id) * local);
        (self.nodes[id].local, self.nodes[id].local_is_known) = (local, true);
        self.log.push(Change::Moved(id));
    }

    #[inline]
    fn write_slot(&mut self, id: InstanceId, property: MemberId, slot: u8, value: Value) {
        if *self.slot(id, slot) != value {
            self.store(id, slot, value);
            self.log.push(Change::Property { id, property });
            if property == Part::velocity || property == Part::angularVelocity {
                self.share_motion(id);
            }
        }
    }

    /// Follows a write to a seat, so that `throttle` stays the difference of its pedals, and an autopilot steers finely.
    fn link_pedals(&mut self, seat: InstanceId, written: MemberId) {
        let [throttle, accelerator, brake] =
            [VehicleSeat::throttle, VehicleSeat::accelerator, VehicleSeat::brake].map(|input| self.get(seat, input));
        if written == VehicleSeat::throttle {
            self.put(seat, VehicleSeat::accelerator, throttle.max(0.0));
            self.put(seat, VehicleSeat::brake, (0.0 - throttle).max(0.0));
        } else if written == VehicleSeat::accelerator || written == VehicleSeat::brake {
            self.put(seat, VehicleSeat::throttle, accelerator - brake);
        } else if written == VehicleSeat::autopilot {
            self.put(seat, VehicleSeat::steerIsAnalog, self.get(seat, VehicleSeat::autopilot));
        }
    }

    /// Shows a part's new motion on the parts that are welded to it, before physics has seen it.
    fn share_motion(&mut self, part: InstanceId) {
        if self.welded_to(part).next().is_none() {
            return;
        }
        let group = self.weld_group(part);
        if group.iter().all(|&other| !self.get(other, Part::anchored)) {
            for &other in &group[1..] {
                self.put_simulated(other, Part::velocity, self.velocity_at(part, self.world_frame(other).position));
                self.put_simulated(other, Part::angularVelocity, self.get(part, Part::angularVelocity));
            }
        }
    }

    #[inline]
    pub(super) fn store(&mut self, id: InstanceId, slot: u8, value: Value) {
        if slot == Instance::name.slot {
            self.strike_name(id);
            self.nodes[id].slots[usize::from(slot)] = value;
            return self.enter_name(id);
        }
        if let Value::Instance(target) = value {
            self.nodes[target].referrers.push(id);
        }
        if let Value::Instance(target) = std::mem::replace(&mut self.nodes[id].slots[usize::from(slot)], value) {
            let referrers = &mut self.nodes[target].referrers;
            if let Some(index) = referrers.iter().rposition(|&referrer| referrer == id) {
                referrers.remove(index);
            }
        }
    }

    /// The instances with a property that points at `id`.
    pub fn referrers(&self, id: InstanceId) -> &[InstanceId] {
        &self.node(id).referrers
    }

    pub(super) fn clear_references_to(&mut self, target: InstanceId) {
        for id in std::mem::take(&mut self.nodes[target].referrers) {
            for property in self.class(id).properties() {
                if let Access::Stored(slot) = property.access
                    && *self.slot(id, slot) == Value::Instance(target)
                {
                    self.write_slot(id, property.id, slot, Value::Nil);
                }
            }
        }
    }

    pub(super) fn clear_references_from(&mut self, id: InstanceId) {
        for slot in 0..self.nodes[id].slots.len() as u8 {
            if matches!(self.slot(id, slot), Value::Instance(_)) {
                self.store(id, slot, Value::Nil);
            }
        }
    }

    /// A part's density times the volume of its shape.
    pub fn mass(&self, part: InstanceId) -> f64 {
        f64::from(self.get(part, Part::shape).volume(self.get(part, Part::size))) * self.get(part, Part::density)
    }

    /// A part's own colour if that has been changed, and else its material's.
    pub fn color_on(&self, part: InstanceId, material: &Material) -> Color {
        let (own, default) = (self.get(part, Part::color), Class::Part.defaults()[usize::from(Part::color.slot)].get());
        if Some(own) == default && material.color != Material::PLAIN.color { material.color } else { own }
    }

    /// How fast a point of the world that rides on `part` moves.
    pub fn velocity_at(&self, part: InstanceId, point: Vec3) -> Vec3 {
        self.get(part, Part::velocity)
            + self.get(part, Part::angularVelocity).cross(point - self.world_frame(part).position)
    }
}
