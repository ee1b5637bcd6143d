//! Everything that a script can call. Each function is given with its type and its line of the manual,
//! so the definitions and the reference cannot drift from it.

mod data;
mod followers;
pub(super) mod former;
mod game;
mod gazetteer;
mod grids;
mod items;
mod living;
mod marks;
mod places;
mod players;
mod realms;
mod screens;
mod things;

pub(super) use game::math_random;
pub(super) use grids::HeldGrid;
use magesoul_content::{Catalog, Content, Id};
use mlua::{Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Table};

pub(super) use players::find_step;

use super::history;
use super::values::{METHODS, Thing, with_world};
use crate::World;
use crate::rules::message::Outcome;
use magesoul_state::EntityId;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Global,
    Game,
    Thing,
    Grid,
}

pub(super) struct Entry {
    pub heading: &'static str,
    pub home: Home,
    /// As `name(argument: Type): Result`, without a method's `self`.
    pub signature: &'static str,
    pub doc: &'static str,
}

struct Api<'a> {
    lua: &'a Lua,
    table: Table,
    heading: &'static str,
    home: Home,
    entries: Vec<Entry>,
    fault: Option<Error>,
    keeps_history: bool,
}

impl Api<'_> {
    fn add<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        run: fn(&mut World, A) -> mlua::Result<R>,
    ) {
        let mut function = self.function(run);
        if self.keeps_history {
            function = function.and_then(|function| history::noting(self.lua, name_in(signature), function));
        }
        self.put(signature, doc, function);
    }

    /// For a call that changes only its arguments. No note could do that, so a scene's replay makes the call again.
    fn add_repeatable<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &mut self,
        signature: &'static str,
        doc: &'static str,
        run: fn(&mut World, A) -> mlua::Result<R>,
    ) {
        self.put(signature, doc, self.function(run));
    }

    fn function<A: FromLuaMulti + 'static, R: IntoLuaMulti + 'static>(
        &self,
        run: fn(&mut World, A) -> mlua::Result<R>,
    ) -> mlua::Result<Function> {
        self.lua.create_function(move |_, arguments| with_world(|world| run(world, arguments)))
    }

    fn put(&mut self, signature: &'static str, doc: &'static str, function: mlua::Result<Function>) {
        let outcome = function.and_then(|function| self.table.set(name_in(signature), function));
        self.fault = self.fault.take().or(outcome.err());
        self.entries.push(Entry { heading: self.heading, home: self.home, signature, doc });
    }
}

fn name_in(signature: &str) -> &str {
    signature.split('(').next().unwrap_or(signature)
}

type Section = (&'static str, Home, fn(&mut Api));

const SECTIONS: [Section; 20] = [
    ("Globals", Home::Global, game::globals),
    ("The game", Home::Game, game::functions),
    ("A pack's data", Home::Game, data::functions),
    ("A thing's data and timers", Home::Thing, data::methods),
    ("Flags", Home::Game, marks::functions),
    ("Marks", Home::Thing, marks::methods),
    ("Any thing", Home::Thing, things::methods),
    ("Players and monsters", Home::Thing, living::methods),
    ("Players", Home::Thing, players::methods),
    ("Monsters", Home::Thing, living::monster_methods),
    ("Followers and sides", Home::Thing, followers::methods),
    ("Skills", Home::Thing, players::skill_methods),
    ("Items", Home::Thing, items::methods),
    ("Rooms", Home::Thing, places::methods),
    ("Realms and scoreboards", Home::Game, realms::functions),
    ("Players' sheets and menus", Home::Thing, realms::methods),
    ("Players' screens", Home::Thing, screens::methods),
    ("Making grids, and turns", Home::Game, grids::functions),
    ("Grids", Home::Grid, grids::methods),
    (former::HEADING, Home::Thing, former::methods),
];

pub(super) fn install(lua: &Lua, keeps_history: bool) -> mlua::Result<Vec<Entry>> {
    let game = lua.create_table()?;
    let methods = lua.create_table()?;
    lua.globals().set("game", &game)?;
    lua.set_named_registry_value(METHODS, &methods)?;
    let of_grids = lua.create_table()?;
    lua.set_named_registry_value(grids::GRID_METHODS, &of_grids)?;
    let mut entries = Vec::new();
    for (heading, home, add) in SECTIONS {
        let table = match home {
            Home::Global => lua.globals(),
            Home::Game => game.clone(),
            Home::Thing => methods.clone(),
            Home::Grid => of_grids.clone(),
        };
        let mut api = Api { lua, table, heading, home, entries, fault: None, keeps_history };
        add(&mut api);
        api.fault.map_or(Ok(()), Err)?;
        entries = api.entries;
    }
    Ok(entries)
}

/// What `name` means in the running script's pack.
fn find<T>(world: &World, catalog: fn(&Content) -> &Catalog<T>, name: &str) -> mlua::Result<Id<T>> {
    catalog(&world.content)
        .resolve(&world.content.packs, world.current_script().1, name)
        .map_err(Error::runtime)
}

/// An act that may be refused gives `true`, or `false` and the reason.
fn verdict(outcome: Outcome, world: &World) -> mlua::Result<(bool, Option<String>)> {
    Ok((outcome.is_ok(), outcome.err().map(|refusal| world.words(refusal.0))))
}

fn things(ids: impl IntoIterator<Item = EntityId>) -> mlua::Result<Vec<Thing>> {
    Ok(ids.into_iter().map(Thing).collect())
}

/// An optional table of named arguments, in which a misspelt name is an error.
struct Options(Option<Table>);

impl Options {
    fn new(table: Option<Table>, known: &[&str]) -> mlua::Result<Options> {
        for pair in table.iter().flat_map(Table::pairs::<String, mlua::Value>) {
            let (name, _) = pair?;
            if !known.contains(&name.as_str()) {
                return Err(Error::runtime(format!(
                    "there is no option `{name}`; there are {}",
                    known.join(", ")
                )));
            }
        }
        Ok(Options(table))
    }

    /// Reading a thing needs the world, which the caller holds and must lend back.
    fn get<T: mlua::FromLua>(&self, world: &mut World, name: &str) -> mlua::Result<Option<T>> {
        self.0.as_ref().map_or(Ok(None), |table| super::values::lend(world, || table.raw_get(name)))
    }
}
