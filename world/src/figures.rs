//! Figures worked out from a living thing's stats, belongings and effects. None is stored.

use magesoul_content::Id;
use magesoul_content::schema::{Effect, Guild, Heals, Stat};
use magesoul_content::values::{Figures, Formula};

use crate::World;
use crate::entity::{EntityId, Use};

/// No count of coins or points passes this, so sums never overflow and scripts hold them exactly.
pub(crate) const MAX_AMOUNT: i64 = 1_000_000_000_000;

/// A formula's view: some named values, and otherwise one living thing's figures.
struct Sheet<'a> {
    world: &'a World,
    subject: Option<EntityId>,
    given: &'a [(&'a str, i64)],
}

impl Figures for Sheet<'_> {
    fn figure(&self, name: &str) -> i64 {
        let given = self.given.iter().find(|(known, _)| *known == name).map(|&(_, value)| value);
        given.or_else(|| self.world.figure(self.subject?, name)).unwrap_or(0)
    }

    fn random(&self, below: i64) -> i64 {
        self.world.chance.below(below)
    }
}

impl World {
    pub(crate) fn work_out(&self, formula: &Formula, subject: EntityId) -> i64 {
        self.work_out_with(formula, Some(subject), &[])
    }

    pub(crate) fn work_out_with(
        &self,
        formula: &Formula,
        subject: Option<EntityId>,
        given: &[(&str, i64)],
    ) -> i64 {
        formula.value(&Sheet { world: self, subject, given }).clamp(-MAX_AMOUNT, MAX_AMOUNT)
    }

    pub(crate) fn figure(&self, id: EntityId, name: &str) -> Option<i64> {
        let living = self.livings.get(id)?;
        Some(match name {
            "level" => living.level,
            "hp" => living.hp,
            "sp" => living.sp,
            "coins" => living.coins,
            "max_hp" => self.max_hp(id),
            "max_sp" => self.max_sp(id),
            "ac" => self.ac(id),
            "wc" => self.wc(id),
            "xp" => self.players.get(id).map_or(0, |player| player.xp),
            _ => match self.find_stat(name) {
                Some(stat) => self.stat(id, stat),
                None => self.rank(id, self.find_skill(id, name)?),
            },
        })
    }

    pub(crate) fn find_stat(&self, name: &str) -> Option<Id<Stat>> {
        self.content.stats.ids().find(|&stat| self.content.stats.bare_name(stat) == name)
    }

    pub(crate) fn level(&self, id: EntityId) -> i64 {
        self.livings[id].level
    }

    pub(crate) fn stat(&self, id: EntityId, stat: Id<Stat>) -> i64 {
        (self.livings[id].stats[stat.index()] + self.bonus(id, self.content.stats.bare_name(stat))).max(1)
    }

    /// What equipment in use and effects add to `figure`.
    pub(crate) fn bonus(&self, id: EntityId, figure: &str) -> i64 {
        let from_items = self.equipment(id).filter_map(|item| self.item_definition(item).gives.get(figure));
        let from_effects = self.effects_in_force(id).filter_map(|effect| {
            let formula = self.content.effects[effect.definition].gives.get(figure)?;
            Some(self.work_out_with(formula, None, &[("power", effect.power)]))
        });
        from_items.map(|&gain| i64::from(gain)).chain(from_effects).sum()
    }

    pub(crate) fn has_effect_that(&self, id: EntityId, does: fn(&Effect) -> bool) -> bool {
        self.effects_in_force(id).any(|effect| does(&self.content.effects[effect.definition]))
    }

    pub(crate) fn is_held(&self, id: EntityId) -> bool {
        self.has_effect_that(id, |effect| effect.holds)
    }

    pub(crate) fn is_rooted(&self, id: EntityId) -> bool {
        self.has_effect_that(id, |effect| effect.roots || effect.holds)
            || self.monster_definition(id).is_some_and(|monster| monster.rooted)
    }

    pub(crate) fn is_flying(&self, id: EntityId) -> bool {
        !self.has_effect_that(id, |effect| effect.flies == Some(false))
            && (self.has_effect_that(id, |effect| effect.flies == Some(true))
                || self.monster_definition(id).is_some_and(|monster| monster.flies))
    }

    pub(crate) fn is_mechanical(&self, id: EntityId) -> bool {
        self.monster_definition(id).is_some_and(|monster| monster.mechanical)
    }

