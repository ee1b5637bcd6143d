//! The sandbox, its budgets, and work that goes on later.

use magesoul_content::PackSource;
use magesoul_world::check_scripts;
use magesoul_world::play::Script;

use crate::support::{load, play};

fn pack(source: &str) -> PackSource {
    let room =
        "[rooms.lab]\nname = 'Lab'\ntext = 'Bare.'\nisolated = true\nscript = 'lab'\ntune = { power = 3 }";
    PackSource::new("trial", &[("pack.toml", "name = 'trial'"), ("lab.toml", room), ("lab.luau", source)])
}

/// Ada, in a room where `poke` runs `body`.
fn lab(body: &str, more: &str) -> Script {
    let source = format!("on.verb('poke', function(event)\n{body}\nend)\n{more}");
    let mut script = Script::new(load(&[pack(&source)]), 1).expect("it loads");
    play(&mut script, "@player Ada room=trial:lab rights=admin coins=10");
    script
}

/// What builders are told when `body` fails.
fn fault(script: &mut Script) -> String {
    assert!(script.stage.send("Ada", "poke").expect("she plays").contains("Something went wrong"));
    script.stage.reports.pop().expect("a report")
}

#[test]
fn nothing_reaches_the_host() {
    let names = "os, io, debug, loadstring, getfenv, setfenv, coroutine, _G";
    play(&mut lab(&format!("event.who:tell('found ' .. #{{ {names} }})"), ""), "Ada> poke\nAda< found 0");
    assert!(fault(&mut lab("require('../../Cargo')", "")).contains("there is no module"));
    assert!(fault(&mut lab("string.rep = nil", "")).contains("readonly"));
    assert!(fault(&mut lab("tune.power = 4", "")).contains("readonly"));
}

#[test]
fn a_refused_fight_says_so() {
    play(
        &mut lab("", ""),
        "Ada> eval me:strike(me), me:engage(me)\nAda< false, false, You think better of it.",
    );
}

#[test]
fn an_error_gives_file_and_line_and_leaves_the_handler_on() {
    let mut script = lab("\nerror('oops')", "");
    for _ in 0..2 {
        assert_eq!(fault(&mut script), "trial/lab.luau:3: error: oops");
    }
}

#[test]
fn a_handler_that_keeps_running_away_is_switched_off_unnoticed() {
    let hoard = "local all = {} while true do table.insert(all, string.rep('x', 1000000) .. #all) end";
    let flood = "for _ = 1, 1000 do event.self:tell('spam') end";
    let recursion = "local function deeper() return 1 + deeper() end deeper()";
    for body in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        hoard,
        flood,
        recursion,
    ] {
        let mut script = lab(body, "on.verb('prod', function(event) event.who:tell('alive') end)");
        play(&mut script, "@player Bob room=trial:lab\nBob> time");
        let switched_off = [(); 3].map(|()| fault(&mut script).contains("switched off"));
        assert_eq!(switched_off, [false, false, true], "{body}");
        assert_eq!(script.stage.seen("Bob").lines().count(), 1, "{body}");
        play(&mut script, "Ada> scripts\nAda< on.verb(\"poke\") of trial:lab is switched off");
        play(&mut script, "@wait 1m\nAda> poke\nAda< went wrong\nAda!< lab.luau\nAda> prod\nAda< alive");
    }
}

#[test]
fn what_one_player_types_switches_off_nothing_for_another() {
    let mut script = lab("\n\nevent.who:tell(event.text:match('(%d+)%s*(%d+)$') or 'none')", "");
    play(&mut script, "@player Bob room=trial:lab");
    for _ in 0..3 {
        script.stage.send("Bob", &format!("poke {}x", "1".repeat(700))).unwrap();
        let report = script.stage.reports.pop().expect("a report");
        assert!(report.starts_with("trial/lab.luau:4: error: it ran for more than"), "{report}");
    }
    play(&mut script, "Ada> poke 12 3\nAda< 12\nBob> quit\n@connect Bob\nBob> poke 45 6\nBob< 45");
}

