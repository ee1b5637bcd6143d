//! `magesoul import`, on the small areas in `tests/areas`.

use magesoul_tests::{Game, assert_has};
use serde_json::{Value, json};

pub const AREAS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/areas");
const MILL: &str = include_str!("../../areas/mill.are");
const BARN: &str = include_str!("../../areas/barn.are");

fn with_areas() -> Game {
    let game = Game::bundled();
    std::os::unix::fs::symlink(AREAS, game.path("areas")).expect("it is linked");
    game
}

pub fn import(game: &Game, words: &str) -> Value {
    let said = game.shell(&format!("import {words} --json")).unwrap_or_else(|said| panic!("{said}"));
    serde_json::from_str(said.lines().next().unwrap_or_default()).expect("it is JSON")
}

pub fn counts(report: &Value) -> Value {
    json!(["rooms", "exits", "monsters", "items", "shops"].map(|field| &report[field]))
}

pub fn play(game: &Game, packs: &str, script: &str) {
    game.write("try.play", script);
    game.shell(&format!("play {packs} try.play")).unwrap_or_else(|said| panic!("{said}"));
}

pub fn definitions(game: &Game, pack: &str) -> [String; 4] {
    ["pack", "rooms", "monsters", "items"].map(|file| game.read(&format!("{pack}/{file}.toml")))
}

#[test]
fn a_rom_area_can_be_played_at_once() {
    let game = with_areas();
    assert_eq!(counts(&import(&game, "areas/mill.are --out mill")), json!([4, 8, 5, 6, 1]));
    assert_has!(game.shell("check mill").expect("it passes"), "errors: 0, warnings: 0");
    assert_has!(game.shell("test mill").expect("it passes"), "1 passed");
    let script = "@player Ada level=20 stats=20 coins=1000 room=town:square
        Ada> mill\nAda< A red sign hangs\nAda< | FLOUR |
        Ada> read board\nAda< It says {actor} and `quit`.
        Ada> look up\nAda< Only sky.
        Ada> help mill\nAda< {Figures} are `kept`
        Ada> credits\nAda< The Old Mill, by Magesoul.
        Ada> get all;south;buy loaf\n@expect Ada coins=982
        Ada> kill miller\nAda!< You attack
        Ada> down;drop husk\n@wait 3m\nAda< The sweeper picks up\nAda< slips a hand
        Ada> kill urchin\n@wait 2m\n@expect Ada coins=982
        Ada> up;north;north\nAda< locked
        Ada> unlock door;open door;north;look label\nAda< Fragile
        Ada> unlock chest;open chest;get bag from chest;look in bag\nAda< loa
        @slay Ada rat\n@wait 3m\nAda< devours";
    play(&game, "--pack mill", script);
}

#[test]
fn figures_follow_the_documented_mapping() {
    let game = with_areas();
    import(&game, "areas/mill.are --out mill");
    let [_, rooms, monsters, items] = definitions(&game, "mill");
    assert_has!(rooms, "[rooms.mill_yard] # 100");
    assert_has!(monsters, "name = \"a mill rat\"");
    assert_has!(monsters, "level = 3\ncoins = 4\nflees = 25\nloot = { flail = 50 }");
    assert_has!(items, "value = 60\nwc = 10\ngives = { str = 2 }\nlevel = 6");
}

#[test]
fn what_is_left_out_is_reported_with_its_line() {
    let game = with_areas();
    let json = import(&game, "areas/mill.are --out mill");
    let report = game.read("mill/import-report.txt");
    for (text, why) in [
        ("R 0 100 4", "reset: the exits of room 100 are not shuffled"),
        ("M 100 spec_juggler", "mobile 100: its special procedure spec_juggler"),
        ("D1", "room 100: its exit east leads to room 200"),
    ] {
        let line = MILL.lines().position(|line| line == text).expect("it is there") + 1;
        assert_has!(report, &format!("mill.are:{line}: {why}"));
        assert!(json["skipped"].as_array().expect("a list").iter().any(|note| note["line"] == line));
    }
    assert_eq!(json["scripts"], json!({ "found": 1, "converted": 1 }));
}

#[test]
fn one_circle_file_brings_its_siblings() {
    let game = with_areas();
    assert_eq!(
        counts(&import(&game, "areas/pier/mob/7.mob --out pier --attach church")),
        json!([3, 3, 1, 2, 1])
    );
    assert_has!(game.read("pier/pack.toml"), "reset = \"20m\"");
    let script = "@player Ada level=10 stats=30 coins=50 room=town:church
        Ada> pier\nAda< The Pier\nAda< gulls@bay.example\nAda< The sea goes ~ ~ ~\nAda!< east
        Ada> buy fish\n@expect Ada coins=42
        Ada> down\nAda< barely get away\n@expect Ada room=pier:pier
        Ada> search;search;search;open hatch;east\nAda< #1 net
        Ada> drink pump\nAda< You drink from the pump";
    play(&game, "--pack pier", script);
}

#[test]
fn areas_are_joined_when_imported_together_or_later() {
    let game = with_areas();
    assert_eq!(
        counts(&import(&game, "areas --out world --name farm --entrance 100")),
        json!([8, 12, 7, 9, 2])
    );
    let walk = "Ada> east\nAda< The Barn\nAda< A loaf\nAda> west\nAda< The Mill Yard";
    play(&game, "--pack world", &format!("@player Ada room=town:square\nAda> farm\n{walk}"));

    import(&game, "areas/mill.are --out mill");
    import(&game, "areas/barn.are --out barn --pack mill --attach none");
    assert_has!(game.shell("check barn --pack mill").expect("it passes"), "errors: 0, warnings: 0");
    play(&game, "--pack mill --pack barn", &format!("@player Ada room=old_mill:mill_yard\n{walk}"));
}

