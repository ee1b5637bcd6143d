//! Followers' spells, cast on an order or unbidden.

use magesoul_content::Id;
use magesoul_content::schema::{Aim, Autocast, Spell};
use magesoul_state::{Cast, EntityId};

use crate::World;
use crate::rules::followers::Deed;
use crate::rules::message::{Outcome, refuse};

impl World {
    /// Those that its owner has the skill and the item for.
    pub(crate) fn abilities(&self, id: EntityId) -> impl Iterator<Item = Id<Spell>> {
        let all = self.monster_definition(id).into_iter().flat_map(|monster| &monster.abilities);
        all.copied().filter(move |&spell| self.is_equipped_for(id, &self.content.spells[spell]).is_ok())
    }

    pub(crate) fn is_autocast(&self, owner: EntityId, spell: Id<Spell>) -> bool {
        let chosen = || self.players.get(owner)?.autocasts.get(&spell).copied();
        match self.content.spells[spell].autocast {
            Some(Autocast::Always) => true,
            Some(usual) => chosen().unwrap_or(usual == Autocast::On),
            None => false,
        }
    }

    /// One ability a turn at most. One that is aimed at a foe needs an enemy, and the rest ask their `prepare`.
    pub(super) fn autocast(&mut self, id: EntityId, enemy: Option<EntityId>) {
        let owner = self.master(id);
        let is_ready =
            |&spell: &Id<Spell>| self.is_autocast(owner, spell) && self.cooldown_left(id, spell) == 0;
        for spell in self.abilities(id).filter(is_ready).collect::<Vec<_>>() {
            let definition = &self.content.spells[spell];
            let target = match definition.aim {
                _ if self.points(id, definition.pool) < self.spell_cost(id, definition) => continue,
                Aim::Foe | Aim::Foes | Aim::Place if enemy.is_none() => continue,
                Aim::Foe => enemy,
                Aim::Place => enemy.map(|enemy| self.room_of(enemy)),
                Aim::Ally => self.neediest_ally(id),
                _ => None,
            };
            let cast = Cast { spell, text: String::new(), target, direction: None, unbidden: true };
            if self.use_ability(id, &cast).is_ok() {
                return;
            }
        }
    }

    /// The one that an enemy is striking, or else the most hurt.
    fn neediest_ally(&self, id: EntityId) -> Option<EntityId> {
        let is_struck =
            |ally: EntityId| self.vitals[ally].foes.iter().any(|&foe| self.opponent(foe) == Some(ally));
        let allies = self.side_of(id, self.room_of(id), magesoul_content::schema::Side::Allies);
        allies.into_iter().min_by_key(|&ally| (!is_struck(ally), self.health(ally)))
    }

    pub(crate) fn use_ability(&mut self, id: EntityId, cast: &Cast) -> Outcome {
        let content = self.content.clone();
        let spell = &content.spells[cast.spell];
        if self.is_held(id) {
            refuse!("followers.cannot_move", follower = self.name(id));
        }
        self.is_ready_to_cast(id, cast.spell)?;
        cast.target.map_or(Ok(()), |target| self.is_in_range(id, spell, target))?;
        self.prepare_and_pay(id, cast)?;
        let deed = spell.deed.as_deref().unwrap_or_default();
        let target = cast.target;
        let target = target.filter(|&target| self.livings.contains_key(target) && deed.contains("{target"));
        self.as_one_action(id, Deed::Written(deed.to_owned()), target, |world| world.take_effect(id, cast));
        Ok(())
    }
}
