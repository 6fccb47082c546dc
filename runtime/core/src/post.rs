//! What is sent through a Remote.

use serde::{Deserialize, Serialize};

use crate::classes::BaseRemote;
use crate::{InstanceId, Tree, Type, Value};

pub const MOST_ARGUMENTS: usize = 16;
pub const DEEPEST_POST: usize = 8;
/// In bytes, as [`Token::size`] counts them.
pub const LARGEST_POST: usize = 64 << 10;

const TYPE_NAMES: [(&str, &str); 14] = [
    ("any", ""),
    ("table", "table"),
    ("bool", "boolean"),
    ("boolean", "boolean"),
    ("number", "number"),
    ("string", "string"),
    ("vec3", "Vector3"),
    ("vector3", "Vector3"),
    ("cframe", "CFrame"),
    ("quat", "Quat"),
    ("color", "Color"),
    ("vector2", "Vector2"),
    ("udim2", "UDim2"),
    ("instance", "Instance"),
];

/// Arguments are a flat list of these, so that nothing has to recurse over what a stranger sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Token<V> {
    Plain(V),
    /// A table: its keys and values follow in turn.
    Open,
    Close,
}

impl<V> Token<V> {
    pub fn map<W>(&self, convert: impl FnOnce(&V) -> W) -> Token<W> {
        match self {
            Self::Plain(value) => Token::Plain(convert(value)),
            Self::Open => Token::Open,
            Self::Close => Token::Close,
        }
    }
}

impl Token<Value> {
    /// At least what it takes on the wire.
    pub fn size(&self) -> usize {
        match self {
            Self::Plain(Value::Text(text)) => 5 + text.len(),
            Self::Plain(Value::Frame(_)) => 30,
            Self::Plain(Value::Nil | Value::Bool(_) | Value::Number(_)) => 10,
            Self::Plain(_) => 18,
            Self::Open | Self::Close => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Recipient {
    Server,
    Player(InstanceId),
    Everyone,
}

#[derive(Clone, Debug)]
pub struct Post {
    pub remote: InstanceId,
    pub to: Recipient,
    pub arguments: Vec<Token<Value>>,
}

impl Post {
    /// The type of each argument, if they are sound and within the limits. The error is the rest of a sentence.
    pub fn argument_types(&self, tree: &Tree) -> Result<Vec<&'static str>, String> {
        // For each open table, how many keys and values it has had.
        let (mut types, mut open) = (Vec::new(), Vec::<usize>::new());
        for token in &self.arguments {
            let is_key = open.last().is_some_and(|count| count % 2 == 0);
            match token {
                Token::Close if is_key => drop(open.pop()),
                Token::Close => return Err("has a table that is not whole".into()),
                Token::Open if is_key => return Err("cannot send a table as a key".into()),
                Token::Open if open.len() == DEEPEST_POST => {
                    return Err(format!("cannot send tables more than {DEEPEST_POST} deep"));
                }
                Token::Plain(value) if !matches!(value, Value::Instance(_)) => {
                    drop(Type::Plain.check(value.clone(), tree)?)
                }
                _ => {}
            }
            match (token, open.last_mut()) {
                (Token::Close, _) => continue,
                (_, Some(count)) => *count += 1,
                (Token::Plain(value), None) => types.push(value.type_name()),
                (Token::Open, None) => types.push("table"),
            }
            open.extend((*token == Token::Open).then_some(0));
        }
        match self.arguments.iter().map(Token::size).sum::<usize>() {
            _ if !open.is_empty() => Err("has a table that is not whole".into()),
            _ if types.len() > MOST_ARGUMENTS => Err(format!("cannot send more than {MOST_ARGUMENTS} arguments")),
            size if size > LARGEST_POST => Err(format!("cannot send more than {} KiB", LARGEST_POST >> 10)),
            _ => Ok(types),
        }
    }

    /// Whether its Remote `accepts` arguments of those types.
    pub fn expect_accepted(&self, tree: &Tree, types: &[&str]) -> Result<(), String> {
        let accepts = tree.text(self.remote, BaseRemote::accepts).trim();
        let mut given = types.iter().copied();
        for (wanted, number) in accepts.split(',').map(str::trim).zip(1..).filter(|_| !accepts.is_empty()) {
            let known = TYPE_NAMES.iter().find(|(name, _)| wanted.trim_end_matches('?').eq_ignore_ascii_case(name));
            let (_, expected) = known.ok_or_else(|| {
                format!(
                    "has \"{wanted}\" in its `accepts`; the types are {}",
                    TYPE_NAMES.map(|(name, _)| name).join(", ")
                )
            })?;
            let got = given.next().unwrap_or("nil");
            if !(expected.is_empty() || got == *expected || (got == "nil" && wanted.ends_with('?'))) {
                return Err(format!("argument {number} must be {wanted}, got {got}"));
            }
        }
        if accepts.is_empty() || given.all(|extra| extra == "nil") {
            Ok(())
        } else {
            Err(format!("accepts only {accepts}"))
        }
    }
}
