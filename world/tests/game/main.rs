//! The world on the pretend clock.

mod manual;
mod pace;
mod plays;
mod random_player;
mod reloading;
mod sample_table;
mod saves;
mod scripts;
mod support;
