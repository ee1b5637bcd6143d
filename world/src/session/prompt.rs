//! The prompt, and the codes that a player may put in it.

use magesoul_protocol::{Prompt, Style, Text};

use crate::World;
use crate::entity::EntityId;
use crate::player::Switch;

pub(crate) const DEFAULT_PROMPT: &str = "HP:%h/%H SP:%s/%S%f>";
pub(crate) const PROMPT_CODES: &str = "%h and %H are your hit points and their most, %s and %S your spell points, %x your \
    experience, %X what the next level still needs, %c your coins, %f your opponent's condition, and %% is %.";

impl World {
    pub(super) fn prompt(&mut self, id: EntityId) -> Prompt {
        if let Some(status) = self.realm_status(id) {
            let line = if self.players[id].has(Switch::Reader) { "" } else { &status.line };
            let is_low = status.hp.0.saturating_mul(3) < status.max_hp.0;
            let mut text = Text::styled(if is_low { Style::DANGER } else { Style::PLAIN }, line);
            text.push("> ");
            return Prompt::shown(text);
        }
        let maxima = self.players[id].maxima.unwrap_or_else(|| [self.max_hp(id), self.max_sp(id)]);
        self.players[id].maxima = Some(maxima);
        let player = &self.players[id];
        // A screen reader would speak the figures after every line.
        let usual = if player.has(Switch::Reader) { ">" } else { DEFAULT_PROMPT };
        let mut rest = player.preferences.prompt.as_deref().unwrap_or(usual);
        let mut text = Text::with_capacity(31);
        while let Some(mark) = rest.bytes().position(|byte| byte == b'%') {
            let mut letters = rest[mark + 1..].chars();
            self.write_prompt_figure(text.push(&rest[..mark]), id, maxima, letters.next().unwrap_or('%'));
            rest = letters.as_str();
        }
        text.push(rest).push(" ");
        Prompt::shown(text)
    }

    fn write_prompt_figure(&self, out: &mut Text, id: EntityId, [max_hp, max_sp]: [i64; 2], code: char) {
        let (living, xp) = (&self.livings[id], self.players[id].xp);
        let figure = match code {
            'h' => living.hp,
            'H' => max_hp,
            's' => living.sp,
            'S' => max_sp,
            'x' => xp,
            'X' => self.xp_for_level(living.level + 1).map_or(0, |next| (next - xp).max(0)),
            'c' => living.coins,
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
        let style = if code == 'h' && living.hp * 100 / max_hp < 34 { Style::DANGER } else { Style::PLAIN };
        out.push_styled(style, itoa::Buffer::new().format(figure));
    }
}
