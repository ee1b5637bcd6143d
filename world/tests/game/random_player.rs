//! Players who type anything, among restarts and lost links. `PROOF=long` runs a million commands.

use magesoul_content::schema::{Choice, Realm};
use magesoul_content::{Content, Id};
use magesoul_world::play::Stage;
use magesoul_world::save::{Record, verify};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{bundled, load, proving_ground, station};

const NAMES: [&str; 5] = ["Ada", "Bob", "Cyd", "Dot", "Eve"];
const ODD_WORDS: [&str; 26] = [
    "all",
    "all.coin",
    "me",
    "corpse",
    "door",
    "coins",
    "2",
    "0",
    "-1",
    "2.",
    "99999999999999999999",
    "on",
    "off",
    "yes",
    ".",
    "~q",
    "!",
    ";",
    "$*",
    "{red}",
    "é世🙂",
    "accept",
    "north",
    "all from corpse",
    "10 coins",
    "=",
];
const LINKS: [&str; 6] = [" ", " ", " in ", " from ", " to ", " about "];

struct Typist<'a> {
    content: &'a Content,
    verbs: Vec<String>,
    rolls: ChaCha8Rng,
}

impl Typist<'_> {
    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices.choose(&mut self.rolls).expect("a choice").clone()
    }

    /// Mostly words that are on the screen, so that commands find something to act on.
    fn noun(&mut self, screen: &[String]) -> String {
        match self.rolls.random_range(0..10) {
            0 | 1 => self.pick(&NAMES).to_owned(),
            2..=7 if !screen.is_empty() => self.pick(screen),
            _ => self.pick(&ODD_WORDS).to_owned(),
        }
    }

    fn line(&mut self, screen: &[String]) -> String {
        let mut line = self.verbs.choose(&mut self.rolls).expect("a verb").clone();
        for place in 0..self.rolls.random_range(0..3) {
            line += if place == 0 { " " } else { self.pick(&LINKS) };
            line += &self.noun(screen);
        }
        line
    }

    fn upset(&mut self, name: &str) -> String {
        let content = self.content;
        let room = content.rooms.name(self.pick(&content.rooms.ids().collect::<Vec<_>>()));
        match self.rolls.random_range(0..100) {
            0 => "restart".into(),
            1 => "reload".into(),
            2..5 => format!("drop {name}"),
            5..8 => format!("pvp {}", self.pick(&["on", "on", "off", "consent"])),
            8..16 => format!(
                "set {name} level={0} stats={0} hp=300 sp=900 coins=5000 guild={1}",
                self.pick(&[3, 12, 30]),
                self.pick(&["mages", "summoners"])
            ),
            16..20 => {
                let skill = self.pick(&content.skills.ids().collect::<Vec<_>>());
                format!("set {name} guild=summoners {}=1", content.skills.bare_name(skill))
            }
            20..45 => format!(
                "spawn {} {name}",
                content.items.name(self.pick(&content.items.ids().collect::<Vec<_>>()))
            ),
            45..55 => format!("set {name} room={room}"),
            55..70 => format!("gather {room}"),
            _ => format!("wait {}", self.pick(&["500ms", "2s", "2s", "10s", "1m", "6m"])),
        }
    }
}

/// A random line may have been `quit`, and an upset may have dropped the link.
fn stay_connected(stage: &mut Stage, name: &str) {
    if stage.world.session_of(name).is_none() {
        stage.connect(name).expect("a character always loads");
    }
}

fn send<'a>(stage: &'a mut Stage, name: &str, line: &str) -> &'a str {
    stay_connected(stage, name);
    stage.send(name, line).expect("they are connected")
}

/// The nouns of what is carried, and of the lines after a room's exits.
fn nouns_at_hand(stage: &mut Stage, name: &str) -> Vec<String> {
    let seen = send(stage, name, "look;inventory");
    let near = seen.split_once("Exits:").map_or("", |(_, near)| near);
    near.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 3).map(str::to_owned).collect()
}

