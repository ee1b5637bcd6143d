//! Weighing one weapon or piece of armour against another.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_state::{EntityId, Use};
use std::cmp::Ordering;

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};

pub(super) const COMMANDS: &[Builtin] = &[command("compare", compare)];

fn compare(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let find = |words: &str| world.found(id, words, world.pick_one(id, words, world.items_at_hand(id)));
    let is_known = |words: &str| find(words).is_ok() || world.find_ware(id, &world.phrase(words)).is_some();
    let (first, second) = world
        .split_at_word("compare_with", words)
        .unwrap_or_else(|| if is_known(words) { (words, "") } else { first_word(words) });
    let other = (!second.is_empty()).then(|| find(second)).transpose()?;
    match (find(first), world.find_ware(id, &world.phrase(first))) {
        (Err(_), Some((ware, _))) => {
            // A shop's wares do not exist until they are bought.
            let sample = world.blank_item(ware);
            world.state.link(sample, world.room_of(id));
            let outcome = tell_verdict(world, id, sample, other);
            world.state.unlink(sample);
            world.destroy(sample);
            outcome
        }
        (one, _) => tell_verdict(world, id, one?, other),
    }
}

fn tell_verdict(world: &mut World, id: EntityId, one: EntityId, other: Option<EntityId>) -> Outcome {
    let using = world.natural_use(one).ok_or(message!("status.not_comparable"))?;
    let other = other.or_else(|| world.rival_of(id, one, using)).ok_or(message!("status.nothing_like_it"))?;
    if one == other || world.natural_use(other) != Some(using) {
        refuse!("status.name_two");
    }
    let verdict = match world.weigh(one, other, using) {
        Some(Ordering::Greater) => "status.better",
        Some(Ordering::Equal) => "status.as_good",
        Some(Ordering::Less) => "status.worse",
        None => "status.a_trade",
    };
    let (first, second) = (world.class_of(one, using), world.class_of(other, using));
    world.tell(
        id,
        message!(verdict, one = world.named_for(id, one), first, other = world.named_for(id, other), second),
    );
    let changes: Vec<_> = world
        .differences(one, other)
        .into_iter()
        .map(|(figure, more)| world.gain_in_words(figure, more))
        .collect();
    if !changes.is_empty() {
        world.tell(id, message!("status.would_change", changes = Value::all(changes)));
    }
    if let Some(objection) = world.objection_to(id, world.items[one].definition) {
        world.tell(id, message!("status.does_not_suit", one = world.named_for(id, one), objection));
    }
    Ok(())
}

impl World {
    /// Nothing, if each is better in some way.
    pub(super) fn weigh(&self, one: EntityId, other: EntityId, using: Use) -> Option<Ordering> {
        let differences = self.differences(one, other);
        let by_class = self.class_of(one, using) - self.class_of(other, using);
        let all = || differences.iter().map(|&(_, more)| more).chain([by_class]);
        match (all().any(|more| more > 0), all().any(|more| more < 0)) {
            (true, false) => Some(Ordering::Greater),
            (false, false) => Some(Ordering::Equal),
            (false, true) => Some(Ordering::Less),
            (true, true) => None,
        }
    }

    pub(super) fn class_of(&self, item: EntityId, using: Use) -> i64 {
        match using {
            Use::Wielded => self.weapon_class(item).unwrap_or(0),
            _ => self.item_definition(item).ac.into(),
        }
    }

    /// How much more of each figure the first gives than the second, where they differ.
    fn differences(&self, one: EntityId, other: EntityId) -> Vec<(&str, i64)> {
        let mut differences: Vec<(&str, i64)> = Vec::new();
        for (figure, _) in self.gains_of(one).into_iter().chain(self.gains_of(other)) {
            let more = self.given_by(one, figure) - self.given_by(other, figure);
            if more != 0 && !differences.contains(&(figure, more)) {
                differences.push((figure, more));
            }
        }
        differences
    }
}
