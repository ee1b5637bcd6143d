//! The words that packs add, indexed once for each load.

use foldhash::{HashMap, HashSet};
use magesoul_content::schema::{Reaction, Spell};
use magesoul_content::{Catalog, Content, Id, Problem};

use crate::script::Scripts;

#[derive(Default)]
pub(crate) struct Lexicon {
    /// Every verb that some room, item or monster answers to.
    local_verbs: HashSet<String>,
    /// By name and by alias.
    spells: HashMap<String, Vec<Id<Spell>>>,
}

/// Actions that can never run, because their verb is a command that no pack may take over.
pub(crate) fn unreachable_verbs(content: &Content, is_wanted: &dyn Fn(usize) -> bool) -> Vec<Problem> {
    fn among<T>(
        hosts: &Catalog<T>,
        actions: fn(&T) -> &[Reaction],
        is_wanted: &dyn Fn(usize) -> bool,
    ) -> impl Iterator<Item = Problem> {
        let verbs = hosts.iter().flat_map(move |(id, host)| {
            actions(host).iter().flat_map(move |action| action.verbs.iter().map(move |verb| (id, verb)))
        });
        let private = |verb: &str| {
            super::named(verb)
                .is_some_and(|command| command.private && command.access == super::Access::Anyone)
        };
        verbs.filter(move |&(id, verb)| private(verb) && is_wanted(hosts.pack(id))).map(|(id, verb)| {
            hosts
                .place(id)
                .warning(format!("`{verb}` is private to players, so no action hears it; use another verb"))
        })
    }
    (among(&content.rooms, |room| &room.actions, is_wanted))
        .chain(among(&content.items, |item| &item.actions, is_wanted))
        .chain(among(&content.monsters, |monster| &monster.actions, is_wanted))
        .collect()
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
