//! Globals, and the `game` table.

use magesoul_state::EntityId;
use mlua::{Error, Lua, Variadic};

use super::super::values::{Data, Integer, Thing, Words, with_world};
use super::{Api, find, things};

const MAX_MADE_ROOMS: usize = 100_000;

pub(super) fn globals(api: &mut Api) {
    api.add(
        "random(below: number): number",
        "A whole number from 0 to `below` - 1, from the world's seeded chance.",
        |world, Integer(below)| Ok(world.chance.below(below)),
    );
    api.add(
        "chance(percent: number): boolean",
        "True this often in a hundred.",
        |world, Integer(percent)| Ok(world.chance.percent(percent)),
    );
    api.add(
        "print(...: any): ()",
        "Writes to the builders of this pack who are playing.",
        |world, values: Variadic<mlua::Value>| {
            let words = super::super::values::lend(world, || {
                values.iter().map(mlua::Value::to_string).collect::<mlua::Result<Vec<_>>>()
            })?;
            world.print_to_builders(world.current_script().1, &words.join(" "));
            Ok(())
        },
    );
}

/// Luau's own would not repeat with the seed.
pub(in crate::script) fn math_random(
    _: &Lua,
    (first, second): (Option<Integer>, Option<Integer>),
) -> mlua::Result<f64> {
    const FRACTIONS: i64 = 1 << 53;
    with_world(|world| {
        Ok(match (first, second) {
            (Some(Integer(low)), Some(Integer(high))) => (low + world.chance.below(high - low + 1)) as f64,
            (Some(Integer(high)), None) => (1 + world.chance.below(high)) as f64,
            _ => world.chance.below(FRACTIONS) as f64 / FRACTIONS as f64,
        })
    })
}

pub(super) fn functions(api: &mut Api) {
    super::gazetteer::functions(api);
    api.add(
        "room(id: string): Thing?",
        "The room with this id, as a room's `:id()` gives it or as the pack's TOML would write it. For an id in quotes that names a room, its type is `Thing`.",
        |world, Words(key)| {
            let own = find(world, |content| &content.rooms, &key).ok().map(|room| world.room(room));
            Ok(own.or_else(|| world.room_by_key(&key)).map(Thing))
        },
    );
    api.add(
        "thing(id: string): Thing?",
        "Whatever has this `:id()`, if it is in the world.",
        |world, Words(id)| {
            let found = id.parse().ok().map(EntityId).or_else(|| world.room_by_key(&id));
            Ok(found.filter(|&id| world.exists(id)).map(Thing))
        },
    );
    api.add(
        "monsters(monster: string): { Thing }",
        "Every monster of this id in the world, oldest first.",
        |world, Words(name)| {
            let kind = find(world, |content| &content.monsters, &name)?;
            things(
                world
                    .monsters
                    .ids_where(|it| it.definition == kind)
                    .into_iter()
                    .filter(|&id| world.exists(id)),
            )
        },
    );
    api.add(
        "items(item: string): { Thing }",
        "Every item of this id in the world, oldest first.",
        |world, Words(name)| {
            let kind = find(world, |content| &content.items, &name)?;
            things(
                world.items.ids_where(|it| it.definition == kind).into_iter().filter(|&id| world.exists(id)),
            )
        },
    );
    api.add(
        "instance(room: string, name: string): Thing",
        "A private copy of a room, made the first time that `name` is asked for. A copy of a `transient` room vanishes whenever a command ends with no player in it.",
        |world, (Words(room), Words(name))| {
            let key =
                format!("{}#{name}", world.content.rooms.name(find(world, |content| &content.rooms, &room)?));
            let allowed = world.index.made_rooms.contains_key(&key)
                || (world.index.made_rooms.count() < MAX_MADE_ROOMS && name.len() <= 64 && !name.ends_with('~'));
            let room = allowed.then(|| world.find_or_make_room(&key)).flatten();
            room.map(Thing).ok_or_else(|| {
                Error::runtime(format!(
                    "a game has {MAX_MADE_ROOMS} instances at most, with names of up to 64 bytes"
                ))
            })
        },
    );
    api.add(
        "player(name: string): Thing?",
        "The player of this name, if they are in the world.",
        |world, Words(name)| Ok(world.online.get(&name.to_lowercase()).copied().map(Thing)),
    );
    api.add("revival_room(): Thing", "Where `[start]` sends the dead.", |world, ()| {
        Ok(Thing(world.room(world.content.start.revival_room())))
    });
    api.add("players(): { Thing }", "Everyone in the world, by name.", |world, ()| {
        things(world.everyone_online())
    });
    api.add(
        "is_word(list: string, word: string): boolean",
        "Whether a typed word is in one of `[messages.words]`, such as `all` or `yes`, in the server's language.",
        |world, (Words(list), Words(word))| match world.content.language.has_words(&list) {
            true => Ok(world.is_word(&list, &word)),
            false => Err(Error::runtime(format!("there are no words `{list}`"))),
        },
    );
    api.add(
        "word_for(id: string): string",
        "What players read for a command, a verb or an exit, in the server's language.",
        |world, Words(id)| Ok(world.content.vocabulary.shown_as_any(&id).to_owned()),
    );
    api.add("pvp(): string", "The host's setting: `off`, `consent` or `on`.", |world, ()| {
        Ok(format!("{:?}", world.pvp).to_lowercase())
    });
    api.add("hour(): number", "The calendar's hour, from 0 to 23.", |world, ()| Ok(world.date().hour));
    api.add("is_night(): boolean", "Whether it is between dusk and dawn.", |world, ()| {
        Ok(world.date().night)
    });
    api.add("season(): string", "The calendar's season.", |world, ()| Ok(world.date().season.to_owned()));
    api.add(
        "date(): Date",
        "The real date and time, in UTC. Monday is weekday 1, and `unix` is the seconds since 1970.",
        |world, ()| {
            let unix = (world.real_time() / 1000) as i64;
            let now = time::OffsetDateTime::from_unix_timestamp(unix).map_err(Error::external)?;
            Ok(Data(serde_json::json!({
                "year": now.year(),
                "month": u8::from(now.month()),
                "day": now.day(),
                "weekday": now.weekday().number_from_monday(),
                "hour": now.hour(),
                "minute": now.minute(),
                "unix": unix,
            })))
        },
    );
    api.add(
        "now(): number",
        "Seconds on the calendar, which stands still while the server is down.",
        |world, ()| Ok(world.calendar_time() as f64 / 1000.0),
    );
}
