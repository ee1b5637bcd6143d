//! What a definition does when something happens: its scripts, and its reactions to hooks.

use std::ops::Range;

use crate::schema::{Condition, Hook, Reaction};
use crate::{Catalog, Content, PackId, Place, ScriptId, Tune};

/// Where one definition's scripts and reactions to hooks are in the content.
#[derive(Clone, Copy, Debug, Default)]
pub struct Behaviour {
    pub(crate) first_script: u32,
    pub(crate) script_count: u16,
    /// One that is named and not found counts, so that its definition is not also said to have none.
    pub(crate) names_a_script: bool,
    pub(crate) reactions: Option<u32>,
}

impl Behaviour {
    pub fn scripts(self) -> Range<ScriptId> {
        let first = self.first_script as usize;
        first..first + usize::from(self.script_count)
    }

    pub fn is_empty(self) -> bool {
        self.script_count == 0 && self.reactions.is_none()
    }
}

/// One definition's use of a Luau file. A file that several use runs once for each.
#[derive(Debug)]
pub struct Script {
    /// The pack that names it, and in whose VM it runs.
    pub pack: PackId,
    /// The pack that holds the file.
    pub home: PackId,
    pub module: String,
    /// The section of the definition whose script it is.
    pub section: &'static str,
    /// That definition, as `section.pack:name`. A second use of the same file by it adds `/2`.
    pub definition: String,
    /// All of that definition's scripts.
    pub siblings: Range<ScriptId>,
    pub tune: Tune,
    /// Where the definition names the file.
    pub place: Place,
}

/// One definition's reactions to hooks, as in its `on_wear`.
#[derive(Debug)]
pub struct HookReactions {
    pub pack: PackId,
    pub place: Place,
    pub section: &'static str,
    pub lists: Vec<(Hook, Vec<Reaction>)>,
}

/// What sets off the reactions of one list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Verb,
    Topic,
    Command,
    Answer,
    Attack,
    Hook(Hook),
}

#[derive(Clone, Copy)]
pub struct ReactionList<'a> {
    pub pack: PackId,
    pub place: &'a Place,
    pub section: &'static str,
    pub cause: Cause,
    pub reactions: &'a [Reaction],
}

fn lists_in<'a, T: crate::schema::Definition, I: IntoIterator<Item = (Cause, &'a [Reaction])>>(
    catalog: &'a Catalog<T>,
    lists_of: impl Fn(&'a T) -> I,
) -> impl Iterator<Item = ReactionList<'a>> {
    catalog.iter().flat_map(move |(id, definition)| {
        let lists = lists_of(definition).into_iter().filter(|(_, reactions)| !reactions.is_empty());
        lists.map(move |(cause, reactions)| ReactionList {
            pack: catalog.pack(id),
            place: catalog.place(id),
            section: T::SECTION,
            cause,
            reactions,
        })
    })
}

fn conditions_in<'a, T, I: IntoIterator<Item = &'a Condition>>(
    catalog: &'a Catalog<T>,
    conditions_of: impl Fn(&'a T) -> I,
) -> impl Iterator<Item = (PackId, &'a Place, &'a Condition)> {
    catalog.iter().flat_map(move |(id, definition)| {
        conditions_of(definition).into_iter().map(move |when| (catalog.pack(id), catalog.place(id), when))
    })
}

impl Content {
    fn lists_of(&self, behaviour: Behaviour) -> &[(Hook, Vec<Reaction>)] {
        behaviour.reactions.map_or(&[], |place| &self.hook_reactions[place as usize].lists)
    }

    pub fn reactions_to(&self, behaviour: Behaviour, hook: Hook) -> &[Reaction] {
        self.lists_of(behaviour).iter().find(|(own, _)| *own == hook).map_or(&[], |(_, reactions)| reactions)
    }

    /// Those to any hook.
    pub(crate) fn reactions_of(&self, behaviour: Behaviour) -> impl Iterator<Item = &Reaction> {
        self.lists_of(behaviour).iter().flat_map(|(_, reactions)| reactions)
    }

    /// Every list of reactions in every pack.
    pub fn reaction_lists(&self) -> impl Iterator<Item = ReactionList<'_>> {
        let rooms = lists_in(&self.rooms, |room| {
            [(Cause::Verb, &room.actions[..]), (Cause::Hook(Hook::Enter), &room.on_enter)]
        });
        let monsters = lists_in(&self.monsters, |monster| {
            let plain = [
                (Cause::Verb, &monster.actions[..]),
                (Cause::Topic, &monster.topics),
                (Cause::Hook(Hook::Enter), &monster.on_enter),
                (Cause::Hook(Hook::Give), &monster.on_give),
                (Cause::Hook(Hook::Die), &monster.on_death),
            ];
            plain.into_iter().chain(monster.attack_lists().map(|(_, attacks)| (Cause::Attack, attacks)))
        });
        let of_hooks =
            self.hook_reactions.iter().flat_map(|HookReactions { pack, place, section, lists }| {
                let list = |(hook, reactions)| ReactionList {
                    pack: *pack,
                    place,
                    section,
                    cause: Cause::Hook(hook),
                    reactions,
                };
                lists.iter().map(|(hook, reactions)| (*hook, &reactions[..])).map(list)
            });
        rooms
            .chain(lists_in(&self.items, |item| [(Cause::Verb, &item.actions[..])]))
            .chain(monsters)
            .chain(lists_in(&self.commands, |command| [(Cause::Command, &command.actions[..])]))
            .chain(lists_in(&self.questions, |question| [(Cause::Answer, &question.answers[..])]))
            .chain(of_hooks)
    }

    /// Every condition in every pack, with those under a `not`.
    pub fn conditions(&self) -> impl Iterator<Item = (PackId, &Place, &Condition)> {
        let of_reactions = self.reaction_lists().flat_map(|list| {
            let of_windups =
                list.reactions.iter().filter_map(|reaction| reaction.windup.as_ref()?.unless.as_ref());
            let all = list.reactions.iter().map(|reaction| &reaction.when).chain(of_windups);
            all.map(move |when| (list.pack, list.place, when))
        });
        let of_rooms = conditions_in(&self.rooms, |room| {
            let of_shop = room.shop.as_ref().and_then(|shop| shop.when.as_deref());
            let of_remarks = room.remarks.iter().map(|remark| &remark.when);
            room.exits.values().filter_map(|exit| exit.when.as_deref()).chain(of_shop).chain(of_remarks)
        });
        let of_quests = conditions_in(&self.quests, |quest| {
            let rewards = quest.steps.iter().map(|step| &step.reward).chain([&quest.reward]);
            let of_advice = rewards.flat_map(|reward| &reward.advice).map(|advice| &advice.when);
            quest.steps.iter().filter_map(|step| step.until.as_ref()).chain([&quest.when]).chain(of_advice)
        });
        of_reactions
            .chain(of_rooms)
            .chain(of_quests)
            .chain(conditions_in(&self.guilds, |guild| &guild.when))
            .chain(conditions_in(&self.pools, |pool| pool.changes.iter().map(|change| &change.when)))
            .chain(conditions_in(&self.commands, |command| &command.when))
            .flat_map(|(pack, place, when)| when.parts().into_iter().map(move |part| (pack, place, part)))
    }
}
