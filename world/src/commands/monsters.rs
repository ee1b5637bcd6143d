//! Commands that a monster runs, on a script's word or a reaction's. They are the players' own.

use magesoul_content::values::lower_case;
use magesoul_state::EntityId;

use super::staff::refuse_staff;
use crate::World;
use crate::parser::first_word;
use crate::rules::message::Outcome;

/// Those that need nothing which only a player has.
const OPEN_TO_MONSTERS: [&str; 23] = [
    "say",
    "emote",
    "get",
    "loot",
    "drop",
    "put",
    "give",
    "wield",
    "wear",
    "remove",
    "eat",
    "drink",
    "light",
    "extinguish",
    "open",
    "close",
    "lock",
    "unlock",
    "kill",
    "flee",
    "rest",
    "stand",
    "hello",
];

impl World {
    /// It takes whole words only: an exit, one of those commands, a spell or a social.
    pub(crate) fn run_as_monster(&mut self, id: EntityId, line: &str) -> Outcome {
        if !self.is_alive(id) {
            refuse_staff!("It is dead.");
        }
        let (word, rest) = first_word(line);
        let word = &*lower_case(word);
        if word == "cast" {
            let (spell, rest) = first_word(rest);
            return self.cast_as_monster(id, &lower_case(spell), rest);
        }
        let way = if word == "go" { &*lower_case(rest) } else { word };
        if let Some(way) = self.content.direction_called(way).or_else(|| self.known_exit(id, way)) {
            return self.walk(id, &way);
        }
        // Spells come last, so that no guild's spell called `wave` changes what a monster's `wave` does.
        match self
            .builtin_called(word)
            .or_else(|| self.lexicon.builtins.that_runs(word))
            .filter(|command| OPEN_TO_MONSTERS.contains(&command.name))
        {
            Some(command) => self.run_command(id, command, rest),
            None if self.is_social(word) => self.perform_social(id, word, rest),
            None if word == "go" => refuse_staff!("There is no way called '{way}'."),
            None => self.cast_as_monster(id, word, rest),
        }
    }

    fn cast_as_monster(&mut self, id: EntityId, name: &str, words: &str) -> Outcome {
        match self.lexicon.spells_called(name).first() {
            Some(&spell) => self.cast(id, spell, words),
            None => refuse_staff!("A monster has no command '{name}'."),
        }
    }
}

/// A test of whether a monster could make anything of a line that begins with a word, if it is no exit's name.
pub(crate) fn knows_monsters_words(content: &magesoul_content::Content) -> impl Fn(&str) -> bool {
    let builtins = super::Builtins::of(content);
    move |word| {
        ["go", "cast"].contains(&word)
            || content.direction_called(word).is_some()
            || OPEN_TO_MONSTERS.contains(&word)
            || builtins.named(word).is_some_and(|command| OPEN_TO_MONSTERS.contains(&command.name))
            || content.socials.ids().any(|social| content.socials.bare_name(social) == word)
            || content
                .spells
                .iter()
                .any(|(id, spell)| content.spells.bare_name(id) == word || spell.aliases.contains(word))
    }
}
