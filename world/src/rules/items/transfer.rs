//! Putting one thing inside another, and the limits on that.

use magesoul_state::{Alarm, EntityId, Lock, Use};

use crate::World;
use crate::rules::message::{Outcome, by, refuse};
use crate::script::Hook;

/// The most things, counting those in bags, that one person carries or one container holds.
const MAX_CARRIED: usize = 200;
const MAX_ON_FLOOR: usize = 2000;
/// How deep containers may go inside each other.
const MAX_DEPTH: usize = 5;

impl World {
    /// Takes `id` out of whatever holds it.
    pub(crate) fn detach(&mut self, id: EntityId) {
        let Some(holder) = self.parent(id) else { return };
        let was_used =
            self.state.items.get_mut(id).is_some_and(|item| std::mem::take(&mut item.used) != Use::Carried);
        if self.is_player(id) {
            let area = self.area_of(id);
            *self.index.visitors.get_or_default(area) -= 1;
            self.state.vitals[id].revealed.clear();
            self.state.vitals[id].resting = false;
            self.note_vacancy(holder);
        } else if self.items.contains_key(id) && self.is_stock(id) {
            self.needs_reset(self.room_of(id));
        }
        if self.has_effect_that(id, |effect| effect.hides) {
            for viewer in self.players_in(holder).collect::<Vec<_>>() {
                self.state.vitals[viewer].revealed.retain(|&seen| seen != id);
            }
        }
        // The item's own hook must find it still on its user.
        if was_used {
            self.after_disuse(holder, id);
            self.state.items[id].used = Use::Carried;
        }
        self.state.unlink(id);
    }

    /// Moves `id` into `holder` with no checks and no words. Every move ends here.
    pub(crate) fn put(&mut self, id: EntityId, holder: EntityId) {
        if self.items.get(id).is_some_and(|item| item.placed || self.is_players_own(holder)) {
            self.watch_item(id);
        }
        self.detach(id);
        // A hook on the way out may have destroyed either, or put `id` elsewhere.
        self.detach(id);
        if !self.exists(id) {
            return;
        }
        self.state.link(id, holder);
        if !self.exists(holder) {
            return self.destroy(id);
        }
        if self.is_player(id) {
            self.enter_area(self.area_of(id));
        } else if self.items.get(id).is_some_and(|item| item.placed) || self.is_players_own(holder) {
            self.mark_placed(id);
        }
    }

    fn is_players_own(&self, holder: EntityId) -> bool {
        self.is_player(holder) || self.items.get(holder).is_some_and(|item| item.placed)
    }

    /// Makes an item a player's, which no reset removes, and which is cleared away if left lying about.
    pub(crate) fn mark_placed(&mut self, item: EntityId) {
        for inner in self.subtree(item) {
            self.state.items[inner].placed = true;
            self.state.timers.cancel(inner, Alarm::Litter);
        }
        let lying_about = self.parent(item).is_some_and(|holder| !self.is_players_own(holder));
        if lying_about && self.items[item].owner.is_none() && !self.is_in_storage(item) {
            self.state.set_alarm(item, Alarm::Litter, self.content.rules.rooms.litter.0);
        }
    }

    fn is_in_storage(&self, item: EntityId) -> bool {
        let room = self.outwards(item).find_map(|outer| self.rooms.get(outer));
        room.is_some_and(|room| room.definition.is_defined() && self.content.rooms[room.definition].storage)
    }

