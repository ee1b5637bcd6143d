//! Opening, closing, locking and unlocking doors and lids.

use magesoul_content::language::Value;
use magesoul_content::schema::{Door, Item};
use magesoul_content::{Id, message};
use magesoul_state::{EntityId, Lock};

use super::{Builtin, command};
use crate::World;
use crate::rules::message::{Outcome, by, refuse};

pub(super) const COMMANDS: &[Builtin] = &[
    command("open", open).physical(),
    command("close", close).physical(),
    command("unlock", unlock).physical(),
    command("lock", lock).physical(),
];

#[derive(Clone, Copy)]
enum Lid {
    Door(Id<Door>),
    Container(EntityId),
}

struct Lockable {
    lid: Lid,
    name: Value,
    lock: Lock,
    key: Option<Id<Item>>,
}

impl Lockable {
    fn find(world: &World, id: EntityId, words: &str) -> Outcome<Lockable> {
        let words = world.split_at_word("with", words).map_or(words, |(what, _)| what);
        let as_door = world.find_door(id, words).map(|(_, door)| {
            let definition = &world.content.doors[door];
            Lockable {
                lid: Lid::Door(door),
                name: definition.name.clone().into(),
                lock: world.door_lock(door),
                key: definition.key,
            }
        });
        let Some(item) =
            world.find_containers(id, words).ok().filter(|_| as_door.is_err()).map(|found| found[0])
        else {
            return as_door;
        };
        let name = world.named_for(id, item);
        match world.item_definition(item).container.as_ref().filter(|container| container.has_lid()) {
            Some(container) => Ok(Lockable {
                lid: Lid::Container(item),
                name,
                lock: world.items[item].lock,
                key: container.key,
            }),
            None => refuse!("doors.no_lid", name),
        }
    }

    fn set(&self, world: &mut World, id: EntityId, lock: Lock, words: &'static str) -> Outcome {
        if [lock, self.lock].contains(&Lock::Locked)
            && self.key.is_none_or(|key| world.carried(id, key).is_empty())
        {
            match lock {
                Lock::Locked => refuse!("doors.needs_key", it = &self.name),
                _ => refuse!("doors.no_key", it = &self.name),
            }
        }
        world.act(words, by(id).with("it", &self.name));
        match self.lid {
            Lid::Door(door) => world.set_door(id, door, lock),
            Lid::Container(item) => {
                world.state.items[item].lock = lock;
                world.needs_reset(world.room_of(item));
            }
        }
        Ok(())
    }
}

fn open(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let it = Lockable::find(world, id, words)?;
    match it.lock {
        Lock::Open => refuse!("doors.open_already", it = &it.name),
        Lock::Closed => it.set(world, id, Lock::Open, "doors.opens")?,
        Lock::Locked => it.set(world, id, Lock::Open, "doors.unlocks_and_opens")?,
    }
    if let Lid::Container(item) = it.lid
        && world.items_in(item).next().is_some()
    {
        let mut text = world.text(message!("items.holds"));
        world.write_contents(text.newline(), world.eye(id), item);
        world.tell(id, text);
    }
    Ok(())
}

fn close(world: &mut World, id: EntityId, words: &str) -> Outcome {
    match Lockable::find(world, id, words)? {
        it if it.lock == Lock::Open => it.set(world, id, Lock::Closed, "doors.closes"),
        it => refuse!("doors.closed_already", it = &it.name),
    }
}

pub(super) fn unlock(world: &mut World, id: EntityId, words: &str) -> Outcome {
    match Lockable::find(world, id, words)? {
        it if it.lock == Lock::Locked => it.set(world, id, Lock::Closed, "doors.unlocks"),
        it => refuse!("doors.not_locked", it = &it.name),
    }
}

fn lock(world: &mut World, id: EntityId, words: &str) -> Outcome {
    match Lockable::find(world, id, words)? {
        it if it.lock == Lock::Locked => refuse!("doors.locked_already", it = &it.name),
        it if it.key.is_none() => refuse!("doors.no_keyhole", it = &it.name),
        it => it.set(world, id, Lock::Locked, "doors.locks"),
    }
}
