//! Starting, signalling and ending the real binary.

use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};

use rustix::process::{Pid, Resource, Rlimit, Signal};

use crate::{Client, PASSWORD, number_after, wait_until};

/// Cheap hashes, and no limits by address, since every client is on loopback.
const FOR_TESTS: [&str; 4] = [
    "passwords.memory_kib=8",
    "limits.per_address=0",
    "limits.logins_per_minute=0",
    "limits.commands_per_second=0",
];

/// While it holds a path, new games run that program, so that the benchmark can compare two.
pub static OTHER_PROGRAM: Mutex<Option<PathBuf>> = Mutex::new(None);

/// The one that cargo has just built beside the tests, in the same profile.
pub fn binary() -> PathBuf {
    if let Some(other) = OTHER_PROGRAM.lock().expect("whole").clone() {
        return other;
    }
    let own = std::env::current_exe().expect("a path");
    let built = own.ancestors().skip(1).map(|folder| folder.join("magesoul")).find(|path| path.is_file());
    built.expect("cargo builds it for the tests of its package")
}

/// A host's folder. The program in it is a link, so that a test can replace it.
pub struct Game {
    folder: tempfile::TempDir,
    arguments: Vec<String>,
}

pub struct Server {
    child: Child,
    log: Arc<Mutex<String>>,
    pub telnet: SocketAddr,
    pub web: SocketAddr,
    pub tls: SocketAddr,
    pub ssh: SocketAddr,
}

impl Game {
    pub fn bundled() -> Game {
        let folder = tempfile::tempdir().expect("a folder");
        std::os::unix::fs::symlink(binary(), folder.path().join("magesoul")).expect("a link");
        let game = Game { folder, arguments: Vec::new() };
        FOR_TESTS.into_iter().fold(game, Game::set)
    }

    /// Everyone starts in one room that has every service.
    pub fn market() -> Game {
        Game::bundled().with(&["--pack", concat!(env!("CARGO_MANIFEST_DIR"), "/packs/market")])
    }

    /// Two rooms and a spell.
    pub fn house() -> Game {
        Game::bundled().with(&["--pack", concat!(env!("CARGO_MANIFEST_DIR"), "/packs/clients")])
    }

    pub fn with_tls(self) -> Game {
        self.renew_certificate();
        self.set("tls.listen=127.0.0.1:0").set("tls.certificate=cert.pem").set("tls.key=key.pem")
    }

    pub fn renew_certificate(&self) {
        let made = rcgen::generate_simple_self_signed(["localhost".into()]).expect("a certificate");
        std::fs::write(self.path("cert.pem"), made.cert.pem()).expect("it is written");
        std::fs::write(self.path("key.pem"), made.signing_key.serialize_pem()).expect("it is written");
    }

    pub fn with(mut self, arguments: &[&str]) -> Game {
        self.arguments.extend(arguments.iter().map(|&word| word.to_owned()));
        self
    }

    /// The server is then given nothing but its addresses.
    pub fn without_arguments(self) -> Game {
        Game { arguments: Vec::new(), ..self }
    }

    pub fn set(self, setting: &str) -> Game {
        self.with(&["--set", setting])
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, text: &str) {
        std::fs::create_dir_all(self.path(name).parent().expect("a folder"))
            .and_then(|()| std::fs::write(self.path(name), text))
            .expect("it is written");
    }

