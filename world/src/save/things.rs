//! Saving and restoring items, and what scripts keep on any entity.

use magesoul_content::values::Name;

use super::records::{SavedCall, SavedEntity, SavedItem, SavedProperties};
use crate::World;
use crate::contents::Kind;
use crate::entity::{EntityId, Lock, Properties, Use};
use crate::timers::Alarm;

pub(super) fn save_properties(properties: &Properties) -> SavedProperties {
    properties.iter().map(|(key, value)| (key.clone(), value.to_string())).collect()
}

pub(super) fn restore_properties(saved: &SavedProperties) -> Properties {
    saved.iter().filter_map(|(key, json)| Some((key.clone(), serde_json::from_str(json).ok()?))).collect()
}

impl World {
    pub(super) fn save_entity(&self, id: EntityId) -> SavedEntity {
        let entity = &self.entities[id];
        let calls = entity.calls.iter().map(|call| SavedCall {
            module: call.module.clone(),
            handler: call.handler.clone(),
            data: call.data.to_string(),
            left: self.time_left(id, Alarm::Call(call.number)).unwrap_or(0),
        });
        SavedEntity {
            uid: entity.uid,
            properties: save_properties(&entity.properties),
            calls: calls.collect(),
        }
    }

    pub(super) fn restore_entity(&mut self, id: EntityId, saved: &SavedEntity) {
        self.entities[id].uid = saved.uid;
        self.ledger.last_number = self.ledger.last_number.max(saved.uid);
        self.entities[id].properties = restore_properties(&saved.properties);
        for call in &saved.calls {
            let data = serde_json::from_str(&call.data).unwrap_or_default();
            self.call_later(id, call.left, call.module.clone(), call.handler.clone(), data);
        }
    }

    /// Adds what players have put in `holder`, looking inside whatever is not itself saved.
    pub(super) fn save_items(&self, holder: EntityId, depth: u8, out: &mut Vec<SavedItem>) {
        for &inner in self.entities[holder].contents.all_but_players() {
            let placed = self.items.get(inner).is_some_and(|item| item.placed);
            if placed {
                out.push(self.save_item(inner, holder, depth));
            }
            self.save_items(inner, depth.saturating_add(placed.into()), out);
        }
    }

    /// Takes an item out of the world, and leaves it in its owner's or its room's record.
    pub(crate) fn put_away(&mut self, id: EntityId) {
        let owner = self.outwards(id).find(|&outer| self.is_player(outer)).unwrap_or(self.room_of(id));
        let mut saved = vec![SavedItem { worn: false, wielded: false, ..self.save_item(id, owner, 0) }];
        self.save_items(id, 1, &mut saved);
        self.destroy(id);
        match self.players.get_mut(owner) {
            Some(player) => player.kept.items.extend(saved),
            None => self.rooms[owner].kept.extend(saved),
        }
    }

    fn save_item(&self, id: EntityId, holder: EntityId, depth: u8) -> SavedItem {
        let (item, entity) = (&self.items[id], &self.entities[id]);
        let name_of = |definition| self.content.items.name(definition).to_owned();
        SavedItem {
            depth,
            definition: name_of(item.definition),
            within: self
                .items
                .get(holder)
                .filter(|holder| !holder.placed)
                .map(|holder| name_of(holder.definition)),
            name: entity.name.as_ref().map(Name::to_string),
            text: entity.text.clone(),
            worn: item.used == Use::Worn,
            wielded: item.used == Use::Wielded,
            closed: item.lock != Lock::Open,
            locked: item.lock == Lock::Locked,
            burning: item.burning,
            coins: item.coins,
            wc: item.wc,
            paused: item.paused,
            left: self.time_left(id, Alarm::Expires),
            litter: self.time_left(id, Alarm::Litter),
            owner: item.owner.clone(),
            entity: self.save_entity(id),
        }
    }

    /// Returns the items whose definitions have gone, each with all that was in it.
    pub(crate) fn restore_items(&mut self, holder: EntityId, saved: Vec<SavedItem>) -> Vec<SavedItem> {
        let (mut kept, mut keeping_from) = (Vec::new(), None);
        let mut containers: Vec<EntityId> = Vec::new();
        for item in saved {
            keeping_from = keeping_from.filter(|&depth| item.depth > depth);
            let Some(definition) =
                self.content.items.get(&item.definition).filter(|_| keeping_from.is_none())
            else {
                let top = *keeping_from.get_or_insert(item.depth);
                // Its place may be taken by the time that it returns.
                kept.push(SavedItem { depth: item.depth - top, worn: false, wielded: false, ..item });
                continue;
            };
            containers.truncate(item.depth.into());
            let is_fixture = |&it: &EntityId| {
                !self.items[it].placed
                    && item.within.as_ref().and_then(|name| self.content.items.get(name))
                        == Some(self.items[it].definition)
            };
            let parent = containers
                .last()
                .copied()
                .or_else(|| item.within.as_ref().and(self.items_in(holder).find(is_fixture)));
            let id = self.blank_item(definition);
            self.entities[id].parent = Some(parent.unwrap_or(holder));
            self.entities[parent.unwrap_or(holder)].contents.add(id, Kind::Item);
            self.restore_item(id, item);
            containers.push(id);
        }
        kept
    }

    fn restore_item(&mut self, id: EntityId, saved: SavedItem) {
        self.restore_entity(id, &saved.entity);
        self.entities[id].name = saved.name.as_deref().map(Name::new);
        self.entities[id].text = saved.text;
        let item = &mut self.items[id];
        item.used = if saved.wielded {
            Use::Wielded
        } else if saved.worn {
            Use::Worn
        } else {
            Use::Carried
        };
        item.lock = Lock::new(saved.closed, saved.locked);
        (item.placed, item.burning, item.coins, item.wc, item.paused) =
            (true, saved.burning, saved.coins, saved.wc, saved.paused);
        if saved.owner.is_some() {
            // Nobody is playing yet, and a corpse fades only while its owner does.
            (item.owner, item.paused) = (saved.owner, saved.paused.or(saved.left));
            self.player_corpses.insert(id);
        } else if let Some(left) = saved.left {
            self.set_alarm(id, Alarm::Expires, left);
        }
        saved.litter.into_iter().for_each(|left| self.set_alarm(id, Alarm::Litter, left));
    }
}
