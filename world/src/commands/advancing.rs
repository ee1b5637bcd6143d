//! Levels and stats.

use magesoul_content::Id;
use magesoul_content::schema::{Service, Stat};
use magesoul_protocol::{Style, Text};

use super::{Command, command};
use crate::World;
use crate::entity::EntityId;
use crate::message::{Audience, Outcome, by, counted, listed, refuse};
use crate::parser::first_word;

const TRAINER: &str = "a trainer, such as a guild's hall,";

pub(super) const COMMANDS: &[Command] = &[
    command("advance [pay]", advance, "At a trainer, takes the next level once you have the experience. `advance pay` buys whatever experience is missing.").physical(),
    command("raise [STAT [TIMES]]", raise, "Raises a stat, or alone shows what each costs. A new character's points are free, and can be placed anywhere. After those, a trainer takes experience from what you have beyond your level's.")
        .aliases(&["train", "cost"]),
];

fn advance(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.needs_service(id, Service::Trainer, TRAINER)?;
    let level = world.level(id) + 1;
    let missing =
        (world.xp_for_level(level).ok_or("You are at the highest level.")? - world.players[id].xp).max(0);
    if missing > 0 {
        let price =
            world.work_out_with(&world.content.rules.advancement.price, None, &[("missing", missing)]);
        if !words.eq_ignore_ascii_case("pay") || world.livings[id].coins < price {
            refuse!(
                "Level {level} takes {missing} more experience. 'advance pay' would buy it for {}.",
                counted(price, "coin")
            );
        }
        world.add_coins(id, -price);
        world.players[id].xp += missing;
    }
    world.livings[id].level = level;
    world.refigure(id);
    world.update_profile(id);
    world.tell_styled(
        id,
        Style::GOOD,
        &format!(
            "You are now level {level}: {}. Spare experience can 'raise' your stats.",
            world.full_title(id)
        ),
    );
    let opened = world.spells_of(id).filter(|(_, spell)| i64::from(spell.level) == level);
    let opened: Vec<_> = opened.map(|(spell, _)| world.content.spells.bare_name(spell)).collect();
    if !opened.is_empty() {
        world.tell(id, format!("You can now cast {}. See 'spells'.", listed(&opened)));
    }
    world.act_for(Audience::Watchers, "{Actor} has reached a new level.", by(id));
    Ok(())
}

fn raise(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, times) = first_word(words);
    if name.is_empty() {
        world.tell(id, world.list_stats(id));
        return Ok(());
    }
    if world.apply_preset(id, name) {
        return Ok(());
    }
    let (stats, name) = (&world.content.stats, name.to_lowercase());
    let stat = stats.iter().find(|&(stat, it)| stats.bare_name(stat) == name || it.name.starts_with(&name));
    let (stat, _) = stat.ok_or("There is no such stat. Type 'raise' to see them.")?;
    let times = if times.is_empty() {
        1
    } else {
        times.parse::<usize>().map_err(|_| "Type it like this: raise STAT [TIMES]")?
    };
    world.for_each_thing(id, vec![id; times.clamp(1, 30)], |world, _| world.raise_stat(id, stat))
}

impl World {
    fn stat_cost(&self, id: EntityId, stat: Id<Stat>) -> Option<i64> {
        let (rules, value) = (&self.content.rules.advancement, self.livings[id].stats[stat.index()]);
        let step = value.min(rules.levels.len() as i64 - 1);
        (value < rules.max_stat.into()).then(|| {
            Some((self.xp_for_level(step + 1)? - self.xp_for_level(step)?) / rules.stat_cost_divisor)
        })?
    }

    fn spare_xp(&self, id: EntityId) -> i64 {
        (self.players[id].xp - self.xp_for_level(self.level(id)).unwrap_or(0)).max(0)
    }

    fn raise_stat(&mut self, id: EntityId, stat: Id<Stat>) -> Outcome {
        let name = self.content.stats[stat].name.clone();
        let Some(cost) = self.stat_cost(id, stat) else { refuse!("Your {name} can go no higher.") };
        let free = self.players[id].points > 0;
        if free {
            self.players[id].points -= 1;
        } else {
            self.needs_service(id, Service::Trainer, TRAINER)?;
            let (stats, spare) = (&self.livings[id].stats, self.spare_xp(id));
            if stats.iter().sum::<i64>()
                >= self.work_out(&self.content.rules.advancement.stat_average, id) * stats.len() as i64
            {
                refuse!("Your stats are as high as your level allows.");
            }
            if spare < cost {
                refuse!("That takes {cost} spare experience, and you have {spare}.");
            }
            self.add_xp(id, -cost);
        }
        self.add_to_stat(id, stat, 1);
        let price = if free {
            format!("{} left", counted(self.players[id].points, "point"))
        } else {
            format!("for {cost} experience")
        };
        self.tell_styled(
            id,
            Style::GOOD,
            &format!("Your {name} is now {} ({price}).", self.livings[id].stats[stat.index()]),
        );
        Ok(())
    }

    /// Any new hit and spell points come filled.
    fn add_to_stat(&mut self, id: EntityId, stat: Id<Stat>, points: i64) {
        let (hp, sp) = (self.max_hp(id), self.max_sp(id));
        self.livings[id].stats[stat.index()] += points;
        self.heal(id, (self.max_hp(id) - hp).max(0), (self.max_sp(id) - sp).max(0));
        self.touch(id);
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
            self.players[id].points -= i64::from(points);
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
        let (stats, points, mut text) = (&self.content.stats, self.players[id].points, Text::new());
        for (stat, definition) in stats.iter() {
            let cost = self
                .stat_cost(id, stat)
                .map_or("at its most".into(), |cost| format!("{} xp", if points > 0 { 0 } else { cost }));
            text.line(&format!(
                "{} {:>2}  next: {cost:<11} {}",
                stats.bare_name(stat),
                self.livings[id].stats[stat.index()],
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
