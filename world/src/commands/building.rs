//! Builders' commands that change a pack. Each only plans an edit: the host writes the files and reloads them.

use magesoul_content::edit::{Change, Edit, FieldEdit};
use magesoul_content::schema::Direction;
use magesoul_content::values::Name;
use magesoul_content::{Found, is_identifier};
use magesoul_state::EntityId;

use super::staff::refuse_staff;
use super::{Access, Builtin, command};
use crate::World;
use crate::parser::first_word;
use crate::rules::message::Outcome;

const UNWRITTEN: &str = "Nobody has described this yet.";
/// The way back from an exit that has no opposite.
const OUT: &str = "out";

macro_rules! editing {
    ($name:literal, $run:expr) => {
        command($name, $run).free_text().only_for(Access::Builder)
    };
}

pub(super) const COMMANDS: &[Builtin] = &super::anywhere([
    editing!("build", build),
    editing!("dig", dig),
    editing!("link", link),
    editing!("unlink", unlink),
    editing!("create", create),
    editing!("edit", edit),
    editing!("reload", reload),
]);

/// `pack` and `name`.
fn halves(id: &str) -> (&str, &str) {
    id.split_once(':').unwrap_or((id, ""))
}

fn field(section: &'static str, id: &str, field: &str, change: Change) -> FieldEdit {
    FieldEdit { section, id: halves(id).1.to_owned(), field: field.to_owned(), change }
}

fn opposite<'a>(world: &'a World, way: &Direction) -> &'a str {
    world.content.compass(way).map_or(OUT, |compass| compass.opposite.as_str())
}

/// With no way back, it is one-way.
fn exit_from(room: &str, way: &str, to: &str, back: Option<&str>) -> FieldEdit {
    let to = if halves(to).0 == halves(room).0 { halves(to).1 } else { to };
    let rest = back.map_or("one_way = true".into(), |back| format!("back = \"{back}\""));
    field("rooms", room, &format!("exits.\"{way}\""), Change::Typed(format!("{{ to = \"{to}\", {rest} }}")))
}

fn build(world: &mut World, id: EntityId, pack: &str) -> Outcome {
    if !pack.is_empty() {
        let pack = pack.to_lowercase();
        if !is_identifier(&pack) || pack.len() > 40 {
            refuse_staff!("A pack's name is up to 40 letters, digits, '_' and '-'.");
        }
        world.must_build(id, &pack)?;
        if let Some(session) = world.session_mut(id) {
            session.building = Some(pack.clone());
        }
    }
    world.tell(id, format!("What you make goes in the pack '{}'.", world.working_pack(id)?));
    Ok(())
}

fn dig(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let ((way, name), here) = (first_word(words), world.here(id).to_owned());
    let way = world.free_way(id, way)?;
    let room = world.new_id(id, "rooms", name)?;
    let mut fields = vec![
        field("rooms", &room, "name", Change::Text(name.into())),
        field("rooms", &room, "text", Change::Text(UNWRITTEN.into())),
    ];
    fields.push(exit_from(&room, opposite(world, &way), &here, Some(way.as_str())));
    world.send_edit(id, &room, &[&here], fields, format!("You dig {way}, to {room}."))
}

fn link(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let words = words.to_lowercase();
    let ((way, rest), here) = (first_word(&words), world.here(id).to_owned());
    let (way, (room, back)) = (world.free_way(id, way)?, first_word(rest));
    let there = world.find_definition(id, room, &["rooms"])?.name.to_owned();
    let back = match back {
        "oneway" => None,
        "" => Some(world.content.direction(opposite(world, &way))),
        word => Some(exit_name(world, word)?),
    };
    let (owner, other, exit) = match &back {
        Some(back)
            if world.must_build(id, &here).is_err()
                || halves(&there).0 == world.working_pack(id)? && halves(&there).0 != halves(&here).0 =>
        {
            (&there, &here, exit_from(&there, back.as_str(), &here, Some(way.as_str())))
        }
        _ => (&here, &there, exit_from(&here, way.as_str(), &there, back.as_ref().map(Direction::as_str))),
    };
    if back
        .as_ref()
        .zip(world.content.rooms.get(&there))
        .is_some_and(|(back, there)| world.content.rooms[there].exits.contains_key(back))
    {
        refuse_staff!("That room has such an exit already. Name another way back, or say 'oneway'.");
    }
    world.send_edit(id, owner, &[other], vec![exit], format!("You link {way} to {there}."))
}

