//! Selecting by a click or a box, dragging, and the right-click menu.

use egui::{Color32, Key, PointerButton, Pos2, Rect, Stroke, StrokeKind};
use rustc_hash::FxHashSet;
use skidpad_core::InstanceId;

use super::{Canvas, Listing, Tool, slide};
use crate::editor::panels::menus;
use crate::editor::picking::{pick, solid, whole_of};

#[derive(Default)]
pub struct Select {
    box_start: Option<Pos2>,
    is_sliding: bool,
    /// What the right-click menu is of.
    menu_of: Option<InstanceId>,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    vec![Box::<Select>::default()]
}

impl Tool for Select {
    fn listing(&self) -> Listing {
        Listing {
            name: "Select",
            help: "Click, drag a box, or drag a part across others",
            key: Some(Key::Num1),
            menu: None,
        }
    }

    fn show(&mut self, canvas: &mut Canvas) {
        if canvas.is_on_gui {
            return;
        }
        let (ui, view, lens, workspace) = (canvas.ui, canvas.response, canvas.lens, &mut *canvas.workspace);
        let (modifiers, pointer, origin) = ui.input(|input| {
            (input.modifiers, input.pointer.latest_pos().unwrap_or_default(), input.pointer.press_origin())
        });
        let whole = |tree: &_, part| if modifiers.alt { part } else { whole_of(tree, part) };
        let adds = modifiers.command || modifiers.shift;
        if view.clicked() || view.secondary_clicked() {
            let tree = workspace.tree();
            self.menu_of = pick(workspace, lens.viewpoint.frame.position, lens.ray(pointer), |_| true)
                .map(|hit| whole(&tree, hit.part));
            drop(tree);
            match self.menu_of {
                Some(id) if view.clicked() || !workspace.selection.contains(&id) => workspace.select(id, adds),
                None if !adds => workspace.selection.clear(),
                _ => {}
            }
        }
        let world = workspace.tree().world();
        let target = self.menu_of.filter(|id| workspace.selection.contains(id)).unwrap_or(world);
        view.context_menu(|ui| menus::of_instance(ui, workspace, target));

        if view.drag_started_by(PointerButton::Primary) && !workspace.is_playing() {
            self.is_sliding = !adds && origin.is_some_and(|from| slide::grab(canvas, from, modifiers.alt));
            self.box_start = origin.filter(|_| !self.is_sliding);
        }
        if self.is_sliding {
            slide::slide_to(canvas, pointer);
            self.is_sliding = view.dragged();
        }
        let workspace = &mut *canvas.workspace;
        let Some(area) = self.box_start.map(|start| Rect::from_two_pos(start, pointer)) else { return };
        ui.painter_at(lens.rect).rect(
            area,
            0,
            Color32::from_rgba_unmultiplied(70, 170, 255, 30),
            Stroke::new(1.0, Color32::LIGHT_BLUE),
            StrokeKind::Inside,
        );
        if !view.dragged() {
            let tree = workspace.tree();
            // Its middle is in the box and it is not much larger, which leaves out the ground.
            let is_inside = |&id: &InstanceId| {
                let (middle, Some((_, size))) = (tree.world_frame(id).position, solid(&tree, id)) else { return false };
                let span = size.max_element() * lens.scale() / middle.distance(lens.viewpoint.frame.position);
                lens.project(middle).is_some_and(|point| area.contains(point)) && span < 3.0 * area.size().max_elem()
            };
            let (kept, mut seen) = (workspace.selection.iter().copied().filter(|_| adds), FxHashSet::default());
            let selection = kept
                .chain(tree.descendants(world).filter(is_inside).map(|id| whole(&tree, id)))
                .filter(|&id| seen.insert(id))
                .collect();
            drop(tree);
            (workspace.selection, self.box_start) = (selection, None);
        }
    }
}
