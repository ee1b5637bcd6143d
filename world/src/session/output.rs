//! Gathering what each player is sent into frames, and holding it back until a commit.

use std::borrow::Cow;

use magesoul_protocol::{Dialogue, Frame, Manner, Prompt, Style, Text};

use super::{Hold, Session, SessionId, Sessions};
use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;

/// More than this for one player between two frames is a script's flood, and is dropped.
const MAX_FRAME_BYTES: usize = 256 << 10;
const NOT_SAVED: &str =
    "The server cannot write to its disk just now, so this is NOT saved yet. It keeps trying.";

impl World {
    /// The session, noted as having something to send.
    pub(super) fn outlet(&mut self, id: SessionId) -> Option<&mut Session> {
        let session = self.sessions.open.get_mut(&id)?;
        if !std::mem::replace(&mut session.listed, true) {
            self.sessions.with_output.push_back(id);
        }
        Some(session)
    }

    pub(super) fn begin_answer(&mut self, id: SessionId) {
        if let Some(session) = self.sessions.open.get_mut(&id) {
            (session.answered, session.listed) = (true, true);
            self.sessions.answering.push(id);
        }
    }

    /// Sends a line to `id`, if it is a player with a link.
    pub(crate) fn tell(&mut self, id: EntityId, text: impl Into<Text>) {
        if let Some(session) = self.players.get(id).and_then(|player| player.session) {
            self.reply(session, text);
        }
    }

    pub(crate) fn tell_text(&mut self, id: EntityId, text: &Text) {
        if let Some(session) = self.players.get(id).and_then(|player| player.session) {
            self.send_text(session, Cow::Borrowed(text));
        }
    }

    pub(crate) fn tell_styled(&mut self, id: EntityId, style: Style, text: &str) {
        self.tell(id, Text::styled(style, text));
    }

    pub fn reply(&mut self, session: SessionId, text: impl Into<Text>) {
        self.send_text(session, Cow::Owned(text.into()));
    }

    /// Takes back what a runaway script has sent: each session's output, down to a length.
    pub(crate) fn retract(&mut self, lengths: impl IntoIterator<Item = (SessionId, usize)>) {
        for (id, length) in lengths {
            self.sessions.open.get_mut(&id).into_iter().for_each(|session| session.out.truncate(length));
        }
    }

    pub fn tell_builders(&mut self, text: &str) {
        for player in self.everyone_online() {
            if self.players[player].rights.builds_any() {
                self.tell(player, text);
            }
        }
    }

    fn send_text(&mut self, session: SessionId, text: Cow<Text>) {
        if self.scripts.is_running() {
            self.scripts
                .note_output(session, self.sessions.open.get(&session).map_or(0, |it| it.out.as_str().len()));
        }
        if !text.is_empty()
            && let Some(session) =
                self.outlet(session).filter(|session| session.out.as_str().len() < MAX_FRAME_BYTES)
        {
            match text {
                Cow::Owned(text) if session.out.is_empty() => session.out = text,
                text => _ = session.out.append(&text),
            }
            session.out.end_line();
        }
    }

    /// Sends a line to everyone, or to admins alone.
    pub fn announce(&mut self, text: &str, admins_only: bool) {
        for player in self.everyone_online() {
            if !admins_only || self.players[player].rights.admin {
                self.tell(player, Text::styled(Style { bold: true, ..Style::DANGER }, text));
            }
        }
    }

    pub(crate) fn begin_dialogue(&mut self, player: EntityId, dialogue: Dialogue) {
        self.session_mut(player).into_iter().for_each(|session| session.dialogue = Some(dialogue));
    }

    /// Sends `text` and a prompt, and lets the connection send its next line.
    pub fn end_dialogue(&mut self, session: SessionId, text: &str) {
        self.reply(session, text);
        self.outlet(session).into_iter().for_each(|session| (session.answered, session.busy) = (true, false));
    }

    pub(crate) fn hold_until_saved(&mut self, player: EntityId, confirmation: Option<&str>) {
        if let Some(session) = self.players.get(player).and_then(|player| player.session) {
            self.confirm_when_saved(session, confirmation);
        }
    }

    /// Holds a session's output until all that has happened so far is on disk.
    pub fn confirm_when_saved(&mut self, id: SessionId, confirmation: Option<&str>) {
        let cut = self.ledger.await_cut();
        let Some(session) = self.sessions.open.get_mut(&id) else { return };
        let earlier = session.hold.take();
        if earlier.is_none() {
            self.sessions.held.push(id);
        }
        session.hold = Some(Hold {
            cut,
            confirmation: confirmation.map(str::to_owned).or_else(|| earlier?.confirmation),
        });
    }

    /// Every cut up to this one is on disk.
    pub fn committed(&mut self, cut: u64) {
        self.release_holds(cut, true);
    }

    /// The cuts up to this one could not be written yet. Nobody is kept waiting, or told that they were.
    pub fn commit_failed(&mut self, cut: u64) {
        self.release_holds(cut, false);
    }

    fn release_holds(&mut self, cut: u64, saved: bool) {
        for id in std::mem::take(&mut self.sessions.held) {
            let Some(session) = self.sessions.open.get_mut(&id) else { continue };
            let Some(hold) = session.hold.take_if(|hold| hold.cut <= cut) else {
                self.sessions.held.push(id);
                continue;
            };
            match hold.confirmation {
                Some(confirmation) if saved => self.reply(id, confirmation),
                Some(_) => self.reply(id, Text::styled(Style::DANGER, NOT_SAVED)),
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
        if session.hold.is_some() || (session.busy && session.player.is_some()) {
            return None;
        }
        let viewer =
            session.player.filter(|&player| session.console.is_some() || self.players[player].view.is_some());
        let screen = viewer.and_then(|viewer| self.show_view(viewer));
        let session = self.sessions.open.get_mut(&id)?;
        let is_silent =
            session.out.is_empty() && !session.answered && session.player.is_some() && screen.is_none();
        let (messages, session) = match session.feeds {
            Some(_) => (self.take_messages(id), self.sessions.open.get_mut(&id)?),
            None => (Vec::new(), session),
        };
        if is_silent {
            return (!messages.is_empty()).then(|| Frame { messages, ..Frame::default() });
        }
        let (text, ready) = (std::mem::take(&mut session.out), std::mem::take(&mut session.answered));
        let frame = Frame {
            text,
            screen,
            messages,
            ready,
            commands: std::mem::take(&mut session.commands),
            dialogue: session.dialogue.take(),
            ..Frame::default()
        };
        let Some(player) = session.player else {
            self.sessions.open.remove(&id);
            return Some(Frame { close: true, ..frame });
        };
        let of_mode = session.modes.last().map(|mode| Prompt::shown(mode.prompt()));
        let prompt = frame.dialogue.is_none().then(|| of_mode.unwrap_or_else(|| self.prompt(player)));
        let preferences = &self.players[player].preferences;
        let echo = self.players[player].has(Switch::Echo);
        Some(Frame {
            prompt,
            manner: Manner { colour: preferences.colour, width: preferences.width, echo },
            ..frame
        })
    }
}
