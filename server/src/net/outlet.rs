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

    fn render(&mut self, frame: Frame) {
        self.wire.render(&frame);
        self.is_answered |= frame.ready;
        if let Some(prompt) = frame.prompt {
            self.last_prompt = Some((prompt, frame.manner));
        }
    }

    fn needs_its_task(&self) -> bool {
        self.wire.backlog() > 0
            || (self.is_answered && (self.wire.next_input().is_some() || self.wire.is_spent()))
    }
}

impl Tray {
    fn queue(&mut self, frame: Frame) {
        if !self.closed {
            // Most queues never hold a second frame.
            if self.frames.is_empty() {
                self.frames.reserve_exact(1);
            }
            self.frames.push_back(frame);
        }
    }
}

impl Outlet {
    fn tray(&self) -> MutexGuard<'_, Tray> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn send(&self, frame: Frame) {
        self.post(frame);
        self.deliver();
    }

    /// Queues a frame and wakes nobody, so [`Outlet::deliver`] must follow. A task that wakes first finds it too.
    pub(super) fn post(&self, frame: Frame) {
        self.tray().queue(frame);
    }

    /// As [`Outlet::post`], but it turns the frame into bytes at once if it can.
    pub(super) fn render(&self, frame: Frame) {
        let tray = &mut *self.tray();
        match &mut tray.lent {
            Some(loan) if tray.frames.is_empty() && loan.can_write(&frame) => loan.render(frame),
            _ => tray.queue(frame),
        }
    }

    /// Writes what has been posted, as far as a lent wire allows, and leaves the rest to the task.
    pub(super) fn deliver(&self) {
        let tray = &mut *self.tray();
        if let Some(loan) = &mut tray.lent {
            loan.wire.try_to_write();
            while let Some(frame) = tray.frames.pop_front_if(|frame| loan.can_write(frame)) {
                loan.render(frame);
                loan.wire.try_to_write();
            }
        }
        if tray.frames.is_empty() {
            tray.frames = VecDeque::new();
        }
        if (!tray.frames.is_empty() || tray.lent.as_ref().is_some_and(Loan::needs_its_task))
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

    pub(super) fn next_frame(&self) -> Option<Box<Frame>> {
        let frames = &mut self.tray().frames;
        let frame = Box::new(frames.pop_front()?);
        if frames.is_empty() {
            // An idle player keeps no buffer.
            *frames = VecDeque::new();
        }
        Some(frame)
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
