//! The behaviours and services that stand for special procedures.

use indexmap::IndexSet;
use serde::Deserialize;

use super::Writer;
use super::page::{self, Inline, Page, behaviour};
use crate::import::model::{Flags, Object, Room};
use crate::import::text::{self, Codes};

const PET_PRICE_A_LEVEL: i64 = 50;
const SECONDS_A_STEP: i64 = 4;
/// ROM's code has this one pet shop whose stock is not in the next room.
const FAR_KENNEL: (i64, i64) = (9621, 9706);

#[derive(Deserialize)]
pub(super) struct Special {
    /// What it does here, for the report.
    does: String,
    /// Fields of a monster.
    #[serde(default)]
    pub fields: String,
    #[serde(default)]
    pub assists: bool,
    /// Other procedures that it stands for.
    #[serde(default)]
    pub also: Vec<String>,
    script: Option<String>,
    tune: Option<String>,
    /// What the monster's room offers.
    service: Option<String>,
    post: Option<Post>,
    #[serde(default)]
    pub rounds: Vec<Round>,
}

#[derive(Deserialize)]
struct Post {
    room: i64,
    exit: String,
    admits: Vec<String>,
}

#[derive(Deserialize)]
pub(super) struct Round {
    hour: i64,
    steps: Vec<String>,
}

impl<'a> Writer<'a> {
    pub(super) fn find_specials(&mut self) {
        let (world, lore) = (self.world, self.lore);
        let named = world.areas.iter().flat_map(|area| &area.specials);
        let named = named.map(|(place, mobile, name)| (place, *mobile, name.as_str()));
        let by_number = world.areas.iter().flat_map(|area| &area.mobiles).filter_map(|it| {
            Some((
                &it.head.place,
                it.head.vnum,
                lore.assigned(it.dialect, "mobiles", it.head.vnum, &it.name)?,
            ))
        });
        for (place, mobile, name) in named.chain(by_number) {
            let what = format!("mobile {mobile}");
            match self.special_for(mobile, name) {
                Ok(special) => {
                    self.specials.insert(mobile, special);
                    self.report.changed(place, &what, format!("for {name}, it {}", special.does));
                }
                Err(why) => self.report.left_out(place, &what, why),
            }
        }
    }

