//! The folder in format 2, which holds the whole world and not only its characters.

use std::path::PathBuf;

use magesoul_tests::{Game, PASSWORD, assert_has};

use super::{Visit, assert_shows, copy, frozen};

const BACKUP: &str = "data/backups/scheduled-20261231T154701.256Z.db";

fn folder() -> PathBuf {
    frozen("").with_file_name("format-2")
}

fn thawed() -> Game {
    let game = Game::bundled();
    copy(&folder(), &game.path(""));
    game
}

fn the_world(visit: &mut Visit) {
    let vault = "game.room('vault')";
    let of_room =
        format!("{vault}:data('clock').turns, {vault}:beyond('up'):id(), {vault}:door('north').state");
    assert_eq!(visit.evaluate("reliquary", "Keeper", &of_room), "1 town:square open");
    let of_pack = "game.has_flag('chimed'), game.data('ledger').total, game.scores('winders')[1].score";
    assert_eq!(visit.evaluate("reliquary", "Keeper", of_pack), "true 41 12");
    visit.keeper.sees("goto reliquary:vault\r\nread 1", &["The clock is ticking.", "The clock is wound."]);
    visit.keeper.sees("goto reliquary:ossuary\r\ngoto annex:porch", &["An ossuary", "kept outside"]);
    visit.keeper.sees("goto town:quay\r\nbans", &["The quay has been swept.", "203.0.113.9"]);
}

fn the_characters(visit: &mut Visit) {
    let mut ada = visit.log_in("Ada");
    let own = "p:figure('shards'), p:has_mark('ringer'), p:data('log').winds[1], p:quest('vigil'), \
        p:carried('blade')[1]:gives('str')";
    assert_eq!(visit.evaluate("reliquary", "Ada", own), "7 true first done 2");
    ada.sees("alias\r\nfriends", &["gs", "get all", "Bob"]);

    let mut bob = visit.log_in("Bob");
    visit.evaluate("reliquary", "Bob", "p:move_to(game.room('vault'))");
    bob.sees("mail read 1", &["Supper", "Come at six."]);
    bob.sees("clan\r\nhome\r\nmarket mine", &["The Wet Hens", "box room", "finger bone"]);
    bob.client.ask("sshkeys", "Password: ");
    bob.client.ask(PASSWORD, "SHA256:UilpiLhlXkb47ZKIXUFS+03k1xMZtJvjpLtNe80XCHs");

    visit.log_in("Phil").sees("stats", &["35, -12", "Strength 55", "gold 55"]);
    assert_shows(&visit.log_in("Moll").welcome, &["|...@.| +....d|", "Hp 16(16)"]);
    visit.log_in("Wren").sees("stats", &["Red", "Omnis 100"]);
    visit.log_in("Newname").sees("score", &["Newname"]);
}

#[test]
fn everything_goes_on_from_where_it_was() {
    let game = thawed();
    let mut visit = Visit::begin(&game);
    let in_play = "p:foes()[1]:figure('hp'), #p:followers('wisp'), #p:group()";
    assert_eq!(visit.evaluate("reliquary", "Ada", in_play), "59 1 2");
    let mut cyril = visit.server.open();
    cyril.ask(&format!("connect Cyril {PASSWORD}"), "What is the password?");
    cyril.ask("Moss", "Moss opens drawer 4477.");
    the_world(&mut visit);
    the_characters(&mut visit);
    assert_eq!(visit.evaluate("reliquary", "Keeper", "game.room('vault'):cancel('strike')"), "true");
    let mut bob = visit.server.open();
    bob.ask("recover bob", "Recovery code: ");
    bob.ask("RJU7Y-4YNWD-T377J-JMNC7", "Choose a password: ");
    assert_has!(game.shell("trace finger bone").unwrap(), "went from Ada to Bob");
    visit.end();
}

#[test]
fn its_backup_brings_back_the_game_with_its_packs_and_settings() {
    let game = Game::bundled();
    game.shell(&format!("restore {}", folder().join(BACKUP).display())).unwrap();
    assert_has!(game.read("data/magesoul.toml"), "The reliquary");
    let mut visit = Visit::begin(&game);
    the_world(&mut visit);
    the_characters(&mut visit);
    visit.end();
}
