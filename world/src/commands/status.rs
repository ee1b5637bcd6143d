//! What a player can learn of themselves and of others.

use magesoul_content::Content;
use magesoul_content::schema::Pool;
use magesoul_content::values::Span;
use magesoul_protocol::{Style, Text};
use magesoul_state::{Alarm, EntityId, Use};

use super::{Builtin, command, within_limit};
use crate::parser::{first_word, split_at_any};
use crate::rules::message::{Outcome, capitalised, counted, listed, refuse};
use crate::{Millis, World};

pub(super) const COMMANDS: &[Builtin] = &[
    command("score", score),
    command("who", who).anywhere(),
    command("scores", scores).anywhere(),
    command("effects", effects),
    command("compare", compare),
    command("finger", finger).anywhere(),
    command("title", title).free_text(),
    command("describe", describe).free_text(),
    command("where", |world, id, _| whereabouts(world, id)),
];

const DAY: Millis = 86_400_000;

/// To the nearest of its largest unit.
pub(super) fn roughly(time: Millis) -> String {
    let unit = [DAY, 3_600_000, 60_000, 1000].into_iter().find(|&unit| unit <= time).unwrap_or(1);
    Span(time.saturating_add(unit / 2) / unit * unit)
        .to_string()
        .split(' ')
        .take(2)
        .collect::<Vec<_>>()
        .join(" ")
}

/// ", level 5 mage", or as much of that as the game has.
fn standing(world: &World, id: EntityId) -> String {
    let level = if world.content.has_levels() { format!("level {}", world.level(id)) } else { String::new() };
    match format!("{level} {}", world.calling(id)).trim() {
        "" => String::new(),
        words => format!(", {words}"),
    }
}

fn score(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let player = &world.players[id];
    let Content { stats, pools, currencies, rules, .. } = &*world.content;
    let mut text = Text::styled(Style::TITLE, &world.full_title(id));
    text.line(&standing(world, id));
    let reading = |(pool, it): (_, &Pool)| {
        format!("{} {}/{}.", capitalised(&it.name), world.points(id, pool), world.max_points(id, pool))
    };
    text.line(&Vec::from_iter(pools.iter().map(reading)).join(" "));
    let next = match world.xp_for_level(world.level(id) + 1).map(|next| next - player.xp) {
        Some(missing @ 1..) => format!(", and {missing} more for the next level"),
        Some(_) => ", enough to 'advance' at a trainer".into(),
        None => String::new(),
    };
    if world.content.has_levels() || player.xp > 0 {
        text.line(&format!("Experience {}{next}.", player.xp));
    }
    let value = |stat| format!("{} {}", capitalised(stats.bare_name(stat)), world.stat(id, stat));
    if stats.count() > 0 {
        text.line(&format!("{}.", Vec::from_iter(stats.ids().map(value)).join(", ")));
    }
    text.line(&format!(
        "Weapon class {}. Armour class {}. Load {}/{}.",
        world.wc(id),
        world.ac(id),
        world.load(id),
        world.carry_limit(id)
    ));
    let has_bank = player.bank > 0 || rules.services.iter().any(|service| service == "bank");
    for (currency, definition) in currencies.iter() {
        let is_main = currency == rules.trade.currency;
        let banked =
            if is_main && has_bank { format!(", and {} in the bank", player.bank) } else { String::new() };
        if is_main || world.funds(id, currency) > 0 {
            text.line(&format!("{} {}{banked}.", capitalised(&definition.plural), world.funds(id, currency)));
        }
    }
    let states = [
        (player.ghost, "You are a ghost."),
        (world.vitals[id].alcohol > 0, "You have been drinking."),
        (player.points > 0, "You have stat points to 'raise' with."),
    ];
    for (_, state) in states.iter().filter(|(holds, _)| *holds) {
        text.line(state);
    }
    world.tell(id, text);
    if world.livings[id].effects.is_empty() { Ok(()) } else { effects(world, id, "") }
}

fn effects(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let entry = |effect| {
        let left =
            world.time_left(id, Alarm::EffectEnds(effect)).map(|left| format!(" ({} left)", Span(left)));
        let state = if world.is_in_force(id, effect) { "" } else { " (cancelled out)" };
        format!("{}{}{state}", world.content.effects[effect].name, left.unwrap_or_default())
    };
    let entries: Vec<_> = world.effect_ids(id).into_iter().map(entry).collect();
    world.tell(
        id,
        format!("Effects: {}.", if entries.is_empty() { "none".into() } else { entries.join(", ") }),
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
        text.push(&world.realm(other).map(|realm| format!(", in {}", realm.name)).unwrap_or_default());
        let notes = [
            (world.clients[other].rights.admin, " (admin)"),
            (player.ghost, " (ghost)"),
            (player.afk.is_some(), " (away)"),
            (!world.is_linked(other), " (link lost)"),
        ];
        text.line(&notes.iter().filter(|(holds, _)| *holds).map(|(_, note)| *note).collect::<String>());
    }
    text.line(&format!("{} in the game.", counted(seen.len() as i64, "player")));
    world.page(id, &text);
    Ok(())
}

