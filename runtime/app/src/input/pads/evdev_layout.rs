//! What the axes and buttons of a Linux input device mean.

use std::collections::HashMap;

use evdev::{AbsoluteAxisCode as Abs, KeyCode};
use glam::Vec2;

use super::{PEDAL_DEAD_ZONE, PadState, STICK_DEAD_ZONE, beyond};

/// The share of a wheel's travel that gives full lock. Most turn much further than a game needs.
const WHEEL_LOCK: f32 = 0.4;
const WHEEL_DEAD_ZONE: f32 = 0.005;

#[derive(Clone, Copy)]
pub struct Axis {
    pub min: i32,
    pub max: i32,
    pub value: i32,
}

/// A device as it is at one moment.
#[derive(Clone, Default)]
pub struct Snapshot {
    pub name: String,
    pub axes: HashMap<Abs, Axis>,
    /// Each button that it has, and whether it is down.
    pub buttons: HashMap<KeyCode, bool>,
}

impl Snapshot {
    /// From 0 to 1.
    fn travel(&self, code: Abs) -> Option<f32> {
        let axis = self.axes.get(&code).filter(|axis| axis.max > axis.min)?;
        Some(((f64::from(axis.value) - f64::from(axis.min)) / (f64::from(axis.max) - f64::from(axis.min))) as f32)
    }

    /// From -1 to 1.
    fn centred(&self, code: Abs) -> f32 {
        self.travel(code).map_or(0.0, |travel| 2.0 * travel - 1.0)
    }

    fn is_down(&self, button: KeyCode) -> bool {
        self.buttons.get(&button) == Some(&true)
    }
}

/// Pedals rest at either end of their axis, and some report nothing true until they are first moved.
struct Pedal {
    code: Abs,
    first_reading: Option<f32>,
    rests_at_top: bool,
}

impl Pedal {
    fn new(device: &Snapshot, code: Abs, usually_rests_at_top: bool) -> Self {
        let first_reading = device.travel(code);
        Self {
            code,
            first_reading,
            rests_at_top: usually_rests_at_top || first_reading.is_some_and(|travel| travel > 0.9),
        }
    }

    /// Nothing until it has moved.
    fn pressed(&mut self, device: &Snapshot) -> Option<f32> {
        let travel = device.travel(self.code);
        self.first_reading.take_if(|first| Some(*first) != travel);
        travel
            .filter(|_| self.first_reading.is_none())
            .map(|travel| if self.rests_at_top { 1.0 - travel } else { travel })
    }
}

enum Kind {
    Gamepad { look: [Abs; 2] },
    Wheel { steering: Abs, clutch: Option<Pedal> },
    Joystick { lever: Pedal },
}

pub struct Layout {
    kind: Kind,
    /// The accelerator and the brake.
    pedals: [Pedal; 2],
}

/// Reads `SKIDPAD_PEDALS`: a wheel's accelerator and brake axes, such as `Y,Z`.
pub fn parse_pedals(text: &str) -> Result<[Abs; 2], String> {
    let axis = |name: &str| format!("ABS_{}", name.trim().to_uppercase()).parse().ok();
    let axes = text.split_once(',').and_then(|(accelerator, brake)| Some([axis(accelerator)?, axis(brake)?]));
    axes.ok_or_else(|| format!("SKIDPAD_PEDALS is \"{text}\", but must name two axes, such as Y,Z or Z,RZ"))
}

