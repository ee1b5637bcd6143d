//! The prompt, and the codes that a player may put in it.

use magesoul_content::language::Value;
use magesoul_content::schema::{Hook, Pool};
use magesoul_content::{Content, message};
use magesoul_protocol::{Module, Prompt, Style, Text};
use magesoul_state::{EntityId, Switch};

use super::questions::prompt_of;
use crate::World;

/// What is kept from one prompt to the next, until the marks say that the character has changed.
#[derive(Clone, Default)]
pub(super) struct KeptPrompt {
    /// The most of each pool.
    maxima: Option<Box<[i64]>>,
    text: Option<Text>,
}

/// Each pool and its most, and then any opponent.
pub(crate) fn default_prompt(content: &Content) -> String {
    let reading = |pool: &Pool| format!("{}:%{}/%{}", pool.short, pool.code, pool.code.to_ascii_uppercase());
    Vec::from_iter(content.shown_pools().map(|(_, pool)| reading(pool))).join(" ") + "%f>"
}

pub(crate) fn prompt_codes(content: &Content) -> Value {
    let of_pool = |(_, pool): (_, &Pool)| {
        message!(
            "prompts.pool_codes",
            code = pool.code,
            pool = &pool.name,
            capital = pool.code.to_ascii_uppercase()
        )
    };
    let of_levels = content.has_levels().then(|| message!("prompts.level_codes"));
    let others = message!("prompts.other_codes", money = &content.money().plural);
    Value::series(content.shown_pools().map(of_pool).chain(of_levels).chain([others]))
}

impl World {
    pub(super) fn prompt(&mut self, id: EntityId) -> Prompt {
        match (self.active_pager(id), &self.players[id].question) {
            // A command ends the paging.
            (Some(pager), None) => Prompt::for_command(self.pager_prompt(pager)),
            (Some(pager), Some(_)) => Prompt::shown(self.pager_prompt(pager)),
            (None, Some(question)) => Prompt::shown(self.text(prompt_of(question))),
            (None, None) if self.menu(id).is_some_and(|menu| self.content.menus[menu].reads) => {
                Prompt::shown(self.usual_prompt(id))
            }
            (None, None) => Prompt::for_command(self.usual_prompt(id)),
        }
    }

    /// For a player who has changed, or whose goods have.
    pub(crate) fn forget_prompt(&mut self, id: EntityId) {
        if let Some(session) = self.session_mut(id) {
            session.kept_prompt = KeptPrompt::default();
        }
    }

    /// For a routine change, which leaves the most of each pool as it was.
    pub(crate) fn forget_prompt_text(&mut self, id: EntityId) {
        if let Some(session) = self.session_mut(id) {
            session.kept_prompt.text = None;
        }
    }

    fn maxima(&self, id: EntityId) -> Box<[i64]> {
        self.content.pools.ids().map(|pool| self.max_points(id, pool)).collect()
    }

    /// The prompt, if the client takes it as a message and was last sent another.
    pub(super) fn changed_prompt(&mut self, id: EntityId) -> Option<Prompt> {
        let session = self.session(id)?;
        // A prompt would end a terminal's screen.
        if !session.abilities.wants(Module::Prompt) || session.console.is_some() {
            return None;
        }
        let prompt = self.prompt(id);
        let sent = self.session_mut(id)?.feeds.as_mut()?.prompt.replace(prompt.clone());
        (sent.as_ref() != Some(&prompt)).then_some(prompt)
    }

    fn usual_prompt(&mut self, id: EntityId) -> Text {
        if let Some(status) = self.realm_status(id) {
            let is_bare = self.has_switch(id, Switch::Reader) || self.panel_shows_status(id);
            let line = if is_bare { "" } else { &status.line };
            let is_low = status.hp.0.saturating_mul(3) < status.max_hp.0;
            let mut text = Text::styled(if is_low { Style::DANGER } else { Style::PLAIN }, line);
            text.push("> ");
            return text;
        }
        // A foe's wounds leave no mark on the player.
        let is_steady = !self.has_unread_marks() && self.enemy_of(id).is_none();
        let Some(session) = self.session_mut(id) else { return self.filled_prompt(id, &self.maxima(id)) };
        if let Some(text) = session.kept_prompt.text.as_ref().filter(|_| is_steady) {
            return text.clone();
        }
        let maxima = session.kept_prompt.maxima.take().unwrap_or_else(|| self.maxima(id));
        let text = self.filled_prompt(id, &maxima);
        let text = if is_steady { text.into_shared() } else { text };
        if let Some(session) = self.session_mut(id) {
            session.kept_prompt = KeptPrompt { maxima: Some(maxima), text: is_steady.then(|| text.clone()) };
        }
        text
    }

    /// Whether what is kept of a player's prompt is what would be worked out now.
    pub(crate) fn is_kept_prompt_true(&self, id: EntityId) -> bool {
        let Some(kept) = self.session(id).map(|session| &session.kept_prompt) else { return true };
        let maxima = self.maxima(id);
        let text = kept.text.as_ref().filter(|_| self.enemy_of(id).is_none());
        kept.maxima.as_ref().is_none_or(|kept| *kept == maxima)
            && text.is_none_or(|kept| *kept == self.filled_prompt(id, &maxima))
    }

    fn filled_prompt(&self, id: EntityId, maxima: &[i64]) -> Text {
        let preferences = &self.preferences[id];
        // A screen reader would speak the figures after every line.
        let usual = if preferences.switches.contains(&Switch::Reader) { ">" } else { &self.lexicon.prompt };
        let mut rest = preferences.prompt.as_deref().unwrap_or(usual);
        let mut text = Text::with_capacity(31);
        while let Some(mark) = rest.bytes().position(|byte| byte == b'%') {
            let mut letters = rest[mark + 1..].chars();
            self.write_prompt_figure(text.push(&rest[..mark]), id, maxima, letters.next().unwrap_or('%'));
            rest = letters.as_str();
        }
        text.push(rest).push(" ");
        text
    }

    fn write_prompt_figure(&self, out: &mut Text, id: EntityId, maxima: &[i64], code: char) {
        let pool = self.content.shown_pools().find(|(_, pool)| pool.code == code.to_ascii_lowercase());
        if let Some((pool, _)) = pool {
            let most = maxima[pool.index()];
            let figure = if code.is_ascii_uppercase() { most } else { self.points(id, pool) };
            // Running low is a danger only if something follows from running out.
            let is_vital =
                pool == self.content.hp() || self.has_hook(self.content.pools.behaviour(pool), Hook::Empty);
            let style = if figure * 100 < most * 34 && is_vital { Style::DANGER } else { Style::PLAIN };
            out.push_styled(style, itoa::Buffer::new().format(figure));
            return;
        }
        let figure = match code {
            'x' => self.players[id].xp,
            'X' => {
                self.xp_for_level(self.level(id) + 1).map_or(0, |next| (next - self.players[id].xp).max(0))
            }
            'c' => self.livings[id].coins,
            'f' => {
                if let Some(foe) = self.enemy_of(id) {
                    out.push(&self.words(message!("prompts.foe", condition = self.condition(foe))));
                }
                return;
            }
            other => {
                out.push(&if other == '%' { "%".into() } else { format!("%{other}") });
                return;
            }
        };
        out.push(itoa::Buffer::new().format(figure));
    }
}
