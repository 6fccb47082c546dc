//! `place.toml`.

use serde::Deserialize;
use skidpad_core::{Limits, did_you_mean};
use toml::Spanned;

/// The version of the format that this build writes and the newest that it reads.
const VERSION: i64 = 1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub name: Option<String>,
    pub server_entry: Option<String>,
    pub client_entry: Option<String>,
    pub scene: Option<String>,
    pub max_players: Option<usize>,
    pub limits: Limits,
}

#[derive(Deserialize)]
struct Versioned {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    name: Option<String>,
    max_players: Option<Spanned<i64>>,
    #[serde(default)]
    entry: EntryTable,
    #[serde(default)]
    limits: LimitsTable,
    #[serde(default)]
    game: GameTable,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table [game]")]
struct GameTable {
    #[serde(default)]
    tuning: bool,
}

/// `[game] tuning`.
pub fn allows_tuning(text: &str) -> bool {
    toml::from_str::<File>(text).is_ok_and(|file| file.game.tuning)
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a table [entry]")]
struct EntryTable {
    server: Option<Spanned<String>>,
    client: Option<Spanned<String>>,
    scene: Option<Spanned<String>>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase", expecting = "a table [limits]")]
struct LimitsTable {
    script_seconds: Option<Spanned<f64>>,
    memory_mb: Option<Spanned<i64>>,
    instances: Option<Spanned<i64>>,
    tree_depth: Option<Spanned<i64>>,
    signal_depth: Option<Spanned<i64>>,
}

/// What is wrong, and at which byte.
struct Fault(usize, String);

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        let message =
            error.message().trim_end().replace("`", "\"").replace("i64", "a whole number").replace("f64", "a number");
        let message = match message.strip_prefix("unknown field ").and_then(|rest| rest.split_once(", expected ")) {
            Some((key, known)) => {
                let known: Vec<_> = known.split('"').skip(1).step_by(2).collect();
                format!(
                    "unknown key {key}; the keys here are {}{}",
                    known.join(", "),
                    did_you_mean(key.trim_matches('"'), &known)
                )
            }
            None => message,
        };
        Self(error.span().map_or(0, |span| span.start), message)
    }
}

/// Some work on a tree recurses.
const DEEPEST_TREE: i64 = 1024;

impl Settings {
    /// An error starts with `place.toml:line`.
    pub fn parse(text: &str) -> Result<Self, String> {
        Self::read(text).map_err(|Fault(offset, message)| {
            let line = text.bytes().take(offset).filter(|&byte| byte == b'\n').count() + 1;
            format!("place.toml:{line}: {message}")
        })
    }

    fn read(text: &str) -> Result<Self, Fault> {
        // First, since a newer file's unknown keys are not mistakes.
        if let Some(version) =
            toml::from_str::<Versioned>(text)?.version.filter(|version| *version.get_ref() != VERSION)
        {
            let cure = if *version.get_ref() > VERSION { "; update Skidpad" } else { "" };
            return Err(Fault(
                version.span().start,
                format!("this is version {}, and this Skidpad reads version {VERSION}{cure}", version.get_ref()),
            ));
        }
        let File { name, max_players, entry, limits, .. } = toml::from_str(text)?;
        let usual = Limits::default();
        let script_seconds = match limits.script_seconds {
            Some(seconds) if *seconds.get_ref() >= 0.1 => seconds.into_inner(),
            Some(seconds) => return Err(Fault(seconds.span().start, "scriptSeconds must be 0.1 or more".into())),
            None => usual.script_seconds,
        };
        if let Some(depth) = limits.tree_depth.as_ref().filter(|depth| *depth.get_ref() > DEEPEST_TREE) {
            return Err(Fault(depth.span().start, format!("treeDepth must be {DEEPEST_TREE} or less")));
        }
        Ok(Self {
            name,
            server_entry: path("server", entry.server)?,
            client_entry: path("client", entry.client)?,
            scene: path("scene", entry.scene)?,
            max_players: count("maxPlayers", max_players, 1)?,
            limits: Limits {
                script_seconds,
                memory_mb: count("memoryMb", limits.memory_mb, 4)?.unwrap_or(usual.memory_mb),
                instances: count("instances", limits.instances, 1)?.unwrap_or(usual.instances),
                tree_depth: count("treeDepth", limits.tree_depth, 1)?.unwrap_or(usual.tree_depth),
                signal_depth: count("signalDepth", limits.signal_depth, 1)?.unwrap_or(usual.signal_depth),
            },
        })
    }
}

fn count(key: &str, value: Option<Spanned<i64>>, least: usize) -> Result<Option<usize>, Fault> {
    let check = |value: Spanned<i64>| {
        let count = usize::try_from(*value.get_ref()).ok().filter(|&count| count >= least);
        count.ok_or_else(|| Fault(value.span().start, format!("{key} must be {least} or more")))
    };
    value.map(check).transpose()
}

fn path(key: &str, value: Option<Spanned<String>>) -> Result<Option<String>, Fault> {
    let check = |value: Spanned<String>| {
        let path = value.get_ref().trim_start_matches("res://").replace('\\', "/");
        if path.starts_with('/') || path.contains(':') || path.split('/').any(|step| step == "..") {
            return Err(Fault(value.span().start, format!("entry.{key} leads outside the place")));
        }
        Ok(path.split('/').filter(|step| !["", "."].contains(step)).collect::<Vec<_>>().join("/"))
    };
    value.map(check).transpose()
}
