//! When the prompt is printed, and that it is never out of date.

use magesoul_protocol::Abilities;
use magesoul_world::Input;
use magesoul_world::play::Script;

use crate::support::{bundled, play};

#[test]
fn a_fight_of_many_has_one_prompt_a_round_and_one_at_its_end() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@room lab\n@player Ada level=30 stats=30 room=lab");
    for name in ["rat", "bat", "cat", "gnat"] {
        play(&mut script, &format!("@monster {name} level=1 hp=5000 room=lab\nAda> kill {name}"));
    }
    let world = &mut script.stage.world;
    let end = world.real_time() + 20_000;
    let mut frames = Vec::new();
    while let Some(due) = world.next_deadline().filter(|&due| due <= end) {
        world.apply(Input::Time(due));
        frames.extend(world.take_frames().into_iter().map(|(_, frame)| frame));
    }
    let prompts = frames.iter().filter(|frame| frame.prompt.is_some()).count();
    assert!(frames.len() >= 45 && (10..=14).contains(&prompts), "{prompts} in {}", frames.len());

    play(&mut script, "@slay Ada rat\n@slay Ada bat\n@slay Ada cat\n@set gnat hp=30");
    let world = &mut script.stage.world;
    let last = std::iter::from_fn(|| {
        world.apply(Input::Time(world.next_deadline()?));
        Some(world.take_frames())
    })
    .take(100)
    .flatten()
    .find(|(_, frame)| frame.text.as_str().contains("dies"));
    assert!(last.expect("the gnat dies").1.prompt.is_some());
}

fn prompt_after(script: &mut Script, line: &str) -> String {
    let world = &mut script.stage.world;
    let session = world.session_of("ada").unwrap();
    world.apply(Input::Line(session, line.into()));
    let (_, answer) = world.take_frames().into_iter().find(|(_, frame)| frame.ready).unwrap();
    answer.prompt.unwrap().text.as_str().to_owned()
}

#[test]
fn a_prompt_that_has_stood_still_shows_each_change() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@room lab\n@player Ada level=10 stats=10 coins=50 room=lab\n@set Ada hp=20");
    assert_eq!(prompt_after(&mut script, "prompt %h %c%f>"), "20 50> ");
    assert_eq!(prompt_after(&mut script, "time"), "20 50> ");
    assert_eq!(prompt_after(&mut script, "drop 8 coins"), "20 42> ");
    play(&mut script, "@set Ada hp=21");
    assert_eq!(prompt_after(&mut script, "time"), "21 42> ");

    assert_eq!(prompt_after(&mut script, "prompt %f>"), "> ");
    play(&mut script, "@monster rat level=1 hp=5000 room=lab");
    let at_first = prompt_after(&mut script, "kill rat");
    play(&mut script, "@set rat hp=100");
    let later = prompt_after(&mut script, "time");
    assert!(at_first.contains("foe") && later.contains("foe") && later != at_first, "{at_first}, {later}");
    play(&mut script, "@slay Ada rat");
    assert_eq!(prompt_after(&mut script, "time"), "> ");
}

#[test]
fn a_client_that_says_late_that_it_is_a_screen_reader_gets_the_bare_prompt() {
    let mut script = Script::new(bundled(), 1).unwrap();
    play(&mut script, "@player Ada");
    assert_ne!(prompt_after(&mut script, "time"), "> ");
    let world = &mut script.stage.world;
    let session = world.session_of("ada").unwrap();
    world.apply(Input::SetAbilities(session, Abilities { screen_reader: true, ..Abilities::default() }));
    world.take_transaction();
    assert_eq!(prompt_after(&mut script, "time"), "> ");
}
