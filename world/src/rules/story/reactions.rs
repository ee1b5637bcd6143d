//! Finding the first reaction that fits, and carrying it out.

use magesoul_content::schema::{Item, Reaction};
use magesoul_content::{Content, Id};
use magesoul_protocol::{Style, Text};

use crate::World;
use crate::rules::combat::Harm;
use crate::rules::items::Exchange;
use crate::rules::message::{Audience, by, capitalised};
use crate::rules::places::Travel;
use crate::rules::sight::Eye;
use magesoul_state::{EntityId, Lock};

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
    Death,
}

fn deal_of(reaction: &Reaction) -> Exchange<'_> {
    Exchange {
        take: &reaction.take,
        pay: reaction.pay.into(),
        give: &reaction.give,
        coins: reaction.coins.into(),
        xp: reaction.xp.into(),
        start: reaction.start,
        advance: reaction.advance,
    }
}

impl Trigger<'_> {
    fn sets_off(self, reaction: &Reaction) -> bool {
        match self {
            Trigger::Action { verb, words } => {
                reaction.verbs.contains(verb) && (reaction.words.is_empty() || reaction.words.occur_in(words))
            }
            Trigger::Topic("") => reaction.words.is_empty(),
            Trigger::Topic(words) => reaction.words.occur_in(words),
            Trigger::Give(item) => reaction.take.contains(&item),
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
            (Trigger::Topic(_), _, Some(monster), _) => &monster.topics,
            (Trigger::Enter, _, Some(monster), _) => &monster.on_enter,
            (Trigger::Give(_), _, Some(monster), _) => &monster.on_give,
            (Trigger::Death, _, Some(monster), _) => &monster.on_death,
            _ => &[],
        }
    }

    /// Says whether any reaction of `host` ran.
    pub(crate) fn react(&mut self, player: EntityId, host: EntityId, trigger: Trigger) -> bool {
        let content = self.content.clone();
        let Some(reaction) = self.first_fitting(&content, player, host, trigger) else { return false };
        self.show_reaction(player, host, reaction);
        self.carry_out(player, host, reaction);
        true
    }

    /// Each of the party gets their own reaction, but the room sees each one's `text` only once.
    pub(crate) fn react_to_death(&mut self, party: &[EntityId], monster: EntityId) {
        let content = self.content.clone();
        let mut shown: Vec<&Reaction> = Vec::new();
        for &member in party {
            let Some(reaction) = self.first_fitting(&content, member, monster, Trigger::Death) else {
                continue;
            };
            if !shown.iter().any(|&earlier| std::ptr::eq(earlier, reaction)) {
                self.show_reaction(member, monster, reaction);
                shown.push(reaction);
            }
            self.carry_out(member, monster, reaction);
        }
    }

    fn first_fitting<'a>(
        &self,
        content: &'a Content,
        player: EntityId,
        host: EntityId,
        trigger: Trigger,
    ) -> Option<&'a Reaction> {
        let mut reactions = self.reactions_of(content, host, trigger).iter();
        reactions.find(|reaction| trigger.sets_off(reaction) && self.is_possible(player, reaction))
    }

    pub(crate) fn is_possible(&self, player: EntityId, reaction: &Reaction) -> bool {
        !self.is_ghost(player)
            && reaction.once.as_ref().is_none_or(|mark| !self.has_mark(player, &mark.0))
            && self.may_exchange(player, &deal_of(reaction)).is_ok()
            && self.holds(player, &reaction.when)
    }

    fn show_reaction(&mut self, player: EntityId, host: EntityId, reaction: &Reaction) {
        if let Some(text) = &reaction.text {
            self.show(Audience::Room, text, &by(player).target(host).item(host));
        }
    }

    fn carry_out(&mut self, player: EntityId, host: EntityId, reaction: &Reaction) {
        let roles = by(player).target(host).item(host);
        if let Some(words) = &reaction.say {
            // Only the one addressed hears it, or a busy square would be all recital.
            let eye = self.eye(player);
            let mut line = Text::from(capitalised(&format!("{} says: ", self.the_name(eye, host))));
            line.append(&self.sentence(Eye { lit: true, ..eye }, words, &roles.clone().style(Style::SPEECH)));
            self.tell(player, line);
        }
        if let Some(text) = &reaction.tell {
            self.show(Audience::One(player), text, &roles);
        }
        if let Some(mark) = &reaction.once {
            self.add_mark(player, mark.0.clone());
        }
        _ = self.exchange(player, &deal_of(reaction));
        self.change_place(player, reaction);
        self.change_body(player, reaction);
        if let Some(room) = reaction.move_to.filter(|_| self.is_alive(player)) {
            let room = self.room_for(player, room);
            _ = self.travel(player, room, Travel::Placed);
        }
    }

    fn change_place(&mut self, player: EntityId, reaction: &Reaction) {
        let room = self.room_of(player);
        for (place, &kind) in reaction.spawn.iter().enumerate() {
            let wanted = reaction.spawn[..=place].iter().filter(|&&other| other == kind).count();
            if self
                .monsters_in(room)
                .filter(|&it| self.monsters[it].definition == kind && self.is_alive(it))
                .count()
                < wanted
            {
                self.create_monster(kind, room);
            }
        }
        if let Some(door) = reaction.open {
            self.set_door(player, door, Lock::Open);
        }
        if let Some(way) = reaction.reveal.as_ref().filter(|way| self.learn_exit(player, way)) {
            self.tell_styled(player, Style::GOOD, &format!("You have found a way: {way}."));
        }
    }

    fn change_body(&mut self, player: EntityId, reaction: &Reaction) {
        if let Some(effect) = reaction.effect {
            self.give_plain_effect(player, effect);
        }
        if let Some(points) = reaction.heal.as_ref().map(|heal| self.work_out(heal, player).max(0)) {
            self.heal(player, points, points);
        }
        if let Some(damage) = &reaction.damage {
            self.harm(player, Harm { kind: reaction.resist, ..Harm::of(self.work_out(damage, player)) });
        }
    }
}
