//! The world on the pretend clock.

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
