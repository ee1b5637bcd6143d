//! A thread that writes frames for a busy world. Writing to sockets is a third of what a crowded game costs.
//!
//! Each frame goes into its own connection's queue at once, so none can be lost or overtaken on the way.

use std::sync::mpsc::{SyncSender, TrySendError, sync_channel};

use magesoul_protocol::Frame;

use super::Outlet;

/// Fewer frames than this are written sooner than another thread could be woken.
const WORTH_WAKING: usize = 8;
/// When this many rounds are waiting, the world writes the next itself.
const MAX_WAITING: usize = 2;

/// There is no thread on a machine with one core.
pub struct Courier(Option<SyncSender<Vec<Outlet>>>);

impl Courier {
    /// The thread ends when this is dropped.
    pub fn start() -> std::io::Result<Courier> {
        if std::thread::available_parallelism().map_or(1, usize::from) == 1 {
            return Ok(Courier(None));
        }
        let (rounds, waiting) = sync_channel::<Vec<Outlet>>(MAX_WAITING);
        let deliver_all = move || {
            for outlet in waiting.into_iter().flatten() {
                outlet.deliver();
            }
        };
        std::thread::Builder::new().name("courier".into()).spawn(deliver_all)?;
        Ok(Courier(Some(rounds)))
    }

    pub fn round(&self, frames: usize) -> Round<'_> {
        let courier = self.0.as_ref().filter(|_| frames >= WORTH_WAKING);
        Round { courier, posted: Vec::with_capacity(courier.map_or(0, |_| frames)) }
    }
}

/// The frames of one turn. They are all on their way once it is dropped, even by a panic.
pub struct Round<'a> {
    courier: Option<&'a SyncSender<Vec<Outlet>>>,
    posted: Vec<Outlet>,
}

impl Round<'_> {
    pub fn send(&mut self, outlet: &Outlet, frame: Frame) {
        if self.courier.is_none() {
            return outlet.send(frame);
        }
        outlet.post(frame);
        self.posted.push(outlet.clone());
    }
}

impl Drop for Round<'_> {
    fn drop(&mut self) {
        let sent = self.courier.map(|courier| courier.try_send(std::mem::take(&mut self.posted)));
        if let Some(Err(TrySendError::Full(outlets) | TrySendError::Disconnected(outlets))) = sent {
            for outlet in outlets {
                outlet.deliver();
            }
        }
    }
}
