//! The command line. Hosts' scripts rely on these spellings.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};

use crate::host::Role;

const MANUAL: &str = "While the server runs, its manual is at http://127.0.0.1:4001/manual.";

/// A multi-user MUD server with a real game in the box. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true, after_help = MANUAL)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub serve: ServeOptions,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run the server
    Serve(ServeOptions),
    /// Run a play script, or play by hand, with no network
    Play {
        /// A pack to load beside the bundled ones
        #[arg(long = "pack", value_name = "DIR")]
        packs: Vec<PathBuf>,
        /// The same seed gives the same rolls
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// The language to play in [default: en, or de for a file called NAME.de.play]
        #[arg(long, value_name = "CODE")]
        language: Option<String>,
        /// The play script. Without one, lines are read from standard input
        file: Option<PathBuf>,
    },
    /// Run a recording from the data folder's `recordings`, and print what its players saw
    Replay {
        /// The recording
        file: PathBuf,
        /// A pack that the server had beside the bundled ones
        #[arg(long = "pack", value_name = "DIR")]
        packs: Vec<PathBuf>,
        /// Write it to this new file as a play script instead
        #[arg(long, value_name = "FILE")]
        play: Option<PathBuf>,
    },
    /// Run every tests/*.play of these packs, or of the bundled ones
    Test {
        /// A pack's folder
        #[arg(value_name = "PACK")]
        packs: Vec<PathBuf>,
    },
    /// List every problem in these packs, or in the bundled ones
    Check {
        /// A pack's folder
        #[arg(value_name = "PACK")]
        packs: Vec<PathBuf>,
        /// A pack to load beside them, without checking its scripts
        #[arg(long = "pack", value_name = "DIR")]
        beside: Vec<PathBuf>,
        /// Print the problems as JSON, for an editor
        #[arg(long)]
        json: bool,
    },
    /// Make a small working pack to start from. In a pack that exists, renew only the files for editors
    New {
        /// The folder to make. The pack is named after it
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Make a whole game with rules of its own, and not an area of the bundled one
        #[arg(long)]
        game: bool,
    },
    /// Copy a bundled pack to a folder, to change it
    Copy {
        /// The bundled pack's name
        pack: String,
        /// The folder to make
        #[arg(value_name = "DIR")]
        folder: PathBuf,
    },
    /// Cut a whole copy of a bundled pack down to its edits, so that later fixes to the pack arrive
    Reduce {
        /// The edited copy
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// The pack as it was when copied, which `magesoul copy` of that release writes out
        #[arg(long, value_name = "DIR")]
        original: PathBuf,
    },
    /// Write a pack's texts to languages/CODE.po for translating or rewording, or bring that file up to date
    Translate {
        /// A folder, or a bundled pack's name
        pack: PathBuf,
        /// Such as de or fr. The pack's own language rewords it
        #[arg(value_name = "CODE")]
        language: String,
        /// Keep the file in an override in this folder, and leave the pack as it is
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// A pack that it depends on
        #[arg(long = "pack", id = "beside", value_name = "DIR")]
        beside: Vec<PathBuf>,
    },
    /// Draw a pack's rooms
    Map {
        /// A folder, or a bundled pack's name
        pack: PathBuf,
        /// The picture to write
        #[arg(long, value_name = "FILE.svg")]
        out: PathBuf,
        /// A pack that it depends on
        #[arg(long = "pack", id = "beside", value_name = "DIR")]
        beside: Vec<PathBuf>,
    },
    /// Turn ROM, Merc, SMAUG, ACK!MUD, CircleMUD or tbaMUD areas into a pack
    Import(ImportOptions),
    /// Manage accounts, whether the server is running or not
    Account {
        #[command(subcommand)]
        action: AccountAction,
        #[command(flatten)]
        place: Place,
    },
    /// Copy the database, packs and settings to one file and check it, whether the server is running or not
    Backup {
        /// The file to write
        file: PathBuf,
        #[command(flatten)]
        place: Place,
    },
    /// Put a backup in place of the data, which is kept. The server must be stopped, unless it is for one character
    Restore {
        /// The backup
        file: PathBuf,
        /// Restore only this character
        #[arg(long, value_name = "NAME")]
        character: Option<String>,
        /// Show what would change for the character, and change nothing
        #[arg(long, requires = "character")]
        dry_run: bool,
        #[command(flatten)]
        place: Place,
    },
    /// Show where valuable things and large sums have gone
    Trace {
        /// Such as a character's name, a thing's name, or its #NUMBER
        #[arg(required = true)]
        words: Vec<String>,
        #[command(flatten)]
        place: Place,
    },
    /// Print a commented settings file with every default
    Settings,
    /// Restart the running server in place, as after an upgrade, and exit 0 if that worked
    Restart {
        #[command(flatten)]
        place: Place,
    },
    /// Exit 0 if the server on this data folder is running and healthy
    Health {
        #[command(flatten)]
        place: Place,
    },
}

