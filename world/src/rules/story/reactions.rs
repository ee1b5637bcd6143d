//! Finding the first reaction that fits.

use magesoul_content::schema::{Currency, Item, Reaction};
use magesoul_content::{Behaviour, Content, Id};
use magesoul_state::EntityId;

use super::Parties;
use crate::World;
use crate::rules::message::Outcome;
use crate::script::{Event, Hook};

#[derive(Clone, Copy)]
pub(crate) enum Trigger<'a> {
    Action {
        verb: &'a str,
        words: &'a str,
    },
    /// With no words, a greeting.
    Topic(&'a str),
    Enter,
    Give(Id<Item>),
    /// A gift that nothing else answers, for a topic that would take it to finish a step of a quest.
    HandIn(Id<Item>),
    Death,
}

fn has_words(reaction: &Reaction, typed: &str) -> bool {
    reaction.words.is_empty() || reaction.words.occur_in(typed)
}

impl Trigger<'_> {
    fn sets_off(self, reaction: &Reaction) -> bool {
        match self {
            Trigger::Action { verb, words } => reaction.verbs.contains(verb) && has_words(reaction, words),
            Trigger::Topic("") => reaction.words.is_empty(),
            Trigger::Topic(words) => reaction.words.occur_in(words),
            Trigger::Give(item) => reaction.take.contains(&item),
            Trigger::HandIn(item) => reaction.take.contains(&item) && reaction.advance.is_some(),
            Trigger::Enter | Trigger::Death => true,
        }
    }
}

