//! A restart changes nothing in the game. `tests/plays.rs` also restarts between the lines of every play.

use magesoul_world::play::Script;

use crate::support::{figure, play, with_yard};

const YARD: &str = r#"
[rooms.yard]
name = "The yard"
text = "It is bare."
reset = "10m"
monsters = ["ogre"]
items = ["gem"]
script = "yard"
exits.north = { to = "shed", back = "south", door = "gate" }
exits.out = { to = "town:inn_yard", back = "trial" }

[rooms.shed]
name = "The shed"
text = "It is dark."

[doors.gate]
name = "the gate"
closed = true

[items.gem]
name = "a gem"
text = "It shines."

[monsters.ogre]
name = "an ogre"
text = "It is big."
level = 1
hp = 5000
"#;

const SCRIPT: &str = r#"
on.verb("mark", function(event)
    event.self:set("mark", event.text)
end)
on.verb("peek", function(event)
    event.who:tell(`Marked {event.self:get("mark", "nothing")}.`)
end)
"#;

fn in_the_yard() -> Script {
    let mut script = with_yard(&[("yard.toml", YARD), ("yard.luau", SCRIPT)]);
    play(
        &mut script,
        "@player Ada level=20 stats=20 room=yard:yard\n@player Bob level=20 stats=20 room=yard:yard",
    );
    script
}

/// Nobody logs in again.
fn stop_and_start(script: &mut Script) {
    script.stage.save_everything();
    let content = script.stage.world.content().clone();
    *script = Script::on(magesoul_world::play::Stage::with_store(content, 2, script.stage.store()).unwrap());
}

#[test]
fn treasure_doors_wounds_and_groups_are_as_they_were() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> get gem;open gate;group bob\nBob> group accept\n@set ogre hp=77\n@wait 9m");
    stop_and_start(&mut script);
    play(
        &mut script,
        "@connect Ada\nAda< Welcome back\nAda!< a gem\nAda!< (closed)\n@expect ogre hp>=77 hp<5000",
    );
    play(&mut script, "@connect Bob\nBob> group\nBob< Ada (leader)");
    play(&mut script, "@wait 50s\nAda> look\nAda!< a gem\n@wait 11m\nAda> look\nAda< a gem\nAda< (closed)");
}

#[test]
fn a_fight_waits_for_its_player_and_then_goes_on() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> kill ogre\n@wait 10s");
    let wounds = |script: &Script| ["Ada", "ogre"].map(|who| figure(&script.stage, who, "hp"));
    let before = wounds(&script);
    stop_and_start(&mut script);
    play(&mut script, "@wait 100s");
    assert_eq!(wounds(&script), before);
    play(&mut script, "@connect Ada\n@expect Ada fighting=ogre\n@wait 20s");
    assert!(wounds(&script)[1] < before[1]);
}

#[test]
fn those_who_do_not_come_back_leave_the_world() {
    let mut script = in_the_yard();
    play(&mut script, "Ada> kill ogre");
    stop_and_start(&mut script);
    play(&mut script, "@wait 1h");
    assert_eq!(script.stage.world.player_count(), 0);
    play(&mut script, "@connect Ada\n@expect Ada room=yard:yard fighting=");
    script.finish().unwrap();
}

#[test]
fn a_crash_refills_nothing() {
    let mut script = in_the_yard();
    play(
        &mut script,
        "Ada> get gem\n@slay Ada ogre\n@restart\nAda> look\nAda!< a gem\nAda!< An ogre\n@expect Ada inventory=gem",
    );
}

#[test]
fn an_admin_can_put_a_room_back_as_it_was_built() {
    let mut script = in_the_yard();
    play(
        &mut script,
        "Ada> get gem;open gate;mark here\n@set ogre hp=77\n@spawn town:torch Ada\nAda> drop torch",
    );
    play(
        &mut script,
        "Bob> reset room\nBob!< You reset\n@set Ada rights=admin\nAda> reset room\nAda< You reset 1 room.",
    );
    play(
        &mut script,
        "Ada> look\nAda< a gem\nAda< (closed)\nAda< torch\n@expect ogre hp=5000\nAda> peek\nAda< Marked here.",
    );
    play(&mut script, "Ada> reset area data\nAda< You reset 2 rooms.\nAda> peek\nAda< Marked nothing.");
}

#[test]
fn one_change_writes_a_few_records_however_full_the_room() {
    let mut script = in_the_yard();
    for _ in 0..300 {
        play(&mut script, "@spawn yard:gem Ada\nAda> drop gem");
    }
    let world = &mut script.stage.world;
    let session = world.session_of("Ada").unwrap();
    world.apply(magesoul_world::Input::Line(session, "look".into()));
    assert!(world.take_transaction().is_none());
    world.apply(magesoul_world::Input::Line(session, "get gem".into()));
    let changes = world.take_transaction().unwrap().changes;
    assert!(changes.len() <= 5, "{:?}", changes.keys());
}

#[test]
fn the_mail_of_someone_who_is_away_stays_on_disk() {
    let mut script = Script::new(crate::support::load(&[crate::support::proving_ground()]), 1).unwrap();
    play(
        &mut script,
        "@player Ada room=proving_ground:office\n@player Bob room=proving_ground:office\nBob> quit",
    );
    for subject in ["Turnips", "Leeks"] {
        play(
            &mut script,
            &format!("Ada> mail bob {subject}\nAda> They are ready.\nAda> .\nAda< It is sent."),
        );
        assert!(!script.stage.world.letters.contains_key("mail/bob"));
    }
    play(&mut script, "@connect Bob\nBob< 2 unread letters\nBob> quit");
    assert!(!script.stage.world.letters.contains_key("mail/bob"));
}
