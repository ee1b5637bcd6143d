//! Characters in the town, what they wrote and left there, and the packs in the data folder.

use magesoul_tests::{number_after, wait_until};

use super::{Visit, assert_shows, check, copy, frozen, thawed};

/// Only at her first login, since hit points return and short effects end.
fn mage(visit: &mut Visit) {
    let mut ada = visit.log_in("Ada");
    assert_shows(&ada.welcome, &["The post office", "Ada HP:46/"]);
    ada.sees("score", &["the heir", "level 6", "mage", "34150", "1630", "1200", "drinking"]);
    let stats = ["str", "dex", "con", "int", "wis", "chr"].map(|stat| format!("p:figure('{stat}')"));
    assert_eq!(visit.evaluate("mages", "Ada", &stats.join(", ")), "5 3 4 9 6 1");
    assert_eq!(
        visit.evaluate("mages", "Ada", "p:guild(), p:get('teleport')"),
        "mages:mages heirloom:parlour"
    );

    ada.sees("effects", &["a birthmark", "shield", "nostalgia"]);
    let effect = |id: &str| {
        format!("(function() for _, it in p:effects() do if it.id == '{id}' then return it end end end)()")
    };
    let nostalgia = effect("heirloom:nostalgia");
    let birthmark = effect("heirloom:birthmark");
    let figures = format!("{nostalgia}.power, math.round({nostalgia}.seconds / 3600), {birthmark}.seconds");
    assert_eq!(visit.evaluate("heirloom", "Ada", &figures), "7 5 nil");
    // It was saved with under a second of its two hours gone.
    let refusal = ada.sees("reminisce", &["not ready"]);
    assert!(refusal.contains("2 hours") || refusal.contains("1 hour 5"), "{refusal}");
}

pub fn belongings(visit: &mut Visit) {
    let mut ada = visit.log_in("Ada");
    let carried = ada.sees(
        "inventory",
        &["robe (worn)", "a bonnet (worn)", "a poker called Gladys (wielded)", "a brass key", "dues book"],
    );
    assert_shows(&carried, &["a candle (10 hours", "a candle (lit, 9 hours 5"]);
    ada.sees("look poker", &["Her name is scratched on the handle."]);
    let poker = "p:weapon():weapon_class(), table.concat(p:weapon():get('notches'), '+'), p:weapon():id()";
    assert_eq!(visit.evaluate("heirloom", "Ada", poker), "11 3+moth 1498");

    assert!(!ada.sees("look in casket", &["locked"]).contains("pouch"));
    ada.sees("unlock casket;open casket;get pouch from casket;look in pouch", &["a garnet"]);
}

pub fn quests(visit: &mut Visit) {
    let mut ada = visit.log_in("Ada");
    ada.sees("quests", &["The Lamp Dues", "Five beetles", "2 of 5", "Keeping the house"]);
    let states =
        "p:quest('town:lamp_dues'), p:quest('beetles'), p:quest('keep_house'), p:quest('sell_house')";
    assert_eq!(visit.evaluate("heirloom", "Ada", states), "post squash done closed");
    ada.client.run("title none");
    ada.sees("title 1", &["Ada the heir"]);

    // The way up is hidden from those who have not found it, and named only for those who have been there.
    visit.send_to("Ada", "town:rag_court");
    ada.sees("exits", &["up Among the chimneys"]);

    let mut newt = visit.log_in("Newt");
    let before = visit.evaluate("town", "Newt", "p:quest('first_light')");
    newt.sees("ask odo about knife;inventory", &["knife"]);
    assert_eq!(before, "ask");
    assert_ne!(visit.evaluate("town", "Newt", "p:quest('first_light')"), before);
}

pub fn settings(visit: &mut Visit) {
    let mut ada = visit.log_in("Ada");
    ada.sees(
        "settings",
        &["brief: on", "wimpy: on", "autoloot: on", "consent: on", "page: off", "Ada HP:%h/%H>"],
    );
    ada.sees("alias kb", &["kill beetle;loot"]);
    ada.sees("ignore", &["Milo"]);
    ada.sees("look me", &["She has ink on both cuffs."]);
    assert_eq!(visit.evaluate("town", "Ada", "p:listens('chat'), p:listens('newbie')"), "false true");

    let mut bob = visit.log_in("Bob");
    bob.sees("settings", &["reader: on", "echo: on", "linemode: on", "colour: on", "width: 60", "page: 40"]);
    bob.sees("settings", &["brief: off", "consent: off"]);
    bob.sees("raise", &["9"]);
}

/// Before Ada logs in, so that it is her profile that answers.
fn profiles(visit: &mut Visit) {
    visit
        .keeper
        .sees("finger ada", &["Ada the heir", "level 6", "Mages Guild", "She has ink on both cuffs."]);
}

