//! Following, and groups.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::schema::Pool;
use magesoul_protocol::{Style, Text};
use magesoul_state::EntityId;

use super::{Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::{Outcome, by, refuse};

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
        world.state.players[id].leader.take().ok_or(message!("company.not_following"))?;
        world.tell(id, message!("company.stop_following"));
        return Ok(());
    }
    if !world.is_player(leader) || world.ignores(leader, id) {
        refuse!("company.cannot_follow", leader = world.named_for(id, leader));
    }
    if std::iter::successors(Some(leader), |&ahead| world.players[ahead].leader).any(|ahead| ahead == id) {
        refuse!("company.circles");
    }
    world.state.players[id].leader = Some(leader);
    world.act("company.follows", by(id).target(leader));
    Ok(())
}

fn lose(world: &mut World, id: EntityId, name: &str) -> Outcome {
    let other = world.find_player(id, name)?;
    world.state.players[other]
        .leader
        .take_if(|leader| *leader == id)
        .ok_or(message!("company.not_following_you"))?;
    world.tell(other, message!("company.shaken_off", leader = world.far_name(other, id)));
    world.tell(id, message!("company.shake_off", follower = world.name(other)));
    Ok(())
}

fn group(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (verb, name) = first_word(words);
    let leader = world.players[id].group;
    let lists = ["group_leave", "group_kick", "group_accept", "group_invite"];
    match lists.into_iter().find(|list| world.is_word(list, verb)).unwrap_or(verb) {
        "" | "group_leave" | "group_kick" if leader.is_none() => refuse!("company.no_group_yet"),
        "" => world.show_group(id),
        "group_leave" => {
            world.leave_group(id);
            world.tell(id, message!("company.leave"));
        }
        "group_kick" => {
            let other = world.find_player(id, name)?;
            if leader != Some(id) || !world.are_allies(id, other) {
                refuse!("company.only_leader_kicks");
            }
            world.leave_group(other);
            world.tell(other, message!("company.kicked"));
        }
        "group_accept" => world.accept_invitation(id)?,
        "group_invite" => world.invite(id, name)?,
        _ => world.invite(id, verb)?,
    }
    Ok(())
}

fn gtell(world: &mut World, id: EntityId, words: &str) -> Outcome {
    world.may_speak(id)?;
    world.players[id].group.ok_or(message!("company.no_group"))?;
    for member in world.group_of(id) {
        let talker = world.words(world.far_name(member, id));
        let mut line =
            Text::styled(Style::BOLD, &world.words(message!("company.group_says", talker = &talker)));
        line.push_styled(Style::SPEECH, words);
        if !world.ignores(member, id) {
            world.tell_speech(member, "group", &talker, &line);
        }
    }
    Ok(())
}

impl World {
    fn show_group(&mut self, id: EntityId) {
        let mut text = Text::new();
        for member in self.group_of(id) {
            let name = self.far_name(id, member);
            let is_leader = self.players[member].group == Some(member);
            let name = if is_leader { message!("company.leader", name) } else { name };
            let reading = |(pool, it): (_, &Pool)| {
                format!("{} {}/{}", it.short, self.points(member, pool), self.max_points(member, pool))
            };
            let level =
                self.content.has_levels().then(|| message!("status.level", level = self.level(member)));
            let facts = Value::series(
                level.into_iter().chain(self.content.shown_pools().map(reading).map(Value::from)),
            );
            let place = match self.is_lit(member) {
                true => self.name(self.room_of(member)).as_str().into(),
                false => message!("company.somewhere_dark"),
            };
            text.line(&self.words(message!("company.member", name, facts, place)));
        }
        self.tell(id, text);
    }

    fn invite(&mut self, id: EntityId, name: &str) -> Outcome {
        let other = self.find_player(id, name)?;
        if self.players[id].invited_by == Some(other) {
            return self.accept_invitation(id);
        }
        if self.are_allies(id, other) {
            refuse!("company.together");
        }
        if self.players[id].group.is_some_and(|leader| leader != id) {
            refuse!("company.only_leader_invites");
        }
        if self.ignores(other, id) || self.players[other].group.is_some() {
            refuse!("company.not_free", player = self.name(other));
        }
        self.state.players[other].invited_by = Some(id);
        self.tell(other, message!("company.invited", player = self.far_name(other, id)));
        self.tell(id, message!("company.invite", player = self.name(other)));
        Ok(())
    }

    fn accept_invitation(&mut self, id: EntityId) -> Outcome {
        let inviter = self.state.players[id].invited_by.take().ok_or(message!("company.not_invited"))?;
        if self.group_of(inviter).len() >= MAX_GROUP {
            refuse!("company.full");
        }
        self.may_share_group(id, &self.group_of(inviter))?;
        self.leave_group(id);
        let leader = self.players[inviter].group.unwrap_or(inviter);
        let mut members = self.group_of(leader);
        for &member in &members {
            self.tell(member, message!("company.joins", player = self.far_name(member, id)));
        }
        members.push(id);
        self.set_group(Some(leader), members);
        self.tell(id, message!("company.join", leader = self.far_name(id, leader)));
        Ok(())
    }
}
