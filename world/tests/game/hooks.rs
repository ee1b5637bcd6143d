//! What hears of each deed, and that no other way of doing it gets round a refusal.

use crate::support::play_with_restarts;

const THINGS: &str = r#"
[rooms.shop]
name = "The shop"
text = "It is bare."
isolated = true
shop.buys = true
monsters = ["clerk"]
items = ["chest"]

[monsters.clerk]
name = "a clerk"
text = "He nods."
level = 1
script = "clerk"

[items]
chest = { name = "a chest", text = "It is open.", fixed = true, container = { capacity = 50 } }
bag = { name = "a bag", text = "It is open.", value = 9, container = { capacity = 50 } }
band = { name = "a band", text = "It is plain.", slot = "finger" }
club = { name = "a club", text = "It is plain.", wc = 3 }
"#;

fn play_among(more: &str, script: &str, play: &str) {
    let play = format!("@player Ada level=10 stats=15 coins=50 room=yard:shop\n{play}");
    play_with_restarts(
        &[
            ("things.toml", THINGS),
            ("more.toml", more),
            ("own.luau", script),
            ("clerk.luau", "on.give(function() end)"),
        ],
        &play,
    );
}

fn refusals(lines: &[&str], reason: &str) -> String {
    lines.iter().map(|line| format!("Ada> {line}\nAda< {reason}\n")).collect()
}

#[test]
fn a_cursed_thing_stays_in_use_whatever_is_typed() {
    let items = r#"
[items.ring]
name = "a ring"
text = "It is black."
slot = "finger"
value = 9
consume = { hp = 1 }
before_remove = [{ tell = "It clings." }]

[items.axe]
name = "an axe"
text = "It is black."
wc = 5
before_remove = [{ tell = "It clings." }]
"#;
    let tries = [
        "remove ring",
        "remove all",
        "take off ring",
        "unwield axe",
        "wear band",
        "wield club",
        "drop ring",
        "put ring in chest",
        "put ring in bag",
        "give ring to Bo",
        "give ring to clerk",
        "sell ring",
        "eat ring",
    ];
    let play = format!(
        "@player Bo level=10 room=yard:shop
        @spawn ring Ada\n@spawn axe Ada\n@spawn band Ada\n@spawn club Ada\n@spawn bag Ada
        Ada> wear ring;wield axe
        {}
        Ada> drop all;sell all;put all in chest;give all to Bo
        @expect Ada inventory=ring inventory=axe wc=5",
        refusals(&tries, "It clings.")
    );
    play_among(items, "", &play);
}

#[test]
fn a_bag_does_not_smuggle_a_thing_past_its_refusals() {
    let stone = r#"
[items.stone]
name = "a stone"
text = "It is warm."
value = 9
before_drop = [{ tell = "It stays." }]
before_give = [{ tell = "It stays." }]
before_sell = [{ tell = "It stays." }]
before_put = [{ when = { marked = "packed" }, tell = "It stays." }]
on_put = [{ mark = "packed" }]
"#;
    let loose =
        ["drop stone", "drop all", "give stone to Bo", "give stone to clerk", "sell stone", "sell all"];
    let bagged = ["drop bag", "drop all", "give bag to Bo", "put bag in chest", "put all in chest"];
    let play = format!(
        "@player Bo level=10 room=yard:shop
        @spawn stone Ada
        {}
        @spawn bag Ada
        Ada> put stone in bag
        {}
        Ada> sell bag;get stone from bag
        @expect Ada inventory=stone inventory=bag",
        refusals(&loose, "It stays."),
        refusals(&bagged, "It stays.")
    );
    play_among(stone, "", &play);
}

#[test]
fn a_script_can_refuse_to_be_worn_or_wielded() {
    let items =
        "[items.crown]\nname = 'a crown'\ntext = 'Gold.'\nslot = 'head'\nac = 4\nwc = 40\nscript = 'own'";
    let script = "on.before_wear(function() return 'Too grand.' end)
        on.before_wield(function() return 'Too grand.' end)";
    let tries = refusals(&["wear crown", "wear all", "put on crown", "wield crown"], "Too grand.");
    play_among(items, script, &format!("@spawn crown Ada\n{tries}@expect Ada ac=0 wc<40"));
}

#[test]
fn each_deed_with_an_item_is_heard_once_it_is_done() {
    let items =
        "[items.stone]\nname = 'a stone'\ntext = 'Grey.'\nslot = 'head'\nwc = 2\nvalue = 9\nscript = 'own'";
    let script = "for _, hook in { 'wear', 'wield', 'remove', 'drop', 'take', 'put', 'sell' } do
            on[hook](function(event) event.who:tell(`[{hook} {event.item == event.self}]`) end)
        end";
    let deeds = [
        ("wear stone", "wear"),
        ("remove stone", "remove"),
        ("wield stone", "wield"),
        ("drop stone", "remove"),
        ("get stone", "take"),
        ("drop stone;get stone", "drop"),
        ("put stone in chest", "put"),
        ("get stone from chest", "take"),
        ("sell stone", "sell"),
    ];
    let lines: String =
        deeds.iter().map(|(line, hook)| format!("Ada> {line}\nAda< [{hook} true]\n")).collect();
    play_among(items, script, &format!("@spawn stone Ada\n{lines}"));
}

