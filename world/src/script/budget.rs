//! How much work scripts may do. A step is a function call or one turn of a loop.

use std::cell::Cell;
use std::time::Duration;

pub(super) const STEPS_A_CALL: u32 = 200_000;
/// For a handler and all that it sets off.
const STEPS_IN_ALL: u32 = 1_000_000;
/// Steps do not count work inside built-in functions, so processor time is a backstop.
pub(super) const LONGEST_CALL: Duration = Duration::from_millis(250);
/// Reading the clock at every step would cost more than the step.
const STEPS_BETWEEN_LOOKS: u32 = 16;

pub(super) struct Budget {
    own: Cell<u32>,
    shared: Cell<u32>,
    depth: Cell<u32>,
    pub stopwatch: Option<fn() -> Duration>,
    /// The time backstop has stopped this call.
    timed_out: Cell<bool>,
    began: Cell<Duration>,
    spent: Cell<Duration>,
}

impl Budget {
    pub fn new(stopwatch: Option<fn() -> Duration>) -> Budget {
        Budget {
            own: Cell::new(STEPS_A_CALL),
            shared: Cell::new(STEPS_IN_ALL),
            depth: Cell::new(0),
            stopwatch,
            timed_out: Cell::new(false),
            began: Cell::default(),
            spent: Cell::default(),
        }
    }

    pub fn now(&self) -> Duration {
        self.stopwatch.map_or(Duration::ZERO, |read| read())
    }

    /// Runs one handler. Also says whether it used up its steps or was the one running when time ran out.
    pub fn within<T>(&self, call: impl FnOnce() -> T) -> (T, bool) {
        let outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if outermost {
            self.shared.set(STEPS_IN_ALL);
            self.began.set(self.now());
        }
        let callers = self.own.replace(STEPS_A_CALL);
        let result = call();
        let overspent = self.own.replace(callers) == 0 || self.timed_out.take();
        self.depth.set(self.depth.get() - 1);
        if outermost {
            self.spent.set(self.spent.get() + self.now().saturating_sub(self.began.get()));
        }
        (result, overspent)
    }

    /// It goes on failing once spent, so that `pcall` cannot carry on.
    pub fn step(&self) -> mlua::Result<()> {
        if self.depth.get() == 0 {
            return Ok(());
        }
        if self.own.get().is_multiple_of(STEPS_BETWEEN_LOOKS)
            && self.now().saturating_sub(self.began.get()) > LONGEST_CALL
            && self.shared.replace(0) > 0
        {
            self.timed_out.set(true);
        }
        match (self.own.get().checked_sub(1), self.shared.get().checked_sub(1)) {
            (Some(own), Some(shared)) => {
                self.own.set(own);
                self.shared.set(shared);
                Ok(())
            }
            (None, _) => Err(mlua::Error::runtime(format!("it ran for more than {STEPS_A_CALL} steps"))),
            (_, None) => Err(mlua::Error::runtime("it and the handlers around it ran for too long")),
        }
    }

    /// Spends all of the running handler's steps.
    pub fn exhaust(&self) {
        self.own.set(0);
    }

    pub fn time_spent(&self) -> Duration {
        self.spent.get()
    }
}
