//! The person at the window, as client scripts see them: `camera`, `input` and the screen.

pub mod gui;
pub mod keyboard;
mod menus;
pub mod rehearsal;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use skidpad_core::classes::{BillboardGui, Camera, CameraMode, InputAction, KEYS, UserInput};
use skidpad_core::{CFrame, Change, Class, InstanceId, MemberId, Tree, TreeError, Value, did_you_mean};

use gui::{Element, Sighting};

pub const BUTTONS: [&str; 3] = ["mouse1", "mouse2", "mouse3"];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum DeviceEvent {
    /// One of [`KEYS`], or `mouse1` to `mouse3`, went down.
    Down(String),
    Up(String),
    /// The pointer is now at this point of the picture.
    Pointer([f32; 2]),
    Wheel(f32),
    /// The picture now has this size, in points.
    Screen([f32; 2]),
    /// Where the camera was last drawn from, and the height of its view in radians.
    View([f32; 3], [f32; 4], f32),
    /// It was typed. A backspace character stands for that key.
    Text(String),
}

/// A signal for the client alone.
pub type Notice = (InstanceId, MemberId, Vec<Value>);

pub struct Devices {
    pub camera: InstanceId,
    pub input: InstanceId,
    field_of_view: f32,
    held: Vec<&'static str>,
    /// Those of them that went to the GUI.
    taken: Vec<&'static str>,
    /// The InputActions that are down.
    pub actions: Vec<InstanceId>,
    pub typing_in: Option<InstanceId>,
    /// What client scripts have yet to hear of.
    pub notices: Vec<Notice>,
    /// The button that the left button went down on.
    pressed: Option<InstanceId>,
}

/// A warning, if that gives an InputAction a key that there is not.
pub fn check_keys(tree: &Tree, change: &Change) -> Option<String> {
    let id = match *change {
        Change::Property { id, property } if property == InputAction::keys => id,
        Change::Parent { id, old: None, .. } if tree.class(id) == Class::InputAction => id,
        _ => return None,
    };
    let is_unknown =
        |key: &&str| !key.is_empty() && !KEYS.iter().chain(&BUTTONS).any(|known| known.eq_ignore_ascii_case(key));
    let key = tree.text(id, InputAction::keys).split(',').map(str::trim).find(is_unknown)?;
    Some(format!(
        "{} has \"{key}\" in its keys, and there is no such key{}",
        tree.full_name(id),
        did_you_mean(key, KEYS)
    ))
}

impl Devices {
    /// Its instances are outside the tree, where the server does not find them.
    pub fn new(tree: &mut Tree) -> Result<Self, TreeError> {
        let (camera, input) = (tree.add(Class::Camera, None, &[], None)?, tree.add(Class::UserInput, None, &[], None)?);
        [camera, input].into_iter().for_each(|id| tree.pin(id));
        let (held, taken, actions, notices) = Default::default();
        Ok(Self { camera, input, field_of_view: 1.0, held, taken, actions, typing_in: None, notices, pressed: None })
    }

    pub fn screen(&self, tree: &Tree) -> Vec2 {
        [UserInput::screenWidth, UserInput::screenHeight].map(|side| tree.float(self.input, side)).into()
    }

    pub fn pointer(&self, tree: &Tree) -> Vec2 {
        [UserInput::mouseX, UserInput::mouseY].map(|axis| tree.float(self.input, axis)).into()
    }

