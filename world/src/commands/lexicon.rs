//! The words that packs add, indexed once for each load.

use foldhash::{HashMap, HashSet};
use magesoul_content::schema::{Reaction, Spell};
use magesoul_content::{Catalog, Content, Id, PackId, Place, Problem, did_you_mean};

use super::{all, named};
use crate::script::Scripts;

#[derive(Default)]
pub(crate) struct Lexicon {
    /// Every verb that some room, item or monster answers to.
    local_verbs: HashSet<String>,
    /// Those among them that are worth asking a littered floor about.
    item_verbs: HashSet<String>,
    /// The words of realms' commands and menus' choices.
    choices: HashSet<String>,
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

/// Choices that can never be made by one of their words, because a private command has it in every realm.
pub(crate) fn unreachable_choices(content: &Content, is_wanted: impl Fn(PackId) -> bool) -> Vec<Problem> {
    let realms = &content.realms;
    let menus = &content.menus;
    let of_realms = realms.iter().map(|(id, realm)| (realms.pack(id), realms.place(id), &realm.commands));
    let of_menus = menus.iter().map(|(id, menu)| (menus.pack(id), menus.place(id), &menu.choices));
    let mut problems = Vec::new();
    for (_, place, choices) in of_realms.chain(of_menus).filter(|&(pack, ..)| is_wanted(pack)) {
        for (name, choice) in choices {
            // A letter alone still reaches the choice, but not with words after it.
            let is_lost = |word: &&str| {
                (word.len() > 1 || !choice.usage.is_empty())
                    && named(word).is_some_and(|command| command.anywhere && command.is_kept_from_packs())
            };
            let lost = choice.keys.iter().chain([name.as_str()]).filter(is_lost);
            problems.extend(lost.map(|word| {
                place.warning(format!(
                    "`{word}` is private to players, so `{name}` does not hear it; use another word"
                ))
            }));
        }
    }
    problems
}

/// Words in a realm's `allows` that are no command's full name.
pub(crate) fn unknown_allowances(content: &Content, is_wanted: impl Fn(PackId) -> bool) -> Vec<Problem> {
    let realms = content.realms.iter().filter(|&(id, _)| is_wanted(content.realms.pack(id)));
    realms
        .flat_map(|(id, realm)| realm.allows.iter().map(move |word| (id, word)))
        .filter(|&(_, word)| named(word).is_none_or(|command| command.name != word))
        .map(|(id, word)| {
            let hint = did_you_mean(word, all().map(|command| command.name));
            content
                .realms
                .place(id)
                .warning(format!("it `allows` `{word}`, which is no command's name{hint}"))
        })
        .collect()
}

impl Lexicon {
    pub fn of(content: &Content, scripts: &Scripts) -> Lexicon {
        let of_realms = content.realms.ids().filter_map(|realm| content.realms.script(realm));
        let choosers: HashSet<_> =
            of_realms.chain(content.menus.ids().filter_map(|menu| content.menus.script(menu))).collect();
        let mut lexicon = Lexicon::default();
        lexicon.local_verbs.extend(action_verbs(content).map(|(.., verb)| verb.to_owned()));
        let of_items: HashSet<_> =
            content.items.ids().filter_map(|item| content.items.script(item)).collect();
        let actions = content.items.iter().flat_map(|(_, item)| &item.actions);
        lexicon.item_verbs.extend(actions.flat_map(|action| action.verbs.iter()).map(str::to_owned));
        for (script, verb) in scripts.verbs() {
            lexicon.item_verbs.extend(of_items.contains(&script).then(|| verb.to_owned()));
            let words =
                if choosers.contains(&script) { &mut lexicon.choices } else { &mut lexicon.local_verbs };
            words.insert(verb.to_owned());
        }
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

    pub fn is_item_verb(&self, word: &str) -> bool {
        self.item_verbs.contains(word)
    }

    pub fn works_somewhere(&self, word: &str) -> bool {
        self.is_local_verb(word) || self.choices.contains(word)
    }

    pub fn spells_called(&self, word: &str) -> &[Id<Spell>] {
        self.spells.get(word).map_or(&[], Vec::as_slice)
    }
}
