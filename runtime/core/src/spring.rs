//! A damped spring, solved exactly. `scripts/Spring.luau` is the same for scripts.

/// A mass on a spring with a damper: m·x″ + c·x′ + k·x = 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Spring {
    /// Above 0.
    pub mass: f32,
    /// Above 0.
    pub stiffness: f32,
    /// 0 or more.
    pub damping: f32,
}

/// Quick, with a slight overshoot.
impl Default for Spring {
    fn default() -> Self {
        Self::from_frequency(14.0, 0.8)
    }
}

impl Spring {
    pub fn new(mass: f32, stiffness: f32, damping: f32) -> Self {
        Self { mass, stiffness, damping }
    }

    /// A unit mass with that natural frequency, in radians a second, and that damping ratio.
    pub fn from_frequency(omega0: f32, zeta: f32) -> Self {
        Self::new(1.0, omega0 * omega0, 2.0 * zeta * omega0)
    }

    pub fn natural_frequency(&self) -> f32 {
        (self.stiffness / self.mass).sqrt()
    }

    /// It swings below 1, and creeps above 1.
    pub fn damping_ratio(&self) -> f32 {
        self.damping / (2.0 * (self.stiffness * self.mass).sqrt())
    }

    /// Where it is `t` seconds after leaving `from` for `to` at the speed `v0`.
    pub fn position(&self, from: f32, to: f32, v0: f32, t: f32) -> f32 {
        (f64::from(to) + self.state(from, to, v0, t).0) as f32
    }

    pub fn velocity(&self, from: f32, to: f32, v0: f32, t: f32) -> f32 {
        self.state(from, to, v0, t).1 as f32
    }

    /// Whether it stays within `tolerance` of `to` from `t` on.
    pub fn is_settled(&self, from: f32, to: f32, v0: f32, t: f32, tolerance: f32) -> bool {
        let ((offset, speed), (decay, square)) = (self.state(from, to, v0, t), self.rates());
        // No later swing goes further than the next one.
        let (pull, excess) = (decay * speed + square * offset, decay * decay - square);
        let rate = excess.abs().sqrt();
        let turn = match excess {
            ..0.0 => (speed * rate).atan2(pull).rem_euclid(std::f64::consts::PI) / rate,
            0.0 => speed / pull,
            _ => (speed * rate / pull).atanh() / rate,
        };
        let peak = if turn > 0.0 && turn.is_finite() { self.advance(offset, speed, turn).0 } else { 0.0 };
        offset.abs().max(peak.abs()) <= f64::from(tolerance)
    }

    /// The rate of decay, and the natural frequency squared.
    fn rates(&self) -> (f64, f64) {
        let mass = f64::from(self.mass);
        (f64::from(self.damping) / (2.0 * mass), f64::from(self.stiffness) / mass)
    }

    fn state(&self, from: f32, to: f32, v0: f32, t: f32) -> (f64, f64) {
        self.advance(f64::from(from) - f64::from(to), v0.into(), t.clamp(0.0, f32::MAX).into())
    }

    fn advance(&self, offset: f64, speed: f64, t: f64) -> (f64, f64) {
        let (decay, square) = self.rates();
        let excess = decay * decay - square;
        let rate = excess.abs().sqrt();
        // The decaying cosine and sine over rate, or their hyperbolic twins in a form that cannot overflow.
        let (even, odd) = if excess < 0.0 {
            let fade = (-decay * t).exp();
            (fade * (rate * t).cos(), fade * (rate * t).sin() / rate)
        } else {
            let (fade, gap) = ((-square / (decay + rate) * t).exp(), -(-2.0 * rate * t).exp_m1());
            (fade * (1.0 - gap / 2.0), fade * if rate == 0.0 { t } else { gap / (2.0 * rate) })
        };
        (offset * even + (speed + decay * offset) * odd, speed * even - (decay * speed + square * offset) * odd)
    }
}
