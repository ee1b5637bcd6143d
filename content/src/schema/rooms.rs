//! Rooms, the ways between them, and what they offer.

use std::borrow::Cow;

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{IntoDeserializer, MapAccess, Visitor};

use super::{Condition, Item, Monster, Reaction, Realm, one, yes};
use crate::Id;
use crate::values::{Name, Prose, Span, Words, from_string, lower_case};

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Room {
    /// The heading that players see, such as "A quiet lane".
    pub name: Name,
    /// Its description.
    pub text: Prose,
    /// More text, which is added between dusk and dawn.
    pub night: Option<Prose>,
    /// More texts. Each is added only for a player for whom its `when` holds.
    #[serde(default)]
    pub remarks: Box<[super::Remark]>,
    /// Words for scripts and conditions to look for. In the bundled game, rest is quicker in a room tagged
    /// `place_of_power`.
    #[serde(default)]
    pub tags: Box<[String]>,
    /// Its own light. The room is dark unless this and the lights in it add up to more than 0.
    #[serde(default = "one")]
    pub light: i32,
    /// Players in it are told of dawn and dusk.
    #[serde(default)]
    pub outdoors: bool,
    /// Nobody can fight here, and only peaceful monsters wander in.
    #[serde(default)]
    pub safe: bool,
    /// Nobody travels in or out by magic.
    #[serde(default)]
    pub no_teleport: bool,
    /// No monster wanders in.
    #[serde(default)]
    pub no_wander: bool,
    /// What players leave here is never cleared away.
    #[serde(default)]
    pub storage: bool,
    /// Only a script or a spell leads here, so `check` does not look for a way in.
    #[serde(default)]
    pub isolated: bool,
    /// The realm that it belongs to. Players in it play that realm's game.
    pub realm: Option<Id<Realm>>,
    /// A copy of it that a script makes with `game.instance` exists only while a player is in it.
    #[serde(default)]
    pub transient: bool,
    /// The rooms of a pack that share this word are private. Each group that walks in gets its own copy of them all.
    pub story: Option<String>,
    /// It is always `day` here, or always `night`.
    pub time: Option<super::TimeOfDay>,
    /// The ways out, each under the one word that players type. An exit is a room's id, or a table of fields.
    #[serde(default)]
    #[schemars(with = "IndexMap<Direction, Exit>")]
    pub exits: Exits,
    /// What a player reads on looking at a part of it, by the words that name that part.
    #[serde(default)]
    pub details: IndexMap<Words, Prose>,
    /// The monsters that live here. Name one twice to have two.
    #[serde(default)]
    pub monsters: Vec<Id<Monster>>,
    /// The items that lie here. A reset brings back any that are missing.
    #[serde(default)]
    pub items: Vec<Id<Item>>,
    /// The reactions to verbs that work only here.
    #[serde(default)]
    pub actions: Vec<Reaction>,
    /// The reactions to a player's coming in.
    #[serde(default)]
    pub on_enter: Vec<Reaction>,
    /// What players can do here. The bundled game has `bank`, `church`, `post` and `trainer`.
    #[serde(default)]
    pub services: Vec<String>,
    /// Makes it a shop.
    pub shop: Option<Shop>,
    /// The notice board that hangs here.
    pub board: Option<Id<Board>>,
    /// How soon it restocks, in place of its pack's `reset`.
    pub reset: Option<Span>,
}

pub type Exits = IndexMap<Direction, Exit, foldhash::fast::RandomState>;

/// A pack's files may write these by their short forms.
const SHORT_FORMS: [(&str, &str); 10] = [
    ("north", "n"),
    ("east", "e"),
    ("south", "s"),
    ("west", "w"),
    ("up", "u"),
    ("down", "d"),
    ("northeast", "ne"),
    ("southeast", "se"),
    ("southwest", "sw"),
    ("northwest", "nw"),
];

/// An exit's name, which is one word in lower case.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Direction(Cow<'static, str>);

impl Direction {
    /// As a file writes it. [`crate::Content::direction`] reads what a player types.
    pub fn new(word: &str) -> Direction {
        let word = lower_case(word);
        let usual = SHORT_FORMS.iter().find(|(full, short)| *full == word || *short == word);
        usual.map_or_else(|| Direction::exactly(&word), |(full, _)| Direction(Cow::Borrowed(full)))
    }

