//! The commands' menu entries and keys.

use egui::{Button, Event, Key, KeyboardShortcut, Modifiers, Ui};
use skidpad_core::{Class, InstanceId, Shape};

use crate::editor::commands::Command;
use crate::editor::workspace::Workspace;

const CTRL: Modifiers = Modifiers::COMMAND;

type Entry = (&'static str, Modifiers, Key, Command);

const HISTORY: [Entry; 2] = [("Undo", CTRL, Key::Z, Command::Undo), ("Redo", CTRL, Key::Y, Command::Redo)];
const ON_SELECTION: [Entry; 10] = [
    ("Duplicate", CTRL, Key::D, Command::Duplicate),
    ("Group", CTRL, Key::G, Command::Group),
    ("Ungroup", CTRL, Key::U, Command::Ungroup),
    ("Weld", CTRL, Key::W, Command::Weld),
    ("Mirror a copy", CTRL, Key::M, Command::Mirror),
    ("Make wheels", CTRL, Key::K, Command::MakeWheels),
    ("Anchor or release", Modifiers::ALT, Key::A, Command::Anchor),
    ("Delete", Modifiers::NONE, Key::Delete, Command::Delete),
    ("Cut", CTRL, Key::X, Command::Cut),
    ("Copy", CTRL, Key::C, Command::Copy),
];

const PASTE: Entry = ("Paste", CTRL, Key::V, Command::Paste(None));

pub fn entry(ui: &mut Ui, name: &str, modifiers: Modifiers, key: Key, is_enabled: bool) -> bool {
    let keys = ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key));
    let button = ui.add_enabled(is_enabled, Button::new(name).shortcut_text(keys));
    button.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, is_enabled, name));
    button.clicked()
}

/// The keys of each command, and its name.
pub fn shortcuts(ui: &Ui) -> Vec<[String; 2]> {
    let row = |(name, modifiers, key, _): Entry| {
        [ui.ctx().format_shortcut(&KeyboardShortcut::new(modifiers, key)), name.to_owned()]
    };
    HISTORY.into_iter().chain(ON_SELECTION).chain([PASTE]).map(row).collect()
}

/// Runs the commands whose keys were pressed.
pub fn take_keys(ui: &Ui, workspace: &mut Workspace) {
    let mut commands = Vec::new();
    ui.input_mut(|input| {
        commands.extend(input.consume_key(CTRL | Modifiers::SHIFT, Key::Z).then_some(Command::Redo));
        let entries = HISTORY.into_iter().chain(ON_SELECTION).chain([PASTE]);
        commands
            .extend(entries.filter(|(_, modifiers, key, _)| input.consume_key(*modifiers, *key)).map(|entry| entry.3));
        // A window reports these three as events of their own.
        commands.extend(input.events.iter().filter_map(|event| match event {
            Event::Copy => Some(Command::Copy),
            Event::Cut => Some(Command::Cut),
            Event::Paste(text) => {
                workspace.clipboard.clone_from(text);
                Some(Command::Paste(None))
            }
            _ => None,
        }));
    });
    commands.into_iter().for_each(|command| run(ui, workspace, command));
}

fn run(ui: &Ui, workspace: &mut Workspace, command: Command) {
    let copies = matches!(command, Command::Copy | Command::Cut);
    workspace.run(command);
    if copies {
        ui.ctx().copy_text(workspace.clipboard.clone());
    }
}

pub fn history(ui: &mut Ui, workspace: &mut Workspace) {
    for ((name, modifiers, key, command), can) in
        HISTORY.into_iter().zip([workspace.document.can_undo(), workspace.document.can_redo()])
    {
        if entry(ui, name, modifiers, key, can && !workspace.is_playing()) {
            workspace.run(command);
        }
    }
}

/// `parent` is what Paste goes into.
pub fn on_selection(ui: &mut Ui, workspace: &mut Workspace, parent: Option<InstanceId>) {
    for (name, modifiers, key, command) in ON_SELECTION {
        if entry(ui, name, modifiers, key, !workspace.selection.is_empty()) {
            run(ui, workspace, command);
        }
    }
    if entry(ui, "Paste", CTRL, Key::V, !workspace.clipboard.is_empty()) {
        workspace.run(Command::Paste(parent));
    }
    ui.add_enabled_ui(workspace.selection.len() > 1, |ui| ui.menu_button("Arrange", |ui| arrange(ui, workspace)));
}

fn arrange(ui: &mut Ui, workspace: &mut Workspace) {
    let edges = [("X", ["left sides", "right sides"]), ("Y", ["bottoms", "tops"]), ("Z", ["fronts", "backs"])];
    for (axis, (letter, [low, high])) in edges.into_iter().enumerate() {
        for (name, side) in [(low.to_owned(), -1.0), (format!("middles in {letter}"), 0.0), (high.to_owned(), 1.0)] {
            if ui.button(format!("Align {name}")).on_hover_text("With the one that was selected first").clicked() {
                workspace.run(Command::Align(axis, side));
            }
        }
        if ui.button(format!("Distribute along {letter}")).on_hover_text("Gives them equal gaps").clicked() {
            workspace.run(Command::Distribute(axis));
        }
        if axis < 2 {
            ui.separator();
        }
    }
}

pub fn add_script(ui: &mut Ui, workspace: &mut Workspace, parent: InstanceId) {
    ui.menu_button("Add script", |ui| {
        for template in workspace.templates() {
            if ui.button(&template.name).clicked() {
                workspace.run(Command::AddScript(template, parent));
            }
        }
    });
}

/// The things that vehicles are built from.
pub fn common_parts(ui: &mut Ui, workspace: &mut Workspace, parent: Option<InstanceId>) {
    let shapes = ["Block", "Ball", "Cylinder", "Wedge", "Corner wedge"]
        .into_iter()
        .zip(Shape::ALL)
        .map(|(name, &shape)| (name, Class::Part, shape));
    let others = [Class::VehicleSeat, Class::Seat, Class::SpawnLocation, Class::Water, Class::Terrain]
        .map(|class| (class.name(), class, Shape::Block));
    for (name, class, shape) in shapes.chain(others) {
        if ui.button(name).clicked() {
            workspace.run(Command::Insert(class, shape, parent));
        }
    }
}

/// The right-click menu of an instance.
pub fn of_instance(ui: &mut Ui, workspace: &mut Workspace, id: InstanceId) {
    ui.set_min_width(190.0);
    add_script(ui, workspace, id);
    if workspace.tree().class(id) == Class::Model {
        ui.menu_button("Make vehicle", |ui| {
            for craft in skidpad_import::Craft::ALL {
                if ui.button(format!("{craft:?}")).clicked() {
                    workspace.run(Command::MakeVehicle(craft, id));
                }
            }
        });
    }
    super::insert::menu(ui, workspace, Some(id).filter(|&id| id != workspace.tree().world()));
    if let Some(origin) = workspace.origins_of(id).first()
        && ui.button("Open the line that built it").clicked()
    {
        workspace.open_code(&origin.file, Some(origin.line));
    }
    if let Some(file) = workspace.file_of(id) {
        script_entries(ui, workspace, &file);
    }
    ui.separator();
    on_selection(ui, workspace, Some(id));
}

pub fn script_entries(ui: &mut Ui, workspace: &mut Workspace, file: &str) {
    if ui.button("Open script").clicked() {
        workspace.open_code(file, None);
    }
    if ui.add_enabled(!file.starts_with('@'), Button::new("Open in my editor")).clicked() {
        workspace.open_in_own_editor(file);
    }
}
