//! A test's `person`: keys and clicks with no window.

use std::collections::VecDeque;

use skidpad_core::classes::{GuiText, KEYS, TextBox};
use skidpad_core::{Class, InstanceId, Tree, Value, did_you_mean};
use skidpad_script::Deed;

use super::DeviceEvent;
use super::menus::reachable;
use crate::stage::Stage;

/// The events for each of the coming ticks.
pub type Rehearsal = VecDeque<Vec<DeviceEvent>>;

fn shown_text(tree: &Tree, id: InstanceId) -> Option<&str> {
    let text = tree.is_a(id, Class::GuiText).then(|| tree.text(id, GuiText::text))?;
    Some(if text.is_empty() && tree.class(id) == Class::TextBox {
        tree.text(id, TextBox::placeholderText)
    } else {
        text
    })
}

impl Stage {
    /// See [`Host::act_as_person`](skidpad_script::Host::act_as_person).
    pub fn rehearse(&mut self, tree: &mut Tree, deed: Deed, text: &str) -> Result<(Value, u32), String> {
        if deed == Deed::Join {
            if self.rehearsal.replace(Rehearsal::new()).is_some() {
                return Err("has been called already; a test has one person, and any number of bots".into());
            }
            self.players.expect_local(text);
            // One to join, one to spawn, and one for what the server then sends to arrive.
            return Ok((Value::Nil, 3));
        }
        let devices = self.devices.as_ref().ok_or("needs `person.join()` first")?;
        let key = || {
            let known = KEYS.iter().find(|key| key.eq_ignore_ascii_case(text)).map(|&key| key.to_owned());
            known.ok_or_else(|| format!("knows no key \"{text}\"{}", did_you_mean(text, KEYS)))
        };
        let shown = self.elements(tree, devices.screen(tree));
        let steps = match deed {
            Deed::Hold => vec![vec![DeviceEvent::Down(key()?)]],
            Deed::Release => vec![vec![DeviceEvent::Up(key()?)]],
            Deed::Press if devices.typing_in.is_some() && key()? == "backspace" => {
                vec![vec![DeviceEvent::Text("\u{8}".into())]]
            }
            Deed::Press => vec![vec![DeviceEvent::Down(key()?)], vec![DeviceEvent::Up(key()?)]],
            Deed::Type if devices.typing_in.is_none() => {
                return Err("needs a TextBox with the focus; click one first".into());
            }
            Deed::Type => vec![vec![DeviceEvent::Text(text.to_owned())]],
            Deed::Click => {
                let buttons = Vec::from_iter(reachable(tree, &shown));
                let texts = |button: InstanceId| tree.subtree(button).filter_map(|id| shown_text(tree, id));
                let by_text = buttons.iter().find(|button| texts(button.widget.id).any(|own| own == text));
                let found = by_text
                    .or_else(|| buttons.iter().find(|button| tree.name(button.widget.id) == text))
                    .ok_or_else(|| {
                        let label = |id| format!("\"{}\"", texts(id).next().unwrap_or(tree.name(id)));
                        let labels = Vec::from_iter(buttons.iter().take(20).map(|button| label(button.widget.id)));
                        format!(
                            "finds no button \"{text}\" to click; there is {}",
                            if labels.is_empty() { "none".into() } else { labels.join(", ") }
                        )
                    })?;
                let mouse = || "mouse1".to_owned();
                vec![
                    vec![DeviceEvent::Pointer(found.middle().into()), DeviceEvent::Down(mouse())],
                    vec![DeviceEvent::Up(mouse())],
                ]
            }
            _ => {
                let mut texts = shown
                    .iter()
                    .filter(|own| own.shows(own.middle()))
                    .filter_map(|own| shown_text(tree, own.widget.id));
                return Ok((texts.any(|own| own.contains(text)).into(), 0));
            }
        };
        let rehearsal = self.rehearsal.get_or_insert_default();
        rehearsal.extend(steps);
        // One more, for what a Remote then carries.
        Ok((Value::Nil, rehearsal.len() as u32 + 1))
    }
}
