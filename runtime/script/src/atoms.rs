//! Every member name has a small number, its atom, that Luau keeps in the string itself. Finding a member
//! is then an index into a table, with no hashing.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;
use skidpad_core::{Class, Member};

use crate::library::{Builtin, VALUE_TYPES};

pub struct Atoms {
    numbers: FxHashMap<&'static [u8], i16>,
    /// A row for each class, and in it a place for each atom.
    class_members: Vec<Option<&'static Member>>,
    /// The same for each of [`VALUE_TYPES`].
    value_members: Vec<Option<&'static Builtin>>,
}

impl Atoms {
    pub fn get() -> &'static Self {
        static ATOMS: LazyLock<Atoms> = LazyLock::new(Atoms::build);
        &ATOMS
    }

    fn build() -> Self {
        let class_names = Class::ALL.iter().flat_map(|class| &class.info().own_members).map(Member::name);
        let value_names = VALUE_TYPES.iter().flat_map(|ty| ty.members).map(|member| member.name);
        let mut numbers = FxHashMap::default();
        for name in class_names.chain(value_names) {
            let next = numbers.len() as i16;
            numbers.entry(name.as_bytes()).or_insert(next);
        }
        let place = |row: usize, name: &str| row * numbers.len() + numbers[name.as_bytes()] as usize;
        let mut class_members = vec![None; Class::ALL.len() * numbers.len()];
        for &class in Class::ALL {
            for member in class.members() {
                class_members[place(class as usize, member.name())] = Some(member);
            }
        }
        let mut value_members = vec![None; VALUE_TYPES.len() * numbers.len()];
        for ty in VALUE_TYPES {
            for member in ty.members {
                value_members[place(ty.row, member.name)] = Some(member);
            }
        }
        Self { numbers, class_members, value_members }
    }

    /// -1 for a string that names no member.
    pub fn number(&self, name: &[u8]) -> i16 {
        self.numbers.get(name).copied().unwrap_or(-1)
    }

    #[inline]
    pub fn class_member(&self, class: Class, atom: Option<usize>) -> Option<&'static Member> {
        self.class_members[class as usize * self.numbers.len() + atom?]
    }

    #[inline]
    pub fn value_member(&self, row: usize, atom: Option<usize>) -> Option<&'static Builtin> {
        self.value_members[row * self.numbers.len() + atom?]
    }
}
