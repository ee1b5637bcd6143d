//! Monsters, with their belongings and the behaviours that stand for their special procedures.

use std::collections::HashMap;

use indexmap::IndexMap;

use super::page::{self, Inline, Page, behaviour};
use super::{Writer, name_and_words, text_or};
use crate::import::model::{Area, Flags, Mobile};
use crate::import::scripts::Owner;
use crate::import::{scale, text};

const TAGS: [&str; 7] = ["good", "evil", "male", "female", "sleeping", "resting", "sitting"];

/// The sides that flags such as `attacks_evil` name, as a list. Nothing, if there are none.
pub(super) fn sides(flags: &mut Flags, prefix: &str) -> Option<String> {
    let sides =
        ["good", "evil", "neutral"].into_iter().filter(|side| flags.take(&format!("{prefix}_{side}")));
    Some(page::list(sides)).filter(|list| list != "[]")
}

/// The behaviours that decide whom it attacks.
fn enmities(flags: &mut Flags, is_asleep: bool) -> Vec<Inline> {
    let zeal = sides(flags, "attacks").filter(|_| !is_asleep);
    let zeal = zeal.map(|sides| behaviour("zealot", Inline::default().with("attacks", Some(sides))));
    let tracks = flags.take("tracks") | flags.take("hunter");
    let grudge = (flags.take("remembers") || tracks)
        .then(|| behaviour("grudge", Inline::default().with("tracks", Some(tracks))));
    zeal.into_iter().chain(grudge).collect()
}

impl Writer<'_> {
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
        // In the old games a sleeper starts no fight, and only one who stands wanders.
        let is_asleep = flags.has("sleeping");
        let stands = !is_asleep && !flags.has("resting") && !flags.has("sitting");
        page.flag("aggressive", !is_peaceful && flags.take("aggressive") && !is_asleep);
        page.field("flees", flags.take("wimpy").then_some(25));
        page.flag("hidden", flags.take("hidden") && !is_keeper);
        let unseen = (flags.take("invisible") && !is_keeper).then_some("base:unseen");
        let sight = flags.take("sees_invisible").then_some("second_sight");
        self.effects.extend(sight);
        page.list("effects", unseen.into_iter().chain(sight));
        let scavenges = !self.specials.contains_key(&vnum) && flags.take("scavenger");
        let special =
            self.specials.get(&vnum).copied().or(self.lore.special("janitor").filter(|_| scavenges));
        let has_rounds = special.is_some_and(|it| !it.rounds.is_empty());
        let stays = flags.take("sentinel") || is_keeper || !stands || has_rounds;
        page.text("wanders", if stays { "" } else { "2m" });
        flags.take("stays_in_area");
        self.belongings(page, mobile);
        page.list("tags", TAGS.into_iter().filter(|tag| flags.take(tag)));

        page.flag("assists", flags.take("assists") || special.is_some_and(|it| it.assists));
        page.0.extend(special.map(|it| it.fields.as_str()));
        self.errands.remove(&vnum).unwrap_or_default().write(page);
        let mut scripts = Vec::from_iter(special.and_then(|it| self.script_of(it, vnum)));
        if !is_peaceful {
            scripts.extend(enmities(&mut flags, is_asleep));
        }
        scripts.extend(self.scripts_of(Owner::Monster, vnum));
        page.field("scripts", page::rows(scripts));
        if special.is_some() && !scavenges {
            flags.take("server_code");
        }
        if scavenges {
            self.report.changed(&head.place, &head.what, "as a scavenger, it picks up only litter");
        } else if flags.take("scavenger") {
            self.report.changed(
                &head.place,
                &head.what,
                "it has a special procedure, so it does not scavenge",
            );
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
            .fold(Inline::default(), |loot, (id, chance)| loot.with(&page::key(id), Some(chance)));
        if loot.fields() > 0 {
            page.field("loot", Some(loot));
            let why = "its copies were equipped differently, so what only some had is `loot`";
            self.report.changed(&mobile.head.place, &mobile.head.what, why);
        }
    }
}
