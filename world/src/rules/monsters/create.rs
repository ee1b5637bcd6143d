//! Making a monster from its definition and the rules' defaults for its level.

use magesoul_content::values::Formula;
use magesoul_content::{Id, schema};
use magesoul_state::{EntityId, Monster};

use crate::World;
use crate::rules::message::{Audience, by};
use crate::script::{Event, Hook};

impl World {
    pub(crate) fn create_monster(&mut self, kind: Id<schema::Monster>, room: EntityId) -> EntityId {
        let id = self.make_monster(kind, room);
        self.act_for(Audience::Watchers, "moving.arrives", by(id));
        self.plan_step(id);
        self.wake(id);
        self.notify_definition(self.content.monsters.behaviour(kind), Hook::Spawn, &Event::of(id));
        id
    }

    /// Nobody is told that it has come.
    pub(crate) fn make_monster(&mut self, kind: Id<schema::Monster>, room: EntityId) -> EntityId {
        let content = self.content.clone();
        let definition = &content.monsters[kind];
        let id = self.state.add_entity();
        let fingerprint = content.monsters.fingerprint(kind);
        self.state.monsters.insert(id, Monster { definition: kind, fingerprint, ..Monster::default() });
        self.state.livings.insert(id, Default::default());
        self.state.vitals.insert(id, Default::default());
        self.set_monster_level(id, definition.level.into());
        self.state.livings[id].coins =
            definition.coins.as_ref().map_or(0, |coins| self.work_out(coins, id).max(0));

        // The scripts of its things and effects may ask where it is.
        self.put(id, room);
        let lucky: Vec<_> = definition
            .loot
            .iter()
            .filter(|&(_, &chance)| self.chance.percent(chance))
            .map(|(item, _)| item)
            .collect();
        for &item in &definition.items {
            let item = self.create_item(item, id);
            self.use_if_free(id, item);
        }
        lucky.into_iter().for_each(|&item| _ = self.create_item(item, id));
        definition.effects.iter().for_each(|&effect| _ = self.give_effect(id, effect, None, 0));
        self.state.vitals[id].hp = self.max_hp(id);
        id
    }

    /// Gives a monster the figures of `level`, except those that its definition sets, and full health.
    pub(crate) fn set_monster_level(&mut self, id: EntityId, level: i64) {
        let content = self.content.clone();
        let definition = &content.monsters[self.monsters[id].definition];
        let rules = &content.rules.monster;
        let or_usual = |set: Option<i64>, usual: &Formula| {
            set.unwrap_or_else(|| self.work_out_with(usual, None, &[("level", level)]))
        };
        let hp = or_usual(definition.hp.map(i64::from), &rules.hp).max(1);
        let wc = or_usual(definition.wc.map(i64::from), &rules.wc);
        let ac = or_usual(definition.ac.map(i64::from), &rules.ac);
        let monster = &mut self.state.monsters[id];
        monster.max_hp = hp;
        monster.wc = wc;
        monster.ac = ac;
        self.state.livings[id].level = level;
        self.state.livings[id].stats.clear();
        self.state.vitals[id].hp = hp;
    }
}
