//! Starting, judging and leaving fights, and recovering from them.

use magesoul_content::schema::Service;

use super::{Command, command};
use crate::World;
use crate::rules::message::{Outcome, by, capitalised, refuse};
use magesoul_state::EntityId;

pub(super) const COMMANDS: &[Command] = &[
    command("kill SOMEONE", kill, "Starts a fight, which goes on by itself every heartbeat. Each point of damage earns a point of experience, and the kill earns more. To leave a fight, walk away or `flee`.")
        .aliases(&["k", "attack", "hit", "fight"]).physical(),
    command("flee", flee, "Runs from a fight by any way that works. See also `wimpy`.").physical(),
    command("consider SOMEONE", consider, "Guesses how a fight would go. It counts blows, followers, special attacks, and the best attack spell that you have the points for."),
    command("assist [PLAYER]", assist, "Attacks whoever a friend is fighting.").physical(),
    command("rest", rest, "Sits down, to heal three times as fast. Moving, casting or fighting ends it.").aliases(&["sit", "sleep"]).physical(),
    command("stand", stand, "Stops resting.").aliases(&["wake"]),
    command("pray", pray, "In a church, brings a ghost back to life."),
];

fn kill(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let victim = world.find_foe(id, words)?;
    if world.opponent(id) == Some(victim) {
        refuse!("You are fighting {} already.", world.named_for(id, victim));
    }
    world.attack(id, victim)?;
    if world.is_fighting(id) && world.wc(id) == 0 && world.guild(id).is_none() {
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
    world.tell(
        id,
        format!("{name} is level {}, and {}. {verdict}{warning}", world.level(other), world.condition(other)),
    );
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

fn pray(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let in_church = world.room_definition(id).services.contains(&Service::Church)
        || world.room_definition_id(id) == world.content.start.church;
    match world.is_ghost(id) {
        true if in_church => world.revive(id),
        // A ghost that has wandered off is never stranded.
        true => world
            .travel(id, world.room(world.content.start.church), crate::rules::places::Travel::Placed)
            .map(|()| world.revive(id))?,
        false => world.act("{Actor} {bow|bows} {your|their} head for a moment.", by(id)),
    }
    Ok(())
}
