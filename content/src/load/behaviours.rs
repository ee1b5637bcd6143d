//! Reading the fields that mean the same in every kind of definition: `script`, `tune`, `scripts`, and reactions
//! to hooks, such as `on_wear`.

use serde::de::DeserializeOwned;
use toml::Spanned;
use toml::de::DeValue;

use super::reader::{Reader, Unread};
use crate::schema::{Hook, REACTING, SECTIONS};
use crate::{Behaviour, HookReactions, PackId, Place, Script, did_you_mean};

const MAX_SCRIPTS: usize = 200;

type Value<'a> = Spanned<DeValue<'a>>;

pub(super) struct UnreadBehaviour<'a> {
    file: usize,
    amenders: Vec<PackId>,
    /// Each with the offset of its key.
    fields: Vec<(String, usize, Value<'a>)>,
}

/// Some reactions are fields of a room's or a monster's own type, because the rules do more with them.
fn is_behaviour(section: &str, field: &str) -> bool {
    match (section, field) {
        (_, "script" | "tune" | "scripts") => true,
        ("rooms", "on_enter") | ("monsters", "on_enter" | "on_give" | "on_death") => false,
        _ => (field.starts_with("on_") || field.starts_with("before_")) && REACTING.contains(&section),
    }
}

impl<'a> UnreadBehaviour<'a> {
    pub fn take_from(unread: &mut Unread<'a>, section: &str) -> Option<Box<UnreadBehaviour<'a>>> {
        let DeValue::Table(table) = unread.value.get_mut() else { return None };
        let keys: Vec<_> = table.keys().filter(|key| is_behaviour(section, key.get_ref())).cloned().collect();
        let take =
            |key: &Spanned<_>| Some((format!("{}", key.get_ref()), key.span().start, table.remove(key)?));
        let fields: Vec<_> = keys.iter().filter_map(take).collect();
        (!fields.is_empty()).then(|| {
            Box::new(UnreadBehaviour { file: unread.file, amenders: unread.amenders.clone(), fields })
        })
    }

    fn take(&mut self, name: &str) -> Option<Value<'a>> {
        self.fields.extract_if(.., |(field, ..)| field == name).next().map(|(.., value)| value)
    }
}

impl<'a> Reader<'a> {
    pub fn read_behaviour(
        &mut self,
        mut unread: UnreadBehaviour<'a>,
        section: &'static str,
        number: usize,
    ) -> Behaviour {
        let first = self.scripts.len();
        let uses = self.script_uses(&mut unread);
        let names_a_script = !uses.is_empty();
        for (file, tune) in uses {
            let Some(mut script) = self.read_script(&unread, file, tune, section, number) else { continue };
            let is_alike = |other: &&Script| (other.home, &other.module) == (script.home, &script.module);
            match self.scripts[first..].iter().filter(is_alike).count() {
                0 => {}
                earlier => script.definition += &format!("/{}", earlier + 1),
            }
            self.scripts.push(script);
        }
        let siblings = first..self.scripts.len();
        for script in &mut self.scripts[first..] {
            script.siblings = siblings.clone();
        }
        Behaviour {
            first_script: first as u32,
            script_count: siblings.len() as u16,
            names_a_script,
            reactions: self.read_hook_reactions(unread, section, number),
        }
    }

    fn read_part<T: DeserializeOwned>(&mut self, of: &UnreadBehaviour, value: Value<'a>) -> Option<T> {
        self.read(Unread { file: of.file, value, amenders: of.amenders.clone() })
    }

    fn place_of(&self, of: &UnreadBehaviour, value: &Value) -> Place {
        self.locator(of.file)(value.span().start)
    }

    fn refuse(&mut self, of: &UnreadBehaviour, value: &Value, why: impl Into<String>) {
        self.problems.push(self.place_of(of, value).error(why));
    }

