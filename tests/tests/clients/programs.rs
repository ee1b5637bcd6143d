//! Running other programs beside the server. One that is not installed fails its test.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::os::fd::OwnedFd;
use std::process::{Child, Command};

use magesoul_tests::{Client, Game, wait_until};

pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

pub fn command(game: &Game, words: &str) -> Command {
    let mut words = words.split(' ');
    let mut command = Command::new(words.next().expect("a program"));
    // Debian keeps TinTin++ among the games, and servers apart.
    let path = format!("{}:/usr/games:/usr/sbin", std::env::var("PATH").unwrap_or_default());
    command.args(words).current_dir(game.path("")).env("HOME", game.path("")).env("PATH", path);
    command.env("TERM", "xterm").env("LANG", "C.UTF-8");
    command
}

/// Returns the program's keyboard and screen.
pub fn start(game: &Game, words: &str) -> (Running, Client) {
    let pair = TcpListener::bind("127.0.0.1:0").expect("a port");
    let theirs = TcpStream::connect(pair.local_addr().expect("an address")).expect("it listens");
    let end = || OwnedFd::from(theirs.try_clone().expect("it is open"));
    let child = command(game, words).stdin(end()).stdout(end()).spawn();
    (
        Running(child.unwrap_or_else(|error| panic!("cannot run `{words}`: {error}"))),
        Client::over(pair.accept().expect("a peer").0),
    )
}

/// A program in a terminal of its own.
pub struct Tmux<'a> {
    game: &'a Game,
    _server: Running,
}

impl<'a> Tmux<'a> {
    pub fn start(game: &'a Game, rows: u16, program: &str) -> Tmux<'a> {
        let server = command(game, "tmux -S screen.sock -D").spawn().expect("tmux is installed");
        let tmux = Tmux { game, _server: Running(server) };
        wait_until("tmux listens", || game.path("screen.sock").exists());
        tmux.run(&format!("new -d -x 80 -y {rows} {program}"));
        tmux
    }

    pub fn run(&self, words: &str) -> String {
        let output = command(self.game, &format!("tmux -S screen.sock {words}")).output();
        String::from_utf8(output.expect("tmux is installed").stdout).expect("it is text")
    }

    /// Waits for some text, and returns the whole screen.
    pub fn shows(&self, cue: &str) -> String {
        wait_until(&format!("the screen has {cue:?}"), || self.run("capture-pane -p").contains(cue));
        self.run("capture-pane -p")
    }

    pub fn type_line(&self, line: &str) {
        self.run(&format!("send-keys {} Enter", line.replace(' ', " Space ")));
    }
}

/// For a program that cannot be told to choose its own.
pub fn free_address() -> SocketAddr {
    TcpListener::bind("127.0.0.1:0").and_then(|listener| listener.local_addr()).expect("a port")
}

pub fn start_server(game: &Game, words: &str, address: SocketAddr) -> Running {
    let running = command(game, words).stdout(std::process::Stdio::null()).spawn().map(Running);
    let running = running.unwrap_or_else(|error| panic!("cannot run `{words}`: {error}"));
    wait_until("it listens", || TcpStream::connect(address).is_ok());
    running
}

/// The block of code in the hosts' manual that has these words.
pub fn recipe(words: &str) -> String {
    let manual = concat!(
        include_str!("../../../docs/hosts/encryption.md"),
        include_str!("../../../docs/hosts/backups.md")
    );
    let block = manual.split("```").skip(1).step_by(2).find(|block| block.contains(words));
    block.and_then(|block| block.split_once('\n')).expect("the manual has it").1.to_owned()
}
