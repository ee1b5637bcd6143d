//! The pace of the game, as a bot finds it by playing a mage. `PROOF=long` plays several from level 1 to 30.

mod atlas;
mod bot;
mod errands;
mod hunting;
mod recovery;
mod seat;
mod tally;
mod variety;

use bot::Bot;
use magesoul_world::Millis;
use seat::{HOUR, MINUTE};
use tally::Tally;

/// No level may take this long.
const PATIENCE: Millis = 4 * HOUR;

const SAMPLED_LEVELS: [i64; 7] = [10, 13, 16, 19, 22, 25, 29];

#[test]
fn a_newcomer_is_a_mage_in_minutes_whatever_the_seed() {
    (1..=5).for_each(|seed| _ = new_mage(seed));
}

#[test]
#[ignore = "a slow proof, which .ci/run adds"]
fn a_newcomer_reaches_level_10_in_a_few_evenings() {
    let (seeds, last) =
        if std::env::var("PROOF").is_ok_and(|form| form == "long") { (5, 30) } else { (3, 10) };
    let careers: Vec<_> = (1..=seeds).map(|seed| career(seed, last)).collect();
    println!("{}", tally::table(&careers));
}

#[test]
#[ignore = "a slow proof, which .ci/run adds"]
fn the_middle_and_high_levels_pay_their_way() {
    for level in SAMPLED_LEVELS {
        let tallies = [1, 2, 3].map(|seed| next_level(&mut Bot::placed_at(level, seed, "")));
        let time: Millis = tallies.iter().map(|tally| tally.time).sum();
        assert!(time >= 3 * 30 * MINUTE, "it is too quick: {tallies:?}");
        assert!(tallies.iter().map(|tally| tally.deaths).sum::<u32>() <= 2, "it is deadly: {tallies:?}");
    }
}

#[test]
fn a_dead_mage_recovers_its_purse_and_goes_on() {
    let scene = "@set Ada room=town:ropewalk hp=0 coins=5000\n@monster ogre level=30 wc=500 hp=5000 room=town:ropewalk";
    for seed in 1..=3 {
        let mut bot = Bot::placed_at(4, seed, scene);
        bot.seat.enter("kill ogre");
        bot.seat.wait(MINUTE);
        assert!(bot.seat.is_ghost(), "seed {seed}");
        assert!(next_level(&mut bot).deaths >= 1, "seed {seed}");
        assert!(bot.seat.figure("coins") > 3000, "seed {seed}");
    }
}

/// Plays a new character into the guild. Also returns when it reached level 2, and when it joined.
fn new_mage(seed: u64) -> (Bot, [Millis; 2]) {
    let mut bot = Bot::newcomer(seed);
    bot.take_lessons();
    let taught = bot.seat.played();
    assert!(bot.seat.level() == 2 && taught <= 10 * MINUTE, "seed {seed} is late for level 2");
    bot.join_guild();
    let joined = bot.seat.played();
    assert!(bot.seat.is_mage() && joined <= 15 * MINUTE, "seed {seed} is late for the guild");
    (bot, [taught, joined])
}

/// Plays a new character up to level `last`, and returns what each level took from the joining on.
fn career(seed: u64, last: i64) -> Vec<Tally> {
    let (mut bot, [taught, joined]) = new_mage(seed);
    let mut tallies = Vec::new();
    let mut play_to = |level| {
        while bot.seat.level() < level {
            tallies.push(next_level(&mut bot));
        }
        bot.seat.played()
    };
    let tenth = play_to(10);
    let end = play_to(last);
    let [taught, joined] = [taught, joined].map(|time| time as f64 / MINUTE as f64);
    let [tenth, end] = [tenth, end].map(|time| time as f64 / HOUR as f64);
    let deaths: u32 = tallies.iter().map(|tally| tally.deaths).sum();
    println!(
        "Seed {seed}: level 2 in {taught:.1} min, a mage in {joined:.1} min, level 10 in {tenth:.1} h. \
         It stops at level {last} after {end:.1} h and {deaths} deaths."
    );
    assert!((3.0..=12.0).contains(&tenth), "level 10 should take a few evenings");
    assert!(i64::from(deaths) <= last / 3, "it dies too often");
    assert!(tallies.iter().map(|tally| tally.earned - tally.spent).sum::<i64>() > 0, "it runs at a loss");
    tallies
}

fn next_level(bot: &mut Bot) -> Tally {
    let tally = bot.gain_level(PATIENCE);
    assert!(
        bot.seat.level() > tally.level,
        "it is stuck in {}: {tally:?}",
        crate::support::bundled().rooms.name(bot.seat.room())
    );
    assert!(tally.idle <= tally.time / 5, "it runs out of things to fight: {tally:?}");
    assert!(tally.earned >= 50 * tally.level, "it has no way to earn: {tally:?}");
    tally
}
