//! Taking back what a failed handler has sent.

use foldhash::HashMap;
use magesoul_state::Undo;

use super::{Session, SessionId, Sessions};

/// How much a session had waiting before a script sent it more.
struct Mark {
    session: SessionId,
    text: usize,
    messages: usize,
    lists: usize,
}

#[derive(Default)]
pub(super) struct SentByScripts {
    marks: Vec<Mark>,
    /// How many marks there were at each open savepoint.
    savepoints: Vec<usize>,
    counts: HashMap<SessionId, usize>,
}

impl SentByScripts {
    pub fn mark(&mut self, id: SessionId, session: &Session) {
        if self.savepoints.is_empty() {
            return;
        }
        *self.counts.entry(id).or_default() += 1;
        self.marks.push(Mark {
            session: id,
            text: session.out.as_str().len(),
            messages: session.feeds.as_ref().map_or(0, |feeds| feeds.waiting.len()),
            lists: session.console.as_ref().map_or(0, |console| console.lists.len()),
        });
    }
}

impl Sessions {
    /// How often the running handler, and those around it, have sent something to a session.
    pub fn times_sent(&self, id: SessionId) -> usize {
        self.sent_by_scripts.counts.get(&id).copied().unwrap_or(0)
    }
}

impl Undo for Sessions {
    fn savepoint(&mut self) {
        self.sent_by_scripts.savepoints.push(self.sent_by_scripts.marks.len());
    }

    fn release(&mut self) {
        let sent = &mut self.sent_by_scripts;
        sent.savepoints.pop();
        if sent.savepoints.is_empty() && !sent.marks.is_empty() {
            sent.marks.clear();
            sent.counts = HashMap::default();
        }
    }

    fn roll_back(&mut self) {
        let sent = &mut self.sent_by_scripts;
        let start = sent.savepoints.pop().unwrap_or(0);
        for mark in sent.marks.drain(start..).rev() {
            sent.counts.entry(mark.session).and_modify(|count| *count -= 1);
            let Some(session) = self.open.get_mut(&mark.session) else { continue };
            session.out.truncate(mark.text);
            if let Some(feeds) = &mut session.feeds {
                feeds.waiting.truncate(mark.messages);
            }
            if let Some(console) = &mut session.console {
                console.lists.truncate(mark.lists);
            }
        }
    }
}
