//! The keyed blocks of a FUSS file. A reader takes what it knows from one, and the rest is reported.

use crate::Place;
use crate::import::read::Reading;
use crate::import::read::cursor::{Cursor, Read};

/// The blocks that no other holds.
const OUTER: [&str; 6] = ["#FUSSAREA", "#AREADATA", "#MOBILE", "#OBJECT", "#ROOM", "#ENDAREA"];
/// The keys whose values end at a `~`. Those of the others end with their line.
const TEXT_KEYS: &str = "name author credits resetmsg flags keywords short long desc race class position defpos \
    specfun gender actflags affected speaks speaking bodyparts resist immune suscept attacks defenses type action \
    wflags sector direction exdesckey exdesc progtype arglist comlist";

pub(super) struct Field<'a> {
    pub place: Place,
    key: &'a str,
    /// Its value, or the whole line if that is not a text.
    pub text: String,
    /// After its key.
    pub value: Cursor<'a>,
}

pub(super) struct Block<'a> {
    pub place: Place,
    /// Such as `#ROOM`.
    name: &'a str,
    fields: Vec<Field<'a>>,
    inner: Vec<Block<'a>>,
}

pub(super) fn first_word(line: &str) -> &str {
    line.split_whitespace().next().unwrap_or_default()
}

pub(super) fn is_outer(line: &str) -> bool {
    OUTER.contains(&first_word(line))
}

impl<'a> Block<'a> {
    /// Reads the block whose heading comes next. A missing end mark does no harm.
    pub fn read(cursor: &mut Cursor<'a>) -> Read<Block<'a>> {
        let place = cursor.place();
        let name = first_word(cursor.rest_of_line());
        let mut block = Block { place, name, fields: vec![], inner: vec![] };
        loop {
            cursor.skip_comments();
            let key = first_word(cursor.peek_line());
            // `#ENDPROG` ends `#MUDPROG`.
            if key.strip_prefix("#END").is_some_and(|end| !end.is_empty() && name.ends_with(end)) {
                cursor.rest_of_line();
                return Ok(block);
            } else if key.is_empty() || is_outer(key) || (key.starts_with('#') && !is_outer(name)) {
                return Ok(block);
            } else if key.starts_with('#') && !key.starts_with("#END") {
                block.inner.push(Block::read(cursor)?);
            } else {
                block.fields.push(field(cursor, key)?);
            }
        }
    }

    /// Takes every field that has this key.
    pub fn all(&mut self, key: &str) -> Vec<Field<'a>> {
        self.fields.extract_if(.., |field| field.key.eq_ignore_ascii_case(key)).collect()
    }

    /// Of two with one key, the old server kept the last.
    pub fn field(&mut self, key: &str) -> Option<Field<'a>> {
        let last = self.fields.iter().rposition(|field| field.key.eq_ignore_ascii_case(key))?;
        Some(self.fields.remove(last))
    }

    pub fn text(&mut self, key: &str) -> String {
        self.field(key).map(|field| field.text).unwrap_or_default()
    }

    pub fn numbers(&mut self, key: &str) -> Vec<i64> {
        self.field(key).map(|mut field| field.value.numbers_on_line()).unwrap_or_default()
    }

    pub fn number(&mut self, key: &str) -> Option<i64> {
        self.numbers(key).first().copied()
    }

    /// Takes the fields that have no counterpart in any record, which `docs/builders/importing.md` names.
    pub fn ignore(&mut self, keys: &str) {
        keys.split(' ').for_each(|key| _ = self.all(key));
    }

    pub fn inner(&mut self, name: &str) -> Vec<Block<'a>> {
        self.inner.extract_if(.., |block| block.name == name).collect()
    }

    pub fn report_rest(self, reading: &mut Reading, what: &str) {
        for Field { place, key, text, .. } in self.fields {
            let key: String = key.chars().take(40).collect();
            reading.report.keep(&place, what, &format!("its `{key}` is not converted"), &text);
        }
        for block in self.inner {
            reading.report.left_out(&block.place, what, format!("its block {}", block.name));
            block.report_rest(reading, what);
        }
    }
}

fn field<'a>(cursor: &mut Cursor<'a>, key: &'a str) -> Read<Field<'a>> {
    let place = cursor.place();
    let mut value = cursor.clone();
    // A line that starts with no plain word has no key that is asked for.
    _ = value.word();
    let text = if TEXT_KEYS.split(' ').any(|own| own.eq_ignore_ascii_case(key)) {
        *cursor = value.clone();
        cursor.peek();
        cursor.string()?
    } else {
        cursor.rest_of_line().to_owned()
    };
    Ok(Field { place, key, text, value })
}
