//! `%actor.name%` and the like, within a line.

use super::Translator;
use crate::import::scripts::luau::{self, Piece};
use crate::import::scripts::output::{MAX_DEPTH, Why};

/// Fields that change something which has no counterpart here, when they are given a value.
const UNCHANGEABLE: &str = "cha class con dex int level prac qp qpnts questpoints sex skillset str stradd wis \
    maxhitp maxmana damroll hitroll oset";
/// Fields that the library only keeps, so that a script reads back what it wrote.
const KEPT: &str = "drunk hunger thirst move maxmove weight is_killer is_thief pos wait cost timer";
/// Fields that give the same answer for everyone.
const CONSTANT: &str = "pref skill questpoints qp qpnts prac quest questdone affects extra npcflag weather \
    saving_breath saving_para saving_petri saving_rod saving_spell stradd cost_per_day";

fn is_in(list: &str, name: &str) -> bool {
    list.split(' ').any(|known| known == name)
}

/// The length of the variable that `text` begins, whose first `%` is already passed. Brackets after a dot may hold others.
pub(super) fn length_of(text: &str) -> usize {
    let (mut has_field, mut depth) = (false, 0);
    let is_end = |c: char| {
        has_field |= c == '.';
        depth += i32::from(has_field && c == '(') - i32::from(has_field && c == ')');
        c == '%' && depth <= 0
    };
    text.find(is_end).unwrap_or(text.len())
}

/// The length of what `text` begins: an escaped `%`, a whole variable, or one letter.
pub(super) fn token_length(text: &str) -> usize {
    match text.strip_prefix('%') {
        Some(rest) if rest.starts_with('%') => 2,
        Some(rest) => (length_of(rest) + 2).min(text.len()),
        None => text.chars().next().map_or(0, char::len_utf8),
    }
}

/// As the old game splits a line, but never inside a variable.
pub(super) fn first_word(text: &str) -> (&str, &str) {
    let (text, mut at) = (text.trim_start(), 0);
    while at < text.len() && !text[at..].starts_with(' ') {
        at += token_length(&text[at..]);
    }
    (&text[..at], text[at..].trim_start())
}

/// What is inside the bracket that has just opened, and what follows its match.
pub(super) fn bracketed(text: &str) -> (&str, &str) {
    let mut depth = 1;
    let closes = |c: char| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        depth == 0
    };
    text.split_once(closes).unwrap_or((text, ""))
}

impl Translator<'_> {
    /// An expression for a text with its variables filled in.
    pub(super) fn text(&mut self, text: &str) -> Result<String, Why> {
        self.text_within(text, 0)
    }

    fn text_within(&mut self, mut text: &str, depth: usize) -> Result<String, Why> {
        let mut pieces = Vec::new();
        while let Some(letter) = text.chars().next() {
            let (token, rest) = text.split_at(token_length(text));
            match token.strip_prefix('%').filter(|&name| name != "%") {
                Some("") => {}
                Some(name) => pieces.push(Piece::Value(self.variable(&name[..length_of(name)], depth)?)),
                None => luau::push_letter(&mut pieces, letter),
            }
            text = rest;
        }
        Ok(luau::joined(&pieces))
    }

    fn variable(&mut self, mut text: &str, mut depth: usize) -> Result<String, Why> {
        let mut holder: Option<String> = None;
        loop {
            depth += 1;
            if depth > MAX_DEPTH / 4 {
                return Err("its variables are nested too deep".into());
            }
            let has_field = holder.is_some() || text.split('(').next().is_some_and(|it| it.contains('.'));
            let (path, after) = text.split_once('(').filter(|_| has_field).unwrap_or((text, ""));
            let (argument, rest) = bracketed(after);
            let path = path.to_lowercase();
            if has_field {
                self.check_field(path.rsplit('.').next().unwrap_or_default(), argument)?;
            }
            let mut arguments: Vec<_> = holder.iter().cloned().chain([luau::string(&path)]).collect();
            if !argument.is_empty() {
                arguments.push(self.text_within(argument, depth)?);
            }
            let call =
                format!("dg.{}({})", if holder.is_some() { "field" } else { "get" }, arguments.join(", "));
            match rest.strip_prefix('.') {
                Some(more) => (holder, text) = (Some(call), more),
                None => return Ok(call),
            }
        }
    }

    fn check_field(&mut self, field: &str, argument: &str) -> Result<(), Why> {
        let is_set = !argument.is_empty();
        self.out.takes |= field == "gold" && argument.starts_with('-');
        if is_set && is_in(UNCHANGEABLE, field) {
            return Err(format!("a script cannot change `{field}` here"));
        } else if is_set && is_in(KEPT, field) {
            self.out.approximated(&format!("`{field}` is kept for scripts to read, and has no other effect"));
        } else if is_in(CONSTANT, field) {
            self.out.approximated(&format!("`{field}` has no counterpart, and always reads the same"));
        }
        Ok(())
    }
}
