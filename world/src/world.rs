//! The world's state, and the tasks that time sets off.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Duration;

use magesoul_content::{Content, Id, Problem, schema};
use slotmap::{SecondaryMap, SlotMap};

use crate::chance::Chance;
use crate::commands::Lexicon;
use crate::entity::{Entity, EntityId, Item, Living, Lock, Monster, Properties, Room};
use crate::player::Player;
use crate::save::{Ledger, Record};
use crate::script::Scripts;
use crate::session::Sessions;
use crate::society::Society;
use crate::timers::{Alarm, Timers};

/// Milliseconds. A moment is counted from the Unix epoch.
pub type Millis = u64;

/// When players may harm each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pvp {
    Off,
    Consent,
    #[default]
    On,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub seed: u64,
    pub pvp: Pvp,
    /// Real time since any fixed moment, read only to stop a script that runs too long.
    pub stopwatch: Option<fn() -> Duration>,
}

/// One pack's rooms. Its monsters wander only while a player is among them.
#[derive(Default)]
pub(crate) struct Area {
    pub players: usize,
    pub wanderers: BTreeSet<EntityId>,
    /// Some wanderer has no timer, for want of anyone to see it.
    pub asleep: bool,
}

/// The whole game, on one thread.
///
/// Its host calls [`World::advance`] with the time, then any of [`World::join`], [`World::input`] and
/// [`World::disconnect`]. It then sends what [`World::take_frames`] gives, stores what [`World::take_cut`]
/// gives, reports back with [`World::committed`], and sleeps until [`World::next_deadline`].
/// Each call is whole tasks, so a cut never holds half a command.
pub struct World {
    pub(crate) content: Arc<Content>,
    pub(crate) pvp: Pvp,
    pub(crate) now: Millis,
    /// Calendar time at `started`. The calendar stands still while the server is down.
    pub(crate) calendar_base: Millis,
    pub(crate) started: Millis,
    pub(crate) chance: Chance,
    pub(crate) timers: Timers,

    pub(crate) entities: SlotMap<EntityId, Entity>,
    pub(crate) rooms: SecondaryMap<EntityId, Box<Room>>,
    pub(crate) items: SecondaryMap<EntityId, Box<Item>>,
    pub(crate) livings: SecondaryMap<EntityId, Box<Living>>,
    pub(crate) monsters: SecondaryMap<EntityId, Box<Monster>>,
    pub(crate) players: SecondaryMap<EntityId, Box<Player>>,
    pub(crate) destroyed: Vec<EntityId>,

    /// The instance of each room definition.
    pub(crate) room_instances: Vec<EntityId>,
    pub(crate) made_rooms: HashMap<String, EntityId>,
    /// Transient and story rooms that this task may have left empty.
    pub(crate) vacated: Vec<EntityId>,
    /// Saved rooms that have no definition, or that nobody is in, by key.
    pub(crate) absent_rooms: BTreeMap<String, crate::save::records::SavedRoom>,
    pub(crate) renumbered_rooms: HashMap<Id<schema::Room>, u32>,
    pub(crate) doors: Vec<Lock>,
    pub(crate) areas: Vec<Area>,
    /// Characters in the world, by name in lower case.
    pub(crate) online: BTreeMap<String, EntityId>,
    pub(crate) player_corpses: BTreeSet<EntityId>,
    /// Players whose quests may have moved on in this task.
    pub(crate) quest_checks: BTreeSet<EntityId>,
    /// How deep the current task is in moves that cause moves, or commands that force commands.
    pub(crate) nesting: u32,
    pub(crate) pack_properties: Properties,
    pub(crate) lexicon: Lexicon,

    pub(crate) sessions: Sessions,
    pub(crate) society: Society,
    pub(crate) tally: crate::followers::Tally,
    pub(crate) realms: crate::realms::Realms,
    pub(crate) scripts: Scripts,
    pub(crate) ledger: Ledger,
}

const MAX_NESTING: u32 = 12;

