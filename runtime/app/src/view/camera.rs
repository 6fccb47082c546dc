//! An orbit camera that becomes a chase camera in a vehicle.
//!
//! What follows the subject advances once a tick and is interpolated like the scenery, so the camera cannot
//! shake against the car at any frame rate. Only the mouse and the distance to walls act per frame.

use glam::{EulerRot, Quat, Vec2, Vec3};
use skidpad_core::classes::{self, CameraMode, Part};
use skidpad_core::{CFrame, Change, DT, InstanceId, Spring, Tree, wrap_angle};
use skidpad_engine::Scene;
use skidpad_engine::lab::Kind;
use skidpad_render::Viewpoint;
use skidpad_sound::Listener;

use super::Trail;
use super::scenery::is_teleport;
use super::subject::{Subject, velocity_of};

const RESTING_PITCH: f32 = -0.24;
const WALKING_DISTANCE: f32 = 6.5;
const RADIANS_PER_POINT: f32 = 0.005;
/// The camera keeps this far from walls, which is more than its near plane reaches.
const CLEARANCE: f32 = 0.25;
/// Loose parts smaller than this pass in front of the camera without pushing it in.
const DEBRIS_SIZE: f32 = 3.0;
/// How long after a drag the chase camera starts to swing back, in seconds.
const LOOK_AROUND_SECONDS: f32 = 1.5;

/// The share of a slide's angle that the chase camera shows, from this many metres a second up.
const SLIDE_SHARE: f32 = 0.6;
const SLIDE_SPEED: f32 = 8.0;

/// The radians of a shake of 1, and the share of a shake that is left after a tick.
const FULL_SHAKE: f32 = 0.03;
const SETTLING: f32 = 0.91;

/// A scripted camera that moves faster than this, in metres a second, has made a cut.
const FASTEST_SCRIPTED: f32 = 200.0;

/// What the camera follows, as of one tick.
#[derive(Clone, Copy)]
struct Rig {
    /// The subject's own position.
    anchor: Vec3,
    /// From there to the point looked at. It trails steps and bumps.
    lift: Vec3,
    yaw: f32,
    pitch: f32,
    roll: f32,
    distance: f32,
    field_of_view: f32,
}

/// What V goes through, in a vehicle.
#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    Chase,
    Bonnet,
    Far,
}

pub struct Camera {
    before: Rig,
    now: Rig,
    /// What is being followed.
    target: Option<InstanceId>,
    zoom: f32,
    seconds_since_drag: f32,
    /// How much of the full distance walls leave free.
    free_share: f32,
    /// How fast the chase is turning the yaw and the pitch, in radians a second.
    swing: Vec2,
    /// Where a script had it in the last two ticks.
    scripted: Option<[Viewpoint; 2]>,
    /// The rig and the swing at the end of each tick.
    trail: Trail<(Rig, Vec2)>,
    outlook: Outlook,
    /// On the bonnet, where it was in the last two ticks.
    mounted: Option<[CFrame; 2]>,
    /// Of what it follows.
    velocity: Vec3,
    /// How hard it is shaking, and for how many seconds it has.
    shake: f32,
    shaken_for: f32,
}

/// Moves `angle` for a tick on a critically damped spring with that natural frequency.
fn chase(angle: &mut f32, speed: &mut f32, goal: f32, frequency: f32) {
    let spring = Spring::from_frequency(frequency, 1.0);
    (*angle, *speed) = (spring.position(*angle, goal, *speed, DT), spring.velocity(*angle, goal, *speed, DT));
}

/// The share of a gap that closes in `seconds`, at `rate` a second.
fn ease(rate: f32, seconds: f32) -> f32 {
    1.0 - (-rate * seconds).exp()
}

fn shortest_turn(from: f32, to: f32) -> f32 {
    wrap_angle(to - from)
}

/// The way that a frame faces, unless it points nearly straight up or down.
fn heading(frame: CFrame) -> Option<f32> {
    let look = frame.look();
    (look.y.abs() < 0.97).then(|| (-look.x).atan2(-look.z))
}

/// How far to turn from a vehicle's heading towards the way that it travels, so that a slide shows its side.
fn slide_turn(heading: f32, velocity: Vec3) -> f32 {
    let slide = shortest_turn(heading, (-velocity.x).atan2(-velocity.z));
    // It fades as the vehicle turns right round, so that reversing is seen from behind.
    let ahead = (1.0 + 1.5 * slide.cos()).clamp(0.0, 1.0);
    SLIDE_SHARE * slide * ahead * (velocity.with_y(0.0).length() / SLIDE_SPEED).min(1.0).powi(2)
}

