//! The sockets of `skidpad serve` and `skidpad join`.

use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr};
use std::rc::Rc;
use std::time::{Duration, Instant};

use skidpad_core::Console;
use skidpad_engine::{Client, Engine, Server};
use skidpad_net::{Invitation, bind};

use crate::Failure;

/// How long a goodbye is given to arrive.
const GOODBYE: Duration = Duration::from_secs(1);

pub fn serve(engine: &mut Engine, address: SocketAddr, password: &str) -> Result<Server, Failure> {
    let socket = bind(address).map_err(|why| format!("cannot listen at {address}: {why}"))?;
    let address = socket.local_addr()?;
    let identity = super::identity::identity_beside(engine.place().store_file())?;
    Ok(Server::with_identity(engine, Box::new(socket), address, password, &identity)?)
}

/// Returns once the server has let the player in.
pub fn join(
    invitation: &Invitation,
    login: [&str; 2],
    console: Rc<dyn Console>,
    is_cancelled: impl Fn() -> bool,
) -> Result<(Client, Engine), Failure> {
    let own = match invitation.address.ip() {
        ip if ip.is_loopback() => ip,
        ip if ip.is_ipv4() => Ipv4Addr::UNSPECIFIED.into(),
        _ => Ipv6Addr::UNSPECIFIED.into(),
    };
    let refusal = |why: &dyn std::fmt::Display| format!("cannot join {}: {why}", invitation.address);
    let socket = bind(SocketAddr::new(own, 0)).map_err(|why| refusal(&why))?;
    let (mut client, mut engine) =
        Client::join(Box::new(socket), invitation, login, console, Instant::now()).map_err(|why| refusal(&why))?;
    while engine.local_player().is_none() {
        client.tick(&mut engine, Instant::now());
        if let Some(why) = client.ending.as_deref().or(is_cancelled().then_some("it was cancelled")) {
            return Err(refusal(&why).into());
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    Ok((client, engine))
}

/// Repeats `close` until it has been heard.
pub fn say_goodbye(mut close: impl FnMut(Instant) -> bool) {
    let deadline = Instant::now() + GOODBYE;
    while !close(Instant::now()) && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(5));
    }
}
