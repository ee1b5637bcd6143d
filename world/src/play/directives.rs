//! The `@` lines of a play script, which set the scene and check figures.

use magesoul_content::{Catalog, Id};
use std::cmp::Ordering;

use magesoul_content::values::{Name, Span};
use magesoul_state::{Alarm, EntityId};
use serde_json::Value as Json;

use super::stage::{CLIENT, Stage};
use crate::rules::figures::MAX_AMOUNT;
use crate::rules::places::Travel;
use crate::{Pvp, Rights};

/// What the keys of the rooms made by `@room` start with.
pub(super) const BLANK_ROOM: &str = "magesoul:blank#";
const DIRECTIVES: &str = "room, player, monster, spawn, set, sheet, volume, keep, dice, recover, wait, bot, fight, wins, expect, show, slay, hour, pvp, connect, drop, delete, reload, restart and snapshot";
const LONGEST_WAIT: Span = Span(7 * 24 * 3_600_000);

pub(super) type Fallible<T = ()> = Result<T, String>;

/// Splits at spaces, except inside double quotes.
fn words(line: &str) -> Vec<String> {
    let mut quoted = false;
    let pieces = line.split(|c: char| {
        quoted ^= c == '"';
        c.is_whitespace() && !quoted
    });
    pieces.filter(|word| !word.is_empty()).map(|word| word.replace('"', "")).collect()
}

fn settings(words: &[&str]) -> Fallible<Vec<(String, String)>> {
    let pair = |word: &&str| {
        word.split_once('=')
            .map(|(key, value)| (key.to_lowercase(), value.to_owned()))
            .ok_or_else(|| format!("write `{word}` as key=value"))
    };
    let mut pairs = words.iter().map(pair).collect::<Fallible<Vec<_>>>()?;
    // Each figure is set after those that it depends on.
    pairs.sort_by_key(|(key, _)| {
        ["level", "stats", "guild", "*", "xp", "hp", "sp", "room"]
            .iter()
            .position(|known| known == key)
            .unwrap_or(3)
    });
    Ok(pairs)
}

impl Stage {
    /// Carries out one directive, given without its `@`. Returns what it prints, if anything.
    pub fn direct(&mut self, line: &str) -> Fallible<Option<String>> {
        let owned = words(line);
        let words: Vec<_> = owned.iter().map(String::as_str).collect();
        match words.as_slice() {
            ["show", name, volume] => return self.volume(name, volume).map(|shown| Some(shown.to_string())),
            ["volume", name, volume, rest @ ..] => self.set_volume(name, volume, &settings(rest)?)?,
            ["show", name] => return self.show(name).map(|shown| Some(shown.to_string())),
            ["expect", name, wishes @ ..] if !wishes.is_empty() => {
                self.expectations += 1;
                let mut shown = self.show(name)?;
                for volume in wishes
                    .iter()
                    .filter_map(|wish| wish.strip_prefix("volume.")?.split(['.', '=', '!']).next())
                {
                    shown["volume"][volume] = self.volume(name, volume)?;
                }
                wishes.iter().try_for_each(|wish| expect(&shown, wish))?
            }
            ["room", name] => _ = self.blank_room(name)?,
            ["recover", name] => {
                let id = self.find(name)?;
                for one in self.world.followers_of(id).chain([id]).collect::<Vec<_>>() {
                    for alarm in self.world.timers.alarms_of(one) {
                        if matches!(alarm, Alarm::Cooldown(_)) {
                            self.world.state.timers.cancel(one, alarm);
                        }
                    }
                    for (pool, _) in self.world.content.clone().shown_pools().skip(1) {
                        self.world.add_points(one, pool, MAX_AMOUNT);
                    }
                }
            }
            ["player", name, rest @ ..] => self.add_player(name, &settings(rest)?)?,
            ["monster", name, rest @ ..] => self.add_monster(name, &settings(rest)?)?,
            ["set", name, rest @ ..] => self.set(self.find(name)?, &settings(rest)?, false)?,
            ["sheet", name, rest @ ..] => self.set_sheet(name, &settings(rest)?)?,
            ["keep", pack, rest @ ..] => self.set_pack_properties(pack, &settings(rest)?)?,
            ["dice", rest @ ..] if !rest.is_empty() => self.load_dice(rest)?,
            ["spawn", kind, beside] => self.spawn(kind, beside)?,
            ["wait", time @ ..] => match Span::parse(&time.join(" "))? {
                time if time.0 > LONGEST_WAIT.0 => {
                    return Err(format!("one wait may be {LONGEST_WAIT} at most"));
                }
                time => self.wait(time.0),
            },
            ["bot", name, orders @ ..] => self.instruct_bot(name, orders)?,
            ["fight", monster] => self.fight(monster)?,
            ["wins", range] => _ = super::bots::wins_wanted(range)?,
            ["slay", name, victim @ ..] => self.slay(self.find(name)?, &victim.join(" "))?,
            ["hour", hour] => {
                self.world.skip_to_hour(hour.parse().map_err(|_| "give an hour from 0 to 23")?);
                self.wait(0);
            }
            ["pvp", setting] => {
                self.world.pvp = serde_json::from_value::<Pvp>((*setting).into())
                    .map_err(|_| "pvp is off, consent or on")?
            }
            ["connect", name] => self.connect(checked_name(name)?)?,
            ["connect", name, "guided"] => self.log_in(checked_name(name)?, true)?,
            ["snapshot", piece] => return self.read_snapshot(piece).map(|()| None),
            ["snapshot"] => self.read_snapshot("")?,
            ["delete", name] => self.world.try_apply(crate::Input::Erase(checked_name(name)?.to_owned()))?,
            ["rename", old, new] => {
                let [old, new] = [checked_name(old)?, checked_name(new)?].map(str::to_lowercase);
                self.world.apply(crate::Input::Expel { name: old.clone(), farewell: String::new() });
                self.world.try_apply(crate::Input::Rename { old, new })?;
            }
            ["drop", name] => self.drop_link(name)?,
            ["reload"] => self.reload(self.world.content.clone())?,
            ["restart"] => self.restart(self.world.content.clone())?,
            _ => {
                return Err(format!(
                    "`@{line}` is not a directive, or has the wrong words; there are {DIRECTIVES}"
                ));
            }
        }
        self.settle();
        Ok(None)
    }

