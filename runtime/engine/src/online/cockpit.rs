//! A driver's controls on their way to the server.

use skidpad_core::classes::VehicleSeat;
use skidpad_core::{InstanceId, Tree};
use skidpad_net::protocol::Cockpit;

use crate::DriverInput;

const FULL: f64 = i8::MAX as f64;

/// Notes whether each button is held now, and counts its presses.
pub fn press<const N: usize>(buttons: &mut [(bool, u8); N], held: [bool; N]) {
    for ((was_down, presses), is_down) in buttons.iter_mut().zip(held) {
        *presses = presses.wrapping_add((is_down && !*was_down).into());
        *was_down = is_down;
    }
}

/// Adds the presses between two reports to `taps`.
pub fn hear_taps<const N: usize>(taps: &mut [bool; N], old: [(bool, u8); N], new: [(bool, u8); N]) {
    for ((tap, old), new) in taps.iter_mut().zip(old).zip(new) {
        *tap |= old.1 != new.1;
    }
}

/// Brings `cockpit` up to date with a VehicleSeat.
pub fn read_seat(cockpit: &mut Cockpit, tree: &Tree, seat: InstanceId) {
    let controls = [
        VehicleSeat::accelerator,
        VehicleSeat::brake,
        VehicleSeat::handbrake,
        VehicleSeat::clutch,
        VehicleSeat::lever,
        VehicleSeat::rudder,
    ];
    cockpit.axes = controls.map(|control| (tree.get(seat, control) * FULL).round() as i8);
    cockpit.steer_is_analog = tree.get(seat, VehicleSeat::steerIsAnalog);
    let shift = tree.get(seat, VehicleSeat::shift);
    press(&mut cockpit.buttons, [shift > 0.0, shift < 0.0, tree.get(seat, VehicleSeat::recover)]);
}

/// With `taps` held too. One pedal alone is left to `forward`, which has it more exactly.
pub fn driver_input(cockpit: &Cockpit, taps: [bool; 3]) -> DriverInput {
    let [accelerator, brake, handbrake, clutch, lever, rudder] = cockpit.axes.map(|axis| f64::from(axis) / FULL);
    let [accelerator, brake] = if accelerator > 0.0 && brake > 0.0 { [accelerator, brake] } else { [0.0; 2] };
    let [up, down, recover] = [0, 1, 2].map(|index| taps[index] || cockpit.buttons[index].0);
    let (shift, lever) = (f64::from(up) - f64::from(down), Some(lever));
    DriverInput {
        accelerator,
        brake,
        handbrake,
        clutch,
        shift,
        rudder,
        lever,
        recover,
        steer_is_analog: cockpit.steer_is_analog,
    }
}