    /// Each file that is named, with its `tune`.
    fn script_uses(&mut self, unread: &mut UnreadBehaviour<'a>) -> Vec<(Value<'a>, Option<Value<'a>>)> {
        const FORM: &str = "write scripts = [\"FILE\", { script = \"FILE\", tune = { … } }]";
        let mut uses = Vec::new();
        match (unread.take("script"), unread.take("tune")) {
            (Some(file), _) if file.get_ref().is_array() => {
                self.refuse(unread, &file, format!("`script` names one file; for several, {FORM}"))
            }
            (Some(file), tune) => uses.push((file, tune)),
            (None, Some(tune)) => self.refuse(unread, &tune, "`tune` is for a script; add script = \"FILE\""),
            (None, None) => {}
        }
        let Some(list) = unread.take("scripts") else { return uses };
        let Some(entries) = list.get_ref().as_array().filter(|entries| entries.len() <= MAX_SCRIPTS) else {
            self.refuse(unread, &list, format!("`scripts` is a list of up to {MAX_SCRIPTS} files; {FORM}"));
            return uses;
        };
        for entry in entries.iter() {
            let Some(table) = entry.get_ref().as_table() else {
                uses.push((entry.clone(), None));
                continue;
            };
            let tune = table.get("tune").cloned();
            match table.get("script").filter(|_| table.len() == 1 + usize::from(tune.is_some())) {
                Some(file) => uses.push((file.clone(), tune)),
                None => {
                    self.refuse(unread, entry, format!("a table here has `script` and `tune` alone; {FORM}"))
                }
            }
        }
        uses
    }

    fn read_script(
        &mut self,
        unread: &UnreadBehaviour,
        file: Value<'a>,
        tune: Option<Value<'a>>,
        section: &'static str,
        number: usize,
    ) -> Option<Script> {
        let place = self.place_of(unread, &file);
        let name: String = self.read_part(unread, file)?;
        let tune = tune.and_then(|tune| self.read_part(unread, tune)).unwrap_or_default();
        let own = self.files[unread.file].0;
        let find = |&pack: &PackId| Some((pack, crate::find_module(&self.index.packs, pack, &name)?));
        let Some((pack, (home, module))) = [own].iter().chain(&unread.amenders).find_map(find) else {
            self.problems
                .push(place.error(format!("there is no script `{name}`{}", self.hint_for(own, &name))));
            return None;
        };
        let definition = format!("{section}.{}", self.index.names[section].entries[number].name);
        Some(Script {
            pack,
            home,
            module: module.to_owned(),
            section,
            definition,
            siblings: 0..0,
            tune,
            place,
        })
    }

    fn hint_for(&self, pack: PackId, name: &str) -> String {
        let packs = &self.index.packs;
        let (home, module) = name.split_once(':').unwrap_or((&packs[pack].manifest.name, name));
        let homes = packs[pack].sees.iter().map(|&seen| &packs[seen]).filter(|it| it.manifest.name == home);
        let hint = did_you_mean(module, homes.flat_map(|home| home.modules.keys()).map(String::as_str));
        if hint.is_empty() {
            format!("; write it as {}.luau in the pack's folder", name.trim_end_matches(".luau"))
        } else {
            hint
        }
    }

    fn read_hook_reactions(
        &mut self,
        mut unread: UnreadBehaviour<'a>,
        section: &'static str,
        number: usize,
    ) -> Option<u32> {
        let mut lists = Vec::new();
        for (field, offset, value) in std::mem::take(&mut unread.fields) {
            match Hook::fields_of(section).find(|(_, known)| *known == field) {
                Some((hook, _)) => {
                    lists.extend(self.read_part(&unread, value).map(|reactions| (hook, reactions)))
                }
                None => self
                    .problems
                    .push(self.locator(unread.file)(offset).error(unknown_field(section, &field))),
            }
        }
        if lists.is_empty() {
            return None;
        }
        let entry = &self.index.names[section].entries[number];
        self.hook_reactions.push(HookReactions {
            pack: entry.pack,
            place: entry.place.clone(),
            section,
            lists,
        });
        Some(self.hook_reactions.len() as u32 - 1)
    }
}

fn unknown_field(section: &str, field: &str) -> String {
    let noun = SECTIONS.iter().find(|(own, _)| *own == section).map_or(section, |(_, noun)| noun);
    if let Some(hook) = Hook::ALL.iter().find(|hook| hook.field().as_deref() == Some(field)) {
        return format!(
            "`{field}` never happens to this {noun}; it is for {}",
            hook.about().owners.join(", ")
        );
    }
    let known: Vec<_> = Hook::fields_of(section).map(|(_, field)| field).collect();
    match did_you_mean(field, known.iter().map(String::as_str)) {
        hint if hint.is_empty() => format!("unknown field `{field}`; its reactions are {}", known.join(", ")),
        hint => format!("unknown field `{field}`{hint}"),
    }
}
