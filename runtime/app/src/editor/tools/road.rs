//! Laying a Road by clicks, and dragging its points, widths and banking.

use egui::{Button, Color32, PointerButton, Pos2, Stroke, Ui};
use glam::{Vec3, Vec3Swizzles};
use skidpad_core::classes::{Part, Road};
use skidpad_core::{CFrame, Class, InstanceId, Tree, Value};
use skidpad_ground::Ribbon;

use super::{Canvas, GROUND, Listing, Tool};
use crate::editor::building;
use crate::editor::workspace::Workspace;
use crate::view::ACCENT;

/// In points of the screen: how near the pointer has to be to a handle, and how far the banking handle is over its point.
const GRASP: f32 = 11.0;
const BANK_HEIGHT: f32 = 34.0;
const DEGREES_PER_POINT: f32 = 0.2;
const WIDTH: Color32 = Color32::from_rgb(90, 190, 255);
const BANK: Color32 = Color32::from_rgb(130, 230, 130);

#[derive(Clone, Copy, PartialEq)]
enum Handle {
    Point,
    Width,
    Bank,
}

/// A Road's lists, each as long as its points.
struct Lists {
    id: InstanceId,
    frame: CFrame,
    points: Vec<Vec3>,
    widths: Vec<f64>,
    banks: Vec<f64>,
    width: f64,
    is_closed: bool,
}

#[derive(Default)]
struct RoadTool {
    /// A Road needs two points, so the first waits here.
    start: Option<Vec3>,
    /// The point that has the handles for width and banking.
    current: usize,
    held: Option<Handle>,
}

pub fn tools() -> Vec<Box<dyn Tool>> {
    vec![Box::<RoadTool>::default()]
}

fn is_ground(tree: &Tree, id: InstanceId) -> bool {
    tree.is_a(id, Class::Part) && tree.get(id, Part::anchored) && tree.ancestor_of_class(id, Class::Character).is_none()
}

fn tidy(point: Vec3) -> Vec3 {
    (point * 100.0).round() / 100.0
}

impl Lists {
    fn of_selection(workspace: &Workspace) -> Option<Self> {
        let tree = workspace.tree();
        let id = workspace
            .selection
            .last()
            .copied()
            .filter(|&id| tree.class(id) == Class::Road && tree.text(id, Road::track).is_empty())?;
        let (points, width) =
            (Vec::from_iter(tree.get(id, Road::points).iter().filter_map(Value::get)), tree.get(id, Road::width));
        let [widths, banks] = [(Road::widths, width), (Road::banks, 0.0)].map(|(list, usual)| {
            tree.get(id, list)
                .iter()
                .filter_map(Value::get)
                .chain(std::iter::repeat(usual))
                .take(points.len())
                .collect()
        });
        (points.len() > 1).then(|| Self {
            id,
            frame: tree.world_frame(id),
            points,
            widths,
            banks,
            width,
            is_closed: tree.get(id, Road::closed),
        })
    }

    fn write(self, workspace: &mut Workspace) {
        // A list of nothing but the usual is left out, so that `width` goes on counting.
        let list = |numbers: Vec<f64>, usual| {
            Value::list(if numbers.iter().all(|own| *own == usual) { Vec::new() } else { numbers })
        };
        let values = [
            (Road::points.id, Value::list(self.points)),
            (Road::widths.id, list(self.widths, self.width)),
            (Road::banks.id, list(self.banks, 0.0)),
            (Road::closed.id, self.is_closed.into()),
        ];
        workspace.reshape(self.id, &values);
    }

    fn insert(&mut self, place: usize, point: Vec3) {
        self.points.insert(place, tidy(self.frame.point_to_object_space(point)));
        self.widths.insert(place, self.widths[place - 1]);
        self.banks.insert(place, self.banks.get(place).map_or(0.0, |next| next.midpoint(self.banks[place - 1])));
    }

    /// How far along the road each point is.
    fn distances(&self, ribbon: &Ribbon) -> Vec<f32> {
        let mut from = 0;
        let distance = |point: &Vec3| {
            let (goal, rest) = ((self.frame * *point).xz(), &ribbon.stations[from..]);
            from += rest.iter().position(|station| station.middle.xz().distance(goal) < 0.005).unwrap_or(0);
            ribbon.stations[from].distance
        };
        self.points.iter().map(distance).collect()
    }
}

