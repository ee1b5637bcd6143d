//! A database that is lost or damaged.

use std::os::unix::fs::FileExt;

use magesoul_tests::{Game, PASSWORD, Server, assert_has, bot_name, wait_until};

const PAGE_BYTES: usize = 4096;
const START: &str = "--listen 127.0.0.1:0 --web off";

fn backups(game: &Game) -> Vec<String> {
    let files = std::fs::read_dir(game.path("data/backups")).expect("it is there").flatten();
    let mut names: Vec<_> =
        files.map(|file| format!("data/backups/{}", file.file_name().display())).collect();
    names.retain(|name| name.ends_with(".db"));
    names.sort();
    names
}

/// A stopped game with an admin, enough characters to fill several pages, and one backup, whose path is returned.
fn backed_up(characters: usize) -> (Game, String) {
    let game = Game::market().set("backups.keep=1");
    let server = game.serve();
    (0..characters).for_each(|number| _ = server.create(&bot_name(number)));
    server.admin(&game, "Root").ask("chime;save\r\nbackup", "Backed up");
    server.stop();
    let backup = backups(&game).remove(0);
    (game, backup)
}

/// Zeroes each page that holds this record's key.
fn zero_pages(game: &Game, key: &str) {
    game.database().execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").expect("it is whole");
    let path = game.path("data/magesoul.db");
    let bytes = std::fs::read(&path).expect("it is there");
    let file = std::fs::File::options().write(true).open(&path).expect("it opens");
    for at in memchr::memmem::find_iter(&bytes, key) {
        file.write_all_at(&[0; PAGE_BYTES], (at - at % PAGE_BYTES) as u64).expect("it is written");
    }
}

/// A character whose records are on a leaf of the tree, and well away from the admin's.
fn name_on_a_leaf(game: &Game) -> String {
    game.database().execute_batch("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)").expect("it is whole");
    let bytes = std::fs::read(game.path("data/magesoul.db")).expect("it is there");
    let is_on_a_leaf = |name: &String| {
        let key = format!("character/{name}/self");
        memchr::memmem::find_iter(&bytes, &key).all(|at| bytes[at - at % PAGE_BYTES] == 0x0a)
    };
    (20..25).map(bot_name).find(is_on_a_leaf).expect("most are")
}

fn await_report(game: &Game, server: &Server) -> String {
    server.await_log("magesoul restore");
    game.shell("health").expect_err("it is unhealthy")
}

#[test]
fn a_lost_database_is_not_taken_for_a_new_game() {
    let (game, backup) = backed_up(0);
    let database = game.path("data/magesoul.db");
    let losses: [&dyn Fn(); 3] = [
        &|| game.database().execute_batch("DELETE FROM records").unwrap(),
        &|| game.write("data/magesoul.db", ""),
        &|| std::fs::remove_file(&database).unwrap(),
    ];
    for lose in losses {
        lose();
        let before = std::fs::read(&database).ok();
        for command in [START, "account list", "backup copy.db"] {
            let refusal = game.shell(command).unwrap_err();
            assert_has!(refusal, format!("magesoul restore {backup}"));
            assert_has!(refusal, "To start a new game on purpose");
        }
        assert!(std::fs::read(&database).ok() == before);
    }
    game.shell(&format!("restore {backup}")).unwrap();
    assert_has!(game.serve().connect("Root").run("score"), "Experience 1,");
}

#[test]
fn a_game_with_no_backup_is_missed_too_and_its_log_is_kept() {
    let game = Game::market();
    let server = game.serve();
    server.create("Ada");
    server.kill();
    game.write("data/magesoul.db", "");
    assert_has!(game.shell(START).unwrap_err(), "is empty, but a game has been kept here");
    assert!(game.path("data/magesoul.db-wal").metadata().unwrap().len() > 0);
    for name in ["magesoul.db", "magesoul.db-wal", "magesoul.db-shm"] {
        std::fs::remove_file(game.path("data").join(name)).unwrap();
    }
    assert_has!(game.shell(START).unwrap_err(), "is missing, but a game has been kept here");
    std::fs::rename(game.path("data"), game.path("old")).unwrap();
    game.serve().create("Ada");
}

