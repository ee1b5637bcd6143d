//! Monsters, with their belongings and the behaviours that stand for their special procedures.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde::Deserialize;

use super::page::{Inline, Page};
use super::{Writer, name_and_words, text_or};
use crate::import::model::{Area, Mobile};
use crate::import::{scale, text};

pub(super) type Behaviours = HashMap<String, Behaviour>;

#[derive(Deserialize)]
pub(super) struct Behaviour {
    /// What it does here, for the report.
    does: String,
    /// Fields of a monster.
    #[serde(default)]
    fields: String,
    #[serde(default)]
    assists: bool,
    /// Other procedures that it stands for.
    #[serde(default)]
    also: Vec<String>,
}

pub(super) fn behaviours() -> Result<Behaviours, String> {
    toml::from_str(include_str!("specials.toml")).map_err(|error| error.to_string())
}

fn find<'a>(behaviours: &'a Behaviours, special: &str) -> Option<&'a Behaviour> {
    let name = special.strip_prefix("spec_").unwrap_or(special);
    behaviours.get(name).or_else(|| behaviours.values().find(|it| it.also.iter().any(|other| other == name)))
}

impl Writer<'_> {
    pub(super) fn find_specials(&mut self) {
        for (place, mobile, name) in self.world.areas.iter().flat_map(|area| &area.specials) {
            let what = format!("mobile {mobile}");
            match find(&self.behaviours, name) {
                _ if !self.world.monsters.own.contains_key(mobile) => {
                    self.report.left_out(place, &what, format!("it is not in this import, to have {name}"))
                }
                _ if self.specials.contains_key(mobile) => {
                    self.report.left_out(place, &what, format!("{name} is its second special procedure"))
                }
                Some(behaviour) => {
                    self.specials.insert(*mobile, name);
                    self.report.changed(place, &what, format!("for {name}, it {}", behaviour.does));
                }
                None => self.report.left_out(place, &what, format!("its special procedure {name}")),
            }
        }
    }

    pub(super) fn monster(&mut self, page: &mut Page, area: &Area, mobile: &Mobile) {
        let head = &mobile.head;
        let codes = area.codes(mobile.dialect);
        let mut flags = mobile.flags.clone();
        let vnum = head.vnum;
        let level = scale::level(mobile.level, mobile.dialect);
        page.heading(format_args!(
            "[monsters.{}] # {vnum}",
            self.world.monsters.get(vnum).unwrap_or_default()
        ));
        name_and_words(page, &mobile.name, &mobile.words, codes);
        let here = text::prose(&mobile.here, codes);
        text_or(page, &[&text::prose(&mobile.text, codes), &here]);
        page.text("here", &here);
        page.field("level", Some(level));
        let is_keeper = self.stock.keepers.contains(&vnum);
        let serves = ["trainer", "teacher", "healer", "money_changer"].iter().any(|job| flags.has(job));
        let is_peaceful = flags.take("unkillable") || is_keeper || serves;
        if !is_peaceful {
            page.field("hp", scale::hit_points(mobile.hit_points, mobile.level, level));
            page.field("wc", scale::bare_weapon_class(mobile.damage, mobile.level, level));
            page.field("coins", Some(scale::purse(mobile.gold, level)).filter(|&coins| coins > 0));
        }
        page.flag("peaceful", is_peaceful);
        page.flag("aggressive", !is_peaceful && flags.take("aggressive"));
        page.field("flees", flags.take("wimpy").then_some(25));
        page.flag("hidden", flags.take("hidden") && !is_keeper);
        page.list("effects", (flags.take("invisible") && !is_keeper).then_some("base:unseen"));
        page.text("wanders", if flags.take("sentinel") || is_keeper { "" } else { "2m" });
        flags.take("stays_in_area");
        self.belongings(page, mobile);

        let scavenges = !self.specials.contains_key(&vnum) && flags.take("scavenger");
        let special = self.specials.get(&vnum).copied().or(scavenges.then_some("janitor"));
        let behaviour = special.and_then(|name| find(&self.behaviours, name));
        page.flag("assists", flags.take("assists") || behaviour.is_some_and(|it| it.assists));
        page.0.extend(behaviour.map(|it| it.fields.as_str()));
        if scavenges {
            self.report.changed(&head.place, &head.what, "as a scavenger, it picks up only litter");
        }
        if self.stock.kits.get(&vnum).is_none_or(Vec::is_empty) {
            self.report.changed(&head.place, &head.what, "no reset places it");
        }
        self.unused_flags(head, flags);
    }

    /// One definition serves every copy, so what only some of them had becomes a chance.
    fn belongings(&mut self, page: &mut Page, mobile: &Mobile) {
        let kits = self.stock.kits.get(&mobile.head.vnum).map_or(&[][..], Vec::as_slice);
        let mut holders = IndexMap::<(i64, usize), usize>::new();
        for kit in kits {
            let mut copies = HashMap::<i64, usize>::new();
            for &object in kit {
                let copy = *copies.entry(object).and_modify(|copy| *copy += 1).or_default();
                *holders.entry((object, copy)).or_default() += 1;
            }
        }
        let mut always = Vec::new();
        let mut chances = IndexMap::new();
        for ((object, _), count) in holders {
            let id = self.world.items.get(object).unwrap_or_default();
            // A door must not depend on luck.
            if count == kits.len() || self.world.object(object).is_some_and(|it| it.kind == "key") {
                always.push(id);
            } else {
                chances.entry(id).or_insert((100 * count / kits.len()).max(1));
            }
        }
        page.list("items", always);
        let loot = chances
            .iter()
            .fold(Inline::default(), |loot, (id, chance)| loot.with(&super::page::key(id), Some(chance)));
        if loot.fields() > 0 {
            page.field("loot", Some(loot));
            let why = "its copies were equipped differently, so what only some had is `loot`";
            self.report.changed(&mobile.head.place, &mobile.head.what, why);
        }
    }
}
