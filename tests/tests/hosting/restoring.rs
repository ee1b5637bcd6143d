//! All that a backup brings back: a whole game on an empty machine, or all that is one character's.

use magesoul_tests::{Client, Game, PASSWORD, assert_has};

const VAULT: &str = "[rooms.vault]\nname = 'The vault'\ntext = 'Cold.'\nrealm = 'vault'\n\
    exits.up = { to = 'market:floor', back = 'down' }\n[realms.vault]\nname = 'the Vault'\nscript = 'realm'\n";
/// Each visit is counted on the sheet, and in a volume.
const COUNTER: &str = "on.arrive(function(event)
    local player = event.self
    local sheet = player:sheet() or player:new_sheet()
    sheet.visits += 1
    local diary = player:volume('diary') or { visits = 0 }
    diary.visits += 1
    player:set_volume('diary', diary)
    player:set_volume(`page{sheet.visits}`, { 1 })
    player:tell(`Visit {sheet.visits} and {diary.visits}.`)
end)";

fn with_a_realm() -> Game {
    let game = Game::market().with(&["--pack", "vault"]);
    game.write("vault/pack.toml", "name = 'vault'\ndepends = ['market']\n");
    game.write("vault/vault.toml", &format!("{VAULT}sheet = {{ visits = 0 }}\n"));
    game.write("vault/realm.luau", COUNTER);
    game
}

fn write_to_ada(writer: &mut Client, subject: &str) {
    writer.ask(&format!("mail ada {subject}\r\nCome at six.\r\n."), "It is sent.");
}

fn keys_of_ada(game: &Game) -> Vec<String> {
    let database = game.merged_database();
    let mut query = database.prepare("SELECT key FROM records WHERE key LIKE '%/ada%'").expect("it is SQL");
    let keys: Vec<String> =
        query.query_map([], |row| row.get(0)).and_then(Iterator::collect).expect("it is read");
    // A restored item has a new id.
    keys.iter().map(|key| key.split("/entity/").next().unwrap_or(key).to_owned()).collect()
}

#[test]
fn a_deleted_character_returns_with_sheets_volumes_mail_and_corpse() {
    let game = with_a_realm();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    write_to_ada(&mut bob, "Supper");
    assert_has!(ada.run("down;up"), "Visit 1 and 1.");
    ada.run("perish");
    ada.ask("quit", "saved");
    game.shell("backup copy.db").unwrap();
    let keys = keys_of_ada(&game);
    game.shell("account delete Ada").unwrap();
    assert!(!bob.run("drop gem;look").contains("corpse"));
    server.stop();
    assert_eq!(keys_of_ada(&game), [""; 0]);

    game.shell("restore copy.db --character Ada").unwrap();
    assert_eq!(keys_of_ada(&game), keys);
    let server = game.serve();
    let mut ada = server.connect("Ada");
    assert_has!(ada.run("pray;look"), "a gem");
    assert_has!(ada.run("get all from corpse;inventory"), "purse");
    assert_has!(ada.run("mail"), "Supper");
    assert_has!(ada.run("down"), "Visit 2 and 2.");
}

#[test]
fn a_living_character_loses_what_came_later_but_its_mail() {
    let game = with_a_realm();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    write_to_ada(&mut bob, "Supper");
    ada.run("down;up;save");
    game.shell("backup copy.db").unwrap();
    let keys = keys_of_ada(&game);
    write_to_ada(&mut bob, "Breakfast");
    assert_has!(ada.run("down;up;perish;look"), "corpse");
    server.stop();

    game.shell("restore copy.db --character Ada").unwrap();
    assert_eq!(keys_of_ada(&game), keys);
    let server = game.serve();
    let mut ada = server.connect("Ada");
    assert!(!ada.run("look").contains("corpse"));
    let mail = ada.run("mail");
    assert_eq!(["Supper", "Breakfast"].map(|subject| mail.matches(subject).count()), [1, 1]);
    assert_has!(ada.run("down"), "Visit 2 and 2.");
}

#[test]
fn a_character_is_not_handed_to_a_stranger_who_has_taken_its_name() {
    let game = Game::market();
    let server = game.serve();
    server.create("Ada").run("chime;save");
    game.shell("backup copy.db").unwrap();
    game.shell("account delete Ada").unwrap();
    server.open().ask("create Ada stranger", "HP:");
    server.stop();
    assert_has!(game.shell("restore copy.db --character ada").unwrap_err(), "magesoul account delete Ada");
    let shown: serde_json::Value = serde_json::from_str(&game.shell("account show Ada").unwrap()).unwrap();
    assert_eq!(shown["character"]["xp"], 0);

    game.shell("account delete Ada").unwrap();
    game.shell("restore copy.db --character ada").unwrap();
    let server = game.serve();
    server.open().ask("connect Ada stranger", "Wrong password");
    assert_has!(server.connect("Ada").run("score"), "Experience 1,");
}

