//! Luau values as the JSON that a store keeps. `docs/saving.md` has the format.

use serde_json::{Value as Json, json};
use skidpad_core::classes::BaseStore;
use skidpad_core::scene::{attribute_from_json, attribute_to_json};
use skidpad_core::{Type, Value};

use crate::Runtime;
use crate::convert::plain_value;
use crate::luau::{Kind, Stack};

const DEEPEST: usize = 32;

/// The error is the rest of a sentence.
pub fn encode(stack: Stack, index: i32) -> Result<String, String> {
    let mut room = BaseStore::LARGEST_VALUE;
    let text = to_json(stack, stack.absolute(index), &mut Vec::new(), &mut room)?.to_string();
    if text.len() > BaseStore::LARGEST_VALUE { Err(too_large()) } else { Ok(text) }
}

fn too_large() -> String {
    format!("cannot save more than {} MB under one key", BaseStore::LARGEST_VALUE >> 20)
}

/// `path` has the keys that lead to it. `room` ends a huge one early.
fn to_json(stack: Stack, index: i32, path: &mut Vec<Json>, room: &mut usize) -> Result<Json, String> {
    let refusal = |what: &str, path: &[Json]| {
        let keys = String::from_iter(path.iter().map(|key| format!("[{key}]")));
        format!("cannot save {what}{}{keys}", if path.is_empty() { "" } else { ", at " })
    };
    *room = room.checked_sub(2 + stack.text_length(index)).ok_or_else(too_large)?;
    if stack.kind(index) != Kind::Table {
        return match plain_value(stack, index) {
            Some(Value::Number(number)) if number.is_nan() => Err(refusal("NaN", path)),
            Some(Value::Number(number)) if number.is_infinite() => Ok(json!({ "infinity": number.signum() as i8 })),
            Some(Value::Number(0.0)) => Ok(0.into()),
            Some(Value::Instance(_)) => Err(refusal("an instance", path)),
            Some(value) => match Type::Plain.check(value, &stack.runtime().tree.borrow()) {
                Ok(value) => Ok(attribute_to_json(&value)),
                Err(_) => Err(refusal(&format!("a {} that is not finite", stack.type_name(index)), path)),
            },
            None if stack.kind(index) == Kind::String => Err(refusal("a string that is not UTF-8 text", path)),
            None => Err(refusal(&format!("a {}", stack.type_name(index)), path)),
        };
    }
    if path.len() == DEEPEST {
        return Err(format!("cannot save tables more than {DEEPEST} deep, or one that is inside itself"));
    }
    let mut entries = Vec::new();
    stack.each_entry(index, |key, value| {
        if !matches!(stack.kind(key), Kind::String | Kind::Number | Kind::Bool) {
            return Err(refusal(&format!("a table with a {} for a key", stack.type_name(key)), path));
        }
        let key = to_json(stack, key, path, room)?;
        path.push(key);
        let value = to_json(stack, value, path, room)?;
        entries.extend(path.pop().map(|key| (key, value)));
        Ok(())
    })?;
    entries.sort_by(|(a, _), (b, _)| {
        a.as_f64().partial_cmp(&b.as_f64()).unwrap_or(std::cmp::Ordering::Equal).then(a.as_str().cmp(&b.as_str()))
    });
    Ok(if entries.iter().zip(1_u64..).all(|((key, _), place)| *key == place) {
        entries.into_iter().map(|(_, value)| value).collect()
    } else if entries.iter().all(|(key, _)| key.is_string()) {
        json!({ "table": Json::from_iter(entries.into_iter().map(|(key, value)| (key.as_str().unwrap_or_default().to_owned(), value))) })
    } else {
        json!({ "entries": Vec::from_iter(entries.into_iter().map(|(key, value)| vec![key, value])) })
    })
}

impl Runtime {
    /// Pushes the value that [`encode`] gave that text for.
    pub(crate) fn push_saved(&self, stack: Stack, text: &str) -> Result<(), String> {
        let json = serde_json::from_str(text).ok();
        json.and_then(|json| self.push_json(stack, &json))
            .ok_or_else(|| "found a damaged value in the saved data".into())
    }

    fn push_json(&self, stack: Stack, json: &Json) -> Option<()> {
        let set = |key: &Json, value: &Json| {
            self.push_json(stack, key)?;
            self.push_json(stack, value).map(|()| stack.set_entry(-3))
        };
        if let Some(items) = json.as_array() {
            stack.push_table(items.len(), 0);
            items.iter().zip(1..).try_for_each(|(item, place)| set(&Json::from(place), item))
        } else if let Some(fields) = json["table"].as_object() {
            stack.push_table(0, fields.len());
            fields.iter().try_for_each(|(name, value)| set(&name.as_str().into(), value))
        } else if let Some(entries) = json["entries"].as_array() {
            stack.push_table(0, entries.len());
            entries.iter().try_for_each(|entry| set(entry.get(0)?, entry.get(1)?))
        } else {
            let infinity = json["infinity"].as_f64().map(|sign| f64::INFINITY.copysign(sign).into());
            infinity.or_else(|| attribute_from_json(json)).map(|value| self.push_value(stack, &value))
        }
    }
}
