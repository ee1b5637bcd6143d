//! The one path by which the living move.
//!
//! 1. The way is checked: the exit, its door, guard and condition, or for magic the no-teleport flags.
//! 2. `before_leave` hooks here, then `before_enter` hooks there, may refuse.
//! 3. Fights and a waiting spell end, `leave` hooks run, and the mover moves.
//! 4. The room is shown, `on_enter` reactions and `enter` hooks run, old fights resume, and the mover's own `move` hooks run.
//! 5. Followers walk after.

use magesoul_content::language::Value;
use magesoul_content::message;
use magesoul_content::schema::{Direction, Exit};
use magesoul_protocol::Style;
use magesoul_state::{EntityId, Lock};

use super::Detail;
use crate::World;
use crate::rules::message::{Audience, Outcome, Refusal, by, refuse};
use crate::rules::story::Trigger;
use crate::script::{Event, Hook};

/// Mappers that read text know a failed move by its first words, so every one begins alike.
fn with_no_way(Refusal(reason): Refusal) -> Refusal {
    Refusal(if reason.is_empty() {
        message!("moving.no_way")
    } else {
        message!("moving.no_way_because", reason)
    })
}

#[derive(Clone, Copy)]
pub(crate) enum Travel<'a> {
    Walk(&'a Direction),
    Flee(&'a Direction),
    Magic,
    /// Put there by the game, which nothing may refuse.
    Placed,
}

impl Travel<'_> {
    fn direction(&self) -> Option<&Direction> {
        match self {
            Travel::Walk(direction) | Travel::Flee(direction) => Some(direction),
            Travel::Magic | Travel::Placed => None,
        }
    }

    fn event(&self, mover: EntityId) -> Event {
        self.described(Event::default().thing("who", mover))
    }

    fn described(&self, event: Event) -> Event {
        let how = match self {
            Travel::Walk(_) => "walk",
            Travel::Flee(_) => "flee",
            Travel::Magic => "magic",
            Travel::Placed => "placed",
        };
        let event = event.data("how", how);
        self.direction()
            .into_iter()
            .fold(event, |event, direction| event.data("direction", direction.as_str()))
    }
}

impl World {
    pub(crate) fn walk(&mut self, mover: EntityId, direction: &Direction) -> Outcome {
        let from = self.room_of(mover);
        let followers = self.trailing(mover);
        self.take_exit(mover, direction, Travel::Walk(direction)).map_err(with_no_way)?;
        for follower in followers {
            if self.exists(follower) && self.parent(follower) == Some(from) {
                self.tell(follower, message!("moving.follow", leader = self.far_name(follower, mover)));
                self.learn_exit(follower, direction);
                if let Some(Err(refusal)) = self.nested(|world| world.walk(follower, direction)) {
                    self.tell(follower, refusal.0);
                }
            }
        }
        Ok(())
    }

    /// Tries each exit from a random start, and takes the first that works.
    pub(crate) fn flee(&mut self, mover: EntityId) -> bool {
        let may_use = |exit: &Exit| self.is_player(mover) || self.monster_may_enter(mover, exit);
        let mut ways: Vec<_> = self
            .known_exits(mover, mover)
            .filter(|(_, exit)| may_use(exit))
            .map(|(way, _)| way.clone())
            .collect();
        let start = self.chance.below(ways.len() as i64) as usize;
        ways.rotate_left(start);
        ways.iter().any(|way| self.take_exit(mover, way, Travel::Flee(way)).is_ok())
    }

    pub(crate) fn may_teleport(&self, from: EntityId, to: EntityId) -> Outcome {
        if self.room_definition(from).no_teleport || self.realm(from).is_some() {
            refuse!("moving.no_teleport_here");
        }
        if self.room_definition(to).no_teleport || self.realm(to).is_some() {
            refuse!("moving.no_teleport_there");
        }
        Ok(())
    }

