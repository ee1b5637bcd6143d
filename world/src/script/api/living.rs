//! Methods of players and monsters.

use magesoul_content::Id;
use magesoul_content::schema::Effect;
use magesoul_state::{ActiveEffect, Alarm};
use mlua::Error;
use serde_json::json;

use super::super::values::{Any, Data, Delay, Integer, Living, Monster, Room, Thing, Words};
use super::{Api, Options, find, things, verdict};
use crate::World;
use crate::commands::Authority;
use crate::rules::combat::Harm;
use crate::rules::places::Travel;

pub(super) fn methods(api: &mut Api) {
    figures(api);
    fighting(api);
    effects(api);
    moving(api);
}

fn figures(api: &mut Api) {
    api.add("level(): number", "Its level.", |world, Living(id)| Ok(world.level(id)));
    api.add(
        "figure(name: string): number",
        "A stat, a skill, a currency, a pool such as `hp` or its most such as `max_hp`, or `level`, `ac`, `wc`, `xp`, `coins` or `bank`.",
        |world, (Living(id), Words(name))| {
            world.figure(id, &name).ok_or_else(|| Error::runtime(format!("there is no figure `{name}`")))
        },
    );
    api.add(
        "is_alive(): boolean",
        "Whether it is a player or monster that is neither gone, dying nor a ghost.",
        |world, Thing(id)| Ok(world.livings.contains_key(id) && world.is_alive(id)),
    );
    api.add(
        "heal(hp: number, sp: number?): ()",
        "Restores points, up to their most. `before_heal` hooks may change the hit points.",
        |world, (Living(id), Integer(hp), sp): (_, _, Option<Integer>)| {
            world.offer_healing(id, hp);
            if let Some((pool, Integer(sp))) = world.content.sp().zip(sp) {
                world.change_points(id, pool, sp.max(0));
            }
            Ok(())
        },
    );
    api.add(
        "restore(pool: string, points: number): ()",
        "Adds points to any pool, up to its most, with no `before_heal` hook. A negative number takes them, down to 0, but for `hp` it is harm and can kill.",
        |world, (Living(id), Words(pool), Integer(points))| {
            let pool = super::find(world, |content| &content.pools, &pool)?;
            world.change_points(id, pool, points);
            Ok(())
        },
    );
    api.add(
        "spend(points: number, pool: string?): boolean",
        "Takes points from a pool, which is `sp` unless another is named, if it has that many. Says whether it did.",
        |world, (Living(id), Integer(points), pool): (_, _, Option<Words>)| {
            let pool = match pool {
                Some(Words(pool)) => super::find(world, |content| &content.pools, &pool)?,
                None => world.content.sp().ok_or_else(|| Error::runtime("this game has no pool `sp`; name one"))?,
            };
            let held = world.points(id, pool);
            let has_enough = (0..=held).contains(&points);
            if has_enough {
                world.set_points(id, pool, held - points);
                world.wake(id);
            }
            Ok(has_enough)
        },
    );
    api.add("weapon(): Thing?", "What it wields.", |world, Living(id)| Ok(world.weapon(id).map(Thing)));
    api.add(
        "notices(thing: Thing): boolean",
        "Whether it can tell that `thing` is there, given light.",
        |world, (Living(id), Any(thing))| Ok(world.notices(id, thing)),
    );
    api.add(
        "find(words: string): Thing?",
        "What it would mean by these words, among the things at hand.",
        |world, (Living(id), Words(words))| Ok(world.pick_one(id, &words, world.at_hand(id)).map(Thing)),
    );
}

