//! A handler is all or nothing. The calls are taken from the manual, so a new one is tried without being listed here.

use magesoul_world::play::{Records, Script};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{bundled, play, with_yard};

const YARD: &str = r#"
[rooms.yard]
name = "The yard"
text = "It is bare."
script = "yard"
monsters = ["rat", "rat"]
items = ["box", "stick"]
exits.north = { to = "shed", back = "south", door = "gate" }
exits.out = { to = "town:inn_yard", back = "trial" }

[rooms.shed]
name = "The shed"
text = "It is dark."
monsters = ["rat"]

[rooms.pool]
name = "A pool"
text = "It is wet."
transient = true
isolated = true
items = ["stick"]

[rooms.den]
name = "The den"
text = "It is apart."
realm = "den"
isolated = true

[doors.gate]
name = "the gate"

[items.box]
name = "a box"
text = "It is plain."
container = { capacity = 50 }

[items.stick]
name = "a stick"
text = "It is long."
wc = 3

[monsters.rat]
name = "a rat"
text = "It is grey."
level = 2
coins = 3
script = "rat"

[effects.itch]
name = "an itch"
lasts = "1m"
every = "5s"
hp = -1

[realms.den]
name = "the Den"
script = "den"
sheet = { count = 0 }

[menus.pick]
script = "den"
choices.one = { help = "Picks one." }

[scoreboards.best]
title = "The best"
"#;

/// The hooks that the handler sets off change things too.
const RAT: &str = r#"
for _, hook in { "spawn", "harmed", "fight", "enter", "die" } do
    on[hook](function(event)
        game.set("heard", game.get("heard", 0) + 1)
        event.self:room():tell(`A rat hears of {hook}.`)
        if hook == "fight" then
            wait(3)
            event.self:room():tell("A rat squeaks.")
        end
    end)
end
"#;

