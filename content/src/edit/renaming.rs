//! Giving a room another id, and having all that its pack says of it follow.

use std::sync::LazyLock;

use serde_json::Value as Json;
use toml_edit::{Key, Table};

use super::syncing::{json_of_table, sync_table};
use super::{Change, change_in, file_defining, rewrite};
use crate::load::APPEND;
use crate::schema::data_schema;
use crate::{PackSource, is_identifier};

const SECTION: &str = "rooms";
/// What stands before a room's bare id in a script or a play.
const LEAD_INS: [&str; 5] = ["room(\"", "room_for(\"", "move_to(\"", "instance(\"", "room="];

static SCHEMA: LazyLock<Json> = LazyLock::new(data_schema);

struct Renaming<'a> {
    pack: &'a str,
    old: &'a str,
    new: &'a str,
}

/// `is_saved` says whether players may have been in it, so that their saves must follow too.
pub fn rename_room(source: &mut PackSource, old: &str, new: &str, is_saved: bool) -> Result<(), String> {
    let pack = source.name().ok_or("pack.toml has a fault, so mend that first.")?;
    if !is_identifier(new) || new != new.to_lowercase() {
        return Err("An id is made of small letters, digits and _.".into());
    }
    if file_defining(source, SECTION, new).is_some() {
        return Err(format!("There is a room `{new}` already."));
    }
    file_defining(source, SECTION, old)
        .ok_or("A room of a bundled pack keeps its id, but you can change its name.")?;
    let renaming = Renaming { pack: &pack, old, new };
    let paths = source.files.iter().filter(|(_, text)| text.to_lowercase().contains(old));
    for path in paths.map(|(path, _)| path.clone()).filter(|path| path != "pack.toml").collect::<Vec<_>>() {
        if path.ends_with(".toml") {
            rewrite(source, &path, |file| {
                renaming.in_data(file);
                Ok(())
            })?;
        }
        source.files.entry(path).and_modify(|text| *text = renaming.in_text(text));
    }
    // A script may name it in a way that cannot be told from other text.
    let quoted = format!("\"{old}\"");
    let is_kept =
        is_saved || source.files.iter().any(|(path, it)| path != "pack.toml" && it.contains(&quoted));
    rewrite(source, "pack.toml", |manifest| renaming.in_manifest(manifest, is_kept))
}

impl Renaming<'_> {
    fn in_data(&self, file: &mut Table) {
        let mut json = json_of_table(file);
        self.follow(&mut json, &SCHEMA);
        sync_table(file, &json);
        let Some(rooms) = file.get_mut(SECTION).and_then(|rooms| rooms.as_table_like_mut()) else { return };
        // Each is put back in turn, so that the renamed one keeps its place.
        let keys: Vec<Key> = rooms.iter().filter_map(|(id, _)| rooms.key(id).cloned()).collect();
        let taken: Vec<_> = rooms.iter_mut().map(|(_, room)| std::mem::take(room)).collect();
        rooms.clear();
        for (mut key, room) in keys.into_iter().zip(taken) {
            if key.get().to_lowercase() == self.old {
                key = Key::new(self.new).with_leaf_decor(key.leaf_decor().clone());
            }
            rooms.entry_format(&key).or_insert(room);
        }
    }

    fn follow(&self, value: &mut Json, schema: &Json) {
        let kind = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next());
        if let (Some("RoomId" | "Exit"), Json::String(id)) = (kind, &mut *value) {
            match id.to_lowercase().split_once(':') {
                Some(parts) if parts == (self.pack, self.old) => *id = format!("{}:{}", self.pack, self.new),
                None if id.to_lowercase() == self.old => *id = self.new.to_owned(),
                _ => {}
            }
            return;
        }
        let named = kind.map(|kind| &SCHEMA["definitions"][kind]);
        let choices = ["allOf", "anyOf"].into_iter().filter_map(|key| schema[key].as_array()).flatten();
        named.into_iter().chain(choices).for_each(|inner| self.follow(value, inner));
        match value {
            Json::Array(list) if schema["items"].is_object() => {
                list.iter_mut().for_each(|entry| self.follow(entry, &schema["items"]))
            }
            Json::Object(fields) if schema.get("type").is_some() => {
                for (key, field) in fields {
                    let listed = schema["properties"].get(key).or((key == APPEND).then_some(schema));
                    self.follow(field, listed.unwrap_or(&schema["additionalProperties"]));
                }
            }
            _ => {}
        }
    }

    fn in_text(&self, text: &str) -> String {
        let prefix = format!("{}:", self.pack);
        let is_in_word = |letter: char| letter.is_alphanumeric() || "_-".contains(letter);
        let mut renamed = String::new();
        let mut copied = 0;
        for (at, _) in text.match_indices(self.old) {
            let (before, after) = (&text[..at], &text[at + self.old.len()..]);
            // Another kind of thing may have the same id, so only what leads in to a room counts.
            let before = before.strip_suffix(&prefix).unwrap_or(before);
            if LEAD_INS.iter().any(|lead| before.ends_with(lead)) && !after.starts_with(is_in_word) {
                renamed.extend([&text[copied..at], self.new]);
                copied = at + self.old.len();
            }
        }
        renamed + &text[copied..]
    }

    fn in_manifest(&self, manifest: &mut Table, is_kept: bool) -> Result<(), String> {
        let mut is_pointed_to = false;
        if let Some(renamed) = manifest.get_mut("renamed").and_then(|it| it.as_table_like_mut()) {
            renamed.remove(self.new);
            is_pointed_to = renamed.iter().any(|(_, new)| new.as_str() == Some(self.old));
        }
        if !is_kept && !is_pointed_to {
            return Ok(());
        }
        change_in(manifest, &["renamed".to_owned(), self.old.to_owned()], 0, &Change::Text(self.new.into()))
    }
}