    fn blank_room(&mut self, name: &str) -> Fallible<EntityId> {
        let room = self
            .world
            .find_or_make_room(&format!("{BLANK_ROOM}{}", name.to_lowercase()))
            .ok_or("`@room` needs the engine's blank room")?;
        self.world.state.entities[room].name = Some(Name::new(name));
        Ok(room)
    }

    /// The pack that is being tried is loaded last. A bare id means what it would there, or else whatever has it.
    fn definition_called<T>(&self, catalog: &Catalog<T>, name: &str) -> Fallible<Id<T>> {
        let packs = &self.world.content.packs;
        catalog.resolve(packs, packs.len() - 1, name).or_else(|_| catalog.search(name))
    }

    fn find_room(&self, name: &str) -> Fallible<EntityId> {
        let blank = self.world.room_by_key(&format!("{BLANK_ROOM}{}", name.to_lowercase()));
        blank.map_or_else(
            || self.definition_called(&self.world.content.rooms, name).map(|room| self.world.room(room)),
            Ok,
        )
    }

    fn add_player(&mut self, name: &str, settings: &[(String, String)]) -> Fallible {
        if self.world.is_present(checked_name(name)?) {
            return Err(format!("{name} is playing already; change them with `@set`"));
        }
        let room = settings
            .iter()
            .find(|(key, _)| key == "room")
            .map(|(_, room)| self.find_room(room))
            .transpose()?;
        let session = self.new_session(name);
        let id = self.world.blank_player(name);
        self.world.link(id, session, CLIENT, Rights::default());
        let rest: Vec<_> = settings.iter().filter(|(key, _)| key != "room").cloned().collect();
        let outcome = self.set(id, &rest, true);
        self.world.enter_world(id, room.unwrap_or(self.world.room(self.world.content.start.room)));
        outcome
    }

    fn add_monster(&mut self, name: &str, settings: &[(String, String)]) -> Fallible {
        let near_a_player = self.world.online.values().next().map(|&player| self.world.room_of(player));
        let room = settings
            .iter()
            .find(|(key, _)| key == "room")
            .map(|(_, room)| self.find_room(room))
            .transpose()?;
        let room = room.or(near_a_player).ok_or("say where, with room=")?;
        let nowhere = self.world.room(self.world.content.rules.blanks.room);
        let id = self.world.create_monster(self.world.content.rules.blanks.monster, nowhere);
        self.world.state.entities[id].name = Some(Name::new(&if name.starts_with(char::is_uppercase) {
            name.to_owned()
        } else {
            format!("a {name}")
        }));
        self.world.put(id, room);
        self.set(id, settings, true)
    }

