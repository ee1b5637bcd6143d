//! A world with an in-memory store and named players, whose clock moves only when told to.

use std::collections::BTreeMap;
use std::sync::Arc;

use magesoul_content::Content;
use magesoul_protocol::{Abilities, Window};

use magesoul_state::save::character_prefix;

use super::store::{MemoryStore, Records};
use crate::{Arrival, Entrance, Input, Millis, Options, Pvp, Request, Rights, SessionId, World};

/// Wide and tall, so that nothing is wrapped or paged unless a player asks.
pub(super) const CLIENT: Abilities = Abilities {
    window: Window { width: 500, height: 500 },
    screen_reader: false,
    draws: false,
    links: false,
    gmcp: None,
};
const NEEDS_SERVER: &str = "That needs a running server.";
/// 2027-01-01.
const EPOCH: Millis = 1_798_761_600_000;

/// A heartbeat's moment follows from its owner's id.
const FIRST_PLAY_ID: u64 = 100_000;

pub struct Stage {
    pub world: World,
    store: MemoryStore,
    /// The `@snapshot` lines so far.
    snapshot: String,
    /// Faults in scripts and records, oldest first.
    pub reports: Vec<String>,
    pub(super) options: Options,
    /// How many things a play script has checked.
    pub(super) expectations: usize,
    pub(super) bots: Vec<super::bots::Bot>,
    /// A `@fight` has ended in defeat.
    pub(super) has_lost: bool,
    /// Each session's player, by its number.
    names: Vec<String>,
    seen: BTreeMap<String, String>,
    pub(super) transcript: Vec<(String, String)>,
}

impl Stage {
    pub fn new(content: Arc<Content>, seed: u64) -> Result<Stage, String> {
        Stage::after(None, content, seed)
    }

    /// A new game, which saves time by taking over the unused script VMs of a stage that is finished with.
    pub(super) fn after(earlier: Option<Stage>, content: Arc<Content>, seed: u64) -> Result<Stage, String> {
        let mut stage = Stage::open(earlier, content, seed, BTreeMap::new())?;
        // Making the world uses up rolls and ids. A play must not go differently because some far area has changed.
        stage.world.state.chance = magesoul_state::Chance::new(seed);
        stage.world.state.round_numbers_up(FIRST_PLAY_ID);
        Ok(stage)
    }

    pub fn with_store(content: Arc<Content>, seed: u64, records: Records) -> Result<Stage, String> {
        Stage::open(None, content, seed, records)
    }

    fn open(
        earlier: Option<Stage>,
        content: Arc<Content>,
        seed: u64,
        records: Records,
    ) -> Result<Stage, String> {
        let options = Options { seed, pvp: Pvp::On, ..Options::default() };
        let store = MemoryStore::of(records);
        let earlier = earlier.as_ref().map(|stage| &stage.world);
        let mut world = World::restore(content, options, Box::new(store.clone()), EPOCH, earlier)
            .map_err(|why| why.to_string())?;
        world.await_players();
        let mut stage = Stage {
            world,
            store,
            snapshot: String::new(),
            options,
            expectations: 0,
            bots: Vec::new(),
            has_lost: false,
            reports: Vec::new(),
            names: Vec::new(),
            seen: BTreeMap::new(),
            transcript: Vec::new(),
        };
        stage.settle();
        Ok(stage)
    }

    pub fn now(&self) -> Millis {
        self.world.real_time()
    }

    /// What has been committed.
    pub fn store(&self) -> Records {
        self.store.records()
    }

    fn commit(&mut self) {
        if let Some(transaction) = self.world.take_transaction() {
            self.store.commit(transaction.changes);
            self.world.apply(Input::Committed(transaction.number));
        }
    }

    /// Has even what could wait committed, as a clean stop does.
    pub fn save_everything(&mut self) {
        self.world.apply(Input::SaveEverything);
        self.commit();
    }

    /// Commits what has changed, and delivers what each player is sent.
    pub(super) fn settle(&mut self) {
        self.world.end_task();
        self.commit();
        for request in self.world.take_requests() {
            match request {
                Request::Report(report) => self.reports.push(report),
                Request::Admin { session, .. } => {
                    self.world.apply(Input::Reply(session, NEEDS_SERVER.into()))
                }
                Request::Build { session, .. } => {
                    self.world.apply(Input::EndDialogue(session, NEEDS_SERVER.into()))
                }
                Request::Audit { .. }
                | Request::Record(_)
                | Request::Transfer(_)
                | Request::Remark { .. } => {}
            }
        }
        for (SessionId(number), frame) in self.world.take_frames() {
            let name = &self.names[number as usize];
            let text =
                if frame.dialogue.is_some() { "That needs a running server.\n" } else { frame.text.as_str() };
            self.seen.entry(name.clone()).or_default().push_str(text);
            self.transcript.push((name.clone(), text.to_owned()));
        }
    }

