//! The spells of scrolls, wands, staves and potions, and the effects that they need.

use serde::Deserialize;

use super::Writer;
use super::page::{self, Inline, Page, behaviour};
use crate::import::model::{Object, Value};
use crate::import::scale;

const MOST_CHARGES: i64 = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spell {
    circle: Option<i64>,
    merc: Option<i64>,
    #[serde(default)]
    also: Vec<String>,
    dice: Option<i64>,
    element: Option<String>,
    only: Option<String>,
    heal: Option<i64>,
    effect: Option<String>,
    seconds: Option<i64>,
    #[serde(default)]
    cures: Vec<String>,
    deed: Option<String>,
    #[serde(default)]
    hostile: bool,
    #[serde(default)]
    area: bool,
}

impl Spell {
    fn has_counterpart(&self) -> bool {
        self.dice.or(self.heal).is_some()
            || self.effect.is_some()
            || self.deed.is_some()
            || !self.cures.is_empty()
    }

    /// These are cast on an item, which a potion or a staff cannot name.
    fn is_for_items(&self) -> bool {
        self.deed.as_deref().is_some_and(|deed| deed == "identify" || deed.starts_with("enchant"))
    }
}

impl<'a> Writer<'a> {
    /// Those that these values name and that have a counterpart. The rest are reported.
    fn spells(&mut self, object: &Object, values: &[Value]) -> Vec<&'a Spell> {
        let known = &self.lore.magic.spells;
        let can_aim = matches!(&*object.kind, "scroll" | "wand");
        let mut spells = Vec::new();
        for word in values.iter().map(|value| &value.word) {
            if ["", "0", "-1", "reserved", "none"].contains(&word.as_str()) {
                continue;
            }
            let number = |spell: &Spell| if object.dialect.is_circle() { spell.circle } else { spell.merc };
            let by_number =
                word.parse().ok().and_then(|old| known.iter().find(|it| number(it.1) == Some(old)));
            match by_number
                .or_else(|| known.iter().find(|(name, it)| *name == word || it.also.contains(word)))
            {
                Some((_, spell)) if spell.has_counterpart() && (can_aim || !spell.is_for_items()) => {
                    spells.push(spell)
                }
                found => {
                    let why = format!("its spell `{}`", found.map_or(word, |(name, _)| name));
                    self.report.left_out(&object.head.place, &object.head.what, why);
                }
            }
        }
        spells
    }

    /// As `tune.spells`. Nothing, if there are none.
    fn spell_list(&mut self, object: &Object, spells: &[&'a Spell]) -> Option<String> {
        let level = scale::level(object.values[0].number, object.dialect);
        let entrance = self.ways.entrance.and_then(|room| self.world.rooms.get(room));
        let mut rows = Vec::new();
        for spell in spells {
            self.effects.extend(spell.effect.iter().chain(&spell.cures).map(String::as_str));
            let cures = page::list(spell.cures.iter().map(String::as_str));
            let harm = spell.dice.map(|sides| format!("{}d{sides}", scale::spell_dice(level)));
            let can_be_shaken_off = spell.hostile || (harm.is_some() && spell.effect.is_some());
            let row = (Inline::default().text("harm", harm.as_deref()))
                .text("element", spell.element.as_deref())
                .text("only", spell.only.as_deref())
                .with("heal", spell.heal)
                .text("effect", spell.effect.as_deref())
                .with("cures", (!spell.cures.is_empty()).then_some(cures))
                .text("deed", spell.deed.as_deref())
                .text("to", entrance.filter(|_| spell.deed.as_deref() == Some("recall")))
                .with("seconds", spell.seconds)
                .flag("hostile", spell.hostile)
                .with("level", can_be_shaken_off.then_some(level))
                .flag("area", spell.area);
            rows.push(row.to_string());
        }
        (!rows.is_empty()).then(|| format!("[{}]", rows.join(", ")))
    }

    /// The behaviour of a scroll, a wand or a staff.
    pub(super) fn magic_item(&mut self, object: &Object) -> Option<Inline> {
        let is_scroll = object.kind == "scroll";
        let spells = self.spells(object, &object.values[if is_scroll { 1 } else { 3 }..]);
        let charges = (!is_scroll).then_some(object.values[2].number.clamp(0, MOST_CHARGES));
        let tune = Inline::default()
            .with("charges", charges)
            .with("spells", Some(self.spell_list(object, &spells)?));
        Some(behaviour(&object.kind, tune))
    }

    /// Writes the `consume` of a potion or a pill, and returns its behaviour if it does more than heal.
    pub(super) fn potion(&mut self, page: &mut Page, object: &Object) -> Option<Inline> {
        let spells = self.spells(object, &object.values[1..]);
        let (cures, others): (Vec<_>, Vec<_>) = spells.into_iter().partition(|spell| spell.heal.is_some());
        let healing = cures.iter().filter_map(|spell| spell.heal).reduce(|sum, points| sum + points);
        page.field(
            "consume",
            Some(Inline::default().flag("drink", object.kind == "potion").with("hp", healing)),
        );
        Some(behaviour("potion", Inline::default().with("spells", Some(self.spell_list(object, &others)?))))
    }

    /// The effects that anything has named, and the daemon that keeps alignment.
    pub(super) fn magic_page(&self) -> Page {
        let mut page = Page::default();
        for (id, fields) in
            self.lore.magic.effects.iter().filter(|(id, _)| self.effects.contains(id.as_str()))
        {
            page.heading(format_args!("[effects.{id}]"));
            page.line(fields.trim_end());
        }
        let mut mobiles = self.world.areas.iter().flat_map(|area| &area.mobiles);
        if mobiles.any(|mobile| mobile.flags.has("good") || mobile.flags.has("evil")) {
            page.heading("[daemons.alignment]");
            page.text("script", "base:behaviours/alignment");
        }
        page
    }
}
