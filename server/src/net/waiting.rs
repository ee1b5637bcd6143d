//! A connection at rest. While it waits it lends its wire to the world's thread, which writes frames itself.

use super::wire::WireSlot;
use std::task::Poll;

use magesoul_protocol::{Abilities, Frame, Module};
use tokio::time::{Instant, sleep_until};

use super::connection::{Connection, End, Flow};

impl Connection {
    /// Waits for one thing to happen, and returns it if it is a frame.
    pub(super) async fn wait(&mut self, until: Option<Instant>) -> Flow<Option<Frame>> {
        let before = self.wire.state.terminal.abilities();
        let turn = self.pace.next_turn();
        // Boxed, because a player seldom needs one.
        let mut timer = until.into_iter().chain(turn).min().map(|until| Box::pin(sleep_until(until)));
        let frame = std::future::poll_fn(|context| {
            if let Some(frame) = self.take_wire_back().or_else(|| self.outlet.next_frame()) {
                return Poll::Ready(Ok(Some(frame)));
            }
            if let Poll::Ready(pumped) = self.wire.poll_pump(context, turn.is_none()) {
                return Poll::Ready(pumped.map(|()| None).map_err(|_| End::Closed));
            }
            let is_summoned =
                self.summons.take_if(|summons| summons.as_mut().poll(context).is_ready()).is_some();
            let is_time = timer.as_mut().is_some_and(|timer| timer.as_mut().poll(context).is_ready());
            if is_summoned || is_time {
                return Poll::Ready(Ok(None));
            }
            self.outlet.sleep(context.waker(), self.may_lend_wire().then(|| self.wire.take()));
            Poll::Pending
        });
        let frame = frame.await?;
        self.pass_on_abilities(before);
        Ok(frame)
    }

    /// Compressing would slow the world. In a dialogue or a shutdown, the task must see each frame.
    fn may_lend_wire(&self) -> bool {
        self.shares_world_thread
            && self.wire.is_light()
            && self.last.dialogue.is_none()
            && self.summons.is_some()
    }

    /// If the last line was answered meanwhile, returns an empty frame that says so.
    fn take_wire_back(&mut self) -> Option<Frame> {
        let loan = self.outlet.take_back()?;
        self.wire = WireSlot::holding(loan.wire);
        if let Some((prompt, manner)) = loan.last_prompt {
            self.last.prompt = Some(prompt);
            self.last.manner = manner;
        }
        loan.is_answered.then(|| Frame { ready: true, ..Frame::default() })
    }

    fn pass_on_abilities(&mut self, before: Abilities) {
        let session = self.session;
        let abilities = self.wire.state.terminal.abilities();
        if abilities == before {
            return;
        }
        self.pace.charge(1);
        if self.name.is_some() {
            self.shared.host.send(move |host| host.set_abilities(session, abilities));
        } else if abilities.wants(Module::Login) && !before.wants(Module::Login) {
            self.send_message("Char.Login.Default", &serde_json::json!({ "type": ["password-credentials"] }));
        }
    }
}
