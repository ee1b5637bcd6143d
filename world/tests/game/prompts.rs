//! When the prompt is printed.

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