    pub fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.path("data/magesoul.db")).expect("it opens")
    }

    /// It reads without writing, so a killed server's log is left for the next to recover.
    pub fn has_unmerged_commits(&self) -> bool {
        let flags = rusqlite::OpenFlags::SQLITE_OPEN_READ_ONLY;
        let database =
            rusqlite::Connection::open_with_flags(self.path("data/magesoul.db"), flags).expect("it opens");
        database.query_row("SELECT EXISTS (SELECT 1 FROM recent)", [], |row| row.get(0)).expect("it is read")
    }

    /// The database, once its table of records holds all that has been saved.
    pub fn merged_database(&self) -> rusqlite::Connection {
        wait_until("every commit is merged", || !self.has_unmerged_commits());
        self.database()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.path("magesoul"));
        command.current_dir(self.folder.path()).stdin(Stdio::null());
        command
    }

    /// Runs a shell command, and returns what it printed as success or failure.
    pub fn shell(&self, words: &str) -> Result<String, String> {
        let output = self.command().args(words.split(' ')).output().expect("it runs");
        let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(text) } else { Err(text) }
    }

    pub fn serve(&self) -> Server {
        self.serve_as(self.command())
    }

    pub fn serve_as(&self, mut command: Command) -> Server {
        command.args(["--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"]).args(&self.arguments);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().expect("it starts");
        let log = Arc::new(Mutex::new(String::new()));
        let errors = BufReader::new(child.stderr.take().expect("a pipe"));
        let kept = log.clone();
        std::thread::spawn(move || {
            errors
                .lines()
                .map_while(Result::ok)
                .for_each(|line| kept.lock().expect("whole").extend([&line, "\n"]));
        });
        let lines = BufReader::new(child.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
        let unknown = SocketAddr::from(([127, 0, 0, 1], 0));
        let mut server = Server { child, log, telnet: unknown, web: unknown, tls: unknown, ssh: unknown };
        for line in lines {
            match line.split_once(" listening on ").map(|(port, at)| (port, at.parse().expect("an address")))
            {
                Some(("telnet", address)) => server.telnet = address,
                Some(("tls", address)) => server.tls = address,
                Some(("ssh", address)) => server.ssh = address,
                Some(("web", address)) => {
                    server.web = address;
                    return server;
                }
                _ => {}
            }
        }
        panic!("it did not start: {}", server.log())
    }
}

impl Server {
    pub fn open(&self) -> Client {
        let mut client = Client::open(self.telnet);
        client.expect("What is your name? ");
        client
    }

    fn enter(&self, verb: &str, name: &str) -> Client {
        let mut client = self.open();
        client.ask(&format!("{verb} {name} {PASSWORD}"), "HP:");
        client
    }

    pub fn create(&self, name: &str) -> Client {
        self.enter("create", name)
    }

    pub fn connect(&self, name: &str) -> Client {
        self.enter("connect", name)
    }

    pub fn admin(&self, game: &Game, name: &str) -> Client {
        let client = self.create(name);
        game.shell(&format!("account grant {name} admin")).expect("it is granted");
        client
    }

    /// The whole reply, head included. Each of `headers` ends in CR LF.
    pub fn get(&self, path: &str, headers: &str) -> String {
        let mut client = Client::open(self.web);
        client.write(
            format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n{headers}\r\n")
                .as_bytes(),
        );
        client.rest()
    }

    pub fn log(&self) -> String {
        self.log.lock().expect("whole").clone()
    }

    #[track_caller]
    pub fn await_log(&self, wanted: &str) {
        wait_until(&format!("the log has {wanted:?}"), || self.log().contains(wanted));
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn signal(&self, signal: Signal) {
        rustix::process::kill_process(Pid::from_child(&self.child), signal).expect("it is ours");
    }

    /// With no value, as high as it may go.
    pub fn limit(&self, resource: Resource, current: Option<u64>) {
        let maximum = rustix::process::getrlimit(resource).maximum;
        let limit = Rlimit { current: current.or(maximum), maximum };
        rustix::process::prlimit(Some(Pid::from_child(&self.child)), resource, limit).expect("it is ours");
    }

    pub fn memory_kib(&self) -> i64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.id())).expect("it runs");
        number_after(&status.replace([' ', '\t'], ""), "VmRSS:")
    }

    pub fn wait(mut self) -> ExitStatus {
        wait_until("it exits", || self.child.try_wait().expect("it is ours").is_some());
        self.child.wait().expect("it has ended")
    }

    pub fn stop(self) {
        self.signal(Signal::TERM);
        assert!(self.wait().success());
    }

    /// With SIGKILL.
    pub fn kill(self) {
        drop(self);
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = (self.child.kill(), self.child.wait());
        if std::thread::panicking() {
            eprintln!("the server's log:\n{}", self.log());
        }
    }
}
