//! What a host does to a character while the game runs: restoring it, and renaming it. Names are in lower case.

use magesoul_state::save::{self, Excerpt, Record, character_prefix};

use crate::World;
use crate::script::{Event, Hook};

impl World {
    /// Replaces a character who is away with what an [`Excerpt`] has. It all goes in the next transaction.
    pub fn reinstate(&mut self, name: &str, excerpt: &[Record]) -> Result<(), String> {
        let then = Excerpt::read(excerpt, &self.links)?;
        // Its mail may have been changed while it was away.
        self.write_dirty();
        let present = self.read_records(&character_prefix(name))?;
        let player = self.state.reinstate(name, &then, &present, &self.links)?;
        for corpse in self.corpses_of(name) {
            self.destroy(corpse);
        }
        for (corpse, room) in self.state.copy_corpses(name, &then, &self.links) {
            let room = room.and_then(|key| self.room_by_key(&key));
            self.state.link(corpse, room.unwrap_or(self.room(self.content.start.home)));
            self.state.revive(corpse);
            self.index.player_corpses.insert(corpse, ());
            self.resolve_items_of(corpse);
            self.refit_items(self.subtree(corpse));
        }
        self.run_corpses_of(name, false);
        self.pending.departed.push(player);
        self.end_task();
        // The excerpt holds mail, which no recording may.
        self.journal.begin_again();
        Ok(())
    }

    /// For a character who is away. It fails, changing nothing, if its records cannot be read.
    pub(crate) fn rename(&mut self, old: &str, new: &str) -> Result<(), String> {
        if self.online.contains_key(old) || self.profiles.contains_key(new) {
            return Err(format!("`{old}` is playing, or `{new}` is taken"));
        }
        self.write_dirty();
        let records = self.read_records(&character_prefix(old))?;
        // A room that went by the name, such as a home, is its pack's to move.
        let room = |key: &str| {
            let copied = key.strip_suffix(&format!("#{old}"));
            copied.map_or_else(|| key.to_owned(), |room| format!("{room}#{new}"))
        };
        let changes = save::renamed(records, old, new, room)?;
        self.delete_records(&character_prefix(new))?;
        self.state.ready_changes().extend(changes);

        let shown = save::shown_name(new).to_string();
        if let Some(mut profile) = self.state.profiles.remove(old) {
            profile.name = shown.clone();
            self.state.profiles.insert(new.to_owned(), profile);
        }
        for corpse in self.corpses_of(old) {
            self.state.items[corpse].owner = Some(new.to_owned());
        }
        self.rename_in_lists(old, &shown);
        self.go_on_ignoring(old, new);
        let content = self.content.clone();
        let event = Event::of(self.room(content.start.home)).data("name", old).data("new_name", new);
        for daemon in content.daemons.ids() {
            self.notify_definition(content.daemons.behaviour(daemon), Hook::Rename, &event);
        }
        self.end_task();
        Ok(())
    }

    /// On scoreboards, notes and reports.
    fn rename_in_lists(&mut self, old: &str, shown: &str) {
        let is_old = |name: &str| name.eq_ignore_ascii_case(old);
        let boards =
            self.scores.range(..).filter(|(_, scores)| scores.iter().any(|score| is_old(&score.name)));
        for board in boards.map(|(board, _)| board.clone()).collect::<Vec<_>>() {
            let scores = self.state.scores.get_or_default(board);
            scores
                .iter_mut()
                .filter(|score| is_old(&score.name))
                .for_each(|score| score.name = shown.to_owned());
        }
        let lists = self.letters.range(..).filter(|(_, letters)| letters.iter().any(|it| is_old(&it.from)));
        for holder in lists.map(|(holder, _)| holder.clone()).collect::<Vec<_>>() {
            let letters = self.state.letters.get_or_default(holder);
            letters.iter_mut().filter(|it| is_old(&it.from)).for_each(|it| it.from = shown.to_owned());
        }
    }

    /// A new name must not be a way round `ignore`.
    fn go_on_ignoring(&mut self, old: &str, new: &str) {
        let profiles = self.profiles.range(..).filter(|(_, profile)| profile.ignored.contains(old));
        for name in profiles.map(|(name, _)| name.clone()).collect::<Vec<_>>() {
            let ignored = match self.online.get(&name) {
                Some(&player) => &mut self.state.preferences[player].ignored,
                None => {
                    for record in self.read_records(&save::preferences_key(&name)).unwrap_or_default() {
                        if let Some(bytes) = save::ignoring_renamed(&record, old, new) {
                            self.put_record(record.key, Some(bytes));
                        }
                    }
                    &mut self.state.profiles.get_or_default(name).ignored
                }
            };
            ignored.remove(old);
            ignored.insert(new.to_owned());
        }
    }
}