    /// The exit of `from`, unless its guard, its condition or its lock stops the mover.
    fn usable_exit(&self, mover: EntityId, from: EntityId, direction: &Direction) -> Outcome<&Exit> {
        let Some((_, exit)) = self.known_exits(mover, from).find(|(way, _)| *way == direction) else {
            return Err("".into());
        };
        if self.is_rooted(mover) {
            refuse!("commands.cannot_move");
        }
        let refusal = |otherwise: Value| match &exit.refusal {
            Some(text) => Refusal(self.sentence(self.eye(mover), text, &by(mover)).into()),
            None => Refusal(otherwise),
        };
        if let Some(guard) = self.guard_against(mover, from, exit) {
            return Err(refusal(message!("moving.blocked", guard = self.named_for(mover, guard))));
        }
        if exit.when.as_ref().is_some_and(|when| !self.is_player(mover) || !self.holds(mover, when)) {
            return Err(refusal(message!("moving.not_yet")));
        }
        match exit.door.filter(|_| !self.is_ghost(mover) && self.exit_lock(exit) == Lock::Locked) {
            Some(door) => refuse!("doors.is_locked", it = &self.content.doors[door].name),
            None => Ok(exit),
        }
    }

    /// Asks all that a walk out of `from` would ask, hooks too, of someone who may be elsewhere.
    pub(crate) fn may_walk(&mut self, mover: EntityId, from: EntityId, direction: &Direction) -> Outcome {
        let exit = self.usable_exit(mover, from, direction).map_err(with_no_way)?;
        let to = self.room_beyond(from, exit);
        self.may_pass(mover, from, to, &Travel::Walk(direction).event(mover)).map_err(with_no_way)
    }

    fn may_pass(&mut self, mover: EntityId, from: EntityId, to: EntityId, event: &Event) -> Outcome {
        self.may_leave_menu(mover)?;
        self.may_enter_realm(mover, to)?;
        self.consult_room(from, mover, Hook::BeforeLeave, event)?;
        self.consult_room(to, mover, Hook::BeforeEnter, event)
    }

    /// A door that is only closed gets opened on the way.
    fn take_exit(&mut self, mover: EntityId, direction: &Direction, travel: Travel) -> Outcome {
        let exit = self.usable_exit(mover, self.room_of(mover), direction)?;
        let closed = exit.door.filter(|_| !self.is_ghost(mover) && self.exit_lock(exit) == Lock::Closed);
        let copy = exit.copy.clone();
        let to = exit.to;
        let mut opened = Value::NOTHING;
        if let Some(door) = closed {
            let name = self.content.doors[door].name.clone();
            self.act_for(Audience::Others, "moving.opens_door", by(mover).with("door", &name));
            opened = message!("moving.open_on_the_way", name);
            self.set_door(mover, door, Lock::Open);
        }
        let beyond =
            copy.and_then(|key| self.find_or_make_room(&key)).unwrap_or_else(|| self.room_for(mover, to));
        self.travel(mover, beyond, travel)?;
        // After the room, because mappers take the first line for its name.
        self.tell(mover, opened);
        Ok(())
    }

    fn guard_against(&self, mover: EntityId, from: EntityId, exit: &Exit) -> Option<EntityId> {
        let kind = exit.guard.filter(|_| self.is_player(mover))?;
        self.monsters_in(from).find(|&guard| {
            self.monsters[guard].definition == kind
                && !self.is_held(guard)
                && !self.is_follower(guard)
                && !self.spares(guard, mover)
                && self.notices(guard, mover)
        })
    }

