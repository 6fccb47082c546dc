//! `camera`, `input` and the screen GUI.

use glam::{Vec2, Vec3};
use skidpad_core::MemberId;
use skidpad_core::classes::{Camera, GuiObject, InputAction, TextBox, UserInput};

use super::{Answer, Call, Handler, done, give};
use crate::Widget;
use crate::client::{BUTTONS, Devices};

/// The size of the screen until a person has joined.
const USUAL_SCREEN: Vec2 = Vec2::new(1280.0, 720.0);

pub(super) fn handler(member: MemberId) -> Option<Handler> {
    Some(match member {
        GuiObject::absolutePosition => |call| give(widget(&call).corner),
        GuiObject::absoluteSize => |call| give(widget(&call).size),
        Camera::screenToRay => screen_to_ray,
        Camera::worldToScreen => world_to_screen,
        UserInput::isKeyDown => |call| give(devices(&call)?.is_held(call.arguments[0].as_str().unwrap_or_default())),
        UserInput::isMouseButtonPressed => |call| {
            let number = call.arguments[0].get().unwrap_or(1.0) as usize;
            give(devices(&call)?.is_held(BUTTONS[number - 1]))
        },
        InputAction::isDown => |call| give(devices(&call).is_ok_and(|devices| devices.actions.contains(&call.id))),
        TextBox::isFocused => |call| give(devices(&call).is_ok_and(|devices| devices.typing_in == Some(call.id))),
        TextBox::captureFocus | TextBox::releaseFocus => |Call { stage, id, member, .. }| {
            let devices = stage.devices.as_mut().ok_or("needs a person at a window")?;
            if member == TextBox::captureFocus || devices.typing_in == Some(id) {
                devices.focus((member == TextBox::captureFocus).then_some(id), false);
            }
            done()
        },
        UserInput::down => is_asking_for,
        _ => return None,
    })
}

fn devices<'a>(call: &'a Call) -> Result<&'a Devices, &'static str> {
    call.stage.devices.as_ref().ok_or("is not available on the server")
}

fn widget(call: &Call) -> Widget {
    Widget::of(call.tree, call.id, devices(call).map_or(USUAL_SCREEN, |devices| devices.screen(call.tree)))
}

fn screen_to_ray(call: Call) -> Answer {
    let (eye, middle, scale) = devices(&call)?.projection(call.tree);
    let point = Vec2::from([0, 1].map(|axis| call.arguments[axis].get().unwrap_or(0.0) as f32));
    let seen = ((point - middle) / scale).extend(-1.0);
    Ok([eye.position.into(), (eye.rotation * seen.normalize_or(Vec3::NEG_Z)).into()].into_iter().collect())
}

fn world_to_screen(call: Call) -> Answer {
    let (eye, middle, scale) = devices(&call)?.projection(call.tree);
    let seen = eye.point_to_object_space(call.arguments[0].get().unwrap_or_default());
    let offset = seen.truncate() * scale / seen.z.abs().max(1e-6);
    let is_shown = seen.z < 0.0 && offset.abs().cmple(middle).all();
    Ok([(middle + offset).extend(-seen.z).into(), is_shown.into()].into_iter().collect())
}

fn is_asking_for(Call { stage, arguments, .. }: Call) -> Answer {
    let input = stage.players.local().and_then(|player| stage.players.input_of(player)).unwrap_or_default();
    give(match arguments[0].as_str() {
        Some("forward") => input.forward > 0.0,
        Some("back") => input.forward < 0.0,
        Some("right") => input.right > 0.0,
        Some("left") => input.right < 0.0,
        Some("jump") => input.jump,
        _ => input.interact,
    })
}
