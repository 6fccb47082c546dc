//! Finding the handling numbers in a script: each top-level `local UPPER_CASE = number`.

use std::ops::{Range, RangeInclusive};

use full_moon::ast::{Expression, LocalAssignment, Stmt, UnOp};
use full_moon::node::Node;
use full_moon::tokenizer::{Token, TokenType};

use crate::check_syntax;

/// The parser recurses, with large frames, as deep as Luau lets code nest.
const PARSER_STACK: usize = 256 << 20;
/// In bytes. The parser needs hundreds of times as much memory.
const LONGEST_SEARCHED: usize = 1 << 20;
/// Starts a last line that lists the numbers given by `--set`. It is in the code so that clients get it too.
const PINS: &str = "\n-- Set for this run:";
/// In bytes. A longer comment is no heading.
const LONGEST_HEADING: usize = 40;

#[derive(Clone, Debug, PartialEq)]
pub struct HandlingNumber {
    pub name: String,
    pub value: f64,
    /// Its comment, without the range.
    pub help: String,
    /// From `0..60` in its comment.
    pub range: Option<RangeInclusive<f64>>,
    /// The heading of the group that it is the first of.
    pub heading: Option<String>,
    /// It was given by `--set`, so no Script's `tuning` changes it.
    pub is_pinned: bool,
    span: Range<usize>,
}

impl HandlingNumber {
    /// The bytes of its literal, with any minus sign.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }
}

/// In the order of the file. An error is Luau's, for code that does not compile.
pub fn handling_numbers(file: &str, code: &str) -> Result<Vec<HandlingNumber>, String> {
    check_syntax(file, code)?;
    if code.len() > LONGEST_SEARCHED {
        return Ok(Vec::new());
    }
    std::thread::scope(|scope| {
        let parser = std::thread::Builder::new().stack_size(PARSER_STACK).spawn_scoped(scope, || parse(code));
        parser.ok()?.join().ok()
    })
    .ok_or_else(|| format!("{file} could not be searched for handling numbers"))
}

fn parse(code: &str) -> Vec<HandlingNumber> {
    // It recovers from syntax that is newer than it is, but panics on these, which to Luau are spaces.
    let code = code.replace(['\x0b', '\x0c'], " ");
    let parsed = full_moon::parse_fallible(&code, full_moon::LuaVersion::luau());
    let pins = code.rsplit_once(PINS).map_or("", |(_, names)| names);
    let mut numbers = Vec::<HandlingNumber>::new();
    for (statement, semicolon) in parsed.ast().nodes().stmts_with_semicolon() {
        let Stmt::LocalAssignment(local) = statement else { continue };
        for (name, expression) in local.names().iter().zip(local.expressions()) {
            let name = name.token().to_string();
            let is_new = is_upper_case(&name) && numbers.iter().all(|number| number.name != name);
            let Some((value, span)) = is_new.then(|| literal(expression)).flatten() else { continue };
            let after = semicolon.iter().flat_map(|semicolon| semicolon.trailing_trivia());
            let (heading, comment) = comments(local, after);
            let (help, range) = split_range(&comment);
            let is_pinned = pins.split(' ').any(|pin| pin == name);
            numbers.push(HandlingNumber { name, value, help, range, heading, is_pinned, span });
        }
    }
    numbers
}

fn is_upper_case(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_uppercase()) && !name.contains(|any: char| any.is_ascii_lowercase())
}

fn literal(expression: &Expression) -> Option<(f64, Range<usize>)> {
    match expression {
        Expression::Number(number) => {
            let (token, text) = (number.token(), number.token().to_string().replace('_', "").to_lowercase());
            let whole = |prefix, radix| Some(u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok()? as f64);
            let value = whole("0x", 16).or(whole("0b", 2)).or(text.parse().ok()).filter(|value| value.is_finite())?;
            Some((value, token.start_position().bytes()..token.end_position().bytes()))
        }
        Expression::UnaryOperator { unop: UnOp::Minus(minus), expression } => {
            let (value, span) = literal(expression).filter(|_| matches!(**expression, Expression::Number(_)))?;
            Some((-value, minus.token().start_position().bytes()..span.end))
        }
        _ => None,
    }
}

fn comment_text(token: &Token) -> Option<&str> {
    match token.token_type() {
        TokenType::SingleLineComment { comment } if comment.starts_with('!') => None,
        TokenType::SingleLineComment { comment } | TokenType::MultiLineComment { comment, .. } => {
            Some(comment.trim_start_matches('-').trim())
        }
        _ => None,
    }
}

