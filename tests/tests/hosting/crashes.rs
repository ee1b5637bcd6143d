//! Bots trade, drop, loot, bank, mail and die while the server is killed at random moments.
//!
//! The room and a monster begin with goods too, and no reset is due, so a restart that restocked either would show.
//! In every other round the monster preens, which changes so many records that commits are merged later.

use std::time::{Duration, Instant};

use magesoul_tests::{Client, Game, Server, assert_has, bot_name, number_after, short_or_long};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const BOTS: usize = 6;
pub const PROMISE: Duration = Duration::from_secs(1);

const HOARD: &str = r#"
[start]
greeting = "Welcome to the hoard."
room = "nest"
home = "nest"
church = "nest"
coins = 1000
items = ["gem", "gem", "gem", "purse"]

[rooms.nest]
name = "The nest"
text = "A bell hangs over a nettle."
services = ["bank", "post", "church"]
actions = [{ verbs = "chime", xp = 1 }, { verbs = "perish", damage = 10000, resist = "pure" }]
reset = "100h"
items = ["gem", "gem"]
monsters = ["magpie"]

[monsters.magpie]
name = "a magpie"
text = "It likes what shines."
level = 1
peaceful = true
items = ["gem"]
script = "magpie"
"#;
const HOARDED_GEMS: i64 = 3;
const MAGPIE: &str = r#"
on.verb("whistle", function(event)
    for _, thing in event.self:room():contents() do
        if thing:definition() == "market:gem" or thing:definition() == "market:purse" then
            thing:move_to(event.self)
        end
    end
end)
on.verb("shoo", function(event)
    for _, thing in event.self:contents() do
        thing:move_to(event.self:room())
    end
end)
on.verb("preen", function(event)
    for feather = 1, 150 do
        event.self:set(`feather{feather}`, event.self:get(`feather{feather}`, 0) + 1)
    end
end)
on.verb("admire", function(event)
    local uneven = 0
    for feather = 2, 150 do
        uneven += math.abs(event.self:get(`feather{feather}`, 0) - event.self:get("feather1", 0))
    end
    event.who:tell(`Uneven: {uneven}.`)
end)
"#;

/// What one bot was told before the kill. Each `chime` earns one point of experience.
#[derive(Default)]
struct Diary {
    chimes_sent: i64,
    chimes_answered: Vec<Instant>,
    chimes_saved: i64,
    letters_sent: usize,
    commands: usize,
}

fn live(
    bot: &mut Client,
    name: &str,
    preens: bool,
    rolls: &mut ChaCha8Rng,
    diary: &mut Diary,
) -> Result<(), String> {
    loop {
        let other = bot_name(rolls.random_range(0..BOTS));
        let coins = rolls.random_range(1..200);
        let lines = [
            format!("give {coins} coins to {other}"),
            format!("give gem to {other}"),
            format!("give purse to {other}"),
            format!("drop {coins} coins;drop gem"),
            format!("put gem in purse;put {coins} coins in purse"),
            format!("deposit {coins}"),
            format!("withdraw {coins}"),
            "drop purse".into(),
            "get all".into(),
            "whistle".into(),
            "shoo".into(),
            "get all from purse".into(),
            "get all from all.corpse".into(),
        ];
        // Saving is rare, or it would do the work of the one-second promise.
        match rolls.random_range(0..600) {
            0 => _ = bot.try_run("perish;pray")?,
            1 => {
                assert_has!(bot.try_run("save")?, "Saved.");
                diary.chimes_saved = diary.chimes_answered.len() as i64;
            }
            2 if diary.letters_sent < 10 => {
                assert_has!(bot.try_run(&format!("mail {name} Note\r\nText\r\n."))?, "It is sent.");
                diary.letters_sent += 1;
            }
            3..120 => {
                diary.chimes_sent += 1;
                bot.try_run("chime")?;
                diary.chimes_answered.push(Instant::now());
            }
            120..180 if preens => _ = bot.try_run("preen")?,
            _ => _ = bot.try_run(lines.choose(rolls).expect("a line"))?,
        }
        diary.commands += 1;
        std::thread::sleep(Duration::from_millis(rolls.random_range(0..30)));
    }
}

/// Has the bots gather everything, and returns all their coins, gems and purses.
fn audit(bots: &mut [Client]) -> [i64; 3] {
    let mut totals = [0; 3];
    for bot in bots {
        bot.run("pray;shoo;get all from all.corpse;get all");
        (0..5).for_each(|_| _ = bot.run("get all from all.purse"));
        let seen = bot.run("inventory;balance");
        let (_, carried) = seen.split_once("You are carrying").expect("an inventory");
        let count = |name: &str| match carried.split_once(name) {
            Some((_, rest)) if rest.starts_with(" (") => number_after(rest, "("),
            found => found.is_some().into(),
        };
        let (_, balance) = carried.split_once("a load of").expect("a load");
        totals[0] += number_after(balance, "You have ") + number_after(balance, "bank, and ");
        totals[1] += count("a gem");
        totals[2] += count("a purse");
    }
    totals
}

