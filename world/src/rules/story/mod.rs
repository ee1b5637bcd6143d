//! Dialogue, levers and quests: the parts of an area that are data and need no script.

mod conditions;
mod consequences;
mod marks;
mod quests;
mod reactions;

pub(crate) use consequences::Parties;
pub(crate) use reactions::Trigger;
