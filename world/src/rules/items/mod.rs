//! Items: making and moving them, using them, and their running out.

mod coins;
mod create;
mod equipment;
mod exchange;
mod handling;
mod lifetime;
mod personal;
mod transfer;
mod weight;

pub(crate) use exchange::Exchange;
