//! Saying things: in the room, to one player, on channels, and by gesture.

use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command, on_or_off, within_limit};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, capitalised, listed, refuse};
use crate::rules::story::Trigger;
use crate::script::{Event, Hook};

const TELLS_KEPT: usize = 20;
const MAX_IGNORED: usize = 100;

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("say", say).free_text(),
    command("tell", tell).free_text().private(),
    command("reply", reply).free_text().private(),
    command("emote", emote).free_text(),
    command("hello", |world, id, _| say(world, id, "Hello.")),
    command("tells", tells).private(),
    command("channel", channel),
    command("recall", recall),
    command("ignore", ignore).private(),
    command("unignore", unignore).private(),
    command("afk", afk).free_text(),
    command("socials", socials),
]);

fn say(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.may_speak(id)?;
    world.act("{Actor} {say|says}: {speech}{words}", by(id).with("words", words).speech());
    // Two monsters that answered speech would talk for ever.
    if !world.is_player(id) {
        return Ok(());
    }
    let room = world.room_of(id);
    for listener in world.monsters_in(room).collect::<Vec<_>>() {
        if world.together(id, listener)
            && world.notices(id, listener)
            && world.react(id, listener, Trigger::Topic(words))
        {
            break;
        }
    }
    world.notify_room(room, id, Hook::Say, &Event::default().thing("who", id).data("text", words));
    Ok(())
}

fn emote(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.may_speak(id)?;
    // The mark keeps an emote from passing for something that the game said.
    let form = match (world.is_player(id), words.starts_with("'s ")) {
        (true, true) => "* {Name}{words}",
        (true, false) => "* {Name} {words}",
        (false, true) => "{Name}{words}",
        (false, false) => "{Name} {words}",
    };
    world.act(form, by(id).with("words", words).speech());
    Ok(())
}

fn tell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, words) = first_word(words);
    let other = world.find_player(id, name)?;
    world.send_tell(id, other, words)
}

fn reply(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let key = world.clients[id].reply_to.as_ref().ok_or("Nobody has told you anything.")?;
    world.send_tell(id, *world.online.get(key).ok_or("They have left the game.")?, words)
}

fn tells(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    world.clients[id].tells.iter().for_each(|line| _ = text.append(line).newline());
    world.page(id, &if text.is_empty() { "Nobody has told you anything.".into() } else { text });
    Ok(())
}

fn own_channel(world: &World, id: EntityId, name: &str) -> Outcome<String> {
    match world.channels_of(id).find(|own| own.eq_ignore_ascii_case(name)) {
        Some(own) => Ok(own.to_owned()),
        None => refuse!("Your channels are {}.", listed(&world.channels_of(id).collect::<Vec<_>>())),
    }
}

fn channel(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, choice) = first_word(words);
    if !name.is_empty() {
        let name = own_channel(world, id, name)?;
        let on = on_or_off(choice, world.listens(id, &name))?;
        let muted = &mut world.state.preferences[id].muted_channels;
        _ = if on { muted.remove(&name) } else { muted.insert(name) };
    }
    let states: Vec<_> = world
        .channels_of(id)
        .map(|own| format!("{own} is {}", if world.listens(id, own) { "on" } else { "off" }))
        .collect();
    world.tell(id, format!("Channels: {}.", listed(&states)));
    Ok(())
}

fn recall(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let said = world.recall_channel(id, &own_channel(world, id, name)?);
    world.page(id, &if said.is_empty() { "Nothing has been said there lately.".into() } else { said });
    Ok(())
}

fn ignore(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let key = name.to_lowercase();
    let ignored = &world.preferences[id].ignored;
    if !name.is_empty() && !ignored.contains(&key) {
        if key == world.players[id].key || !world.profiles.contains_key(&key) {
            refuse!("There is no other player of that name.");
        }
        if ignored.len() >= MAX_IGNORED {
            refuse!("You can ignore {MAX_IGNORED} players at most.");
        }
        world.state.preferences[id].ignored.insert(key);
    }
    let names: Vec<_> = world.preferences[id].ignored.iter().map(|key| capitalised(key)).collect();
    world.tell(
        id,
        format!("You are ignoring {}.", if names.is_empty() { "nobody".into() } else { listed(&names) }),
    );
    Ok(())
}

fn unignore(world: &mut World, id: EntityId, name: &str) -> Outcome {
    if !world.state.preferences[id].ignored.remove(name) {
        refuse!("You are not ignoring anyone of that name.");
    }
    ignore(world, id, "")
}

fn afk(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let message = if world.may_speak(id).is_ok() { within_limit(words, 80)? } else { "" };
    world.state.players[id].afk = Some(message.to_owned());
    world.tell(id, "You are marked as away until your next command.");
    Ok(())
}

fn socials(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut names: Vec<_> =
        world.content.socials.ids().map(|social| world.content.socials.bare_name(social)).collect();
    names.sort_unstable();
    world.page(
        id,
        &if names.is_empty() { "This game has no gestures.".into() } else { names.join(", ").into() },
    );
    Ok(())
}

impl World {
    fn send_tell(&mut self, id: EntityId, other: EntityId, words: &str) -> Outcome {
        self.may_speak(id)?;
        let name = self.far_name(id, other);
        if words.is_empty() {
            refuse!("Tell {name} what?");
        }
        if other == id {
            refuse!("You knew that already.");
        }
        if self.ignores(other, id) {
            refuse!("{name} is not listening to you.");
        }

        let heading = format!("{} tells you: ", capitalised(&self.far_name(other, id)));
        for (reader, heading) in [(id, format!("You tell {name}: ")), (other, heading)] {
            let mut line = Text::styled(Style::BOLD, &heading);
            line.push_styled(Style::SPEECH, words);
            self.tell_speech(reader, "tell", &self.far_name(reader, id), &line);
            let kept = &mut self.clients[reader].tells;
            kept.push_back(line);
            kept.drain(..kept.len().saturating_sub(TELLS_KEPT));
        }
        self.clients[other].reply_to = Some(self.players[id].key.clone());
        let absence = match (&self.players[other].afk, self.clients[other].session) {
            (_, None) => format!("{name} has lost the link, and may not see it."),
            (Some(message), _) => format!("{name} is away. {message}"),
            _ => String::new(),
        };
        self.tell(id, capitalised(absence.trim_end()));
        Ok(())
    }

    pub(super) fn use_channel(&mut self, id: EntityId, name: &str, words: &str) -> Outcome {
        if words.is_empty() { recall(self, id, name) } else { self.speak_on(id, name, words) }
    }

    pub(super) fn is_social(&self, name: &str) -> bool {
        self.content.socials.ids().any(|social| self.content.socials.bare_name(social) == name)
    }

    pub(super) fn perform_social(&mut self, id: EntityId, name: &str, words: &str) -> Outcome {
        let content = self.content.clone();
        let social =
            content.socials.iter().filter(|&(social, _)| content.socials.bare_name(social) == name).last();
        let (_, social) = social.ok_or("That is not a command.")?;
        self.may_speak(id)?;
        let words = words.strip_prefix("at ").or(words.strip_prefix("to ")).unwrap_or(words);
        let target = social
            .at
            .as_ref()
            .filter(|_| !words.is_empty())
            .map(|_| self.find_living(id, words))
            .transpose()?;
        match (target.filter(|&target| target != id).zip(social.at.as_ref()), &social.alone) {
            (Some((target, at)), _) => self.show(Audience::Room, at, &by(id).target(target).speech()),
            (None, Some(alone)) => self.show(Audience::Room, alone, &by(id).speech()),
            (None, None) => refuse!("{name} whom?"),
        }
        Ok(())
    }
}
