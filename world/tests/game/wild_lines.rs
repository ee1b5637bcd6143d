//! Very long lines and absurd numbers, typed after every command, menu choice and spell of every bundled game.

use std::collections::BTreeSet;

use magesoul_content::schema::Aim;
use magesoul_protocol::MAX_LINE_BYTES;
use magesoul_world::Input;
use magesoul_world::play::Stage;

use crate::support::bundled;

const NUMBERS: [&str; 9] =
    ["0", "-1", "1.5", "nan", "-inf", "1e999", "0x10", "999999999999999", "99999999999999999999999999"];

/// Each is long enough that a pattern which backtracks over it runs out of steps.
fn long_texts() -> Vec<String> {
    let run = |piece: &str| piece.repeat((MAX_LINE_BYTES - 60) / piece.len());
    vec![
        run("9"),
        format!("{}x", run("1")),
        format!("{} b", run("a")),
        format!("a{}b", run(" ")),
        format!("1{}1 x", run(" ")),
        format!("1{}", run(",")),
        run("a "),
        run("1 "),
        run("a="),
        format!("a={}=", run(" ")),
        run("-"),
        run("é世"),
        run("%({"),
    ]
}

fn wild_texts() -> Vec<String> {
    let pairs = ["nan nan", "1e999 -1e999", "-5 bob", "1 0.5"];
    NUMBERS.into_iter().chain(pairs).map(String::from).chain(long_texts()).collect()
}

/// A state to type in.
struct Scene {
    /// The menu that is open in it, if any.
    menu: &'static str,
    /// Directives, and what Ada types, to get there as a new character.
    setting: String,
    /// Beginnings of lines that reach further than a command's first word.
    openings: &'static [&'static str],
}

