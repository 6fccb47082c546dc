//! The last drive's inputs with the new numbers, beside a ghost of that drive.

use std::rc::Rc;

use glam::Vec3;
use skidpad_core::InstanceId;
use skidpad_engine::Engine;
use skidpad_render::Viewpoint;

use super::drive::Drive;
use super::ghost::Ghost;
use crate::session::Quiet;
use crate::tools::plots::{Plots, readings};
use crate::view::View;

/// It has a copy of the place to itself, and the real one waits.
pub struct Race {
    pub engine: Engine,
    pub view: View,
    pub drive: Drive,
    pub path: Vec<Vec3>,
    pub plots: Plots,
    pub ghost_plots: Plots,
    /// Of the numbers that it runs with.
    pub setup_version: u64,
    seat: InstanceId,
    ghost: Ghost,
}

impl Race {
    pub fn start(live: &Engine, drive: Drive) -> Result<Self, String> {
        let (mut engine, seat) = drive.grid.line_up(&live.setup(), Rc::new(Quiet::default()))?;
        let mut view = View::new(&mut engine);
        let ghost = Ghost::raise(&mut view.scenery.list, &drive.parts);
        Ok(Self {
            engine,
            view,
            drive,
            path: Vec::new(),
            plots: Plots::default(),
            ghost_plots: Plots::default(),
            setup_version: live.setup_version(),
            seat,
            ghost,
        })
    }

    pub fn is_over(&self) -> bool {
        self.path.len() == self.drive.moments.len() || !self.engine.tree().in_world(self.seat)
    }

    pub fn tick(&mut self) {
        let Some((moment, player)) =
            self.drive.moments.get(self.path.len()).zip(self.engine.local_player()).filter(|_| !self.is_over())
        else {
            return;
        };
        self.engine.set_input(player, moment.input);
        self.engine.set_driver_input(player, moment.driving);
        self.engine.tick();
        self.view.after_tick(&mut self.engine);
        self.plots.add(&readings(&self.engine, &self.view.subject));
        self.ghost_plots.add(&moment.readings);
        self.path.push(self.engine.tree().world_frame(self.seat).position);
    }

    /// As [`View::pose`], with the ghost.
    pub fn pose(&mut self, progress: f32, seconds: f32) -> Viewpoint {
        let progress = if self.is_over() { 1.0 } else { progress };
        let moments = [2, 1].map(|age| &*self.drive.moments[self.path.len().saturating_sub(age)]);
        self.ghost.pose(&mut self.view.scenery.list, moments, progress);
        self.view.pose(&self.engine, progress, seconds)
    }

    /// How far it is from its ghost.
    pub fn gap(&self) -> f32 {
        self.path
            .last()
            .zip(self.drive.path().nth(self.path.len().saturating_sub(1)))
            .map_or(0.0, |(own, ghost)| own.distance(ghost))
    }
}
