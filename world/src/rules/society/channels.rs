//! Chat channels, and who hears whom.

use std::collections::{BTreeMap, VecDeque};

use magesoul_content::language::Part;
use magesoul_content::values::Span;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use crate::rules::message::{Outcome, capitalised, refuse};
use crate::{Request, World};

const RECALLED: usize = 20;

/// The last things said, by channel.
pub(crate) type Remarks = BTreeMap<String, VecDeque<Remark>>;

#[derive(Clone, serde::Serialize, serde::Deserialize)]
pub(crate) struct Remark {
    speaker: String,
    /// The level from which the speaker could be seen.
    seen_from: i64,
    words: String,
    /// The host has not been told of it yet.
    #[serde(skip)]
    is_new: bool,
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
        self.keep_remark(channel, Remark { speaker: name, seen_from, words: words.to_owned(), is_new: true });
        self.pending.channels.push(channel.to_owned());
        Ok(())
    }

    fn keep_remark(&mut self, channel: &str, remark: Remark) {
        let said = self.remarks.entry(channel.to_owned()).or_default();
        said.push_back(remark);
        said.drain(..said.len().saturating_sub(RECALLED));
    }

    /// This waits for the end of the task, so that the host never passes on what a failed handler said.
    pub(crate) fn report_remarks(&mut self) {
        while let Some(channel) = self.pending.channels.pop() {
            let said = self.remarks.get_mut(&channel).into_iter().flatten();
            let new: Vec<_> =
                said.filter_map(|it| std::mem::take(&mut it.is_new).then(|| it.clone())).collect();
            for Remark { speaker, seen_from, words, .. } in new {
                let someone = || capitalised(self.content.language.name("someone").as_str());
                let speaker = if seen_from > 0 { someone() } else { speaker };
                self.request(Request::Remark { channel: channel.clone(), speaker, words });
            }
        }
    }

    pub(crate) fn relay(&mut self, channel: &str, speaker: &str, words: &str) {
        let line = self.channel_line(channel, speaker, words);
        let key = speaker.to_lowercase();
        for listener in self.everyone_online() {
            if self.listens(listener, channel) && !self.preferences[listener].ignored.contains(&key) {
                self.tell_speech(listener, channel, speaker, &line);
            }
        }
        let remark =
            Remark { speaker: speaker.to_owned(), seen_from: 0, words: words.to_owned(), is_new: false };
        self.keep_remark(channel, remark);
        self.end_task();
    }

    /// Whether someone of this name in lower case is among the last to have spoken on any channel.
    pub(crate) fn has_spoken_lately(&self, key: &str) -> bool {
        self.remarks.values().flatten().any(|remark| remark.speaker.to_lowercase() == key)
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
