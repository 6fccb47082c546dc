//! Pads through Linux's evdev.

use std::collections::HashMap;
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use evdev::{AbsoluteAxisCode, Device, FFEffectCode, FFEffectData};
use skidpad_core::classes::SpringCurve;
use skidpad_core::{Diagnostic, InstanceId};

use super::evdev_layout::{Axis, Layout, Snapshot, parse_pedals};
use super::feedback::{Feedback, Uploaded, pull_of, weakened};
use super::{Kind, PadState, Reading};
use crate::input::bindings::{Bindings, WheelSettings};
use crate::session::write_error;

const SCAN_PERIOD: Duration = Duration::from_secs(1);

/// A device that is plugged in.
trait Source: Send {
    /// Fails once it is unplugged.
    fn snapshot(&mut self) -> io::Result<Snapshot>;
    fn plays(&self, kind: FFEffectCode) -> bool;
    fn upload(&mut self, effect: FFEffectData) -> io::Result<Box<dyn Uploaded>>;
}

struct Pad {
    /// Before `source`, so that its effects stop while the device is open.
    feedback: Feedback,
    source: Box<dyn Source>,
    layout: Layout,
    has_refused: bool,
    /// From -1 to 1.
    turn: f64,
    /// It has no spring effect, so SpringEffects are worked out here and sent as a steady force.
    imitates_springs: bool,
}

pub struct Pads {
    /// Opening and closing devices is slow, so another thread looks for new ones.
    found: Receiver<Pad>,
    plugged: Vec<Pad>,
}

impl Pads {
    pub fn new() -> Self {
        let pedals = std::env::var("SKIDPAD_PEDALS").ok().map(|text| parse_pedals(&text));
        let pedals = pedals.and_then(|pedals| pedals.map_err(|why| write_error(Diagnostic::warning(why))).ok());
        let (sender, found) = channel();
        std::thread::spawn(move || {
            let mut scanner = Scanner { seen: HashMap::new(), pedals, sender };
            loop {
                scanner.scan(Path::new("/dev/input"), open);
                std::thread::sleep(SCAN_PERIOD);
            }
        });
        Self { found, plugged: Vec::new() }
    }

    pub fn read(&mut self, bindings: &Bindings) -> Vec<Reading> {
        self.plugged.extend(self.found.try_iter());
        let mut readings = Vec::new();
        self.plugged.retain_mut(|pad| {
            let Ok(device) = pad.source.snapshot() else { return false };
            let (name, inputs) = (device.name.clone(), device.inputs());
            pad.turn = inputs.get("Wheel").or(inputs.get("X")).map_or(0.0, |travel| f64::from(2.0 * travel - 1.0));
            let usual = pad.layout.read(&device.without(|input| bindings.uses(&name, input)), bindings.wheel.lock());
            let has_force_feedback = pad.feedback.is_playing() || pad.imitates_springs;
            readings.push(Reading {
                name,
                kind: pad.layout.kind(),
                inputs,
                usual: PadState { has_force_feedback, ..usual },
            });
            true
        });
        readings
    }

    /// Has each force-feedback device play these effects and that steady force, and nothing else.
    pub fn play(
        &mut self,
        effects: &[(InstanceId, SpringCurve)],
        force: impl FnOnce() -> Option<f64>,
        wheel: WheelSettings,
    ) {
        let (force, strength) = (std::cell::LazyCell::new(force), f64::from(wheel.force.clamp(-1.0, 1.0)));
        for pad in &mut self.plugged {
            let lock = if pad.layout.kind() == Kind::Wheel { wheel.lock().into() } else { 1.0 };
            let [has_springs, has_force] =
                [FFEffectCode::FF_SPRING, FFEffectCode::FF_CONSTANT].map(|kind| pad.source.plays(kind));
            pad.imitates_springs = has_force && !has_springs && !effects.is_empty();
            let pull = pad.imitates_springs.then(|| pull_of(effects, pad.turn / lock));
            let force = if has_force {
                (*force).into_iter().chain(pull).reduce(|tyres, springs| tyres + springs)
            } else {
                None
            };
            let effects = Vec::from_iter(
                effects
                    .iter()
                    .filter(|_| has_springs)
                    .map(|&(effect, curve)| (effect, weakened(curve, strength.abs()))),
            );
            let played =
                pad.feedback.play(&effects, force.map(|force| force.clamp(-1.0, 1.0) * strength), lock, |effect| {
                    pad.source.upload(effect)
                });
            if let Err(why) = played
                && !std::mem::replace(&mut pad.has_refused, true)
            {
                write_error(Diagnostic::warning(format!("a force-feedback device refused an effect: {why}")));
            }
        }
    }
}

