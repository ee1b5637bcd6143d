//! Whatever two players type, nothing panics, no script fails, and the world stays whole.
#![no_main]

use std::path::Path;
use std::sync::{Arc, LazyLock};

use magesoul_content::{Content, PackSource};
use magesoul_world::play::Stage;

static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let mut packs = PackSource::bundled_on_disk();
    packs.retain(|pack| [magesoul_content::ENGINE_PACK, "base", "town"].contains(&pack.label.as_str()));
    packs.push(
        PackSource::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/packs/market"))
            .expect("it is there"),
    );
    Arc::new(magesoul_content::load(&packs).content.expect("they load"))
});

libfuzzer_sys::fuzz_target!(|typed: &str| {
    let mut stage = Stage::new(CONTENT.clone(), 1).expect("it is built");
    for scene in [
        "player Ada level=20 stats=20 coins=999",
        "player Bob level=9",
        "monster rat",
        "spawn purse Ada",
        "spawn gem Bob",
    ] {
        stage.direct(scene).expect("it is set");
    }
    for (line, name) in typed.split('\n').zip(["Ada", "Ada", "Bob"].iter().cycle()) {
        _ = stage.send(name, &line.replace(magesoul_protocol::text::is_unsafe, ""));
        stage.wait(1000);
    }
    assert_eq!((stage.world.broken_invariants(), stage.reports), (vec![], vec![]));
});