impl Camera {
    pub(super) fn new(tree: &Tree, subject: &Subject) -> Self {
        let rig = Rig {
            anchor: subject.overview.unwrap_or_default(),
            lift: Vec3::ZERO,
            yaw: -0.6,
            pitch: -0.45,
            roll: 0.0,
            distance: 4.0 + 2.0 * subject.radius,
            field_of_view: 60_f32.to_radians(),
        };
        let mut camera = Self {
            before: rig,
            now: rig,
            target: None,
            zoom: 1.0,
            seconds_since_drag: f32::MAX,
            free_share: 1.0,
            swing: Vec2::ZERO,
            scripted: None,
            trail: Trail::default(),
            outlook: Outlook::Chase,
            mounted: None,
            velocity: Vec3::ZERO,
            shake: 0.0,
            shaken_for: 0.0,
        };
        camera.after_tick(tree, subject);
        camera
    }

    /// Turns the camera by a drag of the mouse, in points.
    pub fn orbit(&mut self, drag: Vec2) {
        for rig in [&mut self.before, &mut self.now] {
            rig.yaw -= drag.x * RADIANS_PER_POINT;
            rig.pitch = (rig.pitch - drag.y * RADIANS_PER_POINT).clamp(-1.45, 1.2);
        }
        self.seconds_since_drag = 0.0;
    }

    pub fn next_outlook(&mut self) {
        self.outlook = match self.outlook {
            Outlook::Chase => Outlook::Bonnet,
            Outlook::Bonnet => Outlook::Far,
            Outlook::Far => Outlook::Chase,
        };
    }

    pub(super) fn note(&mut self, changes: &[Change]) {
        for change in changes {
            if let Change::Fired { signal: classes::Camera::shaken, argument: Some(amount), .. } = change {
                self.shake = (self.shake + amount.get::<f64>().unwrap_or_default() as f32).min(3.0);
            }
        }
    }

    /// As of the last tick. Walls do not move it, or they would bend the pitch of all that it hears.
    pub(super) fn listener(&self) -> Listener {
        let rotation = Quat::from_euler(EulerRot::YXZ, self.now.yaw, self.now.pitch, self.now.roll);
        let own = CFrame::new(self.now.anchor + self.now.lift + rotation * Vec3::Z * self.now.distance, rotation);
        let frame = self.scripted.map(|[_, now]| now.frame).or(self.mounted.map(|[_, now]| now)).unwrap_or(own);
        let velocity =
            self.scripted.map_or(self.velocity, |[before, now]| (now.frame.position - before.frame.position) / DT);
        Listener { position: frame.position, velocity, right: frame.right() }
    }

    /// Moves in by that many notches of the mouse wheel.
    pub fn zoom(&mut self, notches: f32) {
        self.zoom = (self.zoom * 0.88_f32.powf(notches)).clamp(0.25, 6.0);
    }

    /// The way that it looks, in radians about Y from -Z.
    pub fn heading(&self) -> f32 {
        self.scripted.and_then(|[_, now]| heading(now.frame)).unwrap_or(self.now.yaw)
    }

    /// How far it is from what it looks at.
    pub(super) fn distance(&self) -> f32 {
        if self.scripted.is_some() { f32::MAX } else { self.now.distance * self.free_share }
    }

    fn recall(&mut self, ticks: usize) {
        if let Some(&(rig, swing)) = self.trail.before(ticks).next() {
            // How near it is stays as the person has set it.
            (self.now, self.swing) = (Rig { distance: self.now.distance, ..rig }, swing);
        }
    }

    /// Looks as it did that many ticks ago.
    pub(super) fn look_back(&mut self, tree: &Tree, subject: &Subject, ticks: usize) {
        self.recall(ticks);
        if let Some(target) = self.target.filter(|&target| tree.is_alive(target)) {
            self.now.anchor = tree.pivot(target).position;
        }
        self.before = self.now;
        self.mounted = None;
        self.mount(tree, subject);
    }

    fn mount(&mut self, tree: &Tree, subject: &Subject) {
        let seat = subject.driving_seat(tree).filter(|_| self.outlook == Outlook::Bonnet && subject.focus.is_none());
        self.mounted = seat.map(|seat| {
            let now = tree.world_frame(seat) * CFrame::new(subject.bonnet, Quat::from_rotation_x(-0.05));
            [
                self.mounted
                    .map(|[_, last]| last)
                    .filter(|&last| !is_teleport(last, now, self.velocity.length()))
                    .unwrap_or(now),
                now,
            ]
        });
    }

