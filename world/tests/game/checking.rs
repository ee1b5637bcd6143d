//! What `check` finds that could never work. Each case loads, as it did before there was a warning for it.

use magesoul_content::PackSource;
use magesoul_world::check_scripts;

const ROOM: &str = "[rooms.hall]\nname = 'The hall'\ntext = 'Bare.'\nisolated = true\n";

fn problems(files: &[(&str, &str)]) -> Vec<String> {
    let files = [&[("pack.toml", "name = 'yard'")], files].concat();
    let loaded = magesoul_content::load(
        &[PackSource::bundled_on_disk(), vec![PackSource::new("yard", &files)]].concat(),
    );
    let content = loaded.content.unwrap_or_else(|| panic!("{:#?}", loaded.problems));
    let of_scripts = check_scripts(&content.into(), |pack| pack == "yard");
    loaded.problems.iter().chain(&of_scripts).map(ToString::to_string).collect()
}

fn of_script(source: &str, more: &[(&str, &str)]) -> Vec<String> {
    let room = format!("{ROOM}script = 'hall'");
    problems(&[&[("hall.toml", &*room), ("hall.luau", source)], more].concat())
}

fn of_body(body: &str) -> Vec<String> {
    of_script(
        &format!("--!strict\non.enter(function(event)\n{body}\nend)\non.timer('boom', function() end)"),
        &[],
    )
}

#[track_caller]
fn assert_warns(found: &[String], place: &str, words: &str) {
    let is_it = found.len() == 1
        && found[0].starts_with(&format!("yard/{place}: warning:"))
        && found[0].contains(words);
    assert!(is_it, "{found:#?}");
}

#[test]
fn slips_in_a_handler_are_warned_of() {
    for (body, words) in [
        ("print(os.time())", "game.date()"),
        ("print(game.room('hal'))", "did you mean `hall`?"),
        ("event.self:after(1, 'bom')", "did you mean `boom`?"),
        ("event.who:exchange({ cost = 5 })", "no option `cost`"),
        ("event.who:exchange({ give = { 'moon' } })", "moon"),
        ("event.who:give_effect('poisn')", "poison"),
        ("print(event.who:has_mark('brave'))", "nothing gives the mark `brave`"),
        ("print(event.who:get('friend'))", "nothing sets the value `friend`"),
        ("print(event.who:kind() ~= 'palyer')", "did you mean `player`?"),
        ("print(event.how == 'wlak')", "did you mean `walk`?"),
        ("print(event.self:definition() == 'hall')", "write \"yard:hall\""),
        ("print(event.who:has_tag('mage_waer'))", "did you mean `mage_wear`?"),
        ("print(event.who:figure('strr'))", "did you mean `str`?"),
        ("event.self:cancel('bom')", "did you mean `boom`?"),
        ("event.who:act('{Actor} drops {itme}.')", "did you mean `item`?"),
        ("event.who:act('Hm.', { to = 'otehrs' })", "did you mean `others`?"),
        ("event.who:act('Hm.', { style = 'redd' })", "no style `redd`"),
        ("print(game.has_flag('alarm'))", "nothing gives the flag `alarm`"),
    ] {
        assert_warns(&of_body(body), "hall.luau:3", words);
    }
}

#[test]
fn the_same_calls_spelt_right_pass() {
    let body = "event.self:after(1, 'boom')
        event.who:move_to(game.room('hall'))
        event.who:exchange({ pay = 5 })
        event.who:mark('brave')
        event.who:act('{Actor} {say|says} {word}.', { values = { word = 'hm' }, to = 'others' })
        print(event.how == 'walk', event.self:definition() == 'yard:hall', event.who:has_tag('quite_new'))
        print(event.who:has_mark('brave'), game.date().year) -- os.time()";
    assert_eq!(of_body(body), [""; 0]);
}

#[test]
fn a_room_whose_id_is_worked_out_may_be_missing() {
    let found = of_body("event.who:move_to(game.room(event.how))");
    assert!(found.len() == 1 && found[0].contains("Thing?"), "{found:#?}");
}

