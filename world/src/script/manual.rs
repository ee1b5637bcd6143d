//! The API as Luau definitions and as a reference page.

use std::fmt::Write;

use magesoul_content::schema::About;

use super::Hook;
use super::api::{self, Entry, Home};

pub(super) const TYPES: &[(&str, &str)] = &[
    (
        "ActOptions",
        "{ target: Thing?, item: Thing?, to: (string | Thing)?, style: string?, values: { [string]: string }?, speech: boolean? }",
    ),
    (
        "HarmOptions",
        "{ by: Thing?, resist: string?, element: string?, returned: boolean?, ranged: boolean? }",
    ),
    (
        "SummonOptions",
        "{ count: number?, room: Thing?, seconds: number?, pace: number?, level: number?, hp: number?, sp: number?, wc: number?, ac: number? }",
    ),
    ("EffectOptions", "{ seconds: number?, power: number?, by: Thing? }"),
    (
        "Deal",
        "{ take: { string }?, pay: number?, give: { string }?, coins: number?, currency: string?, xp: number?, start: string?, advance: string? }",
    ),
    ("HeldEffect", "{ id: string, power: number, harmful: boolean, in_force: boolean, seconds: number? }"),
    ("AreaFacts", "{ pack: string, title: string, low: number, high: number }"),
    (
        "Resident",
        "{ id: string, name: string, level: number, count: number, room: string, peaceful: boolean, hidden: boolean, phases: number }",
    ),
    ("Door", "{ name: string, state: string, warded: boolean }"),
    (
        "Date",
        "{ year: number, month: number, day: number, weekday: number, hour: number, minute: number, unix: number }",
    ),
    ("Spot", "{ x: number, y: number }"),
    ("Area", "{ x: number, y: number, width: number, height: number }"),
    ("Chamber", "{ x: number, y: number, width: number, height: number, doors: { Spot } }"),
    ("Plan", "{ rooms: number?, width: { number }?, height: { number }?, loops: number? }"),
    ("Going", "{ over: string, square: string?, by_memory: boolean?, avoiding: { Spot }? }"),
    ("Mark", "{ x: number, y: number, glyph: string, style: string? }"),
    ("Button", "{ label: string, command: string?, key: string? }"),
    (
        "Picture",
        "{ grid: Grid, tiles: boolean?, guises: string?, styles: { [string]: string }?, marks: { Mark }?, cursor: Spot?, lines: { string }?, about: string?, whole: boolean?, quiet: boolean?, tap: string?, stride: number?, legend: number?, buttons: { Button }? }",
    ),
    ("Saved", "{ kind: string, name: string, version: number, value: any, owner: any }"),
    ("Score", "{ name: string, score: number, text: string }"),
    (
        "Status",
        "{ line: string, place: string?, class: string?, level: number?, gold: number?, hp: number?, max_hp: number?, sp: number?, max_sp: number?, xp: number?, max_xp: number?, enemy: string?, enemy_percent: number?, items: { string }? }",
    ),
];