    /// Goes on from there.
    pub(super) fn rewind(&mut self, ticks: usize) {
        self.recall(ticks);
        self.trail.forget_last(ticks);
    }

    pub(super) fn after_tick(&mut self, tree: &Tree, subject: &Subject) {
        self.follow(tree, subject);
        self.mount(tree, subject);
        self.shake *= SETTLING;
        self.shaken_for = if self.shake < 1e-3 { 0.0 } else { self.shaken_for + DT };
        self.trail.push((self.now, self.swing));
    }

    fn follow(&mut self, tree: &Tree, subject: &Subject) {
        self.before = self.now;
        self.seconds_since_drag += DT;
        let mode = subject.camera.map_or(CameraMode::ThirdPerson, |camera| tree.get(camera, classes::Camera::mode));
        let [degrees, distance] = subject.camera.map_or([60.0, 0.0], |camera| {
            [classes::Camera::fov, classes::Camera::distance].map(|number| tree.float(camera, number))
        });
        self.scripted = subject.camera.filter(|_| mode == CameraMode::Scriptable).map(|camera| {
            let now =
                Viewpoint { frame: tree.get(camera, classes::Camera::cframe), field_of_view: degrees.to_radians() };
            let before = self
                .scripted
                .map(|[_, last]| last)
                .filter(|last| !is_teleport(last.frame, now.frame, FASTEST_SCRIPTED));
            [before.unwrap_or(now), now]
        });
        let Some(target) = subject.focus.or(subject.character).or(subject.seat) else { return };
        let (frame, velocity) = (tree.pivot(target), velocity_of(tree, target));
        self.velocity = velocity;
        let is_driving = subject.focus.is_none() && subject.driving_seat(tree).is_some();
        let is_far = is_driving && self.outlook == Outlook::Far;
        let usual = if is_driving { 3.5 + 1.6 * subject.radius + subject.tail } else { WALKING_DISTANCE };
        let usual = if is_far { 2.0 * usual } else { usual };
        let (height, distance) = match mode {
            CameraMode::FirstPerson if subject.focus.is_none() => {
                (if subject.seat.is_some() { 0.95 } else { 1.6 }, 1e-3)
            }
            _ if distance > 0.0 => (if subject.focus.is_some() { 0.0 } else { 1.5 }, distance),
            _ => (if is_driving { 1.0 + 0.15 * subject.radius } else { 1.5 }, self.zoom * usual),
        };
        // How much of the vehicle's pitch and roll the view takes on. A car or boat keeps a level horizon.
        let tilt = match (is_driving, subject.is_plane) {
            (false, _) => Vec2::ZERO,
            _ if subject.kind == Some(Kind::Helicopter) => Vec2::new(0.2, 0.15),
            _ if subject.kind == Some(Kind::Bike) => Vec2::new(0.3, 0.15),
            (true, false) => Vec2::new(0.5, 0.0),
            (true, true) => Vec2::new(0.8, 0.35),
        };
        let goal = Rig {
            anchor: frame.position,
            lift: Vec3::Y * height,
            yaw: heading(frame)
                .map_or(self.now.yaw, |yaw| if subject.is_plane { yaw } else { yaw + slide_turn(yaw, velocity) }),
            pitch: if mode == CameraMode::FirstPerson { -0.05 } else { RESTING_PITCH }
                + tilt.x * frame.look().y.clamp(-1.0, 1.0).asin(),
            roll: tilt.y * frame.right().y,
            distance,
            // A wider view makes speed felt.
            field_of_view: (degrees + if is_driving { (velocity.length() * 0.3).min(14.0) } else { 0.0 }).to_radians(),
        };
        if self.target.replace(target) != Some(target) {
            (self.before, self.now) = (goal, goal);
            return;
        }
        let rig = &mut self.now;
        let step = goal.anchor - rig.anchor;
        if !is_teleport(CFrame::at(rig.anchor), frame, velocity.length()) {
            // What the velocity does not explain is a stair, which the view glides over.
            rig.lift.y -= if subject.seat.is_none() { step.y - velocity.y * DT } else { 0.0 };
        } else if step.length() < 8.0 {
            // So is getting in or out.
            rig.lift -= step;
            self.before = Rig { anchor: goal.anchor, ..*rig };
        } else {
            self.before.anchor = goal.anchor;
        }
        rig.anchor = goal.anchor;
        rig.lift = rig.lift.lerp(goal.lift, ease(10.0, DT));
        rig.roll += (goal.roll - rig.roll) * ease(3.0, DT);
        rig.distance += (goal.distance - rig.distance) * ease(6.0, DT);
        rig.field_of_view += (goal.field_of_view - rig.field_of_view) * ease(3.0, DT);
        // A parked car can be looked at from any side.
        if is_driving
            && self.seconds_since_drag > LOOK_AROUND_SECONDS
            && (self.seconds_since_drag == f32::MAX || velocity.length() > 1.0)
        {
            let behind = rig.yaw + shortest_turn(rig.yaw, goal.yaw);
            chase(&mut rig.yaw, &mut self.swing.x, behind, 9.0);
            chase(&mut rig.pitch, &mut self.swing.y, goal.pitch, 5.0);
        } else {
            self.swing = Vec2::ZERO;
        }
    }

