//! The move, rotate and scale gizmos.

use egui::{Key, Mesh, Rgba};
use glam::{DMat4, DVec4, Quat, Vec3};
use skidpad_core::classes::{Part, Spatial, Water};
use skidpad_core::{CFrame, Class, InstanceId, Tree};
use transform_gizmo::math::Transform;
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals, mint};

use super::select::Select;
use super::{Canvas, Listing, Snap, Tool};
use crate::editor::building::outermost;
use crate::editor::picking::solid;
use crate::view::Lens;

/// The selection as a drag found it.
struct Grip {
    /// Each Spatial in it, outermost first, with its pose and any size.
    start: Vec<(InstanceId, CFrame, Option<Vec3>)>,
    pivot: CFrame,
    roots: Vec<InstanceId>,
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Move,
    Scale,
    Rotate,
}

/// Away from its gizmo, it selects.
struct Handles {
    mode: Mode,
    gizmo: Gizmo,
    now: Transform,
    grip: Option<Grip>,
    /// The last press of a button was on the gizmo.
    has_pointer: bool,
    select: Select,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    let handles = |mode| {
        let (gizmo, now, select) = Default::default();
        Box::new(Handles { mode, gizmo, now, grip: None, has_pointer: false, select }) as _
    };
    [Mode::Move, Mode::Scale, Mode::Rotate].map(handles).into()
}

impl Tool for Handles {
    fn listing(&self) -> Listing {
        let (name, help, key) = match self.mode {
            Mode::Move => ("Move", "Drag an arrow or a square", Key::Num2),
            Mode::Scale => ("Scale", "Drag a handle", Key::Num3),
            Mode::Rotate => ("Rotate", "Drag a ring", Key::Num4),
        };
        Listing { name, help, key: Some(key), menu: None }
    }

    fn show(&mut self, canvas: &mut Canvas) {
        let is_on_gizmo = canvas.pivot.is_some_and(|pivot| self.drag(canvas, pivot));
        if canvas.ui.input(|input| input.pointer.any_pressed()) {
            self.has_pointer = is_on_gizmo && canvas.ui.input(|input| input.pointer.primary_down());
        }
        if !self.has_pointer {
            self.select.show(canvas);
        }
    }

    fn has_pointer(&self) -> bool {
        self.has_pointer
    }

    fn put_down(&mut self) {
        (self.grip, self.has_pointer) = (None, false);
    }
}

fn rows(matrix: DMat4) -> mint::RowMatrix4<f64> {
    matrix.transpose().to_cols_array_2d().into()
}

impl Handles {
    fn config(&self, snap: Snap, lens: Lens, is_uniform: bool) -> GizmoConfig {
        use GizmoMode::*;
        let modes = match self.mode {
            Mode::Move => TranslateX | TranslateY | TranslateZ | TranslateXZ | TranslateXY | TranslateYZ,
            Mode::Rotate => RotateX | RotateY | RotateZ,
            Mode::Scale if is_uniform => ScaleUniform.into(),
            Mode::Scale => ScaleX | ScaleY | ScaleZ,
        };
        let (eye, (near, far)) = (lens.viewpoint.frame, (0.1, 1e4));
        let zoom = (2.0 * lens.scale() * egui::Vec2::splat(1.0)) / lens.rect.size();
        let depth = DVec4::new(0.0, 0.0, (far + near) / (near - far), -1.0);
        let projection = DMat4::from_cols(
            DVec4::X * f64::from(zoom.x),
            DVec4::Y * f64::from(zoom.y),
            depth,
            DVec4::Z * (2.0 * far * near / (near - far)),
        );
        GizmoConfig {
            view_matrix: rows(
                DMat4::from_rotation_translation({ eye.rotation }.as_dquat().normalize(), eye.position.into())
                    .inverse(),
            ),
            projection_matrix: rows(projection),
            viewport: transform_gizmo::Rect::from_x_y_ranges(
                lens.rect.left()..=lens.rect.right(),
                lens.rect.top()..=lens.rect.bottom(),
            ),
            modes,
            orientation: if snap.is_local || self.mode == Mode::Scale {
                GizmoOrientation::Local
            } else {
                GizmoOrientation::Global
            },
            snapping: snap.is_on && self.mode != Mode::Scale,
            snap_angle: snap.degrees.to_radians(),
            snap_distance: snap.metres,
            visuals: GizmoVisuals { gizmo_size: 85.0, ..GizmoVisuals::default() },
            ..GizmoConfig::default()
        }
    }

