//! What is between players: groups, channels, letters, and what they can learn of each other.

mod channels;
mod groups;
mod letters;
mod profiles;

pub(crate) use channels::Remarks;
pub(crate) use letters::REPORTS;
