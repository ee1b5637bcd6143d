//! Wavestorm's arenas played at length: a tournament of the eight classes, and rivals who try anything.
//!
//! Run the tournament with `--nocapture` to see its table.

use magesoul_world::Input;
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
/// How many standard deviations a class's share of wins may stray by chance.
const DEVIATIONS: f64 = 3.3;

type Wins = [[usize; LEVELS.len()]; CLASSES.len()];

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

/// Each class's wins at each level, when every pair has met once at each.
fn round(seed: u64) -> Wins {
    let mut rolls = ChaCha8Rng::seed_from_u64(seed);
    let mut stage = Stage::new(bundled(), seed).unwrap();
    DUELLISTS.iter().for_each(|name| _ = stage.direct(&format!("player {name}")).unwrap());
    let mut wins = Wins::default();
    for pair in (0..CLASSES.len()).flat_map(|one| (0..one).map(move |other| [one, other])) {
        for (place, level) in LEVELS.into_iter().enumerate() {
            for (name, class) in DUELLISTS.into_iter().zip(pair) {
                prepare(&mut stage, name, CLASSES[class].1, COLOURS.choose(&mut rolls).unwrap(), level);
            }
            wins[pair[duel(&mut stage, ARENAS.choose(&mut rolls).unwrap())]][place] += 1;
        }
    }
    assert_eq!(stage.reports, [""; 0], "seed {seed}");
    wins
}

/// Every class should win from 40 to 60 duels in 100. It fails only if one is further out than chance can explain.
fn hold_tournament(rounds: usize) {
    let results: Vec<_> = (0..rounds as u64).map(round).collect();
    let duels_a_level = rounds * (CLASSES.len() - 1);
    let duels = duels_a_level * LEVELS.len();
    let margin = DEVIATIONS * 50.0 / (duels as f64).sqrt();
    let mut outliers = Vec::new();
    for (class, (name, _)) in CLASSES.iter().enumerate() {
        let wins: [usize; LEVELS.len()] =
            std::array::from_fn(|level| results.iter().map(|wins| wins[class][level]).sum());
        let share = 100.0 * wins.iter().sum::<usize>() as f64 / duels as f64;
        println!(
            "{name:12} {share:.0}%, and at levels {LEVELS:?}: {:?}",
            wins.map(|it| 100 * it / duels_a_level)
        );
        if (share - 50.0).abs() > 10.0 + margin {
            outliers.push(name);
        }
    }
    assert!(outliers.is_empty(), "{outliers:?} are over {margin:.0} points outside 40 to 60");
}

#[test]
fn no_class_wins_or_loses_nearly_every_duel() {
    hold_tournament(2);
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn no_class_wins_over_70_or_under_30_duels_in_100() {
    hold_tournament(if std::env::var("PROOF").is_ok_and(|form| form == "long") { 30 } else { 13 });
}

const RIVALS: [&str; 4] = ["Ada", "Bob", "Cyd", "Dot"];

/// All the material experience, energy experience and omnis that the rivals' saved heroes have ever kept.
fn fortunes(stage: &Stage) -> [i64; 3] {
    let needed_for = |level: i64| (1..level).map(|below| 3 * below * (10 + below)).sum::<i64>();
    let mut totals = [0; 3];
    for name in RIVALS {
        let sheet = &stage.show(name).unwrap()["sheet"];
        let figure = |field: &str| sheet[field].as_i64().unwrap();
        totals[0] += needed_for(figure("level")) + figure("xp");
        totals[1] += needed_for(figure("studied")) + figure("energy_xp");
        totals[2] += figure("omnis");
    }
    totals
}

#[test]
fn nothing_done_in_an_arena_makes_experience_or_omnis() {
    const DEEDS: [&str; 12] = [
        "melee",
        "melee",
        "team owls",
        "team larks",
        "brawl",
        "escape",
        "yield",
        "attack",
        "keep 3",
        "quit",
        "@drop",
        "@wait",
    ];
    let mut has_changed_hands = false;
    for seed in 0..3 {
        let mut rolls = ChaCha8Rng::seed_from_u64(seed);
        let mut stage = Stage::new(bundled(), seed).unwrap();
        stage.direct("pvp consent").unwrap();
        for (name, level) in RIVALS.into_iter().zip([2, 4, 5, 12]) {
            stage.direct(&format!("player {name}")).unwrap();
            prepare(&mut stage, name, CLASSES.choose(&mut rolls).unwrap().1, "red", level);
            stage
                .direct(&format!("sheet {name} xp={0} energy_xp={0} omnis={1}", 20 * level, 100 * level))
                .unwrap();
            stage.send(name, "teleport ring").unwrap();
        }
        let mut before = fortunes(&stage);
        for turn in 0..200 {
            let name = *RIVALS.choose(&mut rolls).unwrap();
            let deed = *DEEDS.choose(&mut rolls).unwrap();
            match deed {
                "@drop" => {
                    stage.drop_link(name).unwrap();
                    stage.world.apply(Input::Expel { name: name.into(), farewell: String::new() });
                }
                "@wait" => stage.wait(15_000),
                _ => _ = stage.send(name, deed).unwrap(),
            }
            stage.wait(2000);
            if !stage.world.is_present(name) {
                stage.connect(name).unwrap();
            }
            let is_gain = |text: &str| text.contains("You gain") && !text.contains("You gain 0 material");
            has_changed_hands |= stage.take_transcript().iter().any(|(_, text)| is_gain(text));
            let after = fortunes(&stage);
            let is_more = after.iter().zip(before).any(|(&after, before)| after > before);
            assert!(!is_more, "seed {seed}, turn {turn}: {name}> {deed}: {before:?} became {after:?}");
            // A stake that waits in a pot is on nobody's sheet.
            if RIVALS.iter().all(|name| stage.show(name).unwrap()["menu"].is_null()) {
                before = after;
            }
        }
        assert_eq!(stage.reports, [""; 0], "seed {seed}");
    }
    assert!(has_changed_hands);
}