#[test]
fn a_hook_that_its_owner_never_gets_is_warned_of() {
    assert_warns(&of_script("on.heartbeat(function() end)", &[]), "hall.luau:1", "never fires for rooms");
}

#[test]
fn a_wait_in_a_hook_that_must_answer_is_warned_of() {
    assert_warns(&of_script("on.before_leave(function() wait(1) end)", &[]), "hall.luau:1", "cannot `wait`");
}

#[test]
fn the_name_of_a_hooks_reactions_leads_to_its_handler() {
    let found = of_script("--!strict\non.death(function() end)", &[]);
    assert!(found.len() == 1 && found[0].contains("did you mean `die`?"), "{found:#?}");
}

#[test]
fn a_misspelt_event_is_warned_of() {
    let field = "on.enter(function(event: any) print(event.woh) end)";
    assert_warns(&of_script(field, &[]), "hall.luau:1", "did you mean `who`?");
    let moment = "local hooks = require('base:library/hooks')
        hooks.add('opened', function() end)
        hooks.add('opend', function() end)
        hooks.add('reopened', function() end)
        hooks.fire('opened')
        hooks.fire(if 1 > 0 then 'opened' else 'reopened')";
    assert_warns(&of_script(moment, &[]), "hall.luau:3", "did you mean `opened`?");
}

#[test]
fn a_script_that_nothing_names_is_warned_of() {
    assert_warns(&of_script("", &[("lost.luau", "return 1")]), "lost.luau:1", "never runs");
    assert_eq!(
        of_script("require('found')", &[("found.luau", "return 1"), ("library/own.luau", "return 1")]),
        [""; 0]
    );
}

#[test]
fn types_hold_across_files() {
    let module = (
        "sums.luau",
        "--!strict\nexport type Pair = { left: number }\nreturn { twice = function(pair: Pair) return pair.left * 2 end }",
    );
    let user = |value: &str| {
        format!(
            "--!strict\nlocal sums = require('sums')\nlocal pair: sums.Pair = {{ left = 1 }}\non.enter(function() print(sums.twice({value})) end)"
        )
    };
    assert_eq!(of_script(&user("pair"), &[module]), [""; 0]);
    assert_warns(&of_script(&user("'two'"), &[module]), "hall.luau:4", "Pair");
    let library = "--!strict\non.enter(function() print(require('base:library/words').capital(true)) end)";
    assert_warns(&of_script(library, &[]), "hall.luau:2", "string");
}

#[test]
fn reactions_that_can_never_run_are_warned_of() {
    for (reactions, words) in [
        (
            "actions = [{ verbs = 'pull', tell = 'A.' }, { verbs = 'pull', words = 'rope', tell = 'B.' }]",
            "never runs",
        ),
        ("on_leave = [{ words = 'esat', tell = 'A.' }]", "did you mean `east`?"),
        ("on_action = [{ verbs = 'smiel', tell = 'A.' }]", "did you mean `smile`?"),
        ("on_drop = [{ tag = 'contraband', tell = 'A.' }]", "no tag `contraband`"),
        ("on_say = [{ when = { values = { favour = 1 } }, tell = 'A.' }]", "nothing sets the value `favour`"),
        ("[daemons.own]\non_quest = [{ words = 'doen', tell = 'A.' }]", "did you mean `done`?"),
        ("on_enter = [{ when = { marked = 'brave' }, tell = 'A.' }]", "nothing gives the mark `brave`"),
        (
            "on_enter = [{ when = { not = [{ flagged = 'alarm' }] }, tell = 'A.' }]",
            "nothing gives the flag `alarm`",
        ),
    ] {
        let found = problems(&[("hall.toml", &format!("{ROOM}{reactions}"))]);
        assert!(found.len() == 1 && found[0].contains("warning:") && found[0].contains(words), "{found:#?}");
    }
}
