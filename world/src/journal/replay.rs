//! Running a recording, with no server.

use std::collections::BTreeMap;
use std::sync::Arc;

use magesoul_content::Content;
use magesoul_protocol::Frame;

use super::{Entry, Playback, Recording, Segment};
use crate::play::{MemoryStore, Records};
use crate::rules::message::capitalised;
use crate::{Input, Options, Request, SessionId, World};

/// Something that a replay brings about, in the order that it happens.
pub enum Shown<'a> {
    /// A player typed this, with what is private masked.
    Typed(&'a str, &'a str),
    Frame(&'a str, &'a Frame),
    /// A fault in a script, as the log got it.
    Report(&'a str),
}

pub struct Replayed {
    /// How many seconds in it first did something else than the server did, if it ever did.
    pub went_astray_at: Option<u64>,
    /// Every record that it ended with.
    pub records: Records,
}

struct Replay<'a> {
    world: World,
    store: MemoryStore,
    names: BTreeMap<SessionId, String>,
    show: &'a mut dyn FnMut(Shown),
    went_astray_at: Option<u64>,
    began: u64,
}

impl Recording {
    /// The world as it was when the recording begins.
    pub(super) fn open(&self, content: Arc<Content>) -> Result<(World, MemoryStore), String> {
        let snapshot = &self.segments[0].snapshot;
        let store = MemoryStore::of(self.first_store());
        let options = Options { pvp: snapshot.pvp, ..Options::default() };
        let world = World::restore(content, options, Box::new(store.clone()), snapshot.real_time, None);
        let mut world = world.map_err(|why| why.to_string())?;
        world.go_on_from(snapshot)?;
        Ok((world, store))
    }

    /// If the server panicked, so does this.
    pub fn replay(&self, content: Arc<Content>, show: &mut dyn FnMut(Shown)) -> Result<Replayed, String> {
        let (world, store) = self.open(content)?;
        let names = session_names(&world);
        let began = world.real_time();
        let mut replay = Replay { world, store, names, show, went_astray_at: None, began };
        for segment in &self.segments {
            replay.run(segment);
        }
        replay.world.apply(Input::SaveEverything);
        replay.commit();
        replay.world.apply(Input::Committed(u64::MAX));
        replay.show_frames(usize::MAX);
        Ok(Replayed { went_astray_at: replay.went_astray_at, records: replay.store.records() })
    }
}

pub(super) fn session_names(world: &World) -> BTreeMap<SessionId, String> {
    let named = |(name, &id): (&String, _)| Some((world.clients[id].session?, capitalised(name)));
    world.online.iter().filter_map(named).collect()
}

impl Replay<'_> {
    fn run(&mut self, segment: &Segment) {
        self.world.prepare_for_snapshot();
        self.world.scripts.restart_timeouts(Some(segment.timeouts.clone()));
        self.world.journal.lines_heard = 0;
        let measurements = segment.measurements.read().collect::<Vec<_>>().into_iter();
        *self.world.journal.playback.get_mut() =
            Some(Playback { lines: segment.lines.read().collect(), measurements });
        for entry in segment.entries.read() {
            match entry {
                Entry::Line(session) => {
                    self.show_next_line(session);
                    self.world.apply(Input::Line(session, String::new()));
                }
                Entry::Input(input) => {
                    if let Input::Join(session, arrival) = &input {
                        self.names.insert(*session, capitalised(&arrival.name));
                    }
                    _ = self.world.try_apply(input);
                }
                Entry::Frames(unasked) => self.show_frames(unasked),
                Entry::Transaction => self.commit(),
                Entry::Check(progress) if progress != self.world.progress() => {
                    self.went_astray_at
                        .get_or_insert(self.world.real_time().saturating_sub(self.began) / 1000);
                }
                Entry::Check(_) | Entry::LineAtScreen(_) => {}
            }
            for request in self.world.take_requests() {
                if let Request::Report(report) = request {
                    (self.show)(Shown::Report(&report));
                }
            }
        }
    }

    fn show_next_line(&mut self, session: SessionId) {
        let journal = &mut self.world.journal;
        let line =
            journal.playback.get_mut().as_ref().and_then(|it| it.lines.get(&(journal.lines_heard + 1)));
        if let Some((name, line)) = self.names.get(&session).zip(line) {
            (self.show)(Shown::Typed(name, line));
        }
    }

    fn commit(&mut self) {
        self.world.saving.await_transaction();
        if let Some(transaction) = self.world.take_transaction() {
            self.store.commit(transaction.changes);
        }
    }

    fn show_frames(&mut self, unasked: usize) {
        for (session, frame) in self.world.take_some_frames(unasked) {
            (self.show)(Shown::Frame(self.names.get(&session).map_or("?", String::as_str), &frame));
        }
    }
}