#[test]
fn gear_hears_of_a_fight_only_while_it_is_in_use() {
    let items = r#"
[items.mail]
name = "spiked mail"
text = "It bristles."
slot = "body"
on_harmed = [{ damage = 1, resist = "pure", text = "The spikes prick {target}." }]
on_fight_end = [{ tell = "The spikes lie down." }]

[monsters.brute]
name = "a brute"
text = "It bristles too."
level = 20
hp = 1000
items = ["mail"]
"#;
    let play = "@set Ada level=30 stats=30 hp=250
        @spawn mail Ada
        @spawn brute Ada
        Ada> kill brute
        @wait 20s
        Ada< The spikes prick you.
        Ada!< The spikes prick the brute.
        Ada> wear mail
        @wait 20s
        Ada< The spikes prick the brute.
        Ada!< lie down
        @slay Ada brute
        Ada< The spikes lie down.";
    play_among(items, "", play);
}

#[test]
fn a_daemon_hears_of_every_player() {
    let more = r#"
[daemons.clock]
script = "own"

[quests.errand]
name = "An errand"
level = 1
steps = [{ id = "look", text = "Smile.", command = "smile" }]

[commands.begin]
help = "Begins it."
actions = [{ start = "errand" }]
"#;
    let script = "local function tell(text) for _, player in game.players() do player:tell(text) end end
        on.login(function(event) tell(`[{event.self:name()} is in]`) end)
        on.quest(function(event) tell(`[{event.quest} {event.step}]`) end)
        on.die(function(event) tell(`[{event.self:name()} fell to {event.by:name()}]`) end)
        on.kill(function(event) tell(`[{event.self:name()} killed]`) end)
        on.level(function(event) tell(`[level {event.level}]`) end)
        on.hour(function(event) tell(`[hour {event.hour}]`) end)
        on.logout(function(event) tell(`[{event.self:name()} is out]`) end)";
    let play = "@connect Bo
        Ada< [Bo is in]
        Ada> begin
        Ada< [yard:errand look]
        Ada> smile
        Ada< [yard:errand done]
        @hour 14
        Ada< [hour 14]
        @set Bo room=yard:shop
        @slay Ada clerk
        Ada< [Ada killed]
        @spawn clerk Bo
        @slay clerk Bo
        Ada< [Bo fell to a clerk]
        Bo> quit
        Ada< [Bo is out]";
    play_among(more, script, play);
}

#[test]
fn reactions_run_first_and_then_each_script_in_order() {
    let more = "[monsters.echo]\nname = 'an echo'\ntext = 'Faint.'\nlevel = 1
        on_say = [{ mark = 'heard' }]
        scripts = [{ script = 'own', tune = { word = 'one' } }, { script = 'own', tune = { word = 'two' } }]";
    let script = "on.say(function(event)
            event.self:set('said', `{event.self:get('said', '')} {tune.word}`)
            event.who:tell(`[{event.who:has_mark('heard')}{event.self:get('said')}]`)
        end)";
    play_among(more, script, "@spawn echo Ada\nAda> say hello\nAda< [true one]\nAda< [true one two]");
}

#[test]
fn an_action_is_seen_under_its_full_name_and_a_private_one_is_not() {
    let more = "[monsters.spy]\nname = 'a spy'\ntext = 'Alert.'\nlevel = 1\nscript = 'own'";
    let script = "on.action(function(event)
            event.who:tell(`[{event.verb} {if event.target then event.target:name() else 'nothing'}]`)
        end)";
    let play = "@player Bo room=yard:shop
        @spawn spy Ada
        Ada> smil at spy
        Ada< [smile a spy]
        Ada> tell Bo a secret
        Ada!< [tell
        Ada> drop moon
        Ada!< [drop";
    play_among(more, script, play);
}

#[test]
fn a_script_is_handed_coins_and_a_monster_without_the_hook_takes_none() {
    let more = "[monsters.beggar]\nname = 'a beggar'\ntext = 'Thin.'\nlevel = 1\nscript = 'own'";
    let script = "on.coins(function(event) event.self:say(`{event.amount}, bless you`) end)";
    let play = "@spawn beggar Ada
        Ada> give 7 coins to beggar;give 5 coins to clerk
        Ada< 7, bless you
        @expect Ada coins=43
        @expect beggar coins>=7";
    play_among(more, script, play);
}

#[test]
fn a_monster_is_in_its_room_before_its_things_are_made() {
    let more = "[items.bell]\nname = 'a bell'\ntext = 'It is brass.'\nscript = 'own'\n\
                [monsters.cow]\nname = 'a cow'\ntext = 'She chews.'\nlevel = 1\nitems = ['bell']";
    let script = "on.spawn(function(event)
        for _, hearer in event.self:room():livings() do hearer:tell('A bell clanks.') end
    end)";
    play_among(more, script, "@spawn cow Ada\nAda< A bell clanks.");
}