#[test]
fn a_folders_list_says_what_is_in_the_world() {
    let game = Game::bundled();
    game.write("world/MILL.ARE", MILL);
    game.write("world/barn.are", BARN);
    game.write("world/area.lst", "mill.are\r\nlost.are\r\n$\r\n");
    assert_eq!(import(&game, "world --out out")["rooms"], 4);
    assert_has!(game.read("out/import-report.txt"), "area.lst:2: lost.are: there is no such area file");
    assert_has!(game.read("out/import-report.txt"), "barn.are:1: the whole file: area.lst does not list it");
}

#[test]
fn files_from_any_editor_give_the_same_pack() {
    let game = Game::bundled();
    for clean in [MILL, BARN] {
        let utf16 = format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let latin1 = clean.chars().map(|c| c as u8).collect();
        let texts = [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\n\r"),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \n"),
            format!("\u{feff}{clean}\u{1a}"),
            format!("From the archive.\n\n{clean}"),
            clean.replace("#$", "").replace("#0\n", "").replace("S\n\n#S", "\n#S"),
        ];
        let saved = texts.map(|text| (text.into_bytes(), "utf-8")).into_iter();
        let packs: Vec<_> = (saved.chain([(utf16, "utf-8"), (latin1, "latin-1")]))
            .map(|(bytes, encoding)| {
                std::fs::write(game.path("area.are"), bytes).expect("it is written");
                import(&game, &format!("area.are --out out --force --encoding {encoding}"));
                definitions(&game, "out")
            })
            .collect();
        packs.iter().for_each(|pack| assert_eq!(*pack, packs[0]));
    }
    let said = game.shell("import area.are --out other").expect_err("Latin-1 is not UTF-8");
    assert_has!(said, "area.are:35: this is not UTF-8 text; name its encoding, as in --encoding latin1");
}

#[test]
fn a_bad_record_costs_only_itself() {
    let game = Game::bundled();
    let odd = MILL.replace("2d6 + 55", "lots").replace("20 0 1d1+399", "99999999999999999999 0 1d5+-1");
    game.write("odd.are", &odd.replace("P 1 101 1 103 2", "P 1 102 1 103"));
    assert_eq!(counts(&import(&game, "odd.are --out odd")), json!([4, 8, 4, 6, 1]));
    let report = game.read("odd/import-report.txt");
    assert_has!(
        report,
        "odd.are:36: mobile 101: it cannot be read: `lots` stands where dice such as 2d6+3 should"
    );
    assert_has!(report, "would hold itself");
}

#[test]
fn a_refusal_names_its_cause_and_writes_nothing() {
    let game = with_areas();
    game.write("fork.are", "#AREA Town~\n\n#MOBDATA\n#$\n");
    game.write("other.are", &format!("#ROOMS\n{}", "#1\nName~\nText~\nVnum 1\n".repeat(300)));
    game.write("notes.are", "Nothing here.");
    for (words, why) in [
        ("fork.are", "fork.are:3: the whole file: `#MOBDATA` is a section of a ROM fork"),
        (
            "other.are",
            "other.are:5: the whole file: room 1 cannot be read: `Vnum` stands where a number should",
        ),
        ("notes.are", "it has no section"),
        ("lost.are", "cannot read lost.are"),
        ("areas/mill.are --attach town:sqare", "did you mean `town:square`?"),
        ("areas/mill.are --entrance 5", "there is no room 5"),
        ("areas/mill.are --name town", "there is a pack `town` already"),
    ] {
        assert_has!(game.shell(&format!("import {words} --out out")).expect_err(words), why);
        assert!(!game.path("out").exists());
    }
}

#[test]
fn a_folder_is_replaced_only_when_asked_and_only_if_it_is_a_pack() {
    let game = with_areas();
    import(&game, "areas/mill.are --out out");
    game.write("out/mine.toml", "# Mine.");
    game.write("letters/mine.txt", "Mine.");
    assert_has!(game.shell("import areas/barn.are --out out").expect_err("it is there"), "add --force");
    assert_has!(
        game.shell("import areas/barn.are --out letters --force").expect_err("no pack"),
        "left alone"
    );
    assert_eq!([game.read("out/mine.toml"), game.read("letters/mine.txt")], ["# Mine.", "Mine."]);
    import(&game, "areas/barn.are --out out --force");
    assert_has!(game.read("out/pack.toml"), "The Barn");
}

#[test]
fn a_world_in_a_folder_called_area_is_named_credited_and_summed_up() {
    let game = Game::bundled();
    let room = |number: usize| format!("#{number}\nA cell~\nBare.\n~\n0 0 0\nD0\n~\n~\n0 -1 9{number}\nS\n");
    for (file, first) in [("keep", 100), ("pit", 200)] {
        let rooms: String = (first..first + 30).map(room).collect();
        let header =
            format!("#AREA\n{file}.are~\nMahn-Tor~\n{{ 5 35}} Chris   The Keep of Mahn-Tor~\n1 999\n");
        game.write(&format!("area/{file}.are"), &format!("{header}\n#ROOMS\n{rooms}#0\n\n#$\n"));
    }
    let refusal = game.shell("import area --out marches --attach lantern").unwrap_err();
    assert_has!(refusal, "(Lantern Square)");
    assert_has!(game.shell("import area --out marches --game").unwrap(), "Made the pack `marches`");
    assert_has!(game.read("marches/pack.toml"), "Mahn-Tor, by Chris.");
    assert_has!(game.read("marches/import-report.txt"), "60 times: its exit north leads to room N");
}
