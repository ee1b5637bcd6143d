//! What a player can learn of themselves and of others.

use magesoul_content::language::Value;
use magesoul_content::schema::Pool;
use magesoul_content::values::{Span, begins_alike};
use magesoul_content::{Content, message};
use magesoul_protocol::columns::padded;
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId};

use super::{Builtin, command, within_limit};
use crate::parser::first_word;
use crate::rules::message::{Outcome, capitalised, refuse};
use crate::{Millis, World};

pub(super) const COMMANDS: &[Builtin] = &[
    command("score", score),
    command("who", who).anywhere(),
    command("scores", scores).anywhere(),
    command("effects", effects),
    command("finger", finger).anywhere(),
    command("title", title).free_text(),
    command("describe", describe).free_text(),
    command("where", whereabouts),
];

const DAY: Millis = 86_400_000;

/// To the nearest of its largest unit.
pub(super) fn roughly(time: Millis) -> Span {
    let unit = [DAY, 3_600_000, 60_000, 1000].into_iter().find(|&unit| unit <= time).unwrap_or(1);
    Span(time.saturating_add(unit / 2) / unit * unit)
}

/// ", level 5 mage", or as much of that as the game has.
fn standing(world: &World, id: EntityId) -> String {
    let calling = world.calling(id);
    world.words(match (world.content.has_levels(), calling.is_empty()) {
        (true, false) => message!("status.level_and_calling", level = world.level(id), calling),
        (true, true) => message!("status.level_alone", level = world.level(id)),
        (false, false) => format!(", {calling}").into(),
        (false, true) => Value::NOTHING,
    })
}

fn score(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let player = &world.players[id];
    let Content { stats, pools, currencies, rules, .. } = &*world.content;
    let mut text = Text::styled(Style::TITLE, &world.full_title(id));
    text.line(&standing(world, id));
    let reading = |(pool, it): (_, &Pool)| {
        format!("{} {}/{}.", capitalised(&it.name), world.points(id, pool), world.max_points(id, pool))
    };
    text.line(&Vec::from_iter(world.content.shown_pools().map(reading)).join(" "));
    let xp = player.xp;
    if world.content.has_levels() || xp > 0 {
        text.line(&world.words(match world.xp_for_level(world.level(id) + 1).map(|next| next - xp) {
            Some(missing @ 1..) => message!("status.experience_to_go", xp, missing),
            Some(_) => message!("status.experience_enough", xp),
            None => message!("status.experience", xp),
        }));
    }
    let value = |stat| {
        format!("{} {}", capitalised(world.content.label(stats.bare_name(stat))), world.stat(id, stat))
    };
    if stats.count() > 0 {
        text.line(&format!("{}.", Vec::from_iter(stats.ids().map(value)).join(", ")));
    }
    text.line(&world.words(message!(
        "status.classes",
        wc = world.wc(id),
        ac = world.ac(id),
        load = world.load(id),
        most = world.carry_limit(id)
    )));
    let has_bank = player.bank > 0 || rules.services.iter().any(|service| service == "bank");
    for (currency, definition) in currencies.iter() {
        let is_main = currency == rules.trade.currency;
        let (money, held) = (&definition.plural, world.funds(id, currency));
        if is_main && has_bank {
            text.line(&world.words(message!("status.funds_and_bank", money, held, banked = player.bank)));
        } else if is_main || held > 0 {
            text.line(&world.words(message!("status.funds", money, held)));
        }
    }
    let states =
        [(player.ghost, message!("status.ghost")), (player.points > 0, message!("status.has_points"))];
    for (_, state) in states.iter().filter(|(holds, _)| *holds) {
        text.line(&world.words(state));
    }
    for (_, pool) in pools.iter().filter(|&(pool, _)| world.points(id, pool) > 0) {
        text.push(pool.status.as_deref().unwrap_or_default()).end_line();
    }
    world.tell(id, text);
    if world.livings[id].effects.is_empty() { Ok(()) } else { effects(world, id, "") }
}

fn effects(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let entry = |effect| {
        let left = world
            .time_left(id, Alarm::EffectEnds(effect))
            .map(|left| message!("status.with_time_left", time = Span(left)));
        let state = (!world.is_in_force(id, effect)).then(|| message!("status.cancelled_out"));
        format!("{}{}{}", world.content.effects[effect].name, world.words(left), world.words(state))
    };
    let entries: Vec<_> = world.effect_ids(id).into_iter().map(entry).collect();
    world.tell(
        id,
        message!("status.effects", effects = Value::series(entries).or(message!("status.no_effects"))),
    );
    Ok(())
}

