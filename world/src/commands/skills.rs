//! A guild's tree of skills.

use magesoul_content::language::Value;
use magesoul_content::schema::Skill;
use magesoul_content::values::{Name, begins_alike};
use magesoul_content::{Id, message};
use magesoul_protocol::columns::padded;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, refuse};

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
            _ if rank >= definition.ranks.into() => Value::NOTHING,
            _ if level > world.level(id) => message!("status.level", level),
            0 => message!("skills.free"),
            cost => message!("skills.points", count = cost),
        };
        text.push_styled(Style::COMMAND, &padded(world.content.label(skills.bare_name(skill)), 14))
            .push(&format!("{rank:>2}/{:<3}{}  ", definition.ranks, padded(&world.words(terms), 8)))
            .append(&definition.text.to_text())
            .newline();
    }
    if text.is_empty() {
        refuse!("skills.no_guild");
    }
    for &guild in world.guild_ids(id).iter().filter(|&&guild| skills.iter().any(|(_, it)| it.guild == guild))
    {
        let hall = world.content.rooms[world.content.guilds[guild].hall].name.as_str();
        let points = message!("skills.points", count = world.skill_points(id, guild));
        text.line(&world.words(message!("skills.to_spend", points, hall)));
    }
    world.page(id, &text);
    Ok(())
}

/// One on the player's own branch comes before any other.
fn skill_called(world: &World, id: EntityId, words: &str) -> Outcome<Id<Skill>> {
    let skills = &world.content.skills;
    world.guilds_of(id).next().ok_or(message!("skills.no_guild"))?;
    let names = |skill| {
        let name = skills[skill].name.to_lowercase();
        let id = skills.bare_name(skill);
        [
            id.to_owned(),
            world.content.label(id).to_lowercase(),
            Name::new(&name).without_article().to_owned(),
            name,
        ]
    };
    let is_named = |skill| names(skill).contains(&words.to_owned());
    let found = skills.ids().filter(|&skill| names(skill).iter().any(|name| begins_alike(name, words)));
    let best = found.min_by_key(|&skill| (!is_named(skill), world.is_skill_open(id, skill).is_err()));
    let best = best.ok_or(message!("skills.no_such_skill"))?;
    let hall = world.content.guilds[skills[best].guild].hall;
    if world.guild_ids(id).contains(&skills[best].guild) && hall != world.room_definition_id(id) {
        refuse!("skills.only_at", hall = world.content.rooms[hall].name.as_str());
    }
    Ok(best)
}

fn learn(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let skill = skill_called(world, id, words)?;
    world.learn(id, skill)?;
    let definition = &world.content.skills[skill];
    let rank = (definition.ranks > 1).then(|| message!("skills.to_rank", rank = world.rank(id, skill)));
    let line = message!(
        "skills.learnt",
        skill = &definition.name,
        rank,
        points = message!("skills.points", count = world.skill_points(id, definition.guild))
    );
    world.tell_styled(id, Style::GOOD, line);
    Ok(())
}

fn unlearn(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let skill = skill_called(world, id, words)?;
    let guild = world.content.skills[skill].guild;
    let fee = world.content.guilds[guild].unlearning.as_ref().map_or(0, |fee| world.work_out(fee, id).max(0));
    if world.rank(id, skill) == 0 {
        refuse!("skills.not_learnt");
    }
    if world.livings[id].coins < fee {
        refuse!("skills.unlearning_costs", fee = world.content.money().counted(fee));
    }
    _ = world.spend_coins(id, fee);
    world.set_rank(id, skill, 0);
    let name = &world.content.skills[skill].name;
    let points = message!("skills.points", count = world.skill_points(id, guild));
    world.tell(id, message!("skills.forgotten", fee = world.content.money().counted(fee), name, points));
    Ok(())
}
