//! SSH, with OpenSSH's own programs.

use std::os::unix::fs::PermissionsExt;

use magesoul_tests::{Game, PASSWORD, Server, assert_has, wait_until};

use crate::programs::{Tmux, command, start};
use crate::telnet::{VISIT, enter_the_mazes};

const OPTIONS: &str = "-F /dev/null -o StrictHostKeyChecking=accept-new -o UserKnownHostsFile=known \
    -o HostKeyAlias=game -o IdentityAgent=none -o IdentitiesOnly=yes -o IdentityFile=id -o LogLevel=INFO";

fn with_ssh(game: Game) -> Game {
    game.with(&["--ssh", "127.0.0.1:0"])
}

fn ssh(server: &Server, words: &str) -> String {
    format!("ssh {OPTIONS} -o Port={} {words}", server.ssh.port())
}

/// Returns its public half.
fn make_key(game: &Game, kind: &str) -> String {
    _ = std::fs::remove_file(game.path("id"));
    assert!(
        command(game, &format!("ssh-keygen -q -t {kind} -f id -N"))
            .arg("")
            .status()
            .expect("it runs")
            .success()
    );
    game.read("id.pub").trim().to_owned()
}

/// All that a program prints, if it fails.
fn refusal(game: &Game, words: &str) -> String {
    let output = command(game, words).stdin(std::process::Stdio::null()).output().expect("it runs");
    assert!(!output.status.success(), "`{words}` worked");
    String::from_utf8_lossy(&output.stderr).into_owned()
}

#[test]
fn a_terminal_has_hidden_passwords_editing_history_and_its_own_width() {
    let game = with_ssh(Game::house());
    let server = game.serve();
    let tmux = Tmux::start(&game, 100, &ssh(&server, "anyone@127.0.0.1"));
    for (cue, line) in &VISIT[..6] {
        assert!(!tmux.shows(cue).contains(PASSWORD));
        tmux.type_line(line);
    }
    assert_has!(tmux.shows("café"), "Welcome to the house.");
    tmux.run("send-keys ay Space héllp BSpace o Space wrong C-w Home s End there");
    let mut bob = server.create("Bob");
    let interrupted = tmux.shows("Bob");
    assert!(interrupted.trim_end().ends_with("> say héllo there"), "{interrupted}");
    tmux.run("send-keys Enter");
    bob.expect("héllo there");
    tmux.run("send-keys Up Left Left Left Left DC Enter");
    bob.expect("héllo tere");

    tmux.run("resize-window -x 24");
    wait_until("the text is wrapped anew", || {
        tmux.type_line("look");
        tmux.shows("HP").contains("A café sign swings by\nthe door.")
    });
    tmux.run("send-keys C-d");
    server.await_log("link lost");
}

#[test]
fn a_screen_takes_single_keys() {
    let game = with_ssh(Game::bundled());
    let server = game.serve();
    let tmux = enter_the_mazes(&game, &server, &ssh(&server, "anyone@127.0.0.1"));
    tmux.run("send-keys l Right");
    tmux.shows("|............@........|");
    tmux.run("send-keys S");
    tmux.shows("The ruins");
    tmux.run("send-keys Up");
    tmux.type_line("look slate");
    assert!(!tmux.shows("THE MAZES OF MENACE").contains("What?"));
}

#[test]
fn a_registered_key_logs_in_until_it_is_removed_or_banned() {
    let game = with_ssh(Game::house());
    let server = game.serve();
    let mut root = server.admin(&game, "Root");
    server.create("Ada");
    let change_keys = |answer: &str, outcome: &str| {
        let mut ada = server.connect("Ada");
        ada.ask("sshkeys", "Password: ");
        ada.ask(PASSWORD, "Paste a public key");
        ada.ask(answer, outcome);
    };
    let visit = |user: &str| {
        let mut ssh = command(&game, "sh -c");
        ssh.arg(format!("echo quit | {}", self::ssh(&server, &format!("-T {user}@127.0.0.1"))));
        String::from_utf8_lossy(&ssh.output().expect("it runs").stdout).into_owned()
    };
    change_keys("my key", "That is not a public key.");
    for kind in ["rsa", "ecdsa", "ed25519"] {
        let key = make_key(&game, kind);
        assert_has!(visit("ada"), "What is your name?");
        change_keys(&key, "Your SSH keys are changed.");
        assert_has!(visit("ada"), "The porch");
    }
    assert_has!(visit("root"), "What is your name?");
    root.ask("ban ada 1h", "banned");
    assert_has!(visit("ada"), "banned");
    root.ask("unban ada", "no longer");
    change_keys("3", "Your SSH keys are changed.");
    assert_has!(visit("ada"), "What is your name?");
}

#[test]
fn nothing_but_the_game_is_offered() {
    let game = with_ssh(Game::house());
    let server = game.serve();
    assert_has!(refusal(&game, &ssh(&server, "ada@127.0.0.1 id")), "exec request failed");
    assert_has!(refusal(&game, &ssh(&server, "-s ada@127.0.0.1 sftp")), "subsystem request failed");
    assert_has!(refusal(&game, &ssh(&server, &format!("-W {} ada@127.0.0.1", server.web))), "open failed");
    let backwards = format!("-o ExitOnForwardFailure=yes -N -R 127.0.0.1:45999:{} ada@127.0.0.1", server.web);
    assert_has!(refusal(&game, &ssh(&server, &backwards)), "forwarding failed");
}

#[test]
fn the_limit_on_an_address_counts_ssh_too() {
    let game = with_ssh(Game::house()).set("limits.per_address=1");
    let server = game.serve();
    let _telnet = server.open();
    assert_has!(refusal(&game, &ssh(&server, "ada@127.0.0.1")), "Connection");
}

#[test]
fn the_host_key_is_private_and_outlasts_a_restart_and_a_lost_disk() {
    let game = with_ssh(Game::house());
    let greets = |server: &Server| {
        let (ssh, mut screen) = start(&game, &ssh(server, "-T ada@127.0.0.1"));
        screen.expect("What is your name?");
        (ssh, screen)
    };
    let server = game.serve();
    assert_eq!(game.path("data/ssh_host_key").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    let (_ssh, mut screen) = greets(&server);
    screen.ask(&format!("create Ada {PASSWORD}"), "HP:");
    game.shell("restart").unwrap();
    screen.expect("again");
    greets(&server);
    game.shell("backup copy.db").unwrap();
    server.stop();
    std::fs::remove_dir_all(game.path("data")).unwrap();
    game.shell("restore copy.db").unwrap();
    greets(&game.serve());
}