#[test]
fn a_damaged_page_fails_health_and_costs_no_backup() {
    let (game, backup) = backed_up(50);
    let victim = name_on_a_leaf(&game);
    zero_pages(&game, &format!("character/{victim}/self"));
    let server = game.serve();
    let report = await_report(&game, &server);
    assert_has!(report, format!("Z{}", &victim[1..]));
    assert_has!(report, format!("magesoul restore {backup}"));
    let public = server.get("/healthz", "");
    assert!(public.contains("503") && public.contains("damaged") && !public.contains("backups"), "{public}");
    server.open().ask(&format!("connect {victim} {PASSWORD}"), "save cannot be read");

    let whole = std::fs::read(game.path(&backup)).unwrap();
    server.connect("Root").ask("backup", "The backup failed");
    assert_has!(game.shell(&format!("backup {backup}")).unwrap_err(), "the database is damaged");
    assert!(backups(&game) == [backup.as_str()] && std::fs::read(game.path(&backup)).unwrap() == whole);
    server.stop();

    game.shell(&format!("restore {backup}")).unwrap();
    let server = game.serve();
    server.connect(&victim);
    game.shell("health").unwrap();
}

#[test]
fn damage_that_stops_a_start_says_how_to_restore() {
    let (game, backup) = backed_up(0);
    zero_pages(&game, "world/clock");
    let refusal = game.shell(START).unwrap_err();
    assert_has!(refusal, "the shared world");
    assert_has!(refusal, format!("magesoul restore {backup}"));
    game.write("data/magesoul.db", &"Not a database. ".repeat(500));
    assert_has!(game.shell(START).unwrap_err(), format!("magesoul restore {backup}"));
}

#[test]
fn a_recent_commit_that_cannot_be_read_stops_a_start() {
    let (game, backup) = backed_up(0);
    game.database().execute("INSERT INTO recent VALUES (1, x'c1')", []).unwrap();
    let refusal = game.shell(START).unwrap_err();
    assert_has!(refusal, "the database is damaged");
    assert_has!(refusal, format!("magesoul restore {backup}"));
}

#[test]
fn a_record_damaged_while_serving_fails_health_until_it_is_gone() {
    let (game, backup) = backed_up(1);
    let server = game.serve();
    let victim = bot_name(0);
    let mut admin = server.connect("Root");
    admin.run(&format!("kick {victim}"));
    admin.run("save");
    let key = format!("character/{victim}/self");
    game.merged_database().execute("UPDATE records SET value = x'01ff' WHERE key = ?1", [&key]).unwrap();
    server.open().ask(&format!("connect {victim} {PASSWORD}"), "cannot be read");
    admin.expect("The database is damaged.");
    (0..3).for_each(|_| _ = admin.ask("backup", "unreadable"));
    assert_has!(game.shell(&format!("backup {backup}")).unwrap_err(), "left alone");
    assert_eq!(backups(&game)[0], backup);
    assert_eq!(backups(&game).len(), 2);
    let report = await_report(&game, &server);
    for wanted in [key.as_str(), backup.as_str(), "--character NAME"] {
        assert_has!(report, wanted);
    }
    game.shell(&format!("account delete {victim}")).unwrap();
    wait_until("it is healthy", || game.shell("health").is_ok());
}

#[test]
fn nothing_is_called_saved_once_the_file_has_been_deleted() {
    let (game, backup) = backed_up(0);
    let server = game.serve();
    let mut admin = server.connect("Root");
    std::fs::remove_file(game.path("data/magesoul.db")).unwrap();
    assert_has!(admin.run("chime;save"), "NOT saved");
    assert_has!(await_report(&game, &server), backup);
}
