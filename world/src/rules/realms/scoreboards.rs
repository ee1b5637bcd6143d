//! Shared, saved lists of the best scores.

use magesoul_content::{Id, schema};

use crate::World;
use magesoul_state::Score;

impl World {
    pub(crate) fn scores(&self, board: Id<schema::Scoreboard>) -> &[Score] {
        self.scores.get(self.content.scoreboards.name(board)).map_or(&[], Vec::as_slice)
    }

    /// Returns its place, counting from 1, if it is good enough to be kept. Of equal scores the earlier leads.
    pub(crate) fn record_score(&mut self, board: Id<schema::Scoreboard>, entry: Score) -> Option<usize> {
        let name = self.content.scoreboards.name(board).to_owned();
        let definition = &self.content.scoreboards[board];
        let scores = self.state.scores.get_or_default(name);
        let mut place = scores.partition_point(|other| other.score >= entry.score);
        let own: Vec<_> = (0..scores.len()).filter(|&at| scores[at].name == entry.name).collect();
        // The name's last entry that fits makes way, unless it is the better one.
        if let Some(&last) = own.get(definition.per_player as usize - 1) {
            if scores[last].score > entry.score {
                return None;
            }
            scores.remove(last);
            place = place.min(last);
        }
        if place >= definition.size.into() {
            return None;
        }
        scores.insert(place, entry);
        scores.truncate(definition.size.into());
        Some(place + 1)
    }
}
