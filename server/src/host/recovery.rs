//! Building the world from the store: at start, and again after a panic.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use magesoul_content::language::Value;
use magesoul_content::{Content, message};
use magesoul_protocol::Frame;
use magesoul_world::{CannotOpen, Entrance, Options, Storage, World};

use super::accounts::{HOST_PREFIX, Registry};
use super::links::Playing;
use super::{Host, now};
use crate::store::Store;

pub fn build(content: Arc<Content>, options: Options, store: &Store) -> Result<(World, Registry)> {
    let unreadable = |why| anyhow!("cannot read the saved game: {why}");
    let world =
        World::open(content, options, Box::new(store.reader.clone()), now()).map_err(|why| match why {
            CannotOpen::Scripts(problems) => crate::packs::refusal(&problems),
            CannotOpen::Storage(why) => unreadable(why),
        })?;
    Ok((world, Registry::read(&store.reader.read(HOST_PREFIX).map_err(unreadable)?)))
}

impl Host {
    /// Discards the world, with whatever it had half done, and keeps the connections.
    pub(super) fn recover(&mut self) {
        self.metrics.panics.inc();
        tracing::error!("the world panicked, and is being rebuilt from the last whole transaction");
        self.record("panic", "the world panicked");
        self.commit_gathered();
        let mut playing: Vec<_> = std::mem::take(&mut self.links).into_values().collect();
        playing.sort_by_key(|playing| playing.link.session);
        // Each further panic costs only the player whose return caused it.
        loop {
            self.rebuild();
            let fatal =
                playing.iter().position(|one| catch_unwind(AssertUnwindSafe(|| self.readmit(one))).is_err());
            let Some(fatal) = fatal else { return self.settle() };
            self.close(&playing.remove(fatal), message!("server.not_put_back"));
        }
    }

    fn rebuild(&mut self) {
        let (mut world, registry) = build(self.world.content().clone(), self.options, &self.store)
            .unwrap_or_else(|error| panic!("the world cannot be rebuilt: {error:#}"));
        world.avoid_panic_of(&self.world, rand::random());
        world.continue_transactions_after(self.saving.last_transaction);
        self.world = world;
        self.registry = registry;
        self.links.clear();
    }

    fn readmit(&mut self, playing: &Playing) {
        match self.enter(&playing.key, playing.link.clone(), Entrance::Returning) {
            Ok(()) => self.reply(playing.link.session, message!("server.recovered")),
            Err(_) => self.close(playing, message!("server.not_yet_saved")),
        }
    }

    fn close(&self, playing: &Playing, farewell: Value) {
        playing.link.frames.send(Frame {
            text: self.handle.words(farewell).into(),
            close: true,
            ..Frame::default()
        });
    }
}
