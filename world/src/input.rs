//! The one way into the world. Inputs are data, so a snapshot and the inputs since give the same world.

use magesoul_protocol::Abilities;
use magesoul_state::Millis;
use serde::{Deserialize, Serialize};

use crate::{Arrival, Rights, SessionId, World};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Input {
    /// Real time has come to this. Timers that are due run, until they have done a slice of work.
    Time(Millis),
    /// It fails, changing nothing, if the character's records cannot be read.
    Join(SessionId, Box<Arrival>),
    /// If the frame that answers it is `unfinished`, [`Input::GoOn`] runs more of it.
    Line(SessionId, String),
    /// One key from a player at a screen.
    Key(SessionId, String),
    /// Another turn for a line that has given way to other players.
    GoOn(SessionId),
    /// Drops what is left of such a line, and says so.
    CutLineShort(SessionId),
    /// What a client has said of itself, however late.
    SetAbilities(SessionId, Abilities),
    /// The connection has gone. Its character stays a while.
    Disconnect(SessionId),
    /// The connection has gone because the server is stopping or restarting. Its character is awaited.
    Suspend(SessionId),
    /// The host's own words to one player.
    Reply(SessionId, String),
    /// The same with a prompt, after which the connection may send its next line.
    EndDialogue(SessionId, String),
    /// The same, once all that has happened so far is on disk.
    ConfirmWhenSaved(SessionId, String),
    Announce(Hearers, String),
    /// Puts a character out of the world, saved.
    Expel {
        name: String,
        farewell: String,
    },
    /// Deletes a character for good. Its player, if any, is told once that is saved.
    Erase(String),
    /// Gives a character who is away a name that is free. Both are in lower case.
    Rename {
        old: String,
        new: String,
    },
    /// Someone outside the game has spoken on a channel. Their name has an `@`, which no character's has.
    Relay {
        channel: String,
        speaker: String,
        words: String,
    },
    SetRights(String, Rights),
    /// Has even what could wait put in the next transaction, as before a shutdown.
    SaveEverything,
    /// Every transaction up to this one is on disk.
    Committed(u64),
    /// They could not be written yet. Nobody is kept waiting, or told that they were.
    CommitFailed(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Hearers {
    Everyone,
    Admins,
    Builders,
}

impl World {
    /// Only a join, an erasure or a renaming can fail.
    pub fn try_apply(&mut self, input: Input) -> Result<(), String> {
        self.note_input(&input);
        self.obey(&input)
    }

    pub fn apply(&mut self, input: Input) {
        if let Err(why) = self.try_apply(input) {
            self.request(crate::Request::Report(why));
        }
    }

    fn obey(&mut self, input: &Input) -> Result<(), String> {
        match input {
            &Input::Time(now) => self.advance(now),
            Input::Join(session, arrival) => self.join(*session, arrival)?,
            Input::Line(session, line) => self.take_line(*session, line),
            Input::Key(session, key) => self.take_key(*session, key),
            &Input::GoOn(session) => self.go_on(session),
            &Input::CutLineShort(session) => self.cut_line_short(session),
            &Input::SetAbilities(session, abilities) => self.set_abilities(session, abilities),
            &Input::Disconnect(session) => self.disconnect(session),
            &Input::Suspend(session) => self.suspend(session),
            Input::Reply(session, text) => self.reply(*session, text.as_str()),
            Input::EndDialogue(session, text) => self.end_dialogue(*session, text),
            Input::ConfirmWhenSaved(session, text) => self.confirm_when_saved(*session, Some(text.into())),
            Input::Announce(hearers, text) => self.announce(*hearers, text),
            Input::Expel { name, farewell } => self.expel(name, farewell),
            Input::Erase(name) => self.erase(name)?,
            Input::Rename { old, new } => self.rename(old, new)?,
            Input::Relay { channel, speaker, words } => self.relay(channel, speaker, words),
            Input::SetRights(name, rights) => self.set_rights(name, rights.clone()),
            Input::SaveEverything => self.write_everything(),
            &Input::Committed(number) => self.release_holds(number, true),
            &Input::CommitFailed(number) => self.release_holds(number, false),
        }
        // Commands and timers end their own tasks. Any other input that changes something is a task too.
        if self.has_unread_marks() {
            self.end_task();
        }
        Ok(())
    }
}
