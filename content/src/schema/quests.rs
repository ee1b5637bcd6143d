//! Quests: steps in order, and a reward.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Item, Monster, Room};
use crate::Id;
use crate::values::{Prose, Span, Words, from_string};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    /// What the list of quests calls it.
    pub name: String,
    /// The level that it suits.
    pub level: u32,
    /// A hint of where to begin it, which `quests` shows. A quest with no rumour is a secret.
    pub rumour: Option<Prose>,
    /// What must hold of a player before they can begin it. Use `done` to make one quest follow another.
    #[serde(default)]
    pub when: Condition,
    /// The quests that finishing this one shuts for good.
    #[serde(default)]
    pub closes: Vec<Id<Quest>>,
    /// Lets a player do it again: on each real day with `"daily"`, or this long after they finished it.
    pub repeats: Option<Repeats>,
    /// What the player has to do, in order.
    pub steps: Vec<Step>,
    /// What finishing it gives.
    #[serde(default)]
    pub reward: Reward,
}

/// A step ends when all its goals are met. One with no goals waits for a reaction or a script.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Step {
    /// Its name, which reactions and conditions write as "quest/step".
    pub id: String,
    /// What the player is told to do.
    pub text: Prose,
    /// A goal: the player kills `count` monsters of these kinds.
    #[serde(default)]
    pub kill: Vec<Id<Monster>>,
    /// A goal: the player carries `count` of this item.
    pub have: Option<Id<Item>>,
    /// How many the player must kill or have, or how many times they must use the command.
    #[serde(default = "super::one")]
    pub count: i32,
    /// A goal: the player enters this room.
    pub visit: Option<Id<Room>>,
    /// A goal: the player uses one of these commands or spells with success.
    #[serde(default)]
    pub command: Words,
    /// A goal: this condition holds for the player.
    pub until: Option<Condition>,
    /// What ending this step gives.
    #[serde(default)]
    pub reward: Reward,
}

impl Step {
    pub fn has_goal(&self) -> bool {
        self.is_counted() || self.have.is_some() || self.visit.is_some() || self.until.is_some()
    }

    pub fn is_counted(&self) -> bool {
        !self.kill.is_empty() || !self.command.is_empty()
    }
}

#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Reward {
    /// The experience that it gives.
    pub xp: u32,
    /// The money that it gives.
    pub coins: u32,
    /// What `coins` is counted in, if that is not the main currency.
    pub currency: Option<Id<super::Currency>>,
    /// The things that it gives.
    pub items: Vec<Id<Item>>,
    /// A title that the player may then choose with `title`.
    pub title: Option<String>,
    /// What the player reads as it is given.
    pub text: Option<Prose>,
    /// Further texts that come last. Each is shown only if its `when` holds.
    pub advice: Vec<Remark>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remark {
    /// What must hold of the reader.
    #[serde(default)]
    pub when: Condition,
    /// What the player reads.
    pub text: Prose,
}

/// Written `quest/step`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StepRef {
    pub quest: Id<Quest>,
    pub step: usize,
}

from_string!(StepRef, "a quest's step, as \"quest/step\"", crate::load::find_step);

#[derive(Clone, Copy, Debug)]
pub enum Repeats {
    /// On each real day.
    Daily,
    /// After this much real time.
    After(Span),
}

from_string!(
    Repeats,
    "\"daily\", or a length of time such as \"2h\"",
    |text| match text.to_lowercase().trim() {
        "daily" => Ok(Repeats::Daily),
        time => Span::parse(time).map(Repeats::After).map_err(|why| format!("{why}, nor \"daily\"")),
    }
);
