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

#[test]
fn a_bot_finishes_act_1_with_each_class_and_build() {
    for (class, opening) in OPENINGS {
        for build in 1..=6 {
            let mut stage = Stage::new(bundled(), build).unwrap();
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
            let shown = stage.show("Ada").unwrap();
            assert!(has_won && shown["skills"][class] == 1, "{class}, build {build}: {shown}");
            assert_eq!(stage.reports, [""; 0]);
        }
    }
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
