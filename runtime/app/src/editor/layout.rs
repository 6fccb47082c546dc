//! The docked panels, and their look.

use egui::{Color32, Key, Ui, WidgetText};
use egui_dock::tab_viewer::OnCloseResponse;
use egui_dock::{DockArea, DockState, Node, NodeIndex, TabViewer};

use super::panels::explorer::Explorer;
use super::panels::properties::Properties;
use super::panels::{code_pane, key_list, manual, output};
use super::tools::Toolbox;
use super::viewport::Viewport;
use super::workspace::Workspace;

/// The share of the width that is left of the right column, and the same while that has code or help in it.
const LEFT: f32 = 0.75;
const LEFT_OF_PAGES: f32 = 0.54;
/// In points. Any less cuts off the names of sliders.
const LEAST_RIGHT_COLUMN: f32 = 320.0;

#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Tab {
    Viewport,
    Explorer,
    Properties,
    Output,
    Tuning,
    Plots,
    Code(String),
    Manual,
    Keys,
    Controls,
}

impl Tab {
    /// Whether it opens beside the viewport, and can be closed.
    pub fn is_page(&self) -> bool {
        matches!(self, Self::Code(_) | Self::Manual | Self::Keys | Self::Controls)
    }
}

pub fn first_layout() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Viewport]);
    let tree = dock.main_surface_mut();
    let [middle, _] = tree.split_right(NodeIndex::root(), LEFT, vec![Tab::Properties]);
    let [middle, _] = tree.split_left(middle, 0.24, vec![Tab::Explorer]);
    tree.split_below(middle, 0.8, vec![Tab::Output]);
    dock
}

/// The game, and one narrow column for all the rest.
pub fn driving_layout() -> DockState<Tab> {
    let mut dock = DockState::new(vec![Tab::Viewport]);
    dock.main_surface_mut().split_right(NodeIndex::root(), LEFT, vec![Tab::Tuning, Tab::Plots, Tab::Output]);
    dock
}

fn share_width(dock: &mut DockState<Tab>, left: f32) {
    if let Node::Horizontal(split) = &mut dock.main_surface_mut()[NodeIndex::root()] {
        split.fraction = left;
    }
}

fn has_pages(dock: &DockState<Tab>) -> bool {
    dock.iter_all_tabs().any(|(_, tab)| tab.is_page())
}

/// Shares out a window's width afresh.
pub fn fit(dock: &mut DockState<Tab>, width: f32) {
    if !has_pages(dock) {
        share_width(dock, (1.0 - LEAST_RIGHT_COLUMN / width).clamp(0.5, LEFT));
    }
}

pub fn page_on_show(dock: &DockState<Tab>) -> Option<Tab> {
    dock.iter_leaves()
        .filter_map(|(_, leaf)| leaf.tabs.get(leaf.active.0))
        .find(|tab| matches!(tab, Tab::Code(_)))
        .cloned()
}

/// Brings a page to the front. If it is not there, it opens among the other pages, or else in the right column, which widens.
pub fn open_beside(dock: &mut DockState<Tab>, page: Tab) {
    if !has_pages(dock) {
        share_width(dock, LEFT_OF_PAGES);
    }
    let tabs = || dock.iter_all_tabs().map(|(_, tab)| tab);
    let neighbour = tabs()
        .find(|tab| tab.is_page())
        .or_else(|| tabs().find(|tab| matches!(tab, Tab::Properties | Tab::Tuning)))
        .cloned();
    raise(dock, page, &neighbour.unwrap_or(Tab::Viewport));
}

/// Shows the panels. The right column narrows again when its last page is closed.
pub fn show(ui: &mut Ui, dock: &mut DockState<Tab>, panels: &mut Panels) {
    let (mut style, had_pages, width) =
        (egui_dock::Style::from_egui(ui.style()), has_pages(dock), ui.available_width());
    style.separator.color_idle = ui.visuals().extreme_bg_color;
    DockArea::new(dock)
        .style(style)
        .show_leaf_close_all_buttons(false)
        .show_leaf_collapse_buttons(false)
        .show_inside(ui, panels);
    if had_pages {
        fit(dock, width);
    }
}

/// Brings a tab to the front. If it is not there, it opens next to `neighbour`.
pub fn raise(dock: &mut DockState<Tab>, tab: Tab, neighbour: &Tab) {
    match (dock.find_tab(&tab), dock.find_tab(neighbour)) {
        (Some(path), _) => drop(dock.set_active_tab(path)),
        (None, Some(path)) => dock[path.surface][path.node].append_tab(tab),
        (None, None) => dock.push_to_first_leaf(tab),
    }
}

