//! Editing and reloading packs in a running game.

use magesoul_tests::{Client, Game, Server, assert_has};

const DEN: &str = "# My den.\r\n[rooms.Den]\r\nname = 'A den' # Short.\r\ntext = 'Snug.'\r\nexits.U = { to = 'town:square', back = 'den' }\r\n\r\n\
    # Things.\r\n[items.cup]\r\nname = 'a cup'\r\ntext = 'Chipped.'\r\n";

/// Ada builds the den alone, and stands in it.
fn den() -> (Game, Server, Client) {
    let game = Game::bundled().with(&["--pack", "my den"]);
    game.write("my den/pack.toml", "name = 'den'\ndepends = ['town']\n");
    game.write("my den/den.toml", DEN);
    let server = game.serve();
    let mut ada = server.create("Ada");
    game.shell("account grant Ada builder --pack den").expect("it is granted");
    ada.run("width 500;goto den");
    (game, server, ada)
}

#[test]
fn edits_go_to_the_files_and_keep_their_comments() {
    let (game, _server, mut ada) = den();
    let lines = [
        "edit here name The \"old\" den; [rules]",
        "edit cup value 7",
        "dig down A cellar",
        "create door a trapdoor",
        "edit here exits.down.door trapdoor",
        "link east cellar north",
        "unlink east",
        "create item a wooden spoon",
    ];
    assert!(!ada.run(&lines.join("\r\n")).contains("Nothing is changed"));
    assert_has!(
        ada.run("look"),
        "The \"old\" den; [rules] Snug. Exits: up, down (closed) You see a wooden spoon here."
    );
    let written = game.read("my den/den.toml");
    assert!(
        written.starts_with("# My den.\r\n[rooms.Den]\r\nname = 'The \"old\" den; [rules]' # Short.\r\n"),
        "{written}"
    );
    assert_has!(written, "# Things.\r\n[items.cup]\r\nname = 'a cup'\r\ntext = 'Chipped.'\r\nvalue = 7\r\n");
    assert_has!(game.read("data/audit.log"), "dig down A cellar");
}

#[test]
fn a_broken_edit_changes_nothing() {
    let (game, _server, mut ada) = den();
    assert_has!(ada.run("edit here lihgt 0"), "did you mean `light`?");
    assert_eq!(game.read("my den/den.toml"), DEN);
    game.write("my den/den.toml", &format!("{}script = 'cup'", DEN.replace("Snug", "Roomy")));
    game.write("my den/cup.luau", "--!strict\non.use(function(event)\n    event.who:tel('Slurp.')\nend)");
    let refusal = ada.run("reload");
    assert!(
        refusal.contains("my den/cup.luau:3: error") && refusal.contains("did you mean `tell`?"),
        "{refusal}"
    );
    assert_has!(ada.run("look"), "Snug.");
    game.write("my den/cup.luau", &game.read("my den/cup.luau").replace("tel(", "tell("));
    assert_has!(ada.run("reload"), "Changed: room den:den, item den:cup.");
    assert_has!(ada.run("clone cup;use cup"), "Slurp.");
}

#[test]
fn a_builder_stays_within_their_packs() {
    let (game, _server, mut ada) = den();
    let lines = [
        "edit town:torch value 1",
        "clone town:torch",
        "goto town:quay",
        "build town",
        "build ../../elsewhere",
        "up\r\ndescribe here Mine.",
        "unlink north",
        "purge crier",
    ];
    lines.iter().for_each(|line| {
        assert!(["do not build", "pack's name is"].iter().any(|no| ada.run(line).contains(no)), "{line}")
    });
    assert_has!(ada.run("edit cup script ../../../etc/passwd"), "there is no script");
    assert_has!(ada.run("dig hatch A crawlway"), "den:crawlway");
    assert!(!game.path("data/packs").exists());
    ada.run("eval me:force('quit')");
    assert_has!(game.read("data/audit.log"), "eval me:force('quit')");
}

#[test]
fn a_bundled_pack_is_copied_out_and_a_new_one_begun_in_the_data() {
    let game = Game::bundled();
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    assert_has!(admin.run("goto square\r\ndescribe here Newly paved."), "data/packs/town");
    admin.run("build annex\r\ndig up A balcony");
    server.stop();
    assert_has!(game.read("data/packs/annex/pack.toml"), "depends = [\"town\"]");
    let seen = game.serve().connect("Root").run("look;up");
    assert!(seen.contains("Newly paved.") && seen.contains("A balcony"), "{seen}");
}

#[test]
fn a_reload_reports_removed_ids_that_saves_hold() {
    let (game, server, mut ada) = den();
    let mut bob = server.create("Bob");
    bob.run("skip;den");
    ada.run("clone cup;give cup to bob");
    bob.ask("quit", "saved");
    game.write("my den/den.toml", &DEN.replace("items.cup", "items.mug"));
    assert_has!(ada.run("reload"), "Saves still hold the item den:cup (1).");
    game.write("my den/pack.toml", "name = 'den'\ndepends = ['town']\nrenamed.cup = 'mug'");
    ada.run("reload");
    assert_has!(server.connect("Bob").run("inventory"), "a cup");
}

#[test]
fn check_gives_json_and_a_copied_pack_passes() {
    let game = Game::bundled();
    game.shell("copy drains mine").unwrap();
    assert_has!(game.shell("copy drains mine").unwrap_err(), "left alone");
    assert_has!(game.read("mine/.magesoul/magesoul.d.luau"), "declare class Thing");
    for stray in ["items.toml~", "items.toml.bak", ".items.toml.swp", "#items.toml#"] {
        game.write(&format!("mine/{stray}"), "not [ TOML");
    }
    game.write("mine/more.toml.txt", "");
    game.write("mine/odd.toml", "[rooms.odd]\nname = 'Odd'\ntext = 'x'\nisolated = true\nlihgt = 0");
    let said = game.shell("check mine --json").unwrap_err();
    let report: serde_json::Value = serde_json::from_str(said.lines().next().unwrap()).unwrap();
    assert_eq!((&report["errors"], &report["warnings"]), (&1.into(), &1.into()), "{report}");
    let problem = serde_json::json!({
        "file": "mine/odd.toml", "line": 5, "severity": "error", "source": "lihgt = 0",
        "message": "unknown field `lihgt`; did you mean `light`?", "suggestion": "did you mean `light`?",
    });
    assert_eq!(report["problems"][1], problem);
}
