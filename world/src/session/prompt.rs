//! The prompt, and the codes that a player may put in it.

use magesoul_protocol::{Prompt, Style, Text};

use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;

pub(crate) const DEFAULT_PROMPT: &str = "HP:%h/%H SP:%s/%S%f>";
pub(crate) const PROMPT_CODES: &str = "%h and %H are your hit points and their most, %s and %S your spell points, %x your \
    experience, %X what the next level still needs, %c your coins, %f your opponent's condition, and %% is %.";

impl World {
    pub(super) fn prompt(&self, id: EntityId) -> Prompt {
        if let Some(mode) = self.session(id).and_then(|session| session.modes.last()) {
            return Prompt::shown(mode.prompt());
        }
        let player = &self.players[id];
        // A screen reader would speak the figures after every line.
        let usual = if player.has(Switch::Reader) { ">" } else { DEFAULT_PROMPT };
        let mut rest = player.preferences.prompt.as_deref().unwrap_or(usual);
        let mut text = Text::new();
        while let Some((before, after)) = rest.split_once('%') {
            let mut letters = after.chars();
            let code = letters.next().unwrap_or('%');
            let style = if code == 'h' && self.health(id) < 34 { Style::DANGER } else { Style::PLAIN };
            text.push(before).push_styled(style, &self.prompt_figure(id, code));
            rest = letters.as_str();
        }
        text.push(rest).push(" ");
        Prompt::shown(text)
    }

    fn prompt_figure(&self, id: EntityId, code: char) -> String {
        let (living, xp) = (&self.livings[id], self.players[id].xp);
        let figure = match code {
            'h' => living.hp,
            'H' => self.max_hp(id),
            's' => living.sp,
            'S' => self.max_sp(id),
            'x' => xp,
            'X' => self.xp_for_level(living.level + 1).map_or(0, |next| (next - xp).max(0)),
            'c' => living.coins,
            'f' => {
                return self
                    .opponent(id)
                    .map(|foe| format!(" [foe: {}]", self.condition(foe)))
                    .unwrap_or_default();
            }
            '%' => return "%".into(),
            other => return format!("%{other}"),
        };
        figure.to_string()
    }
}
