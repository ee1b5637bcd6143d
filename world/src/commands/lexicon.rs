//! The words that packs add, indexed once for each load.

use foldhash::{HashMap, HashSet};
use magesoul_content::schema::{Reaction, Spell};
use magesoul_content::{Catalog, Content, Id, PackId, Place, Problem};

use super::named;
use crate::script::Scripts;

#[derive(Default)]
pub(crate) struct Lexicon {
    /// Every verb that some room, item or monster answers to.
    local_verbs: HashSet<String>,
    /// By name and by alias.
    spells: HashMap<String, Vec<Id<Spell>>>,
}

/// The verb of every action of a room, item or monster, with where its host is defined.
fn action_verbs(content: &Content) -> impl Iterator<Item = (PackId, &Place, &str)> {
    fn among<T>(
        hosts: &Catalog<T>,
        actions: fn(&T) -> &[Reaction],
    ) -> impl Iterator<Item = (PackId, &Place, &str)> {
        hosts.iter().flat_map(move |(id, host)| {
            let verbs = actions(host).iter().flat_map(|action| action.verbs.iter());
            verbs.map(move |verb| (hosts.pack(id), hosts.place(id), verb))
        })
    }
    among(&content.rooms, |room| &room.actions)
        .chain(among(&content.items, |item| &item.actions))
        .chain(among(&content.monsters, |monster| &monster.actions))
}

/// Actions that can never run, because their verb is a command that no pack may take over.
pub(crate) fn unreachable_verbs(content: &Content, is_wanted: impl Fn(PackId) -> bool) -> Vec<Problem> {
    let is_private = |verb| named(verb).is_some_and(|command| command.is_kept_from_packs());
    action_verbs(content)
        .filter(|&(pack, _, verb)| is_wanted(pack) && is_private(verb))
        .map(|(_, place, verb)| {
            place.warning(format!("`{verb}` is private to players, so no action hears it; use another verb"))
        })
        .collect()
}

impl Lexicon {
    pub fn of(content: &Content, scripts: &Scripts) -> Lexicon {
        let verbs = action_verbs(content).map(|(.., verb)| verb).chain(scripts.verbs());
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
