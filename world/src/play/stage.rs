//! A world with an in-memory store and named players, whose clock moves only when told to.

use std::collections::BTreeMap;
use std::sync::Arc;

use magesoul_content::Content;
use magesoul_protocol::{Abilities, Window};

use crate::entity::EntityId;
use crate::save::{Record, WORLD_PREFIX, character_prefix};
use crate::{Arrival, Entrance, Millis, Options, Request, Rights, SessionId, World};

/// Wide and tall, so that nothing is wrapped or paged unless a player asks.
pub(super) const CLIENT: Abilities =
    Abilities { window: Window { width: 500, height: 500 }, screen_reader: false, draws: false, gmcp: None };
/// 2027-01-01.
const EPOCH: Millis = 1_798_761_600_000;

pub struct Stage {
    pub world: World,
    /// What has been committed.
    pub store: BTreeMap<String, Vec<u8>>,
    /// Faults in scripts and records, oldest first.
    pub reports: Vec<String>,
    pub(super) options: Options,
    /// Each session's player, by its number.
    names: Vec<String>,
    seen: BTreeMap<String, String>,
    transcript: Vec<(String, String)>,
}

fn records(store: &BTreeMap<String, Vec<u8>>, prefix: &str) -> Vec<Record> {
    let under = store.range(prefix.to_owned()..).take_while(|(key, _)| key.starts_with(prefix));
    under.map(|(key, bytes)| Record { key: key.clone(), bytes: bytes.clone() }).collect()
}

