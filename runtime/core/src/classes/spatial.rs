//! Things that have a place in the world.

use super::Instance;
use super::prelude::*;
use crate::{Color, Shape};

class! {
    /// Something with a place in the world. Writing its pose teleports it, what is inside it and what is
    /// fastened to it, and keeps their velocities.
    Spatial: Instance [engine_only] {
        derived {
            /// Its pose relative to the nearest Spatial ancestor.
            cframe: FRAME;
            /// Its pose in the world.
            worldCframe: FRAME;
            /// Where its pivot is in the world.
            position: VECTOR;
            /// How its pivot is turned in the world.
            rotation: Type::Quat;
        }
        methods {
            /// Its pose in the world; for a model with a `primaryPart`, that part's.
            getPivot() -> FRAME;
            /// Teleports it so that its pivot is at `frame`. Seated characters come along.
            pivotTo(frame: FRAME);
        }
    }
}

class! {
    /// A group of parts that can be moved as one.
    Model: Spatial {
        stored {
            /// The part that the model's pivot, `position` and `rotation` follow.
            primaryPart: Link [MAYBE_PART] = None;
            /// The scale that `ScaleTo` takes its contents to be at. Writing it resizes nothing.
            scaleFactor: f64 [POSITIVE] = 1.0;
        }
        methods {
            /// The middle and size of the box around its parts, turned like its pivot.
            getBoundingBox() -> FRAME, VECTOR;
        }
    }
}

class! {
    /// A pose on a part, for joints and forces to act at.
    Attachment: Spatial {}
}

class! {
    /// A solid shape. Unless anchored, it is a rigid body.
    Part: Spatial {
        stored {
            /// Its width, height and length in metres.
            size: Vec3 [Type::Size] = Vec3::ONE;
            /// A cylinder lies along X, a ball is as wide as the smallest side, a wedge is tall at +Z, and
            /// a corner wedge peaks at +X, -Z.
            shape: Shape [Type::Choice(Shape::WORDS)] = Shape::Block;
            /// Its colour.
            color: Color [Type::Color] = Color::rgb(0.64, 0.64, 0.65);
            /// 0 is solid and 1 is invisible.
            transparency: f64 [NUMBER] = 0.0;
            /// 0 is polished and 1 is matte.
            roughness: f64 [SHARE] = 0.65;
            /// 1 is bare metal, which mirrors the sky in its own colour.
            metallic: f64 [SHARE] = 0.0;
            /// How brightly it glows in its own colour. It lights nothing else.
            emission: f64 [between(0.0, 1000.0)] = 0.0;
            /// Whether its faces get a grid once they are 8 m wide.
            grid: bool [BOOL] = true;
            /// An anchored part is moved by scripts alone, and holds still whatever is welded to it.
            anchored: bool [BOOL] = true;
            /// Whether other parts bump into it. It has mass either way.
            collides: bool [BOOL] = true;
            /// Whether it takes part in `touched` and `touchEnded`.
            canTouch: bool [BOOL] = true;
            /// Whether rays and overlap queries find it.
            canQuery: bool [BOOL] = true;
            /// The name of its CollisionGroup.
            collisionGroup: Text [TEXT] = Part::DEFAULT_GROUP.into();
            /// Tonnes in a cubic metre. Water is 1.
            density: f64 [POSITIVE] = 1.0;
            /// Its grip. Two frictions combine by their geometric mean.
            friction: f64 [NOT_NEGATIVE] = 0.5;
            /// The share of speed that a bounce keeps. The bouncier of two parts decides.
            elasticity: f64 [between(0.0, 1.0)] = 0.0;
            /// Whether it adds no mass to the parts that it is welded to.
            massless: bool [BOOL] = false;
            /// Metres a second at its position. Writing it sets everything welded to it moving.
            velocity: Vec3 [VECTOR] = Vec3::ZERO;
            /// Radians a second about the world's axes.
            angularVelocity: Vec3 [VECTOR] = Vec3::ZERO;
            /// The `id` of the player whose machine simulates it, or empty for the server.
            networkOwner [read_only]: Text [TEXT] = "".into();
            /// Moves its centre of mass by this many metres, in its own axes.
            centerOfMassOffset: Vec3 [VECTOR] = Vec3::ZERO;
            /// What it is made of, which sets how it grips and looks. It has the material's colour until `color` is changed.
            material: Text [Type::Material] = "plain".into();
            /// A PNG or JPEG file that is tiled over its faces. A `color` that has been changed tints it.
            texture: Text [TEXT] = "".into();
            /// Metres across one tile of that.
            textureSize: f64 [between(0.01, 10_000.0)] = 4.0;
        }
        derived {
            /// In tonnes. Writing it sets `density`, and in `add` it comes after `size` and `shape`.
            mass: POSITIVE;
        }
        live {
            /// The mass of every part linked to it by welds and joints.
            assemblyMass: NUMBER;
            /// Where that mass is centred, in the world.
            assemblyCenterOfMass: VECTOR;
            /// The share of its volume that is under water, from 0 to 1.
            submerged: NUMBER;
        }
        methods {
            /// Its density times the volume of its shape, in tonnes.
            getMass() -> NUMBER;
            /// Itself and every part linked to it by enabled welds and joints, nearest first.
            getAssemblyParts() -> Type::List(&PART);
            /// Pushes it and what is welded to it, at their centre of mass.
            applyImpulse [once, push](impulse: VECTOR);
            /// Pushes it at a point in the world.
            applyImpulseAtPosition [once, push](impulse: VECTOR, position: VECTOR);
            /// Twists it.
            applyAngularImpulse [once, push](impulse: VECTOR);
            /// The same as writing `velocity`.
            setVelocity(velocity: VECTOR);
            /// The same as writing `angularVelocity`.
            setAngularVelocity(angularVelocity: VECTOR);
            /// How fast a point that rides on it moves.
            getVelocityAtPosition(position: VECTOR) -> VECTOR;
            /// Its velocity and its spin in its own axes: through the world, or over another part, such as a ferry's deck.
            getLocalMotion(over: MAYBE_PART) -> VECTOR, VECTOR;
            /// Its material at a point on it, and what a Tyre's grip is multiplied by there.
            surfaceAt(position: VECTOR) -> TEXT, NUMBER;
            /// Gives its assembly to a player, or to a character's, or with nil to the server, whoever sits in it.
            setNetworkOwner [not_on_clients](player: MAYBE_INSTANCE);
            /// Lets its seats decide again.
            setNetworkOwnershipAuto [not_on_clients]();
            /// The player of `networkOwner`.
            getNetworkOwner() -> Type::Optional(&Type::Instance(Class::Player));
            /// False, with the reason, when its assembly has an anchored part.
            canSetNetworkOwnership() -> BOOL, Type::Optional(&TEXT);
        }
        signals {
            /// It began to touch another part. At least one of the two must be able to move.
            touched(other: PART);
            /// It stopped touching another part.
            touchEnded(other: PART);
        }
    }
}

