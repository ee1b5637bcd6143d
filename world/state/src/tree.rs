//! What holds what. These moves only relink, and the world's rules say what else must happen.

use crate::contents::Kind;
use crate::{Contents, EntityId, Place, Presence, State};

impl State {
    /// Whether it is in play.
    #[inline]
    pub fn exists(&self, id: EntityId) -> bool {
        self.entities.get(id).is_some_and(|entity| entity.presence == Presence::Present)
    }

    #[inline]
    pub fn is_player(&self, id: EntityId) -> bool {
        self.players.contains_key(id)
    }

    #[inline]
    pub fn is_ghost(&self, id: EntityId) -> bool {
        self.players.get(id).is_some_and(|player| player.ghost)
    }

    #[inline]
    pub fn parent(&self, id: EntityId) -> Option<EntityId> {
        self.places.get(id).map(|place| place.parent)
    }

    /// `id`, then whatever holds it, and so on outwards.
    #[inline]
    pub fn outwards(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        std::iter::successors(Some(id), |&inner| self.parent(inner))
    }

    /// The outermost holder, which is a room for anything in the world.
    #[inline]
    pub fn room_of(&self, id: EntityId) -> EntityId {
        let mut outermost = id;
        while let Some(parent) = self.parent(outermost) {
            outermost = parent;
        }
        outermost
    }

    /// The player that `id` is or is carried by.
    #[inline]
    pub fn carrier(&self, id: EntityId) -> Option<EntityId> {
        self.outwards(id).find(|&outer| self.is_player(outer))
    }

    pub fn together(&self, one: EntityId, other: EntityId) -> bool {
        self.exists(one) && self.exists(other) && self.room_of(one) == self.room_of(other)
    }

    #[inline]
    pub fn contents(&self, id: EntityId) -> &Contents {
        self.contents.get(id).unwrap_or(Contents::EMPTY)
    }

    /// `id` and all inside it, each before its own contents.
    pub fn subtree(&self, id: EntityId) -> Vec<EntityId> {
        self.walk(id, |contents| contents.all().iter())
    }

    pub fn subtree_with_kept(&self, id: EntityId) -> Vec<EntityId> {
        self.walk(id, |contents| contents.all().iter().chain(contents.kept()))
    }

    fn walk<'a, I>(&'a self, id: EntityId, inside: impl Fn(&'a Contents) -> I) -> Vec<EntityId>
    where
        I: DoubleEndedIterator<Item = &'a EntityId>,
    {
        let mut found = Vec::new();
        let mut open = vec![id];
        while let Some(next) = open.pop() {
            found.push(next);
            open.extend(inside(self.contents(next)).rev());
        }
        found
    }

    #[inline]
    pub fn items_in(&self, id: EntityId) -> impl DoubleEndedIterator<Item = EntityId> {
        self.contents(id).items().iter().copied()
    }

    #[inline]
    pub fn livings_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.contents(id).livings().iter().copied()
    }

    #[inline]
    pub fn players_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.contents(id).players().iter().copied()
    }

    #[inline]
    pub fn monsters_in(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.contents(id).monsters().iter().copied()
    }

    pub fn unlink(&mut self, id: EntityId) {
        if let Some(place) = self.places.remove(id)
            && let Some(contents) = self.contents.get_mut(place.parent)
        {
            contents.remove(id);
        }
    }

    /// Puts `id` last in `parent`.
    pub fn link(&mut self, id: EntityId, parent: EntityId) {
        self.link_as(id, parent, false);
    }

    /// Takes an item out of play, and leaves it with a room or a player until its definition returns.
    pub fn keep(&mut self, id: EntityId, keeper: EntityId) {
        self.link_as(id, keeper, true);
        self.make_dormant(id);
    }

    fn link_as(&mut self, id: EntityId, parent: EntityId, is_kept: bool) {
        self.unlink(id);
        self.last_arrival += 1;
        self.places.insert(id, Place { parent, arrival: self.last_arrival, is_kept });
        let kind = self.kind_in_contents(id);
        self.contents.get_or_default(parent).add(id, kind);
    }

    pub(crate) fn kind_in_contents(&self, id: EntityId) -> Kind {
        if self.places[id].is_kept {
            Kind::Kept
        } else if self.items.contains_key(id) {
            Kind::Item
        } else if self.is_player(id) {
            Kind::Player
        } else {
            Kind::Monster
        }
    }

    /// Takes `root` and all inside it out of play, and stops their time.
    pub fn make_dormant(&mut self, root: EntityId) {
        for id in self.subtree(root) {
            self.entities[id].presence = Presence::Dormant;
            self.timers.stop(id, self.now);
        }
    }

    pub fn revive(&mut self, root: EntityId) {
        for id in self.subtree(root) {
            if !self.exists(id) {
                self.entities[id].presence = Presence::Present;
            }
            self.timers.restart(id, self.now);
        }
    }
}
