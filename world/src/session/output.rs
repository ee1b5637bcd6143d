//! Gathering what each player is sent into frames, and holding it back until a commit.

use std::borrow::Cow;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Dialogue, Frame, Gmcp, Manner, Style, Text};
use magesoul_state::{EntityId, Switch};

use super::{Hold, Session, SessionId, Sessions};
use crate::{Hearers, World};

/// More than this for one player between two frames is a script's flood, and is dropped.
const MAX_FRAME_BYTES: usize = 256 << 10;
impl World {
    /// The session, noted as having something to send.
    pub(super) fn outlet(&mut self, id: SessionId) -> Option<&mut Session> {
        let session = self.sessions.open.get_mut(&id)?;
        if !std::mem::replace(&mut session.listed, true) {
            self.sessions.with_output.push_back(id);
        }
        Some(session)
    }

    /// The session, to add to its output in a way that a rollback can take back.
    fn output(&mut self, id: SessionId) -> Option<&mut Session> {
        let Sessions { open, with_output, sent_by_scripts, .. } = &mut self.sessions;
        let session = open.get_mut(&id)?;
        sent_by_scripts.mark(id, session);
        if !std::mem::replace(&mut session.listed, true) {
            with_output.push_back(id);
        }
        Some(session)
    }

    pub(super) fn output_of(&mut self, player: EntityId) -> Option<&mut Session> {
        self.output(self.clients.get(player)?.session?)
    }

    pub(super) fn begin_answer(&mut self, id: SessionId) {
        if let Some(session) = self.sessions.open.get_mut(&id) {
            session.answered = true;
            session.listed = true;
            self.sessions.answering.push(id);
        }
    }

    /// Sends a line to `id`, if it is a player with a link.
    pub(crate) fn tell(&mut self, id: EntityId, text: impl Into<Value>) {
        if let Some(session) = self.clients.get(id).and_then(|client| client.session) {
            self.reply(session, text);
        }
    }

