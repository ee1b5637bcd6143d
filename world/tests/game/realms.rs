//! Realms, menus, tables, scoreboards and transient rooms, on the example of `docs/builders/realms.md`.

use std::sync::Arc;

use magesoul_content::{Content, PackSource};
use magesoul_protocol::Abilities;
use magesoul_protocol::gmcp::Modules;
use magesoul_world::play::Script;
use magesoul_world::{Input, check_scripts};

use crate::support::{bundled, load, play};

fn source(changes: &[(&str, &str)]) -> PackSource {
    let blocks = include_str!("../../../docs/builders/realms.md").split("```").skip(1).step_by(2);
    let files = blocks.filter_map(|block| block.split_once(" well/")?.1.split_once('\n'));
    let files = files.chain([("pack.toml", "name = 'well'\ndepends = ['town']\n")]);
    let mut pack = PackSource::new("well", &files.collect::<Vec<_>>());
    for (old, new) in changes {
        assert!(pack.files.values().any(|text| text.contains(old)), "{old}");
        pack.files.values_mut().for_each(|text| *text = text.replace(old, new));
    }
    pack
}

fn well(changes: &[(&str, &str)]) -> Arc<Content> {
    load(&[source(changes)])
}

/// Ada stands in the realm with one pearl.
fn diver(changes: &[(&str, &str)]) -> Script {
    let mut script = Script::new(well(changes), 1).expect("it loads");
    play(
        &mut script,
        "@dice 0\n@player Ada level=9 room=inn_yard guild=mages\nAda> well;dive;p\n@expect Ada sheet.pearls=1",
    );
    script
}

/// A realm in which `poke` runs `body`.
fn with_poke(body: &str) -> Script {
    let handler = format!("on.verb('poke', function(event)\n{body}\nend)\non.status(");
    diver(&[("on.status(", &handler), ("commands.dive", "commands.poke = { help = 'x' }\ncommands.dive")])
}

fn problems(changes: &[(&str, &str)]) -> String {
    let loaded = magesoul_content::load(&[PackSource::bundled_on_disk(), vec![source(changes)]].concat());
    let of_scripts = loaded.content.map(|content| check_scripts(&Arc::new(content), |pack| pack == "well"));
    loaded.problems.iter().chain(of_scripts.iter().flatten()).map(ToString::to_string).collect()
}

#[test]
fn eval_reaches_sheets_and_volumes() {
    play(
        &mut diver(&[]),
        "@set Ada rights=admin
         Ada> eval me:sheet()
         Ada< pearls = 1
         Ada> eval me:sheet().pearls = 7
         @expect Ada sheet.pearls=7
         Ada> eval me:set_volume('bag', { shells = 2 })
         @expect Ada volume.bag.shells=2",
    );
}

#[test]
fn mistakes_are_found_by_the_check() {
    assert_eq!(problems(&[]), "");
    for (old, new, complaint) in [
        ("sheet.pearls +=", "sheet.perls +=", "'perls' not found"),
        ("odds.pearls)", "odds.perls)", "did you mean `pearls`"),
        ("\"clam\")", "\"calm\")", "there is no menu `calm`"),
        ("on.verb(\"prise\"", "on.verb(\"prize\"", "no on.verb(\"prise\""),
        ("holds =", "reads = true\nholds =", "its script has no on.line"),
        ("script = \"clam\"", "script = \"calm\"", "there is no script `calm`"),
        ("keys = \"p\"", "keys = \"prise\"", "two choices"),
        ("keys = \"p\"", "keys = \"tell\"", "`tell` is private to players"),
        ("commands.dive", "allows = 'dorp'\ncommands.dive", "did you mean `drop`"),
        ("holds =", "default = 'pry'\nholds =", "there is no choice `pry`"),
        ("pearls = 3", "columns = ['a', 'b']\nrows = [[1, 2], [3]]", "row 2 has 1 values"),
        ("pearls = 3", "columns = ['a']\nrows = [[1], ['x']]", "the `a` of row 2"),
        ("title = \"The best", "per_player = 0\ntitle = \"The best", "`per_player` 1 or more"),
    ] {
        let found = problems(&[(old, new)]);
        assert!(found.contains(complaint), "{new}: {found}");
    }
}

