//! What a player can tell followers to do.

use magesoul_content::language::{Part, Value};
use magesoul_content::schema::{Autocast, Hook, Spell, Stance};
use magesoul_content::values::{begins_alike, is_alike};
use magesoul_content::{Id, message};
use magesoul_state::{Cast, EntityId, Follower};

use crate::World;
use crate::parser::{Quantity, first_word};
use crate::rules::followers::Deed;
use crate::rules::message::{Outcome, refuse};
use crate::script::Event;

#[derive(Clone, Copy, PartialEq)]
enum Order {
    Attack,
    Follow,
    Stay,
    Go,
    Stand(Stance),
    Auto,
    Dismiss,
    Cast(Id<Spell>),
}

/// Each with its list among the language's small words.
const ORDERS: [(&str, Order); 9] = [
    ("order_attack", Order::Attack),
    ("order_follow", Order::Follow),
    ("order_stay", Order::Stay),
    ("order_go", Order::Go),
    ("order_passive", Order::Stand(Stance::Passive)),
    ("order_defensive", Order::Stand(Stance::Defensive)),
    ("order_aggressive", Order::Stand(Stance::Aggressive)),
    ("order_auto", Order::Auto),
    ("order_dismiss", Order::Dismiss),
];

impl World {
    pub(crate) fn stance(&self, follower: EntityId) -> Stance {
        let kind = self.monsters[follower].definition;
        let chosen = self.players.get(self.master(follower)).and_then(|owner| owner.stances.get(&kind));
        chosen.copied().unwrap_or(self.content.monsters[kind].stance)
    }

    /// What one is told to call an ability: its translation, its first alias, or its id.
    pub(crate) fn ability_word(&self, spell: Id<Spell>) -> &str {
        let id = self.content.spells.bare_name(spell);
        let translated = self.content.vocabulary.words(Part::Spell, id).first().map(String::as_str);
        translated.or(self.content.spells[spell].aliases.iter().next()).unwrap_or(id)
    }

    fn order_word(&self, list: &str) -> &str {
        self.content.language.words(list).iter().next().unwrap_or_default()
    }

    pub(crate) fn stance_word(&self, stance: Stance) -> &str {
        ORDERS
            .iter()
            .find(|(_, order)| *order == Order::Stand(stance))
            .map_or("", |(list, _)| self.order_word(list))
    }

    fn order_called(&self, followers: &[EntityId], word: &str, loosely: bool) -> Option<Order> {
        let fits =
            |known: &str| is_alike(known, word) || (loosely && !word.is_empty() && begins_alike(known, word));
        let spells = &self.content.spells;
        let mut abilities =
            followers.iter().filter_map(|&it| self.monster_definition(it)).flat_map(|it| &it.abilities);
        let usual = ORDERS
            .iter()
            .find(|(list, _)| self.content.language.words(list).iter().any(fits))
            .map(|&(_, order)| order);
        usual.or_else(|| {
            abilities
                .find(|&&it| {
                    spells[it].aliases.iter().chain([spells.bare_name(it), self.ability_word(it)]).any(fits)
                })
                .copied()
                .map(Order::Cast)
        })
    }

    /// `[WHO] WHAT [WORDS]`. A kind means all of that kind, and a number before it that many.
    pub(crate) fn give_order(&mut self, owner: EntityId, line: &str) -> Outcome {
        let all: Vec<_> = self.followers_of(owner).collect();
        let words: Vec<_> = line.split_whitespace().collect();
        // A whole name comes before a whole order, and that before the start of either.
        let is_someone = |word: &str, loosely: bool| {
            let is_whole = || all.iter().any(|&it| self.answers_to(it, word, false)) && words.len() > 1;
            if loosely { !self.followers_called(&all, word).is_empty() } else { is_whole() }
        };
        let verb_at = |loosely: bool| {
            let may_be_verb = |at: usize| at > 0 || !is_someone(words[0], loosely);
            (0..words.len())
                .filter(|&at| may_be_verb(at))
                .find_map(|at| Some((at, self.order_called(&all, words[at], loosely)?)))
        };
        let Some((at, order)) = verb_at(false).or_else(|| verb_at(true)) else {
            refuse!("followers.orders", orders = Value::all(ORDERS.map(|(list, _)| self.order_word(list))));
        };
        let who = words[..at].join(" ");
        let rest = words[at + 1..].join(" ");
        let mut chosen = if at == 0 { all } else { self.followers_called(&all, &who) };
        if chosen.is_empty() {
            refuse!("followers.no_such", who);
        }
        let mut refusal = Ok(());
        let event = Event::default().thing("who", owner);
        chosen.retain(|&follower| {
            let verdict = if order == Order::Dismiss {
                Ok(())
            } else {
                self.consult(follower, Hook::BeforeOrder, &event)
            };
            verdict.map_err(|why| refusal = Err(why)).is_ok()
        });
        chosen.retain(|&follower| self.exists(follower));
        if chosen.is_empty() {
            return refusal;
        }
        // Two kinds may have abilities of one name.
        let order = self.order_called(&chosen, words[at], false).unwrap_or(order);
        self.carry_out_order(owner, &chosen, order, &rest)
    }

    fn followers_called(&self, all: &[EntityId], words: &str) -> Vec<EntityId> {
        let mut phrase = self.phrase(words);
        if !words.contains(|c: char| c.is_ascii_digit()) {
            phrase.quantity = Quantity::All;
        }
        phrase
            .choose(all, |&it, word, loosely| self.answers_to(it, word, loosely))
            .into_iter()
            .copied()
            .collect()
    }

