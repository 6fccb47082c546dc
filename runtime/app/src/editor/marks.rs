//! What is drawn over the scene: outlines, attachments, joints and centres of mass.

use egui::{Color32, Painter, Stroke};
use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::Part;
use skidpad_core::{CFrame, Class, InstanceId, Tree};

use super::building::outermost;
use super::picking::solid;
use crate::view::Lens;

const OUTLINE: Color32 = Color32::from_rgb(70, 170, 255);
const ATTACHMENT: Color32 = Color32::from_rgb(110, 230, 120);
const JOINT: Color32 = Color32::from_rgb(200, 150, 255);
const WELD: Color32 = Color32::from_gray(235);
const FRONT: Color32 = Color32::from_rgb(255, 220, 60);
/// More than these would be neither quick nor readable.
const MOST_MARKS: usize = 400;
const MOST_OUTLINES: usize = 60;

/// What the selection shows, worked out only when it or the tree is edited.
#[derive(Default)]
pub struct Marks {
    selection: Vec<InstanceId>,
    edits: u64,
    /// Each box, and its middle as seen from an instance that it rides on.
    boxes: Vec<(InstanceId, CFrame, Vec3)>,
    /// The middle of the whole selection likewise, and its size.
    whole: Option<(InstanceId, CFrame, Vec3)>,
    fittings: Vec<InstanceId>,
    seats: Vec<InstanceId>,
    /// Whether or not they are selected.
    spawns: Vec<InstanceId>,
    /// The loose assemblies in it.
    assemblies: Vec<Vec<InstanceId>>,
}

/// The box around the solids in `ids`, which rides on the first of them.
fn bounds(tree: &Tree, ids: &[InstanceId]) -> Option<(InstanceId, CFrame, Vec3)> {
    let mut spatials = ids.iter().flat_map(|&root| tree.subtree(root)).filter(|&id| tree.is_a(id, Class::Spatial));
    let (first, solids) = (
        spatials.next()?,
        ids.iter().flat_map(|&root| tree.subtree(root)).filter_map(|id| Some((id, solid(tree, id)?.1))),
    );
    let axes = if ids.len() == 1 { tree.pivot(first) } else { CFrame::at(tree.world_frame(first).position) };
    let (mut carrier, mut corners) = (None, None::<(Vec3, Vec3)>);
    for (id, size) in solids {
        let frame = axes.to_object_space(tree.world_frame(id));
        let (low, high) = (frame.position - frame.half_bounds(size), frame.position + frame.half_bounds(size));
        (carrier, corners) =
            (carrier.or(Some(id)), Some(corners.map_or((low, high), |all| (all.0.min(low), all.1.max(high)))));
    }
    let (carrier, (low, high)) = (carrier.unwrap_or(first), corners.unwrap_or_default());
    Some((carrier, tree.world_frame(carrier).to_object_space(axes * CFrame::at(low.midpoint(high))), high - low))
}

pub fn outline(painter: &Painter, lens: Lens, frame: CFrame, size: Vec3, color: Color32) {
    let corner = |index: usize| {
        frame * (size * (Vec3::new((index & 1) as f32, (index >> 1 & 1) as f32, (index >> 2) as f32) - 0.5))
    };
    for (from, bit) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, bit))).filter(|(from, bit)| from & bit == 0) {
        line(painter, lens, [corner(from), corner(from | bit)], color);
    }
}

fn line(painter: &Painter, lens: Lens, ends: [Vec3; 2], color: Color32) {
    if let Some(ends) = lens.project_line(ends) {
        painter.line_segment(ends, Stroke::new(1.6, color));
    }
}

impl Marks {
    pub fn update(&mut self, tree: &Tree, selection: &[InstanceId], edits: u64) {
        if self.edits == edits && self.selection == selection {
            return;
        }
        let mut roots = outermost(tree, selection);
        roots.retain(|&root| root != tree.world());
        let whole = bounds(tree, &roots);
        let boxes = if roots.len() > MOST_OUTLINES {
            Vec::from_iter(whole)
        } else {
            roots.iter().filter_map(|&root| bounds(tree, &[root])).collect()
        };
        let inside: Vec<_> = roots.iter().flat_map(|&root| tree.subtree(root)).take(MOST_MARKS).collect();
        let (mut assemblies, mut seen) = (Vec::new(), FxHashSet::default());
        for &part in inside.iter().filter(|&&id| tree.is_a(id, Class::Part) && !tree.get(id, Part::anchored)) {
            if !seen.contains(&part) && seen.len() < MOST_MARKS {
                assemblies.push(tree.assembly(part));
                seen.extend(assemblies.last().into_iter().flatten().copied());
            }
        }
        let parts = inside
            .iter()
            .copied()
            .filter(|&id| tree.is_a(id, Class::Part))
            .chain(assemblies.iter().flatten().copied())
            .take(MOST_MARKS);
        let mut fittings: Vec<_> = parts
            .flat_map(|part| {
                tree.attachments(part).chain(tree.joints_on(part)).chain(tree.referrers(part).iter().copied())
            })
            .take(4 * MOST_MARKS)
            .collect();
        // A vehicle's welds are many and all alike, so one shows only if it is selected, or the part that it holds.
        let is_plain = |weld| {
            !selection.contains(&weld) && !tree.weld_parts(weld).is_some_and(|[_, held]| selection.contains(&held))
        };
        let mut seats = Vec::from_iter(
            inside.iter().chain(assemblies.iter().flatten()).copied().filter(|&id| tree.is_a(id, Class::Seat)),
        );
        seats.sort();
        seats.dedup();
        fittings.extend(inside);
        fittings.retain(|&id| !(tree.is_a(id, Class::WeldConstraint) && is_plain(id)));
        fittings.retain(|&id| {
            [Class::Attachment, Class::Constraint, Class::WeldConstraint].iter().any(|&class| tree.is_a(id, class))
        });
        fittings.sort();
        fittings.dedup();
        assemblies.truncate(MOST_OUTLINES);
        let spawns = tree
            .children(tree.world())
            .filter(|&id| tree.class(id) == Class::SpawnLocation)
            .take(MOST_OUTLINES)
            .collect();
        *self = Self { spawns, selection: selection.to_vec(), edits, boxes, whole, fittings, seats, assemblies };
    }