    pub(super) fn viewpoint(
        &mut self,
        tree: &Tree,
        scene: &Scene,
        subject: &Subject,
        progress: f32,
        seconds: f32,
    ) -> Viewpoint {
        let mut viewpoint = self.steady_viewpoint(tree, scene, subject, progress, seconds);
        if self.shaken_for > 0.0 {
            // Each axis has two rates that share no beat, so it never looks like a swing.
            let time = self.shaken_for + progress * DT;
            let [yaw, pitch, roll] = [(47.0, 83.0), (59.0, 101.0), (37.0, 71.0)]
                .map(|(slow, fast): (f32, f32)| (slow * time).sin() + 0.5 * (fast * time).sin());
            viewpoint.frame.rotation = { viewpoint.frame.rotation }
                * Quat::from_scaled_axis(Vec3::new(pitch, yaw, roll) * self.shake * FULL_SHAKE);
        }
        viewpoint
    }

    fn steady_viewpoint(
        &mut self,
        tree: &Tree,
        scene: &Scene,
        subject: &Subject,
        progress: f32,
        seconds: f32,
    ) -> Viewpoint {
        let (before, now) = (self.before, self.now);
        let mix = |before: f32, now: f32| before + (now - before) * progress;
        if let Some([before, now]) = self.scripted {
            return Viewpoint {
                frame: before.frame.lerp(now.frame, progress),
                field_of_view: mix(before.field_of_view, now.field_of_view),
            };
        }
        if let Some([from, to]) = self.mounted {
            return Viewpoint {
                frame: from.lerp(to, progress),
                field_of_view: mix(before.field_of_view, now.field_of_view),
            };
        }
        let focus = before.anchor.lerp(now.anchor, progress) + before.lift.lerp(now.lift, progress);
        let rotation = Quat::from_euler(
            EulerRot::YXZ,
            mix(before.yaw, now.yaw),
            mix(before.pitch, now.pitch),
            mix(before.roll, now.roll),
        );
        let (back, distance) = (rotation * Vec3::Z, mix(before.distance, now.distance));

        let is_wall = |part| {
            let is_debris = scene.is_loose(part) && tree.get(part, Part::size).max_element() < DEBRIS_SIZE;
            scene.blocks_walkers(part)
                && !is_debris
                && !subject.vehicle.contains(&part)
                && !subject.focus.is_some_and(|focus| tree.contains(focus, part))
                && tree.get(part, Part::transparency) < 1.0
        };
        // The ray is for a wall so close that the ball starts inside it.
        let by_ray = scene.raycast(focus, back, distance, &is_wall).map(|hit| hit.distance - CLEARANCE);
        let by_ball = scene.spherecast(focus, CLEARANCE, back, distance, &is_wall).map(|hit| hit.distance);
        let free =
            by_ray.into_iter().chain(by_ball).filter(|_| self.target.is_some()).fold(distance, f32::min).max(0.0)
                / distance;
        // In at once, so that it is never inside a wall, and out again gently.
        self.free_share = free.min(self.free_share + (free - self.free_share) * ease(4.0, seconds));
        // It slides along the top of water, since a swimmer's eyes are too near that to leave room behind.
        let mut eye = focus + back * distance * self.free_share;
        if let Some(height) = scene.height_over_water(focus).filter(|&height| height > 0.0) {
            let in_a_wave = scene.water_at(eye - Vec3::Y * CLEARANCE).map_or(0.0, |water| water.depth);
            eye.y = (eye.y + in_a_wave).max(focus.y - height + CLEARANCE);
        }
        Viewpoint { frame: CFrame::new(eye, rotation), field_of_view: mix(before.field_of_view, now.field_of_view) }
    }
}