    pub(crate) fn tell_text<'a>(&mut self, id: EntityId, text: impl Into<Cow<'a, Text>>) {
        if let Some(session) = self.clients.get(id).and_then(|client| client.session) {
            self.send_text(session, text.into());
        }
    }

    pub(crate) fn tell_styled(&mut self, id: EntityId, style: Style, text: impl Into<Value>) {
        if let Some(session) = self.clients.get(id).and_then(|client| client.session) {
            self.send_text(session, Cow::Owned(self.content.language.styled(style, &text.into())));
        }
    }

    pub(crate) fn reply(&mut self, session: SessionId, text: impl Into<Value>) {
        self.send_text(session, Cow::Owned(self.text(text)));
    }

    fn send_text(&mut self, session: SessionId, text: Cow<Text>) {
        if text.is_empty() {
            return;
        }
        self.show_gathered();
        self.sessions.lines_sent += 1;
        if let Some(session) = self.output(session).filter(|it| it.out.as_str().len() < MAX_FRAME_BYTES) {
            match text {
                Cow::Owned(text) if session.out.is_empty() => session.out = text,
                text => _ = session.out.append(&text),
            }
            session.out.end_line();
        }
    }

    pub(crate) fn announce(&mut self, hearers: Hearers, text: &str) {
        let alarming = Style { bold: true, ..Style::DANGER };
        for player in self.everyone_online() {
            let rights = &self.clients[player].rights;
            match hearers {
                Hearers::Everyone => self.tell_styled(player, alarming, text),
                Hearers::Admins if rights.admin => self.tell_styled(player, alarming, text),
                Hearers::Builders if rights.builds_any() => self.tell(player, text),
                _ => {}
            }
        }
    }

    /// Notes that a player has just been shown a blow, and whether the fight goes on after it.
    pub(crate) fn note_blow(&mut self, player: EntityId, goes_on: bool) {
        if let Some(session) = self.session_mut(player) {
            session.is_mid_round = goes_on;
        }
    }

    pub(crate) fn begin_dialogue(&mut self, player: EntityId, dialogue: Dialogue) {
        if let Some(session) = self.session_mut(player) {
            session.dialogue = Some(dialogue);
        }
    }

    pub(crate) fn end_dialogue(&mut self, session: SessionId, text: &str) {
        self.reply(session, text);
        if let Some(session) = self.outlet(session) {
            (session.answered, session.busy) = (true, false);
        }
    }

    pub(crate) fn hold_until_saved(&mut self, player: EntityId, confirmation: Option<Value>) {
        if let Some(session) = self.clients.get(player).and_then(|client| client.session) {
            self.confirm_when_saved(session, confirmation);
        }
    }

    /// Holds a session's output until all that has happened so far is on disk.
    pub(crate) fn confirm_when_saved(&mut self, id: SessionId, confirmation: Option<Value>) {
        let confirmation = confirmation.map(|it| self.words(it));
        let transaction = self.saving.await_transaction();
        let Some(session) = self.sessions.open.get_mut(&id) else { return };
        let earlier = session.hold.take();
        if earlier.is_none() {
            self.sessions.held.push(id);
        }
        session.hold =
            Some(Hold { transaction, confirmation: confirmation.or_else(|| earlier?.confirmation) });
    }

    pub(crate) fn release_holds(&mut self, transaction: u64, saved: bool) {
        for id in std::mem::take(&mut self.sessions.held) {
            let Some(session) = self.sessions.open.get_mut(&id) else { continue };
            let Some(hold) = session.hold.take_if(|hold| hold.transaction <= transaction) else {
                self.sessions.held.push(id);
                continue;
            };
            match hold.confirmation {
                Some(confirmation) if saved => self.reply(id, confirmation),
                Some(_) => {
                    self.reply(id, Text::styled(Style::DANGER, &self.words(message!("account.not_saved"))))
                }
                None => {}
            }
            self.outlet(id);
        }
    }

    pub fn has_frames(&self) -> bool {
        !self.sessions.with_output.is_empty() || !self.sessions.answering.is_empty()
    }

    pub fn take_frames(&mut self) -> Vec<(SessionId, Frame)> {
        self.take_some_frames(usize::MAX)
    }

    /// The frames that answer a line, and up to `unasked` of those that have waited longest.
    pub fn take_some_frames(&mut self, unasked: usize) -> Vec<(SessionId, Frame)> {
        self.note_frames(unasked);
        let Sessions { answering, with_output, .. } = &mut self.sessions;
        let ids: Vec<_> =
            answering.drain(..).chain(with_output.drain(..unasked.min(with_output.len()))).collect();
        let mut frames = Vec::with_capacity(ids.len());
        frames.extend(ids.into_iter().filter_map(|id| Some((id, self.take_frame(id)?))));
        frames
    }

    fn take_frame(&mut self, id: SessionId) -> Option<Frame> {
        let session = self.sessions.open.get_mut(&id)?;
        session.listed = false;
        if session.hold.is_some() || session.is_suspended || (session.busy && session.player.is_some()) {
            return None;
        }
        let viewer =
            session.player.filter(|&player| session.console.is_some() || self.clients[player].view.is_some());
        let screen = viewer.and_then(|viewer| self.show_view(viewer));
        let session = self.sessions.open.get_mut(&id)?;
        let is_silent =
            session.out.is_empty() && !session.answered && session.player.is_some() && screen.is_none();
        let (messages, session) = match session.feeds {
            Some(_) => (self.take_messages(id), self.sessions.open.get_mut(&id)?),
            None => (Vec::new(), session),
        };
        if is_silent {
            return self.frame_of_messages(id, messages);
        }
        let text = std::mem::take(&mut session.out);
        let ready = std::mem::take(&mut session.answered);
        let frame = Frame {
            text,
            screen,
            messages,
            ready,
            commands: std::mem::take(&mut session.commands),
            unfinished: ready && session.is_mid_line(),
            dialogue: session.dialogue.take(),
            ..Frame::default()
        };
        let Some(player) = session.player else {
            self.sessions.open.remove(&id);
            return Some(Frame { close: true, ..frame });
        };
        // Each fighter strikes at a moment of their own, and one prompt a round is enough.
        let is_soon = self.state.now < session.prompted_at + self.content.rules.heartbeat.0 * 3 / 4;
        let is_spared = std::mem::take(&mut session.is_mid_round)
            && is_soon
            && !ready
            && !session.abilities.wants(magesoul_protocol::Module::Prompt);
        if !is_spared {
            session.prompted_at = self.state.now;
        }
        let prompt =
            (frame.dialogue.is_none() && !frame.unfinished && !is_spared).then(|| self.prompt(player));
        if let Some(feeds) = self.session_mut(player).and_then(|session| session.feeds.as_mut()) {
            feeds.prompt.clone_from(&prompt);
        }
        Some(Frame { prompt, manner: self.manner(player), ..frame })
    }

    /// A frame with no text. A client that shows the prompt apart from the text gets it whenever it changes.
    fn frame_of_messages(&mut self, id: SessionId, messages: Vec<Gmcp>) -> Option<Frame> {
        let player = self.player_of(id)?;
        let prompt = self.changed_prompt(player);
        let is_news = !messages.is_empty() || prompt.is_some();
        is_news.then(|| Frame { messages, prompt, manner: self.manner(player), ..Frame::default() })
    }

    fn manner(&self, id: EntityId) -> Manner {
        let preferences = &self.preferences[id];
        let echo = preferences.switches.contains(&Switch::Echo);
        Manner { colour: preferences.colour, width: preferences.width, echo }
    }
}
