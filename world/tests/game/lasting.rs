//! What scripts keep and ask lasts through reloads and restarts, and follows a pack from one version to the next.

use magesoul_world::play::Script;

use crate::support::{play, with_yard, yard};

const YARD: &str = r#"
[rooms.yard]
name = "The yard"
text = "It is bare."
script = "yard"
exits.out = { to = "town:inn_yard", back = "trial" }

[items.gem]
name = "a gem"
text = "It shines."
"#;

const SCRIPT: &str = r#"
local rung = 0
on.verb("ring", function(event)
    rung += 1
    event.who:tell(`Rung {rung}.`)
end)
on.verb("wager", function(event)
    local player, secret = event.who, 10 + random(1000)
    player:create("gem")
    player:tell(`Psst: {secret}`)
    local first = ask(player, "Your stake?")
    wait(5)
    local guess = ask(player, "Your guess?")
    player:tell(`You staked {first}, and are {if tonumber(guess) == secret then "right" else "wrong"}.`)
end)
on.verb("slip", function(event)
    event.who:create("gem")
    wait(1)
    event.who:create("gem")
    error("on purpose")
end)
on.verb("knot", function(event)
    local knot = event.who:data("knot", { ends = {}, room = event.self, ["$thing"] = "text" })
    knot.same = knot.ends
    knot.whole = knot
    table.insert(knot.ends, #knot.same)
    event.who:tell(`{#knot.whole.same} {knot.room:name()} {knot["$thing"]}`)
end)
on.verb("feel", function(event)
    local knot = event.who:data("knot")
    event.who:tell(`{knot.same == knot.ends and knot.whole == knot} {#event.who:get("knot").ends}`)
end)
on.verb("save_purse", function(event)
    event.who:set("purse", 7)
end)
on.verb("purse", function(event)
    event.who:tell(`Gold {event.who:get("purse").gold}.`)
end)
"#;

fn in_the_yard() -> Script {
    let mut script = with_yard(&[("yard.toml", YARD), ("yard.luau", SCRIPT)]);
    play(&mut script, "@player Ada room=yard:yard");
    script
}

fn reload_with(script: &mut Script, toml: &str, luau: &str) {
    script.stage.reload(yard(&[("yard.toml", toml), ("yard.luau", luau)])).unwrap();
}

fn gems(script: &Script) -> usize {
    script.stage.show("Ada").unwrap()["inventory"].as_array().unwrap().len()
}

#[test]
fn a_pack_keeps_its_variables_unless_its_scripts_change() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> ring");
    reload_with(&mut script, &format!("{YARD}\n[items.aaa]\nname = 'an urn'\ntext = 'It is new.'"), SCRIPT);
    play(&mut script, "Ada> ring\nAda< Rung 2.");
    reload_with(&mut script, YARD, &SCRIPT.replace("Rung", "Struck"));
    play(&mut script, "Ada> ring\nAda< Struck 1.");
}

#[test]
fn a_scene_goes_on_through_restarts_lost_links_and_edits_and_does_nothing_twice() {
    let mut script = in_the_yard();
    let secret = script.stage.send("Ada", "wager").unwrap().lines().next().unwrap().replace("Psst: ", "");
    play(&mut script, "@restart\nAda< Your stake?\nAda!< Psst\nAda> a hat\n@wait 2s");
    script.stage.restart_in_place(script.stage.world.content().clone()).unwrap();
    play(&mut script, "@wait 3s\nAda< Your guess?");
    play(&mut script, "@drop Ada\n@connect Ada\nAda< Your guess?");
    reload_with(&mut script, YARD, &SCRIPT.replace("You staked", "You bet"));
    play(&mut script, &format!("Ada> {secret}\nAda< You bet a hat, and are right."));
    assert_eq!(gems(&script), 1);
}

#[test]
fn a_scene_whose_script_now_makes_other_calls_is_cut_short() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> wager");
    reload_with(
        &mut script,
        YARD,
        &SCRIPT.replace("player:create(\"gem\")", "pcall(player.create, player, 'gem') player:create('gem')"),
    );
    play(&mut script, "Ada< The question no longer stands.\nAda> ring\nAda< Rung 1.");
    assert_eq!(gems(&script), 1);
    script.finish().unwrap();
}

#[test]
fn a_scene_that_is_too_long_to_save_is_reported_when_a_restart_ends_it() {
    let luau = "on.verb('drip', function(event) while true do wait(1) event.self:tell('Drip.') end end)";
    let mut script = with_yard(&[("yard.toml", YARD), ("yard.luau", luau)]);
    play(&mut script, "@player Ada room=yard:yard\nAda> drip\n@wait 1m\n@restart\n@wait 2s\nAda< Drip.");
    script.stage.wait(3_600_000);
    script.stage.restart_in_place(script.stage.world.content().clone()).unwrap();
    let [report] = &script.stage.reports[..] else { panic!("{:?}", script.stage.reports) };
    assert!(report.contains("yard.luau: a scene of on.verb(\"drip\") for The yard has ended"), "{report}");
}

#[test]
fn a_scene_commits_at_each_wait() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> slip");
    script.stage.wait(2000);
    assert!(script.stage.reports.pop().unwrap().contains("yard.luau:20"));
    assert_eq!(gems(&script), 1);
}

