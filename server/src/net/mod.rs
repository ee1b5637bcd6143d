//! Listeners, and a task for each connection.

mod connection;
mod courier;
mod dialogues;
mod gate;
mod listener;
mod login;
mod mudlet;
mod outlet;
mod pace;
mod parting;
mod proxy;
mod recovering;
mod secrets;
pub mod ssh;
mod tls;
mod waiting;
pub mod web;
mod wire;

use std::sync::Arc;

pub use courier::Courier;
pub use gate::{Gate, household};
pub use listener::{Transport, accept_players, bind};
pub use outlet::Outlet;
pub use parting::{Parked, resume};
pub use tls::Certificates;
use tokio::sync::{mpsc, watch};
pub use wire::Layer;

use crate::host::Handle;
use crate::passwords::Hasher;
use crate::settings::Settings;

/// What every connection is to do.
#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    Serve,
    /// Hand its socket over, for a restart.
    Park,
    Stop,
}

pub type Shared = Arc<Services>;

/// What every connection shares. When the last has let go of it, `parked` closes.
pub struct Services {
    pub host: Handle,
    pub gate: Arc<Gate>,
    pub hasher: Hasher,
    pub settings: Arc<Settings>,
    /// The facts for MUD listings that do not change.
    pub listing: Arc<[(&'static str, String)]>,
    pub web: Option<std::net::SocketAddr>,
    /// Where players with plain telnet run.
    pub world_thread: tokio::runtime::Handle,
    /// Where logins, TLS, SSH, WebSockets and compression run.
    pub network_thread: tokio::runtime::Handle,
    pub phase: watch::Receiver<Phase>,
    pub parked: mpsc::UnboundedSender<(Parked, std::net::TcpStream)>,
}
