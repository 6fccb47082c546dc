//! Who or what the camera and the readout follow.

use glam::Vec3;
use rustc_hash::FxHashSet;
use skidpad_core::classes::{Camera, Character, Part, Player, WheelConstraint};
use skidpad_core::{CFrame, Class, InstanceId, TICK_RATE, Tree};
use skidpad_engine::Engine;
use skidpad_engine::lab::{Kind, has_wing, wheels_of};

/// A part longer than this is taken for the ground when a scene is framed.
const GROUND_SIZE: f32 = 60.0;

#[derive(Default)]
pub struct Subject {
    pub character: Option<InstanceId>,
    /// The character's seat; with no players, the first VehicleSeat.
    pub seat: Option<InstanceId>,
    /// The parts of the seat's assembly.
    pub vehicle: FxHashSet<InstanceId>,
    /// Whether the vehicle flies.
    pub is_plane: bool,
    /// What its controller says that it is, if that does.
    pub kind: Option<Kind>,
    /// The one in the Model that the seat is in.
    pub drivetrain: Option<InstanceId>,
    /// Half the diagonal of the vehicle, or of the whole scene.
    pub radius: f32,
    /// How far behind the seat the middle of the vehicle is, as with a trailer.
    pub tail: f32,
    /// The middle of the scene, when there is nothing to follow.
    pub overview: Option<Vec3>,
    /// The instance through which client scripts steer the camera, and what that says to follow.
    pub camera: Option<InstanceId>,
    pub focus: Option<InstanceId>,
    /// Nobody is going to join, so it goes on following a bot or an empty vehicle.
    pub is_unattended: bool,
    /// Just over the front of the vehicle, as the seat sees that.
    pub bonnet: Vec3,
}

pub fn velocity_of(tree: &Tree, id: InstanceId) -> Vec3 {
    match tree.class(id) {
        Class::Character => tree.get(id, Character::velocity),
        class if class.is_a(Class::Part) => tree.get(id, Part::velocity),
        _ => Vec3::ZERO,
    }
}

/// A little over whatever is highest from a quarter of the way back to the nose, along the middle.
fn bonnet_of(tree: &Tree, seat: InstanceId, vehicle: &FxHashSet<InstanceId>) -> Vec3 {
    let frame = tree.world_frame(seat);
    let boxed = |parts: &mut dyn Iterator<Item = InstanceId>| {
        let (middle, size) = tree.bounds(frame, parts);
        (frame.point_to_object_space(middle.position), size)
    };
    let (middle, size) = boxed(&mut vehicle.iter().copied());
    let z = middle.z - size.z / 4.0;
    let ahead = vehicle.iter().map(|&part| boxed(&mut [part].into_iter()));
    let ahead = ahead.filter(|(own, extent)| {
        own.z - extent.z / 2.0 < z && (own.x - middle.x).abs() < extent.x / 2.0 + 0.15 * size.x
    });
    let top = ahead.map(|(own, extent)| own.y + extent.y / 2.0).fold(middle.y, f32::max);
    Vec3::new(middle.x, top + 0.07 * size.z.min(8.0), z)
}

impl Subject {
    /// The person at the window, or else the first bot, the first vehicle or the scene.
    pub fn choose(engine: &Engine, last: Option<Self>) -> Self {
        let camera = engine.camera();
        let focus = camera.and_then(|camera| engine.tree().get(camera, Camera::subject));
        let is_unattended = last.as_ref().is_some_and(|last| last.is_unattended);
        let own = Self::of_player(engine, last);
        Self { is_unattended, camera, focus: focus.filter(|&focus| Some(focus) != own.character), ..own }
    }

