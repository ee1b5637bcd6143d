//! The table of sample values in the guild's 1993 document, where every stat equals the level.

use std::sync::{Arc, LazyLock};

use magesoul_content::{Content, PackSource};
use magesoul_world::play::{Script, Stage};

use crate::support::{figure, load, play};

const LEVELS: [i64; 4] = [1, 10, 20, 29];
const CASTS: i64 = 2000;

/// Blows do nothing here, so all damage is the spell's.
static NO_BLOWS: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let files =
        [("pack.toml", "name = 'gentle'\ndepends = ['town']"), ("rules.toml", "[rules.melee]\nblow = 0")];
    load(&[PackSource::new("gentle", &files)])
});

fn mage(level: i64) -> Stage {
    let mut script = Script::new(NO_BLOWS.clone(), level as u64).expect("it loads");
    play(&mut script, &format!("@room lab\n@player Ada level={level} stats={level} guild=mages room=lab"));
    script.stage
}

fn direct(stage: &mut Stage, line: &str) {
    stage.direct(line).expect("it is a directive");
    stage.take_transcript();
}

/// Casts many times, and returns the percentage that fizzled and what `measure` made of the others.
fn sample(stage: &mut Stage, command: &str, mut measure: impl FnMut(&mut Stage) -> i64) -> (f64, Vec<i64>) {
    let mut results = Vec::new();
    for _ in 0..CASTS {
        direct(stage, "set Ada sp=1000");
        if !stage.send("Ada", command).expect("she plays").contains("fizzles") {
            results.push(measure(stage));
        }
    }
    (100.0 - 100.0 * results.len() as f64 / CASTS as f64, results)
}

fn mean(values: &[i64]) -> f64 {
    values.iter().sum::<i64>() as f64 / values.len() as f64
}

#[track_caller]
fn assert_fizzles(label: &str, seen: f64, wanted: f64) {
    let allowed = if wanted == 0.0 || wanted == 100.0 { 0.0 } else { 3.5 };
    assert!((seen - wanted).abs() <= allowed, "{label}: {seen}% fizzled, not {wanted}%");
}

#[test]
fn hit_points_spell_points_and_shield_are_exact() {
    for (level, row) in LEVELS.into_iter().zip([[50, 53, 2], [113, 150, 5], [183, 305, 8], [246, 487, 11]]) {
        let mut stage = mage(level);
        let bare = figure(&stage, "Ada", "ac");
        while stage.send("Ada", "shield").unwrap().contains("fizzles") {
            direct(&mut stage, "set Ada sp=1000");
        }
        let seen = [
            figure(&stage, "Ada", "max_hp"),
            figure(&stage, "Ada", "max_sp"),
            figure(&stage, "Ada", "ac") - bare,
        ];
        assert_eq!(seen, row, "level {level}");
    }
}

fn check_damage(spell: &str, fizzles: [f64; 4], range: impl Fn(i64) -> (i64, i64)) {
    for (level, wanted) in LEVELS.into_iter().zip(fizzles) {
        let mut stage = mage(level);
        let label = format!("{spell} at level {level}");
        direct(&mut stage, "monster dummy level=1 stats=0 wc=0 hp=100000000 room=lab");
        let (fizzled, damage) = sample(&mut stage, &format!("{spell} dummy"), |stage| {
            let before = figure(stage, "dummy", "hp");
            stage.wait(2000);
            before - figure(stage, "dummy", "hp")
        });
        assert_fizzles(&label, fizzled, wanted);
        if wanted < 100.0 {
            let (least, most) = range(level);
            let lowest = *damage.iter().min().expect("one");
            let highest = *damage.iter().max().expect("one");
            // The ends of a sum of two rolls are too rare to be sure of.
            let slack = if spell == "colorspray" { level / 10 } else { 0 };
            assert!((least..=least + slack).contains(&lowest), "{label}: least {lowest}");
            assert!((most - slack..=most).contains(&highest), "{label}: most {highest}");
            let average = (least + most) as f64 / 2.0;
            assert!((mean(&damage) - average).abs() <= average * 0.04, "{label}: mean {}", mean(&damage));
        }
    }
}

#[test]
fn colorspray() {
    check_damage("colorspray", [20.0, 0.0, 0.0, 0.0], |level| (2, 2 * level));
}

#[test]
fn missile() {
    check_damage("missile", [100.0, 0.0, 0.0, 0.0], |_| (15, 34));
}

#[test]
fn fireball() {
    check_damage("fireball", [100.0, 20.0, 0.0, 0.0], |_| (10, 29));
}

#[test]
fn blast() {
    check_damage("blast", [100.0, 70.0, 20.0, 0.0], |_| (30, 69));
}

#[test]
fn crush() {
    check_damage("crush", [100.0, 70.0, 20.0, 0.0], |_| (50, 99));
}

/// In heartbeats. The document rounds loosely, so these are its formula's averages.
#[test]
fn hold() {
    for (level, on_player, on_monster) in [(10, 10.0, 21.0), (20, 9.0, 20.0), (29, 9.0, 19.0)] {
        for (kind, wanted) in [("player", on_player), ("monster", on_monster)] {
            let mut stage = mage(level);
            direct(&mut stage, &format!("{kind} Bob level={level} stats={level} room=lab"));
            let (fizzled, beats) = sample(&mut stage, "hold bob", |stage| {
                let mut beats = 0;
                while stage.show("Bob").unwrap()["effects"][0] == "hold" {
                    stage.wait(4000);
                    beats += 2;
                }
                beats
            });
            assert_fizzles("hold", fizzled, 0.0);
            assert!((mean(&beats) - wanted).abs() < 0.9, "{kind} of level {level}: {}", mean(&beats));
        }
    }
    let mut stage = mage(1);
    direct(&mut stage, "monster Bob level=1 room=lab");
    assert_fizzles("hold at level 1", sample(&mut stage, "hold bob", |_| 0).0, 100.0);
}