    /// Draws the gizmo at `pivot` and applies a drag of it. Returns whether the pointer is on it.
    fn drag(&mut self, canvas: &mut Canvas, pivot: CFrame) -> bool {
        let Canvas { ui, response: view, lens, snap, .. } = *canvas;
        let workspace = &mut *canvas.workspace;
        let is_one_solid = matches!(*workspace.selection, [id] if solid(&workspace.tree(), id).is_some());
        self.gizmo.update_config(self.config(snap, lens, !is_one_solid));
        let (pointer, pressed, is_down) = ui
            .input(|input| (input.pointer.latest_pos(), input.pointer.primary_pressed(), input.pointer.primary_down()));
        if self.grip.is_none() {
            let (rotation, translation) =
                ({ pivot.rotation }.as_dquat().to_array().into(), pivot.position.as_dvec3().to_array().into());
            self.now = Transform { rotation, translation, ..Transform::default() };
        }
        let hovered = view.contains_pointer();
        let interaction = GizmoInteraction {
            cursor_pos: pointer.unwrap_or_default().into(),
            hovered,
            drag_started: pressed && hovered,
            dragging: is_down,
        };
        match self.gizmo.update(interaction, &[self.now]) {
            Some((_, moved)) => {
                self.now = moved[0];
                self.grip = self
                    .grip
                    .take()
                    .or_else(|| workspace.own_selection().map(|ids| Grip::of(&workspace.tree(), &ids, pivot)));
                if let Some(grip) = &self.grip {
                    workspace.edit(Some(workspace.gesture), |tree| {
                        grip.apply(tree, self.mode, self.now, snap.is_on.then_some(snap.metres));
                        Ok(())
                    });
                    grip.note(workspace, self.mode);
                }
            }
            None if !is_down => self.grip = None,
            None => {}
        }
        let (drawn, mut mesh) = (self.gizmo.draw(), Mesh::default());
        for (vertex, [r, g, b, a]) in drawn.vertices.into_iter().zip(drawn.colors) {
            mesh.colored_vertex(vertex.into(), Rgba::from_rgba_premultiplied(r, g, b, a).into());
        }
        mesh.indices = drawn.indices;
        ui.painter_at(lens.rect).add(mesh);
        self.gizmo.is_focused() || self.grip.is_some()
    }
}

impl Grip {
    fn of(tree: &Tree, ids: &[InstanceId], pivot: CFrame) -> Self {
        let roots = outermost(tree, ids);
        let spatials = roots.iter().flat_map(|&root| tree.subtree(root)).filter(|&id| tree.is_a(id, Class::Spatial));
        let size = |id| {
            solid(tree, id).map(|_| tree.get(id, if tree.class(id) == Class::Water { Water::size } else { Part::size }))
        };
        Self { start: spatials.map(|id| (id, tree.world_frame(id), size(id))).collect(), pivot, roots }
    }

    /// Lets Stop offer to keep a drag that was made while playing.
    fn note(&self, workspace: &mut crate::editor::workspace::Workspace, mode: Mode) {
        let Some(playtest) = &mut workspace.playtest else { return };
        for &(id, _, size) in &self.start {
            let tree = playtest.play.session.engine.tree();
            let is_root = self.roots.contains(&id);
            let sized = size.map(|_| if tree.is_a(id, Class::Water) { Water::size.id } else { Part::size.id });
            let members = match mode {
                Mode::Move => [is_root.then_some(Spatial::position), None],
                Mode::Rotate => [
                    (is_root && self.roots.len() > 1).then_some(Spatial::position),
                    is_root.then_some(Spatial::rotation),
                ],
                Mode::Scale => [(!is_root).then_some(Spatial::cframe), sized],
            };
            let properties =
                members.into_iter().flatten().filter_map(|member| member.property()).filter(|_| tree.is_alive(id));
            let values = Vec::from_iter(properties.map(|property| (property, tree.read(id, property))));
            drop(tree);
            values.into_iter().for_each(|(property, value)| playtest.note(id, property, value));
        }
    }

    /// Everything is worked out from the start, so that a long drag gathers no error.
    fn apply(&self, tree: &mut Tree, mode: Mode, now: Transform, step: Option<f32>) {
        let vector = |vector: mint::Vector3<f64>| glam::DVec3::from_array(vector.into()).as_vec3();
        let goal = CFrame::new(
            vector(now.translation),
            Quat::from_array(<[f64; 4]>::from(now.rotation).map(|part| part as f32)).normalize(),
        );
        let mut scale = vector(now.scale).clamp(Vec3::splat(1e-3), Vec3::splat(1e3));
        if let ([_], Some(&(_, _, Some(size))), Some(step)) = (self.roots.as_slice(), self.start.first(), step) {
            let snapped = size + (size * (scale - 1.0) / step).round() * step;
            scale = Vec3::select(snapped.cmpgt(Vec3::ZERO), snapped, size.min(Vec3::splat(step))) / size;
        }
        for &(id, start, size) in self.start.iter().filter(|(id, ..)| tree.is_alive(*id)).collect::<Vec<_>>() {
            let relative = self.pivot.to_object_space(start);
            let frame = match mode {
                Mode::Move => CFrame { position: start.position + (goal.position - self.pivot.position), ..start },
                Mode::Rotate => CFrame { position: self.pivot.position, ..goal } * relative,
                Mode::Scale => CFrame { position: self.pivot * (relative.position * scale), ..start },
            };
            if !tree.world_frame(id).is_close(frame) {
                tree.place(id, frame);
            }
            if let Some(size) = size.filter(|_| mode == Mode::Scale) {
                let round = |size: Vec3| ((size * 1e4).round() / 1e4).max(Vec3::splat(1e-3));
                tree.put(
                    id,
                    if tree.class(id) == Class::Water { Water::size } else { Part::size },
                    round(size * scale),
                );
            }
        }
    }
}