    pub(super) fn new_session(&mut self, name: &str) -> SessionId {
        self.names.push(crate::rules::message::capitalised(&name.to_lowercase()));
        self.seen.insert(self.names[self.names.len() - 1].clone(), String::new());
        SessionId(self.names.len() as u64 - 1)
    }

    /// Logs a character in, making it as the one-line `create` does if there is none.
    pub fn connect(&mut self, name: &str) -> Result<(), String> {
        self.log_in(name, false)
    }

    /// A new character that is `guided` is asked its first questions.
    pub(super) fn log_in(&mut self, name: &str, guided: bool) -> Result<(), String> {
        let is_new = self.store.under(&character_prefix(name)).is_empty();
        let entrance = if is_new { Entrance::New { guided } } else { Entrance::Returning };
        let arrival =
            Arrival { name: name.to_owned(), rights: Rights::default(), abilities: CLIENT, entrance };
        let session = self.new_session(name);
        self.world.try_apply(Input::Join(session, Box::new(arrival)))?;
        self.settle();
        Ok(())
    }

    fn session(&self, name: &str) -> Result<SessionId, String> {
        self.world
            .session_of(name)
            .ok_or_else(|| format!("{name} is not playing; start with `@player {name}`"))
    }

    pub fn drop_link(&mut self, name: &str) -> Result<(), String> {
        self.world.apply(Input::Disconnect(self.session(name)?));
        self.settle();
        Ok(())
    }

    /// Builds the world anew from the store, as after a kill, and logs the same players in.
    pub fn restart(&mut self, content: Arc<Content>) -> Result<(), String> {
        let playing: Vec<_> =
            self.world.online.keys().filter(|key| self.world.session_of(key).is_some()).cloned().collect();
        self.reopen(content)?;
        self.settle();
        playing.iter().try_for_each(|name| self.connect(name))
    }

    /// Returns the world that there was.
    fn reopen(&mut self, content: Arc<Content>) -> Result<World, String> {
        self.options.pvp = self.world.pvp;
        let world = World::restore(
            content,
            self.options,
            Box::new(self.store.clone()),
            self.now(),
            Some(&self.world),
        );
        let mut world = world.map_err(|why| why.to_string())?;
        world.await_players();
        Ok(std::mem::replace(&mut self.world, world))
    }

    /// Takes one line of a saved game. An empty one ends it, and the world becomes that game.
    pub(super) fn read_snapshot(&mut self, piece: &str) -> Result<(), String> {
        self.snapshot += piece;
        if piece.is_empty() {
            let records = crate::journal::read_embedded_store(&std::mem::take(&mut self.snapshot));
            self.store =
                MemoryStore::of(records.ok_or("the `@snapshot` lines before this one are not whole")?);
            self.reopen(self.world.content.clone())?;
        }
        Ok(())
    }

    /// Has the world keep a journal from now on.
    pub fn keep_journal(&mut self) {
        self.world.journal = crate::journal::Journal::new(true);
        self.world.apply(Input::Time(self.now()));
    }

    /// Saves everything and builds the world anew under the same connections, as a restart in place does.
    pub fn restart_in_place(&mut self, content: Arc<Content>) -> Result<(), String> {
        self.save_everything();
        let handover = self.world.hand_over();
        let mut old = self.reopen(content)?;
        self.world.state.chance.staged = std::mem::take(&mut old.state.chance.staged);
        self.world.state.chance.steady = old.chance.steady;
        self.world.take_over(&handover)?;
        for &id in old.online.values() {
            if let Some(session) = old.clients[id].session {
                self.world.resume_session(id, session);
            }
        }
        self.settle();
        Ok(())
    }

    /// Puts other packs in place under the players, as the `reload` command does.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), String> {
        self.world.reload(content).map_err(|problems| problems[0].to_string())?;
        self.settle();
        Ok(())
    }

    /// Types a line, and returns what the player sees in answer.
    pub fn send(&mut self, name: &str, line: &str) -> Result<&str, String> {
        let session = self.session(name)?;
        self.seen.insert(self.names[session.0 as usize].clone(), String::new());
        self.world.apply(Input::Line(session, line.to_owned()));
        self.settle();
        while self.world.is_mid_line(session) {
            self.world.apply(Input::GoOn(session));
            self.settle();
        }
        Ok(self.seen(name))
    }

    pub fn wait(&mut self, time: Millis) {
        let until = self.now() + time;
        while let Some(due) = self.world.next_deadline().filter(|&due| due <= until) {
            self.world.apply(Input::Time(due));
            self.settle();
        }
        self.world.apply(Input::Time(until));
    }

    /// All that a player has seen since their last command.
    pub fn seen(&self, name: &str) -> &str {
        self.seen.get(&crate::rules::message::capitalised(&name.to_lowercase())).map_or("", String::as_str)
    }

    /// Whether this player has ever been on the stage.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.to_lowercase() == name.to_lowercase())
    }

    /// Who has been sent what since this was last called.
    pub fn take_transcript(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.transcript)
    }
}