fn scores(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let boards = &world.content.scoreboards;
    let mut text = Text::new();
    let of_realm = world.realm_id(id).map(|realm| world.content.realms.pack(realm));
    let is_meant = |&board: &_| match words {
        "" => Some(boards.pack(board)) == of_realm,
        _ => boards.bare_name(board).starts_with(words),
    };
    let Some(board) = boards.ids().find(is_meant) else {
        let names: Vec<_> =
            boards.ids().map(|board| format!("'scores {}'", boards.bare_name(board))).collect();
        refuse!(
            "{}",
            if names.is_empty() {
                "This game has no scoreboards.".into()
            } else {
                format!("Try {}.", names.join(", "))
            }
        );
    };
    text.styled_line(Style::TITLE, &boards[board].title);
    for (entry, place) in world.scores(board).iter().zip(1..) {
        text.push(&format!("{place:>3}. "))
            .push_styled(Style::LIVING, &format!("{:<14}", entry.name))
            .line(&format!("{:>9}  {}", entry.score, entry.text));
    }
    if world.scores(board).is_empty() {
        text.line("Nobody is on it yet.");
    }
    world.page(id, &text);
    Ok(())
}

fn compare(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let find = |words: &str| world.found(id, words, world.pick_one(id, words, world.items_at_hand(id)));
    let (first, second) = split_at_any(words, &["with", "to", "and"])
        .unwrap_or_else(|| if find(words).is_ok() { (words, "") } else { first_word(words) });
    let one = find(first)?;
    let using = world.natural_use(one).ok_or("Only weapons and armour can be compared.")?;
    let other = if second.is_empty() {
        world.rival_of(id, one, using).ok_or("You are using nothing like it.")?
    } else {
        find(second)?
    };
    if one == other || world.natural_use(other) != Some(using) {
        refuse!("Name two weapons, or two pieces of armour.");
    }
    let class = |item| {
        if using == Use::Wielded {
            world.weapon_class(item).unwrap_or(0)
        } else {
            world.item_definition(item).ac.into()
        }
    };
    let verdict = match class(one).cmp(&class(other)) {
        std::cmp::Ordering::Greater => "better than",
        std::cmp::Ordering::Equal => "as good as",
        std::cmp::Ordering::Less => "worse than",
    };
    let line = format!(
        "{} ({}) is {verdict} {} ({}).",
        world.named_for(id, one),
        class(one),
        world.named_for(id, other),
        class(other)
    );
    world.tell(id, capitalised(&line));
    Ok(())
}

fn finger(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let key = name.to_lowercase();
    let playing = world.online.get(&key).copied().filter(|&other| world.notices(id, other));
    playing.into_iter().for_each(|other| world.update_profile(other));
    let profile = world.profiles.get(&key).ok_or("There is no player of that name.")?;
    let mut text = Text::styled(Style::TITLE, format!("{} {}", profile.name, profile.title).trim_end());
    if world.content.has_levels() {
        text.push(&format!(", level {}", profile.level));
    }
    text.line(&profile.guild.as_ref().map(|guild| format!(", of {guild}")).unwrap_or_default());
    text.push(profile.description.as_deref().unwrap_or_default()).end_line();
    // A closer time would show that someone unseen is still about.
    text.line(&match world.real_time().saturating_sub(profile.last_seen) / DAY {
        _ if playing.is_some() => "Playing now.".into(),
        0 => "Last seen within a day.".into(),
        days => format!("Last seen {} ago.", counted(days as i64, "day")),
    });
    world.tell(id, text);
    Ok(())
}

fn title(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let earned = &world.players[id].titles;
    let chosen = match (words, words.parse::<usize>()) {
        ("", _) => world.preferences[id].title.clone(),
        _ if words.eq_ignore_ascii_case("none") => None,
        (_, Ok(number)) => {
            Some(earned.get(number.wrapping_sub(1)).ok_or("You have not earned so many titles.")?.clone())
        }
        _ => world.may_speak(id).and(within_limit(words, 40)).map(|words| Some(words.to_owned()))?,
    };
    let numbered: Vec<_> =
        earned.iter().zip(1..).map(|(title, number)| format!("{number}: {title}")).collect();
    world.state.preferences[id].title = chosen;
    world.tell(id, format!("You are {}.", world.full_title(id)));
    if words.is_empty() && !numbered.is_empty() {
        world.tell(id, format!("You have earned {}.", listed(&numbered)));
    }
    Ok(())
}

fn whereabouts(world: &mut World, id: EntityId) -> Outcome {
    let room = world.room_info(id);
    let [name, area] = ["name", "area"].map(|key| room[key].as_str().unwrap_or_default());
    world.tell(id, format!("You are at: {name}, in {area}. Try 'look', 'map' and 'quests'."));
    Ok(())
}

fn describe(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (first, rest) = first_word(words);
    let names_self = ["me", "myself", "self"].iter().any(|word| first.eq_ignore_ascii_case(word));
    let words = if names_self { rest } else { words };
    if !words.is_empty() {
        world.may_speak(id)?;
        world.state.preferences[id].description =
            Some(within_limit(words, 1000)?.to_owned()).filter(|_| !words.eq_ignore_ascii_case("none"));
    }
    world.tell(id, world.describe_thing(world.eye(id), id));
    Ok(())
}