impl Layout {
    /// Nothing for a touchpad, a motion sensor, or anything else that is not for playing with.
    pub fn of(device: &Snapshot, wheel_pedals: Option<[Abs; 2]>) -> Option<Self> {
        let has = |code| device.axes.contains_key(&code);
        let has_button = |button| device.buttons.contains_key(&button);
        let steering = [Abs::ABS_WHEEL, Abs::ABS_X].into_iter().find(|&code| has(code))?;
        [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER, KeyCode::BTN_GEAR_UP]
            .into_iter()
            .find(|&button| has_button(button))?;

        let has_named_pedals = has(Abs::ABS_GAS) && has(Abs::ABS_BRAKE);
        let codes = if has_named_pedals { [Abs::ABS_GAS, Abs::ABS_BRAKE] } else { [Abs::ABS_RZ, Abs::ABS_Z] };
        let name = device.name.to_lowercase();
        let (kind, codes, inverted) =
            if steering == Abs::ABS_WHEEL || ["wheel", "racing", "driving"].iter().any(|word| name.contains(word)) {
                let usual = if has_named_pedals { codes } else { [Abs::ABS_Z, Abs::ABS_RZ] };
                let codes = wheel_pedals.unwrap_or(usual);
                // The clutch is on whichever of the three pedal axes is left. On a wheel with two, that may be both together.
                let spare = [Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RZ].into_iter().find(|code| !codes.contains(code));
                let clutch = spare.filter(|&code| device.travel(code).is_some_and(|travel| (travel - 0.5).abs() > 0.4));
                (
                    Kind::Wheel { steering, clutch: clutch.map(|code| Pedal::new(device, code, true)) },
                    codes,
                    !has_named_pedals,
                )
            } else if has_button(KeyCode::BTN_SOUTH) && has(Abs::ABS_RX) {
                (Kind::Gamepad { look: [Abs::ABS_RX, Abs::ABS_RY] }, codes, false)
            } else if has_button(KeyCode::BTN_SOUTH) {
                // Without RX and RY, the right stick is on Z and RZ.
                (Kind::Gamepad { look: [Abs::ABS_Z, Abs::ABS_RZ] }, [Abs::ABS_GAS, Abs::ABS_BRAKE], false)
            } else {
                (Kind::Joystick { lever: Pedal::new(device, Abs::ABS_THROTTLE, true) }, codes, false)
            };
        Some(Self { kind, pedals: codes.map(|code| Pedal::new(device, code, inverted)) })
    }

    /// The share of its X axis that gives full steering.
    pub fn lock(&self) -> f64 {
        if matches!(self.kind, Kind::Wheel { .. }) { WHEEL_LOCK.into() } else { 1.0 }
    }

