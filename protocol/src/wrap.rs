//! Line breaking by display width. It yields ranges, so that styles stay with their words.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// The screen rows of `text` at `width` columns. A final line feed starts no further row.
pub fn rows(text: &str, width: usize) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    let mut line_end = None;
    std::iter::from_fn(move || {
        if at >= text.len() {
            return None;
        }
        let end = *line_end.get_or_insert_with(|| {
            memchr::memchr(b'\n', &text.as_bytes()[at..]).map_or(text.len(), |n| at + n)
        });
        let line = &text[at..end];
        // No character is wider on screen than it is long in bytes.
        if line.len() <= width {
            line_end = None;
            return Some(std::mem::replace(&mut at, end + 1)..end);
        }
        let taken = fitting(line, width);
        let row =
            at..at + if taken == line.len() { taken } else { line[..taken].trim_end_matches(' ').len() };
        at = end - line[taken..].trim_start_matches(' ').len();
        if at == end {
            at = end + 1;
            line_end = None;
        }
        Some(row)
    })
}

/// How many bytes of a long `line` go on its first row. Always some, so that wrapping ends.
fn fitting(line: &str, width: usize) -> usize {
    let reach = &line.as_bytes()[..=width];
    let limit = if reach.is_ascii() { width.max(1) } else { fitting_graphemes(line, width) };
    if limit == line.len() || line.as_bytes()[limit] == b' ' {
        return limit;
    }
    if let Some(between) = break_in_wide_text(line, limit) {
        return between;
    }
    match line.as_bytes()[..limit].iter().rposition(|&byte| byte == b' ') {
        Some(space) if !line[..space].trim_start_matches(' ').is_empty() => space,
        _ => limit,
    }
}

/// Chinese and Japanese have no spaces, and break between any two characters but before a closing mark.
fn break_in_wide_text(line: &str, limit: usize) -> Option<usize> {
    const CLOSING: &str = "、。，．！？：；）」』】";
    let next = line[limit..].chars().next().filter(|next| next.width() == Some(2))?;
    let (last, _) = line[..limit].grapheme_indices(true).next_back()?;
    Some(if CLOSING.contains(next) && last > 0 { last } else { limit })
}

fn fitting_graphemes(line: &str, width: usize) -> usize {
    let mut used = 0;
    for (at, grapheme) in line.grapheme_indices(true) {
        used += grapheme.width();
        if used > width && at > 0 {
            return at;
        }
    }
    line.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn wrapped(text: &str, width: usize) -> Vec<&str> {
        rows(text, width).map(|row| &text[row]).collect()
    }

    #[test]
    fn breaks_between_words() {
        assert_eq!(wrapped("one two three\n\n  four\n", 7), ["one two", "three", "", "  four"]);
    }

    #[test]
    fn splits_a_word_longer_than_the_row() {
        assert_eq!(wrapped("abcdefgh i", 5), ["abcde", "fgh i"]);
    }

    #[test]
    fn counts_wide_characters_twice() {
        assert_eq!(wrapped("世界世界世", 4), ["世界", "世界", "世"]);
        assert_eq!(wrapped("éé éé éé", 5), ["éé éé", "éé"]);
        assert_eq!(wrapped("a 世界世界世", 8), ["a 世界世", "界世"]);
        assert_eq!(wrapped("世界世。界", 6), ["世界", "世。界"]);
    }
}
