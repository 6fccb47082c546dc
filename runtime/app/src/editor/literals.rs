//! Finding the literal that gave a script-built instance one of its properties.

use std::ops::Range;

use full_moon::tokenizer::{Lexer, LexerResult, TokenKind};

struct Word<'a> {
    text: &'a str,
    span: Range<usize>,
    line: usize,
    is_number: bool,
}

fn words(code: &str) -> Vec<Word<'_>> {
    let LexerResult::Ok(tokens) = Lexer::new(code, full_moon::LuaVersion::luau()).collect() else { return Vec::new() };
    let words = tokens.iter().filter(|token| !token.token_type().is_trivia()).filter_map(|token| {
        let (span, line) =
            (token.start_position().bytes()..token.end_position().bytes(), token.start_position().line());
        Some(Word { text: code.get(span.clone())?, span, line, is_number: token.token_kind() == TokenKind::Number })
    });
    words.collect()
}

fn starts_with(words: &[Word], texts: &[&str]) -> bool {
    words.len() >= texts.len() && words.iter().zip(texts).all(|(word, text)| word.text == *text)
}

/// The span of a number with any sign, and the words after it.
fn number<'a>(words: &'a [Word<'a>]) -> Option<(Range<usize>, &'a [Word<'a>])> {
    let sign = usize::from(starts_with(words, &["-"]));
    let digits = words.get(sign).filter(|word| word.is_number)?;
    Some((words[0].span.start..digits.span.end, &words[sign + 1..]))
}

fn ends_a_value(rest: &[Word]) -> bool {
    rest.first().is_none_or(|next| {
        !["+", "-", "*", "/", "//", "%", "^", "..", ".", ":", "(", "[", "and", "or"].contains(&next.text)
    })
}

/// The spans of the numbers in the value that `words` start with: one, or the three of a `vec3` or `cframe`. A name
/// stands for the number that a `local` of the file gives it.
fn numbers_in(all: &[Word], words: &[Word]) -> Option<Vec<Range<usize>>> {
    if let Some((span, rest)) = number(words) {
        return ends_a_value(rest).then(|| vec![span]);
    }
    if starts_with(words, &["vec3", "("]) || starts_with(words, &["cframe", "("]) {
        let (mut rest, mut spans) = (&words[2..], Vec::new());
        for mark in [",", ",", ")"] {
            let (span, after) = number(rest).filter(|(_, after)| starts_with(after, &[mark]))?;
            spans.push(span);
            rest = &after[1..];
        }
        // A turn after it leaves the position as it is.
        return (ends_a_value(rest) || starts_with(rest, &["*", "cframe", ".", "angles"])).then_some(spans);
    }
    let name = words.first().filter(|_| ends_a_value(&words[1..]))?.text;
    let mut declared = (0..all.len()).filter(|&index| starts_with(&all[index..], &["local", name, "="]));
    let (span, rest) = number(&all[declared.next().filter(|_| declared.next().is_none())? + 3..])?;
    ends_a_value(rest).then(|| vec![span])
}

/// Which of the words make up the statement at that line.
fn statement_at(all: &[Word], line: usize) -> Option<Range<usize>> {
    let start = all.iter().position(|word| word.line == line)?;
    let mut depth = 0;
    let end = (start..all.len()).find(|&index| {
        let is_over = depth <= 0 && all[index].line > line;
        depth += i32::from(["(", "{"].contains(&all[index].text)) - i32::from([")", "}"].contains(&all[index].text));
        is_over
    });
    Some(start..end.unwrap_or(all.len()))
}

/// Where the value starts that sets `name` on what a statement makes: in a later `variable.name = ...`, or in its table.
fn value_of(all: &[Word], statement: Range<usize>, name: &str) -> Option<usize> {
    let variable = all.get(statement.start + 1).filter(|_| all[statement.start].text == "local").map(|word| word.text);
    let later = variable.and_then(|variable| {
        let mut in_scope =
            (statement.end..all.len()).take_while(|&index| !starts_with(&all[index..], &["local", variable]));
        in_scope.find(|&index| starts_with(&all[index..], &[variable, ".", name, "="])).map(|index| index + 4)
    });
    let is_key = |&index: &usize| ["{", ","].iter().any(|mark| starts_with(&all[index..], &[mark, name, "="]));
    later.or_else(|| Some(statement.into_iter().find(is_key)? + 3))
}

/// The spans of the numbers that set `name` on what the statement at `line` makes.
pub fn find(code: &str, line: usize, name: &str) -> Option<Vec<Range<usize>>> {
    let all = words(code);
    numbers_in(&all, &all[value_of(&all, statement_at(&all, line)?, name)?..])
}

/// The code with `name = value` at the head of the table that the statement at `line` gives to `add("Class", ...)`,
/// if nothing sets that yet.
pub fn with_entry(code: &str, line: usize, class: &str, name: &str, value: f64) -> Option<String> {
    let all = words(code);
    let mut statement =
        statement_at(&all, line).filter(|statement| value_of(&all, statement.clone(), name).is_none())?;
    let opens = |index: usize| {
        ['"', '\'']
            .iter()
            .any(|quote| starts_with(&all[index..], &["add", "(", &format!("{quote}{class}{quote}"), ",", "{"]))
    };
    let [open, first, ..] = all.get(statement.find(|&index| opens(index))? + 4..)? else { return None };
    let gap = &code[open.span.end..first.span.start];
    let before = gap.rfind('\n').map_or(" ", |newline| &gap[newline..]);
    Some(format!("{}{before}{name} = {value},{}", &code[..open.span.end], &code[open.span.end..]))
}

#[cfg(test)]
mod tests {
    use super::{find, with_entry};

    const CODE: &str = "local TORQUE = 10 -- Help. 2..30
local seat = car:add('VehicleSeat', {
    maxSpeed = 36, torque = TORQUE, turnSpeed = 2 * 3,
    position = vec3(1, -2.5, 3), size = vec3(1, 1, 1) * 2,
})
car:add('Part', { friction = 0.3 })
seat.density = -4";

    #[test]
    fn a_number_that_nothing_sets_is_added_to_its_table() {
        let added = |line, class, name| with_entry(CODE, line, class, name, 2.5);
        assert_eq!(added(6, "Part", "density"), Some(CODE.replace("{ friction", "{ density = 2.5, friction")));
        assert_eq!(
            added(2, "VehicleSeat", "friction"),
            Some(CODE.replace("    maxSpeed", "    friction = 2.5,\n    maxSpeed"))
        );
        assert_eq!(
            [added(2, "VehicleSeat", "turnSpeed"), added(2, "VehicleSeat", "density"), added(6, "Tyre", "grip")],
            [const { None }; 3]
        );
    }

    #[test]
    fn only_a_plain_literal_of_that_statement_is_found() {
        let found = |line, name| {
            find(CODE, line, name).map(|spans| Vec::from_iter(spans.into_iter().map(|span| &CODE[span])).join(" "))
        };
        for (name, text) in [("maxSpeed", "36"), ("torque", "10"), ("position", "1 -2.5 3"), ("density", "-4")] {
            assert_eq!(found(2, name).as_deref(), Some(text));
        }
        assert_eq!(
            [found(2, "turnSpeed"), found(2, "size"), found(2, "friction"), found(6, "density")],
            [const { None }; 4]
        );
    }
}
