//! Laying out the screen GUI.

use glam::{Affine2, Vec2};
use skidpad_core::classes::{
    BillboardGui, FillDirection, GuiObject, ScreenGui, SortOrder, TextAlignment, UIListLayout, UIPadding,
    VerticalAlignment,
};
use skidpad_core::{Class, InstanceId, Prop, Tree, Value};

/// A GuiObject's box, in points, before anything is turned.
#[derive(Clone, Copy, Debug)]
pub struct Widget {
    pub id: InstanceId,
    pub corner: Vec2,
    pub size: Vec2,
}

/// A box as it is shown.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Element {
    pub widget: Widget,
    /// Takes it to where it is on the screen.
    pub turn: Affine2,
    /// The least and the most corner of the part of the screen that it may cover.
    pub clip: [Vec2; 2],
}

/// Where a BillboardGui's middle is on the screen, the points to a metre there, and the metres to it.
pub type Sighting = (Vec2, f32, f32);

pub fn is_button(class: Class) -> bool {
    matches!(class, Class::TextButton | Class::ImageButton | Class::TextBox)
}

fn bounded(points: Vec2) -> Vec2 {
    points.clamp(Vec2::splat(-1e6), Vec2::splat(1e6))
}

fn child_of_class(tree: &Tree, parent: InstanceId, class: Class) -> Option<InstanceId> {
    tree.children(parent).find(|&child| tree.class(child) == class)
}

impl Widget {
    /// What its UIPadding leaves for its text and contents.
    pub fn inside(self, tree: &Tree) -> Self {
        let Some(padding) = child_of_class(tree, self.id, Class::UIPadding) else { return self };
        let side = |property: Prop<Value>, whole| tree.get(padding, property).length().dot(Vec2::new(whole, 1.0));
        let [before, after] =
            [[UIPadding::paddingLeft, UIPadding::paddingTop], [UIPadding::paddingRight, UIPadding::paddingBottom]]
                .map(|[across, down]| bounded(Vec2::new(side(across, self.size.x), side(down, self.size.y))));
        Self { corner: self.corner + before, size: (self.size - before - after).max(Vec2::ZERO), ..self }
    }

    fn place(self, tree: &Tree, child: InstanceId) -> Self {
        let size = bounded(tree.get(child, GuiObject::size).within(self.size));
        let anchor = self.corner + tree.get(child, GuiObject::position).within(self.size);
        let corner = bounded(anchor - size * tree.get(child, GuiObject::anchorPoint));
        Self { id: child, corner: corner + size.min(Vec2::ZERO), size: size.abs() }
    }

    /// The boxes of the GuiObjects directly in `holder`, shown or not, when this is the room for them.
    fn place_children(self, tree: &Tree, holder: InstanceId) -> Vec<Self> {
        let children = tree.children(holder).filter(|&child| tree.is_a(child, Class::GuiObject));
        let mut boxes = Vec::from_iter(children.map(|child| self.place(tree, child)));
        if let Some(list) = child_of_class(tree, holder, Class::UIListLayout) {
            self.line_up(tree, list, boxes.iter_mut().filter(|own| tree.get(own.id, GuiObject::visible)).collect());
        }
        boxes
    }

    fn line_up(self, tree: &Tree, list: InstanceId, mut boxes: Vec<&mut Self>) {
        let order = |own: &Self| tree.get(own.id, GuiObject::layoutOrder);
        match tree.get(list, UIListLayout::sortOrder) {
            SortOrder::LayoutOrder => boxes.sort_by(|a, b| order(a).total_cmp(&order(b))),
            SortOrder::Name => boxes.sort_by_key(|own| tree.name(own.id)),
        }
        let across = match tree.get(list, UIListLayout::horizontalAlignment) {
            TextAlignment::Left => 0.0,
            TextAlignment::Center => 0.5,
            TextAlignment::Right => 1.0,
        };
        let down = match tree.get(list, UIListLayout::verticalAlignment) {
            VerticalAlignment::Top => 0.0,
            VerticalAlignment::Center => 0.5,
            VerticalAlignment::Bottom => 1.0,
        };
        let (alignment, axis) = (
            Vec2::new(across, down),
            usize::from(tree.get(list, UIListLayout::fillDirection) == FillDirection::Vertical),
        );
        let gap = tree.get(list, UIListLayout::padding).length().dot(Vec2::new(self.size[axis], 1.0)).clamp(-1e6, 1e6);
        let length = boxes.iter().map(|own| own.size[axis] + gap).sum::<f32>() - gap;
        let mut next = self.corner[axis] + (self.size[axis] - length) * alignment[axis];
        for own in boxes {
            own.corner = self.corner + (self.size - own.size) * alignment;
            own.corner[axis] = next;
            next += own.size[axis] + gap;
        }
    }

