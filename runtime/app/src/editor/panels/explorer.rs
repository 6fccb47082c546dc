//! The tree of instances. Only the rows in view are laid out.

use egui::{
    Align2, Color32, FontId, Key, Rect, Response, Role, ScrollArea, Sense, Stroke, StrokeKind, TextEdit, Ui,
    WidgetInfo, pos2, vec2,
};
use rustc_hash::FxHashSet;
use skidpad_core::classes::Instance;
use skidpad_core::{Class, InstanceId, Tree};

use super::menus;
use crate::editor::commands::Command;
use crate::editor::workspace::Workspace;

const ROW: f32 = 20.0;
const INDENT: f32 = 14.0;

/// The selection is being dragged to another parent.
struct Dragged;

#[derive(Default)]
pub struct Explorer {
    filter: String,
    expanded: FxHashSet<InstanceId>,
    /// Each with its depth.
    rows: Vec<(InstanceId, u16)>,
    /// The shape of the tree that `rows` show; 0 when they are stale.
    shape: u64,
    /// The end of the selection as last seen. A new one is brought into view.
    last_selected: Option<InstanceId>,
    selected: (Vec<InstanceId>, FxHashSet<InstanceId>),
    renaming: Option<(InstanceId, String)>,
}

/// A letter and a colour for each kind of thing.
fn badge(class: Class) -> (&'static str, Color32) {
    let kinds = [
        (Class::World, "W", Color32::from_rgb(90, 170, 110)),
        (Class::Model, "M", Color32::from_rgb(222, 160, 60)),
        (Class::Folder, "F", Color32::from_rgb(200, 180, 90)),
        (Class::Seat, "S", Color32::from_rgb(230, 120, 90)),
        (Class::Terrain, "T", Color32::from_rgb(120, 180, 90)),
        (Class::Road, "R", Color32::from_rgb(180, 180, 180)),
        (Class::Part, "P", Color32::from_rgb(120, 150, 200)),
        (Class::Water, "~", Color32::from_rgb(70, 170, 220)),
        (Class::Light, "L", Color32::from_rgb(240, 220, 110)),
        (Class::Lighting, "L", Color32::from_rgb(240, 220, 110)),
        (Class::ScreenGui, "G", Color32::from_rgb(220, 130, 180)),
        (Class::GuiObject, "G", Color32::from_rgb(220, 130, 180)),
        (Class::BillboardGui, "G", Color32::from_rgb(220, 130, 180)),
        (Class::BaseSound, "♪", Color32::from_rgb(130, 200, 230)),
        (Class::SoundBus, "♪", Color32::from_rgb(130, 200, 230)),
        (Class::Effect, "*", Color32::from_rgb(240, 170, 110)),
        (Class::Attachment, "A", Color32::from_rgb(110, 200, 120)),
        (Class::WeldConstraint, "J", Color32::from_rgb(170, 130, 220)),
        (Class::Constraint, "J", Color32::from_rgb(170, 130, 220)),
        (Class::SourceContainer, "{}", Color32::from_rgb(90, 200, 200)),
    ];
    kinds
        .into_iter()
        .find(|(kind, ..)| class.is_a(*kind))
        .map_or(("·", Color32::GRAY), |(_, letter, color)| (letter, color))
}

impl Explorer {
    pub fn rename(&mut self, tree: &Tree, id: InstanceId) {
        self.renaming = Some((id, tree.name(id).to_owned()));
    }

