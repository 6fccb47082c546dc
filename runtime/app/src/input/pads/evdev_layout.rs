//! What the axes and buttons of a Linux input device mean.

use std::collections::{BTreeMap, HashMap};

use evdev::{AbsoluteAxisCode as Abs, KeyCode};
use glam::Vec2;

use super::{PEDAL_DEAD_ZONE, PadState, STICK_DEAD_ZONE, WHEEL_DEAD_ZONE, beyond, wheels};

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
    /// Its USB vendor and product.
    pub id: (u16, u16),
    pub axes: HashMap<Abs, Axis>,
    /// Each button that it has, and whether it is down.
    pub buttons: HashMap<KeyCode, bool>,
}

/// The names that bindings know axes by. Any other goes by its number.
const AXIS_NAMES: [&str; 11] = ["X", "Y", "Z", "RX", "RY", "RZ", "Throttle", "Rudder", "Wheel", "Gas", "Brake"];

fn axis_name(code: Abs) -> String {
    AXIS_NAMES.get(usize::from(code.0)).map_or_else(|| format!("Axis {}", code.0), |name| (*name).to_owned())
}

fn button_name(code: KeyCode) -> String {
    format!("{}{}", super::BUTTON, code.0)
}

impl Snapshot {
    pub fn inputs(&self) -> BTreeMap<String, f32> {
        let axes = self.axes.keys().filter_map(|&code| Some((axis_name(code), self.travel(code)?)));
        axes.chain(self.buttons.iter().map(|(&code, &is_down)| (button_name(code), is_down.into()))).collect()
    }

    pub fn without(mut self, is_taken: impl Fn(&str) -> bool) -> Self {
        self.axes.retain(|&code, _| !is_taken(&axis_name(code)));
        self.buttons.retain(|&code, _| !is_taken(&button_name(code)));
        self
    }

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
    Gamepad {
        look: [Abs; 2],
    },
    Wheel {
        steering: Abs,
        clutch: Option<Pedal>,
    },
    Joystick {
        lever: Pedal,
    },
    /// Pedals or a shifter, which do nothing until they are bound.
    Accessory,
}

