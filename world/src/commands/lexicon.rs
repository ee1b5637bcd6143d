//! The words that packs add, indexed once for each load.

use foldhash::{HashMap, HashSet};
use magesoul_content::schema::{self, Spell};
use magesoul_content::values::lower_case;
use magesoul_content::{Cause, Content, Id, PackId, Place, Problem, did_you_mean};

use super::Builtins;
use crate::parser::first_word;
use crate::script::Scripts;

#[derive(Default)]
pub(crate) struct Lexicon {
    pub(super) builtins: Builtins,
    /// Every command, in the order that `commands` lists them and abbreviations try them.
    pub(super) order: Vec<Id<schema::Command>>,
    /// What a player has until they set their own.
    pub prompt: String,
    /// Every verb that something answers to, with where it is worth looking for that.
    local_verbs: HashMap<String, Hosts>,
    /// The words of realms' commands and menus' choices.
    choices: HashSet<String>,
    /// By name and by alias.
    spells: HashMap<String, Vec<Id<Spell>>>,
    commands: HashMap<String, Vec<Id<schema::Command>>>,
    /// What is typed for each of the packs' commands.
    command_names: Vec<String>,
    /// Verbs and commands of several words, by their first. The longest come first.
    phrases: HashMap<String, Vec<String>>,
}

/// The kinds of thing that may have a verb.
#[derive(Clone, Copy, Default)]
pub(super) struct Hosts {
    pub rooms: bool,
    pub monsters: bool,
    pub items: bool,
    /// An effect, a guild or a daemon has it, so it goes about with a player.
    pub players: bool,
}

/// What is left of `rest` after the second and later words of a phrase.
pub(super) fn after_phrase<'a>(phrase: &str, rest: &'a str) -> Option<&'a str> {
    phrase.split(' ').skip(1).try_fold(rest, |rest, wanted| {
        let (word, after) = first_word(rest);
        (lower_case(word) == wanted).then_some(after)
    })
}

/// What is left of `rest` before the last word of a phrase of two.
pub(super) fn around_phrase<'a>(phrase: &str, rest: &'a str) -> Option<&'a str> {
    let (before, last) = rest.rsplit_once(' ')?;
    (lower_case(last) == first_word(phrase).1).then(|| before.trim_end())
}

/// Its id with spaces, and then its aliases.
pub(super) fn words_of(content: &Content, id: Id<schema::Command>) -> impl Iterator<Item = String> {
    let aliases = content.commands[id].aliases.iter().map(str::to_owned);
    std::iter::once(content.commands.bare_name(id).replace('_', " ")).chain(aliases)
}

/// The verb of every action, and every answer to a wind-up, with where its host is defined.
fn action_verbs(content: &Content) -> impl Iterator<Item = (PackId, &Place, &str)> {
    content.reaction_lists().flat_map(|list| {
        let verbs = list.reactions.iter().filter_map(move |reaction| match list.cause {
            Cause::Verb => Some(&reaction.verbs),
            _ => Some(&reaction.windup.as_ref()?.verbs),
        });
        verbs.flat_map(|verbs| verbs.iter()).map(move |verb| (list.pack, list.place, verb))
    })
}

/// Actions and commands that can never run, because no pack may take over their word.
pub(crate) fn unreachable_verbs(content: &Content, is_wanted: impl Fn(PackId) -> bool) -> Vec<Problem> {
    let builtins = Builtins::of(content);
    let mut problems = Vec::new();
    for (_, place, verb) in
        action_verbs(content).filter(|&(pack, _, verb)| is_wanted(pack) && builtins.is_private(verb))
    {
        problems.push(
            place.warning(format!("`{verb}` is private to players, so no action hears it; use another verb")),
        );
    }
    for id in content
        .commands
        .ids()
        .filter(|&id| is_wanted(content.commands.pack(id)) || builtins.get(id).is_some())
    {
        for word in words_of(content, id) {
            let why = match content.direction_called(&word) {
                Some(_) => "is a direction",
                None if builtins.is_private(&word) && builtins.get(id).is_none() => "is private to players",
                None => continue,
            };
            problems.push(
                content
                    .commands
                    .place(id)
                    .warning(format!("`{word}` {why}, so no command hears it; use another word")),
            );
        }
    }
    problems
}

/// Choices that can never be made by one of their words, because a private command has it in every realm.
pub(crate) fn unreachable_choices(content: &Content, is_wanted: impl Fn(PackId) -> bool) -> Vec<Problem> {
    let builtins = Builtins::of(content);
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
                    && builtins
                        .named(word)
                        .is_some_and(|command| command.anywhere && command.is_kept_from_packs())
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
    let names: Vec<_> = content
        .commands
        .iter()
        .map(|(id, it)| it.builtin.as_deref().unwrap_or(content.commands.bare_name(id)))
        .collect();
    let realms = content.realms.iter().filter(|&(id, _)| is_wanted(content.realms.pack(id)));
    realms
        .flat_map(|(id, realm)| realm.allows.iter().map(move |word| (id, word)))
        .filter(|&(_, word)| !names.contains(&word))
        .map(|(id, word)| {
            let hint = did_you_mean(word, names.iter().copied());
            content
                .realms
                .place(id)
                .warning(format!("it `allows` `{word}`, which is no command's name{hint}"))
        })
        .collect()
}

