//! Methods of rooms, items and the living alike.

use magesoul_content::values::Name;
use magesoul_protocol::{Style, Template};
use magesoul_state::EntityId;
use mlua::{Error, Table};

use super::super::values::{Any, Thing, Words};
use super::{Api, Options, find, things};
use crate::World;
use crate::rules::message::{Audience, Roles, by};
use crate::rules::places::Travel;

/// Scripts make nothing more in a place that holds this many things.
const MAX_HELD: usize = 2000;

pub(super) fn has_space(world: &World, holder: EntityId) -> mlua::Result<()> {
    let fits = world.exists(holder)
        && world.contents(holder).all().len() < MAX_HELD
        && world.outwards(holder).count() < 8;
    if fits { Ok(()) } else { Err(Error::runtime(format!("nothing more can go in {}", world.name(holder)))) }
}

fn move_to(world: &mut World, id: EntityId, holder: EntityId) -> mlua::Result<()> {
    let cannot_go = |world: &World| Err(Error::runtime(format!("{} cannot go there", world.name(id))));
    if world.items.contains_key(id) {
        has_space(world, holder)?;
        if world.outwards(holder).any(|outer| outer == id)
            || world.item_definition(id).bound
            || world.items_in(id).next().is_some() && world.outwards(holder).count() > 2
        {
            return cannot_go(world);
        }
        world.note_straying(id);
        world.put(id, holder);
    } else if !world.livings.contains_key(id) || !world.rooms.contains_key(holder) {
        return cannot_go(world);
    } else if world.exists(id) && world.exists(holder) {
        match world.followers.get(id) {
            Some(_) => world.move_follower(id, holder),
            None => _ = world.travel(id, holder, Travel::Placed),
        }
    }
    Ok(())
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "exists(): boolean",
        "Whether it is still in the world. It is the one method that is safe after a wait.",
        |world, Thing(id)| Ok(world.exists(id)),
    );
    api.add(
        "id(): string",
        "A room's `pack:name`, or for anything else a number that is never used again.",
        |world, Any(id)| {
            Ok(if world.rooms.contains_key(id) { world.room_key(id).to_owned() } else { id.0.to_string() })
        },
    );
    api.add("kind(): string", "`room`, `item`, `monster` or `player`.", |world, Any(id)| {
        let kinds = [
            (world.rooms.contains_key(id), "room"),
            (world.items.contains_key(id), "item"),
            (world.is_player(id), "player"),
        ];
        Ok(kinds.iter().find(|(is, _)| *is).map_or("monster", |(_, kind)| kind))
    });
    api.add(
        "definition(): string?",
        "The `pack:name` that it was made from. Players have none.",
        |world, Any(id)| Ok(world.origin(id).and_then(|key| key.split('#').next()).map(str::to_owned)),
    );
    api.add(
        "has_tag(tag: string): boolean",
        "Whether a room's, item's or monster's definition has this tag.",
        |world, (Any(id), Words(tag))| Ok(world.has_tag(id, &tag)),
    );
    api.add(
        "name(viewer: Thing?): string",
        "Its name, or what `viewer` would call it, which may be \"someone\".",
        |world, (Any(id), viewer): (_, Option<super::super::values::Living>)| {
            Ok(viewer.map_or_else(
                || world.name(id).to_string(),
                |viewer| world.words(world.far_name(viewer.0, id)),
            ))
        },
    );
    api.add(
        "rename(name: string, text: string?): ()",
        "Gives a room, item or monster a name and a description of its own, as plain text.",
        |world, (Any(id), Words(name), text): (_, _, Option<Words>)| {
            if world.is_player(id) || name.trim().is_empty() {
                return Err(Error::runtime(
                    "a player cannot be renamed, and nothing can be renamed to nothing",
                ));
            }
            let entity = &mut world.state.entities[id];
            entity.name = Some(Name::new(&name));
            entity.text = text.map(|text| text.0).or(entity.text.take());
            Ok(())
        },
    );
    api.add(
        "describe(text: string?): ()",
        "Gives a room, item or monster a description of its own, as plain text. With `nil` it has its definition's again.",
        |world, (Any(id), text): (_, Option<Words>)| {
            if world.is_player(id) {
                return Err(Error::runtime("players describe themselves"));
            }
            world.state.entities[id].text = text.map(|text| text.0);
            Ok(())
        },
    );
    api.add("room(): Thing", "The room that it is in, however deep in bags.", |world, Any(id)| {
        Ok(Thing(world.room_of(id)))
    });
    api.add(
        "room_for(room: string): Thing",
        "The room of this id that it would find itself in. For a story's room, that is its own or its group's copy.",
        |world, (Any(id), Words(room))| {
            let room = find(world, |content| &content.rooms, &room)?;
            Ok(Thing(world.room_for(id, room)))
        },
    );
    api.add(
        "distance(other: Thing): number?",
        "How many open compass exits lie between the two, if 8 or fewer.",
        |world, (Any(id), Any(other))| Ok(world.distance(id, other, crate::rules::places::FARTHEST)),
    );
    api.add("holder(): Thing?", "What it is directly in.", |world, Any(id)| Ok(world.parent(id).map(Thing)));
    api.add("contents(): { Thing }", "What is directly in it.", |world, Any(id)| {
        things(world.contents(id).all().iter().copied())
    });
    api.add(
        "carried(item: string): { Thing }",
        "Every item of this id in it, bags included.",
        |world, (Any(id), Words(item))| {
            things(world.carried(id, find(world, |content| &content.items, &item)?))
        },
    );
    api.add(
        "create(item: string): Thing",
        "Makes an item in it, whatever the weight.",
        |world, (Any(id), Words(item))| {
            has_space(world, id)?;
            let made = world.create_item(find(world, |content| &content.items, &item)?, id);
            let owner = world.carrier(id);
            if let Some(owner) = owner {
                world.make_personal(made, owner);
            }
            Ok(Thing(made))
        },
    );
    api.add(
    "move_to(holder: Thing): ()",
    "Moves it with no refusal: the living into a room, where all but followers are seen to arrive, and an item that is not bound into anything, whatever the weight.",
    |world, (Any(id), Any(holder))| move_to(world, id, holder),
);
    api.add("destroy(): boolean", "Removes an item or monster, and says whether it did. A bound item is destroyed only by its own pack.", |world, Any(id)| {
        let foreign = |item: &magesoul_state::Item| world.content.items[item.definition].bound && world.content.items.pack(item.definition) != world.current_script().1;
        let allowed = world.items.get(id).map_or(world.monsters.contains_key(id), |item| !foreign(item));
        Ok(allowed.then(|| world.destroy(id)).is_some())
    });
    api.add(
        "tell(text: string): ()",
        "Sends plain text to a player, or to everyone in a room.",
        |world, (Any(id), Words(text))| {
            let readers: Vec<_> =
                if world.rooms.contains_key(id) { world.players_in(id).collect() } else { vec![id] };
            readers.into_iter().for_each(|reader| world.tell(reader, text.as_str()));
            world.check_for_flood(id)
        },
    );
    api.add(
        "act(template: string, options: ActOptions?): ()",
        "Shows everyone present their own sentence, with this thing as the actor. `to` is `room`, `others`, `watchers`, `self` or `target`, or a player anywhere. Put what a player typed in `values`, never in the template. `speech` hides it from those who ignore the actor.",
        |world, (Any(id), Words(template), options)| act(world, id, &template, options),
    );
}

