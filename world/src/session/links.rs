//! Making exits, things and help topics clickable. A link's command never holds words that a player chose.

use magesoul_protocol::text::is_plain_command;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use crate::World;

impl World {
    pub(crate) fn shows_links(&self, viewer: EntityId) -> bool {
        self.session(viewer).is_some_and(|session| session.abilities.links)
    }

    /// Has all that was written from `start` look at a thing. A name that a script gave may be a player's words.
    pub(crate) fn link_to_thing(&self, out: &mut Text, start: usize, thing: EntityId) {
        let is_named_by_game = self.is_player(thing) || self.entities[thing].name.is_none();
        if let Some(look) = self.word_that_runs("look").filter(|_| is_named_by_game) {
            let name = self.name(thing);
            let whole = name.without_article();
            let words = if is_plain_command(whole) { whole.to_owned() } else { name.noun() };
            out.link(start..out.as_str().len(), &format!("{look} {words}"));
        }
    }

    /// Adds a topic that opens its own help.
    pub(crate) fn push_topic(&self, out: &mut Text, style: Style, topic: &str) {
        let start = out.as_str().len();
        out.push_styled(style, topic);
        if let Some(help) = self.word_that_runs("help") {
            out.link(start..out.as_str().len(), &format!("{help} {topic}"));
        }
    }

    /// Makes a link of each `help TOPIC` that a page tells its reader to type.
    pub(crate) fn link_topics(&self, page: &mut Text) {
        let Some(help) = self.word_that_runs("help").map(|word| format!("{word} ")) else { return };
        let written = page.clone();
        let mut at = 0;
        for (style, run) in written.runs(0..written.as_str().len()) {
            let is_pattern = run.contains(char::is_uppercase);
            if style == Style::COMMAND && run.starts_with(&help) && !is_pattern {
                page.link(at..at + run.len(), run);
            }
            at += run.len();
        }
    }
}