pub fn letters(visit: &mut Visit) {
    let mut bob = visit.log_in("Bob");
    assert_shows(&bob.welcome, &["1 unread"]);
    bob.sees("mail 1", &["Turnips", "Ada", "They are ready. Bring a barrow."]);
    bob.sees("mail 2", &["Café", "Crème brûlée at {red}six."]);

    visit.keeper.sees("reports", &["bug at town:post_office", "typo", "idea", "Bob"]);
    visit.keeper.sees("reports 1", &["The pump handle is on backwards."]);
    let board = visit.keeper.sees("goto town:adventurers_guild;board", &["Lost cat"]);
    // Its number depends on how many notes the pack pins up.
    let (before, _) = board.split_once(". Lost cat").expect("it is numbered");
    let number = before.split_whitespace().last().expect("a number");
    visit.keeper.sees(&format!("board {number}"), &["Ada", "One eye, answers to nothing."]);
}

pub fn rooms(visit: &mut Visit) {
    let keeper = &mut visit.keeper;
    keeper.sees("goto town:shop;list", &["a thimble"]);
    keeper.sees("goto heirloom:parlour", &["a sack", "7 coins"]);
    keeper.sees("look in cabinet", &["a thimble"]);
    keeper.sees("get pouch from sack;look in pouch", &["a garnet"]);
    let properties = "here:get('visitors'), game.get('founded').by, game.get('founded').year";
    assert_eq!(visit.evaluate("heirloom", "Keeper", properties), "2 Aunt Maud 1893");
    // The calendar goes on from where it stood, and no number is given to a second thing.
    let clock = "game.now() >= 1226, tonumber(here:create('thimble'):id()) > 4900";
    assert_eq!(visit.evaluate("heirloom", "Keeper", clock), "true true");

    visit.evaluate("heirloom", "Keeper", "p:move_to(game.instance('cupboard', 'under the stairs'))");
    visit.keeper.sees("look", &["A cupboard", "a bonnet"]);
}

pub fn ghost(visit: &mut Visit) {
    visit.keeper.sees("goto town:quay", &["the corpse of Gus"]);
    assert!(!visit.keeper.client.run("get poker from corpse;inventory").contains("a poker"));

    let mut gus = visit.log_in("Gus");
    assert_eq!(visit.evaluate("town", "Gus", "p:is_alive()"), "false");
    gus.sees("corpse", &["The quay"]);
    gus.client.run("pray");
    visit.send_to("Gus", "town:quay");
    gus.client.run("get all from corpse");
    assert_eq!(number_after(&gus.sees("inventory", &["a poker"]), "You have "), 20);
    gus.sees("look in pouch", &["a garnet"]);
}

/// Each of the three has one timer that was seconds from its time, and one that was ten hours from it.
pub fn timers(visit: &mut Visit) {
    let _fern = visit.log_in("Fern");
    let chimes = "game.room('parlour'):get('chimed'), p:get('chimed'), p:carried('watch')[1]:get('chimed')";
    wait_until("all three have chimed", || !visit.evaluate("heirloom", "Fern", chimes).contains("nil"));
    assert_eq!(visit.evaluate("heirloom", "Fern", chimes), "dong snore tick");
}

pub fn packs(visit: &mut Visit) {
    let keeper = &mut visit.keeper;
    keeper.sees(
        "goto town:inn_yard;ladder",
        &["Pigeons mutter under the slates.", "one-eyed cat", "cracked teapot"],
    );
    keeper.sees("north", &["A pigeon loft"]);
    keeper.sees("goto meadows:pond", &["Somebody has moored a toy boat among the lilies."]);
}

#[test]
fn a_mage_has_all_that_was_hers() {
    check(&[profiles, mage, belongings, quests, settings]);
}

#[test]
fn the_world_is_as_it_was_left() {
    check(&[letters, rooms, ghost, timers]);
}

#[test]
fn packs_built_and_edited_in_the_game_load_and_can_be_edited_again() {
    let game = thawed();
    let mut visit = Visit::begin(&game);
    packs(&mut visit);
    visit.keeper.client.run("edit here name The boating pond\r\ngoto garret:loft\r\ndescribe here Feathers.");
    visit.end();

    let mut visit = Visit::begin(&game);
    packs(&mut visit);
    visit.keeper.sees("look;goto garret:loft", &["The boating pond", "Feathers."]);
    visit.end();
}

#[test]
fn things_whose_pack_had_gone_return_with_it() {
    let game = thawed();
    let visit = Visit::begin(&game);
    assert!(!visit.log_in("Ada").client.run("inventory;save").contains("rosette"));
    visit.end();

    copy(&frozen("circus"), &game.path("data/packs/circus"));
    let visit = Visit::begin(&game);
    visit
        .log_in("Ada")
        .sees("inventory;effects;quests", &["a circus rosette", "greasepaint", "Learning to juggle"]);
    visit.end();
}
