//! Items, by their old types.

use super::page::{self, Inline, Page};
use super::{Writer, name_and_words, text_or};
use crate::import::model::{Area, Dialect, Flags, Object};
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
/// Healing spells by ROM's name and the others' number, with the hit points that they give here.
const CURES: [(&str, &str, i64); 4] =
    [("cure light", "16", 15), ("cure serious", "61", 25), ("cure critical", "15", 40), ("heal", "28", 80)];
/// Strong drink by ROM's name and the others' number, with its alcohol here.
const LIQUORS: [(&str, &str, i64); 6] = [
    ("beer", "1", 2),
    ("red wine", "2", 4),
    ("ale", "3", 2),
    ("dark ale", "4", 2),
    ("whisky", "5", 9),
    ("firebreather", "7", 12),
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
        let is_usable = self.use_of(page, object, &mut wear) || matches!(&*object.kind, "potion" | "pill");
        page.field("level", Some(level).filter(|&level| level > 1 && is_usable));
        page.list("tags", (object.kind == "trash" && !is_fixed).then_some("litter"));

        let looks = others.into_iter().map(|(words, text)| {
            (Inline::default()
                .text("verbs", Some("look, examine, read"))
                .text("words", Some(&words.join(", "))))
            .text("tell", Some(&text::prose(text, codes)))
        });
        let actions: Vec<_> =
            looks.chain(self.by_type(page, object, &name.noun())).map(|it| it.to_string()).collect();
        page.field(
            "actions",
            (!actions.is_empty()).then(|| format!("[\n    {},\n]", actions.join(",\n    "))),
        );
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
        let mut gives = indexmap::IndexMap::new();
        for (stat, amount) in &object.bonuses {
            match scale::bonus(stat, *amount).filter(|(figure, _)| is_usable && !gives.contains_key(figure)) {
                Some((figure, amount)) => _ = gives.insert(figure, amount),
                None => self.report.left_out(
                    place,
                    what,
                    format!("its bonus of {amount} to {}", stat.replace('_', " ")),
                ),
            }
        }
        let gives = gives
            .into_iter()
            .fold(Inline::default(), |gives, (figure, amount)| gives.with(figure, Some(amount)));
        page.field("gives", Some(gives).filter(|gives| gives.fields() > 0));
        is_usable
    }

    /// Writes what its type gives it, and returns its action if it has one.
    fn by_type(&mut self, page: &mut Page, object: &Object, noun: &str) -> Option<Inline> {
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
            "drink" => {
                let alcohol =
                    LIQUORS.iter().find(|(name, number, _)| [*name, *number].contains(&&*values[2].word));
                let drink = Inline::default()
                    .flag("drink", true)
                    .with("alcohol", alcohol.map(|&(.., strength)| strength));
                page.field("consume", Some(drink.text("effect", poison)));
                self.report.changed(place, what, "it is drunk in one go, and cannot be refilled");
            }
            "potion" | "pill" => {
                let mut healing = None;
                for spell in values[1..]
                    .iter()
                    .map(|value| value.word.as_str())
                    .filter(|word| !["", "0", "-1"].contains(word))
                {
                    match CURES.iter().find(|(name, number, _)| [*name, *number].contains(&spell)) {
                        Some((.., points)) => healing = Some(healing.unwrap_or(0) + points),
                        None => self.report.left_out(place, what, format!("its spell `{spell}`")),
                    }
                }
                page.field(
                    "consume",
                    Some(Inline::default().flag("drink", object.kind == "potion").with("hp", healing)),
                );
            }
            "fountain" => {
                return Some(
                    action("drink")
                        .text("text", Some("{Actor} {drink|drinks} from {item}."))
                        .text("effect", poison),
                );
            }
            "portal" if object.dialect == Dialect::Rom && self.world.rooms.get(fourth).is_some() => {
                return Some(action("enter").text("move_to", self.world.rooms.get(fourth)));
            }
            "money" => self.report.changed(place, what, "these coins are a treasure to sell"),
            "scroll" | "wand" | "staff" => {
                self.report.left_out(place, what, format!("the spells of this {}", object.kind))
            }
            kind if PLAIN.contains(&kind) => {}
            kind => self.report.changed(place, what, format!("its type, {kind}, does nothing here")),
        }
        None
    }
}
