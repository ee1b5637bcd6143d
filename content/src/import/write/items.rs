//! Items, by their old types.

use indexmap::IndexMap;

use super::monsters::sides;
use super::page::{self, Inline, Page, behaviour};
use super::{Writer, name_and_words, text_or};
use crate::import::model::{Area, Dialect, Flags, Object};
use crate::import::scripts::Owner;
use crate::import::{scale, text};

/// Each old place to wear a thing, and the nearest of ours.
const SLOTS: [(&str, &str); 12] = [
    ("body", "body"),
    ("head", "head"),
    ("shield", "shield"),
    ("finger", "finger"),
    ("neck", "neck"),
    ("hands", "hands"),
    ("feet", "feet"),
    ("about", "cloak"),
    ("legs", "feet"),
    ("arms", "hands"),
    ("wrist", "finger"),
    ("waist", "cloak"),
];
/// Types that need nothing but a name, a weight and a value.
const PLAIN: [&str; 11] =
    ["treasure", "trash", "key", "other", "clothing", "furniture", "gem", "jewelry", "note", "map", "corpse"];
const MINUTES_AN_HOUR: i64 = 2;

impl Writer<'_> {
    pub(super) fn item(&mut self, page: &mut Page, area: &Area, object: &Object) {
        let head = &object.head;
        let codes = area.codes(object.dialect);
        let mut flags = object.flags.clone();
        let mut wear = object.wear.clone();
        page.heading(format_args!(
            "[items.{}] # {}",
            self.world.items.get(head.vnum).unwrap_or_default(),
            head.vnum
        ));
        let name = name_and_words(page, &object.name, &object.words, codes);

        // An object has no text of its own: it is the detail that its keywords find.
        let own_words = text::keywords(&object.words, codes);
        let details =
            object.details.iter().map(|detail| (text::keywords(&detail.words, codes), &detail.text));
        let is_own =
            |word: &String| own_words.iter().take(20).any(|own| own == word) || name.has_word(word, false);
        let (own, others): (Vec<_>, Vec<_>) =
            details.partition(|(words, _)| words.is_empty() || words.iter().any(is_own));
        let own =
            text::prose(&own.iter().map(|(_, text)| text.as_str()).collect::<Vec<_>>().join("\n\n"), codes);
        let here = text::prose(&object.here, codes);
        text_or(page, &[&own, &here]);
        page.text("here", &here);

        let is_fixed = !wear.take("take");
        page.flag("fixed", is_fixed);
        page.flag("hidden", flags.take("invisible"));
        page.field("weight", Some(scale::weight(object.pounds)).filter(|&weight| weight != 1 && !is_fixed));
        let cost = if object.kind == "money" {
            object.values[0].number + 100 * object.values[1].number
        } else {
            object.cost
        };
        page.field("value", Some(scale::coins(cost).max(1)).filter(|_| !is_fixed));
        let level = scale::item_level(object.level, object.dialect);
        let is_gear = self.use_of(page, object, &mut wear);
        let is_usable = is_gear || matches!(&*object.kind, "potion" | "pill" | "scroll" | "wand" | "staff");
        page.field("level", Some(level).filter(|&level| level > 1 && is_usable));
        let litter = (object.kind == "trash" && !is_fixed).then_some("litter");
        page.list("tags", litter.or((object.kind == "fountain").then_some("fountain")));

        let looks = others.into_iter().map(|(words, text)| {
            (Inline::default()
                .text("verbs", Some("look, examine, read"))
                .text("words", Some(&words.join(", "))))
            .text("tell", Some(&text::prose(text, codes)))
        });
        let refused = is_gear.then(|| sides(&mut flags, "anti")).flatten();
        let mut scripts = Vec::from_iter(
            refused.map(|sides| behaviour("aligned_gear", Inline::default().with("refuses", Some(sides)))),
        );
        let action = self.by_type(page, object, &name.noun(), &mut scripts);
        page.field("actions", page::rows(looks.chain(action)));
        scripts.extend(self.scripts_of(Owner::Item, head.vnum));
        page.field("scripts", page::rows(scripts));
        self.special_of_item(page, object, name.as_str());
        if !self.stock.used.contains(&head.vnum) {
            self.report.changed(&head.place, &head.what, "no reset or shop places it");
        }
        flags.0.extend(wear.0);
        self.unused_flags(head, flags);
    }

    /// Writes how it is worn or wielded, and says whether it can be.
    fn use_of(&mut self, page: &mut Page, object: &Object, wear: &mut Flags) -> bool {
        let place = &object.head.place;
        let what = &object.head.what;
        let values = &object.values;
        let is_weapon = object.kind == "weapon";
        page.field("wc", is_weapon.then(|| scale::weapon_class(values[1].number, values[2].number)));
        wear.0.retain(|name| name != "hold" && !(is_weapon && name == "wield"));
        let slot = SLOTS.iter().find(|(old, _)| !is_weapon && wear.take(old));
        if let Some(&(old, slot)) = slot {
            page.text("slot", slot);
            page.field("ac", (object.kind == "armor").then(|| scale::armour_class(values[0].number, slot)));
            if old != slot && old != "about" {
                self.report.changed(place, what, format!("it is worn as `{slot}`, not on the {old}"));
            }
        }
        let is_usable = is_weapon || slot.is_some();
        let mut bonuses = IndexMap::<_, i64>::new();
        object.bonuses.iter().for_each(|(stat, amount)| *bonuses.entry(stat).or_default() += amount);
        let mut gives = IndexMap::<_, i64>::new();
        for (stat, amount) in bonuses {
            match scale::bonus(stat, amount).filter(|_| is_usable) {
                Some((figure, amount)) => *gives.entry(figure).or_default() += amount,
                None => self.report.left_out(
                    place,
                    what,
                    format!("its bonus of {amount} to {}", stat.replace('_', " ")),
                ),
            }
        }
        let gives = gives
            .into_iter()
            .filter(|&(_, amount)| amount != 0)
            .fold(Inline::default(), |gives, (figure, amount)| gives.with(figure, Some(amount)));
        page.field("gives", Some(gives).filter(|gives| gives.fields() > 0));
        is_usable
    }

    /// Writes what its type gives it, adds to its behaviours, and returns its action if it has one.
    fn by_type(
        &mut self,
        page: &mut Page,
        object: &Object,
        noun: &str,
        scripts: &mut Vec<Inline>,
    ) -> Option<Inline> {
        let place = &object.head.place;
        let what = &object.head.what;
        let values = &object.values;
        let [first, second, third, fourth] = values.each_ref().map(|value| value.number);
        let poison = (fourth != 0).then_some("base:poison");
        let action = |verbs| Inline::default().text("verbs", Some(verbs)).text("words", Some(noun));
        match object.kind.as_str() {
            "weapon" | "armor" => {}
            "light" => {
                page.field("light", Some(1));
                // ROM reads 999 hours as endless.
                page.text(
                    "fuel",
                    &if (0..999).contains(&third) {
                        format!("{}m", third.max(1) * MINUTES_AN_HOUR)
                    } else {
                        String::new()
                    },
                );
            }
            "container" => {
                let key = self.world.items.get(third).filter(|_| third > 0);
                if third > 0 && third != 65535 && key.is_none() {
                    self.report.left_out(place, what, format!("its key {third} is not in this import"));
                }
                let held = self.stock.contents.get(&object.head.vnum).into_iter().flatten();
                let held = Some(page::list(held.filter_map(|&inner| self.world.items.get(inner))))
                    .filter(|list| list != "[]");
                let container = (Inline::default().with("capacity", Some(scale::capacity(first))))
                    .flag("closed", second & 0b1100 != 0)
                    .flag("locked", second & 0b1000 != 0)
                    .text("key", key)
                    .with("items", held);
                page.field("container", Some(container));
            }
            "food" => page.field(
                "consume",
                Some(Inline::default().with("hp", Some(first.clamp(1, 20))).text("effect", poison)),
            ),
            "drink" => scripts.push(self.vessel(page, object)),
            "fountain" => scripts.push(self.fountain(object)),
            "potion" | "pill" => scripts.extend(self.potion(page, object)),
            "scroll" | "wand" | "staff" => scripts.extend(self.magic_item(object)),
            "portal" if object.dialect == Dialect::Rom && self.world.rooms.get(fourth).is_some() => {
                return Some(action("enter").text("move_to", self.world.rooms.get(fourth)));
            }
            "money" => self.report.changed(place, what, "these coins are a treasure to sell"),
            kind if PLAIN.contains(&kind) => {}
            kind => self.report.changed(place, what, format!("its type, {kind}, does nothing here")),
        }
        None
    }
}
