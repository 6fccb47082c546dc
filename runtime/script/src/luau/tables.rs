//! Tables and metatables on a stack. Nothing here runs a metamethod.

use super::stack::{Kind, Stack, api};
use mlua::ffi;

impl Stack<'_> {
    pub fn push_table(self, items: usize, fields: usize) {
        self.reserve(1);
        api!(self, lua_createtable, items as i32, fields as i32);
    }

    pub(super) fn table(self, index: i32) -> i32 {
        assert_eq!(self.kind(index), Kind::Table);
        self.absolute(index)
    }

    /// Pushes `table[name]`, without metamethods.
    pub fn push_field(self, table: i32, name: &str) {
        let table = self.table(table);
        self.push_str(name);
        api!(self, lua_rawget, table);
    }

    /// Pops a value into `table[name]`.
    pub fn set_field(self, table: i32, name: &str) {
        let table = self.table(table);
        self.push_str(name);
        api!(self, lua_insert, -2);
        api!(self, lua_rawset, table);
    }

    /// Pops a value and, under it, a key that is neither nil nor NaN into `table`.
    pub fn set_entry(self, table: i32) {
        let table = self.table(table);
        api!(self, lua_rawset, table);
    }

    /// Pushes a list of what `push` pushes for each item.
    pub fn push_list<T>(self, items: impl IntoIterator<Item = T>, push: impl Fn(T)) {
        let items = items.into_iter();
        self.push_table(items.size_hint().0, 0);
        for (item, position) in items.zip(1..) {
            push(item);
            self.set_item(-2, position);
        }
    }

    pub fn length(self, table: i32) -> usize {
        api!(self, lua_objlen, self.table(table))
    }

    /// Pushes `table[position]`, without metamethods.
    pub fn push_item(self, table: i32, position: usize) {
        self.reserve(1);
        api!(self, lua_rawgeti_, self.table(table), position as i32);
    }

    pub fn is_frozen(self, table: i32) -> bool {
        api!(self, lua_getreadonly, self.table(table)) != 0
    }

    /// Pops a value into `table[position]`.
    pub fn set_item(self, table: i32, position: usize) {
        api!(self, lua_rawseti_, self.table(table), position as i32);
    }

    /// Calls `visit` with the stack indices of each key and value. A list comes in order.
    pub fn each_entry<E>(self, table: i32, mut visit: impl FnMut(i32, i32) -> Result<(), E>) -> Result<(), E> {
        let (table, top, mut cursor) = (self.table(table), self.top(), 0);
        loop {
            self.reserve(2);
            cursor = api!(self, lua_rawiter, table, cursor);
            if cursor < 0 {
                return Ok(());
            }
            let result = visit(top + 1, top + 2);
            self.truncate(top);
            result?;
        }
    }

    pub fn freeze(self, table: i32) {
        api!(self, lua_setreadonly, self.table(table), 1);
    }

    /// Promises that the libraries seen through this table of globals never change, which lets Luau
    /// use its fast built-in functions.
    pub fn mark_safe(self, globals: i32) {
        api!(self, lua_setsafeenv, self.table(globals), 1);
    }

    /// Pushes the metatable of the value at `index`, or nil.
    pub fn push_metatable(self, index: i32) {
        self.reserve(1);
        if api!(self, lua_getmetatable, index) == 0 {
            self.push_nil();
        }
    }

    /// Pops a table, and makes it the metatable of the value at `index`.
    pub fn set_metatable(self, index: i32) {
        self.table(-1);
        api!(self, lua_setmetatable, index);
    }

    /// Pops a table, and makes it the metatable of all userdata with that [tag](super::Tagged).
    pub fn set_metatable_of(self, tag: i32) {
        self.table(-1);
        api!(self, lua_setuserdatametatable, tag);
    }
}