impl Part {
    /// The collision group that parts start in, and that characters belong to.
    pub const DEFAULT_GROUP: &str = "default";
}

class! {
    /// Players arrive on its top, facing its front.
    SpawnLocation: Part {
        defaults {
            Part::size = Vec3::new(6.0, 1.0, 6.0);
            Part::color = Color::rgb(0.36, 0.52, 0.72);
        }
        stored {
            /// Whether players may arrive here.
            enabled: bool [BOOL] = true;
        }
    }
}

class! {
    /// A part that a character sits on by walking into it. Jumping gets out.
    Seat: Part {
        defaults {
            Part::size = Vec3::new(2.0, 0.4, 2.0);
            Part::color = Color::rgb(0.22, 0.23, 0.26);
        }
        stored {
            /// A disabled seat takes nobody, and puts out whoever is in it.
            disabled: bool [BOOL] = false;
            /// Whether its occupant's own keys cannot get them out.
            holdsOccupant: bool [BOOL] = false;
            /// Who sits in it.
            occupant [read_only]: Link [Type::Optional(&Type::Instance(Class::Humanoid))] = None;
        }
        methods {
            /// Seats a character from any distance. Returns whether the seat took it.
            sit [once, server_only](humanoid: Type::Instance(Class::Humanoid)) -> BOOL;
        }
    }
}

class! {
    /// A seat that reads its driver's keys. Scripts turn its numbers into motion.
    VehicleSeat: Seat {
        stored {
            /// The top speed, in metres a second.
            maxSpeed: f64 [CEILING] = 25.0;
            /// How hard the vehicle pushes.
            torque: f64 [CEILING] = 10.0;
            /// How fast a boat turns, in radians a second.
            turnSpeed: f64 [NOT_NEGATIVE] = 1.0;
            /// The driver's input of this tick; 1 is forward. Scripts may write it on an empty seat.
            throttle [control]: f64 [between(-1.0, 1.0)] = 0.0;
            /// The driver's input of this tick; 1 is right. Scripts may write it on an empty seat.
            steer [control]: f64 [between(-1.0, 1.0)] = 0.0;
            /// An input like `throttle`, from 0 to 1. `throttle` is this less `brake`, and writing it sets both.
            accelerator [control]: f64 [SHARE] = 0.0;
            /// An input from 0 to 1, which can be held together with `accelerator`.
            brake [control]: f64 [SHARE] = 0.0;
            /// An input from 0 to 1.
            handbrake [control]: f64 [SHARE] = 0.0;
            /// An input from 0 to 1, where 1 is pressed.
            clutch [control]: f64 [SHARE] = 0.0;
            /// An input: 1 for as long as the driver asks for a higher gear, and -1 for a lower.
            shift [control]: f64 [between(-1.0, 1.0)] = 0.0;
            /// An input from -1 to 1, where 1 is right.
            rudder [control]: f64 [between(-1.0, 1.0)] = 0.0;
            /// An input from 0 to 1 that stays where it is put, like a plane's throttle. `shift` moves it.
            lever [control]: f64 [SHARE] = 0.0;
            /// An input that asks the controller to put the vehicle upright.
            recover [control]: bool [BOOL] = false;
            /// Whether jumping gets out. Where it does not, a fresh press of use does.
            jumpExits: bool [BOOL] = true;
            /// Whether a script is driving. The seat then counts as driven, its steering is analog, and an occupant only rides.
            autopilot: bool [BOOL] = false;
            /// Whether `steer` comes from a stick, a wheel or an autopilot, and not from keys or a bot.
            steerIsAnalog [read_only, control]: bool [BOOL] = false;
        }
    }
}

class! {
    /// Lets the parts whose `collisionGroup` is its name pass through other groups.
    CollisionGroup: Instance {
        stored {
            /// Group names separated by commas. It is enough for one of two groups to name the other.
            ignores: Text [TEXT] = "".into();
        }
    }
}
