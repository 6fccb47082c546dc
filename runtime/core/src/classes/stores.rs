//! Saved data.

use super::Instance;
use super::prelude::*;

const ANY: Type = Type::Luau("any");
const LIMIT: Type = Type::Optional(&between(0.0, BaseStore::MOST_LISTED as f64));

class! {
    /// Values by key, which outlast the run.
    BaseStore: Instance [engine_only] {
        stored {
            /// What it was asked for by.
            storeName [read_only]: Text [TEXT] = "".into();
        }
        methods {
            /// The value, or nil if there is none.
            get(key: TEXT) -> ANY;
            /// Saves a value. Nil removes it.
            set(key: TEXT, value: ANY);
            /// Removes a value, and returns what it was.
            remove(key: TEXT) -> ANY;
            /// Its keys in order, or those that start with `prefix`: at most `limit`, 100000 by default.
            keys(prefix: Type::Optional(&TEXT), limit: LIMIT) -> Type::List(&TEXT);
            /// Saves and returns what `change` makes of the value. If another program writes it meanwhile, `change` is called
            /// again, so it should do nothing else, and it cannot wait. If it returns nil, nothing is saved.
            update(key: TEXT, change: Type::Luau("(any) -> any")) -> ANY;
        }
    }
}

impl BaseStore {
    pub const MOST_LISTED: usize = 100_000;
    /// In bytes, of a name or key and of a value as it is saved.
    pub const LONGEST_KEY: usize = 256;
    pub const LARGEST_VALUE: usize = 4 << 20;
}

class! {
    /// What `store(name)` gives. It holds booleans, numbers, strings, vectors, frames, colours, and tables of those.
    Store: BaseStore [engine_only] {}
}

class! {
    /// What `orderedStore(name)` gives. It holds numbers.
    OrderedStore: BaseStore [engine_only] {
        methods {
            /// Adds `amount`, 1 by default, and returns the sum. A missing value counts as 0.
            increment(key: TEXT, amount: Type::Optional(&NUMBER)) -> NUMBER;
            /// Its entries by value, and those that are equal by key: at most `limit`, 100000 by default.
            getSorted(ascending: BOOL, limit: LIMIT) -> Type::Luau("{ { key: string, value: number } }");
        }
    }
}