fn who(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let seen: Vec<_> =
        world.everyone_online().into_iter().filter(|&other| world.notices(id, other)).collect();
    let mut text = Text::new();
    for &other in &seen {
        let player = &world.players[other];
        text.push_styled(Style::LIVING, &world.full_title(other)).push(&standing(world, other));
        text.push(
            &world.words(world.realm(other).map(|realm| message!("status.in_realm", realm = &realm.name))),
        );
        let notes = [
            (world.clients[other].rights.admin, message!("status.admin")),
            (player.ghost, message!("status.is_ghost")),
            (player.afk.is_some(), message!("status.away")),
            (!world.is_linked(other), message!("status.link_lost")),
        ];
        text.line(
            &notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| world.words(note)).collect::<String>(),
        );
    }
    text.line(&world.words(message!("status.players", count = seen.len())));
    world.page(id, &text);
    Ok(())
}

fn scores(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let boards = &world.content.scoreboards;
    let mut text = Text::new();
    let of_realm = world.realm_id(id).map(|realm| world.content.realms.pack(realm));
    let is_meant = |&board: &_| match words {
        "" => Some(boards.pack(board)) == of_realm,
        _ => [boards.bare_name(board), world.content.label(boards.bare_name(board))]
            .iter()
            .any(|name| begins_alike(&name.to_lowercase(), words)),
    };
    let Some(board) = boards.ids().find(is_meant) else {
        if boards.count() == 0 {
            refuse!("status.no_scoreboards");
        }
        let command =
            |board| message!("status.scores_command", board = world.content.label(boards.bare_name(board)));
        refuse!("status.try_scoreboards", commands = Value::series(boards.ids().map(command)));
    };
    text.styled_line(Style::TITLE, &boards[board].title);
    for (entry, place) in world.scores(board).iter().zip(1..) {
        text.push(&format!("{place:>3}. "))
            .push_styled(Style::LIVING, &padded(&entry.name, 14))
            .line(&format!("{:>9}  {}", entry.score, entry.text));
    }
    if world.scores(board).is_empty() {
        text.line(&world.words(message!("status.no_scores")));
    }
    world.page(id, &text);
    Ok(())
}

fn finger(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let key = name.to_lowercase();
    let playing = world.online.get(&key).copied().filter(|&other| world.notices(id, other));
    playing.into_iter().for_each(|other| world.update_profile(other));
    let profile = world.profiles.get(&key).ok_or(message!("status.no_such_player"))?;
    let mut text = Text::styled(Style::TITLE, format!("{} {}", profile.name, profile.title).trim_end());
    if world.content.has_levels() {
        text.push(&world.words(message!("status.level_alone", level = profile.level)));
    }
    text.line(&world.words(profile.guild.as_ref().map(|guild| message!("status.of_guild", guild))));
    text.push(profile.description.as_deref().unwrap_or_default()).end_line();
    // A closer time would show that someone unseen is still about.
    text.line(&world.words(match world.real_time().saturating_sub(profile.last_seen) / DAY {
        _ if playing.is_some() => message!("status.playing"),
        0 => message!("status.seen_lately"),
        days => message!("status.last_seen", time = Span(days * DAY)),
    }));
    world.tell(id, text);
    Ok(())
}

fn title(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let earned = &world.players[id].titles;
    let chosen = match (words, words.parse::<usize>()) {
        ("", _) => world.preferences[id].title.clone(),
        _ if world.is_word("none", words) => None,
        (_, Ok(number)) => {
            Some(earned.get(number.wrapping_sub(1)).ok_or(message!("status.no_such_title"))?.clone())
        }
        _ => world.may_speak(id).and(within_limit(words, 40)).map(|words| Some(words.to_owned()))?,
    };
    let numbered: Vec<_> =
        earned.iter().zip(1..).map(|(title, number)| format!("{number}: {title}")).collect();
    world.state.preferences[id].title = chosen;
    world.tell(id, message!("status.title", title = world.full_title(id)));
    if words.is_empty() && !numbered.is_empty() {
        world.tell(id, message!("status.titles", titles = Value::all(numbered)));
    }
    Ok(())
}

fn whereabouts(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if let Some(place) = world.after_word("where_is", words) {
        return super::moving::route(world, id, place);
    }
    let room = world.room_info(id);
    let [name, area] = ["name", "area"].map(|key| room[key].as_str().unwrap_or_default());
    world.tell(id, message!("status.where", name, area));
    Ok(())
}

fn describe(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (first, rest) = first_word(words);
    let names_self = world.is_word("oneself", first);
    let words = if names_self { rest } else { words };
    if !words.is_empty() {
        world.may_speak(id)?;
        let description =
            Some(within_limit(words, 1000)?.to_owned()).filter(|_| !world.is_word("none", words));
        world.state.preferences[id].description = description;
    }
    world.tell(id, world.describe_thing(world.eye(id), id));
    Ok(())
}
