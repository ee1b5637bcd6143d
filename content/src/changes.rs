//! What differs between two loads of the packs.

use std::collections::BTreeMap;
use std::fmt;

use crate::catalog::Names;
use crate::{Content, Pack};

/// Names past this many in one list are counted, not shown.
const MAX_NAMED: usize = 8;

/// Each entry is a noun, such as `room`, and a name.
#[derive(Debug, Default)]
pub struct Changes {
    pub added: Vec<(&'static str, String)>,
    pub changed: Vec<(&'static str, String)>,
    pub renamed: Vec<(&'static str, String)>,
    pub removed: Vec<(&'static str, String)>,
    /// The packs whose scripts, or the data that they are checked against, are new or different.
    pub rescripted: Vec<String>,
}

impl Changes {
    pub fn between(old: &Content, new: &Content) -> Changes {
        let mut changes = Changes::default();
        old.kinds().into_iter().zip(new.kinds()).for_each(|(old, new)| changes.compare_definitions(old, new));

        let packs = |content: &'_ Content| -> Vec<String> {
            content.packs.iter().map(|pack| pack.manifest.name.clone()).collect()
        };
        changes.compare(
            "pack",
            [old, new]
                .map(|it| packs(it).into_iter().zip(it.packs.iter().map(|pack| &pack.manifest)).collect()),
        );
        changes.compare("script", [old, new].map(|it| it.packs.iter().flat_map(modules).collect()));
        changes.compare(
            "help",
            [old, new].map(|it| {
                it.help.iter().map(|(name, page)| (name.clone(), (&page.summary, &page.text))).collect()
            }),
        );
        changes.compare(
            "table",
            [old, new].map(|it| {
                it.single_fingerprints.iter().map(|&(name, hash)| (name.to_owned(), hash)).collect()
            }),
        );
        changes.rescripted =
            packs(new).into_iter().filter(|name| scripting(old, name) != scripting(new, name)).collect();
        changes
    }

    pub fn is_empty(&self) -> bool {
        self.lists().iter().all(|(_, list)| list.is_empty())
    }

    fn lists(&self) -> [(&str, &[(&'static str, String)]); 4] {
        [
            ("Added", &self.added),
            ("Changed", &self.changed),
            ("Renamed", &self.renamed),
            ("Removed", &self.removed),
        ]
    }

    fn compare_definitions(&mut self, old: &Names, new: &Names) {
        let mut carried = vec![false; new.entries.len()];
        for before in &old.entries {
            let Some(&index) = new.index.get(&before.name) else {
                self.removed.push((old.noun, before.name.to_string()));
                continue;
            };
            let after = &new.entries[index];
            carried[index] = true;
            if after.name != before.name {
                self.renamed.push((old.noun, format!("{} to {}", before.name, after.name)));
            } else if after.fingerprint != before.fingerprint {
                self.changed.push((old.noun, after.name.to_string()));
            }
        }
        let fresh = new.entries.iter().zip(carried).filter(|(_, carried)| !carried);
        self.added.extend(fresh.map(|(entry, _)| (new.noun, entry.name.to_string())));
    }

    fn compare<T: PartialEq>(&mut self, noun: &'static str, [mut old, new]: [BTreeMap<String, T>; 2]) {
        for (name, after) in new {
            match old.remove(&name) {
                None => self.added.push((noun, name)),
                Some(before) if before != after => self.changed.push((noun, name)),
                Some(_) => {}
            }
        }
        self.removed.extend(old.into_keys().map(|name| (noun, name)));
    }
}

fn modules(pack: &Pack) -> impl Iterator<Item = (String, &str)> {
    pack.modules.iter().map(|(module, source)| (format!("{}:{module}", pack.manifest.name), &**source))
}

/// All that type-checking a pack depends on.
fn scripting<'a>(content: &'a Content, name: &str) -> impl PartialEq + use<'a> {
    let own = content.packs.iter().position(|pack| pack.manifest.name == name);
    let uses = content.scripts.iter().filter(|script| Some(script.pack) == own);
    let sources = own.into_iter().flat_map(|own| content.packs[own].modules.values());
    // Tables and a realm's sheet give types, and each choice needs its handler.
    let scripted = own.map(|own| &content.packs[own]).filter(|pack| !pack.modules.is_empty());
    let data = [&content.tables.names, &content.realms.names, &content.menus.names]
        .into_iter()
        .flat_map(|names| &names.entries)
        .filter(|entry| scripted.is_some_and(|pack| pack.sees.contains(&entry.pack)));
    (
        sources.collect::<Vec<_>>(),
        uses.map(|script| (&script.module, &script.tune)).collect::<Vec<_>>(),
        data.map(|entry| (&entry.name, entry.fingerprint)).collect::<Vec<_>>(),
    )
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (heading, list) in self.lists().into_iter().filter(|(_, list)| !list.is_empty()) {
            let mut names: Vec<_> =
                list.iter().take(MAX_NAMED).map(|(noun, name)| format!("{noun} {name}")).collect();
            names.extend((list.len() > MAX_NAMED).then(|| format!("and {} more", list.len() - MAX_NAMED)));
            writeln!(f, "{heading}: {}.", names.join(", "))?;
        }
        Ok(())
    }
}
