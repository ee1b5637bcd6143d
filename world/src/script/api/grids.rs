//! Grids, their generators, and turn order.

use std::cell::Cell;

use mlua::{
    Error, FromLua, Lua, LuaSerdeExt, MetaMethod, Table, UserData, UserDataFields, UserDataRef,
    UserDataRefMut, Value,
};
use serde_json::json;

use super::super::history::noted_seed;
use super::super::values::{Data, Integer};
use super::{Api, Options};
use crate::World;
use crate::grid::{Going, Grid, MAX_SIDE, Plan, Rect, Spot, Tiles, turn_order};

pub(in crate::script) const GRID_METHODS: &str = "grid methods";
/// In all of a server's grids. A VM's own limit cannot see them.
const MAX_CELLS: usize = 40_000_000;
/// A server with so many players that this gives more has that limit instead.
const CELLS_EACH: usize = 20_000;

thread_local!(static CELLS: Cell<usize> = const { Cell::new(0) });

pub(in crate::script) struct HeldGrid(pub Grid);

impl HeldGrid {
    fn cells(grid: &Grid) -> usize {
        (grid.area().width * grid.area().height) as usize
    }

    pub fn new(lua: &Lua, players: usize, grid: Grid) -> mlua::Result<HeldGrid> {
        let most = MAX_CELLS.max(CELLS_EACH * players);
        let fits = || CELLS.get() + HeldGrid::cells(&grid) <= most;
        if !fits() && (lua.gc_collect().is_err() || !fits()) {
            return Err(Error::runtime(format!("a server's grids may hold {most} cells at most")));
        }
        CELLS.set(CELLS.get() + HeldGrid::cells(&grid));
        Ok(HeldGrid(grid))
    }
}

impl Drop for HeldGrid {
    fn drop(&mut self) {
        CELLS.set(CELLS.get().saturating_sub(HeldGrid::cells(&self.0)));
    }
}

impl UserData for HeldGrid {
    fn add_fields<F: UserDataFields<Self>>(fields: &mut F) {
        fields.add_meta_field_with(MetaMethod::Index, |lua| lua.named_registry_value::<Table>(GRID_METHODS));
    }
}

type Ref = UserDataRef<HeldGrid>;
type Mut = UserDataRefMut<HeldGrid>;

/// One printable ASCII character.
pub(super) struct Glyph(pub u8);

impl FromLua for Glyph {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Glyph> {
        match *mlua::LuaString::from_lua(value, lua)?.as_bytes() {
            [glyph @ b' '..=b'~'] => Ok(Glyph(glyph)),
            _ => Err(Error::runtime("a tile or glyph is one ASCII character")),
        }
    }
}

impl mlua::IntoLua for Glyph {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        lua.create_string([self.0]).map(Value::String)
    }
}

impl FromLua for Tiles {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Tiles> {
        Ok(Tiles::of(&mlua::LuaString::from_lua(value, lua)?.as_bytes()))
    }
}

/// A column, a row or a length. Any that is far off every grid is as good as another.
pub(super) struct Place(pub i32);

impl FromLua for Place {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Place> {
        Ok(Place(Integer::from_lua(value, lua)?.0.clamp(-10_000, 10_000) as i32))
    }
}

/// Any table with `x` and `y`.
pub(super) struct At(pub Spot);

impl FromLua for At {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<At> {
        let table = Table::from_lua(value, lua)?;
        Ok(At((table.raw_get::<Place>("x")?.0, table.raw_get::<Place>("y")?.0)))
    }
}

impl mlua::IntoLua for At {
    fn into_lua(self, lua: &Lua) -> mlua::Result<Value> {
        lua.create_table_from([("x", self.0.0), ("y", self.0.1)]).map(Value::Table)
    }
}

impl FromLua for Rect {
    fn from_lua(value: Value, lua: &Lua) -> mlua::Result<Rect> {
        let (At((x, y)), table) = (At::from_lua(value.clone(), lua)?, Table::from_lua(value, lua)?);
        Ok(Rect {
            x,
            y,
            width: table.raw_get::<Place>("width")?.0,
            height: table.raw_get::<Place>("height")?.0,
        })
    }
}

/// What each character is shown as, from a string of pairs such as `"S-C "`.
pub(super) fn guise(pairs: Option<mlua::LuaString>) -> impl Fn(u8) -> u8 {
    let mut shown: [u8; 128] = std::array::from_fn(|tile| tile as u8);
    for pair in pairs
        .iter()
        .flat_map(|pairs| pairs.as_bytes().chunks_exact(2).map(<[u8]>::to_vec).collect::<Vec<_>>())
    {
        shown[usize::from(pair[0] & 0x7f)] = pair[1].clamp(b' ', b'~');
    }
    move |tile| shown[usize::from(tile & 0x7f)]
}

