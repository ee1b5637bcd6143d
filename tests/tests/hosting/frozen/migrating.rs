//! The first start on the release's data, when it does not get to its end.

use std::process::Stdio;
use std::time::{Duration, Instant};

use magesoul_tests::{Game, PATIENCE, assert_has};

use super::{LASTING, Visit, thawed};

fn contents(database: &rusqlite::Connection) -> (i64, Vec<(String, Vec<u8>)>) {
    let version = database.pragma_query_value(None, "user_version", |row| row.get(0)).expect("it has one");
    let mut all = database.prepare("SELECT * FROM records ORDER BY 1").expect("it has the table");
    let rows = all.query_map([], |row| Ok((row.get(0)?, row.get(1)?))).expect("it is read");
    (version, rows.collect::<Result<_, _>>().expect("they are records"))
}

fn copies(game: &Game) -> Vec<std::path::PathBuf> {
    let files = std::fs::read_dir(game.path("data/backups")).expect("it is there").flatten();
    let is_copy = |name: &str| name.starts_with("before-migration") && name.ends_with(".db");
    files.filter(|file| is_copy(&file.file_name().to_string_lossy())).map(|file| file.path()).collect()
}

fn assert_all_is_there(game: &Game) {
    let mut visit = Visit::begin(game);
    LASTING.iter().for_each(|check| check(&mut visit));
    visit.end();
}

#[test]
fn a_failure_halfway_changes_nothing_and_a_copy_comes_first() {
    let game = thawed();
    let before = contents(&game.database());
    let trap = "CREATE TRIGGER trap AFTER INSERT ON records WHEN NEW.key LIKE 'character/moll/%'
        BEGIN SELECT RAISE(FAIL, 'on purpose'); END";
    game.database().execute_batch(trap).unwrap();
    assert_has!(game.shell("--web off --listen 127.0.0.1:0").unwrap_err(), "on purpose");
    assert!(contents(&game.database()) == before);
    assert!(contents(&rusqlite::Connection::open(&copies(&game)[0]).unwrap()) == before);

    game.database().execute_batch("DROP TRIGGER trap").unwrap();
    assert_all_is_there(&game);
}

#[test]
fn a_kill_in_the_middle_loses_nothing() {
    let game = thawed();
    let before = contents(&game.database());
    // The migration follows the copy. Each kill comes later than the last, until one comes after the commit.
    let mut delay = Duration::ZERO;
    while contents(&game.database()) == before {
        let mut command = game.command();
        command.args(["--web", "off", "--listen", "127.0.0.1:0"]).stdout(Stdio::null()).stderr(Stdio::null());
        let earlier = copies(&game);
        let mut server = command.spawn().unwrap();
        let began = Instant::now();
        while copies(&game).iter().all(|copy| earlier.contains(copy)) && began.elapsed() < PATIENCE {
            std::thread::sleep(Duration::from_micros(200));
        }
        std::thread::sleep(delay);
        server.kill().and_then(|()| server.wait()).unwrap();
        assert!(began.elapsed() < PATIENCE, "no copy was made");
        delay = delay * 2 + Duration::from_millis(5);
    }
    assert!(contents(&game.database()).0 > before.0, "the records changed, and the version did not");
    assert_all_is_there(&game);
}
