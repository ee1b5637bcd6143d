//! Editing and reloading packs in a running game.

use magesoul_tests::{Client, Game, Server, assert_has, wait_until};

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
    wait_until("it is in the audit log", || game.read("data/audit.log").contains("dig down A cellar"));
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
    wait_until("it is in the audit log", || game.read("data/audit.log").contains("eval me:force('quit')"));
}

#[test]
fn only_an_admin_edits_the_games_own_commands() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = server.create("Ada");
    game.shell("account grant Ada builder").unwrap();
    for line in ["edit commands.magesoul:look runs shutdown", "edit commands.base:cast runs shutdown"] {
        assert_has!(ada.run(line), "Only an admin");
    }
    assert!(!game.path("data/packs").exists());
}

#[test]
fn only_the_edits_of_a_bundled_pack_are_kept_in_the_data() {
    let game = Game::bundled();
    let server = game.serve();
    let mut ada = server.create("Ada");
    game.shell("account grant Ada builder --pack town").unwrap();
    assert_has!(ada.run("width 500;goto square\r\ndescribe here Newly paved."), "data/packs/town");
    let lines = [
        "unlink yard",
        "create monster a grey owl",
        "dig up A balcony",
        "link hatch snug oneway",
        "create door a gate",
        "edit here exits.north.door gate",
    ];
    lines.iter().for_each(|line| assert!(!ada.run(line).contains("Nothing"), "{line}"));
    let written = game.read("data/packs/town/built.toml");
    assert_has!(ada.run("edit here lihgt 0"), "did you mean `light`?");
    assert_has!(ada.run("edit meadows:stile light 0"), "do not build");
    assert_eq!(game.read("data/packs/town/built.toml"), written);
    assert!(
        written.len() < 700 && game.path("data/packs/town").read_dir().unwrap().count() == 2,
        "{written}"
    );
    server.stop();

    assert_has!(game.shell("check data/packs/town").unwrap(), "errors: 0");
    let seen = game.serve().connect("Ada").run("look;up");
    for wanted in ["Newly paved.", "north (closed)", "hatch", "grey owl", "town crier", "A balcony"] {
        assert_has!(seen, wanted);
    }
    assert!(!seen.contains("yard"), "{seen}");
}

#[test]
fn a_new_pack_is_begun_in_the_data() {
    let game = Game::bundled();
    let server = game.serve();
    server.admin(&game, "Root").run("goto square;build annex\r\ndig up A balcony");
    server.stop();
    assert_has!(game.read("data/packs/annex/pack.toml"), "depends = [\"town\"]");
    assert_has!(game.serve().connect("Root").run("up"), "A balcony");
}

#[test]
fn an_outdated_edit_stops_neither_the_server_nor_other_edits() {
    let game = Game::bundled();
    game.write("data/packs/town/pack.toml", "name = 'town'\noverride = true\n");
    game.write(
        "data/packs/town/built.toml",
        "[rooms.'town:gone']\nlight = 0\n\n[rooms.'town:square']\nname = 'Ours'\n",
    );
    let server = game.serve();
    server.await_log("built.toml:1: warning: the edit `rooms.town:gone` is left out");
    assert_has!(
        server.admin(&game, "Root").run("goto square\r\ndescribe here Paved.\r\nlook"),
        "Ours Paved."
    );
    assert_has!(game.read("data/packs/town/built.toml"), "[rooms.'town:gone']");
}

#[test]
fn a_whole_copy_works_and_can_be_reduced_to_its_edits() {
    let game = Game::bundled();
    // The copy is of an earlier version of the pack, which had a slip.
    for folder in ["original", "data/packs/town"] {
        game.shell(&format!("copy town {folder}")).unwrap();
        let file = format!("{folder}/rooms/streets.toml");
        game.write(&file, &game.read(&file).replace("The Great Lantern stands", "The Grate Lantern stands"));
    }
    let server = game.serve();
    server.await_log("is a whole copy of the bundled pack `town`");
    let mut root = server.admin(&game, "Root");
    assert_has!(root.run("width 500;goto square\r\ndig up A balcony"), "magesoul reduce");
    assert_has!(root.run("edit here name Our square\r\nlook"), "Our square The Grate Lantern");

    game.shell("reduce data/packs/town --original original").unwrap();
    assert_has!(root.run("reload\r\nlook"), "Our square The Great Lantern");
    assert_has!(root.run("up"), "A balcony");
    assert_has!(game.read("data/packs/town/.whole-copy/rooms/streets.toml"), "Our square");
    assert_has!(game.shell("reduce data/packs/town --original original").unwrap_err(), "left as it is");
}

#[test]
fn a_byte_that_is_not_utf8_is_reported_at_its_line_in_every_kind_of_file() {
    let files = [
        ("p/pack.toml", "check p"),
        ("p/a.toml", "check p"),
        ("p/a.luau", "check p"),
        ("p/help/a.txt", "check p"),
        ("p/tests/a.play", "test p"),
        ("a.play", "play a.play"),
        ("a.toml", "account list --config a.toml"),
    ];
    for (file, command) in files {
        let game = Game::bundled();
        game.write("p/pack.toml", "name = 'p'");
        game.write(file, "");
        std::fs::write(game.path(file), b"#\r\n#\r\n#\r\n#\r\n# Mab\x92s\r\n").unwrap();
        let said = game.shell(command).unwrap_err();
        assert_has!(
            said,
            &format!("{file}:5: error: the character at column 6 (byte 0x92) is not UTF-8; save")
        );
        assert_eq!(said.matches(": error:").count(), 1, "{said}");
    }
}

#[test]
fn a_long_script_is_not_type_checked_and_a_long_table_is() {
    let game = Game::bundled();
    let rows = |row: fn(u32) -> String| (0..20_000).map(row).collect::<String>();
    game.write("p/pack.toml", "name = 'p'");
    game.write("p/long.luau", &format!("--!strict\nreturn {{\n{}}}", rows(|n| format!("{{ k{n} = 1 }},\n"))));
    game.write("p/a.toml", &format!("[tables.odds]\n{}", rows(|n| format!("k{n} = 1\n"))));
    game.write("p/short.luau", "--!strict\nlocal word: string = tables.odds.k7");
    let said = game.shell("check p").unwrap_err();
    assert_has!(said, "p/long.luau:1: warning: a script of more than 64 KiB is not type-checked");
    assert_has!(said, "p/short.luau:2: error");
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
