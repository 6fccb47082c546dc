//! The view of the world: its camera, and the canvas that tools work on.

mod fly;

use egui::{Color32, Key, Pos2, Rect, Response, Sense, TextureId, Ui};
use glam::Vec3;

use super::marks::Marks;
use super::picking::pick;
use super::tools::{Canvas, Toolbox};
use super::workspace::Workspace;
use crate::input::BUTTONS;
use crate::play::{PIXELS_PER_NOTCH, Play};
use crate::view::Lens;

/// A new part goes on what the middle of the view shows, unless that is further than this.
const FARTHEST_SPOT: f32 = 60.0;

#[derive(Default)]
pub struct Viewport {
    /// What the world is drawn into, if there is a GPU.
    pub texture: Option<TextureId>,
    /// How the world is to be drawn this frame; nothing while the viewport is hidden.
    pub lens: Option<Lens>,
    camera: fly::FlyCamera,
    marks: Marks,
    /// The last press of a button was on the game's own GUI.
    is_on_gui: bool,
}

impl Viewport {
    /// Looks at the selection.
    pub fn frame(&mut self, workspace: &Workspace) {
        self.marks.update(&workspace.tree(), &workspace.selection, workspace.edits);
        if let Some((middle, size)) = self.marks.whole(&workspace.tree()) {
            self.camera.frame(middle.position, size.length() / 2.0);
        }
    }

    /// Where a new part goes: on top of whatever is in the middle of the view, on a grid of that many metres.
    pub fn building_spot(&self, workspace: &Workspace, grid: f32) -> Vec3 {
        let eye = self.lens.map_or(self.camera.viewpoint(), |lens| lens.viewpoint).frame;
        let hit = pick(workspace, eye.position, eye.look(), |_| true).filter(|hit| hit.distance < FARTHEST_SPOT);
        let spot = hit.map_or(eye.position + eye.look() * 12.0, |hit| hit.position);
        let spot = ((spot / grid).round() * grid).with_y(spot.y);
        let below = pick(workspace, spot + Vec3::Y * 4.0, Vec3::NEG_Y, |_| true).filter(|hit| hit.distance < 8.0);
        spot.with_y((below.map_or(spot.y, |hit| hit.position.y) * 1e3).round() / 1e3)
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace, toolbox: &mut Toolbox, held: &[Key], seconds: f32) {
        let (rect, view) =
            ui.allocate_exact_size(ui.available_size().max(egui::Vec2::splat(1.0)), Sense::CLICK | Sense::DRAG);
        view.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "World view"));
        let painter = ui.painter_at(rect);
        if let Some(texture) = self.texture {
            painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, Pos2::new(1.0, 1.0)), Color32::WHITE);
        }
        let lens = match workspace.play_mut() {
            Some(play) => {
                if view.dragged() && !self.is_on_gui && !toolbox.tool().has_pointer() {
                    play.shown().camera.orbit(<[f32; 2]>::from(view.drag_delta()).into());
                }
                pass_pointer(&view, play);
                let lens = Lens { viewpoint: play.pose(seconds), rect };
                play.show_scripts_overlay(&painter, lens);
                play.show_hud(&painter, lens, "");
                lens
            }
            None => {
                workspace.wanted_view.take().into_iter().for_each(|(centre, radius)| self.camera.frame(centre, radius));
                self.camera.fly(ui, &view, held, seconds);
                workspace.scenery.show_ground(&workspace.document.tree, &workspace.scene_ground);
                workspace.scenery.pose(&workspace.document.tree, 1.0);
                workspace.scenery.light(&workspace.document.tree, self.camera.viewpoint().frame.position, 0.0);
                Lens { viewpoint: self.camera.viewpoint(), rect }
            }
        };
        self.lens = Some(lens);

        let play = workspace.play();
        if play.is_some_and(Play::is_racing) {
            return;
        }
        let is_still = play.is_none_or(|play| play.is_paused);
        self.marks.update(&workspace.tree(), &workspace.selection, workspace.edits);
        if is_still || !play.is_some_and(|play| play.view.is_driving()) {
            self.marks.draw(&painter, lens, &workspace.tree());
        }
        if play.is_none() {
            self.marks.label_spawns(&painter, lens, &workspace.tree());
        }
        if ui.input(|input| input.pointer.any_pressed()) {
            let pressed = play.zip(view.hover_pos());
            self.is_on_gui = pressed.is_some_and(|(play, at)| play.view.is_gui_at(&play.session.engine, at));
        }
        let is_movable = is_still && !workspace.selection.first().is_some_and(|&id| workspace.is_built(id));
        let pivot = self.marks.whole(&workspace.tree()).filter(|_| is_movable).map(|(middle, _)| middle);
        let (snap, is_on_gui) = (toolbox.snap, self.is_on_gui);
        toolbox.show(&mut Canvas { ui, response: &view, lens, workspace, snap, pivot, is_on_gui });
        workspace.clicked_row = None;
    }
}

/// Gives the game what the mouse has done over its picture.
fn pass_pointer(picture: &Response, play: &mut Play) {
    let is_over = picture.contains_pointer();
    let (events, scrolled) = picture.ctx.input(|input| (input.events.clone(), input.smooth_scroll_delta.y));
    for event in events {
        match event {
            egui::Event::PointerMoved(point) => {
                play.controls.point_at(<[f32; 2]>::from(point - picture.rect.min).into())
            }
            egui::Event::PointerButton { button, pressed, .. } if is_over || !pressed => {
                if let Some(name) = BUTTONS.get(button as usize) {
                    play.controls.set_key(name, pressed);
                }
            }
            _ => {}
        }
    }
    if is_over && scrolled != 0.0 {
        play.scroll(scrolled / PIXELS_PER_NOTCH);
    }
}
