//! Playing a draft in private. Each try-out is a play script on a world of its own, which no player or save is in.

use std::collections::HashMap;
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use magesoul_content::Content;
use magesoul_world::play::{self, Script};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, oneshot};

use super::{Answer, Call, Studio, locked, no_answer, parsed, refusal};
use crate::host::world_thread;
use crate::workshop::NICENESS;

const PLAYER: &str = "Ada";
const MOST_AT_ONCE: usize = 8;
const IDLE_TIME: Duration = Duration::from_secs(15 * 60);
/// The builder's last try-out may still be ending.
const ROOM_PATIENCE: Duration = Duration::from_secs(3);
const MOST_WAIT_SECONDS: u32 = 600;
const MOST_LINES: usize = 20_000;
const COINS_A_LEVEL: u32 = 100;

type Turn = (Move, oneshot::Sender<Value>);

pub(super) struct Tryouts {
    /// By their builder, with the pack.
    running: Mutex<HashMap<String, (String, Sender<Turn>)>>,
    room: Arc<Semaphore>,
}

#[derive(Deserialize)]
struct Opening {
    room: String,
    level: u16,
    guild: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Move {
    Type(String),
    Wait(u32),
    /// Asks for all that has been played, as a test.
    Script,
}

struct Tryout {
    script: Script,
    lines: Vec<String>,
    /// Seconds that have passed since the last of `lines`.
    waited: u32,
}

impl Tryouts {
    pub fn new() -> Tryouts {
        Tryouts { running: Mutex::default(), room: Arc::new(Semaphore::new(MOST_AT_ONCE)) }
    }
}

impl Tryout {
    fn begin(content: Arc<Content>, opening: &[String]) -> Result<Tryout, String> {
        // On Linux this lowers only the calling thread, which ends with the try-out.
        _ = rustix::process::setpriority_process(None, NICENESS);
        let script = Script::new(content, play::TEST_SEED).map_err(|failure| failure.message)?;
        let mut tryout = Tryout { script, lines: opening.to_vec(), waited: 0 };
        opening.iter().try_for_each(|line| tryout.step(line).1.map_or(Ok(()), Err))?;
        Ok(tryout)
    }

    /// What the player reads, and any fault.
    fn step(&mut self, line: &str) -> (Vec<String>, Option<String>) {
        let mut shown = Vec::new();
        let mut show = |line: &str| {
            let line = line.split_once('|').map_or(line, |(_, text)| text);
            shown.push(line.strip_prefix(' ').unwrap_or(line).to_owned());
        };
        let fault = self.script.step(line, &mut show).err();
        (shown, fault.map(|failure| failure.message))
    }

    /// Notes a line with the time before it, and expects the first thing that it showed.
    fn record(&mut self, line: Option<String>, shown: &[String]) {
        let seen = shown.iter().map(|line| line.trim()).find(|line| !line.is_empty());
        if line.is_some() || seen.is_some() {
            self.lines
                .extend((self.waited > 0).then(|| format!("@wait {}s", std::mem::take(&mut self.waited))));
            self.lines.extend(line);
            self.lines
                .extend(seen.map(|seen| format!("{PLAYER}< {}", &seen[..seen.floor_char_boundary(200)])));
        }
    }

    fn make(&mut self, next: Move) -> Value {
        let (shown, fault) = match next {
            Move::Script => return json!({ "script": self.lines.join("\n") + "\n" }),
            _ if self.lines.len() > MOST_LINES => {
                (Vec::new(), Some("This try-out is full. Begin another.".into()))
            }
            Move::Type(words) => {
                let line = format!("{PLAYER}> {}", words.replace(char::is_control, " ").trim());
                let (shown, fault) = self.step(&line);
                self.record(Some(line), &shown);
                (shown, fault)
            }
            Move::Wait(seconds) => {
                let seconds = seconds.clamp(1, MOST_WAIT_SECONDS);
                let (shown, fault) = self.step(&format!("@wait {seconds}s"));
                self.waited = self.waited.saturating_add(seconds);
                self.record(None, &shown);
                (shown, fault)
            }
        };
        json!({ "lines": shown, "fault": fault, "room": self.script.stage.world.whereabouts(PLAYER) })
    }
}

fn qualified(pack: &str, id: &str) -> String {
    if id.contains(':') { id.to_owned() } else { format!("{pack}:{id}") }
}

impl Opening {
    /// Only ids that the game has are written, so nothing else can get into the line.
    fn line(&self, content: &Content, pack: &str) -> Answer<String> {
        let room =
            content.rooms.get(&qualified(pack, &self.room)).ok_or(refusal("Choose a room to begin in."))?;
        let level = u32::from(self.level).clamp(1, content.rules.advancement.levels.len().max(1) as u32);
        let money = content.currencies.bare_name(content.rules.trade.currency);
        let mut line =
            format!("@player {PLAYER} room={} {money}={}", content.rooms.name(room), level * COINS_A_LEVEL);
        if level > 1 {
            line += &format!(" level={level} stats={level}");
        }
        if let Some(guild) = &self.guild {
            let guild =
                content.guilds.get(&qualified(pack, guild)).ok_or(refusal("There is no such guild."))?;
            line += &format!(" guild={}", content.guilds.name(guild));
        }
        Ok(line)
    }
}

impl Studio {
    fn playable(&self, call: &Call) -> Answer<Arc<Content>> {
        let loaded = self.load(&self.desk(call)?);
        match loaded.problems.iter().find(|problem| problem.is_error()) {
            Some(error) => Err(refusal(format!("The draft cannot be played yet: {}", error.message))),
            None => Ok(Arc::new(loaded.content.ok_or_else(no_answer)?)),
        }
    }

