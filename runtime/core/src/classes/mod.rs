//! Every class, declared once. Script access, validation, the Luau definitions and the reference
//! page all read these declarations.

mod client;
mod effects;
mod forces;
mod ground;
mod gui;
mod instance;
mod joints;
mod looks;
mod particles;
mod players;
mod remotes;
mod roblox;
mod scripts;
mod services;
mod sound;
mod spatial;
mod stores;
mod vehicles;

use std::sync::LazyLock;

pub use client::*;
pub use effects::*;
pub use forces::*;
pub use ground::*;
pub use gui::*;
pub use instance::*;
pub use joints::*;
pub use looks::*;
pub use particles::*;
pub use players::*;
pub use remotes::*;
pub use roblox::*;
pub use scripts::*;
pub use services::*;
pub use sound::*;
pub use spatial::*;
pub use stores::*;
pub use vehicles::*;

use crate::{Access, ClassInfo, Flag, Member, Property, Value, did_you_mean};

/// Short names for the declarations.
mod prelude {
    pub use std::sync::Arc;

    pub use glam::Vec3;

    pub(crate) use crate::declare::class;
    pub use crate::{Class, Color, InstanceId, Range, Type};

    pub type Text = Arc<str>;
    pub type Items = Arc<[crate::Value]>;
    pub type Link = Option<InstanceId>;

    pub const BOOL: Type = Type::Bool;
    pub const TEXT: Type = Type::Text;
    pub const VECTOR: Type = Type::Vector;
    pub const FRAME: Type = Type::Frame;
    pub const COLOR: Type = Type::Color;
    pub const SHARE: Type = between(0.0, 1.0);
    pub const NUMBER: Type = Type::Number(Range::FINITE);
    pub const POSITIVE: Type = Type::Number(Range::POSITIVE);
    pub const NOT_NEGATIVE: Type = Type::Number(Range::NOT_NEGATIVE);
    pub const CEILING: Type = Type::Number(Range::CEILING);
    pub const INSTANCE: Type = Type::Instance(Class::Instance);
    pub const PART: Type = Type::Instance(Class::Part);
    pub const MAYBE_INSTANCE: Type = Type::Optional(&INSTANCE);
    pub const MAYBE_PART: Type = Type::Optional(&PART);
    pub const MAYBE_ATTACHMENT: Type = Type::Optional(&Type::Instance(Class::Attachment));
    pub const INSTANCES: Type = Type::List(&INSTANCE);

    pub const fn between(min: f64, max: f64) -> Type {
        Type::Number(Range::new(min, max))
    }
}

macro_rules! classes {
    ($($class:ident),* $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum Class { $($class),* }

        impl Class {
            /// Every class, each after the one that it extends.
            pub const ALL: &[Self] = &[$(Self::$class),*];

            pub const fn name(self) -> &'static str {
                match self { $(Self::$class => stringify!($class)),* }
            }

            pub const fn parent(self) -> Option<Self> {
                match self { $(Self::$class => $class::PARENT),* }
            }

            pub(crate) const fn own_flags(self) -> &'static [&'static [Flag]] {
                match self { $(Self::$class => $class::FLAGS),* }
            }

            fn exactly(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($class) => Some(Self::$class),)*
                    _ => None,
                }
            }
        }

        static DECLARATIONS: LazyLock<Vec<ClassInfo>> = LazyLock::new(|| vec![$($class::declare()),*]);
    };
}

classes! {
    Instance, Folder, NumberValue, StringValue, BoolValue, Vector3Value, CFrameValue, Color3Value,
    ObjectValue, BindableEvent,
    Spatial, Model, Attachment, Part, MeshPart, SpawnLocation, Seat, VehicleSeat, CollisionGroup,
    WeldConstraint, Constraint, WheelConstraint, HingeConstraint, PrismaticConstraint,
    BallSocketConstraint, RopeConstraint, RodConstraint, SpringConstraint,
    Tyre, Drivetrain,
    Force, VectorForce, Torque, AeroForce, Water, SpringEffect,
    Lighting, Light, PointLight, SpotLight,
    Character, Humanoid, Player, Players, ProximityPrompt, Camera, UserInput,
    ScreenGui, GuiObject, Frame, GuiText, TextLabel, TextButton,
    SourceContainer, ModuleScript, BaseScript, Script, LocalScript, BaseRemote, Remote, UnreliableRemote,
    Game, World, Debris, DebugTools, RunService, TweenService, CollectionService,
    Material, Terrain, Road,
    BaseSound, Sound, EngineSound, SoundBus, Effect, ParticleEmitter, Trail, BaseStore, Store, OrderedStore,
    TextBox, GuiImage, ImageLabel, ImageButton, BillboardGui, UIListLayout, UIPadding, UICorner, UIStroke, InputAction,
    IntValue, Configuration, ServiceContents, RemoteEvent, UnreliableRemoteEvent, RemoteFunction, Weld, Motor6D,
    CylindricalConstraint, AlignOrientation, BodyMover, BodyForce, BodyThrust, BodyGyro, BodyVelocity, BodyAngularVelocity,
    UserInputService, PhysicsService, HttpService, Environment,
}