    fn special_for(&self, mobile: i64, name: &str) -> Result<&'a Special, String> {
        if !self.world.monsters.own.contains_key(&mobile) {
            return Err(format!("it is not in this import, to have {name}"));
        }
        if self.specials.contains_key(&mobile) {
            return Err(format!("{name} is its second special procedure"));
        }
        let walker = self.lore.special("city_mayor").filter(|it| {
            name.ends_with("mayor") && it.rounds.iter().all(|round| self.can_walk(mobile, round))
        });
        let special = walker.or(self.lore.special(name).filter(|it| it.rounds.is_empty()));
        let special = special.ok_or_else(|| format!("its special procedure {name}"))?;
        match &special.post {
            Some(post) if self.world.room(post.room).is_none() => {
                Err(format!("its special procedure {name}, whose room {} is not in this import", post.room))
            }
            _ => Ok(special),
        }
    }

    /// Whether each way of a round exists, and the last leads home.
    fn can_walk(&self, mobile: i64, round: &Round) -> bool {
        let Some(home) = self.stock.home_of(mobile) else { return false };
        let mut ways = round.steps.iter().filter(|step| !step.contains(' '));
        let follow = |room, way: &String| {
            Some(self.world.room(room)?.exits.iter().find(|exit| exit.direction == way.as_str())?.to)
        };
        ways.try_fold(home, follow) == Some(home)
    }

    pub(super) fn script_of(&self, special: &Special, mobile: i64) -> Option<Inline> {
        let texts = |texts: &[String]| page::list(texts.iter().map(String::as_str));
        let script = special.script.as_deref()?;
        let tune = Inline::default();
        Some(if let Some(post) = &special.post {
            let tune = tune.text("room", self.world.rooms.get(post.room)).text("exit", Some(&post.exit));
            behaviour(script, tune.with("admits", Some(texts(&post.admits))))
        } else if !special.rounds.is_empty() {
            let rounds = special.rounds.iter().map(|round| {
                Inline::default().with("hour", Some(round.hour)).with("steps", Some(texts(&round.steps)))
            });
            let home = self.world.rooms.get(self.stock.home_of(mobile)?);
            let tune = tune.text("home", home).with("seconds", Some(SECONDS_A_STEP));
            behaviour(script, tune.with("rounds", page::rows(rounds)))
        } else {
            behaviour(script, special.tune.as_deref().unwrap_or("{}"))
        })
    }

    /// A bank or a board serves the room that it stands in, so one that can be carried off does nothing.
    fn fixture(&self, object: &Object) -> Option<&'a str> {
        let procedure = self.lore.assigned(object.dialect, "objects", object.head.vnum, &object.name);
        procedure.filter(|_| !object.wear.has("take"))
    }

    /// It may start a table of its own, so it comes after the item's fields.
    pub(super) fn special_of_item(&mut self, page: &mut Page, object: &Object, name: &str) {
        let head = &object.head;
        match self.fixture(object) {
            Some("bank") => {
                self.report.changed(&head.place, &head.what, "for bank, it makes its room a bank")
            }
            Some(procedure) => {
                page.heading(format_args!(
                    "[boards.{}]",
                    self.world.items.get(head.vnum).unwrap_or_default()
                ));
                page.text("name", name);
                let why = format!("for {procedure}, it gives its room a board that anyone may use");
                self.report.changed(&head.place, &head.what, why);
            }
            None => {
                if let Some(procedure) =
                    self.lore.assigned(object.dialect, "objects", head.vnum, &object.name)
                {
                    let why = format!("its special procedure {procedure}, which here belongs to a room");
                    self.report.left_out(&head.place, &head.what, why);
                }
            }
        }
    }

    /// Writes a room's services and board, and returns its behaviours.
    pub(super) fn specials_of_room(
        &mut self,
        page: &mut Page,
        room: &Room,
        flags: &mut Flags,
    ) -> Vec<Inline> {
        let head = &room.head;
        let objects = self.stock.items_in.get(&head.vnum).into_iter().flatten();
        let fixtures: Vec<_> =
            objects.filter_map(|&object| Some((object, self.fixture(self.world.object(object)?)?))).collect();
        let mobiles = self.stock.monsters_in.get(&head.vnum).into_iter().flatten();
        let mut services: IndexSet<_> =
            mobiles.filter_map(|mobile| self.specials.get(mobile)?.service.as_deref()).collect();
        services.extend(fixtures.iter().any(|&(_, procedure)| procedure == "bank").then_some("bank"));
        page.list("services", services);
        let board = fixtures.iter().find(|&&(_, procedure)| procedure == "gen_board");
        page.text("board", board.and_then(|&(object, _)| self.world.items.get(object)).unwrap_or_default());

        let name = text::plain(&room.name, Codes::Ats);
        let procedure = self.lore.assigned(room.dialect, "rooms", head.vnum, &name);
        if procedure == Some("dump") {
            self.report.changed(&head.place, &head.what, "for dump, it swallows what players drop, and pays");
            return vec![behaviour("dump", "{ percent = 10, most = 20 }")];
        }
        let sells_pets = flags.take("pet_shop") || procedure == Some("pet_shops");
        Vec::from_iter(sells_pets.then(|| self.pet_shop(room)).flatten())
    }

    fn pet_shop(&mut self, room: &Room) -> Option<Inline> {
        let head = &room.head;
        let is_far = head.vnum == FAR_KENNEL.0 && self.world.room(FAR_KENNEL.1).is_some();
        let kennel = if is_far { FAR_KENNEL.1 } else { head.vnum + 1 };
        if !self.stock.monsters_in.contains_key(&kennel) {
            self.report.left_out(
                &head.place,
                &head.what,
                format!("its pet shop, as room {kennel} has no pets"),
            );
            return None;
        }
        self.report.changed(&head.place, &head.what, "its pets are followers, and go when their owner does");
        let tune = (Inline::default().text("kennel", self.world.rooms.get(kennel)))
            .with("price", Some(PET_PRICE_A_LEVEL))
            .with("goods", Some(self.stock.shops_in.contains_key(&head.vnum)));
        Some(behaviour("pet_shop", tune))
    }
}
