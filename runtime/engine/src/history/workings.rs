//! What physics carries from one tick to the next besides motions, in a journal for each kind.

use skidpad_core::{InstanceId, Tree};
use skidpad_physics::{JointState, Momentum, Physics, VehicleState, WheelState, Working};

use super::journal::{Journal, Pages};

pub struct Workings {
    wheels: Journal<InstanceId, WheelState>,
    vehicles: Journal<InstanceId, VehicleState>,
    joints: Journal<InstanceId, JointState>,
    bodies: Journal<InstanceId, Momentum>,
}

#[inline(always)]
fn note<T: Clone>(journal: &mut Journal<InstanceId, T>, id: InstanceId, state: T) {
    if let Some((id, state)) = journal.note(id, state) {
        journal.introduce(id, state);
    }
}

impl Workings {
    pub fn new() -> Self {
        Self {
            wheels: Journal::new(None),
            vehicles: Journal::new(None),
            joints: Journal::new(None),
            bodies: Journal::new(None),
        }
    }

    pub fn journals(&mut self) -> [&mut dyn Pages; 4] {
        [&mut self.wheels, &mut self.vehicles, &mut self.joints, &mut self.bodies]
    }

    pub fn bytes(&self) -> usize {
        self.wheels.bytes() + self.vehicles.bytes() + self.joints.bytes() + self.bodies.bytes()
    }

    pub fn record(&mut self, physics: &Physics) {
        physics.each_working(
            #[inline(always)]
            |id, working| match working {
                Working::Wheel(state) => note(&mut self.wheels, id, state),
                Working::Vehicle(state) => note(&mut self.vehicles, id, state),
                Working::Joint(state) => note(&mut self.joints, id, state),
                Working::Body(state) => note(&mut self.bodies, id, state),
            },
        );
    }

    pub fn sweep(&mut self, tree: &Tree) {
        self.wheels.sweep(|&id, _| tree.is_alive(id));
        self.vehicles.sweep(|&id, _| tree.is_alive(id));
        self.joints.sweep(|&id, _| tree.is_alive(id));
        self.bodies.sweep(|&id, _| tree.is_alive(id));
    }

    pub fn look_back(&mut self, ticks: usize) -> Vec<(InstanceId, Working)> {
        let mut all = Vec::new();
        all.extend(self.joints.look_back(ticks).into_iter().map(|(id, state)| (id, Working::Joint(state))));
        all.extend(self.bodies.look_back(ticks).into_iter().map(|(id, state)| (id, Working::Body(state))));
        all.extend(self.wheels.look_back(ticks).into_iter().map(|(id, state)| (id, Working::Wheel(state))));
        all.extend(self.vehicles.look_back(ticks).into_iter().map(|(id, state)| (id, Working::Vehicle(state))));
        all
    }
}
