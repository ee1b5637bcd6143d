//! Turning the words after a spell's name into its target.

use magesoul_content::message;
use magesoul_content::schema::{Aim, Direction, Spell};
use magesoul_state::{Cast, EntityId, Player};

use crate::parser::speedwalk;
use crate::rules::message::{Outcome, refuse};
use crate::{Pvp, World};

impl World {
    /// A follower's words are its owner's.
    pub(crate) fn aim(&self, caster: EntityId, cast: &mut Cast) -> Outcome {
        let spell = &self.content.spells[cast.spell];
        let master = self.master(caster);
        let words = self.after_word("cast_at", &cast.text).unwrap_or(&cast.text);
        match spell.aim {
            // A spell with a `usage` of its own reads its words in its script.
            Aim::Nothing if spell.usage.is_none() && !self.means_nobody_else(master, words) => {
                refuse!("magic.no_target", spell = self.spell_word(cast.spell))
            }
            Aim::Nothing | Aim::Text => {}
            Aim::Foe if spell.range.is_none() && master == caster => {
                cast.target = Some(self.aim_at_foe(caster, words)?)
            }
            Aim::Foe if words.is_empty() => {
                cast.target =
                    Some(self.enemy_of(caster).or(self.enemy_of(master)).ok_or(message!("magic.at_whom"))?)
            }
            Aim::Foe => {
                cast.target = Some(self.find_in_sight(master, words, |it| !self.are_allies(master, it))?)
            }
            Aim::Ally if words.is_empty() => cast.target = Some(master),
            Aim::Ally => cast.target = Some(self.find_ally(master, words)?),
            Aim::Place => cast.target = Some(self.find_place(master, words)?),
            Aim::Foes if self.area_victims(caster).is_empty() => {
                refuse!("magic.nobody_to_harm")
            }
            Aim::Foes => {}
            Aim::Player | Aim::Anyone if words.is_empty() => refuse!("magic.at_whom"),
            Aim::Player => cast.target = Some(self.find_player(caster, words)?),
            Aim::Anyone => cast.target = Some(self.find_anyone(caster, words)?),
            Aim::Exit if words.is_empty() => refuse!("magic.which_direction"),
            Aim::Exit => {
                cast.direction = Some(self.known_exit(caster, words).ok_or(message!("magic.no_exit"))?)
            }
            Aim::Door => cast.direction = Some(self.find_door(caster, words)?.0),
        }
        cast.target.map_or(Ok(()), |target| self.is_in_range(caster, spell, target))
    }

    fn means_nobody_else(&self, caster: EntityId, words: &str) -> bool {
        words.is_empty()
            || self.phrase(words).is_self()
            || self.name(caster).as_str().eq_ignore_ascii_case(words)
    }

    /// And, for a foe, whether it may be harmed.
    pub(crate) fn is_in_range(&self, caster: EntityId, spell: &Spell, target: EntityId) -> Outcome {
        if ![Aim::Foe, Aim::Ally, Aim::Place].contains(&spell.aim) {
            return Ok(());
        }
        let range = spell.range.as_ref().map_or(0, |range| self.work_out(range, caster));
        match self.distance(caster, target, range) {
            None if range < 1 => refuse!("magic.only_in_room"),
            None => refuse!("magic.too_far", range),
            _ if spell.aim != Aim::Foe => Ok(()),
            _ if !self.is_exposed_to(target, caster) => {
                refuse!("magic.in_cover")
            }
            _ => self.may_harm(caster, target),
        }
    }

    /// Of several alike, the most hurt.
    fn find_ally(&self, viewer: EntityId, words: &str) -> Outcome<EntityId> {
        let is_ally = |other| self.are_allies(viewer, other);
        let found = self.pick_one(viewer, words, [viewer]).or_else(|| {
            let mut own: Vec<_> = self.followers_of(viewer).collect();
            own.sort_by_key(|&follower| self.health(follower));
            self.pick_one(viewer, words, own)
        });
        let found = found.map_or_else(|| self.find_in_sight(viewer, words, is_ally), Ok)?;
        if is_ally(found) {
            Ok(found)
        } else {
            refuse!("magic.not_an_ally", target = self.far_name(viewer, found))
        }
    }

    /// A room in sight: `here`, some directions, or the name of someone in it.
    pub(crate) fn find_place(&self, viewer: EntityId, words: &str) -> Outcome<EntityId> {
        let words = if self.is_word("here", words) { "" } else { words };
        let ways = words
            .split_whitespace()
            .map(|word| self.content.direction_called(&word.to_lowercase()))
            .collect();
        let Some(ways): Option<Vec<_>> = speedwalk(&self.content, words).or(ways) else {
            return self
                .find_in_sight(viewer, words, |other| !self.are_allies(viewer, other))
                .map(|it| self.room_of(it));
        };
        let step = |room, way: &Direction| Some(self.room_beyond(room, self.exits_of(room).get(way)?));
        let room = ways
            .iter()
            .try_fold(self.room_of(viewer), step)
            .filter(|room| self.rooms_in_sight(viewer).contains(room));
        room.ok_or_else(|| message!("magic.no_such_place").into())
    }

    fn aim_at_foe(&self, caster: EntityId, words: &str) -> Outcome<EntityId> {
        let target = match self.opponent(caster) {
            Some(opponent) if words.is_empty() => opponent,
            None if words.is_empty() => refuse!("magic.no_opponent"),
            _ => self.find_foe(caster, words)?,
        };
        self.may_harm(caster, target).map(|()| target)
    }

    /// Of two rats, `rat` is the one already being fought.
    pub(crate) fn find_foe(&self, attacker: EntityId, words: &str) -> Outcome<EntityId> {
        let counted = words.contains(|c: char| c.is_ascii_digit());
        let engaged =
            self.pick_one(attacker, words, self.vitals[attacker].foes.iter().copied()).filter(|_| !counted);
        engaged.map_or_else(|| self.find_living(attacker, words), Ok)
    }

    pub(crate) fn area_victims(&self, caster: EntityId) -> Vec<EntityId> {
        let present = self.livings_in(self.room_of(caster));
        present
            .filter(|&other| !self.is_spared_by_area(caster, other) && self.may_harm(caster, other).is_ok())
            .collect()
    }

    /// A spell that names nobody must not start a fight that neither player asked for.
    fn is_spared_by_area(&self, caster: EntityId, other: EntityId) -> bool {
        if self.are_allies(caster, other) {
            return true;
        }
        let one = self.master(caster);
        let other = self.master(other);
        let (Some(first), Some(second)) = (self.players.get(one), self.players.get(other)) else {
            return false;
        };
        let keeps_company =
            |player: &Player, with: EntityId| player.leader == Some(with) || player.invited_by == Some(with);
        let is_fighting_their_side = self
            .followers_of(one)
            .chain([one])
            .any(|own| self.vitals[own].foes.iter().any(|&foe| self.master(foe) == other));
        !is_fighting_their_side
            && (self.pvp != Pvp::On || keeps_company(first, other) || keeps_company(second, one))
    }

    fn find_anyone(&self, viewer: EntityId, words: &str) -> Outcome<EntityId> {
        let exact_player =
            self.online.get(&words.to_lowercase()).copied().filter(|&it| self.notices(viewer, it));
        let monster = || {
            let phrase = self.phrase(words);
            self.pick(crate::rules::sight::Eye { viewer, lit: true }, &phrase, self.monsters.ids())
                .first()
                .copied()
        };
        let found = exact_player.or_else(monster).or_else(|| self.find_player(viewer, words).ok());
        found.ok_or_else(|| message!("magic.not_sensed", words).into())
    }
}
