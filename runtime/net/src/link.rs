use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;

const WSAEMSGSIZE: i32 = 10040;

/// Carries packets, or loses them.
pub trait Link {
    fn send(&mut self, now: Instant, to: SocketAddr, packet: &[u8]);
    /// The length and sender of a packet that is waiting.
    fn receive(&mut self, now: Instant, buffer: &mut [u8]) -> Option<(usize, SocketAddr)>;
}

/// A socket that never waits.
pub fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address)?;
    socket.set_nonblocking(true).map(|()| socket)
}

impl Link for UdpSocket {
    fn send(&mut self, _: Instant, to: SocketAddr, packet: &[u8]) {
        self.send_to(packet, to).ok();
    }

    fn receive(&mut self, _: Instant, buffer: &mut [u8]) -> Option<(usize, SocketAddr)> {
        // Windows reports here that an earlier packet found nobody, or that this one is too long.
        let is_skipped = |error: &io::Error| {
            error.kind() == ErrorKind::ConnectionReset || (cfg!(windows) && error.raw_os_error() == Some(WSAEMSGSIZE))
        };
        let is_news = |result: &io::Result<_>| !result.as_ref().is_err_and(is_skipped);
        std::iter::repeat_with(|| self.recv_from(buffer)).take(100).find(is_news)?.ok()
    }
}
