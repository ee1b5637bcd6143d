//! Talking to the world's people, and the journal.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Progress};

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, refuse};
use crate::rules::story::{Parties, Trigger};

/// Rumours are heard of quests up to this many levels above the player.
const RUMOUR_REACH: i64 = 2;
const MOST_RUMOURS: usize = 5;

pub(super) const COMMANDS: &[Builtin] =
    &[command("talk", talk), command("ask", talk), command("quests", quests)];

fn talk(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let words = world.after_word("talk_to", words).unwrap_or(words);
    let talkers: Vec<_> = world
        .monsters_in(world.room_of(id))
        .filter(|&it| !world.reactions_of(&world.content, it, Trigger::Topic("")).is_empty())
        .collect();
    let pick = |whom: &str| match whom {
        "" => talkers.iter().copied().find(|&it| world.notices(id, it)),
        _ => world.pick_one(id, whom, talkers.iter().copied()),
    };
    let (whom, topic) = match world.split_at_word("about", words) {
        _ if let Some(topic) = world.after_word("about", words) => ("", topic),
        Some(parts) => parts,
        None if pick(words).is_some() => (words, ""),
        None => first_word(words),
    };
    let Some(other) = pick(whom) else {
        match whom {
            "" => refuse!("speech.nobody_here"),
            _ if world.is_player(world.find_living(id, whom)?) => {
                refuse!("speech.not_a_monster")
            }
            _ => refuse!("speech.no_answer"),
        }
    };
    if world.vitals[id].foes.contains(&other) || world.is_ghost(id) {
        refuse!("speech.no_mood", name = world.named_for(id, other));
    }
    world.act_for(Audience::Watchers, "speech.talks", by(id).target(other));
    if world.react(id, other, Trigger::Topic(topic)) {
        return Ok(());
    }
    let topics = world
        .reactions_of(&world.content, other, Trigger::Topic(""))
        .iter()
        .filter(|topic| world.is_possible(Parties::of(id, other), topic));
    // A topic that does something may be the answer to a riddle.
    let mut open: Vec<_> =
        topics.filter(|topic| topic.is_only_talk()).filter_map(|topic| topic.words.iter().next()).collect();
    let mut seen = std::collections::HashSet::new();
    open.retain(|&topic| seen.insert(topic));
    let name = world.named_for(id, other);
    if open.is_empty() {
        refuse!("speech.nothing_to_say", name);
    }
    refuse!("speech.other_topics", name, topics = Value::all(open))
}

fn quests(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let content = &world.content;
    let eye = world.eye(id);
    let mut text = Text::new();
    for (at, count) in world.current_steps(id) {
        let step = world.step(at);
        text.styled_line(Style::TITLE, &content.quests[at.quest].name).append(&world.prose(eye, &step.text));
        let done = step.have.map_or(count, |item| world.carried(id, item).len() as i64);
        text.line(
            &world.words((step.count > 1).then(|| message!("quests.progress", done, count = step.count))),
        );
    }
    if text.is_empty() {
        text.line(&world.words(message!("quests.none")));
    }
    text.append(&rumours(world, id, world.is_word("all", words)));
    let finished = world.quests_of(id).filter(|(_, progress)| **progress == Progress::Done);
    let with_wait = |(quest, _)| {
        let name: &String = &content.quests[quest].name;
        match world.wait_to_repeat(id, quest) {
            None => name.into(),
            Some(0) => message!("quests.open_again", name),
            Some(wait) => message!("quests.open_again_in", name, time = super::status::roughly(wait)),
        }
    };
    let finished: Vec<_> = finished.map(with_wait).collect();
    if !finished.is_empty() {
        text.line(&world.words(message!("quests.finished", quests = Value::all(finished))));
    }
    world.page(id, &text);
    Ok(())
}

/// Those of the player's guild come first, and then those nearest their level, with the way to each area.
fn rumours(world: &World, id: EntityId, wants_all: bool) -> Text {
    let content = &world.content;
    let level = world.level(id);
    let mut rumoured: Vec<_> = content
        .quests
        .iter()
        .filter(|&(quest, it)| {
            i64::from(it.level) <= level + RUMOUR_REACH && world.may_start_quest(id, quest)
        })
        .filter_map(|(quest, it)| Some((quest, i64::from(it.level), it.rumour.as_ref()?)))
        .collect();
    // Among equals this area's come first, and those of the host's own packs, which are loaded last, before the bundled ones.
    rumoured.sort_by_key(|&(quest, wanted, _)| {
        let area = content.quests.pack(quest);
        let manifest = &content.packs[area].manifest;
        let is_another_game = manifest.title.is_some() && manifest.levels.is_none();
        (
            content.quests[quest].when.guild.is_none(),
            wanted.abs_diff(level),
            area != world.area_of(id),
            is_another_game,
            std::cmp::Reverse(area),
        )
    });
    let shown = if wants_all { rumoured.len() } else { rumoured.len().min(MOST_RUMOURS) };
    let mut text = Text::new();
    let mut signposted = Vec::new();
    for &(quest, level, rumour) in &rumoured[..shown] {
        let heading = match content.has_levels() {
            true => message!("quests.rumour_with_level", level),
            false => message!("quests.rumour"),
        };
        text.push_styled(Style::BOLD, &world.words(heading))
            .append(&world.prose(world.eye(id), rumour))
            .newline();
        let area = content.quests.pack(quest);
        if !wants_all
            && !signposted.contains(&area)
            && let Some(way) = world.way_to_area(id, area)
        {
            text.push("  ").styled_line(Style::QUIET, &world.words(way));
            signposted.push(area);
        }
    }
    if shown < rumoured.len() {
        text.line(&world.words(message!("quests.more_rumours", count = rumoured.len() - shown)));
    }
    text
}
