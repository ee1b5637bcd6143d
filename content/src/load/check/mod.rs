//! Checks of definitions that need more than their own fields.

mod game;

use std::collections::{BTreeMap, HashSet};

use indexmap::IndexSet;

use super::circles::stuck_in_circles;
use crate::schema::{Aim, Blow, Choice, Item, Monster};
use crate::values::Formula;
use crate::{Content, Id, Place, Problem, did_you_mean};

/// Figures of a living thing that a formula may use, beside its stats, pools and money.
const FIGURES: [&str; 7] = ["level", "hp", "ac", "wc", "xp", "is_player", "random"];
/// Figures that `gives` may add to, beside stats and the most of each pool.
pub(crate) const GIVEN: [&str; 10] =
    ["ac", "wc", "light", "carry", "recovery", "damage", "haste", "stride", "sight", "range"];
const MAX_LEVEL: u32 = 1000;
/// The most things that one container starts with, counting those inside others.
pub(crate) const MAX_PACKED: usize = 200;

/// The most words that a message offers in place of a wrong one.
const MAX_OFFERED: usize = 40;

type WordSet<'a> = IndexSet<&'a str>;

/// The words that may stand somewhere: those that packs define, and some of the engine's own.
#[derive(Clone, Copy)]
struct Known<'a> {
    defined: &'a WordSet<'a>,
    built_in: &'a [&'a str],
}

impl<'a> Known<'a> {
    fn of(defined: &'a WordSet<'a>) -> Known<'a> {
        Known { defined, built_in: &[] }
    }
}

struct Checker<'a> {
    stats: &'a WordSet<'a>,
    skills_and_stats: &'a WordSet<'a>,
    figures: &'a [&'a str],
    given: &'a [&'a str],
    /// `level`, and the most of each pool.
    maxima: &'a [&'a str],
    seasons: &'a WordSet<'a>,
    nothing: &'a WordSet<'a>,
    content: &'a Content,
    problems: &'a mut Vec<Problem>,
}

pub(super) fn definitions(content: &Content, problems: &mut Vec<Problem>) {
    let stats: WordSet = content.stats.ids().map(|id| content.stats.bare_name(id)).collect();
    let skills = content.skills.ids().map(|id| content.skills.bare_name(id));
    let maxima = || content.pools.iter().map(|(_, pool)| pool.max_figure.as_str());
    let pools = content.pools.ids().map(|id| content.pools.bare_name(id));
    let currencies = content.currencies.ids().map(|id| content.currencies.bare_name(id));
    let mut checker = Checker {
        figures: &Vec::from_iter(FIGURES.into_iter().chain(pools).chain(maxima()).chain(currencies)),
        given: &Vec::from_iter(GIVEN.into_iter().chain(maxima())),
        maxima: &Vec::from_iter(maxima().chain(["level"])),
        skills_and_stats: &skills.chain(stats.iter().copied()).collect(),
        stats: &stats,
        seasons: &content.rules.calendar.seasons.iter().map(String::as_str).collect(),
        nothing: &WordSet::new(),
        content,
        problems,
    };
    checker.game();
    checker.rooms();
    checker.items();
    checker.monsters();
    checker.reactions();
    checker.commands();
    checker.magic();
    checker.quests();
    checker.realms();
    checker.followers();
    checker.skills();
}

impl<'a> Checker<'a> {
    fn require(&mut self, place: &Place, holds: bool, otherwise: &str) {
        if !holds {
            self.problems.push(place.error(otherwise));
        }
    }

    fn one_of(&mut self, place: &Place, noun: &str, word: &str, known: Known) {
        if known.defined.contains(word) || known.built_in.contains(&word) {
            return;
        }
        let words = || known.built_in.iter().chain(known.defined).copied();
        let mut hint = did_you_mean(word, words());
        if hint.is_empty() {
            hint = format!("; use one of {}", words().take(MAX_OFFERED).collect::<Vec<_>>().join(", "));
        }
        self.problems.push(place.error(format!("there is no {noun} `{word}` here{hint}")));
    }

