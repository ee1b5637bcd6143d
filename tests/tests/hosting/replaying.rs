//! What goes wrong in a running server leaves a recording, which `magesoul replay` runs with no server.

use std::os::unix::fs::PermissionsExt;

use magesoul_tests::{Game, PASSWORD, assert_has, number_after, wait_until};

const ROPE: &str = r#"on.verb("pull", function(event)
    local pulls = event.self:data("rope", { pulls = 0 })
    pulls.pulls += 1
    event.who:tell(`Pull {pulls.pulls}, roll {random(1000000)}.`)
    assert(pulls.pulls < 3, "the rope breaks")
end)"#;

fn belfry() -> Game {
    let game = Game::bundled().with(&["--pack", "belfry"]);
    game.write("belfry/pack.toml", "name = 'belfry'\ndepends = ['town']");
    game.write(
        "belfry/belfry.toml",
        "[start]\ngreeting = 'Hello.'\nroom = 'loft'\nhome = 'loft'\nchurch = 'loft'\n\
         [rooms.loft]\nname = 'The loft'\ntext = 'A rope hangs.'\nscript = 'rope'\n\
         services = ['post', 'church']\nexits.down = 'town:square'",
    );
    game.write("belfry/rope.luau", ROPE);
    game
}

/// The path of the one recording of this kind, once it is written.
fn recording(game: &Game, kind: &str) -> String {
    let find = || {
        let files = std::fs::read_dir(game.path("data/recordings")).into_iter().flatten().flatten();
        files.map(|file| file.file_name().to_string_lossy().into_owned()).find(|name| name.starts_with(kind))
    };
    wait_until("there is a recording", || find().is_some());
    format!("data/recordings/{}", find().expect("it is there"))
}

#[test]
fn a_script_error_replays_and_becomes_a_test_that_passes_once_it_is_mended() {
    let game = belfry();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let seen = ada.run("pull;pull");
    let second_pull = format!("Pull 2, roll {}.", number_after(&seen, "Pull 2, roll "));
    assert!(!ada.ask("pull", "Something went wrong").contains("Pull 3"));
    let file = recording(&game, "error");
    server.stop();

    assert_eq!(std::fs::metadata(game.path(&file)).unwrap().permissions().mode() & 0o077, 0);
    let shown = game.shell(&format!("replay {file} --pack belfry")).unwrap();
    assert_has!(shown, format!("Ada| {second_pull}"));
    assert_has!(shown, "rope.luau:5");

    std::fs::create_dir(game.path("belfry/tests")).unwrap();
    game.shell(&format!("replay {file} --pack belfry --play belfry/tests/rope.play")).unwrap();
    assert_has!(game.shell("test belfry").unwrap_err(), "the rope breaks");
    game.write("belfry/rope.luau", &ROPE.replace("< 3", "< 4"));
    game.shell("test belfry").unwrap();
}

#[test]
fn a_bug_report_leaves_a_recording_with_nothing_private() {
    let game = belfry();
    let server = game.serve();
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    ada.run("tell bob hush-a;");
    ada.run("mail bob hush-b\r\nhush-c\r\n.");
    bob.run("mail 1\r\nsay out loud");
    bob.ask("password", "present password: ");
    bob.ask(PASSWORD, "password: ");
    bob.ask("hush-d-hush-d", ": ");
    bob.ask("hush-d-hush-d", "HP:");
    bob.run("bug the rope is too short");
    let file = recording(&game, "bug");

    let shown = game.shell(&format!("replay {file} --pack belfry")).unwrap();
    assert_has!(shown, "Ada| Bob says: out loud");
    assert_has!(shown, "the rope is too short");
    assert!(!shown.contains("hush") && !shown.contains(PASSWORD), "{shown}");
    assert_has!(game.shell(&format!("replay {file}")).unwrap_or_else(|text| text), "missing: belfry");
}

/// Only a debug build has the switch that injects one.
#[cfg(debug_assertions)]
#[test]
fn a_panic_leaves_a_recording_of_what_led_to_it() {
    let game = belfry();
    let mut command = game.command();
    command.env("MAGESOUL_TEST_PANIC_AFTER", "say now");
    let server = game.serve_as(command);
    let mut ada = server.create("Ada");
    ada.run("pull");
    ada.ask("say now", "The world stumbled");
    let shown = game.shell(&format!("replay {} --pack belfry", recording(&game, "panic"))).unwrap();
    assert_has!(shown, "Ada| Pull 1");
    assert_has!(shown, "Ada> say now");
}

#[test]
fn a_file_that_is_no_whole_recording_is_refused() {
    let game = belfry();
    let server = game.serve();
    server.create("Ada").run("bug it is dark");
    let whole = std::fs::read(game.path(recording(&game, "bug"))).unwrap();
    for bytes in [&whole[..whole.len() / 2], b"Ada> look\n", b""] {
        std::fs::write(game.path("part"), bytes).unwrap();
        assert_has!(game.shell("replay part --pack belfry").unwrap_err(), "cannot read part");
    }
}
