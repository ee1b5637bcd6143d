//! The spells of scrolls, wands, staves and potions, and the effects that they need.

use super::Writer;
use super::page::{self, Inline, Page, behaviour};
use crate::import::model::{Object, Value};
use crate::import::scale;
use crate::import::spells::{MAGIC, Spell};

const MOST_CHARGES: i64 = 100;

impl<'a> Writer<'a> {
    /// Those that these values name and that have a counterpart. The rest are reported.
    fn spells(&mut self, object: &Object, values: &[Value]) -> Vec<&'a Spell> {
        let known = &MAGIC.spells;
        let can_aim = matches!(&*object.kind, "scroll" | "wand");
        let mut spells = Vec::new();
        for word in values.iter().map(|value| &value.word) {
            if ["", "0", "-1", "reserved", "none"].contains(&word.as_str()) {
                continue;
            }
            let by_number = word
                .parse()
                .ok()
                .and_then(|old| known.iter().find(|it| it.1.number(object.dialect) == Some(old)));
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

    /// The fields of a spell that do not depend on its level.
    fn spell_row(&mut self, spell: &'a Spell) -> Inline {
        self.effects.extend(spell.effect.iter().chain(&spell.cures).map(String::as_str));
        let entrance = self.ways.entrance.and_then(|room| self.world.rooms.get(room));
        let cures = page::list(spell.cures.iter().map(String::as_str));
        (Inline::default().text("element", spell.element.as_deref()))
            .text("only", spell.only.as_deref())
            .with("heal", spell.heal)
            .with("sp", spell.sp)
            .text("effect", spell.effect.as_deref())
            .with("cures", (!spell.cures.is_empty()).then_some(cures))
            .text("special", spell.special.as_deref())
            .text("to", entrance.filter(|_| spell.special.as_deref() == Some("recall")))
            .with("seconds", spell.seconds)
            .flag("hostile", spell.hostile)
            .flag("area", spell.area)
    }

    /// As `tune.spells`. Nothing, if there are none.
    fn spell_list(&mut self, object: &Object, spells: &[&'a Spell]) -> Option<String> {
        let level = scale::level(object.values[0].number, object.dialect);
        let mut rows = Vec::new();
        for spell in spells {
            let harm = spell.dice.map(|sides| format!("{}d{sides}", scale::spell_dice(level)));
            let can_be_shaken_off = spell.hostile || (harm.is_some() && spell.effect.is_some());
            let row = self.spell_row(spell).text("harm", harm.as_deref());
            rows.push(row.with("level", can_be_shaken_off.then_some(level)).to_string());
        }
        (!rows.is_empty()).then(|| format!("[{}]", rows.join(", ")))
    }

    /// Every spell and affect, since a script may work out a name only as it runs.
    pub(super) fn spells_of_scripts(&mut self) -> Page {
        let mut page = Page::default();
        page.line(
            "# What each old spell does when a script casts it. `dice` is the sides of its dice of harm.",
        );
        page.heading("[tables.old_spells]");
        for (name, spell) in MAGIC.castable() {
            page.field(&page::key(name), Some(self.spell_row(spell).with("dice", spell.dice)));
        }
        page.heading("[tables.old_affects]");
        for (name, affect) in &MAGIC.affects {
            self.effects.insert(&affect.effect);
            let row = Inline::default().text("effect", Some(&affect.effect));
            page.field(name, Some(row.with("scale", affect.scale).with("seconds", affect.seconds)));
        }
        page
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
        for (id, fields) in MAGIC.effects.iter().filter(|(id, _)| self.effects.contains(id.as_str())) {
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
