//! The pace of the game, as a bot finds it by playing each guild. `PROOF=long` plays several of each from level 1 to 30.

mod atlas;
mod bot;
mod callings;
mod errands;
mod hunting;
mod outfit;
mod recovery;
mod seat;
mod spending;
mod tally;
mod variety;

use bot::Bot;
use callings::{CALLINGS, CLERIC, Calling, MAGE, WARRIOR};
use magesoul_world::Millis;
use seat::{HOUR, MINUTE};
use tally::Tally;

/// No level may take this long.
const PATIENCE: Millis = 4 * HOUR;
/// In percent of the time, at any level.
const MOST_REST: f64 = 15.0;

#[test]
fn a_newcomer_is_in_a_guild_in_minutes_whatever_the_seed() {
    for calling in CALLINGS {
        for seed in 1..=3 {
            new_member(calling, seed);
        }
    }
}

#[test]
#[ignore = "a slow proof, which .ci/run adds"]
fn the_careers_of_mages() {
    careers(&MAGE);
}

#[test]
#[ignore = "a slow proof, which .ci/run adds"]
fn the_careers_of_warriors() {
    careers(&WARRIOR);
}

#[test]
#[ignore = "a slow proof, which .ci/run adds"]
fn the_careers_of_clerics() {
    careers(&CLERIC);
}

#[test]
fn a_dead_mage_recovers_its_purse_and_goes_on() {
    let scene = "@set Ada room=town:ropewalk hp=0 coins=5000\n@monster ogre level=30 wc=500 hp=5000 room=town:ropewalk";
    for seed in 1..=3 {
        let mut bot = Bot::placed_at(&MAGE, 4, seed, scene);
        bot.seat.enter("kill ogre");
        bot.seat.wait(MINUTE);
        assert!(bot.seat.is_ghost(), "seed {seed}");
        let tally = next_level(&mut bot);
        assert!(tally.deaths >= 1, "seed {seed}");
        assert!(bot.seat.figure("coins") + tally.spent > 5000, "seed {seed}");
    }
}

fn careers(calling: &'static Calling) {
    let seeds = if std::env::var("PROOF").is_ok_and(|form| form == "long") { 5 } else { 2 };
    let tallies: Vec<_> = (1..=seeds).flat_map(|seed| career(calling, seed, 30)).collect();
    println!("{}\n{}", calling.guild, tally::table(&tallies));
    let shares = spending::shares_spent(&tallies);
    println!("It could spend these percentages of what it earned in each band: {shares:?}");
    assert!(shares.iter().all(|&share| share >= 70), "there is too little to buy");
    let most_rest = tally::most_rest(&Vec::from_iter(&tallies));
    assert!(most_rest < MOST_REST, "at one level it rests for {most_rest:.0}% of the time");
    let deaths: u32 = tallies.iter().map(|tally| tally.deaths).sum();
    assert!(deaths as usize <= tallies.len() / 4, "it dies too often");
    for tally in tallies.iter().filter(|tally| tally.level >= 10) {
        assert!(tally.time >= 10 * MINUTE, "it is too quick: {tally:?}");
    }
}

/// Plays a new character into the guild. Also returns when it reached level 2, and when it joined.
fn new_member(calling: &'static Calling, seed: u64) -> (Bot, [Millis; 2]) {
    let guild = calling.guild;
    let mut bot = Bot::newcomer(calling, seed);
    bot.take_lessons();
    let taught = bot.seat.played();
    assert!(bot.seat.level() == 2 && taught <= 10 * MINUTE, "seed {seed} is late for level 2");
    bot.join_guild();
    let joined = bot.seat.played();
    assert!(bot.seat.is_in(guild) && joined <= 15 * MINUTE, "seed {seed} is late for the {guild}");
    (bot, [taught, joined])
}

/// Plays a new character up to level `last`, and returns what each level took from the joining on.
fn career(calling: &'static Calling, seed: u64, last: i64) -> Vec<Tally> {
    let (mut bot, [taught, joined]) = new_member(calling, seed);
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
        "{}, seed {seed}: level 2 in {taught:.1} min, a member in {joined:.1} min, level 10 in {tenth:.1} h. \
         It stops at level {last} after {end:.1} h and {deaths} deaths.",
        calling.guild
    );
    assert!((2.0..=12.0).contains(&tenth), "level 10 should take an evening or a few");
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
