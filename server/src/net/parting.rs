//! How a connection's task ends: with a goodbye, or parked for the next program in a restart in place.

use std::net::IpAddr;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Frame, Module};
use serde::{Deserialize, Serialize};
use tokio::net::TcpStream;

use super::Shared;
use super::connection::{Claim, Connection, End};
use super::wire::{Stream, Wire, WireState};

/// A connection between two programs, in a restart in place.
#[derive(Serialize, Deserialize)]
pub struct Parked {
    /// Only someone who had finished logging in has one.
    name: Option<String>,
    address: IpAddr,
    wire: WireState,
}

pub fn resume(parked: Parked, stream: std::net::TcpStream, shared: &Shared) -> std::io::Result<()> {
    let mut connection = Connection::new(
        Wire::new(Stream::Left(TcpStream::from_std(stream)?), parked.wire),
        shared.gate.readmit(parked.address),
        shared.clone(),
    );
    if parked.name.is_none() {
        connection.say(message!("server.begin_again"));
    }
    tokio::spawn(connection.run(parked.name.map_or(Claim::Nobody, Claim::Returning)));
    Ok(())
}

impl Connection {
    pub(super) async fn end(mut self, end: End) {
        let is_lost = matches!(end, End::Closed);
        match end {
            End::Moved => return self.play_on(),
            End::Parked if self.wire.is_plain() => return self.park(),
            End::Parked => self.hang_up(message!(if self.can_resume() {
                "server.restarting"
            } else {
                "server.reconnect"
            })),
            End::Stopped if self.can_resume() => self.hang_up(message!("server.stopping")),
            End::Stopped => _ = self.close_with::<()>(message!("server.stopping")),
            End::Closed => self.wire.send(&Frame { close: true, ..Frame::default() }),
        }
        let session = self.session;
        self.outlet.close();
        self.shared
            .host
            .send(move |host| if is_lost { host.disconnect(session) } else { host.suspend(session) });
        self.wire.take().close().await;
    }

    /// Whether the client comes back by itself, with a token, after a link ends with no goodbye.
    fn can_resume(&self) -> bool {
        self.wire.state.terminal.abilities().wants(Module::Resume)
    }

    fn hang_up(&mut self, why: Value) {
        self.send_waiting_frames();
        self.say(why);
        self.wire.hang_up();
    }

    fn send_waiting_frames(&mut self) {
        while let Some(frame) = self.outlet.next_frame() {
            self.name.take_if(|_| frame.close);
            self.wire.send(&frame);
        }
    }

    fn park(mut self) {
        self.send_waiting_frames();
        self.say(message!("server.stay"));
        self.outlet.close();
        let session = self.session;
        self.shared.host.send(move |host| host.suspend(session));
        if self.name.is_none() {
            self.wire.state.forget_input();
        }
        let wire = *self.wire.take();
        let parked = Parked { name: self.name, address: self.pass.address, wire: wire.state };
        if let Stream::Left(stream) = wire.stream
            && let Ok(stream) = stream.into_std()
        {
            _ = self.shared.parked.send((parked, stream));
        }
    }
}
