//! Durable data and timers.

use magesoul_state::{DataKey, EntityId};
use mlua::{Error, Table, Value};

use super::super::encoding::{Shape, encode};
use super::super::hooks::Slot;
use super::super::scenes::MAX_WAITING;
use super::super::values::{Any, Delay, Words};
use super::Api;
use crate::World;

/// With no owner it is the pack's. A value of the wrong type is set aside under its name and a `~`.
fn get(world: &mut World, owner: Option<EntityId>, name: &str, default: Value) -> mlua::Result<Value> {
    let key = world.data_key(owner, name);
    let saved = world.read_value(&key)?;
    let kind =
        |value: &Value| (value.is_boolean(), value.is_number() || value.is_integer(), value.is_string());
    if saved.is_nil() {
        // The caller may change what it gets, so even the default is a copy.
        return super::super::encoding::decode(
            &world.running_lua()?,
            world.player_count(),
            &encode(&default, Shape::SMALL)?,
        );
    }
    if default.is_nil() || kind(&saved) == kind(&default) {
        return Ok(saved);
    }
    world.write_value(&key, &Value::Nil, Shape::SMALL)?;
    world.write_value(&DataKey { name: format!("{}~", key.name), ..key.clone() }, &saved, Shape::LINKED)?;
    let shown: String = encode(&saved, Shape::LINKED)?.chars().take(80).collect();
    let whose = owner.map_or("the pack", |id| world.name(id).as_str());
    let key = key.name;
    let report = format!(
        "the property `{key}` of {whose} was {shown}, which is the wrong type; it is set aside as `{key}~`"
    );
    world.report_to_builders(world.current_script().1, report);
    get(world, owner, name, default)
}

fn data(
    world: &mut World,
    owner: Option<EntityId>,
    name: &str,
    first: Option<Table>,
) -> mlua::Result<Option<Table>> {
    let key = world.data_key(owner, name);
    match (world.open_table(&key, Shape::LINKED)?, first) {
        (None, Some(first)) => world.put_table(&key, first, Shape::LINKED).map(Some),
        (table, _) => Ok(table),
    }
}

fn after(
    world: &mut World,
    id: EntityId,
    Delay(delay): Delay,
    timer: String,
    data: &Value,
) -> mlua::Result<()> {
    let has_it = |&script: &usize| world.scripts.handlers[script].contains_key(&Slot::Timer(timer.clone()));
    let own = world.current_script().0;
    let siblings = own.into_iter().flat_map(|own| world.content.scripts[own].siblings.clone());
    let Some(script) = own.into_iter().chain(siblings).find(has_it) else {
        return Err(Error::runtime(format!("this script has no on.timer(\"{timer}\")")));
    };
    if world.entities[id].calls.len() >= MAX_WAITING {
        return Err(Error::runtime(format!("one thing may have {MAX_WAITING} timers waiting at most")));
    }
    world.call_later(id, delay, script, timer, encode(data, Shape::SMALL)?.into());
    Ok(())
}

pub(super) fn functions(api: &mut Api) {
    api.add(
        "data(name: string, first: any?): any",
        "A durable table of the pack itself, as `:data` gives one of a thing.",
        |world, (Words(name), first)| data(world, None, &name, first),
    );
    api.add(
        "get(name: string, default: any?): any",
        "A copy of one of the pack's values, as `:get` gives.",
        |world, (Words(name), default)| get(world, None, &name, default),
    );
    api.add(
        "set(name: string, value: any): ()",
        "Replaces one of the pack's values, as `:set` does.",
        |world, (Words(name), value): (_, Value)| {
            world.write_value(&world.data_key(None, &name), &value, Shape::SMALL)
        },
    );
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "data(name: string, first: any?): any",
        "This pack's durable table of that name on it, whose changes are saved. With none, `first` becomes it, or it is `nil`. Ask for it in each handler that changes it.",
        |world, (Any(id), Words(name), first)| data(world, Some(id), &name, first),
    );
    api.add(
        "get(name: string, default: any?): any",
        "A copy of this pack's durable value of that name on it, or `default`. One of another type than `default` is set aside and reported.",
        |world, (Any(id), Words(name), default)| get(world, Some(id), &name, default),
    );
    api.add(
        "set(name: string, value: any): ()",
        "Replaces a durable value with a copy of this one, or with `nil` deletes it.",
        |world, (Any(id), Words(name), value): (_, _, Value)| {
            world.write_value(&world.data_key(Some(id), &name), &value, Shape::SMALL)
        },
    );
    api.add(
        "after(seconds: number, timer: string, data: any?): ()",
        "Runs the `on.timer` of that name later, in this script or another of its definition's, with this thing as `self`. The timer is saved with it.",
        |world, (Any(id), delay, Words(timer), data): (_, _, _, Value)| after(world, id, delay, timer, &data),
    );
    api.add(
        "run(timer: string, data: any?): boolean",
        "Runs its own definition's `on.timer` of that name now, up to the first `wait`, and says whether it has one that did not fail. So a hook that cannot pause can begin a scene.",
        |world, (Any(id), Words(timer), data): (_, _, Value)| {
            let data = encode(&data, Shape::SMALL)?.into();
            Ok(world.call_now(id, world.current_script().1, timer, data))
        },
    );
    api.add(
        "cancel(timer: string): boolean",
        "Ends this pack's timers of that name on it, and says whether there were any.",
        |world, (Any(id), Words(timer))| {
            Ok(world.cancel_calls(id, world.current_script().1, Some(&timer)) > 0)
        },
    );
}