#[test]
fn a_realm_has_its_own_commands_and_keeps_the_town_out() {
    play(
        &mut diver(&[]),
        "@expect Ada prompt=Pearls:1
        Ada> inventory
        Ada< That belongs to the town
        Ada> light
        Ada< That belongs to the town
        Ada> prise
        Ada< You cannot do that just now
        Ada> help prise
        Ada< Opens the clam.
        @player Bob level=30 stats=30 guild=mages room=square
        Bob> who
        Bob< in the Well
        Bob> tell ada hello;chat again
        Ada< hello
        Bob> dive
        Bob!< clam
        Ada> up
        @expect Ada room=inn_yard
        Ada> inventory
        Ada< robe",
    );
    play(&mut diver(&[("sheet = {", "allows = 'inventory'\nsheet = {")]), "Ada> i\nAda< robe");
}

#[test]
fn the_town_character_takes_no_harm_in_a_realm() {
    play(
        &mut with_poke("event.self:tell(`lost {event.self:harm(9999)}`)"),
        "Ada> poke\nAda< lost 0\n@expect Ada ghost=false",
    );
}

#[test]
fn a_menu_holds_its_player_through_a_lost_link_a_reload_and_a_crash() {
    play(
        &mut diver(&[]),
        "Ada> 1
        Ada< Choose: p) prise
        Ada> up
        Ada< The clam has your sleeve.
        Ada> quit
        Ada< The clam has your sleeve.
        @drop Ada
        @connect Ada
        Ada< Choose: p) prise
        @reload
        @restart
        Ada< Choose: p) prise
        @dice 0
        Ada> pri
        @expect Ada sheet.pearls=2
        Ada> up
        @expect Ada room=inn_yard",
    );
}

#[test]
fn no_choice_overhears_a_private_command() {
    let mut script = diver(&[("keys = \"p\"", "keys = \"p, r, tell\"")]);
    play(
        &mut script,
        "@player Bob\nBob> tell ada hi\nAda> dive\nAda> tell bob secret\nAda> r more\nBob< more",
    );
    play(&mut script, "@expect Ada menu=clam\nAda> r\n@expect Ada sheet.pearls=2");
}

#[test]
fn a_choice_may_have_the_name_of_a_command_that_stays_in_town() {
    play(
        &mut diver(&[("keys = \"p\"", "keys = \"p, leave\"")]),
        "Ada> dive;leave\n@expect Ada sheet.pearls=2",
    );
}

#[test]
fn a_sheet_outlasts_its_pack_a_renaming_and_new_fields() {
    let mut script = diver(&[]);
    script.stage.restart(bundled()).unwrap();
    play(&mut script, "@expect Ada room=town:square\nAda> save");
    let renamed = [
        ("realms.well", "realms.pit"),
        ("realm = \"well\"", "realm = \"pit\""),
        ("scoreboards.divers", "scoreboards.deep"),
        ("\"divers\"", "\"deep\""),
        ("['town']", "['town']\nrenamed = { well = 'pit', divers = 'deep' }"),
        ("pearls = 0", "pearls = 0, air = 5"),
    ];
    script.stage.reload(well(&renamed)).unwrap();
    play(
        &mut script,
        "@restart\n@set Ada room=brink\n@expect Ada sheet.pearls=1 sheet.air=5\nAda> scores\nAda< Ada",
    );
    let sheets = script.stage.store().into_keys().filter(|key| key.starts_with("character/ada/data/sheet/"));
    assert_eq!(sheets.count(), 1);
}

