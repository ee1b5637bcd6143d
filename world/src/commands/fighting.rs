//! Starting, judging and leaving fights, and recovering from them.

use magesoul_content::message;
use magesoul_protocol::Style;
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, by, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("kill", kill).physical(),
    command("flee", flee).physical(),
    command("consider", consider),
    command("assist", assist).physical(),
    command("rescue", rescue).physical(),
    command("rest", rest).physical(),
    command("stand", stand),
];

fn kill(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let victim = world.find_foe(id, words)?;
    if world.opponent(id) == Some(victim) {
        refuse!("fights.fighting_already", foe = world.named_for(id, victim));
    }
    world.attack(id, victim)?;
    if world.is_fighting(id) && world.wc(id) == 0 && world.guild_ids(id).is_empty() {
        world.tell(id, message!("fights.bare_hands"));
    }
    Ok(())
}

fn flee(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !world.is_fighting(id) {
        refuse!("fights.not_fighting");
    }
    if !world.flee(id) {
        refuse!("fights.nowhere_to_run");
    }
    Ok(())
}

fn consider(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let other = world.find_living(id, words)?;
    world.may_harm(id, other)?;
    let verdict = match (world.beats_to_fell(id, other) * 100.0 / world.beats_to_fell(other, id)) as i64 {
        ..30 => message!("fights.easy"),
        30..65 => message!("fights.winnable"),
        65..120 => message!("fights.even"),
        120..250 => message!("fights.hard"),
        _ => message!("fights.hopeless"),
    };
    let caster = world.monster_definition(other).is_some_and(|monster| !monster.attacks.is_empty());
    let is_boss = world.monster_definition(other).is_some_and(|monster| !monster.phases.is_empty());
    let verdict = if is_boss {
        message!("fights.boss")
    } else if caster {
        message!("fights.has_specials", verdict)
    } else {
        verdict
    };
    let (name, condition) = (world.named_for(id, other), world.condition(other));
    let judgement = match world.content.has_levels() {
        true => {
            message!("fights.considered_with_level", name, level = world.level(other), condition, verdict)
        }
        false => message!("fights.considered", name, condition, verdict),
    };
    world.tell(id, judgement);
    Ok(())
}

fn assist(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let is_friend = |&other: &EntityId| {
        other != id && (world.are_allies(id, other) || world.players[id].leader == Some(other))
    };
    let fighting_friend =
        world.players_in(world.room_of(id)).filter(is_friend).find(|&friend| world.is_fighting(friend));
    let friend = if words.is_empty() {
        fighting_friend.ok_or(message!("fights.assist_whom"))?
    } else {
        world.find_living(id, words)?
    };
    let Some(foe) = world.opponent(friend) else {
        refuse!("fights.friend_not_fighting", friend = world.named_for(id, friend))
    };
    world.attack(id, foe)
}

fn rescue(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let attackers = |friend: EntityId| -> Vec<EntityId> {
        let foes = world.vitals[friend].foes.iter().copied();
        foes.filter(|&foe| !world.is_player(foe) && world.opponent(foe) == Some(friend)).collect()
    };
    let friend = if words.is_empty() {
        let beset = world.allies_here(id).into_iter().filter(|&it| it != id && !attackers(it).is_empty());
        beset.min_by_key(|&it| world.health(it)).ok_or(message!("fights.rescue_whom"))?
    } else {
        world.find_living(id, words)?
    };
    let name = world.named_for(id, friend);
    if friend == id || !world.are_allies(id, friend) {
        refuse!("fights.rescue_stranger");
    }
    let Some(&foe) = attackers(friend).first() else { refuse!("fights.needs_no_rescue", friend = name) };
    world.may_fight(foe, id)?;
    let foe_name = world.name(foe).clone();
    world.act("fights.rescues", by(id).target(friend).with("foe", &foe_name).style(Style::GOOD));
    world.face(foe, id);
    Ok(())
}

fn rest(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if world.is_fighting(id) {
        refuse!("fights.not_in_a_fight");
    }
    if world.vitals[id].resting {
        refuse!("fights.resting_already");
    }
    world.state.vitals[id].resting = true;
    world.state.vitals[id].rested_beats = 0;
    world.act("fights.rests", by(id));
    Ok(())
}

fn stand(world: &mut World, id: EntityId, _: &str) -> Outcome {
    if !std::mem::take(&mut world.state.vitals[id].resting) {
        refuse!("fights.standing_already");
    }
    world.act("fights.stands", by(id));
    Ok(())
}
