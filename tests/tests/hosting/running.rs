//! Settings, logs, health and metrics.

use std::process::{Command, Stdio};

use magesoul_tests::{Game, assert_has};
use rustix::process::Signal;

#[test]
fn a_wrong_setting_is_refused_with_a_suggestion() {
    let game = Game::bundled();
    assert_has!(game.shell("--set limits.player=5").unwrap_err(), "did you mean `limits.players`?");
    assert_has!(game.shell("--set game.pvp=maybe").unwrap_err(), "`game.pvp` cannot be that");
    std::fs::write(game.path("magesoul.toml"), "\u{feff}pvp = 'off'\r\n").unwrap();
    assert_has!(game.shell("serve").unwrap_err(), "did you mean `game.pvp`?");
    assert!(!game.path("data").exists());
}

#[test]
fn the_command_line_beats_the_environment_which_beats_the_file() {
    let game = Game::market().set("limits.players=1");
    std::fs::write(game.path("magesoul.toml"), "game.pvp = 'off'\nlimits.players = 9\nlog.format = 'json'")
        .unwrap();
    let mut command = game.command();
    command.env("MAGESOUL_LIMITS_PLAYERS", "9").env("MAGESOUL_GAME_PVP", "consent");
    let server = game.serve_as(command);
    let mut ada = server.create("Ada");
    server.open().ask("create Bob secret1", "The game is full");
    ada.ask("quit", "saved");
    server.await_log("left");
    assert!(server.log().lines().all(|line| serde_json::from_str::<serde_json::Value>(line).is_ok()));
}

#[test]
fn the_printed_settings_are_a_working_file() {
    let game = Game::bundled();
    std::fs::write(game.path("magesoul.toml"), game.shell("settings").unwrap()).unwrap();
    game.serve().create("Ada");
}

#[test]
fn metrics_are_for_listed_addresses_alone() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.run("look");
    assert_has!(server.get("/healthz", ""), "200 OK");
    let metrics = server.get("/metrics", "");
    for name in
        ["players 1", "command_seconds_count", "heartbeat_lag_seconds", "save_lag_seconds", "script_seconds"]
    {
        assert_has!(metrics, format!("\nmagesoul_{name}"));
    }
    assert_has!(server.get("/metrics", "X-Forwarded-For: 127.0.0.1\r\n"), "403");
    assert_has!(Game::market().set("metrics.allow=192.0.2.1").serve().get("/metrics", ""), "403");
}

#[test]
fn sigterm_saves_and_says_goodbye() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.run("chime;east");
    server.stop();
    assert_has!(ada.rest(), "The server is stopping.");
    let seen = game.serve().connect("Ada").run("score;look");
    assert!(seen.contains("Experience 1,") && seen.contains("The annex"), "{seen}");
}

#[test]
fn a_hang_up_stops_it_unless_it_was_started_by_nohup() {
    let game = Game::market();
    let through = |words: &[&str]| {
        let mut command = Command::new(words[0]);
        command.args(&words[1..]).arg(game.path("magesoul")).current_dir(game.path("")).stdin(Stdio::null());
        game.serve_as(command)
    };
    let server = through(&["nohup"]);
    let mut ada = server.create("Ada");
    for _ in 0..2 {
        server.signal(Signal::HUP);
        game.shell("restart").unwrap();
        ada.expect("Welcome back");
    }
    server.stop();

    let server = through(&["env", "--default-signal=HUP"]);
    server.signal(Signal::HUP);
    assert!(server.wait().success());
}

#[test]
fn players_harm_each_other_only_by_consent_unless_the_host_says_so() {
    let settings: toml::Table = Game::bundled().shell("settings").unwrap().parse().unwrap();
    assert_eq!(settings["game"]["pvp"].as_str(), Some("consent"));
}
