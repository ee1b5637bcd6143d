//! Whole packs: listing them, starting one, importing one and downloading one.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use hyper::StatusCode;
use magesoul_content::edit::{Change, Edit, FieldEdit, MANIFEST};
use magesoul_content::schema::Direction;
use magesoul_content::{Content, PackSource};
use serde_json::{Value, json};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::desk::Desk;
use super::{Answer, Call, Studio, locked, no_answer, parsed, refusal};
use crate::host::Staff;
use crate::net::web::{Reply, reply};
use crate::workshop::{self, Scratch};

const FIRST_FILE: &str =
    "# Each [heading] begins a room, a monster or an item. The word after the dot is its id.

[rooms.entrance]
name = \"The way in\"
text = \"Nothing has been built here yet.\"
";
const MOST_NOTES_SHOWN: usize = 500;

/// A word for the exit from the game's home that nothing else has.
fn way_in(content: &Content, pack: &str) -> String {
    let mut word: String = pack.chars().filter(|letter| letter.is_alphabetic()).collect();
    let exits = &content.rooms[content.start.home].exits;
    while word.is_empty()
        || magesoul_world::is_reserved_name(content, &word)
        || exits.contains_key(&Direction::new(&word))
    {
        word += "gate";
    }
    word
}

impl Studio {
    pub(super) fn home(&self, staff: &Staff) -> Answer {
        let mut packs = BTreeMap::new();
        for source in workshop::read_all(&self.settings)? {
            let Some(name) = source.name() else { continue };
            let about = magesoul_content::edit::fields(&name, &[&source], MANIFEST, "").unwrap_or_default();
            packs.entry(name).or_insert(json!({ "title": about["title"], "is_bundled": source.is_bundled }));
        }
        for name in self.drafted_packs(staff) {
            packs.entry(name).or_insert(json!({}))["has_draft"] = true.into();
        }
        packs.retain(|name, _| staff.rights.builds(name));
        let unstarted = staff.rights.packs.iter().filter(|name| !packs.contains_key(*name));
        Ok(json!({
            "name": staff.name,
            "is_admin": staff.rights.admin,
            "builds_all": staff.rights.admin || staff.rights.builder,
            "unstarted": Vec::from_iter(unstarted),
            "packs": packs,
            "language": self.host.language().code,
        }))
    }

    fn empty_desk(&self, call: &Call) -> Answer<Desk> {
        let desk = self.desk(call)?;
        match desk.shelf.is_new && desk.draft().0.is_empty() {
            true => Ok(desk),
            false => Err(refusal(format!("There is a pack called {} already.", call.pack))),
        }
    }

    /// Its one room is joined to the game's home.
    pub(super) fn start_pack(&self, call: &Call) -> Answer {
        let title: String = parsed(&call.body)?;
        let content = tokio::runtime::Handle::current().block_on(self.host.call(|host| host.content()));
        let content = content.ok_or_else(no_answer)?;
        let home = content.start.home;
        let way_out = json!({ "to": content.rooms.name(home), "back": way_in(&content, &call.pack) });
        let set = |section, id: &str, field: &str, value| FieldEdit {
            section,
            id: id.to_owned(),
            field: field.to_owned(),
            change: Change::Value(value),
        };
        let edit = Edit {
            pack: call.pack.clone(),
            needs: vec![content.packs[content.rooms.pack(home)].manifest.name.clone()],
            fields: vec![
                set(MANIFEST, "", "title", title.into()),
                set("rooms", "entrance", "exits.out", way_out),
            ],
        };
        let _turn = locked(&self.steps);
        let mut desk = self.empty_desk(call)?;
        desk.shelf.files().insert("area.toml".into(), FIRST_FILE.into());
        desk.shelf.edit(|own, beneath| edit.apply(own, beneath))?;
        desk.save()?;
        Ok(json!({}))
    }

    /// The body is the file, whose `ending` tells its format.
    pub(super) fn import(&self, call: &Call, ending: &str, encoding: &str) -> Answer {
        let is_plain = |word: &str| word.len() < 20 && word.split('.').all(magesoul_content::is_identifier);
        if !is_plain(ending) {
            return Err(refusal("Choose an .are file, a file of a Circle zone, or a zip or tar of a world."));
        }
        let mut others = self.empty_desk(call)?.shelf.sources();
        others.retain(|source| source.name().as_ref() != Some(&call.pack));
        let scratch = Scratch::of(&others, |_| false, &self.data())?;
        let file = format!("./{}.{ending}", call.pack);
        std::fs::write(scratch.folder.path().join(&file), &call.body)?;
        let (name, encoding) = (format!("--name={}", call.pack), format!("--encoding={encoding}"));
        let words = ["import", &file, "--out", "imported", &name, &encoding, "--json"];
        let outcome = scratch.run(&[&words[..], &scratch.arguments(|_| false)].concat())?;
        if !outcome.has_passed {
            let said =
                outcome.errors.replace("magesoul: ", "").replace(", as in --encoding latin1", " below");
            let folder = scratch.folder.path().canonicalize()?;
            return Err(refusal(said.replace(&format!("{}/", folder.display()), "")));
        }
        let imported =
            PackSource::read(&scratch.folder.path().join("imported")).map_err(|it| refusal(it.message))?;
        let _turn = locked(&self.steps);
        let mut desk = self.empty_desk(call)?;
        *desk.shelf.files() = imported.files;
        desk.save()?;
        let mut report: Value = serde_json::from_str(&outcome.output)?;
        for list in ["skipped", "approximated"] {
            report[format!("{list}_count")] = report[list].as_array().map(Vec::len).into();
            report[list].as_array_mut().into_iter().for_each(|notes| notes.truncate(MOST_NOTES_SHOWN));
        }
        Ok(report)
    }

    /// The draft as a zip. A bundled pack comes with its changes in a folder beside it.
    pub(super) fn download(&self, call: &Call) -> Answer<Reply> {
        let desk = self.desk(call)?;
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (number, layer) in desk.shelf.layers().into_iter().enumerate() {
            let folder =
                if number == 0 { call.pack.clone() } else { format!("{}-changes-{number}", call.pack) };
            for (path, text) in &layer.files {
                zip.start_file(format!("{folder}/{path}"), SimpleFileOptions::default())?;
                zip.write_all(text.as_bytes())?;
            }
        }
        Ok(reply(StatusCode::OK, "application/zip", zip.finish()?.into_inner()))
    }
}
