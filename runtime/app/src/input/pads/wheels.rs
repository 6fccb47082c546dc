//! Which axes the pedals of common wheels are on, under Linux's drivers.

use evdev::AbsoluteAxisCode as Abs;

const LOGITECH: u16 = 0x046d;
const THRUSTMASTER: u16 = 0x044f;
const MOZA: u16 = 0x346e;

pub struct Pedals {
    /// The accelerator, the brake and the clutch.
    pub axes: [Abs; 3],
    pub rest_at_top: bool,
}

/// What the G25, G27 and G29 have, and most others.
pub const USUAL: Pedals = Pedals { axes: [Abs::ABS_Z, Abs::ABS_RZ, Abs::ABS_Y], rest_at_top: true };

/// By USB vendor and product. Nothing where the axes depend on what is plugged into the base, so that the user has to bind them.
pub fn pedals_of(id: (u16, u16)) -> Option<Pedals> {
    let (axes, rest_at_top) = match id {
        // G920, G923 for Xbox, Driving Force GT, and the two MOMOs.
        (LOGITECH, 0xc262 | 0xc26d | 0xc26e | 0xc29a | 0xc295 | 0xca03) => {
            ([Abs::ABS_Y, Abs::ABS_Z, Abs::ABS_RZ], true)
        }
        // G PRO, for PlayStation and for Xbox.
        (LOGITECH, 0xc268 | 0xc272) => ([Abs::ABS_RX, Abs::ABS_RY, Abs::ABS_RZ], false),
        // T150, T248 and TMX.
        (THRUSTMASTER, 0xb677 | 0xb696 | 0xb67f) => ([Abs::ABS_RZ, Abs::ABS_Y, Abs::ABS_THROTTLE], true),
        (MOZA, _) => return None,
        _ => return Some(USUAL),
    };
    Some(Pedals { axes, rest_at_top })
}

/// Whether the table has it, whatever its name.
pub fn is_listed(id: (u16, u16)) -> bool {
    pedals_of(id).is_some_and(|pedals| pedals.axes != USUAL.axes)
}
