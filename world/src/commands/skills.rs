//! A guild's tree of skills.

use magesoul_content::Id;
use magesoul_content::schema::Skill;
use magesoul_content::values::Name;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, counted, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("skills", skills),
    command("learn", learn).physical(),
    command("unlearn", unlearn).physical().deliberate(),
];

fn skills(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let skills = &world.content.skills;
    let mut text = Text::new();
    for (skill, definition) in skills.iter().filter(|&(skill, _)| world.is_skill_open(id, skill).is_ok()) {
        let rank = world.rank(id, skill);
        let level = world.level_for_next_rank(id, skill);
        let terms = match definition.cost {
            _ if rank >= definition.ranks.into() => String::new(),
            _ if level > world.level(id) => format!("level {level}"),
            0 => "free".into(),
            cost => counted(cost.into(), "point"),
        };
        text.push_styled(Style::COMMAND, &format!("{:<14}", skills.bare_name(skill)))
            .push(&format!("{rank:>2}/{:<3}{terms:<8}  ", definition.ranks))
            .append(&definition.text.to_text())
            .newline();
    }
    if text.is_empty() {
        refuse!("You are in no guild that teaches skills.");
    }
    for &guild in world.guild_ids(id).iter().filter(|&&guild| skills.iter().any(|(_, it)| it.guild == guild))
    {
        let hall = &world.content.rooms[world.content.guilds[guild].hall].name;
        let points = counted(world.skill_points(id, guild), "point");
        text.line(&format!("You have {points} to spend. You can 'learn' at {hall}."));
    }
    world.page(id, &text);
    Ok(())
}

/// One on the player's own branch comes before any other.
fn skill_called(world: &World, id: EntityId, words: &str) -> Outcome<Id<Skill>> {
    let skills = &world.content.skills;
    world.guilds_of(id).next().ok_or("You are in no guild that teaches skills.")?;
    let names = |skill| {
        let name = skills[skill].name.to_lowercase();
        [skills.bare_name(skill).to_owned(), Name::new(&name).without_article().to_owned(), name]
    };
    let is_named = |skill| names(skill).contains(&words.to_owned());
    let found = skills.ids().filter(|&skill| names(skill).iter().any(|name| name.starts_with(words)));
    let best = found.min_by_key(|&skill| (!is_named(skill), world.is_skill_open(id, skill).is_err()));
    let best = best.ok_or("There is no such skill. Type 'skills' for yours.")?;
    let hall = world.content.guilds[skills[best].guild].hall;
    if world.guild_ids(id).contains(&skills[best].guild) && hall != world.room_definition_id(id) {
        refuse!("You can do that only at {}.", world.content.rooms[hall].name);
    }
    Ok(best)
}

fn learn(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let skill = skill_called(world, id, words)?;
    world.learn(id, skill)?;
    let definition = &world.content.skills[skill];
    let rank =
        if definition.ranks > 1 { format!(" to rank {}", world.rank(id, skill)) } else { String::new() };
    let line = format!(
        "You learn {}{rank}, and have {} left.",
        definition.name,
        counted(world.skill_points(id, definition.guild), "point")
    );
    world.tell_styled(id, Style::GOOD, &line);
    Ok(())
}

fn unlearn(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let skill = skill_called(world, id, words)?;
    let guild = world.content.skills[skill].guild;
    let fee = world.content.guilds[guild].unlearning.as_ref().map_or(0, |fee| world.work_out(fee, id).max(0));
    if world.rank(id, skill) == 0 {
        refuse!("You have not learnt that.");
    }
    if world.livings[id].coins < fee {
        refuse!("Unlearning costs {}.", world.content.money().counted(fee));
    }
    _ = world.spend_coins(id, fee);
    world.set_rank(id, skill, 0);
    let name = &world.content.skills[skill].name;
    let points = counted(world.skill_points(id, guild), "point");
    world.tell(
        id,
        format!(
            "You pay {} and forget {name}. You have {points} to spend.",
            world.content.money().counted(fee)
        ),
    );
    Ok(())
}
