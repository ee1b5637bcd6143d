//! The shell's commands and their options, from the definition of the command line.

use clap::{Arg, Command, CommandFactory};

use super::{code, table};
use crate::cli::Cli;

/// The page explains these once, above the commands that take them.
const SHARED: [&str; 3] = ["help", "config", "data"];

fn row(argument: &Arg) -> Option<Vec<String>> {
    let help = argument.get_help().filter(|_| !SHARED.contains(&argument.get_id().as_str()))?;
    Some(vec![code(&argument.to_string()), format!("{help}.")])
}

fn describe(command: &mut Command) -> String {
    let usage = command.render_usage().to_string();
    let usage = usage.trim_start_matches("Usage: ");
    let about = command.get_about().expect("each command has a comment");
    let mut text = format!("## {}\n\n`{usage}`\n\n{about}.\n\n", command.get_name());
    let mut rows: Vec<_> = command.get_arguments().filter_map(row).collect();
    for action in command.get_subcommands().filter(|action| action.get_name() != "help") {
        let own = action.get_arguments().filter(|it| !SHARED.contains(&it.get_id().as_str()));
        let form =
            own.fold(action.get_name().to_owned(), |form, argument| match argument.is_required_set() {
                true => format!("{form} {argument}"),
                false => format!("{form} [{argument}]"),
            });
        rows.push(vec![code(&form), format!("{}.", action.get_about().expect("it has a comment"))]);
    }
    if !rows.is_empty() {
        text += &table(&["Argument", "Meaning"], rows);
        text += "\n";
    }
    text
}

pub fn all() -> String {
    let mut program = Cli::command();
    program.build();
    program.get_subcommands_mut().filter(|command| command.get_name() != "help").map(describe).collect()
}
