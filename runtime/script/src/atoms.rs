//! Every member name has a small number, its atom, that Luau keeps in the string itself. Finding a member
//! is then an index into a table, with no hashing, whichever way it is spelt.

use std::borrow::Cow;
use std::sync::LazyLock;

use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use skidpad_core::classes::Instance;
use skidpad_core::roblox::{ALIASES, Enum, View, all_views, pascal_case};
use skidpad_core::{Class, Member, MemberId, Method, Property, Type};

use crate::library::{Builtin, VALUE_TYPES, ValueType};
use crate::roblox;

/// What a name means on an instance.
#[derive(Clone, Copy)]
pub enum Entry {
    Property(&'static Property),
    /// In Roblox's spelling, which gives an item of that enum and not a word.
    EnumProperty(&'static Property, u8),
    View(&'static View),
    Method(&'static Method),
    Builtin(&'static Builtin),
    Signal(MemberId),
    /// Roblox's `Changed`, whose argument differs from that of `changed`.
    Changed,
}

impl Entry {
    fn of(member: &'static Member, is_roblox: bool) -> Self {
        match member {
            Member::Property(property @ Property { ty: Type::Choice(words), .. }) if is_roblox => {
                Enum::of_words(words).map_or(Self::Property(property), |family| Self::EnumProperty(property, family))
            }
            Member::Property(property) => Self::Property(property),
            Member::Method(method) => Self::Method(method),
            Member::Signal(signal) if is_roblox && signal.id == Instance::changed => Self::Changed,
            Member::Signal(signal) => Self::Signal(signal.id),
        }
    }

    pub fn kind(self) -> &'static str {
        match self {
            Self::Property(_) | Self::EnumProperty(..) | Self::View(_) => "property",
            Self::Method(_) | Self::Builtin(_) => "method",
            Self::Signal(_) | Self::Changed => "signal",
        }
    }
}

type Names<T> = IndexMap<Cow<'static, str>, T>;

/// The names that `class` adds to those it inherits, or gives another meaning.
pub fn own_names(class: Class) -> Names<Entry> {
    let mut names = Names::default();
    let mut add = |name: &'static str, own, roblox| {
        names.insert(name.into(), own);
        names.insert(pascal_case(name).into(), roblox);
    };
    class
        .info()
        .own_members
        .iter()
        .for_each(|member| add(member.name(), Entry::of(member, false), Entry::of(member, true)));
    for (_, name, member) in ALIASES.iter().filter(|(own, ..)| *own == class) {
        add(name, Entry::of(member.member(), true), Entry::of(member.member(), true));
    }
    all_views()
        .filter(|view| view.class == class)
        .for_each(|view| add(view.name, Entry::View(view), Entry::View(view)));
    for method in roblox::METHODS.iter().filter(|(own, _)| *own == class).flat_map(|(_, methods)| *methods) {
        add(method.name, Entry::Builtin(method), Entry::Builtin(method));
    }
    names
}

fn class_names(class: Class) -> Names<Entry> {
    class.lineage().flat_map(own_names).collect()
}

/// Every name of a value type's members.
pub fn value_names(ty: &ValueType) -> Names<&'static Builtin> {
    let spellings =
        |member: &'static Builtin| [(member.name.into(), member), (pascal_case(member.name).into(), member)];
    ty.all_members().flat_map(spellings).collect()
}

pub struct Atoms {
    numbers: FxHashMap<Box<[u8]>, i16>,
    /// A row for each class, and in it a place for each atom.
    class_members: Vec<Option<Entry>>,
    /// The same without the capitalised names that came after the first release, which a child of that name hides.
    first_choices: Vec<Option<Entry>>,
    /// The same for each tag of a value type.
    value_members: Vec<Option<&'static Builtin>>,
}

impl Atoms {
    pub fn get() -> &'static Self {
        static ATOMS: LazyLock<Atoms> = LazyLock::new(Atoms::build);
        &ATOMS
    }

    fn build() -> Self {
        let classes = Vec::from_iter(Class::ALL.iter().map(|&class| (class as usize, class_names(class))));
        let values = Vec::from_iter(VALUE_TYPES.iter().map(|ty| (ty.row(), value_names(ty))));
        let mut numbers = FxHashMap::<Box<[u8]>, i16>::default();
        for name in
            classes.iter().flat_map(|(_, names)| names.keys()).chain(values.iter().flat_map(|(_, names)| names.keys()))
        {
            let next = numbers.len() as i16;
            numbers.entry(name.as_bytes().into()).or_insert(next);
        }
        let mut first_choices = classes.clone();
        for (class, (_, names)) in Class::ALL.iter().zip(&mut first_choices) {
            names.retain(|name, _| name.starts_with(char::is_lowercase) || class.first_release_had(name));
        }
        Self {
            class_members: table(&numbers, classes),
            first_choices: table(&numbers, first_choices),
            value_members: table(&numbers, values),
            numbers,
        }
    }

    /// -1 for a string that names no member.
    pub fn number(&self, name: &[u8]) -> i16 {
        self.numbers.get(name).copied().unwrap_or(-1)
    }

    #[inline]
    pub fn class_member(&self, class: Class, atom: Option<usize>) -> Option<Entry> {
        self.class_members[class as usize * self.numbers.len() + atom?]
    }

    /// Like [`Atoms::class_member`], for a member that wins over a child.
    #[inline]
    pub fn first_choice(&self, class: Class, atom: Option<usize>) -> Option<Entry> {
        self.first_choices[class as usize * self.numbers.len() + atom?]
    }

    #[inline]
    pub fn value_member(&self, row: usize, atom: Option<usize>) -> Option<&'static Builtin> {
        self.value_members[row * self.numbers.len() + atom?]
    }

    /// The wanted names of `class` in the spelling that `name` is in, to suggest one of.
    pub fn spelt_like(&self, name: &str, class: Class, is_wanted: impl Fn(Entry) -> bool) -> Vec<String> {
        let is_capital = |name: &str| name.starts_with(|first: char| first.is_ascii_uppercase());
        let names = class_names(class)
            .into_iter()
            .filter(|(own, entry)| is_capital(own) == is_capital(name) && is_wanted(*entry));
        names.map(|(name, _)| name.into_owned()).collect()
    }
}

fn table<T: Copy>(numbers: &FxHashMap<Box<[u8]>, i16>, rows: Vec<(usize, Names<T>)>) -> Vec<Option<T>> {
    let mut table = vec![None; rows.iter().map(|(row, _)| row + 1).max().unwrap_or(0) * numbers.len()];
    for (row, names) in rows {
        names
            .into_iter()
            .for_each(|(name, entry)| table[row * numbers.len() + numbers[name.as_bytes()] as usize] = Some(entry));
    }
    table
}
