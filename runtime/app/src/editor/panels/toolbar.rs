//! The bars at the top and the bottom.

use egui::{Align, Button, Color32, ComboBox, DragValue, Key, Layout, Modifiers, RichText, Ui};

use super::menus;
use crate::editor::joining::KINDS;
use crate::editor::viewport::{Tool, Viewport};
use crate::editor::workspace::Workspace;
use crate::window::PadState;

const GO: Color32 = Color32::from_rgb(38, 122, 62);
const HALT: Color32 = Color32::from_rgb(160, 48, 44);
/// In a narrower window, the controls of a play get a row of their own.
const ONE_ROW_WIDTH: f32 = 1100.0;
const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];

pub fn show(ui: &mut Ui, workspace: &mut Workspace, viewport: &mut Viewport) {
    ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
    let has_room = ui.available_width() > ONE_ROW_WIDTH || workspace.play.is_none();
    ui.horizontal(|ui| {
        ui.menu_button("File", |ui| file_menu(ui, workspace));
        ui.menu_button("Edit", |ui| {
            menus::history(ui, workspace);
            ui.separator();
            menus::on_selection(ui, workspace, None);
        });
        ui.separator();
        for (tool, name, _) in Tool::KEYED {
            ui.selectable_value(&mut viewport.tool, tool, name);
        }
        ui.separator();
        let snap = &mut viewport.handles;
        ui.checkbox(&mut snap.is_local, "Local").on_hover_text("Moves and turns along the selection's own axes");
        let label = ui.checkbox(&mut snap.snaps, "Snap").id;
        ui.add(DragValue::new(&mut snap.metres).range(0.01..=100.0).speed(0.01).suffix(" m")).labelled_by(label);
        ui.add(DragValue::new(&mut snap.degrees).range(1.0..=90.0).suffix("°")).labelled_by(label);
        ui.separator();
        ui.menu_button("Add part", |ui| menus::common_parts(ui, workspace, None));
        ui.menu_button("Constraint", |ui| {
            KINDS.into_iter().for_each(|(class, name)| {
                drop(ui.selectable_value(&mut viewport.tool, Tool::Join(class), name).on_hover_text(class.info().help))
            });
        });
        has_room.then(|| ui.with_layout(Layout::right_to_left(Align::Center), |ui| transport(ui, workspace)));
    });
    if !has_room {
        ui.horizontal(|ui| ui.with_layout(Layout::right_to_left(Align::Center), |ui| transport(ui, workspace)));
    }
}

fn file_menu(ui: &mut Ui, workspace: &mut Workspace) {
    if menus::entry(ui, "Save", Modifiers::COMMAND, Key::S, true) {
        workspace.save();
    }
    ui.menu_button("Open a script", |ui| {
        let files: Vec<_> =
            skidpad_engine::SIDES.iter().flat_map(|side| workspace.place.files.scripts_in(side)).collect();
        if files.is_empty() {
            ui.label("The place has none yet");
        }
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            files
                .iter()
                .filter(|file| ui.button(*file).clicked())
                .collect::<Vec<_>>()
                .into_iter()
                .for_each(|file| workspace.open_code(file, None));
        });
    });
}

/// From right to left.
fn transport(ui: &mut Ui, workspace: &mut Workspace) {
    let (name, fill) = if workspace.play.is_some() { ("Stop", HALT) } else { ("Play", GO) };
    if ui
        .add(Button::new(RichText::new(name).color(Color32::WHITE)).fill(fill).min_size(egui::vec2(72.0, 0.0)))
        .on_hover_text("F5")
        .clicked()
    {
        workspace.toggle_play();
    }
    let Some(play) = &mut workspace.play else { return };
    ui.toggle_value(&mut play.view.is_paused, "Pause").on_hover_text("F6");
    if ui.button("Step").on_hover_text("Pauses, and runs one tick (F7)").clicked() {
        play.view.is_paused = true;
        play.tick(PadState::default());
    }
    let speed = ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", play.speed));
    let speed = speed
        .show_ui(ui, |ui| SPEEDS.map(|speed| ui.selectable_value(&mut play.speed, speed, format!("{speed}×"))))
        .response;
    speed.labelled_by(ui.label("Speed").id);
    if ui.button("Add player").on_hover_text("Opens another window, which joins this play").clicked() {
        let added = play.add_player();
        workspace.or_say(added);
    }
}

pub fn status(ui: &mut Ui, workspace: &Workspace, viewport: &Viewport) {
    ui.horizontal(|ui| {
        match workspace.status.as_str() {
            "" => ui.weak(viewport.hint(workspace)),
            status => ui.colored_label(crate::view::ACCENT, status),
        };
        let unsaved = workspace.unsaved_files();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            (!unsaved.is_empty()).then(|| ui.label("Unsaved changes").on_hover_text(unsaved.join("\n")))
        });
    });
}
