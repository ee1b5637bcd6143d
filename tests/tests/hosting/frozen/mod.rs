//! The data folders that releases have left, opened by this build and played as their owners would.
//!
//! Each folder's README says who and what is in it, and all but `format_2.rs` is about format 1. The checks look for saved names and figures,
//! and as little as they can for the sentences around them.

mod accounts;
mod backups;
mod format_2;
mod games;
mod migrating;
mod town;

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use magesoul_tests::{Client, Game, PASSWORD, Server};

/// The address from which a test may name any visitor.
const PROXY: &str = "127.0.0.2";
/// 2026-12-30 at 04:42 UTC, in seconds. All the play was in the five minutes before.
const FROZEN_AT: u64 = 1_798_605_720;

fn frozen(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/frozen/format-1").join(name)
}

fn copy(from: &Path, to: &Path) {
    for entry in walkdir::WalkDir::new(from) {
        let entry = entry.expect("it can be read");
        let copy = to.join(entry.path().strip_prefix(from).expect("it is inside"));
        if entry.file_type().is_dir() {
            std::fs::create_dir_all(copy).expect("it is made");
        } else {
            std::fs::copy(entry.path(), copy).expect("it is copied");
        }
    }
}

/// A host's folder with a copy of the release's data and settings.
fn thawed() -> Game {
    let game = Game::bundled().set(&format!("proxy.telnet={PROXY}"));
    copy(&frozen("data"), &game.path("data"));
    std::fs::copy(frozen("magesoul.toml"), game.path("magesoul.toml")).expect("it is copied");
    game
}

fn seconds_since_frozen() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().expect("it is after 1970").as_secs().saturating_sub(FROZEN_AT)
}

#[track_caller]
fn assert_shows(seen: &str, wanted: &[&str]) {
    // Where lines wrap and how columns are padded is no part of what was saved.
    let seen = seen.split_whitespace().collect::<Vec<_>>().join(" ");
    for text in wanted {
        assert!(seen.contains(text), "no {text:?} in {seen:?}");
    }
}

struct Player {
    client: Client,
    /// All that they were shown on logging in.
    welcome: String,
}

impl Player {
    /// Unlike [`Server::connect`], it does not count on the town's prompt.
    #[track_caller]
    fn log_in(server: &Server, name: &str) -> Player {
        let mut client = server.open();
        let welcome = client.run(&format!("connect {name} {PASSWORD}"));
        Player { client, welcome }
    }

    #[track_caller]
    fn sees(&mut self, command: &str, wanted: &[&str]) -> String {
        let seen = self.client.run(command);
        assert_shows(&seen, wanted);
        seen
    }
}

/// A running game, with its admin at hand to move players and to read what no command of theirs shows.
struct Visit {
    server: Server,
    keeper: Player,
}

impl Visit {
    fn begin(game: &Game) -> Visit {
        let server = game.serve();
        let mut keeper = Player::log_in(&server, "Keeper");
        keeper.client.run("width 500");
        Visit { server, keeper }
    }

    #[track_caller]
    fn log_in(&self, name: &str) -> Player {
        Player::log_in(&self.server, name)
    }

    /// The values of some Luau expressions, parted by spaces. In them, `p` is the player of this name.
    #[track_caller]
    fn evaluate(&mut self, pack: &str, name: &str, expressions: &str) -> String {
        let seen = self.keeper.client.run(&format!(
            "build {pack}\r\neval local p = game.player('{name}'); local all = table.pack({expressions}); \
             for at = 1, all.n do all[at] = tostring(all[at]) end; return `<<{{table.concat(all, ' ')}}>>`"
        ));
        let found = seen.split_once("<<").and_then(|(_, rest)| rest.split_once(">>"));
        found.unwrap_or_else(|| panic!("{expressions}: {seen}")).0.to_owned()
    }

    #[track_caller]
    fn send_to(&mut self, name: &str, room: &str) {
        self.evaluate("heirloom", name, &format!("p:move_to(game.room('{room}'))"));
    }

    /// A record that was set aside, or a script that failed on old data, shows only in the log.
    fn end(self) {
        self.server.signal(rustix::process::Signal::TERM);
        self.server.await_log("stopping");
        let log = self.server.log();
        let is_fault = |line: &&str| {
            [" ERROR ", "error:", "is left as", "set aside"].iter().any(|sign| line.contains(sign))
        };
        assert_eq!(log.lines().filter(is_fault).collect::<Vec<_>>(), [""; 0]);
        assert!(self.server.wait().success());
    }
}

/// Runs checks on a fresh copy.
fn check(checks: &[fn(&mut Visit)]) {
    let game = thawed();
    let mut visit = Visit::begin(&game);
    checks.iter().for_each(|check| check(&mut visit));
    visit.end();
}

/// What is read rightly may still be written back wrongly, or converted only in part.
#[test]
fn all_is_still_there_once_this_build_has_saved_it() {
    let game = thawed();
    let visit = Visit::begin(&game);
    let names = ["Ada", "Bob", "Gus", "Fern", "Newt", "Tess", "Phil", "Moll", "Milo"];
    let playing = names.map(|name| visit.log_in(name));
    visit.end();
    drop(playing);

    let mut visit = Visit::begin(&game);
    LASTING.iter().chain(&[town::timers as fn(&mut Visit)]).for_each(|check| check(&mut visit));
    visit.end();
}

/// The checks that hold however long their characters have been logged in, and that hold for the backup too.
const LASTING: [fn(&mut Visit); 12] = [
    accounts::bans,
    accounts::mutes,
    town::belongings,
    town::quests,
    town::letters,
    town::settings,
    town::rooms,
    town::ghost,
    games::story,
    games::phantasia,
    games::mazes,
    games::wavestorm,
];
