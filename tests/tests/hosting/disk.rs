//! A disk that fails, is slow, or holds something wrong.

use magesoul_tests::{Game, PASSWORD, assert_has, wait_until};
use rustix::process::Resource;

#[test]
fn a_failing_disk_is_reported_and_nothing_is_lost() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    let mut ada = server.create("Ada");
    server.limit(Resource::Fsize, Some(0));
    let seen = ada.run("chime;save");
    assert!(seen.contains("NOT saved") && !seen.contains("Saved."), "{seen}");
    admin.expect("The server cannot save");
    assert_has!(server.get("/healthz", ""), "503");
    assert!(game.shell("health").is_err());
    ada.send("chime;quit");
    assert_has!(ada.rest(), "NOT saved");
    assert_has!(server.connect("Ada").run("chime;score"), "Experience 3,");

    server.limit(Resource::Fsize, None);
    admin.expect("saving again");
    assert_has!(admin.run("save"), "Saved.");
    assert_has!(server.get("/healthz", ""), "200 OK");
    server.kill();
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 3,");
}

#[test]
fn a_log_that_has_filled_the_disk_is_used_again() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    (0..50).for_each(|_| assert_has!(ada.run("chime;save"), "Saved."));
    server.limit(Resource::Fsize, Some(game.path("data/magesoul.db-wal").metadata().unwrap().len()));
    ada.run("chime;save");
    server.await_log("saving works again");
    server.kill();
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 51,");
}

#[test]
fn an_audit_line_that_the_disk_cuts_short_is_finished_later() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    admin.run("save");
    let limit = game.read("data/audit.log").len() + 10;
    server.limit(Resource::Fsize, Some(limit as u64));
    admin.run("eval 6 * 7");
    wait_until("it is cut short", || game.read("data/audit.log").len() == limit);
    server.limit(Resource::Fsize, None);
    wait_until("it is finished", || game.read("data/audit.log").ends_with('\n'));
    for line in game.read("data/audit.log").lines() {
        serde_json::from_str::<serde_json::Value>(line).expect(line);
    }
}

#[test]
fn a_slow_disk_holds_up_only_those_who_wait_for_it() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    let blocker = game.database();
    blocker.execute_batch("BEGIN IMMEDIATE").unwrap();
    ada.send("say saving\r\nchime;save");
    bob.expect("Ada says: saving");
    assert_has!(bob.run("chime;score"), "Experience 1,");
    assert!(!ada.expect("NOT saved").contains("Saved."));
    wait_until("it is unhealthy", || server.get("/healthz", "").contains("503"));
    drop(blocker);
    wait_until("it is healthy", || server.get("/healthz", "").contains("200 OK"));
    server.kill();
    let server = game.serve();
    for name in ["Ada", "Bob"] {
        assert_has!(server.connect(name).run("score"), "Experience 1,");
    }
}

#[test]
fn a_damaged_record_affects_only_its_owner() {
    let game = Game::market();
    let server = game.serve();
    _ = (server.create("Ada"), server.create("Bob"), server.create("Cyd"));
    server.stop();
    let damaged = "key IN ('character/ada/self', 'host/account/cyd')";
    game.database().execute(&format!("UPDATE records SET value = x'01ff' WHERE {damaged}"), []).unwrap();

    let server = game.serve();
    for line in ["connect Ada", "connect Cyd", "create Cyd"] {
        server.open().ask(&format!("{line} {PASSWORD}"), "cannot be read");
    }
    assert_has!(server.connect("Bob").run("save"), "Saved.");
    assert_has!(game.shell("backup copy.db").unwrap_err(), "character/ada/self");
    server.stop();
    let query = format!("SELECT count(*) FROM records WHERE {damaged} AND value = x'01ff'");
    assert_eq!(game.database().query_row(&query, [], |row| row.get(0)), Ok(2));
}

#[test]
fn data_from_a_newer_version_is_refused_untouched() {
    let game = Game::market();
    game.serve().stop();
    game.database().execute_batch("PRAGMA user_version = 99").unwrap();
    let before = std::fs::read(game.path("data/magesoul.db")).unwrap();
    for command in ["--listen 127.0.0.1:0 --web off", "account list", "backup copy.db"] {
        assert_has!(game.shell(command).unwrap_err(), "newer Magesoul");
    }
    assert!(std::fs::read(game.path("data/magesoul.db")).unwrap() == before);
}