#[test]
fn a_durable_table_keeps_its_things_and_its_links() {
    let mut script = in_the_yard();
    play(
        &mut script,
        "Ada> knot\n@restart\nAda> feel\nAda< true 1\nAda> quit\n@connect Ada\nAda> knot\nAda< 2 The yard text",
    );
}

#[test]
fn data_of_an_earlier_version_is_migrated_once_when_it_is_first_read() {
    let version = |number: u32, function: &str| {
        let manifest = format!("name = 'yard'\ndepends = ['town']\nversion = {number}\nmigrate = 'migrate'");
        yard(&[
            ("pack.toml", &manifest),
            ("yard.toml", YARD),
            ("yard.luau", SCRIPT),
            ("migrate.luau", function),
        ])
    };
    let mut script = in_the_yard();
    play(&mut script, "Ada> save_purse\nAda> quit");

    script.stage.reload(version(2, "return function(saved) end")).unwrap();
    play(&mut script, "@connect Ada");
    script.stage.send("Ada", "purse").unwrap();
    assert!(script.stage.reports.pop().unwrap().contains("returned nothing for `yard:purse`"));

    let function = "return function(saved) assert(saved.name == 'purse' and saved.owner:name() == 'Ada')
        return { gold = saved.value * 10 + saved.version } end";
    script.stage.reload(version(3, function)).unwrap();
    play(&mut script, "Ada> purse\nAda< Gold 71.\n@restart\nAda> purse\nAda< Gold 71.");

    script.stage.reload(version(2, function)).unwrap();
    script.stage.send("Ada", "purse").unwrap();
    assert!(script.stage.reports.pop().unwrap().contains("saved by version 3 of the pack"));
    assert!(script.stage.reload(version(4, "return 4")).unwrap_err().contains("must return a function"));
}

#[test]
fn a_scene_lasts_however_its_wait_is_spelt() {
    for (opening, call) in [("", "wait (5)"), ("local pause = wait", "pause(5)")] {
        let luau = format!("{opening}\non.verb('doze', function(event) {call} event.who:tell('Awake.') end)");
        let mut script = with_yard(&[("yard.toml", YARD), ("yard.luau", &luau)]);
        play(&mut script, "@player Ada room=yard:yard\nAda> doze\n@restart\n@wait 6s\nAda< Awake.");
    }
}

/// What a scene says after its wait, which must be the same whether or not the server restarts meanwhile.
fn said_after_a_wait(before_wait: &str, words: &str) -> String {
    let luau =
        format!("on.verb('muse', function(event) {before_wait} wait(5) event.who:tell(`{words}`) end)");
    let [steady, restarted] = ["", "@restart"].map(|pause| {
        let mut script = with_yard(&[("yard.toml", YARD), ("yard.luau", &luau)]);
        play(&mut script, &format!("@player Ada room=yard:yard\nAda> muse\n{pause}\n@wait 6s"));
        script.stage.seen("Ada").lines().find(|line| line.starts_with("Seen")).map(str::to_owned)
    });
    assert_eq!(steady, restarted);
    steady.unwrap()
}

#[test]
fn a_scene_keeps_the_grids_that_it_has_made() {
    let digging = "local map = game.new_grid(200, 200, ' ') local rooms = map:dig_rooms()
        local spot = map:pick('.') map:set(spot.x, spot.y, '>') map:look(spot, '.>', 3) map:memorise()";
    let words = "Seen {map:recall(spot.x, spot.y)} {spot.x} {rooms[1].x} {#map:find('.')} {#map:find('#')}";
    assert!(said_after_a_wait(digging, words).starts_with("Seen > "));
}

#[test]
fn a_scene_keeps_the_energy_that_its_actors_have_spent() {
    let turns = "local hare = { speed = 25 } local order = game.turn_order({ hare }, 10)";
    assert_eq!(said_after_a_wait(turns, "Seen {hare.energy} {order[2] == hare}"), "Seen 5 true");
}

#[test]
fn a_scene_lasts_when_it_has_read_a_table_that_holds_itself() {
    let knotting = "local knot = {} knot.whole = knot knot = event.who:data('knot', knot)";
    assert_eq!(said_after_a_wait(knotting, "Seen {knot.whole == knot}"), "Seen true");
}

#[test]
fn a_menus_question_is_shown_again_until_it_is_answered() {
    let toml = format!("{YARD}\n[menus.toll]\nscript = 'toll'\nchoices.pay = {{ help = 'Pays.' }}");
    let mut script = with_yard(&[
        ("yard.toml", &toml),
        ("yard.luau", "on.verb('knock', function(event) event.who:ask('Will you {pay}?', 'toll') end)"),
        ("toll.luau", "on.verb('pay', function(event) event.self:close_menu() end)"),
    ]);
    let asked = "Ada< Will you {pay}?\nAda< Choose: pay";
    play(&mut script, &format!("@player Ada room=yard:yard\nAda> knock\n{asked}\nAda> knock\n{asked}"));
    play(
        &mut script,
        &format!("Ada> time\nAda!< Will you\nAda> look\n{asked}\nAda> time\n@restart\n{asked}"),
    );
    play(&mut script, &format!("Ada> quit\n@connect Ada\n{asked}\nAda> pay;look\nAda!< Will you"));
}
