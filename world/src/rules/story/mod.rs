//! Dialogue, levers and quests: the parts of an area that are data and need no script.

mod conditions;
mod quests;
mod reactions;

pub(crate) use reactions::Trigger;
