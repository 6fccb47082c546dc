//! PulseAudio's protocol, which PipeWire speaks too.

use std::error::Error;
use std::io::BufReader;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{self, Command, CommandReply};

use super::Owner;
use crate::RATE;

const FRAME_BYTES: u32 = 8;
/// The server is asked to keep this many frames in hand, which is 50 ms.
const LATENCY: u32 = RATE / 20;
/// A server that asks for nothing in this long has hung.
const PATIENCE: Duration = Duration::from_secs(5);

struct Server {
    socket: BufReader<UnixStream>,
    version: u16,
}

impl Server {
    fn ask<R: CommandReply>(&mut self, command: Command) -> Result<R, protocol::ProtocolError> {
        protocol::write_command_message(self.socket.get_mut(), 0, &command, self.version)?;
        protocol::read_reply_message(&mut self.socket, self.version).map(|(_, reply)| reply)
    }
}

/// Returns once the owner has gone, or with why it cannot go on.
pub fn play(owner: &mut Owner) -> Result<(), Box<dyn Error>> {
    let socket =
        UnixStream::connect(pulseaudio::socket_path_from_env().ok_or("no PulseAudio or PipeWire server is running")?)?;
    socket.set_read_timeout(Some(PATIENCE))?;
    let mut server = Server { socket: BufReader::new(socket), version: protocol::MAX_VERSION };
    let cookie =
        pulseaudio::cookie_path_from_env().and_then(|path| std::fs::read(path).ok()).unwrap_or_else(|| vec![0; 256]);
    let credentials =
        protocol::AuthParams { version: server.version, supports_shm: false, supports_memfd: false, cookie };
    server.version = server.ask::<protocol::AuthReply>(Command::Auth(credentials))?.version.min(server.version);
    let mut about = protocol::Props::new();
    about.set(protocol::Prop::ApplicationName, c"Skidpad");
    server.ask::<protocol::SetClientNameReply>(Command::SetClientName(about))?;
    let stream: protocol::CreatePlaybackStreamReply =
        server.ask(Command::CreatePlaybackStream(protocol::PlaybackStreamParams {
            sample_spec: protocol::SampleSpec {
                format: protocol::SampleFormat::Float32Le,
                channels: 2,
                sample_rate: RATE,
            },
            channel_map: protocol::ChannelMap::stereo(),
            buffer_attr: BufferAttr {
                target_length: LATENCY * FRAME_BYTES,
                minimum_request_length: LATENCY / 5 * FRAME_BYTES,
                ..Default::default()
            },
            flags: StreamFlags { adjust_latency: true, ..Default::default() },
            ..Default::default()
        }))?;

    let (mut output, mut wanted) = (owner.connect(), stream.requested_bytes);
    while owner.is_there() {
        let mut samples = vec![0.0; 2 * (wanted / FRAME_BYTES).min(RATE) as usize];
        if !samples.is_empty() {
            output.fill(&mut samples, 2);
            let bytes = Vec::from_iter(samples.into_iter().flat_map(f32::to_le_bytes));
            protocol::write_memblock(server.socket.get_mut(), stream.channel, &bytes, 0)?;
        }
        wanted = match protocol::read_command_message(&mut server.socket, server.version) {
            Ok((_, Command::Request(request))) => request.length,
            Ok((_, Command::PlaybackStreamKilled(_))) | Err(_) => return Err("the sound server has stopped".into()),
            Ok(_) => 0,
        };
    }
    Ok(())
}
