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
    /// A chat channel for the players who are in it.
    pub channel: Option<String>,
    /// The page that `help` alone shows here. The pack's other pages are seen only from inside the realm.
    pub help: Option<String>,
    /// What clients call its two gauges, which show the `hp` and `sp` that `on.status` gives.
    pub gauges: Option<[String; 2]>,
    /// What clients call the `gold` that `on.status` gives, such as "pearls".
    pub money: Option<String>,
    /// The ordinary commands that work here too, such as "get, drop".
    #[serde(default)]
    pub allows: Words,
    /// The choices that are open anywhere in the realm, each under its word. The realm's script has an `on.verb` for
    /// each.
    #[serde(default)]
    pub commands: IndexMap<String, Choice>,
    /// The fields of a player's sheet, with their first values. An empty table stands for data of any shape, which is
    /// `nil` at first.
    #[serde(default)]
    pub sheet: Map<String, Value>,
}

/// Commands that are open to a player until a script closes them. It is saved with the character.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Menu {
    /// Its choices, each under its word. The menu's script has an `on.verb` for each.
    #[serde(default)]
    pub choices: IndexMap<String, Choice>,
    /// The choice that an empty line makes.
    pub default: Option<String>,
    /// With this, the player cannot walk off or quit, and is told this text.
    pub holds: Option<String>,
    /// A word of up to 20 one-letter `keys` makes each of those choices in turn.
    #[serde(default)]
    pub runs: bool,
    /// Its script's `on.key` gets each key pressed at a screen, and the keys that a line-only client types.
    #[serde(default)]
    pub keyed: bool,
    /// The sets of letters that a typed line may string together as keys, as in `["hjkl", "s"]`. Choose sets that
    /// spell no words. Without this, any letters are keys.
    pub key_runs: Option<Vec<String>>,
    /// At a screen, each of these keys begins an ordinary command, such as `tell`.
    #[serde(default)]
    pub command_keys: String,
    /// Its script's `on.line` gets the next line, unless that is a private command.
    #[serde(default)]
    pub reads: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Choice {
    /// Other words for it, as in "1, m". Lists show the first, if it is one character.
    #[serde(default)]
    pub keys: Words,
    /// At a `keyed` menu, each of these keys makes this choice, and does not go to `on.key`. `"^A"` is Ctrl-A.
    #[serde(default)]
    pub presses: Vec<String>,
    /// What follows the word. Unless this starts with `[`, the player must type something there.
    #[serde(default)]
    pub usage: String,
    /// What `help` shows for it. Its first sentence stands in the list of commands.
    pub help: Prose,
    /// Only admins have it, and its use is logged.
    #[serde(default)]
    pub admin: bool,
    /// It gets the whole line as typed. Other choices get it in lower case, up to any `;`.
    #[serde(default)]
    pub free_text: bool,
    /// It must be typed in full.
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
    /// How many entries it keeps, up to 1,000.
    #[serde(default = "Scoreboard::usual_size")]
    pub size: u16,
    /// How many of those entries one name may hold.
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
