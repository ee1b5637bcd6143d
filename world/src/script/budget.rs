//! How much work scripts may do. A step is a function call or one turn of a loop.

use std::cell::{Cell, RefCell};
use std::time::Duration;

pub(super) const STEPS_A_CALL: u32 = 200_000;
/// For a handler and all that it sets off.
const STEPS_IN_ALL: u32 = 1_000_000;
/// Steps do not count work inside built-in functions, so processor time is a backstop.
pub(super) const LONGEST_CALL: Duration = Duration::from_millis(250);
/// Reading the clock at every step would cost more than the step.
const STEPS_BETWEEN_LOOKS: u32 = 16;
/// About what a step takes, and what starting a handler takes in steps.
const NANOSECONDS_A_STEP: u64 = 25;
const STEPS_TO_START: u64 = 400;

/// Which outermost handler the time backstop stopped, counting from a snapshot, and how many steps it had left.
pub(crate) type Timeout = (u64, u32);

pub(super) struct Budget {
    own: Cell<u32>,
    shared: Cell<u32>,
    depth: Cell<u32>,
    pub stopwatch: Option<fn() -> Duration>,
    /// The time backstop has stopped this call.
    timed_out: Cell<bool>,
    began: Cell<Duration>,
    spent: Cell<Duration>,
    steps_so_far: Cell<u64>,
    calls: Cell<u64>,
    /// Those that there have been, or in a replay those that there are to be.
    pub timeouts: RefCell<Vec<Timeout>>,
    is_replaying: Cell<bool>,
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
            steps_so_far: Cell::default(),
            calls: Cell::default(),
            timeouts: RefCell::default(),
            is_replaying: Cell::default(),
        }
    }

    pub fn now(&self) -> Duration {
        self.stopwatch.map_or(Duration::ZERO, |read| read())
    }

    pub fn time_or_estimate(&self) -> Duration {
        match self.stopwatch {
            Some(read) => read(),
            None => Duration::from_nanos(self.steps_so_far.get() * NANOSECONDS_A_STEP),
        }
    }

    /// Runs one handler. Also says whether it used up its steps or was the one running when time ran out.
    pub fn within<T>(&self, call: impl FnOnce() -> T) -> (T, bool) {
        let outermost = self.depth.replace(self.depth.get() + 1) == 0;
        if outermost {
            self.calls.update(|calls| calls + 1);
            self.shared.set(STEPS_IN_ALL);
            self.began.set(self.now());
        }
        let callers = self.own.replace(STEPS_A_CALL);
        let result = call();
        let left = self.own.replace(callers);
        let overspent = left == 0 || self.timed_out.take();
        self.steps_so_far.set(self.steps_so_far.get() + STEPS_TO_START + u64::from(STEPS_A_CALL - left));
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
            && self.shared.get() > 0
            && self.is_out_of_time()
        {
            self.shared.set(0);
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

    fn is_out_of_time(&self) -> bool {
        let moment = (self.calls.get(), self.shared.get());
        if self.is_replaying.get() {
            return self.timeouts.borrow().contains(&moment);
        }
        let is_over = self.now().saturating_sub(self.began.get()) > LONGEST_CALL;
        if is_over {
            self.timeouts.borrow_mut().push(moment);
        }
        is_over
    }

    /// Counts from here. A replay gives the timeouts that are to come.
    pub fn restart_timeouts(&self, coming: Option<Vec<Timeout>>) {
        self.calls.set(0);
        self.is_replaying.set(coming.is_some());
        self.timeouts.replace(coming.unwrap_or_default());
    }

    /// Spends all of the running handler's steps.
    pub fn exhaust(&self) {
        self.own.set(0);
    }

    pub fn time_spent(&self) -> Duration {
        self.spent.get()
    }
}
