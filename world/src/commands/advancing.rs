//! Levels and stats.

use magesoul_content::language::Part;
use magesoul_content::schema::Stat;
use magesoul_content::values::begins_alike;
use magesoul_content::{Id, message};
use magesoul_protocol::columns::{padded, widest};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Answerer, EntityId};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};

pub(super) const COMMANDS: &[Builtin] = &[command("advance", advance).physical(), command("raise", raise)];

fn advance(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.needs_trainer(id)?;
    let level = world.level(id) + 1;
    let missing =
        (world.xp_for_level(level).ok_or(message!("growth.highest_level"))? - world.players[id].xp).max(0);
    if missing > 0 {
        let price =
            world.work_out_with(&world.content.rules.advancement.price, None, &[("missing", missing)]);
        if !world.is_word("pay", words) || world.livings[id].coins < price {
            refuse!("growth.level_costs", level, missing, price = world.content.money().counted(price));
        }
        world.spend_coins(id, price);
        world.state.players[id].xp += missing;
    }
    world.gain_level(id);
    Ok(())
}

fn raise(world: &mut World, id: EntityId, words: &str) -> Outcome {
    raise_stats(world, id, words, false)
}

/// Unless it `may_cost_level`, it stops to ask before it spends experience that would have paid for a level.
fn raise_stats(world: &mut World, id: EntityId, words: &str, may_cost_level: bool) -> Outcome {
    let (name, times) = first_word(words);
    if name.is_empty() {
        world.tell(id, world.list_stats(id));
        return Ok(());
    }
    if world.apply_preset(id, name) {
        return Ok(());
    }
    let stats = &world.content.stats;
    let name = name.to_lowercase();
    let is_called = |(stat, it): &(_, &Stat)| {
        stats.bare_name(*stat) == world.content.vocabulary.id(Part::Label, &name)
            || begins_alike(&it.name.to_lowercase(), &name)
    };
    let stat = stats.iter().find(is_called);
    let (stat, _) = stat.ok_or(message!("growth.no_such_stat"))?;
    let times = if times.is_empty() {
        1
    } else {
        times.parse::<usize>().map_err(|_| message!("growth.raise_usage"))?
    };
    let times = times.clamp(1, 30);
    for done in 0..times {
        let cost = match world.price_of_raising(id, stat) {
            Ok(cost) => cost,
            Err(refusal) if done == 0 => return Err(refusal),
            Err(refusal) => {
                world.tell(id, refusal.0);
                break;
            }
        };
        if !may_cost_level && cost.is_some_and(|cost| world.would_cost_level(id, cost)) {
            let next = world.level(id) + 1;
            let question = message!("growth.raise_anyway", next);
            world.ask(id, question, Answerer::Raise(format!("{name} {}", times - done)));
            break;
        }
        world.raise_stat(id, stat, cost);
    }
    Ok(())
}

impl World {
    /// Goes on with a `raise` that the player has confirmed.
    pub(crate) fn raise_regardless(&mut self, id: EntityId, words: &str) {
        if let Err(refusal) = raise_stats(self, id, words, true) {
            self.tell(id, refusal.0);
        }
    }

    fn needs_trainer(&self, id: EntityId) -> Outcome {
        let rules = &self.content.rules.advancement;
        self.needs(id, rules.when.as_ref(), rules.refusal.as_ref())
    }

    fn would_cost_level(&self, id: EntityId, cost: i64) -> bool {
        let xp = self.players[id].xp;
        self.xp_for_level(self.level(id) + 1).is_some_and(|needed| xp >= needed && xp - cost < needed)
    }

    fn stat_cost(&self, id: EntityId, stat: Id<Stat>) -> Option<i64> {
        let rules = &self.content.rules.advancement;
        let value = self.base_stat(id, stat);
        let step = value.min(rules.levels.len() as i64 - 1);
        (value < rules.max_stat.into()).then(|| {
            Some((self.xp_for_level(step + 1)? - self.xp_for_level(step)?) / rules.stat_cost_divisor)
        })?
    }

    fn spare_xp(&self, id: EntityId) -> i64 {
        (self.players[id].xp - self.xp_for_level(self.level(id)).unwrap_or(0)).max(0)
    }

