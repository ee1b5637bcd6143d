//! The town does not send anyone to a pack that the host has switched off.

use std::sync::Arc;

use magesoul_content::{Content, PackSource};
use magesoul_world::play::Stage;

use crate::support::load;

/// Each pack that may be off, and the words that speak of it.
const NAMES: [(&str, &[&str]); 28] = [
    ("barrows", &["barrows"]),
    ("bounties", &["bounties", "nuisances"]),
    ("canal", &["canal"]),
    ("clerics", &["clerics"]),
    ("comforts", &["featherbed", "enchanter"]),
    ("fair", &["goose fair"]),
    ("foundry", &["foundry"]),
    ("glasshouse", &["glasshouse", "acres of glass"]),
    ("heath", &["heath"]),
    ("hulks", &["hulks"]),
    ("playhouse", &["playhouse"]),
    ("rooftops", &["rooftops"]),
    ("undercroft", &["undercroft"]),
    ("warriors", &["warriors"]),
    ("drains", &["drains"]),
    ("longnight", &["night watch,"]),
    ("mages", &["mages"]),
    ("meadows", &["meadow", "millbrook"]),
    ("menace", &["mazes", "ruins"]),
    ("mines", &["mines"]),
    ("orrery", &["orrery", "ferry"]),
    ("phantasia", &["phantasia", "stone arch"]),
    ("saltmarsh", &["saltmarsh"]),
    ("society", &["commoners"]),
    ("summit", &["summit"]),
    ("summoners", &["summoners", "abhassara"]),
    ("thornwood", &["thornwood"]),
    ("wavestorm", &["wavestorm", "glassworks"]),
];

fn town_with(packs: &[&str]) -> Arc<Content> {
    let manifest = format!("name = 'mine'\nstandalone = true\ndepends = {:?}", [&["town"], packs].concat());
    load(&[PackSource::new("mine", &[("pack.toml", &manifest)])])
}

/// All that a player of this level is shown who reads everything in town and asks everyone about everything.
fn all_that_the_town_says(content: &Arc<Content>, level: u32) -> String {
    let mut stage = Stage::new(content.clone(), 1).unwrap();
    let town = content.pack_named("town");
    stage.direct(&format!("player Ada level={level} stats=4")).unwrap();
    let mut lines = vec!["quests".to_owned(), "areas".into()];
    lines
        .extend(content.help.keys().filter_map(|page| Some(format!("help {}", page.strip_prefix("town:")?))));
    for (id, room) in content.rooms.iter().filter(|&(id, _)| Some(content.rooms.pack(id)) == town) {
        stage.direct(&format!("set Ada room={}", content.rooms.name(id))).unwrap();
        lines.extend(["look", "games", "read 1", "read 2", "read 3"].map(String::from));
        lines.extend(room.details.keys().filter_map(|words| Some(format!("look {}", words.iter().next()?))));
        for monster in room.monsters.iter().map(|&monster| &content.monsters[monster]) {
            let noun = monster.name.noun();
            lines.extend([format!("talk {noun}"), format!("ask {noun} about nothing")]);
            let words = monster.topics.iter().flat_map(|topic| topic.words.iter());
            lines.extend(words.map(|word| format!("ask {noun} about {word}")));
        }
        lines.drain(..).for_each(|line| _ = stage.send("Ada", &line).unwrap());
    }
    stage.take_transcript().into_iter().map(|(_, text)| text.to_lowercase()).collect()
}

#[test]
fn the_town_names_just_the_packs_that_are_on() {
    let others: Vec<_> = NAMES.iter().map(|&(pack, _)| pack).filter(|&pack| pack != "summoners").collect();
    let halves = [0, 1].map(|first| Vec::from_iter(others.iter().copied().skip(first).step_by(2)));
    for packs in [&[][..], &halves[0], &halves[1], &["summoners"]] {
        let content = town_with(packs);
        let said: String = [1, 9, 17, 24].map(|level| all_that_the_town_says(&content, level)).concat();
        for (pack, words) in NAMES {
            let naming = said.lines().find(|line| words.iter().any(|word| line.contains(word)));
            assert_eq!(
                naming.is_some(),
                content.pack_named(pack).is_some(),
                "{pack} with {packs:?}: {naming:?}"
            );
        }
        assert!(!said.contains("{if") && !said.contains("{end"));
    }
}

#[test]
fn the_lessons_end_with_advice_about_the_town_alone() {
    let town = PackSource::bundled_on_disk().into_iter().find(|pack| pack.label == "town").unwrap();
    let lessons = town.files["tests/first_light.play"].split("Ada> advance").next().unwrap().to_owned();
    let mut script = magesoul_world::play::Script::new(town_with(&[]), 1).unwrap();
    crate::support::play(&mut script, &lessons);
    let advice = script.stage.send("Ada", "advance").unwrap();
    assert!(advice.contains("smithy") && advice.contains("back alleys"), "{advice}");
    assert!(["Mag", "meadows", "games"].iter().all(|word| !advice.contains(word)), "{advice}");
}

#[test]
fn bundled_text_depends_only_on_packs_that_exist() {
    let packs = PackSource::bundled_on_disk();
    for text in packs
        .iter()
        .flat_map(|pack| &pack.files)
        .filter(|(path, _)| path.ends_with(".toml") || path.ends_with(".txt"))
        .map(|it| it.1)
    {
        let in_tags =
            text.split("{if ").skip(1).flat_map(|rest| rest.split('}').next().unwrap().split(" or "));
        let in_conditions = text.split(" pack = \"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for name in in_tags.chain(in_conditions) {
            assert!(packs.iter().any(|pack| pack.label == name), "{name}");
        }
    }
}
