//! One script's Luau as it is written, with the account of its lines.

use super::{Owner, luau};
use crate::Place;
use crate::import::report::Report;
use crate::import::text::{self, Codes};
use crate::import::world::World;

/// How deep blocks, expressions and commands within commands may go.
pub(super) const MAX_DEPTH: usize = 32;
pub(super) const MAX_LINE_BYTES: usize = 1024;
/// How many branches one `if` may have, and how many terms one condition.
pub(super) const MAX_BRANCHES: usize = 100;

/// Why a line cannot be translated.
pub(super) type Why = String;

pub(super) struct Line {
    pub number: usize,
    pub text: String,
}

/// Those that are not blank, with no indentation or colour.
pub(super) fn lines(code: &str, first: &Place, codes: Codes) -> Vec<Line> {
    let line = |(number, line)| Line { number, text: text::uncoloured(line, codes).trim().to_owned() };
    (first.line..).zip(code.lines()).map(line).filter(|line| !line.text.is_empty()).collect()
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(' ').map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

pub(super) struct Translation {
    pub text: String,
    pub is_whole: bool,
    pub falls_short: bool,
}

pub(super) struct Output<'a> {
    pub world: &'a World<'a>,
    report: &'a mut Report,
    what: &'a str,
    /// Of the line that is being translated.
    place: Place,
    body: String,
    pub depth: usize,
    is_whole: bool,
    /// It may fail to give what the original gave.
    pub falls_short: bool,
    /// It takes an item or coins from a player.
    pub takes: bool,
}

impl<'a> Output<'a> {
    pub fn new(world: &'a World<'a>, report: &'a mut Report, what: &'a str, place: &Place) -> Output<'a> {
        let (place, body) = (place.clone(), String::new());
        Output {
            world,
            report,
            what,
            place,
            body,
            depth: 1,
            is_whole: true,
            falls_short: false,
            takes: false,
        }
    }

    pub fn turn_to(&mut self, line: &Line) {
        self.place.line = line.number;
    }

    pub fn line(&mut self, code: impl AsRef<str>) {
        for line in code.as_ref().lines() {
            self.body.extend(std::iter::repeat_n("    ", self.depth).chain([line, "\n"]));
        }
    }

    /// Luau allows nothing after a `return` or a `break` in its block.
    pub fn jump(&mut self, word: &str, is_last: bool) {
        self.line(if is_last { word.to_owned() } else { format!("do\n    {word}\nend") });
    }

    pub fn comment(&mut self, text: &str) {
        self.line(luau::comment(text));
    }

    pub fn untranslated(&mut self, source: &str, why: &str) {
        let source = &source[..source.floor_char_boundary(MAX_LINE_BYTES)];
        self.is_whole = false;
        self.falls_short = true;
        self.comment(&format!("NOT TRANSLATED, line {}: {source}", self.place.line));
        self.report.keep(&self.place, self.what, &format!("a line is not translated: {why}"), source);
    }

    /// There is no `call` if the old game would not have known the command either.
    pub fn command(&mut self, source: &str, call: Result<Option<String>, Why>) {
        match call {
            Ok(Some(code)) => self.line(code),
            Ok(None) => self.idle(source, "there is no such command"),
            Err(why) => self.untranslated(source, &why),
        }
    }

    /// For a line that did nothing in the old game either.
    pub fn idle(&mut self, source: &str, why: &str) {
        self.comment(&format!("Line {} did nothing, since {why}: {source}", self.place.line));
        self.approximated(&format!("a line does nothing, as in the original, since {why}"));
    }

    pub fn approximated(&mut self, why: &str) {
        self.report.changed(&self.place, self.what, why);
    }

    /// Notes a number that names nothing. The line stays, and will do nothing.
    pub fn refer_to(&mut self, owner: Owner, number: &str) {
        if let Ok(vnum) = number.parse()
            && owner.id(self.world, vnum).is_none()
        {
            let why = format!("{} is not in this import", owner.record(vnum));
            self.falls_short = true;
            self.comment(&format!("The next line does nothing: {why}."));
            self.approximated(&format!("a line does nothing, since {why}"));
        }
    }

    /// `title` is the file's opening comments, and `fields` say when the library is to run it.
    pub fn finish(
        mut self,
        library: &str,
        title: &[String],
        mut fields: Vec<String>,
        place: &Place,
    ) -> Translation {
        let mut text = String::from("--!strict\n");
        text.extend(title.iter().map(|line| luau::comment(line) + "\n"));
        if self.falls_short && self.takes {
            let why = "it is switched off, since it could take from a player and give nothing back";
            self.report.left_out(place, self.what, why);
            text.push_str(
                "-- It could take from a player and give nothing back. Mend it, and then remove `off`.\n",
            );
            fields.push("off = true".into());
            self.is_whole = false;
        }
        let fields: String = fields.iter().map(|field| format!("    {field},\n")).collect();
        text.push_str(&format!(
            "local {library} = require(\"base:library/imported/{library}\")\n\n\
             return {library}.script({{\n{fields}}}, function()\n{}end)\n",
            self.body
        ));
        Translation { text, is_whole: self.is_whole, falls_short: self.falls_short }
    }
}