#[test]
fn a_verb_named_for_a_way_may_let_the_player_through() {
    let mut trial =
        pack("on.verb('south', function(event) event.who:tell('Pass.') event.who:force('go south') end)");
    let yard = "[rooms.yard]\nname = 'Yard'\ntext = 'Bare.'\nexits.north = { to = 'lab', back = 'south' }";
    trial.files.insert("yard.toml".into(), yard.into());
    play(
        &mut Script::new(load(&[trial]), 1).expect("it loads"),
        "@player Ada room=trial:lab\nAda> go south\nAda< Pass.\n@expect Ada room=trial:yard",
    );
}

#[test]
fn a_handler_that_fails_ends_the_command() {
    let guards = [
        "on.verb('south', function() error('oops') end)",
        "on.before_leave(function() error('oops') end)",
        "on.verb('south', function() while true do end end)",
    ];
    for guard in guards {
        let mut trial = pack(guard);
        let yard =
            "[rooms.yard]\nname = 'Yard'\ntext = 'Bare.'\nexits.north = { to = 'lab', back = 'south' }";
        trial.files.insert("yard.toml".into(), yard.into());
        let mut script = Script::new(load(&[trial]), 1).expect("it loads");
        play(&mut script, "@player Ada room=trial:lab");
        // By the fourth try, a handler that runs away has been switched off.
        for line in ["s", "go south", "2s", "south"] {
            assert!(script.stage.send("Ada", line).unwrap().contains("Something went wrong"), "{guard}");
            assert_eq!(script.stage.show("Ada").unwrap()["room"], "trial:lab", "{guard}");
        }
    }
}

