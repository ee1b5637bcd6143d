//! Turns the old games' hard-wrapped, colour-coded text into ours, where nothing is markup by accident.

mod forks;

use magesoul_protocol::text::is_unsafe;

/// A line was broken by wrapping, not by its author, if the next word would have taken it past this.
const NARROWEST_WRAP: usize = 60;
const OUR_WRAP: usize = 100;
const INDENT: &str = "  ";
const TAB_STOP: usize = 8;

/// Which colour codes a text may hold.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Codes {
    None,
    /// ROM's `{r`.
    Braces,
    /// tbaMUD's `@r`.
    Ats,
    /// SMAUG's `&r`.
    Ampersands,
    /// ACK!MUD's `@@R`.
    DoubleAts,
}

#[derive(Default)]
struct Line {
    plain: String,
    marked: String,
}

impl Line {
    fn push(&mut self, c: char) {
        let repeats =
            if c == '\t' { TAB_STOP - self.plain.len() % TAB_STOP } else { usize::from(!is_unsafe(c)) };
        for c in std::iter::repeat_n(if c == '\t' { ' ' } else { c }, repeats) {
            self.plain.push(c);
            self.marked.extend(std::iter::repeat_n(c, if matches!(c, '{' | '`') { 2 } else { 1 }));
        }
    }

    /// Part of a drawing, a table or a centred sign.
    fn is_laid_out(&self) -> bool {
        let text = self.plain.trim();
        let wordy = text.chars().filter(|&c| c.is_alphanumeric() || " .,'\"!?".contains(c)).count();
        let has_gap = text.match_indices("   ").any(|(at, _)| !text[..at].ends_with(['.', '!', '?']));
        let is_entry = self.plain.starts_with(' ') && text.split_whitespace().nth(1) == Some("-");
        is_entry || has_gap || self.plain.starts_with("      ") || wordy * 4 < text.chars().count() * 3
    }

    fn flows_into(&self, next: &Line) -> bool {
        let word = next.plain.split_whitespace().next().unwrap_or_default();
        let indent = |line: &Line| line.plain.len() - line.plain.trim_start().len();
        let is_full = self.plain.trim_end().len() + 1 + word.len() >= NARROWEST_WRAP;
        let is_mid_sentence = word.starts_with(char::is_lowercase) && self.plain.len() > NARROWEST_WRAP / 2;
        (is_full || is_mid_sentence)
            && indent(next) <= indent(self).max(1)
            && !self.is_laid_out()
            && !next.is_laid_out()
    }
}

fn style(letter: char) -> Option<&'static str> {
    Some(match letter.to_ascii_lowercase() {
        'r' => "red",
        'g' => "green",
        'y' => "yellow",
        'b' => "blue",
        'm' | 'p' => "magenta",
        'c' | 'a' => "cyan",
        'w' => "white",
        'd' => "grey",
        'o' => "#ff8700",
        _ => return None,
    })
}

enum Code {
    Style(String),
    Letter(char),
    Nothing,
}

/// The code that `text` starts with, and its length.
fn code_at(text: &str, codes: Codes, is_mid_word: bool) -> Option<(Code, usize)> {
    let mut chars = text.chars();
    let mark = chars.next()?;
    let letter = chars.next()?;
    let after = chars.as_str();
    let styled = |name: &str| Some((Code::Style(name.to_owned()), 2));
    let word_then = |end: char| after.trim_start_matches(char::is_alphanumeric).strip_prefix(end);
    match (codes, mark, letter) {
        (_, '\u{1b}', '[') => {
            Some((Code::Nothing, 3 + after.bytes().take(20).position(|b| b.is_ascii_alphabetic())?))
        }
        (Codes::Ampersands, '&' | '^' | '}', _) => forks::smaug_code(mark, letter, after),
        (Codes::DoubleAts, '@', '@') => forks::ack_code(after.chars().next()?),
        (Codes::Braces, '{', 'x' | 'X') | (Codes::Ats, '@' | '\t', 'n') => styled("/"),
        (Codes::Braces, '{', '{') | (Codes::Ats, '@', '@') => Some((Code::Letter(mark), 2)),
        (Codes::Braces, '{', '/') => Some((Code::Letter('\n'), 2)),
        (Codes::Braces, '{', '-') => Some((Code::Letter('~'), 2)),
        (Codes::Braces, '{', '*') | (Codes::Ats, '@' | '\t', 'u' | 'l' | '_') => Some((Code::Nothing, 2)),
        // A word in braces, or a mail address, is no colour.
        (Codes::Braces, '{', _) if word_then('}').is_none() && !"aApPoOd".contains(letter) => {
            styled(style(letter)?)
        }
        (Codes::Ats, '@', _)
            if is_mid_word && word_then('.').is_some_and(|rest| rest.starts_with(char::is_lowercase)) =>
        {
            None
        }
        (Codes::Ats, '@' | '\t', '1'..='3') => {
            styled(["bold", "cyan", "yellow"][letter as usize - '1' as usize])
        }
        (Codes::Ats, '@' | '\t', '[') => {
            let digits = after.get(1..5)?.strip_suffix(']')?.chars().map(|digit| digit.to_digit(6));
            let colour: String =
                digits.map(|level| Some(format!("{:02x}", level? * 51))).collect::<Option<_>>()?;
            let is_text = after.starts_with(['F', 'f']);
            Some((if is_text { Code::Style(format!("#{colour}")) } else { Code::Nothing }, 7))
        }
        (Codes::Ats, '@' | '\t', _) => styled(style(letter)?),
        _ => None,
    }
}