fn scene(menu: &'static str, setting: &[&str], openings: &'static [&'static str]) -> Scene {
    Scene { menu, setting: setting.join("\n"), openings }
}

fn new_stage() -> Stage {
    let mut stage = Stage::new(bundled(), 3).unwrap();
    stage.direct("room lab").unwrap();
    stage
}

fn set_up(stage: &mut Stage, scene: &Scene) -> serde_json::Value {
    stage.world.apply(Input::Erase("Ada".into()));
    for line in scene.setting.lines() {
        match line.strip_prefix('@') {
            Some(directive) => _ = stage.direct(directive).unwrap(),
            None => _ = stage.send("Ada", line).unwrap(),
        }
    }
    let shown = stage.show("Ada").unwrap();
    assert_eq!(shown["menu"].as_str().unwrap_or_default(), scene.menu, "{}", stage.seen("Ada"));
    shown
}

/// Returns each line that made a script fail, cut short, with the fault.
fn type_wildly(stage: &mut Stage, scene: &Scene, words: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    let texts = wild_texts();
    let openings = words.iter().map(|word| format!("{word} "));
    for opening in openings.chain(scene.openings.iter().map(ToString::to_string)) {
        let start = set_up(stage, scene);
        for text in &texts {
            let line = format!("{opening}{text}");
            stage.direct("recover Ada").unwrap();
            stage.send("Ada", &line).unwrap();
            stage.wait(250);
            stage.take_transcript();
            faults
                .extend(stage.reports.drain(..).map(|fault| format!("{}: {line:.40}: {fault}", scene.menu)));
            let shown = stage.show("Ada").unwrap();
            if shown["menu"] != start["menu"] || shown["sheet"].is_null() != start["sheet"].is_null() {
                set_up(stage, scene);
            }
        }
    }
    assert_eq!(stage.world.broken_invariants(), [""; 0]);
    faults
}

/// The realm's own commands are typed in the first `with_commands` scenes. Every menu of the pack must have a scene.
fn try_pack(pack: &str, with_commands: usize, scenes: &[Scene]) {
    let content = bundled();
    let prefix = format!("{pack}:");
    let menus = content.menus.ids().map(|menu| content.menus.name(menu));
    assert_eq!(
        menus.filter(|name| name.starts_with(&prefix)).collect::<BTreeSet<_>>(),
        scenes.iter().map(|scene| scene.menu).filter(|menu| !menu.is_empty()).collect()
    );
    let realm = content.realms.get(&format!("{pack}:{pack}")).map(|realm| &content.realms[realm].commands);
    let mut stage = new_stage();
    let mut faults = Vec::new();
    for (place, scene) in scenes.iter().enumerate() {
        let choices = content.menus.get(scene.menu).map(|menu| &content.menus[menu].choices);
        let offers = choices.into_iter().chain(realm.filter(|_| place < with_commands)).flatten();
        // The empty word leaves the text to stand alone, as an answer or a number from a list.
        let words: Vec<_> = offers.map(|(word, _)| word.as_str()).chain([""]).collect();
        faults.extend(type_wildly(&mut stage, scene, &words));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn every_bundled_realm_is_tried_here() {
    let content = bundled();
    let realms: BTreeSet<_> = content.realms.ids().map(|realm| content.realms.bare_name(realm)).collect();
    assert_eq!(realms, ["menace", "phantasia", "wavestorm"].into());
}

#[test]
fn no_line_breaks_wavestorm() {
    const NEW: &str = "@player Ada room=wavestorm:prism rights=admin";
    const GROWN: &str = "physical;far;raw;red\n@sheet Ada level=60 highest=60 energy=20 points=50 omnis=9000";
    const IN_TOWN: &[&str] =
        &["train health ", "buy 2 ", "buy used ", "sell 2 ", "use tonic ", "stage item tonic "];
    const IN_BATTLE: &[&str] = &[
        "cast 1 ",
        "technique 1 ",
        "technique toss ",
        "stage set me ",
        "stage set me hp=",
        "stage set me nothing.here=",
        "stage venom poison ",
        "stage omega ",
        "stage wear weapon ",
    ];
    let scenes = [
        scene("", &[NEW, GROWN], IN_TOWN),
        scene("wavestorm:battle", &[NEW, GROWN, "stage bout"], IN_BATTLE),
        scene("wavestorm:art", &[NEW], &["train ", "leave "]),
        scene("wavestorm:reach", &[NEW, "physical"], &[]),
        scene("wavestorm:style", &[NEW, "physical;far"], &[]),
        scene("wavestorm:colour", &[NEW, "physical;far;raw"], &[]),
    ];
    try_pack("wavestorm", 2, &scenes);
}

#[test]
fn no_line_breaks_phantasia() {
    // A roll of 0.5 brings no monster and no event.
    const NEW: &str = "@dice 0.5\n@player Ada room=phantasia:threshold rights=admin";
    const GROWN: &str = "fighter;keep\n@sheet Ada level=50 magic=90 manna=5000 gold=900 gems=9 quickness=99";
    const RING: &str =
        "@sheet Ada question.menu=question question.kind=ring question.maker=lord question.text=?";
    let ask = |menu: &str| format!("@sheet Ada question.menu={menu} question.text=?");
    let scenes = [
        scene("phantasia:roam", &[NEW, GROWN], &["hero ada gold ", "hero ada level ", "hero ada x "]),
        scene("phantasia:types", &[NEW], &[]),
        scene("phantasia:rolled", &[NEW, "experimento"], &[]),
        scene(
            "phantasia:roam",
            &[NEW, GROWN, "@keep phantasia king=Ada", "@sheet Ada rank=king crowns=1 x=0 y=0"],
            &["decree void ", "decree bestow ", "decree bestow bob ", "decree curse "],
        ),
        scene(
            "phantasia:roam",
            &[NEW, GROWN, "@sheet Ada rank=valar lives=5"],
            &["intervene relocate bob ", "intervene monster bob ", "intervene heal "],
        ),
        scene("phantasia:fight", &[NEW, GROWN, "@sheet Ada rank=council", "hunt"], &["spell 2 ", "spell 9 "]),
        scene("phantasia:question", &[NEW, GROWN, RING], &[]),
        scene("phantasia:medic", &[NEW, GROWN, &ask("medic")], &[]),
        scene("phantasia:transporter", &[NEW, GROWN, &ask("transporter")], &[]),
        scene("phantasia:pick", &[NEW, GROWN, &ask("pick")], &[]),
        scene(
            "phantasia:post",
            &[NEW, GROWN, "@sheet Ada x=99 y=100", "move 100 100"],
            &["buy shield ", "2 "],
        ),
        scene("phantasia:wormhole", &[NEW, GROWN, "@sheet Ada chamber=21"], &[]),
        scene(
            "phantasia:duel",
            &[NEW, GROWN, "@sheet Ada duel.with=Bob duel.has_turn=true duel.deadline=0"],
            &[],
        ),
    ];
    try_pack("phantasia", 2, &scenes);
}

#[test]
fn no_line_breaks_the_mazes() {
    const NEW: &str = "@player Ada room=menace:camp rights=admin";
    const PLAYING: &[&str] =
        &["options name:", "throw a ", "drop a ", "engrave - ", "call a ", "christen . "];
    let scenes = [
        scene("menace:play", &[NEW, "wizard"], PLAYING),
        scene("menace:roles", &[NEW], &[]),
        scene("menace:answer", &[NEW, "wizard", "drop"], &[]),
        scene("menace:text", &[NEW, "wizard", "engrave -"], &[]),
    ];
    try_pack("menace", 2, &scenes);
}

#[test]
fn no_line_breaks_the_summoners_questions() {
    const ORB: &str = "@player Ada room=town:square\nwest;west;northwest;fog;north;talk captain;west;northeast\n\
                       @wait 7s\nkill beast\ntake orb";
    let scenes = [scene("summoners:class", &[ORB], &["take "]), scene("summoners:build", &[ORB, "hod"], &[])];
    try_pack("summoners", 0, &scenes);
}

/// A member of a guild who has a skill and wears an item.
fn caster(guild: &str, skill: Option<&str>, item: Option<&str>) -> String {
    let skill = skill.map_or(String::new(), |skill| format!("{skill}=1"));
    let item = item.map_or(String::new(), |item| format!("@spawn {item} Ada\nwear all"));
    format!("@player Ada level=30 stats=30 room=lab guild={guild} {skill}\n{item}")
}

#[test]
fn no_line_breaks_a_spell() {
    let content = bundled();
    let mut stage = new_stage();
    let mut faults = Vec::new();
    for (id, spell) in content.spells.iter().filter(|(_, spell)| spell.deed.is_none()) {
        let setting = caster(
            spell.guild.map_or("none", |guild| content.guilds.bare_name(guild)),
            spell.needs.map(|skill| content.skills.bare_name(skill)),
            spell.item.map(|item| content.items.name(item)),
        );
        if spell.aim != Aim::Nothing {
            faults.extend(type_wildly(
                &mut stage,
                &scene("", &[&setting], &[]),
                &[content.spells.bare_name(id)],
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn no_line_breaks_an_order_to_a_follower() {
    let summoner = |class, item| caster("summoners", Some(class), Some(item));
    let infest = "@monster rat level=1 room=lab\ninfest rat\n@slay Ada rat";
    let scenes = [
        scene("", &[&summoner("hod", "meteor_talisman"), "hod"], &["order ", "order meteors ", "repair "]),
        scene("", &[&summoner("hod", "owl_talisman"), "hod"], &["order scout "]),
        scene("", &[&summoner("chesed", "ward_talisman"), "hart"], &["order ward "]),
        scene("", &[&summoner("chesed", "balm_talisman"), "hart"], &["order balm "]),
        scene("", &[&summoner("netzach", "infest_talisman"), infest], &["order morph "]),
    ];
    let mut stage = new_stage();
    let faults: Vec<_> = scenes.iter().flat_map(|scene| type_wildly(&mut stage, scene, &[])).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
