//! Ordering followers, and seeing what they see.

use indexmap::IndexMap;
use magesoul_content::schema::Direction;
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
        refuse!("Order what? See 'help order'.");
    }
    if !has_followers && is_shop {
        super::trading::buy(world, id, words)
    } else if !has_followers {
        refuse!("You have no followers.")
    } else {
        world.give_order(id, words).or_else(|refusal| match is_shop {
            true => super::trading::buy(world, id, words).map_err(|_| refusal),
            false => Err(refusal),
        })
    }
}

fn whereabouts(world: &World, nearby: &Nearby, room: EntityId) -> String {
    match nearby.get(&room) {
        Some(path) if path.is_empty() => "here".into(),
        Some(path) => path.iter().map(Direction::as_str).collect::<Vec<_>>().join(" "),
        None => format!("at {}", world.name(room)),
    }
}

fn followers(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut squads = IndexMap::<_, Vec<_>>::new();
    world.followers_of(id).for_each(|it| {
        squads.entry((world.monsters[it].definition, world.room_of(it))).or_default().push(it)
    });
    if squads.is_empty() {
        refuse!("You have no followers.");
    }
    let mut text = Text::new();
    let nearby = world.rooms_within(id, FARTHEST);
    for (&(_, room), squad) in &squads {
        let sum = |figure: &str| squad.iter().filter_map(|&it| world.figure(it, figure)).sum::<i64>();
        let ends = squad.iter().filter_map(|&it| world.followers.get(it)?.until).min();
        let facts = [
            Some(whereabouts(world, &nearby, room)),
            Some(format!("hp {}/{}", sum("hp"), sum("max_hp"))),
            (sum("max_sp") > 0).then(|| format!("sp {}/{}", sum("sp"), sum("max_sp"))),
            Some(format!("{:?}", world.stance(squad[0])).to_lowercase()),
            world.followers.get(squad[0]).and_then(|role| role.post).map(|_| "staying".into()),
            ends.map(|ends| {
                format!("{} left", roughly(ends.saturating_sub(world.now).next_multiple_of(1000)))
            }),
        ];
        text.push_styled(Style::LIVING, &capitalised(&world.count_kinds(squad, true)))
            .line(&format!(": {}.", facts.into_iter().flatten().collect::<Vec<_>>().join(", ")));
        let word = |spell| {
            format!(
                "{}{}",
                world.ability_word(spell),
                if world.is_autocast(id, spell) { " (auto)" } else { "" }
            )
        };
        let abilities: Vec<_> = world.abilities(squad[0]).map(word).collect();
        if !abilities.is_empty() {
            text.styled_line(Style::QUIET, &format!("  {}", abilities.join(", ")));
        }
    }
    text.line(&format!(
        "That is {} of the {} that you may have.",
        world.followers_of(id).count(),
        world.content.rules.followers.most
    ));
    world.page(id, &text);
    Ok(())
}

fn survey(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    let nearby = world.rooms_within(id, FARTHEST);
    for room in world.rooms_in_sight(id).into_iter().skip(1) {
        let seen: Vec<_> = world.livings_in(room).filter(|&other| world.notices(id, other)).collect();
        let sight = if !world.is_lit(room) {
            "darkness".into()
        } else if seen.is_empty() {
            world.name(room).to_string()
        } else {
            format!("{}, with {}", world.name(room), world.count_kinds(&seen, true))
        };
        text.push_styled(Style::EXIT, &capitalised(&whereabouts(world, &nearby, room)))
            .line(&format!(": {sight}."));
    }
    if text.is_empty() {
        refuse!("You can see no further than this room.");
    }
    world.page(id, &text);
    Ok(())
}
