//! Windows and macOS, through cpal.

use std::error::Error;
use std::sync::mpsc::channel;
use std::time::Duration;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use super::Owner;

/// Returns once the owner has gone, or with why it cannot go on.
pub fn play(owner: &mut Owner) -> Result<(), Box<dyn Error>> {
    let device = cpal::default_host().default_output_device().ok_or("there is no sound device")?;
    let config = device.default_output_config()?.config();
    let (mut output, channels, (sender, faults)) = (owner.connect(), config.channels, channel());
    output.set_rate(config.sample_rate);
    let report = move |fault: cpal::Error| {
        if !matches!(
            fault.kind(),
            cpal::ErrorKind::DeviceChanged | cpal::ErrorKind::Xrun | cpal::ErrorKind::RealtimeDenied
        ) {
            sender.send(fault.to_string()).ok();
        }
    };
    let stream = device.build_output_stream(
        config,
        move |samples: &mut [f32], _: &_| output.fill(samples, channels),
        report,
        None,
    )?;
    stream.play()?;
    while owner.is_there() {
        if let Ok(fault) = faults.recv_timeout(Duration::from_millis(200)) {
            return Err(fault.into());
        }
    }
    Ok(())
}
