//! Every key of the editor's.

use egui::{Grid, RichText, ScrollArea, Ui};

use super::menus;
use crate::editor::tools::Toolbox;
use crate::input::{Action, REWIND_KEY};

const LOOKING: [[&str; 2]; 8] = [
    ["Right-drag", "Look around"],
    ["WASD, Q, E", "Fly"],
    ["F", "Frame the selection"],
    ["Ctrl+click", "Add to the selection"],
    ["Alt+click", "Reach inside a Model"],
    ["Esc", "Put the tool down, or select nothing"],
    ["F2", "Rename"],
    ["F1", "Open the manual"],
];
const CODE: [[&str; 2]; 4] = [
    ["Ctrl+S", "Save"],
    ["Ctrl+F, Ctrl+H", "Find and replace"],
    ["Tab", "Complete, or indent the selected lines"],
    ["Shift+Tab", "Take an indent away"],
];

pub fn show(ui: &mut Ui, toolbox: &Toolbox) {
    let own = |rows: &[[&str; 2]]| Vec::from_iter(rows.iter().map(|row| row.map(str::to_owned)));
    let tools =
        toolbox.listings().into_iter().filter_map(|tool| Some([tool.key?.name().to_owned(), tool.name.to_owned()]));
    let playing = [
        ["F5", "Play or stop"],
        [Action::Pause.key(), "Pause"],
        [Action::Step.key(), "Step one tick"],
        [Action::Ghost.key(), "Race the ghost of your last drive"],
        [Action::Loop.key(), "Loop your last seconds"],
        [Action::Restart.key(), "Restart"],
        [REWIND_KEY, "Rewind, while it is held"],
    ];
    let groups = [
        ("Playing", own(&playing)),
        ("Looking and selecting", own(&LOOKING)),
        ("Building", tools.chain(menus::shortcuts(ui)).collect()),
        ("Code", own(&CODE)),
    ];
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for (title, rows) in groups {
            ui.label(RichText::new(title).size(15.0).color(crate::view::ACCENT));
            Grid::new(title).min_col_width(120.0).show(ui, |ui| {
                for [keys, meaning] in rows {
                    ui.monospace(keys);
                    ui.label(meaning);
                    ui.end_row();
                }
            });
            ui.add_space(10.0);
        }
        ui.weak("The keys that drive are in Help > Controls.");
    });
}
