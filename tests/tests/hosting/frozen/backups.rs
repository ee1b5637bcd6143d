//! The backup that the release made, which holds no packs or settings.

use magesoul_tests::{Game, PASSWORD};

use super::{LASTING, Visit, frozen, games, thawed, town};

const BACKUP: &str = "data/backups/scheduled-20261230T044148.396Z.db";

/// Fern was created after the backup.
fn assert_fern_is_gone(game: &Game) {
    let listed = game.shell("account list").expect("it is listed").to_lowercase();
    assert!(listed.contains("wren") && !listed.contains("fern"), "{listed}");
}

#[test]
fn it_restores_the_whole_game_and_leaves_the_packs() {
    let game = thawed();
    game.shell(&format!("restore {BACKUP}")).unwrap();
    assert_fern_is_gone(&game);
    let mut visit = Visit::begin(&game);
    town::packs(&mut visit);
    LASTING.iter().for_each(|check| check(&mut visit));
    visit.end();
}

#[test]
fn it_starts_a_new_data_folder() {
    let game = Game::bundled();
    std::fs::copy(frozen(BACKUP), game.path("old.db")).unwrap();
    game.shell("restore old.db").unwrap();
    assert_fern_is_gone(&game);
    let mut visit = Visit::begin(&game);
    games::mazes(&mut visit);
    visit.end();
}

#[test]
fn it_brings_back_one_deleted_character() {
    let game = thawed();
    game.shell("account delete Moll").unwrap();
    game.shell(&format!("restore {BACKUP} --character Moll")).unwrap();
    let mut visit = Visit::begin(&game);
    games::mazes(&mut visit);
    visit.server.open().ask(&format!("connect Fern {PASSWORD}"), "HP:");
    visit.end();
}
