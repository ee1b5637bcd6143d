//! Bad content is refused with file, line and reason.

use magesoul_content::{PackSource, load, schema};

const ROOM: &str =
    "[rooms.den]\nname = 'A den'\ntext = 'Snug.'\nexits.up = { to = 'town:square', back = 'den' }\n";

fn problems_in(files: &[(&str, &str)]) -> Vec<String> {
    let pack = PackSource::new("p", &[&[("pack.toml", "name = 'p'\ndepends = ['town']")], files].concat());
    load(&[PackSource::bundled_on_disk(), vec![pack]].concat())
        .problems
        .iter()
        .map(ToString::to_string)
        .collect()
}

fn problems(more: &str) -> Vec<String> {
    problems_in(&[("a.toml", &format!("{ROOM}{more}"))])
}

#[test]
fn the_bundled_packs_have_no_problem() {
    let loaded = load(&PackSource::bundled_on_disk());
    assert_eq!(loaded.problems, []);
    assert!(loaded.content.unwrap().rooms.count() > 250);
}

#[test]
fn each_fault_names_its_line_and_cause() {
    for (more, line, cause) in [
        ("lihgt = 0", 5, "did you mean `light`?"),
        ("light = 'dim'", 5, "invalid type"),
        ("items = ['troch']", 5, "did you mean `torch`?"),
        ("exits.down = 'mines:nowhere'", 5, "there is no room"),
        ("items = ['mages:robe']", 5, "add \"mages\" to `depends`"),
        ("night = 'A {actr} is here'", 5, "did you mean `actor`?"),
        ("reset = 'soon'", 5, "not a length of time"),
        ("script = 'none'", 5, "there is no script `none`"),
        ("night = 'open", 5, "string"),
        ("[room.other]", 5, "did you mean `rooms`?"),
        (
            "[items.box]\nname = 'a box'\ntext = 'x'\ncontainer = { capacity = 1, items = ['box'] }",
            5,
            "holds itself",
        ),
        ("night = “Curly”", 5, "use straight quotes"),
        ("night = \"\"\"\nNever closed.\n\nsafe = true", 5, "end the text"),
        ("monsters = 'rat'", 5, "write a list"),
        ("[rooms.den.actions]\nverbs = 'dig'", 5, "double brackets"),
        ("[items.cup]\nname = 'a cup'", 5, "add text ="),
        ("[items.cup]\nname = 'a cup'\ntext = 'x'\nslot = 'hed'", 8, "did you mean `head`?"),
        ("exits.down = 'town:quay'", 5, "has no exit back"),
        ("[monsters.imp]\nname = 'an imp'\ntext = 'x'\nlevel = 2\nhp = 5800", 9, "far from the 58"),
        (
            "exits.in = { to = 'safe', back = 'out', door = 'vault' }\n[doors.vault]\nname = 'a door'\nlocked = true\nkey = 'pin'\n\
             [rooms.safe]\nname = 'Safe'\ntext = 'x'\nitems = ['pin']\n[items.pin]\nname = 'a pin'\ntext = 'x'",
            9,
            "the key `pin` cannot be had",
        ),
        (
            "[quests.q]\nname = 'Q'\nlevel = 1\nsteps = [{ id = 'go', text = 'x', visit = 'den' }]",
            5,
            "starts this quest",
        ),
        (
            "on_enter = [{ start = 'q' }]\n[quests.q]\nname = 'Q'\nlevel = 1\nsteps = [{ id = 'get', text = 'x', have = 'pin' }]\n\
             [items.pin]\nname = 'a pin'\ntext = 'x'",
            9,
            "`pin` cannot be had",
        ),
        ("[items.\"town:torch\"]\n\nvalue = 'much'", 7, "a whole number"),
        ("[rules.death]\nlos = 5", 6, "did you mean `loss`?"),
        ("[rooms.far]\nname = 'Far'\ntext = 'x'", 5, "no way leads to `p:far`"),
    ] {
        let found = problems(more);
        assert!(
            found.len() == 1
                && found[0].starts_with(&format!("p/a.toml:{line}: "))
                && found[0].contains(cause),
            "{more}: {found:?}"
        );
    }
}

#[test]
fn a_missing_script_is_the_one_fault_of_a_spell_with_a_help_page() {
    let spell = "[spells.glow]\nlevel = 1\ncost = 1\nscript = 'none'";
    let found = problems_in(&[("a.toml", spell), ("help/glow.txt", "Glows.\nIt costs {cost}.")]);
    assert!(found.len() == 1 && found[0].contains("there is no script `none`"), "{found:?}");
}

