//! The ways of putting a crowd to work: logging in, back to back, and one command a second each.

use std::net::SocketAddr;
use std::ops::{AddAssign, Range};
use std::time::{Duration, Instant};

use magesoul_tests::{PASSWORD, Server, bot_name};

use crate::crowd::{Ask, Crowd, Heard, ask};
use crate::process::with_cpu_time;

/// So few that the first room is never crowded.
const ENTERING_AT_ONCE: usize = 32;

/// Chooses each client's commands.
pub trait Mind {
    fn next(&mut self, client: usize) -> Ask;

    fn hear(&mut self, _: &Heard) {}
}

impl<F: FnMut(usize) -> Ask> Mind for F {
    fn next(&mut self, client: usize) -> Ask {
        self(client)
    }
}

#[derive(Default)]
pub struct Work {
    pub commands: usize,
    pub bytes: usize,
    time: Duration,
    cpu: Duration,
}

impl Work {
    pub fn rate(&self) -> f64 {
        self.commands as f64 / self.time.as_secs_f64()
    }

    pub fn micros_each(&self) -> f64 {
        crate::report::micros(self.cpu) / self.commands as f64
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Work) {
        self.commands += more.commands;
        self.bytes += more.bytes;
        self.time += more.time;
        self.cpu += more.cpu;
    }
}

impl Crowd {
    /// For the baseline, which has no login.
    pub fn of_strangers(address: SocketAddr, count: usize) -> Crowd {
        let mut crowd = Crowd::new(address);
        for _ in 0..count {
            let client = crowd.connect();
            crowd.send(client, ask("hello", &[""]), Instant::now());
            crowd.settle(|_| {});
        }
        crowd
    }

    /// Connects one client, which types `verb NAME PASSWORD` and then some commands.
    pub fn begin_login(&mut self, verb: &str, character: usize, then: Vec<Ask>) {
        let client = self.connect();
        let line = format!("{verb} {} {PASSWORD}", bot_name(character));
        for step in [Ask::listening_for("your name?"), ask(line, &["Exits:"])].into_iter().chain(then) {
            self.send(client, step, Instant::now());
        }
    }

    pub fn log_in(&mut self, verb: &str, characters: Range<usize>, then: impl Fn(usize) -> Vec<Ask>) {
        let mut entering = Vec::new();
        for character in characters {
            entering.push(self.count());
            self.begin_login(verb, character, then(character));
            while entering.len() >= ENTERING_AT_ONCE {
                self.listen(None, |_| {});
                entering.retain(|&client| self.is_waiting(client));
            }
        }
        self.settle(|_| {});
    }

    /// Each of the first `clients` sends a command as soon as its last is answered.
    pub fn back_to_back(&mut self, server: u32, clients: usize, time: Duration, mut mind: impl Mind) -> Work {
        let began = Instant::now();
        let bytes_before = self.bytes_read;
        let mut commands = 0;
        let ((), cpu) = with_cpu_time(server, || {
            let mut free: Vec<_> = (0..clients).collect();
            while began.elapsed() < time {
                commands += free.len();
                free.drain(..).for_each(|client| self.send(client, mind.next(client), began));
                self.listen(None, |heard| {
                    mind.hear(&heard);
                    free.extend(heard.answers.map(|_| heard.client));
                });
            }
            self.settle(|_| {});
        });
        Work { commands, bytes: self.bytes_read - bytes_before, time: began.elapsed(), cpu }
    }

    /// The clients' commands fall due on whole milliseconds, spread over each second. Returns how long after
    /// that each was answered, so a server that falls behind is charged for the wait.
    pub fn once_a_second(&mut self, mind: &mut impl Mind, go_on: impl Fn(Duration) -> bool) -> Vec<Duration> {
        let began = Instant::now();
        let clients = self.count();
        let mut sent = 0;
        let mut waits = Vec::new();
        let due = |command: usize| began + Duration::from_millis((command * 1000 / clients) as u64);
        let mut is_sending = true;
        while is_sending || self.unanswered > 0 {
            is_sending = is_sending && go_on(began.elapsed());
            while is_sending && due(sent) <= Instant::now() {
                self.send(sent % clients, mind.next(sent % clients), due(sent));
                sent += 1;
            }
            let until = (is_sending || self.unanswered == 0).then(|| due(sent));
            self.listen(until, |heard| {
                waits.extend(heard.answers.map(|due| due.elapsed()));
                mind.hear(&heard);
            });
        }
        waits
    }
}

/// How long each command waited, of one sent every millisecond or so while `work` runs.
pub fn typing_meanwhile<T: Send>(server: &Server, work: impl FnOnce() -> T + Send) -> (Vec<Duration>, T) {
    let mut typist = server.create("Typist");
    typist.run("channel chat off");
    std::thread::scope(|scope| {
        let working = scope.spawn(work);
        let mut waits = Vec::new();
        while waits.is_empty() || !working.is_finished() {
            let began = Instant::now();
            typist.ask("time", "o'clock");
            waits.push(began.elapsed());
            std::thread::sleep(Duration::from_millis(1));
        }
        (waits, working.join().expect("it ends"))
    })
}
