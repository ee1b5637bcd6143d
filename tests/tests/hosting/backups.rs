//! Making backups and restoring them.

use std::time::{Duration, SystemTime};

use magesoul_tests::{Game, assert_has, number_after, wait_until};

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
    ["Ada", "Bob"].map(|name| number_after(&server.connect(name).run("score"), "Experience "))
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
    assert_has!(game.shell("restore copy.db --character ada").unwrap(), "experience: from 2 to 1");
    assert_has!(game.read("data/audit.log"), "Restored Ada from copy.db");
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

fn drafts(game: &Game, folder: &str) -> usize {
    let names =
        std::fs::read_dir(game.path(folder)).expect("it is there").flatten().map(|file| file.file_name());
    names.filter(|name| name.to_string_lossy().starts_with(".partial-")).count()
}

#[test]
fn what_a_killed_backup_leaves_is_cleared() {
    let game = Game::market();
    let server = game.serve();
    server.admin(&game, "Root").ask("backup", "Backed up");
    // The signal for a file that has grown too large kills it in mid-copy.
    for file in ["copy.db", "data/backups/copy.db"] {
        let mut shell = std::process::Command::new("sh");
        shell
            .current_dir(game.path(""))
            .arg("-c")
            .arg(format!("ulimit -c 0; ulimit -f 2; exec ./magesoul backup {file}"));
        assert_eq!(shell.status().unwrap().code(), None);
    }
    // Release 0.1.0 left files, not folders.
    game.write("data/backups/.partial-Ab12Cd", "");
    game.write("data/backups/.partial-Ab12Cd-journal", "");
    game.write("data/trial-Ab12Cd/magesoul.db", "");
    assert_eq!([drafts(&game, ""), drafts(&game, "data/backups")], [1, 3]);

    let work_in_hand = std::fs::File::open(game.path("")).unwrap();
    work_in_hand.lock_shared().unwrap();
    game.shell("backup copy.db").unwrap();
    assert_eq!(drafts(&game, ""), 1);
    work_in_hand.unlock().unwrap();
    game.shell("backup copy.db").unwrap();
    server.stop();
    game.serve().stop();
    assert_eq!([drafts(&game, ""), drafts(&game, "data/backups")], [0, 0]);
    assert!(!game.path("data/trial-Ab12Cd").exists());
}

#[test]
fn the_time_of_the_last_good_backup_outlasts_a_restart() {
    let game = Game::market();
    let server = game.serve();
    server.admin(&game, "Root").ask("backup", "Backed up");
    server.stop();
    let backup = std::fs::read_dir(game.path("data/backups")).unwrap().next().unwrap().unwrap().path();
    let made = SystemTime::UNIX_EPOCH + Duration::from_secs(1_700_000_000);
    std::fs::File::open(backup).unwrap().set_modified(made).unwrap();
    game.write("data/backups/scheduled-20990101T000000.000Z.db", "Newer, but no good.");
    let server = game.serve();
    let time = || number_after(&server.get("/metrics", ""), "\nmagesoul_last_backup_timestamp_seconds ");
    wait_until("the backup is found", || time() > 0);
    assert_eq!(time(), 1_700_000_000);
}

#[test]
fn old_backups_are_thinned_by_the_dates_in_their_names() {
    let game = Game::market().set("backups.keep=1").set("backups.daily=3").set("backups.weekly=0");
    let server = game.serve();
    let mut ada = server.admin(&game, "Ada");
    let names = ["20200101T10", "20200102T10", "20200102T11", "20200103T10"]
        .map(|hour| format!("data/backups/scheduled-{hour}0000.000Z.db"));
    std::fs::create_dir_all(game.path("data/backups")).unwrap();
    names.iter().for_each(|name| _ = game.shell(&format!("backup {name}")).unwrap());
    ada.ask("backup", "Backed up");
    assert_eq!(names.map(|name| game.path(name).exists()), [false, false, true, true]);
}
