//! A server in German, from the greeting on.

use magesoul_tests::{Game, PASSWORD};

#[test]
fn a_newcomer_plays_in_german_from_the_greeting_on() {
    let game = Game::bundled().set("game.language=de");
    let server = game.serve();
    let mut ada = magesoul_tests::Client::open(server.telnet);
    ada.expect("Wie heißt du?");
    ada.ask("Ada", "(ja/nein)");
    ada.ask("ja", "Wähle ein Passwort:");
    ada.ask(PASSWORD, "Wiederhole das Passwort:");
    ada.ask(PASSWORD, "Screenreader?");
    ada.ask("nein", "Was für ein Mensch bist du?");
    ada.ask("gelehrter", "Ausgänge: Norden");
    ada.ask("norden", "Ausgänge:");
    ada.ask("hilfe nimm", "nimm DING [aus BEHÄLTER]");
    ada.ask("ende", "Du bist gespeichert.");

    let page = server.get("/", "");
    assert!(page.contains("<html lang=\"de\">") && page.contains("Senden") && !page.contains("{{"), "{page}");
    assert!(server.log().contains("character created"), "{}", server.log());
}

#[test]
fn a_language_that_no_pack_has_is_refused_with_those_that_there_are() {
    let refusal = Game::bundled().shell("--listen 127.0.0.1:0 --web off --set game.language=fr").unwrap_err();
    assert!(refusal.contains("`fr`") && refusal.contains("de"), "{refusal}");
}

#[test]
fn a_bundled_pack_is_translated_by_a_small_pack_beside_it() {
    let game = Game::bundled();
    game.shell("translate magesoul fr --out french").unwrap();
    let file = game.read("french/languages/fr.po");
    let source = "msgid \"What is your name? \"\nmsgstr \"";
    // An editor on Windows saves it with a byte order mark and CR LF.
    let file = format!(
        "\u{feff}{}",
        file.replace(source, &format!("{source}Quel est ton nom ? ")).replace('\n', "\r\n")
    );
    game.write("french/languages/fr.po", &file);
    assert!(game.shell("check french").unwrap().contains("more texts have no translation"));

    let server = game.with(&["--pack", "french"]).set("game.language=fr");
    let server = server.serve();
    let mut ada = magesoul_tests::Client::open(server.telnet);
    ada.expect("Quel est ton nom ?");
    ada.ask("Ada", "Nobody here is called Ada yet.");
}
