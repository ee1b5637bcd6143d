//! Turning the words after a spell's name into its target.

use magesoul_content::schema::Aim;

use super::Cast;
use crate::World;
use crate::entity::EntityId;
use crate::message::{Outcome, refuse};
use crate::parser::first_word;

impl World {
    pub(crate) fn aim(&self, caster: EntityId, aim: Aim, cast: &mut Cast) -> Outcome {
        let (first, rest) = first_word(&cast.text);
        let words = if ["at", "on", "to"].contains(&first.to_lowercase().as_str()) && !rest.is_empty() {
            rest
        } else {
            &cast.text
        };
        match aim {
            Aim::Nothing | Aim::Text => {}
            Aim::Foe => cast.target = Some(self.aim_at_foe(caster, words)?),
            Aim::Foes if self.area_victims(caster).is_empty() => {
                refuse!("There is nobody here for it to harm.")
            }
            Aim::Foes => {}
            Aim::Player | Aim::Anyone if words.is_empty() => refuse!("At whom?"),
            Aim::Player => cast.target = Some(self.find_player(caster, words)?),
            Aim::Anyone => cast.target = Some(self.find_anyone(caster, words)?),
            Aim::Exit if words.is_empty() => refuse!("In which direction?"),
            Aim::Exit => {
                cast.direction = Some(self.known_exit(caster, words).ok_or("There is no exit that way.")?)
            }
            Aim::Door => cast.direction = Some(self.find_door(caster, words)?.0),
        }
        Ok(())
    }

    fn aim_at_foe(&self, caster: EntityId, words: &str) -> Outcome<EntityId> {
        let target = match self.opponent(caster) {
            Some(opponent) if words.is_empty() => opponent,
            None if words.is_empty() => refuse!("At whom? You are not fighting anyone."),
            _ => self.find_foe(caster, words)?,
        };
        self.may_harm(caster, target).map(|()| target)
    }

    /// Of two rats, `rat` is the one already being fought.
    pub(crate) fn find_foe(&self, attacker: EntityId, words: &str) -> Outcome<EntityId> {
        let counted = words.contains(|c: char| c.is_ascii_digit());
        let engaged =
            self.pick_one(attacker, words, self.livings[attacker].foes.iter().copied()).filter(|_| !counted);
        engaged.map_or_else(|| self.find_living(attacker, words), Ok)
    }

    pub(crate) fn area_victims(&self, caster: EntityId) -> Vec<EntityId> {
        let present = self.livings_in(self.room_of(caster));
        present
            .filter(|&other| !self.are_allies(caster, other) && self.may_harm(caster, other).is_ok())
            .collect()
    }

    fn find_anyone(&self, viewer: EntityId, words: &str) -> Outcome<EntityId> {
        let exact_player =
            self.online.get(&words.to_lowercase()).copied().filter(|&it| self.notices(viewer, it));
        let monster = || {
            let phrase = crate::parser::Phrase::parse(words);
            self.pick(crate::sight::Eye { viewer, lit: true }, &phrase, self.monsters.keys()).first().copied()
        };
        let found = exact_player.or_else(monster).or_else(|| self.find_player(viewer, words).ok());
        found.ok_or_else(|| format!("You can sense no '{words}' anywhere.").into())
    }
}
