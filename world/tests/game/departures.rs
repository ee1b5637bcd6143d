//! A game keeps nothing in its scripts' variables for a player who has gone.

use magesoul_world::Input;
use magesoul_world::play::Stage;

use crate::support::bundled;

/// The least that a table's entry takes.
const BYTES_AN_ENTRY: usize = 32;
const PAIRS: usize = 100;

/// Two new players go through `visit`, as ONE and TWO. One then loses the link, and both leave the game.
fn come_and_go(stage: &mut Stage, visit: &str, pair: usize) {
    let name = |stem: &str| -> String {
        stem.chars().chain([pair / 26, pair % 26].map(|digit| char::from(b'a' + digit as u8))).collect()
    };
    let one = name("Ann");
    let two = name("Bob");
    for line in visit.replace("ONE", &one).replace("TWO", &two).lines().map(str::trim) {
        match line.split_once("> ") {
            Some((who, command)) => _ = stage.send(who, command).unwrap(),
            None => _ = stage.direct(line.trim_start_matches('@')).unwrap(),
        }
    }
    stage.drop_link(&one).unwrap();
    for name in [&one, &two] {
        assert!(stage.world.is_present(name));
        stage.world.apply(Input::Expel { name: name.clone(), farewell: String::new() });
    }
    stage.wait(11_000);
    stage.take_transcript();
}

fn assert_nothing_is_kept(pack: &str, visits: &[&str]) {
    let mut stage = Stage::new(bundled(), 5).unwrap();
    stage.direct("dice 0.5").unwrap();
    stage.direct("room lab").unwrap();
    let mut memory_after = |pairs: std::ops::Range<usize>| {
        pairs.for_each(|pair| come_and_go(&mut stage, visits[pair % visits.len()], pair));
        assert_eq!(stage.reports, [""; 0]);
        stage.script_memory(pack).unwrap()
    };
    // The first visitors fill what is made once and shared.
    let first = 2 * visits.len();
    let (before, after) = (memory_after(0..first), memory_after(first..first + PAIRS));
    let allowance = PAIRS / visits.len() * BYTES_AN_ENTRY;
    assert!(after < before + allowance, "{before} bytes grew to {after}");
}

#[test]
fn wavestorm_forgets_those_who_leave() {
    let heroes = "@player ONE room=wavestorm:prism
        ONE> physical;close;raw;red
        @player TWO room=wavestorm:prism
        TWO> magic;far;raw;blue";
    let resting = "@sheet ONE health=0.1
        @sheet TWO health=0.1
        @set ONE room=wavestorm:meadow
        @set TWO room=wavestorm:meadow";
    let hunting = "ONE> north;hunt
        TWO> north;hunt
        @wait 1s";
    let signed_up = "ONE> teleport ring;team owls
        TWO> teleport ring;team owls";
    let fighting = "ONE> teleport dial;brawl
        TWO> teleport dial;brawl
        @wait 1s";
    for visit in [resting, hunting, signed_up, fighting] {
        assert_nothing_is_kept("wavestorm", &[&format!("{heroes}\n{visit}")]);
    }
}

#[test]
fn phantasia_forgets_those_who_leave() {
    let heroes = "@player ONE room=phantasia:threshold
        ONE> fighter;keep
        @player TWO room=phantasia:threshold
        TWO> elf;keep";
    let duel = "@sheet ONE level=6\n@sheet TWO level=5\nONE> fight";
    assert_nothing_is_kept(
        "phantasia",
        &[&format!("{heroes}\n{duel}"), &format!("{heroes}\nONE> hunt\nTWO> talk Hello")],
    );
}

#[test]
fn the_summoners_forget_those_who_leave() {
    let visit = |one: &str, call: &str, two: &str, other_call: &str| {
        format!(
            "@player ONE level=14 stats=14 guild=summoners {one}=1 room=lab
            @player TWO level=14 stats=14 guild=summoners {two}=1 room=lab
            @monster ogre level=1 hp=1000 wc=0 room=lab
            ONE> {call};order attack ogre
            TWO> {other_call};order attack ogre
            @wait 4s
            @slay TWO ogre"
        )
    };
    assert_nothing_is_kept(
        "summoners",
        &[
            &visit("yesod", "embers", "hod", "hod"),
            &visit("gevurah", "arbiter", "chesed", "hart"),
            &visit("netzach", "skitterlings", "tipheret", "tentacles ogre"),
        ],
    );
}
