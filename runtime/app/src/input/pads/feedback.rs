//! Force feedback on a wheel or stick: SpringEffects as the kernel's `FF_SPRING`, and the tyres' twist as `FF_CONSTANT`.

use std::io;

use evdev::{FFCondition, FFEffectData, FFEffectKind, FFEnvelope, FFReplay, FFTrigger};
use skidpad_core::InstanceId;
use skidpad_core::classes::{SpringCurve, SpringEffect};

/// Each axis has its own condition, but many wheels give no force unless the effect points along X.
const ALONG_X: u16 = 0x4000;

/// An effect in a device. Dropping it erases it.
pub trait Uploaded: Send {
    fn update(&mut self, data: FFEffectData) -> io::Result<()>;
    fn set_playing(&mut self, is_playing: bool) -> io::Result<()>;
}

impl Uploaded for evdev::FFEffect {
    fn update(&mut self, data: FFEffectData) -> io::Result<()> {
        self.update(data)
    }

    fn set_playing(&mut self, is_playing: bool) -> io::Result<()> {
        if is_playing { self.play(1) } else { self.stop() }
    }
}

struct Playing {
    /// Nothing for the tyres.
    effect: Option<InstanceId>,
    data: FFEffectData,
    /// Nothing if the device refused it, which is not tried again until the effect changes.
    uploaded: Option<Box<dyn Uploaded>>,
}

impl Drop for Playing {
    fn drop(&mut self) {
        self.uploaded.iter_mut().for_each(|uploaded| drop(uploaded.set_playing(false)));
    }
}

#[derive(Default)]
pub struct Feedback(Vec<Playing>);

/// What `curve` does along one axis while the other is centred. `share` is its direction's part on that axis,
/// and `lock` is the share of the axis's travel that counts as 10000.
fn condition(curve: &SpringCurve, share: f64, lock: f64) -> FFCondition {
    let signed = |part: f64| (part.clamp(-1.0, 1.0) * f64::from(i16::MAX)).round() as i16;
    let unsigned = |part: f64| (part.clamp(0.0, 1.0) * f64::from(u16::MAX)).round() as u16;
    let stretch = if share == 0.0 { 0.0 } else { lock / share / SpringEffect::FULL };
    let [left, right] = if share < 0.0 { [1, 0] } else { [0, 1] };
    let coefficient = |side: usize| signed(curve.slopes[side] * share * share / lock);
    let saturation = |side: usize| unsigned(curve.saturations[side] * share.abs() / SpringEffect::FULL);
    FFCondition {
        right_saturation: saturation(right),
        left_saturation: saturation(left),
        right_coefficient: coefficient(right),
        left_coefficient: coefficient(left),
        deadband: unsigned(curve.deadband * stretch.abs()),
        center: signed(curve.center * stretch),
    }
}

fn effect_data(curve: &SpringCurve, lock: f64) -> FFEffectData {
    endless(FFEffectKind::Spring {
        condition: [condition(curve, curve.axis.x, lock), condition(curve, curve.axis.y, 1.0)],
    })
}

/// `force` is from -1 to 1, to the right. A positive level along X pulls to the left.
fn steady_data(force: f64) -> FFEffectData {
    let envelope = FFEnvelope { attack_length: 0, attack_level: 0, fade_length: 0, fade_level: 0 };
    endless(FFEffectKind::Constant { level: (-force * f64::from(i16::MAX)).round() as i16, envelope })
}

/// What SpringEffects do to a wheel, from -1 to 1, as a steady force. `steering` is 1 at full lock to the right.
pub fn pull_of(effects: &[(InstanceId, SpringCurve)], steering: f64) -> f64 {
    let position = glam::DVec2::X * steering * SpringEffect::FULL;
    effects.iter().map(|(_, curve)| curve.force_at(position).x).sum::<f64>() / SpringEffect::FULL
}

pub fn weakened(curve: SpringCurve, share: f64) -> SpringCurve {
    SpringCurve {
        slopes: curve.slopes.map(|slope| slope * share),
        saturations: curve.saturations.map(|most| most * share),
        ..curve
    }
}

fn endless(kind: FFEffectKind) -> FFEffectData {
    FFEffectData {
        direction: ALONG_X,
        trigger: FFTrigger::default(),
        // For ever: the engine ends an effect, since its seconds are simulated ones.
        replay: FFReplay { length: 0, delay: 0 },
        kind,
    }
}

impl Feedback {
    /// Makes the device play exactly `effects`, and any steady `force`. An error is the first refusal.
    pub fn play(
        &mut self,
        effects: &[(InstanceId, SpringCurve)],
        force: Option<f64>,
        lock: f64,
        mut upload: impl FnMut(FFEffectData) -> io::Result<Box<dyn Uploaded>>,
    ) -> io::Result<()> {
        let springs = effects.iter().map(|(effect, curve)| (Some(*effect), effect_data(curve, lock)));
        let effects = Vec::from_iter(springs.chain(force.map(|force| (None, steady_data(force)))));
        self.0.retain(|playing| effects.iter().any(|(effect, _)| *effect == playing.effect));
        let mut outcome = Ok(());
        for (effect, data) in effects {
            let result = match self.0.iter_mut().find(|playing| playing.effect == effect) {
                Some(playing) if playing.data == data => Ok(()),
                Some(Playing { data: sent, uploaded: Some(uploaded), .. }) => {
                    *sent = data;
                    uploaded.update(data)
                }
                _ => {
                    let started = upload(data).and_then(|mut uploaded| uploaded.set_playing(true).map(|()| uploaded));
                    let (uploaded, result) =
                        started.map_or_else(|error| (None, Err(error)), |uploaded| (Some(uploaded), Ok(())));
                    self.0.retain(|playing| playing.effect != effect);
                    self.0.push(Playing { effect, data, uploaded });
                    result
                }
            };
            outcome = outcome.and(result);
        }
        outcome
    }

