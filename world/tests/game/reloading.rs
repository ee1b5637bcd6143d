//! Other packs put in place under the players.

use std::sync::Arc;

use magesoul_content::{Content, PackSource};
use magesoul_protocol::Abilities;
use magesoul_protocol::gmcp::Modules;
use magesoul_world::Input;
use magesoul_world::play::Script;

use crate::support::{bundled, load, play};

const DEN: &str = r#"
    [rooms.den]
    name = "A den"
    text = "Snug."
    exits.up = { to = "town:square", back = "den" }
    exits.north = { to = "nook", back = "south", door = "flap" }
    monsters = ["bear"]
    items = ["jar", "pot"]
    [rooms.nook]
    name = "A nook"
    text = "Snugger."
    [doors.flap]
    name = "a flap"
    [monsters.bear]
    name = "a bear"
    text = "Brown."
    level = 20
    wc = 0
    [items.jar]
    name = "a jar"
    text = "Sticky."
    container = { capacity = 5 }
    [items.pot]
    name = "a pot"
    text = "Round."
    [effects.sticky]
    name = "sticky paws"
    lasts = "1m"
    [quests.honey]
    name = "Honey"
    level = 1
    steps = [{ id = "find", text = "Find the bees.", visit = "town:quay" }]
"#;

fn den(manifest: &str, changes: &[(&str, &str)]) -> Arc<Content> {
    let data = changes.iter().fold(DEN.to_owned(), |data, (old, new)| data.replace(old, new));
    let manifest = format!("name = 'den'\ndepends = ['town']\n{manifest}");
    // Loaded first, so that it shifts every index of the bundled packs.
    let spacer = "[items.spacer]\nname = 'x'\ntext = 'x'\n[effects.spacer]\nname = 'x'\n[stats.luck]\nname = 'luck'\ntext = 'x'";
    let mut base =
        PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "base").expect("it is bundled");
    base.files.extend((!changes.is_empty()).then(|| ("a.toml".to_owned(), spacer.to_owned())));
    load(&[base, PackSource::new("den", &[("pack.toml", &manifest), ("den.toml", &data)])])
}

/// Ada has the jar, an effect and a quest, and Bob has left the pot in the nook.
fn scene() -> Script {
    let mut script = Script::new(den("", &[]), 1).expect("it loads");
    play(
        &mut script,
        "@player Ada level=10 stats=10 guild=mages room=den:den rights=admin
         @player Bob room=den:den
         Ada> get jar
         Ada> eval me:give_effect('sticky'), me:exchange({ start = 'honey' })
         @spawn town:torch Ada
         Ada> put torch in jar
         Bob> get pot;north;drop pot
         @wait 10s",
    );
    script
}

#[track_caller]
fn reload(script: &mut Script, content: Arc<Content>, then: &str) {
    script.stage.reload(content).expect("it reloads");
    play(script, then);
    assert_eq!(script.stage.world.broken_invariants(), [""; 0]);
}

#[test]
fn fights_belongings_effects_and_doors_carry_on() {
    let mut script = scene();
    reload(&mut script, den("", &[("Round.", "Square.")]), "Ada> exits\nAda!< behind");
    play(&mut script, "@set bear hp=100\nAda> kill bear\nAda> missile");
    reload(
        &mut script,
        den("", &[("Snug.", "Roomy."), ("a bear", "a cave bear"), ("Sticky.", "Glazed.")]),
        "@expect Ada fighting=cave guild=mages int=10 inventory=jar
         @expect bear hp<=100
         Ada> effects;look;look jar;quests
         Ada< sticky paws (50 seconds left)
         Ada< Roomy.
         Ada< Glazed.
         Ada< a torch
         Ada< Find the bees.
         @wait 2s
         Ada< missile
         @wait 48s
         @expect Ada effects=",
    );
}