/// `try ENDING SEED CALL...` makes each call with arguments that the seed picks, and then ends in that way.
const SCRIPT: &str = r#"
local seed, worked = 0, {}
local function one(choices)
    seed = (seed * 1103515245 + 12345) % 2147483648
    return choices[1 + seed // 65536 % #choices]
end
local me, room
local function things()
    local all = table.clone(room:contents())
    table.move(me:contents(), 1, #me:contents(), #all + 1, all)
    table.move({ me, room, game.room("shed"), me }, 1, 4, #all + 1, all)
    return all
end
local function change(result)
    if type(result) == "table" and not table.isfrozen(result) and result.count then
        result.count += 1
    end
end
local calls = { CALLS }
on.timer("later", function(event)
    event.self:room():tell("Later.")
end)
on.verb("try", function(event)
    local words = event.text:split(" ")
    me, room, seed = event.who, event.self, tonumber(words[2])
    for place = 3, #words do
        for _ = 1, 40 do
            local has_worked, result = pcall(calls[words[place]])
            if has_worked then
                worked[words[place]] = true
                change(result)
                break
            end
        end
    end
    if words[1] == "error" then
        error("on purpose")
    end
    while words[1] == "loop" do
    end
end)
on.verb("missed", function(event)
    for name in calls do
        event.who:tell(if worked[name] then "" else name)
    end
end)
"#;

/// Luau for a value that suits a parameter.
fn argument(call: &str, name: &str, kind: &str) -> String {
    let content = bundled();
    let text = match (call, name) {
        (_, "deal") => return r#"{ give = { "stick" }, coins = 5, xp = 7 }"#.into(),
        (_, "picture") => return "{ grid = game.new_grid(3, 3, '.') }".into(),
        ("send_gmcp", "data") => return "{ count = 1 }".into(),
        (_, "actors") => return "{ { speed = 1 } }".into(),
        ("harm" | "give_effect", "options") => return "{ by = me }".into(),
        (_, "options") => return "nil".into(),
        (_, "first" | "value" | "data" | "volume" | "...") => return "{ count = 1, where = room }".into(),
        ("add_exit", "to") => return "game.room('shed')".into(),
        ("may_hand_over" | "objection", "item") => return "me:contents()[1]".into(),
        ("show_room" | "way_to" | "allies" | "enemies", "room") => return "room".into(),
        (_, "default") => return "nil".into(),
        _ if kind.starts_with("Thing") => return "one(things())".into(),
        _ if kind.starts_with("number") => return "one({ 1, 3, 40 })".into(),
        _ if kind.starts_with("boolean") => return "true".into(),
        (_, "pool") => "sp",
        ("is_word", "list") => "all",
        (_, "monster") => "rat",
        (_, "item") => "stick",
        (_, "effect") => "itch",
        (_, "room") => "pool",
        (_, "direction") => "north",
        (_, "state") => "locked",
        (_, "timer") => "later",
        (_, "menu") => "pick",
        (_, "scoreboard") => "best",
        (_, "tile") => ".",
        (_, "channel") => "chat",
        (_, "guild") => "mages",
        (_, "command") => return r#"one({ "get all", "say hello", "north", "kill rat", "help" })"#.into(),
        (_, "quest") => content.quests.name(content.start.quest.unwrap()),
        (_, "skill") => content.skills.name(content.skills.ids().next().unwrap()),
        ("figure", _) => "hp",
        ("improve", _) => "ac",
        ("residents", _) => "yard",
        ("send_gmcp", _) => "Yard.News",
        _ => "ada",
    };
    format!("{text:?}")
}

/// Each function of `game` and method of a thing, with Luau that calls it.
fn calls() -> Vec<(String, String)> {
    let reference = magesoul_world::call_reference();
    let call = |row: &str| {
        let signature = row.strip_prefix("| `")?;
        let (receiver, rest) = match signature.strip_prefix(':') {
            Some(method) => ("one(things()):", method),
            None => ("game.", signature.strip_prefix("game.")?),
        };
        let (name, rest) = rest.split_once('(')?;
        let parameters = rest.split_once(')')?.0.split(", ").filter_map(|it| it.split_once(": "));
        let arguments: Vec<_> = parameters.map(|(parameter, kind)| argument(name, parameter, kind)).collect();
        let key = if receiver == "game." { format!("game.{name}") } else { name.to_owned() };
        Some((key, format!("{receiver}{name}({})", arguments.join(", "))))
    };
    reference.lines().filter_map(call).collect()
}

fn stage(calls: &[(String, String)]) -> Script {
    let entries: String =
        calls.iter().map(|(name, call)| format!("[{name:?}] = function() return {call} end,\n")).collect();
    let script = SCRIPT.replace("CALLS", &entries);
    let manifest = "name = 'yard'\ndepends = ['town', 'mages', 'summoners']";
    let den = "on.verb('one', function() end)";
    with_yard(&[
        ("pack.toml", manifest),
        ("yard.toml", YARD),
        ("yard.luau", &script),
        ("rat.luau", RAT),
        ("den.luau", den),
    ])
}

/// All but the clock, which counts rolls and ids that are not given back.
fn state(script: &mut Script) -> Records {
    script.stage.save_everything();
    let mut records = script.stage.store();
    records.remove("world/clock");
    records
}

#[test]
fn a_handler_that_fails_after_any_call_leaves_no_trace() {
    let calls = calls();
    assert!(calls.len() > 100, "the manual's form has changed");
    let mut script = stage(&calls);
    let mut rolls = ChaCha8Rng::seed_from_u64(1);
    play(
        &mut script,
        "@player Ada level=20 stats=20 room=yard:yard\n@player Bob level=20 stats=20 room=yard:yard",
    );
    let mut kept_changes = 0;
    for (name, _) in calls.iter().chain(&calls) {
        play(
            &mut script,
            "@set Ada room=yard:yard hp=200\n@set Bob room=yard:yard hp=200\n@spawn yard:stick Ada",
        );
        // These make what some calls need, such as a follower and a sheet.
        let others: Vec<_> = calls.sample(&mut rolls, 3).map(|(name, _)| name.as_str()).collect();
        let words = format!("{} summon new_sheet spawn {} {name}", rolls.random::<u16>(), others.join(" "));
        let before = state(&mut script);
        script.stage.take_transcript();
        let ending = if rolls.random_ratio(1, 60) { "loop" } else { "error" };
        script.stage.send("Ada", &format!("try {ending} {words}")).unwrap();

        let shown: String = script.stage.take_transcript().into_iter().map(|(_, text)| text).collect();
        assert_eq!(
            shown, "Something went wrong in the world's workings. Its builders have been told.\n",
            "{words}"
        );
        let after = state(&mut script);
        let changed: Vec<_> =
            before.keys().chain(after.keys()).filter(|&key| before.get(key) != after.get(key)).collect();
        assert!(changed.is_empty(), "`{words}` left {changed:?}");
        assert_eq!(script.stage.world.broken_invariants(), [""; 0], "{words}");

        // The same calls are let stand, so that the next failure has another world to put back.
        script.stage.send("Ada", &format!("try end {words}")).unwrap();
        kept_changes += usize::from(state(&mut script) != before);
        script.stage.reports.clear();
        play(
            &mut script,
            "@reload\n@wait 1s\n@set Ada rights=admin room=yard:yard\nAda> q\nAda> @reset area\nAda> pray",
        );
        play(&mut script, "Ada> order dismiss\nAda> drop all\nAda> @purge all stick\n@set Ada rights=none");
    }
    assert!(kept_changes > calls.len(), "the calls that stood changed little");
    assert_eq!(
        script.stage.send("Ada", "missed").unwrap(),
        "",
        "these calls were never given arguments that suit them"
    );
}
