//! Finding the quoted texts of a script, so that it can be translated with no change to it.

use std::ops::Range;

use super::passage::{Kind, Passage, is_a_sentence};
use crate::language::Part;
use crate::luau::{Token, Tokens};

/// What these are given is for the builder, or is a pattern or a command.
const NOT_FOR_PLAYERS: [&str; 8] = ["error", "assert", "print", "match", "gmatch", "gsub", "find", "force"];

/// Nothing, if it has an escape that no sentence needs.
fn unescaped(source: &str) -> Option<String> {
    let mut text = String::new();
    let mut letters = source.chars().peekable();
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()) {
            None => text.push(letter),
            Some(Some('n' | '\n')) => text.push('\n'),
            Some(Some('t')) => text.push('\t'),
            Some(Some('z')) => while letters.next_if(|next| next.is_whitespace()).is_some() {},
            Some(Some(mark)) if mark.is_ascii_punctuation() => text.push(mark),
            Some(_) => return None,
        }
    }
    Some(text)
}

/// A text in backticks that is being read.
struct Open {
    start: usize,
    text: Option<String>,
    holes: Vec<Range<usize>>,
}

pub(super) fn passages(path: &str, source: &str) -> Vec<Passage> {
    let tokens = Tokens::of(source);
    let mut is_quiet = vec![false; tokens.all.len()];
    let mut found = Vec::new();
    for call in tokens.calls() {
        for argument in call.arguments.iter().filter(|_| NOT_FOR_PLAYERS.contains(&call.name)) {
            is_quiet[argument.start] = true;
            is_quiet[argument.end.saturating_sub(1)] = true;
        }
        if let (Some("on"), "verb", Some(first)) = (call.table, call.name, call.arguments.first())
            && let Some(verb) = tokens.literal(first)
        {
            found.push(Passage::id(Part::Verb, &verb.to_lowercase(), tokens.spans[first.start].clone()));
        }
    }

    let mut open = Vec::<Open>::new();
    for ((token, span), is_quiet) in tokens.all.iter().zip(&tokens.spans).zip(is_quiet) {
        let written = &source[span.clone()];
        let passage = |text: String, span: Range<usize>| Passage {
            is_optional: is_quiet || !is_a_sentence(&text),
            ..Passage::new(path, &text, Kind::Text, span)
        };
        match token {
            Token::Text(text) if written.starts_with('[') => {
                found.push(passage(text.strip_prefix('\n').unwrap_or(text).to_owned(), span.clone()))
            }
            Token::Text(text) => {
                found.extend(unescaped(text).map(|text| passage(text, span.clone())));
                // A verb may also reach `on.verb` through a list.
                found.push(Passage { is_optional: true, ..Passage::id(Part::Verb, text, span.clone()) });
            }
            Token::Other if written.starts_with(['`', '}']) => {
                if written.starts_with('`') {
                    open.push(Open { start: span.start, text: Some(String::new()), holes: Vec::new() });
                }
                let Some(mut whole) = open.pop() else { continue };
                if let Some(hole) = whole.holes.last_mut() {
                    hole.end = span.start;
                }
                let piece = written.get(1..written.len() - 1).and_then(unescaped);
                whole.text = whole.text.zip(piece).map(|(text, piece)| text + &piece);
                if written.ends_with('{') {
                    whole.holes.push(span.end..span.end);
                    whole.text = whole.text.map(|text| text + &format!("{{{}}}", whole.holes.len()));
                    open.push(whole);
                } else if let Some(text) = whole.text {
                    found.push(Passage { holes: whole.holes, ..passage(text, whole.start..span.end) });
                }
            }
            _ => {}
        }
    }
    found
}

/// `text` as a Luau string. Whatever it holds stays text, but for each `{1}` that `hole` gives an expression for.
pub(super) fn quoted(text: &str, has_holes: bool, hole: impl Fn(usize) -> Option<String>) -> String {
    let mark = if has_holes { '`' } else { '"' };
    let mut source = String::from(mark);
    let mut rest = text;
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
        let is_numbered = letter == '{' && rest[digits..].starts_with('}');
        match is_numbered.then(|| hole(rest[..digits].parse::<usize>().ok()?.checked_sub(1)?)).flatten() {
            Some(expression) => {
                source.push_str(&format!("{{{expression}}}"));
                rest = &rest[digits + 1..];
            }
            None if letter.is_control() => source.push_str(&format!("\\u{{{:x}}}", u32::from(letter))),
            None if letter == mark || letter == '\\' || (letter == '{' && has_holes) => {
                source.extend(['\\', letter])
            }
            None => source.push(letter),
        }
    }
    source.push(mark);
    source
}