fn unlink(world: &mut World, id: EntityId, way: &str) -> Outcome {
    let (room, way) = world.written_exit(id, &world.content.direction(way))?;
    world.send_edit(
        id,
        &room,
        &[],
        vec![field("rooms", &room, &format!("exits.\"{way}\""), Change::Remove)],
        "The exit is gone.".into(),
    )
}

fn create(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let ((kind, name), here) = (first_word(words), world.here(id).to_owned());
    let kinds = [("monster", "monsters"), ("item", "items"), ("door", "doors")];
    let (_, section) = *kinds
        .iter()
        .find(|(noun, _)| noun.eq_ignore_ascii_case(kind))
        .ok_or("You can create a monster, an item or a door.")?;
    let made = world.new_id(id, section, name)?;
    let mut fields = vec![
        field(section, &made, "name", Change::Text(name.into())),
        field(section, &made, "text", Change::Text(UNWRITTEN.into())),
    ];
    fields.extend((section == "monsters").then(|| field(section, &made, "level", Change::Typed("1".into()))));
    let is_placed = section != "doors" && halves(&here).0 == halves(&made).0;
    fields.extend(is_placed.then(|| field("rooms", &here, section, Change::Push(halves(&made).1.into()))));
    world.send_edit(
        id,
        &made,
        &[],
        fields,
        format!("You create {made}{}.", if is_placed { ", here" } else { "" }),
    )
}

fn edit(world: &mut World, id: EntityId, words: &str) -> Outcome {
    let (thing, rest) = first_word(words);
    let mut quoted = false;
    let split = rest.split_once(|c| {
        quoted ^= c == '"';
        c == ' ' && !quoted
    });
    let (key, value) = split.ok_or("Type it like this: edit THING FIELD VALUE")?;
    let thing = thing.to_lowercase();
    let value = value.trim().trim_start_matches("= ");
    let at_hand =
        if thing == "here" { Some(world.room_of(id)) } else { world.pick_one(id, &thing, world.at_hand(id)) };
    let found = at_hand
        .and_then(|it| world.definition_of(it))
        .map_or_else(|| world.find_definition(id, &thing, &[]), Ok)?;
    let section = found.section;
    // A builder could otherwise make `look` mean `shutdown`, or take the word `tell` for a script.
    let of_base = |pack: usize| world.content.packs[pack].manifest.game;
    let is_wiring =
        section == "commands" && world.content.pack_named(halves(found.name).0).is_some_and(of_base);
    if is_wiring && !world.clients[id].rights.admin {
        refuse_staff!("Only an admin can change the game's own commands.");
    }
    let mut name = found.name.to_owned();
    let mut key = key.to_owned();
    // The door of an exit that `back` made is written on the other side.
    if let Some(way) =
        key.strip_prefix("exits.").and_then(|rest| rest.strip_suffix(".door")).filter(|_| thing == "here")
    {
        let (room, way) = world.written_exit(id, &world.content.direction(way))?;
        name = room;
        key = format!("exits.\"{way}\".door");
    }
    let change = match value {
        "none" => Change::Remove,
        _ if ["name", "text"].contains(&key.as_str()) && !value.starts_with('"') => {
            Change::Text(value.into())
        }
        _ => Change::Typed(value.into()),
    };
    let is_id = |word: &&str| {
        word.contains(':')
            && is_identifier(&word.replace(':', ""))
            && world.content.pack_named(halves(word).0).is_some()
    };
    let mentioned: Vec<_> =
        value.split(['"', ' ']).filter(is_id).filter(|word| !word.ends_with(':')).collect();
    world.send_edit(id, &name, &mentioned, vec![field(section, &name, &key, change)], String::new())
}

fn reload(world: &mut World, id: EntityId, _: &str) -> Outcome {
    world.request_build(id, None, String::new());
    Ok(())
}

fn exit_name(world: &World, word: &str) -> Outcome<Direction> {
    if word.chars().all(char::is_alphabetic) {
        Ok(world.content.direction(word))
    } else {
        refuse_staff!("An exit's name is one word of letters.")
    }
}

impl World {
    /// `name` is a pack's, or anything's that starts with `pack:`.
    pub(super) fn must_build(&self, id: EntityId, name: &str) -> Outcome {
        if !self.clients[id].rights.builds(halves(name).0) {
            refuse_staff!("You do not build the pack '{}'.", halves(name).0);
        }
        Ok(())
    }

