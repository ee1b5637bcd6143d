//! Reading and changing a draft.

use hyper::StatusCode;
use magesoul_content::edit::{self, Change, Edit, FieldEdit, MANIFEST};
use magesoul_content::schema::SECTIONS;
use magesoul_content::{MAX_FILE_BYTES, PackSource, is_identifier, with_plain_line_ends};
use serde::Deserialize;
use serde_json::{Value, json};

use super::desk::Desk;
use super::merging::merge;
use super::{Answer, Call, Refusal, Studio, locked, parsed, refusal};
use crate::workshop::{FileChange, Patch};

/// The tables that have fields but no ids.
const SINGLE_TABLES: [&str; 3] = [MANIFEST, "rules", "start"];
/// Each reads its file anew.
const MOST_DEEDS: usize = 200;
const MOST_KEYS: usize = 16;

#[derive(Deserialize)]
struct Subject {
    section: String,
    #[serde(default)]
    id: String,
}

/// A `was` is what the page showed, so that a change made elsewhere since is never overwritten unseen.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "snake_case")]
enum Operation {
    /// With no value, the field is removed.
    Set {
        #[serde(flatten)]
        of: Subject,
        keys: Vec<String>,
        value: Option<Value>,
        /// The field must have been absent if this is `[]`, and have had the value in it otherwise.
        was: Option<Vec<Value>>,
    },
    /// Adds to a list, whatever it holds by now.
    Push {
        #[serde(flatten)]
        of: Subject,
        field: String,
        text: String,
    },
    Depend {
        on: String,
    },
    Remove(Subject),
    RenameRoom {
        id: String,
        to: String,
    },
    /// With no text, the file is removed.
    Write {
        path: String,
        text: Option<String>,
        was: Option<String>,
    },
    /// The builder's choice in a conflict with the live text `theirs`.
    Settle {
        path: String,
        text: Option<String>,
        theirs: Option<String>,
    },
    Revert {
        path: String,
    },
    Discard,
    Undo,
}

impl Subject {
    fn section(&self) -> Answer<&'static str> {
        let mut sections: Vec<_> = SECTIONS.iter().map(|&(section, _)| section).collect();
        if self.id.is_empty() {
            sections = SINGLE_TABLES.into();
        } else if !is_identifier(&self.id) || self.id != self.id.to_lowercase() {
            return Err(refusal("An id is made of small letters, digits and _."));
        }
        sections
            .into_iter()
            .find(|section| *section == self.section)
            .ok_or(refusal("There is no such section."))
    }

    fn fields(&self, desk: &Desk) -> Answer<Option<Value>> {
        Ok(edit::fields(&desk.shelf.pack, &desk.shelf.layers(), self.section()?, &self.id))
    }
}

fn changed_elsewhere(what: &str) -> Refusal {
    Refusal(StatusCode::CONFLICT, format!("{what} has been changed elsewhere since you opened it."))
}

/// An exit may be just its room, and an override spells that out as a table.
fn shortened(value: &Value) -> Value {
    match value.as_object() {
        Some(exit) if exit.keys().eq(["to"]) => exit["to"].clone(),
        Some(table) => table.iter().map(|(key, inner)| (key, shortened(inner))).collect(),
        None => value.clone(),
    }
}

impl Desk {
    /// As it is in force, which may be in the pack beneath.
    fn text_of(&self, path: &str) -> Option<&str> {
        self.shelf.layers().into_iter().rev().find_map(|layer| layer.files.get(path)).map(String::as_str)
    }

    /// An override's scripts and pages replace those beneath it, but its data files are read beside them.
    pub(super) fn is_read_only(&self, path: &str) -> bool {
        path.ends_with(".toml") && !self.shelf.own().files.contains_key(path) && self.text_of(path).is_some()
    }

    fn change(&mut self, needs: Vec<String>, fields: Vec<FieldEdit>) -> Answer<()> {
        let edit = Edit { pack: self.shelf.pack.clone(), needs, fields };
        Ok(self.shelf.edit(|own, beneath| edit.apply(own, beneath))?)
    }

    fn set(
        &mut self,
        of: Subject,
        keys: &[String],
        value: Option<Value>,
        was: Option<Vec<Value>>,
    ) -> Answer<()> {
        if !(1..=MOST_KEYS).contains(&keys.len()) {
            return Err(refusal("That is no field."));
        }
        let field = keys.iter().map(|key| toml_edit::Key::new(key).to_string()).collect::<Vec<_>>().join(".");
        if let Some(was) = was {
            let fields = of.fields(self)?.unwrap_or_default();
            let now = keys.iter().fold(&fields, |table, key| &table[key]);
            if !edit::is_same(&shortened(now), &shortened(was.first().unwrap_or(&Value::Null))) {
                return Err(changed_elsewhere(&format!(
                    "`{field}` of {}",
                    [&*of.section, &of.id].join(" ").trim()
                )));
            }
        }
        let change = value.map_or(Change::Remove, Change::Value);
        self.change(Vec::new(), vec![FieldEdit { section: of.section()?, id: of.id, field, change }])
    }

