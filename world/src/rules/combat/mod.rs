//! Fights, harm, death, and the heartbeat that drives them.

mod blows;
mod death;
mod fights;
mod harm;
mod heartbeat;
mod odds;
mod recovery;
mod turn;

pub(crate) use harm::Harm;
