//! The view of the world: its camera, selecting, and the tools.

mod fly;
mod handles;
mod marks;
mod picking;

use egui::{Color32, Key, PointerButton, Pos2, Rect, Response, Sense, Stroke, StrokeKind, TextureId, Ui};
use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::{Class, InstanceId};
use skidpad_engine::Hit;

use crate::view::Lens;

use super::joining::{KINDS, join};
use super::panels::menus;
use super::workspace::Workspace;
use picking::{pick, solid, whole_of};

/// A new part goes on what the middle of the view shows, unless that is further than this.
const FARTHEST_SPOT: f32 = 60.0;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    Select,
    #[default]
    Move,
    Scale,
    Rotate,
    Join(Class),
}

impl Tool {
    pub const KEYED: [(Self, &str, Key); 4] = [
        (Self::Select, "Select", Key::Num1),
        (Self::Move, "Move", Key::Num2),
        (Self::Scale, "Scale", Key::Num3),
        (Self::Rotate, "Rotate", Key::Num4),
    ];
}

#[derive(Default)]
pub struct Viewport {
    pub tool: Tool,
    pub handles: handles::Handles,
    /// What the world is drawn into, if there is a GPU.
    pub texture: Option<TextureId>,
    /// How the world is to be drawn this frame; nothing while the viewport is hidden.
    pub lens: Option<Lens>,
    camera: fly::FlyCamera,
    marks: marks::Marks,
    /// The constraint tool's first click.
    first_click: Option<Hit>,
    box_start: Option<Pos2>,
    /// The last press of a button was on the gizmo or the screen GUI.
    is_gripping: bool,
    /// What the right-click menu is of.
    menu_of: Option<InstanceId>,
}

impl Viewport {
    pub fn hint(&self, workspace: &Workspace) -> String {
        match (self.tool, self.first_click) {
            _ if workspace.play.is_some() => "Playing a copy of the scene.   F5 stop   ·   F6 pause   ·   F7 step   ·   Click to select".into(),
            (Tool::Join(class), first) => {
                let name = KINDS.iter().find(|kind| kind.0 == class).map_or("", |kind| kind.1);
                let parts = if class == Class::WheelConstraint { ["the chassis", "the wheel"] } else { ["the first part", "the second part"] };
                format!("{name}: click {}.   Esc ends", parts[usize::from(first.is_some())])
            }
            _ => "Right-drag to look   ·   WASD, Q and E to fly   ·   F frames   ·   Ctrl+click adds   ·   Alt+click reaches inside a model".into(),
        }
    }

    /// Looks at the selection.
    pub fn frame(&mut self, workspace: &Workspace) {
        self.marks.update(&workspace.tree(), &workspace.selection, workspace.edits);
        self.marks
            .whole(&workspace.tree())
            .into_iter()
            .for_each(|(middle, size)| self.camera.frame(middle.position, size.length() / 2.0));
    }

    /// Puts the constraint tool down. Returns whether it was in hand.
    pub fn end_joining(&mut self) -> bool {
        matches!(self.tool, Tool::Join(_)).then(|| (self.tool, self.first_click) = (Tool::Move, None)).is_some()
    }

