//! Players who type for themselves, so that a builder can tell how hard a fight is.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::Stage;
use super::directives::{Fallible, expect};
use crate::Millis;

/// How long a person takes to read what has happened and type a line.
const TURN: Millis = 3000;
const LONGEST_FIGHT: Millis = 5 * 60_000;
/// A play with `@wins` is run with this many seeds.
pub(super) const TRIALS: u64 = 10;

#[derive(Default)]
pub(super) struct Bot {
    name: String,
    /// Text to look out for, and its answer.
    signs: Vec<(String, String)>,
    /// A test of `@expect`, and what to type while it holds.
    habits: Vec<(String, String)>,
    plain_line: Option<String>,
    /// The answers to signs that it has seen, oldest first.
    owed: VecDeque<String>,
}

impl Bot {
    fn read(&mut self, text: &str) {
        for (_, answer) in self.signs.iter().filter(|(sign, _)| text.contains(sign)) {
            if !self.owed.contains(answer) {
                self.owed.push_back(answer.clone());
            }
        }
    }

    fn next_line(&mut self, figures: &serde_json::Value) -> Option<String> {
        let habit = || self.habits.iter().find(|(test, _)| expect(figures, test).is_ok());
        let unprompted = habit().map(|(_, line)| line).or(self.plain_line.as_ref());
        self.owed.pop_front().or_else(|| unprompted.cloned())
    }
}

/// Reads the `8-10` of `@wins`.
pub(super) fn wins_wanted(range: &str) -> Fallible<RangeInclusive<u64>> {
    let ends = range.split_once('-').and_then(|(least, most)| least.parse().ok().zip(most.parse().ok()));
    ends.filter(|&(least, most)| least <= most && most <= TRIALS)
        .map(|(least, most)| least..=most)
        .ok_or_else(|| format!("say how many of {TRIALS} fights should be won, as in `@wins 8-{TRIALS}`"))
}

impl Stage {
    pub(super) fn instruct_bot(&mut self, name: &str, orders: &[&str]) -> Fallible {
        if self.world.session_of(name).is_none() {
            return Err(format!("{name} is not playing; start with `@player {name}`"));
        }
        let figures = self.show(name)?;
        let place =
            self.bots.iter().position(|bot| bot.name.eq_ignore_ascii_case(name)).unwrap_or_else(|| {
                self.bots.push(Bot { name: name.to_owned(), ..Bot::default() });
                self.bots.len() - 1
            });
        let bot = &mut self.bots[place];
        match orders {
            ["on" | "if"] | ["on" | "if", _] => return Err("say what the bot should then type".into()),
            ["on", sign, line @ ..] => bot.signs.push(((*sign).to_owned(), line.join(" "))),
            ["if", test, line @ ..] => {
                // A test that is only false for now is in order, and one that makes no sense is not.
                expect(&figures, test)
                    .or_else(|why| if why.starts_with("expected") { Ok(()) } else { Err(why) })?;
                bot.habits.push(((*test).to_owned(), line.join(" ")));
            }
            line => bot.plain_line = Some(line.join(" ")).filter(|line| !line.is_empty()),
        }
        Ok(())
    }

    /// Lets the bots play until a monster is dead, and fails if they lose.
    pub(super) fn fight(&mut self, name: &str) -> Fallible {
        let monster = self.find(name)?;
        if self.bots.is_empty() || self.world.is_player(monster) {
            return Err("`@fight` needs a monster, and a `@bot` to fight it".into());
        }
        self.expectations += 1;
        let players = self.bots.iter().map(|bot| self.find(&bot.name)).collect::<Fallible<Vec<_>>>()?;
        let rooms: Vec<_> = players.iter().map(|&player| self.world.room_of(player)).collect();
        let mut read = self.transcript.len();
        if self.world.exists(monster) && !self.world.is_fighting(players[0]) {
            _ = self.world.attack(players[0], monster);
            self.settle();
        }
        for _ in 0..LONGEST_FIGHT / TURN {
            let is_out = |place: &usize| {
                !self.world.is_alive(players[*place]) || self.world.room_of(players[*place]) != rooms[*place]
            };
            if let Some(place) = (0..players.len()).find(is_out) {
                self.has_lost = true;
                return Err(format!("the fight is lost: {} has died or left", self.bots[place].name));
            }
            if !self.world.exists(monster) {
                return Ok(());
            }
            read = self.let_bots_read(read);
            self.let_bots_type()?;
            self.wait(TURN);
        }
        self.has_lost = true;
        Err("the fight is lost: it has lasted 5 minutes".into())
    }

    /// Returns how much of the transcript they have now read.
    fn let_bots_read(&mut self, from: usize) -> usize {
        for (name, text) in &self.transcript[from..] {
            if let Some(bot) = self.bots.iter_mut().find(|bot| bot.name.eq_ignore_ascii_case(name)) {
                bot.read(text);
            }
        }
        self.transcript.len()
    }

    fn let_bots_type(&mut self) -> Fallible {
        for place in 0..self.bots.len() {
            let name = self.bots[place].name.clone();
            let figures = self.show(&name)?;
            if let Some(line) = self.bots[place].next_line(&figures) {
                self.send(&name, &line)?;
            }
        }
        Ok(())
    }
}
