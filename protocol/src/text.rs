//! Styled text. It cannot hold a control character, so nothing pushed into it can drive a terminal.

use std::ops::Range;

/// The eight colours that every terminal has, or an exact one that is shown as nearly as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Colour {
    Grey,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
    Rgb(u8, u8, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Style {
    pub colour: Option<Colour>,
    pub bold: bool,
}

impl Style {
    pub const PLAIN: Style = Style { colour: None, bold: false };
    pub const BOLD: Style = Style { colour: None, bold: true };
    pub const TITLE: Style = Style { colour: Some(Colour::Cyan), bold: true };
    pub const COMMAND: Style = Style { colour: Some(Colour::Yellow), bold: true };
    pub const EXIT: Style = Style::of(Colour::Green);
    pub const LIVING: Style = Style::of(Colour::Yellow);
    pub const SPEECH: Style = Style::of(Colour::Cyan);
    pub const MAGIC: Style = Style::of(Colour::Magenta);
    pub const GOOD: Style = Style::of(Colour::Green);
    pub const DANGER: Style = Style::of(Colour::Red);
    pub const QUIET: Style = Style::of(Colour::Grey);

    pub const fn of(colour: Colour) -> Style {
        Style { colour: Some(colour), bold: false }
    }

    /// The style that markup calls `name`.
    pub fn named(name: &str) -> Option<Style> {
        Some(match name {
            "grey" | "gray" => Style::of(Colour::Grey),
            "red" => Style::of(Colour::Red),
            "green" => Style::of(Colour::Green),
            "yellow" => Style::of(Colour::Yellow),
            "blue" => Style::of(Colour::Blue),
            "magenta" => Style::of(Colour::Magenta),
            "cyan" => Style::of(Colour::Cyan),
            "white" => Style::of(Colour::White),
            "bold" => Style::BOLD,
            "heading" => Style::TITLE,
            "cmd" => Style::COMMAND,
            "speech" => Style::SPEECH,
            "magic" => Style::MAGIC,
            "good" => Style::GOOD,
            "danger" => Style::DANGER,
            "quiet" => Style::QUIET,
            _ => {
                let digits =
                    name.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
                let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                Style::of(Colour::Rgb(red, green, blue))
            }
        })
    }
}

/// Lines of text with styled stretches.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Text {
    plain: String,
    /// Where each change of style starts. Text before the first is plain.
    changes: Vec<(usize, Style)>,
    /// Boxed, because most text has none.
    #[serde(skip)]
    links: Option<Box<Links>>,
}

/// A stretch of text that sends a command when it is clicked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub range: Range<usize>,
    pub command: String,
}

/// In order, and never overlapping.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Links(Vec<Link>);

/// Whether a link may send this. It is one command to any client, and needs no quoting in any protocol.
pub fn is_plain_command(command: &str) -> bool {
    command.starts_with(char::is_alphabetic)
        && command.chars().all(|c| c.is_alphanumeric() || " -_".contains(c))
}

/// Controls, and the marks that reorder a line so that it seems to come from someone else.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

impl Text {
    pub fn new() -> Text {
        Text::default()
    }

    /// With room for this many bytes, and for as many changes of style as are usual among them.
    pub fn with_capacity(bytes: usize) -> Text {
        Text { plain: String::with_capacity(bytes), changes: Vec::with_capacity(bytes / 32), links: None }
    }

    pub fn styled(style: Style, text: &str) -> Text {
        let mut made = Text::new();
        made.push_styled(style, text);
        made
    }

    pub fn as_str(&self) -> &str {
        &self.plain
    }

    pub fn is_empty(&self) -> bool {
        self.plain.is_empty()
    }

    #[inline]
    pub fn push(&mut self, text: &str) -> &mut Text {
        self.push_styled(Style::PLAIN, text)
    }

