//! The builder's commands, as typed in a shell.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

/// The exit status, and all that was printed.
fn run(folder: &Path, words: &str, input: &str) -> (i32, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_magesoul"));
    command.current_dir(folder).args(words.split(' '));
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("it runs");
    child.stdin.take().expect("a pipe").write_all(input.as_bytes()).expect("it reads");
    let output = child.wait_with_output().expect("it ends");
    (
        output.status.code().expect("a status"),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}

fn pack(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().expect("a folder");
    std::fs::create_dir_all(folder.path().join("den/tests")).expect("a folder");
    for (name, text) in [("pack.toml", "name = 'den'")].iter().chain(files) {
        std::fs::write(folder.path().join("den").join(name), text).expect("a file");
    }
    folder
}

#[test]
fn play_prints_what_each_player_sees() {
    let script = "@room lab\n@player Ada level=10 stats=10 guild=mages room=lab\nAda> say hi\n@show Ada\n";
    let (status, printed) = run(Path::new("."), "play --seed 3", script);
    assert!(status == 0 && printed.contains("\nAda| You say: hi\n"), "{printed}");
    let shown: serde_json::Value = serde_json::from_str(printed.lines().last().unwrap()).unwrap();
    assert_eq!(shown["max_sp"], 150);
}

#[test]
fn a_failing_test_gives_its_file_and_line() {
    let folder = pack(&[
        ("tests/good.play", "@player Ada\n@expect Ada level=1"),
        ("tests/bad.play", "@player Ada\n@expect Ada level=2"),
    ]);
    let (status, printed) = run(folder.path(), "test den", "");
    assert_eq!(status, 1);
    assert!(printed.contains("den/tests/bad.play:2: expected level=2, but level is 1\n"), "{printed}");
    assert!(printed.contains("1 passed, 1 failed"), "{printed}");
}

#[test]
fn check_and_serve_refuse_bad_content() {
    let folder = pack(&[("a.toml", "[items.cup]\nname = 'a cup'\ntxet = 'Chipped.'")]);
    for command in ["check den", "--pack den"] {
        let (status, printed) = run(folder.path(), command, "");
        assert!(status == 1 && printed.contains("den/a.toml:3: error: unknown field `txet`"), "{printed}");
    }
    assert!(!folder.path().join("data").exists());
}

#[test]
fn the_bundled_packs_pass_with_no_warning() {
    assert_eq!(run(Path::new("."), "check", ""), (0, "errors: 0, warnings: 0\n".into()));
}
