//! A task is one command or one timer. This is what ends each, and what reads the marks that it left on the state.

use std::collections::BTreeSet;

use magesoul_state::{Alarm, EntityId, Owner, Undo};

use crate::World;

const MAX_NESTING: u32 = 12;

/// What must be looked at when the task ends. A rollback leaves it, so each entry is checked again then.
#[derive(Default)]
pub(crate) struct Pending {
    /// Players whose quests may have moved on.
    pub quest_checks: BTreeSet<EntityId>,
    /// Players whose status in a realm, or whose menu, may have changed.
    pub statuses: BTreeSet<EntityId>,
    /// Those whose last fight may have ended.
    pub out_of_fights: Vec<EntityId>,
    /// Transient and story rooms that may have been left empty.
    pub vacated: Vec<EntityId>,
    pub destroyed: Vec<EntityId>,
    /// Characters that have left the world, and are still in memory.
    pub departed: Vec<EntityId>,
    pub watched: crate::transfers::Watched,
    /// The channels that have been spoken on.
    pub channels: Vec<String>,
    /// The timer that the task is.
    pub timer: Option<(EntityId, Alarm)>,
    /// How deep the task is in moves that cause moves, or commands that force commands.
    nesting: u32,
}

impl World {
    pub(crate) fn end_task(&mut self) {
        self.end_fights();
        self.show_gathered();
        self.show_tally();
        self.review_quests();
        if !self.pending.statuses.is_empty() {
            self.settle_realms();
            self.review_quests();
        }
        self.show_gathered();
        if !self.pending.vacated.is_empty() || !self.pending.destroyed.is_empty() {
            self.close_vacant_rooms();
            self.sweep();
            self.read_marks();
            self.pending.quest_checks.clear();
        }
        self.report_transfers();
        self.report_remarks();
        self.drop_ended_coroutines();
        self.state.end_task();
        while let Some(player) = self.pending.departed.pop() {
            self.clients.remove(player);
            self.state.unload_character(player, &self.links);
        }
        self.state.return_borrowed();
    }

    /// Finishing a step is a change too, and so asks for another check.
    fn review_quests(&mut self) {
        self.read_marks();
        while let Some(player) = self.pending.quest_checks.pop_first() {
            if self.exists(player) {
                self.check_quests(player);
                self.show_tally();
                self.read_marks();
            }
        }
    }

    pub(crate) fn has_unread_marks(&self) -> bool {
        self.state.has_marks() || self.clients.has_changes()
    }

    /// Works out whose prompt, client and quests the changes concern.
    fn read_marks(&mut self) {
        if self.clients.has_changes() {
            for player in self.clients.take_changed().collect::<Vec<_>>() {
                self.forget_room_of(player);
            }
        }
        if !self.state.has_marks() {
            return;
        }
        for table in self.index.tables() {
            table.forget_changes();
        }
        let changed = self.state.take_changed();
        if self.clients.is_empty() && self.index.kept_rooms.is_empty() {
            // A start marks the whole world, and there is nobody to tell.
            return;
        }
        for id in changed.entities {
            self.forget_room_of(id);
            self.refresh_feeds_about(id);
            if let Some(player) = self.carrier(id) {
                self.pending.quest_checks.insert(player);
                self.forget_prompt(player);
                self.refresh_feeds_of(player);
            }
        }
        for id in changed.routine {
            self.forget_room_of(id);
            self.forget_prompt_text(id);
            self.refresh_feeds_of(id);
            self.refresh_feeds_about(id);
        }
        for &id in &changed.moved {
            self.refresh_feeds_about(id);
        }
        // A step of a quest may be to reach a room.
        let travellers = changed.moved.into_iter().filter(|&id| self.state.is_player(id));
        self.pending.quest_checks.extend(travellers);
        if changed.has_flags {
            self.pending.quest_checks.extend(self.state.online.values());
        }
        for key in changed.sheets {
            if let Owner::Character(name) = key.owner {
                self.pending.statuses.extend(self.state.online.get(&name));
            }
        }
        // A profile shows some of them, and the change to it is a mark to be read in turn.
        for player in changed.preferences.into_iter().filter(|&id| self.exists(id)).collect::<Vec<_>>() {
            self.forget_prompt_text(player);
            self.update_profile(player);
            self.read_marks();
        }
    }

    /// Runs `work` unless the task is already too deep in such work, as two rooms that each send a
    /// visitor to the other would make it.
    pub(crate) fn nested<T>(&mut self, work: impl FnOnce(&mut World) -> T) -> Option<T> {
        if self.pending.nesting >= MAX_NESTING {
            return None;
        }
        self.pending.nesting += 1;
        let result = work(self);
        self.pending.nesting -= 1;
        Some(result)
    }
}