    /// The one chosen, or else this room's, or else the first of their own.
    pub(super) fn working_pack(&self, id: EntityId) -> Outcome<String> {
        let chosen = self.session(id).and_then(|session| session.building.as_deref());
        let rights = &self.clients[id].rights;
        let mut choices = chosen
            .into_iter()
            .chain([halves(self.here(id)).0])
            .chain(rights.packs.iter().map(String::as_str));
        choices
            .find(|pack| rights.builds(pack) && is_identifier(pack))
            .map(str::to_owned)
            .ok_or_else(|| "You build no pack.".into())
    }

    fn here(&self, id: EntityId) -> &str {
        self.content.rooms.name(self.room_definition_id(id))
    }

    fn free_way(&self, id: EntityId, word: &str) -> Outcome<Direction> {
        let way = exit_name(self, word)?;
        if self.room_definition(id).exits.contains_key(&way) {
            refuse_staff!("There is an exit {way} already.");
        }
        Ok(way)
    }

    /// The room and exit whose table makes the exit `way` here. That is the far side's, if it has `back`.
    fn written_exit(&self, id: EntityId, way: &Direction) -> Outcome<(String, Direction)> {
        let rooms = &self.content.rooms;
        let here = self.room_definition_id(id);
        let there = rooms[here].exits.get(way).ok_or("There is no such exit.")?.to;
        let maker =
            rooms[there].exits.iter().find(|(_, exit)| exit.to == here && exit.back.as_ref() == Some(way));
        Ok(maker.map_or((rooms.name(here).to_owned(), way.clone()), |(way, _)| {
            (rooms.name(there).to_owned(), way.clone())
        }))
    }

    /// An unused `pack:name` in the working pack, from a thing's noun.
    fn new_id(&self, id: EntityId, section: &str, name: &str) -> Outcome<String> {
        let noun: String = Name::new(name).noun().chars().filter(|c| c.is_alphanumeric()).take(30).collect();
        if noun.is_empty() {
            refuse_staff!("Give it a name too, such as 'a dusty attic'.");
        }
        let first = format!("{}:{noun}", self.working_pack(id)?);
        let mut choices =
            std::iter::once(first.clone()).chain((2..).map(|number| format!("{first}_{number}")));
        Ok(choices
            .find(|choice| self.content.definitions_called(&format!("{section}.{choice}")).is_empty())
            .unwrap_or(first))
    }

    pub(super) fn definition_of(&self, thing: EntityId) -> Option<Found<'_>> {
        let content = &self.content;
        let (section, name, place) =
            match (self.items.get(thing), self.monsters.get(thing), self.rooms.get(thing)) {
                (Some(it), ..) => {
                    ("items", content.items.name(it.definition), content.items.place(it.definition))
                }
                (_, Some(it), _) => {
                    ("monsters", content.monsters.name(it.definition), content.monsters.place(it.definition))
                }
                (.., it) => {
                    ("rooms", content.rooms.name(it?.definition), content.rooms.place(it?.definition))
                }
            };
        Some(Found { section, name, place })
    }

    /// In these sections, or in any. The working pack's own hides others of the same name.
    pub(super) fn find_definition(&self, id: EntityId, name: &str, sections: &[&str]) -> Outcome<Found<'_>> {
        let mut found = self.content.definitions_called(name);
        let own = self.working_pack(id)?;
        found.retain(|it| sections.is_empty() || sections.contains(&it.section));
        if found.iter().any(|it| halves(it.name).0 == own) {
            found.retain(|it| halves(it.name).0 == own);
        }
        match found.as_slice() {
            [] => refuse_staff!("There is no '{name}' here, and no such id."),
            [only] => Ok(*only),
            many => refuse_staff!(
                "Say which: there are {}.",
                many.iter().map(|it| format!("{}.{}", it.section, it.name)).collect::<Vec<_>>().join(" and ")
            ),
        }
    }

    /// The one way from a command to a file. `owner` is what changes, and `uses` are ids that it now refers to.
    fn send_edit(
        &mut self,
        id: EntityId,
        owner: &str,
        uses: &[&str],
        fields: Vec<FieldEdit>,
        success: String,
    ) -> Outcome {
        self.must_build(id, owner)?;
        let pack = halves(owner).0;
        let content = &self.content;
        let sees = |other: &str| {
            content
                .pack_named(pack)
                .zip(content.pack_named(other))
                .is_some_and(|(own, other)| content.packs[own].sees.contains(&other))
        };
        let needs: std::collections::BTreeSet<_> =
            uses.iter().map(|used| halves(used).0).filter(|other| !sees(other)).collect();
        let edit =
            Edit { pack: pack.to_owned(), needs: needs.into_iter().map(str::to_owned).collect(), fields };
        self.request_build(id, Some(edit), success);
        Ok(())
    }
}
