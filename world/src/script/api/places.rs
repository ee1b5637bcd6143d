//! Methods of rooms.

use magesoul_content::schema::{Direction, Exit};
use magesoul_state::{EntityId, Lock};
use mlua::Error;

use super::super::values::{Data, Room, Thing, Words};
use super::things::has_space;
use super::{Api, find, things};
use crate::World;

const MAX_EXIT_BYTES: usize = 40;
const MAX_CHANGED_EXITS: usize = 100;
const LOCKS: [(&str, Lock); 3] = [("open", Lock::Open), ("closed", Lock::Closed), ("locked", Lock::Locked)];

fn exit<'a>(world: &'a World, room: EntityId, way: &str) -> Option<&'a Exit> {
    world.exits_of(room).get(&world.content.direction(way))
}

pub(super) fn methods(api: &mut Api) {
    api.add("livings(): { Thing }", "The players and monsters in it.", |world, Room(id)| {
        things(world.livings_in(id))
    });
    api.add(
        "spawn(monster: string): Thing",
        "Makes a monster in it, which does not come back once killed.",
        |world, (Room(id), Words(name))| {
            has_space(world, id)?;
            Ok(Thing(world.create_monster(find(world, |content| &content.monsters, &name)?, id)))
        },
    );
    api.add(
        "within(rooms: number): { Thing }",
        "It and the rooms this many open compass exits away at most, nearest first.",
        |world, (Room(id), super::super::values::Integer(steps))| {
            things(world.rooms_within(id, steps).into_keys())
        },
    );
    api.add("corpses(): { Thing }", "The corpses of monsters in it.", |world, Room(id)| {
        let is_corpse = |&item: &EntityId| {
            world.items[item].definition == world.content.rules.blanks.corpse
                && world.items[item].owner.is_none()
        };
        things(world.items_in(id).filter(is_corpse))
    });
    api.add("is_safe(): boolean", "Whether fighting is barred in it.", |world, Room(id)| {
        Ok(world.room_definition(id).safe)
    });
    api.add("is_night(): boolean", "Whether it is night here.", |world, Room(id)| Ok(world.is_night_at(id)));
    api.add("is_lit(): boolean", "Whether there is light in it.", |world, Room(id)| Ok(world.is_lit(id)));
    api.add(
        "offers(service: string): boolean",
        "Whether it has one of the rules' `services`.",
        |world, (Room(id), Words(service))| Ok(world.room_definition(id).services.contains(&service)),
    );
    api.add("is_outdoors(): boolean", "Whether it is under the sky.", |world, Room(id)| {
        Ok(world.room_definition(id).outdoors)
    });
    api.add("allows_teleport(): boolean", "Whether magic can carry anyone in or out.", |world, Room(id)| {
        Ok(world.may_teleport(id, id).is_ok())
    });
    api.add("exits(): { string }", "The names of its exits, hidden ones too.", |world, Room(id)| {
        Ok(world.exits_of(id).keys().map(Direction::to_string).collect::<Vec<_>>())
    });
    api.add(
        "add_exit(direction: string, to: Thing): ()",
        "Makes an exit one way, in place of any of that name. It is saved. One that leads where the room's TOML says has its door and conditions back.",
        |world, (Room(id), Words(way), Room(to))| {
            let is_name = (1..=MAX_EXIT_BYTES).contains(&way.len()) && way.chars().all(char::is_alphabetic);
            if !is_name || world.rooms[id].exits.len() >= MAX_CHANGED_EXITS {
                return Err(Error::runtime(format!(
                    "an exit's name is one word of up to {MAX_EXIT_BYTES} letters, and scripts may add {MAX_CHANGED_EXITS} to a room"
                )));
            }
            world.change_exit(id, world.content.direction(&way), Some(to));
            Ok(())
        },
    );
    api.add(
        "remove_exit(direction: string): boolean",
        "Removes an exit, one way, and says whether there was one.",
        |world, (Room(id), Words(way))| {
            let was_there = exit(world, id, &way).is_some();
            world.change_exit(id, world.content.direction(&way), None);
            Ok(was_there)
        },
    );
    api.add(
        "beyond(direction: string): Thing?",
        "The room that an exit leads to.",
        |world, (Room(id), Words(way))| {
            Ok(exit(world, id, &way).map(|exit| Thing(world.room_beyond(id, exit))))
        },
    );
    api.add(
        "is_plain_exit(direction: string): boolean",
        "Whether an exit is there, and is not hidden, guarded or under a condition. It runs no hooks.",
        |world, (Room(id), Words(way))| {
            Ok(exit(world, id, &way)
                .is_some_and(|exit| !exit.hidden && exit.guard.is_none() && exit.when.is_none()))
        },
    );
    api.add("door(direction: string): Door?", "The door in an exit. Its `state` is `open`, `closed` or `locked`.", |world, (Room(id), Words(way))| {
        Ok(exit(world, id, &way).and_then(|exit| exit.door).map(|door| {
            let definition = &world.content.doors[door];
            let state = LOCKS.iter().find(|(_, lock)| *lock == world.door_lock(door));
            Data(serde_json::json!({ "name": definition.name.definite(), "state": state.map(|(name, _)| name), "warded": definition.warded }))
        }))
    });
    api.add(
        "set_door(direction: string, state: string): ()",
        "Opens, closes or locks the door in an exit.",
        |world, (Room(id), Words(way), Words(state))| {
            let door = exit(world, id, &way)
                .and_then(|exit| exit.door)
                .ok_or_else(|| Error::runtime(format!("there is no door `{way}` here")))?;
            let (_, lock) = LOCKS
                .iter()
                .find(|(name, _)| *name == state)
                .ok_or_else(|| Error::runtime("a door is `open`, `closed` or `locked`"))?;
            world.set_door(id, door, *lock);
            Ok(())
        },
    );
}
