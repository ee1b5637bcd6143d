//! What a host mends while the game runs: a character, its name, a lost password, and a thing that has gone.

use std::time::Duration;

use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has, number_after, short_or_long};

fn gems(player: &mut Client) -> String {
    let carried = player.run("inventory");
    match carried.rsplit_once("a gem") {
        Some((_, after)) if after.starts_with(" (") => number_after(after, "(").to_string(),
        found => i32::from(found.is_some()).to_string(),
    }
}

/// At `copy.db` Ada had three gems and no experience. Since then she has given one away, and gained some.
fn after_a_gift(game: &Game, server: &Server) -> (Client, Client) {
    let (mut ada, mut bob) = (server.create("Ada"), server.create("Bob"));
    bob.run("save");
    game.shell("backup copy.db").expect("it works while serving");
    ada.run("give gem to bob;give 600 coins to bob;chime;save");
    (ada, bob)
}

#[test]
fn a_character_is_restored_under_the_players_feet_after_a_preview() {
    let game = Game::market();
    let server = game.serve();
    let (mut ada, mut bob) = after_a_gift(&game, &server);
    let preview = game.shell("restore copy.db --character ada --dry-run").unwrap();
    for wanted in
        ["experience: from 1 to 0", "coins: from 400 to 1000", "twice:\n  market:gem, which Bob has"]
    {
        assert_has!(preview, wanted);
    }
    assert_eq!(gems(&mut ada), "2");

    game.shell("restore copy.db --character ada").unwrap();
    assert_has!(ada.rest(), "restored from a backup");
    assert_has!(game.read("data/audit.log"), "Restored Ada from copy.db");
    let mut ada = server.connect("Ada");
    assert_eq!([gems(&mut ada), gems(&mut bob)], ["3", "4"]);
    ada.run("give all gem to bob");
    assert_eq!(
        game.shell("restore copy.db --character ada --dry-run").unwrap().matches("Bob has (4)").count(),
        1
    );
    ada.run("save");
    server.kill();
    assert_eq!(gems(&mut game.serve().connect("Bob")), "7");
}

#[test]
fn a_deleted_character_comes_back_with_its_corpse() {
    let game = Game::market();
    let server = game.serve();
    server.create("Ada").run("perish;save");
    game.shell("backup copy.db").unwrap();
    game.shell("account delete ada").unwrap();
    game.shell("restore copy.db --character ada").unwrap();
    let mut ada = server.connect("Ada");
    ada.run("pray;get all from corpse");
    assert_eq!(gems(&mut ada), "3");
    game.shell("backup later.db").expect("every record can be read");
}

#[test]
fn a_restore_that_is_killed_midway_is_whole_or_not_made() {
    let game = Game::market();
    let mut server = game.serve();
    after_a_gift(&game, &server);
    for round in 0..short_or_long(6, 100) {
        let mut restore = game.command();
        restore.args(["restore", "copy.db", "--character", "ada"]).stderr(std::process::Stdio::null());
        let mut restore = restore.stdout(std::process::Stdio::piped()).spawn().unwrap();
        // The order goes to the server just after this line.
        let lines = std::io::BufRead::lines(std::io::BufReader::new(restore.stdout.as_mut().unwrap()));
        assert!(lines.map_while(Result::ok).any(|line| line.contains("All the data as it was")));
        std::thread::sleep(Duration::from_micros(200 << (round % 8)));
        server.kill();
        _ = (restore.kill(), restore.wait());
        server = game.serve();
        let mut ada = server.connect("Ada");
        let score = ada.run("score");
        match (gems(&mut ada).as_str(), number_after(&score, "Experience ")) {
            ("2", 1) => {}
            ("3", 0) => _ = ada.run("drop gem;chime;save"),
            torn => panic!("round {round}: {torn:?}"),
        }
        assert_eq!(gems(&mut server.connect("Bob")), "4");
    }
    game.shell("backup later.db").expect("every record can be read");
}

