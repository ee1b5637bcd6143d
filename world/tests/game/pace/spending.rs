//! How much of what a bot has earned it could spend, if it wanted all that Featherbed Lane sells.

use magesoul_world::play::Stage;

use super::seat::NAME;
use super::tally::{BANDS, Tally};
use crate::support::bundled;

const FURNISHINGS: usize = 25;
const MOST_RANKS: usize = 5;

/// The percentage for each band. Nothing is bought twice, and what is left over from one band is not carried on.
pub fn shares_spent(tallies: &[Tally]) -> Vec<i64> {
    let mut stage = Stage::new(bundled(), 1).expect("the world is built");
    stage.direct(&format!("player {NAME} level=2 stats=30")).expect("the player is made");
    let pieces = dress(&mut stage);
    let share = |band: &std::ops::RangeInclusive<i64>| {
        let in_band: Vec<_> = tallies.iter().filter(|tally| band.contains(&tally.level)).collect();
        let in_all = |of: fn(&Tally) -> i64| {
            in_band.iter().map(|tally| of(tally)).sum::<i64>() * band.clone().count() as i64
                / in_band.len() as i64
        };
        let earned = in_all(|tally| tally.earned);
        let spare = (earned - in_all(|tally| tally.spent)).max(0);
        stage
            .direct(&format!("set {NAME} level={} coins={spare} room=town:inn_yard", band.end()))
            .expect("it is set");
        buy_everything(&mut stage, &pieces);
        let left = stage.show(NAME).expect("the player is there")["coins"].as_i64().expect("it is a number");
        100 * (earned - left) / earned
    };
    BANDS.iter().map(share).collect()
}

/// Puts a newcomer's piece in each slot, and returns the words for them.
fn dress(stage: &mut Stage) -> Vec<String> {
    let content = bundled();
    let slots = content.rules.slots.iter().map(Some).chain([None]);
    let mut put_on = |slot: Option<&String>| {
        let mut plain =
            content.items.iter().filter(|(_, item)| item.level <= 2 && item.value > 0 && !item.bound);
        let (id, item) =
            plain.find(|(_, item)| item.slot.as_ref() == slot && (slot.is_some() || item.wc.is_some()))?;
        stage.direct(&format!("spawn {} {NAME}", content.items.name(id))).expect("it is made");
        stage.send(NAME, &format!("use {}", item.name.without_article())).expect("the player is there");
        Some(item.name.without_article().to_owned())
    };
    slots.filter_map(&mut put_on).collect()
}

fn buy_everything(stage: &mut Stage, pieces: &[String]) {
    let mut lines = vec![
        "south".to_owned(),
        "west".into(),
        "home buy".into(),
        "home buy".into(),
        "east".into(),
        "east".into(),
    ];
    for _ in 0..MOST_RANKS {
        lines.extend(pieces.iter().map(|piece| format!("enchant {piece} with vigour")));
    }
    lines.extend(["west".into(), "west".into()]);
    lines.extend((1..=FURNISHINGS).map(|number| format!("furnish {number}")));
    for line in lines {
        stage.send(NAME, &line).expect("the player is there");
    }
    assert!(stage.reports.is_empty(), "{:?}", stage.reports);
}
