//! The bars at the top and the bottom.

use egui::{Align, Button, Color32, ComboBox, DragValue, Key, Layout, Modifiers, RichText, Ui};

use super::menus;
use crate::editor::commands::Command;
use crate::editor::dialogs::Purpose;
use crate::editor::layout::Tab;
use crate::editor::storage::SAVED;
use crate::editor::tools::{GROUND, Toolbox};
use crate::editor::wheeling::can_make_wheels;
use crate::editor::workspace::Workspace;
use crate::input::Action;

const GO: Color32 = Color32::from_rgb(38, 122, 62);
const HALT: Color32 = Color32::from_rgb(160, 48, 44);
const FLYING_KEYS: &str = "Right-drag to look   ·   WASD, Q and E to fly   ·   F frames   ·   Ctrl+click adds   ·   Alt+click reaches inside a model";
const SPEEDS: [f32; 4] = [1.0, 0.5, 0.25, 0.1];

pub fn show(ui: &mut Ui, workspace: &mut Workspace, toolbox: &mut Toolbox) {
    ui.spacing_mut().button_padding = egui::vec2(8.0, 4.0);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            ui.horizontal(|ui| transport(ui, workspace));
            ui.with_layout(Layout::left_to_right(Align::Min), |ui| {
                ui.horizontal_wrapped(|ui| editing(ui, workspace, toolbox))
            });
        });
    });
    if toolbox.is_for_ground() {
        ui.horizontal(|ui| {
            tools(ui, toolbox, Some(GROUND));
            ui.separator();
            toolbox.options(ui, workspace);
        });
    }
}

fn editing(ui: &mut Ui, workspace: &mut Workspace, toolbox: &mut Toolbox) {
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.menu_button("File", |ui| file_menu(ui, workspace));
    ui.menu_button("Edit", |ui| {
        menus::history(ui, workspace);
        ui.separator();
        menus::on_selection(ui, workspace, None);
    });
    ui.menu_button("Help", |ui| {
        for tab in [Tab::Manual, Tab::Keys, Tab::Controls] {
            if ui.button(format!("{tab:?}")).clicked() {
                workspace.wanted_tab = Some(tab);
            }
        }
    });
    ui.add_space(10.0);
    tools(ui, toolbox, None);
    ui.add_space(10.0);
    if !workspace.is_playing() {
        let snap = &mut toolbox.snap;
        ui.checkbox(&mut snap.is_local, "Local").on_hover_text("Moves and turns along the selection's own axes");
        let label = ui.checkbox(&mut snap.is_on, "Snap").id;
        ui.add(DragValue::new(&mut snap.metres).range(0.01..=100.0).speed(0.01).suffix(" m")).labelled_by(label);
        ui.add(DragValue::new(&mut snap.degrees).range(1.0..=90.0).suffix("°")).labelled_by(label);
        ui.checkbox(&mut workspace.is_mirroring, "Mirror")
            .on_hover_text("Does on the other side of a vehicle what you do on one");
        ui.add_space(10.0);
    }
    super::insert::menu(ui, workspace, None);
    ui.menu_button("Add part", |ui| menus::common_parts(ui, workspace, None));
    let mut tool_menus = Vec::from_iter(toolbox.listings().iter().filter_map(|listing| listing.menu));
    tool_menus.dedup();
    for menu in tool_menus {
        ui.menu_button(menu, |ui| {
            if menu == GROUND {
                if ui.button("Add terrain").on_hover_text("Hills to drive in").clicked() {
                    workspace.add_terrain(None);
                }
                ui.separator();
            }
            tools(ui, toolbox, Some(menu))
        });
    }
    if !workspace.is_playing() {
        next_step(ui, workspace);
    }
}

/// What a vehicle that is being built needs next: wheels, and then a script.
fn next_step(ui: &mut Ui, workspace: &mut Workspace) {
    let world = workspace.tree().world();
    if workspace.selection != [world] && can_make_wheels(&workspace.tree(), &workspace.selection) {
        if ui.button("Make wheels").on_hover_text("Hangs the selected cylinders and balls from the chassis").clicked() {
            workspace.run(Command::MakeWheels);
        }
    } else {
        menus::add_script(ui, workspace, if let [one] = *workspace.selection { one } else { world });
    }
}

