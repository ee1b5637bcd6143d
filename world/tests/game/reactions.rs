//! Whom a reaction reaches, and what its conditions can ask.

use crate::support::{play, play_with_restarts, with_yard};

const SHORE: &str = r#"
[rooms.shore]
name = "The shore"
text = "It is wet."
isolated = true
remarks = [{ when = { flagged = "lit" }, text = "A beam sweeps it." }]
exits.north = { to = "causeway", back = "south" }
exits.east = { to = "bay", back = "west" }
monsters = ["officer"]
items = ["boat"]
actions = [
    { verbs = "signal", flag = "lit", affects = "area", tell = "{name} has lit the lamp." },
    { verbs = "crow", affects = "everyone", tell = "{name} crows." },
]

[rooms.causeway]
name = "The causeway"
text = "It is narrow."
on_hour = [{ when = { hours = [12, 13] }, affects = "players", tell = "The tide takes you.", move_to = "shore" }]

[rooms.bay]
name = "The bay"
text = "It is deep."
tags = ["water"]
before_enter = [{ when = { not = [{ room = "boat" }] }, tell = "You cannot swim." }]

[rooms.boat]
name = "In the boat"
text = "It leaks."
script = "base:behaviours/vehicle"
tune = { body = "boat", verb = "row", ground = "water" }

[items]
boat = { name = "a boat", text = "Small.", fixed = true, actions = [{ verbs = "board", move_to = "boat" }] }
keg = { name = "a keg", text = "Full.", tags = ["contraband"] }
sack = { name = "a sack", text = "Big.", container = { capacity = 20 } }

[monsters.officer]
name = "an officer"
text = "Keen."
level = 1
on_drop = [{ tag = "contraband", say = "I saw that." }]
on_say = [{ when = { has_tagged = "contraband" }, say = "I smell brandy." }]

[monsters.hag]
name = "a hag"
text = "Green."
level = 30
wc = 0

[[monsters.hag.attacks]]
once = "wave"
windup = { time = "6s", text = "The sea draws back.", verbs = "brace", breaks_at = 200 }
affects = "foes"
damage = 50
resist = "pure"
text = "The wave crashes on {target}!"
"#;

const PLAYERS: &str =
    "@player Ada level=20 stats=20 room=yard:shore\n@player Bo level=20 stats=20 room=yard:shore";

fn play_on_shore(lines: &str) {
    play_with_restarts(&[("shore.toml", SHORE)], &format!("{PLAYERS}\n{lines}"));
}

#[test]
fn the_hour_moves_and_tells_everyone_in_the_room() {
    play_on_shore(
        "Ada> north\nBo> north
        @hour 12
        Ada< The tide takes you.\nBo< The tide takes you.
        @expect Ada room=yard:shore\n@expect Bo room=yard:shore",
    );
}

#[test]
fn news_reaches_an_area_or_everyone() {
    play_on_shore(
        "@player Cy\nBo> north
        Ada> signal\nBo< Ada has lit the lamp.\nCy!< has lit
        Ada> crow\nCy< Ada crows.",
    );
}

#[test]
fn a_remark_is_shown_while_its_condition_holds() {
    play_on_shore("Ada> look\nAda!< beam\nBo> signal\nAda> look\nAda< It is wet. A beam sweeps it.");
}

#[test]
fn a_tag_stands_for_many_items() {
    play_on_shore(
        "@spawn keg Ada\n@spawn sack Ada
        Ada> drop sack;get sack\nAda!< I saw that.
        Ada> drop keg;say hello\nAda< I saw that.\nAda!< brandy
        Ada> get keg;put keg in sack;say hello\nAda< I smell brandy.",
    );
}

#[test]
fn a_boat_goes_where_feet_cannot_and_no_further() {
    play_on_shore(
        "Ada> east\nAda< You cannot swim.
        Ada> board\nBo> board
        Ada> row north\nAda< It will not go in there.
        Ada> row east\nBo< The bay",
    );
}

const WAVE: &str = "@spawn hag Ada\nAda> kill hag\nBo> kill hag\n@wait 3s\nAda< The sea draws back.";

#[test]
fn an_attack_on_several_names_only_those_whom_it_hits() {
    play_on_shore(&format!(
        "{WAVE}\nAda> brace\n@wait 6s
        Ada< The wave crashes on Bo!\nAda!< crashes on you\nBo< The wave crashes on you!"
    ));
}

#[test]
fn a_crash_does_not_lose_the_answer_to_an_attack() {
    let lines = format!(
        "{PLAYERS}\n{WAVE}\nAda> brace\n@restart\n@wait 7s\nAda< crashes on Bo\nAda!< crashes on you"
    );
    play(&mut with_yard(&[("shore.toml", SHORE)]), &lines);
}

#[test]
fn holding_a_monster_spoils_its_attack() {
    play_on_shore(&format!(
        "{WAVE}\n@set Ada rights=admin\nAda> eval me:find('hag'):give_effect('held', {{ seconds = 2 }})
        @wait 7s\nAda< comes to nothing\nAda!< crashes"
    ));
}
