//! The moments that a definition can answer, with a script or with reactions. The manual, the type checker and
//! `check` all read this one table.

pub struct About {
    pub name: &'static str,
    /// The sections whose definitions get it.
    pub owners: &'static [&'static str],
    /// The event's fields beside `self`, as Luau types.
    pub fields: &'static str,
    /// What it may return.
    pub returns: &'static str,
    pub doc: &'static str,
}

macro_rules! hooks {
    ($($hook:ident $name:literal $owners:ident $fields:tt $returns:tt $doc:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
        pub enum Hook { $($hook),* }

        impl Hook {
            pub const ALL: &[Hook] = &[$(Hook::$hook),*];

            pub fn about(self) -> About {
                match self {
                    $(Hook::$hook => About { name: $name, owners: $owners, fields: $fields, returns: $returns, doc: $doc }),*
                }
            }
        }
    };
}

/// The sections whose definitions may answer a hook with reactions.
pub const REACTING: &[&str] = &["rooms", "items", "monsters", "effects", "guilds", "daemons", "pools"];

const ALL: &[&str] = &["rooms", "items", "monsters", "effects", "guilds", "daemons"];
const FIGHTERS: &[&str] = &["items", "monsters", "effects", "guilds", "daemons"];
const LIVING: &[&str] = &["monsters", "effects", "guilds", "daemons"];
const PLAYERS: &[&str] = &["effects", "guilds", "daemons"];
const STANDING: &[&str] = &["rooms", "items", "monsters", "daemons"];
const NEARBY: &[&str] = &["rooms", "items", "monsters"];
const MADE: &[&str] = &["items", "monsters"];
const BEATING: &[&str] = &["monsters", "effects"];
const ROOMS: &[&str] = &["rooms"];
const ITEMS: &[&str] = &["items"];
const MONSTERS: &[&str] = &["monsters"];
const EFFECTS: &[&str] = &["effects"];
const GUILDS: &[&str] = &["guilds"];
const POOLS: &[&str] = &["pools"];
const DAEMONS: &[&str] = &["daemons"];
const SPELLS: &[&str] = &["spells"];
const COMMANDS: &[&str] = &["commands"];
const REALMS: &[&str] = &["realms"];
const MENUS: &[&str] = &["menus"];

const MOVE: &str = "who: Thing, how: string, direction: string?";
const ITEM: &str = "who: Thing, item: Thing";
const HANDED: &str = "who: Thing, item: Thing, target: Thing";
const HARM: &str = "who: Thing, amount: number, by: Thing?, resist: string?, element: string?, returned: boolean, blow: boolean, ranged: boolean";
const CAST: &str =
    "caster: Thing, target: Thing, targets: { Thing }, text: string, direction: string, unbidden: boolean";

const REFUSAL: &str = "string?";

hooks! {
    Spawn "spawn" MADE "" "" "It has been made.";
    Reset "reset" ROOMS "" "" "It restocks.";
    Heartbeat "heartbeat" BEATING "" "" "A monster's turn has come, while a player is with it or it fights.";
    Hour "hour" STANDING "hour: number" "" "The calendar's hour has turned. A daemon's `self` is the home room.";
    BeforeLeave "before_leave" ALL MOVE REFUSAL "Someone is about to leave. `how` is `walk`, `flee` or `magic`.";
    BeforeEnter "before_enter" ALL MOVE REFUSAL "Someone is about to enter.";
    Leave "leave" ALL MOVE "" "Someone leaves. `how` may also be `placed`.";
    Enter "enter" ALL MOVE "" "Someone has arrived, or logged in here.";
    Move "move" LIVING "from: Thing, how: string, direction: string?" "" "It has itself come to another room.";
    Say "say" ALL "who: Thing, text: string" "" "A player has spoken in the room.";
    Action "action" ALL "who: Thing, verb: string, text: string, target: Thing?" "" "A player has been seen to do something other than speak or walk, such as `bow`, `open` or a spell. `verb` is its full name.";
    Typed "typed" NEARBY "who: Thing, word: string, verb: string, text: string" "boolean?" "A player near it has typed a line that is no private command. `word` is its first word, and `verb` the full name of what that means, if anything. Return `true` to take the line.";
    Give "give" MONSTERS ITEM "" "It has been handed an item. A script gets those that no reaction has taken. With neither, it takes none.";
    Coins "coins" MONSTERS "who: Thing, amount: number" "" "It has been handed coins. A script gets those that no reaction has answered. With neither, it takes none.";
    BeforeTake "before_take" ALL ITEM REFUSAL "An item is about to be picked up.";
    Take "take" ALL ITEM "" "An item has been picked up.";
    BeforeDrop "before_drop" ALL ITEM REFUSAL "An item, or the bag that it is in, is about to be dropped.";
    Drop "drop" ALL ITEM "" "An item has been dropped.";
    BeforePut "before_put" ALL HANDED REFUSAL "An item, or the bag that it is in, is about to be put in the container `target`.";
    Put "put" ALL HANDED "" "An item has been put in a container.";
    BeforeGive "before_give" ALL HANDED REFUSAL "An item, or the bag that it is in, is about to be given to `target`.";
    BeforeReceive "before_receive" FIGHTERS ITEM REFUSAL "It is about to be given an item, or to have one put in it.";
    Receive "receive" FIGHTERS ITEM "" "It has been given an item, or had one put in it.";
    BeforeSell "before_sell" ALL ITEM REFUSAL "An item is about to be sold.";
    Sell "sell" ALL ITEM "" "An item has been paid for, and is about to vanish into the shop.";
    BeforeWear "before_wear" ALL ITEM REFUSAL "An item is about to be put on.";
    Wear "wear" ALL ITEM "" "An item has been put on.";
    BeforeWield "before_wield" ALL ITEM REFUSAL "A weapon is about to be wielded.";
    Wield "wield" ALL ITEM "" "A weapon has been wielded.";
    BeforeRemove "before_remove" ALL ITEM REFUSAL "An item in use is about to be removed, replaced, dropped, put, given, sold or eaten.";
    Remove "remove" ALL ITEM "" "An item is no longer in use, for any reason.";
    Consume "consume" ITEMS "who: Thing" "" "It is eaten or drunk.";
    Use "use" ITEMS "who: Thing, target: Thing?" "" "A player has typed `use` for it, perhaps `on` something.";
    Fight "fight" FIGHTERS "who: Thing" "" "A fight with `who` has begun.";
    FightEnd "fight_end" FIGHTERS "" "" "The last of its fights is over.";
    Phase "phase" MONSTERS "phase: number" "" "It has entered one of its `phases`, counting from 1.";
    BeforeStrike "before_strike" FIGHTERS "who: Thing, by: Thing" REFUSAL "Its own blow is about to fall on `who`. One that is refused misses.";
    BeforeStruck "before_struck" FIGHTERS "who: Thing, by: Thing" REFUSAL "The blow of `by` is about to fall on it. One that is refused misses.";
    BeforeHarm "before_harm" FIGHTERS HARM "number?" "Harm is coming to `who`, and has not been resisted yet. Return another amount to change it.";
    Harmed "harmed" FIGHTERS HARM "" "`who` has lost hit points. If they are below 0, death follows.";
    Hit "hit" FIGHTERS "who: Thing, by: Thing, amount: number" "" "Its own blow has landed on `who`, who may be dead of it.";
    Magic "magic" FIGHTERS "" "" "It has cast a spell, or used a special attack.";
    Die "die" FIGHTERS "by: Thing?" "" "Death has come, and the corpse is not made yet.";
    Fall "fall" ROOMS "who: Thing, by: Thing?" "" "`who` has died in it, and the corpse is not made yet.";
    Kill "kill" FIGHTERS "who: Thing, by: Thing" "" "It has killed `who`, in person or through a follower.";
    Afterlife "afterlife" PLAYERS "" "boolean?" "The player has died, and has 1 hit point. A handler takes the place of the rules' corpse, loss and ghost, unless it returns `false`.";
    BeforeHeal "before_heal" LIVING "amount: number" "number?" "An effect or a script's `:heal` is about to restore its hit points. Return another amount to change it.";
    BeforeOrder "before_order" MONSTERS "who: Thing" REFUSAL "Its owner gives it an order other than `dismiss`.";
    RunOut "run_out" POOLS "" "" "Its `drains` or `changes` have just taken a player's last point of it.";
    Empty "empty" POOLS "" "" "A player has none of it left. This fires on each heartbeat while it is zero.";
    Login "login" PLAYERS "first: boolean" "" "The player has come into the world, perhaps for the first time.";
    Logout "logout" PLAYERS "" "" "The player is leaving the world.";
    Delete "delete" DAEMONS "name: string" "" "A character has been deleted, and their name is free. `name` is in lower case, and `self` is the home room.";
    Rename "rename" DAEMONS "name: string, new_name: string" "" "A character who is away has been renamed. Both names are in lower case, and `self` is the home room.";
    Level "level" PLAYERS "level: number" "" "The player has advanced a level.";
    Quest "quest" PLAYERS "quest: string, step: string" "" "The player has come to a step of a quest, or to `done`. `quest` is a `pack:name`.";
    Start "start" EFFECTS "power: number" "" "It has begun.";
    Tick "tick" EFFECTS "power: number" "" "Its `every` has come round.";
    Finish "finish" EFFECTS "power: number" "" "It has ended.";
    Join "join" GUILDS "" "" "A player has joined.";
    Resign "resign" GUILDS "" "" "A player is leaving.";
    Learn "learn" GUILDS "skill: string, rank: number" "" "A member's rank in one of its skills has changed.";
    BeforeCast "before_cast" GUILDS "" REFUSAL "A member has paid for one of its spells that can fizzle. A refusal makes it fizzle. `spells` and `consider` ask too, so change nothing here.";
    Appraise "appraise" GUILDS "item: string, ac: number, tags: { string }" REFUSAL "Return a few words if a kind of item does not suit a member. Shops show them, and `wear all` passes it over.";
    Prepare "prepare" SPELLS CAST REFUSAL "It is about to be paid for. A refusal costs nothing.";
    Cast "cast" SPELLS CAST "" "It has worked. With no target, `target` is the caster. `unbidden` marks a follower's autocast.";
    Command "command" COMMANDS "who: Thing, text: string" "boolean?" "A player has typed it. Return `false` to decline, so that the game's own command of that name runs, or the usage is shown.";
    Arrive "arrive" REALMS "" "" "A player has come into the realm, or logged in there.";
    Depart "depart" REALMS "" "" "A player has left the realm, or is leaving the game from it.";
    Reconnect "reconnect" REALMS "" "" "A player in the realm has a new link, after losing one or logging in from elsewhere.";
    Look "look" REALMS "arriving: boolean" "boolean?" "A player in the realm is to be shown the place. Return `false` to have the room shown as usual.";
    Examine "examine" REALMS "text: string" "boolean?" "A player in the realm looks at something. Return `false` to have it sought in the room as usual.";
    Status "status" REALMS "" "Status" "A player's sheet, menu or screen has changed. Return what their prompt and client show.";
    Key "key" MENUS "key: string" "" "A key at a `keyed` menu: a character, `enter`, `escape`, `backspace`, an arrow such as `up`, or the like of `^T`.";
    Line "line" MENUS "text: string" "" "A line at a menu that `reads`, which is empty if the player gave up, or an unknown word at one with `key_runs`.";
}

impl Hook {
    pub fn named(name: &str) -> Option<Hook> {
        Hook::ALL.iter().copied().find(|hook| hook.about().name == name)
    }

    /// Whether a handler may return a reason, which stops what was about to happen.
    pub fn can_refuse(self) -> bool {
        self.about().returns == REFUSAL
    }

    /// The rules need the answer of any other that returns one. A command that waits has taken its line.
    pub fn may_wait(self) -> bool {
        self.about().returns.is_empty() || self == Hook::Command
    }

    /// Whether it tells a living thing of its own fighting. The items that it has in use hear those too.
    pub fn is_of_fight(self) -> bool {
        (Hook::Fight..=Hook::Kill).contains(&self)
    }

    /// The field that holds a definition's reactions to it, if it can have any.
    pub fn field(self) -> Option<String> {
        let About { name, owners, .. } = self.about();
        match self {
            _ if !owners.iter().any(|owner| REACTING.contains(owner)) => None,
            Hook::BeforeHarm | Hook::BeforeHeal | Hook::BeforeCast | Hook::Appraise | Hook::Afterlife => None,
            Hook::Typed => None,
            Hook::Die => Some("on_death".into()),
            _ if self.can_refuse() => Some(name.into()),
            _ => Some(format!("on_{name}")),
        }
    }

    /// Each field of reactions that a definition in this section may have.
    pub fn fields_of(section: &str) -> impl Iterator<Item = (Hook, String)> {
        let own = Hook::ALL.iter().filter(move |hook| hook.about().owners.contains(&section));
        own.filter_map(|&hook| Some((hook, hook.field()?)))
    }
}

/// A set of hooks.
#[derive(Clone, Copy, Debug, Default)]
pub struct HookSet(u128);

impl HookSet {
    pub fn contains(self, hook: Hook) -> bool {
        self.0 & (1 << hook as u32) != 0
    }
}

impl Extend<Hook> for HookSet {
    fn extend<T: IntoIterator<Item = Hook>>(&mut self, hooks: T) {
        for hook in hooks {
            self.0 |= 1 << hook as u32;
        }
    }
}