pub struct Layout {
    kind: Kind,
    /// The accelerator and the brake.
    pedals: Option<[Pedal; 2]>,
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
        let steering = [Abs::ABS_WHEEL, Abs::ABS_X].into_iter().find(|&code| has(code));
        let has_buttons = [KeyCode::BTN_SOUTH, KeyCode::BTN_TRIGGER, KeyCode::BTN_GEAR_UP].into_iter().any(has_button);
        let Some(steering) = steering.filter(|_| has_buttons && !super::is_named_like_an_accessory(&device.name))
        else {
            let is_pointer = [KeyCode::BTN_TOUCH, KeyCode::BTN_LEFT, KeyCode::KEY_A].into_iter().any(has_button);
            return (!is_pointer && (has_buttons || !device.axes.is_empty()))
                .then_some(Self { kind: Kind::Accessory, pedals: None });
        };
        let has_named_pedals = has(Abs::ABS_GAS) && has(Abs::ABS_BRAKE);
        let codes = if has_named_pedals { [Abs::ABS_GAS, Abs::ABS_BRAKE] } else { [Abs::ABS_RZ, Abs::ABS_Z] };
        let (kind, codes, inverted) =
            if steering == Abs::ABS_WHEEL || super::is_named_like_a_wheel(&device.name) || wheels::is_listed(device.id)
            {
                let Some(wheels::Pedals { axes, rest_at_top }) =
                    wheels::pedals_of(device.id).or(wheel_pedals.map(|_| wheels::USUAL))
                else {
                    return Some(Self { kind: Kind::Wheel { steering, clutch: None }, pedals: None });
                };
                let codes = wheel_pedals.unwrap_or(if has_named_pedals { codes } else { [axes[0], axes[1]] });
                // The clutch is on whichever of the three pedal axes is left. On a wheel with two, that may be both together.
                let spare = axes.into_iter().rfind(|code| !codes.contains(code));
                let clutch = spare.filter(|&code| device.travel(code).is_some_and(|travel| (travel - 0.5).abs() > 0.4));
                (
                    Kind::Wheel { steering, clutch: clutch.map(|code| Pedal::new(device, code, rest_at_top)) },
                    codes,
                    rest_at_top && !has_named_pedals,
                )
            } else if has_button(KeyCode::BTN_SOUTH) && has(Abs::ABS_RX) {
                (Kind::Gamepad { look: [Abs::ABS_RX, Abs::ABS_RY] }, codes, false)
            } else if has_button(KeyCode::BTN_SOUTH) {
                // Without RX and RY, the right stick is on Z and RZ.
                (Kind::Gamepad { look: [Abs::ABS_Z, Abs::ABS_RZ] }, [Abs::ABS_GAS, Abs::ABS_BRAKE], false)
            } else {
                (Kind::Joystick { lever: Pedal::new(device, Abs::ABS_THROTTLE, true) }, codes, false)
            };
        Some(Self { kind, pedals: Some(codes.map(|code| Pedal::new(device, code, inverted))) })
    }

    pub fn kind(&self) -> super::Kind {
        match self.kind {
            Kind::Gamepad { .. } => super::Kind::Gamepad,
            Kind::Wheel { .. } => super::Kind::Wheel,
            _ => super::Kind::Other,
        }
    }

    /// `lock` is the share of a wheel's travel that gives full steering.
    pub fn read(&mut self, device: &Snapshot, lock: f32) -> PadState {
        let stick = |[x, y]: [Abs; 2]| Vec2::new(device.centred(x), device.centred(y));
        let [accelerate, brake] = self
            .pedals
            .as_mut()
            .map_or([0.0; 2], |pedals| pedals.each_mut().map(|pedal| pedal.pressed(device).unwrap_or(0.0)));
        let or_button = |pedal: f32, button| if pedal == 0.0 && device.is_down(button) { 1.0 } else { pedal };
        let left = stick([Abs::ABS_X, Abs::ABS_Y]);
        let any = |buttons: &[KeyCode]| f32::from(buttons.iter().any(|&button| device.is_down(button)));
        let axes = match &mut self.kind {
            Kind::Accessory => return PadState::default(),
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
                right: beyond(WHEEL_DEAD_ZONE, device.centred(*steering) / lock),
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
        Snapshot { name: name.into(), id: (0, 0), axes, buttons: [(button, false)].into() }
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
        assert_eq!(layout.read(&pad, 0.4), PadState::default());
        set(&mut pad, Abs::ABS_X, -18350);
        set(&mut pad, Abs::ABS_Y, -32768);
        let state = layout.read(&pad, 0.4);
        assert!((state.right + 0.5).abs() < 0.01 && state.forward == 1.0, "{state:?}");
        set(&mut pad, Abs::ABS_Z, 71);
        pad.buttons.insert(KeyCode::BTN_SOUTH, true);
        let state = layout.read(&pad, 0.4);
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
        assert_eq!(usual.read(&wheel, 0.4), PadState::default());
        set(&mut wheel, Abs::ABS_X, 600);
        set(&mut wheel, Abs::ABS_Z, 122);
        let state = usual.read(&wheel, 0.4);
        assert!((state.right - 0.5).abs() < 0.01 && (state.forward - 0.5).abs() < 0.01, "{state:?}");
        assert_eq!(chosen.read(&wheel, 0.4).forward, -state.forward);
        assert!(parse_pedals("Y,PEDAL").is_err());

        set(&mut wheel, Abs::ABS_Y, 122);
        set(&mut wheel, Abs::ABS_RZ, 122);
        wheel.buttons.insert(KeyCode::BTN_GEAR_DOWN, true);
        let state = usual.read(&wheel, 0.4);
        assert!(
            [state.accelerator, state.brake, state.clutch].iter().all(|pedal| (pedal - 0.5).abs() < 0.01),
            "{state:?}"
        );
        assert_eq!((state.forward, state.shift), (0.0, -1.0));
    }

    /// From the tables of the wheels' drivers and of the Oversteer project, and not from hardware.
    #[test]
    fn each_common_wheel_has_its_own_pedals() {
        let (y, z, rx, ry, rz) = (Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RX, Abs::ABS_RY, Abs::ABS_RZ);
        let wheels = [
            ("Logitech G29 Driving Force Racing Wheel", (0x046d, 0xc24f), [z, rz, y], 255),
            ("Logitech G920 Driving Force Racing Wheel", (0x046d, 0xc262), [y, z, rz], 255),
            ("Logitech MOMO Force", (0x046d, 0xc295), [y, z, rz], 255),
            ("Logitech PRO Racing Wheel", (0x046d, 0xc272), [rx, ry, rz], 0),
            ("Thrustmaster T150RS", (0x044f, 0xb677), [rz, y, Abs::ABS_THROTTLE], 255),
        ];
        for (name, id, pedals, rest) in wheels {
            let axes = [&[(Abs::ABS_X, 0, 1000, 500)], &pedals.map(|code| (code, 0, 255, rest))[..]].concat();
            for (index, code) in pedals.into_iter().enumerate() {
                let mut wheel = Snapshot { id, ..device(name, KeyCode::BTN_TRIGGER, &axes) };
                let mut layout = Layout::of(&wheel, None).unwrap();
                assert_eq!(layout.read(&wheel, 0.4), PadState::default(), "{name}");
                set(&mut wheel, code, 255 - rest);
                let state = layout.read(&wheel, 0.4);
                assert_eq!(
                    [state.accelerator, state.brake, state.clutch],
                    [0, 1, 2].map(|pedal| f32::from(pedal == index)),
                    "{name}"
                );
            }
        }
    }

    #[test]
    fn a_direct_drive_base_is_a_wheel_and_loose_pedals_wait_to_be_bound() {
        let axes = [(Abs::ABS_X, 0, 1000, 600), (Abs::ABS_Y, 0, 255, 0), (Abs::ABS_Z, 0, 255, 0)];
        let base = Snapshot { id: (0x346e, 2), ..device("Gudsen MOZA R9 Base", KeyCode::BTN_TRIGGER, &axes) };
        let state = Layout::of(&base, None).unwrap().read(&base, 0.4);
        assert!((state.right - 0.5).abs() < 0.01 && state.forward == 0.0, "{state:?}");
        let pedals = device("Sim Pedals", KeyCode::BTN_TRIGGER, &axes);
        assert_eq!(Layout::of(&pedals, None).unwrap().read(&pedals, 0.4), PadState::default());
        assert_eq!(
            pedals.without(|input| input == "Y").inputs().into_keys().collect::<Vec<_>>(),
            ["Button 288", "X", "Z"]
        );
    }

    #[test]
    fn a_touchpad_is_not_a_pad() {
        assert!(Layout::of(&device("Touchpad", KeyCode::BTN_TOUCH, &[(Abs::ABS_X, 0, 999, 0)]), None).is_none());
    }
}
