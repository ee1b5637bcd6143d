//! Choosing what to wear and wield.

use magesoul_content::Content;
use magesoul_content::schema::Item;

use super::bot::Bot;
use crate::support::bundled;

/// The key of the weapon among the slots.
pub const WEAPON: &str = "weapon";

pub fn item_called<'a>(content: &'a Content, name: &str) -> Option<&'a Item> {
    content.items.iter().map(|(_, item)| item).find(|item| item.name.as_str() == name)
}

impl Bot {
    /// Takes up whatever it carries that is better than what it uses.
    pub(super) fn sort_loot(&mut self) {
        let content = bundled();
        let carried: Vec<_> =
            self.seat.list("inventory").filter_map(|name| item_called(&content, name)).collect();
        for item in &carried {
            let Some((slot, verb)) = self.use_for(item) else { continue };
            let old = self.outfit.get(slot).and_then(|name| item_called(&content, name));
            if self.worth(item) > old.map_or(0, |old| self.worth(old)) {
                self.seat.enter(&format!("{verb} {}", item.name.without_article()));
                self.outfit.insert(slot.to_owned(), item.name.to_string());
            }
        }
        let load: i32 = carried.iter().map(|item| item.weight).sum();
        self.is_laden = i64::from(load) >= self.seat.figure("str") + 9;
    }

    /// Its slot and the verb that puts it there, if it can use it at all.
    fn use_for<'a>(&self, item: &'a Item) -> Option<(&'a str, &'static str)> {
        let is_mage = self.calling.guild == "mages";
        let spoils_spells = is_mage && item.ac > 0 && !item.tags.iter().any(|tag| tag == "mage_wear");
        match &item.slot {
            _ if i64::from(item.level) > self.seat.level() || spoils_spells => None,
            Some(slot) => Some((slot, "wear")),
            None => item.wc.filter(|_| self.staff_level.is_none()).map(|_| (WEAPON, "wield")),
        }
    }

    fn worth(&self, item: &Item) -> i32 {
        let of_gain = |(figure, &gain): (&String, &i32)| match figure.as_str() {
            "max_hp" | "max_sp" => gain,
            _ if figure == "ac" || self.calling.stats[..3].contains(&figure.as_str()) => 12 * gain,
            _ => 0,
        };
        12 * (item.ac + item.wc.unwrap_or(0)) + item.gives.iter().map(of_gain).sum::<i32>()
    }
}
