//! Guilds and spells.

use magesoul_content::Id;
use magesoul_content::schema::Guild;
use magesoul_protocol::{Style, Text};
use magesoul_state::{Answerer, EntityId};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, listed, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("cast", cast).keeps_case(),
    command("spells", spells),
    command("join", join).physical().deliberate(),
    command("resign", resign).physical().deliberate(),
];

fn cast(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, rest) = first_word(words);
    let name = name.trim_matches(['\'', '"']).to_lowercase();
    let spells = &world.content.spells;
    let own = || world.spells_of(id).map(|(spell, _)| (spell, spells.bare_name(spell)));
    let Some(spell) =
        world.spell_called(id, &name).or_else(|| Some(own().find(|(_, known)| known.starts_with(&name))?.0))
    else {
        let hint = magesoul_content::nearest(&name, own().map(|(_, known)| known))
            .map(|best| format!("Did you mean '{best}'?"));
        refuse!(
            "You know no such spell. {}",
            hint.as_deref().unwrap_or("Type 'spells' for those that you do.")
        );
    };
    world.cast(id, spell, rest)?;
    let content = world.content.clone();
    world.count_for_quests(id, |step| step.command.contains(content.spells.bare_name(spell)));
    Ok(())
}

fn spells(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let content = &world.content;
    let mut known: Vec<_> = world.spells_of(id).collect();
    known.sort_by_key(|&(spell, definition)| (definition.level, content.spells.bare_name(spell)));
    let mut text = Text::new();
    text.styled_line(Style::TITLE, "Spell       Level Cost Chance");
    for (spell, definition) in known {
        let cost = world.spell_cost(id, definition);
        let chance = world.spell_chance(id, definition);
        let summary = content.help.get(content.spells.name(spell)).map_or("", |page| &page.summary);
        let wait = world.cooldown_left(id, spell).div_ceil(1000);
        let summary = match world.is_equipped_for(id, definition) {
            Err(_) => format!("{summary} (its item is not worn)"),
            Ok(()) if wait > 0 => format!("{summary} (ready in {wait} s)"),
            Ok(()) => summary.to_owned(),
        };
        let line = format!(
            "{:<12}{:>5}{cost:>5}{chance:>6}%  {summary}",
            content.spells.bare_name(spell),
            definition.level
        );
        text.styled_line(if chance == 0 { Style::QUIET } else { Style::PLAIN }, line.trim_end());
    }
    let armour: Vec<_> =
        world.spoiling_armour(id).into_iter().map(|item| world.name(item).definite()).collect();
    if !armour.is_empty() {
        text.styled_line(
            Style::DANGER,
            &format!("Every spell will fizzle while you wear {}.", listed(&armour)),
        );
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
    let chosen = guild_here(world, id).ok_or("A guild is joined in its own hall.")?;
    let guild = &content.guilds[chosen];
    world.meets_terms(id, chosen)?;
    world.spend_coins(id, guild.fee.into());
    let news = match guild.fee {
        0 => format!("You join {}.", guild.name),
        fee => format!("You pay {} and join {}.", content.money().counted(fee.into()), guild.name),
    };
    world.tell_styled(id, Style::GOOD, &news);
    if let Some(text) = &guild.joined {
        world.show(Audience::Room, text, &by(id).style(Style::MAGIC));
    }
    world.enrol(id, chosen);
    Ok(())
}

fn resign(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let first = world.guilds_of(id).next();
    let first =
        first.ok_or("You are in no guild. To leave a room, take an exit; to leave the game, 'quit'.")?;
    let Some(guild) = world.own_guild_here(id).map(|guild| &world.content.guilds[guild]) else {
        refuse!("You can leave {} only in its hall.", first.name)
    };
    let question = format!("Leave {}? You lose its spells, and the fee is not returned.", guild.name);
    world.ask(id, question, Answerer::Resign);
    Ok(())
}

impl World {
    pub(crate) fn own_guild_here(&self, id: EntityId) -> Option<Id<Guild>> {
        let is_here = |&guild: &Id<Guild>| self.content.guilds[guild].hall == self.room_definition_id(id);
        self.guild_ids(id).iter().copied().find(is_here)
    }
}
