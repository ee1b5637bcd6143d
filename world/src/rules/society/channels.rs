//! Chat channels, and who hears whom.

use std::collections::{BTreeMap, VecDeque};

use magesoul_content::language::Part;
use magesoul_content::values::Span;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use crate::World;
use crate::rules::message::{Outcome, capitalised, refuse};

const RECALLED: usize = 20;

/// The last things said, by channel.
pub(crate) type Remarks = BTreeMap<String, VecDeque<Remark>>;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Remark {
    speaker: String,
    /// The level from which the speaker could be seen.
    seen_from: i64,
    words: String,
}

impl World {
    pub(crate) fn channel_word<'a>(&'a self, channel: &'a str) -> &'a str {
        self.content.vocabulary.shown(Part::Channel, channel)
    }

    fn channel_line(&self, channel: &str, speaker: &str, words: &str) -> Text {
        let mut line = Text::styled(Style::MAGIC, &format!("[{}] ", self.channel_word(channel)));
        line.push(&capitalised(speaker)).push(": ").push_styled(Style::SPEECH, words);
        line
    }

    pub(crate) fn ignores(&self, listener: EntityId, speaker: EntityId) -> bool {
        let both = self.preferences.get(listener).zip(self.players.get(speaker));
        both.is_some_and(|(listener, speaker)| listener.ignored.contains(&speaker.key))
    }

    /// The one test of whether a player's own words may reach others.
    pub(crate) fn may_speak(&self, id: EntityId) -> Outcome {
        match self
            .clients
            .get(id)
            .map_or(0, |client| client.rights.muted_until.saturating_sub(self.real_time()))
        {
            0 => Ok(()),
            left => refuse!("speech.muted", time = Span(left)),
        }
    }

    pub(crate) fn channels_of(&self, id: EntityId) -> impl Iterator<Item = &str> {
        self.content
            .rules
            .channels
            .iter()
            .chain(self.guilds_of(id).filter_map(|guild| guild.channel.as_ref()))
            .chain(self.players[id].realm.and_then(|_| self.realm(id)?.channel.as_ref()))
            .map(String::as_str)
    }

    pub(crate) fn listens(&self, id: EntityId, channel: &str) -> bool {
        self.channels_of(id).any(|own| own == channel)
            && !self.preferences[id].muted_channels.contains(channel)
    }

    pub(crate) fn speak_on(&mut self, speaker: EntityId, channel: &str, words: &str) -> Outcome {
        self.may_speak(speaker)?;
        if !self.listens(speaker, channel) {
            refuse!("speech.channel_is_off", channel = self.channel_word(channel));
        }
        let name = self.name(speaker).to_string();
        let someone = self.content.language.name("someone");
        let lines =
            [someone.as_str(), &name].map(|talker| (talker, self.channel_line(channel, talker, words)));
        // In the order that they lie in memory, which a large crowd makes worth the sort.
        let mut listeners = self.everyone_online();
        listeners.sort_unstable();
        for listener in listeners {
            if self.listens(listener, channel) && !self.ignores(listener, speaker) {
                let (talker, line) = &lines[usize::from(self.notices(listener, speaker))];
                self.tell_speech(listener, channel, talker, line);
            }
        }
        let seen_from =
            if self.has_effect_that(speaker, |effect| effect.hides) { self.level(speaker) } else { 0 };
        let said = self.remarks.entry(channel.to_owned()).or_default();
        said.push_back(Remark { speaker: name, seen_from, words: words.to_owned() });
        said.drain(..said.len().saturating_sub(RECALLED));
        Ok(())
    }

    pub(crate) fn recall_channel(&self, id: EntityId, channel: &str) -> Text {
        let mut text = Text::new();
        let someone = self.content.language.name("someone");
        let ignored = &self.preferences[id].ignored;
        for remark in self
            .remarks
            .get(channel)
            .into_iter()
            .flatten()
            .filter(|it| !ignored.contains(&it.speaker.to_lowercase()))
        {
            let speaker = if self.level(id) < remark.seen_from { someone.as_str() } else { &remark.speaker };
            text.append(&self.channel_line(channel, speaker, &remark.words)).newline();
        }
        text
    }
}
