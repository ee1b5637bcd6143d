//! Levels and stats.

use magesoul_content::Id;
use magesoul_content::schema::Stat;
use magesoul_protocol::{Style, Text};
use magesoul_state::{Answerer, EntityId};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, counted, refuse};

pub(super) const COMMANDS: &[Builtin] = &[command("advance", advance).physical(), command("raise", raise)];

fn advance(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.needs_trainer(id)?;
    let level = world.level(id) + 1;
    let missing =
        (world.xp_for_level(level).ok_or("You are at the highest level.")? - world.players[id].xp).max(0);
    if missing > 0 {
        let price =
            world.work_out_with(&world.content.rules.advancement.price, None, &[("missing", missing)]);
        if !words.eq_ignore_ascii_case("pay") || world.livings[id].coins < price {
            refuse!(
                "Level {level} takes {missing} more experience. 'advance pay' would buy it for {}.",
                world.content.money().counted(price)
            );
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
    let stat = stats.iter().find(|&(stat, it)| stats.bare_name(stat) == name || it.name.starts_with(&name));
    let (stat, _) = stat.ok_or("There is no such stat. Type 'raise' to see them.")?;
    let times = if times.is_empty() {
        1
    } else {
        times.parse::<usize>().map_err(|_| "Type it like this: raise STAT [TIMES]")?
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
            let question = format!(
                "You could 'advance' to level {next} now, and raising a stat first would leave you too little experience for that. Raise it anyway?"
            );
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
        let Some(cost) = self.stat_cost(id, stat) else { refuse!("Your {name} can go no higher.") };
        if self.players[id].points > 0 {
            return Ok(None);
        }
        self.needs_trainer(id)?;
        let stats = &self.content.stats;
        let spare = self.spare_xp(id);
        if stats.ids().map(|stat| self.base_stat(id, stat)).sum::<i64>()
            >= self.work_out(&self.content.rules.advancement.stat_average, id) * stats.count() as i64
        {
            refuse!("Your stats are as high as your level allows.");
        }
        if spare < cost {
            refuse!("That takes {cost} spare experience, and you have {spare}.");
        }
        Ok(Some(cost))
    }

    fn raise_stat(&mut self, id: EntityId, stat: Id<Stat>, cost: Option<i64>) {
        let price = match cost {
            Some(cost) => {
                self.add_xp(id, -cost);
                format!("for {cost} experience")
            }
            None => {
                self.state.players[id].points -= 1;
                format!("{} left", counted(self.players[id].points, "point"))
            }
        };
        self.add_to_stat(id, stat, 1);
        let name = &self.content.stats[stat].name;
        self.tell_styled(
            id,
            Style::GOOD,
            &format!("Your {name} is now {} ({price}).", self.base_stat(id, stat)),
        );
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
        let preset = content
            .rules
            .player
            .presets
            .iter()
            .find(|(known, _)| name.is_empty() || known.eq_ignore_ascii_case(name));
        let Some((name, preset)) = preset.filter(|_| self.has_all_points(id)) else { return name.is_empty() };
        for (&stat, &points) in &preset.points {
            self.state.players[id].points -= i64::from(points);
            self.add_to_stat(id, stat, points.into());
        }
        self.tell_styled(id, Style::GOOD, &format!("You are a {name}: {}.", preset.text));
        true
    }

    pub(crate) fn write_presets(&self, text: &mut Text) {
        for (name, preset) in &self.content.rules.player.presets {
            text.push("  ").push_styled(Style::COMMAND, &format!("{name:<9}")).line(&preset.text);
        }
    }

    fn list_stats(&self, id: EntityId) -> Text {
        let stats = &self.content.stats;
        let points = self.players[id].points;
        let mut text = Text::new();
        for (stat, definition) in stats.iter() {
            let cost = self
                .stat_cost(id, stat)
                .map_or("at its most".into(), |cost| format!("{} xp", if points > 0 { 0 } else { cost }));
            text.line(&format!(
                "{} {:>2}  next: {cost:<11} {}",
                stats.bare_name(stat),
                self.base_stat(id, stat),
                definition.text
            ));
        }
        text.line(&format!(
            "You have {} and {} spare experience. Type 'raise' and a stat.",
            counted(points, "free point"),
            self.spare_xp(id)
        ));
        if self.has_all_points(id) {
            self.write_presets(text.line("Or place them all at once, with 'raise' and one of these:"));
        }
        text
    }
}
