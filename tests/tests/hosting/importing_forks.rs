//! `magesoul import`, on the SMAUG and ACK!MUD areas in `tests/forks`.

use magesoul_tests::{Game, assert_has};
use serde_json::json;

use crate::importing::{counts, definitions, import, play};

pub const TOWER: &str = include_str!("../../forks/tower.are");
const TOWER_FUSS: &str = include_str!("../../forks/tower_fuss.are");
const ORCHARD: &str = include_str!("../../forks/orchard.are");

/// Imports it as the pack `out`, and returns its counts.
fn import_text(game: &Game, text: &str) -> serde_json::Value {
    game.write("area.are", text);
    counts(&import(game, "area.are --out out --force"))
}

/// Each note is to be at the first line that holds its text.
fn assert_reported(game: &Game, area: &str, notes: &[(&str, &str)]) {
    let report = game.read("out/import-report.txt");
    assert!(!report.contains("cannot be read"), "{report}");
    for (text, note) in notes {
        let line = area.lines().position(|line| line.contains(text)).expect(text) + 1;
        assert_has!(report, &format!("area.are:{line}: {note}"));
    }
}

#[test]
fn a_smaug_area_can_be_played_at_once() {
    let game = Game::bundled();
    assert_eq!(import_text(&game, TOWER), json!([3, 6, 2, 4, 1]));
    assert_has!(game.shell("check out").expect("it passes"), "errors: 0, warnings: 0");
    let [pack, rooms, monsters, items] = definitions(&game, "out");
    assert_has!(pack, "credits = \"The Salt Tower, by Magesoul.\"\nreset = \"12m\"");
    assert_has!(rooms, "A {red}red{/} flag");
    assert_has!(rooms, "warded = true");
    assert_has!(monsters, "level = 6\nhp = 180");
    assert_has!(items, "gives = { chr = 2 }\nlevel = 6");
    assert_has!(items, "hp = 15");
    let script = "@player Ada level=20 stats=30 coins=100 room=salt_tower:salt_yard
        Ada> look\nAda< A red flag flies over Salt & Sons, {actor}.
        Ada> look north\nAda< Through the bars
        Ada> north\n@expect Ada room=salt_tower:salt_yard
        Ada> northeast\nAda< locked
        Ada> get key from bin;unlock gate;open gate;northeast\nAda< The Stair
        Ada> southwest;well\nAda< The Well
        Ada> buy tonic\n@expect Ada coins=76
        Ada> down\n@expect Ada room=salt_tower:well
        Ada> search;search;search;down\nAda< The Stair";
    play(&game, "--pack out", script);
}

#[test]
fn every_version_of_a_smaug_area_gives_the_same_pack() {
    let game = Game::bundled();
    import_text(&game, TOWER);
    let wanted = definitions(&game, "out");
    let spells = "'cure light' 'NONE' 'NONE'\n";
    let first = TOWER.replace("#VERSION 3\n", "").replace(spells, "").replace("5 -1 -1 -1", "5 16 0 0");
    let with_stances = TOWER.replace("0 0 C", "0 0 V").replace("4 0 0 0 0\n", "4 0 0 0 0\n0 0 9 0 0 0\n");
    let (before, rest) = TOWER.split_once("#RESETS").expect("it has resets");
    let after = rest.split_once("\nS\n").expect("they end").1;
    let wiz = format!("#VERSION 1000\n{before}{after}")
        .replace("#VERSION 3\n", "")
        .replace("0 3 0 0 1 1 0\n", "0 3 0 0 0\ncommon elvish~\ncommon~\n")
        .replace(&format!("1 16 0\n{spells}"), &format!("{spells}1 16 0\n"))
        .replace("S\n#501", "R M 0 0 500 1 500\nR G 0 0 503 1\nR O 0 0 502 1 500\nR P 0 0 500 1 502\nS\n#501")
        .replace("> entry", "R M 0 0 501 1 502\nR G 0 0 501 1\n> entry");
    let unclosed = TOWER_FUSS.replace("#ENDROOM", "").replace("#ENDPROG", "").replace("#ENDAREA\n", "");
    for text in [&first, &with_stances, &wiz, &TOWER.replace('\n', "\r\n"), TOWER_FUSS, &unclosed] {
        assert_eq!(import_text(&game, text), json!([3, 6, 2, 4, 1]));
        assert_eq!(definitions(&game, "out"), wanted);
    }
}

