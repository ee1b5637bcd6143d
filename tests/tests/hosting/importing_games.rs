//! `magesoul import --game`.

use magesoul_tests::{Game, assert_has};

use crate::importing::{definitions, import, play};
use crate::importing_forks::TOWER;

#[test]
fn a_world_keeps_its_numbers_as_a_game_of_its_own() {
    let game = Game::bundled();
    game.write("tower.are", TOWER);
    import(&game, "tower.are --game --out out");
    assert_has!(game.shell("check out").expect("it passes"), "errors: 0, warnings: 0");
    assert_has!(game.shell("test out").expect("it passes"), "1 passed");
    let [_, _, monsters, items] = definitions(&game, "out");
    assert_has!(monsters, "level = 10\nhp = 300\nwc = 10\ncoins = 400");
    assert_has!(items, "value = 400\nwc = 7\ngives = { chr = 2 }\nlevel = 10");
    let script = "@connect Ada\n@expect Ada room=salt_tower:salt_yard coins=100
        Ada> areas\nAda< The Salt Tower\nAda!< Candlewick
        Ada> deposit 8;well;buy tonic\n@expect Ada coins=60
        Ada> up\n@slay Ada warden\nAda< You are now level 2
        @player Bea level=50 room=salt_yard\n@expect Bea level=50 hp=620";
    play(&game, "--pack out", script);
}

#[test]
fn a_game_needs_a_room_and_is_attached_to_nothing() {
    let game = Game::bundled();
    game.write("help.are", "#HELPS\n0 SALT~\nIt is white.\n~\n0 $~\n#$\n");
    for (words, why) in [("", "a game needs a room"), (" --attach church", "cannot be used with")] {
        assert_has!(game.shell(&format!("import help.are --game --out out{words}")).expect_err(why), why);
    }
}