#[test]
fn eval_has_the_same_sandbox_and_needs_rights() {
    let mut script = lab("", "");
    play(
        &mut script,
        "Ada> eval 1 + 2, here:livings(), os
         Ada< 3, { Ada }, nil
         Ada> eval me:set('mood', { calm = true })
         Ada> inspect me
         Ada< trial:mood = {\"calm\":true}
         Ada> eval while true do end
         Ada< Error: it ran for more than
         Ada> eval wait(1)
         Ada< nor can eval
         Ada> eval me:force('eval print(42)')
         Ada!< 42
         @set Ada rights=none
         Ada> eval 6 * 7
         Ada!< 42",
    );
}

#[test]
fn a_timer_has_the_tuning_of_the_definition_that_set_it() {
    let mut trial = pack(
        "on.verb('poke', function(event) event.who:after(1, 'ring') end)
         on.timer('ring', function(event) event.self:tell(`power {tune.power}`) end)",
    );
    let annex = "[rooms.annex]\nname = 'Annex'\ntext = 'Bare.'\nscript = 'lab'\ntune = { power = 5 }";
    trial.files.insert("more.toml".into(), annex.into());
    let mut script = Script::new(load(&[trial]), 1).expect("it loads");
    play(&mut script, "@player Ada room=trial:annex\nAda> poke\n@restart\n@wait 2s\nAda< power 5");
}

#[test]
fn a_saved_property_of_the_wrong_type_is_set_aside() {
    let mut script = lab("event.who:tell(`pokes: {event.who:get('pokes', 0) + 1}`)", "");
    play(&mut script, "Ada> eval me:set('pokes', 'many')");
    assert!(script.stage.send("Ada", "poke").unwrap().contains("pokes: 1"));
    assert!(script.stage.reports.remove(0).contains("`trial:pokes` of Ada was \"many\""));
    play(&mut script, "@restart\n@set Ada rights=admin\nAda> eval me:get('pokes~')\nAda< many");
}

#[test]
fn built_ins_and_data_have_limits() {
    assert!(
        fault(&mut lab("string.find(string.rep('a', 1e6), 'ab', 1, true)", ""))
            .contains("cannot be searched")
    );
    assert!(fault(&mut lab("local t = {} t.a = t t.b = t event.who:set('k', t)", "")).contains("at most"));
    assert!(fault(&mut lab("event.who:set('k', { 1, nil, 3, x = 4 })", "")).contains("no gaps"));
    assert!(fault(&mut lab("table.move({}, 1, 2e9, 2)", "")).contains("places at most"));
}

#[test]
fn handlers_that_set_each_other_off_stop() {
    let mut script = lab("event.who:force('poke')", "");
    script.stage.send("Ada", "poke").unwrap();
    play(&mut script, "Ada> say still here\nAda< still here");
}

#[test]
fn a_forced_command_has_no_rights_and_no_tells() {
    let mut script = lab(
        "event.who:force('goto town:square') event.who:force('tell bob psst') event.who:force('say hi')",
        "",
    );
    play(&mut script, "@player Bob\nAda> poke\nAda< You say: hi\nBob!< psst\n@expect Ada room=trial:lab");
}

#[test]
fn an_exchange_is_whole_or_nothing() {
    let mut script = lab("event.who:exchange({ pay = 6, xp = 5 })", "");
    play(&mut script, "Ada> poke\nAda> poke\n@expect Ada coins=4 xp=5");
}

#[test]
fn a_scene_waits_and_asks() {
    let mut script = lab("wait(3) event.who:tell('You said ' .. ask(event.who, 'Well?'))", "");
    play(
        &mut script,
        "Ada> poke\n@wait 2s\nAda!< Well?\n@wait 1s\nAda< Well?\nAda> {red}x\nAda< You said {red}x",
    );
}

#[test]
fn a_restart_keeps_a_scene_and_a_timer() {
    let timer = "on.timer('ring', function(event) event.self:tell('rang ' .. event.data.times) end)";
    let mut script =
        lab("event.who:after(10, 'ring', { times = 2 }) wait(5) event.who:tell('waited')", timer);
    play(&mut script, "Ada> poke\n@restart\n@wait 11s\nAda< waited\nAda< rang 2");
}

#[test]
fn the_type_checker_knows_the_api_and_the_tuning() {
    let problems = |line: &str| {
        let content = load(&[pack(&format!("--!strict\non.enter(function(event)\n{line}\nend)"))]);
        check_scripts(&content, |name| name == "trial")
    };
    assert_eq!(problems("event.who:harm(tune.power)"), []);
    for wrong in [
        "event.who:hram(1)",
        "event.who:harm('lots')",
        "event.who:harm(tune.pwoer)",
        "event.who:give_effect(\"posion\")",
        "event.who:harm(1, { resist = \"wisdom\" })",
    ] {
        assert_eq!(problems(wrong).first().map(|problem| problem.place.line), Some(3), "{wrong}");
    }
}

#[test]
fn a_role_that_is_not_given_is_a_fault_and_never_shown() {
    assert!(
        fault(&mut lab("event.who:act('{Actor} {poke|pokes} {target}.')", "")).contains("{ target = … }")
    );
}

#[test]
fn an_action_on_a_private_verb_is_warned_of() {
    let room =
        "[rooms.a]\nname = 'A'\ntext = 'A.'\nisolated = true\nactions = [{ verbs = 'tell', text = 'Hum.' }]";
    let content = load(&[PackSource::new("p", &[("pack.toml", "name = 'p'"), ("a.toml", room)])]);
    assert!(check_scripts(&content, |name| name == "p")[0].message.contains("`tell` is private"));
}

#[test]
fn a_module_runs_once_whatever_it_returns() {
    let body = "require('nothing') require('nothing') event.who:tell(`{require('no')} {require('no')} {require('count').runs}`)";
    let mut source = pack(&format!("on.verb('poke', function(event)\n{body}\nend)"));
    let modules =
        [("count", "return { runs = 0 }"), ("nothing", "require('count').runs += 1"), ("no", "return false")];
    source.files.extend(modules.map(|(name, text)| (format!("{name}.luau"), text.into())));
    let mut script = Script::new(load(&[source]), 1).expect("it loads");
    play(&mut script, "@player Ada room=trial:lab\nAda> poke\nAda< false false 1");
}
