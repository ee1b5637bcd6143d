//! What translated scripts need: their place in each definition, and the old records that they name by number.

use std::collections::BTreeMap;

use super::Writer;
use super::page::{self, Inline, Page};
use crate::import::scripts::Owner;
use crate::import::{ScriptCounts, text};

const TRIGGERS_SCRIPT: &str = "--!strict
-- Runs the triggers that a definition lists in its `tune`.
local hooks = require(\"base:library/imported/dg/hooks\")

hooks.attach(on, tune, tables, require)
";
const PROGRAMS_SCRIPT: &str = "--!strict
-- Runs the mob programs that a definition lists in its `tune`.
local hooks = require(\"base:library/imported/mobprog/hooks\")

hooks.attach(on, tune, tables, require)
";

impl Writer<'_> {
    pub(super) fn scripts_of(&self, owner: Owner, vnum: i64) -> Vec<Inline> {
        let Some(attached) = self.scripts.attached.get(&(owner, vnum)) else { return Vec::new() };
        let list = |modules: &[String]| {
            let modules: Vec<_> = modules.iter().map(|module| page::quoted(module)).collect();
            (!modules.is_empty()).then(|| format!("[{}]", modules.join(", ")))
        };
        let mut scripts = Vec::new();
        if !attached.triggers.is_empty() {
            let tune = Inline::default().with("triggers", list(&attached.triggers));
            scripts.push(("triggers", tune.with("spare", list(&attached.spare))));
        }
        if !attached.programs.is_empty() {
            let cues = attached.programs.iter().map(|cue| {
                let row =
                    Inline::default().text("when", Some(cue.moment)).text("argument", Some(&cue.argument));
                format!("    {},\n", row.text("program", Some(&cue.module)))
            });
            let cues = format!("[\n{}]", cues.collect::<String>());
            let tune = Inline::default().text("owner", Some(owner.kind())).with("programs", Some(cues));
            scripts.push(("programs", tune));
        }
        let script = |(name, tune)| Inline::default().text("script", Some(name)).with("tune", Some(tune));
        scripts.into_iter().map(script).collect()
    }

    pub(super) fn script_files(&mut self, files: &mut BTreeMap<String, String>, pack: &str) -> ScriptCounts {
        files.append(&mut self.scripts.files);
        if self.scripts.attached.values().any(|it| !it.triggers.is_empty()) {
            files.insert("triggers.luau".into(), TRIGGERS_SCRIPT.into());
        }
        if self.scripts.attached.values().any(|it| !it.programs.is_empty()) {
            files.insert("programs.luau".into(), PROGRAMS_SCRIPT.into());
        }
        if !self.scripts.attached.is_empty() {
            files.insert("old_spells.toml".into(), self.spells_of_scripts().0);
            files.insert("old_records.toml".into(), self.records(pack));
        }
        self.scripts.counts
    }

    fn records(&self, pack: &str) -> String {
        let world = self.world;
        let whole = |id: Option<&str>| format!("{pack}:{}", id.unwrap_or_default());
        let mut page = Page::default();
        page.line("# What the scripts know of each record, by its old number.");
        let linked = |page: &mut Page, owner: Owner| {
            let mut rows = BTreeMap::new();
            for import in world.earlier {
                let (old, ids) = match owner {
                    Owner::Room => (&import.old_rooms, &world.rooms),
                    Owner::Monster => (&import.old_monsters, &world.monsters),
                    Owner::Item => (&import.old_items, &world.items),
                };
                let numbers = old.keys().filter_map(|vnum| vnum.parse::<i64>().ok());
                rows.extend(
                    numbers.filter(|vnum| !ids.own.contains_key(vnum)).map(|vnum| (vnum, ids.get(vnum))),
                );
            }
            for (vnum, id) in rows {
                page.field(&vnum.to_string(), Some(Inline::default().text("id", id)));
            }
        };
        page.heading("[tables.old_records.room]");
        linked(&mut page, Owner::Room);
        for (vnum, id) in &world.rooms.own {
            page.field(&vnum.to_string(), Some(Inline::default().text("id", Some(&whole(Some(id))))));
        }
        page.heading("[tables.old_records.monster]");
        linked(&mut page, Owner::Monster);
        for (area, mobile) in
            world.areas.iter().flat_map(|area| area.mobiles.iter().map(move |it| (area, it)))
        {
            let codes = area.codes(mobile.dialect);
            let row = (Inline::default().text("id", Some(&whole(world.monsters.get(mobile.head.vnum)))))
                .text("name", Some(&text::plain(&mobile.name, codes)))
                .text("words", Some(&text::plain(&mobile.words, codes)))
                .with("level", Some(mobile.level));
            page.field(&mobile.head.vnum.to_string(), Some(row));
        }
        page.heading("[tables.old_records.item]");
        linked(&mut page, Owner::Item);
        for (area, object) in
            world.areas.iter().flat_map(|area| area.objects.iter().map(move |it| (area, it)))
        {
            let codes = area.codes(object.dialect);
            let values = object.values.each_ref().map(|value| value.number);
            let row = (Inline::default().text("id", Some(&whole(world.items.get(object.head.vnum)))))
                .text("name", Some(&text::plain(&object.name, codes)))
                .text("words", Some(&text::plain(&object.words, codes)))
                .text("type", Some(&object.kind))
                .with("cost", Some(object.cost))
                .with("values", Some(format!("{values:?}")));
            page.field(&object.head.vnum.to_string(), Some(row));
        }
        page.0
    }
}
