//! Only its owner can read what is in the data folder.

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use magesoul_tests::Game;

fn everything_in(folder: &Path) -> Vec<PathBuf> {
    walkdir::WalkDir::new(folder).into_iter().map(|entry| entry.expect("it is listed").into_path()).collect()
}

fn mode(path: &Path) -> u32 {
    path.symlink_metadata().expect("it is there").permissions().mode() & 0o777
}

fn open_to_all(path: &Path) {
    let mode = if path.is_dir() { 0o755 } else { 0o644 };
    std::fs::set_permissions(path, std::fs::Permissions::from_mode(mode)).expect("it is ours");
}

#[track_caller]
fn assert_private(folder: &Path) {
    let mut open = everything_in(folder);
    open.retain(|path| mode(path) & 0o077 != 0);
    assert!(open.is_empty(), "others can read {open:?}");
}

#[test]
fn all_that_the_server_writes_is_private_and_so_is_what_it_finds() {
    let game = Game::market();
    std::fs::create_dir(game.path("data")).unwrap();
    open_to_all(&game.path("data"));
    let server = game.serve();
    let mut admin = server.admin(&game, "Root");
    admin.run("build annex\r\ndig down A cellar");
    admin.ask("backup", "Backed up");
    game.shell("backup copy.db").unwrap();
    for name in ["magesoul.db-wal", "audit.log", "packs/annex/pack.toml", "backups"] {
        assert!(game.path("data").join(name).exists(), "{name}");
    }
    assert_private(&game.path("data"));
    assert_private(&game.path("copy.db"));
    server.kill();

    everything_in(&game.path("data")).iter().for_each(|path| open_to_all(path));
    let server = game.serve();
    assert_private(&game.path("data"));
    server.stop();

    std::fs::create_dir(game.path("second")).unwrap();
    open_to_all(&game.path("second"));
    game.shell("restore copy.db --data second").unwrap();
    assert_private(&game.path("second"));
}

#[test]
fn what_the_host_keeps_elsewhere_is_left_as_it_is() {
    let game = Game::market().set("backups.folder=shared");
    game.write("mine/pack.toml", "name = 'mine'\n");
    game.write("shared/notes.txt", "Buy turnips.");
    std::fs::create_dir_all(game.path("data/packs")).unwrap();
    std::os::unix::fs::symlink(game.path("mine"), game.path("data/packs/mine")).unwrap();
    let theirs = ["mine", "mine/pack.toml", "shared", "shared/notes.txt"].map(|name| game.path(name));
    theirs.iter().for_each(|path| open_to_all(path));
    game.serve().stop();
    assert_eq!(theirs.map(|path| mode(&path)), [0o755, 0o644, 0o755, 0o644]);
}