#[test]
fn a_new_name_takes_everything_with_it() {
    let game = Game::market();
    let server = game.serve();
    let (mut ada, mut bob, mut cyd) =
        (server.admin(&game, "Ada"), server.admin(&game, "Bob"), server.create("Cyd"));
    bob.run("mail ada Turnips\r\nBuy some.\r\n.");
    cyd.ask("ignore ada;quit", "Come back");
    ada.run("chime;perish;save");
    game.shell("backup copy.db").unwrap();
    for (name, why) in [("bob", "taken"), ("north", "own words"), ("x1", "letters")] {
        assert_has!(game.shell(&format!("account rename ada {name}")).unwrap_err(), why);
    }
    bob.ask("rename ada eve", "Ada is now called Eve.");
    assert_has!(ada.rest(), "now called Eve");
    assert_has!(game.read("data/audit.log"), "rename ada eve");
    server.kill();

    let server = game.serve();
    server.open().ask(&format!("connect ada {PASSWORD}"), "no character of that name");
    let mut eve = server.connect("Eve");
    eve.run("pray;get all from corpse");
    assert_eq!(gems(&mut eve), "3");
    assert_has!(eve.run("mail"), "Turnips");
    assert_has!(eve.run("connections"), "Eve");
    assert_has!(server.connect("Cyd").run("ignore"), "Eve");

    assert_has!(game.shell("restore copy.db --character ada").unwrap_err(), "Ada is now called Eve");
    game.shell("restore copy.db --character eve").unwrap();
    let mut eve = server.connect("Eve");
    eve.run("pray;get all from corpse");
    assert_eq!(gems(&mut eve), "3");
    assert_has!(eve.run("score"), "Eve");
}

#[test]
fn valuable_things_and_large_sums_can_be_followed() {
    let game = Game::market().set("trace.value=1");
    let server = game.serve();
    let (mut ada, mut bob) = (server.admin(&game, "Ada"), server.create("Bob"));
    ada.run("clone town:knife;get knife;put knife in purse;give purse to bob;give 600 coins to bob;give 5 coins to bob");
    bob.run("east;drop all;deposit 900;save");
    let said = game.shell("trace ada knife").unwrap();
    assert_has!(said, "went from Ada to Bob, in market:floor");
    assert_has!(said, "went from Bob to market:annex");
    assert!(!said.contains("gem") && !said.contains("coins"), "{said}");
    assert!(!ada.ask("trace ada coins", "600 coins went from Ada to Bob").contains(" 5 coins went"));
    assert_eq!(game.read("data/audit.log").matches("trace ada").count(), 2);
}

fn code_in(text: &str) -> String {
    let (_, rest) = text.split_once("recovery code is ").expect("a code");
    rest.split('.').next().expect("its end").to_owned()
}

#[test]
fn a_recovery_code_works_once() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.open();
    let first = code_in(&ada.ask(&format!("create Ada {PASSWORD}"), "HP:"));
    ada.ask("recovery", "Password: ");
    let code = code_in(&ada.ask(PASSWORD, "HP:"));
    let tries = |code: &str, outcome: &str| {
        let mut client = server.open();
        client.ask("recover ada", "Recovery code: ");
        client.ask(code, outcome);
        client
    };
    for wrong in ["", &first] {
        tries(wrong, "not this character's recovery code");
    }
    let mut back = tries(&code.to_lowercase().replace('-', " "), "Choose a password: ");
    let next = code_in(&back.ask("turnips99\r\nturnips99", "HP:"));
    tries(&code, "not this character's recovery code");
    tries(&next, "Choose a password: ");
    server.open().ask(&format!("connect ada {PASSWORD}"), "recover Ada");
    server.open().ask("connect ada turnips99", "HP:");
    let audited = game.read("data/audit.log");
    assert_has!(audited, "with a recovery code");
    assert!(!(audited + &server.log()).contains(&code));
}
