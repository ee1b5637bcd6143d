//! A random player in every room of an imported world. `OLD_WORLD` names another world to walk than the samples.

use std::fmt::Write;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use walkdir::WalkDir;

const COMMANDS_A_ROOM: usize = 8;
/// `WHO` is a monster of the room, `WHAT` an item of the world, and `WORD` one that some script listens for.
const LINES: [&str; 26] = [
    "north",
    "east",
    "south",
    "west",
    "up",
    "down",
    "open door",
    "get all",
    "drop all",
    "wear all",
    "remove all",
    "say WORD",
    "say WORD",
    "WORD",
    "WORD WHAT",
    "WORD WHO",
    "kill WHO",
    "flee",
    "bow WHO",
    "talk WHO",
    "give WHAT to WHO",
    "give WHAT to WHO",
    "give 100 coins to WHO",
    "use WHAT",
    "eat WHAT",
    "look WHAT",
];

#[derive(Default)]
struct Land {
    /// Each with the monsters that it holds.
    rooms: Vec<(String, Vec<String>)>,
    items: Vec<String>,
    words: Vec<String>,
}

fn read(pack: &std::path::Path) -> Land {
    let mut land = Land { words: vec!["hello".into()], ..Land::default() };
    for entry in WalkDir::new(pack).sort_by_file_name().into_iter().flatten() {
        let text = std::fs::read_to_string(entry.path()).unwrap_or_default();
        let phrases = text.split("phrase = \"").skip(1).chain(text.split("argument = \"").skip(1));
        let words = phrases.filter_map(|rest| rest.split(|c: char| !c.is_alphabetic()).next());
        land.words
            .extend(words.filter(|word| word.len() > 2 && !"quit".starts_with(word)).map(str::to_owned));
        let table: toml::Table = text.parse().unwrap_or_default();
        let section = |name| table.get(name).and_then(toml::Value::as_table).into_iter().flatten();
        land.items.extend(section("items").map(|(id, _)| id.clone()));
        for (id, room) in section("rooms") {
            let monsters = room.get("monsters").and_then(toml::Value::as_array).into_iter().flatten();
            land.rooms.push((id.clone(), monsters.filter_map(|it| Some(it.as_str()?.to_owned())).collect()));
        }
    }
    land
}

/// The last word of an id that is made from a name.
fn noun(id: &str) -> &str {
    id.rsplit('_').find(|word| word.parse::<u64>().is_err()).unwrap_or(id)
}

fn walk(source: &str) {
    let game = super::with_samples();
    game.shell(&format!("import {source} --out old --name old")).unwrap_or_else(|said| panic!("{said}"));
    let land = read(&game.path("old"));
    let rolls = &mut ChaCha8Rng::seed_from_u64(1);
    let mut script = String::from("@player Ada level=20\n");
    for (room, monsters) in &land.rooms {
        let item = land.items.choose(rolls).expect("it has items");
        _ = writeln!(script, "@set Ada room=old:{room} hp=300 coins=500\n@spawn old:{item} Ada");
        for line in LINES.sample(rolls, COMMANDS_A_ROOM) {
            let line = (line.replace("WHO", monsters.choose(rolls).map_or("me", |id| noun(id))))
                .replace("WHAT", noun(item))
                .replace("WORD", land.words.choose(rolls).expect("there is one"));
            _ = writeln!(script, "Ada> {line}\n@wait 2s");
        }
        // A ghost would set nothing off.
        script.push_str("@set Ada room=town:church\nAda> pray\n");
    }
    game.write("walk.play", &script);
    // A play fails at the first script error.
    if let Err(said) = game.shell("play --pack old walk.play") {
        panic!("{source}: {}", &said[said.floor_char_boundary(said.len().saturating_sub(3000))..]);
    }
    println!("{source}: {} commands", land.rooms.len() * COMMANDS_A_ROOM);
}

#[test]
fn a_random_player_meets_no_script_error() {
    match std::env::var("OLD_WORLD") {
        Ok(world) => walk(&world),
        Err(_) => ["tba", "rom-mobprogs", "smaug", "smaug-fuss", "ack"]
            .into_iter()
            .for_each(|world| walk(&format!("samples/{world}"))),
    }
}