    /// `shown` is the GUI, for a key or a button. With `is_idle`, the person has no character to move.
    pub fn take(&mut self, tree: &mut Tree, event: &DeviceEvent, shown: &[Element], is_idle: bool) {
        let (input, before) = (self.input, self.pointer(tree));
        let mut changed = |name: &str, delta: Vec2| {
            self.notices.push((input, UserInput::inputChanged, vec![name.into(), delta.into()]))
        };
        match *event {
            DeviceEvent::Down(ref name) | DeviceEvent::Up(ref name) => {
                let is_down = matches!(event, DeviceEvent::Down(_));
                let known = KEYS.iter().chain(&BUTTONS).copied().find(|known| known == name);
                let Some(name) = known.filter(|name| self.held.contains(name) != is_down) else { return };
                if is_down {
                    self.held.push(name)
                } else {
                    self.held.retain(|held| *held != name)
                }
                let is_mouse = BUTTONS.contains(&name);
                let (button, is_over_gui) =
                    if is_mouse { menus::button_at(tree, shown, before) } else { (None, self.takes(tree, name)) };
                self.taken.retain(|taken| *taken != name);
                self.taken.extend((is_down && is_over_gui).then_some(name));
                let signal = if is_down { UserInput::inputBegan } else { UserInput::inputEnded };
                self.notices.push((input, signal, vec![name.into(), is_over_gui.into()]));
                if name == BUTTONS[0] {
                    self.click(tree, button, is_down);
                } else if is_down && !is_mouse {
                    self.navigate(tree, name, shown, is_idle);
                }
            }
            DeviceEvent::Text(ref typed) => self.type_text(tree, typed),
            DeviceEvent::Pointer(point @ [x, y]) if Vec2::from(point).is_finite() && Vec2::from(point) != before => {
                tree.put(input, UserInput::mouseX, x.into());
                tree.put(input, UserInput::mouseY, y.into());
                changed("mouse", Vec2::from(point) - before);
            }
            DeviceEvent::Wheel(notches) if notches.is_finite() => changed("wheel", Vec2::Y * notches),
            DeviceEvent::Screen(size @ [width, height]) if size.iter().all(|side| (1.0..1e6).contains(side)) => {
                tree.put(self.camera, Camera::viewportSize, size.into());
                tree.put(input, UserInput::screenWidth, width.into());
                tree.put(input, UserInput::screenHeight, height.into());
            }
            DeviceEvent::View(position, rotation, field_of_view)
                if !self.is_scripted(tree)
                    && Vec3::from(position).is_finite()
                    && glam::Quat::from_array(rotation).is_normalized() =>
            {
                self.field_of_view = field_of_view;
                tree.put(self.camera, Camera::cframe, CFrame::new(position.into(), glam::Quat::from_array(rotation)));
            }
            _ => {}
        }
    }

    /// Whether the GUI has the use of that key just now.
    pub fn takes(&self, tree: &Tree, key: &str) -> bool {
        self.typing_in.is_some() || (self.selected(tree).is_some() && keyboard::is_navigation(key))
    }

    /// Whether that key is held, and did not go to the GUI.
    pub fn is_held_for_game(&self, key: &str) -> bool {
        self.held.iter().any(|held| held.eq_ignore_ascii_case(key) && !self.taken.contains(held))
    }

    /// Fires those of `actions` whose keys have gone down or come up.
    pub fn follow_actions(&mut self, tree: &Tree, actions: impl Iterator<Item = InstanceId>) {
        let is_asked_for = |&action: &InstanceId| {
            let mut keys = tree.text(action, InputAction::keys).split(',');
            tree.get(action, InputAction::enabled) && keys.any(|key| self.is_held_for_game(key.trim()))
        };
        let now = Vec::from_iter(actions.filter(is_asked_for));
        let before = std::mem::replace(&mut self.actions, now.clone());
        for (list, other, signal) in [(&before, &now, InputAction::ended), (&now, &before, InputAction::began)] {
            self.notices.extend(
                list.iter().filter(|action| !other.contains(action)).map(|&action| (action, signal, Vec::new())),
            );
        }
    }

    /// As the camera was last drawn.
    pub fn sight(&self, tree: &Tree, billboard: InstanceId) -> Option<Sighting> {
        let (eye, middle, scale) = self.projection(tree);
        let seen = eye.point_to_object_space(
            tree.pivot(gui::adornee_of(tree, billboard)?).position + tree.get(billboard, BillboardGui::offset),
        );
        (seen.z < 0.0).then(|| (middle + seen.truncate() * scale / -seen.z, scale.x / -seen.z, seen.length()))
    }

    fn is_scripted(&self, tree: &Tree) -> bool {
        tree.get(self.camera, Camera::mode) == CameraMode::Scriptable
    }

    pub fn is_held(&self, key: &str) -> bool {
        self.held.contains(&key)
    }

    /// The camera's pose, the middle of the screen, and the points to each unit across at a depth of 1.
    pub fn projection(&self, tree: &Tree) -> (CFrame, Vec2, Vec2) {
        let (eye, middle) = (tree.get(self.camera, Camera::cframe), self.screen(tree) / 2.0);
        let field_of_view =
            if self.is_scripted(tree) { tree.float(self.camera, Camera::fov).to_radians() } else { self.field_of_view };
        (eye, middle, Vec2::new(1.0, -1.0) * middle.y / (field_of_view / 2.0).tan())
    }
}
