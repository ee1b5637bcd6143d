//! Wearing, wielding and consuming.

use magesoul_content::message;
use magesoul_content::schema::{self, Consumable, Pool};
use magesoul_state::{EntityId, Use};

use crate::World;
use crate::rules::message::{Audience, Outcome, by, refuse};
use crate::script::{Event, Hook};

impl World {
    /// What is worn and wielded.
    pub(crate) fn equipment(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.items_in(id).filter(|&item| self.items[item].used != Use::Carried)
    }

    pub(crate) fn weapon(&self, id: EntityId) -> Option<EntityId> {
        self.items_in(id).find(|&item| self.items[item].used == Use::Wielded)
    }

    /// Whether it is worn, wielded or lit, and so is not the one to part with.
    pub(crate) fn is_in_use(&self, item: EntityId) -> bool {
        self.items[item].used != Use::Carried || self.items[item].burning
    }

    /// How an item would be used, if at all.
    pub(crate) fn natural_use(&self, item: EntityId) -> Option<Use> {
        let worn = self.item_definition(item).slot.as_ref().map(|_| Use::Worn);
        worn.or(self.weapon_class(item).map(|_| Use::Wielded))
    }

    /// What `user` has on in the place that `item` needs.
    pub(crate) fn rival_of(&self, user: EntityId, item: EntityId, using: Use) -> Option<EntityId> {
        let slot = &self.item_definition(item).slot;
        let places =
            slot.as_ref().filter(|_| using == Use::Worn).and_then(|slot| self.guild_slots(user, slot));
        let is_rival = |&other: &EntityId| {
            self.items[other].used == using
                && (using == Use::Wielded || self.item_definition(other).slot == *slot)
        };
        let (souls, others): (Vec<_>, Vec<_>) =
            self.equipment(user).filter(is_rival).partition(|&it| self.is_soul_of(user, it));
        others.into_iter().chain(souls).nth(places.map_or(0, |places| usize::from(places).saturating_sub(1)))
    }

    fn is_soul_of(&self, user: EntityId, item: EntityId) -> bool {
        self.guilds_of(user).any(|guild| guild.soul == Some(self.items[item].definition))
    }

    pub(crate) fn is_experienced_enough(&self, user: EntityId, item: &schema::Item) -> Outcome {
        if self.is_player(user) && self.level(user) < item.level.into() {
            refuse!("using.needs_level", level = item.level, item = &item.name);
        }
        Ok(())
    }

    /// Wears or wields a carried item, in place of whatever was there.
    pub(crate) fn equip(&mut self, user: EntityId, item: EntityId, using: Use) -> Outcome {
        let name = self.named_for(user, item);
        match using {
            _ if self.items[item].used != Use::Carried => refuse!("using.using_already", name),
            Use::Worn if self.item_definition(item).slot.is_none() && self.weapon_class(item).is_some() => {
                refuse!("using.wield_instead", name)
            }
            Use::Worn if self.item_definition(item).slot.is_none() => refuse!("using.cannot_wear", name),
            Use::Wielded if self.weapon_class(item).is_none() => refuse!("using.not_a_weapon", name),
            _ => self.is_experienced_enough(user, self.item_definition(item))?,
        }
        self.has_slot_for(user, item, using)?;
        self.may_handle(
            user,
            item,
            if using == Use::Worn { Hook::BeforeWear } else { Hook::BeforeWield },
            None,
        )?;
        // A guild's soul never comes off, so what suits its members is worn over it.
        let suits = using == Use::Worn
            && self.is_player(user)
            && self.objection_to(user, self.items[item].definition).is_none();
        let in_the_way = |world: &World| {
            world.rival_of(user, item, using).filter(|&rival| !(suits && world.is_soul_of(user, rival)))
        };
        if let Some(rival) = in_the_way(self) {
            self.unequip(user, rival)?;
        }
        if self.parent(item) != Some(user) || in_the_way(self).is_some() {
            return Ok(());
        }
        let words = if using == Use::Worn { "using.wears" } else { "using.wields" };
        self.act(words, by(user).item(item));
        self.start_using(user, item, using);
        Ok(())
    }