/// By heading. Those of areas come after all the game's own, so that loading one changes no abbreviation.
fn in_order(content: &Content) -> Vec<Id<schema::Command>> {
    let mut order: Vec<_> = content.commands.ids().collect();
    order.sort_by_key(|&id| {
        let group = content.commands[id].group.as_ref();
        let place = content.rules.command_groups.iter().position(|known| Some(known) == group);
        (!content.packs[content.commands.pack(id)].manifest.game, place.unwrap_or(usize::MAX))
    });
    order
}

impl Lexicon {
    pub fn of(content: &Content, scripts: &Scripts) -> Lexicon {
        let mut lexicon = Lexicon {
            builtins: Builtins::of(content),
            order: in_order(content),
            prompt: crate::session::default_prompt(content),
            ..Lexicon::default()
        };
        lexicon.add_verbs(content, scripts);
        for id in content.commands.ids() {
            lexicon.command_names.extend(words_of(content, id).next());
            let is_its_own = content.commands[id].builtin.is_none();
            for word in words_of(content, id).filter(|word| is_its_own && !lexicon.builtins.is_private(word))
            {
                lexicon.commands.entry(word).or_default().push(id);
            }
        }
        let mut phrases: Vec<_> = lexicon.local_verbs.keys().chain(lexicon.commands.keys()).collect();
        phrases.retain(|verb| verb.contains(' '));
        phrases.sort_by_key(|&phrase| (std::cmp::Reverse(phrase.len()), phrase));
        phrases.dedup();
        for phrase in phrases {
            lexicon.phrases.entry(first_word(phrase).0.to_owned()).or_default().push(phrase.clone());
        }
        for (id, spell) in content.spells.iter() {
            for word in spell.aliases.iter().chain([content.spells.bare_name(id)]) {
                lexicon.spells.entry(word.to_owned()).or_default().push(id);
            }
        }
        lexicon
    }

    fn add_verbs(&mut self, content: &Content, scripts: &Scripts) {
        for (.., verb) in action_verbs(content) {
            let hosts = self.local_verbs.entry(verb.to_owned()).or_default();
            hosts.rooms = true;
            hosts.monsters = true;
        }
        let item_actions = content.items.iter().flat_map(|(_, item)| &item.actions);
        for verb in item_actions.flat_map(|action| action.verbs.iter()) {
            self.local_verbs.entry(verb.to_owned()).or_default().items = true;
        }
        for (script, verb) in scripts.verbs() {
            let section = content.scripts[script].section;
            if ["realms", "menus"].contains(&section) {
                self.choices.insert(verb.to_owned());
                continue;
            }
            let hosts = self.local_verbs.entry(verb.to_owned()).or_default();
            hosts.rooms |= section == "rooms";
            hosts.monsters |= ["monsters", "effects"].contains(&section);
            hosts.items |= section == "items";
            hosts.players |= ["effects", "guilds", "daemons"].contains(&section);
        }
    }

    pub(super) fn hosts_of(&self, verb: &str) -> Option<Hosts> {
        self.local_verbs.get(verb).copied()
    }

    fn is_local_verb(&self, word: &str) -> bool {
        self.local_verbs.contains_key(word)
    }

    pub fn works_somewhere(&self, word: &str) -> bool {
        self.is_local_verb(word)
            || self.choices.contains(word)
            || self.phrases_beginning(word).iter().any(|it| self.is_local_verb(it))
    }

    pub fn phrases_beginning(&self, word: &str) -> &[String] {
        self.phrases.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn commands_called(&self, word: &str) -> &[Id<schema::Command>] {
        self.commands.get(word).map_or(&[], Vec::as_slice)
    }

    pub fn name_of(&self, command: Id<schema::Command>) -> &str {
        &self.command_names[command.index()]
    }

    pub fn spells_called(&self, word: &str) -> &[Id<Spell>] {
        self.spells.get(word).map_or(&[], Vec::as_slice)
    }
}

/// Each name under which an action may be seen, apart from the verbs of scripts.
pub(crate) fn verbs_of(content: &Content) -> impl Iterator<Item = String> {
    let Content { socials, spells, commands, .. } = content;
    let named = (socials.ids().map(|social| socials.bare_name(social)))
        .chain(spells.ids().map(|spell| spells.bare_name(spell)))
        .chain(action_verbs(content).map(|(.., verb)| verb));
    let of_packs = commands.ids().map(|command| commands.bare_name(command).replace('_', " "));
    named.map(str::to_owned).chain(of_packs)
}