impl RoadTool {
    fn begin(&mut self, canvas: &mut Canvas) {
        let Some(hit) = canvas.under_pointer(is_ground) else { return };
        canvas.line(self.start.into_iter().chain([hit.position]), ACCENT);
        if !canvas.response.clicked() || canvas.is_on_gui {
            return;
        }
        let is_road = canvas.workspace.tree().class(hit.part) == Class::Road;
        match self.start.take() {
            None if is_road && !canvas.ui.input(|input| input.modifiers.shift) => {
                canvas.workspace.selection = vec![hit.part]
            }
            None => self.start = Some(hit.position),
            Some(start) => {
                let (points, world) = (
                    [(Road::points.id, Value::list([start, hit.position].map(tidy)))],
                    canvas.workspace.tree().world(),
                );
                let made =
                    canvas.workspace.plant([world], |tree, [world]| building::add(tree, Class::Road, world, &points));
                (canvas.workspace.selection, self.current) = (Vec::from_iter(made), 1);
            }
        }
    }

    /// Draws them, and returns where each is.
    fn handles(&self, canvas: &Canvas, frames: &[(CFrame, f32)], bank: f64) -> Vec<(Handle, usize, Pos2)> {
        let (lens, painter, (frame, width)) =
            (canvas.lens, canvas.ui.painter_at(canvas.lens.rect), frames[self.current]);
        let edges = [-0.5, 0.5].map(|side| frame * (Vec3::X * side * width));
        let mut handles = Vec::from_iter(
            frames
                .iter()
                .enumerate()
                .filter_map(|(place, (frame, _))| Some((Handle::Point, place, lens.project(frame.position)?))),
        );
        canvas.line(edges, WIDTH);
        handles.extend(edges.iter().filter_map(|&edge| Some((Handle::Width, self.current, lens.project(edge)?))));
        if let Some(middle) = lens.project(frame.position) {
            let top = middle - egui::vec2(0.0, BANK_HEIGHT);
            painter.line_segment([middle, top], Stroke::new(2.0, BANK));
            painter.text(
                top + egui::vec2(10.0, 0.0),
                egui::Align2::LEFT_CENTER,
                format!("{width:.1} m, {bank:.0}°"),
                egui::FontId::proportional(13.0),
                Color32::WHITE,
            );
            handles.push((Handle::Bank, self.current, top));
        }
        for &(handle, place, at) in handles.iter().rev() {
            let (radius, color) = match handle {
                Handle::Point => (6.5, if place == self.current { ACCENT } else { Color32::WHITE }),
                Handle::Width => (5.0, WIDTH),
                Handle::Bank => (5.0, BANK),
            };
            painter.circle(at, radius, color, Stroke::new(1.5, Color32::BLACK));
        }
        handles
    }

    fn drag(&self, canvas: &Canvas, lists: &mut Lists, handle: Handle, frame: CFrame) -> Option<()> {
        let (eye, ray) =
            (canvas.lens.viewpoint.frame.position, canvas.lens.ray(canvas.response.interact_pointer_pos()?));
        // The road reshapes the ground under the pointer, so a level plane is steadier to drag over.
        let on_level = |height: f32| {
            Some((height - eye.y) / ray.y).filter(|along| (0.0..5000.0).contains(along)).map(|along| eye + ray * along)
        };
        let (point, moved) = (lists.frame * lists.points[self.current], canvas.response.drag_delta());
        match handle {
            Handle::Point if canvas.ui.input(|input| input.modifiers.shift) => {
                let rise = -moved.y * eye.distance(point) / canvas.lens.scale();
                lists.points[self.current] = tidy(lists.frame.point_to_object_space(point + Vec3::Y * rise));
            }
            Handle::Point => {
                let tree = canvas.workspace.tree();
                let ground = canvas
                    .under_pointer(|tree, id| tree.class(id) == Class::Terrain)
                    .filter(|_| tree.get(lists.id, Road::followsTerrain));
                let goal = ground.map(|hit| hit.position).or_else(|| on_level(point.y))?;
                lists.points[self.current] = tidy(lists.frame.point_to_object_space(goal));
            }
            Handle::Width => {
                let width = 2.0 * f64::from((on_level(frame.position.y)? - frame.position).dot(frame.right()).abs());
                lists.widths[self.current] = ((width * 10.0).round() / 10.0).clamp(1.0, Road::WIDTHS.1);
            }
            Handle::Bank => {
                // It leans the way that it is pulled, whichever end it is seen from.
                let way = frame.right().dot(canvas.lens.viewpoint.frame.right()).signum();
                let bank = lists.banks[self.current] + f64::from(moved.x * way * DEGREES_PER_POINT);
                lists.banks[self.current] =
                    ((bank * 10.0).round() / 10.0).clamp(-Road::STEEPEST_BANK, Road::STEEPEST_BANK);
            }
        }
        Some(())
    }
}

