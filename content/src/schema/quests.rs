//! Quests: steps in order, and a reward.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Condition, Item, Monster, Room};
use crate::Id;
use crate::values::{Prose, Span, Words, from_string};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quest {
    /// What the journal calls it.
    pub name: String,
    /// The level that it suits.
    pub level: u32,
    /// Where to ask about it. A quest with no rumour is a secret.
    pub rumour: Option<Prose>,
    /// What must hold before it can begin.
    #[serde(default)]
    pub when: Condition,
    /// Quests that finishing this one shuts for good.
    #[serde(default)]
    pub closes: Vec<Id<Quest>>,
    /// When it can be begun again, once it is finished.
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
    /// Its name in reactions and conditions, as in "quest/step".
    pub id: String,
    /// What the journal says to do.
    pub text: Prose,
    /// Kill `count` of these.
    #[serde(default)]
    pub kill: Vec<Id<Monster>>,
    /// Carry `count` of this.
    pub have: Option<Id<Item>>,
    /// How many to `kill`, or to `have`.
    #[serde(default = "super::one")]
    pub count: i32,
    /// Enter this room.
    pub visit: Option<Id<Room>>,
    /// Use one of these commands or spells with success.
    #[serde(default)]
    pub command: Words,
    /// Bring this about.
    pub until: Option<Condition>,
    /// What ending this step gives.
    #[serde(default)]
    pub reward: Reward,
}

impl Step {
    pub fn has_goal(&self) -> bool {
        self.counts_deeds() || self.have.is_some() || self.visit.is_some() || self.until.is_some()
    }

    pub fn counts_deeds(&self) -> bool {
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
    /// Added to the titles that the player may choose from.
    pub title: Option<String>,
    /// Shown as it is given.
    pub text: Option<Prose>,
    /// Shown last, each to those of whom it holds.
    pub advice: Vec<Remark>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Remark {
    /// What must hold of the reader.
    #[serde(default)]
    pub when: Condition,
    /// What they read.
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
