//! Figures worked out from a living thing's stats, belongings and effects. None is stored.

use magesoul_content::schema::{Monster, Stat};
use magesoul_content::{Content, Id};
use magesoul_state::{EntityId, Use};

use crate::World;

/// No count of coins or points passes this, so sums never overflow and scripts hold them exactly.
pub(crate) const MAX_AMOUNT: i64 = 1_000_000_000_000;

impl World {
    pub(crate) fn figure(&self, id: EntityId, name: &str) -> Option<i64> {
        let living = self.livings.get(id)?;
        Some(match name {
            "level" => living.level,
            "hp" => self.vitals[id].hp,

            "coins" => living.coins,
            "bank" => self.players.get(id).map_or(0, |player| player.bank),
            "ac" => self.ac(id),
            "wc" => self.wc(id),
            "is_player" => self.is_player(id).into(),
            "xp" => self.players.get(id).map_or(0, |player| player.xp),
            _ => match self.find_stat(name) {
                Some(stat) => self.stat(id, stat),
                None => self.declared_figure(id, name)?,
            },
        })
    }

    /// A pool, its most, a skill or a currency.
    fn declared_figure(&self, id: EntityId, name: &str) -> Option<i64> {
        let Content { pools, currencies, .. } = &*self.content;
        if let Some(pool) = self.content.pool_called(name) {
            Some(self.points(id, pool))
        } else if let Some((pool, _)) = pools.iter().find(|(_, pool)| pool.max_figure == name) {
            Some(self.max_points(id, pool))
        } else if let Some(skill) = self.find_skill(id, name) {
            Some(self.rank(id, skill))
        } else {
            Some(self.funds(id, currencies.ids().find(|&currency| currencies.bare_name(currency) == name)?))
        }
    }

    pub(crate) fn find_stat(&self, name: &str) -> Option<Id<Stat>> {
        self.content.stats.ids().find(|&stat| self.content.stats.bare_name(stat) == name)
    }

    pub(crate) fn level(&self, id: EntityId) -> i64 {
        self.livings[id].level
    }

    /// Without what equipment and effects add.
    pub(crate) fn base_stat(&self, id: EntityId, stat: Id<Stat>) -> i64 {
        let first = |monster: &Monster| monster.stats.get(&stat).map_or(self.level(id), |&set| set.into());
        let own = self.livings[id].stats.get(&stat).copied();
        own.unwrap_or_else(|| self.monster_definition(id).map_or(1, first))
    }

    pub(crate) fn stat(&self, id: EntityId, stat: Id<Stat>) -> i64 {
        (self.base_stat(id, stat) + self.bonus(id, self.content.stats.bare_name(stat))).max(1)
    }

    /// What equipment in use and effects add to `figure`.
    pub(crate) fn bonus(&self, id: EntityId, figure: &str) -> i64 {
        let from_items = self.equipment(id).map(|item| self.given_by(item, figure));
        let from_effects = self.effects_in_force(id).filter_map(|effect| {
            let formula = self.content.effects[effect.definition].gives.get(figure)?;
            Some(self.work_out_with(formula, None, &[("power", effect.power)]))
        });
        from_items.chain(from_effects).sum()
    }

    /// What an item adds to `figure` while it is in use, beside its own armour class or weapon class.
    pub(crate) fn given_by(&self, item: EntityId, figure: &str) -> i64 {
        let made_with = self.item_definition(item).gives.get(figure).map_or(0, |&gain| gain.into());
        made_with + self.items[item].improvements.get(figure).unwrap_or(&0)
    }

    /// Every figure that it adds to, with how much.
    pub(crate) fn gains_of(&self, item: EntityId) -> Vec<(&str, i64)> {
        let made_with = &self.item_definition(item).gives;
        let added = self.items[item].improvements.keys().filter(|figure| !made_with.contains_key(*figure));
        made_with.keys().chain(added).map(|figure| (figure.as_str(), self.given_by(item, figure))).collect()
    }

    pub(crate) fn ac(&self, id: EntityId) -> i64 {
        let worn = self.equipment(id).filter(|&item| self.items[item].used == Use::Worn);
        let armour: i64 = worn.map(|item| i64::from(self.item_definition(item).ac)).sum();
        self.monsters.get(id).map_or(0, |monster| monster.ac) + armour + self.bonus(id, "ac")
    }

    pub(crate) fn wc(&self, id: EntityId) -> i64 {
        let bare = self.monsters.get(id).map_or(0, |monster| monster.wc);
        self.weapon(id).and_then(|weapon| self.weapon_class(weapon)).unwrap_or(bare) + self.bonus(id, "wc")
    }

    pub(crate) fn weapon_class(&self, item: EntityId) -> Option<i64> {
        self.items[item].wc.or(self.item_definition(item).wc.map(i64::from))
    }
}