/// One frame of the panels.
pub struct Panels<'a> {
    pub workspace: &'a mut Workspace,
    pub viewport: &'a mut Viewport,
    pub toolbox: &'a mut Toolbox,
    pub explorer: &'a mut Explorer,
    pub properties: &'a mut Properties,
    pub command_bar: &'a mut output::CommandBar,
    pub manual: &'a mut manual::Manual,
    pub held: &'a [Key],
    pub seconds: f32,
}

impl TabViewer for Panels<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(&*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> WidgetText {
        let Tab::Code(path) = tab else { return format!("{tab:?}").into() };
        let is_unsaved = self.workspace.buffers.iter().any(|buffer| buffer.path == *path && buffer.is_unsaved());
        let name = path.rsplit('/').next().filter(|name| !["main.luau", "init.luau"].contains(name)).unwrap_or(path);
        format!("{name}{}", if is_unsaved { " *" } else { "" }).into()
    }

    fn ui(&mut self, ui: &mut Ui, tab: &mut Tab) {
        match (tab, self.workspace.play_mut()) {
            (Tab::Viewport, _) => self.viewport.show(ui, self.workspace, self.toolbox, self.held, self.seconds),
            (Tab::Explorer, _) => self.explorer.show(ui, self.workspace),
            (Tab::Properties, _) => self.properties.show(ui, self.workspace),
            (Tab::Output, _) => output::show(ui, self.workspace, self.command_bar),
            (Tab::Manual, _) => self.manual.show(ui, &self.workspace.extras.manual),
            (Tab::Keys, _) => key_list::show(ui, self.toolbox),
            (Tab::Controls, _) => {
                egui::ScrollArea::vertical()
                    .auto_shrink(false)
                    .show(ui, |ui| self.workspace.extras.devices.borrow_mut().show(ui));
            }
            (Tab::Code(path), _) => code_pane::show(ui, self.workspace, path),
            (Tab::Tuning, Some(play)) => play.tools.tuning.sliders(ui, &mut play.session.engine, &play.view.subject),
            (Tab::Plots, Some(play)) => play.tools.show_plots(ui, &play.session.engine, &play.view.subject),
            (Tab::Tuning | Tab::Plots, None) => {}
        }
    }

    fn is_closeable(&self, tab: &Tab) -> bool {
        tab.is_page()
    }

    fn on_close(&mut self, tab: &mut Tab) -> OnCloseResponse {
        // Unsaved text stays in memory, to be saved with the rest.
        self.workspace.buffers.retain(|buffer| *tab != Tab::Code(buffer.path.clone()) || buffer.is_unsaved());
        OnCloseResponse::Close
    }

    fn force_close(&mut self, tab: &mut Tab) -> bool {
        matches!(tab, Tab::Tuning | Tab::Plots) && !self.workspace.is_playing()
    }

    fn scroll_bars(&self, _: &Tab) -> [bool; 2] {
        [false; 2]
    }

    fn tab_style_override(&self, tab: &Tab, usual: &egui_dock::TabStyle) -> Option<egui_dock::TabStyle> {
        let mut style = (*tab == Tab::Viewport).then(|| usual.clone())?;
        style.tab_body.inner_margin = egui::Margin::ZERO;
        Some(style)
    }
}

/// The manual has arrows and signs that only the code's font can draw.
pub fn fonts() -> egui::FontDefinitions {
    let mut fonts = egui::FontDefinitions::default();
    let code = fonts.families[&egui::FontFamily::Monospace].clone();
    fonts.families.entry(egui::FontFamily::Proportional).or_default().extend(code.into_iter().take(1));
    fonts
}

pub fn apply_theme(style: &mut egui::Style) {
    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (Color32::from_rgb(36, 38, 43), Color32::from_rgb(36, 38, 43));
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (Color32::from_rgb(22, 23, 27), Color32::from_rgb(50, 53, 60));
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (Color32::from_rgb(36, 98, 164), Color32::WHITE);
    (visuals.widgets.noninteractive.fg_stroke.color, visuals.widgets.inactive.fg_stroke.color) =
        (Color32::from_gray(190), Color32::from_gray(220));
    style.interaction.selectable_labels = false;
    style.scroll_animation = egui::style::ScrollAnimation::none();
}