impl World {
    /// `saved` is every record whose key starts with [`crate::save::WORLD_PREFIX`].
    pub fn new(
        content: Arc<Content>,
        options: Options,
        saved: &[Record],
        now: Millis,
    ) -> Result<World, Vec<Problem>> {
        let mut world = World {
            pvp: options.pvp,
            now,
            calendar_base: u64::from(content.rules.calendar.dawn + 2) * content.rules.calendar.hour.0,
            started: now,
            chance: Chance::new(options.seed),
            timers: Timers::default(),
            entities: SlotMap::default(),
            rooms: SecondaryMap::new(),
            items: SecondaryMap::new(),
            livings: SecondaryMap::new(),
            monsters: SecondaryMap::new(),
            players: SecondaryMap::new(),
            destroyed: Vec::new(),
            room_instances: Vec::new(),
            made_rooms: HashMap::new(),
            vacated: Vec::new(),
            realms: Default::default(),
            tally: Default::default(),
            absent_rooms: BTreeMap::new(),
            renumbered_rooms: crate::places::renumbered_rooms(&content),
            doors: content.doors.iter().map(|(_, door)| Lock::new(door.closed, door.locked)).collect(),
            areas: content.packs.iter().map(|_| Area::default()).collect(),
            online: BTreeMap::new(),
            player_corpses: BTreeSet::new(),
            quest_checks: BTreeSet::new(),
            nesting: 0,
            pack_properties: Properties::new(),
            lexicon: Lexicon::default(),
            sessions: Sessions::default(),
            society: Society::default(),
            scripts: Scripts::load(&content, options.stopwatch)?,
            ledger: Ledger::default(),
            content,
        };
        world.lexicon = Lexicon::of(&world.content, &world.scripts);
        world.restore(saved);
        world.await_next_hour();
        world.end_task();
        Ok(world)
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn player_count(&self) -> usize {
        self.online.len()
    }

    pub fn next_deadline(&self) -> Option<Millis> {
        self.timers.next_due()
    }

    /// Runs every timer due by `now`, each at its own moment.
    pub fn advance(&mut self, now: Millis) {
        while let Some((due, owner, alarm)) = self.timers.pop_due(now) {
            self.now = self.now.max(due);
            self.ring(owner, alarm);
            self.end_task();
        }
        self.now = self.now.max(now);
    }

    fn ring(&mut self, owner: EntityId, alarm: Alarm) {
        match alarm {
            Alarm::Heartbeat => self.heartbeat(owner),
            Alarm::EffectEnds(effect) => self.run_out_effect(owner, effect),
            Alarm::EffectTicks(effect) => self.tick_effect(owner, effect),
            Alarm::Expires => self.expire(owner),
            Alarm::Litter => self.destroy(owner),
            Alarm::Reset => self.reset_room(owner),
            Alarm::Wander => self.wander(owner),
            Alarm::Homing => self.go_home(owner),
            Alarm::Followers => self.followers_turn(owner),
            Alarm::Recover => self.recover(owner),
            Alarm::Linger => self.leave_world(owner),
            Alarm::Autosave => self.autosave(owner),
            Alarm::Call(number) => self.run_later_call(owner, number),
            Alarm::Scene(number) => self.resume_scene(number, None),
            Alarm::Hour => self.turn_hour(),
        }
    }

    pub(crate) fn end_task(&mut self) {
        self.report_deeds();
        while let Some(player) = self.quest_checks.pop_first() {
            if self.exists(player) {
                self.check_quests(player);
            }
        }
        self.report_deeds();
        self.settle_realms();
        self.close_vacant_rooms();
        self.sweep();
    }

    /// Runs `work` unless the task is already too deep in such work, as two rooms that each send a
    /// visitor to the other would make it.
    pub(crate) fn nested<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> Option<T> {
        if self.nesting >= MAX_NESTING {
            return None;
        }
        self.nesting += 1;
        let result = work(self);
        self.nesting -= 1;
        Some(result)
    }
}
