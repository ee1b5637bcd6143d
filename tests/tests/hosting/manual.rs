//! Follows the builders' pages block by block, as a reader would.
//!
//! A `console` block has `$ commands` and a `game` block has `> commands`. Their other lines must be among what is
//! shown. Any other block starts with a comment that names a file, and is added to the end of it.

use magesoul_tests::{Client, Game, Server, assert_has};

fn follow(page: &str) {
    let page = std::fs::read_to_string(format!("{}/../docs/{page}", env!("CARGO_MANIFEST_DIR")))
        .expect("it is there");
    let mut game = Game::bundled();
    let (mut playing, mut shown): (Option<(Server, Client)>, _) = (None, String::new());
    for (kind, block) in page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        if !["console", "game"].contains(&kind) {
            let (comment, text) = block.split_once('\n').expect("it names its file");
            let file = comment.trim_start_matches(['#', '-', ' ']);
            game.write(file, &(game.read(file) + text));
            continue;
        }
        let mut has_typed = false;
        for line in block.lines() {
            match (line.strip_prefix("$ magesoul "), line.strip_prefix("> "), &mut playing) {
                (Some(words), ..) if words.starts_with("--") => {
                    game = game.with(&words.split(' ').collect::<Vec<_>>());
                    let server = game.serve();
                    let ada = server.create("Ada");
                    shown = format!("telnet listening on {}", server.telnet);
                    playing = Some((server, ada));
                }
                (Some(words), ..) => {
                    shown = game.shell(words).unwrap_or_else(|said| panic!("{line}: {said}"))
                }
                (_, Some(command), Some((_, ada))) => (shown, has_typed) = (ada.run(command), true),
                (.., Some((_, ada))) if kind == "game" && !has_typed => _ = ada.expect(line),
                _ => assert_has!(shown, line),
            }
        }
    }
    assert!(!shown.is_empty());
}

#[test]
fn the_tutorial_works() {
    follow("building.md");
}

#[test]
fn the_cookbook_works() {
    follow("cookbook.md");
}

#[test]
fn the_examples_of_screens_work() {
    follow("screens.md");
}

#[test]
fn the_examples_of_followers_work() {
    follow("followers.md");
}

#[test]
fn a_game_of_ones_own_works() {
    follow("own-game.md");
}
