use std::os::unix::fs::PermissionsExt;

use magesoul_tests::{Game, PASSWORD, assert_has};
use rustix::process::Signal;

#[test]
fn players_stay_connected_with_their_options() {
    let game = Game::market();
    let server = game.serve();
    let (mut ada, mut bob) = (server.create("Ada"), server.admin(&game, "Bob"));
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
        ada.expect("Welcome back");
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
    let (mut ada, mut stranger) = (server.create("Ada"), server.open());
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
    let program = game.path("magesoul");
    std::fs::remove_file(&program).unwrap();
    admin.ask("restart", "cannot run");
    std::fs::write(&program, "#!/bin/sh\necho 'the wrong build' >&2\nexit 3\n").unwrap();
    std::fs::set_permissions(&program, std::fs::Permissions::from_mode(0o755)).unwrap();
    admin.send("width 500\r\nrestart");
    admin.expect("the wrong build");
    assert_has!(admin.run("save"), "Saved.");
    server.create("Ada");
}