    pub(crate) fn exactly(word: &str) -> Direction {
        Direction(word.to_owned().into())
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The name by which clients' mappers know it.
    pub fn for_clients(&self) -> &str {
        SHORT_FORMS.iter().find(|(full, _)| *full == self.0).map_or(&self.0, |(_, short)| short)
    }
}

impl std::fmt::Display for Direction {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

from_string!(Direction, "a direction", |word| if !word.is_empty() && word.chars().all(char::is_alphabetic) {
    Ok(Direction::new(word))
} else {
    Err(format!("an exit's name is one word of letters, and `{word}` is not"))
});

/// Written as a table, or as just the room that it leads to.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, remote = "Self")]
#[schemars(rename = "Exit", transform = or_just_a_room)]
pub struct Exit {
    /// The room that it leads to.
    pub to: Id<Room>,
    /// The door that is in the way.
    pub door: Option<Id<Door>>,
    /// Gives the other room an exit of this name that leads here, through the same door. This is how a pack joins
    /// itself to another pack's room.
    pub back: Option<Direction>,
    /// A player cannot see or use it until they find it with `search`, or a reaction's `reveal` shows it to them.
    #[serde(default)]
    pub hidden: bool,
    /// Tells `check` that no way back is meant.
    #[serde(default)]
    pub one_way: bool,
    /// A monster that bars the way while it stands here, unless it is held, has spared the player or cannot see them.
    pub guard: Option<Id<Monster>>,
    /// What must hold of anyone who passes.
    pub when: Option<Box<Condition>>,
    /// What a player reads when `when` or the guard stops them.
    pub refusal: Option<Prose>,
    /// The key of a copy of `to`, for an exit that a script has made.
    #[serde(skip)]
    pub copy: Option<Box<str>>,
}

fn or_just_a_room(table: &mut schemars::Schema) {
    table.insert("type".into(), serde_json::json!(["object", "string"]));
}

impl Exit {
    /// Whether a monster could know it, and be let through.
    pub fn is_for_anyone(&self) -> bool {
        !self.hidden && self.when.is_none()
    }

    pub fn plain(to: Id<Room>) -> Exit {
        Exit {
            to,
            door: None,
            back: None,
            hidden: false,
            one_way: false,
            guard: None,
            when: None,
            refusal: None,
            copy: None,
        }
    }
}

impl<'de> Deserialize<'de> for Exit {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Exit, D::Error> {
        struct RoomOrTable;

        impl<'de> Visitor<'de> for RoomOrTable {
            type Value = Exit;

            fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                f.write_str("a room, or a table such as { to = \"hall\", door = \"gate\" }")
            }

            fn visit_str<E: serde::de::Error>(self, room: &str) -> Result<Exit, E> {
                Id::deserialize(room.into_deserializer()).map(Exit::plain)
            }

            fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Exit, A::Error> {
                Exit::deserialize(MapAccessDeserializer::new(table))
            }
        }

        deserializer.deserialize_any(RoomOrTable)
    }
}

/// One door serves the exits on both its sides, so they cannot disagree about its state.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Door {
    /// What players call it, such as "a plank door".
    pub name: Name,
    /// More words that name it.
    #[serde(default)]
    pub words: Words,
    /// What a player reads on looking at it.
    pub text: Option<Prose>,
    /// It is shut at first, and again after each reset.
    #[serde(default = "yes")]
    pub closed: bool,
    /// It is locked at first, and again after each reset, unless that would shut someone in.
    #[serde(default)]
    pub locked: bool,
    /// The item that locks and unlocks it.
    pub key: Option<Id<Item>>,
    /// Magic does not unlock it.
    #[serde(default)]
    pub warded: bool,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Shop {
    /// The items that are always in stock.
    #[serde(default)]
    pub sells: Vec<Id<Item>>,
    /// It buys from players, and resells what it bought.
    #[serde(default)]
    pub buys: bool,
    /// It is a pub, where food and drink cost their plain `value` and are consumed on the spot.
    #[serde(default)]
    pub serves: bool,
    /// What it trades in, if that is not the main currency.
    pub currency: Option<Id<super::Currency>>,
    /// What must hold for it to trade, such as its `hours`.
    pub when: Option<Box<Condition>>,
    /// What a player reads while it does not trade.
    pub refusal: Option<Box<Prose>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Board {
    /// What players call it, such as "a notice board".
    pub name: Name,
    /// The notes that always head the board, as `"TITLE" = "text"`.
    #[serde(default)]
    pub pinned: IndexMap<String, Prose>,
}