    /// Whether `item` would go into `holder`, as a refusal for `actor`.
    pub(crate) fn has_room_for(&self, actor: EntityId, holder: EntityId, item: EntityId) -> Outcome {
        let thing = self.named_for(actor, item);
        let place = self.named_for(actor, holder);
        if self.rooms.contains_key(holder) {
            if self.contents(holder).items().len() >= MAX_ON_FLOOR {
                refuse!("items.floor_full", thing);
            }
            return Ok(());
        }
        if self.outwards(holder).any(|outer| outer == item) {
            refuse!("items.inside_itself", thing);
        }
        let inside = self.subtree(item);
        let depth =
            |id: EntityId| self.outwards(id).take_while(|&outer| self.items.contains_key(outer)).count();
        let own_depth = inside.iter().map(|&inner| depth(inner)).max().unwrap_or(0) + 1 - depth(item);
        if depth(holder) + own_depth > MAX_DEPTH {
            refuse!("items.too_deep", most = MAX_DEPTH);
        }
        // Something that only moves about within a holder adds nothing to it.
        let gaining = self.outwards(holder).filter(|&outer| !self.rooms.contains_key(outer));
        for outer in gaining.filter(|&outer| self.outwards(item).all(|around| around != outer)) {
            let limit = match self.items.get(outer) {
                Some(_) => self
                    .item_definition(outer)
                    .container
                    .as_ref()
                    .map_or(0, |container| container.capacity.into()),
                None => self.carry_limit(outer),
            };
            let heavy = self.weight(item) > 0 && self.load(outer) + self.weight(item) > limit;
            if heavy || self.subtree(outer).len() + inside.len() > MAX_CARRIED + 1 {
                match outer {
                    _ if outer == actor => refuse!("items.too_heavy", thing),
                    _ if self.items.contains_key(outer) => refuse!("items.does_not_fit", thing, place),
                    _ => refuse!("items.too_heavy_for", place, thing),
                }
            }
        }
        Ok(())
    }

    /// Whether `actor` may let go of something carried.
    pub(crate) fn may_part_with(&self, actor: EntityId, item: EntityId) -> Outcome {
        if self.item_definition(item).bound {
            refuse!("items.bound", item = self.named_for(actor, item));
        }
        Ok(())
    }

    /// Whether `actor` may reach into a container.
    pub(crate) fn may_reach_into(&self, actor: EntityId, container: EntityId) -> Outcome {
        let name = self.named_for(actor, container);
        if self.item_definition(container).container.is_none() {
            refuse!("items.not_a_container", name);
        }
        if self.items[container].lock != Lock::Open {
            refuse!("items.closed", name);
        }
        let is_ally =
            |owner: &String| self.online.get(owner).is_some_and(|&owner| self.are_allies(actor, owner));
        if self.items[container].owner.as_ref().is_some_and(|owner| !is_ally(owner)) {
            refuse!("items.owner_only", name);
        }
        Ok(())
    }

    /// Picks something up from the floor or out of a container. `coins` limits how much of a pile.
    pub(crate) fn take(&mut self, actor: EntityId, item: EntityId, coins: Option<i64>) -> Outcome {
        // A player's corpse stays where its owner will look for it.
        if self.item_definition(item).fixed || self.items[item].owner.is_some() {
            refuse!("items.cannot_take", item = self.named_for(actor, item));
        }
        self.may_pass_to(actor, item, actor)?;
        let pile = self.items[item].coins;
        if pile == 0 {
            self.has_room_for(actor, actor, item)?;
        } else {
            self.has_room_for_coins(actor, actor, 1)?;
        }
        let holder = self.parent(item);
        self.may_handle(actor, item, Hook::BeforeTake, None)?;
        let taken = coins.unwrap_or(pile).min(pile).min(self.purse_space(actor));
        let what = if pile > 0 { self.content.money().counted(taken) } else { self.name(item).into() };
        match holder.filter(|&holder| self.items.contains_key(holder)) {
            Some(container) => {
                self.act_with_others("items.takes_from", by(actor).item(container).with("what", what))
            }
            None => self.act_with_others("items.picks_up", by(actor).with("what", what)),
        }
        self.release_personal(actor, item);
        let is_personal = self.is_personal(item);
        match pile {
            0 => self.put(item, actor),
            _ if taken < pile => self.set_coins(item, pile - taken),
            _ => self.destroy(item),
        }
        if is_personal {
            self.grant_coins(actor, taken)
        } else {
            self.add_coins(actor, taken)
        }
        self.notify_about(item, actor, Hook::Take, None);
        Ok(())
    }
}
