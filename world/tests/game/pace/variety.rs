//! What the areas hold, read from their data.

use magesoul_content::schema::{Exit, Monster, Room};
use magesoul_content::{Content, PackId};

use super::atlas::{Routes, prey};
use crate::support::bundled;

#[test]
fn every_level_has_prey_within_reach_and_prey_that_pays() {
    let content = bundled();
    // Level 30 is the last, so it needs nothing to climb by.
    for level in 1..30 {
        let routes = Routes::new(&content, content.start.home, level);
        let all: Vec<_> = routes.distances().flat_map(|(room, _)| prey(&content, room, level)).collect();
        assert!(all.len() >= 12, "level {level} has {} monsters to fight", all.len());
        let paying = all.iter().filter(|monster| pays(&content, monster)).count();
        assert!(paying >= 8, "level {level} has {paying} monsters with coins or goods");
    }
}

#[test]
fn every_area_has_work_for_every_kind_of_spell() {
    let content = bundled();
    let areas = content.packs.iter().enumerate().filter(|(_, pack)| pack.manifest.levels.is_some());
    let areas: Vec<_> = areas.filter(|&(area, _)| area != content.rooms.pack(content.start.home)).collect();
    // These two are private runs, and not places to hunt.
    let areas: Vec<_> = areas
        .into_iter()
        .filter(|(_, pack)| !["undercroft", "longnight"].contains(&&*pack.manifest.name))
        .collect();
    for level in 1..=30 {
        let suiting = areas.iter().filter(|(_, pack)| {
            pack.manifest.levels.is_some_and(|(low, high)| (low..=high).contains(&level))
        });
        assert!(suiting.count() >= 2, "level {level} has no choice of area");
    }
    for (area, pack) in areas {
        let lacks = lacks(&content, area);
        assert!(lacks.is_empty(), "{} lacks {lacks:?}", pack.manifest.name);
    }
}

#[test]
fn gear_climbs_in_every_slot() {
    let content = bundled();
    for slot in &content.rules.slots {
        for band in super::tally::BANDS {
            let mut pieces = content.items.iter().filter(|(_, item)| item.slot.as_ref() == Some(slot));
            assert!(
                pieces.any(|(_, item)| band.contains(&item.level.into())),
                "no {slot} is for levels {band:?}"
            );
        }
    }
}

fn pays(content: &Content, monster: &Monster) -> bool {
    monster.coins.is_some() || monster.items.iter().any(|&item| content.items[item].value > 0)
}

fn lacks(content: &Content, area: PackId) -> Vec<&'static str> {
    let rooms: Vec<&Room> = content
        .rooms
        .iter()
        .filter(|&(id, _)| content.rooms.pack(id) == area)
        .map(|(_, room)| room)
        .collect();
    let exits = || rooms.iter().flat_map(|room| room.exits.values());
    let items = || rooms.iter().flat_map(|room| &room.items).map(|&item| &content.items[item]);
    let monsters = || rooms.iter().flat_map(|room| &room.monsters).map(|&monster| &content.monsters[monster]);

    let yields_to_knock =
        |exit: &Exit| exit.door.is_some_and(|door| content.doors[door].locked && !content.doors[door].warded);
    let is_armed = |monster: &Monster| monster.items.iter().any(|&item| content.items[item].wc.is_some());
    let casts = |monster: &Monster| {
        let mut kinds = monster.attacks.iter().filter_map(|attack| attack.resist);
        kinds.any(|kind| matches!(content.damage.bare_name(kind), "wis" | "pure"))
    };
    let wanted = [
        ("a locked door", exits().any(yields_to_knock)),
        ("a dark room", rooms.iter().any(|room| room.light <= 0)),
        ("a hidden exit", exits().any(|exit| exit.hidden)),
        ("a hidden item", items().any(|item| item.hidden)),
        ("a hidden monster", monsters().any(|monster| monster.hidden)),
        (
            "an armed guard",
            exits().filter_map(|exit| exit.guard).any(|guard| is_armed(&content.monsters[guard])),
        ),
        ("a caster", monsters().any(casts)),
        ("an aggressor", monsters().any(|monster| monster.aggressive)),
    ];
    wanted.into_iter().filter(|(_, is_there)| !is_there).map(|(what, _)| what).collect()
}