    /// The middle and size of the selection, if it has a place.
    pub fn whole(&self, tree: &Tree) -> Option<(CFrame, Vec3)> {
        self.whole
            .filter(|(carrier, ..)| tree.is_alive(*carrier))
            .map(|(carrier, middle, size)| (tree.world_frame(carrier) * middle, size))
    }

    /// Names the SpawnLocations that are too far off to be seen.
    pub fn label_spawns(&self, painter: &Painter, lens: Lens, tree: &Tree) {
        let spots = self.spawns.iter().filter(|&&id| tree.in_world(id)).map(|&id| tree.world_frame(id).position);
        for point in spots
            .filter(|spot| spot.distance(lens.viewpoint.frame.position) > 50.0)
            .filter_map(|spot| lens.project(spot))
        {
            painter.circle(point, 4.0, OUTLINE, Stroke::new(1.5, Color32::WHITE));
            painter.text(
                point - egui::vec2(0.0, 8.0),
                egui::Align2::CENTER_BOTTOM,
                "Spawn",
                egui::FontId::proportional(13.0),
                Color32::WHITE,
            );
        }
    }

    pub fn draw(&self, painter: &Painter, lens: Lens, tree: &Tree) {
        for &(carrier, middle, size) in self.boxes.iter().filter(|(carrier, ..)| tree.is_alive(*carrier)) {
            outline(painter, lens, tree.world_frame(carrier) * middle, size, OUTLINE);
        }
        for &seat in self.seats.iter().filter(|&&seat| tree.in_world(seat)) {
            let (frame, half) = (tree.world_frame(seat), tree.get(seat, Part::size) / 2.0);
            let tip = Vec3::new(0.0, half.y, -half.z - 0.9);
            for tail in [Vec3::Y * half.y, tip + Vec3::new(0.22, 0.0, 0.3), tip + Vec3::new(-0.22, 0.0, 0.3)] {
                lens.project_line([frame * tail, frame * tip])
                    .map(|ends| painter.line_segment(ends, Stroke::new(3.0, FRONT)));
            }
        }
        let at = |id| tree.world_frame(id).position;
        for &id in self.fittings.iter().filter(|&&id| tree.in_world(id)) {
            match tree.class(id) {
                Class::Attachment => {
                    let frame = tree.world_frame(id);
                    line(painter, lens, [frame.position, frame * (Vec3::X * 0.5)], crate::view::ACCENT);
                    line(painter, lens, [frame.position, frame * (Vec3::Y * 0.3)], ATTACHMENT);
                    lens.project(frame.position).map(|point| painter.circle_filled(point, 3.5, ATTACHMENT));
                }
                Class::WeldConstraint => {
                    tree.weld_parts(id).into_iter().for_each(|parts| line(painter, lens, parts.map(at), WELD))
                }
                _ => {
                    let stops =
                        tree.joint_ends(id).map(|[first, second]| [first.1, first.0, second.0, second.1].map(at));
                    stops
                        .iter()
                        .flat_map(|stops| stops.windows(2))
                        .for_each(|ends| line(painter, lens, [ends[0], ends[1]], JOINT));
                }
            }
        }
        for centre in self.assemblies.iter().filter_map(|parts| lens.project(centre_of_mass(tree, parts)?)) {
            painter.circle(centre, 6.0, Color32::BLACK, Stroke::new(2.0, Color32::YELLOW));
            for axis in [egui::Vec2::X, egui::Vec2::Y] {
                painter.line_segment([centre - axis * 6.0, centre + axis * 6.0], Stroke::new(1.5, Color32::YELLOW));
            }
        }
    }
}

fn centre_of_mass(tree: &Tree, parts: &[InstanceId]) -> Option<Vec3> {
    let weighed = parts
        .iter()
        .copied()
        .filter(|&part| tree.is_alive(part) && !tree.get(part, Part::massless) && !tree.get(part, Part::anchored));
    let moment = |part| {
        solid(tree, part).map(|(shape, size)| {
            let centre = shape.centroid() * size + tree.get(part, Part::centerOfMassOffset);
            (tree.world_frame(part) * centre).extend(1.0) * tree.mass(part) as f32
        })
    };
    Some(weighed.filter_map(moment).sum::<glam::Vec4>()).filter(|sum| sum.w > 0.0).map(|sum| sum.truncate() / sum.w)
}
