//! Talking to the world's people, and the journal.

use magesoul_protocol::{Style, Text};
use magesoul_state::{EntityId, Progress};

use super::{Builtin, command};
use crate::World;
use crate::parser::{first_word, split_at_any};
use crate::rules::message::{Audience, Outcome, by, listed, refuse};
use crate::rules::story::{Parties, Trigger};

/// Rumours are heard of quests up to this many levels above the player.
const RUMOUR_REACH: i64 = 2;

pub(super) const COMMANDS: &[Builtin] =
    &[command("talk", talk), command("ask", talk), command("quests", quests)];

fn talk(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let words = Some(first_word(words))
        .filter(|(first, _)| ["to", "with"].contains(first))
        .map_or(words, |(_, rest)| rest);
    let talkers: Vec<_> = world
        .monsters_in(world.room_of(id))
        .filter(|&it| !world.reactions_of(&world.content, it, Trigger::Topic("")).is_empty())
        .collect();
    let pick = |whom: &str| match whom {
        "" => talkers.iter().copied().find(|&it| world.notices(id, it)),
        _ => world.pick_one(id, whom, talkers.iter().copied()),
    };
    let (whom, topic) = match split_at_any(words, &["about", "for"]) {
        _ if first_word(words).0 == "about" => ("", first_word(words).1),
        Some(parts) => parts,
        None if pick(words).is_some() => (words, ""),
        None => first_word(words),
    };
    let Some(other) = pick(whom) else {
        match whom {
            "" => refuse!("There is nobody here to talk to."),
            _ if world.is_player(world.find_living(id, whom)?) => {
                refuse!("Use 'say' or 'tell' to talk to players.")
            }
            _ => refuse!("You get no answer."),
        }
    };
    if world.vitals[id].foes.contains(&other) || world.is_ghost(id) {
        refuse!("{} is in no mood to talk to you.", world.named_for(id, other));
    }
    world.act_for(Audience::Watchers, "{Actor} talks with {target}.", by(id).target(other));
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
    open.dedup();
    let hint =
        if open.is_empty() { String::new() } else { format!(" You might ask about {}.", listed(&open)) };
    refuse!("{} has nothing to say to that.{hint}", world.named_for(id, other))
}

fn quests(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let content = &world.content;
    let eye = world.eye(id);
    let mut text = Text::new();
    for (at, count) in world.current_steps(id) {
        let step = world.step(at);
        text.styled_line(Style::TITLE, &content.quests[at.quest].name).append(&world.prose(eye, &step.text));
        let done = step.have.map_or(count, |item| world.carried(id, item).len() as i64);
        text.line(&if step.count > 1 { format!(" ({done} of {})", step.count) } else { String::new() });
    }
    if text.is_empty() {
        text.line("You are on no quest.");
    }
    let mut rumoured: Vec<_> = content
        .quests
        .iter()
        .filter(|&(quest, it)| {
            i64::from(it.level) <= world.level(id) + RUMOUR_REACH && world.may_start_quest(id, quest)
        })
        .collect();
    rumoured.sort_by_key(|(_, quest)| quest.level);
    for (quest, rumour) in rumoured.into_iter().filter_map(|(_, quest)| Some((quest, quest.rumour.as_ref()?)))
    {
        let level = if content.has_levels() { format!(" (level {})", quest.level) } else { String::new() };
        text.push_styled(Style::BOLD, &format!("Rumour{level}: "))
            .append(&world.prose(eye, rumour))
            .newline();
    }
    let finished = world.quests_of(id).filter(|(_, progress)| **progress == Progress::Done);
    let with_wait = |(quest, _)| {
        let name: &String = &content.quests[quest].name;
        match world.wait_to_repeat(id, quest) {
            None => name.clone(),
            Some(0) => format!("{name} (open again)"),
            Some(wait) => format!("{name} (open again in {})", super::status::roughly(wait)),
        }
    };
    let finished: Vec<_> = finished.map(with_wait).collect();
    if !finished.is_empty() {
        text.line(&format!("Finished: {}.", listed(&finished)));
    }
    world.page(id, &text);
    Ok(())
}