fn spots(list: Vec<At>) -> Vec<Spot> {
    list.into_iter().map(|at| at.0).collect()
}

fn going(world: &mut World, options: Table) -> mlua::Result<Going> {
    let options = Options::new(Some(options), &["over", "square", "by_memory", "avoiding"])?;
    Ok(Going {
        over: options.get(world, "over")?.unwrap_or_default(),
        square: options.get(world, "square")?.unwrap_or_default(),
        by_memory: options.get(world, "by_memory")?.unwrap_or(false),
        avoiding: spots(options.get(world, "avoiding")?.unwrap_or_default()),
    })
}

fn seed_of(world: &mut World, seed: Option<Integer>) -> mlua::Result<u64> {
    seed.map_or_else(|| noted_seed(world), |Integer(seed)| Ok(seed as u64))
}

pub(super) fn functions(api: &mut Api) {
    api.add_repeatable(
        "new_grid(width: number, height: number, tile: string?): Grid",
        "A dark grid of one tile, or of blanks, up to 200 cells each way. Its columns and rows count from 0.",
        |world, (Place(width), Place(height), tile): (_, _, Option<Glyph>)| {
            let grid = Grid::new(width, height, tile.map_or(b' ', |tile| tile.0));
            HeldGrid::new(
                &world.running_lua()?,
                world.player_count(),
                grid.ok_or_else(|| Error::runtime(format!("a grid's sides are from 1 to {MAX_SIDE}")))?,
            )
        },
    );
    api.add_repeatable(
        "turn_order(actors: { any }, cost: number): { any }",
        "Adds each actor's `speed` to its `energy`, and returns the actors once for each `cost` that they can pay, the readiest first.",
        |_, (actors, Integer(cost)): (Vec<Table>, _)| {
            let figure = |actor: &Table, name| actor.raw_get::<Option<Integer>>(name).map(|it| it.unwrap_or_default().0);
            let figures = actors.iter().map(|actor| Ok((figure(actor, "speed")?, figure(actor, "energy")?)));
            let mut figures = figures.collect::<mlua::Result<Vec<_>>>()?;
            let order = turn_order(&mut figures, cost);
            actors.iter().zip(figures).try_for_each(|(actor, (_, energy))| actor.raw_set("energy", energy))?;
            Ok(order.into_iter().map(|actor| actors[actor].clone()).collect::<Vec<_>>())
        },
    );
}

pub(super) fn methods(api: &mut Api) {
    tiles(api);
    sight(api);
    paths(api);
}

fn tiles(api: &mut Api) {
    api.add(
        "get(x: number, y: number): string",
        "A tile. Beyond the edge it is a blank.",
        |_, (grid, Place(x), Place(y)): (Ref, _, _)| Ok(Glyph(grid.0.tile((x, y)))),
    );
    api.add_repeatable(
        "set(x: number, y: number, tile: string): ()",
        "Changes a tile.",
        |_, (mut grid, Place(x), Place(y), Glyph(tile)): (Mut, _, _, _)| {
            grid.0.set((x, y), tile);
            Ok(())
        },
    );
    api.add_repeatable(
        "fill(area: Area, tile: string): ()",
        "Changes every tile of an area.",
        |_, (mut grid, area, Glyph(tile)): (Mut, _, _)| {
            grid.0.fill(area, tile);
            Ok(())
        },
    );
    api.add(
        "find(tiles: string, area: Area?): { Spot }",
        "Each spot that has one of these tiles, row by row.",
        |_, (grid, tiles, area): (Ref, _, Option<_>)| {
            Ok(grid.0.find(tiles, area.unwrap_or(grid.0.area())).map(At).collect::<Vec<_>>())
        },
    );
    api.add(
        "pick(tiles: string, area: Area?): Spot?",
        "One such spot, by chance.",
        |world, (grid, tiles, area): (Ref, _, Option<_>)| {
            Ok(world
                .chance
                .pick(&grid.0.find(tiles, area.unwrap_or(grid.0.area())).collect::<Vec<_>>())
                .copied()
                .map(At))
        },
    );
    api.add_repeatable(
        "build_room(floor: Area): ()",
        "Lays a floor of `.`, with walls of `-` and `|` round it.",
        |_, (mut grid, floor): (Mut, _)| {
            grid.0.build_room(floor);
            Ok(())
        },
    );
    api.add_repeatable(
        "dig_rooms(plan: Plan?, seed: number?): { Chamber }",
        "Replaces all with rooms that are joined by `+` doors and `#` corridors, and returns their floors from left to right.",
        |world, (mut grid, plan, seed): (Mut, Option<Table>, _)| {
            let plan: Option<Plan> = plan.map(|plan| world.running_lua()?.from_value(Value::Table(plan))).transpose()?;
            let rooms = grid.0.dig_rooms(&plan.unwrap_or_default(), seed_of(world, seed)?).into_iter().map(|room| {
                let (Rect { x, y, width, height }, doors) = (room.floor, room.doors.iter().map(|(x, y)| json!({ "x": x, "y": y })));
                json!({ "x": x, "y": y, "width": width, "height": height, "doors": doors.collect::<Vec<_>>() })
            });
            Ok(Data(rooms.collect()))
        },
    );
    api.add_repeatable(
        "dig_maze(area: Area, seed: number?): ()",
        "Fills an area with a maze of `.` between walls.",
        |world, (mut grid, area, seed): (Mut, _, _)| {
            grid.0.dig_maze(area, seed_of(world, seed)?);
            Ok(())
        },
    );
}