impl Tool for RoadTool {
    fn listing(&self) -> Listing {
        Listing {
            name: "Road",
            help: "Click points to lay a Road, or click one to change it",
            key: None,
            menu: Some(GROUND),
        }
    }

    fn hint(&self) -> Option<String> {
        Some("Road: click to add a point, or the first to close.   Drag a point, blue for width, green for banking   ·   Shift+drag lifts   ·   Esc ends".into())
    }

    fn has_pointer(&self) -> bool {
        self.held.is_some()
    }

    fn put_down(&mut self) {
        (self.start, self.held) = (None, None);
    }

    fn options(&mut self, ui: &mut Ui, workspace: &mut Workspace) {
        let lists = Lists::of_selection(workspace);
        if ui
            .add_enabled(lists.is_some(), Button::new("New road"))
            .on_hover_text("Shift+click starts it on another road")
            .clicked()
        {
            workspace.selection.clear();
        }
        let lists = lists.filter(|lists| lists.points.len() > 2 && self.current < lists.points.len());
        if let (true, Some(mut lists)) = (ui.add_enabled(lists.is_some(), Button::new("Remove point")).clicked(), lists)
        {
            lists.points.remove(self.current);
            lists.widths.remove(self.current);
            lists.banks.remove(self.current);
            lists.write(workspace);
        }
    }

    fn show(&mut self, canvas: &mut Canvas) {
        let lists = Lists::of_selection(canvas.workspace);
        let Some((ribbon, mut lists)) =
            lists.and_then(|lists| Some((canvas.workspace.landscape().road(lists.id)?.clone(), lists)))
        else {
            self.held = None;
            return self.begin(canvas);
        };
        let (distances, view) = (lists.distances(&ribbon), canvas.response);
        let frames = Vec::from_iter(distances.iter().map(|&distance| ribbon.frame_at(distance.into())));
        (self.start, self.current) = (None, self.current.min(frames.len() - 1));
        let handles = self.handles(canvas, &frames, lists.banks[self.current]);
        let pressed_at = canvas.ui.input(|input| input.pointer.press_origin()).or(view.interact_pointer_pos());
        let near = handles
            .iter()
            .filter_map(|own| Some((own.2.distance(pressed_at?), own)))
            .filter(|(distance, _)| *distance < GRASP);
        let grasped = near.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, &(handle, place, _))| (handle, place));
        if canvas.is_on_gui {
            return;
        }
        if let Some((handle, place)) = grasped.filter(|_| view.drag_started_by(PointerButton::Primary)) {
            (self.held, self.current) = (Some(handle), place);
        }
        self.held.take_if(|_| !view.dragged_by(PointerButton::Primary));
        let last = lists.points.len() - 1;
        match (self.held, grasped) {
            (Some(handle), _) if view.drag_delta() != egui::Vec2::ZERO => {
                _ = self.drag(canvas, &mut lists, handle, frames[self.current].0)
            }
            _ if !view.clicked() => return,
            (_, Some((Handle::Point, 0))) if self.current == last && last > 1 && !lists.is_closed => {
                lists.is_closed = true
            }
            (_, Some((_, place))) => return self.current = place,
            (_, None) => {
                let Some(hit) = canvas.under_pointer(is_ground) else { return };
                if hit.part == lists.id {
                    self.current =
                        distances.partition_point(|&distance| distance <= ribbon.nearest(hit.position).0).max(1);
                } else if lists.is_closed {
                    return canvas.workspace.selection.clear();
                } else {
                    self.current = last + 1;
                }
                lists.insert(self.current, hit.position);
            }
        }
        lists.write(canvas.workspace);
    }
}
