//! A bot in each of the four other games types its verbs while the server is killed at random moments.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use magesoul_content::{Content, PackSource};
use magesoul_tests::{Client, Game, PASSWORD, Server, assert_has, bot_name, short_or_long, wait_until};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::crashes::PROMISE;

struct Venue {
    pack: &'static str,
    /// Luau that puts the player `p` at the start.
    admission: &'static str,
    opening: &'static str,
    /// Lines that get on with the game, parted by commas.
    usual: &'static str,
    /// Luau for a list of what has come of the typing of `p`. Time alone must not change it.
    progress: &'static str,
}

const VENUES: [Venue; 4] = [
    Venue {
        pack: "phantasia",
        admission: "p:move_to(p:room_for('threshold'))",
        opening: "fighter;keep",
        usual: "north,east,south,west,rest,hunt,melee,melee,skirmish,evade,yes,no,fighter,keep",
        progress: "local s = p:sheet() or {}; local list = { s.x, s.y, s.experience, s.gold }",
    },
    Venue {
        pack: "menace",
        admission: "p:move_to(p:room_for('camp'))",
        opening: "valkyrie",
        usual: "explore,explore,attack,travel down,down,search,get,eat,yes,.,valkyrie",
        progress: "local h = p:sheet() and p:volume('hero') or {}; local list = { h.turn, h.x, h.y, h.hp }",
    },
    Venue {
        pack: "wavestorm",
        admission: "p:move_to(p:room_for('prism'))",
        opening: "physical;close;imbued;red",
        usual: "east,west,west,attack,escape,keep 1,keep,train,buy potion,sell potion",
        progress: "local s = p:sheet(); local list = { s.class, s.keeping, s.points, #s.pack }",
    },
    Venue {
        pack: "summoners",
        admission: "p:move_to(p:room_for('green')); p:enrol('summoners'); p:exchange({ coins = 2000 })",
        opening: "north;learn yesod",
        usual: "sparks,sparks,order passive,order aggressive,order all dismiss,drop 1 coin,followers",
        progress: "local list = { p:rank('yesod'), p:figure('coins') }",
    },
];

struct Bot {
    venue: &'static Venue,
    name: String,
    verbs: Vec<String>,
    client: Client,
}

/// Every command, choice and spell of a pack that a player has, but the way out.
fn verbs_of(content: &Content, pack: &str) -> Vec<String> {
    let is_its = |name: &str| name.split_once(':').is_some_and(|(home, _)| home == pack);
    let realms = content.realms.iter().filter(|&(id, _)| is_its(content.realms.name(id)));
    let menus = content.menus.iter().filter(|&(id, _)| is_its(content.menus.name(id)));
    let choices =
        realms.flat_map(|(_, realm)| &realm.commands).chain(menus.flat_map(|(_, menu)| &menu.choices));
    let spells = content.spells.ids().filter(|&id| is_its(content.spells.name(id)));
    let words = choices.filter(|&(word, choice)| !choice.admin && word != "leave").map(|(word, _)| &**word);
    words.chain(spells.map(|id| content.spells.bare_name(id))).map(str::to_owned).collect()
}

impl Bot {
    /// It waits for no reply, because a menu of single keys would eat the command that marks one's end.
    fn type_one(&mut self, rolls: &mut ChaCha8Rng) {
        let usual: Vec<_> = self.venue.usual.split(',').collect();
        let usual = usual.choose(rolls).expect("a line");
        let any = self.verbs.choose(rolls).expect("a verb");
        self.client.send(if rolls.random_bool(0.7) { usual } else { any });
    }

    fn evaluate(&self, admin: &mut Client, source: &str) -> String {
        let pack = self.venue.pack;
        let name = &self.name;
        admin.run(&format!("build {pack}\r\neval local p = game.player('{name}'); {source}"))
    }

    fn progress(&self, admin: &mut Client) -> String {
        let source = format!("{}; return '<<' .. table.concat(list, ',') .. '>>'", self.venue.progress);
        let seen = self.evaluate(admin, &source);
        let found = seen.split_once("<<").and_then(|(_, rest)| rest.split_once(">>"));
        found.unwrap_or_else(|| panic!("{seen}")).0.to_owned()
    }

    /// A realm has a prompt of its own, so the admin is asked whether they are in.
    fn come_back(&mut self, server: &Server, admin: &mut Client) {
        self.client = server.open();
        self.client.send(&format!("connect {} {PASSWORD}", self.name));
        wait_until("it is back", || self.evaluate(admin, "return p ~= nil").contains("true"));
    }
}

/// Returns the number of lines typed.
fn play_for(time: Duration, bots: &mut [Bot], rolls: &mut ChaCha8Rng) -> usize {
    let began = Instant::now();
    let mut typed = 0;
    while began.elapsed() < time {
        bots.iter_mut().for_each(|bot| bot.type_one(rolls));
        typed += bots.len();
        std::thread::sleep(Duration::from_millis(rolls.random_range(0..60)));
    }
    typed
}

#[test]
fn a_kill_in_any_game_leaves_its_heroes_whole() {
    let content = magesoul_content::load(&PackSource::bundled_on_disk()).content.expect("it loads");
    let game = Game::bundled();
    let mut rolls = ChaCha8Rng::seed_from_u64(13);
    let mut server = game.serve();
    let mut admin = server.admin(&game, "Keeper");
    let mut bots = Vec::new();
    for (number, venue) in VENUES.iter().enumerate() {
        let name = bot_name(number);
        let mut bot =
            Bot { venue, verbs: verbs_of(&content, venue.pack), client: server.create(&name), name };
        assert_has!(bot.evaluate(&mut admin, venue.admission), "Done.");
        bot.client.send(venue.opening);
        bots.push(bot);
    }

    let rounds = short_or_long(4, 100);
    let mut typed = 0;
    let mut kept = HashSet::new();
    for round in 0..rounds {
        typed += play_for(Duration::from_millis(rolls.random_range(500..2000)), &mut bots, &mut rolls);
        // One bot rests until its progress has stood for as long as the promise. The rest type to the end.
        bots.rotate_left(1);
        let (resting, busy) = bots.split_first_mut().expect("four");
        let mut promised = resting.progress(&mut admin);
        wait_until("its typing has been played out", || {
            typed += play_for(PROMISE, busy, &mut rolls);
            std::mem::replace(&mut promised, resting.progress(&mut admin)) == promised
        });
        typed += play_for(Duration::from_millis(rolls.random_range(1..200)), busy, &mut rolls);
        assert_no_fault(&server, round);
        server.kill();

        server = game.serve();
        admin = server.connect("Keeper");
        bots.iter_mut().for_each(|bot| bot.come_back(&server, &mut admin));
        assert_eq!(bots[0].progress(&mut admin), promised, "{} in round {round}", bots[0].venue.pack);
        kept.insert(promised);
    }
    typed += play_for(PROMISE, &mut bots, &mut rolls);
    assert_no_fault(&server, rounds);
    // A hero who has just died has no progress, but most have some.
    assert!(kept.len() > 2, "the bots got nowhere: {kept:?}");
    println!("{rounds} kills, {typed} commands, {} different states kept", kept.len());
}

/// A save that split a menu from its sheet, or a hero from their level, would show as a script's fault.
fn assert_no_fault(server: &Server, round: usize) {
    server.await_log("INFO ready");
    let log = server.log();
    let serving = log.lines().skip_while(|line| !line.contains("INFO ready"));
    let faults: Vec<_> = serving.filter(|line| !line.contains(" INFO ")).collect();
    assert_eq!(faults, [""; 0], "round {round}");
}
