//! The game's end of the bridges to other chat services.

use magesoul_world::Input;

use super::Host;
use crate::bridge::Outbox;

/// Whether a name is that of someone who speaks through a bridge.
pub(super) fn is_outsider(name: &str) -> bool {
    name.contains('@')
}

impl Host {
    pub fn add_bridge(&mut self, bridge: Outbox) {
        self.bridges.push(bridge);
    }

    pub fn relay(&mut self, channel: String, speaker: String, words: String) {
        if !self.registry.bans.get(&speaker.to_lowercase()).is_some_and(|ban| ban.is_in_force()) {
            self.world.apply(Input::Relay { channel, speaker, words });
        }
    }
}
