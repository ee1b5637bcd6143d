//! How frames get from the world to one connection.
//!
//! They queue, and the connection's task is woken. A task on the world's own thread may instead leave its wire here
//! while it sleeps. The world then writes routine frames itself, and wakes the task only if it has more to do.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use magesoul_protocol::{Frame, Manner, Prompt};

use super::wire::Wire;

#[derive(Clone, Default)]
pub struct Outlet(Arc<Mutex<Tray>>);

#[derive(Default)]
struct Tray {
    frames: VecDeque<Frame>,
    sleeper: Option<Waker>,
    lent: Option<Loan>,
    closed: bool,
}

/// A wire, and what its task must know of the frames written to it meanwhile.
pub(super) struct Loan {
    pub wire: Box<Wire>,
    pub last_prompt: Option<(Prompt, Manner)>,
    pub is_answered: bool,
}

impl Loan {
    fn can_write(&self, frame: &Frame) -> bool {
        let is_routine = !frame.close && !frame.unfinished && frame.dialogue.is_none() && frame.commands <= 1;
        is_routine && self.wire.backlog() == 0
    }

    /// Says whether the task now has something to do.
    fn write(&mut self, frame: Frame) -> bool {
        self.wire.send(&frame);
        self.is_answered |= frame.ready;
        if let Some(prompt) = frame.prompt {
            self.last_prompt = Some((prompt, frame.manner));
        }
        self.wire.backlog() > 0 || (frame.ready && (self.wire.next_input().is_some() || self.wire.is_spent()))
    }
}

impl Outlet {
    fn tray(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, frame: Frame) {
        let tray = &mut *self.tray();
        let has_work = match &mut tray.lent {
            Some(loan) if tray.frames.is_empty() && loan.can_write(&frame) => loan.write(frame),
            _ if tray.closed => false,
            _ => {
                tray.frames.push_back(frame);
                true
            }
        };
        if has_work && let Some(sleeper) = tray.sleeper.take() {
            sleeper.wake();
        }
    }

    /// Queues a frame and wakes nobody, so [`Outlet::deliver`] must follow. A task that wakes first finds it too.
    pub(super) fn post(&self, frame: Frame) {
        let mut tray = self.tray();
        if !tray.closed {
            // Most queues never hold a second frame.
            if tray.frames.is_empty() {
                tray.frames.reserve_exact(1);
            }
            tray.frames.push_back(frame);
        }
    }

    /// Writes what has been posted, as far as a lent wire allows, and leaves the rest to the task.
    pub(super) fn deliver(&self) {
        let tray = &mut *self.tray();
        let mut has_work = false;
        while let Some(loan) = &mut tray.lent
            && let Some(frame) = tray.frames.pop_front_if(|frame| loan.can_write(frame))
        {
            has_work |= loan.write(frame);
        }
        if tray.frames.is_empty() {
            tray.frames = VecDeque::new();
        }
        if (has_work || !tray.frames.is_empty())
            && let Some(sleeper) = tray.sleeper.take()
        {
            sleeper.wake();
        }
    }

    pub fn is_closed(&self) -> bool {
        self.tray().closed
    }

    pub(super) fn close(&self) {
        *self.tray() = Tray { closed: true, ..Tray::default() };
    }

    pub(super) fn next_frame(&self) -> Option<Frame> {
        let frames = &mut self.tray().frames;
        let frame = frames.pop_front();
        if frames.is_empty() {
            // An idle player keeps no buffer.
            *frames = VecDeque::new();
        }
        frame
    }

    pub(super) fn sleep(&self, waker: &Waker, lent: Option<Box<Wire>>) {
        let mut tray = self.tray();
        tray.lent = lent.map(|wire| Loan { wire, last_prompt: None, is_answered: false });
        match &tray.sleeper {
            _ if !tray.frames.is_empty() => waker.wake_by_ref(),
            Some(known) if known.will_wake(waker) => {}
            _ => tray.sleeper = Some(waker.clone()),
        }
    }

    pub(super) fn take_back(&self) -> Option<Loan> {
        self.tray().lent.take()
    }
}
