//! Real areas, in the folder that `AREA_SAMPLES` names.

mod wandering;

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
    game.write("walk.play", include_str!("../../areas/midgaard.play"));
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

/// Imports a sample, and plays one of its quests from `tests/areas/quests`.
fn finish(sample: &str, script: &str) {
    let game = with_samples();
    game.shell(&format!("import samples/{sample} --out old --name old"))
        .unwrap_or_else(|said| panic!("{said}"));
    game.write("quest.play", script);
    game.shell("play --pack old quest.play").unwrap_or_else(|said| panic!("{said}"));
}

#[test]
fn the_ogres_wings_earn_a_coin() {
    finish("tba/wld/0.wld", include_str!("../../areas/quests/wings.play"));
}

#[test]
fn the_gate_guard_takes_his_toll_and_gives_change() {
    finish("tba/wld/0.wld", include_str!("../../areas/quests/toll.play"));
}

#[test]
fn the_doctor_trades_a_secret_for_a_head() {
    finish("tba/wld/345.wld", include_str!("../../areas/quests/head.play"));
}

#[test]
fn a_poets_name_opens_the_secret_room() {
    finish("tba/wld/345.wld", include_str!("../../areas/quests/poet.play"));
}

#[test]
fn the_elevator_goes_to_the_floor_that_is_asked() {
    finish("tba/wld/653.wld", include_str!("../../areas/quests/elevator.play"));
}

#[test]
fn vizzini_has_his_battle_of_wits() {
    finish("rom-mobprogs/florin.are", include_str!("../../areas/quests/wits.play"));
}
