//! A character in the middle of each of the four other games. The mage is among the town's.

use super::{Visit, assert_shows, check, seconds_since_frozen};

/// Only at his first login, since the cooldown has 17 seconds to run.
fn summoner(visit: &mut Visit) {
    let mut sam = visit.log_in("Sam");
    assert!(!sam.client.run("embers;followers").contains("flame"));
    sam.sees("sparks;followers", &["passive", "strike (auto)"]);
    let standing = "p:guild(), p:rank('yesod'), p:rank('seer'), p:rank('spark_lore'), p:quest('long_night')";
    assert_eq!(visit.evaluate("summoners", "Sam", standing), "summoners:summoners 1 1 1 done");
    sam.sees("title", &["the early riser"]);
}

pub fn story(visit: &mut Visit) {
    let mut tess = visit.log_in("Tess");
    let place = "p:room():definition(), p:menu(), p:quest('long_night')";
    assert_eq!(visit.evaluate("summoners", "Tess", place), "summoners:tiles summoners:class orb");
    tess.client.run("hod");
    assert_eq!(visit.evaluate("summoners", "Tess", "p:rank('hod'), p:menu()"), "1 summoners:build");
}

pub fn phantasia(visit: &mut Visit) {
    let mut phil = visit.log_in("Phil");
    assert_shows(&phil.welcome, &["Carrion Crawler", "127/146"]);
    phil.sees("stats", &["level 4 elf", "90, 41", "321", "20000", "sword 6", "4 gems"]);
    phil.sees("scores", &["Phil 4 elf"]);
    assert_eq!(visit.evaluate("phantasia", "Phil", "p:menu()"), "phantasia:fight");
    phil.sees("melee", &["Carrion Crawler"]);
}

/// Before Phil logs in. A host who purges idle heroes must find his age neither reset nor lost.
fn idle_sheets(visit: &mut Visit) {
    let idle = seconds_since_frozen();
    let counts = format!("#game.sheets({idle}), #game.sheets({})", idle + 3600);
    assert_eq!(visit.evaluate("phantasia", "Keeper", &counts), "1 0");
}

pub fn mazes(visit: &mut Visit) {
    let mut moll = visit.log_in("Moll");
    assert_shows(&moll.welcome, &["|.@.+ |..%|", "Lev 4", "150(150)", "T 102"]);
    moll.sees("inventory", &["+1 long sword named Sting", "+3 shield", "food ration"]);
    moll.sees("options", &["Fang"]);
    moll.sees("scores", &["Moll 100 barbarian"]);
    assert_eq!(visit.evaluate("menace", "Moll", "game.get('news')"), "Mind the newts.");

    // Its floor, the walls that she remembers, and its monsters.
    for (depth, counts) in [(1, "319 244 3"), (2, "204 186 13"), (3, "271 255 4"), (4, "232 18 2")] {
        let level = format!("p:volume('level{depth}')");
        let counted =
            format!("#{level}.grid:find('.'), #{level}.grid:find_remembered('-|'), #{level}.monsters");
        assert_eq!(visit.evaluate("menace", "Moll", &counted), counts, "level {depth}");
    }
    moll.sees("up", &["Lev 3", "T 103"]);
}

pub fn wavestorm(visit: &mut Visit) {
    // The battle is not saved, so she is back where it began.
    let mut wren = visit.log_in("Wren");
    assert_shows(&wren.welcome, &["The meadow"]);
    wren.sees("south", &["Lumen"]);
    wren.sees("stats", &["Red Runeblade", "173", "level 3 (22/", "level 2 (70/", "33/100"]);
    wren.sees("backpack", &["Bronze Longsword 7% worn", "Tonic x4", "Glimmer"]);
    wren.sees("errands", &["A short fuse"]);
    wren.sees("list used", &["Wicker Buckler", "6% worn"]);
    wren.sees("scores", &["Wren 3 Red Runeblade"]);
}

#[test]
fn each_game_goes_on_from_where_it_was() {
    check(&[idle_sheets, summoner, story, phantasia, mazes, wavestorm]);
}
