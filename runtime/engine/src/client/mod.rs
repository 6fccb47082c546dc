//! The person at the window, as client scripts see them: `camera`, `input` and the screen.

pub mod gui;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use skidpad_core::classes::{Camera, CameraMode, KEYS, TextButton, UserInput};
use skidpad_core::{CFrame, Class, InstanceId, MemberId, Tree, TreeError, Value};

use gui::Widget;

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
}

/// A signal for the client alone.
pub type Notice = (InstanceId, MemberId, Vec<Value>);

pub struct Devices {
    pub camera: InstanceId,
    pub input: InstanceId,
    field_of_view: f32,
    held: Vec<&'static str>,
    /// The TextButton that the left button went down on.
    pressed: Option<InstanceId>,
}

impl Devices {
    /// Its instances are outside the tree, where the server does not find them.
    pub fn new(tree: &mut Tree) -> Result<Self, TreeError> {
        let (camera, input) = (tree.add(Class::Camera, None, &[], None)?, tree.add(Class::UserInput, None, &[], None)?);
        [camera, input].into_iter().for_each(|id| tree.pin(id));
        Ok(Self { camera, input, field_of_view: 1.0, held: Vec::new(), pressed: None })
    }

    pub fn screen(&self, tree: &Tree) -> Vec2 {
        [UserInput::screenWidth, UserInput::screenHeight].map(|side| tree.float(self.input, side)).into()
    }

    pub fn pointer(&self, tree: &Tree) -> Vec2 {
        [UserInput::mouseX, UserInput::mouseY].map(|axis| tree.float(self.input, axis)).into()
    }

    /// `widgets` lays out the GUI.
    pub fn take(
        &mut self,
        tree: &mut Tree,
        event: &DeviceEvent,
        widgets: impl Fn(&Tree, Vec2) -> Vec<Widget>,
    ) -> Vec<Notice> {
        let (input, before) = (self.input, self.pointer(tree));
        let changed = |name: &str, delta: Vec2| vec![(input, UserInput::inputChanged, vec![name.into(), delta.into()])];
        match *event {
            DeviceEvent::Down(ref name) | DeviceEvent::Up(ref name) => {
                let is_down = matches!(event, DeviceEvent::Down(_));
                let known = KEYS.iter().chain(&BUTTONS).copied().find(|known| known == name);
                let Some(name) = known.filter(|name| self.held.contains(name) != is_down) else { return Vec::new() };
                if is_down {
                    self.held.push(name)
                } else {
                    self.held.retain(|held| *held != name)
                }
                let shown = if BUTTONS.contains(&name) { widgets(tree, self.screen(tree)) } else { Vec::new() };
                let under = shown.into_iter().rfind(|widget| widget.catches(tree, before)).map(|widget| widget.id);
                let signal = if is_down { UserInput::inputBegan } else { UserInput::inputEnded };
                let mut notices = vec![(input, signal, vec![name.into(), under.is_some().into()])];
                if name == BUTTONS[0] {
                    // A label on a button is part of it.
                    let button = under.and_then(|id| {
                        [id].into_iter().chain(tree.ancestors(id)).find(|&id| tree.class(id) == Class::TextButton)
                    });
                    let clicked = std::mem::replace(&mut self.pressed, button.filter(|_| is_down))
                        .filter(|&pressed| Some(pressed) == button);
                    notices.extend(clicked.map(|button| (button, TextButton::activated, Vec::new())));
                }
                return notices;
            }
            DeviceEvent::Pointer(point @ [x, y]) if Vec2::from(point).is_finite() && Vec2::from(point) != before => {
                tree.put(input, UserInput::mouseX, x.into());
                tree.put(input, UserInput::mouseY, y.into());
                return changed("mouse", Vec2::from(point) - before);
            }
            DeviceEvent::Wheel(notches) if notches.is_finite() => return changed("wheel", Vec2::Y * notches),
            DeviceEvent::Screen(size @ [width, height]) if size.iter().all(|side| (1.0..1e6).contains(side)) => {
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
        Vec::new()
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
