//! What may be typed next in a script, from the class declarations.

use std::sync::LazyLock;

use skidpad_core::{Class, Member};

const MOST: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub struct Suggestion {
    pub word: &'static str,
    pub help: &'static str,
}

fn is_in_name(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// The text before the name that `code` ends with, and that name.
pub fn split_last_name(code: &str) -> (&str, &str) {
    code.split_at(code.trim_end_matches(is_in_name).len())
}

fn class_at_start(code: &str) -> Option<Class> {
    Class::named(code.split(|letter| !is_in_name(letter)).next()?).ok()
}

/// The class that a call such as `add("Part"` asks for, where `code` follows the bracket.
fn class_in_quotes(code: &str) -> Option<Class> {
    class_at_start(code.trim_start().strip_prefix(['"', '\''])?)
}

/// From its `local` line: by its type, or by the class that it was added as.
fn class_of(code: &str, variable: &str) -> Option<Class> {
    let declared = code
        .rsplit("local ")
        .find_map(|rest| rest.lines().next()?.strip_prefix(variable).filter(|rest| !rest.starts_with(is_in_name)));
    match (variable, declared) {
        ("world" | "workspace", _) => Some(Class::World),
        ("game", _) => Some(Class::Game),
        ("script", _) => Some(Class::Script),
        ("players", None) => Some(Class::Players),
        (_, line) => {
            line?.strip_prefix(": ").and_then(class_at_start).or_else(|| class_in_quotes(line?.split_once('(')?.1))
        }
    }
}

/// The class whose table of properties is open at the end of `code`.
fn class_being_added(code: &str) -> Option<Class> {
    let mut depth = 0;
    let open = code.rfind(|letter| {
        depth += i32::from(matches!(letter, '}' | ')')) - i32::from(matches!(letter, '{' | '('));
        depth < 0
    })?;
    let call = code[..open].trim_end().strip_suffix(',').filter(|_| code.trim_end().ends_with(['{', ',']))?;
    class_in_quotes(call.rsplit_once('(')?.1)
}

fn members(class: Option<Class>, counts: impl Fn(&Member) -> bool) -> Vec<Suggestion> {
    let classes = class.map_or_else(|| Class::ALL.to_vec(), |class| class.lineage().collect());
    let suggest = |member: &'static Member| {
        let help = match member {
            Member::Property(property) => property.help,
            Member::Method(method) => method.help,
            Member::Signal(signal) => signal.help,
        };
        Suggestion { word: member.name(), help }
    };
    classes
        .into_iter()
        .flat_map(|class| &class.info().own_members)
        .filter(|member| counts(member))
        .map(suggest)
        .collect()
}

fn globals() -> Vec<Suggestion> {
    static DEFINITIONS: LazyLock<String> = LazyLock::new(skidpad_engine::definitions);
    let declared = DEFINITIONS.lines().filter_map(|line| line.strip_prefix("declare ")?.split_once(": "));
    declared
        .filter(|(word, _)| word.chars().all(is_in_name))
        .map(|(word, help)| Suggestion { word, help: help.trim_end_matches(['{', '&', ' ']) })
        .collect()
}

/// `code` is all that comes before the cursor.
pub fn suggest(code: &str) -> Vec<Suggestion> {
    let (before, typed) = split_last_name(code);
    let line = before.rsplit('\n').next().unwrap_or_default();
    let receiver = before.strip_suffix(['.', ':']).map(|rest| split_last_name(rest).1);
    let class = receiver.and_then(|variable| class_of(before, variable));
    let mut found = if line.contains("--")
        || receiver.is_some_and(|name| name.starts_with(|letter: char| letter.is_ascii_digit()))
    {
        Vec::new()
    } else if line.ends_with(['"', '\'']) && line[..line.len() - 1].ends_with(":add(") {
        let classes = Class::ALL.iter().filter(|class| class.info().creatable);
        classes.map(|class| Suggestion { word: class.name(), help: class.info().help }).collect()
    } else if line.matches(['"', '\'']).count() % 2 == 1 || (typed.is_empty() && class.is_none()) {
        Vec::new()
    } else if receiver.is_some() {
        members(class, |member| matches!(member, Member::Method(_)) == before.ends_with(':'))
    } else if let Some(class) = class_being_added(before) {
        members(Some(class), |member| matches!(member, Member::Property(property) if !property.read_only))
    } else if typed.len() > 1 {
        globals()
    } else {
        Vec::new()
    };
    found.retain(|found| {
        found.word != typed && found.word.get(..typed.len()).is_some_and(|start| start.eq_ignore_ascii_case(typed))
    });
    found.sort_by_key(|found| found.word);
    found.dedup_by_key(|found| found.word);
    found.truncate(MOST);
    found
}

#[cfg(test)]
mod tests {
    use super::suggest;

    #[test]
    fn what_is_offered_depends_on_what_comes_before() {
        let cases = [
            ("world:add(\"Vehic", "VehicleSeat"),
            ("world:add('Tyre', {\n\tgrip = math.max(1, 2),\n\tpeakSlipA", "peakSlipAngle"),
            ("local seat = car:add('VehicleSeat')\nseat.maxS", "maxSpeed"),
            ("local road: Road = x\nroad:fra", "frameAt"),
            ("local é = cfr", "CFrame cframe"),
            ("-- world:ad", ""),
            ("x = 1.", ""),
            ("print('wor", ""),
        ];
        for (code, words) in cases {
            assert_eq!(Vec::from_iter(suggest(code).iter().map(|found| found.word)).join(" "), words, "{code}");
        }
    }
}
