//! Starting, judging and leaving fights, and recovering from them.

use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, by, capitalised, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("kill", kill).physical(),
    command("flee", flee).physical(),
    command("consider", consider),
    command("assist", assist).physical(),
    command("rest", rest).physical(),
    command("stand", stand),
];

fn kill(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let victim = world.find_foe(id, words)?;
    if world.opponent(id) == Some(victim) {
        refuse!("You are fighting {} already.", world.named_for(id, victim));
    }
    world.attack(id, victim)?;
    if world.is_fighting(id) && world.wc(id) == 0 && world.guild_ids(id).is_empty() {
        world.tell(id, "Bare hands do little harm. You need a weapon to 'wield'.");
    }
    Ok(())
}

fn flee(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !world.is_fighting(id) {
        refuse!("You are not fighting anyone.");
    }
    if !world.flee(id) {
        refuse!("There is nowhere to run!");
    }
    Ok(())
}

fn consider(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let other = world.find_living(id, words)?;
    world.may_harm(id, other)?;
    let verdict = match (world.beats_to_fell(id, other) * 100.0 / world.beats_to_fell(other, id)) as i64 {
        ..30 => "It should be easy.",
        30..65 => "You should win.",
        65..120 => "It could go either way.",
        120..250 => "By the look of it, you would probably lose.",
        _ => "By the look of it, you would not stand a chance.",
    };
    let caster = world.monster_definition(other).is_some_and(|monster| !monster.attacks.is_empty());
    let warning = if caster { " It has more than blows to offer." } else { "" };
    let name = capitalised(&world.named_for(id, other));
    let level = if world.content.has_levels() {
        format!("level {}, and ", world.level(other))
    } else {
        String::new()
    };
    world.tell(id, format!("{name} is {level}{}. {verdict}{warning}", world.condition(other)));
    Ok(())
}

fn assist(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let is_friend = |&other: &EntityId| {
        other != id && (world.are_allies(id, other) || world.players[id].leader == Some(other))
    };
    let fighting_friend =
        world.players_in(world.room_of(id)).filter(is_friend).find(|&friend| world.is_fighting(friend));
    let friend = if words.is_empty() {
        fighting_friend.ok_or("Assist whom?")?
    } else {
        world.find_living(id, words)?
    };
    let Some(foe) = world.opponent(friend) else {
        refuse!("{} is not fighting anyone.", world.named_for(id, friend))
    };
    world.attack(id, foe)
}

fn rest(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if world.is_fighting(id) {
        refuse!("Not in the middle of a fight!");
    }
    if world.vitals[id].resting {
        refuse!("You are resting already.");
    }
    world.state.vitals[id].resting = true;
    world.act("{Actor} {sit|sits} down to rest.", by(id));
    Ok(())
}

fn stand(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !std::mem::take(&mut world.state.vitals[id].resting) {
        refuse!("You are on your feet already.");
    }
    world.act("{Actor} {stand|stands} up.", by(id));
    Ok(())
}
