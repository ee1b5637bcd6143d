//! The prompt, and the codes that a player may put in it.

use magesoul_protocol::{Module, Prompt, Style, Text};

use super::questions::prompt_of;
use crate::World;
use magesoul_state::EntityId;
use magesoul_state::Switch;

pub(crate) const DEFAULT_PROMPT: &str = "HP:%h/%H SP:%s/%S%f>";
pub(crate) const PROMPT_CODES: &str = "%h and %H are your hit points and their most, %s and %S your spell points, %x your \
    experience, %X what the next level still needs, %c your coins, %f your opponent's condition, and %% is %.";

impl World {
    pub(super) fn prompt(&mut self, id: EntityId) -> Prompt {
        match (self.active_pager(id), &self.players[id].question) {
            // A command ends the paging.
            (Some(pager), None) => Prompt::for_command(pager.prompt()),
            (Some(pager), Some(_)) => Prompt::shown(pager.prompt()),
            (None, Some(question)) => Prompt::shown(prompt_of(question)),
            (None, None) if self.menu(id).is_some_and(|menu| self.content.menus[menu].reads) => {
                Prompt::shown(self.usual_prompt(id))
            }
            (None, None) => Prompt::for_command(self.usual_prompt(id)),
        }
    }

    pub(crate) fn forget_maxima(&mut self, id: EntityId) {
        if let Some(session) = self.session_mut(id) {
            session.maxima = None;
        }
    }

    fn maxima(&mut self, id: EntityId) -> [i64; 2] {
        if let Some(maxima) = self.session(id).and_then(|session| session.maxima) {
            return maxima;
        }
        let maxima = [self.max_hp(id), self.max_sp(id)];
        if let Some(session) = self.session_mut(id) {
            session.maxima = Some(maxima);
        }
        maxima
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
        let maxima = self.maxima(id);
        let preferences = &self.preferences[id];
        // A screen reader would speak the figures after every line.
        let usual = if preferences.switches.contains(&Switch::Reader) { ">" } else { DEFAULT_PROMPT };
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

    fn write_prompt_figure(&self, out: &mut Text, id: EntityId, [max_hp, max_sp]: [i64; 2], code: char) {
        let figure = match code {
            'h' => self.vitals[id].hp,
            'H' => max_hp,
            's' => self.vitals[id].sp,
            'S' => max_sp,
            'x' => self.players[id].xp,
            'X' => {
                self.xp_for_level(self.level(id) + 1).map_or(0, |next| (next - self.players[id].xp).max(0))
            }
            'c' => self.livings[id].coins,
            'f' => {
                if let Some(foe) = self.enemy_of(id) {
                    out.push(" [foe: ").push(self.condition(foe)).push("]");
                }
                return;
            }
            other => {
                out.push(&if other == '%' { "%".into() } else { format!("%{other}") });
                return;
            }
        };
        let style = if code == 'h' && figure * 100 / max_hp < 34 { Style::DANGER } else { Style::PLAIN };
        out.push_styled(style, itoa::Buffer::new().format(figure));
    }
}
