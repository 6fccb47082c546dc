//! Working the GUI: clicks, going from button to button by keys or a pad, and typing.

use glam::Vec2;
use skidpad_core::classes::{GuiText, ImageButton, TextBox, TextButton, UserInput};
use skidpad_core::{Class, InstanceId, Tree};

use super::gui::{Element, is_button};
use super::{Devices, Notice};

/// The way on the screen that a key or a pad's button goes.
pub fn way_of(key: &str) -> Option<Vec2> {
    match key {
        "up" | "dpadUp" | "stickUp" => Some(Vec2::NEG_Y),
        "down" | "dpadDown" | "stickDown" => Some(Vec2::Y),
        "left" | "dpadLeft" | "stickLeft" => Some(Vec2::NEG_X),
        "right" | "dpadRight" | "stickRight" => Some(Vec2::X),
        _ => None,
    }
}

/// The button that takes a click at that point, which a label on it is part of; and whether anything does.
pub fn button_at(tree: &Tree, shown: &[Element], point: Vec2) -> (Option<InstanceId>, bool) {
    let under = shown.iter().rfind(|element| element.catches(tree, point)).map(|element| element.widget.id);
    (
        under.and_then(|id| [id].into_iter().chain(tree.ancestors(id)).find(|&id| is_button(tree.class(id)))),
        under.is_some(),
    )
}

/// Those that are on the screen and not covered.
pub fn reachable<'a>(tree: &'a Tree, shown: &'a [Element]) -> impl Iterator<Item = &'a Element> {
    let is_open = move |own: &&Element| {
        is_button(tree.class(own.widget.id)) && button_at(tree, shown, own.middle()).0 == Some(own.widget.id)
    };
    shown.iter().filter(is_open)
}

impl Devices {
    pub fn selected(&self, tree: &Tree) -> Option<InstanceId> {
        tree.get(self.input, UserInput::selected)
    }

    /// Lets go of what is no longer shown.
    pub(crate) fn drop_hidden(&mut self, tree: &mut Tree, shown: &[Element]) {
        let is_hidden = |id| shown.iter().all(|element| element.widget.id != id);
        if self.selected(tree).is_some_and(is_hidden) {
            tree.put(self.input, UserInput::selected, None);
        }
        if self.typing_in.is_some_and(is_hidden) {
            self.focus(None, false);
        }
    }

    pub(crate) fn focus(&mut self, text_box: Option<InstanceId>, is_by_enter: bool) {
        let old = std::mem::replace(&mut self.typing_in, text_box);
        if old != text_box {
            self.notices.extend(old.map(|old| (old, TextBox::focusLost, vec![is_by_enter.into()])));
            self.notices.extend(text_box.map(|new| (new, TextBox::focused, Vec::new())));
        }
    }

    fn activate(&mut self, tree: &Tree, button: InstanceId) {
        let notice = |signal| -> Notice { (button, signal, Vec::new()) };
        match tree.class(button) {
            Class::TextButton => self.notices.push(notice(TextButton::activated)),
            Class::ImageButton => self.notices.push(notice(ImageButton::activated)),
            Class::TextBox => self.focus(Some(button), false),
            _ => {}
        }
    }

    /// The left button went down or up over that button.
    pub(super) fn click(&mut self, tree: &Tree, button: Option<InstanceId>, is_down: bool) {
        if is_down && button != self.typing_in {
            self.focus(None, false);
        }
        let pressed = std::mem::replace(&mut self.pressed, button.filter(|_| is_down));
        if let Some(button) = button.filter(|_| pressed == button) {
            self.activate(tree, button);
        }
    }

    /// A key went down. With `is_idle`, the arrows have nothing else to do.
    pub(super) fn navigate(&mut self, tree: &mut Tree, key: &str, shown: &[Element], is_idle: bool) {
        if self.typing_in.is_some() {
            if matches!(key, "enter" | "buttonA" | "escape" | "buttonB") {
                self.focus(None, matches!(key, "enter" | "buttonA"));
            }
            return;
        }
        let current = shown.iter().find(|element| Some(element.widget.id) == self.selected(tree));
        let others =
            || reachable(tree, shown).filter(|other| current.is_none_or(|own| own.widget.id != other.widget.id));
        let best = |cost: &dyn Fn(Vec2) -> Option<f32>| {
            let costs = others().filter_map(|other| Some((cost(other.middle())?, other.widget.id)));
            costs.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
        };
        let next = match (current, way_of(key), key) {
            (Some(own), Some(way), _) => {
                // The nearest that way, and best of all straight that way. Past the last it goes round to the first.
                let parts = |to: Vec2| ((to - own.middle()).dot(way), (to - own.middle()).perp_dot(way).abs());
                let ahead = best(&|to| {
                    Some(parts(to)).filter(|(along, _)| *along > 1.0).map(|(along, aside)| along + 2.0 * aside)
                });
                let round = || {
                    best(&|to| {
                        Some(parts(to))
                            .filter(|(along, aside)| *along < -aside - 1.0)
                            .map(|(along, aside)| along + 2.0 * aside)
                    })
                };
                ahead.or_else(round).or(Some(own.widget.id))
            }
            (Some(own), _, "enter" | "buttonA") => return self.activate(tree, own.widget.id),
            (Some(_), _, "escape" | "buttonB") => None,
            (None, way, _)
                if matches!(key, "enter" | "buttonStart") || (is_idle && (way.is_some() || key == "buttonA")) =>
            {
                best(&|to| Some(to.y + to.x / 1000.0))
            }
            _ => return,
        };
        tree.put(self.input, UserInput::selected, next);
    }

    /// A backspace in `typed` takes the last character away.
    pub(super) fn type_text(&mut self, tree: &mut Tree, typed: &str) {
        let Some(text_box) = self.typing_in.filter(|&id| tree.is_alive(id)) else { return };
        let (mut text, most) =
            (Vec::from_iter(tree.text(text_box, GuiText::text).chars()), tree.get(text_box, TextBox::maxLength));
        for letter in typed.chars() {
            if letter == '\u{8}' {
                text.pop();
            } else if !letter.is_control() && text.len() < most as usize {
                text.push(letter);
            }
        }
        tree.put(text_box, GuiText::text, String::from_iter(text).into());
    }
}