fn act(world: &mut World, actor: EntityId, template: &str, options: Option<Table>) -> mlua::Result<()> {
    let template = Template::parse(template).map_err(Error::runtime)?;
    let options = Options::new(options, &["target", "item", "to", "style", "values", "speech"])?;
    let target = options.get::<Any>(world, "target")?.map(|it| it.0);
    let item = options.get::<Any>(world, "item")?.map(|it| it.0);
    let audience = match options.get::<mlua::Either<Any, Words>>(world, "to")? {
        None => Audience::Room,
        Some(mlua::Either::Left(Any(reader))) => Audience::One(reader),
        Some(mlua::Either::Right(Words(to))) => match (to.as_str(), target) {
            ("room", _) => Audience::Room,
            ("others", _) => Audience::Others,
            ("watchers", _) => Audience::Watchers,
            ("self", _) => Audience::One(actor),
            ("target", Some(target)) => Audience::One(target),
            _ => return Err(Error::runtime(format!("`to` cannot be `{to}` here"))),
        },
    };
    let style = options.get(world, "style")?.map(|Words(name)| {
        Style::named(&name).ok_or_else(|| Error::runtime(format!("there is no style `{name}`")))
    });
    let values: std::collections::BTreeMap<String, Words> = options.get(world, "values")?.unwrap_or_default();
    for (role, _) in [("target", target), ("item", item)].into_iter().filter(|(_, given)| given.is_none()) {
        if template.names(role) && !values.contains_key(role) {
            return Err(Error::runtime(format!(
                "the text has {{{role}}}; give it one with {{ {role} = … }}"
            )));
        }
    }
    let values = values.iter().map(|(name, value)| (name.as_str(), value.0.as_str().into())).collect();
    let speech = options.get(world, "speech")?.unwrap_or(false);
    world.show(
        audience,
        &template,
        &Roles { target, item, values, speech, style: style.transpose()?.unwrap_or_default(), ..by(actor) },
    );
    world.check_for_flood(if let Audience::One(reader) = audience { reader } else { actor })
}
