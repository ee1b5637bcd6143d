//! The `magesoul` program: the server, and the commands that hosts and builders run in a shell.

mod bridge;
mod bundled;
mod cli;
mod control;
mod host;
mod manual;
mod metrics;
mod net;
mod packs;
mod passwords;
mod restart;
mod serve;
mod settings;
mod shell;
mod store;
mod studio;
mod workshop;

use std::process::ExitCode;

use clap::Parser;
use cli::{Cli, Command};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let cli = Cli::parse();
    let outcome = match cli.command.unwrap_or(Command::Serve(cli.serve)) {
        Command::Serve(options) => serve::run(&options),
        Command::Play { packs, seed, language, file } => {
            shell::play(&packs, language.as_deref(), seed, file.as_deref())
        }
        Command::Replay { file, packs, play } => shell::replay(&file, &packs, play.as_deref()),
        Command::Test { packs } => shell::test(&packs),
        Command::Check { packs, beside, json } => shell::check(&packs, &beside, json),
        Command::New { folder, game } => shell::new_pack(&folder, game),
        Command::Reduce { folder, original } => shell::reduce(&folder, &original),
        Command::Copy { pack, folder } => shell::copy_pack(&pack, &folder),
        Command::Translate { pack, language, out, beside } => {
            shell::translate(pack, &language, out.as_deref(), &beside)
        }
        Command::Map { pack, out, beside } => shell::map(pack, &beside, &out),
        Command::Import(options) => shell::import_areas(&options),
        Command::Account { action, place } => shell::account(action, &place),
        Command::Backup { file, place } => shell::backup(&file, &place),
        Command::Restore { file, character: None, place, .. } => shell::restore(&file, &place),
        Command::Restore { file, character: Some(name), dry_run, place } => {
            shell::restore_character(&file, &name, dry_run, &place)
        }
        Command::Trace { words, place } => shell::trace(&words.join(" "), &place),
        Command::Settings => shell::print(settings::DEFAULTS.trim_end()),
        Command::Restart { place } => shell::restart(&place),
        Command::Health { place } => shell::health(&place),
    };
    if let Err(error) = &outcome {
        // An error may quote a file, which must not drive the terminal.
        eprintln!("magesoul: {}", magesoul_protocol::Text::from(format!("{error:#}")).as_str());
    }
    if outcome.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
