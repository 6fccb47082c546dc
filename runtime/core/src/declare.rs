//! How a class is declared. The declarations themselves are in [`crate::classes`].

use std::marker::PhantomData;

use crate::{Class, Type, Value};

/// Names one property, method or signal by the class that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemberId {
    pub class: Class,
    pub(crate) index: u8,
}

impl MemberId {
    pub fn member(self) -> &'static Member {
        &self.class.info().own_members[usize::from(self.index)]
    }

    pub fn name(self) -> &'static str {
        self.member().name()
    }

    /// Whether it is declared with that flag.
    #[inline]
    pub fn has(self, flag: Flag) -> bool {
        self.class.own_flags()[usize::from(self.index)].contains(&flag)
    }

    /// The declaration, when this names a property.
    pub fn property(self) -> Option<&'static Property> {
        match self.member() {
            Member::Property(property) => Some(property),
            _ => None,
        }
    }
}

/// What reloading and the network have to know about a member. It is written in brackets after the member's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flag {
    /// `read_only`: a property that only the engine writes.
    ReadOnly,
    /// `control`: a property that controllers write in every tick. A vehicle's owner keeps its own value, and others
    /// get only some of the changes.
    Control,
    /// `once`: a method that a reloaded set-up does not call again, if the old version called it alike.
    Once,
    /// `push`: a method that sets a body moving, and so waits until a reload is known to have worked.
    Push,
    /// `adds_bot`: a method whose result is a bot, which leaves when a reloaded set-up no longer asks for it.
    AddsBot,
    /// `server_only`: a method that a machine which has joined a server may not call.
    ServerOnly,
    /// `not_on_clients`: a method that no client script may call, even on the server's machine.
    NotOnClients,
    /// `relayed`: a signal that the server fires on its clients too.
    Relayed,
    /// `shapes`: a method of a Terrain whose result is the new value of its `painted` for `paint`, and else of its `sculpted`.
    /// The caller writes that, so that reloading sees a write like any other.
    Shapes,
}

/// A stored property with its Rust type, for [`Tree::get`](crate::Tree::get) and
/// [`Tree::put`](crate::Tree::put).
#[derive(Debug)]
pub struct Prop<T> {
    pub id: MemberId,
    pub(crate) slot: u8,
    pub(crate) holds: PhantomData<fn() -> T>,
}

impl<T> Clone for Prop<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Prop<T> {}

impl<T> PartialEq<Prop<T>> for MemberId {
    fn eq(&self, prop: &Prop<T>) -> bool {
        *self == prop.id
    }
}

/// Where a property's value comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Access {
    /// Kept in the instance, at this index.
    Stored(u8),
    /// Worked out by the tree: the parent, and poses.
    Derived,
    /// Asked of the running engine when it is read, so it costs nothing otherwise.
    Live,
}

#[derive(Debug)]
pub struct Property {
    pub id: MemberId,
    pub name: &'static str,
    pub help: &'static str,
    pub ty: Type,
    pub default: Value,
    pub access: Access,
    pub read_only: bool,
}

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Method {
    pub id: MemberId,
    pub name: &'static str,
    pub help: &'static str,
    pub params: Vec<Param>,
    pub returns: Vec<Type>,
}

#[derive(Debug)]
pub struct Signal {
    pub id: MemberId,
    pub name: &'static str,
    pub help: &'static str,
    pub params: Vec<Param>,
}

#[derive(Debug)]
pub enum Member {
    Property(Property),
    Method(Method),
    Signal(Signal),
}

impl Member {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Property(property) => property.name,
            Self::Method(method) => method.name,
            Self::Signal(signal) => signal.name,
        }
    }
}

#[derive(Debug)]
pub struct ClassInfo {
    pub help: &'static str,
    /// Whether scripts may make one.
    pub creatable: bool,
    /// The members that this class adds to those it inherits.
    pub own_members: Vec<Member>,
    /// Inherited properties that start with another value in this class.
    pub own_defaults: Vec<(MemberId, Value)>,
}

