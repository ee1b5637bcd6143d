//! Phantasia played at length: by a careful bot, and by players who type anything.

use magesoul_world::play::Stage;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value as Json;

use crate::support::bundled;

const TYPES: [&str; 6] = ["magician", "fighter", "elf", "dwarf", "halfling", "experimento"];

/// It reads only what the prompt and the menu show.
fn next_command(shown: &Json, kind: &'static str) -> &'static str {
    let figure = |name: &str| shown["sheet"][name].as_f64().unwrap_or(0.0);
    let health = figure("energy") / (figure("max_energy") + figure("shield"));
    let (x, y) = (figure("x"), figure("y"));
    let wanted_ring = (figure("level") / 3.0).floor().min(2.0);
    match shown["menu"].as_str().unwrap_or_default().trim_start_matches("phantasia:") {
        "types" => kind,
        "rolled" => "keep",
        "fight" if health < 0.4 => "evade",
        "fight" => "melee",
        "question" | "medic" | "transporter" => "no",
        "post" => "leave",
        "wormhole" => "right",
        _ if health < 0.9 => "rest",
        _ if x.hypot(y) < wanted_ring * 125.0 => "toward 30 1000",
        _ => "hunt",
    }
}

/// A hero that dies is followed by another, and there is time for ten of the usual careers.
fn play_to_level_10(kind: &'static str, seed: u64) {
    let mut stage = Stage::new(bundled(), seed).unwrap();
    stage.direct("player Ada room=town:square").unwrap();
    stage.send("Ada", "east;east;north;north").unwrap();
    let commands = (0..20_000).find(|_| {
        let shown = stage.show("Ada").unwrap();
        stage.send("Ada", next_command(&shown, kind)).unwrap();
        stage.wait(1500);
        stage.take_transcript();
        shown["sheet"]["level"].as_i64() >= Some(10)
    });
    println!("{kind}, seed {seed}: {commands:?} commands");
    assert!(commands.is_some(), "{kind}, seed {seed}");
    assert_eq!(stage.reports, [""; 0]);
    assert_eq!(stage.show("Ada").unwrap()["coins"], 250, "{kind}, seed {seed}");
}

#[test]
fn a_bot_takes_each_type_from_the_town_to_level_10() {
    TYPES.into_iter().zip(1..).for_each(|(kind, seed)| play_to_level_10(kind, seed));
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn a_bot_takes_each_type_to_level_10_whatever_the_seed() {
    TYPES.into_iter().cycle().zip(101..=124).for_each(|(kind, seed)| play_to_level_10(kind, seed));
}

fn type_anything(seed: u64, turns: usize) {
    const NAMES: [&str; 3] = ["Ada", "Bob", "Cyd"];
    const WORDS: [&str; 22] = [
        "",
        "",
        "",
        "1",
        "2",
        "0 0",
        "100 100",
        "-400 0",
        "post",
        "-5",
        "1e999",
        "nan",
        "99999999999999999999999",
        "3.5",
        "ada",
        "bob 10",
        "1 bob",
        "3 1 1",
        "shield 3",
        "{red}",
        "orc",
        "é世",
    ];
    const SPOTS: [&str; 7] =
        ["x=0 y=1", "x=99 y=100", "x=-399 y=0", "x=700 y=0", "x=3000 y=9", "x=9000 y=0", "x=1300000 y=0"];
    const STATES: [&str; 8] = [
        "crowns=2",
        "gold=90000 gems=9",
        "poison=3",
        "palantir=true manna=9000",
        "ring.cursed=true ring.uses=1",
        "experience=900000 strength=90000 max_energy=90000 energy=90000 magic=90 quickness=90",
        "experience=20000000000",
        "blessing=true charms=2 companion=true holy_water=2",
    ];
    let content = bundled();
    let mut rolls = ChaCha8Rng::seed_from_u64(seed);
    let mut stage = Stage::new(content.clone(), seed).unwrap();
    NAMES
        .iter()
        .for_each(|name| _ = stage.direct(&format!("player {name} room=phantasia:threshold")).unwrap());
    for turn in 0..turns {
        let name = *NAMES.choose(&mut rolls).unwrap();
        if stage.world.session_of(name).is_none() {
            stage.connect(name).unwrap();
        }
        let shown = stage.show(name).unwrap();
        let menu =
            shown["menu"].as_str().and_then(|menu| content.menus.get(menu)).map(|menu| &content.menus[menu]);
        let realm = &content.realms[content.realms.get("phantasia:phantasia").unwrap()];
        let choices = menu.filter(|_| rolls.random_bool(0.95)).map_or(&realm.commands, |menu| &menu.choices);
        let (word, _) = choices.get_index(rolls.random_range(0..choices.len())).unwrap();
        let is_roaming = shown["menu"] == "phantasia:roam";
        let line = match rolls.random_range(0..1000) {
            _ if menu.is_none() => "north".into(),
            0 => "@restart".into(),
            1..5 => format!("@drop {name}"),
            5..30 => "@wait 25s".into(),
            30..130 if is_roaming => format!("@sheet {name} {}", SPOTS.choose(&mut rolls).unwrap()),
            130..330 if is_roaming => format!("@sheet {name} {}", STATES.choose(&mut rolls).unwrap()),
            330..400 => format!("{} {}", rolls.random_range(0..10), WORDS.choose(&mut rolls).unwrap()),
            _ => format!("{word} {}", WORDS.choose(&mut rolls).unwrap()),
        };
        match line.strip_prefix('@') {
            Some(directive) => _ = stage.direct(directive).unwrap(),
            None => assert_ne!(
                stage.send(name, &line).unwrap(),
                "",
                "seed {seed}, turn {turn}: no answer to {line}"
            ),
        }
        stage.take_transcript();
        assert_eq!(stage.reports, [""; 0], "seed {seed}, turn {turn}: {name}> {line}, from {shown}");
    }
    assert_eq!(stage.world.broken_invariants(), [""; 0]);
}

#[test]
fn nothing_typed_in_the_realm_breaks_it() {
    (8..11).for_each(|seed| type_anything(seed, 3000));
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn nothing_typed_in_a_long_game_breaks_it() {
    (11..14).for_each(|seed| type_anything(seed, 12_000));
}