impl World {
    /// The reactions of a room, item or monster to this kind of trigger.
    pub(crate) fn reactions_of<'a>(
        &self,
        content: &'a Content,
        host: EntityId,
        trigger: Trigger,
    ) -> &'a [Reaction] {
        let room = self.rooms.contains_key(host).then(|| &content.rooms[self.room_definition_id(host)]);
        let monster = self.monsters.get(host).map(|monster| &content.monsters[monster.definition]);
        match (trigger, room, monster, self.items.get(host)) {
            (Trigger::Action { .. }, _, _, Some(item)) => &content.items[item.definition].actions,
            (Trigger::Action { .. }, Some(room), ..) => &room.actions,
            (Trigger::Enter, Some(room), ..) => &room.on_enter,
            (Trigger::Action { .. }, _, Some(monster), _) => &monster.actions,
            (Trigger::Topic(_) | Trigger::HandIn(_), _, Some(monster), _) => &monster.topics,
            (Trigger::Enter, _, Some(monster), _) => &monster.on_enter,
            (Trigger::Give(_), _, Some(monster), _) => &monster.on_give,
            (Trigger::Death, _, Some(monster), _) => &monster.on_death,
            _ => &[],
        }
    }

    /// Says whether any reaction of `host` ran.
    pub(crate) fn react(&mut self, player: EntityId, host: EntityId, trigger: Trigger) -> bool {
        let content = self.content.clone();
        let reactions = self.reactions_of(&content, host, trigger);
        let parties = Parties::of(player, host);
        self.is_player(player) && self.run_first(parties, reactions, |reaction| trigger.sets_off(reaction))
    }

    /// A command's actions and a question's answers have no host but the room.
    pub(crate) fn react_to_words(&mut self, player: EntityId, reactions: &[Reaction], words: &str) -> bool {
        self.run_first(Parties::of(player, self.room_of(player)), reactions, |reaction| {
            has_words(reaction, words)
        })
    }

    /// A monster takes the `pay` of the first reaction that the offer covers.
    pub(crate) fn react_to_coins(
        &mut self,
        player: EntityId,
        monster: EntityId,
        (offer, currency): (i64, Id<Currency>),
    ) -> bool {
        let main = self.content.rules.trade.currency;
        let content = self.content.clone();
        let reactions = content.reactions_to(self.own_behaviour(monster), Hook::Coins);
        self.is_player(player)
            && self.run_first(Parties::of(player, monster), reactions, |reaction| {
                reaction.currency.unwrap_or(main) == currency && offer >= reaction.pay.into()
            })
    }

    /// Each of the party gets their own reaction, but the room sees each one's `text` only once.
    pub(crate) fn react_to_death(&mut self, party: &[EntityId], monster: EntityId) {
        let content = self.content.clone();
        let reactions = self.reactions_of(&content, monster, Trigger::Death);
        let mut shown: Vec<&Reaction> = Vec::new();
        for &member in party {
            let parties = Parties::of(member, monster);
            let Some(reaction) = reactions.iter().find(|reaction| self.is_possible(parties, reaction)) else {
                continue;
            };
            if !shown.iter().any(|&earlier| std::ptr::eq(earlier, reaction)) {
                self.show_reaction(parties, reaction);
                shown.push(reaction);
            }
            self.carry_out(parties, reaction);
        }
    }

    /// If the hook can be refused, a reaction that fits refuses, and its `tell` is the reason.
    pub(crate) fn react_to_hook(&mut self, behaviour: Behaviour, hook: Hook, event: &Event) -> Outcome {
        if self.content.reactions_to(behaviour, hook).is_empty() {
            return Ok(());
        }
        let content = self.content.clone();
        let Some(mut parties) = self.parties_to(hook, event) else { return Ok(()) };
        let fits =
            |reaction: &&Reaction| self.is_about(event, reaction) && self.is_possible(parties, reaction);
        let Some(reaction) = content.reactions_to(behaviour, hook).iter().find(fits) else { return Ok(()) };
        parties.is_refusal = hook.can_refuse();
        let reason = reaction.tell.as_ref().filter(|_| parties.is_refusal);
        let reason = reason.map(|tell| self.sentence(self.eye(parties.actor), tell, &parties.roles()));
        self.nested(|world| {
            world.show_reaction(parties, reaction);
            world.carry_out(parties, reaction);
        });
        if parties.is_refusal { Err(reason.unwrap_or_default().into()) } else { Ok(()) }
    }

    /// Nothing, if reactions pass this event by.
    fn parties_to(&self, hook: Hook, event: &Event) -> Option<Parties> {
        let host = event.owner;
        if !hook.is_of_fight() {
            let actor = event.thing_called("who").unwrap_or(host);
            // Only a script hears of what other monsters do.
            let is_heeded = actor == host
                || self.parent(host) == Some(actor)
                || (self.is_player(actor)
                    && (!self.monsters.contains_key(host) || self.notices(host, actor)));
            let item = event.thing_called("item").unwrap_or(host);
            return is_heeded.then_some(Parties { item, ..Parties::of(actor, host) });
        }
        let actor = if self.items.contains_key(host) { self.parent(host)? } else { host };
        let other =
            ["who", "by"].into_iter().filter_map(|name| event.thing_called(name)).find(|&it| it != actor);
        // Harm that answers harm is not answered in turn, or two sets of thorns would never stop.
        let is_answer = hook == Hook::Harmed;
        if !self.livings.contains_key(actor)
            || is_answer && (other.is_none() || event.data_called("returned") == Some(&true.into()))
        {
            return None;
        }
        let foe = other.or_else(|| self.opponent(actor)).unwrap_or(actor);
        Some(Parties { host, item: host, is_answer, ..Parties::in_fight(actor, foe) })
    }

    fn is_about(&self, event: &Event, reaction: &Reaction) -> bool {
        let text = |name| event.data_called(name).and_then(|value| value.as_str());
        let item = event.thing_called("item").filter(|&item| self.items.contains_key(item));
        (reaction.verbs.is_empty() || text("verb").is_some_and(|verb| reaction.verbs.contains(verb)))
            && has_words(reaction, text("text").or(text("direction")).or(text("step")).unwrap_or_default())
            && reaction.item.is_none_or(|kind| item.is_some_and(|item| self.items[item].definition == kind))
            && reaction.tag.as_ref().is_none_or(|tag| item.is_some_and(|item| self.has_tag(item, tag)))
    }

    fn run_first(
        &mut self,
        parties: Parties,
        reactions: &[Reaction],
        is_set_off: impl Fn(&Reaction) -> bool,
    ) -> bool {
        let first =
            reactions.iter().find(|reaction| is_set_off(reaction) && self.is_possible(parties, reaction));
        let Some(reaction) = first else { return false };
        self.show_reaction(parties, reaction);
        self.carry_out(parties, reaction);
        true
    }
}
