//! The Mazes of Menace, in what its play scripts cannot say.

mod bots;
mod crowd;
mod levels;
mod typing;

use magesoul_world::play::Stage;

use crate::support::bundled;

/// A game in which Ada, an admin, has just begun a run.
fn valkyrie(seed: u64) -> Stage {
    let mut stage = Stage::new(bundled(), seed).unwrap();
    begin_run(&mut stage, "Ada");
    stage
}

fn begin_run(stage: &mut Stage, name: &str) {
    stage.direct(&format!("player {name} room=menace:camp rights=admin")).unwrap();
    send(stage, name, "valkyrie");
}

/// Fails if any script does.
fn send(stage: &mut Stage, name: &str, line: &str) -> String {
    let seen = stage.send(name, line).unwrap().to_owned();
    stage.take_transcript();
    assert_eq!(stage.reports, [""; 0], "{name}> {line:.80}\n{seen}");
    seen
}