    fn set(&mut self, id: EntityId, settings: &[(String, String)], fresh: bool) -> Fallible {
        let (vitals, figures): (Vec<_>, Vec<_>) = settings.iter().partition(|(key, _)| {
            ["hp", "room"].contains(&key.as_str()) || self.world.content.pool_called(key).is_some()
        });
        figures.into_iter().try_for_each(|(key, value)| self.set_one(id, key, value))?;
        if fresh {
            self.world.fill_pools(id);
        }
        vitals.into_iter().try_for_each(|(key, value)| self.set_one(id, key, value))?;
        self.world.refigure(id);
        self.world.state.hurry_entity(id);
        Ok(())
    }

    fn set_one(&mut self, id: EntityId, key: &str, value: &str) -> Fallible {
        let number = |most: i64| {
            value
                .parse()
                .ok()
                .filter(|number| (0..=most).contains(number))
                .ok_or_else(|| format!("`{key}` takes a whole number from 0 to {most}"))
        };
        let is_player = self.world.is_player(id);
        let world = &mut self.world;
        match (key, is_player) {
            ("room", _) => {
                let room = self.find_room(value)?;
                let is_story = self.world.room_definition(room).story.is_some();
                let room = if is_story {
                    self.world.room_for(id, self.world.room_definition_id(room))
                } else {
                    room
                };
                _ = (self.world.room_of(id) != room).then(|| self.world.travel(id, room, Travel::Placed));
            }
            ("level", true) => {
                world.state.livings[id].level = number(1000)?.max(1);
                world.state.players[id].xp =
                    world.xp_for_level(world.level(id)).unwrap_or(world.players[id].xp);
            }
            ("level", false) => world.set_monster_level(id, number(1000)?.max(1)),
            ("stats", _) => {
                let value = number(1000)?;
                world.state.livings[id].stats = world.content.stats.ids().map(|stat| (stat, value)).collect();
            }
            ("coins", _) => world.state.livings[id].coins = number(MAX_AMOUNT)?,

            ("hp", _) => {
                let hp = number(MAX_AMOUNT)?;
                world.state.vitals[id].hp = hp;
                if let Some(monster) = world.state.monsters.get_mut(id) {
                    monster.max_hp = monster.max_hp.max(hp);
                }
            }
            ("xp", true) => world.state.players[id].xp = number(MAX_AMOUNT)?,
            ("wc", false) => world.state.monsters[id].wc = number(1000)?,
            ("ac", false) => world.state.monsters[id].ac = number(1000)?,
            ("rights", true) => {
                world.clients[id].rights =
                    Rights { admin: value == "admin", builder: value == "builder", ..Rights::default() }
            }
            ("guild", true) => {
                let names = value.split(',').filter(|&name| name != "none");
                let guilds: Vec<_> =
                    names.map(|name| world.content.guilds.search(name)).collect::<Fallible<_>>()?;
                for guild in world.guild_ids(id).to_vec() {
                    world.resign(id, guild);
                }
                for guild in guilds {
                    world.is_free_to_join(id, guild).map_err(|refusal| world.words(refusal.0))?;
                    world.enrol(id, guild);
                }
            }
            _ if let Some(pool) = world.content.pool_called(key) => {
                world.set_points(id, pool, number(MAX_AMOUNT)?)
            }
            _ if let Ok(currency) = world.content.currencies.search(key) => {
                world.add_funds(id, currency, number(MAX_AMOUNT)? - world.funds(id, currency));
            }
            (_, true) if let Some(skill) = world.find_skill(id, key) => {
                world.set_rank(id, skill, number(world.content.skills[skill].ranks.into())?)
            }
            _ => {
                let stat = world.find_stat(key).ok_or_else(|| {
                    format!("a {} has no `{key}` to set", if is_player { "player" } else { "monster" })
                })?;
                world.state.livings[id].stats.insert(stat, number(1000)?);
            }
        }
        Ok(())
    }

