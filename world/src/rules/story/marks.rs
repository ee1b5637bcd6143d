//! Marks on the living and flags on the world, which reactions and scripts share. Either may last only for a time.

use magesoul_state::{EntityId, Note};

use crate::{Millis, World};

impl World {
    fn is_current(&self, note: &Note) -> bool {
        note.until.is_none_or(|until| until > self.now)
    }

    fn note_for(&self, time: Option<Millis>) -> Note {
        Note { until: time.map(|time| self.now + time) }
    }

    pub(crate) fn has_mark(&self, id: EntityId, mark: &str) -> bool {
        self.livings
            .get(id)
            .and_then(|living| living.marks.get(mark))
            .is_some_and(|note| self.is_current(note))
    }

    pub(crate) fn add_mark(&mut self, id: EntityId, mark: String, time: Option<Millis>) {
        let note = self.note_for(time);
        let now = self.now;
        if let Some(living) = self.state.livings.get_mut(id) {
            living.marks.retain(|_, note| note.until.is_none_or(|until| until > now));
            living.marks.insert(mark, note);
        }
    }

    pub(crate) fn remove_mark(&mut self, id: EntityId, mark: &str) {
        if self.livings.get(id).is_some_and(|living| living.marks.contains_key(mark)) {
            self.state.livings[id].marks.remove(mark);
        }
    }

    pub(crate) fn has_flag(&self, flag: &str) -> bool {
        self.flags.get(flag).is_some_and(|note| self.is_current(note))
    }

    pub(crate) fn set_flag(&mut self, flag: String, time: Option<Millis>) {
        let note = self.note_for(time);
        if self.flags.get(&flag) != Some(&note) {
            self.state.flags.insert(flag, note);
        }
    }

    /// Deletes those whose time has run out, which count for nothing but their number.
    pub(crate) fn sweep_flags(&mut self) {
        for flag in self.flags.keys().filter(|flag| !self.has_flag(flag)).cloned().collect::<Vec<_>>() {
            self.state.flags.remove(&flag);
        }
    }
}