fn fighting(api: &mut Api) {
    api.add("harm(amount: number, options: HarmOptions?): number", "Deals damage and returns what was lost. `by` starts a fight and earns the experience, if it may harm this one at all. Mark an answer to other harm as `returned`.", |world, (Living(id), Integer(amount), options)| {
        let options = Options::new(options, &["by", "resist", "element", "returned", "ranged"])?;
        let mut damage_type = |option| options.get(world, option)?.map(|Words(name)| find(world, |content| &content.damage, &name)).transpose();
        let kind = damage_type("resist")?;
        let element = damage_type("element")?;
        let by = options.get::<Living>(world, "by")?.map(|by| by.0);
        let returned = options.get(world, "returned")?.unwrap_or(false);
        let ranged = options.get(world, "ranged")?.unwrap_or(false);
        Ok(world.harm(id, Harm { by, kind, element, returned, ranged, ..Harm::of(amount) }))
    });
    api.add(
        "may_harm(victim: Thing): (boolean, string?)",
        "Whether the rules let it harm `victim`, and if not, why.",
        |world, (Living(id), Living(victim))| verdict(world.may_harm(id, victim), world),
    );
    api.add(
        "attack(victim: Thing): (boolean, string?)",
        "Starts a fight, as `kill` does.",
        |world, (Living(id), Living(victim))| verdict(world.attack(id, victim), world),
    );
    api.add(
        "engage(victim: Thing): (boolean, string?)",
        "Starts a fight with no words and no opening blow.",
        |world, (Living(id), Living(victim))| {
            verdict(world.may_fight(id, victim).map(|()| world.engage(id, victim)), world)
        },
    );
    api.add(
        "face(victim: Thing): (boolean, string?)",
        "As `:engage`, and makes `victim` the one whom it strikes.",
        |world, (Living(id), Living(victim))| {
            verdict(world.may_fight(id, victim).map(|()| world.face(id, victim)), world)
        },
    );
    api.add(
        "strike(victim: Thing): boolean",
        "Strikes one extra blow, and says whether it could.",
        |world, (Living(id), Living(victim))| {
            let is_able = world.is_alive(id) && !world.is_held(id) && world.can_strike(id, victim, 0);
            Ok((is_able && world.may_fight(id, victim).is_ok()).then(|| world.strike(id, victim)).is_some())
        },
    );
    api.add("foes(): { Thing }", "Those that it fights. It strikes the first.", |world, Living(id)| {
        things(world.vitals[id].foes.clone())
    });
    api.add(
        "make_peace(other: Thing): ()",
        "Ends the fight between the two, and the grudge.",
        |world, (Living(id), Living(other))| {
            world.make_peace(id, other);
            Ok(())
        },
    );
    api.add(
        "is_ally(other: Thing): boolean",
        "Whether the two are the same or in one group, counting a follower as its owner.",
        |world, (Living(id), Living(other))| Ok(world.are_allies(id, other)),
    );
}

/// It may be any whole id that `:effects()` has given, whichever pack that is from.
fn effect_called(world: &World, name: &str) -> mlua::Result<Id<Effect>> {
    world.content.effects.get(name).map_or_else(|| find(world, |content| &content.effects, name), Ok)
}

fn effects(api: &mut Api) {
    api.add(
        "give_effect(effect: string, options: EffectOptions?): boolean",
        "Gives an effect, and says whether its stacking rule let anything change. `by` earns the experience and the kill from any harm that it does, and a monster that it harms turns on them.",
        |world, (Living(id), Words(name), options)| {
            let effect = find(world, |content| &content.effects, &name)?;
            let options = Options::new(options, &["seconds", "power", "by"])?;
            let time = options
                .get::<Delay>(world, "seconds")?
                .map(|time| time.0)
                .or(world.content.effects[effect].lasts.map(|span| span.0));
            let Integer(power) = options.get(world, "power")?.unwrap_or_default();
            let giver = options.get::<Living>(world, "by")?.map(|by| by.0);
            Ok(world.give_effect_by(giver, id, effect, time, power))
        },
    );
    api.add(
        "effect_power(effect: string): (number?, Thing?)",
        "The power of an effect that it has, and who gave it: if that was a follower that has gone, its owner.",
        |world, (Living(id), Words(name))| {
            let active = world.effect_on(id, effect_called(world, &name)?);
            let giver = active.and_then(|it| world.giver_of(&it));
            Ok((active.map(|it| it.power), giver.map(Thing)))
        },
    );
    api.add(
        "has_effect(effect: string): boolean",
        "Whether it has an effect.",
        |world, (Living(id), Words(name))| Ok(world.effect_on(id, effect_called(world, &name)?).is_some()),
    );
    api.add(
        "can_have(effect: string): boolean",
        "Whether it could be given an effect: it is not immune, and has no effect that bars it.",
        |world, (Living(id), Words(name))| {
            Ok(world.can_have_effect(id, find(world, |content| &content.effects, &name)?))
        },
    );
    api.add("effects(): { HeldEffect }", "Each effect that it has, oldest first.", |world, Living(id)| {
        let entry = |active: &ActiveEffect| {
            let effect = active.definition;
            let mut entry = json!({
                           "id": world.content.effects.name(effect),
                           "power": active.power,
            "harmful": world.content.effects[effect].harmful,
                           "in_force": world.is_in_force(id, effect),
                       });
            if let Some(left) = world.time_left(id, Alarm::EffectEnds(effect)) {
                entry["seconds"] = json!(left as f64 / 1000.0);
            }
            entry
        };
        Ok(Data(world.livings[id].effects.iter().map(entry).collect()))
    });
    api.add(
        "remove_effect(effect: string): boolean",
        "Ends an effect, and says whether it had it.",
        |world, (Living(id), Words(name))| Ok(world.remove_effect(id, effect_called(world, &name)?)),
    );
}

