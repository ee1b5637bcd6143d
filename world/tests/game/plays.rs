use magesoul_content::PackSource;
use magesoul_world::play;

use crate::support::{bundled, load, proving_ground};

fn passes(content: &std::sync::Arc<magesoul_content::Content>, packs: &[PackSource]) -> usize {
    let scripts: Vec<_> = packs.iter().flat_map(|pack| pack.files_like("tests/", ".play")).collect();
    let failures: Vec<_> = scripts
        .iter()
        .filter_map(|(_, file, source)| {
            let failure = play::run(content.clone(), 1, source, &mut |_| {}).err()?;
            Some(format!("{file}:{}: {}", failure.line, failure.message))
        })
        .collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
    scripts.len()
}

#[test]
fn every_bundled_script_passes() {
    assert!(passes(&bundled(), &PackSource::bundled()) > 60);
}

#[test]
fn the_base_rules_hold_in_the_proving_ground() {
    let packs = [proving_ground()];
    assert!(passes(&load(&packs), &packs) > 25);
}

#[test]
fn every_guild_spell_has_a_script_and_a_help_page() {
    let (content, packs) = (bundled(), PackSource::bundled());
    let mages = packs.iter().find(|pack| pack.label == "mages").unwrap();
    let spells: Vec<_> =
        content.spells.ids().filter(|&id| content.spells.name(id).starts_with("mages:")).collect();
    assert_eq!(spells.len(), 32);
    for name in spells.into_iter().map(|id| content.spells.bare_name(id)) {
        assert!(mages.files.contains_key(&format!("tests/{name}.play")), "{name}");
        assert!(content.help.contains_key(&format!("mages:{name}")), "{name}");
    }
}

#[test]
fn a_seed_repeats_exactly() {
    let transcript = |seed| {
        let (mut lines, source) = (
            Vec::new(),
            "@room lab\n@player Ada level=9 stats=9 room=lab\n@monster rat level=5\nAda> kill rat\n@wait 1m",
        );
        play::run(bundled(), seed, source, &mut |line| lines.push(line.to_owned())).unwrap();
        lines
    };
    assert_eq!(transcript(5), transcript(5));
    assert_ne!(transcript(5), transcript(6));
}

#[test]
fn a_failed_expectation_gives_its_line_and_what_was_seen() {
    let failure = play::run(bundled(), 1, "@player Ada\n\nAda> say hi\nAda< bye", &mut |_| {}).unwrap_err();
    assert_eq!(failure.line, 4);
    assert!(failure.message.contains("You say: hi"), "{}", failure.message);
}
