//! Luau's strings and calls. All text from an area file passes through here, and so stays text.

use std::fmt::Write;

/// Part of a text: words as they stand, or an expression that gives some.
pub(super) enum Piece {
    Words(String),
    Value(String),
}

fn escaped(text: &str, special: &[char]) -> String {
    let mut out = String::new();
    for c in text.chars() {
        match c {
            _ if c == '\\' || special.contains(&c) => out.extend(['\\', c]),
            _ if c.is_control() => _ = write!(out, "\\u{{{:x}}}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out
}

pub(super) fn string(text: &str) -> String {
    let quote = if text.contains('"') && !text.contains('\'') { '\'' } else { '"' };
    format!("{quote}{}{quote}", escaped(text, &[quote]))
}

pub(super) fn strings<'a>(texts: impl IntoIterator<Item = &'a str>) -> String {
    let texts: Vec<_> = texts.into_iter().map(string).collect();
    if texts.is_empty() { "{}".into() } else { format!("{{ {} }}", texts.join(", ")) }
}

/// One expression for all the pieces.
pub(super) fn joined(pieces: &[Piece]) -> String {
    /// Luau runs out of registers in a longer interpolation.
    const MOST_PIECES: usize = 40;
    match pieces {
        [] => string(""),
        [Piece::Words(words)] => string(words),
        [Piece::Value(value)] => value.clone(),
        _ if pieces.len() > MOST_PIECES => {
            pieces.chunks(MOST_PIECES).map(joined).collect::<Vec<_>>().join(" .. ")
        }
        _ => {
            let parts = pieces.iter().map(|piece| match piece {
                Piece::Words(words) => escaped(words, &['`', '{']),
                Piece::Value(value) => format!("{{{value}}}"),
            });
            format!("`{}`", parts.collect::<String>())
        }
    }
}

pub(super) fn push_letter(pieces: &mut Vec<Piece>, letter: char) {
    match pieces.last_mut() {
        Some(Piece::Words(words)) => words.push(letter),
        _ => pieces.push(Piece::Words(letter.into())),
    }
}

/// The space after the dashes keeps it from opening a long comment, or being a directive.
pub(super) fn comment(text: &str) -> String {
    format!("-- {}", text.replace(char::is_control, " ")).trim_end().to_owned()
}