fn lines(text: &str, codes: Codes) -> Vec<Line> {
    let mut lines = Vec::new();
    let mut line = Line::default();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let (code, length) = code_at(rest, codes, line.plain.ends_with(char::is_alphanumeric))
            .unwrap_or((Code::Letter(first), first.len_utf8()));
        match code {
            Code::Letter('\n') => lines.push(std::mem::take(&mut line)),
            Code::Letter(letter) => line.push(letter),
            Code::Style(name) => line.marked.extend(["{", &name, "}"]),
            Code::Nothing => {}
        }
        rest = &rest[length..];
    }
    lines.push(line);
    lines
}

/// On one line and with no colour, for a name.
pub(super) fn plain(text: &str, codes: Codes) -> String {
    let lines = lines(text, codes);
    lines.iter().flat_map(|line| line.plain.split_whitespace()).collect::<Vec<_>>().join(" ")
}

/// One line with no codes, and its spaces as they were.
pub(super) fn uncoloured(line: &str, codes: Codes) -> String {
    lines(line, codes).into_iter().map(|line| line.plain).collect()
}

/// What is plainly prose is joined, and any other line keeps its place.
pub(super) fn prose(text: &str, codes: Codes) -> String {
    let lines = lines(text, codes);
    let mut paragraphs = Vec::new();
    // A colour set on a line of its own still holds for the next.
    let mut carried = String::new();
    for paragraph in lines.chunk_by(|one, next| one.plain.trim().is_empty() == next.plain.trim().is_empty()) {
        if paragraph[0].plain.trim().is_empty() {
            carried.extend(paragraph.iter().flat_map(|line| line.marked.split_whitespace()));
            continue;
        }
        let runs: Vec<_> = paragraph.chunk_by(Line::flows_into).collect();
        let mut written = String::new();
        let mut after_prose = false;
        for (index, run) in runs.iter().enumerate() {
            let first = &run[0];
            let mut neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|at| runs.get(at));
            let is_closing = after_prose && index + 1 == runs.len() && !first.plain.starts_with(' ');
            let is_short = runs.len() > 1 && first.plain.len() < NARROWEST_WRAP;
            let is_in_list = first.plain.starts_with(' ') && neighbours.any(|run| run[0].is_laid_out());
            let is_kept = run.len() == 1 && (first.is_laid_out() || is_in_list || (is_short && !is_closing));
            if !written.is_empty() {
                written.push_str(if after_prose && !is_kept { "\n\n" } else { "\n" });
            }
            let colour = std::mem::take(&mut carried);
            if is_kept {
                written.extend([INDENT, &colour, first.marked.trim_end()]);
            } else {
                written.push_str(&colour);
                wrap(&mut written, run.iter().flat_map(|line| line.marked.split_whitespace()));
            }
            after_prose = !is_kept;
        }
        paragraphs.push(written);
    }
    let text = paragraphs.join("\n\n");
    // Indentation that every line shares would be dropped on loading, and the lines joined.
    let is_all_indented =
        !text.is_empty() && text.lines().all(|line| line.is_empty() || line.starts_with(' '));
    if is_all_indented { format!("{{/}}{text}") } else { text }
}

fn wrap<'a>(written: &mut String, words: impl Iterator<Item = &'a str>) {
    let mut width = 0;
    for word in words {
        if width > 0 {
            let fits = width + word.len() < OUR_WRAP;
            written.push(if fits { ' ' } else { '\n' });
            width = if fits { width + 1 } else { 0 };
        }
        written.push_str(word);
        width += word.len();
    }
}

/// Keywords as our `words`. Quotes hold a phrase together.
pub(super) fn keywords(list: &str, codes: Codes) -> Vec<String> {
    let list = plain(list, codes).to_lowercase().replace(',', " ");
    let mut words = indexmap::IndexSet::new();
    let mut rest = list.trim();
    while !rest.is_empty() {
        let quoted = ['\'', '"'].into_iter().find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
        let (word, after) = quoted.or_else(|| rest.split_once(' ')).unwrap_or((rest, ""));
        words.extend(Some(word.trim().to_owned()).filter(|word| !word.is_empty()));
        rest = after.trim_start();
    }
    words.into_iter().collect()
}
