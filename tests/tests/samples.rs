//! Real areas, in the folder that `AREA_SAMPLES` names.

use magesoul_tests::{Game, assert_has};
use serde_json::Value;

fn with_samples() -> Game {
    let game = Game::bundled();
    let folder = std::env::var("AREA_SAMPLES").expect("AREA_SAMPLES is set");
    std::os::unix::fs::symlink(folder, game.path("samples")).expect("it is linked");
    game
}

#[test]
fn every_sample_has_its_counts_and_passes_check() {
    let game = with_samples();
    let expected: Value = serde_json::from_str(&game.read("samples/expected.json")).expect("it is JSON");
    let areas = expected["areas"].as_object().expect("it lists areas");
    assert!(!areas.is_empty());
    for (name, area) in areas {
        let file = area["files"][0].as_str().expect("it has a file");
        let said = game.shell(&format!("import samples/{file} --out {name} --json")).expect(name);
        let made: Value = serde_json::from_str(&said).expect("it is JSON");
        let ours = ["rooms", "exits", "monsters", "items", "shops"].map(|field| &made[field]);
        assert_eq!(
            ours,
            ["rooms", "exits", "mobiles", "objects", "shops"].map(|field| &area[field]),
            "{name}"
        );
        assert!(!said.contains("cannot be read") && !said.contains("belongs to no"), "{name}: {said}");
        assert_has!(game.shell(&format!("check {name}")).expect(name), "errors: 0");
        assert_has!(game.shell(&format!("test {name}")).expect(name), "1 passed");
    }
}

#[test]
fn whole_folders_pass_check() {
    let game = with_samples();
    for world in ["rom", "merc", "circle", "tba"] {
        game.shell(&format!("import samples/{world} --out {world}")).expect(world);
        assert_has!(game.shell(&format!("check {world}")).expect(world), "errors: 0");
    }
}

#[test]
fn whole_folders_pass_check_as_games() {
    let game = with_samples();
    for world in ["rom", "merc", "circle", "tba", "smaug-fuss", "ack"] {
        game.shell(&format!("import samples/{world} --game --out out --force")).expect(world);
        assert_has!(game.shell("check out").expect(world), "errors: 0");
        assert_has!(game.shell("test out").expect(world), "1 passed");
    }
}

#[test]
fn midgaard_can_be_walked_unlocked_shopped_in_and_fought_in() {
    let game = with_samples();
    game.shell("import samples/rom/midgaard.are --out midgaard").expect("it is imported");
    game.write("walk.play", include_str!("../areas/midgaard.play"));
    game.shell("play --pack midgaard walk.play").unwrap_or_else(|said| panic!("{said}"));
}

/// The counts are those of the files' own headings.
#[test]
fn smaug_and_ack_samples_are_read_whole() {
    let game = with_samples();
    for (file, counts) in [
        ("smaug/sentinel", [87, 180, 35, 56, 1]),
        ("smaug-fuss/manor", [100, 209, 25, 69, 1]),
        ("smaug-fuss/newacad", [131, 340, 104, 55, 2]),
        ("ack/ForestConfusion", [168, 363, 33, 30, 0]),
    ] {
        let said = game.shell(&format!("import samples/{file}.are --out out --force --json")).expect(file);
        let made: Value = serde_json::from_str(&said).expect("it is JSON");
        assert_eq!(["rooms", "exits", "monsters", "items", "shops"].map(|field| made[field].clone()), counts);
        assert!(!said.contains("cannot be read") && !said.contains("belongs to no"), "{file}: {said}");
        assert_has!(game.shell("check out").expect(file), "errors: 0");
        assert_has!(game.shell("test out").expect(file), "1 passed");
    }
}
