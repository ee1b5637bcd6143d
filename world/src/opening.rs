//! Building a world from its records, and putting newly loaded packs in place of the old. Both end in `fitting`.

use std::collections::BTreeMap;
use std::sync::Arc;

use magesoul_content::{Content, Links, Problem};
use magesoul_state::save::{CHARACTER_PREFIX, Record, WORLD_PREFIX, character_prefix};
use magesoul_state::{Chance, EntityId, Millis, State};

use crate::commands::Lexicon;
use crate::journal::Journal;
use crate::saving::Saving;
use crate::script::Scripts;
use crate::{Options, Request, Storage, World};

#[derive(Debug, thiserror::Error)]
pub enum CannotOpen {
    #[error("{}", .0.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))]
    Scripts(Vec<Problem>),
    #[error("{0}")]
    Storage(String),
}

impl World {
    /// Goes on with the game that `storage` holds, or begins one. `now` is real time.
    pub fn open(
        content: Arc<Content>,
        options: Options,
        storage: Box<dyn Storage>,
        now: Millis,
    ) -> Result<World, CannotOpen> {
        let mut world = World::restore(content, options, storage, now, None)?;
        world.await_players();
        Ok(world)
    }

    /// To save time in tests, the VMs of an `earlier` world stand in for new ones if they have run no handler.
    pub(crate) fn restore(
        content: Arc<Content>,
        options: Options,
        storage: Box<dyn Storage>,
        now: Millis,
        earlier: Option<&World>,
    ) -> Result<World, CannotOpen> {
        let scripts = match earlier.filter(|earlier| Arc::ptr_eq(&earlier.content, &content)) {
            Some(earlier) => earlier.scripts.afresh(&content),
            None => Scripts::load(&content, options.stopwatch),
        };
        let records = storage.read(WORLD_PREFIX).map_err(CannotOpen::Storage)?;
        let mut world = World {
            links: Links::to(content.clone()),
            pvp: options.pvp,
            thresholds: options.thresholds,
            downtime: 0,
            state: State::default(),
            saving: Saving::new(storage),
            journal: Journal::new(options.keeps_journal),
            clients: Default::default(),
            sessions: Default::default(),
            remarks: Default::default(),
            awaited: Default::default(),
            index: Default::default(),
            lexicon: Lexicon::default(),
            scripts: scripts.map_err(CannotOpen::Scripts)?,
            pending: Default::default(),
            gathered: Default::default(),
            tally: Default::default(),
            content,
        };
        world.state.chance = Chance::new(options.seed);
        let mut strays = world.load_world(records, now);
        world.downtime = now.wrapping_sub(world.now);
        strays.extend(world.load_present_characters());
        world.fit_to_content(strays);
        world.end_task();
        Ok(world)
    }

    /// Returns the things that have no place.
    fn load_world(&mut self, records: Vec<Record>, now: Millis) -> Vec<EntityId> {
        let is_new_game = records.is_empty();
        let loaded = self.state.load_world(records.into_iter().map(Arc::new), &self.links);
        for (key, why) in loaded.unreadable {
            self.request(Request::Report(format!("the record `{key}` is set aside as it is, because {why}")));
        }
        if !loaded.has_clock {
            self.state.now = now;
            self.begin_calendar();
            if !is_new_game {
                // No run could have counted as far as the time in microseconds.
                self.state.skip_numbers_to(now.saturating_mul(1000));
            }
        }
        loaded.strays
    }

    /// One whose records cannot be read is left out, and its player is told so on logging in.
    fn load_present_characters(&mut self) -> Vec<EntityId> {
        let present = self.profiles.range(..).filter(|(_, profile)| profile.is_present);
        let mut strays = Vec::new();
        for name in present.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            match self.load_character(&name) {
                Ok(id) => strays.extend(self.parent(id).is_none().then_some(id)),
                Err(why) => {
                    self.request(Request::Report(format!("the character `{name}` is left as it is: {why}")))
                }
            }
        }
        strays
    }

    /// Reads a character's records. It stands where it was last saved, or nowhere if it had left.
    pub(crate) fn load_character(&mut self, name: &str) -> Result<EntityId, String> {
        let records = self.read_records(&character_prefix(name))?;
        let id = self.state.load_character(records.into_iter().map(Arc::new).collect(), &self.links)?;
        self.add_client(id);
        Ok(id)
    }

    /// Fails, changing nothing, if a script does not load. Packs whose scripts are unchanged keep running.
    pub fn reload(&mut self, content: Arc<Content>) -> Result<(), Vec<Problem>> {
        let machines = self.scripts.machines_for(&self.content, &content)?;
        self.journal.begin_again();
        self.store_open_tables();
        self.state.timers.release_all();
        let strays = if content.has_same_ids(&self.content) { Vec::new() } else { self.relink(&content) };
        self.links.keep_for(content.clone());
        self.scripts.replace_machines(machines, &content);
        self.content = content;
        self.fit_to_content(strays);
        self.resend_feeds();
        for player in self.everyone_online() {
            self.forget_prompt(player);
        }
        self.end_task();
        Ok(())
    }

    /// An id is an index into one load of the packs, so the state is read again from its records, which hold names.
    fn relink(&mut self, content: &Arc<Content>) -> Vec<EntityId> {
        self.write_everything();
        let mut by_character = BTreeMap::<_, Vec<_>>::new();
        for record in self.written_records() {
            let owner = record.key.strip_prefix(CHARACTER_PREFIX).and_then(|rest| rest.split('/').next());
            by_character.entry(owner.map(str::to_owned)).or_default().push(record);
        }
        let mut old = std::mem::take(&mut self.state);
        self.links = Links::to(content.clone());
        let loaded = self.state.load_world(by_character.remove(&None).unwrap_or_default(), &self.links);
        for records in by_character.into_values() {
            self.state.load_character(records, &self.links).expect("what has just been written can be read");
        }
        std::mem::swap(self.state.ready_changes(), old.ready_changes());
        self.state.chance = old.chance;
        loaded.strays
    }
}