    /// Where `id` is on a screen of that size, shown or not.
    pub fn of(tree: &Tree, id: InstanceId, screen: Vec2) -> Self {
        let outwards =
            Vec::from_iter([id].into_iter().chain(tree.ancestors(id)).filter(|&id| tree.is_a(id, Class::GuiObject)));
        let gui = tree.ancestor_of_class(id, Class::ScreenGui).unwrap_or(id);
        outwards.into_iter().rev().fold(Self { id: gui, corner: Vec2::ZERO, size: screen }, |parent, child| {
            let room = if parent.id == child { parent } else { parent.inside(tree) };
            let listed =
                tree.parent(child).filter(|&holder| child_of_class(tree, holder, Class::UIListLayout).is_some());
            let lined_up =
                listed.and_then(|holder| room.place_children(tree, holder).into_iter().find(|own| own.id == child));
            lined_up.unwrap_or_else(|| room.place(tree, child))
        })
    }

    pub fn catches(&self, tree: &Tree, point: Vec2) -> bool {
        let is_solid = is_button(tree.class(self.id)) || tree.get(self.id, GuiObject::backgroundTransparency) < 1.0;
        is_solid && point.cmpge(self.corner).all() && point.cmplt(self.corner + self.size).all()
    }
}

impl Element {
    pub fn middle(&self) -> Vec2 {
        self.turn.transform_point2(self.widget.corner + self.widget.size / 2.0)
    }

    pub fn shows(&self, point: Vec2) -> bool {
        point.cmpge(self.clip[0]).all() && point.cmplt(self.clip[1]).all()
    }

    pub fn catches(&self, tree: &Tree, point: Vec2) -> bool {
        self.shows(point) && self.widget.catches(tree, self.turn.inverse().transform_point2(point))
    }

    fn add_contents(self, tree: &Tree, holder: InstanceId, elements: &mut Vec<Self>) {
        let Self { widget, turn, mut clip } = self;
        if tree.is_a(widget.id, Class::GuiObject) && tree.get(widget.id, GuiObject::clipsDescendants) {
            clip = [clip[0].max(self.middle() - widget.size / 2.0), clip[1].min(self.middle() + widget.size / 2.0)];
        }
        let mut boxes = widget.inside(tree).place_children(tree, holder).into_iter();
        // A Folder has no box of its own.
        let boxed = |child| match tree.class(child) {
            Class::Folder => Some((0.0, child, None)),
            class if class.is_a(Class::GuiObject) => {
                Some((tree.get(child, GuiObject::zIndex), child, Some(boxes.next()?)))
            }
            _ => None,
        };
        let mut children = Vec::from_iter(tree.children(holder).filter_map(boxed));
        children.sort_by(|a, b| a.0.total_cmp(&b.0));
        for (_, child, own) in children {
            match own {
                None => self.add_contents(tree, child, elements),
                Some(widget) if tree.get(child, GuiObject::visible) => {
                    let (angle, middle) = (
                        (tree.get(child, GuiObject::rotation) % 360.0).to_radians() as f32,
                        widget.corner + widget.size / 2.0,
                    );
                    let about_middle =
                        Affine2::from_angle_translation(angle, middle) * Affine2::from_translation(-middle);
                    let element = Self { widget, turn: if angle == 0.0 { turn } else { turn * about_middle }, clip };
                    elements.push(element);
                    element.add_contents(tree, child, elements);
                }
                Some(_) => {}
            }
        }
    }
}

/// What `player` sees of those ScreenGuis and BillboardGuis, from the back to the front. `sight` finds one of the latter.
pub fn layout(
    tree: &Tree,
    guis: impl Iterator<Item = InstanceId>,
    player: Option<InstanceId>,
    screen: Vec2,
    sight: &dyn Fn(&Tree, InstanceId) -> Option<Sighting>,
) -> Vec<Element> {
    // Each with whether it covers the screen, its order among its like, and its box.
    let shown = |gui: InstanceId| match tree.class(gui) {
        Class::ScreenGui => tree
            .get(gui, ScreenGui::enabled)
            .then(|| (true, tree.float(gui, ScreenGui::displayOrder), Vec2::ZERO, screen, gui)),
        _ => {
            let (middle, scale, distance) = tree.get(gui, BillboardGui::enabled).then(|| sight(tree, gui))??;
            let size = bounded(tree.get(gui, BillboardGui::size).within(Vec2::splat(scale))).abs();
            (distance <= tree.float(gui, BillboardGui::maxDistance)).then_some((
                false,
                -distance,
                middle - size / 2.0,
                size,
                gui,
            ))
        }
    };
    let is_theirs =
        |&gui: &InstanceId| tree.ancestor_of_class(gui, Class::Player).is_none_or(|owner| Some(owner) == player);
    let (mut guis, mut elements) = (Vec::from_iter(guis.filter(is_theirs).filter_map(shown)), Vec::new());
    guis.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
    for (.., corner, size, id) in guis {
        let whole =
            Element { widget: Widget { id, corner, size }, turn: Affine2::IDENTITY, clip: [Vec2::ZERO, screen] };
        whole.add_contents(tree, id, &mut elements);
    }
    elements
}

/// What a BillboardGui is over.
pub fn adornee_of(tree: &Tree, gui: InstanceId) -> Option<InstanceId> {
    tree.get(gui, BillboardGui::adornee)
        .or_else(|| tree.ancestor_of_class(gui, Class::Spatial))
        .filter(|&id| tree.in_world(id))
}
