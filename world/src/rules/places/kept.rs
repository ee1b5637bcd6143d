//! What a crowded room looks like to each who has looked, kept until the marks say that something in it has changed.

use magesoul_protocol::Text;
use magesoul_state::EntityId;

use super::Detail;
use crate::World;
use crate::rules::sight::Eye;

/// With fewer things in a room, nothing of it is worth keeping.
const CROWDED: usize = 8;

#[derive(PartialEq, Eq)]
pub(crate) enum Kept {
    Description(Text),
    /// The rest of the description can change with no mark on the room.
    Listing(Text),
}

impl World {
    /// Followers are listed by their owner, who may change elsewhere, so a room with any is never kept.
    pub(super) fn keep_room(&mut self, eye: Eye, room: EntityId) {
        if self.contents(room).all().len() >= CROWDED
            && !self.has_unread_marks()
            && self.kept_room(eye.viewer, room).is_none()
            && !self.monsters_in(room).any(|monster| self.is_follower(monster))
        {
            let kept = self.worth_keeping(eye, room);
            self.index.kept_rooms.entry(room).or_default().insert(eye.viewer, kept);
        }
    }

    pub(crate) fn worth_keeping(&self, eye: Eye, room: EntityId) -> Kept {
        let definition = self.room_definition(room);
        let is_steady = definition.night.is_none()
            && definition.remarks.is_empty()
            && self.exits_of(room).values().all(|exit| exit.door.is_none() && !exit.hidden);
        if is_steady {
            return Kept::Description(self.describe_lit_room(eye, room, Detail::Full, None).into_shared());
        }
        let mut listing = Text::new();
        self.write_listing(&mut listing, eye, room);
        Kept::Listing(listing)
    }

    pub(super) fn kept_room(&self, viewer: EntityId, room: EntityId) -> Option<&Kept> {
        self.index.kept_rooms.get(&room)?.get(&viewer).filter(|_| !self.has_unread_marks())
    }

    /// For a room, or something in one, that has changed.
    pub(crate) fn forget_room_of(&mut self, id: EntityId) {
        if !self.index.kept_rooms.is_empty() {
            self.index.kept_rooms.remove(&self.state.room_of(id));
        }
    }
}
