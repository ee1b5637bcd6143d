//! Fitting the state to the packs as they are now. A start, a reload and a login all come this way.
//!
//! What has lost its definition is kept, dormant, until that returns. What has a changed one is brought into line
//! with it. With the packs as they were, nothing changes.

mod livings;
mod rooms;
mod things;

use magesoul_state::{EntityId, board_holder};

use crate::World;
use crate::commands::Lexicon;
use crate::index::Index;
use crate::script::Listening;

impl World {
    /// `strays` are things whose saved place is not there.
    pub(crate) fn fit_to_content(&mut self, strays: Vec<EntityId>) {
        self.lexicon = Lexicon::of(&self.content, &self.scripts);
        let wards = self.content.monsters.iter().flat_map(|(_, monster)| &monster.shields).copied().collect();
        self.index =
            Index { listening: Listening::of(&self.content, &self.scripts), wards, ..Index::default() };

        // No rule may run until every id in play has a definition.
        for id in self.livings.ids_where(|living| !living.effects.is_empty()) {
            self.keep_undefined_effects(id);
        }
        let players = self.everyone_online();
        for &player in &players {
            self.resolve_player(player);
        }
        self.fit_doors();
        let rooms = self.index_rooms();
        for room in self.rooms.ids_where(|room| !room.exits.is_empty()) {
            self.index_exits(room);
        }
        for stray in strays {
            self.take_in(stray);
        }
        let unarmed = self.keep_undefined_things();
        self.mend_ties();
        self.index_areas();

        self.revive_scenes();
        for holder in unarmed {
            self.end_lost_auras(holder);
        }
        let mut unstocked = self.refit_monsters();
        unstocked.extend(self.refit_items(self.changed_items()));
        self.refit_rooms(rooms, unstocked);
        self.rename_boards();
        self.rename_scoreboards();
        self.await_next_hour();
        for player in players {
            self.refigure(player);
            self.review_visit(player);
        }
    }

    /// The first half of fitting a character that logs in, before it is anywhere.
    pub(crate) fn resolve_character(&mut self, id: EntityId) -> bool {
        self.keep_undefined_effects(id);
        self.resolve_player(id);
        self.resolve_items_of(id)
    }

    fn rename_boards(&mut self) {
        let renamed = |holder: &String| {
            let name = holder.strip_prefix(&board_holder(""))?;
            let current = board_holder(self.content.boards.current_name(name));
            (current != *holder).then(|| (holder.clone(), current))
        };
        for (old, new) in self.letters.keys().filter_map(renamed).collect::<Vec<_>>() {
            let notes = self.state.letters.remove(&old).unwrap_or_default();
            self.state.letters.get_or_default(new).extend(notes);
        }
    }

    fn rename_scoreboards(&mut self) {
        let boards = &self.content.scoreboards;
        let renamed =
            |old: &String| Some((old.clone(), boards.get(old).filter(|&new| boards.name(new) != old)?));
        for (old, board) in self.scores.keys().filter_map(renamed).collect::<Vec<_>>() {
            for entry in self.state.scores.remove(&old).unwrap_or_default() {
                self.record_score(board, entry);
            }
        }
    }
}
