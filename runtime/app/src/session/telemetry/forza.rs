//! Telemetry as the "Dash" packet of Forza's Data Out, which is little-endian with X right, Y up and Z forward.

use glam::{EulerRot, Vec3};
use skidpad_core::TICK_SECONDS;
use skidpad_engine::Engine;

use super::Instruments;
use super::instruments::{Grip, Wheel};

const LENGTH: usize = 311;
/// Degrees Fahrenheit. Tyres have no temperature here, and a dashboard would warn of cold ones.
const WARM: f32 = 180.0;

#[derive(Default)]
struct Packet(Vec<u8>);

impl Packet {
    fn floats(&mut self, values: impl IntoIterator<Item = f32>) {
        self.0.extend(
            values.into_iter().flat_map(|value| if value.is_finite() { value + 0.0 } else { 0.0 }.to_le_bytes()),
        );
    }

    fn integers(&mut self, values: impl IntoIterator<Item = i32>) {
        self.0.extend(values.into_iter().flat_map(i32::to_le_bytes));
    }
}

/// With no vehicle it says that no race is on, which stills a motion rig. `distance` is how far it has been driven.
pub fn packet(engine: &Engine, now: Option<&Instruments>, distance: f32) -> Vec<u8> {
    let (mut packet, seconds) = (Packet::default(), engine.ticks() as f64 * TICK_SECONDS);
    packet.integers([now.is_some().into(), (seconds * 1000.0) as u64 as i32]);
    if let Some(now) = now {
        sled(&mut packet, now);
        dash(&mut packet, now, distance, seconds as f32);
    }
    packet.0.resize(LENGTH, 0);
    packet.0
}

fn mirrored(vector: Vec3) -> [f32; 3] {
    [vector.x, vector.y, -vector.z]
}

fn sled(packet: &mut Packet, now: &Instruments) {
    let (motor, corners) = (now.motor.unwrap_or_default(), now.corners());
    let wheels = |read: fn(&Wheel) -> f32| corners.map(|wheel| wheel.map_or(0.0, read));
    let tyres =
        |read: fn(&Grip) -> f32| corners.map(|wheel| wheel.and_then(|wheel| wheel.tyre.as_ref()).map_or(0.0, read));
    packet.floats([motor.max_rpm, motor.idle_rpm, motor.rpm]);
    packet.floats(mirrored(now.own(now.acceleration)));
    packet.floats(mirrored(now.own(now.velocity)));
    // In a mirror, a turn goes the other way about the axes that are not flipped.
    packet.floats(mirrored(-now.own(now.spin)));
    let (yaw, pitch, roll) = { now.frame.rotation }.to_euler(EulerRot::YXZ);
    packet.floats([-yaw, -pitch, roll]);
    packet.floats(wheels(|wheel| wheel.compression));
    packet.floats(tyres(|tyre| tyre.slip_ratio / tyre.peak_slip_ratio));
    packet.floats(wheels(|wheel| wheel.spin));
    packet.integers(tyres(|tyre| f32::from(tyre.material.as_deref() == Some("kerb"))).map(|is_on| is_on as i32));
    // The depth of puddles.
    packet.floats([0.0; 4]);
    packet.floats(tyres(|tyre| match tyre.material.as_deref() {
        Some("kerb" | "gravel" | "dirt" | "grass") => 0.6,
        _ => 0.0,
    }));
    packet.floats(tyres(|tyre| tyre.slip_angle / tyre.peak_slip_angle));
    packet.floats(tyres(|tyre| tyre.grip_used));
    packet.floats(wheels(|wheel| wheel.travel));
    let drive = match now.motor.map(|motor| motor.front_share) {
        Some(1.0) => 0,
        Some(0.0) => 1,
        _ => 2,
    };
    // Its ordinal, class, performance index, driven wheels and cylinders.
    packet.integers([1, 0, 100, drive, 4]);
}

fn dash(packet: &mut Packet, now: &Instruments, distance: f32, seconds: f32) {
    let motor = now.motor.unwrap_or_default();
    packet.floats(mirrored(now.frame.position));
    packet.floats([now.speed(), motor.torque * motor.rpm * std::f32::consts::TAU / 60.0, motor.torque]);
    packet.floats([WARM; 4]);
    // Boost, fuel, distance, the best, last and present lap, and the race's time.
    packet.floats([0.0, 1.0, distance, 0.0, 0.0, 0.0, seconds]);
    // The lap, in two bytes, and the place in the race.
    packet.0.extend([0, 0, 1]);
    packet.0.extend(now.controls[..4].iter().map(|pedal| (pedal * 255.0).round() as u8));
    let gear = match now.motor.map(|motor| motor.gear) {
        Some(..0) => 0,
        Some(0) => 11,
        gear => gear.unwrap_or(1).min(10) as u8,
    };
    packet.0.extend([gear, (now.controls[4] * 127.0).round() as i8 as u8]);
}
