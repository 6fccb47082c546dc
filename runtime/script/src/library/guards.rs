//! A few of Luau's own functions can work for hours without an interrupt. These refuse such calls beforehand.
//! `coroutine.running` is only watched, since the thread that it hands out must not be reused.

use crate::luau::{Guard, Kind, Stack};

/// No table has more items.
const LONGEST_MOVE: f64 = (1 << 26) as f64;
/// Bytes that a call might have to compare, at worst: a few seconds' work.
const MOST_COMPARED: f64 = 3e10;

pub static GUARDS: [(&str, &std::ffi::CStr, Guard); 5] = [
    ("coroutine", c"running", |stack| {
        stack.runtime().expose_thread();
        None
    }),
    ("table", c"move", |stack| {
        let [first, last] = [2, 3].map(|index| stack.coerced_number(index));
        // Luau wraps any other number to the lowest index.
        let are_indices = first.abs() <= i32::MAX.into() && last.abs() <= i32::MAX.into();
        (!are_indices || last - first > LONGEST_MOVE)
            .then_some("table.move cannot move more items than a table can hold")
    }),
    ("table", c"sort", |stack| {
        (stack.kind(2) == Kind::Nil && sorting_cost(stack) > MOST_COMPARED)
            .then_some("table.sort would take too long over so many long strings")
    }),
    ("string", c"find", |stack| {
        is_long_search(stack).then_some("string.find would take too long with such long strings")
    }),
    ("string", c"split", |stack| {
        is_long_search(stack).then_some("string.split would take too long with such long strings")
    }),
];

fn is_long_search(stack: Stack) -> bool {
    let (text, wanted) = (stack.text_length(1) as f64, stack.text_length(2) as f64);
    (text - wanted) * wanted > MOST_COMPARED
}

fn sorting_cost(stack: Stack) -> f64 {
    let count = if stack.kind(1) == Kind::Table { stack.length(1) } else { 0 };
    let length = |position| {
        stack.push_item(1, position);
        let length = stack.text_length(-1);
        stack.pop(1);
        length as f64
    };
    (1..=count).map(length).sum::<f64>() * (count as f64).log2()
}
