//! The Insert menu: ready-made vehicles, and every class by group or by search.

use egui::containers::menu::{MenuButton, MenuConfig, SubMenuButton, is_in_menu};
use egui::{Id, Key, PopupCloseBehavior, ScrollArea, TextEdit, Ui};
use skidpad_core::{Class, InstanceId, Shape};

use crate::editor::commands::Command;
use crate::editor::stock::STOCK;
use crate::editor::workspace::Workspace;

/// A class is in the first group that has it or a class above it.
const GROUPS: [(&str, &[Class]); 9] = [
    (
        "Ground and sky",
        &[Class::Terrain, Class::Road, Class::Water, Class::Material, Class::Environment, Class::Lighting],
    ),
    (
        "Seats and running gear",
        &[Class::Seat, Class::Tyre, Class::Drivetrain, Class::WheelConstraint, Class::SpringEffect],
    ),
    ("Parts and groups", &[Class::Part, Class::Model, Class::Folder, Class::CollisionGroup]),
    ("Joints", &[Class::Constraint, Class::WeldConstraint, Class::Attachment]),
    ("Forces", &[Class::Force]),
    ("Light, sound and effects", &[Class::Light, Class::BaseSound, Class::SoundBus, Class::Effect]),
    ("Interface", &[Class::ScreenGui, Class::BillboardGui, Class::GuiObject]),
    ("Scripts", &[Class::SourceContainer]),
    ("Values and the rest", &[Class::Instance]),
];

struct Entry {
    name: &'static str,
    help: &'static str,
    /// Nothing for a ready-made vehicle.
    group: Option<&'static str>,
    command: Command,
}

fn entries(workspace: &Workspace, parent: Option<InstanceId>) -> Vec<Entry> {
    let stock = STOCK.into_iter().filter(|_| workspace.extras.examples.iter().next().is_some());
    let vehicles = stock.map(|stock| Entry {
        name: stock.name,
        help: stock.help,
        group: None,
        command: Command::InsertStock(stock, parent),
    });
    let mut classes = Vec::from_iter(Class::ALL.iter().copied().filter(|class| class.info().creatable));
    classes.sort_by_key(|class| class.name());
    let classes = classes.into_iter().map(|class| {
        let group =
            GROUPS.iter().find(|(_, kinds)| kinds.iter().any(|&kind| class.is_a(kind))).map(|(group, _)| *group);
        Entry {
            name: class.name(),
            help: class.info().help,
            group,
            command: Command::Insert(class, Shape::Block, parent),
        }
    });
    vehicles.chain(classes).collect()
}

fn buttons<'a>(ui: &mut Ui, entries: impl Iterator<Item = &'a Entry>) -> Option<Command> {
    entries
        .filter(|entry| ui.button(entry.name).on_hover_text(entry.help).clicked())
        .last()
        .map(|entry| entry.command.clone())
}

fn contents(ui: &mut Ui, workspace: &mut Workspace, parent: Option<InstanceId>) {
    ui.set_width(200.0);
    // What was typed is forgotten once the menu has missed a frame.
    let (id, frame) = (Id::unique("insert"), ui.ctx().cumulative_frame_nr());
    let typed = ui.data(|data| data.get_temp::<(String, u64)>(id)).filter(|(_, shown)| shown + 1 >= frame);
    let mut search = typed.map(|(search, _)| search).unwrap_or_default();
    let field = ui.add(TextEdit::singleline(&mut search).hint_text("Search"));
    field.widget_info(|| egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Search"));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    if !field.has_focus() && !ui.input(|input| input.key_pressed(Key::Escape)) {
        field.request_focus();
    }
    let (mut entries, sought) = (entries(workspace, parent), search.trim().to_lowercase());
    ui.data_mut(|data| data.insert_temp(id, (search, frame)));

    let mut chosen;
    if sought.is_empty() {
        chosen = buttons(ui, entries.iter().filter(|entry| entry.group.is_none()));
        ui.separator();
        for (group, _) in GROUPS {
            let members = entries.iter().filter(|entry| entry.group == Some(group));
            chosen = ui.menu_button(group, |ui| buttons(ui, members)).inner.flatten().or(chosen);
        }
    } else {
        let rank = |entry: &Entry| {
            entry.name.to_lowercase().find(&sought).or(entry
                .help
                .to_lowercase()
                .contains(&sought)
                .then_some(usize::MAX))
        };
        entries.retain(|entry| rank(entry).is_some());
        entries.sort_by_key(|entry| (rank(entry), entry.name.len()));
        if entries.is_empty() {
            ui.weak("Nothing has that in its name or its help");
        }
        let clicked = ScrollArea::vertical().max_height(360.0).show(ui, |ui| buttons(ui, entries.iter())).inner;
        chosen = clicked.or(entries.first().filter(|_| is_entered).map(|entry| entry.command.clone()));
    }
    if let Some(command) = chosen {
        workspace.run(command);
        field.surrender_focus();
        ui.close();
    }
}

/// Its button, in a bar or in another menu. A click in its search field must not close it.
pub fn menu(ui: &mut Ui, workspace: &mut Workspace, parent: Option<InstanceId>) {
    let config = MenuConfig::new().close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    if is_in_menu(ui) {
        SubMenuButton::new("Insert").config(config).ui(ui, |ui| contents(ui, workspace, parent));
    } else {
        MenuButton::new("Insert").config(config).ui(ui, |ui| contents(ui, workspace, parent));
    }
}
