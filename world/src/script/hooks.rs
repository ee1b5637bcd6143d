//! The moments that a script can handle, and what it is told of each.

use mlua::{IntoLua, Lua, Table};

use super::values::Thing;
use magesoul_state::EntityId;

pub(super) struct About {
    pub name: &'static str,
    /// The event's fields beside `self`, as Luau types.
    pub fields: &'static str,
    /// What it may return. A hook that returns anything cannot wait.
    pub returns: &'static str,
    pub doc: &'static str,
}

macro_rules! hooks {
    ($($hook:ident $name:literal $fields:tt $returns:literal $doc:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub(crate) enum Hook { $($hook),* }

        impl Hook {
            pub(super) const ALL: &[Hook] = &[$(Hook::$hook),*];

            pub(super) fn about(self) -> About {
                match self { $(Hook::$hook => About { name: $name, fields: $fields, returns: $returns, doc: $doc }),* }
            }
        }
    };
}

const MOVE: &str = "who: Thing, how: string, direction: string?";
const HARM: &str =
    "amount: number, by: Thing?, resist: string?, returned: boolean, blow: boolean, ranged: boolean";
const CAST: &str =
    "caster: Thing, target: Thing, targets: { Thing }, text: string, direction: string, unbidden: boolean";

hooks! {
    Spawn "spawn" "" "" "An item or monster has been made.";
    Reset "reset" "" "" "A room restocks.";
    Heartbeat "heartbeat" "" "" "A monster's turn, while a player is with it or it fights.";
    BeforeLeave "before_leave" MOVE "string?" "Someone is about to leave. `how` is `walk`, `flee` or `magic`. Return a reason to refuse.";
    BeforeEnter "before_enter" MOVE "string?" "Someone is about to enter. Return a reason to refuse.";
    Leave "leave" MOVE "" "Someone leaves. `how` may also be `placed`.";
    Enter "enter" MOVE "" "Someone has arrived, or logged in here.";
    Say "say" "who: Thing, text: string" "" "A player has spoken in the room.";
    Give "give" "who: Thing, item: Thing" "" "A monster has been handed an item.";
    BeforeTake "before_take" "who: Thing" "string?" "An item is about to be picked up. Return a reason to refuse.";
    Consume "consume" "who: Thing" "" "An item is eaten or drunk.";
    Use "use" "who: Thing, target: Thing?" "" "A player has typed `use` for this item, perhaps `on` something.";
    Fight "fight" "who: Thing" "" "A fight with `who` has begun.";
    BeforeHarm "before_harm" HARM "number?" "Harm is coming, and has not been resisted yet. Return another amount to change it.";
    Harmed "harmed" HARM "" "Hit points have been lost. If they are below 0, death follows.";
    Hit "hit" "who: Thing, amount: number" "" "Its own blow has landed on `who`, who may be dead of it.";
    Magic "magic" "" "" "It has cast a spell, or used a special attack.";
    Die "die" "by: Thing?" "" "Death has come, and the corpse is not made yet.";
    Start "start" "power: number" "" "An effect has begun.";
    Tick "tick" "power: number" "" "An effect's `every` has come round.";
    Finish "finish" "power: number" "" "An effect has ended.";
    Join "join" "" "" "A player has joined the guild.";
    Resign "resign" "" "" "A player is leaving the guild.";
    Learn "learn" "skill: string, rank: number" "" "A member's rank in one of the guild's skills has changed.";
    Prepare "prepare" CAST "string?" "A spell is about to be paid for. Return a reason to refuse it at no cost.";
    Cast "cast" CAST "" "A spell has worked. With no target, `target` is the caster. `unbidden` marks a follower's autocast.";
    Arrive "arrive" "" "" "A player has come into the realm, or logged in there.";
    Depart "depart" "" "" "A player has left the realm, or is leaving the game from it.";
    Reconnect "reconnect" "" "" "A player in the realm has a new link, after losing one or logging in from elsewhere.";
    Look "look" "arriving: boolean" "boolean?" "A player in the realm is to be shown the place. Return `false` to have the room shown as usual.";
    Examine "examine" "text: string" "boolean?" "A player in the realm looks at something. Return `false` to have it sought in the room as usual.";
    Key "key" "key: string" "" "A key at a `keyed` menu: a character, `enter`, `escape`, `backspace`, an arrow such as `up`, or the like of `^T`.";
    Line "line" "text: string" "" "A line at a menu that `reads`, which is empty if the player gave up, or an unknown word at one with `key_runs`.";
    Status "status" "" "Status" "A player's sheet, menu or screen has changed. Return what their prompt and client show.";
}

impl Hook {
    pub(super) fn named(name: &str) -> Option<Hook> {
        Hook::ALL.iter().copied().find(|hook| hook.about().name == name)
    }
}

/// What a handler is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub(super) enum Slot {
    Hook(Hook),
    Verb(String),
    Timer(String),
    /// A builder's `eval`.
    Console,
}

impl Slot {
    pub fn may_wait(&self) -> bool {
        *self != Slot::Console && !matches!(self, Slot::Hook(hook) if !hook.about().returns.is_empty())
    }
}

impl std::fmt::Display for Slot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Slot::Hook(hook) => write!(f, "on.{}", hook.about().name),
            Slot::Console => f.write_str("eval"),
            Slot::Verb(name) => write!(f, "on.verb(\"{name}\")"),
            Slot::Timer(name) => write!(f, "on.timer(\"{name}\")"),
        }
    }
}

#[derive(Clone)]
enum Field {
    Thing(EntityId),
    Things(Vec<EntityId>),
    Data(serde_json::Value),
    /// A durable value.
    Stored(std::sync::Arc<str>),
}

#[derive(Clone, Default)]
pub(crate) struct Event {
    /// The script's `self`.
    pub(super) owner: EntityId,
    fields: Vec<(&'static str, Field)>,
}

impl Event {
    pub fn of(owner: EntityId) -> Event {
        Event { owner, fields: Vec::new() }
    }

    fn with(mut self, name: &'static str, field: Field) -> Event {
        self.fields.push((name, field));
        self
    }

    pub fn thing(self, name: &'static str, id: EntityId) -> Event {
        self.with(name, Field::Thing(id))
    }

    pub fn things(self, name: &'static str, ids: Vec<EntityId>) -> Event {
        self.with(name, Field::Things(ids))
    }

    pub fn data(self, name: &'static str, value: impl Into<serde_json::Value>) -> Event {
        self.with(name, Field::Data(value.into()))
    }

    pub(super) fn stored(self, name: &'static str, json: std::sync::Arc<str>) -> Event {
        self.with(name, Field::Stored(json))
    }

    /// The owner, then each single thing named.
    pub(super) fn parties(&self) -> impl Iterator<Item = EntityId> {
        let named = self
            .fields
            .iter()
            .filter_map(|(_, field)| if let Field::Thing(id) = field { Some(*id) } else { None });
        std::iter::once(self.owner).chain(named)
    }

    pub(super) fn to_table(&self, lua: &Lua, players: usize) -> mlua::Result<Table> {
        let table = lua.create_table_from([("self", Thing(self.owner))])?;
        for (name, field) in &self.fields {
            let value = match field {
                Field::Thing(id) => Thing(*id).into_lua(lua)?,
                Field::Things(ids) => ids.iter().copied().map(Thing).collect::<Vec<_>>().into_lua(lua)?,
                Field::Stored(json) => super::encoding::decode(lua, players, json)?,
                Field::Data(data) => super::values::from_json(lua, data)?,
            };
            table.raw_set(*name, value)?;
        }
        Ok(table)
    }
}