fn moving(api: &mut Api) {
    api.add(
        "force(command: string): (boolean, string?)",
        "Runs one command as if it were typed, with no rights. It cannot reach a player's tells, mail or account. A monster can use exits, socials, spells, `say`, `emote`, `kill`, `flee`, and the commands for things and doors.",
        |world, (Living(id), Words(line))| {
            let outcome = world.nested(|world| match world.exists(id) {
                true if world.is_player(id) => world.attempt(id, &line, Authority::Forced).1,
                _ => world.run_as_monster(id, &line),
            });
            let outcome = outcome.unwrap_or_else(|| Err("".into()));
            if let Err(refusal) = &outcome {
                world.tell(id, &refusal.0);
            }
            verdict(outcome, world)
        },
    );
    api.add(
        "may_walk(direction: string, from: Thing?): (boolean, string?)",
        "Whether it could take an exit of its room, or of `from`. This runs the `before_leave` and `before_enter` hooks.",
        |world, (Living(id), Words(way), from): (_, _, Option<Room>)| {
            let from = from.map_or(world.room_of(id), |room| room.0);
            verdict(world.may_walk(id, from, &world.content.direction(&way)), world)
        },
    );
    api.add(
        "walk(direction: string): (boolean, string?)",
        "Takes an exit.",
        |world, (Living(id), Words(way))| verdict(world.walk(id, &world.content.direction(&way)), world),
    );
    api.add(
        "flee(): boolean",
        "Runs by any exit that works, and says whether one did.",
        |world, Living(id)| Ok(world.flee(id)),
    );
    api.add(
        "may_teleport(to: Thing): (boolean, string?)",
        "Whether both rooms allow travel by magic.",
        |world, (Living(id), Room(to))| verdict(world.may_teleport(id, to), world),
    );
    api.add(
        "teleport(to: Thing): (boolean, string?)",
        "Moves by magic, which rooms and hooks may refuse.",
        |world, (Living(id), Room(to))| verdict(world.travel(id, to, Travel::Magic), world),
    );
}

pub(super) fn monster_methods(api: &mut Api) {
    api.add(
        "say(words: string): ()",
        "Speaks plain text to the room.",
        |world, (Monster(id), Words(words))| {
            _ = world.run_as_monster(id, &format!("say {words}"));
            world.check_for_flood(id)
        },
    );
    api.add(
        "head_for(room: Thing?): boolean",
        "Has it walk there a step at a time, before any patrol, and says whether there is a way. With `nil` it stops.",
        |world, (Monster(id), room): (_, Option<Room>)| Ok(world.exists(id) && world.send_monster(id, room.map(|it| it.0))),
    );
    api.add("phases(): number", "How many `phases` its definition has.", |world, Monster(id)| {
        Ok(world.content.monsters[world.monsters[id].definition].phases.len())
    });
    api.add("phase(): number", "How many of its `phases` have begun in this fight.", |world, Monster(id)| {
        Ok(world.monsters[id].phase)
    });
    api.add(
        "spares(player: Thing): boolean",
        "Whether it is leaving this one alone.",
        |world, (Monster(id), Living(other))| Ok(world.spares(id, other)),
    );
    api.add(
        "spare(player: Thing): ()",
        "It no longer attacks or bars this one, until they attack it.",
        |world, (Monster(id), Living(other))| {
            world.spare(id, other);
            Ok(())
        },
    );
}
