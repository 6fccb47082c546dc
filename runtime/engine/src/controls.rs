//! A player's controls: what they press, and what they feel through them.

use skidpad_core::classes::{Game, Part, SpringCurve, Tyre, WheelConstraint};
use skidpad_core::{Class, InstanceId};

use crate::lab::wheels_of;
use crate::recording::Step;
use crate::{DriverInput, Engine, Input};

/// The aligning torque that is felt as full force, over a wheel's share of the weight times its radius. A tyre with a grip
/// of 1 peaks at about two thirds of it.
const FULL_ALIGNING: f64 = 0.08;

impl Engine {
    /// Holds a player's inputs until the next call.
    pub fn set_input(&mut self, player: InstanceId, input: Input) {
        let input_now = |engine: &Self| engine.stage.borrow().players.input_of(player);
        let before = input_now(self);
        self.stage.borrow_mut().players.set_input(player, input);
        let news = input_now(self).filter(|&now| Some(now) != before && self.local_player() == Some(player));
        self.note(|| news.map(Step::Input));
    }

    pub fn input_of(&self, player: InstanceId) -> Option<Input> {
        self.stage.borrow().players.input_of(player)
    }

    /// The SpringEffects that act on a player's steering, for a force-feedback device to play.
    pub fn effects_on(&self, player: InstanceId) -> Vec<(InstanceId, SpringCurve)> {
        self.stage.borrow().players.effects_on(player).to_vec()
    }

    /// Like [`Engine::set_input`], for the controls that only a VehicleSeat has.
    pub fn set_driver_input(&mut self, player: InstanceId, driving: DriverInput) {
        let before = self.driver_input_of(player);
        self.stage.borrow_mut().players.set_driver_input(player, driving);
        let news =
            self.driver_input_of(player).filter(|&now| Some(now) != before && self.local_player() == Some(player));
        self.note(|| news.map(Step::Driving));
    }

    pub fn driver_input_of(&self, player: InstanceId) -> Option<DriverInput> {
        self.stage.borrow().players.driver_input_of(player)
    }

    /// How the front Tyres twist the wheel in a player's hands, from -1 to 1, where 1 is to the right. Nothing unless they
    /// are driving on such tyres.
    pub fn steering_force(&self, player: InstanceId) -> Option<f64> {
        let seat = self.stage.borrow().players.whereabouts(player)?.1?;
        let tree = self.tree();
        let seat = Some(seat).filter(|&seat| tree.is_a(seat, Class::VehicleSeat))?;
        let (wheels, gravity) =
            (wheels_of(&tree, tree.assembly(seat).into_iter()), tree.get(tree.game(), Game::gravity));
        let place = |wheel| {
            let part = tree.joint_ends(wheel)?[1].1;
            Some((tree.frame_in(seat, part).position.z, f64::from(tree.get(part, Part::size).y / 2.0)))
        };
        let middle = wheels.iter().filter_map(|&wheel| Some(place(wheel)?.0)).sum::<f32>() / wheels.len() as f32;
        let front = Vec::from_iter(wheels.iter().filter_map(|&wheel| {
            let tyre = tree.children(wheel).find(|&child| tree.class(child) == Class::Tyre)?;
            let (z, radius) = place(wheel)?;
            (z < middle && tree.get(wheel, WheelConstraint::steeringEnabled)).then_some((tyre, radius))
        }));
        drop(tree);
        let read = |id, property| self.read_live(id, property).get().unwrap_or(0.0);
        let load = read(seat, Part::assemblyMass) * gravity.abs() / wheels.len() as f64;
        let torque: f64 = front.iter().map(|&(tyre, radius)| read(tyre, Tyre::aligningTorque) / radius).sum();
        Some(-torque / (FULL_ALIGNING * load * front.len() as f64))
            .filter(|force| force.is_finite())
            .map(|force| force.clamp(-1.0, 1.0))
    }
}
