//! From an entity to the definition that it was made from.

use magesoul_content::values::Name;
use magesoul_content::{Id, PackId, schema};
use magesoul_state::EntityId;

use crate::World;

impl World {
    /// The definition of the room that `id` is or is in. What has just been destroyed is in a blank one.
    pub(crate) fn room_definition(&self, id: EntityId) -> &schema::Room {
        &self.content.rooms[self.room_definition_id(id)]
    }

    pub(crate) fn room_definition_id(&self, id: EntityId) -> Id<schema::Room> {
        let definition = self.rooms.get(self.room_of(id)).map(|room| room.definition);
        definition.filter(|it| it.is_defined()).unwrap_or(self.content.rules.blanks.room)
    }

    /// An area is one pack's rooms.
    pub(crate) fn area_of(&self, id: EntityId) -> PackId {
        self.content.rooms.pack(self.room_definition_id(id))
    }

    pub(crate) fn item_definition(&self, id: EntityId) -> &schema::Item {
        &self.content.items[self.items[id].definition]
    }

    pub(crate) fn monster_definition(&self, id: EntityId) -> Option<&schema::Monster> {
        self.monsters.get(id).map(|monster| &self.content.monsters[monster.definition])
    }

    /// `pack:name` of the entity's definition. A player has none.
    pub(crate) fn origin(&self, id: EntityId) -> Option<&str> {
        let content = &self.content;
        if let Some(item) = self.items.get(id) {
            Some(content.items.name(item.definition))
        } else if let Some(monster) = self.monsters.get(id) {
            Some(content.monsters.name(monster.definition))
        } else {
            let key = self.rooms.get(id)?.key.as_deref();
            Some(key.unwrap_or_else(|| content.rooms.name(self.room_definition_id(id))))
        }
    }

    pub(crate) fn name(&self, id: EntityId) -> &Name {
        if let Some(own) = &self.entities[id].name {
            own
        } else if let Some(item) = self.items.get(id) {
            &self.content.items[item.definition].name
        } else {
            self.monster_definition(id)
                .map_or_else(|| &self.room_definition(id).name, |monster| &monster.name)
        }
    }
}
