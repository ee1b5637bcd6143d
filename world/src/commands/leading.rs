//! Ordering followers, and seeing what they see.

use indexmap::IndexMap;
use indexmap::IndexSet;
use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::status::roughly;
use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, capitalised, refuse};
use crate::rules::places::{FARTHEST, Nearby};

pub(super) const COMMANDS: &[Builtin] =
    &[command("order", order).physical(), command("followers", followers), command("survey", survey)];

fn order(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let is_shop = world.room_definition(id).shop.is_some();
    let has_followers = world.followers_of(id).next().is_some();
    if words.is_empty() {
        refuse!("followers.order_what");
    }
    if !has_followers && is_shop {
        super::trading::buy(world, id, words)
    } else if !has_followers {
        refuse!("followers.none")
    } else {
        world.give_order(id, words).or_else(|refusal| match is_shop {
            true => super::trading::buy(world, id, words).map_err(|_| refusal),
            false => Err(refusal),
        })
    }
}

fn whereabouts(world: &World, nearby: &Nearby, room: EntityId) -> Value {
    match nearby.get(&room) {
        Some(path) if path.is_empty() => message!("followers.here"),
        Some(path) => Vec::from_iter(path.iter().map(|way| world.content.exit_word(way))).join(" ").into(),
        None => message!("followers.at", room = world.name(room).as_str()),
    }
}

fn followers(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut squads = IndexMap::<_, Vec<_>>::new();
    world.followers_of(id).for_each(|it| {
        squads.entry((world.monsters[it].definition, world.room_of(it))).or_default().push(it)
    });
    if squads.is_empty() {
        refuse!("followers.none");
    }
    let mut text = Text::new();
    let nearby = world.rooms_within(id, FARTHEST);
    for (&(_, room), squad) in &squads {
        let sum = |figure: &str| squad.iter().filter_map(|&it| world.figure(it, figure)).sum::<i64>();
        let ends = squad.iter().filter_map(|&it| world.followers.get(it)?.until).min();
        let reading = |pool, points, most| format!("{} {points}/{most}", world.content.label(pool)).into();
        let facts = [
            Some(whereabouts(world, &nearby, room)),
            Some(reading("hp", sum("hp"), sum("max_hp"))),
            (sum("max_sp") > 0).then(|| reading("sp", sum("sp"), sum("max_sp"))),
            Some(world.stance_word(world.stance(squad[0])).into()),
            world.followers.get(squad[0]).and_then(|role| role.post).map(|_| message!("followers.staying")),
            ends.map(|ends| {
                message!(
                    "status.time_left",
                    time = roughly(ends.saturating_sub(world.now).next_multiple_of(1000))
                )
            }),
        ];
        text.push_styled(
            Style::LIVING,
            &world.words(message!("followers.squad", kinds = world.count_kinds(squad))),
        )
        .line(&format!(": {}.", world.words(Value::series(facts.into_iter().flatten()))));
        let word = |spell| match world.is_autocast(id, spell) {
            true => world.words(message!("followers.auto", ability = world.ability_word(spell))),
            false => world.ability_word(spell).to_owned(),
        };
        let abilities: Vec<_> = world.abilities(squad[0]).map(word).collect();
        if !abilities.is_empty() {
            text.styled_line(Style::QUIET, &format!("  {}", abilities.join(", ")));
        }
    }
    text.line(&world.words(message!(
        "followers.count",
        count = world.followers_of(id).count(),
        most = world.content.rules.followers.most
    )));
    world.page(id, &text);
    Ok(())
}

fn survey(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    let nearby = world.rooms_within(id, FARTHEST);
    // Anyone can look through a doorway, though not everyone can aim through one.
    let mut rooms: IndexSet<_> = world.rooms_in_sight(id).into_iter().collect();
    rooms.extend(world.rooms_within(id, 1).into_keys());
    for room in rooms.into_iter().skip(1) {
        let seen: Vec<_> = world.livings_in(room).filter(|&other| world.notices(id, other)).collect();
        let name = world.name(room).as_str();
        let sight = if !world.is_lit(room) {
            message!("followers.darkness")
        } else if seen.is_empty() {
            name.into()
        } else {
            message!("followers.room_with", name, kinds = world.count_kinds(&seen))
        };
        text.push_styled(Style::EXIT, &capitalised(&world.words(whereabouts(world, &nearby, room))))
            .line(&format!(": {}.", world.words(sight)));
    }
    if text.is_empty() {
        refuse!("followers.no_further");
    }
    world.page(id, &text);
    Ok(())
}
