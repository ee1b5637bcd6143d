//! The words that packs add, indexed once for each load.

use foldhash::{HashMap, HashSet};
use magesoul_content::schema::Spell;
use magesoul_content::{Content, Id};

use crate::script::Scripts;

#[derive(Default)]
pub(crate) struct Lexicon {
    /// Every verb that some room, item or monster answers to.
    local_verbs: HashSet<String>,
    /// By name and by alias.
    spells: HashMap<String, Vec<Id<Spell>>>,
}

impl Lexicon {
    pub fn of(content: &Content, scripts: &Scripts) -> Lexicon {
        let actions = (content.rooms.iter().map(|(_, room)| &room.actions))
            .chain(content.items.iter().map(|(_, item)| &item.actions))
            .chain(content.monsters.iter().map(|(_, monster)| &monster.actions));
        let verbs = actions.flatten().flat_map(|action| action.verbs.iter()).chain(scripts.verbs());
        let mut lexicon = Lexicon { local_verbs: verbs.map(str::to_owned).collect(), ..Lexicon::default() };
        for (id, spell) in content.spells.iter() {
            for word in spell.aliases.iter().chain([content.spells.bare_name(id)]) {
                lexicon.spells.entry(word.to_owned()).or_default().push(id);
            }
        }
        lexicon
    }

    pub fn is_local_verb(&self, word: &str) -> bool {
        self.local_verbs.contains(word)
    }

    pub fn spells_called(&self, word: &str) -> &[Id<Spell>] {
        self.spells.get(word).map_or(&[], Vec::as_slice)
    }
}
