//! How the game looks and behaves for one player.

use std::ops::RangeInclusive;

use magesoul_protocol::{Text, Window};
use magesoul_state::{EntityId, Preferences, Switch};

use super::{Builtin, command, on_or_off, within_limit};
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

fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}

fn toggle(world: &mut World, id: EntityId, switch: Switch, word: &str) -> Outcome {
    let on = on_or_off(word, world.has_switch(id, switch))?;
    world.set_switch(id, switch, on);
    world.tell(id, format!("You turn {} {}.", switch.name(), on_off(on)));
    Ok(())
}

fn settings(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    for switch in Switch::ALL {
        text.line(&format!("{}: {}", switch.name(), on_off(world.has_switch(id, switch))));
    }
    let Preferences { colour, width, page, prompt, .. } = &world.preferences[id];
    let or_auto = |number: &Option<u16>| {
        number.map_or("auto".into(), |number| if number == 0 { "off".into() } else { number.to_string() })
    };
    text.line(&format!(
        "colour: {}\nwidth: {}\npage: {}",
        colour.map_or("auto", on_off),
        or_auto(width),
        or_auto(page)
    ));
    text.line(&format!("prompt: {}", prompt.as_deref().unwrap_or(&world.lexicon.prompt)));
    world.tell(id, text);
    Ok(())
}

fn colour(world: &mut World, id: EntityId, word: &str) -> Outcome {
    let current = world.preferences[id].colour.unwrap_or(true);
    let choice = if word == "auto" { None } else { Some(on_or_off(word, current)?) };
    world.state.preferences[id].colour = choice;
    world.tell(id, format!("Colour is {}.", choice.map_or("up to your terminal", on_off)));
    Ok(())
}

fn size(word: &str, allowed: RangeInclusive<u16>) -> Outcome<Option<u16>> {
    match word.parse() {
        _ if word == "auto" => Ok(None),
        Ok(size) if allowed.contains(&size) => Ok(Some(size)),
        _ => refuse!("Give a number from {} to {}, or 'auto'.", allowed.start(), allowed.end()),
    }
}

fn width(world: &mut World, id: EntityId, word: &str) -> Outcome {
    if !word.is_empty() {
        world.state.preferences[id].width = size(word, Window::WIDTHS)?;
    }
    world.tell(id, format!("Lines wrap at {} columns.", world.width(id)));
    Ok(())
}

fn page(world: &mut World, id: EntityId, word: &str) -> Outcome {
    if word.is_empty() {
        return settings(world, id, "");
    }
    world.state.preferences[id].page =
        if ["off", "0"].contains(&word) { Some(0) } else { size(word, 3..=500)? };
    world.tell(id, format!("Paging is set to {word}."));
    Ok(())
}

fn prompt(world: &mut World, id: EntityId, words: &str) -> Outcome {
    if words.is_empty() {
        world.tell(
            id,
            format!(
                "Type 'prompt' and your text, or 'prompt default' for {}\n{}",
                world.lexicon.prompt,
                prompt_codes(&world.content)
            ),
        );
        return Ok(());
    }
    world.state.preferences[id].prompt =
        Some(within_limit(words, 100)?.to_owned()).filter(|_| !words.eq_ignore_ascii_case("default"));
    world.tell(id, "Your prompt is set.");
    Ok(())
}

fn alias(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let ((name, meaning), aliases) = (first_word(words), &mut world.state.preferences[id].aliases);
    let name = within_limit(name, 20)?.to_lowercase();
    if meaning.is_empty() {
    } else if ["alias", "unalias"].contains(&name.as_str()) || name.contains([';', '!']) {
        refuse!("That cannot be an alias.");
    } else if aliases.len() >= MAX_ALIASES && !aliases.contains_key(&name) {
        refuse!("You can have {MAX_ALIASES} aliases at most.");
    } else {
        _ = aliases.insert(name.clone(), within_limit(meaning, 500)?.to_owned());
    }
    let lines: String = aliases
        .iter()
        .filter(|(own, _)| name.is_empty() || **own == name)
        .map(|(own, meaning)| format!("{own} means: {meaning}\n"))
        .collect();
    world.page(id, &if lines.is_empty() { "You have no such alias.".into() } else { lines.into() });
    Ok(())
}

fn unalias(world: &mut World, id: EntityId, name: &str) -> Outcome {
    world.state.preferences[id].aliases.remove(&name.to_lowercase()).ok_or("You have no such alias.")?;
    world.tell(id, "The alias is forgotten.");
    Ok(())
}

fn history(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let lines =
        world.session(id).into_iter().flat_map(|session| &session.history).map(|it| &it.line).zip(1..);
    let lines: String = lines.map(|(line, number): (_, usize)| format!("{number:>3}  {line}\n")).collect();
    world.page(id, &if lines.is_empty() { "You have typed nothing yet.".into() } else { lines.into() });
    Ok(())
}

impl World {
    pub(crate) fn set_switch(&mut self, id: EntityId, switch: Switch, on: bool) {
        let switches = &mut self.state.preferences[id].switches;
        _ = if on { switches.insert(switch) } else { switches.remove(&switch) };
    }
}