#[test]
fn one_backup_restores_the_whole_game_on_an_empty_machine() {
    let game = with_a_realm().with(&["--config", "etc/mud.toml"]).set("limits.players=1");
    game.write("etc/mud.toml", "# My game.\ndata = '../saves'\n[log]\nformat = 'json'\n");
    let server = game.serve();
    let mut admin = server.create("Root");
    game.shell("account grant Root admin --data saves").unwrap();
    admin.run("goto town:quay\r\nbuild annex\r\ndig down A wine cellar");
    admin.ask("save\r\nbackup", "Backed up");
    game.shell("backup copy.db --data saves").unwrap();
    server.stop();
    let scheduled = std::fs::read_dir(game.path("saves/backups")).unwrap().next().unwrap().unwrap().path();
    let backups = [game.path("copy.db"), scheduled].map(|path| std::fs::read(path).unwrap());
    drop(game);

    for backup in backups {
        let machine = Game::bundled().without_arguments();
        std::fs::write(machine.path("copy.db"), backup).unwrap();
        assert_has!(machine.shell("restore copy.db").unwrap(), "read its settings from data/magesoul.toml");
        assert_has!(machine.read("data/magesoul.toml"), "[log]\nformat = 'json'");
        assert_has!(machine.read("data/magesoul.toml"), "\"restored-packs/vault\"");
        let server = machine.serve();
        let mut admin = server.connect("Root");
        assert_has!(admin.run("goto town:quay\r\ndown"), "A wine cellar");
        assert_has!(admin.run("goto market:floor\r\ndown"), "Visit 1 and 1.");
        server.open().ask(&format!("create Bob {PASSWORD}"), "The game is full");
        assert!(server.log().starts_with('{'));
    }
}

#[test]
fn a_restore_names_the_files_that_the_server_will_not_start_without() {
    let game = Game::bundled();
    game.renew_certificate();
    game.write("magesoul.toml", "[tls]\nlisten = '127.0.0.1:0'\ncertificate = 'cert.pem'\nkey = 'key.pem'\n");
    game.serve().stop();
    game.shell("backup copy.db").unwrap();
    let machine = Game::bundled().without_arguments();
    let said = machine.shell(&format!("restore {}", game.path("copy.db").display())).unwrap();
    for (setting, file) in [("tls.certificate", "cert.pem"), ("tls.key", "key.pem")] {
        assert_has!(said, &format!("put the file for `{setting}` at data/{file}"));
        std::fs::copy(game.path(file), machine.path("data").join(file)).unwrap();
    }
    assert_ne!(machine.serve().tls.port(), 0);
}

#[test]
fn a_restore_in_place_keeps_the_packs_that_it_replaces_and_the_hosts_settings() {
    let game = Game::market();
    game.write("magesoul.toml", "listing.name = 'Then'\n");
    game.write("data/packs/annex/pack.toml", "name = 'annex'\n");
    game.write("data/packs/annex/NOTES", "Then");
    game.serve().stop();
    game.shell("backup copy.db").unwrap();
    game.write("magesoul.toml", "listing.name = 'Now'\n");
    game.write("data/packs/annex/NOTES", "Now");
    let said = game.shell("restore copy.db").unwrap();
    let replaced = said.split_whitespace().last().unwrap().trim_end_matches('.');
    assert_eq!(game.read("data/packs/annex/NOTES"), "Then");
    assert_eq!(game.read(&format!("{replaced}/packs/annex/NOTES")), "Now");
    assert_has!(game.read("magesoul.toml"), "Now");
    assert_has!(game.read("data/restored-settings.toml"), "Then");
}

#[test]
fn a_backup_of_the_database_alone_leaves_the_packs() {
    let game = Game::market();
    game.write("data/packs/annex/pack.toml", "name = 'annex'\n");
    let server = game.serve();
    server.create("Ada").run("chime;save");
    // This is how release 0.1.0 made its backups.
    game.database().execute("VACUUM INTO ?1", [game.path("old.db").to_str()]).unwrap();
    game.shell("account delete Ada").unwrap();
    server.stop();
    assert_has!(game.shell("restore old.db").unwrap(), "holds no packs or settings");
    assert!(game.path("data/packs/annex/pack.toml").exists());
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 1,");
}

#[test]
fn a_backup_cannot_write_outside_its_places() {
    let game = Game::market();
    game.serve().stop();
    game.shell("backup copy.db").unwrap();
    let before = std::fs::read(game.path("data/magesoul.db")).unwrap();
    let absolute = game.path("escaped").display().to_string();
    for name in
        [&absolute, "../../../escaped", "packs/../../../../escaped", "packs", "packs/", "audit.log", ""]
    {
        std::fs::copy(game.path("copy.db"), game.path("odd.db")).unwrap();
        let odd = rusqlite::Connection::open(game.path("odd.db")).unwrap();
        odd.execute("INSERT INTO files VALUES (?1, x'00')", [name]).unwrap();
        assert_has!(game.shell("restore odd.db").unwrap_err(), "nothing was restored");
        assert!(!game.path("escaped").exists());
    }
    assert!(std::fs::read(game.path("data/magesoul.db")).unwrap() == before);
}
