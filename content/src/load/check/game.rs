//! Checks of what a game's base pack declares: its rules, pools, currencies and directions.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::{Checker, FIGURES, Known};
use crate::Content;

impl Checker<'_> {
    pub(super) fn game(&mut self) {
        self.rules();
        self.missing_commands();
        self.pools();
        self.figure_names();
        self.directions();
    }

    fn rules(&mut self) {
        let content = self.content;
        let Content { rules, damage, items, .. } = content;
        let general = self.stats_and(self.figures);
        let of_level = self.only(&["level"]);
        let of_blows = Vec::from_iter(self.figures.iter().copied().chain(["misses"]));
        let of_blows = Known { defined: self.stats, built_in: &of_blows };
        for (field, formula, known) in [
            // What the other figures are made of cannot use them.
            ("player.carry", &rules.player.carry, self.stats_and(&["level"])),
            ("player.search", &rules.player.search, general),
            ("monster.hp", &rules.monster.hp, of_level),
            ("monster.wc", &rules.monster.wc, of_level),
            ("monster.ac", &rules.monster.ac, of_level),
            ("monster.kill_xp", &rules.monster.kill_xp, self.only(&["experience", "level"])),
            ("melee.blow", &rules.melee.blow, of_blows),
            ("healing.pace", &rules.healing.pace, general),
            ("advancement.damage_xp", &rules.advancement.damage_xp, self.only(&["damage"])),
            ("advancement.price", &rules.advancement.price, self.only(&["missing"])),
            ("advancement.stat_average", &rules.advancement.stat_average, general),
        ] {
            self.formulas(content.rule_place(field), [formula], known);
        }
        let percents = rules.healing.rest.iter().map(|rule| &rule.percent);
        self.formulas(content.rule_place("healing.rest"), percents, self.stats_and(&["level", "beats"]));
        for (id, kind) in damage.iter() {
            self.formulas(damage.place(id), [&kind.player_resists, &kind.monster_resists], general);
        }
        for (field, is_given) in [
            ("advancement.levels", !rules.advancement.levels.is_empty()),
            ("advancement.stat_cost_divisor", rules.advancement.stat_cost_divisor > 0),
            ("monster.experience", !rules.monster.experience.is_empty()),
            ("calendar.seasons", !rules.calendar.seasons.is_empty()),
            ("calendar.days_per_season", rules.calendar.days_per_season > 0),
            ("healing.beats", rules.healing.beats > 0),
            ("healing.resting_beats", rules.healing.resting_beats > 0),
        ] {
            self.require(content.rule_place(field), is_given, &format!("`{field}` cannot be empty or 0"));
        }
        if !rules.advancement.levels.is_sorted() {
            let why = "each of `levels` should be more than the one before";
            self.problems.push(content.rule_place("advancement.levels").warning(why));
        }
        if items[rules.blanks.corpse].container.is_none() {
            let why = "nobody can loot this; give it container = { capacity = 0 }";
            self.problems.push(items.place(rules.blanks.corpse).warning(why));
        }
    }

    /// What players are told to do, and have no command for.
    fn missing_commands(&mut self) {
        let content = self.content;
        let Content { rules, guilds, commands, packs, .. } = content;
        let mut sources = packs.iter().flat_map(|pack| pack.modules.values());
        let is_scripted = |call: &str| sources.clone().any(|source| source.contains(call));
        let lacks = |name: &str| commands.iter().all(|(_, command)| command.builtin.as_deref() != Some(name));
        let first_guild = guilds.ids().next().filter(|_| !is_scripted(":enrol("));
        let is_manual = content.has_levels() && !rules.advancement.automatic;
        for (place, name) in [
            (first_guild.map(|guild| guilds.place(guild)), "join"),
            (is_manual.then(|| content.rule_place("advancement.automatic")), "advance"),
            ((rules.player.points > 0).then(|| content.rule_place("player.points")), "raise"),
        ] {
            let why = format!("this needs a command with runs = \"{name}\", and the game has none");
            self.problems.extend(place.filter(|_| lacks(name)).map(|place| place.warning(why)));
        }
        if rules.death.ghost_hp.is_some() && !sources.any(|source| source.contains(":revive(")) {
            let why = "the dead stay ghosts for good, since no script calls :revive()";
            self.problems.push(content.rule_place("death.ghost_hp").warning(why));
        }
    }

    fn pools(&mut self) {
        let mut codes = HashSet::from(['c', 'f', 'x']);
        for (id, pool) in self.content.pools.iter() {
            let place = self.content.pools.place(id);
            self.formulas(place, pool.starts.iter().chain([&pool.max]), self.stats_and(&["level"]));
            self.formulas(
                place,
                pool.changes.iter().map(|change| &change.by).chain(&pool.limit),
                self.stats_and(self.figures),
            );
            self.require(
                place,
                pool.hidden || !pool.short.is_empty(),
                "a pool needs a `short` for the prompt, unless it is `hidden`",
            );
            let is_free = pool.hidden || (pool.code.is_ascii_lowercase() && codes.insert(pool.code));
            self.require(
                place,
                is_free,
                "`code` is a small letter that no other pool has, and not c, f or x",
            );
            self.require(place, pool.recovers >= 0, "`recovers` cannot be negative; use `changes`");
        }
    }

    /// A formula could not tell two figures of one name apart.
    fn figure_names(&mut self) {
        let Content { pools, currencies, .. } = self.content;
        let mut taken: HashSet<_> =
            FIGURES.into_iter().filter(|&name| name != "hp").chain(self.stats.iter().copied()).collect();
        for pool in pools.ids().filter(|&pool| !taken.insert(pools.bare_name(pool))).collect::<Vec<_>>() {
            let name = pools.bare_name(pool);
            let first = pools.ids().find(|&other| other != pool && pools.bare_name(other) == name);
            self.problems.push(pools.place(pool).error(match first {
                Some(first) => {
                    format!("the game has this pool; to change it, write [pools.\"{}\"]", pools.name(first))
                }
                None => format!("`{name}` is another figure's name; choose another id"),
            }));
        }
        for currency in currencies.ids() {
            let name = currencies.bare_name(currency);
            let why = format!("`{name}` is another figure's name; choose another id");
            self.require(currencies.place(currency), taken.insert(name), &why);
        }
    }

    fn directions(&mut self) {
        let mut words = HashSet::new();
        for (id, compass) in self.content.directions.iter() {
            let place = self.content.directions.place(id);
            for word in IndexSet::from([compass.way.as_str(), &compass.short]) {
                let is_word = !word.is_empty() && word.chars().all(char::is_lowercase);
                self.require(
                    place,
                    is_word,
                    &format!("a direction is a word in small letters, and `{word}` is not"),
                );
                self.require(place, words.insert(word), &format!("`{word}` would mean two directions"));
            }
            let is_returned =
                self.content.compass(&compass.opposite).is_none_or(|back| back.opposite == compass.way);
            self.require(place, is_returned, "the `opposite` of its `opposite` must be itself");
            let is_a_step = compass.step != [0; 3] && compass.step.iter().all(|part| (-1..=1).contains(part));
            self.require(place, is_a_step, "a `step` is three of -1, 0 and 1, such as [0, -1, 0]");
        }
    }
}
