//! The runner of play scripts, and what the bundled plays must cover.

use magesoul_content::PackSource;
use magesoul_world::play;

use crate::support::bundled;

#[test]
fn every_guild_spell_has_a_script_and_a_help_page() {
    let content = bundled();
    let packs = PackSource::bundled_on_disk();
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
        let mut lines = Vec::new();
        let source =
            "@room lab\n@player Ada level=9 stats=9 room=lab\n@monster rat level=5\nAda> kill rat\n@wait 1m";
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

#[test]
fn a_test_that_expects_nothing_is_refused() {
    for source in ["", "# Ada< hello", "@player Ada\nAda> say Ada< hello\n@show Ada"] {
        let failure = play::test(bundled(), source).unwrap_err();
        assert!(failure.message.contains("expects nothing"), "{}", failure.message);
    }
    for check in ["Ada< hi", "Ada!< bye", "@expect Ada level=1"] {
        play::test(bundled(), &format!("@player Ada\nAda> say hi\n{check}")).unwrap();
    }
    assert!(play::test(bundled(), "@player Ada\n@expect Ada").is_err());
}
