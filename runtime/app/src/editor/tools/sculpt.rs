//! The brushes that shape and paint a Terrain.

use std::sync::Arc;

use egui::{Slider, Ui};
use skidpad_core::Class;
use skidpad_ground::{Brush, Stroke};

use super::brush::Radius;
use super::{Canvas, GROUND, Listing, Tool};
use crate::editor::panels::fields;
use crate::editor::workspace::Workspace;

/// At full strength: radii that the ground rises in a second, and how fast it is flattened or smoothed.
const RISE: f32 = 0.6;
const EVENING: f32 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Raise,
    Lower,
    Smooth,
    Flatten,
    Paint,
}

struct Sculpt {
    kind: Kind,
    radius: Radius,
    strength: f32,
    material: Arc<str>,
    /// Where the last stroke of this drag was, with the height that the drag began at.
    last: Option<glam::Vec3>,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    let tool = |kind| {
        let radius = Radius(if kind == Kind::Paint { 6.0 } else { 20.0 });
        Box::new(Sculpt { kind, radius, strength: 0.5, material: "gravel".into(), last: None }) as _
    };
    [Kind::Raise, Kind::Lower, Kind::Smooth, Kind::Flatten, Kind::Paint].map(tool).into()
}

impl Sculpt {
    fn brush(&self, seconds: f32) -> Brush {
        let (rise, share) =
            (RISE * self.radius.0 * self.strength * seconds, 1.0 - (-EVENING * self.strength * seconds).exp());
        match self.kind {
            Kind::Raise => Brush::Raise(rise),
            Kind::Lower => Brush::Raise(-rise),
            Kind::Smooth => Brush::Smooth(share),
            Kind::Flatten => Brush::Flatten(share),
            Kind::Paint => Brush::Paint(self.material.clone()),
        }
    }
}

impl Tool for Sculpt {
    fn listing(&self) -> Listing {
        let (name, help) = match self.kind {
            Kind::Raise => ("Raise", "Builds up the Terrain"),
            Kind::Lower => ("Lower", "Digs into the Terrain"),
            Kind::Smooth => ("Smooth", "Evens out the Terrain's bumps"),
            Kind::Flatten => ("Flatten", "Levels the Terrain at the height where a drag begins"),
            Kind::Paint => ("Paint", "Gives the Terrain a material"),
        };
        Listing { name, help, key: None, menu: Some(GROUND) }
    }

    fn hint(&self) -> Option<String> {
        Some(format!("{}: drag over a Terrain.   [ and ] size the brush   ·   Esc ends", self.listing().name))
    }

    fn has_pointer(&self) -> bool {
        self.last.is_some()
    }

    fn put_down(&mut self) {
        self.last = None;
    }

    fn options(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        self.radius.options(ui);
        if self.kind == Kind::Paint {
            let label = ui.label("Material").id;
            let chosen = ui.allocate_ui([130.0, 20.0].into(), |ui| {
                fields::material(ui, label, &workspace.landscape().materials, &self.material)
            });
            self.material = chosen.inner.unwrap_or(self.material.clone());
        } else {
            let label = ui.label("Strength").id;
            ui.add(Slider::new(&mut self.strength, 0.05..=1.0)).labelled_by(label);
        }
    }

    fn show(&mut self, canvas: &mut Canvas) {
        let last = self.last.take().filter(|_| canvas.is_pressed());
        let Some(hit) = canvas.under_pointer(|tree, id| tree.class(id) == Class::Terrain) else {
            self.last = last;
            return;
        };
        self.radius.show(canvas, &hit);
        if !canvas.is_pressed() {
            return;
        }
        canvas.ui.ctx().request_repaint();
        let from = last.unwrap_or(hit.position);
        let to = hit.position.with_y(from.y);
        // A quick drag, or a slow frame, leaves no gaps.
        let steps = (2.0 * from.distance(to) / self.radius.0).ceil().clamp(1.0, 24.0);
        let brush = self.brush(canvas.ui.input(|input| input.unstable_dt).clamp(0.001, 0.1) / steps);
        for step in 1..=steps as usize {
            let stroke =
                Stroke { brush: brush.clone(), position: from.lerp(to, step as f32 / steps), radius: self.radius.0 };
            let raster =
                canvas.workspace.landscape().stroke(hit.part, &stroke).map_err(|why| format!("that {why}").into());
            if let Some(raster) = canvas.workspace.ok_or_report(raster) {
                canvas.workspace.reshape(hit.part, &[(stroke.property().id, raster.into())]);
            }
        }
        self.last = Some(to);
    }
}
