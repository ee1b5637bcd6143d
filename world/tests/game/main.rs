//! The world on the pretend clock.
#![allow(clippy::unwrap_used, reason = "in a test's helper, as in a test, a panic is the report")]

mod crowds;
mod grids;
mod manual;
mod menace;
mod pace;
mod phantasia;
mod plays;
mod random_player;
mod realms;
mod reloading;
mod sample_table;
mod saves;
mod screens;
mod scripts;
mod summoners;
mod support;
mod wavestorm;
