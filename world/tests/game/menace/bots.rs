//! The Mazes played at length: by a bot that explores, and by a player who presses anything.

use magesoul_world::play::Stage;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::bundled;

const ROLES: [&str; 12] = [
    "archeologist",
    "barbarian",
    "caveman",
    "elf",
    "healer",
    "knight",
    "ninja",
    "priest",
    "samurai",
    "tourist",
    "valkyrie",
    "wizard",
];

struct Run {
    stage: Stage,
    rolls: ChaCha8Rng,
    /// Of all its heroes together.
    turns: i64,
    deepest: i64,
    last_turn: i64,
}

impl Run {
    fn new(seed: u64) -> Run {
        let mut stage = Stage::new(bundled(), seed).unwrap();
        stage.direct("player Ada room=menace:camp rights=admin").unwrap();
        Run { stage, rolls: ChaCha8Rng::seed_from_u64(seed), turns: 0, deepest: 0, last_turn: 0 }
    }

    fn send(&mut self, line: &str) -> String {
        let seen = self.stage.send("Ada", line).unwrap().to_owned();
        self.stage.wait(300);
        self.stage.take_transcript();
        assert_eq!(self.stage.reports, [""; 0], "Ada> {line}\n{seen}");
        seen
    }

    /// Towards the stairs down, or else to look for them.
    fn go_on(&mut self) {
        let seen = self.send("travel down");
        if seen.contains("there already") {
            self.send(">");
        } else if seen.contains("in the way")
            || (seen.contains("no way there") && self.send("explore").contains("seen all"))
        {
            let way = ["H", "J", "K", "L"].choose(&mut self.rolls).unwrap();
            self.send(&format!("press {way}9s"));
        }
    }

    /// Begins a new run if the last has ended, and returns the hero.
    fn hero(&mut self) -> serde_json::Value {
        let shown = self.stage.show("Ada").unwrap();
        if shown["room"] == "menace:ruins" {
            self.send("down");
        } else if shown["menu"] == "menace:roles" {
            let role = ROLES.choose(&mut self.rolls).unwrap();
            self.send(role);
        }
        let hero = self.stage.volume("Ada", "hero").unwrap();
        let turn = hero["turn"].as_i64().unwrap();
        self.turns += (turn - std::mem::replace(&mut self.last_turn, turn)).max(0);
        self.deepest = self.deepest.max(hero["depth"].as_i64().unwrap());
        hero
    }
}

/// The key that attacks a hostile monster beside the hero.
fn blow(hero: &serde_json::Value, level: &serde_json::Value) -> Option<&'static str> {
    const KEYS: [[&str; 3]; 3] = [["y", "k", "u"], ["h", "s", "l"], ["b", "j", "n"]];
    let mut monsters = level["monsters"].as_array().into_iter().flatten();
    monsters.find_map(|monster| {
        let place = |axis| usize::try_from(monster[axis].as_i64()? - hero[axis].as_i64()? + 1).ok();
        let is_hostile = monster["tame"] != true && monster["peaceful"] != true;
        KEYS.get(place("y")?)?.get(place("x")?).copied().filter(|_| is_hostile)
    })
}

/// Plays until its heroes have taken this many turns and one of them has gone down the stairs.
fn explore(seed: u64, turns: i64) {
    let mut run = Run::new(seed);
    let commands = (0..6000).find(|_| {
        let hero = run.hero();
        let level = run.stage.volume("Ada", &format!("level{}", hero["depth"])).unwrap();
        let is_hurt = hero["hp"].as_i64() < hero["max_hp"].as_i64().map(|most| most / 2);
        if !hero["asking"].is_null() {
            run.send("esc");
        } else if let Some(key) = blow(&hero, &level) {
            // A doorway refuses a diagonal blow, so the search lets the monster move.
            run.send(&format!("press {key}s"));
        } else if is_hurt {
            run.send("rest 20");
        } else {
            run.go_on();
        }
        run.turns >= turns && run.deepest > 1
    });
    println!("seed {seed}: {commands:?} commands, {} turns, down to level {}", run.turns, run.deepest);

    assert!(commands.is_some(), "seed {seed}");
}

#[test]
fn a_bot_explores_fights_and_descends() {
    (1..=3).for_each(|seed| explore(seed, 700));
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn a_bot_plays_for_thousands_of_turns() {
    (4..=7).for_each(|seed| explore(seed, 3000));
}

#[test]
fn no_keys_break_a_run() {
    (1..=2).for_each(|seed| press_anything(seed, 700));
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn no_keys_break_a_long_run() {
    (3..=4).for_each(|seed| press_anything(seed, 4000));
}

fn press_anything(seed: u64, lines: usize) {
    const KEYS: &str = "hjklyubnhjklyubnHJKLabcdefgabcdefg.,<>sqrzeatdwWPRTEXZpDIcC:$)[=^*-?/\\xvo_mg25";
    const WORDS: [&str; 10] = ["esc", "space", "^T", "^P", "pray", "sit", "dip", "turn", "map", "Elbereth"];
    let content = bundled();
    let names = |table: &str| -> Vec<String> {
        let rows = &content.tables[content.tables.get(&format!("menace:{table}")).unwrap()].0;
        rows.as_array().unwrap().iter().map(|row| row["name"].as_str().unwrap().to_owned()).collect()
    };
    let monsters = names("monsters");
    let traps = names("traps");
    let mut items = ["weapons", "armour", "foods", "tools"].map(names).concat();
    for class in ["potion", "scroll", "wand", "ring", "spellbook"] {
        items.extend(names(&format!("{class}s")).iter().map(|name| format!("{class} of {name}")));
    }
    let mut run = Run::new(seed);
    for _ in 0..lines {
        let is_asked = !run.hero()["asking"].is_null();
        let rolls = &mut run.rolls;
        let line = match rolls.random_range(0..1000) {
            0 => "@restart".into(),
            _ if is_asked && rolls.random_bool(0.1) => "esc".into(),
            1..10 if !is_asked => format!("stage level {}", rolls.random_range(1..=28)),
            10..20 if !is_asked => "stage strip".into(),
            20..70 if !is_asked => "stage health 300".into(),
            70..110 if !is_asked => format!("stage monster {} at 1 0", monsters.choose(rolls).unwrap()),
            110..130 if !is_asked => format!("stage trap {} at 0 1", traps.choose(rolls).unwrap()),
            130..300 if !is_asked => format!("stage give {}", items.choose(rolls).unwrap()),
            300..350 => WORDS.choose(rolls).unwrap().to_string(),
            _ => char::from(*KEYS.as_bytes().choose(rolls).unwrap()).to_string(),
        };
        if line == "@restart" {
            run.stage.direct("restart").and_then(|_| run.stage.direct("set Ada rights=admin")).unwrap();
        } else {
            run.send(&line);
        }
    }
    assert!(run.turns > 0, "seed {seed}");
    assert_eq!(run.stage.world.broken_invariants(), [""; 0]);
}