#[test]
fn a_deleted_character_leaves_no_sheet() {
    let mut script = diver(&[]);
    script.stage.world.apply(Input::Erase("ada".into()));
    play(
        &mut script,
        "@player Bob\n@connect Ada\n@set Ada room=brink\n@expect Ada sheet=none\n@restart\n@expect Ada sheet=none",
    );
}

#[test]
fn a_sheet_that_cannot_be_saved_is_left_as_it_was() {
    for (body, complaint) in
        [("event.self:sheet().pearls = 0 / 0", "NaN"), ("event.self:sheet().junk = 1", "`junk`")]
    {
        let mut script = with_poke(body);
        script.stage.send("Ada", "poke").unwrap();
        assert!(script.stage.reports.pop().unwrap().contains(complaint));
        play(&mut script, "@expect Ada sheet.pearls=1");
    }
}

#[test]
fn a_scoreboard_keeps_the_best_of_each_name() {
    let body = "for _, it in { { 'A', 5 }, { 'B', 7 }, { 'A', 3 }, { 'C', 7 }, { 'A', 9 }, { 'D', 2 } } do
            event.self:tell(`{it[1]}{it[2]} is {game.record_score('divers', it[1], it[2], '')}`)
        end";
    let mut script = with_poke(body);
    let seen = script.stage.send("Ada", "poke").unwrap();
    assert_eq!(seen, "A5 is 1\nB7 is 1\nA3 is nil\nC7 is 2\nA9 is 1\nD2 is 4\n");
    play(&mut script, "@restart");
    let names: Vec<_> = script
        .stage
        .send("Ada", "scores")
        .unwrap()
        .lines()
        .skip(1)
        .filter_map(|it| it.split_whitespace().nth(1))
        .collect();
    assert_eq!(names, ["A", "B", "C", "D", "Ada"]);
}

#[test]
fn a_transient_room_exists_only_while_occupied_and_loses_nothing() {
    let handler = "on.verb('swim', function(event) event.self:move_to(game.instance('pool', event.text)) end)
        on.verb('probe', function(event) event.self:tell(`{game.room('well:pool#' .. event.text) ~= nil}`) end)
        on.status(";
    let mut script = diver(&[
        ("on.status(", handler),
        (
            "commands.dive",
            "allows = 'drop, get'\ncommands.swim.help = 'x'\ncommands.probe.help = 'x'\ncommands.dive",
        ),
        (
            "[realms.well]",
            "[rooms.pool]\nname = 'Pool'\ntext = 'Wet.'\nrealm = 'well'\ntransient = true\nisolated = true\n[realms.well]",
        ),
    ]);
    play(
        &mut script,
        "@set Ada coins=9
        Ada> swim a;drop 4 coins;probe a
        Ada< true
        Ada> swim b;probe a
        Ada< false
        @restart
        @expect Ada room=pool#b
        Ada> probe a
        Ada< false
        Ada> swim a;get coins;swim b
        @restart
        Ada> swim a;get coins
        @expect Ada coins=9",
    );
    assert!(script.finish().is_ok());
    assert!(!script.stage.store().values().any(|bytes| String::from_utf8_lossy(bytes).contains("pool#b")));
}

#[test]
fn a_client_is_sent_the_realms_gauges() {
    let mut script = diver(&[
        ("return { line", "return { hp = 3.5, max_hp = 8, line"),
        ("sheet = {", "gauges = ['Air', 'Grit']\nsheet = {"),
    ]);
    let world = &mut script.stage.world;
    let abilities = Abilities { gmcp: Some(Modules::named(["char.vitals"])), ..Abilities::default() };
    world.apply(Input::SetAbilities(world.session_of("Ada").unwrap(), abilities));
    let sent = format!("{:?}", world.take_frames().pop().unwrap().1.messages).replace('\\', "");
    assert!(
        [r#""hp":3,"#, r#""maxhp":8,"#, r#"["Air","Grit"]"#].iter().all(|part| sent.contains(part)),
        "{sent}"
    );
}
