//! Help: on commands from their own table, and on spells and topics from packs' pages.

use magesoul_content::language::{Part, Value};
use magesoul_content::schema::{Aim, HelpPage, Spell};
use magesoul_content::{Id, message, nearest};
use magesoul_protocol::columns::{padded, widest};
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};

/// The page that `help` alone shows.
const FRONT_PAGE: &str = "start";
const MAX_FINDS: usize = 30;

pub(super) const COMMANDS: &[Builtin] =
    &super::anywhere([command("help", help), command("commands", commands), command("credits", credits)]);

fn help(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let words = words.to_lowercase();
    let mut text = match first_word(&words) {
        (word, "") if world.is_word("help_commands", word) => return commands(world, id, ""),
        (word, "") if world.is_word("help_topics", word) => world.list_topics(id),
        _ if let Some(wanted) = world.after_word("help_search", &words) => world.search_help(id, wanted)?,
        (word, "") if word.is_empty() || word == "me" => {
            match world.help_on(id, world.realm(id).and_then(|it| it.help.as_deref()).unwrap_or(FRONT_PAGE)) {
                Some(page) => page,
                None => return commands(world, id, ""),
            }
        }
        _ => {
            let last = words.rsplit(' ').next().unwrap_or(&words);
            let vocabulary = &world.content.vocabulary;
            let is_begun = |topic: &&str| vocabulary.is_begun_by(topic, last) || topic.starts_with(last);
            let begun = || world.help_topics(id).into_iter().find(is_begun);
            world
                .help_on(id, vocabulary.opening(vocabulary.id(Part::Topic, &words)))
                .or_else(|| world.help_on(id, begun()?))
                .map_or_else(|| world.search_help(id, &words), Ok)?
        }
    };
    world.link_topics(&mut text);
    world.page(id, &text);
    Ok(())
}

fn commands(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    world.write_choices(&mut text, id);
    let usual = world.words(message!("help.other_commands"));
    let mut groups = indexmap::IndexMap::<&str, indexmap::IndexSet<&str>>::new();
    for &command in &world.lexicon.order {
        let is_open = match world.lexicon.builtins.get(command) {
            Some(it) => it.is_open_to(&world.clients[id].rights) && world.reaches(id, it),
            None => world.has_pack_command(id, command),
        };
        let heading =
            world.content.commands[command].group.as_deref().map_or(&*usual, |it| world.content.label(it));
        let known = groups.keys().copied().find(|known| known.eq_ignore_ascii_case(heading));
        groups
            .entry(known.unwrap_or(heading))
            .or_default()
            .extend(is_open.then(|| world.command_word(command)));
    }
    for (heading, names) in groups.into_iter().filter(|(_, names)| !names.is_empty()) {
        text.push_styled(Style::TITLE, &format!("{heading}: "));
        for (place, name) in names.into_iter().enumerate() {
            world.push_topic(text.push(if place == 0 { "" } else { ", " }), Style::PLAIN, name);
        }
        text.newline();
    }
    text.line(&world.words(message!("help.shortening")));
    world.page(id, &text);
    Ok(())
}

fn credits(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let packs =
        world.content.packs.iter().map(|pack| &pack.manifest).filter(|manifest| !manifest.credits.is_empty());
    let lines: String = packs.map(|manifest| format!("{}: {}\n", manifest.name, manifest.credits)).collect();
    world.page(id, &world.text(message!("help.credits", lines)));
    Ok(())
}

fn bare(name: &str) -> &str {
    name.split_once(':').map_or(name, |(_, bare)| bare)
}

impl World {
    fn help_topics(&self, id: EntityId) -> Vec<&str> {
        let commands = self.lexicon.order.iter().filter_map(|&command| self.lexicon.builtins.get(command));
        let commands = commands
            .filter(|it| it.is_open_to(&self.clients[id].rights))
            .map(|it| self.lexicon.name_of(it.id));
        let spells = self.content.spells.ids().map(|spell| self.content.spells.bare_name(spell));
        let topics: indexmap::IndexSet<_> = self
            .choice_topics(id)
            .chain(self.pack_commands(id))
            .chain(commands)
            .chain(self.pages(id).map(|(name, _)| bare(name)))
            .chain(spells)
            .collect();
        topics.into_iter().collect()
    }

    /// A realm's pages are for those in it, apart from its front page.
    fn pages(&self, id: EntityId) -> impl Iterator<Item = (&String, &HelpPage)> {
        self.content.help.iter().filter(move |(name, _)| {
            let pack = name.split_once(':').and_then(|(pack, _)| self.content.pack_named(pack));
            pack.and_then(|pack| self.content.realm_of_pack(pack)).is_none_or(|realm| {
                self.realm_id(id) == Some(realm)
                    || self.content.realms[realm].help.as_deref() == Some(bare(name))
            })
        })
    }

