//! Story areas: rooms of which each group has its own copy, for as long as any of them is inside.

use magesoul_content::{Id, schema};
use magesoul_state::EntityId;

use crate::World;

impl World {
    fn is_same_story(&self, one: Id<schema::Room>, other: Id<schema::Room>) -> bool {
        let rooms = &self.content.rooms;
        rooms[one].story.is_some()
            && rooms[one].story == rooms[other].story
            && rooms.pack(one) == rooms.pack(other)
    }

    /// What the copy is called that `id` is in, if that is one of the same story as `room`.
    fn copy_name(&self, id: EntityId, room: Id<schema::Room>) -> Option<&str> {
        let key = self.is_same_story(room, self.room_definition_id(id)).then(|| self.room_key(id))?;
        Some(key.split_once('#')?.1)
    }

    fn copy_key(&self, room: Id<schema::Room>, name: &str) -> String {
        format!("{}#{name}", self.content.rooms.name(room))
    }

    /// From within a story's copy, an exit leads to a room of the same copy.
    pub(crate) fn room_beyond(&self, from: EntityId, exit: &schema::Exit) -> EntityId {
        let of_story = || self.index.made_rooms.get(&self.copy_key(exit.to, self.copy_name(from, exit.to)?));
        let copy = exit.copy.as_deref().map_or_else(of_story, |key| self.index.made_rooms.get(key));
        copy.copied().unwrap_or(self.room(exit.to))
    }

    /// The room of this definition that `id` would find itself in: its group's copy, made if need be.
    pub(crate) fn room_for(&mut self, id: EntityId, room: Id<schema::Room>) -> EntityId {
        if self.content.rooms[room].story.is_none() {
            return self.room(room);
        }
        let master = self.master(id);
        let of_group = || self.group_of(master).into_iter().find_map(|member| self.copy_name(member, room));
        let name = self.copy_name(id, room).or_else(of_group).map(str::to_owned);
        // Former companions may still be in the copy that bears the player's name.
        let unused = |key: &String| {
            let mut names =
                (1..).map(|number| if number == 1 { key.clone() } else { format!("{key}{number}") });
            names.find(|name| !self.index.made_rooms.contains_key(&self.copy_key(room, name)))
        };
        let name = name.or_else(|| unused(&self.players.get(master)?.key));
        name.and_then(|name| self.find_or_make_room(&self.copy_key(room, &name))).unwrap_or(self.room(room))
    }

    /// The keys of a room and, if it is a story's copy, of the others in that copy.
    pub(super) fn keys_made_with(
        &self,
        room: Id<schema::Room>,
        key: &str,
    ) -> Vec<(Id<schema::Room>, String)> {
        match key.split_once('#').filter(|_| self.content.rooms[room].story.is_some()) {
            Some((_, name)) => {
                let others = self
                    .content
                    .story_rooms()
                    .iter()
                    .copied()
                    .filter(|&other| self.is_same_story(room, other));
                others.map(|other| (other, self.copy_key(other, name))).collect()
            }
            None => vec![(room, key.to_owned())],
        }
    }
}
