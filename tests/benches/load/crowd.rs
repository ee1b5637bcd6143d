//! Many clients on one thread, each with one command at a time whose reply is checked.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::os::fd::{AsRawFd, OwnedFd};
use std::time::{Duration, Instant};

use magesoul_tests::PATIENCE;
use memchr::memmem;
use mio::unix::SourceFd;
use mio::{Events, Interest, Poll, Token};
use rustix::time::{Itimerspec, TimerfdClockId, TimerfdFlags, TimerfdTimerFlags};

use crate::terminal::Terminal;

const ALARM: Token = Token(usize::MAX);

/// A line, and the texts of which its reply must hold one.
#[derive(Clone)]
pub struct Ask {
    line: String,
    answers: Vec<String>,
}

pub fn ask(line: impl AsRef<str>, answers: &[&str]) -> Ask {
    Ask { line: format!("{}\r\n", line.as_ref()), answers: answers.iter().map(|&it| it.to_owned()).collect() }
}

impl Ask {
    /// Sends nothing, and waits for some text.
    pub fn listening_for(text: &str) -> Ask {
        Ask { line: String::new(), answers: vec![text.to_owned()] }
    }
}

pub fn has(text: &[u8], wanted: &str) -> bool {
    memmem::find(text, wanted.as_bytes()).is_some()
}

struct Member {
    terminal: Terminal,
    /// The first has been sent.
    asked: VecDeque<(Ask, Instant)>,
    /// The last text that answered nothing, to explain a failure.
    stray: Vec<u8>,
}

/// One text that a client was sent.
pub struct Heard<'a> {
    pub client: usize,
    pub text: &'a [u8],
    /// If it answers a command, when that was due.
    pub answers: Option<Instant>,
}

pub struct Crowd {
    address: SocketAddr,
    pub wants_compression: bool,
    members: Vec<Member>,
    poll: Poll,
    events: Events,
    /// Finer than the poll's own time-out.
    alarm: OwnedFd,
    buffer: Vec<u8>,
    last_reply: Instant,
    pub unanswered: usize,
    pub bytes_read: usize,
}

impl Crowd {
    pub fn new(address: SocketAddr) -> Crowd {
        let poll = Poll::new().expect("a poll");
        let alarm =
            rustix::time::timerfd_create(TimerfdClockId::Monotonic, TimerfdFlags::CLOEXEC).expect("a timer");
        poll.registry()
            .register(&mut SourceFd(&alarm.as_raw_fd()), ALARM, Interest::READABLE)
            .expect("it is new");
        Crowd {
            address,
            wants_compression: false,
            members: Vec::new(),
            poll,
            events: Events::with_capacity(256),
            alarm,
            buffer: vec![0; 64 << 10],
            last_reply: Instant::now(),
            unanswered: 0,
            bytes_read: 0,
        }
    }

    pub fn count(&self) -> usize {
        self.members.len()
    }

    pub fn is_compressed(&self) -> bool {
        self.members.iter().all(|member| member.terminal.is_compressed())
    }

    /// Returns the new client's number.
    pub fn connect(&mut self) -> usize {
        let stream = std::net::TcpStream::connect(self.address).expect("the server listens");
        stream.set_nodelay(true).and(stream.set_nonblocking(true)).expect("it is open");
        let mut stream = mio::net::TcpStream::from_std(stream);
        let client = self.members.len();
        self.poll.registry().register(&mut stream, Token(client), Interest::READABLE).expect("it is new");
        let terminal = Terminal::new(stream, self.wants_compression);
        self.members.push(Member { terminal, asked: VecDeque::new(), stray: Vec::new() });
        client
    }

    /// It is sent once the client's earlier commands are answered.
    pub fn send(&mut self, client: usize, ask: Ask, due: Instant) {
        let member = &mut self.members[client];
        if member.asked.is_empty() {
            member.terminal.send(ask.line.as_bytes());
        }
        if self.unanswered == 0 {
            self.last_reply = Instant::now();
        }
        member.asked.push_back((ask, due));
        self.unanswered += 1;
    }

    pub fn is_waiting(&self, client: usize) -> bool {
        !self.members[client].asked.is_empty()
    }

    /// Waits until something is read, or at most until the moment given.
    pub fn listen(&mut self, until: Option<Instant>, mut hear: impl FnMut(Heard)) {
        let wait = until.map(|until| until.saturating_duration_since(Instant::now()));
        if let Some(Ok(it_value)) = wait.filter(|wait| !wait.is_zero()).map(Duration::try_into) {
            let once = Itimerspec { it_interval: Default::default(), it_value };
            rustix::time::timerfd_settime(&self.alarm, TimerfdTimerFlags::empty(), &once).expect("it is set");
        }
        _ = self.poll.poll(&mut self.events, wait.filter(Duration::is_zero).or(Some(PATIENCE)));
        let before = self.unanswered;
        for Token(client) in self.events.iter().map(|event| event.token()).filter(|&token| token != ALARM) {
            let Member { terminal, asked, stray } = &mut self.members[client];
            let waiting = asked.len();
            terminal.read(&mut self.buffer, &mut |text| {
                let fits = |(ask, _): &mut (Ask, Instant)| ask.answers.iter().any(|answer| has(text, answer));
                let answers = asked.pop_front_if(fits).map(|(_, due)| due);
                if answers.is_none() && !asked.is_empty() {
                    text.clone_into(stray);
                }
                self.bytes_read += text.len();
                hear(Heard { client, text, answers });
            });
            self.unanswered -= waiting - asked.len();
            if let Some((next, _)) = asked.front().filter(|_| asked.len() < waiting) {
                terminal.send(next.line.as_bytes());
            }
        }
        if self.unanswered < before {
            self.last_reply = Instant::now();
        } else if self.last_reply.elapsed() >= PATIENCE {
            self.blame();
        }
    }

    /// Waits for every reply.
    pub fn settle(&mut self, mut hear: impl FnMut(Heard)) {
        while self.unanswered > 0 {
            self.listen(None, &mut hear);
        }
    }

    fn blame(&self) {
        for member in &self.members {
            if let Some((Ask { line, answers }, _)) = member.asked.front() {
                panic!(
                    "{line:?} should give one of {answers:?}, and gave {:?}",
                    String::from_utf8_lossy(&member.stray)
                );
            }
        }
    }
}
