//! Drawing a screen for a player.

use magesoul_protocol::screen::{Button, Controls};
use magesoul_protocol::{Cell, Screen, Style, Template};
use mlua::{Error, Table, UserDataRef};

use super::super::values::{Player, Words};
use super::grids::{At, Glyph, HeldGrid, Place, guise};
use super::{Api, Options};
use crate::World;
use crate::session::View;
use magesoul_state::Switch;

const MAX_LINES: usize = 20;
const MAX_BUTTONS: usize = 64;
const MAX_CONTROL_BYTES: usize = 200;

fn style(name: Option<mlua::LuaString>) -> mlua::Result<Style> {
    let Some(name) = name else { return Ok(Style::PLAIN) };
    let name = name.to_str()?;
    let (plain, bold) = name.strip_prefix("bold ").map_or((&*name, false), |plain| (plain, true));
    let style = Style::named(plain).ok_or_else(|| Error::runtime(format!("there is no style `{plain}`")))?;
    Ok(Style { bold: style.bold || bold, ..style })
}

/// A client sends these back as they are, so a line break would make one command into two.
fn one_line(words: Option<Words>) -> mlua::Result<Option<String>> {
    let is_bad =
        |text: &str| text.is_empty() || text.len() > MAX_CONTROL_BYTES || text.contains(char::is_control);
    match words {
        Some(Words(text)) if is_bad(&text) => Err(Error::runtime(format!(
            "a tap, and each part of a button, is one line of 1 to {MAX_CONTROL_BYTES} bytes"
        ))),
        words => Ok(words.map(|Words(text)| text)),
    }
}

fn read_button(button: Table) -> mlua::Result<Button> {
    let part = |name: &str| one_line(button.raw_get(name)?);
    match (part("label")?, part("command")?, part("key")?) {
        (Some(label), command, key) if command.is_some() != key.is_some() => {
            Ok(Button { label, command, key })
        }
        _ => Err(Error::runtime("a button needs a `label`, and either a `command` or a `key`")),
    }
}

fn read_controls(world: &mut World, options: &Options) -> mlua::Result<Controls> {
    let buttons = options.get::<Vec<Table>>(world, "buttons")?.unwrap_or_default();
    Ok(Controls {
        tap: one_line(options.get(world, "tap")?)?,
        stride: options.get::<u8>(world, "stride")?.map(|stride| stride.max(1)),
        legend: options.get(world, "legend")?,
        buttons: buttons.into_iter().take(MAX_BUTTONS).map(read_button).collect::<mlua::Result<_>>()?,
    })
}

fn read_view(world: &mut World, picture: Table) -> mlua::Result<View> {
    let known = [
        "grid", "tiles", "guises", "styles", "marks", "cursor", "lines", "about", "whole", "quiet", "tap",
        "stride", "legend", "buttons",
    ];
    let options = Options::new(Some(picture), &known)?;
    let grid: UserDataRef<HeldGrid> =
        options.get(world, "grid")?.ok_or_else(|| Error::runtime("a picture needs a `grid`"))?;
    let mut flag = |name| options.get(world, name).map(|flag| flag.unwrap_or(false));
    let shows_tiles = flag("tiles")?;
    let is_whole = flag("whole")?;
    let is_quiet = flag("quiet")?;
    let shown = guise(options.get(world, "guises")?);
    let area = grid.0.area();
    let mut styles = [Style::PLAIN; 128];
    for pair in options.get::<Table>(world, "styles")?.iter().flat_map(Table::pairs) {
        let (Glyph(glyph), name) = pair?;
        styles[usize::from(glyph)] = style(name)?;
    }
    let mut cells = Screen::new(area.width as usize, area.height as usize);
    for spot in grid.0.spots(area) {
        let glyph = if shows_tiles { grid.0.tile(spot) } else { grid.0.recall(spot) };
        cells.put(
            spot.0 as usize,
            spot.1 as usize,
            Cell::new(shown(glyph), styles[usize::from(glyph & 0x7f)]),
        );
    }
    for mark in options.get::<Vec<Table>>(world, "marks")?.unwrap_or_default() {
        let (Place(x), Place(y)) = (mark.raw_get("x")?, mark.raw_get("y")?);
        let (glyphs, style): (mlua::LuaString, _) = (mark.raw_get("glyph")?, style(mark.raw_get("style")?)?);
        for (&glyph, x) in glyphs.as_bytes().iter().zip(x..area.width) {
            cells.put(x as usize, y as usize, Cell::new(glyph, style));
        }
    }
    let At((x, y)) = options.get(world, "cursor")?.unwrap_or(At((0, 0)));
    cells.cursor = (x.clamp(0, area.width - 1) as usize, y.clamp(0, area.height - 1) as usize);
    let lines = options.get::<Vec<Words>>(world, "lines")?.unwrap_or_default().into_iter().take(MAX_LINES);
    let lines = lines.map(|Words(line)| Template::literal(&line.replace('\n', " ")).to_text()).collect();
    let about = options.get(world, "about")?.map(|Words(about)| about.into()).unwrap_or_default();
    let controls = read_controls(world, &options)?;
    Ok(View { cells, lines, about, is_whole, is_quiet, is_fresh: true, controls })
}

pub(super) fn methods(api: &mut Api) {
    api.add(
        "draw(picture: Picture?): ()",
        "Shows a screen in the form that suits their client, or with `nil` ends it.",
        |world, (Player(id), picture): (_, Option<Table>)| {
            let view = picture.map(|picture| read_view(world, picture)).transpose()?;
            world.set_view(id, view);
            Ok(())
        },
    );
    api.add(
        "has_screen(): boolean",
        "Whether what was last drawn stays in place for them, and they press single keys.",
        |world, Player(id)| Ok(world.has_screen(id)),
    );
    api.add(
        "uses_reader(): boolean",
        "Whether they use a screen reader, and so need a picture's `about`.",
        |world, Player(id)| Ok(world.has_switch(id, Switch::Reader)),
    );
}