/// For each class, a bit for itself and for each class that it extends.
const LINEAGES: [u128; Class::ALL.len()] = {
    let mut lineages = [0; Class::ALL.len()];
    let mut index = 0;
    while index < lineages.len() {
        lineages[index] = 1 << index;
        if let Some(parent) = Class::ALL[index].parent() {
            assert!((parent as usize) < index, "list each class after its parent");
            lineages[index] |= lineages[parent as usize];
        }
        index += 1;
    }
    lineages
};

static STORED: LazyLock<Vec<Vec<&Property>>> = LazyLock::new(|| {
    let is_stored = |property: &&Property| matches!(property.access, Access::Stored(_));
    Class::ALL.iter().map(|class| class.properties().filter(is_stored).collect()).collect()
});

static DEFAULTS: LazyLock<Vec<Box<[Value]>>> =
    LazyLock::new(|| Class::ALL.iter().map(|class| class.build_defaults()).collect());

impl Class {
    /// The class of that name, or a sentence that suggests the nearest.
    pub fn named(name: &str) -> Result<Self, String> {
        Self::exactly(name).ok_or_else(|| {
            // Many of Roblox's classes are a little like one of these, and are not a slip for it.
            let is_close = |own: &&str| {
                name.len() < 100 && strsim::osa_distance(&own.to_lowercase(), &name.to_lowercase()) <= 1 + own.len() / 6
            };
            let hint = did_you_mean(name, Self::ALL.iter().map(|class| class.name()).filter(is_close));
            format!("there is no class \"{name}\" in Skidpad{hint}")
        })
    }

    pub fn info(self) -> &'static ClassInfo {
        &DECLARATIONS[self as usize]
    }

    #[inline]
    pub fn is_a(self, other: Self) -> bool {
        LINEAGES[self as usize] >> other as usize & 1 == 1
    }

    /// The classes that this one extends, the most general first, and then itself.
    pub fn lineage(self) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |other| self.is_a(*other))
    }

    /// Its members, inherited ones first.
    pub fn members(self) -> impl Iterator<Item = &'static Member> {
        self.lineage().flat_map(|class| &class.info().own_members)
    }

    pub fn properties(self) -> impl Iterator<Item = &'static Property> {
        self.members().filter_map(|member| match member {
            Member::Property(property) => Some(property),
            _ => None,
        })
    }

    /// Its stored properties, by slot.
    pub fn stored(self) -> &'static [&'static Property] {
        &STORED[self as usize]
    }

    /// The stored values of a new instance, by slot.
    pub fn defaults(self) -> &'static [Value] {
        &DEFAULTS[self as usize]
    }

    fn build_defaults(self) -> Box<[Value]> {
        let default = |property: &Property| {
            if property.id == Instance::name {
                return self.name().into();
            }
            let changes = self.lineage().flat_map(|class| &class.info().own_defaults);
            changes.filter(|(id, _)| *id == property.id).last().map_or(&property.default, |(_, value)| value).clone()
        };
        self.stored().iter().copied().map(default).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Limits, Tree};

    #[test]
    fn every_default_passes_its_own_check() {
        let tree = Tree::new(Limits::default());
        for class in Class::ALL {
            for property in class.properties().filter(|property| !property.read_only) {
                if let Access::Stored(slot) = property.access {
                    let default = class.defaults()[usize::from(slot)].clone();
                    assert_eq!(property.ty.check(default.clone(), &tree), Ok(default), "{class:?}.{}", property.name);
                }
            }
        }
    }

    #[test]
    fn no_member_hides_another() {
        for class in Class::ALL {
            let mut names = HashSet::new();
            for member in class.members() {
                assert!(names.insert(member.name()), "{class:?} has two members called {}", member.name());
            }
        }
    }
}
