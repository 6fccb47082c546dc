//! Drawing the screen GUI.

use std::sync::Arc;

use egui::emath::Rot2;
use egui::epaint::{Mesh, RectShape, TextShape};
use egui::{Align, Color32, FontId, Galley, Painter, Pos2, Rect, Stroke, StrokeKind, TextureHandle, pos2, vec2};
use glam::Vec2;
use rustc_hash::FxHashMap;
use skidpad_core::classes::{
    BillboardGui, Font, GuiImage, GuiObject, GuiText, ScaleType, StrokeMode, TextAlignment, TextBox, UICorner, UIStroke,
};
use skidpad_core::mesh::{Meshes, Picture};
use skidpad_core::{Class, Color, InstanceId, TICK_RATE, Tree};
use skidpad_engine::{Element, Engine, Sighting, Widget, adornee_of, is_button};

use super::overlay::ink;
use super::{ACCENT, Lens, Scenery};

/// More characters would not fit on a screen, and would be slow to lay out.
const LONGEST_TEXT: usize = 5000;
/// Points between text and the sides of its box.
const TEXT_MARGIN: f32 = 6.0;

#[derive(Default)]
pub struct Gui {
    /// The pictures that were shown in the last frame, by their address.
    textures: FxHashMap<usize, (Arc<Picture>, TextureHandle)>,
}

/// Draws within one element, in the points that it had before it was turned.
struct Pen<'a> {
    painter: Painter,
    tree: &'a Tree,
    id: InstanceId,
    element: Element,
    origin: Pos2,
    angle: f32,
}

fn rect_of(widget: Widget) -> Rect {
    Rect::from_min_size(widget.corner.to_array().into(), widget.size.to_array().into())
}

fn sight(engine: &Engine, scenery: &Scenery, lens: Lens, billboard: InstanceId) -> Option<Sighting> {
    engine.query(|tree, scene| {
        let (adornee, eye) = (adornee_of(tree, billboard)?, lens.viewpoint.frame);
        let point = scenery.drawn_position(tree, adornee) + tree.get(billboard, BillboardGui::offset);
        let (middle, distance) = (lens.project(point)? - lens.rect.min, point.distance(eye.position));
        let is_wall = |part| {
            scene.blocks_walkers(part)
                && !scene.is_loose(part)
                && !tree.contains(adornee, part)
                && !tree.contains(part, adornee)
        };
        let is_hidden =
            || scene.raycast(eye.position, (point - eye.position).normalize_or_zero(), distance, &is_wall).is_some();
        let scale = lens.scale() / -eye.point_to_object_space(point).z;
        (tree.get(billboard, BillboardGui::alwaysOnTop) || !is_hidden()).then_some((
            Vec2::new(middle.x, middle.y),
            scale,
            distance,
        ))
    })
}

impl Gui {
    pub fn show(&mut self, painter: &Painter, lens: Lens, engine: &Engine, scenery: &Scenery) {
        let (pointer, is_down) = painter.ctx().input(|input| (input.pointer.hover_pos(), input.pointer.primary_down()));
        let pointer = pointer.map(|pointer| Vec2::from(<[f32; 2]>::from(pointer - lens.rect.min)));
        let elements =
            engine.elements_seen(<[f32; 2]>::from(lens.rect.size()).into(), |gui| sight(engine, scenery, lens, gui));
        let ((selected, typing_in), mut before, tree) =
            (engine.gui_focus(), std::mem::take(&mut self.textures), engine.tree());
        for element in elements {
            let (id, [least, most]) =
                (element.widget.id, element.clip.map(|corner| lens.rect.min + corner.to_array().into()));
            let (painter, angle) =
                (painter.with_clip_rect(Rect::from_min_max(least, most)), element.turn.matrix2.x_axis.to_angle());
            let pen = Pen { painter, tree: &tree, id, element, origin: lens.rect.min, angle };
            let is_lit = is_button(tree.class(id))
                && (selected == Some(id) || pointer.is_some_and(|pointer| element.catches(&tree, pointer)));
            pen.fill(is_lit.then_some(f32::from(!is_down)));
            if let Some(picture) = tree
                .is_a(id, Class::GuiImage)
                .then(|| engine.assets().texture(tree.text(id, GuiImage::image)))
                .flatten()
            {
                let address = Arc::as_ptr(&picture).addr();
                let (_, texture) = self.textures.entry(address).or_insert_with(|| {
                    before.remove(&address).unwrap_or_else(|| {
                        let image = egui::ColorImage::from_rgba_unmultiplied(
                            picture.size.map(|side| side as usize),
                            &picture.rgba,
                        );
                        (picture, pen.painter.ctx().load_texture("gui", image, egui::TextureOptions::LINEAR))
                    })
                });
                pen.image(texture);
            }
            if tree.is_a(id, Class::GuiText)
                && pen.painter.clip_rect().distance_to_pos(pen.place(rect_of(element.widget).center()))
                    < element.widget.size.length() + 500.0
            {
                pen.text((typing_in == Some(id)).then(|| engine.ticks() % u64::from(TICK_RATE) < 36));
            }
            pen.outline(selected == Some(id) || typing_in == Some(id));
        }
    }
}

