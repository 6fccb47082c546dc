//! After any series of edits, a place in which nothing moves equals a fresh start of the last version.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use skidpad_core::{Access, InstanceId, Severity, Tree, Value};

use super::{Live, MAIN, PROBE};

/// Each statement picks from what earlier ones made, so removing or adding one changes many of the rest.
const START: &str = "game.gravity = 0
local all, parts = { world }, {}
local function any(n) return all[n % #all + 1] end
local function part(n) return parts[n % math.max(#parts, 1) + 1] end
local function keep(item) table.insert(all, item) if item:isA('Part') then table.insert(parts, item) end end
";

/// Where `$a` and `$b` are small numbers.
const STATEMENTS: [&str; 18] = [
    "keep(any($a):add('Part', { name = 'P$b', collides = false, cframe = cframe($a, $b, 0) }))",
    "keep(any($a):add('Part', { anchored = false, collides = false, position = vec3($b, 0, $a), friction = $b }))",
    "keep(any($b):add('Part', { anchored = $a > 2, collides = false, cframe = cframe(0, $a, 1) * cframe.angles($b, 0, 0) }))",
    "keep(any($a):add('Model', { name = 'M$b', cframe = cframe($b, 0, 0), primaryPart = part($b) }))",
    "keep(any($a):add('Folder'))",
    "keep(part($a):add('Attachment', { cframe = cframe(0, $b, 0) }))",
    "keep(any($b):add('WeldConstraint', { part0 = part($a), part1 = part($b) }))",
    "keep(any($b):add('ObjectValue', { value = any($a) }))",
    "keep(any($a):clone(any($b)))",
    "any($a):destroy()",
    "any($a).parent = any($b)",
    "any($a).name = 'N$b'",
    "part($a).density = $b + 1",
    "any($a):pivotTo(cframe($b, $a, 3) * cframe.angles(0, $b, 0))",
    "any($a):addTag('T$b') any($b):setAttribute('a', $a)",
    "game.wind += vec3($a, $b, 0)",
    "keep(require('@shared/shed'):add('Part', { collides = false, position = vec3($a, $b, math.random()) }))",
    "keep(any($a):add('Folder', { name = `F{#world:descendants()}` }))",
];
const SHED: [(&str, &str); 1] = [("shared/shed.luau", "return game:add('Model', { name = 'Shed' })")];

type Statement = (usize, u8, u8);

fn code(statements: &[Statement]) -> String {
    let line = |&(kind, a, b): &Statement| {
        format!(
            "pcall(function() {} end)\n",
            STATEMENTS[kind].replace("$a", &a.to_string()).replace("$b", &b.to_string())
        )
    };
    START.to_owned() + &statements.iter().map(line).collect::<String>()
}

/// Every property of everything, with references as places in the list.
fn describe(tree: &Tree) -> Vec<(String, Value)> {
    let shed = tree.find_child(tree.game(), "Shed");
    let all: Vec<InstanceId> = [tree.game()]
        .into_iter()
        .chain(tree.subtree(tree.world()))
        .chain(shed.into_iter().flat_map(|shed| tree.subtree(shed)))
        .collect();
    let mut facts = Vec::new();
    for &id in &all {
        let name = tree.full_name(id);
        for property in tree.class(id).properties().filter(|property| property.access != Access::Live) {
            let value = match tree.read(id, property) {
                Value::Instance(target) => {
                    format!("#{:?}", all.iter().position(|&other| other == target)).as_str().into()
                }
                value => value,
            };
            facts.push((format!("{name}.{}", property.name), value));
        }
        facts.push((format!("{name} tags"), Value::list(tree.tags(id).iter().cloned())));
        facts.extend(tree.attributes(id).map(|(attribute, value)| (format!("{name}@{attribute}"), value.clone())));
    }
    facts
}

fn is_alike(a: &Value, b: &Value) -> bool {
    let turns_alike = |a: glam::Quat, b| a.dot(b).abs() > 1.0 - 1e-5;
    match (a, b) {
        (Value::Vector(a), Value::Vector(b)) => a.distance(*b) < 1e-3,
        (Value::Quat(a), Value::Quat(b)) => turns_alike(*a, *b),
        (Value::Frame(a), Value::Frame(b)) => {
            a.position.distance(b.position) < 1e-3 && turns_alike(a.rotation, b.rotation)
        }
        _ => a == b,
    }
}

fn statement() -> impl Strategy<Value = Statement> {
    (prop_oneof![0..4_usize, 0..STATEMENTS.len(), 0..STATEMENTS.len()], 0..6_u8, 0..6_u8)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::with_cases(Config::default().cases.max(300)) })]

    #[test]
    fn any_series_of_edits_ends_like_a_fresh_start(
        mut statements in prop::collection::vec(statement(), 4..20),
        edits in prop::collection::vec((0..4_u8, any::<prop::sample::Index>(), statement()), 1..8),
    ) {
        let mut live = Live::new(&code(&statements), &SHED);
        for (kind, index, new) in edits {
            let index = index.index(statements.len());
            match kind {
                0 => statements[index] = (statements[index].0, new.1, new.2),
                1 if statements.len() > 1 => drop(statements.remove(index)),
                2 => {
                    live.place.write(MAIN, format!("{PROBE}{}error('broken')", code(&statements[index..])));
                    live.reload();
                    live.expect(Severity::Error, "broken");
                }
                _ => statements.insert(index, new),
            }
            live.place.write(MAIN, format!("{PROBE}{}", code(&statements)));
            live.reload();
        }
        prop_assert_eq!(live.reports(Severity::Error), "");
        let fresh = Live::new(&code(&statements), &SHED);
        let (edited, fresh) = (describe(&live.engine.tree()), describe(&fresh.engine.tree()));
        for (edited, fresh) in edited.iter().zip(&fresh) {
            prop_assert!(edited.0 == fresh.0 && is_alike(&edited.1, &fresh.1), "{edited:?} is not {fresh:?} after\n{}", code(&statements));
        }
        prop_assert_eq!(edited.len(), fresh.len());
    }
}
