//! Saying things: in the room, to one player, on channels, and by gesture.

use magesoul_content::language::{Part, Value};
use magesoul_content::{Content, message};
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command, within_limit};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Audience, Outcome, by, capitalised, refuse};
use crate::rules::story::Trigger;
use crate::script::{Event, Hook};

const TELLS_KEPT: usize = 20;
const MAX_IGNORED: usize = 100;

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    command("say", say).free_text(),
    command("tell", tell).free_text().private(),
    command("reply", reply).free_text().private(),
    command("emote", emote).free_text(),
    command("hello", |world, id, _| say(world, id, &world.words(message!("speech.hello")))),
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
    world.act("speech.says", by(id).with("words", words).speech());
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
    let mark = if world.is_player(id) { "* " } else { "" };
    let words = if words.starts_with("'s ") { words.to_owned() } else { format!(" {words}") };
    world.act("speech.emote", by(id).with("mark", mark).with("words", words).speech());
    Ok(())
}

fn tell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, words) = first_word(words);
    let other = world.find_player(id, name)?;
    world.send_tell(id, other, words)
}

fn reply(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let key = world.clients[id].reply_to.as_ref().ok_or(message!("speech.no_tells"))?;
    world.send_tell(id, *world.online.get(key).ok_or(message!("speech.left_the_game"))?, words)
}

fn tells(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let mut text = Text::new();
    world.clients[id].tells.iter().for_each(|line| _ = text.append(line).newline());
    world.page(id, &world.text(Value::from(text).or(message!("speech.no_tells"))));
    Ok(())
}

fn own_channel(world: &World, id: EntityId, name: &str) -> Outcome<String> {
    let name = world.content.vocabulary.id(Part::Channel, name);
    match world.channels_of(id).find(|own| own.eq_ignore_ascii_case(name)) {
        Some(own) => Ok(own.to_owned()),
        None => refuse!(
            "speech.your_channels",
            channels = Value::all(world.channels_of(id).map(|own| world.channel_word(own)))
        ),
    }
}

fn channel(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (name, choice) = first_word(words);
    if !name.is_empty() {
        let name = own_channel(world, id, name)?;
        let on = world.on_or_off(choice, world.listens(id, &name))?;
        let muted = &mut world.state.preferences[id].muted_channels;
        _ = if on { muted.remove(&name) } else { muted.insert(name) };
    }
    let states: Vec<_> = world
        .channels_of(id)
        .map(|own| {
            message!(
                if world.listens(id, own) { "speech.channel_on" } else { "speech.channel_off" },
                channel = world.channel_word(own)
            )
        })
        .collect();
    world.tell(id, message!("speech.channels", channels = Value::all(states)));
    Ok(())
}

fn recall(world: &mut World, id: EntityId, name: &str) -> Outcome {
    if name.is_empty() {
        refuse!("speech.recall_what");
    }
    let said = world.recall_channel(id, &own_channel(world, id, name)?);
    world.page(id, &world.text(Value::from(said).or(message!("speech.nothing_said"))));
    Ok(())
}

fn ignore(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let key = name.to_lowercase();
    let ignored = &world.preferences[id].ignored;
    if !name.is_empty() && !ignored.contains(&key) {
        if key == world.players[id].key
            || !(world.profiles.contains_key(&key) || world.has_spoken_lately(&key))
        {
            refuse!("speech.no_other_player");
        }
        if ignored.len() >= MAX_IGNORED {
            refuse!("speech.too_many_ignored", most = MAX_IGNORED);
        }
        world.state.preferences[id].ignored.insert(key);
    }
    let names: Vec<_> = world.preferences[id].ignored.iter().map(|key| capitalised(key)).collect();
    world.tell(
        id,
        if names.is_empty() {
            message!("speech.ignoring_nobody")
        } else {
            message!("speech.ignoring", names = Value::all(names))
        },
    );
    Ok(())
}

fn unignore(world: &mut World, id: EntityId, name: &str) -> Outcome {
    if !world.state.preferences[id].ignored.remove(name) {
        refuse!("speech.not_ignoring");
    }
    ignore(world, id, "")
}

fn afk(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let message = if world.may_speak(id).is_ok() { within_limit(words, 80)? } else { "" };
    world.state.players[id].afk = Some(message.to_owned());
    world.tell(id, message!("speech.now_away"));
    Ok(())
}

fn socials(world: &mut World, id: EntityId, _: &str) -> Outcome {
    let Content { socials, vocabulary, .. } = &*world.content;
    let mut names: Vec<_> =
        socials.ids().map(|social| vocabulary.shown(Part::Command, socials.bare_name(social))).collect();
    names.sort_unstable();
    world.page(id, &world.text(Value::series(names).or(message!("speech.no_gestures"))));
    Ok(())
}

impl World {
    fn send_tell(&mut self, id: EntityId, other: EntityId, words: &str) -> Outcome {
        self.may_speak(id)?;
        let name = self.far_name(id, other);
        if words.is_empty() {
            refuse!("speech.tell_what", name);
        }
        if other == id {
            refuse!("speech.tell_oneself");
        }
        if self.ignores(other, id) {
            refuse!("speech.not_listening", name);
        }

        let heading = message!("speech.tells_you", name = self.far_name(other, id));
        for (reader, heading) in [(id, message!("speech.you_tell", name = &name)), (other, heading)] {
            let mut line = Text::styled(Style::BOLD, &self.words(heading));
            line.push_styled(Style::SPEECH, words);
            self.tell_speech(reader, "tell", &self.words(self.far_name(reader, id)), &line);
            let kept = &mut self.clients[reader].tells;
            kept.push_back(line);
            kept.drain(..kept.len().saturating_sub(TELLS_KEPT));
        }
        self.clients[other].reply_to = Some(self.players[id].key.clone());
        let absence = match (self.players[other].afk.as_deref(), self.clients[other].session) {
            (_, None) => message!("speech.link_lost", name),
            (Some(""), _) => message!("speech.away", name),
            (Some(reason), _) => message!("speech.away_because", name, reason),
            _ => Value::NOTHING,
        };
        self.tell(id, absence);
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
        let (_, social) = social.ok_or(message!("commands.not_one"))?;
        self.may_speak(id)?;
        let words = self.after_word("at", words).unwrap_or(words);
        let target = social
            .at
            .as_ref()
            .filter(|_| !words.is_empty())
            .map(|_| self.find_living(id, words))
            .transpose()?;
        match (target.filter(|&target| target != id).zip(social.at.as_ref()), &social.alone) {
            (Some((target, at)), _) => self.show(Audience::Room, at, &by(id).target(target).speech()),
            (None, Some(alone)) => self.show(Audience::Room, alone, &by(id).speech()),
            (None, None) => refuse!("speech.whom", gesture = content.vocabulary.shown(Part::Command, name)),
        }
        Ok(())
    }
}
