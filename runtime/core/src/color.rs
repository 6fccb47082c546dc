use std::fmt;

/// An sRGB colour, with channels from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color {
    pub r: f32,
    pub g: f32,
    pub b: f32,
    pub a: f32,
}

impl Color {
    pub const fn rgb(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// From three or six hex digits, with or without `#`.
    pub fn from_hex(text: &str) -> Option<Self> {
        let digits: Vec<_> =
            text.strip_prefix('#').unwrap_or(text).chars().map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
        let [r, g, b] = match *digits {
            [r, g, b] => [r, g, b].map(|digit| digit * 17),
            [r, r2, g, g2, b, b2] => [r * 16 + r2, g * 16 + g2, b * 16 + b2],
            _ => return None,
        }
        .map(|channel| channel as f32 / 255.0);
        Some(Self::rgb(r, g, b))
    }

    pub fn to_hex(self) -> String {
        [self.r, self.g, self.b].map(|channel| format!("{:02x}", (channel * 255.0).round() as u8)).concat()
    }

    pub fn to_array(self) -> [f32; 4] {
        [self.r, self.g, self.b, self.a]
    }

    pub fn lerp(self, to: Self, share: f32) -> Self {
        let mix = |from: f32, to: f32| from * (1.0 - share) + to * share;
        Self { r: mix(self.r, to.r), g: mix(self.g, to.g), b: mix(self.b, to.b), a: mix(self.a, to.a) }
    }

    /// Red, green and blue as amounts of light.
    pub fn to_linear(self) -> [f32; 3] {
        [self.r, self.g, self.b].map(|channel| match channel.clamp(0.0, 1.0) {
            dark if dark <= 0.04045 => dark / 12.92,
            bright => ((bright + 0.055) / 1.055).powf(2.4),
        })
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "color({}, {}, {}", self.r, self.g, self.b)?;
        if self.a != 1.0 {
            write!(f, ", {}", self.a)?;
        }
        f.write_str(")")
    }
}
