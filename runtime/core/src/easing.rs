//! The curves of tweens.

use std::f64::consts::{FRAC_PI_2, TAU};

crate::value::choice! {
    /// In the order of Roblox's `EasingStyle`.
    Easing {
        Linear = "linear", Sine = "sine", Back = "back", Quad = "quad", Quart = "quart", Quint = "quint", Bounce = "bounce",
        Elastic = "elastic", Exponential = "exponential", Circular = "circular", Cubic = "cubic"
    }
}

crate::value::choice! {
    /// Which end of a tween is the slow one.
    EasingDirection { In = "in", Out = "out", InOut = "inOut" }
}

impl Easing {
    /// Its [`WORDS`](Self::WORDS), and short forms of two.
    pub const NAMES: &[&str] = &[
        "linear",
        "sine",
        "back",
        "quad",
        "quart",
        "quint",
        "bounce",
        "elastic",
        "exponential",
        "circular",
        "cubic",
        "expo",
        "circ",
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::WORDS.iter().position(|word| word.starts_with(name)).map(|index| Self::ALL[index])
    }

    /// How far a tween has got after `share` of its time.
    pub fn at(self, direction: EasingDirection, share: f64) -> f64 {
        match (direction, share.clamp(0.0, 1.0)) {
            (EasingDirection::In, share) => self.ease_in(share),
            (EasingDirection::Out, share) => 1.0 - self.ease_in(1.0 - share),
            (EasingDirection::InOut, share @ ..0.5) => self.ease_in(2.0 * share) / 2.0,
            (EasingDirection::InOut, share) => 1.0 - self.ease_in(2.0 - 2.0 * share) / 2.0,
        }
    }

    fn ease_in(self, t: f64) -> f64 {
        /// Gives an overshoot of a tenth.
        const BACK: f64 = 1.70158;
        const ELASTIC_PERIOD: f64 = 0.3;
        match self {
            _ if t == 0.0 || t == 1.0 => t,
            Self::Linear => t,
            Self::Quad => t.powi(2),
            Self::Cubic => t.powi(3),
            Self::Quart => t.powi(4),
            Self::Quint => t.powi(5),
            Self::Sine => 1.0 - (t * FRAC_PI_2).cos(),
            Self::Circular => 1.0 - (1.0 - t * t).sqrt(),
            Self::Exponential => (10.0 * (t - 1.0)).exp2(),
            Self::Back => t * t * (t + BACK * (t - 1.0)),
            Self::Elastic => (10.0 * (t - 1.0)).exp2() * ((t - 1.0) * TAU / ELASTIC_PERIOD).cos(),
            Self::Bounce => {
                // Each hop is a parabola, twice as wide as the one before. The last ends at its top.
                let hops = [(0.125, 0.125), (0.5, 0.25), (1.25, 0.5), (2.75, 1.0)];
                let height = |(middle, half): (f64, f64)| half * half - (2.75 * t - middle).powi(2);
                hops.into_iter().map(height).fold(0.0, f64::max)
            }
        }
    }
}