    /// A guild's slot is only its members'. With several places in it, the player chooses what makes way.
    fn has_slot_for(&self, user: EntityId, item: EntityId, using: Use) -> Outcome {
        let slot = self.item_definition(item).slot.as_ref();
        let Some(slot) = slot.filter(|slot| using == Use::Worn && !self.content.rules.slots.contains(slot))
        else {
            return Ok(());
        };
        match self.guild_slots(user, slot) {
            None => refuse!("using.only_its_guild", item = self.named_for(user, item)),
            Some(places @ 2..) if self.rival_of(user, item, using).is_some() => {
                refuse!("using.slots_full", places, slot = self.content.label(slot))
            }
            Some(_) => Ok(()),
        }
    }

    pub(crate) fn start_using(&mut self, user: EntityId, item: EntityId, using: Use) {
        self.state.items[item].used = using;
        if let Some(aura) = self.item_definition(item).aura {
            self.give_effect(user, aura, None, 0);
        }
        self.refigure(user);
        self.notify_about(item, user, if using == Use::Worn { Hook::Wear } else { Hook::Wield }, None);
    }

    /// Wears or wields it with no words, if its place is empty.
    pub(crate) fn use_if_free(&mut self, user: EntityId, item: EntityId) {
        if let Some(using) =
            self.natural_use(item).filter(|&using| self.rival_of(user, item, using).is_none())
        {
            self.start_using(user, item, using);
        }
    }

    pub(crate) fn unequip(&mut self, user: EntityId, item: EntityId) -> Outcome {
        self.may_stop_using(user, item)?;
        self.take_off(user, item)
    }

    /// No hook can refuse this.
    pub(crate) fn take_off(&mut self, user: EntityId, item: EntityId) -> Outcome {
        let name = self.named_for(user, item);
        if self.guilds_of(user).any(|guild| guild.soul == Some(self.items[item].definition)) {
            refuse!("using.soul", name);
        }
        match std::mem::take(&mut self.state.items[item].used) {
            Use::Carried => refuse!("using.not_using", name),
            Use::Worn => self.act("using.takes_off", by(user).item(item)),
            Use::Wielded => self.act("using.puts_away", by(user).item(item)),
        }
        self.after_disuse(user, item);
        Ok(())
    }

    pub(crate) fn after_disuse(&mut self, user: EntityId, item: EntityId) {
        let aura = self.item_definition(item).aura;
        let only_source = self.equipment(user).all(|other| self.item_definition(other).aura != aura);
        if let Some(aura) = aura.filter(|_| only_source) {
            self.remove_effect(user, aura);
        }
        self.refigure(user);
        self.notify_about(item, user, Hook::Remove, None);
    }

    pub(crate) fn may_consume<'a>(&self, user: EntityId, item: &'a schema::Item) -> Outcome<&'a Consumable> {
        let Some(food) = &item.consume else { refuse!("using.not_food", item = &item.name) };
        self.is_experienced_enough(user, item)?;
        for (&pool, _) in food.pools.iter().filter(|&(_, &gain)| gain > 0) {
            let Pool { limit, refusal, .. } = &self.content.pools[pool];
            if limit.as_ref().is_some_and(|limit| self.points(user, pool) > self.work_out(limit, user)) {
                let usual = message!("using.had_enough");
                return Err(refusal
                    .as_ref()
                    .map_or(usual, |text| self.prose(self.eye(user), text).into())
                    .into());
            }
        }
        Ok(food)
    }

    /// Eats or drinks a carried item.
    pub(crate) fn consume(&mut self, user: EntityId, item: EntityId) -> Outcome {
        let content = self.content.clone();
        let food = self.may_consume(user, &content.items[self.items[item].definition])?;
        self.may_stop_using(user, item)?;
        let deed = match (food.drink, food.kept) {
            (true, true) => "using.drinks_from",
            (true, false) => "using.drinks",
            (false, _) => "using.eats",
        };
        self.act(deed, by(user).item(item));
        if let Some(text) = &food.text {
            self.show(Audience::One(user), text, &by(user).item(item));
        }

        self.heal(user, food.hp.max(0).into());
        for (&pool, &points) in &food.pools {
            self.change_points(user, pool, points.into());
        }
        if let Some(effect) = food.effect {
            self.give_plain_effect(user, effect);
        }
        self.notify(item, Hook::Consume, &Event::default().thing("who", user));
        if !food.kept {
            self.destroy(item);
        }
        if food.hp < 0 {
            self.harm(user, crate::rules::combat::Harm::of(-i64::from(food.hp)));
        }
        Ok(())
    }
}
