//! Realms, and what games of their own are made of: menus, data tables and scoreboards.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::one;
use crate::values::{Prose, Words};

/// A game within the game. Those in its rooms play by its commands, with a sheet of its own.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Realm {
    /// What players call it.
    pub name: String,
    /// A chat channel for those who are in it.
    pub channel: Option<String>,
    /// The pack's help page that `help` alone shows here.
    pub help: Option<String>,
    /// What clients call its two gauges.
    pub gauges: Option<[String; 2]>,
    /// What clients call its money, in the plural.
    pub money: Option<String>,
    /// The town's commands that work here too.
    #[serde(default)]
    pub allows: Words,
    /// Open anywhere in the realm. The realm's script has an `on.verb` for each.
    #[serde(default)]
    pub commands: IndexMap<String, Choice>,
    /// A sheet's fields and their first values. An empty table stands for data of any shape, at first none.
    #[serde(default)]
    pub sheet: Map<String, Value>,
}

/// Commands that are open to a player until a script closes them. It is saved with the character.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    /// The menu's script has an `on.verb` for each.
    #[serde(default)]
    pub choices: IndexMap<String, Choice>,
    /// The choice that an empty line makes.
    pub default: Option<String>,
    /// If given, the player cannot go or quit, and is told this.
    pub holds: Option<String>,
    /// A word made of one-letter keys makes each choice in turn.
    #[serde(default)]
    pub runs: bool,
    /// Its script's `on.key` gets each key pressed at a screen, and the keys that a line-only client types.
    #[serde(default)]
    pub keyed: bool,
    /// The sets of letters that a line may string together as keys. Other letters make a word, which is never
    /// played as keys. Without this, any letters are keys.
    pub key_runs: Option<Vec<String>>,
    /// At a screen, each of these keys begins an ordinary command.
    #[serde(default)]
    pub command_keys: String,
    /// Its script's `on.line` gets the next line, unless that is a private command.
    #[serde(default)]
    pub reads: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// Other words for it. Lists show the first, if it is one character.
    #[serde(default)]
    pub keys: Words,
    /// At a `keyed` menu, each of these keys makes this choice, and does not go to `on.key`.
    #[serde(default)]
    pub presses: Vec<String>,
    /// What follows the word. With no `[` at its start, something must.
    #[serde(default)]
    pub usage: String,
    /// Its first sentence stands in the list of commands.
    pub help: Prose,
    /// Only admins have it, and its use is logged.
    #[serde(default)]
    pub admin: bool,
    /// It takes the whole line as typed, `;` and all.
    #[serde(default)]
    pub free_text: bool,
    /// No abbreviation means it.
    #[serde(default)]
    pub deliberate: bool,
    /// A menu leaves it out of its one-line list.
    #[serde(default)]
    pub unlisted: bool,
}

impl Choice {
    pub fn short_key(&self) -> Option<&str> {
        self.keys.iter().next().filter(|key| key.chars().count() == 1)
    }
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scoreboard {
    /// The heading of its list.
    pub title: String,
    /// How many entries it keeps.
    #[serde(default = "Scoreboard::usual_size")]
    pub size: u16,
    /// How many of those one name may hold.
    #[serde(default = "one")]
    pub per_player: i32,
}

impl Scoreboard {
    fn usual_size() -> u16 {
        20
    }
}

/// Any TOML for scripts to read. With `columns` and `rows`, it is a list with one record for each row.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Map<String, Value>")]
pub struct DataTable(#[schemars(with = "Map<String, Value>")] pub Value);

impl TryFrom<Map<String, Value>> for DataTable {
    type Error = String;

    fn try_from(table: Map<String, Value>) -> Result<DataTable, String> {
        let Some(columns) = table.get("columns") else { return Ok(DataTable(table.into())) };
        let columns = Vec::<String>::deserialize(columns).map_err(|_| "`columns` is a list of names")?;
        let rows = table.get("rows").filter(|_| table.len() == 2);
        let rows = rows.and_then(|rows| Vec::<Vec<Value>>::deserialize(rows).ok());
        let rows = rows.ok_or("a table with `columns` has `rows`, a list of lists, and nothing else")?;
        let kind = |cell: &Value| std::mem::discriminant(cell);
        for (row, number) in rows.iter().zip(1..) {
            if row.len() != columns.len() {
                return Err(format!("row {number} has {} values for {} columns", row.len(), columns.len()));
            }
            if let Some(odd) = row.iter().zip(&rows[0]).position(|(cell, first)| kind(cell) != kind(first)) {
                return Err(format!(
                    "the `{}` of row {number} is not of the same type as row 1's",
                    columns[odd]
                ));
            }
        }
        let record = |row: Vec<Value>| Value::Object(columns.iter().cloned().zip(row).collect());
        Ok(DataTable(rows.into_iter().map(record).collect()))
    }
}
