//! Tables and maps in a narrow window.

use magesoul_world::play::Script;

use crate::support::{bundled, play};

fn narrow_window(width: usize, lines: &str) -> Script {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, &format!("{lines}\nAda> width {width}"));
    script
}

#[test]
fn only_a_spell_begins_a_line_of_the_spell_list() {
    let mut script = narrow_window(40, "@player Ada level=20 guild=mages");
    let seen = script.stage.send("Ada", "spells").unwrap();
    assert!(seen.lines().all(|line| line.len() <= 40), "{seen}");
    let (summaries, spells): (Vec<_>, Vec<_>) = seen.lines().skip(1).partition(|line| line.starts_with(' '));
    assert!(spells.len() > 10 && summaries.len() >= spells.len(), "{seen}");
    assert!(spells.iter().all(|line| line.ends_with('%')), "{seen}");
}

#[test]
fn the_map_reaches_no_further_than_the_window() {
    let mut script = narrow_window(20, "@player Ada room=town:square\nAda> 3e;6w;3e");
    let seen = script.stage.send("Ada", "map").unwrap();
    let picture: Vec<_> = seen.lines().take_while(|line| !line.contains("you")).collect();
    assert!(picture.iter().any(|line| line.contains("-@-")), "{seen}");
    assert!(picture.iter().all(|line| line.len() <= 20), "{seen}");
}
