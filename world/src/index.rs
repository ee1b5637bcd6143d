//! Quick ways to find things. Each follows from the state and the packs, and is made again at a load.

use foldhash::HashMap;
use magesoul_content::{Id, PackId, schema};
use magesoul_state::{EntityId, Table, Undo};

use crate::rules::places::Kept;

#[derive(Default)]
pub(crate) struct Index {
    /// The instance of each room definition.
    pub room_instances: Vec<EntityId>,
    pub renumbered_rooms: HashMap<Id<schema::Room>, u32>,
    /// The rooms made on demand that are in play, by key.
    pub made_rooms: Table<String, EntityId>,
    /// Those that have vanished with something left in them.
    pub dormant_rooms: Table<String, EntityId>,
    pub player_corpses: Table<EntityId, ()>,
    /// How many players are in each pack's rooms.
    pub visitors: Table<PackId, usize>,
    /// Monsters that would wander if a player were in their pack's rooms.
    pub sleepers: Table<(PackId, EntityId), ()>,
    /// The exits of each room where a script has changed them.
    pub changed_exits: Table<EntityId, std::rc::Rc<schema::Exits>>,
    pub listening: crate::script::Listening,
    /// The kinds of monster that some other kind shields.
    pub wards: std::collections::BTreeSet<Id<schema::Monster>>,
    /// By room and then by viewer.
    pub kept_rooms: HashMap<EntityId, HashMap<EntityId, Kept>>,
}

impl Index {
    pub fn visitors_of(&self, pack: PackId) -> usize {
        self.visitors.get(&pack).copied().unwrap_or(0)
    }

    pub fn tables(&mut self) -> [&mut dyn Undo; 6] {
        [
            &mut self.made_rooms,
            &mut self.dormant_rooms,
            &mut self.player_corpses,
            &mut self.visitors,
            &mut self.sleepers,
            &mut self.changed_exits,
        ]
    }
}
