//! `[remove]` and `[rename]`, with which a pack takes out another's definitions or gives them new ids.

use std::collections::{BTreeMap, BTreeSet};

use toml::de::DeValue;

use super::is_identifier;
use super::reader::{Reader, Unread};
use crate::schema::{Command, Definition, Pool, SECTIONS, Spell};
use crate::{PackId, did_you_mean};

pub(crate) const REMOVE: &str = "remove";
pub(super) const RENAME: &str = "rename";

fn section_called(name: &str) -> Result<&'static str, String> {
    let sections = || SECTIONS.iter().map(|&(section, _)| section);
    let found = sections().find(|section| *section == name);
    found.ok_or_else(|| format!("there is no section `{name}`{}", did_you_mean(name, sections())))
}

impl<'a> Reader<'a> {
    /// The place of the definition that `pack` means to change, if it may.
    pub fn find_to_change(&self, section: &'static str, pack: PackId, name: &str) -> Result<usize, String> {
        let number = self.index.names[section].resolve(&self.index.packs, pack, name)?;
        let sealed = self.unread[section][number].value.get_ref().get("sealed");
        let is_sealed =
            section == Command::SECTION && sealed.and_then(|it| it.get_ref().as_bool()) == Some(true);
        if is_sealed && !self.index.packs[pack].manifest.game {
            return Err(format!(
                "`{name}` is private or for staff, so only a game's base pack may change it"
            ));
        }
        Ok(number)
    }

    /// Calls `change` with the pack, the section and the value of each line under these headings.
    fn for_each_line(
        &mut self,
        heading: &'static str,
        mut change: impl FnMut(&mut Self, PackId, &'static str, &DeValue<'a>) -> Result<(), String>,
    ) {
        for Unread { file, value, .. } in self.unread.remove(heading).unwrap_or_default() {
            let locate = self.locator(file);
            let Some(lines) = value.get_ref().as_table() else {
                self.problems
                    .push(locate(value.span().start).error(format!("write this as a table, [{heading}]")));
                continue;
            };
            for (key, line) in lines {
                let pack = self.files[file].0;
                let done = section_called(key.get_ref())
                    .and_then(|section| change(self, pack, section, line.get_ref()));
                self.problems.extend(done.err().map(|why| locate(key.span().start).error(why)));
            }
        }
    }

    /// The old id stays as a former name, so that saves and other packs follow.
    pub fn rename_definitions(&mut self) {
        self.for_each_line(RENAME, |reader, pack, section, line| {
            let malformed = || format!("write this as {section}.OLD = \"new\"");
            for (old, new) in line.as_table().ok_or_else(malformed)? {
                let new = new.get_ref().as_str().filter(|new| is_identifier(new)).ok_or_else(malformed)?;
                let number = reader.find_to_change(section, pack, old.get_ref())?;
                let names = reader.index.names.entry(section).or_default();
                let name = reader.index.packs[names.entries[number].pack].qualify(new);
                if names.index.get(name.as_str()).is_some_and(|&other| other != number) {
                    return Err(format!("there is a {} `{name}` already", names.noun));
                }
                names.entries[number].name = name.into();
                names.index.insert(names.entries[number].name.clone(), number);
            }
            Ok(())
        });
    }

    /// Returns the names of the spells among them.
    pub fn remove_definitions(&mut self) -> Vec<String> {
        let mut doomed = BTreeMap::<_, BTreeSet<_>>::new();
        self.for_each_line(REMOVE, |reader, pack, section, line| {
            let malformed = || format!("write this as {section} = [\"one\", \"another\"]");
            for name in line.as_array().ok_or_else(malformed)?.iter() {
                let number =
                    reader.find_to_change(section, pack, name.get_ref().as_str().ok_or_else(malformed)?)?;
                if (section, number) == (Pool::SECTION, 0) {
                    return Err(
                        "every game has the pool that harm takes from; rename it, or change it".into()
                    );
                }
                doomed.entry(section).or_default().insert(number);
            }
            Ok(())
        });
        let spells = self.index.names[Spell::SECTION].index.iter();
        let spells =
            spells.filter(|(_, number)| doomed.get(Spell::SECTION).is_some_and(|all| all.contains(number)));
        let spells = spells.map(|(name, _)| name.to_string()).collect();
        for (section, numbers) in doomed {
            self.take_out(section, &Vec::from_iter(numbers));
        }
        spells
    }

    /// `numbers` are in order.
    fn take_out(&mut self, section: &'static str, numbers: &[usize]) {
        fn without<T>(all: Vec<T>, numbers: &[usize]) -> Vec<T> {
            let kept =
                all.into_iter().enumerate().filter(|(number, _)| numbers.binary_search(number).is_err());
            kept.map(|(_, one)| one).collect()
        }
        let unread = self.unread.entry(section).or_default();
        *unread = without(std::mem::take(unread), numbers);
        let names = self.index.names.entry(section).or_default();
        names.entries = without(std::mem::take(&mut names.entries), numbers);
        names
            .index
            .retain(|_, number| numbers.binary_search(number).map_err(|before| *number -= before).is_err());
    }
}
