//! Follows the manual's pages block by block, as a reader would.
//!
//! A `console` block has `$ commands`, and `^C` where the reader stops the server. A `game` block has `> commands`.
//! Their other lines must be among what is shown. A block of a pack's or the settings' starts with a comment that
//! names a file, and is added to the end of it.

use std::collections::BTreeSet;
use std::path::Path;

use magesoul_tests::{Client, Game, Server, assert_has};

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs");
/// The languages of the blocks that are files.
const FILES: [&str; 6] = ["toml", "lua", "play", "po", "help", "are"];
/// Other tests check these: the shell lines and excerpts beside the manual's code, and the recipes among the clients.
const CHECKED_ELSEWHERE: [&str; 5] = ["sh", "rust", "nginx", "ini", "text"];

struct Reader {
    game: Game,
    playing: Option<(Server, Client)>,
    shown: String,
    /// The packs that have changed since they were last checked.
    unchecked: BTreeSet<String>,
}

fn blocks(page: &str) -> Vec<(String, String)> {
    let page = std::fs::read_to_string(Path::new(DOCS).join(page)).expect("it is there");
    let all = page.split("\n```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let is_excerpt = |text: &str| text.starts_with("# From ");
    let own = all.filter(|(language, text)| !CHECKED_ELSEWHERE.contains(language) && !is_excerpt(text));
    own.map(|(language, text)| (language.to_owned(), format!("{text}\n"))).collect()
}

impl Reader {
    fn write(&mut self, language: &str, block: &str) {
        assert!(FILES.contains(&language), "no test runs a block of `{language}`");
        let (comment, text) = block.split_once('\n').expect("it names its file");
        let file = comment.trim_start_matches(['#', '-', ' ']);
        assert!(file.contains('.') && !file.contains(' '), "this example names no file: {block}");
        self.game.write(file, &(self.game.read(file) + text));
        self.unchecked.extend(file.split_once('/').map(|(pack, _)| pack.to_owned()));
    }

    fn serve(&mut self, options: &str) {
        let is_new = !self.game.path("data").exists();
        let mut command = self.game.command();
        command.args(options.split_whitespace());
        let server = self.game.serve_as(command);
        let ada = if is_new { server.create("Ada") } else { server.connect("Ada") };
        self.shown = format!("telnet listening on {}", server.telnet);
        self.playing = Some((server, ada));
    }

    fn run_in_shell(&mut self, line: &str) {
        let path = format!("{}:{}", self.game.path("").display(), std::env::var("PATH").expect("it is set"));
        let mut shell = std::process::Command::new("sh");
        let output = shell.args(["-c", line]).env("PATH", path).current_dir(self.game.path("")).output();
        let output = output.expect("the shell runs");
        self.shown = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        assert!(output.status.success(), "{line}: {}", self.shown);
        if let Some(packs) = line.strip_prefix("magesoul check ") {
            self.unchecked.retain(|pack| !packs.split(' ').any(|checked| checked == pack));
        }
    }

    fn follow_console(&mut self, block: &str) {
        for line in block.lines() {
            match line.strip_prefix("$ ") {
                Some("magesoul") => self.serve(""),
                Some(line) if line.starts_with("magesoul --") => self.serve(&line["magesoul".len()..]),
                Some(line) => self.run_in_shell(line),
                None if line == "^C" => self.playing.take().expect("a server runs").0.stop(),
                None => assert_has!(self.shown, line),
            }
        }
    }

    fn follow_game(&mut self, block: &str) {
        let (_, ada) = self.playing.as_mut().expect("a server runs");
        let mut has_typed = false;
        for line in block.lines() {
            match line.strip_prefix("> ") {
                Some(command) => {
                    self.shown = ada.run(command);
                    has_typed = true;
                }
                None if has_typed => assert_has!(self.shown, line),
                None => _ = ada.expect(line),
            }
        }
    }
}

fn follow(page: &str) {
    let mut reader =
        Reader { game: Game::bundled(), playing: None, shown: String::new(), unchecked: BTreeSet::new() };
    for (language, block) in blocks(page) {
        match language.as_str() {
            "console" => reader.follow_console(&block),
            "game" if reader.playing.is_none() => {
                reader.serve("");
                reader.follow_game(&block);
            }
            "game" => reader.follow_game(&block),
            _ => reader.write(&language, &block),
        }
    }
    for pack in std::mem::take(&mut reader.unchecked) {
        reader.run_in_shell(&format!("magesoul check {pack}"));
        assert_has!(reader.shown, "errors: 0, warnings: 0");
    }
    if reader.game.path("magesoul.toml").exists() {
        // It reads the settings, and then finds that no server runs.
        let said = reader.game.shell("health").unwrap_or_else(|said| said);
        assert!(!said.contains("magesoul.toml"), "{said}");
    }
}

macro_rules! pages {
    ($($test:ident $page:literal,)*) => {
        const FOLLOWED: &[&str] = &[$($page),*];
        $(#[test]
        fn $test() {
            follow($page);
        })*
    };
}

pages! {
    a_first_evening "players/start.md",
    a_first_server "hosts/start.md",
    backups "hosts/backups.md",
    bridges "hosts/bridges.md",
    encryption "hosts/encryption.md",
    repairs "hosts/players.md",
    settings "hosts/settings.md",
    a_first_area "builders/start.md",
    behaviours "builders/behaviours.md",
    cookbook "builders/cookbook.md",
    fields "builders/fields.md",
    followers "builders/followers.md",
    guilds "builders/guilds.md",
    importing "builders/importing.md",
    languages "builders/languages.md",
    own_game "builders/own-game.md",
    packs "builders/packs.md",
    quests "builders/quests.md",
    reactions "builders/reactions.md",
    realms "builders/realms.md",
    screens "builders/screens.md",
    scripts "builders/scripts.md",
    testing "builders/testing.md",
}

#[test]
fn every_page_with_an_example_is_followed() {
    let files = walkdir::WalkDir::new(DOCS).into_iter().map(|entry| entry.unwrap().into_path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    let pages = pages.map(|path| path.strip_prefix(DOCS).unwrap().to_str().unwrap().to_owned());
    let with_examples: BTreeSet<_> = pages.filter(|page| !blocks(page).is_empty()).collect();
    assert_eq!(with_examples, FOLLOWED.iter().map(|&page| page.to_owned()).collect());
}

#[test]
fn the_web_port_serves_and_searches_the_manual() {
    let game = Game::bundled();
    let server = game.serve();
    assert_has!(server.get("/manual", ""), "location: manual/");
    assert_has!(server.get("/manual/", ""), "href=\"./builders/start.md\"");
    assert_has!(server.get("/manual/builders/fields.md", ""), "id=\"Step.kill\"");
    assert_has!(server.get("/manual/studio.png", ""), "image/png");
    assert_has!(server.get("/manual/search?q=lost+disk", ""), "hosts/backups.md#recover-from-a-lost-disk");
    for outside in ["/manual/../Cargo.toml", "/manual/nothing.md", "/manual/builders", "/manual/<b>/\"x"] {
        let reply = server.get(outside, "");
        assert!(!reply.starts_with("HTTP/1.1 200") && !reply.contains("<b>"), "{outside}: {reply}");
    }
    let hostile = server.get("/manual/search?q=%22%3E%3Cscript%3E%ff", "");
    assert_has!(hostile, "value=\"&quot;&gt;&lt;script&gt;");
    assert!(!hostile.contains("<script"));
}
