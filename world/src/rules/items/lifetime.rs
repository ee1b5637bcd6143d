//! Items that burn out or fade, and the corpses of players, which fade only while their owner plays.

use magesoul_state::{Alarm, EntityId};

use crate::rules::message::{Audience, by};
use crate::{Millis, World};

impl World {
    pub(crate) fn set_lifetime(&mut self, item: EntityId, time: Millis) {
        self.state.items[item].paused = None;
        self.state.set_alarm(item, Alarm::Expires, time);
    }

    pub(crate) fn run_lifetime(&mut self, item: EntityId, running: bool) {
        match (running, self.items[item].paused, self.time_left(item, Alarm::Expires)) {
            (true, Some(left), _) => self.set_lifetime(item, left),
            (false, _, Some(left)) => {
                self.state.items[item].paused = Some(left);
                self.state.timers.cancel(item, Alarm::Expires);
            }
            _ => {}
        }
    }

    /// How long until an item vanishes. What burns goes only while it is lit, and so has no such time.
    pub(crate) fn life_left(&self, id: EntityId) -> Option<Millis> {
        let item =
            self.items.get(id).filter(|_| self.exists(id) && self.item_definition(id).fuel.is_none())?;
        item.paused.or_else(|| self.time_left(id, Alarm::Expires))
    }

    pub(crate) fn corpses_of(&self, key: &str) -> Vec<EntityId> {
        let owned =
            |&corpse: &EntityId| self.exists(corpse) && self.items[corpse].owner.as_deref() == Some(key);
        self.index.player_corpses.keys().copied().filter(owned).collect()
    }

    pub(crate) fn is_corpse_of(&self, thing: EntityId, player: EntityId) -> bool {
        let owner = self.items.get(thing).and_then(|item| item.owner.as_ref());
        owner.is_some_and(|owner| self.players.get(player).is_some_and(|player| player.key == *owner))
    }

    pub(crate) fn run_corpses_of(&mut self, key: &str, running: bool) {
        self.corpses_of(key).into_iter().for_each(|corpse| self.run_lifetime(corpse, running));
    }

    pub(crate) fn expire(&mut self, item: EntityId) {
        let content = self.content.clone();
        let Some(holder) = self.parent(item) else { return };
        let audience = match holder {
            _ if self.rooms.contains_key(holder) => Audience::Watchers,
            _ => Audience::One(holder),
        };
        match &content.items[self.items[item].definition].ends {
            Some(ends) => self.show(audience, ends, &by(item).item(item)),
            None => self.act_for(audience, "items.gone", by(item).item(item)),
        }
        // What was a player's does not vanish with its container.
        for inner in self.items_in(item).filter(|&inner| self.items[inner].placed).collect::<Vec<_>>() {
            self.put(inner, if self.items[inner].coins > 0 { self.room_of(holder) } else { holder });
        }
        self.destroy(item);
    }
}