/// The tools that are listed in that menu, or in none.
fn tools(ui: &mut Ui, toolbox: &mut Toolbox, menu: Option<&str>) {
    for (index, listing) in toolbox.listings().into_iter().enumerate().filter(|(_, listing)| listing.menu == menu) {
        if ui.selectable_label(toolbox.index() == index, listing.name).on_hover_text(listing.help).clicked() {
            toolbox.take(index);
        }
    }
}

fn file_menu(ui: &mut Ui, workspace: &mut Workspace) {
    for (name, purpose) in [("New…", Purpose::New), ("Open…", Purpose::Open)] {
        if ui.button(name).clicked() {
            workspace.ask_for(purpose);
        }
    }
    ui.menu_button("Recent", |ui| {
        let others = Vec::from_iter(
            workspace
                .extras
                .recent
                .places
                .iter()
                .filter(|folder| Some(folder.as_path()) != workspace.place.folder())
                .cloned(),
        );
        if others.is_empty() {
            ui.label("No other place yet");
        }
        for folder in others {
            if ui
                .button(folder.file_name().unwrap_or_default().to_string_lossy())
                .on_hover_text(folder.display().to_string())
                .clicked()
            {
                workspace.wanted_place = Some(folder);
            }
        }
    });
    if ui.add_enabled(!workspace.is_playing(), egui::Button::new("Import…")).clicked() {
        workspace.ask_for(Purpose::Import);
    }
    if menus::entry(ui, "Save", Modifiers::COMMAND, Key::S, true) {
        workspace.save();
    }
    ui.menu_button("Open a script", |ui| {
        // The two entry scripts are on offer before they are there. Saving one makes it.
        let own = skidpad_engine::SIDES.iter().flat_map(|side| workspace.place.files.scripts_in(side));
        let files = std::collections::BTreeSet::from_iter(
            own.chain(["server/main.luau", "client/main.luau"].map(str::to_owned)),
        );
        egui::ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
            for file in &files {
                if ui.button(file).clicked() {
                    workspace.open_code(file, None);
                }
            }
        });
    });
}

/// From right to left.
fn transport(ui: &mut Ui, workspace: &mut Workspace) {
    let (name, fill) = if workspace.is_playing() { ("Stop", HALT) } else { ("Play", GO) };
    if ui
        .add(Button::new(RichText::new(name).color(Color32::WHITE)).fill(fill).min_size(egui::vec2(72.0, 0.0)))
        .on_hover_text("F5")
        .clicked()
    {
        workspace.toggle_play();
    }
    let Some(playtest) = &mut workspace.playtest else { return };
    let play = &mut playtest.play;
    ui.toggle_value(&mut play.is_paused, "Pause").on_hover_text(Action::Pause.key());
    if ui.button("Step").on_hover_text(format!("Pauses, and runs one tick ({})", Action::Step.key())).clicked() {
        play.act(Action::Step);
    }
    let speed = ComboBox::from_id_salt("speed").width(56.0).selected_text(format!("{}×", play.speed));
    let speed = speed
        .show_ui(ui, |ui| SPEEDS.map(|speed| ui.selectable_value(&mut play.speed, speed, format!("{speed}×"))))
        .response;
    speed.labelled_by(ui.label("Speed").id);
    if ui.button("Add player").on_hover_text("Opens another window, which joins this play").clicked() {
        let added = playtest.add_player();
        workspace.ok_or_report(added);
    }
}

fn hint(workspace: &Workspace, toolbox: &Toolbox) -> String {
    if workspace.is_playing() && !toolbox.is_for_ground() {
        let [pause, step] = [Action::Pause, Action::Step].map(Action::key);
        return format!(
            "Playing a copy of the scene.   F5 stop   ·   {pause} pause   ·   {step} step   ·   Click to select"
        );
    }
    toolbox.tool().hint().unwrap_or_else(|| FLYING_KEYS.into())
}

pub fn status(ui: &mut Ui, workspace: &Workspace, toolbox: &Toolbox) {
    ui.horizontal(|ui| {
        let unsaved = workspace.unsaved_files();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if !unsaved.is_empty() {
                ui.label("Unsaved changes").on_hover_text(unsaved.join("\n"));
            }
            let is_news = !workspace.status.is_empty() && (workspace.status != SAVED || unsaved.is_empty());
            let text = if is_news {
                RichText::new(&workspace.status).color(crate::view::ACCENT)
            } else {
                RichText::new(hint(workspace, toolbox)).weak()
            };
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.add(egui::Label::new(text).truncate()));
        });
    });
}
