//! WAV, Ogg Vorbis, MP3 and FLAC files.

use std::sync::Arc;

use skidpad_core::classes::Sound;
use skidpad_core::mesh::Clip;
use symphonia::core::codecs::CodecParameters;
use symphonia::core::errors::Error;
use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use super::Loader;

pub const LOADER: Loader = Loader {
    noun: "sound",
    stand_in: "it is silent",
    properties: &[Sound::soundId.id],
    extensions: &["wav", "ogg", "mp3", "flac"],
    companions: &[],
    most_bytes: 64 << 20,
    load: |reader, path| Ok(Arc::new(decode(reader.file(path)?)?)),
};

/// Ten minutes at 48 kHz.
const MOST_FRAMES: usize = 28_800_000;

fn decode(bytes: Vec<u8>) -> Result<Clip, String> {
    let unreadable = |why: Error| format!("it is damaged, or not a kind of sound that can be read ({why})");
    let too_long = || format!("it is longer than {MOST_FRAMES} samples, which is ten minutes at 48 kHz");
    let stream = MediaSourceStream::new(Box::new(std::io::Cursor::new(bytes)), Default::default());
    let probed =
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
    let mut file = probed.map_err(unreadable)?;
    let track = file.default_track(TrackType::Audio).cloned().ok_or("it has no sound in it")?;
    let Some(CodecParameters::Audio(codec)) = &track.codec_params else { return Err("it has no sound in it".into()) };
    // A WAV file that was written as a stream claims the greatest length that it can.
    if track.num_frames.is_some_and(|count| (MOST_FRAMES as u64..1 << 28).contains(&count)) {
        return Err(too_long());
    }
    let mut decoder =
        symphonia::default::get_codecs().make_audio_decoder(codec, &Default::default()).map_err(unreadable)?;
    let (mut frames, mut samples, mut rate) = (Vec::new(), Vec::<i16>::new(), 0);
    loop {
        let packet = match file.next_packet() {
            Ok(Some(packet)) if packet.track_id == track.id => packet,
            Ok(Some(_)) => continue,
            Err(Error::IoError(_)) if !frames.is_empty() && track.num_frames.is_none_or(|count| count >= 1 << 28) => {
                break;
            }
            Ok(None) => break,
            Err(why) => return Err(unreadable(why)),
        };
        let decoded = decoder.decode(&packet).map_err(unreadable)?;
        decoded.copy_to_vec_interleaved(&mut samples);
        rate = decoded.spec().rate();
        frames.extend(samples.chunks_exact(decoded.num_planes().max(1)).map(to_stereo));
        if frames.len() > MOST_FRAMES {
            return Err(too_long());
        }
    }
    if frames.is_empty() || rate == 0 { Err("it is empty".into()) } else { Ok(Clip { rate, frames: frames.into() }) }
}

/// Channels past the first two go to both ears.
fn to_stereo(channels: &[i16]) -> [i16; 2] {
    match *channels {
        [left, right, ref others @ ..] => {
            let shared = others.iter().map(|&sample| i32::from(sample)).sum::<i32>() / 2;
            [left, right].map(|own| ((i32::from(own) + shared) * 2 / channels.len() as i32) as i16)
        }
        _ => [channels[0]; 2],
    }
}
