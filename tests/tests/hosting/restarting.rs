//! Restarting in place, with players connected.

use std::os::unix::fs::PermissionsExt;

use magesoul_tests::{Game, PASSWORD, assert_has, wait_until};
use rustix::process::Signal;

/// Puts a program in the server's place that runs this script as its trial.
fn install(game: &Game, trial: &str) {
    let real = magesoul_tests::binary();
    let script =
        format!("#!/bin/sh\n[ -z \"$MAGESOUL_TRIAL_ON\" ] && exec '{}' \"$@\"\n{trial}\n", real.display());
    game.write("new", &script);
    std::fs::set_permissions(game.path("new"), std::fs::Permissions::from_mode(0o755)).expect("it is ours");
    std::fs::rename(game.path("new"), game.path("magesoul")).expect("it is replaced");
}

#[test]
fn players_stay_connected_with_their_options() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.admin(&game, "Bob");
    // A window 30 wide, and EOR after each prompt.
    ada.write(b"\xff\xfb\x1f\xff\xfa\x1f\0\x1e\0\x18\xff\xf0\xff\xfd\x19");
    ada.run("chime");
    for by_signal in [true, false] {
        ada.write(b"say half a ");
        if by_signal {
            server.signal(Signal::USR2)
        } else {
            bob.send("restart")
        }
        assert_has!(ada.expect("Welcome back"), "restarting.");
        ada.ask("line", "half a line");
        ada.read_through(b"> \xff\xef").unwrap();
        assert_has!(ada.run("width"), "29 columns");
        assert_has!(bob.run("tell ada hello"), "You tell Ada");
    }
    assert_has!(ada.run("score"), "Experience 1,");
    assert_has!(game.shell("--web off --listen 127.0.0.1:0").unwrap_err(), "already running");
    assert_has!(server.get("/healthz", ""), "200 OK");
    server.create("Cyd");
    server.stop();
}

#[test]
fn nobody_at_a_password_prompt_is_let_in() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut stranger = server.open();
    stranger.ask("Ada", "Password: ");
    ada.ask("password", "present password: ");
    ada.write(PASSWORD.as_bytes());
    server.signal(Signal::USR2);
    assert!(!stranger.expect("What is your name? ").contains("HP:"));
    stranger.ask("score", "own words");
    ada.expect("Welcome back");
    assert!(!ada.run("\r\nhistory").contains(PASSWORD));
}

#[test]
fn a_program_that_fails_its_trial_is_not_run() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    std::fs::remove_file(game.path("magesoul")).unwrap();
    admin.ask("restart", "cannot run");
    install(&game, "echo 'the wrong build' >&2; exit 3");
    admin.send("width 500\r\nrestart");
    admin.expect("the wrong build");
    assert_has!(admin.run("save"), "Saved.");
    server.create("Ada");
}

#[test]
fn the_shell_reports_how_a_restart_went() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    assert_has!(game.shell("restart").unwrap(), "has restarted");
    assert_has!(ada.expect("Welcome back"), "Stay connected");
    install(&game, "echo 'the wrong build' >&2; exit 3");
    assert_has!(game.shell("restart").unwrap_err(), "the wrong build");
    assert_has!(ada.run("save"), "Saved.");
    server.stop();
    assert_has!(game.shell("restart").unwrap_err(), "cannot reach a server");
}

#[test]
fn a_stop_ends_a_trial() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    install(&game, "touch begun; exec sleep 100");
    server.signal(Signal::USR2);
    wait_until("the trial begins", || game.path("begun").exists());
    assert_has!(game.shell("restart").unwrap_err(), "already under way");
    ada.run("chime");
    server.stop();
    assert_has!(ada.rest(), "The server is stopping.");
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 1,");
}

#[test]
fn a_stop_that_comes_after_the_trial_is_not_lost() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.run("chime");
    // The restart waits a moment for a WebSocket that is slow to close.
    let _slow = crate::websockets::page(&server, None);
    server.signal(Signal::USR2);
    ada.expect("Stay connected");
    server.stop();
    assert_has!(ada.rest(), "The server is stopping.");
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 1,");
}

#[test]
fn closed_doors_and_a_planned_shutdown_outlast_a_restart() {
    let game = Game::market();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    admin.run("doors close Painting\r\nshutdown 1h");
    admin.ask("restart", "Welcome back");
    server.open().ask(&format!("create Bob {PASSWORD}"), "closed for now");
    admin.ask("shutdown cancel", "called off");
}
