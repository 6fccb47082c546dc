//! Telemetry as rows of CSV.

use glam::EulerRot;
use skidpad_core::TICK_SECONDS;
use skidpad_engine::Engine;

use super::Instruments;

/// Text for a cell, which a spreadsheet will not take for a formula.
pub fn without_formula(text: &str) -> String {
    let is_risky = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
    if is_risky { format!("'{text}") } else { text.to_owned() }
}

/// Each column's heading, and its cell. With no vehicle, the cells are empty.
pub fn row(engine: &Engine, now: Option<&Instruments>) -> Vec<(String, String)> {
    let mut cells = vec![("time (s)".to_owned(), format!("{:.4}", engine.ticks() as f64 * TICK_SECONDS))];
    let mut add = |heading: &str, value: Option<f32>| {
        let rounded = value.filter(|value| value.is_finite()).map(|value| (f64::from(value) * 1e4).round() / 1e4 + 0.0);
        cells.push((heading.to_owned(), rounded.map(|value| value.to_string()).unwrap_or_default()));
    };
    add("speed (m/s)", now.map(Instruments::speed));
    for (axis, name) in ["x (m)", "y (m)", "z (m)"].into_iter().enumerate() {
        add(name, now.map(|now| now.frame.position[axis]));
    }
    let angles = now.map(|now| { now.frame.rotation }.to_euler(EulerRot::YXZ));
    add("heading (degrees)", angles.map(|(yaw, ..)| -yaw.to_degrees()));
    add("pitch (degrees)", angles.map(|(_, pitch, _)| pitch.to_degrees()));
    add("roll (degrees)", angles.map(|(.., roll)| -roll.to_degrees()));
    add("yaw rate (degrees/s)", now.map(|now| -now.own(now.spin).y.to_degrees()));
    let felt = now.map(|now| now.own(now.acceleration));
    add("forward acceleration (m/s²)", felt.map(|felt| -felt.z));
    add("lateral acceleration (m/s²)", felt.map(|felt| felt.x));
    add("vertical acceleration (m/s²)", felt.map(|felt| felt.y));
    for (index, name) in ["accelerator", "brake", "clutch", "handbrake", "steer"].into_iter().enumerate() {
        add(&format!("{name} (of full)"), now.map(|now| now.controls[index]));
    }
    let motor = now.and_then(|now| now.motor);
    add("gear", motor.map(|motor| motor.gear as f32));
    add("revs (rpm)", motor.map(|motor| motor.rpm));
    add("engine torque (N·m)", motor.map(|motor| motor.torque));
    let corners = now.map(Instruments::corners).unwrap_or_default();
    for (corner, wheel) in ["front left", "front right", "rear left", "rear right"].into_iter().zip(corners) {
        let tyre = wheel.and_then(|wheel| wheel.tyre.as_ref());
        add(&format!("{corner} rim speed (m/s)"), wheel.map(|wheel| wheel.spin * wheel.radius));
        add(&format!("{corner} steering (degrees)"), wheel.map(|wheel| wheel.steer));
        add(&format!("{corner} travel (m)"), wheel.map(|wheel| wheel.travel));
        add(&format!("{corner} load (kN)"), wheel.map(|wheel| wheel.load));
        add(&format!("{corner} slip angle (degrees)"), tyre.map(|tyre| tyre.slip_angle));
        add(&format!("{corner} slip ratio"), tyre.map(|tyre| tyre.slip_ratio));
        add(&format!("{corner} grip used (of the peak)"), tyre.map(|tyre| tyre.grip_used));
    }
    add("rewound (s)", Some(engine.rewound_ticks() as f32 * skidpad_core::DT));
    let material = corners[0].and_then(|wheel| wheel.tyre.as_ref()?.material.as_deref());
    cells.push(("material".into(), without_formula(material.unwrap_or_default())));
    cells.push(("vehicle".into(), without_formula(now.map_or("", |now| &now.name))));
    cells
}