#[test]
fn several_faults_in_one_table_are_all_listed() {
    assert_eq!(problems("lihgt = 0\nitems = ['troch']\nsafe = 3").len(), 3);
}

#[test]
fn faults_of_every_stage_are_listed_in_one_run() {
    let island = "[rooms.far]\nname = 'Far'\ntext = 'x'\nitems = ['troch', 'knfe']";
    let found = problems_in(&[
        ("a.toml", ROOM),
        ("b.toml", "[items.cup]\nname = a cup\ntext = 'x'"),
        ("c.toml", island),
    ]);
    assert_eq!(found.len(), 4, "{found:#?}");
    assert_eq!(
        found[3],
        "p/c.toml:4: error: there is no item `troch`; did you mean `torch`?\n    4 | items = ['troch', 'knfe']"
    );
}

#[test]
fn a_pack_can_change_only_some_fields_of_another() {
    let tuning = "[spells.\"mages:light\"]\ncost = 3\ntune.seconds = 5\n[rules.death]\nloss = 0";
    let with = |tuning| {
        load(
            &[
                PackSource::bundled_on_disk(),
                vec![PackSource::new(
                    "p",
                    &[("pack.toml", "name = 'p'\ndepends = ['mages']"), ("a.toml", tuning)],
                )],
            ]
            .concat(),
        )
    };
    let content = with(tuning).content.unwrap();
    let light = content.spells.get("mages:light").unwrap();
    assert_eq!((content.spells[light].cost.to_string(), content.spells[light].level), ("3".into(), 1));
    assert_eq!(content.scripts[content.spells.behaviour(light).scripts().start].tune["seconds"], 5);
    assert_eq!((content.rules.death.loss, content.rules.death.free_below), (0, 5));
    assert!(
        with("[spells.\"mages:light\"]\ntune.secs = 5").problems[0]
            .message
            .contains("its script has: seconds")
    );
}

#[test]
fn a_standalone_pack_has_none_of_the_bundled_world() {
    let world = "[start]\ngreeting = 'Hi'\nroom = 'void'\nhome = 'void'\nchurch = 'void'\n[rooms.void]\nname = 'Void'\ntext = 'x'";
    let pack = PackSource::new("p", &[("pack.toml", "name = 'p'\nstandalone = true"), ("a.toml", world)]);
    let content = load(&[PackSource::bundled_on_disk(), vec![pack]].concat()).content.unwrap();
    assert_eq!(
        content.packs.iter().map(|pack| &pack.manifest.name).collect::<Vec<_>>(),
        ["magesoul", "base", "p"]
    );
}

#[test]
fn a_map_shows_floors_doors_and_one_way_exits_and_keeps_names_as_text() {
    let more = "exits.east = { to = 'pit', door = 'flap', one_way = true }\nexits.down = { to = 'low', back = 'up' }\n\
        [doors.flap]\nname = 'a flap'\nlocked = true\n[rooms.pit]\nname = '<script>'\ntext = 'x'\n[rooms.low]\nname = 'Low'\ntext = 'x'";
    let pack = PackSource::new(
        "p",
        &[("pack.toml", "name = 'p'\ndepends = ['town']"), ("a.toml", &format!("{ROOM}{more}"))],
    );
    let content = load(&[PackSource::bundled_on_disk(), vec![pack]].concat()).content.unwrap();
    let picture = magesoul_content::draw_map(&content, content.pack_named("p").unwrap());
    for wanted in ["floor -1", "class=\"locked\"", "<polygon", "town:square", "&lt;script&gt;"] {
        assert!(picture.contains(wanted), "{wanted}");
    }
    assert!(!picture.contains("<script"));
}

#[test]
fn a_changed_table_has_its_pack_checked_again() {
    let with = |table: &str| {
        let pack = PackSource::new("p", &[("pack.toml", "name = 'p'"), ("a.luau", ""), ("a.toml", table)]);
        load(&[PackSource::bundled_on_disk(), vec![pack]].concat()).content.unwrap()
    };
    let changes =
        magesoul_content::Changes::between(&with("[tables.odds]\nwin = 1"), &with("[tables.odds]\nwon = 1"));
    assert_eq!(changes.rescripted, ["p"]);
}

#[test]
fn a_file_saved_on_windows_reads_the_same() {
    let saved = format!("\u{feff}{}", ROOM.replace('\n', "\r\n"));
    assert_eq!(problems_in(&[("a.toml", &saved)]), [""; 0]);
}

