//! Tables at a narrow width.
//!
//! A line is a row of a table if it is indented, or if two spaces or more part its cells. A row that is too wide breaks
//! between its cells, and what follows the break is indented, so that the first column stays clear to the eye.

use std::borrow::Cow;
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::text::Text;
use crate::wrap;

const GAP: &str = "  ";
/// How much further in than its row a cell begins, when it has to go underneath.
const STEP_IN: usize = 4;

/// `text` and then spaces, to fill `width` columns of a screen.
pub fn padded(text: &str, width: usize) -> String {
    text.to_owned() + &" ".repeat(width.saturating_sub(text.width()))
}

/// The width of a column that holds all of `cells`, and is at least `least` wide.
pub fn widest(cells: impl IntoIterator<Item = impl AsRef<str>>, least: usize) -> usize {
    cells.into_iter().map(|cell| cell.as_ref().width()).fold(least, usize::max)
}

/// Spaces and then `text`, to fill `width` columns of a screen.
pub fn right_aligned(text: &str, width: usize) -> String {
    " ".repeat(width.saturating_sub(text.width())) + text
}

/// `text` with each row of a table made to fit in `width` columns. Other lines are left for wrapping.
pub fn fit(text: &Text, width: usize) -> Cow<'_, Text> {
    if !text.as_str().contains(GAP) || !text.as_str().lines().any(|line| is_wide_row(line, width)) {
        return Cow::Borrowed(text);
    }
    let mut fitted = Text::new();
    let mut start = 0;
    for line in text.as_str().split_inclusive('\n') {
        let row = line.trim_end();
        if is_wide_row(row, width) {
            write_row(&mut fitted, text, start..start + row.len(), width);
            if line.ends_with('\n') {
                fitted.newline();
            }
        } else {
            fitted.append_range(text, start..start + line.len());
        }
        start += line.len();
    }
    Cow::Owned(fitted)
}

fn is_wide_row(line: &str, width: usize) -> bool {
    // No character is wider on screen than it is long in bytes.
    line.len() > width
        && line.contains(GAP)
        && (line.starts_with(GAP) || cells(line).nth(1).is_some())
        && line.width() > width
}

/// Where each cell lies in `line`.
fn cells(line: &str) -> impl Iterator<Item = Range<usize>> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + line[at..].find(|letter| letter != ' ')?;
        let rest = &line[start..];
        let gap = rest.match_indices(GAP).find(|&(gap, _)| !is_between_sentences(rest, gap));
        at = start + gap.map_or(rest.len(), |(gap, _)| gap);
        Some(start..at)
    })
}

/// Many writers put two spaces after a sentence.
fn is_between_sentences(line: &str, gap: usize) -> bool {
    let before = line[..gap].trim_end_matches(['"', '\'', ')']);
    before.len() > 1 && before.ends_with(['.', '!', '?']) && !line[gap + GAP.len()..].starts_with(' ')
}

fn write_row(out: &mut Text, text: &Text, row: Range<usize>, width: usize) {
    let line = &text.as_str()[row.clone()];
    // Indents stop here, which leaves room for words and bounds how much the text can grow.
    let middle = width / 2;
    let mut column = 0;
    let mut written = 0;
    let mut margin = 0;
    for cell in cells(line) {
        let words = &line[cell.clone()];
        let gap = cell.start - written;
        let is_first = written == 0;
        let mut start = column + gap;
        if is_first {
            start = start.min(middle);
            margin = (start + STEP_IN).min(middle);
        } else if start + words.width() > width && (cell.end < line.len() || start > middle) {
            out.newline();
            column = 0;
            start = margin;
        }
        let hang = if is_first { (start + GAP.len()).min(middle) } else { start };
        let offset = row.start + cell.start;
        let room = if start + words.width() <= width { words.len() } else { width - hang };
        for (number, piece) in wrap::rows(words, room).enumerate() {
            if number > 0 {
                out.newline();
                column = 0;
                start = hang;
            }
            out.push(&" ".repeat(start - column));
            out.append_range(text, offset + piece.start..offset + piece.end);
            column = start + words[piece].width();
        }
        written = cell.end;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Style;

    fn fitted(text: &str, width: usize) -> Vec<String> {
        fit(&text.into(), width).as_str().lines().map(str::to_owned).collect()
    }

    #[test]
    fn a_last_cell_wraps_in_its_own_column() {
        assert_eq!(fitted("map   draws the rooms nearby", 20), ["map   draws the", "      rooms nearby"]);
    }

    #[test]
    fn a_last_cell_with_little_room_goes_underneath() {
        assert_eq!(
            fitted("light      1   5  A globe that lights the way", 24),
            ["light      1   5", "    A globe that lights", "    the way"]
        );
    }

    #[test]
    fn a_row_breaks_between_cells_and_not_inside_one() {
        assert_eq!(fitted("e eat   q drink   z zap a wand", 22), ["e eat   q drink", "    z zap a wand"]);
    }

    #[test]
    fn an_indented_line_stays_indented() {
        assert_eq!(fitted("  one two three four five", 16), ["  one two", "    three four", "    five"]);
    }

    #[test]
    fn prose_and_rows_that_fit_are_left_alone() {
        let text = Text::from("It is dark here.  Very dark indeed!  \"Hush.\"  Listen.\na   b\n");
        assert!(matches!(fit(&text, 20), Cow::Borrowed(_)));
    }

    #[test]
    fn styles_stay_with_their_words() {
        let mut text = Text::from("a long first cell  ");
        text.push_styled(Style::BOLD, "second");
        let fitted = fit(&text, 20);
        assert_eq!(fitted.runs(0..fitted.as_str().len()).last(), Some((Style::BOLD, "second")));
    }
}
