//! The manual's way to copy backups off the machine.

use magesoul_tests::{Game, assert_has};

use crate::programs::{command, recipe};

#[test]
fn a_game_comes_back_from_its_copy_after_a_lost_disk() {
    let game = Game::market();
    let server = game.serve();
    let mut ada = server.admin(&game, "Ada");
    ada.ask("chime;save;backup", "Backed up");
    let line = recipe("rsync").replace("/var/lib/magesoul", "data").replace("USER@HOST:", "");
    assert!(command(&game, "sh -c").arg(line).status().unwrap().success());
    server.kill();
    std::fs::remove_dir_all(game.path("data")).unwrap();

    let copies: Vec<_> = std::fs::read_dir(game.path("magesoul-backups")).unwrap().flatten().collect();
    assert_eq!(copies.len(), 1);
    game.shell(&format!("restore {}", copies[0].path().display())).unwrap();
    assert_has!(game.serve().connect("Ada").run("score"), "Experience 1");
}