fn sight(api: &mut Api) {
    api.add_repeatable(
        "light(area: Area, lit: boolean): ()",
        "Lights or darkens an area.",
        |_, (mut grid, area, lit): (Mut, _, _)| {
            grid.0.light(area, lit);
            Ok(())
        },
    );
    api.add(
        "is_lit(x: number, y: number): boolean",
        "Whether a cell is lit.",
        |_, (grid, Place(x), Place(y)): (Ref, _, _)| Ok(grid.0.is_lit((x, y))),
    );
    api.add_repeatable(
        "look(from: Spot?, clear: string, reach: number): ()",
        "Works out what is seen through the `clear` tiles: all that is lit, and all within `reach`. From nowhere, nothing is.",
        |_, (mut grid, from, clear, Place(reach)): (Mut, Option<At>, _, _)| {
            grid.0.look_away();
            if let Some(At(from)) = from { grid.0.look(from, clear, reach); }
            Ok(())
        },
    );
    api.add(
        "sees(x: number, y: number): boolean",
        "Whether the last look saw a cell.",
        |_, (grid, Place(x), Place(y)): (Ref, _, _)| Ok(grid.0.sees((x, y))),
    );
    api.add(
        "is_clear(one: Spot, other: Spot, clear: string): boolean",
        "Whether only these tiles lie between two spots.",
        |_, (grid, At(one), At(other), clear): (Ref, _, _, _)| Ok(grid.0.is_clear(one, other, clear)),
    );
    api.add(
        "line(from: Spot, to: Spot): { Spot }",
        "The spots after one, up to another.",
        |_, (grid, At(from), At(to)): (Ref, _, _)| Ok(grid.0.line(from, to).map(At).collect::<Vec<_>>()),
    );
    api.add_repeatable(
        "memorise(guises: string?, all: boolean?): ()",
        "Remembers each tile in sight, or all. `guises` is pairs of a tile and what it passes for.",
        |_, (mut grid, guises, all): (Mut, _, Option<bool>)| {
            grid.0.memorise(all.unwrap_or(false), guise(guises));
            Ok(())
        },
    );
    api.add_repeatable(
        "remember(x: number, y: number, glyph: string): ()",
        "Sets what is remembered of a cell. A blank forgets it.",
        |_, (mut grid, Place(x), Place(y), Glyph(glyph)): (Mut, _, _, _)| {
            grid.0.remember((x, y), glyph);
            Ok(())
        },
    );
    api.add(
        "recall(x: number, y: number): string",
        "What is remembered of a cell.",
        |_, (grid, Place(x), Place(y)): (Ref, _, _)| Ok(Glyph(grid.0.recall((x, y)))),
    );
    api.add(
        "find_remembered(glyphs: string): { Spot }",
        "Each spot that is remembered as one of these.",
        |_, (grid, glyphs): (Ref, Tiles)| {
            Ok(grid
                .0
                .spots(grid.0.area())
                .filter(|&spot| glyphs.has(grid.0.recall(spot)))
                .map(At)
                .collect::<Vec<_>>())
        },
    );
}

fn paths(api: &mut Api) {
    api.add(
        "path(from: Spot, goals: { Spot }, going: Going): { Spot }?",
        "The steps to the nearest goal, `over` these tiles. No diagonal enters or leaves a `square` one.",
        |world, (grid, At(from), goals, how): (Ref, _, _, _)| {
            Ok(grid
                .0
                .path(from, &spots(goals), &going(world, how)?)
                .map(|path| path.into_iter().map(At).collect::<Vec<_>>()))
        },
    );
    api.add_repeatable(
        "spread(starts: { Spot }, most: number, going: Going): ()",
        "Counts the steps from the nearest start to every spot within `most`, for many who go the same way.",
        |world, (mut grid, starts, Place(most), how): (Mut, _, _, _)| {
            grid.0.spread(&spots(starts), &going(world, how)?, most.max(0) as u16);
            Ok(())
        },
    );
    api.add(
        "steps(x: number, y: number): number?",
        "The last spread's count for a cell.",
        |_, (grid, Place(x), Place(y)): (Ref, _, _)| Ok(grid.0.steps((x, y))),
    );
}