    fn write(&mut self, path: String, text: Option<String>, was: Option<String>) -> Answer<()> {
        let own = self.shelf.own().files.get(&path);
        if own.is_none() && !self.live.contains_key(&path) && !PackSource::may_hold(&path) {
            return Err(refusal(
                "A file's name is letters, digits, _ and -, with / between folders. It ends in .toml, .luau or \
                 .play, or in .txt under help/.",
            ));
        }
        if self.is_read_only(&path) || (text.is_none() && (own.is_none() || path == "pack.toml")) {
            return Err(refusal(format!("{path} belongs to the pack as it came, so it stays as it is.")));
        }
        if text.as_ref().is_some_and(|text| text.len() as u64 > MAX_FILE_BYTES) {
            return Err(refusal(format!("A file may hold {} MiB at most.", MAX_FILE_BYTES >> 20)));
        }
        let text = text.as_deref().map(with_plain_line_ends);
        match merge(was.as_deref(), text.as_deref(), self.text_of(&path)) {
            Ok(Some(text)) => _ = self.shelf.files().insert(path, text),
            Ok(None) => _ = self.shelf.files().remove(&path),
            // It is someone else's change that is in the way, so both are kept until the builder settles it.
            Err(_) if own == self.live.get(&path) && was.is_some() => {
                self.take_in(path, FileChange { before: was, after: text })
            }
            Err(_) if was.is_none() => return Err(refusal(format!("There is a {path} already."))),
            Err(_) => return Err(changed_elsewhere(&path)),
        }
        Ok(())
    }

    fn rename_room(&mut self, id: &str, to: &str) -> Answer<()> {
        let live = PackSource { files: self.live.clone(), ..PackSource::new("", &[]) };
        let is_saved = edit::fields(&self.shelf.pack, &[&live], "rooms", id).is_some();
        Ok(self.shelf.edit(|own, _| edit::rename_room(own, id, to, is_saved))?)
    }
}

impl Studio {
    pub(super) fn fields(&self, call: &Call) -> Answer {
        Ok(json!({ "fields": parsed::<Subject>(&call.body)?.fields(&self.desk(call)?)? }))
    }

    pub(super) fn file(&self, call: &Call) -> Answer {
        let path: String = parsed(&call.body)?;
        let desk = self.desk(call)?;
        Ok(json!({ "text": desk.text_of(&path).ok_or(refusal(format!("There is no {path}.")))? }))
    }

    /// All the operations are done, or none. It answers with the view of the draft.
    pub(super) fn edit(&self, call: &Call) -> Answer {
        let operations: Vec<Operation> = parsed(&call.body)?;
        if operations.len() > MOST_DEEDS {
            return Err(refusal(format!("One edit may make {MOST_DEEDS} changes at most.")));
        }
        let mut steps = locked(&self.steps);
        let mut desk = self.desk(call)?;
        let mut earlier = Some(desk.draft());
        for operation in operations {
            match operation {
                Operation::Set { of, keys, value, was } => desk.set(of, &keys, value, was)?,
                Operation::Push { of, field, text } => {
                    let edit =
                        FieldEdit { section: of.section()?, id: of.id, field, change: Change::Push(text) };
                    desk.change(Vec::new(), vec![edit])?
                }
                Operation::Depend { on } => desk.change(vec![on], Vec::new())?,
                Operation::Remove(subject) => {
                    let section = subject.section()?;
                    desk.shelf
                        .edit(|own, beneath| edit::remove_definition(own, beneath, section, &subject.id))?
                }
                Operation::RenameRoom { id, to } => desk.rename_room(&id, &to)?,
                Operation::Write { path, text, was } => desk.write(path, text, was)?,
                Operation::Settle { path, text, theirs } if desk.conflicts.contains_key(&path) => {
                    desk.take_in(path, FileChange { before: theirs, after: text })
                }
                Operation::Settle { path, .. } => return Err(changed_elsewhere(&path)),
                Operation::Revert { path } => {
                    let live = desk.live.get(&path).cloned();
                    desk.take_in(path, FileChange { before: live.clone(), after: live });
                }
                Operation::Discard => desk.lay_out(Patch::default()),
                Operation::Undo => {
                    desk.lay_out(steps.pop(&desk).ok_or(refusal("There is nothing to undo."))?);
                    earlier = None;
                }
            }
        }
        desk.save()?;
        earlier.into_iter().for_each(|draft| steps.push(&desk, draft));
        drop(steps);
        Ok(self.view_of(&desk))
    }
}
