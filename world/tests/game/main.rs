//! The world on the pretend clock.
#![allow(clippy::unwrap_used, reason = "in a test's helper, as in a test, a panic is the report")]

mod atomicity;
mod commands;
mod crowds;
mod departures;
mod fairness;
mod feeds;
mod grids;
mod lasting;
mod manual;
mod menace;
mod narrow;
mod pace;
mod phantasia;
mod plays;
mod random_player;
mod realms;
mod recordings;
mod reloading;
mod restarting;
mod sample_table;
mod saves;
mod screens;
mod script_memory;
mod scripts;
mod staff;
mod summoners;
mod support;
mod switched_off;
mod tables;
mod undoing;
mod wavestorm;
mod wild_lines;
