//! Mages who walk the land, talk, fight, cast and loot, and note what they are told.

use std::time::{Duration, Instant};

use magesoul_tests::Server;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::cases::HEARTBEAT;
use crate::crowd::{Ask, Crowd, Heard, ask, has};
use crate::driving::Mind;
use crate::land::{Land, WAYS, set_out_for};

const BLOWS: [&str; 5] = ["You miss", "You nick", "You graze", "You hit", "You land"];

#[derive(Default)]
struct Player {
    room: usize,
    sees_prey: bool,
    is_fighting: bool,
    has_killed: bool,
    last_beat: Option<Instant>,
    /// When it was told of each coin that it looted.
    coins: Vec<Instant>,
}

pub struct Players {
    land: Land,
    all: Vec<Player>,
    rolls: ChaCha8Rng,
    /// How far each time between two blows was from a heartbeat.
    pub beat_errors: Vec<Duration>,
    pub spells: usize,
}

impl Players {
    /// They start in pairs, spread over the land.
    pub fn enter(server: &Server, land: Land, count: usize) -> (Crowd, Players) {
        let room_of = |player: usize| player / 2 * 2 * land.rooms / count;
        let mut crowd = Crowd::new(server.telnet);
        crowd.log_in("create", 0..count, |player| {
            [set_out_for(room_of(player)), vec![ask("wield sickle", &["You wield"])]].concat()
        });
        let all = (0..count).map(|player| Player { room: room_of(player), ..Player::default() }).collect();
        (
            crowd,
            Players { land, all, rolls: ChaCha8Rng::seed_from_u64(1), beat_errors: Vec::new(), spells: 0 },
        )
    }

    pub fn coins_of(&self, player: usize) -> &[Instant] {
        &self.all[player].coins
    }

    /// Neither fighting nor casting, so that it costs the same in any land.
    pub fn stroll(&mut self, client: usize) -> Ask {
        let player = &mut self.all[client];
        match self.rolls.random_range(0..10) {
            way @ 0..4 => {
                player.room = self.land.beyond(player.room, way);
                ask(WAYS[way], &[&Land::name(player.room)])
            }
            4..6 => ask("look", &[&Land::name(player.room)]),
            6..9 => ask("say The barley is early this year.", &["You say: "]),
            _ => ask("inventory", &["You are carrying"]),
        }
    }
}

impl Mind for Players {
    fn next(&mut self, client: usize) -> Ask {
        let player = &mut self.all[client];
        if player.is_fighting {
            return match self.rolls.random_range(0..4) {
                0 => ask(
                    "missile",
                    &["You begin to chant", "fizzles", "You need", "already casting", "At whom?"],
                ),
                1 => ask("score", &["Hit points"]),
                _ => ask("say Have at you!", &["You say: "]),
            };
        }
        if std::mem::take(&mut player.has_killed) {
            // After a pause of over a second, a step that was typed ahead may have taken it from the corpse.
            return ask("get all from corpse", &["You take", "There is nothing in", "You see no 'corpse'"]);
        }
        if std::mem::take(&mut player.sees_prey) {
            return ask("kill rat", &["You attack", "You see no", "already"]);
        }
        self.stroll(client)
    }

    fn hear(&mut self, &Heard { client, text, .. }: &Heard) {
        let player = &mut self.all[client];
        player.is_fighting = has(text, "[foe:");
        player.sees_prey |= has(text, "A rat is here.");
        player.has_killed |= has(text, "for the kill");
        self.spells += usize::from(has(text, "You point"));
        if has(text, "You take 1 coin") {
            player.coins.push(Instant::now());
        }
        // The opening blow of a fight is not on the beat.
        if has(text, "You attack") || !player.is_fighting {
            player.last_beat = None;
        } else if BLOWS.iter().any(|blow| has(text, blow)) {
            let last = player.last_beat.replace(Instant::now());
            self.beat_errors.extend(last.map(|last| last.elapsed().abs_diff(HEARTBEAT)));
        }
    }
}