    fn only(&self, built_in: &'a [&'a str]) -> Known<'a> {
        Known { defined: self.nothing, built_in }
    }

    fn stats_and(&self, built_in: &'a [&'a str]) -> Known<'a> {
        Known { defined: self.stats, built_in }
    }

    fn skills_and(&self, built_in: &'a [&'a str]) -> Known<'a> {
        Known { defined: self.skills_and_stats, built_in }
    }

    fn formulas<'f>(&mut self, place: &Place, formulas: impl IntoIterator<Item = &'f Formula>, known: Known) {
        for name in formulas.into_iter().flat_map(Formula::names) {
            self.one_of(place, "figure", name, known);
        }
    }

    fn services<'s>(&mut self, place: &Place, services: impl IntoIterator<Item = &'s String>) {
        for service in services {
            let known = self.content.rules.services.iter().map(String::as_str).collect();
            self.one_of(place, "service", service, Known::of(&known));
        }
    }

    fn rooms(&mut self) {
        for (id, room) in self.content.rooms.iter() {
            let place = self.content.rooms.place(id);
            self.services(place, &room.services);
            for way in room.exits.keys().filter(|way| self.content.compass(way).is_none()) {
                if let Some(meant) = self.content.direction_called(way.for_clients()) {
                    let why = format!(
                        "`{}` is short for `{meant}` in this game; write that exit in full",
                        way.for_clients()
                    );
                    self.problems.push(place.warning(why));
                }
            }

            for reveal in
                room.actions.iter().chain(&room.on_enter).filter_map(|reaction| reaction.reveal.as_ref())
            {
                self.require(
                    place,
                    room.exits.contains_key(reveal),
                    &format!("there is no exit `{reveal}` to reveal"),
                );
            }
        }
    }

    fn items(&mut self) {
        let of_guilds = self.content.guilds.iter().flat_map(|(_, guild)| guild.slots.keys());
        let slots: WordSet = self.content.rules.slots.iter().chain(of_guilds).map(String::as_str).collect();
        for (id, item) in self.content.items.iter() {
            let place = self.content.items.place(id);
            if let Some(slot) = &item.slot {
                self.one_of(place, "slot", slot, Known::of(&slots));
            }
            item.gives.keys().for_each(|name| self.one_of(place, "figure", name, self.stats_and(self.given)));
            self.require(
                place,
                item.ac == 0 || item.slot.is_some(),
                "an item with `ac` needs a `slot` to be worn in",
            );
            self.require(
                place,
                item.fuel.is_none() || item.lasts.is_none(),
                "give `fuel` or `lasts`, not both",
            );
            self.require(place, item.weight >= 0, "`weight` cannot be negative");
            let why = format!("this container holds itself, or more than {MAX_PACKED} things");
            self.require(place, self.packs_few(id), &why);
        }
    }

    fn packs_few(&self, container: Id<Item>) -> bool {
        let mut open = vec![container];
        for _ in 0..=MAX_PACKED {
            let Some(next) = open.pop() else { return true };
            let packed = self.content.items[next].container.iter().flat_map(|container| &container.items);
            open.extend(packed.take(MAX_PACKED + 1));
        }
        open.is_empty()
    }

    fn monsters(&mut self) {
        for (id, monster) in self.content.monsters.iter() {
            let place = self.content.monsters.place(id);
            self.require(
                place,
                (1..=MAX_LEVEL).contains(&monster.level),
                &format!("`level` runs from 1 to {MAX_LEVEL}"),
            );
            self.require(
                place,
                !(monster.aggressive && monster.peaceful),
                "it cannot be aggressive and peaceful",
            );
            self.formulas(place, &monster.coins, self.stats_and(self.figures));
            self.fits_its_level(place, monster);
            let descends = monster.phases.is_sorted_by(|one, next| one.below > next.below)
                && monster.phases.iter().all(|phase| (1..=100).contains(&phase.below));
            self.require(
                place,
                descends,
                "each of `phases` has a `below` from 1 to 100, lower than the one before",
            );
            let is_in_order = monster.routine.is_sorted_by(|one, next| one.hour < next.hour)
                && monster.routine.iter().all(|duty| duty.hour < 24);
            self.require(
                place,
                is_in_order,
                "each of `routine` has an `hour` from 0 to 23, later than the one before",
            );
        }
    }

    fn reactions(&mut self) {
        for list in self.content.reaction_lists() {
            let formulas = list.reactions.iter().flat_map(|reaction| {
                reaction.heal.iter().chain(&reaction.damage).chain(reaction.pools.values())
            });
            self.formulas(list.place, formulas, self.stats_and(self.figures));
        }
        for (_, place, condition) in self.content.conditions() {
            self.services(place, &condition.service);
            for name in condition.at_least.keys().chain(condition.at_most.keys()) {
                self.one_of(place, "figure", name, self.skills_and(self.figures));
            }
            if let Some(season) = &condition.season {
                self.one_of(place, "season", season, Known::of(self.seasons));
            }
            let are_hours =
                condition.hours.is_none_or(|(from, until)| from < 24 && until <= 24 && from != until);
            self.require(place, are_hours, "`hours` are two different hours from 0 to 24, such as [8, 20]");
        }
    }

    fn commands(&mut self) {
        let commands = &self.content.commands;
        for (id, command) in commands.iter() {
            let does_anything = commands.names_a_script(id) || !command.actions.is_empty();
            let why = match command.builtin {
                Some(_) => {
                    "the engine runs this command, so it takes no `script` or `actions`; define one of your own with its name"
                }
                None => "a command needs a `script` or `actions`",
            };
            self.require(commands.place(id), does_anything == command.builtin.is_none(), why);
        }
    }

    /// A slip of one digit is far more likely than a monster meant to be so unlike its level.
    fn fits_its_level(&mut self, place: &Place, monster: &Monster) {
        let rules = &self.content.rules.monster;
        let level = BTreeMap::from([("level".to_owned(), monster.level.into())]);
        let figures = [
            ("hp", monster.hp.map(i64::from), &rules.hp),
            ("wc", monster.wc.map(i64::from), &rules.wc),
            ("ac", monster.ac.map(i64::from), &rules.ac),
        ];
        for (name, given, usual) in figures.into_iter().filter(|_| !monster.peaceful) {
            let usual = usual.value(&level);
            let least = if name == "hp" { usual / 10 } else { 0 };
            // Each phase is a fight's worth of hit points.
            let fights = if name == "hp" { 1 + monster.phases.len() as i64 } else { 1 };
            if let Some(given) = given.filter(|given| !(least..=usual.max(2) * 5 * fights).contains(given)) {
                let why = format!(
                    "`{name}` {given} is far from the {usual} of a level {} monster; change it or the level",
                    monster.level
                );
                self.problems.push(place.warning(why));
            }
        }
    }

    fn blows(&mut self, place: &Place, blows: Option<&[Blow]>) {
        for blow in blows.unwrap_or_default() {
            self.formulas(place, &blow.damage, self.skills_and(self.figures));
            self.require(
                place,
                blow.spread <= 100 && blow.misses <= 100,
                "`spread` and `misses` go up to 100",
            );
            self.require(
                place,
                blow.least_range <= blow.range.unwrap_or(0),
                "`least_range` is past the blow's `range`",
            );
        }
    }

    fn followers(&mut self) {
        let Content { monsters, spells, damage, rules, .. } = self.content;
        let columns = damage.iter().flat_map(|(_, kind)| kind.against.keys());
        let armours: WordSet = columns.chain([&rules.melee.armour]).map(String::as_str).collect();
        for (id, monster) in monsters.iter() {
            let place = monsters.place(id);
            self.blows(place, monster.blows.as_deref());
            if let Some(armour) = &monster.armour {
                self.one_of(place, "armour", armour, Known::of(&armours));
            }
            let have_deeds = monster.abilities.iter().all(|&ability| spells[ability].deed.is_some());
            self.require(place, have_deeds, "each of its `abilities` is a spell with a `deed`");
        }
    }

    fn skills(&mut self) {
        let Content { skills, guilds, .. } = self.content;
        let is_stuck = stuck_in_circles(skills, |skill| &skill.needs);
        for (id, skill) in skills.iter() {
            let place = skills.place(id);
            self.require(place, !is_stuck[id.index()], "its `needs` go round in a circle");
            let fits = (1..=1000).contains(&skill.ranks) && (0..=1000).contains(&skill.cost);
            self.require(place, fits, "`ranks` is from 1 to 1000, and `cost` from 0");
            let has_points = skill.cost == 0 || guilds[skill.guild].skill_points.is_some();
            self.require(place, has_points, "its guild has no `skill_points` to pay with");
        }
    }

    fn realms(&mut self) {
        let Content { realms, menus, scoreboards, .. } = self.content;
        for (id, realm) in realms.iter() {
            let place = realms.place(id);
            let pack = realms.pack(id);
            self.require(place, realms.names_a_script(id), "a realm needs a `script`");
            self.require(place, self.content.realm_of_pack(pack) == Some(id), "a pack has one realm at most");
            let page = realm.help.as_ref().map(|page| self.content.packs[pack].qualify(page));
            let has_page = page.is_none_or(|page| self.content.help.contains_key(&page));
            self.require(place, has_page, "its `help` is not a page in the pack's help folder");
            self.choices(place, &realm.commands);
        }
        for (id, menu) in menus.iter() {
            let place = menus.place(id);
            let words = menu.choices.keys().map(String::as_str).collect::<WordSet>();
            self.require(place, menus.names_a_script(id), "a menu needs a `script`");
            if let Some(word) = &menu.default {
                self.one_of(place, "choice", word, Known::of(&words));
            }
            self.choices(place, &menu.choices);
        }
        for (id, board) in scoreboards.iter() {
            let fits = (1..=1000).contains(&board.size) && board.per_player > 0;
            self.require(scoreboards.place(id), fits, "`size` is from 1 to 1000, and `per_player` 1 or more");
        }
    }

    fn choices(&mut self, place: &Place, choices: &indexmap::IndexMap<String, Choice>) {
        let mut seen = std::collections::BTreeSet::new();
        for word in choices.iter().flat_map(|(name, choice)| choice.keys.iter().chain([name.as_str()])) {
            let is_typable =
                !word.is_empty() && !word.contains(|c: char| c.is_whitespace() || c.is_uppercase());
            self.require(
                place,
                is_typable,
                &format!("a choice or key is one word in lower case, and `{word}` is not"),
            );
            self.require(place, seen.insert(word), &format!("`{word}` would mean two choices"));
        }
        let mut pressed = HashSet::new();
        for key in choices.values().flat_map(|choice| &choice.presses) {
            self.require(place, pressed.insert(key), &format!("the key `{key}` would make two choices"));
        }
    }

    fn magic(&mut self) {
        let Content { guilds, spells, effects, .. } = self.content;
        for (id, guild) in guilds.iter() {
            self.formulas(
                guilds.place(id),
                guild.max.values().chain(&guild.skill_points).chain(&guild.unlearning),
                self.skills_and(&["level"]),
            );
            self.formulas(guilds.place(id), &guild.success, self.stats_and(&["level", "spell_level"]));
        }
        for (id, spell) in spells.iter() {
            let formulas = spell.cooldown.iter().chain(&spell.range).chain([&spell.cost]);
            self.formulas(spells.place(id), formulas, self.skills_and(self.maxima));
            self.require(
                spells.place(id),
                spell.autocast.is_none() || spell.deed.is_some(),
                "`autocast` is for followers; give it a `deed`",
            );
            self.require(spells.place(id), spells.names_a_script(id), "a spell needs a `script`");
            let tuned: Vec<_> =
                self.content.tuned_figures(spells.behaviour(id)).map(|(name, _)| name).collect();
            let estimated = spell.estimate.iter().flat_map(|estimate| estimate.damage.names());
            for name in estimated.filter(|name| !tuned.contains(name)) {
                self.one_of(spells.place(id), "figure", name, self.skills_and(self.figures));
            }
            if spell.attack && spell.aim == Aim::Nothing {
                let why = "`attack` with no aim is cast on the caster; add aim = \"foe\"";
                self.problems.push(spells.place(id).warning(why));
            }
        }
        for (id, effect) in effects.iter() {
            let place = effects.place(id);
            effect
                .gives
                .keys()
                .for_each(|name| self.one_of(place, "figure", name, self.stats_and(self.given)));
            self.formulas(place, effect.gives.values(), self.only(&["power"]));
            let timed = effect.every.is_some() || (effect.hp == 0 && effect.pools.is_empty());
            self.require(place, timed, "`hp`, `sp` and `pools` need `every`, to say how often");
            self.require(
                place,
                effect.radiates.is_none() || effect.every.is_some(),
                "`radiates` needs `every`",
            );
            let spreads =
                effect.radiates.as_ref().is_some_and(|aura| effects[aura.effect].radiates.is_some());
            self.require(place, !spreads, "what an aura passes on cannot be an aura too");
            self.blows(place, effect.blows.as_deref());
        }
    }

    fn quests(&mut self) {
        for (id, quest) in self.content.quests.iter() {
            let place = self.content.quests.place(id);
            self.require(place, !quest.steps.is_empty(), "a quest needs at least one step");
            let mut ids = HashSet::new();
            for step in &quest.steps {
                let repeated = !ids.insert(step.id.to_lowercase());
                self.require(place, !repeated, &format!("two steps are called `{}`", step.id));
            }
        }
    }
}
