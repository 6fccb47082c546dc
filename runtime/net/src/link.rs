use std::io::{self, ErrorKind};
use std::net::{SocketAddr, UdpSocket};
use std::time::Instant;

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
        // Windows reports here that an earlier packet found nobody.
        let is_news =
            |result: &io::Result<_>| !result.as_ref().is_err_and(|error| error.kind() == ErrorKind::ConnectionReset);
        std::iter::repeat_with(|| self.recv_from(buffer)).take(100).find(is_news)?.ok()
    }
}
