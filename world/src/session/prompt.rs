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
        let (mut text, max_hp) = (Text::with_capacity(31), self.max_hp(id));
        while let Some(mark) = rest.bytes().position(|byte| byte == b'%') {
            let mut letters = rest[mark + 1..].chars();
            self.write_prompt_figure(text.push(&rest[..mark]), id, max_hp, letters.next().unwrap_or('%'));
            rest = letters.as_str();
        }
        text.push(rest).push(" ");
        Prompt::shown(text)
    }

    fn write_prompt_figure(&self, out: &mut Text, id: EntityId, max_hp: i64, code: char) {
        let (living, xp) = (&self.livings[id], self.players[id].xp);
        let figure = match code {
            'h' => living.hp,
            'H' => max_hp,
            's' => living.sp,
            'S' => self.max_sp(id),
            'x' => xp,
            'X' => self.xp_for_level(living.level + 1).map_or(0, |next| (next - xp).max(0)),
            'c' => living.coins,
            _ => {
                match (code, self.opponent(id)) {
                    ('f', Some(foe)) => out.push(" [foe: ").push(self.condition(foe)).push("]"),
                    ('f', None) => out,
                    ('%', _) => out.push("%"),
                    _ => out.push(&format!("%{code}")),
                };
                return;
            }
        };
        let style = if code == 'h' && living.hp * 100 / max_hp < 34 { Style::DANGER } else { Style::PLAIN };
        out.push_styled(style, itoa::Buffer::new().format(figure));
    }
}
