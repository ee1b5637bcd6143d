//! The world at one moment. Its records are those that were last written, shared and not copied.

use std::collections::BTreeSet;
use std::sync::Arc;

use magesoul_state::save::{Record, codec};
use magesoul_state::{EntityId, Millis};
use serde::{Deserialize, Serialize};

use crate::script::Conduct;
use crate::{Pvp, World};

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Snapshot {
    /// Any mail in them is masked only when a recording is written.
    pub records: Vec<Arc<Record>>,
    /// The connections' part of the world, already masked.
    pub handover: Vec<u8>,
    pub awaited: BTreeSet<EntityId>,
    pub conduct: Conduct,
    pub pvp: Pvp,
    pub game_time: Millis,
    pub real_time: Millis,
    pub transactions: u64,
    pub lines_sent: u64,
}

impl World {
    /// Puts into the state all that a snapshot must hold. A replay does the same at the same point.
    pub(super) fn prepare_for_snapshot(&mut self) {
        self.close_all_tables();
        self.state.timers.release_all();
        self.state.hurry_lazy_records(usize::MAX);
        self.write_dirty();
        self.scripts.restart_timeouts(None);
    }

    pub(super) fn snapshot(&mut self) -> Snapshot {
        self.prepare_for_snapshot();
        let mut handover = self.handover();
        handover.mask_private_text();
        Snapshot {
            records: self.written_records(),
            handover: codec::encode(1, &handover),
            awaited: self.awaited.clone(),
            conduct: self.scripts.conduct(),
            pvp: self.pvp,
            game_time: self.now,
            real_time: self.real_time(),
            transactions: self.saving.taken,
            lines_sent: self.sessions.lines_sent,
        }
    }

    /// For a world that has just been opened on the snapshot's records.
    pub(super) fn go_on_from(&mut self, snapshot: &Snapshot) -> Result<(), String> {
        self.restore_handover(codec::decode(1, &snapshot.handover).map_err(|why| why.to_string())?);
        self.awaited = snapshot.awaited.clone();
        self.scripts.set_conduct(snapshot.conduct.clone());
        self.saving.taken = snapshot.transactions;
        self.sessions.lines_sent = snapshot.lines_sent;
        Ok(())
    }
}
