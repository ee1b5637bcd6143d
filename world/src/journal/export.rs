//! Writing a recording as a play script, which carries the saved game that it begins from in `@snapshot` lines.

use std::collections::BTreeMap;
use std::fmt::Write as _;
use std::io::{Read, Write};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use magesoul_content::Content;
use magesoul_protocol::text::is_unsafe;
use magesoul_state::Millis;

use super::replay::session_names;
use super::{Entry, Recording};
use crate::play::{Records, Script};
use crate::rules::message::capitalised;
use crate::{Entrance, Input, Rights, SessionId};

const SNAPSHOT_LINE_BYTES: usize = 1000;
const MAX_SNAPSHOT_BYTES: u64 = 1 << 30;

/// A play outlasts the build that wrote it, so this is the plainest form: each key and value after its length.
fn embedded(store: &Records) -> std::io::Result<String> {
    let mut packed = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    for part in store.iter().flat_map(|(key, bytes)| [key.as_bytes(), bytes]) {
        packed.write_all(&(part.len() as u32).to_le_bytes())?;
        packed.write_all(part)?;
    }
    Ok(BASE64_STANDARD.encode(packed.finish()?))
}

pub(crate) fn read_embedded_store(text: &str) -> Option<Records> {
    let packed = BASE64_STANDARD.decode(text).ok()?;
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).take(MAX_SNAPSHOT_BYTES).read_to_end(&mut bytes).ok()?;
    let mut rest = &bytes[..];
    let mut store = Records::new();
    fn part<'a>(rest: &mut &'a [u8]) -> Option<&'a [u8]> {
        let length = u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?);
        rest.split_off(..length as usize)
    }
    while !rest.is_empty() {
        store.insert(str::from_utf8(part(&mut rest)?).ok()?.to_owned(), part(&mut rest)?.to_vec());
    }
    Some(store)
}

struct Writer {
    play: String,
    names: BTreeMap<SessionId, String>,
    /// The time that the play has come to, and that the recording has.
    written_time: Millis,
    time: Millis,
}

impl Writer {
    fn line(&mut self, line: &str) {
        if self.time > self.written_time {
            _ = writeln!(self.play, "@wait {}ms", self.time - self.written_time);
            self.written_time = self.time;
        }
        self.play.extend(line.chars().filter(|&letter| !is_unsafe(letter)).chain(['\n']));
    }

    fn connect(&mut self, name: &str, is_guided: bool, rights: &Rights) {
        self.line(&format!("@connect {name}{}", if is_guided { " guided" } else { "" }));
        if rights.builds_any() {
            self.line(&format!("@set {name} rights={}", if rights.admin { "admin" } else { "builder" }));
        }
    }

    fn typed(&mut self, session: SessionId, text: &str) {
        if let Some(name) = self.names.get(&session).cloned() {
            self.line(&format!("{name}> {text}"));
        }
    }

    fn input(&mut self, input: Input) {
        match input {
            Input::Time(now) => self.time = now,
            Input::Join(session, arrival) => {
                let name = capitalised(&arrival.name);
                self.connect(&name, arrival.entrance == Entrance::New { guided: true }, &arrival.rights);
                self.names.retain(|_, other| *other != name);
                self.names.insert(session, name);
            }
            Input::Disconnect(session) => {
                if let Some(name) = self.names.remove(&session) {
                    self.line(&format!("@drop {name}"));
                }
            }
            // The letters of a line are masked, and the line itself follows them.
            Input::Key(session, key) if super::mask(&key) != key && key != "backspace" => {
                self.typed(session, &key)
            }
            _ => {}
        }
    }
}

impl Recording {
    /// The play fails at any script error that the recording shows, and otherwise expects each player's last words.
    pub fn as_play(&self, content: Arc<Content>) -> Result<String, String> {
        let (world, _) = self.open(content.clone())?;
        let time = world.real_time();
        let mut writer =
            Writer { play: String::new(), names: session_names(&world), written_time: time, time };
        writer.line(&format!("# From a recording: {}", self.cause));
        let store = embedded(&self.first_store()).map_err(|error| error.to_string())?;
        for piece in store.as_bytes().chunks(SNAPSHOT_LINE_BYTES) {
            writer.line(&format!("@snapshot {}", String::from_utf8_lossy(piece)));
        }
        writer.line("@snapshot");
        writer.line(&format!("@pvp {}", format!("{:?}", world.pvp).to_lowercase()));
        for (name, &id) in world.online.iter().filter(|&(_, &id)| world.is_linked(id)) {
            writer.connect(&capitalised(name), false, &world.clients[id].rights);
        }
        for segment in &self.segments {
            let lines: BTreeMap<u64, String> = segment.lines.read().collect();
            let mut heard = 0;
            let mut entries = segment.entries.read().peekable();
            while let Some(entry) = entries.next() {
                match entry {
                    Entry::Input(Input::Key(..))
                        if matches!(entries.peek(), Some(Entry::LineAtScreen(_))) => {}
                    Entry::Line(session) | Entry::LineAtScreen(session) => {
                        heard += 1;
                        writer.typed(session, lines.get(&heard).map_or("", String::as_str));
                    }
                    Entry::Input(input) => writer.input(input),
                    _ => {}
                }
            }
        }
        writer.line("");
        let play = writer.play;
        Ok(play.clone() + &expectations(content, &play))
    }
}

/// A line for what each player last saw, or if the play fails for what they must not see.
fn expectations(content: Arc<Content>, play: &str) -> String {
    let Ok(mut script) = Script::new(content, 1) else { return String::new() };
    let mut last_seen = BTreeMap::new();
    let mut has_failed = false;
    for line in play.lines() {
        let mut note = |shown: &str| {
            if let Some((name, text)) = shown.split_once("| ") {
                last_seen.insert(name.to_owned(), text.trim().to_owned());
            }
        };
        has_failed |= script.step(line, &mut note).is_err();
    }
    let expectation = |(name, text): (&String, &String)| match has_failed {
        false if !text.is_empty() && script.stage.seen(name).contains(text) => format!("{name}< {text}\n"),
        _ => format!("{name}!< Something went wrong\n"),
    };
    last_seen.iter().map(expectation).collect()
}