/// The handlers that are set with a name.
pub(super) const NAMED_HOOKS: [About; 2] = [
    About {
        name: "verb",
        owners: &["rooms", "items", "monsters", "effects", "guilds", "daemons", "realms", "menus"],
        fields: "who: Thing, text: string",
        returns: "boolean?",
        doc: "A player near it has typed this verb, which may be several words. Return `false` to decline, so that the next in line gets it. A choice that declines has its usage shown.",
    },
    About {
        name: "timer",
        owners: &[],
        fields: "data: any",
        returns: "",
        doc: "The time set by `:after` has come.",
    },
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
        "Runs another Luau file of this pack once, or `pack:file` of one that it depends on, and returns its result. `check` knows its type, and the types that it exports.",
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

/// A call or a hook, as an editor offers it.
#[derive(serde::Serialize)]
pub struct ScriptCall {
    /// What is typed before its name: nothing, `game.`, `on.`, or `:` for a method.
    pub lead: &'static str,
    pub name: &'static str,
    /// Its arguments and result, or the fields of a hook's event.
    pub shape: String,
    pub doc: &'static str,
}

pub fn script_calls() -> Vec<ScriptCall> {
    let calls = entries().into_iter().map(|entry| {
        let lead = match entry.home {
            Home::Global => "",
            Home::Game => "game.",
            Home::Thing | Home::Grid => ":",
        };
        let (name, ..) = parts(entry.signature);
        ScriptCall { lead, name, shape: entry.signature[name.len()..].to_owned(), doc: entry.doc }
    });
    let hooks = Hook::ALL.iter().map(|hook| hook.about()).chain(NAMED_HOOKS).map(|about| ScriptCall {
        lead: "on.",
        name: about.name,
        shape: format!("{{ {} }}", joined("self: Thing", about.fields)),
        doc: about.doc,
    });
    calls.chain(hooks).collect()
}

/// For editors and the type checker. `tune`, `tables` and `Sheet` are left to each script's own pack.
pub fn script_definitions() -> String {
    let entries = entries();
    let mut out = String::new();
    let of = |home: Home| {
        entries.iter().filter(move |entry| entry.home == home).map(|entry| parts(entry.signature))
    };
    for (name, shape) in TYPES {
        _ = writeln!(out, "export type {name} = {shape}");
    }
    for (class, home) in [("Grid", Home::Grid), ("Thing", Home::Thing)] {
        _ = writeln!(out, "declare class {class}");
        for (name, arguments, result) in of(home) {
            _ = writeln!(out, "    function {name}({}): {result}", joined("self", arguments));
        }
        out += "end\n";
    }
    // Luau's own `require` is the one that knows a module's type.
    for (name, arguments, result) in of(Home::Global).filter(|(name, ..)| *name != "require") {
        _ = writeln!(out, "declare function {name}({arguments}): {result}");
    }
    out += &game_definition(&entries, &[]);
    out += "declare on: {\n";
    let handler = |fields: &str, returns: &str| {
        // An answer that may be nil may also be left out.
        let returns = if returns.ends_with('?') { format!("...{returns}") } else { returns.to_owned() };
        format!("handler: (event: {{ {} }}) -> ({returns})", joined("self: Thing", fields))
    };
    for about in Hook::ALL.iter().map(|hook| hook.about()) {
        _ = writeln!(out, "    {}: ({}) -> (),", about.name, handler(about.fields, about.returns));
    }
    for about in NAMED_HOOKS {
        _ = writeln!(
            out,
            "    {}: (name: string, {}) -> (),",
            about.name,
            handler(about.fields, about.returns)
        );
    }
    out + "}\n"
}

/// `game.room` is sure to find each of `rooms`.
pub(super) fn game_definition(entries: &[Entry], rooms: &[&str]) -> String {
    let mut out = String::from("declare game: {\n");
    for (name, arguments, result) in
        entries.iter().filter(|it| it.home == Home::Game).map(|it| parts(it.signature))
    {
        let mut kind = format!("({arguments}) -> {result}");
        if name == "room" && !rooms.is_empty() {
            let ids: Vec<_> = rooms.iter().map(|id| format!("\"{id}\"")).collect();
            kind = format!("((id: {}) -> Thing) & ({kind})", ids.join(" | "));
        }
        _ = writeln!(out, "    {name}: {kind},");
    }
    out + "}\n"
}

fn caveat(hook: Hook) -> &'static str {
    match (hook.can_refuse(), hook.may_wait()) {
        (true, _) => " Return a reason to refuse. It cannot wait.",
        (false, false) => " It cannot wait.",
        (false, true) => "",
    }
}

/// A cell of a Markdown table.
fn code(text: &str) -> String {
    if text.is_empty() { String::new() } else { format!("`{}`", text.replace('|', "\\|")) }
}

/// The manual's table of hooks.
pub fn hook_reference() -> String {
    let mut out =
        String::from("| Hook | Who gets it | The event's fields | When it fires |\n|---|---|---|---|\n");
    let plain = Hook::ALL.iter().map(|hook| (hook.about(), "", hook.field(), caveat(*hook)));
    let named = NAMED_HOOKS.map(|about| (about, "(name, …)", None, ""));
    for (About { name, owners, fields, doc, .. }, call, field, caveat) in plain.chain(named) {
        let owners = if owners.is_empty() { "any".into() } else { owners.join(", ") };
        let field = field.map(|field| format!(", `{field}`")).unwrap_or_default();
        _ = writeln!(out, "| `on.{name}{call}`{field} | {owners} | {} | {doc}{caveat} |", code(fields));
    }
    out
}

/// The manual's tables of calls and types.
pub fn call_reference() -> String {
    let mut out = String::new();
    for section in entries().chunk_by(|one, other| one.heading == other.heading) {
        if section[0].heading == super::api::former::HEADING {
            continue;
        }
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
