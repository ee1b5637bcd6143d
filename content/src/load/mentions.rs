//! Text that is there only while some pack is: `{if PACK}…{else}…{end}`, or `{if PACK or PACK}`.
//!
//! It is settled as the files are read, so it works in every string and costs nothing in play.

use std::collections::BTreeSet;

use toml::Spanned;
use toml::de::DeValue;

use crate::{Place, Problem, did_you_mean};

pub(super) const OPENING: &str = "{if ";
/// Marks where text was taken out, until the gap has been closed. No reader is ever shown this character.
const GAP: char = '\0';

#[derive(Default)]
pub(super) struct PackNames {
    pub loaded: BTreeSet<String>,
    /// Those that are switched off too.
    pub known: BTreeSet<String>,
}

impl PackNames {
    /// Settles every string in `value`. `locate` turns an offset in its file into a place.
    pub fn settle_value(
        &self,
        value: &mut Spanned<DeValue>,
        locate: &dyn Fn(usize) -> Place,
        problems: &mut Vec<Problem>,
    ) {
        let start = value.span().start;
        match value.get_mut() {
            DeValue::String(text) if text.contains(OPENING) => {
                *text = self.settle(text, &locate(start), problems).into();
            }
            DeValue::Array(list) => {
                list.iter_mut().for_each(|inner| self.settle_value(inner, locate, problems))
            }
            DeValue::Table(table) => {
                table.iter_mut().for_each(|(_, inner)| self.settle_value(inner, locate, problems));
            }
            _ => {}
        }
    }

    /// `text` as it reads with the packs that are loaded.
    pub fn settle(&self, text: &str, place: &Place, problems: &mut Vec<Problem>) -> String {
        // Whether each open `{if}` is in a branch that holds, and how many of them are not.
        let mut branches = Vec::<bool>::new();
        let mut failing = 0;
        let mut kept = String::new();
        let mut rest = text;
        while !rest.is_empty() {
            let (piece, after) = rest.split_at(piece_length(rest));
            rest = after;
            let packs = piece.strip_prefix(OPENING).and_then(|packs| packs.strip_suffix('}'));
            match (packs, piece, branches.last_mut()) {
                (Some(packs), ..) => {
                    let holds = self.any_is_loaded(packs, place, problems);
                    failing += usize::from(!holds);
                    branches.push(holds);
                }
                (_, "{else}", Some(holds)) => {
                    failing = if *holds { failing + 1 } else { failing - 1 };
                    *holds = !*holds;
                }
                (_, "{end}", Some(_)) => failing -= usize::from(branches.pop() == Some(false)),
                _ if failing == 0 => {
                    kept.push_str(piece);
                    continue;
                }
                _ => {}
            }
            kept.push(GAP);
        }
        if !branches.is_empty() {
            problems.push(
                place.error("an `{if …}` is never closed; put {end} after the text that needs the pack"),
            );
        }
        close_gaps(&kept)
    }

    /// A pack that this host lacks is no fault, so only a near miss of a known name is reported.
    fn any_is_loaded(&self, packs: &str, place: &Place, problems: &mut Vec<Problem>) -> bool {
        let mut any = false;
        for name in packs.to_lowercase().split(" or ").map(str::trim) {
            any |= self.loaded.contains(name);
            if !super::is_identifier(name) {
                problems.push(place.error(format!(
                    "`{name}` is not a pack's name; write {{if PACK}} or {{if PACK or PACK}}"
                )));
            } else if !self.known.contains(name) {
                let hint = did_you_mean(name, self.known.iter().map(String::as_str));
                if !hint.is_empty() {
                    problems.push(place.warning(format!("there is no pack `{name}`{hint}")));
                }
            }
        }
        any
    }
}

/// The length of the tag, doubled brace or plain words that `text` begins with.
fn piece_length(text: &str) -> usize {
    match text.strip_prefix('{') {
        Some(rest) if rest.starts_with('{') => 2,
        Some(rest) => match rest.find(['{', '}']) {
            Some(at) if rest[at..].starts_with('}') => at + 2,
            Some(at) => at + 1,
            None => text.len(),
        },
        None => text.find('{').unwrap_or(text.len()),
    }
}

/// Leaves no empty line, doubled blank line or doubled space where text was taken out.
fn close_gaps(text: &str) -> String {
    let mut lines = Vec::<String>::new();
    let mut after_gap = false;
    for line in text.split('\n') {
        let mut closed = String::new();
        for (number, words) in line.split(GAP).enumerate() {
            let follows_space = number > 0 && (closed.is_empty() || closed.ends_with(' '));
            closed.push_str(if follows_space { words.trim_start_matches(' ') } else { words });
        }
        let is_blank = closed.trim().is_empty();
        let is_second_blank = after_gap && lines.last().is_none_or(|last| last.trim().is_empty());
        if is_blank && (line.contains(GAP) || is_second_blank) {
            after_gap = true;
        } else {
            after_gap = false;
            lines.push(closed);
        }
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(text: &str) -> (String, Vec<String>) {
        let names = PackNames { loaded: ["on".into()].into(), known: ["on".into(), "away".into()].into() };
        let mut problems = Vec::new();
        let text = names.settle(text, &Place::new("a.toml", 1), &mut problems);
        (text, problems.into_iter().map(|problem| problem.message).collect())
    }

    #[test]
    fn only_text_for_loaded_packs_is_kept() {
        for (written, read) in [
            ("A. {if away}B.{end} C.", "A. C."),
            ("A{if on}, b{end}.", "A, b."),
            ("{if away}B.{else}No b.{end} {Actor} {go|goes}.", "No b. {Actor} {go|goes}."),
            ("{if away or ON}A{if away} b{else} c{end}{end}", "A c"),
            ("{if away}A{if on} b{else} c{end}{end}d", "d"),
            ("Sign\n  {if away}West{end}\n  {if on}East{end}", "Sign\n  East"),
            ("One\n\n{if away}Two\nlines{end}\n\nThree", "One\n\nThree"),
            ("One\n{if away}Two.{end} Three", "One\nThree"),
            ("{{if away} {if stranger}x{end}{end}", "{{if away} {end}"),
        ] {
            assert_eq!(settled(written), (read.to_owned(), vec![]), "{written}");
        }
    }

    #[test]
    fn slips_are_reported() {
        assert!(settled("{if on}A").1[0].contains("never closed"));
        assert!(settled("{if awya}A{end}").1[0].contains("did you mean `away`?"));
        assert!(settled("{if on and away}A{end}").1[0].contains("not a pack's name"));
    }
}