    /// Whether it is of a kind that heals by itself just now.
    pub(crate) fn is_healing(&self, monster: EntityId) -> bool {
        self.monster_definition(monster).is_some_and(|it| match it.heals {
            _ if it.mechanical => false,
            Heals::Always => true,
            Heals::Night => self.is_night_at(monster),
            Heals::Never => false,
        })
    }

    pub(crate) fn guild(&self, id: EntityId) -> Option<&Guild> {
        Some(&self.content.guilds[self.players.get(id)?.guild?])
    }

    pub(crate) fn max_hp(&self, id: EntityId) -> i64 {
        let formula = self
            .guild(id)
            .and_then(|guild| guild.max_hp.as_ref())
            .unwrap_or(&self.content.rules.player.max_hp);
        let base = self.monsters.get(id).map_or_else(|| self.work_out(formula, id), |monster| monster.max_hp);
        (base + self.bonus(id, "max_hp")).max(1)
    }

    pub(crate) fn max_sp(&self, id: EntityId) -> i64 {
        let formula = self
            .guild(id)
            .and_then(|guild| guild.max_sp.as_ref())
            .unwrap_or(&self.content.rules.player.max_sp);
        let base = self.service(id).map_or_else(|| self.work_out(formula, id), |service| service.max_sp);
        (base + self.bonus(id, "max_sp")).max(0)
    }

    /// Hit points as a percentage of the most.
    pub(crate) fn health(&self, id: EntityId) -> i64 {
        self.livings[id].hp * 100 / self.max_hp(id)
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

    /// What is worn and wielded.
    pub(crate) fn equipment(&self, id: EntityId) -> impl Iterator<Item = EntityId> {
        self.items_in(id).filter(|&item| self.items[item].used != Use::Carried)
    }

    pub(crate) fn weapon(&self, id: EntityId) -> Option<EntityId> {
        self.items_in(id).find(|&item| self.items[item].used == Use::Wielded)
    }

    /// An item with all that is in it.
    pub(crate) fn weight(&self, item: EntityId) -> i64 {
        i64::from(self.item_definition(item).weight) + self.load(item)
    }

    pub(crate) fn load(&self, holder: EntityId) -> i64 {
        self.items_in(holder).map(|item| self.weight(item)).sum()
    }

    pub(crate) fn carry_limit(&self, id: EntityId) -> i64 {
        self.work_out(&self.content.rules.player.carry, id) + self.bonus(id, "carry")
    }

    /// The one path for healing, and for paying spell points.
    pub(crate) fn heal(&mut self, id: EntityId, hp: i64, sp: i64) {
        let (max_hp, max_sp) = (self.max_hp(id), self.max_sp(id));
        let living = &mut self.livings[id];
        living.hp = (living.hp + hp).min(max_hp);
        living.sp = (living.sp + sp).clamp(0, max_sp);
        self.wake(id);
        self.stir_feeds(id);
    }

    /// Healing by magic or medicine, which does nothing for a machine's hit points.
    pub(crate) fn restore_points(&mut self, id: EntityId, hp: i64, sp: i64) {
        self.heal(id, if self.is_mechanical(id) { 0 } else { hp }, sp);
    }

    /// Keeps hit and spell points within their limits after those may have changed.
    pub(crate) fn refigure(&mut self, id: EntityId) {
        self.heal(id, 0, 0);
        self.touch(id);
    }

    pub(crate) fn add_coins(&mut self, id: EntityId, coins: i64) {
        let living = &mut self.livings[id];
        living.coins = (living.coins + coins).clamp(0, MAX_AMOUNT);
        self.touch(id);
    }

    pub(crate) fn add_xp(&mut self, id: EntityId, xp: i64) {
        let next = self.xp_for_level(self.level(id) + 1);
        let Some(player) = self.players.get_mut(id) else { return };
        let before = player.xp;
        player.xp = (before + xp).clamp(0, MAX_AMOUNT);
        if next.is_some_and(|next| before < next && next <= player.xp) {
            self.tell_styled(
                id,
                magesoul_protocol::Style::GOOD,
                "You have the experience for a new level! A trainer can 'advance' you.",
            );
        }
        self.touch(id);
    }

    /// Nothing beyond the highest level.
    pub(crate) fn xp_for_level(&self, level: i64) -> Option<i64> {
        self.content.rules.advancement.levels.get(usize::try_from(level - 1).ok()?).copied()
    }
}