fn play_until_killed(server: Server, bots: Vec<Client>, round: u64) -> (Vec<Diary>, Instant) {
    let threads: Vec<_> = (bots.into_iter().enumerate())
        .map(|(number, mut bot)| {
            std::thread::spawn(move || {
                let mut diary = Diary::default();
                let mut rolls = ChaCha8Rng::seed_from_u64(round * 100 + number as u64);
                let last_seen = live(&mut bot, &bot_name(number), round % 2 == 1, &mut rolls, &mut diary);
                (diary, Instant::now(), last_seen)
            })
        })
        .collect();
    std::thread::sleep(Duration::from_millis(ChaCha8Rng::seed_from_u64(round).random_range(20..2000)));
    let killed = Instant::now();
    server.kill();
    let diaries = threads.into_iter().map(|thread| {
        let (diary, cut_off, last_seen) = thread.join().expect("the bot ends");
        assert!(cut_off >= killed, "a bot was cut off before the kill: {last_seen:?}");
        diary
    });
    (diaries.collect(), killed)
}

#[test]
fn a_kill_doubles_nothing_and_loses_nothing_promised() {
    let game = Game::market().with(&["--pack", "hoard"]);
    game.write("hoard/pack.toml", "name = 'hoard'\ndepends = ['market']");
    game.write("hoard/hoard.toml", HOARD);
    game.write("hoard/magpie.luau", MAGPIE);
    let [coins, gems, purses] = [1000, 3, 1].map(|each| each * BOTS as i64);
    let mut server = game.serve();
    let mut bots: Vec<_> = (0..BOTS).map(|number| server.create(&bot_name(number))).collect();
    let mut experience = [0; BOTS];
    let mut commands = 0;
    let mut oldest_lost = Duration::ZERO;
    let mut kills_before_a_merge = 0;
    let rounds = short_or_long(8, 200);
    for round in 0..rounds {
        let (diaries, killed) = play_until_killed(server, bots, round);
        kills_before_a_merge += usize::from(game.has_unmerged_commits());
        server = game.serve();
        bots = (0..BOTS).map(|number| server.connect(&bot_name(number))).collect();
        assert_eq!(audit(&mut bots), [coins, gems + HOARDED_GEMS, purses], "round {round}");
        assert_has!(bots[0].run("admire"), "Uneven: 0.");
        for ((bot, diary), experience) in bots.iter_mut().zip(diaries).zip(&mut experience) {
            let kept = number_after(&bot.run("score"), "Experience ") - *experience;
            assert!((diary.chimes_saved..=diary.chimes_sent).contains(&kept), "round {round}");
            let lost =
                diary.chimes_answered.get(kept as usize).map(|&at| killed.saturating_duration_since(at));
            oldest_lost = oldest_lost.max(lost.unwrap_or_default());
            let letters =
                std::iter::repeat_with(|| bot.run("mail delete 1")).take_while(|seen| seen.contains("throw"));
            assert!(letters.count() >= diary.letters_sent, "round {round}");
            *experience += kept;
            commands += diary.commands;
            bot.run("save");
        }
        assert!(oldest_lost < PROMISE, "round {round} lost a change {oldest_lost:?} old");
    }
    assert!(experience.iter().sum::<i64>() > 0, "the bots earned nothing that could have been lost");
    assert!(kills_before_a_merge > 0, "no kill found a commit waiting to be merged");
    println!("{rounds} kills, {kills_before_a_merge} of them before a merge, in {commands} commands");
    println!("the oldest change lost was {oldest_lost:?} old");
}

/// Only a debug build has the switch that injects one.
#[cfg(debug_assertions)]
#[test]
fn a_panic_keeps_connections_and_saves_nothing_half_made() {
    let game = Game::market();
    let fatal = "give 400 coins to bob;save";
    let mut command = game.command();
    command.env("MAGESOUL_TEST_PANIC_AFTER", fatal);
    let server = game.serve_as(command);
    let mut ada = server.create("Ada");
    let mut bob = server.create("Bob");
    ada.run("give 1 coin to bob;save");
    assert!(!ada.ask(fatal, "The world stumbled").contains("You give 400"));
    bob.expect("The world stumbled");
    assert_has!(ada.run("save;balance"), "999 in hand");
    assert_has!(bob.run("balance"), "1001 in hand");
    assert_has!(server.get("/metrics", ""), "magesoul_panics_total 1");
    server.kill();
    assert_has!(game.serve().connect("Bob").run("balance"), "1001 in hand");
}