fn run(seed: u64, commands: usize) {
    let content = load(&[proving_ground()]);
    let actions =
        content.rooms.iter().flat_map(|(_, room)| &room.actions).filter_map(|it| it.verbs.iter().next());
    let mut verbs: Vec<_> =
        magesoul_world::command_words(&content).chain(actions.take(30).map(str::to_owned)).collect();
    verbs.extend(
        content.spells.ids().chain(content.spells.ids()).map(|id| content.spells.bare_name(id).to_owned()),
    );
    verbs.extend(
        ["n", "e", "s", "w", "u", "d", "chat", "bow", "!", "2n", "kill", "get", "give", ".", ""]
            .repeat(3)
            .into_iter()
            .map(str::to_owned),
    );
    let mut typist = Typist { content: &content, verbs, rolls: ChaCha8Rng::seed_from_u64(seed) };
    let mut stage = Stage::new(content.clone(), seed).expect("it loads");
    for burst in 0..commands / 10 {
        let name = typist.pick(&NAMES);
        stay_connected(&mut stage, name);
        let upset = typist.upset(name);
        let directives: Vec<_> = match upset.strip_prefix("gather ") {
            Some(room) => {
                let present = NAMES.iter().filter(|name| stage.world.is_present(name));
                present.map(|name| format!("set {name} room={room}")).collect()
            }
            None => vec![upset.clone()],
        };
        let refusals: Vec<_> = directives.iter().filter_map(|line| stage.direct(line).err()).collect();
        let screen = nouns_at_hand(&mut stage, name);
        let lines: Vec<_> = (0..10).map(|_| typist.line(&screen)).collect();
        for line in &lines {
            send(&mut stage, name, line);
        }
        stage.take_transcript();
        let faults = [refusals, faults(&mut stage)].concat();
        assert!(
            faults.is_empty(),
            "seed {seed}, burst {burst}: {faults:?} after @{upset} and {name}> {lines:?}"
        );
    }
    assert_all_is_readable(&stage, seed);
}

fn faults(stage: &mut Stage) -> Vec<String> {
    [std::mem::take(&mut stage.reports), stage.world.broken_invariants()].concat()
}

/// A backup fails on a record that cannot be decoded, or whose key is of no listed kind.
fn assert_all_is_readable(stage: &Stage, seed: u64) {
    for (key, bytes) in &stage.store() {
        let verdict = verify(&Record { key: key.clone(), bytes: bytes.clone() });
        assert!(verdict.is_ok(), "seed {seed}, `{key}`: {verdict:?}");
    }
}

fn words_of<'a>(choices: impl IntoIterator<Item = (&'a String, &'a Choice)>) -> Vec<String> {
    let open = choices.into_iter().filter(|(_, choice)| !choice.admin);
    open.flat_map(|(word, choice)| choice.keys.iter().chain([word.as_str()])).map(str::to_owned).collect()
}

/// Three players type the realm's commands and their menus' choices, and walk back in whenever they leave.
fn run_realm(realm: Id<Realm>, seed: u64, commands: usize) {
    let content = bundled();
    let outside = content.rooms.iter().filter(|(_, room)| room.realm.is_none());
    let mut ways =
        outside.flat_map(|(id, room)| room.exits.iter().map(move |(way, exit)| (id, way, exit.to)));
    let (porch, way_in, _) = ways.find(|&(.., to)| content.rooms[to].realm == Some(realm)).expect("a way in");
    let mut everywhere = words_of(&content.realms[realm].commands);
    everywhere.extend(["n", "e", "s", "w", "look", "help", "follow", "group", "quit", ""].map(str::to_owned));
    let mut typist = Typist { content: &content, verbs: Vec::new(), rolls: ChaCha8Rng::seed_from_u64(seed) };
    let mut stage = Stage::new(content.clone(), seed).expect("it loads");
    let mut entries = 0;
    for count in 0..commands {
        let name = typist.pick(&NAMES[..3]);
        stay_connected(&mut stage, name);
        let shown = stage.show(name).expect("they are playing");
        let menu = shown["menu"].as_str().and_then(|menu| content.menus.get(menu));
        let choices = menu.map(|menu| words_of(&content.menus[menu].choices)).unwrap_or_default();
        let is_choosing = !choices.is_empty() && typist.rolls.random_bool(0.6);
        typist.verbs = if is_choosing { choices } else { everywhere.clone() };
        let seen = stage.seen(name).split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
        let mut line = typist.line(&seen.map(str::to_owned).collect::<Vec<_>>());
        if shown.get("sheet").is_none() {
            stage.direct(&format!("set {name} room={}", content.rooms.name(porch))).expect("a room");
            line = way_in.as_str().into();
            entries += 1;
        }
        send(&mut stage, name, &line);
        let upset = match typist.rolls.random_range(0..1000) {
            0 => "restart".into(),
            1 => "reload".into(),
            2..8 if stage.world.session_of(name).is_some() => format!("drop {name}"),
            8..100 => "wait 5s".into(),
            _ => "wait 100ms".to_owned(),
        };
        let refusal = stage.direct(&upset).err();
        stage.take_transcript();
        let faults: Vec<_> = refusal.into_iter().chain(faults(&mut stage)).collect();
        assert!(
            faults.is_empty(),
            "seed {seed}, command {count}: {faults:?} after {name}> {line} and @{upset}"
        );
    }
    assert!(entries < commands / 2, "seed {seed}: the players were mostly outside the realm");
    assert_all_is_readable(&stage, seed);
}