    fn spawn(&mut self, kind: &str, beside: &str) -> Fallible {
        let content = self.world.content.clone();
        let holder = self.find(beside).or_else(|missing| self.find_room(beside).map_err(|_| missing))?;
        let room = self.world.room_of(holder);
        let item = self.definition_called(&content.items, kind);
        let monster = self.definition_called(&content.monsters, kind);
        // An item of some far pack must not hide the pack's own monster.
        let is_own = |monster: &Id<_>| content.monsters.pack(*monster) + 1 == content.packs.len();
        let is_own_item =
            item.as_ref().is_ok_and(|&item| content.items.pack(item) + 1 == content.packs.len());
        let item = if !is_own_item && monster.as_ref().is_ok_and(is_own) { Err(String::new()) } else { item };
        match (item, monster) {
            (Ok(item), _) => {
                let item =
                    self.world.create_item(item, if content.items[item].fixed { room } else { holder });
                // A monster takes up what it is given, as it does the items that it is made with.
                if self.world.monsters.contains_key(holder) {
                    self.world.use_if_free(holder, item);
                }
            }
            (_, Ok(monster)) => _ = self.world.create_monster(monster, room),
            (Err(no_item), Err(no_monster)) => return Err(format!("{no_item}, and {no_monster}")),
        }
        Ok(())
    }

    fn slay(&mut self, killer: EntityId, words: &str) -> Fallible {
        let world = &mut self.world;
        let phrase = world.phrase(words);
        let present: Vec<_> =
            world.livings_in(world.room_of(killer)).filter(|&other| other != killer).collect();
        let victim = **phrase
            .choose(&present, |&it, word, loosely| world.answers_to(it, word, loosely))
            .first()
            .ok_or_else(|| format!("there is no `{words}` there"))?;
        world.may_harm(killer, victim).map_err(|refusal| world.words(refusal.0))?;
        world.harm(
            victim,
            crate::rules::combat::Harm { by: Some(killer), ..crate::rules::combat::Harm::of(MAX_AMOUNT) },
        );
        Ok(())
    }
}

fn checked_name(name: &str) -> Fallible<&str> {
    if !name.is_empty() && name.chars().all(char::is_alphabetic) {
        Ok(name)
    } else {
        Err(format!("a player's name is letters, and `{name}` is not"))
    }
}

/// `key=value`, or with `!=`, `<`, `<=`, `>` or `>=`. For a list, `=` asks whether any entry holds the value.
pub(super) fn expect(shown: &Json, wish: &str) -> Fallible {
    let (key, rest) =
        wish.split_at(wish.find(['=', '!', '<', '>']).ok_or_else(|| format!("write `{wish}` as key=value"))?);
    let (relation, wanted) =
        rest.split_at(rest.find(|c| !['=', '!', '<', '>'].contains(&c)).unwrap_or(rest.len()));
    let actual = shown.pointer(&format!("/{}", key.replace('.', "/")));
    let absent = Some(&Json::Null).filter(|_| key.contains('.') && wanted == "none");
    let actual = actual.or(absent).ok_or_else(|| format!("there is no figure `{key}`"))?;
    // Fractions are the same if they agree to six places.
    let order = actual.as_f64().zip(wanted.parse().ok()).map(|(actual, wanted): (f64, f64)| {
        if (actual - wanted).abs() < 1e-6 { Ordering::Equal } else { actual.total_cmp(&wanted) }
    });
    let same = match actual {
        Json::Array(entries) if wanted.is_empty() => entries.is_empty(),
        Json::Array(entries) => entries.iter().filter_map(Json::as_str).any(|entry| entry.contains(wanted)),
        Json::String(text) => {
            text.eq_ignore_ascii_case(wanted) || text.split_once(':').is_some_and(|(_, bare)| bare == wanted)
        }
        Json::Null => wanted == "none",
        Json::Number(_) => order.is_some_and(Ordering::is_eq),
        other => wanted.parse::<Json>().is_ok_and(|wanted| wanted == *other),
    };

    let holds = match (relation, order) {
        ("=", _) => same,
        ("!=", _) => !same,
        ("<", Some(order)) => order.is_lt(),
        ("<=", Some(order)) => order.is_le(),
        (">", Some(order)) => order.is_gt(),
        (">=", Some(order)) => order.is_ge(),
        _ => return Err(format!("cannot compare as `{wish}` asks")),
    };
    if holds { Ok(()) } else { Err(format!("expected {wish}, but {key} is {actual}")) }
}
