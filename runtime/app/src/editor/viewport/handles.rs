//! The move, rotate and scale gizmos.

use egui::{Mesh, Response, Rgba, Ui};
use glam::{DMat4, DVec4, Quat, Vec3};
use skidpad_core::classes::{Part, Water};
use skidpad_core::{CFrame, Class, InstanceId, Tree};
use transform_gizmo::math::Transform;
use transform_gizmo::{Gizmo, GizmoConfig, GizmoInteraction, GizmoMode, GizmoOrientation, GizmoVisuals, mint};

use super::Tool;
use super::picking::solid;
use crate::editor::building::outermost;
use crate::editor::workspace::Workspace;
use crate::view::Lens;

/// The selection as a drag found it.
struct Grip {
    /// Each Spatial in it, outermost first, with its pose and any size.
    start: Vec<(InstanceId, CFrame, Option<Vec3>)>,
    pivot: CFrame,
    roots: Vec<InstanceId>,
}

pub struct Handles {
    pub is_local: bool,
    pub snaps: bool,
    pub metres: f32,
    pub degrees: f32,
    gizmo: Gizmo,
    now: Transform,
    grip: Option<Grip>,
}

impl Default for Handles {
    fn default() -> Self {
        Self {
            is_local: false,
            snaps: true,
            metres: 0.25,
            degrees: 15.0,
            gizmo: Gizmo::default(),
            now: Transform::default(),
            grip: None,
        }
    }
}

fn rows(matrix: DMat4) -> mint::RowMatrix4<f64> {
    matrix.transpose().to_cols_array_2d().into()
}

impl Handles {
    fn config(&self, tool: Tool, lens: Lens, is_uniform: bool) -> Option<GizmoConfig> {
        use GizmoMode::*;
        let modes = match tool {
            Tool::Move => TranslateX | TranslateY | TranslateZ | TranslateXZ | TranslateXY | TranslateYZ,
            Tool::Rotate => RotateX | RotateY | RotateZ,
            Tool::Scale if is_uniform => ScaleUniform.into(),
            Tool::Scale => ScaleX | ScaleY | ScaleZ,
            _ => return None,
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
        Some(GizmoConfig {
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
            orientation: if self.is_local || tool == Tool::Scale {
                GizmoOrientation::Local
            } else {
                GizmoOrientation::Global
            },
            snapping: self.snaps && tool != Tool::Scale,
            snap_angle: self.degrees.to_radians(),
            snap_distance: self.metres,
            visuals: GizmoVisuals { gizmo_size: 85.0, ..GizmoVisuals::default() },
            ..GizmoConfig::default()
        })
    }

    /// Draws the gizmo at `pivot` and applies a drag of it. Returns whether the pointer is on it.
    pub fn show(
        &mut self,
        ui: &Ui,
        view: &Response,
        lens: Lens,
        tool: Tool,
        pivot: CFrame,
        workspace: &mut Workspace,
    ) -> bool {
        let is_one_solid = matches!(*workspace.selection, [id] if solid(&workspace.tree(), id).is_some());
        let Some(config) = self.config(tool, lens, !is_one_solid) else { return false };
        self.gizmo.update_config(config);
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
                        grip.apply(tree, tool, self.now, self.snaps.then_some(self.metres));
                        Ok(())
                    });
                }
            }
            None => drop(self.grip.take_if(|_| !is_down)),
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

    /// Everything is worked out from the start, so that a long drag gathers no error.
    fn apply(&self, tree: &mut Tree, tool: Tool, now: Transform, step: Option<f32>) {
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
            let frame = match tool {
                Tool::Move => CFrame { position: start.position + (goal.position - self.pivot.position), ..start },
                Tool::Rotate => CFrame { position: self.pivot.position, ..goal } * relative,
                _ => CFrame { position: self.pivot * (relative.position * scale), ..start },
            };
            if !tree.world_frame(id).is_close(frame) {
                tree.place(id, frame);
            }
            if let Some(size) = size.filter(|_| tool == Tool::Scale) {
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