#[test]
fn a_name_defined_twice_gives_both_places() {
    let found = problems_in(&[("a.toml", ROOM), ("b.toml", ROOM)]);
    assert!(
        found.len() == 1 && found[0].starts_with("p/b.toml:1: error: the room `den` is also at p/a.toml:1")
    );
}

#[test]
fn a_newer_format_and_a_missing_dependency_are_refused() {
    assert!(problems_in(&[("pack.toml", "name = 'p'\nformat = 99")])[0].starts_with("p/pack.toml:2: error"));
    assert!(
        problems_in(&[("pack.toml", "name = 'p'\ndepends = ['twon']")])[0].contains("did you mean `town`?")
    );
}

#[test]
fn deep_nesting_is_refused() {
    let found = problems(&format!("items = {}{}", "[".repeat(100_000), "]".repeat(100_000)));
    assert!(found[0].starts_with("p/a.toml:5: error"), "{found:?}");
}

#[test]
fn an_attack_with_no_aim_is_warned_of() {
    let spell = format!("{ROOM}[spells.zap]\nlevel = 1\ncost = 1\nscript = 'zap'\nattack = true");
    assert!(problems_in(&[("a.toml", &spell), ("zap.luau", "")])[0].starts_with("p/a.toml:9: warning"));
}

#[test]
fn nesting_past_the_limit_is_refused() {
    let nested = |depth| problems(&format!("night = {}{}", "[".repeat(depth), "]".repeat(depth))).concat();
    assert!(nested(70).contains("write text") && nested(100_000).contains("recurs"), "{}", nested(100_000));
}

#[test]
fn what_comes_with_pasted_text_is_named() {
    assert!(problems("night\u{a0}= 'Dark.'")[0].contains("no-break space"));
    assert!(problems("```toml")[0].contains("delete this line"));
}

#[test]
fn every_slip_is_listed_and_only_the_first_get_a_suggestion() {
    let room = |number| {
        format!("[rooms.cell_{number}]\nname = 'A'\ntext = 'x'\nisolated = true\nexits.up = 'cel_{number}'\n")
    };
    let found = problems(&(0..300).map(room).collect::<String>());
    assert_eq!(found.len(), 300);
    assert_eq!(found.iter().rposition(|problem| problem.contains("did you mean")), Some(99));
}

#[test]
fn quests_that_wait_for_each_other_are_warned_of() {
    let quest = |id, done| {
        format!(
            "[quests.{id}]\nname = 'Q'\nlevel = 1\nwhen.done = [{done}]\nsteps = [{{ id = 'a', text = 'x', visit = 'den' }}]\n"
        )
    };
    let circles =
        |quests: &[String]| problems(&quests.concat()).iter().filter(|it| it.contains("circle")).count();
    assert_eq!(circles(&[quest("a", "'b'"), quest("b", "'a'"), quest("c", "")]), 2);
    assert_eq!(circles(&[quest("a", "'b', 'c'"), quest("b", "'c'"), quest("c", "")]), 0);
}

#[test]
fn a_hosts_area_keeps_an_exit_that_a_bundled_area_wants() {
    let room = ROOM.replace("town:square', back = 'den'", "town:east_gate', back = 'south'");
    let pack = PackSource::new("p", &[("pack.toml", "name = 'p'\ndepends = ['town']"), ("a.toml", &room)]);
    let loaded = load(&[PackSource::bundled_on_disk(), vec![pack]].concat());
    assert!(loaded.problems[0].to_string().contains("is called `fair`"), "{:?}", loaded.problems);
    let content = loaded.content.unwrap();
    let gate = &content.rooms[content.rooms.get("town:east_gate").unwrap()];
    let beyond = |way| content.rooms.name(gate.exits[&schema::Direction::new(way)].to);
    assert_eq!(beyond("south"), "p:den");
    assert!(beyond("fair").starts_with("fair:"));
}

#[test]
fn an_id_of_a_dependency_comes_before_one_of_base() {
    let first = PackSource::new("first", &[("pack.toml", "name = 'first'"), ("a.toml", "[damage.fire]")]);
    let brand = "[items.brand]\nname = 'a brand'\ntext = 'Hot.'\nwc = 1\nresist = 'fire'";
    let second = PackSource::new(
        "second",
        &[("pack.toml", "name = 'second'\ndepends = ['first']"), ("a.toml", brand)],
    );
    let content = load(&[PackSource::bundled_on_disk(), vec![first, second]].concat()).content.unwrap();
    let brand = &content.items[content.items.get("second:brand").unwrap()];
    assert_eq!(brand.resist, content.damage.get("first:fire"));
}