    /// Everything that goes by this name.
    fn help_on(&self, id: EntityId, topic: &str) -> Option<Text> {
        let content = &self.content;
        let mut text = Text::new();
        // A realm's meaning of a word hides the town's.
        let is_choice = self.write_choice_help(&mut text, id, topic);
        let of_realm =
            self.realm_id(id).map(|realm| &content.packs[content.realms.pack(realm)].manifest.name);
        let of_menu = self
            .menu(id)
            .filter(|_| is_choice)
            .map(|menu| &content.packs[content.menus.pack(menu)].manifest.name);
        let page = of_realm.or(of_menu).and_then(|pack| content.help.get(&format!("{pack}:{topic}")));
        if is_choice || page.is_some() {
            if let Some(page) = page {
                text.styled_line(Style::TITLE, &page.summary).append(&page.text).end_line();
            }
            return Some(text);
        }
        if let Some(command) = self.pack_command_called(id, topic) {
            self.write_command_help(&mut text, command);
        }
        let is_able =
            |&spell: &Id<Spell>| content.spells[spell].needs.is_some_and(|skill| self.rank(id, skill) > 0);
        let own = self
            .spell_called(id, topic)
            .or_else(|| self.lexicon.spells_called(topic).iter().copied().find(is_able));
        let spells = content
            .spells
            .ids()
            .filter(|&spell| own.map_or(content.spells.bare_name(spell) == topic, |own| own == spell));
        spells.for_each(|spell| self.write_spell_help(&mut text, id, spell));
        if let Some(command) =
            self.builtin_called(topic).filter(|command| command.is_open_to(&self.clients[id].rights))
        {
            self.write_command_help(&mut text, command.id);
        }
        for (_, page) in
            self.pages(id).filter(|(name, _)| bare(name) == topic && content.spells.get(name).is_none())
        {
            text.styled_line(Style::TITLE, &page.summary).append(&page.text).end_line();
        }
        if let Some(skill) =
            self.find_skill(id, content.vocabulary.id(Part::Label, topic)).map(|skill| &content.skills[skill])
        {
            text.styled_line(Style::TITLE, &skill.name).append(&skill.text.to_text()).end_line();
        }
        if text.is_empty() && self.channels_of(id).any(|channel| channel == topic) {
            return self.help_on(id, "channel");
        }
        if text.is_empty() && self.is_social(topic) {
            return self.help_on(id, "socials");
        }
        Some(text).filter(|text| !text.is_empty())
    }

    fn write_spell_help(&self, text: &mut Text, id: EntityId, spell: Id<Spell>) {
        let content = &self.content;
        let definition = &self.content.spells[spell];
        let usual = match definition.aim {
            Aim::Nothing | Aim::Foes => Value::NOTHING,
            Aim::Foe => message!("help.aim_foe"),
            Aim::Player => message!("help.aim_player"),
            Aim::Ally => message!("help.aim_ally"),
            Aim::Place => message!("help.aim_place"),
            Aim::Anyone => message!("help.aim_anyone"),
            Aim::Exit => message!("help.aim_exit"),
            Aim::Door => message!("help.aim_door"),
            Aim::Text => message!("help.aim_text"),
        };
        let usage = definition.usage.clone().unwrap_or_else(|| self.words(usual));
        let form = match definition.deed {
            Some(_) => self.words(message!("help.ability_form", ability = self.ability_word(spell), usage)),
            None => format!("{} {usage}", self.spell_word(spell)),
        };
        text.styled_line(Style::TITLE, form.trim_end());
        if let Some(page) = content.help.get(content.spells.name(spell)) {
            text.append(&page.text).end_line();
        }
        let level = definition.level;
        text.push(&self.words(match (&definition.deed, definition.guild) {
            (Some(_), _) => message!("help.ability"),
            (None, Some(guild)) => message!(
                self.worded_for(definition, "help.guild_spell", "feats.of_guild"),
                level,
                guild = &content.guilds[guild].name
            ),
            (None, None) => message!("help.common_spell", level),
        }));
        if let Some(skill) = definition.needs {
            text.push(&self.words(message!("help.needs_skill", skill = &content.skills[skill].name)));
        }
        if let Some(item) = definition.item {
            text.push(&self.words(message!("help.needs_item", item = &content.items[item].name)));
        }
        if self.spells_of(id).any(|(own, _)| own == spell) {
            text.push(&self.words(message!(
                "help.cost",
                cost = self.spell_cost(id, definition),
                pool = content.label(content.pools.bare_name(definition.pool)),
                chance = self.spell_chance(id, definition)
            )));
        }
        text.newline();
    }

    fn list_topics(&self, id: EntityId) -> Text {
        let mut text = Text::new();
        let pages = self.pages(id).filter(|(name, _)| self.content.spells.get(name).is_none());
        let rows: Vec<_> = pages
            .map(|(name, page)| (self.content.vocabulary.shown(Part::Topic, bare(name)), page))
            .collect();
        let width = widest(rows.iter().map(|(topic, _)| topic), 10);
        for (topic, page) in rows {
            self.push_topic(&mut text, Style::COMMAND, topic);
            text.push(&padded(topic, width + 2)[topic.len()..]).line(&page.summary);
        }
        text.line(&self.words(match self.has_command("spells") {
            true => message!("help.spell_pages"),
            false => message!("help.command_pages"),
        }));
        text
    }

    fn search_help(&self, id: EntityId, wanted: &str) -> Outcome<Text> {
        let topics = self.help_topics(id);
        let mentions = |topic: &&&str| {
            self.help_on(id, topic).is_some_and(|page| page.as_str().to_lowercase().contains(wanted))
        };
        let shown = |topic| self.content.vocabulary.shown_as_any(topic);
        let finds: Vec<_> = topics.iter().filter(mentions).take(MAX_FINDS).copied().map(shown).collect();
        match (finds, nearest(wanted, topics.iter().copied().map(shown))) {
            (finds, _) if !finds.is_empty() => {
                Ok(self.text(message!("help.finds", pages = Value::all(finds))))
            }
            (_, Some(best)) => refuse!("help.did_you_mean", best),
            _ => refuse!("help.none"),
        }
    }
}
