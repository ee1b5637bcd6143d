use magesoul_tests::{Game, assert_has, wait_until};

/// A stopped game whose two characters had 1 experience at `copy.db`, and have 2 now.
fn backed_up() -> Game {
    let game = Game::market();
    let server = game.serve();
    let mut players = [server.create("Ada"), server.create("Bob")];
    players.iter_mut().for_each(|player| _ = player.run("chime;save"));
    assert_has!(game.shell("backup copy.db").expect("it works while serving"), "read back all");
    players.iter_mut().for_each(|player| _ = player.run("chime"));
    assert_has!(game.shell("restore copy.db").expect_err("a running server is refused"), "already running");
    server.stop();
    game
}

fn experience(game: &Game) -> [i64; 2] {
    let server = game.serve();
    ["Ada", "Bob"].map(|name| magesoul_tests::number_after(&server.connect(name).run("score"), "Experience "))
}

#[test]
fn a_restore_keeps_what_it_replaces() {
    let game = backed_up();
    let said = game.shell("restore copy.db").unwrap();
    assert_eq!(experience(&game), [1, 1]);
    let kept = said.split_whitespace().last().unwrap().trim_end_matches('.');
    game.shell(&format!("restore {kept}/magesoul.db")).unwrap();
    assert_eq!(experience(&game), [2, 2]);
}

#[test]
fn a_restore_takes_away_a_journal_that_would_be_played_over_it() {
    let game = backed_up();
    game.write("data/magesoul.db-journal", "left by a crash");
    game.shell("restore copy.db").unwrap();
    assert!(!game.path("data/magesoul.db-journal").exists());
    assert_eq!(experience(&game), [1, 1]);
}

#[test]
fn one_character_can_be_restored_alone() {
    let game = backed_up();
    assert_has!(game.shell("restore copy.db --character ada").unwrap(), "exists twice");
    assert_has!(game.read("data/audit.log"), "restore ada from copy.db");
    assert_eq!(experience(&game), [1, 2]);
}

#[test]
fn a_bad_file_replaces_nothing_and_is_not_replaced() {
    let game = backed_up();
    let whole = std::fs::read(game.path("copy.db")).unwrap();
    std::fs::write(game.path("cut.db"), &whole[..whole.len() / 2]).unwrap();
    std::fs::write(game.path("notes.txt"), "Buy turnips.").unwrap();
    for file in ["cut.db", "notes.txt", "missing.db"] {
        assert_has!(game.shell(&format!("restore {file}")).unwrap_err(), "nothing was restored");
    }
    for file in ["notes.txt", "data/magesoul.db"] {
        assert_has!(game.shell(&format!("backup {file}")).unwrap_err(), "left alone");
    }
    assert_eq!(experience(&game), [2, 2]);
}

#[test]
fn scheduled_backups_keep_only_the_newest() {
    let game = Game::market().set("backups.every=200ms").set("backups.keep=2");
    let server = game.serve();
    wait_until("there have been four", || server.log().matches("Backed up").count() >= 4);
    server.stop();
    let names = std::fs::read_dir(game.path("data/backups")).unwrap().map(|file| file.unwrap().file_name());
    let kept = names.filter(|name| name.to_string_lossy().starts_with("scheduled")).count();
    // The stop may fall between making one and clearing the oldest.
    assert!((2..=3).contains(&kept), "{kept}");
}