impl Pen<'_> {
    fn place(&self, point: Pos2) -> Pos2 {
        self.origin + self.element.turn.transform_point2(Vec2::new(point.x, point.y)).to_array().into()
    }

    fn child(&self, class: Class) -> Option<InstanceId> {
        self.tree.children(self.id).find(|&child| self.tree.class(child) == class)
    }

    /// Its box and the radius of its corners, before the last turn about its own middle.
    fn shape(&self) -> (Rect, f32) {
        let rect = rect_of(self.element.widget);
        let rounded = self.child(Class::UICorner).map(|corner| self.tree.get(corner, UICorner::cornerRadius).length());
        let radius = rounded.map_or(self.tree.float(self.id, GuiObject::cornerRadius), |length| {
            length.x * rect.size().min_elem() + length.y
        });
        (Rect::from_center_size(self.place(rect.center()), rect.size()), radius.max(0.0))
    }

    fn add(&self, shape: RectShape) {
        self.painter.add(if self.angle == 0.0 {
            shape
        } else {
            shape.with_angle(self.angle).with_round_to_pixels(false)
        });
    }

    /// `shade` is the grey that a button is tinted towards.
    fn fill(&self, shade: Option<f32>) {
        let ((rect, radius), own) = (self.shape(), self.tree.get(self.id, GuiObject::backgroundColor));
        let fill = shade.map_or(own, |shade| own.lerp(Color { a: own.a, ..Color::rgb(shade, shade, shade) }, 0.15));
        self.add(RectShape::filled(
            rect,
            radius,
            ink(fill, self.tree.float(self.id, GuiObject::backgroundTransparency)),
        ));
    }

    /// Its UIStroke, if that is for its letters or else for its box.
    fn stroke(&self, of_letters: bool) -> Option<Stroke> {
        let (tree, stroke) =
            (self.tree, self.child(Class::UIStroke).filter(|&stroke| self.tree.get(stroke, UIStroke::enabled))?);
        let is_of_letters =
            tree.is_a(self.id, Class::GuiText) && tree.get(stroke, UIStroke::applyStrokeMode) == StrokeMode::Contextual;
        let color = ink(tree.get(stroke, UIStroke::color), tree.float(stroke, UIStroke::transparency));
        (is_of_letters == of_letters).then(|| Stroke::new(tree.float(stroke, UIStroke::thickness), color))
    }

    fn outline(&self, is_selected: bool) {
        let (rect, radius) = self.shape();
        for stroke in self.stroke(false).into_iter().chain(is_selected.then(|| Stroke::new(3.0, ACCENT))) {
            self.add(RectShape::stroke(rect, radius, stroke, StrokeKind::Outside));
        }
    }

    fn image(&self, texture: &TextureHandle) {
        let ((mut rect, radius), whole) = (self.shape(), Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)));
        if self.tree.get(self.id, GuiImage::scaleType) == ScaleType::Fit {
            rect = Rect::from_center_size(
                rect.center(),
                texture.size_vec2() * (rect.size() / texture.size_vec2()).min_elem(),
            );
        }
        let tint =
            ink(self.tree.get(self.id, GuiImage::imageColor), self.tree.float(self.id, GuiImage::imageTransparency));
        if self.angle == 0.0 {
            return self.add(RectShape::filled(rect, radius, tint).with_texture(texture.id(), whole));
        }
        let mut mesh = Mesh::with_texture(texture.id());
        mesh.add_rect_with_uv(rect, whole, tint);
        mesh.rotate(Rot2::from_angle(self.angle), rect.center());
        self.painter.add(mesh);
    }

    fn lay_out(&self, text: &str, room: Rect, align: Align) -> (Arc<Galley>, f32) {
        let (tree, id) = (self.tree, self.id);
        let wraps = tree.get(id, GuiText::textWrapped) && tree.class(id) != Class::TextBox;
        // Whole sizes, since each needs glyphs of its own.
        let at = |size: f32| {
            let font = if tree.get(id, GuiText::font) == Font::Mono {
                FontId::monospace(size)
            } else {
                FontId::proportional(size)
            };
            let width = if wraps { room.width().max(1.0) } else { f32::INFINITY };
            let job = egui::text::LayoutJob {
                halign: align,
                ..egui::text::LayoutJob::simple(text.to_owned(), font, Color32::PLACEHOLDER, width)
            };
            self.painter.layout_job(job)
        };
        let mut size = tree.float(id, GuiText::textSize).round();
        if tree.get(id, GuiText::textScaled) {
            // It may take more lines than it has only by breaking between words.
            let most_rows = text.split_whitespace().count().max(text.lines().count()).max(1);
            let fits = |size: &u8| {
                Some(at(f32::from(*size)))
                    .is_some_and(|laid| laid.rows.len() <= most_rows && (laid.size() - room.size()).max_elem() <= 0.5)
            };
            let sizes = Vec::from_iter(1..=(room.height() as u8).clamp(1, 200));
            size = sizes.partition_point(fits).max(1) as f32;
        }
        (at(size), size)
    }

    /// `caret` says whether that is lit, while it is being typed in.
    fn text(&self, caret: Option<bool>) {
        let (tree, id) = (self.tree, self.id);
        let room = rect_of(self.element.widget.inside(tree)).shrink2(vec2(TEXT_MARGIN, 0.0));
        let is_hint = tree.class(id) == Class::TextBox && caret.is_none() && tree.text(id, GuiText::text).is_empty();
        let text = String::from_iter(
            tree.text(id, if is_hint { TextBox::placeholderText } else { GuiText::text }).chars().take(LONGEST_TEXT),
        );
        let transparency = tree.float(id, GuiText::textTransparency);
        let color =
            ink(tree.get(id, GuiText::textColor), transparency).gamma_multiply(if is_hint { 0.45 } else { 1.0 });
        let (align, x) = match tree.get(id, GuiText::textXAlignment) {
            TextAlignment::Left => (Align::LEFT, room.left()),
            TextAlignment::Center => (Align::Center, room.center().x),
            TextAlignment::Right => (Align::RIGHT, room.right()),
        };
        let (laid, size) = self.lay_out(&text, room, align);
        let (mut corner, mut painter) = (pos2(x, room.center().y - laid.size().y / 2.0), self.painter.clone());
        if tree.class(id) == Class::TextBox && self.angle == 0.0 {
            // What is being typed stays in view.
            corner.x = corner.x.min(room.right() - laid.rect.right());
            painter.shrink_clip_rect(self.shape().0);
        }
        let write = |shift: egui::Vec2, color| {
            _ = painter.add(TextShape::new(self.place(corner + shift), laid.clone(), color).with_angle(self.angle))
        };
        let around = |radius: f32, count: u8| {
            (0..count).map(move |step| {
                egui::Vec2::angled(std::f32::consts::TAU * f32::from(step) / f32::from(count)) * radius
            })
        };
        // There is no bold face, so that is the regular one, written several times over.
        let weight = if tree.get(id, GuiText::font) == Font::Bold { size / 36.0 } else { 0.0 };
        if let Some(stroke) = self.stroke(true) {
            around(stroke.width + weight, 12).for_each(|shift| {
                write(shift, stroke.color.gamma_multiply((1.0 - transparency).clamp(0.0, 1.0).powi(3)))
            });
        }
        around(weight, if weight > 0.0 { 6 } else { 1 }).for_each(|shift| write(shift, color));
        if caret == Some(true) {
            let ends = [-0.55, 0.55]
                .map(|up| self.place(pos2(corner.x + laid.rect.right() + 1.0, room.center().y + up * size)));
            painter.line_segment(ends, Stroke::new(1.5, color));
        }
    }
}
