//! Reactions that can never run, and fields that mean nothing where they stand.

use crate::schema::{Condition, Hook, Reaction};
use crate::{Cause, Content, Problem, ReactionList};

/// A reaction is compared with this many at the head of its list, so that a long list takes no longer than its length.
const MOST_COMPARED: usize = 200;

pub(super) fn check(content: &Content, problems: &mut Vec<Problem>) {
    for list in content.reaction_lists() {
        for (place, reaction) in list.reactions.iter().enumerate() {
            problems.extend(fault(&list, reaction).map(|why| list.place.error(why)));
            let earlier = &list.reactions[..place.min(MOST_COMPARED)];
            if let Some(hider) = earlier.iter().position(|earlier| hides(list.cause, earlier, reaction)) {
                problems.push(list.place.warning(format!(
                    "reaction {} of `{}` never runs, because reaction {} always fits first; put it before that one, or give that one a `when`",
                    place + 1,
                    field_of(list.cause),
                    hider + 1
                )));
            }
        }
    }
}

fn field_of(cause: Cause) -> String {
    match cause {
        Cause::Verb | Cause::Command => "actions".into(),
        Cause::Topic => "topics".into(),
        Cause::Answer => "answers".into(),
        Cause::Attack => "attacks".into(),
        Cause::Hook(hook) => hook.field().unwrap_or_default(),
    }
}

fn fault(list: &ReactionList, reaction: &Reaction) -> Option<&'static str> {
    let is_about_an_item = matches!(list.cause, Cause::Hook(hook) if hook.about().fields.contains("item:"));
    let is_timed = [&reaction.once, &reaction.mark, &reaction.flag].iter().any(|name| name.is_some());
    let goes_to_players = reaction.tell.is_some() || reaction.move_to.is_some();
    let needs_a_player = reaction.is_an_exchange() || reaction.reveal.is_some();
    Some(match list.cause {
        Cause::Verb if reaction.verbs.is_empty() => "each action needs `verbs`",
        Cause::Hook(Hook::Give) if reaction.take.is_empty() => {
            "each `on_give` needs `take`, to say what it is about"
        }
        Cause::Answer if reaction.words.is_empty() => "each of `answers` needs `words`",
        Cause::Attack if reaction.text.is_none() => "each of `attacks` needs a `text`",
        _ if reaction.windup.is_some() && list.cause != Cause::Attack => {
            "`windup` is for a monster's `attacks`"
        }
        _ if (reaction.item.is_some() || reaction.tag.is_some()) && !is_about_an_item => {
            "`item` and `tag` are for a hook about an item, such as `on_drop`"
        }
        _ if needs_a_player && has_no_player(list) => {
            "this hook has no player to exchange with or to show a way"
        }
        _ if goes_to_players && reaction.affects.is_none() && has_no_player(list) => {
            "this hook has no player of its own; say who is told or moved, as in affects = \"players\""
        }
        _ if reaction.lasts.is_some() && !is_timed => "`lasts` times a `once`, a `mark` or a `flag`; add one",
        _ if reaction.spare && list.section != "monsters" => "`spare` is for a monster's reactions",
        _ if !reaction.does.is_empty() && list.section != "monsters" => "`does` is for a monster's reactions",
        _ => return None,
    })
}

/// An effect, a guild or a daemon may stand for a player even in these hooks, but for the hour.
fn has_no_player(list: &ReactionList) -> bool {
    let Cause::Hook(hook) = list.cause else { return false };
    let is_its_own = [Hook::Spawn, Hook::Reset, Hook::Heartbeat, Hook::Move].contains(&hook);
    hook == Hook::Hour || (is_its_own && ["rooms", "items", "monsters"].contains(&list.section))
}

/// Whether `earlier` fits whenever `later` does.
fn hides(cause: Cause, earlier: &Reaction, later: &Reaction) -> bool {
    is_set_off_too(cause, earlier, later) && is_possible_too(earlier, later)
}

fn is_set_off_too(cause: Cause, earlier: &Reaction, later: &Reaction) -> bool {
    let has_its_words =
        !later.words.is_empty() && later.words.iter().all(|phrase| earlier.words.occur_in(phrase));
    let has_its_verbs =
        !later.verbs.is_empty() && later.verbs.iter().all(|verb| earlier.verbs.contains(verb));
    match cause {
        // A topic with no words answers only a greeting.
        Cause::Topic => has_its_words || (earlier.words.is_empty() && later.words.is_empty()),
        Cause::Hook(Hook::Give) => later.take.iter().all(|item| earlier.take.contains(item)),
        _ => {
            (earlier.words.is_empty() || has_its_words)
                && (earlier.verbs.is_empty() || has_its_verbs)
                && (earlier.item.is_none() || earlier.item == later.item)
                && (earlier.tag.is_none() || earlier.tag == later.tag)
        }
    }
}

fn is_possible_too(earlier: &Reaction, later: &Reaction) -> bool {
    let is_by_chance = earlier.chance.is_some_and(|chance| chance < 100)
        || earlier.when.parts().iter().any(|part| part.chance.is_some());
    let times = |reaction: &Reaction, item| reaction.take.iter().filter(|&other| other == item).count();
    !is_by_chance
        && (earlier.when == Condition::default() || earlier.when == later.when)
        && (earlier.once.is_none() || earlier.once == later.once)
        && (earlier.start.is_none() || earlier.start == later.start)
        && (earlier.advance.is_none() || earlier.advance == later.advance)
        && earlier.affects != Some(crate::schema::Affects::Ally)
        && (earlier.pay == 0 || (earlier.pay <= later.pay && earlier.currency == later.currency))
        && earlier.take.len() <= MOST_COMPARED
        && earlier.take.iter().all(|item| times(earlier, item) <= times(later, item))
}