#[test]
fn a_changed_room_is_stocked_as_it_now_says() {
    let mut script = scene();
    let changes = [
        (r#"monsters = ["bear"]"#, ""),
        (r#"["jar", "pot"]"#, r#"["town:knife"]"#),
        ("Snugger.\"", "Snugger.\"\nmonsters = ['bear', 'bear']"),
    ];
    reload(
        &mut script,
        den("", &changes),
        "Ada> look\nAda!< bear\nAda< knife\nBob> look\nBob< A bear is here. (2)\nBob< a pot",
    );
}

#[test]
fn what_loses_its_pack_is_kept_and_returns_once() {
    let mut script = scene();
    let gone = "@expect Ada room=town:square inventory!=jar effects= fighting=\n@expect Bob room=town:square";
    play(&mut script, "Ada> kill bear");
    reload(&mut script, bundled(), &format!("Bob< somewhere safe\n{gone}\n@wait 1m"));
    let back = "@expect Ada inventory=jar effects=sticky\nAda> look jar;quests\nAda< a torch\nAda< bees\n@set Bob room=den:nook\nBob> look\nBob< a pot\nBob!< (2)";
    reload(&mut script, den("", &[]), back);
    reload(&mut script, bundled(), &format!("@restart\n{gone}"));
    reload(&mut script, den("", &[]), &format!("{back}\n@restart\n{back}"));
}

#[test]
fn renamed_ids_keep_what_players_own_by_reload_or_restart() {
    let renames =
        "[renamed]\njar = 'crock'\ncrock = 'urn'\nnook = 'alcove'\nsticky = 'tacky'\nhoney = 'mead'";
    let changes = [
        ("items.jar", "items.urn"),
        ("rooms.nook", "rooms.alcove"),
        ("effects.sticky", "effects.tacky"),
        ("quests.honey", "quests.mead"),
    ];
    let kept = "@expect Ada inventory=jar effects=sticky\n@expect Bob room=den:alcove\nAda> quests\nAda< bees\nBob> look\nBob< a pot\nBob!< (2)";
    let mut live = scene();
    let mut stopped = scene();
    reload(&mut live, den(renames, &changes), &format!("Bob!< somewhere safe\n{kept}"));
    stopped.stage.restart(den(renames, &changes)).unwrap();
    for script in [&mut live, &mut stopped] {
        play(script, &format!("{kept}\nBob> get pot\n@restart\nBob> look\nBob!< a pot"));
    }
}

#[test]
fn a_script_that_does_not_load_changes_nothing() {
    let mut script = scene();
    let broken = [
        ("pack.toml", "name = 'broken'"),
        ("a.toml", "[spells.oops]\nlevel = 1\ncost = 1\nscript = 'oops'"),
        ("oops.luau", "error('no')"),
    ];
    assert_eq!(
        script.stage.reload(load(&[PackSource::new("broken", &broken)])),
        Err("broken/oops.luau:1: error: no".into())
    );
    play(&mut script, "@expect Ada room=den:den inventory=jar\nAda> check me\nAda!< went wrong");
}

#[test]
fn every_spell_passes_its_test_with_a_reload_after_each_wait() {
    let mages = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "mages").unwrap();
    let mut reloads = 0;
    for (_, file, source) in
        mages.files_like("tests/", ".play").filter(|(_, file, _)| !file.ends_with(".de.play"))
    {
        let mut script = Script::new(bundled(), 1).unwrap();
        for line in source.lines() {
            script.step(line, &mut |_| {}).unwrap_or_else(|failure| panic!("{file}: {failure:?}"));
            if line.starts_with("@wait") {
                script.stage.reload(bundled()).unwrap();
                reloads += 1;
            }
        }
        script.finish().unwrap();
    }
    assert!(reloads > 0, "the pack was read without its plays");
}

#[test]
fn a_renamed_room_keeps_its_number_for_mappers() {
    let room_info = |content| {
        let mut script = Script::new(content, 1).expect("it loads");
        play(&mut script, "@player Ada room=den:den");
        let world = &mut script.stage.world;
        let abilities = Abilities { gmcp: Some(Modules::named(["room"])), ..Abilities::default() };
        world.apply(Input::SetAbilities(world.session_of("Ada").expect("she plays"), abilities));
        world.take_frames().pop().expect("a frame").1.messages
    };
    let before = room_info(den("", &[]));
    let renaming = [("rooms.nook", "rooms.alcove"), ("\"nook\"", "\"alcove\"")];
    assert_eq!(room_info(den("renamed.nook = 'alcove'", &renaming)), before);
    assert_ne!(room_info(den("", &renaming)), before);
}