    /// Where a new part goes: on top of whatever is in the middle of the view, on the snapping grid.
    pub fn building_spot(&self, workspace: &Workspace) -> Vec3 {
        let (eye, tree) = (self.lens.map_or(self.camera.viewpoint(), |lens| lens.viewpoint).frame, workspace.tree());
        let hit = pick(&tree, eye.position, eye.look(), |_| true).filter(|hit| hit.distance < FARTHEST_SPOT);
        let spot = hit.map_or(eye.position + eye.look() * 12.0, |hit| hit.position);
        let spot = ((spot / self.handles.metres).round() * self.handles.metres).with_y(spot.y);
        spot.with_y(
            (pick(&tree, spot + Vec3::Y * 4.0, Vec3::NEG_Y, |_| true)
                .filter(|hit| hit.distance < 8.0)
                .map_or(spot.y, |hit| hit.position.y)
                * 1e3)
                .round()
                / 1e3,
        )
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, held: &[Key], seconds: f32) {
        let (rect, view) =
            ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::CLICK | Sense::DRAG);
        view.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "World view"));
        let painter = ui.painter_at(rect);
        self.texture.map(|texture| {
            painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE)
        });
        let viewpoint = match &mut workspace.play {
            Some(play) => {
                if view.dragged() && !self.is_gripping {
                    play.view.shown().camera.orbit(<[f32; 2]>::from(view.drag_delta()).into());
                }
                play.controls.follow_pointer(&view, &mut play.view);
                let viewpoint = play.view.pose(&play.engine, play.pace.progress(), seconds);
                play.view.show_scripts_overlay(&painter, &play.engine, Lens { viewpoint, rect });
                play.view.show_hud(&painter, &play.engine, workspace.console.latest(), "");
                viewpoint
            }
            None => {
                self.camera.fly(ui, &view, held, seconds);
                workspace.scenery.pose(&workspace.document.tree, 1.0);
                workspace.scenery.light(&workspace.document.tree, self.camera.viewpoint().frame.position, 0.0);
                self.camera.viewpoint()
            }
        };
        let lens = *self.lens.insert(Lens { viewpoint, rect });

        if workspace.play.as_ref().is_some_and(|play| play.view.lab.race.is_some()) {
            return;
        }
        self.marks.update(&workspace.tree(), &workspace.selection, workspace.edits);
        if !workspace.play.as_ref().is_some_and(|play| play.view.is_driving() && !play.view.is_paused) {
            self.marks.draw(&painter, lens, &workspace.tree());
        }
        let is_still = workspace.play.as_ref().is_none_or(|play| play.view.is_paused);
        let pivot = self
            .marks
            .whole(&workspace.tree())
            .filter(|_| is_still && !workspace.selection.first().is_some_and(|&id| workspace.is_built(id)));
        let is_on_gizmo =
            pivot.is_some_and(|(pivot, _)| self.handles.show(ui, &view, lens, self.tool, pivot, workspace));
        if ui.input(|input| input.pointer.any_pressed()) {
            let is_on_gui = workspace
                .play
                .as_ref()
                .zip(view.hover_pos())
                .is_some_and(|(play, at)| play.view.is_gui_at(&play.engine, at));
            self.is_gripping = is_on_gui || (is_on_gizmo && ui.input(|input| input.pointer.primary_down()));
        }
        match self.tool {
            Tool::Join(class) => self.join(ui, &view, lens, class, workspace),
            _ if self.is_gripping => {}
            _ => self.select(ui, &view, lens, workspace),
        }
    }

    fn select(&mut self, ui: &Ui, view: &Response, lens: Lens, workspace: &mut Workspace) {
        self.first_click = None;
        let (modifiers, pointer, origin) = ui.input(|input| {
            (input.modifiers, input.pointer.latest_pos().unwrap_or_default(), input.pointer.press_origin())
        });
        let whole = |tree: &_, part| if modifiers.alt { part } else { whole_of(tree, part) };
        let adds = modifiers.command || modifiers.shift;
        if view.clicked() || view.secondary_clicked() {
            let tree = workspace.tree();
            self.menu_of = pick(&tree, lens.viewpoint.frame.position, lens.ray(pointer), |_| true)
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

        if view.drag_started_by(PointerButton::Primary) && workspace.play.is_none() {
            self.box_start = origin;
        }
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

    fn join(&mut self, ui: &Ui, view: &Response, lens: Lens, class: Class, workspace: &mut Workspace) {
        let (tree, painter) = (workspace.tree(), ui.painter_at(lens.rect));
        self.first_click.take_if(|first| !tree.in_world(first.part) || !tree.is_a(first.part, Class::Part));
        let pointer = view.interact_pointer_pos().or(view.hover_pos());
        let hit = pointer.and_then(|pointer| {
            pick(&tree, lens.viewpoint.frame.position, lens.ray(pointer), |id| tree.is_a(id, Class::Part))
        });
        for hit in self.first_click.into_iter().chain(hit) {
            solid(&tree, hit.part).into_iter().for_each(|(_, size)| {
                marks::outline(&painter, lens, tree.world_frame(hit.part), size, crate::view::ACCENT)
            });
        }
        let start = self.first_click.and_then(|first| lens.project(first.position));
        start
            .zip(pointer)
            .map(|(start, pointer)| painter.line_segment([start, pointer], Stroke::new(1.6, Color32::WHITE)));
        drop(tree);
        let Some(hit) = hit.filter(|_| view.clicked()) else { return };
        workspace.status.clear();
        match self.first_click.take() {
            None => self.first_click = Some(hit),
            Some(first) => {
                workspace.selection = Vec::from_iter(workspace.edit(None, |tree| join(tree, class, [first, hit])))
            }
        }
    }
}