    pub(super) async fn begin_tryout(self: &Arc<Self>, call: Call) -> Answer {
        let opening: Opening = parsed(&call.body)?;
        let own = call.clone();
        let content = self.in_turn(move |studio| studio.playable(&own)).await?;
        let opening = opening.line(&content, &call.pack)?;
        locked(&self.tryouts.running).remove(&call.staff.identity);
        let place = tokio::time::timeout(ROOM_PATIENCE, self.tryouts.room.clone().acquire_owned()).await;
        let place = place
            .map_err(|_| refusal(format!("{MOST_AT_ONCE} try-outs are running. Try again later.")))??;
        let (turns, inbox) = channel::<Turn>();
        let (opened, outcome) = oneshot::channel();
        world_thread().name("try-out".into()).spawn(move || {
            let _place = place;
            let look = Move::Type(command_for(&content, "look"));
            let mut tryout = match Tryout::begin(content, &[opening]) {
                Ok(tryout) => tryout,
                Err(why) => return drop(opened.send(Err(why))),
            };
            _ = opened.send(Ok(tryout.make(look)));
            while let Ok((next, answer)) = inbox.recv_timeout(IDLE_TIME) {
                _ = answer.send(tryout.make(next));
            }
        })?;
        let first = outcome.await?.map_err(refusal)?;
        locked(&self.tryouts.running).insert(call.staff.identity, (call.pack, turns));
        Ok(first)
    }

    pub(super) async fn play(&self, call: Call) -> Answer {
        let next: Move = parsed(&call.body)?;
        let (answer, answered) = oneshot::channel();
        let running = locked(&self.tryouts.running).get(&call.staff.identity).cloned();
        _ = running.filter(|(pack, _)| *pack == call.pack).map(|(_, turns)| turns.send((next, answer)));
        answered.await.map_err(|_| refusal("This try-out has ended. Begin another."))
    }

    /// What a player reads of one definition, from the game itself.
    pub(super) fn preview(&self, call: &Call) -> Answer {
        let (section, id): (String, String) = parsed(&call.body)?;
        let content = self.playable(call)?;
        let full = qualified(&call.pack, &id);
        let is_defined = content.definitions().any(|found| found.section == section && found.name == full);
        let in_studio = ["@room studio".to_owned(), format!("@player {PLAYER} room=studio")];
        let beside_it = [&in_studio[..], &[format!("@spawn {full} {PLAYER}")]].concat();
        let look = command_for(&content, "look");
        let look_at = |name: Option<&str>| format!("{look} {}", name.unwrap_or_default());
        let (opening, words) = match section.as_str() {
            _ if !is_defined => return Ok(json!({ "lines": [] })),
            "rooms" => (vec![format!("@player {PLAYER} room={full}")], look),
            "items" => (
                beside_it,
                look_at(content.items.get(&full).map(|it| content.items[it].name.without_article())),
            ),
            "monsters" => {
                let name = content.monsters.get(&full).map(|it| content.monsters[it].name.without_article());
                (beside_it, look_at(name))
            }
            _ => (in_studio.into(), format!("{} {}", command_for(&content, "help"), id.replace('_', " "))),
        };
        let playing = world_thread().name("try-out".into()).spawn(move || {
            Tryout::begin(content, &opening).map(|mut tryout| tryout.make(Move::Type(words)))
        })?;
        playing.join().map_err(|_| no_answer())?.map_err(refusal)
    }
}

/// What this game calls one of the engine's commands.
fn command_for(content: &Content, builtin: &str) -> String {
    let found = content.commands.iter().find(|(_, command)| command.builtin.as_deref() == Some(builtin));
    found.map_or(builtin, |(id, _)| content.commands.bare_name(id)).to_owned()
}