    pub fn read(&mut self, device: &Snapshot) -> PadState {
        let stick = |[x, y]: [Abs; 2]| Vec2::new(device.centred(x), device.centred(y));
        let [accelerate, brake] = self.pedals.each_mut().map(|pedal| pedal.pressed(device).unwrap_or(0.0));
        let or_button = |pedal: f32, button| if pedal == 0.0 && device.is_down(button) { 1.0 } else { pedal };
        let left = stick([Abs::ABS_X, Abs::ABS_Y]);
        let any = |buttons: &[KeyCode]| f32::from(buttons.iter().any(|&button| device.is_down(button)));
        let axes = match &mut self.kind {
            Kind::Gamepad { look } => PadState {
                clutch: any(&[KeyCode::BTN_EAST]),
                shift: any(&[KeyCode::BTN_TR]) - any(&[KeyCode::BTN_TL]),
                rudder: device.centred(Abs::ABS_HAT0X) + any(&[KeyCode::BTN_DPAD_RIGHT])
                    - any(&[KeyCode::BTN_DPAD_LEFT]),
                ..PadState::of_gamepad(
                    left,
                    stick(*look),
                    or_button(accelerate, KeyCode::BTN_TR2),
                    or_button(brake, KeyCode::BTN_TL2),
                )
            },
            Kind::Joystick { lever } => PadState {
                rudder: beyond(STICK_DEAD_ZONE, device.centred(Abs::ABS_RZ)),
                lever: lever.pressed(device),
                ..PadState::of_gamepad(left, Vec2::ZERO, 0.0, 0.0)
            },
            Kind::Wheel { steering, clutch } => PadState {
                right: beyond(WHEEL_DEAD_ZONE, device.centred(*steering) / WHEEL_LOCK),
                clutch: beyond(PEDAL_DEAD_ZONE, clutch.as_mut().and_then(|pedal| pedal.pressed(device)).unwrap_or(0.0)),
                // Most wheels have their paddles as the fifth and sixth buttons.
                shift: any(&[KeyCode::BTN_GEAR_UP, KeyCode::BTN_TOP2])
                    - any(&[KeyCode::BTN_GEAR_DOWN, KeyCode::BTN_PINKIE]),
                ..PadState::of_pedals(accelerate, brake)
            },
        };
        // A wheel's or joystick's first buttons stand for a pad's, and a hat for its d-pad. An Xbox pad's X is `BTN_NORTH`.
        let hat = stick([Abs::ABS_HAT0X, Abs::ABS_HAT0Y]);
        let pressed = [
            any(&[KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER]),
            any(&[KeyCode::BTN_EAST, KeyCode::BTN_THUMB2]),
            any(&[KeyCode::BTN_NORTH, KeyCode::BTN_THUMB]),
            any(&[KeyCode::BTN_WEST, KeyCode::BTN_TOP]),
            any(&[KeyCode::BTN_TL]),
            any(&[KeyCode::BTN_TR]),
            any(&[KeyCode::BTN_SELECT]),
            any(&[KeyCode::BTN_START]),
            any(&[KeyCode::BTN_DPAD_UP]) - hat.y,
            any(&[KeyCode::BTN_DPAD_DOWN]) + hat.y,
            any(&[KeyCode::BTN_DPAD_LEFT]) - hat.x,
            any(&[KeyCode::BTN_DPAD_RIGHT]) + hat.x,
        ];
        let menu_stick = if matches!(self.kind, Kind::Wheel { .. }) { Vec2::ZERO } else { left };
        PadState {
            buttons: super::button_bits(pressed.map(|press| press > 0.5), menu_stick),
            jump: device.is_down(KeyCode::BTN_SOUTH) || device.is_down(KeyCode::BTN_TRIGGER),
            recover: device.is_down(KeyCode::BTN_SELECT) || device.is_down(KeyCode::BTN_TOP),
            // Drivers disagree on which of these two is the left button.
            interact: [KeyCode::BTN_WEST, KeyCode::BTN_NORTH, KeyCode::BTN_THUMB]
                .into_iter()
                .any(|button| device.is_down(button)),
            ..axes
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;

    fn device(name: &str, button: KeyCode, axes: &[(Abs, i32, i32, i32)]) -> Snapshot {
        let axes = axes.iter().map(|&(code, min, max, value)| (code, Axis { min, max, value })).collect();
        Snapshot { name: name.into(), axes, buttons: [(button, false)].into() }
    }

    pub fn gamepad() -> Snapshot {
        let sticks = [Abs::ABS_X, Abs::ABS_Y, Abs::ABS_RX, Abs::ABS_RY].map(|code| (code, -32768, 32767, 900));
        device("Pad", KeyCode::BTN_SOUTH, &[&sticks[..], &[(Abs::ABS_Z, 0, 255, 0), (Abs::ABS_RZ, 0, 255, 0)]].concat())
    }

    pub fn set(device: &mut Snapshot, code: Abs, value: i32) {
        device.axes.get_mut(&code).unwrap().value = value;
    }

    #[test]
    fn a_gamepad_is_analogue_and_still_at_rest() {
        let mut pad = gamepad();
        let mut layout = Layout::of(&pad, None).unwrap();
        assert_eq!(layout.read(&pad), PadState::default());
        set(&mut pad, Abs::ABS_X, -18350);
        set(&mut pad, Abs::ABS_Y, -32768);
        let state = layout.read(&pad);
        assert!((state.right + 0.5).abs() < 0.01 && state.forward == 1.0, "{state:?}");
        set(&mut pad, Abs::ABS_Z, 71);
        pad.buttons.insert(KeyCode::BTN_SOUTH, true);
        let state = layout.read(&pad);
        assert!((state.forward + 0.25).abs() < 0.01 && state.jump, "{state:?}");
    }

    #[test]
    fn pedals_count_from_their_rest_once_they_have_moved() {
        let pedal = |code| (code, 0, 255, 0);
        let mut wheel = device(
            "Racing Wheel",
            KeyCode::BTN_TRIGGER,
            &[(Abs::ABS_X, 0, 1000, 500), pedal(Abs::ABS_Y), pedal(Abs::ABS_Z), pedal(Abs::ABS_RZ)],
        );
        let (mut usual, mut chosen) =
            (Layout::of(&wheel, None).unwrap(), Layout::of(&wheel, parse_pedals("y, z").ok()).unwrap());
        assert_eq!(usual.read(&wheel), PadState::default());
        set(&mut wheel, Abs::ABS_X, 600);
        set(&mut wheel, Abs::ABS_Z, 122);
        let state = usual.read(&wheel);
        assert!((state.right - 0.5).abs() < 0.01 && (state.forward - 0.5).abs() < 0.01, "{state:?}");
        assert_eq!(chosen.read(&wheel).forward, -state.forward);
        assert!(parse_pedals("Y,PEDAL").is_err());

        set(&mut wheel, Abs::ABS_Y, 122);
        set(&mut wheel, Abs::ABS_RZ, 122);
        wheel.buttons.insert(KeyCode::BTN_GEAR_DOWN, true);
        let state = usual.read(&wheel);
        assert!(
            [state.accelerator, state.brake, state.clutch].iter().all(|pedal| (pedal - 0.5).abs() < 0.01),
            "{state:?}"
        );
        assert_eq!((state.forward, state.shift), (0.0, -1.0));
    }

    #[test]
    fn a_touchpad_is_not_a_pad() {
        assert!(Layout::of(&device("Touchpad", KeyCode::BTN_TOUCH, &[(Abs::ABS_X, 0, 999, 0)]), None).is_none());
    }
}
