//! The Summoners' damage table, and Act 1 with each class.

use magesoul_content::PackSource;
use magesoul_world::play::Stage;

use crate::support::{bundled, figure, load};

/// Each class, and what its help tells a beginner to type.
const OPENINGS: [(&str, &[&str]); 6] = [
    ("yesod", &["embers", "order attack beast"]),
    ("hod", &["hod", "order attack beast"]),
    ("netzach", &["skitterlings", "dusklings", "order attack beast"]),
    ("tipheret", &["tentacles beast", "kill beast"]),
    ("gevurah", &["arbiter", "order attack beast"]),
    ("chesed", &["hart", "order rush beast", "order gore"]),
];

const BUILDS: u64 = 6;

fn wins_act_1(class: &str, opening: &[&str], build: u64, seed: u64) -> bool {
    let mut stage = Stage::new(bundled(), seed).unwrap();
    stage.direct("player Ada room=town:square").unwrap();
    stage.send("Ada", "west;west;northwest;fog;north;talk captain;west;northeast").unwrap();
    stage.wait(7000);
    for line in ["kill beast", "take orb", class, &build.to_string(), "door", "wear all"] {
        stage.send("Ada", line).unwrap();
    }
    let has_won = opening.iter().cycle().take(90).any(|line| {
        stage.send("Ada", line).unwrap();
        stage.wait(2000);
        stage.seen("Ada").contains("Quest complete: The long night.")
    });
    assert_eq!(stage.show("Ada").unwrap()["skills"][class], 1, "{class}, build {build}, seed {seed}");
    assert_eq!(stage.reports, [""; 0]);
    has_won
}

/// Each class with each build must win at least `least` of so many `tries`, each with a seed of its own.
fn try_act_1(tries: u64, least: usize) {
    for (class, opening) in OPENINGS {
        for build in 1..=BUILDS {
            let seeds = (0..tries).map(|attempt| attempt * BUILDS + build);
            let wins = seeds.filter(|&seed| wins_act_1(class, opening, build, seed)).count();
            println!("{class}, build {build}: {wins} of {tries}");
            assert!(wins >= least, "{class}, build {build}: {wins} of {tries}");
        }
    }
}

#[test]
fn a_bot_finishes_act_1_with_each_class_and_build() {
    try_act_1(3, 1);
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn a_bot_nearly_always_finishes_act_1_at_its_first_try() {
    try_act_1(12, 9);
}

#[test]
fn the_damage_table_is_exact() {
    let butts = r#"
        [rooms.butts]
        name = "The butts"
        text = "Straw."
        isolated = true
        script = "butts"
        monsters = ["light", "fortified"]
        [monsters]
        light = { name = "light", text = "Straw.", level = 1, hp = 99999, ac = 0, blows = [] }
        fortified = { name = "fortified", text = "Stone.", level = 1, hp = 99999, ac = 0, blows = [], armour = "fortified" }
    "#;
    let script = r#"on.verb("pelt", function(event)
        local armour, attack, reach = table.unpack(event.text:split(" "))
        event.who:find(armour):harm(400, { resist = attack, ranged = reach == "far" })
    end)"#;
    let files = [
        ("pack.toml", "name = \"butts\"\nformat = 1\ndepends = [\"summoners\"]"),
        ("butts.toml", butts),
        ("butts.luau", script),
    ];
    let mut stage = Stage::new(load(&[PackSource::new("butts", &files)]), 1).unwrap();
    stage.direct("player Ada room=butts:butts").unwrap();
    for (attack, losses) in [
        ("normal", [400, 300, 200, 150]),
        ("pierce", [400, 300, 200, 150]),
        ("siege", [400, 300, 400, 300]),
        ("magic", [400, 300, 400, 300]),
    ] {
        let shots = [("light", "near"), ("light", "far"), ("fortified", "near"), ("fortified", "far")];
        let lost = shots.map(|(armour, reach)| {
            let before = figure(&stage, armour, "hp");
            stage.send("Ada", &format!("pelt {armour} {attack} {reach}")).unwrap();
            before - figure(&stage, armour, "hp")
        });
        assert_eq!(lost, losses, "{attack}");
    }
}
