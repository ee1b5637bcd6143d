//! How the game looks and behaves for one player.

use std::ops::RangeInclusive;

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_protocol::{Text, Window};
use magesoul_state::{EntityId, Preferences, Switch};

use super::{Builtin, command, within_limit};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, refuse};
use crate::session::prompt_codes;

const MAX_ALIASES: usize = 100;

macro_rules! switch {
    ($switch:expr) => {
        |world, id, word| toggle(world, id, $switch, word)
    };
}

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("settings", settings),
    command("brief", switch!(Switch::Brief)),
    command("wimpy", switch!(Switch::Wimpy)),
    command("autoloot", switch!(Switch::Autoloot)),
    command("reader", switch!(Switch::Reader)),
    command("consent", switch!(Switch::Consent)).private(),
    command("echo", switch!(Switch::Echo)),
    command("linemode", switch!(Switch::Linemode)),
    command("colour", colour),
    command("width", width),
    command("page", page),
    command("prompt", prompt).free_text(),
    command("alias", alias).free_text().private(),
    command("unalias", unalias).private(),
    command("history", history).private(),
]);

fn on_off(on: bool) -> Value {
    if on { message!("settings.on") } else { message!("settings.off") }
}

/// What players read for the command that changes a setting.
fn setting_word(world: &World, name: &str) -> String {
    world.lexicon.builtins.that_runs(name).map_or(name, |command| world.command_word(command.id)).to_owned()
}

fn toggle(world: &mut World, id: EntityId, switch: Switch, word: &str) -> Outcome {
    let on = world.on_or_off(word, world.has_switch(id, switch))?;
    world.set_switch(id, switch, on);
    world.tell(
        id,
        message!("settings.turned", setting = setting_word(world, &switch.name()), state = on_off(on)),
    );
    Ok(())
}

fn settings(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    let mut show = |name: &str, value: Value| {
        _ = text.line(&format!("{}: {}", setting_word(world, name), world.words(value)))
    };
    for switch in Switch::ALL {
        show(&switch.name(), on_off(world.has_switch(id, switch)));
    }
    let Preferences { colour, width, page, prompt, .. } = &world.preferences[id];
    let auto = || message!("settings.auto");
    let or_auto =
        |number: Option<u16>| number.map_or_else(auto, |it| if it == 0 { on_off(false) } else { it.into() });
    show("colour", colour.map_or_else(auto, on_off));
    show("width", or_auto(*width));
    show("page", or_auto(*page));
    show("prompt", prompt.as_deref().unwrap_or(&world.lexicon.prompt).into());
    world.tell(id, text);
    Ok(())
}

fn colour(world: &mut World, id: EntityId, word: &str) -> Outcome {
    let current = world.preferences[id].colour.unwrap_or(true);
    let choice = if world.is_word("auto", word) { None } else { Some(world.on_or_off(word, current)?) };
    world.state.preferences[id].colour = choice;
    world.tell(
        id,
        message!("settings.colour", state = choice.map_or(message!("settings.up_to_terminal"), on_off)),
    );
    Ok(())
}

fn size(world: &World, word: &str, allowed: RangeInclusive<u16>) -> Outcome<Option<u16>> {
    match word.parse() {
        _ if world.is_word("auto", word) => Ok(None),
        Ok(size) if allowed.contains(&size) => Ok(Some(size)),
        _ => refuse!("settings.give_a_number", least = *allowed.start(), most = *allowed.end()),
    }
}

fn width(world: &mut World, id: EntityId, word: &str) -> Outcome {
    if !word.is_empty() {
        world.state.preferences[id].width = size(world, word, Window::WIDTHS)?;
    }
    world.tell(id, message!("settings.width", columns = world.width(id)));
    Ok(())
}

fn page(world: &mut World, id: EntityId, word: &str) -> Outcome {
    if word.is_empty() {
        return settings(world, id, "");
    }
    world.state.preferences[id].page =
        if word == "0" || world.is_word("off", word) { Some(0) } else { size(world, word, 3..=500)? };
    world.tell(id, message!("settings.paging", word));
    Ok(())
}

fn prompt(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if words.is_empty() {
        world.tell(
            id,
            message!(
                "settings.prompt_help",
                usual = &world.lexicon.prompt,
                codes = prompt_codes(&world.content)
            ),
        );
        return Ok(());
    }
    world.state.preferences[id].prompt =
        Some(within_limit(words, 100)?.to_owned()).filter(|_| !world.is_word("default", words));
    world.tell(id, message!("settings.prompt_set"));
    Ok(())
}

fn alias(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, meaning) = first_word(words);
    let name = within_limit(name, 20)?.to_lowercase();
    let is_own_command =
        world.builtin_called(&name).is_some_and(|command| ["alias", "unalias"].contains(&command.name));
    let aliases = &mut world.state.preferences[id].aliases;
    if meaning.is_empty() {
    } else if is_own_command || name.contains([';', '!']) {
        refuse!("settings.bad_alias");
    } else if aliases.len() >= MAX_ALIASES && !aliases.contains_key(&name) {
        refuse!("settings.too_many_aliases", most = MAX_ALIASES);
    } else {
        _ = aliases.insert(name.clone(), within_limit(meaning, 500)?.to_owned());
    }
    let lines: String = world.preferences[id]
        .aliases
        .iter()
        .filter(|(own, _)| name.is_empty() || **own == name)
        .map(|(own, meaning)| world.words(message!("settings.alias", own, meaning)) + "\n")
        .collect();
    world.page(id, &world.text(Value::from(lines).or(message!("settings.no_such_alias"))));
    Ok(())
}

fn unalias(world: &mut World, id: EntityId, name: &str) -> Outcome {
    world.state.preferences[id]
        .aliases
        .remove(&name.to_lowercase())
        .ok_or(message!("settings.no_such_alias"))?;
    world.tell(id, message!("settings.alias_forgotten"));
    Ok(())
}

fn history(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let lines =
        world.session(id).into_iter().flat_map(|session| &session.history).map(|it| &it.line).zip(1..);
    let lines: String = lines.map(|(line, number): (_, usize)| format!("{number:>3}  {line}\n")).collect();
    world.page(id, &world.text(Value::from(lines).or(message!("settings.no_history"))));
    Ok(())
}

impl World {
    pub(crate) fn set_switch(&mut self, id: EntityId, switch: Switch, on: bool) {
        let switches = &mut self.state.preferences[id].switches;
        _ = if on { switches.insert(switch) } else { switches.remove(&switch) };
    }
}