    fn instruct(
        &mut self,
        followers: &[EntityId],
        deed: Deed,
        target: Option<EntityId>,
        change: impl Fn(&mut Follower, EntityId),
    ) {
        for &follower in followers {
            let room = self.room_of(follower);
            if let Some(role) = self.state.followers.get_mut(follower) {
                change(role, room);
            }
            self.note_order(follower, deed.clone(), target);
        }
    }

    fn mobile(&self, followers: &[EntityId]) -> Outcome<Vec<EntityId>> {
        let mobile: Vec<_> = followers.iter().copied().filter(|&it| !self.is_rooted(it)).collect();
        if mobile.is_empty() { refuse!("followers.rooted") } else { Ok(mobile) }
    }

    fn carry_out_order(
        &mut self,
        owner: EntityId,
        followers: &[EntityId],
        order: Order,
        words: &str,
    ) -> Outcome {
        match order {
            Order::Attack => self.order_attack(owner, followers, words)?,
            Order::Follow => {
                let mobile = self.mobile(followers)?;
                mobile.iter().for_each(|&follower| self.leave_fights(follower));
                self.instruct(&mobile, Deed::Own("followers.will_follow"), None, |it, _| {
                    (it.post, it.target) = (None, None)
                });
            }
            Order::Stay => self.instruct(followers, Deed::Own("followers.will_stay"), None, |it, room| {
                (it.post, it.target) = (Some(room), None)
            }),
            Order::Go => {
                let room = self.find_place(owner, words)?;
                let mobile = self.mobile(followers)?;
                self.instruct(&mobile, Deed::Own("followers.sets_off"), None, |it, _| {
                    (it.post, it.target) = (Some(room), None)
                });
            }
            Order::Stand(stance) => {
                for &follower in followers {
                    let kind = self.monsters[follower].definition;
                    self.state.players[owner].stances.insert(kind, stance);
                }
                let deed = Deed::Own(match stance {
                    Stance::Passive => "followers.passive",
                    Stance::Defensive => "followers.defensive",
                    Stance::Aggressive => "followers.aggressive",
                });
                self.instruct(followers, deed, None, |it, _| {
                    _ = it.target.take_if(|_| stance == Stance::Passive)
                });
            }
            Order::Auto => self.order_autocast(owner, followers, words)?,
            Order::Dismiss => followers.iter().for_each(|&follower| self.dismiss(follower, Deed::FADES)),
            Order::Cast(spell) => self.order_cast(followers, spell, words)?,
        }
        Ok(())
    }

    fn order_attack(&mut self, owner: EntityId, followers: &[EntityId], words: &str) -> Outcome {
        let target = match words {
            "" => self.enemy_of(owner).ok_or(message!("followers.attack_whom"))?,
            _ => self.find_in_sight(owner, words, |other| !self.are_allies(owner, other))?,
        };
        if self.are_allies(owner, target) {
            refuse!("followers.own_side");
        }
        self.may_harm(owner, target)?;
        let is_able = |&it: &EntityId| {
            let shot =
                self.distance(it, target, self.longest_range(it)).filter(|_| self.is_exposed_to(target, it));
            shot.is_some_and(|rooms| self.can_strike(it, target, rooms))
                || ((!self.is_rooted(it) || self.together(it, target))
                    && (self.can_strike(it, target, 0) || self.abilities(it).next().is_some()))
        };
        let able: Vec<_> = followers.iter().copied().filter(is_able).collect();
        let is_hiding = |&it: &EntityId| !self.together(it, target) && !self.is_exposed_to(target, it);
        if able.is_empty() && followers.iter().all(is_hiding) {
            refuse!("followers.in_cover", target = self.far_name(owner, target));
        }
        if able.is_empty() {
            refuse!("followers.out_of_reach", target = self.far_name(owner, target));
        }
        self.instruct(&able, Deed::Own("followers.goes_for"), Some(target), |role, _| {
            role.target = Some(target)
        });
        let fighters: Vec<_> =
            able.into_iter().filter(|&follower| self.can_strike(follower, target, 0)).collect();
        fighters.into_iter().for_each(|follower| self.face(follower, target));
        Ok(())
    }

    fn order_autocast(&mut self, owner: EntityId, followers: &[EntityId], words: &str) -> Outcome {
        let (word, switch) = first_word(words);
        let Some(Order::Cast(spell)) =
            self.order_called(followers, word, false).or_else(|| self.order_called(followers, word, true))
        else {
            refuse!("followers.name_an_ability");
        };
        let word = self.ability_word(spell).to_owned();
        match self.content.spells[spell].autocast {
            None => refuse!("followers.never_auto", word),
            Some(Autocast::Always) => refuse!("followers.always_auto", word),
            Some(_) => {}
        }
        let on = self.on_or_off(switch, self.is_autocast(owner, spell))?;
        self.state.players[owner].autocasts.insert(spell, on);
        self.tell(owner, message!(if on { "followers.auto_on" } else { "followers.auto_off" }, word));
        Ok(())
    }

    /// Every one of them that can does. It fails only if none can.
    fn order_cast(&mut self, followers: &[EntityId], spell: Id<Spell>, words: &str) -> Outcome {
        let mut outcome = None;
        for &follower in followers {
            if self.exists(follower)
                && self.monster_definition(follower).is_some_and(|it| it.abilities.contains(&spell))
            {
                let mut cast =
                    Cast { spell, text: words.to_owned(), target: None, direction: None, unbidden: false };
                let result = self.aim(follower, &mut cast).and_then(|()| self.use_ability(follower, &cast));
                outcome = if result.is_ok() { Some(result) } else { outcome.or(Some(result)) };
            }
        }
        outcome.unwrap_or_else(|| refuse!("followers.no_such_ability"))
    }
}