    /// Adds `text` as it stands, without its control characters other than line feeds.
    pub fn push_styled(&mut self, style: Style, text: &str) -> &mut Text {
        if text.is_empty() {
            return self;
        }
        self.switch_to(style);
        // With no early exit or branch, this compiles to vector instructions.
        let is_plain = |byte: u8| (byte.wrapping_sub(b' ') <= b'~' - b' ') | (byte == b'\n');
        if text.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            self.plain.push_str(text);
        } else {
            self.push_filtered(text);
        }
        self
    }

    fn push_filtered(&mut self, text: &str) {
        let tabs_as_spaces = text.chars().map(|c| if c == '\t' { ' ' } else { c });
        self.plain.extend(tabs_as_spaces.filter(|&c| c == '\n' || !is_unsafe(c)));
    }

    pub fn append(&mut self, other: &Text) -> &mut Text {
        self.plain.reserve(other.plain.len() + 1);
        if other.links.is_some() {
            return self.append_range(other, 0..other.plain.len());
        }
        // The changes of style are copied and then the words, which is quicker than run by run.
        if !other.is_empty() && other.changes.first().is_none_or(|&(start, _)| start > 0) {
            self.switch_to(Style::PLAIN);
        }
        for &(start, style) in other.changes.iter().filter(|&&(start, _)| start < other.plain.len()) {
            self.switch_at(self.plain.len() + start, style);
        }
        self.plain.push_str(&other.plain);
        self
    }

    pub fn append_range(&mut self, other: &Text, range: Range<usize>) -> &mut Text {
        for link in other.links(range.clone()) {
            let moved = |at: usize| at.clamp(range.start, range.end) - range.start + self.plain.len();
            self.link(moved(link.range.start)..moved(link.range.end), &link.command);
        }
        for (style, run) in other.runs(range) {
            self.switch_to(style);
            self.plain.push_str(run);
        }
        self
    }

    /// Goes back to a length that it once had.
    pub fn truncate(&mut self, length: usize) {
        self.plain.truncate(length);
        self.changes.retain(|&(start, _)| start < length);
        if let Some(links) = &mut self.links {
            links.0.retain(|link| link.range.end <= length);
        }
    }

    /// Makes a link, if the command is plain and the range comes after all other links.
    pub fn link(&mut self, range: Range<usize>, command: &str) {
        let links = &mut self.links.get_or_insert_default().0;
        if is_plain_command(command) && links.last().is_none_or(|last| last.range.end <= range.start) {
            links.push(Link { range, command: command.to_owned() });
        }
    }

    /// Those that have any part in `range`.
    pub fn links(&self, range: Range<usize>) -> &[Link] {
        let Some(links) = &self.links else { return &[] };
        let later = &links.0[links.0.partition_point(|link| link.range.end <= range.start)..];
        &later[..later.partition_point(|link| link.range.start < range.end)]
    }

    pub fn newline(&mut self) -> &mut Text {
        self.plain.push('\n');
        self
    }

    /// Ends the last line, if it is not ended yet.
    pub fn end_line(&mut self) -> &mut Text {
        if !self.plain.is_empty() && !self.plain.ends_with('\n') {
            self.newline();
        }
        self
    }

    pub fn line(&mut self, text: &str) -> &mut Text {
        self.push(text).newline()
    }

    pub fn styled_line(&mut self, style: Style, text: &str) -> &mut Text {
        self.push_styled(style, text).newline()
    }

    /// The stretches of one style that make up `range`.
    pub fn runs(&self, range: Range<usize>) -> Runs<'_> {
        let (past, changes) =
            self.changes.split_at(self.changes.partition_point(|&(start, _)| start <= range.start));
        Runs {
            plain: &self.plain,
            style: past.last().map_or(Style::PLAIN, |&(_, style)| style),
            changes,
            range,
        }
    }

    #[inline]
    fn switch_to(&mut self, style: Style) {
        self.switch_at(self.plain.len(), style);
    }

    #[inline]
    fn switch_at(&mut self, start: usize, style: Style) {
        if self.changes.last().map_or(Style::PLAIN, |&(_, last)| last) != style {
            self.changes.push((start, style));
        }
    }
}

pub struct Runs<'a> {
    plain: &'a str,
    style: Style,
    /// Those not yet passed.
    changes: &'a [(usize, Style)],
    range: Range<usize>,
}

impl Runs<'_> {
    /// Goes on to a later part of the same text, with no new search.
    pub fn over(&mut self, range: Range<usize>) -> &mut Self {
        self.range = range;
        self
    }
}

impl<'a> Iterator for Runs<'a> {
    type Item = (Style, &'a str);

    #[inline]
    fn next(&mut self) -> Option<(Style, &'a str)> {
        let Range { start: at, mut end } = self.range;
        if at >= end {
            return None;
        }
        while let [(start, style), later @ ..] = self.changes {
            if *start > at {
                end = end.min(*start);
                break;
            }
            self.style = *style;
            self.changes = later;
        }
        self.range.start = end;
        Some((self.style, &self.plain[at..end]))
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Text {
        Text::styled(Style::PLAIN, text)
    }
}

impl From<String> for Text {
    fn from(text: String) -> Text {
        Text::from(text.as_str())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_are_dropped() {
        let text = Text::from("a\x1b[31mb\u{9b}c\u{202e}d\r\ne\tf");
        assert_eq!(text.as_str(), "a[31mbcd\ne f");
    }

    #[test]
    fn runs_are_cut_to_the_range() {
        let mut text = Text::from("one ");
        text.push_styled(Style::BOLD, "two").push(" three");
        let runs: Vec<_> = text.runs(2..9).collect();
        assert_eq!(runs, [(Style::PLAIN, "e "), (Style::BOLD, "two"), (Style::PLAIN, " t")]);
    }
}
