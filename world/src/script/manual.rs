//! The API as Luau definitions and as a reference page.

use std::fmt::Write;

use super::api::{self, Entry, Home};
use super::hooks::Hook;

const TYPES: &[(&str, &str)] = &[
    (
        "ActOptions",
        "{ target: Thing?, item: Thing?, to: (string | Thing)?, style: string?, values: { [string]: string }?, speech: boolean? }",
    ),
    ("HarmOptions", "{ by: Thing?, resist: string?, returned: boolean?, ranged: boolean? }"),
    (
        "SummonOptions",
        "{ count: number?, room: Thing?, seconds: number?, pace: number?, level: number?, hp: number?, sp: number?, wc: number?, ac: number? }",
    ),
    ("EffectOptions", "{ seconds: number?, power: number?, by: Thing? }"),
    (
        "Deal",
        "{ take: { string }?, pay: number?, give: { string }?, coins: number?, xp: number?, start: string?, advance: string? }",
    ),
    ("HeldEffect", "{ id: string, power: number, in_force: boolean, seconds: number? }"),
    ("Door", "{ name: string, state: string, warded: boolean }"),
    ("Spot", "{ x: number, y: number }"),
    ("Area", "{ x: number, y: number, width: number, height: number }"),
    ("Chamber", "{ x: number, y: number, width: number, height: number, doors: { Spot } }"),
    ("Plan", "{ rooms: number?, width: { number }?, height: { number }?, loops: number? }"),
    ("Going", "{ over: string, square: string?, by_memory: boolean?, avoiding: { Spot }? }"),
    ("Mark", "{ x: number, y: number, glyph: string, style: string? }"),
    (
        "Picture",
        "{ grid: Grid, tiles: boolean?, guises: string?, styles: { [string]: string }?, marks: { Mark }?, cursor: Spot?, lines: { string }?, about: string?, whole: boolean?, quiet: boolean? }",
    ),
    ("Saved", "{ kind: string, name: string, version: number, value: any, owner: any }"),
    ("Score", "{ name: string, score: number, text: string }"),
    (
        "Status",
        "{ line: string, place: string?, class: string?, level: number?, gold: number?, hp: number?, max_hp: number?, sp: number?, max_sp: number?, xp: number?, max_xp: number?, enemy: string?, enemy_percent: number?, items: { string }? }",
    ),
];

/// Handlers that are set with a name: which, their event's fields, what they return, and their meaning.
pub(super) const NAMED_HOOKS: [(&str, &str, &str, &str); 2] = [
    (
        "verb",
        "who: Thing, text: string",
        "boolean?",
        "A player near it has typed this verb. Return `false` to decline, so that the next in line gets it. A choice that declines has its usage shown.",
    ),
    ("timer", "data: any", "", "The time set by `:after` has come."),
];

/// Globals that are not Rust functions.
const OTHER_GLOBALS: [(&str, &str); 3] = [
    (
        "wait(seconds: number): ()",
        "Pauses this handler. If its `self` leaves the world, the rest is cancelled.",
    ),
    (
        "ask(player: Thing, question: string): string",
        "Pauses until the player's next line, and returns it. It is cancelled as `wait` is, or if the player is busy or leaves the game.",
    ),
    (
        "require(module: string): any",
        "Runs another Luau file of this pack once, or `pack:file` of one that it depends on, and returns its result.",
    ),
];

pub(super) fn entries() -> Vec<Entry> {
    let mut entries = api::install(&mlua::Lua::new(), false).expect("a fresh VM has room for the API");
    let others = OTHER_GLOBALS.map(|(signature, doc)| Entry {
        heading: entries[0].heading,
        home: Home::Global,
        signature,
        doc,
    });
    entries.splice(0..0, others);
    entries
}

/// `name`, `arguments` and `result` of a signature.
pub(super) fn parts(signature: &str) -> (&str, &str, &str) {
    let (name, rest) = signature.split_once('(').unwrap_or((signature, ""));
    let (arguments, result) = rest.split_once("): ").unwrap_or((rest, "()"));
    (name, arguments, result)
}

fn joined(first: &str, rest: &str) -> String {
    if rest.is_empty() { first.to_owned() } else { format!("{first}, {rest}") }
}

/// For editors and the type checker. `tune`, `tables` and `Sheet` are left to each script's own pack.
pub fn script_definitions() -> String {
    let entries = entries();
    let mut out = String::new();
    let of = |home: Home| {
        entries.iter().filter(move |entry| entry.home == home).map(|entry| parts(entry.signature))
    };
    TYPES.iter().for_each(|(name, shape)| _ = writeln!(out, "export type {name} = {shape}"));
    for (class, home) in [("Grid", Home::Grid), ("Thing", Home::Thing)] {
        _ = writeln!(out, "declare class {class}");
        of(home).for_each(|(name, arguments, result)| {
            _ = writeln!(out, "    function {name}({}): {result}", joined("self", arguments))
        });
        out += "end\n";
    }
    of(Home::Global).for_each(|(name, arguments, result)| {
        _ = writeln!(out, "declare function {name}({arguments}): {result}")
    });
    out += "declare game: {\n";
    of(Home::Game)
        .for_each(|(name, arguments, result)| _ = writeln!(out, "    {name}: ({arguments}) -> {result},"));
    out += "}\ndeclare on: {\n";
    let handler = |fields: &str, returns: &str| {
        // An answer that may be nil may also be left out.
        let returns = if returns.ends_with('?') { format!("...{returns}") } else { returns.to_owned() };
        format!("handler: (event: {{ {} }}) -> ({returns})", joined("self: Thing", fields))
    };
    for about in Hook::ALL.iter().map(|hook| hook.about()) {
        _ = writeln!(out, "    {}: ({}) -> (),", about.name, handler(about.fields, about.returns));
    }
    NAMED_HOOKS.iter().for_each(|(name, fields, returns, _)| {
        _ = writeln!(out, "    {name}: (name: string, {}) -> (),", handler(fields, returns))
    });
    out + "}\n"
}

/// The tables of `docs/scripts.md`.
pub fn script_reference() -> String {
    let mut out = String::from("## Hooks\n\n| Hook | Event fields beside `self` | When |\n|---|---|---|\n");
    let code =
        |text: &str| if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) };
    Hook::ALL.iter().map(|hook| hook.about()).for_each(|about| {
        _ = writeln!(out, "| `on.{}` | {} | {} |", about.name, code(about.fields), about.doc)
    });
    NAMED_HOOKS.iter().for_each(|(name, fields, _, doc)| {
        _ = writeln!(out, "| `on.{name}(name, …)` | {} | {doc} |", code(fields))
    });
    for section in entries().chunk_by(|one, other| one.heading == other.heading) {
        _ = write!(out, "\n## {}\n\n| Call | What it does |\n|---|---|\n", section[0].heading);
        for entry in section {
            let receiver = [(Home::Game, "game."), (Home::Thing, ":"), (Home::Grid, "grid:")]
                .iter()
                .find(|(home, _)| *home == entry.home)
                .map_or("", |(_, mark)| mark);
            _ = writeln!(out, "| `{receiver}{}` | {} |", entry.signature.trim_end_matches(": ()"), entry.doc);
        }
    }
    out += "\n## Types\n\n| Type | Shape |\n|---|---|\n";
    TYPES.iter().for_each(|(name, shape)| _ = writeln!(out, "| `{name}` | {} |", code(shape)));
    out
}