/// Seeds, and commands for each.
fn length(usual: (u64, usize), long: (u64, usize)) -> (u64, usize) {
    if std::env::var("PROOF").is_ok_and(|form| form == "long") { long } else { usual }
}

#[test]
fn nothing_typed_breaks_a_realm() {
    let (seeds, commands) = length((1, 2500), (5, 20_000));
    for realm in bundled().realms.ids() {
        (1..=seeds).for_each(|seed| run_realm(realm, seed, commands));
    }
}

#[test]
fn nothing_typed_breaks_the_world() {
    let (seeds, commands) = length((2, 10_000), (20, 50_000));
    (1..=seeds).for_each(|seed| run(seed, commands));
}

/// The words of the bundled game that a game of one's own must never show.
pub fn assert_no_fantasy(seen: &str, after: &str) {
    let seen = seen.to_lowercase();
    let found =
        ["coin", "spell", "ghost", "church", "pray", "guild", "magic"].map(|word| seen.contains(word));
    assert!(!found.contains(&true), "after {after}:\n{seen}");
}

#[test]
fn a_game_of_ones_own_shows_nothing_of_the_bundled_one() {
    let content = load(&[station(&[])]);
    let mut verbs: Vec<_> = magesoul_world::command_words(&content).collect();
    let extra = ["f", "a", "p", "s", "u", "d", "3f", "kill", "fit", "nod", "radio", ".", ""];
    verbs.extend(extra.repeat(3).into_iter().map(str::to_owned));
    let mut typist = Typist { content: &content, verbs, rolls: ChaCha8Rng::seed_from_u64(1) };
    let mut stage = Stage::new(content.clone(), 1).expect("it loads");
    let rooms: Vec<_> = content.rooms.ids().map(|room| content.rooms.name(room)).collect();
    let mut deaths = 0;
    for burst in 0..2000 {
        let name = typist.pick(&NAMES);
        stay_connected(&mut stage, name);
        let upset = match typist.rolls.random_range(0..100) {
            0 => "restart".into(),
            1..30 => format!("set {name} room={}", typist.pick(&rooms)),
            _ => format!("wait {}", typist.pick(&["2s", "10s", "30s"])),
        };
        stage.direct(&upset).expect("it can be done");
        let screen = nouns_at_hand(&mut stage, name);
        // The game repeats what a player types, so these lines must not bring the words in.
        let lines = std::iter::repeat_with(|| typist.line(&screen)).filter(|line| !line.contains("coin"));
        let lines: Vec<_> = lines.take(10).collect();
        for line in &lines {
            send(&mut stage, name, line);
        }
        let seen: String = stage.take_transcript().into_iter().map(|(_, text)| text + "\n").collect();
        deaths += seen.matches("warm gel").count();
        assert_no_fantasy(&seen, &format!("burst {burst}, {lines:?}"));
        assert_eq!(faults(&mut stage), [""; 0], "burst {burst}, {lines:?}");
    }
    assert!(deaths > 10, "only {deaths} died");
}