    fn of_player(engine: &Engine, last: Option<Self>) -> Self {
        let tree = engine.tree();
        let takes_a_bot = last.as_ref().is_none_or(|last| last.is_unattended);
        let player = engine
            .local_player()
            .or_else(|| tree.children(tree.players()).find(|&id| takes_a_bot && tree.class(id) == Class::Player));
        let character = player.and_then(|player| tree.get(player, Player::character));
        let seat = match (character, &last) {
            (Some(character), _) => {
                tree.get(character, Character::humanoid).and_then(|humanoid| tree.seat_of(humanoid))
            }
            (None, None) => tree.descendants(tree.world()).find(|&id| tree.class(id) == Class::VehicleSeat),
            (None, Some(last)) => last.seat.filter(|&seat| last.is_unattended && tree.in_world(seat)),
        };
        match (seat, last) {
            // A vehicle seldom gains or loses parts, so it is measured again only twice a second.
            (_, Some(last)) if last.seat == seat && !engine.ticks().is_multiple_of(u64::from(TICK_RATE) / 2) => {
                Self { character, overview: None, ..last }
            }
            (Some(seat), _) => {
                let vehicle: FxHashSet<_> = tree.assembly(seat).into_iter().collect();
                let (middle, size) = tree.bounds(tree.world_frame(seat), vehicle.iter().copied());
                let (radius, tail) =
                    (size.length() / 2.0, tree.world_frame(seat).point_to_object_space(middle.position).z.max(0.0));
                let model = tree.ancestor_of_class(seat, Class::Model);
                let drivetrain =
                    model.and_then(|model| tree.descendants(model).find(|&id| tree.class(id) == Class::Drivetrain));
                // A car's wing holds it down, and its wheels drive it.
                let steers = |&wheel: &InstanceId| tree.get(wheel, WheelConstraint::steeringEnabled);
                let has_thrust = || {
                    vehicle
                        .iter()
                        .flat_map(|&part| tree.attachments(part))
                        .flat_map(|attachment| tree.referrers(attachment))
                        .any(|&force| tree.class(force) == Class::VectorForce)
                };
                let is_car = drivetrain.is_some()
                    || (wheels_of(&tree, vehicle.iter().copied()).iter().any(steers) && !has_thrust());
                let kind = Kind::tagged(&tree, seat);
                let is_plane = matches!(kind, Some(Kind::Aircraft | Kind::Helicopter))
                    || (!is_car && vehicle.iter().any(|&part| has_wing(&tree, part)));
                let bonnet = bonnet_of(&tree, seat, &vehicle);
                Self {
                    character,
                    bonnet,
                    seat: Some(seat),
                    vehicle,
                    is_plane,
                    kind,
                    drivetrain,
                    radius,
                    tail,
                    ..Self::default()
                }
            }
            (None, None) if character.is_none() => Self::whole_scene(&tree),
            (None, _) => Self { character, ..Self::default() },
        }
    }

    fn whole_scene(tree: &Tree) -> Self {
        let parts: Vec<_> = tree.descendants(tree.world()).filter(|&id| tree.is_a(id, Class::Part)).collect();
        let things: Vec<_> =
            parts.iter().copied().filter(|&part| tree.get(part, Part::size).max_element() < GROUND_SIZE).collect();
        let (middle, size) = tree.bounds(CFrame::IDENTITY, if things.is_empty() { parts } else { things });
        Self { overview: Some(middle.position), radius: size.length() / 2.0, ..Self::default() }
    }

    /// How far a plane's lowest point is over the ground or water; over nothing, over y = 0.
    pub fn height(&self, engine: &Engine) -> Option<f32> {
        engine.query(|tree, scene| {
            let from = tree.world_frame(self.driving_seat(tree).filter(|_| self.is_plane)?).position;
            let (middle, size) =
                tree.bounds(CFrame::IDENTITY, self.vehicle.iter().copied().filter(|&part| tree.is_alive(part)));
            let ground = scene.raycast(from, Vec3::NEG_Y, f32::MAX, &|part| {
                scene.blocks_walkers(part) && !self.vehicle.contains(&part)
            });
            let below =
                ground.map(|hit| hit.distance).into_iter().chain(scene.height_over_water(from)).min_by(f32::total_cmp);
            let underside = middle.position.y - size.y / 2.0;
            Some(below.map_or(underside, |distance| (underside - (from.y - distance)).max(0.0)))
        })
    }

    /// The Model that the vehicle's scripts are in.
    pub fn model(&self, tree: &Tree) -> Option<InstanceId> {
        let seat = self.driving_seat(tree)?;
        let has_script = |&id: &InstanceId| tree.children(id).any(|child| tree.is_a(child, Class::BaseScript));
        tree.ancestors(seat).filter(|&id| tree.class(id) == Class::Model).find(has_script).or(Some(seat))
    }

    /// The vehicle's WheelConstraints, oldest first.
    pub fn wheels(&self, tree: &Tree) -> Vec<InstanceId> {
        wheels_of(tree, self.vehicle.iter().copied())
    }

    /// The VehicleSeat that is being followed.
    pub fn driving_seat(&self, tree: &Tree) -> Option<InstanceId> {
        self.seat.filter(|&seat| tree.is_alive(seat) && tree.class(seat) == Class::VehicleSeat)
    }
}