/// A heading and the help. The help is the comment after the statement, or else the lines of comment right above it. With
/// both, a few words above that are no sentence are the heading.
fn comments<'a>(local: &'a LocalAssignment, after: impl Iterator<Item = &'a Token>) -> (Option<String>, String) {
    let (before, beside) = local.surrounding_trivia();
    let beside: Vec<_> = beside.into_iter().chain(after).filter_map(comment_text).collect();
    let (mut above, mut line) = (Vec::new(), local.local_token().token().start_position().line());
    for (token, text) in before.into_iter().rev().filter_map(|token| Some((token, comment_text(token)?))) {
        if token.end_position().line() + 1 >= line {
            line = token.start_position().line();
            above.insert(0, text);
        }
    }
    match above[..] {
        _ if beside.is_empty() => (None, above.join(" ")),
        [words] if (1..=LONGEST_HEADING).contains(&words.len()) && !words.ends_with('.') => {
            (Some(words.to_owned()), beside.join(" "))
        }
        _ => (None, beside.join(" ")),
    }
}

fn split_range(comment: &str) -> (String, Option<RangeInclusive<f64>>) {
    let read = |word: &str| {
        let word = word.trim_start_matches(['(', '[']).trim_end_matches([')', ']', ',', '.', ';', ':']);
        let (low, high) = word.split_once("..")?;
        let (low, high): (f64, f64) = (low.parse().ok()?, high.parse().ok()?);
        (low.is_finite() && high.is_finite() && low != high).then(|| low.min(high)..=low.max(high))
    };
    let mut words: Vec<_> = comment.split_whitespace().collect();
    let range = words.iter().rposition(|word| read(word).is_some()).and_then(|index| read(words.remove(index)));
    (words.join(" ").trim_end_matches([',', ';', ':']).to_owned(), range)
}

/// `code` with other values for some of its `numbers`.
pub fn with_values(code: &str, numbers: &[HandlingNumber], value_of: impl Fn(&str) -> Option<f64>) -> String {
    let mut code = code.to_owned();
    for number in numbers.iter().rev() {
        if let Some(value) = value_of(&number.name).filter(|&value| value != number.value) {
            code.replace_range(number.span.clone(), &value.to_string());
        }
    }
    code
}

/// `code`, marked so that those of its numbers are [pinned](HandlingNumber::is_pinned).
pub fn with_pins(code: String, names: &[&str]) -> String {
    if names.is_empty() { code } else { format!("{code}{PINS} {}", names.join(" ")) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(code: &str) -> Vec<HandlingNumber> {
        handling_numbers("test", code).unwrap()
    }

    #[test]
    fn only_top_level_literals_count() {
        let numbers = found(
            r#"
            --[[
            local IN_COMMENT = 1 ]]
            local text = [==[
            local IN_STRING = 2 ]==]
            local TYPED: number = -1_000.5 local A, lower, B2 = 0x10, 2, 0b11
            local SUM = 1 + 2
            local Mixed, NOTHING = 3
            local TYPED = 7
            local function f() local INSIDE = 4 end
            do local IN_BLOCK = 5 end
            local choice = if A > 1 then `{A} é` else nil
            local SMALL = 1e-3
            "#,
        );
        let values: Vec<_> = numbers.iter().map(|number| (number.name.as_str(), number.value)).collect();
        assert_eq!(values, [("TYPED", -1000.5), ("A", 16.0), ("B2", 3.0), ("SMALL", 0.001)]);
    }

    #[test]
    fn the_comment_gives_help_and_range() {
        let numbers = found(
            "--!strict\nlocal A = 1 -- Degrees, 0..60.\n-- Apart.\n\n-- Two lines\n-- above (-1.5..0.5)\nlocal B = 0\nlocal C = 2; -- Wait... more\nlocal D = 3",
        );
        let described: Vec<_> = numbers.iter().map(|number| (number.help.as_str(), number.range.clone())).collect();
        assert_eq!(
            described,
            [("Degrees", Some(0.0..=60.0)), ("Two lines above", Some(-1.5..=0.5)), ("Wait... more", None), ("", None)]
        );
    }

    #[test]
    fn a_few_words_above_a_commented_number_are_a_heading() {
        let numbers = found(
            "-- Engine\nlocal A = 1 -- Power.\nlocal B = 1 -- More.\n-- Leave this one alone.\nlocal C = 1 -- Help.\n-- Help\nlocal D = 1",
        );
        let headings: Vec<_> = numbers.iter().map(|number| number.heading.as_deref()).collect();
        assert_eq!(headings, [Some("Engine"), None, None, None]);
    }

    #[test]
    fn a_new_value_replaces_only_its_literal() {
        let code = "-- ñ 🚗\nlocal A, B = - 5, 0x10 -- 5\nlocal C = 1.0\n";
        let values = |name: &str| Some(if name == "C" { 1.0 } else { -0.25 });
        assert_eq!(with_values(code, &found(code), values), "-- ñ 🚗\nlocal A, B = -0.25, -0.25 -- 5\nlocal C = 1.0\n");
    }

    #[test]
    fn deep_nesting_is_parsed_or_refused() {
        let nested = |depth| format!("local x = {}1{} local A = 1", "(".repeat(depth), ")".repeat(depth));
        assert_eq!(found(&nested(900)).len(), 1);
        assert!(handling_numbers("test", &nested(100_000)).is_err_and(|error| error.starts_with("test:1:")));
    }
}
