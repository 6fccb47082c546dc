//! The mix as a WAV file, made as fast or as slowly as it is asked for.

use std::fs::File;
use std::io::BufWriter;
use std::path::Path;

use crate::{Mixer, Output, RATE, Soundscape};

/// A WAV file counts its bytes in 32 bits.
const MOST_SAMPLES: u32 = u32::MAX / 2 - 4 * RATE;

pub struct WavFile {
    mixer: Mixer,
    output: Output,
    writer: hound::WavWriter<BufWriter<File>>,
}

impl WavFile {
    /// It is 16-bit stereo at [`RATE`].
    pub fn create(path: &Path) -> Result<Self, String> {
        let spec = hound::WavSpec {
            channels: 2,
            sample_rate: RATE,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let ((mixer, output), writer) =
            (Mixer::new(), hound::WavWriter::create(path, spec).map_err(|why| why.to_string())?);
        Ok(Self { mixer, output, writer })
    }

    /// Adds that many frames of it, which are at most a second.
    pub fn add(&mut self, scape: &Soundscape, frames: usize) -> Result<(), String> {
        if self.writer.len() > MOST_SAMPLES {
            return Err("a WAV file holds only six hours".into());
        }
        let mut samples = vec![0.0; 2 * frames];
        self.mixer.play(scape);
        self.output.fill(&mut samples, 2);
        let write = |sample: f32| self.writer.write_sample((sample * f32::from(i16::MAX)).round() as i16);
        samples.into_iter().try_for_each(write).map_err(|why| why.to_string())
    }

    pub fn finish(self) -> Result<(), String> {
        self.writer.finalize().map_err(|why| why.to_string())
    }
}
