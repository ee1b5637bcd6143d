//! The world: its saved state, and what it holds beside that.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use magesoul_content::{Content, Links};
use magesoul_state::{EntityId, Millis, Parts, State, Tracked, Undo};

use crate::commands::Lexicon;
use crate::index::Index;
use crate::journal::Journal;
use crate::rules::followers::Tally;
use crate::rules::gathering::Gathered;
use crate::rules::society::Remarks;
use crate::saving::Saving;
use crate::script::Scripts;
use crate::session::{Client, Sessions};
use crate::tasks::Pending;
use crate::transfers::Thresholds;

/// When players may harm each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Pvp {
    Off,
    #[default]
    Consent,
    On,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// For a new game. A saved one goes on with its own rolls.
    pub seed: u64,
    pub pvp: Pvp,
    /// Real time since any fixed moment, read only to stop or put off work that takes too long.
    pub stopwatch: Option<fn() -> Duration>,
    /// Without a journal there can be no recording.
    pub keeps_journal: bool,
    pub thresholds: Thresholds,
}

/// The whole game, on one thread.
///
/// Its host gives [`World::apply`] the time, and then what players have done. It sends what [`World::take_frames`]
/// gives, stores what [`World::take_transaction`] gives, and sleeps until [`World::next_deadline`].
/// Each call is whole tasks, so a transaction never holds half a command.
pub struct World {
    pub(crate) content: Arc<Content>,
    pub(crate) links: Links,
    pub(crate) pvp: Pvp,
    pub(crate) thresholds: Thresholds,
    /// What must be added to the game's time to give real time, with wrapping.
    pub(crate) downtime: Millis,

    /// All that is saved. The world dereferences to it for reading, so only a write has to name it.
    pub(crate) state: State,
    pub(crate) saving: Saving,
    pub(crate) journal: Journal,

    // These belong to connections. They outlast a restart in place, and never reach the disk.
    pub(crate) clients: Parts<Client>,
    pub(crate) sessions: Sessions,
    pub(crate) remarks: Tracked<Remarks>,
    /// Those who had a link when the server stopped, and have not come back yet.
    pub(crate) awaited: BTreeSet<EntityId>,

    // These follow from the state and the packs.
    pub(crate) index: Index,
    pub(crate) lexicon: Lexicon,
    pub(crate) scripts: Scripts,

    // These are empty between tasks.
    pub(crate) pending: Pending,
    pub(crate) gathered: Tracked<Option<Box<Gathered>>>,
    pub(crate) tally: Tracked<Tally>,
}

impl std::ops::Deref for World {
    type Target = State;

    #[inline]
    fn deref(&self) -> &State {
        &self.state
    }
}

impl World {
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn player_count(&self) -> usize {
        self.online.len()
    }

    /// Milliseconds since the Unix epoch, for what players compare with their own clocks.
    pub fn real_time(&self) -> Millis {
        self.now.wrapping_add(self.downtime)
    }

    /// Does one step of a savepoint to everything that a script can change.
    pub(crate) fn for_undo(&mut self, step: impl Fn(&mut dyn Undo)) {
        self.state.for_undo(&step);
        let own: [&mut dyn Undo; 5] =
            [&mut self.clients, &mut self.sessions, &mut self.remarks, &mut self.gathered, &mut self.tally];
        for table in self.index.tables().into_iter().chain(own) {
            step(table);
        }
    }
}