    pub(crate) fn travel(&mut self, mover: EntityId, to: EntityId, travel: Travel) -> Outcome {
        let from = self.room_of(mover);
        let event = travel.event(mover);
        if matches!(travel, Travel::Magic) {
            self.may_teleport(from, to)?;
        }
        if !matches!(travel, Travel::Placed) {
            self.may_pass(mover, from, to, &event)?;
        }
        self.notify_room(from, mover, Hook::Leave, &event);
        // A hook may have killed or moved the mover.
        if !self.exists(mover) || self.room_of(mover) != from {
            return Ok(());
        }
        if !matches!(travel, Travel::Placed) {
            self.set_menu(mover, None);
        }
        self.announce_leaving(mover, travel);
        self.walk_out_of_fights(mover);
        self.put(mover, to);
        // A walk can be made again after a crash. Any other move may have been paid for, and a copy may vanish.
        let is_copy = |room| self.rooms.get(room).is_some_and(|room| room.key.is_some());
        if !matches!(travel, Travel::Walk(_)) || is_copy(from) || is_copy(to) {
            self.state.hurry_task();
        }
        self.bring_followers(mover, from);
        self.announce_arrival(mover, from, travel);
        self.nested(|world| {
            world.arrive(mover, &event);
            if world.is_heard(Hook::Move) {
                world.notify(mover, Hook::Move, &travel.described(Event::default().thing("from", from)));
            }
        });
        Ok(())
    }

    fn announce_leaving(&mut self, mover: EntityId, travel: Travel) {
        if let Some(cast) = self.state.vitals[mover].waiting_spell.take() {
            self.tell(
                mover,
                message!(self.worded_for(&self.content.spells[cast.spell], "magic.unravels", "feats.lost")),
            );
        }
        let content = self.content.clone();
        let roles = |way: &Direction| by(mover).with("way", content.exit_word(way));
        match travel {
            Travel::Walk(way) if content.compass(way).is_some() => {
                self.act_for(Audience::Watchers, "moving.leaves", roles(way))
            }
            Travel::Walk(way) => self.act_for(Audience::Watchers, "moving.leaves_by", roles(way)),
            Travel::Flee(way) => {
                let message = if content.compass(way).is_some() { "moving.flees" } else { "moving.flees_by" };
                self.act(message, roles(way).style(Style::DANGER));
            }
            Travel::Magic => self.act_for(Audience::Watchers, "moving.vanishes", by(mover)),
            Travel::Placed => {}
        }
    }

    fn announce_arrival(&mut self, mover: EntityId, from: EntityId, travel: Travel) {
        let way_back = self
            .exits_of(mover)
            .iter()
            .find(|(_, exit)| exit.to == self.room_definition_id(from) && !exit.hidden);
        let compass = way_back.and_then(|(way, _)| self.content.compass(way));
        let (message, roles) = match compass.filter(|_| travel.direction().is_some()) {
            Some(compass) => ("moving.arrives_from", by(mover).with("whence", &compass.from)),
            _ if matches!(travel, Travel::Magic) => ("moving.appears", by(mover)),
            _ => ("moving.arrives", by(mover)),
        };
        self.act_for(Audience::Watchers, message, roles);
    }

    /// What happens once someone stands in a room, however they came.
    pub(crate) fn arrive(&mut self, mover: EntityId, event: &Event) {
        let room = self.room_of(mover);
        if self.is_player(mover) {
            // A realm may send a newcomer on at once.
            if self.cross_border(mover) && !self.together(mover, room) {
                return;
            }
            self.look_around(mover, Detail::Passing);
            let hosts: Vec<_> = std::iter::once(room).chain(self.monsters_in(room)).collect();
            for host in hosts {
                if self.together(mover, host)
                    && !self.is_ghost(mover)
                    && (host == room || self.notices(host, mover))
                {
                    self.react(mover, host, Trigger::Enter);
                }
            }
        }
        if self.together(mover, room) {
            self.notify_room(room, mover, Hook::Enter, event);
        }
        if self.together(mover, room) {
            self.resume_hunts(mover);
            self.wake_company(mover);
        }
    }

    /// Logging in, which is arriving from nowhere.
    pub(crate) fn appear(&mut self, player: EntityId) {
        self.arrive(player, &Travel::Placed.event(player));
        self.repeat_menu(player);
    }
}
