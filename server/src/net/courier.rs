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

pub struct Courier {
    /// There is no thread on a machine with one core.
    rounds: Option<SyncSender<Vec<Outlet>>>,
    /// With two cores, saving and logins share the second, so an answer that went by courier would only wait longer.
    carries_answers: bool,
}

impl Courier {
    /// The thread ends when this is dropped.
    pub fn start() -> std::io::Result<Courier> {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        if cores == 1 {
            return Ok(Courier { rounds: None, carries_answers: false });
        }
        let (rounds, waiting) = sync_channel::<Vec<Outlet>>(MAX_WAITING);
        let deliver_all = move || {
            for outlet in waiting.into_iter().flatten() {
                outlet.deliver();
            }
        };
        std::thread::Builder::new().name("courier".into()).spawn(deliver_all)?;
        Ok(Courier { rounds: Some(rounds), carries_answers: cores > 2 })
    }

    /// Begins a round for the frames that are about to be sent.
    pub fn round<'f>(&self, frames: impl ExactSizeIterator<Item = &'f Frame>) -> Round<'_> {
        let rendered = Vec::with_capacity(frames.len());
        let to_carry = frames.filter(|frame| self.carries(frame)).count();
        let courier = Some(self).filter(|_| to_carry >= WORTH_WAKING);
        Round { courier, rendered, posted: Vec::with_capacity(courier.map_or(0, |_| to_carry)) }
    }

    fn carries(&self, frame: &Frame) -> bool {
        self.rounds.is_some() && (self.carries_answers || !frame.ready)
    }
}

/// The frames of one turn. They are all on their way once it is dropped, even by a panic.
pub struct Round<'a> {
    courier: Option<&'a Courier>,
    /// This thread writes these, after it has rendered them all, since a system call between two empties the caches.
    rendered: Vec<&'a Outlet>,
    posted: Vec<Outlet>,
}

impl<'a> Round<'a> {
    pub fn send(&mut self, outlet: &'a Outlet, frame: Frame) {
        if self.courier.is_some_and(|courier| courier.carries(&frame)) {
            outlet.post(frame);
            self.posted.push(outlet.clone());
        } else {
            outlet.render(frame);
            self.rendered.push(outlet);
        }
    }
}

impl Drop for Round<'_> {
    fn drop(&mut self) {
        for outlet in &self.rendered {
            outlet.deliver();
        }
        let rounds = self.courier.and_then(|courier| courier.rounds.as_ref());
        let sent = rounds.map(|rounds| rounds.try_send(std::mem::take(&mut self.posted)));
        if let Some(Err(TrySendError::Full(outlets) | TrySendError::Disconnected(outlets))) = sent {
            for outlet in outlets {
                outlet.deliver();
            }
        }
    }
}
