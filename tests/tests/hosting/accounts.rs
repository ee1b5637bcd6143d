//! Making, using and deleting accounts.

use magesoul_tests::{Game, PASSWORD, assert_has};

#[test]
fn bad_names_and_passwords_are_explained() {
    let game = Game::bundled();
    let server = game.serve();
    let _ada = server.create("Ada");
    let mut client = server.open();
    for (line, refusal) in [
        ("create Al secret1", "3 to 16 letters"),
        ("create R2D2 secret1", "3 to 16 letters"),
        ("create north secret1", "own words"),
        ("create ALL secret1", "own words"),
        ("create aDA secret1", "taken"),
        ("create Bob abc", "6 to 256"),
        ("connect Bob secret1", "no character of that name"),
        ("connect Ada secret1", "Wrong password"),
    ] {
        assert_has!(client.ask(line, "What is your name? "), refusal);
    }
}

#[test]
fn a_second_login_takes_over_and_a_lost_link_resumes() {
    let game = Game::market();
    let server = game.serve();
    let mut first = server.create("Ada");
    let mut bob = server.create("Bob");
    let second = server.connect("ADA");
    assert_has!(first.rest(), "logged in as you from elsewhere");
    drop(second);
    bob.expect("Ada has lost the link.");
    assert_has!(bob.run("look"), "Ada is here. (link lost)");
    let _third = server.connect("ada");
    bob.expect("Ada comes back");
}

#[test]
fn a_changed_password_survives_a_kill_and_is_written_nowhere() {
    let game = Game::market().set("log.level=debug");
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.ask("password", "present password: ");
    ada.ask(PASSWORD, "Choose a password: ");
    ada.ask("swordfish", "again: ");
    ada.ask("swordfish", "Your password is changed.");
    ada.run("swordfish");
    let shown = ada.run("history") + &server.log();
    server.kill();
    let files =
        std::fs::read_dir(game.path("data")).unwrap().flat_map(|file| std::fs::read(file.unwrap().path()));
    let written = shown + &String::from_utf8_lossy(&files.flatten().collect::<Vec<_>>());
    assert!(written.contains("$argon2id$") && !written.contains("swordfish") && !written.contains(PASSWORD));

    let server = game.serve();
    let mut client = server.open();
    client.ask(&format!("connect Ada {PASSWORD}"), "Wrong password");
    client.ask("connect Ada swordfish", "Welcome back");
}

#[test]
fn deleting_takes_the_password_and_frees_the_name() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    ada.run("chime");
    ada.ask("delete", "type your password: ");
    ada.ask("guess", "Nothing was deleted.");
    ada.ask("delete", "type your password: ");
    ada.ask(PASSWORD, "The character is deleted.");
    server.kill();
    assert_has!(game.serve().create("Ada").run("score"), "Experience 0");
}

#[test]
fn the_shell_manages_accounts_with_the_server_up_or_down() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.create("Ada");
    assert_has!(ada.run("bans"), "not a command");
    game.shell("account grant Ada admin").unwrap();
    assert_has!(ada.run("bans"), "Nobody is banned");
    let shown: serde_json::Value = serde_json::from_str(&game.shell("account show ada").unwrap()).unwrap();
    assert_eq!((&shown["admin"], &shown["character"]["coins"]), (&true.into(), &1000.into()));
    assert_has!(game.shell("account grant Adda admin").unwrap_err(), "did you mean `ada`?");
    server.create("Bob");
    server.stop();

    game.shell("account revoke Ada admin").unwrap();
    game.shell("account grant Ada builder --pack market").unwrap();
    game.shell("account delete Bob").unwrap();
    let list = game.shell("account list").unwrap();
    assert!(list.ends_with("  builder of market\n") && list.lines().count() == 1, "{list}");
    let reset = game.shell("account password Ada").unwrap();
    let password = reset.split_whitespace().last().unwrap();
    game.serve().open().ask(&format!("connect Ada {password}"), "Welcome back");
}