#[derive(Subcommand)]
pub enum AccountAction {
    /// List every account
    List,
    /// Print an account and its character as JSON
    Show { name: String },
    /// Give the rights of a `builder` or an `admin`. With --pack, a builder may change only that pack
    Grant(RightsChange),
    /// Take rights away
    Revoke(RightsChange),
    /// Give an account a new random password, and print it
    #[command(alias = "reset-password")]
    Password { name: String },
    /// Give a character a new name
    Rename { name: String, new_name: String },
    /// Delete an account and its character for good
    Delete { name: String },
    /// End a ban on a name, an address or a range
    Unban { target: String },
}

#[derive(Args)]
pub struct RightsChange {
    /// The character
    pub name: String,
    /// The rights
    pub role: Role,
    /// For a builder, only this pack
    #[arg(long)]
    pub pack: Option<String>,
}

#[derive(Args)]
pub struct ImportOptions {
    /// An .are file, any file of a Circle zone, a world's folder, or a zip or tar of one
    pub source: PathBuf,
    /// The folder to make
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// The room that is to lead to it [default: the town square]
    #[arg(long, value_name = "ROOM|none")]
    pub attach: Option<String>,
    /// The old number of the room that players arrive in
    #[arg(long, value_name = "VNUM")]
    pub entrance: Option<i64>,
    /// The pack's name [default: the area's]
    #[arg(long)]
    pub name: Option<String>,
    /// A pack that it may be attached to. An earlier import is also linked to it
    #[arg(long = "pack", value_name = "DIR")]
    pub packs: Vec<PathBuf>,
    /// Make it a game of its own, with its old levels and numbers
    #[arg(long, conflicts_with_all = ["attach", "packs"])]
    pub game: bool,
    /// The files' encoding, such as latin1
    #[arg(long, value_name = "NAME", default_value = "utf-8")]
    pub encoding: String,
    /// Replace the pack that is in DIR
    #[arg(long)]
    pub force: bool,
    /// Print the counts and the report as JSON
    #[arg(long)]
    pub json: bool,
}

/// How every command finds the data.
#[derive(Args, Default)]
pub struct Place {
    /// The settings file [default: magesoul.toml, if there is one]
    #[arg(long, value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// Where characters are saved [default: data]
    #[arg(long, value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
}

#[derive(Args)]
pub struct ServeOptions {
    #[command(flatten)]
    pub place: Place,
    /// The telnet address; port 0 picks a free one [default: 127.0.0.1:4000]
    #[arg(long, value_name = "ADDR")]
    pub listen: Option<String>,
    /// The web address [default: 127.0.0.1:4001]
    #[arg(long, value_name = "ADDR|off")]
    pub web: Option<String>,
    /// The SSH address [default: off]
    #[arg(long, value_name = "ADDR|off")]
    pub ssh: Option<String>,
    /// A pack to load beside the bundled ones
    #[arg(long = "pack", value_name = "DIR")]
    pub packs: Vec<PathBuf>,
    /// Reload the packs whenever one of their files is saved
    #[arg(long)]
    pub watch: bool,
    /// Override a setting, such as limits.players=500
    #[arg(long = "set", value_name = "KEY=VALUE")]
    pub overrides: Vec<String>,
}