    /// Whether the device has taken any SpringEffect.
    pub fn is_playing(&self) -> bool {
        self.0.iter().any(|playing| playing.uploaded.is_some() && playing.effect.is_some())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use glam::DVec2;
    use skidpad_core::{Limits, Tree};

    use super::*;

    const CENTRING: SpringCurve =
        SpringCurve { axis: DVec2::X, center: 0.0, deadband: 0.0, slopes: [1.0; 2], saturations: [10000.0; 2] };

    /// The kernel's `ff_condition_effect` for X and then Y, in little-endian hex.
    fn bytes(data: FFEffectData) -> String {
        let FFEffectKind::Spring { condition } = data.kind else { panic!("{data:?} is not a spring") };
        let words = condition.iter().flat_map(|axis| {
            let [right, left, center] =
                [axis.right_coefficient, axis.left_coefficient, axis.center].map(i16::cast_unsigned);
            [axis.right_saturation, axis.left_saturation, right, left, axis.deadband, center]
        });
        words.map(|word| format!("{:04x}", word.swap_bytes())).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn ranges_and_signs_are_the_kernels() {
        let none = "0000 0000 0000 0000 0000 0000";
        assert_eq!(bytes(effect_data(&CENTRING, 1.0)), format!("ffff ffff ff7f ff7f 0000 0000 {none}"));
        let uneven = SpringCurve {
            center: -5000.0,
            deadband: 10000.0,
            slopes: [-1.0, 0.25],
            saturations: [2500.0, 5000.0],
            ..CENTRING
        };
        assert_eq!(bytes(effect_data(&uneven, 1.0)), format!("0080 0040 0020 0180 ffff 00c0 {none}"));
        let reversed = SpringCurve { axis: DVec2::NEG_Y, ..uneven };
        assert_eq!(bytes(effect_data(&reversed, 1.0)), format!("{none} 0040 0080 0180 0020 ffff 0040"));
        // On a wheel whose lock is half its travel, the same steering is half as far and twice as steep.
        assert_eq!(bytes(effect_data(&uneven, 0.5)), format!("0080 0040 0040 0180 0080 00e0 {none}"));
        let data = effect_data(&CENTRING, 1.0);
        assert_eq!((data.direction, data.replay.length), (0x4000, 0));
        assert!(matches!(steady_data(0.5).kind, FFEffectKind::Constant { level: -16384, .. }));
    }

    #[test]
    fn a_spring_as_a_steady_force_pulls_back_to_its_middle() {
        let effect = Tree::new(Limits::default()).game();
        assert_eq!([0.5, -2.0].map(|steering| pull_of(&[(effect, CENTRING)], steering)), [-0.5, 1.0]);
        assert_eq!(pull_of(&[(effect, weakened(CENTRING, 0.5))], 0.5), -0.25);
    }

    struct Fake(Sender<&'static str>);

    impl Uploaded for Fake {
        fn update(&mut self, _: FFEffectData) -> io::Result<()> {
            self.0.send("update").map_err(io::Error::other)
        }

        fn set_playing(&mut self, is_playing: bool) -> io::Result<()> {
            self.0.send(if is_playing { "play" } else { "stop" }).map_err(io::Error::other)
        }
    }

    impl Drop for Fake {
        fn drop(&mut self) {
            self.0.send("erase").unwrap();
        }
    }

    #[test]
    fn an_effect_is_uploaded_updated_and_stopped() {
        let (tree, (sender, log)) = (Tree::new(Limits::default()), channel());
        let (first, second, moved) = (tree.game(), tree.world(), SpringCurve { center: 10.0, ..CENTRING });
        let mut feedback = Feedback::default();
        let mut play = |effects: &[_], has_room: bool| {
            let upload = |_| -> io::Result<Box<dyn Uploaded>> {
                sender.send("upload").unwrap();
                if has_room { Ok(Box::new(Fake(sender.clone()))) } else { Err(io::ErrorKind::StorageFull.into()) }
            };
            let is_taken = feedback.play(effects, None, 1.0, upload).is_ok();
            (log.try_iter().collect::<Vec<_>>().join(" "), is_taken)
        };
        assert_eq!(play(&[(first, CENTRING)], true), ("upload play".into(), true));
        assert_eq!(play(&[(first, CENTRING)], true), (String::new(), true));
        assert_eq!(play(&[(first, moved), (second, moved)], false), ("update upload".into(), false));
        assert_eq!(play(&[(first, moved), (second, moved)], false), (String::new(), true));
        assert_eq!(play(&[], true), ("stop erase".into(), true));
        play(&[(second, moved)], true);
        drop(feedback);
        assert_eq!(log.try_iter().collect::<Vec<_>>(), ["stop", "erase"]);
    }
}
