//! Making monsters, and what they do unprompted.

mod behaviour;
mod chasing;
mod create;
mod tactics;
mod walking;