/// Declares a class: a unit struct with a constant for each member, named as scripts name it.
macro_rules! class {
    (
        $(#[doc = $help:literal])+
        $class:ident $(: $parent:ident)? $([$engine_only:ident])? {
            $(defaults { $($inherited:path = $changed:expr;)* })?
            $(stored { $(
                $(#[doc = $stored_help:literal])+
                $stored:ident $([$($stored_flag:ident),+])?: $rust:ty [$stored_type:expr] = $default:expr;
            )* })?
            $(derived { $($(#[doc = $derived_help:literal])+ $derived:ident $([$($derived_flag:ident),+])?: $derived_type:expr;)* })?
            $(live { $($(#[doc = $live_help:literal])+ $live:ident: $live_type:expr;)* })?
            $(methods { $(
                $(#[doc = $method_help:literal])+
                $method:ident $([$($method_flag:ident),+])? ($($param:ident: $param_type:expr),*) $(-> $($returns:expr),+)?;
            )* })?
            $(signals { $($(#[doc = $signal_help:literal])+ $signal:ident $([$($signal_flag:ident),+])? ($($field:ident: $field_type:expr),*);)* })?
        }
    ) => {
        $(#[doc = $help])+
        pub struct $class;

        #[allow(non_upper_case_globals, non_camel_case_types, dead_code, clippy::enum_variant_names)]
        const _: () = {
            #[allow(unused_imports)]
            use $crate::declare::*;

            enum Index { $($($stored,)*)? $($($derived,)*)? $($($live,)*)? $($($method,)*)? $($($signal,)*)? }

            const fn id(index: u8) -> MemberId {
                MemberId { class: $crate::Class::$class, index }
            }

            impl $class {
                pub(crate) const PARENT: Option<$crate::Class> = $crate::declare::class!(@parent $($parent)?);
                pub(crate) const FLAGS: &[&[Flag]] = &[
                    $($(&[$($($crate::declare::class!(@flag $stored_flag)),+)?],)*)?
                    $($(&[$($($crate::declare::class!(@flag $derived_flag)),+)?],)*)?
                    $($({ _ = Index::$live; &[Flag::ReadOnly] },)*)?
                    $($(&[$($($crate::declare::class!(@flag $method_flag)),+)?],)*)?
                    $($(&[$($($crate::declare::class!(@flag $signal_flag)),+)?],)*)?
                ];
                const FIRST_SLOT: u8 = $($parent::SLOTS +)? 0;
                pub(crate) const SLOTS: u8 = Self::FIRST_SLOT + <[Index]>::len(&[$($(Index::$stored),*)?]) as u8;

                $($(
                    $(#[doc = $stored_help])+
                    pub const $stored: Prop<$rust> = Prop {
                        id: id(Index::$stored as u8),
                        slot: Self::FIRST_SLOT + Index::$stored as u8,
                        holds: std::marker::PhantomData,
                    };
                )*)?
                $($($(#[doc = $derived_help])+ pub const $derived: MemberId = id(Index::$derived as u8);)*)?
                $($($(#[doc = $live_help])+ pub const $live: MemberId = id(Index::$live as u8);)*)?
                $($($(#[doc = $method_help])+ pub const $method: MemberId = id(Index::$method as u8);)*)?
                $($($(#[doc = $signal_help])+ pub const $signal: MemberId = id(Index::$signal as u8);)*)?

                pub(crate) fn declare() -> ClassInfo {
                    let own_members = vec![
                        $($(Member::Property(Property {
                            id: Self::$stored.id,
                            name: stringify!($stored),
                            help: concat!($($stored_help),+).trim(),
                            ty: const { $stored_type },
                            default: $crate::Value::from({ let default: $rust = $default; default }),
                            access: Access::Stored(Self::$stored.slot),
                            read_only: Self::$stored.id.has(Flag::ReadOnly),
                        }),)*)?
                        $($(Member::Property(Property {
                            id: Self::$derived,
                            name: stringify!($derived),
                            help: concat!($($derived_help),+).trim(),
                            ty: const { $derived_type },
                            default: $crate::Value::Nil,
                            access: Access::Derived,
                            read_only: Self::$derived.has(Flag::ReadOnly),
                        }),)*)?
                        $($(Member::Property(Property {
                            id: Self::$live,
                            name: stringify!($live),
                            help: concat!($($live_help),+).trim(),
                            ty: const { $live_type },
                            default: $crate::Value::Nil,
                            access: Access::Live,
                            read_only: true,
                        }),)*)?
                        $($(Member::Method(Method {
                            id: Self::$method,
                            name: stringify!($method),
                            help: concat!($($method_help),+).trim(),
                            params: vec![$(Param { name: stringify!($param), ty: const { $param_type } }),*],
                            returns: vec![$($(const { $returns }),+)?],
                        }),)*)?
                        $($(Member::Signal(Signal {
                            id: Self::$signal,
                            name: stringify!($signal),
                            help: concat!($($signal_help),+).trim(),
                            params: vec![$(Param { name: stringify!($field), ty: const { $field_type } }),*],
                        }),)*)?
                    ];
                    ClassInfo {
                        help: concat!($($help),+).trim(),
                        creatable: $crate::declare::class!(@creatable $($engine_only)?),
                        own_members,
                        own_defaults: vec![$($(($inherited.id, $changed.into())),*)?],
                    }
                }
            }
        };
    };
    (@parent) => { None };
    (@parent $parent:ident) => { Some($crate::Class::$parent) };
    (@creatable) => { true };
    (@creatable engine_only) => { false };
    (@flag read_only) => { Flag::ReadOnly };
    (@flag control) => { Flag::Control };
    (@flag once) => { Flag::Once };
    (@flag push) => { Flag::Push };
    (@flag adds_bot) => { Flag::AddsBot };
    (@flag server_only) => { Flag::ServerOnly };
    (@flag not_on_clients) => { Flag::NotOnClients };
    (@flag shapes) => { Flag::Shapes };
    (@flag relayed) => { Flag::Relayed };
}
pub(crate) use class;
