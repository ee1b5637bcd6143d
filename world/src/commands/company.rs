//! Following, and groups.

use magesoul_content::schema::Pool;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, by, capitalised, refuse};

const MAX_GROUP: usize = 12;

pub(super) const COMMANDS: &[Builtin] = &[
    command("follow", follow),
    command("unfollow", |world, id, _| follow(world, id, "")),
    command("lose", lose),
    command("group", group).private(),
    command("gtell", gtell).free_text().private(),
];

fn follow(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let leader = if words.is_empty() { id } else { world.find_living(id, words)? };
    if leader == id {
        world.state.players[id].leader.take().ok_or("You are not following anyone.")?;
        world.tell(id, "You stop following.");
        return Ok(());
    }
    if !world.is_player(leader) || world.ignores(leader, id) {
        refuse!("You cannot follow {}.", world.named_for(id, leader));
    }
    if std::iter::successors(Some(leader), |&ahead| world.players[ahead].leader).any(|ahead| ahead == id) {
        refuse!("You would only go round in circles.");
    }
    world.state.players[id].leader = Some(leader);
    world.act("{Actor} {start|starts} following {target}.", by(id).target(leader));
    Ok(())
}

fn lose(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let other = world.find_player(id, name)?;
    world.state.players[other].leader.take_if(|leader| *leader == id).ok_or("They are not following you.")?;
    world.tell(other, format!("You are no longer following {}.", world.far_name(other, id)));
    world.tell(id, format!("You shake off {}.", world.name(other)));
    Ok(())
}

fn group(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (verb, name) = first_word(words);
    let leader = world.players[id].group;
    match verb.to_lowercase().as_str() {
        "" | "leave" | "kick" if leader.is_none() => {
            refuse!("You are in no group. Type 'group NAME' to invite someone.")
        }
        "" => world.show_group(id),
        "leave" => {
            world.leave_group(id);
            world.tell(id, "You leave the group.");
        }
        "kick" => {
            let other = world.find_player(id, name)?;
            if leader != Some(id) || !world.are_allies(id, other) {
                refuse!("Only a group's leader can send its members away.");
            }
            world.leave_group(other);
            world.tell(other, "You are no longer in the group.");
        }
        "accept" | "join" => world.accept_invitation(id)?,
        "invite" => world.invite(id, name)?,
        _ => world.invite(id, verb)?,
    }
    Ok(())
}

fn gtell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.may_speak(id)?;
    world.players[id].group.ok_or("You are in no group.")?;
    for member in world.group_of(id) {
        let mut line =
            Text::styled(Style::BOLD, &format!("[group] {}: ", capitalised(&world.far_name(member, id))));
        line.push_styled(Style::SPEECH, words);
        if !world.ignores(member, id) {
            world.tell_speech(member, "group", &world.far_name(member, id), &line);
        }
    }
    Ok(())
}

impl World {
    fn show_group(&mut self, id: EntityId) {
        let mut text = Text::new();
        for member in self.group_of(id) {
            let name = capitalised(&self.far_name(id, member));
            let role = if self.players[member].group == Some(member) { " (leader)" } else { "" };
            let reading = |(pool, it): (_, &Pool)| {
                format!("{} {}/{}", it.short, self.points(member, pool), self.max_points(member, pool))
            };
            let level = self.content.has_levels().then(|| format!("level {}", self.level(member)));
            let facts: Vec<_> = level.into_iter().chain(self.content.pools.iter().map(reading)).collect();
            text.line(&format!(
                "{name}{role}: {}. {}.",
                facts.join(", "),
                if self.is_lit(member) { self.name(self.room_of(member)).as_str() } else { "Somewhere dark" }
            ));
        }
        self.tell(id, text);
    }

    fn invite(&mut self, id: EntityId, name: &str) -> Outcome {
        let other = self.find_player(id, name)?;
        if self.players[id].invited_by == Some(other) {
            return self.accept_invitation(id);
        }
        if self.are_allies(id, other) {
            refuse!("You are together already.");
        }
        if self.players[id].group.is_some_and(|leader| leader != id) {
            refuse!("Only the group's leader can invite.");
        }
        if self.ignores(other, id) || self.players[other].group.is_some() {
            refuse!("{} is not free to join you.", self.name(other));
        }
        self.state.players[other].invited_by = Some(id);
        self.tell(
            other,
            format!(
                "{} invites you to a group. Type 'group accept' to join.",
                capitalised(&self.far_name(other, id))
            ),
        );
        self.tell(id, format!("You invite {} to your group.", self.name(other)));
        Ok(())
    }

    fn accept_invitation(&mut self, id: EntityId) -> Outcome {
        let inviter = self.state.players[id].invited_by.take().ok_or("Nobody has invited you.")?;
        if self.group_of(inviter).len() >= MAX_GROUP {
            refuse!("That group is full.");
        }
        self.may_share_group(id, &self.group_of(inviter))?;
        self.leave_group(id);
        let leader = *self.state.players[inviter].group.get_or_insert(inviter);
        for member in self.group_of(leader) {
            self.tell(member, format!("{} joins the group.", capitalised(&self.far_name(member, id))));
        }
        self.state.players[id].group = Some(leader);
        self.tell(id, format!("You join {}'s group.", self.far_name(id, leader)));
        Ok(())
    }
}
