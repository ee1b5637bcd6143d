//! Guilds and spells.

use magesoul_content::language::Part;
use magesoul_content::schema::{Guild, Spell};
use magesoul_content::{Id, message};
use magesoul_protocol::columns::{padded, widest};
use magesoul_protocol::{Style, Text};
use magesoul_state::{Answerer, EntityId};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("cast", cast).keeps_case(),
    command("spells", spells),
    command("autocast", autocast),
    command("join", join).physical().deliberate(),
    command("resign", resign).physical().deliberate(),
];

/// The player's spell that a word names or begins.
fn spell_meant(world: &World, id: EntityId, name: &str) -> Outcome<Id<Spell>> {
    let name = name.to_lowercase();
    let spells = &world.content.spells;
    let own = || world.spells_of(id).map(|(spell, _)| spell);
    let vocabulary = &world.content.vocabulary;
    let is_begun = |&spell: &Id<Spell>| {
        vocabulary.is_begun_by(spells.bare_name(spell), &name) || spells.bare_name(spell).starts_with(&name)
    };
    if let Some(spell) =
        world.spell_called(id, vocabulary.id(Part::Spell, &name)).or_else(|| own().find(is_begun))
    {
        return Ok(spell);
    }
    match magesoul_content::nearest(&name, own().map(|spell| world.spell_word(spell))) {
        Some(best) => refuse!("magic.did_you_mean", best),
        None => refuse!("magic.no_such_spell"),
    }
}

/// Splits off the spell. Other games quote a name of several words, as in `cast 'magic missile' rat`.
fn spell_and_target<'a>(world: &World, id: EntityId, words: &'a str) -> Outcome<(Id<Spell>, &'a str)> {
    const QUOTES: [char; 2] = ['\'', '"'];
    let quoted = words.strip_prefix(QUOTES).and_then(|rest| rest.split_once(QUOTES));
    let (name, rest) = quoted.unwrap_or_else(|| first_word(words.trim_start_matches(QUOTES)));
    let whole: String = name.split_whitespace().collect();
    if whole.is_empty() {
        refuse!("magic.no_such_spell");
    }
    let by_one_word =
        || name.split_whitespace().rev().find_map(|word| world.spell_called(id, &word.to_lowercase()));
    let spell = spell_meant(world, id, &whole).or_else(|refusal| by_one_word().ok_or(refusal))?;
    Ok((spell, rest.trim_start()))
}

fn autocast(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let chosen = match words {
        "" => world.autocast_of(id),
        _ if world.is_word("off", words) => None,
        _ => Some(spell_and_target(world, id, words)?.0),
    };
    let Some(spell) = chosen else {
        world.set_autocast(id, None);
        world.tell(id, message!("magic.autocast_off"));
        return Ok(());
    };
    if !world.content.spells[spell].attack {
        refuse!("magic.autocast_needs_attack");
    }
    world.set_autocast(id, chosen);
    world.tell(id, message!("magic.autocast_on", spell = world.spell_word(spell)));
    Ok(())
}

fn cast(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (spell, rest) = spell_and_target(world, id, words)?;
    world.cast(id, spell, rest)?;
    let content = world.content.clone();
    world.count_for_quests(id, |step| step.command.contains(content.spells.bare_name(spell)));
    Ok(())
}

fn spells(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let hindrances = world.hindered_guilds(id);
    let content = &world.content;
    let mut known: Vec<_> = world.spells_of(id).collect();
    known.sort_by_key(|&(spell, definition)| (definition.level, world.spell_word(spell)));
    let mut text = Text::new();
    let width = widest(known.iter().map(|&(spell, _)| world.spell_word(spell)), 11) + 1;
    let heading = padded(&world.words(message!("magic.spell_column")), width);
    text.styled_line(Style::TITLE, &(heading + &world.words(message!("magic.other_columns"))));
    for (spell, definition) in known {
        let cost = world.spell_cost(id, definition);
        let chance = world.spell_chance(id, definition);
        let summary = content.help.get(content.spells.name(spell)).map_or("", |page| &page.summary);
        let wait = world.cooldown_left(id, spell).div_ceil(1000);
        let summary = match world.is_equipped_for(id, definition) {
            Err(_) => message!("magic.item_not_worn", summary),
            Ok(()) if wait > 0 => message!("magic.ready_in", summary, wait),
            Ok(()) => summary.into(),
        };
        let line = format!(
            "{}{:>5}{cost:>5}{chance:>6}%  {}",
            padded(world.spell_word(spell), width),
            definition.level,
            world.words(summary)
        );
        text.styled_line(if chance == 0 { Style::QUIET } else { Style::PLAIN }, line.trim_end());
    }
    for (_, reason) in hindrances {
        text.styled_line(Style::DANGER, &world.words(reason));
    }
    world.page(id, &text);
    Ok(())
}

fn guild_here(world: &World, id: EntityId) -> Option<Id<Guild>> {
    world
        .content
        .guilds
        .iter()
        .find(|(_, guild)| guild.hall == world.room_definition_id(id))
        .map(|(guild, _)| guild)
}

fn join(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let content = world.content.clone();
    let chosen = guild_here(world, id).ok_or(message!("guilds.join_in_hall"))?;
    let guild = &content.guilds[chosen];
    world.meets_terms(id, chosen)?;
    world.spend_coins(id, guild.fee.into());
    let news = match guild.fee {
        0 => message!("guilds.join", guild = &guild.name),
        fee => {
            message!("guilds.pay_and_join", fee = content.money().counted(fee.into()), guild = &guild.name)
        }
    };
    world.tell_styled(id, Style::GOOD, news);
    if let Some(text) = &guild.joined {
        world.show(Audience::Room, text, &by(id).style(Style::MAGIC));
    }
    world.enrol(id, chosen);
    Ok(())
}

fn resign(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let first = world.guilds_of(id).next();
    let first = first.ok_or(message!("guilds.none"))?;
    let Some(guild) = world.own_guild_here(id).map(|guild| &world.content.guilds[guild]) else {
        refuse!("guilds.leave_in_hall", guild = &first.name)
    };
    let question = message!("guilds.really_leave", guild = &guild.name);
    world.ask(id, question, Answerer::Resign);
    Ok(())
}

impl World {
    pub(crate) fn spell_word(&self, spell: Id<Spell>) -> &str {
        self.content.vocabulary.shown(Part::Spell, self.content.spells.bare_name(spell))
    }

    pub(crate) fn own_guild_here(&self, id: EntityId) -> Option<Id<Guild>> {
        let is_here = |&guild: &Id<Guild>| self.content.guilds[guild].hall == self.room_definition_id(id);
        self.guild_ids(id).iter().copied().find(is_here)
    }
}
