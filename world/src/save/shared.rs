//! The records that are always in memory: the clock, rooms, profiles, letters, sheets, scores and properties.

use std::collections::BTreeMap;

use serde::Serialize;

use super::codec::{Unreadable, decode, encode};
use super::records::{Letter, Profile, SavedClock, SavedProperties, SavedRoom, SavedSheet, Score};
use super::things::{restore_properties, save_properties};
use super::{Record, WORLD_PREFIX};
use crate::realms::Sheet;
use crate::society::board_holder;
use crate::{Request, World};

/// Added to the key of a record that takes the place of an unreadable one.
const STAND_IN: char = '~';

enum Shared {
    Clock(SavedClock),
    Properties(SavedProperties),
    Room(String, SavedRoom),
    Profile(String, Profile),
    Letters(String, Vec<Letter>),
    /// By realm and character.
    Sheet(String, String, Sheet),
    Scores(String, Vec<Score>),
}

fn read(record: &Record) -> Result<Shared, Unreadable> {
    let key = record.key.trim_start_matches(WORLD_PREFIX).trim_end_matches(STAND_IN);
    let (kind, name) = key.split_once('/').unwrap_or((key, ""));
    let (name, bytes) = (name.to_owned(), &record.bytes);
    Ok(match kind {
        "clock" => Shared::Clock(decode(bytes)?),
        "properties" => Shared::Properties(decode(bytes)?),
        "room" => Shared::Room(name, decode(bytes)?),
        "profile" => Shared::Profile(name, decode(bytes)?),
        "letters" => Shared::Letters(name, decode(bytes)?),
        "scores" => Shared::Scores(name, decode(bytes)?),
        "sheet" => {
            let (SavedSheet { fields, used, volumes }, (realm, key)) =
                (decode(bytes)?, name.split_once('/').unwrap_or_default());
            let fields =
                serde_json::from_str(&fields).map_err(|error| Unreadable::Damaged(error.to_string()))?;
            Shared::Sheet(realm.to_owned(), key.to_owned(), Sheet { fields, used, volumes })
        }
        _ => return Err(Unreadable::Damaged("its key is of no known kind".into())),
    })
}

/// Decodes any record that the world writes.
pub fn verify(record: &Record) -> Result<(), Unreadable> {
    if record.key.starts_with(WORLD_PREFIX) {
        read(record).map(drop)
    } else {
        super::character::verify_part(record)
    }
}

impl World {
    pub(super) fn write_shared(&mut self, key: &str, value: Option<&impl Serialize>) {
        self.ledger.write(format!("{WORLD_PREFIX}{key}"), value.map(encode));
    }

    pub(super) fn write_clock(&mut self) {
        self.write_shared(
            "clock",
            Some(&SavedClock { last_number: self.ledger.last_number, calendar: self.calendar_time() }),
        );
    }

    pub(super) fn write_pack_properties(&mut self) {
        self.write_shared("properties", Some(&save_properties(&self.pack_properties)));
    }

    pub(super) fn write_letters(&mut self, holder: &str) {
        let letters = self.society.letters.get(holder).filter(|letters| !letters.is_empty()).cloned();
        self.write_shared(&format!("letters/{holder}"), letters.as_ref());
    }

    pub(super) fn write_sheet(&mut self, realm: &str, key: &str) {
        let saved =
            self.realms.sheets.get(realm).and_then(|sheets| sheets.get(key)).map(|sheet| SavedSheet {
                fields: serde_json::Value::from(sheet.fields.clone()).to_string(),
                used: sheet.used,
                volumes: sheet.volumes.clone(),
            });
        self.write_shared(&format!("sheet/{realm}/{key}"), saved.as_ref());
    }

    pub(super) fn write_scores(&mut self, board: &str) {
        self.write_shared(&format!("scores/{board}"), self.realms.scores.get(board).cloned().as_ref());
    }

