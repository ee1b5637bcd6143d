//! A tournament between Wavestorm's eight classes. Run it with `--nocapture` to see the table.

use magesoul_world::play::Stage;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use crate::support::bundled;

const CLASSES: [(&str, &str); 8] = [
    ("Runeblade", "physical;close;imbued"),
    ("Brawler", "physical;close;raw"),
    ("Hexshot", "physical;far;imbued"),
    ("Gunner", "physical;far;raw"),
    ("Warden", "magic;close;imbued"),
    ("Spellsword", "magic;close;raw"),
    ("Arcanist", "magic;far;imbued"),
    ("Stormcaller", "magic;far;raw"),
];
const COLOURS: [&str; 10] =
    ["red", "orange", "yellow", "green", "blue", "purple", "beige", "gray", "white", "black"];
const LEVELS: [u32; 3] = [10, 30, 60];
const ARENAS: [&str; 3] = ["ring", "dial", "thicket"];
const DUELLISTS: [&str; 2] = ["Ada", "Bob"];

/// The number of the spell that does most damage for its time, from lines such as `4 Cinder Lash 10 LP 5s damage 176`.
fn best_attack(spells: &str) -> &str {
    let attacks = spells.lines().filter_map(|line| {
        let (before, after) = line.split_once("damage ")?;
        let damage: f64 = after.split(',').next()?.trim().parse().ok()?;
        let seconds: f64 = before.split_whitespace().last()?.strip_suffix('s')?.parse().ok()?;
        Some((damage / seconds, line.split_whitespace().next()?))
    });
    attacks.max_by(|one, other| one.0.total_cmp(&other.0)).expect("every class has an attack").1
}

/// Makes a hero who spends its points evenly, and keeps casting its best attack.
fn prepare(stage: &mut Stage, name: &str, choices: &str, colour: &str, level: u32) {
    stage.direct(&format!("set {name} room=wavestorm:lumen")).unwrap();
    stage.send(name, &format!("retire {name}")).unwrap();
    stage.direct(&format!("set {name} room=wavestorm:prism")).unwrap();
    stage.send(name, &format!("{choices};{colour}")).unwrap();
    let levels = ["level", "highest", "energy", "studied"].map(|key| format!("{key}={level}")).join(" ");
    stage.direct(&format!("sheet {name} {levels} points={}", level * 2)).unwrap();
    let speciality = if choices.starts_with("magic") { "speed" } else { "physical attack" };
    for statistic in ["health", "physical defence", "magical defence", speciality] {
        let seen = stage.send(name, &format!("train {statistic} {}", level / 2)).unwrap();
        assert!(seen.contains("You train"), "{seen}");
    }
    let spell = best_attack(stage.send(name, "spells").unwrap()).to_owned();
    stage.send(name, &format!("keep {spell}")).unwrap();
}

/// Which of the two wins. Each colours its weapon if it can, and unleashes its storm when its meter is full.
fn duel(stage: &mut Stage, arena: &str) -> usize {
    DUELLISTS.iter().for_each(|name| _ = stage.send(name, &format!("teleport {arena};melee")).unwrap());
    stage.take_transcript();
    for _ in 0..200 {
        stage.wait(3000);
        for (name, line) in stage.take_transcript() {
            if line.contains("You fall.") {
                stage.wait(5000);
                return usize::from(name == DUELLISTS[0]);
            } else if line.contains("The melee begins!") {
                if stage.send(&name, "spells").unwrap().contains("colours a weapon") {
                    stage.send(&name, "cast 1").unwrap();
                }
            } else if line.contains("Your Omega") {
                stage.send(&name, "omega 1").unwrap();
            }
        }
    }
    panic!("no end in ten minutes: {}", stage.seen("Ada"));
}

#[test]
fn no_class_wins_over_70_or_under_30_duels_in_100() {
    let rounds = if std::env::var("PROOF").is_ok_and(|form| form == "long") { 30 } else { 5 };
    let mut rolls = ChaCha8Rng::seed_from_u64(11);
    let mut stage = Stage::new(bundled(), 11).unwrap();
    DUELLISTS.iter().for_each(|name| _ = stage.direct(&format!("player {name}")).unwrap());
    let pairs = (0..8).flat_map(|one| (0..one).map(move |other| [one, other]));
    let mut wins = [[0; LEVELS.len()]; 8];
    for pair in pairs.cycle().take(28 * rounds) {
        for (place, level) in LEVELS.into_iter().enumerate() {
            for (name, class) in DUELLISTS.into_iter().zip(pair) {
                prepare(&mut stage, name, CLASSES[class].1, COLOURS.choose(&mut rolls).unwrap(), level);
            }
            wins[pair[duel(&mut stage, ARENAS.choose(&mut rolls).unwrap())]][place] += 1;
        }
    }
    let share = |wins: &[usize]| 100 * wins.iter().sum::<usize>() / (7 * rounds * wins.len());
    for ((class, _), wins) in CLASSES.iter().zip(wins) {
        println!(
            "{class:12} {}%, and at levels {LEVELS:?}: {:?}",
            share(&wins),
            wins.map(|wins| share(&[wins]))
        );
    }

    assert_eq!(stage.reports, [""; 0]);
    assert!(wins.iter().all(|wins| (30..=70).contains(&share(wins))));
}