    fn list_rows(&mut self, tree: &Tree) {
        let filter = self.filter.trim().to_lowercase();
        let has = |text: &str| {
            text.as_bytes().windows(filter.len()).any(|part| part.eq_ignore_ascii_case(filter.as_bytes()))
                || (!text.is_ascii() && text.to_lowercase().contains(&filter))
        };
        let mut matching = FxHashSet::default();
        for id in tree
            .subtree(tree.world())
            .take_while(|_| !filter.is_empty())
            .filter(|&id| has(tree.name(id)) || has(tree.class(id).name()))
        {
            _ = [id].into_iter().chain(tree.ancestors(id)).all(|id| matching.insert(id));
        }
        self.rows.clear();
        let mut next = vec![(tree.world(), 0)];
        while let Some((id, depth)) = next.pop() {
            self.rows.push((id, depth));
            if depth == 0 || !filter.is_empty() || self.expanded.contains(&id) {
                let start = next.len();
                next.extend(
                    tree.children(id)
                        .filter(|child| filter.is_empty() || matching.contains(child))
                        .map(|child| (child, depth + 1)),
                );
                next[start..].reverse();
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let filter = ui.add(
            TextEdit::singleline(&mut self.filter).hint_text("Filter by name or class").desired_width(f32::INFINITY),
        );
        filter.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "Filter"));
        let tree = workspace.tree();
        let newest = workspace.selection.last().copied();
        let reveal = newest.filter(|_| std::mem::replace(&mut self.last_selected, newest) != newest);
        let was_hidden =
            reveal.into_iter().flat_map(|id| tree.ancestors(id)).filter(|&above| self.expanded.insert(above)).count()
                > 0;
        if std::mem::replace(&mut self.shape, workspace.shape) != workspace.shape || filter.changed() || was_hidden {
            self.list_rows(&tree);
        }
        if self.selected.0 != workspace.selection {
            self.selected = (workspace.selection.clone(), workspace.selection.iter().copied().collect());
        }
        drop(tree);

        ui.spacing_mut().item_spacing.y = 0.0;
        ui.add_space(4.0);
        let goal = reveal.and_then(|id| self.rows.iter().position(|row| row.0 == id));
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.rows.len(), |ui, shown| {
            if let Some(goal) = goal.filter(|goal| !shown.contains(goal)) {
                let top = ui.cursor().top() + (goal as f32 - shown.start as f32) * ROW;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW),
                    Some(egui::Align::Center),
                );
            }
            shown.for_each(|index| self.row(ui, workspace, index));
        });
    }

    fn row(&mut self, ui: &mut Ui, workspace: &mut Workspace, index: usize) {
        let (id, depth) = self.rows[index];
        let (_, rect) = ui.allocate_space(vec2(ui.available_width(), ROW));
        let tree = workspace.tree();
        // An earlier row's menu may just have removed it.
        if !tree.in_world(id) {
            return;
        }
        let row = ui.interact(rect, egui::Id::unique(("row", id)), Sense::CLICK | Sense::DRAG);
        let (is_selected, painter, visuals) = (self.selected.1.contains(&id), ui.painter(), ui.visuals());
        row.widget_info(|| WidgetInfo::selected(Role::TreeItem, true, is_selected, tree.name(id)));
        if is_selected || row.hovered() {
            painter.rect_filled(rect, 3, if is_selected { visuals.selection.bg_fill } else { visuals.faint_bg_color });
        }
        let at = |x: f32| {
            pos2(
                rect.left() + f32::from(depth.saturating_sub(1)) * INDENT + x - if depth == 0 { INDENT } else { 0.0 },
                rect.center().y,
            )
        };
        let has_arrow = depth > 0 && tree.children(id).next().is_some();
        if has_arrow {
            let is_open = self.rows.get(index + 1).is_some_and(|next| next.1 > depth);
            let corners = if is_open {
                [vec2(-4.0, -2.0), vec2(4.0, -2.0), vec2(0.0, 3.0)]
            } else {
                [vec2(-2.0, -4.0), vec2(3.0, 0.0), vec2(-2.0, 4.0)]
            };
            painter.add(egui::Shape::convex_polygon(
                corners.map(|corner| at(8.0) + corner).into(),
                Color32::GRAY,
                Stroke::NONE,
            ));
        }
        let ((letter, color), is_built) = (badge(tree.class(id)), workspace.is_built(id));
        painter.rect_filled(
            Rect::from_center_size(at(25.0), vec2(14.0, 14.0)),
            3,
            color.gamma_multiply(if is_built { 0.55 } else { 1.0 }),
        );
        painter.text(at(25.0), Align2::CENTER_CENTER, letter, FontId::monospace(10.0), Color32::BLACK);
        let ink = if is_selected { Color32::WHITE } else { Color32::from_gray(if is_built { 150 } else { 215 }) };
        let name = painter.text(
            at(37.0),
            Align2::LEFT_CENTER,
            tree.name(id).chars().take(100).collect::<String>(),
            FontId::proportional(13.0),
            ink,
        );
        if is_built && !tree.parent(id).is_some_and(|parent| workspace.is_built(parent)) {
            painter.text(
                name.right_center() + vec2(8.0, 0.0),
                Align2::LEFT_CENTER,
                "built by script",
                FontId::proportional(10.0),
                Color32::GRAY,
            );
        }
        if row.dnd_hover_payload::<Dragged>().is_some() && !is_selected {
            painter.rect_stroke(rect, 3, Stroke::new(1.5, crate::view::ACCENT), StrokeKind::Inside);
        }
        drop(tree);

        if self.renaming.as_ref().is_some_and(|(renamed, _)| *renamed == id) {
            self.name_field(ui, workspace, rect.with_min_x(at(33.0).x));
        } else if row.clicked() && has_arrow && row.interact_pointer_pos().is_some_and(|pointer| pointer.x < at(17.0).x)
        {
            _ = self.expanded.remove(&id) || self.expanded.insert(id);
            self.shape = 0;
        } else {
            self.react(ui, workspace, &row, index);
        }
    }

    fn react(&mut self, ui: &Ui, workspace: &mut Workspace, row: &Response, index: usize) {
        let (id, modifiers) = (self.rows[index].0, ui.input(|input| input.modifiers));
        let anchor = workspace
            .selection
            .first()
            .and_then(|first| self.rows.iter().position(|row| row.0 == *first).filter(|_| row.clicked()));
        match anchor {
            Some(anchor) if modifiers.shift => {
                let span = self.rows[anchor.min(index)..=anchor.max(index)].iter().map(|row| row.0);
                workspace.selection = if anchor <= index { span.collect() } else { span.rev().collect() };
            }
            _ if row.clicked() => {
                workspace.select(id, modifiers.command);
                workspace.clicked_row = Some(id);
            }
            _ if (row.secondary_clicked() || row.drag_started()) && !self.selected.1.contains(&id) => {
                workspace.select(id, false)
            }
            _ => {}
        }
        if row.double_clicked() {
            match workspace.file_of(id) {
                Some(file) => workspace.open_code(&file, None),
                None => self.rename(&workspace.tree(), id),
            }
        }
        row.dnd_set_drag_payload(Dragged);
        if row.dnd_release_payload::<Dragged>().is_some() && !self.selected.1.contains(&id) {
            workspace.run(Command::Reparent(Some(id)));
            self.last_selected = None;
        }
        row.context_menu(|ui| {
            menus::of_instance(ui, workspace, id);
            if menus::entry(ui, "Rename", egui::Modifiers::NONE, Key::F2, true) {
                self.rename(&workspace.tree(), id);
            }
        });
    }

    fn name_field(&mut self, ui: &mut Ui, workspace: &mut Workspace, rect: Rect) {
        let Some((id, name)) = &mut self.renaming else { return };
        let mut inside = ui.new_child(egui::UiBuilder::new().max_rect(rect));
        let mut output = TextEdit::singleline(name).id(egui::Id::unique(("rename", *id))).show(&mut inside);
        let field = &output.response;
        field.widget_info(|| WidgetInfo::labeled(Role::TextInput, true, "New name"));
        if field.lost_focus() {
            let (id, name) = self.renaming.take().unwrap_or_default();
            workspace.selection = vec![id];
            if let Some(property) = Instance::name
                .id
                .property()
                .filter(|_| !ui.input(|input| input.key_pressed(Key::Escape)) && workspace.own_selection().is_some())
            {
                workspace.write(property, vec![(id, name.as_str().into())]);
            }
        } else if !field.has_focus() {
            field.request_focus();
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), field.id);
        }
    }
}