    /// Moves the sheets of any realm, and the scores of any scoreboard, that has been renamed.
    pub(crate) fn rename_realms(&mut self) {
        let content = self.content.clone();
        let renamed = self.realms.sheets.extract_if(.., |old, _| content.realms.current_name(old) != old);
        for (old, sheets) in renamed.collect::<Vec<_>>() {
            let new = content.realms.current_name(&old);
            for key in sheets.keys() {
                [&old, new].into_iter().for_each(|realm| self.touch_sheet(realm.to_owned(), key));
            }
            self.realms.sheets.entry(new.to_owned()).or_default().extend(sheets);
        }
        let renamed =
            self.realms.scores.extract_if(.., |old, _| content.scoreboards.current_name(old) != old);
        for (old, scores) in renamed.collect::<Vec<_>>() {
            if let Some(board) = content.scoreboards.get(&old) {
                scores.into_iter().for_each(|entry| _ = self.record_score(board, entry));
            }
            self.touch_scores(old);
        }
    }

    pub(crate) fn write_profile(&mut self, key: &str) {
        self.write_shared(&format!("profile/{key}"), self.society.profiles.get(key).cloned().as_ref());
    }

    /// Moves the notes of any board that has been renamed.
    pub(crate) fn rename_boards(&mut self) {
        let renamed = |holder: &String| {
            let name = holder.strip_prefix(&board_holder(""))?;
            Some((holder.clone(), board_holder(self.content.boards.current_name(name))))
                .filter(|(old, new)| old != new)
        };
        for (old, new) in self.society.letters.keys().filter_map(renamed).collect::<Vec<_>>() {
            let notes = self.change_letters(&old, std::mem::take);
            self.change_letters(&new, |letters| letters.extend(notes));
        }
    }

    /// Builds every room, then puts back what was saved.
    pub(crate) fn restore(&mut self, records: &[Record]) {
        for shared in self.readable(records) {
            match shared {
                Shared::Clock(clock) => {
                    (self.ledger.last_number, self.calendar_base) = (clock.last_number, clock.calendar)
                }
                Shared::Properties(saved) => self.pack_properties = restore_properties(&saved),
                Shared::Room(key, room) => _ = self.absent_rooms.insert(key, room),
                Shared::Profile(key, profile) => _ = self.society.profiles.insert(key, profile),
                Shared::Letters(holder, letters) => _ = self.society.letters.insert(holder, letters),
                Shared::Sheet(realm, key, sheet) => {
                    _ = self.realms.sheets.entry(realm).or_default().insert(key, sheet)
                }
                Shared::Scores(board, scores) => _ = self.realms.scores.insert(board, scores),
            }
        }
        if self.ledger.last_number == 0 && !records.is_empty() {
            // The clock is lost. No run could have counted as far as the time in microseconds.
            self.ledger.last_number = self.now.saturating_mul(1000);
        }
        self.room_instances =
            self.content.rooms.ids().map(|definition| self.create_room(definition, None)).collect();
        self.furnish_rooms(self.room_instances.clone());
        self.rename_boards();
        self.rename_realms();
    }

    fn readable(&mut self, records: &[Record]) -> Vec<Shared> {
        let mut in_order: Vec<_> = records.iter().collect();
        in_order.sort_by_key(|record| &record.key);
        let mut newest = BTreeMap::new();
        for record in in_order {
            let usual = record.key.trim_end_matches(STAND_IN);
            let write_to = match read(record) {
                Ok(shared) => {
                    newest.insert(usual, shared);
                    record.key.clone()
                }
                Err(why) => {
                    self.request(Request::Report(format!(
                        "the record `{}` is left as it is, because {why}",
                        record.key
                    )));
                    format!("{}{STAND_IN}", record.key)
                }
            };
            if write_to != usual {
                self.ledger.diverted.insert(usual.to_owned(), write_to);
            }
        }
        newest.into_values().collect()
    }
}
