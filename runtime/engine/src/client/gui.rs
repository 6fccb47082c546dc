//! Laying out the screen GUI.

use glam::Vec2;
use skidpad_core::classes::{GuiObject, ScreenGui};
use skidpad_core::{Class, InstanceId, Tree};

/// A GuiObject's box, in points.
#[derive(Clone, Copy, Debug)]
pub struct Widget {
    pub id: InstanceId,
    pub corner: Vec2,
    pub size: Vec2,
}

impl Widget {
    fn screen(size: Vec2) -> Self {
        Self { id: InstanceId::default(), corner: Vec2::ZERO, size }
    }

    fn place(self, tree: &Tree, child: InstanceId) -> Self {
        let bounded = |points: Vec2| points.clamp(Vec2::splat(-1e6), Vec2::splat(1e6));
        let size = bounded(tree.get(child, GuiObject::size).within(self.size));
        let anchor = self.corner + tree.get(child, GuiObject::position).within(self.size);
        let corner = bounded(anchor - size * tree.get(child, GuiObject::anchorPoint));
        Self { id: child, corner: corner + size.min(Vec2::ZERO), size: size.abs() }
    }

    /// Where `id` is on a screen of that size, shown or not.
    pub fn of(tree: &Tree, id: InstanceId, screen: Vec2) -> Self {
        let outwards =
            Vec::from_iter([id].into_iter().chain(tree.ancestors(id)).filter(|&id| tree.is_a(id, Class::GuiObject)));
        outwards.into_iter().rev().fold(Self::screen(screen), |parent, child| parent.place(tree, child))
    }

    pub fn catches(&self, tree: &Tree, point: Vec2) -> bool {
        let is_solid =
            tree.class(self.id) == Class::TextButton || tree.get(self.id, GuiObject::backgroundTransparency) < 1.0;
        is_solid && point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }
}

/// What `player` sees of those ScreenGuis, from the back to the front.
pub fn layout(
    tree: &Tree,
    guis: impl Iterator<Item = InstanceId>,
    player: Option<InstanceId>,
    screen: Vec2,
) -> Vec<Widget> {
    let is_shown = |&gui: &InstanceId| {
        tree.get(gui, ScreenGui::enabled)
            && tree.ancestor_of_class(gui, Class::Player).is_none_or(|owner| Some(owner) == player)
    };
    let (mut guis, mut widgets) = (Vec::from_iter(guis.filter(is_shown)), Vec::new());
    guis.sort_by(|&a, &b| tree.get(a, ScreenGui::displayOrder).total_cmp(&tree.get(b, ScreenGui::displayOrder)));
    guis.into_iter().for_each(|gui| add_children(tree, gui, Widget::screen(screen), &mut widgets));
    widgets
}

fn add_children(tree: &Tree, parent: InstanceId, area: Widget, widgets: &mut Vec<Widget>) {
    let height = |&id: &InstanceId| if tree.is_a(id, Class::GuiObject) { tree.get(id, GuiObject::zIndex) } else { 0.0 };
    let mut children = Vec::from_iter(tree.children(parent));
    children.sort_by(|a, b| height(a).total_cmp(&height(b)));
    for child in children {
        if tree.class(child) == Class::Folder {
            add_children(tree, child, area, widgets);
        } else if tree.is_a(child, Class::GuiObject) && tree.get(child, GuiObject::visible) {
            let widget = area.place(tree, child);
            widgets.push(widget);
            add_children(tree, child, widget, widgets);
        }
    }
}