    /// The experience that the next point takes, or nothing while the player has free points.
    fn price_of_raising(&self, id: EntityId, stat: Id<Stat>) -> Outcome<Option<i64>> {
        let name = &self.content.stats[stat].name;
        let Some(cost) = self.stat_cost(id, stat) else { refuse!("growth.stat_highest", name) };
        if self.players[id].points > 0 {
            return Ok(None);
        }
        self.needs_trainer(id)?;
        let stats = &self.content.stats;
        let spare = self.spare_xp(id);
        if stats.ids().map(|stat| self.base_stat(id, stat)).sum::<i64>()
            >= self.work_out(&self.content.rules.advancement.stat_average, id) * stats.count() as i64
        {
            refuse!("growth.stats_highest");
        }
        if spare < cost {
            refuse!("growth.too_little_experience", cost, spare);
        }
        Ok(Some(cost))
    }

    fn raise_stat(&mut self, id: EntityId, stat: Id<Stat>, cost: Option<i64>) {
        let price = match cost {
            Some(cost) => {
                self.add_xp(id, -cost);
                message!("growth.for_experience", cost)
            }
            None => {
                self.state.players[id].points -= 1;
                message!("growth.points_left", count = self.players[id].points)
            }
        };
        self.add_to_stat(id, stat, 1);
        let name = &self.content.stats[stat].name;
        let news = message!("growth.raised", name, value = self.base_stat(id, stat), price);
        self.tell_styled(id, Style::GOOD, news);
    }

    /// Whatever it adds to a pool comes filled.
    fn add_to_stat(&mut self, id: EntityId, stat: Id<Stat>, points: i64) {
        let before: Vec<_> = self.content.pools.ids().map(|pool| (pool, self.max_points(id, pool))).collect();
        let raised = self.base_stat(id, stat) + points;
        self.state.livings[id].stats.insert(stat, raised);
        for (pool, most) in before {
            self.add_points(id, pool, (self.max_points(id, pool) - most).max(0));
        }
    }

    fn has_all_points(&self, id: EntityId) -> bool {
        self.players[id].points >= self.content.rules.player.points.into()
    }

    /// Says whether `name` is a preset that the player can take. No name means the first.
    pub(crate) fn apply_preset(&mut self, id: EntityId, name: &str) -> bool {
        let content = self.content.clone();
        let preset = content.rules.player.presets.iter().find(|(known, _)| {
            name.is_empty() || known.eq_ignore_ascii_case(content.vocabulary.id(Part::Label, name))
        });
        let Some((name, preset)) = preset.filter(|_| self.has_all_points(id)) else { return name.is_empty() };
        for (&stat, &points) in &preset.points {
            self.state.players[id].points -= i64::from(points);
            self.add_to_stat(id, stat, points.into());
        }
        self.tell_styled(
            id,
            Style::GOOD,
            message!("growth.preset", name = content.label(name), text = &preset.text),
        );
        true
    }

    pub(crate) fn write_presets(&self, text: &mut Text) {
        let presets = &self.content.rules.player.presets;
        let width = widest(presets.keys().map(|name| self.content.label(name)), 8);
        for (name, preset) in presets {
            text.push("  ")
                .push_styled(Style::COMMAND, &padded(self.content.label(name), width + 1))
                .line(&preset.text);
        }
    }

    fn list_stats(&self, id: EntityId) -> Text {
        let stats = &self.content.stats;
        let points = self.players[id].points;
        let mut text = Text::new();
        let label = |stat| self.content.label(stats.bare_name(stat));
        let width = widest(stats.ids().map(label), 0);
        for (stat, definition) in stats.iter() {
            let cost = match self.stat_cost(id, stat) {
                Some(cost) => message!("growth.stat_cost", cost = if points > 0 { 0 } else { cost }),
                None => message!("growth.stat_at_most"),
            };
            text.line(&self.words(message!(
                "growth.stat",
                stat = padded(label(stat), width),
                value = format!("{:>2}", self.base_stat(id, stat)),
                cost = padded(&self.words(cost), 11),
                text = &definition.text
            )));
        }
        text.line(&self.words(message!("growth.spare", points, xp = self.spare_xp(id))));
        if self.has_all_points(id) && !self.content.rules.player.presets.is_empty() {
            self.write_presets(text.line(&self.words(message!("growth.or_preset"))));
        }
        text
    }
}
