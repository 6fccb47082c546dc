//! Every declared member, in both spellings, with wrong, extreme and destroyed arguments, and inside handlers.

use skidpad_core::Severity;

use crate::live::Live;

/// One line of the definitions, as a Luau table for `sweep.luau`. `owner` is a type, a library, or empty.
fn entry(owner: &str, is_type: bool, line: &str) -> Option<String> {
    let line = line.trim_start().trim_start_matches("function ");
    let (name, rest) = line.split_at(line.find([':', '('])?);
    let signature = rest.trim_start_matches([':', ' ']);
    let target = if owner.is_empty() { name.to_owned() } else { format!("{owner}.{name}") };
    let operator = [("__add", "+"), ("__sub", "-"), ("__mul", "*"), ("__div", "/"), ("__idiv", "//")];
    let uses = match operator.iter().find(|(own, _)| *own == name) {
        Some((_, sign)) => format!("call = function(it, other) return it {sign} other end"),
        None if name == "__unm" => "call = function(it) return -it end".into(),
        None if signature.starts_with("(self") => format!(
            "call = function(it, ...) return it:{name}(...) end, loose = function(it, ...) return it.{name}(...) end"
        ),
        None if is_type => "isField = true".into(),
        None if signature.starts_with(['(', '<']) => format!("call = function(_, ...) return {target}(...) end"),
        None => return None,
    };
    let owner = if is_type { owner } else { "library" };
    Some(format!(
        "{{ owner = '{owner}', name = '{name}', label = '{target}', signature = [==[{signature}]==], {uses} }},\n"
    ))
}

fn members() -> String {
    let (mut list, mut owner) = (String::new(), (String::new(), false));
    for line in skidpad_engine::definitions().lines().filter(|line| !line.trim_start().starts_with("--")) {
        let first_word = |text: &str| text.split(|letter: char| !letter.is_alphanumeric()).next().unwrap().to_owned();
        if let Some(rest) = line.strip_prefix("declare extern type ").or(line.strip_prefix("export type ")) {
            owner = (first_word(rest), true);
        } else if let Some(rest) = line.strip_prefix("declare ") {
            owner = (first_word(rest), false);
            list.extend(entry("", false, rest));
        } else {
            list.extend(entry(&owner.0, owner.1, line));
        }
    }
    format!("return {{\n{list}}}")
}

fn sweep(side: &str, seed: u64) {
    let (members, start) = (members(), format!("require('@shared/sweep')({seed})"));
    let [server, client] = ["server", "client"].map(|own| if own == side { start.as_str() } else { "" });
    let files = [
        ("shared/members.luau", members.as_str()),
        ("shared/samples.luau", include_str!("samples.luau")),
        ("shared/sweep.luau", include_str!("sweep.luau")),
        ("client/main.luau", client),
        // So that it also passes under valgrind.
        ("place.toml", "limits.scriptSeconds = 600"),
    ];
    let mut live = Live::new(&format!("task.wait(0.1) {server}"), &files);
    live.engine.add_local_player("Ada");
    let mut verdicts = (0..20_000).filter_map(|_| {
        live.tick(1);
        live.engine.widgets(glam::Vec2::new(800.0, 600.0));
        live.console.lines.take().into_iter().find(|line| line.starts_with("swept"))
    });
    let verdict = verdicts.next().unwrap_or_else(|| live.reports(Severity::Error));
    assert_eq!(verdict, "swept", "with seed {seed}");
    live.engine.close();
}

/// `SEEDS=50` tries more.
fn seeds() -> std::ops::Range<u64> {
    std::env::var("SEEDS").map_or(0..1, |count| 1..count.parse().unwrap())
}

#[test]
fn on_the_server() {
    seeds().for_each(|seed| sweep("server", seed));
}

#[test]
fn on_a_client() {
    seeds().for_each(|seed| sweep("client", seed));
}
