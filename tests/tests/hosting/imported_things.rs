//! What the things and people of an imported area do, played on the small worlds in `tests/old_worlds`.

use magesoul_tests::{Game, assert_has};

const WORLDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/old_worlds");

fn imported(source: &str) -> Game {
    let game = Game::bundled();
    std::os::unix::fs::symlink(WORLDS, game.path("worlds")).expect("it is linked");
    game.shell(&format!("import worlds/{source} --out old --name old"))
        .unwrap_or_else(|said| panic!("{said}"));
    game
}

fn play(source: &str, script: &str) {
    let game = imported(source);
    assert_has!(game.shell("check old").expect("it passes"), "errors: 0, warnings: 0");
    game.shell(&format!("play --pack old worlds/{script}.play")).unwrap_or_else(|said| panic!("{said}"));
}

#[test]
fn scrolls_wands_staves_and_potions_cast_their_spells() {
    play("bazaar.are", "magic");
}

#[test]
fn drinks_are_drunk_emptied_and_refilled() {
    play("bazaar.are", "drinks");
}

#[test]
fn shops_keep_their_hours_and_sell_pets() {
    play("bazaar.are", "shops");
}

#[test]
fn monsters_remember_see_the_invisible_and_take_sides() {
    play("borough", "monsters");
}

#[test]
fn stock_numbers_bring_their_procedures() {
    play("borough", "specials");
}

#[test]
fn each_type_of_quest_can_be_finished() {
    play("borough", "quests");
}

#[test]
fn what_does_not_carry_over_is_reported() {
    let report = imported("bazaar.are").read("old/import-report.txt");
    assert_has!(report, "object 103: its spell `fly`");
    assert_has!(report, "mobile 102: for spec_mayor, it makes speeches");
    let report = imported("borough").read("old/import-report.txt");
    assert_has!(report, "quest 3008: its mobile 9999 is not in this import");
    assert_has!(
        report,
        "quest 3000: it cannot be abandoned; it has no time limit; it does not give its 5 quest points"
    );
}
