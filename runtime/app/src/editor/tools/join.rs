//! A weld or joint from two clicks.

use egui::{Color32, Stroke};
use skidpad_core::Class;
use skidpad_engine::Hit;

use super::{Canvas, Listing, Tool};
use crate::editor::joining::{KINDS, join, middle_of};
use crate::editor::marks::outline;
use crate::editor::picking::{pick, solid};
use crate::view::ACCENT;

struct Join {
    class: Class,
    name: &'static str,
    first_click: Option<Hit>,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    KINDS.map(|(class, name)| Box::new(Join { class, name, first_click: None }) as _).into()
}

impl Tool for Join {
    fn listing(&self) -> Listing {
        Listing { name: self.name, help: self.class.info().help, key: None, menu: Some("Constraint") }
    }

    fn hint(&self) -> Option<String> {
        let parts = match self.class {
            Class::WheelConstraint => ["the chassis", "the wheel"],
            _ => ["the first part", "the second part"],
        };
        Some(format!(
            "{}: click {}, here or in the Explorer.   Esc ends",
            self.name,
            parts[usize::from(self.first_click.is_some())]
        ))
    }

    fn put_down(&mut self) {
        self.first_click = None;
    }

    fn show(&mut self, canvas: &mut Canvas) {
        let (view, lens, workspace) = (canvas.response, canvas.lens, &mut *canvas.workspace);
        let (tree, painter) = (workspace.tree(), canvas.ui.painter_at(lens.rect));
        self.first_click.take_if(|first| !tree.in_world(first.part) || !tree.is_a(first.part, Class::Part));
        let pointer = view.interact_pointer_pos().or(view.hover_pos());
        let hit = pointer.and_then(|pointer| {
            pick(workspace, lens.viewpoint.frame.position, lens.ray(pointer), |id| tree.is_a(id, Class::Part))
        });
        for hit in self.first_click.into_iter().chain(hit) {
            if let Some((_, size)) = solid(&tree, hit.part) {
                outline(&painter, lens, tree.world_frame(hit.part), size, ACCENT);
            }
        }
        if let Some((start, pointer)) = self.first_click.and_then(|first| lens.project(first.position)).zip(pointer) {
            painter.line_segment([start, pointer], Stroke::new(1.6, Color32::WHITE));
        }
        let named = workspace
            .clicked_row
            .filter(|&id| tree.in_world(id) && tree.is_a(id, Class::Part))
            .map(|part| middle_of(&tree, part));
        drop(tree);
        let Some(hit) = hit.filter(|_| view.clicked()).or(named) else { return };
        workspace.status.clear();
        match self.first_click.take() {
            None => self.first_click = Some(hit),
            Some(first) => {
                workspace.selection = Vec::from_iter(workspace.edit(None, |tree| join(tree, self.class, [first, hit])))
            }
        }
    }
}