fn build(
    content: Arc<Content>,
    options: Options,
    store: &BTreeMap<String, Vec<u8>>,
    now: Millis,
) -> Result<World, String> {
    let built = World::new(content, options, &records(store, WORLD_PREFIX), now);
    built.map_err(|problems| problems.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n"))
}

impl Stage {
    pub fn new(content: Arc<Content>, seed: u64) -> Result<Stage, String> {
        Stage::with_store(content, seed, BTreeMap::new())
    }

    pub fn with_store(
        content: Arc<Content>,
        seed: u64,
        store: BTreeMap<String, Vec<u8>>,
    ) -> Result<Stage, String> {
        let options = Options { seed, ..Options::default() };
        let world = build(content, options, &store, EPOCH)?;
        let mut stage = Stage {
            world,
            store,
            options,
            reports: Vec::new(),
            names: Vec::new(),
            seen: BTreeMap::new(),
            transcript: Vec::new(),
        };
        stage.settle();
        Ok(stage)
    }

    pub fn now(&self) -> Millis {
        self.world.now
    }

    /// Commits what has changed, and delivers what each player is sent.
    pub(super) fn settle(&mut self) {
        self.world.end_task();
        if let Some(cut) = self.world.take_cut() {
            for (key, bytes) in cut.changes {
                _ = match bytes {
                    Some(bytes) => self.store.insert(key, bytes),
                    None => self.store.remove(&key),
                };
            }
            self.world.committed(cut.number);
        }
        for request in self.world.take_requests() {
            match request {
                Request::Report(report) => self.reports.push(report),
                Request::Admin { session, .. } => self.world.reply(session, "That needs a running server."),
                Request::Build { session, .. } => {
                    self.world.end_dialogue(session, "That needs a running server.")
                }
                Request::Audit { .. } => {}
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
        self.names.push(crate::message::capitalised(&name.to_lowercase()));
        self.seen.insert(self.names[self.names.len() - 1].clone(), String::new());
        SessionId(self.names.len() as u64 - 1)
    }

    /// Logs a character in, making it as the one-line `create` does if there is none.
    pub fn connect(&mut self, name: &str) -> Result<(), String> {
        let saved = records(&self.store, &character_prefix(name));
        let entrance =
            if saved.is_empty() { Entrance::New { guided: false } } else { Entrance::Returning(saved) };
        let session = self.new_session(name);
        self.world.join(
            session,
            Arrival { name: name.to_owned(), rights: Rights::default(), abilities: CLIENT, entrance },
        )?;
        self.settle();
        Ok(())
    }

    fn session(&self, name: &str) -> Result<SessionId, String> {
        self.world
            .session_of(name)
            .ok_or_else(|| format!("{name} is not playing; start with `@player {name}`"))
    }

    pub fn drop_link(&mut self, name: &str) -> Result<(), String> {
        self.world.disconnect(self.session(name)?);
        self.settle();
        Ok(())
    }

    /// Builds the world anew from the store, as after a kill, and logs the same players in.
    pub fn restart(&mut self, content: Arc<Content>) -> Result<(), String> {
        let playing: Vec<_> =
            self.world.online.keys().filter(|key| self.world.session_of(key).is_some()).cloned().collect();
        self.options =
            Options { seed: self.options.seed.wrapping_add(1), pvp: self.world.pvp, ..self.options };
        self.world = build(content, self.options, &self.store, self.now())?;
        self.settle();
        playing.iter().try_for_each(|name| self.connect(name))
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
        self.world.input(session, line);
        self.settle();
        Ok(self.seen(name))
    }

    pub fn wait(&mut self, time: Millis) {
        let until = self.now() + time;
        while let Some(due) = self.world.next_deadline().filter(|&due| due <= until) {
            self.world.advance(due);
            self.settle();
        }
        self.world.advance(until);
    }

    /// All that a player has seen since their last command.
    pub fn seen(&self, name: &str) -> &str {
        self.seen.get(&crate::message::capitalised(&name.to_lowercase())).map_or("", String::as_str)
    }

    /// Whether this player has ever been on the stage.
    pub(super) fn knows(&self, name: &str) -> bool {
        self.names.iter().any(|known| known.to_lowercase() == name.to_lowercase())
    }

    /// Who has been sent what since this was last called.
    pub fn take_transcript(&mut self) -> Vec<(String, String)> {
        std::mem::take(&mut self.transcript)
    }

    /// A player, or else a monster: one that a player is with, or the last made.
    pub(super) fn find(&self, name: &str) -> Result<EntityId, String> {
        let (world, key) = (&self.world, name.to_lowercase());
        let is_called = |&id: &EntityId| {
            world.name(id).has_word(&key, false) || world.origin(id).is_some_and(|(origin, _)| origin == key)
        };
        let beside_players =
            world.online.values().flat_map(|&player| world.monsters_in(world.room_of(player)));
        let newest = || world.monsters.keys().filter(is_called).max_by_key(|&id| world.entities[id].uid);
        let found = world
            .online
            .get(&key)
            .copied()
            .or_else(|| beside_players.into_iter().find(is_called))
            .or_else(newest);
        found.ok_or_else(|| format!("there is no player or monster `{name}`"))
    }

    /// One of a player's volumes in the realm where they are, or null.
    pub fn volume(&mut self, name: &str, volume: &str) -> Result<serde_json::Value, String> {
        let id = self.find(name)?;
        Ok(self.world.volume_as_data(id, volume))
    }

    /// The figures of a player or monster.
    pub fn show(&self, name: &str) -> Result<serde_json::Value, String> {
        let (world, id) = (&self.world, self.find(name)?);
        let (content, player) = (&world.content, world.players.get(id));
        let names = |ids: &mut dyn Iterator<Item = EntityId>| {
            ids.map(|id| world.name(id).to_string()).collect::<Vec<_>>()
        };
        let mut shown = serde_json::json!({
            "name": world.name(id).as_str(),
            "room": world.room_key(id).strip_prefix(super::directives::BLANK_ROOM).unwrap_or(world.room_key(id)),
            "effects": world.effect_ids(id).into_iter().map(|effect| &content.effects[effect].name).collect::<Vec<_>>(),
            "inventory": names(&mut world.items_in(id)),
            "fighting": names(&mut world.livings[id].foes.iter().copied()),
            "guild": player.and_then(|player| player.guild).map(|guild| content.guilds.bare_name(guild)),
            "ghost": world.is_ghost(id),
            "bank": player.map_or(0, |player| player.bank),
        });
        let stats = content.stats.ids().map(|stat| content.stats.bare_name(stat));
        for figure in
            ["level", "xp", "hp", "max_hp", "sp", "max_sp", "ac", "wc", "coins"].into_iter().chain(stats)
        {
            shown[figure] = world.figure(id, figure).into();
        }
        for follower in world.followers(id) {
            let count =
                &mut shown["followers"][content.monsters.bare_name(world.monsters[follower].definition)];
            *count = (count.as_u64().unwrap_or(0) + 1).into();
        }
        for (skill, _) in world.learnt_skills(id).filter(|_| player.is_some()) {
            shown["skills"][content.skills.bare_name(skill)] = world.rank(id, skill).into();
        }
        if let Some(until) = world.service(id).and_then(|service| service.until) {
            shown["seconds_left"] = (until.saturating_sub(world.now) / 1000).into();
        }
        if let Some(menu) = world.menu(id) {
            shown["menu"] = content.menus.name(menu).into();
        }
        if let Some((realm, player)) = world.realm_id(id).zip(player) {
            shown["sheet"] = world.sheet(realm, &player.key).into();
            shown["prompt"] = world.realm_status(id).map(|status| status.line.as_str()).into();
        }
        Ok(shown)
    }
}
