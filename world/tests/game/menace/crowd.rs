//! The memory that many adventurers take.

use magesoul_world::play::Stage;

use super::{begin_run, send};
use crate::support::bundled;

/// A pack may hold 256 KiB for each player, and its garbage may be as large as what it holds.
const MOST_EACH: usize = 100 << 10;

fn names(count: usize) -> Vec<String> {
    let letter = |number: usize| char::from(b'a' + (number % 26) as u8);
    (0..count).map(|it| format!("Hero{}{}{}", letter(it / 676), letter(it / 26), letter(it))).collect()
}

/// Returns how many bytes of script memory each of them adds.
fn descend(stage: &mut Stage, names: &[String], levels: usize) -> usize {
    let before = stage.script_memory("menace").unwrap();
    for name in names {
        begin_run(stage, name);
        send(stage, name, "stage health 9999");
        for depth in 2..=levels {
            send(stage, name, &format!("stage level {depth}"));
        }
        send(stage, name, "search");
    }
    stage.script_memory("menace").unwrap().saturating_sub(before) / names.len()
}

#[test]
fn an_adventurer_holds_one_level_however_many_they_have_seen() {
    let mut stage = Stage::new(bundled(), 1).unwrap();
    let names = names(33);
    let (first, names) = names.split_at(3);
    // The first adventurers fill what is made once and shared.
    descend(&mut stage, first, 8);
    first.iter().for_each(|name| _ = send(&mut stage, name, "leave"));
    let empty = stage.script_memory("menace").unwrap();
    let fresh = descend(&mut stage, &names[..15], 1);
    let deep = descend(&mut stage, &names[15..], 8);
    println!("{fresh} bytes for a fresh run, and {deep} after eight levels");
    assert!(deep < MOST_EACH && deep < 2 * fresh, "{fresh} and {deep}");

    for name in names {
        send(&mut stage, name, "leave");
    }
    let left_behind = stage.script_memory("menace").unwrap().saturating_sub(empty) / names.len();
    assert!(left_behind < fresh / 5, "{left_behind} bytes for each who has gone back to town");
}

#[test]
#[ignore = "a slow proof, to run after changing this game"]
fn two_thousand_adventurers_each_see_five_levels() {
    let mut stage = Stage::new(bundled(), 1).unwrap();
    let names = names(2000);
    let each = descend(&mut stage, &names, 5);
    println!("{each} bytes each");
    assert!(each < MOST_EACH);
    for name in &names {
        assert!(send(&mut stage, name, "score").contains("Depth "), "{name}");
    }
}
