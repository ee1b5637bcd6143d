//! What is true of every level, whatever the rolls.

use std::collections::BTreeSet;

use serde_json::Value as Json;

use super::{send, valkyrie};

type Spot = (i64, i64);

fn spot_of(thing: &Json) -> Spot {
    (thing["x"].as_i64().unwrap(), thing["y"].as_i64().unwrap())
}

/// Every spot that can be reached with no searching, if the water is flown over.
fn open_spots(level: &Json, start: Spot) -> BTreeSet<Spot> {
    let grid = &level["grid"]["$grid"];
    let width = grid["width"].as_i64().unwrap();
    let tiles = grid["tiles"].as_str().unwrap().as_bytes();
    let tile = |(x, y): Spot| {
        let place = usize::try_from(y * width + x).ok().filter(|_| (0..width).contains(&x));
        place.and_then(|place| tiles.get(place)).copied().unwrap_or(b' ')
    };
    let mut reached = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(here) = waiting.pop() {
        for next in (-1..=1).flat_map(|east| (-1..=1).map(move |south| (here.0 + east, here.1 + south))) {
            let is_squeeze = here.0 != next.0 && here.1 != next.1 && [tile(here), tile(next)].contains(&b'+');
            if b".#+<>{\\}".contains(&tile(next)) && !is_squeeze && reached.insert(next) {
                waiting.push(next);
            }
        }
    }
    reached
}

#[test]
fn the_room_where_the_hero_arrives_has_a_way_out_that_shows() {
    let mut stage = valkyrie(1);
    for run in 0..25 {
        send(&mut stage, "Ada", "stage health 9999");
        // Level 3 is first reached from below, and so by its other stairs.
        for depth in [1, 2, 4, 3, 12] {
            if depth > 1 {
                send(&mut stage, "Ada", &format!("stage level {depth}"));
            }
            let level = stage.volume("Ada", &format!("level{depth}")).unwrap();
            let open = open_spots(&level, spot_of(&stage.volume("Ada", "hero").unwrap()));
            let rooms =
                level["rooms"].as_array().unwrap().iter().filter(|room| open.contains(&spot_of(room)));
            assert!(rooms.count() >= 2, "level {depth} of run {run}");
        }
        for line in ["abandon yes", "valkyrie"] {
            send(&mut stage, "Ada", line);
        }
    }
}

#[test]
fn a_door_is_secret_1_time_in_8() {
    let mut stage = valkyrie(1);
    let mut secret_doors = |dice: f64, depth: u32| {
        stage.direct(&format!("dice {dice}")).unwrap();
        send(&mut stage, "Ada", &format!("stage level {depth}"));
        let level = stage.volume("Ada", &format!("level{depth}")).unwrap();
        level["grid"]["$grid"]["tiles"].as_str().unwrap().matches(['S', 'Z']).count()
    };
    assert_eq!(secret_doors(0.13, 2), 0);
    assert!(secret_doors(0.12, 3) > 0);
}
