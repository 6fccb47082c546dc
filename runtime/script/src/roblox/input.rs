//! `UserInputService`, over `input`.

use glam::{Vec2, Vec3};
use skidpad_core::classes::{KEYS, PAD_BUTTONS, UserInput, UserInputService};
use skidpad_core::roblox::{EnumItem, key_code};
use skidpad_core::{Class, InstanceId, MemberId, Value};

use super::read_item;
use crate::Runtime;
use crate::library::{Builtin, Call, ValueType, builtin};
use crate::luau::{Outcome, Stack};

/// Its first three are the names of enum items.
#[derive(Clone, Copy)]
pub struct InputObject {
    key: &'static str,
    kind: &'static str,
    state: &'static str,
    position: Vec3,
    delta: Vec3,
}

crate::convert::tags!(InputObject = 31);

fn object(call: Call) -> Result<InputObject, String> {
    call.userdata(1, "an InputObject")
}

pub static INPUT_OBJECT: ValueType = ValueType::of::<InputObject>(
    "InputObject",
    &[
        builtin("keyCode", "EnumItem", "Which key or pad button.", |call| {
            call.give_item(EnumItem::of("KeyCode", object(call)?.key))
        }),
        builtin("userInputType", "EnumItem", "What it came from.", |call| {
            call.give_item(EnumItem::of("UserInputType", object(call)?.kind))
        }),
        builtin("userInputState", "EnumItem", "Whether it began, changed or ended.", |call| {
            call.give_item(EnumItem::of("UserInputState", object(call)?.state))
        }),
        builtin("position", "Vector3", "The pointer, and in Z the wheel's notches.", |call| {
            call.give(object(call)?.position)
        }),
        builtin("delta", "Vector3", "How far the pointer moved.", |call| call.give(object(call)?.delta)),
    ],
    &[],
);

impl Runtime {
    fn pointer(&self, input: InstanceId) -> Vec2 {
        [UserInput::mouseX, UserInput::mouseY].map(|axis| self.tree.borrow().float(input, axis)).into()
    }

    /// Passes on one of `input`'s signals, if a script has asked for the service.
    pub(crate) fn relay_input(
        &self,
        stack: Stack,
        input: InstanceId,
        signal: MemberId,
        arguments: &[Value],
    ) -> Result<(), String> {
        let (relayed, state) = match signal {
            UserInput::inputBegan => (UserInputService::inputBegan, "Begin"),
            UserInput::inputChanged => (UserInputService::inputChanged, "Change"),
            UserInput::inputEnded => (UserInputService::inputEnded, "End"),
            _ => return Ok(()),
        };
        let service = self.tree.borrow().service(Class::UserInputService);
        let Some(heard) = service.and_then(|service| self.signals.borrow().heard(service, relayed)) else {
            return Ok(());
        };
        let (name, moved) = (arguments[0].as_str().unwrap_or_default(), arguments[1].get::<Vec2>().unwrap_or_default());
        let (kind, delta, notches) = match name {
            "mouse" => ("MouseMovement", moved, 0.0),
            "wheel" => ("MouseWheel", Vec2::ZERO, moved.y),
            "mouse1" => ("MouseButton1", moved, 0.0),
            "mouse2" => ("MouseButton2", moved, 0.0),
            "mouse3" => ("MouseButton3", moved, 0.0),
            _ => (if PAD_BUTTONS.contains(&name) { "Gamepad1" } else { "Keyboard" }, moved, 0.0),
        };
        let (key, position) = (key_code(name).unwrap_or("Unknown"), self.pointer(input).extend(notches));
        self.fire(stack, heard, || {
            stack.push_userdata(InputObject { key, kind, state, position, delta: delta.extend(0.0) });
            stack.push_bool(arguments[1] == true.into());
        })
    }
}

fn own_input(call: Call) -> Result<InstanceId, String> {
    call.instance(1, Class::UserInputService)?;
    call.runtime.client_globals.map(|[_, input, _]| input).ok_or_else(|| "is only for client scripts".into())
}

fn ask_input(call: Call, method: MemberId, argument: Option<Value>) -> Outcome {
    let input = own_input(call)?;
    let answer = argument.map(|argument| call.runtime.call_host(call.stack, input, method, &[argument])).transpose()?;
    call.give(answer.is_some_and(|answer| answer.first() == Some(&true.into())))
}

pub static USER_INPUT_SERVICE: &[Builtin] = &[
    builtin("IsKeyDown", "(key: EnumItem) -> boolean", "Whether that `Enum.KeyCode` is held.", |call| {
        let code = read_item(call, 2, "KeyCode")?.name();
        let key = KEYS.iter().find(|key| key_code(key) == Some(code));
        ask_input(call, UserInput::isKeyDown, key.map(|key| Value::Choice(key)))
    }),
    builtin(
        "IsMouseButtonPressed",
        "(button: EnumItem) -> boolean",
        "Whether that `Enum.UserInputType` is held.",
        |call| {
            let button = read_item(call, 2, "UserInputType")?.value();
            ask_input(call, UserInput::isMouseButtonPressed, (button < 3).then(|| f64::from(button + 1).into()))
        },
    ),
    builtin("GetMouseLocation", "() -> Vector2", "Where the pointer is.", |call| {
        call.give(call.runtime.pointer(own_input(call)?))
    }),
    builtin("GetFocusedTextBox", "() -> TextBox?", "The one that is being typed in.", |call| {
        own_input(call)?;
        let tree = call.runtime.tree.borrow();
        let boxes = Vec::from_iter(tree.descendants(tree.game()).filter(|&id| tree.class(id) == Class::TextBox));
        drop(tree);
        let is_focused = |&id: &InstanceId| {
            let answer = call.runtime.call_host(call.stack, id, skidpad_core::classes::TextBox::isFocused, &[]);
            answer.is_ok_and(|answer| answer.first() == Some(&true.into()))
        };
        call.give(boxes.into_iter().find(is_focused))
    }),
];
