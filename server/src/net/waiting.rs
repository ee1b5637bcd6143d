//! A connection at rest. While it waits it lends its wire to the world's thread, which writes frames itself.

use std::task::Poll;

use magesoul_protocol::{Frame, Module};
use tokio::time::{Instant, sleep_until};

use super::connection::{Connection, End, Flow};
use super::wire::WireSlot;

/// What has ended a wait.
pub(super) enum Woken {
    /// Boxed, so that the other kinds cost little to pass on.
    Frame(Box<Frame>),
    /// The world has itself written the answer to the last line.
    Answered,
    /// Bytes have moved, time is up, or the phase has changed.
    Otherwise,
}

impl Connection {
    /// Waits for one thing to happen.
    pub(super) async fn wait(&mut self, until: Option<Instant>) -> Flow<Woken> {
        let turn = self.pace.next_turn();
        // Boxed, because a player seldom needs one.
        let mut timer = until.into_iter().chain(turn).min().map(|until| Box::pin(sleep_until(until)));
        std::future::poll_fn(|context| {
            if self.take_wire_back() {
                return Poll::Ready(Ok(Woken::Answered));
            }
            if let Some(frame) = self.outlet.next_frame() {
                return Poll::Ready(Ok(Woken::Frame(frame)));
            }
            if let Poll::Ready(pumped) = self.wire.poll_pump(context, turn.is_none()) {
                pumped.map_err(|_| End::Closed)?;
                self.pass_on_abilities();
                return Poll::Ready(Ok(Woken::Otherwise));
            }
            let is_summoned =
                self.summons.take_if(|summons| summons.as_mut().poll(context).is_ready()).is_some();
            let is_time = timer.as_mut().is_some_and(|timer| timer.as_mut().poll(context).is_ready());
            if is_summoned || is_time {
                return Poll::Ready(Ok(Woken::Otherwise));
            }
            self.outlet.sleep(context.waker(), self.may_lend_wire().then(|| self.wire.take()));
            Poll::Pending
        })
        .await
    }

    /// Compressing would slow the world. In a dialogue or a shutdown, the task must see each frame.
    fn may_lend_wire(&self) -> bool {
        self.shares_world_thread
            && self.wire.is_light()
            && self.last.dialogue.is_none()
            && self.summons.is_some()
    }

    /// Says whether the last line was answered meanwhile.
    fn take_wire_back(&mut self) -> bool {
        if self.wire.is_here() {
            return false;
        }
        let Some(loan) = self.outlet.take_back() else { return false };
        self.wire = WireSlot::holding(loan.wire);
        if let Some((prompt, manner)) = loan.last_prompt {
            self.last.prompt = Some(prompt);
            self.last.manner = manner;
        }
        loan.is_answered
    }

    fn pass_on_abilities(&mut self) {
        let session = self.session;
        let abilities = self.wire.state.terminal.abilities();
        let before = std::mem::replace(&mut self.abilities, abilities);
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
