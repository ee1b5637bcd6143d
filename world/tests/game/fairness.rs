//! Neither a pack's timers nor a player's line can take all of the world's time.

use magesoul_content::PackSource;
use magesoul_world::Input;
use magesoul_world::play::{Script, Stage};

use crate::support::{load, play};

const LAB: &str = "
[rooms.lab]
name = 'Lab'
text = 'Bare.'
isolated = true
exits.north = { to = 'lab' }

[monsters.slime]
name = 'a slime'
text = 'Wet.'
level = 1
script = 'slime'

[items.bead]
name = 'a bead'
text = 'Round.'
weight = 0
";

/// Ada the admin, in a room whose slimes have this script.
fn lab(slime: &str) -> Script {
    let files = [("pack.toml", "name = 'trial'"), ("lab.toml", LAB), ("slime.luau", slime)];
    let mut script = Script::new(load(&[PackSource::new("trial", &files)]), 1).expect("it loads");
    play(&mut script, "@player Ada room=trial:lab rights=admin");
    script
}

fn eval(stage: &mut Stage, source: &str) -> i64 {
    let seen = stage.send("Ada", &format!("eval {source}")).unwrap();
    seen.trim().parse().unwrap_or_else(|_| panic!("{seen}"))
}

fn add_onlookers(script: &mut Script, count: u8) {
    for number in 0..count {
        let name: String = [b'G', b'a' + number / 26, b'a' + number % 26].map(char::from).iter().collect();
        play(script, &format!("@player {name} room=trial:lab"));
    }
}

/// Types a line, and gives what each of its turns was charged.
fn charges(stage: &mut Stage, line: &str) -> Vec<u32> {
    let session = stage.world.session_of("Ada").unwrap();
    stage.world.apply(Input::Line(session, line.to_string()));
    let mut charges = Vec::new();
    loop {
        let (_, answer) = stage.world.take_frames().into_iter().find(|(to, _)| *to == session).unwrap();
        charges.push(answer.commands);
        if !answer.unfinished {
            return charges;
        }
        stage.world.apply(Input::GoOn(session));
    }
}

const HEAVY: &str = "for _ = 1, 90000 do end game.set('runs', game.get('runs', 0) + 1)";

#[test]
fn a_packs_timers_and_scenes_get_only_their_share() {
    let on_a_timer = format!(
        "on.spawn(function(event) event.self:after(0.1, 'work') end)
         on.timer('work', function(event) event.self:after(0.1, 'work') {HEAVY} end)"
    );
    let in_a_scene = format!("on.spawn(function() while true do wait(0.1) {HEAVY} end end)");
    for slime in [on_a_timer, in_a_scene] {
        let mut stage = lab(&slime).stage;
        stage.send("Ada", "eval for _ = 1, 100 do here:spawn('slime') end").unwrap();
        stage.direct("set Ada hp=1").unwrap();
        stage.wait(6000);

        // They ask for 6,000 runs of over 2 ms each, and half of the time allows fewer than 1,500.
        let runs = eval(&mut stage, "game.get('runs')");
        assert!((1000..1500).contains(&runs), "{runs}");
        assert_eq!(stage.show("Ada").unwrap()["hp"], 2, "her own heartbeats were on time");
        assert!(stage.reports[0].contains("`scripts stop trial`"), "{:?}", stage.reports);
        assert!(stage.send("Ada", "scripts").unwrap().contains("had its share of time"));
        assert_eq!(stage.world.broken_invariants(), [""; 0]);

        assert!(stage.send("Ada", "scripts stop trial").unwrap().contains("100 in all"));
        stage.wait(6000);
        assert_eq!(eval(&mut stage, "game.get('runs')"), runs);
        assert!(stage.send("Ada", "purge all slime").unwrap().contains("You unmake the slime. (100)"));
    }
}

#[test]
fn overdue_timers_give_way_and_do_not_compound() {
    let slime = format!("on.spawn(function() while true do wait(0.1) {HEAVY} end end)");
    let mut stage = lab(&slime).stage;
    stage.send("Ada", "eval for _ = 1, 20 do here:spawn('slime') end").unwrap();
    let much_later = stage.now() + 60_000;
    stage.world.apply(Input::Time(much_later));
    assert!(eval(&mut stage, "game.get('runs')") < 5);
    stage.wait(0);
    assert!((20..25).contains(&eval(&mut stage, "game.get('runs')")));
}

#[test]
fn faults_are_reported_at_a_bounded_rate() {
    for (words, most_a_minute) in [("'oops'", 3), ("`oops {game.now()}`", 20)] {
        let mut stage = lab(&format!(
            "on.spawn(function(event) event.self:after(0.1, 'tick') end)
             on.timer('tick', function(event) event.self:after(0.1, 'tick') event.self:after(0, 'fail') end)
             on.timer('fail', function(event) error({words}) end)"
        ))
        .stage;
        stage.send("Ada", "clone slime").unwrap();
        stage.wait(60_100);
        assert_eq!(stage.reports.len(), most_a_minute);
        assert_eq!(stage.seen("Ada").matches("oops").count(), most_a_minute);
        stage.wait(100);
        let left_out = format!("({} more of this pack's faults were left out)", 600 - most_a_minute);
        assert!(stage.reports[most_a_minute].ends_with(&left_out), "{}", stage.reports[most_a_minute]);
    }
}

#[test]
fn a_long_walk_in_a_crowd_gives_way_and_is_charged() {
    let mut script = lab("");
    assert_eq!(charges(&mut script.stage, "3n;look"), [2]);
    add_onlookers(&mut script, 100);
    let charges = charges(&mut script.stage, "200n;200n;say here");
    assert!(charges.len() > 40 && charges.iter().all(|&charge| charge < 10), "{charges:?}");
    assert!(charges.iter().sum::<u32>() > 200, "{charges:?}");

    play(&mut script, "Gaa> time\nAda> 200n;say there");
    let seen = script.stage.seen("Gaa");
    assert_eq!(seen.matches("Ada leaves north.").count(), 200);
    assert!(seen.ends_with("Ada says: there\n"));
}

#[test]
fn onlookers_get_a_few_lines_however_many_things_are_moved() {
    let mut script = lab("");
    add_onlookers(&mut script, 1);
    play(
        &mut script,
        "Ada> eval for n = 1, 200 do me:create('bead'):rename(`bead {n}`) end\nGaa> time\nAda> drop all",
    );
    assert_eq!(script.stage.seen("Ada").lines().count(), 200);
    assert_eq!(script.stage.seen("Gaa").matches("Ada drops").count(), 10);
    play(&mut script, "Gaa< Ada does the same with 190 more.");
}

#[test]
fn a_question_ends_a_line_in_silence() {
    let mut script = lab("on.verb('poke', function(event) ask(event.who, 'Well?') end)");
    play(
        &mut script,
        "Ada> clone slime\nAda> poke;say one;say two;say three\nAda< Well?\nAda!< You say\nAda!< at most",
    );
}
