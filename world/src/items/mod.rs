//! Items: making and moving them, using them, and their running out.

mod create;
mod equipment;
mod exchange;
mod lifetime;
mod transfer;

pub(crate) use exchange::Exchange;