struct Scanner {
    /// The inode of each node that has been opened. A device that is plugged in again gets a new one.
    seen: HashMap<PathBuf, u64>,
    pedals: Option<[AbsoluteAxisCode; 2]>,
    sender: Sender<Pad>,
}

impl Scanner {
    fn scan(&mut self, folder: &Path, open: impl Fn(&Path) -> io::Result<Box<dyn Source>>) {
        self.seen.retain(|path, inode| path.metadata().is_ok_and(|now| now.ino() == *inode));
        for entry in folder.read_dir().into_iter().flatten().flatten() {
            let path = entry.path();
            if !entry.file_name().to_string_lossy().starts_with("event") || self.seen.contains_key(&path) {
                continue;
            }
            // A failure is tried again, since permissions arrive a moment after the node does.
            let (Ok(about), Ok(mut source)) = (entry.metadata(), open(&path)) else { continue };
            self.seen.insert(path, about.ino());
            if let Some(layout) = source.snapshot().ok().and_then(|device| Layout::of(&device, self.pedals)) {
                self.sender
                    .send(Pad {
                        feedback: Feedback::default(),
                        source,
                        layout,
                        has_refused: false,
                        turn: 0.0,
                        imitates_springs: false,
                    })
                    .ok();
            }
        }
    }
}

fn open(path: &Path) -> io::Result<Box<dyn Source>> {
    Ok(Box::new(Device::open(path)?))
}

impl Source for Device {
    fn plays(&self, kind: FFEffectCode) -> bool {
        self.supported_ff().is_some_and(|effects| effects.contains(kind))
    }

    fn upload(&mut self, effect: FFEffectData) -> io::Result<Box<dyn Uploaded>> {
        Ok(Box::new(self.upload_ff_effect(effect)?))
    }

    fn snapshot(&mut self) -> io::Result<Snapshot> {
        let held = self.get_key_state()?;
        // A motion sensor has axes too, and they never rest.
        let is_sensor = self.properties().contains(evdev::PropType::ACCELEROMETER);
        let axes = self
            .get_absinfo()?
            .filter(|_| !is_sensor)
            .map(|(code, info)| (code, Axis { min: info.minimum(), max: info.maximum(), value: info.value() }));
        Ok(Snapshot {
            name: self.name().unwrap_or_default().to_owned(),
            id: (self.input_id().vendor(), self.input_id().product()),
            axes: axes.collect(),
            buttons: self
                .supported_keys()
                .iter()
                .flat_map(|keys| keys.iter())
                .map(|key| (key, held.contains(key)))
                .collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::evdev_layout::tests::{gamepad, set};
    use super::*;

    /// A pad with its stick to the right, for as long as its file is there.
    fn open_fake(path: &Path) -> io::Result<Box<dyn Source>> {
        let path = path.to_owned();
        if std::fs::read(&path)? == b"locked" {
            return Err(io::ErrorKind::PermissionDenied.into());
        }
        Ok(Box::new(Fake(path)))
    }

    struct Fake(PathBuf);

    impl Source for Fake {
        fn snapshot(&mut self) -> io::Result<Snapshot> {
            let mut pad = gamepad();
            set(&mut pad, AbsoluteAxisCode::ABS_X, 32767);
            self.0.metadata().map(|_| pad)
        }

        fn plays(&self, _: FFEffectCode) -> bool {
            false
        }

        fn upload(&mut self, _: FFEffectData) -> io::Result<Box<dyn Uploaded>> {
            Err(io::ErrorKind::Unsupported.into())
        }
    }

    #[test]
    fn a_pad_can_be_plugged_in_out_and_in_again() {
        let folder = tempfile::tempdir().unwrap();
        let node = folder.path().join("event7");
        let (sender, found) = channel();
        let (mut scanner, mut pads) =
            (Scanner { seen: HashMap::new(), pedals: None, sender }, Pads { found, plugged: Vec::new() });
        let mut steering = || {
            scanner.scan(folder.path(), open_fake);
            (pads.read(&Bindings::default()).first().map_or(0.0, |pad| pad.usual.right), pads.plugged.len())
        };
        for _ in 0..2 {
            assert_eq!(steering(), (0.0, 0));
            std::fs::write(&node, "locked").unwrap();
            assert_eq!(steering(), (0.0, 0));
            std::fs::write(&node, "").unwrap();
            assert_eq!([steering(), steering()], [(1.0, 1); 2]);
            std::fs::remove_file(&node).unwrap();
        }
    }
}
