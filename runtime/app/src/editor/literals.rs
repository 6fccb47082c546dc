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
        return ends_a_value(rest).then_some(spans);
    }
    let name = words.first().filter(|_| ends_a_value(&words[1..]))?.text;
    let mut declared = (0..all.len()).filter(|&index| starts_with(&all[index..], &["local", name, "="]));
    let (span, rest) = number(&all[declared.next().filter(|_| declared.next().is_none())? + 3..])?;
    ends_a_value(rest).then(|| vec![span])
}

/// The spans of the numbers that set `name` on what the statement at `line` makes: in its table, or in a later
/// `variable.name = ...`.
pub fn find(code: &str, line: usize, name: &str) -> Option<Vec<Range<usize>>> {
    let all = words(code);
    let start = all.iter().position(|word| word.line == line)?;
    let mut depth = 0;
    let end = (start..all.len()).find(|&index| {
        let is_over = depth <= 0 && all[index].line > line;
        depth += i32::from(["(", "{"].contains(&all[index].text)) - i32::from([")", "}"].contains(&all[index].text));
        is_over
    });
    let end = end.unwrap_or(all.len());
    let variable = all.get(start + 1).filter(|_| all[start].text == "local").map(|word| word.text);
    let later = variable.and_then(|variable| {
        let in_scope = (end..all.len()).take_while(|&index| !starts_with(&all[index..], &["local", variable]));
        in_scope.filter(|&index| starts_with(&all[index..], &[variable, ".", name, "="])).map(|index| index + 4).next()
    });
    let in_table =
        || (start..end).find(|&index| ["{", ","].iter().any(|mark| starts_with(&all[index..], &[mark, name, "="])));
    numbers_in(&all, &all[later.or_else(|| Some(in_table()? + 3))?..])
}

#[cfg(test)]
mod tests {
    use super::find;

    const CODE: &str = "local TORQUE = 10 -- Help. 2..30
local seat = car:add('VehicleSeat', {
    maxSpeed = 36, torque = TORQUE, turnSpeed = 2 * 3,
    position = vec3(1, -2.5, 3), size = vec3(1, 1, 1) * 2,
})
car:add('Part', { friction = 0.3 })
seat.density = -4";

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
