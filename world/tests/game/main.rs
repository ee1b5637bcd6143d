//! The world on the pretend clock.

mod crowds;
mod manual;
mod pace;
mod phantasia;
mod plays;
mod random_player;
mod realms;
mod reloading;
mod sample_table;
mod saves;
mod scripts;
mod support;