#[test]
fn what_a_smaug_area_loses_is_reported_with_its_line() {
    let game = Game::bundled();
    import_text(&game, TOWER);
    let notes = [
        ("#RANGES", "section #RANGES"),
        ("in_file_prog", "mobile 500: its programs in the file warden.prg"),
        ("0 1024 0 3 500", "room 501: its teleport to room 500"),
        ("D5", "room 502: its exit down has flags with no meaning here: climb"),
        ("T 1 2 3", "reset: its trap is not set"),
        ("501 5 0 0 100", "mobile 501: its repair shop"),
    ];
    assert_reported(&game, TOWER, &notes);
    assert_has!(game.read("out/import-report.txt"), "mobile 500: flags with no meaning here: bit 32");

    import_text(&game, TOWER_FUSS);
    let notes = [
        ("Mood", "mobile 500: its `Mood` is not converted"),
        ("RepairData", "mobile 501: its repair shop"),
        ("Stats    3 500", "room 501: its teleport to room 500"),
        ("Reset T", "reset: its trap is not set"),
    ];
    assert_reported(&game, TOWER_FUSS, &notes);
}

#[test]
fn programs_are_read_with_their_owners_and_lines() {
    let game = Game::bundled();
    for area in [TOWER, TOWER_FUSS] {
        import_text(&game, area);
        let owners = [("say Wipe", "mobile 500"), ("It rattles", "object 503"), ("Drip", "room 502")];
        assert_reported(&game, area, &owners);
        assert_has!(game.read("out/unconverted.txt"), "Smaug all_greet 100\nsay Wipe your feet.");
    }
    import_text(&game, ORCHARD);
    assert_has!(game.read("out/unconverted.txt"), "Merc greet 100\nemote buzzes.");
}

#[test]
fn a_bad_smaug_record_costs_only_itself() {
    let game = Game::bundled();
    assert_eq!(import_text(&game, &TOWER.replace("10d9+250", "lots")), json!([3, 6, 1, 4, 1]));
    assert_has!(game.read("out/import-report.txt"), "area.are:21: mobile 500: it cannot be read: `lots`");
    assert_eq!(import_text(&game, &TOWER_FUSS.replace("Vnum     503\n", "")), json!([3, 6, 2, 3, 1]));
    assert_has!(game.read("out/import-report.txt"), "object: it cannot be read: it has no `Vnum`");
}

#[test]
fn a_rom_area_with_a_smaug_section_is_still_roms() {
    let game = Game::bundled();
    let mill = include_str!("../../areas/mill.are").replace("#MOBILES", "#AUTHOR Someone~\n#MOBILES");
    assert_eq!(import_text(&game, &mill), json!([4, 8, 5, 6, 1]));
}

#[test]
fn help_has_the_colour_codes_of_its_world() {
    let game = Game::bundled();
    game.write("world/tower.are", TOWER_FUSS);
    game.write("world/help.are", "#HELPS\n0 SALT~\nIt is &Wwhite&D.\n~\n0 $~\n#$\n");
    import(&game, "world --out out");
    assert_has!(game.read("out/help/salt.txt"), "It is {white}white{/}.");
}

#[test]
fn an_ack_area_can_be_played_in_either_revision() {
    let game = Game::bundled();
    let older = (ORCHARD.replace("Q 16\n", "").replace("9 0 8421376", "9 0 513"))
        .replace("5 0 8421376", "5 0 8193")
        .replace(" 0 0 0 0 0 0\n4", "\n4");
    for area in [ORCHARD, &older] {
        assert_eq!(import_text(&game, area), json!([2, 2, 2, 2, 1]));
        assert_has!(game.shell("check out").expect("it passes"), "errors: 0, warnings: 0");
        let [pack, rooms, monsters, items] = definitions(&game, "out");
        assert_has!(pack, "credits = \"The Orchard, by Magesoul.\"\nreset = \"9m\"");
        assert_has!(rooms, "The apples are {red}ripe{/}. Write to cider@bay.example.");
        assert_has!(monsters, "level = 6\nflees = 25");
        assert_has!(items, "slot = \"shield\"");
        assert_has!(items, "value = 18\nwc = 10\ngives = { wc = 2 }\nlevel = 6");
        let notes = [
            ("U An apple", "the header: its reset message"),
            ("objfun_giggle", "object 701: its special procedure objfun_giggle"),
        ];
        assert_reported(&game, area, &notes);
        let script = "@player Ada level=10 stats=20 coins=50 room=town:square
            Ada> orchard\nAda< A wasp hovers
            Ada> open door;east;buy hook\n@expect Ada coins=14";
        play(&game, "--pack out", script);
    }
}
