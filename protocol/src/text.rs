//! Styled text. It cannot hold a control character, so nothing pushed into it can drive a terminal.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::render::Rendered;
use crate::style::Style;

/// Lines of text with styled stretches.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(from = "Body")]
pub struct Text(Holding);

#[derive(Clone, Debug)]
enum Holding {
    Own(Body),
    Shared(Arc<Shared>),
}

#[derive(Debug)]
struct Shared {
    body: Body,
    rendered: OnceLock<Rendered>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
struct Body {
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
        Body { plain: String::with_capacity(bytes), changes: Vec::with_capacity(bytes / 32), links: None }
            .into()
    }

    pub fn styled(style: Style, text: &str) -> Text {
        let mut made = Text::new();
        made.push_styled(style, text);
        made
    }

    /// For a text that will be sent again and again. Until a copy is changed, it costs nothing and is rendered once.
    pub fn into_shared(self) -> Text {
        match self.0 {
            Holding::Own(body) => Text(Holding::Shared(Arc::new(Shared { body, rendered: OnceLock::new() }))),
            Holding::Shared(_) => self,
        }
    }

    /// Where a shared text keeps its bytes.
    pub(crate) fn rendered(&self) -> Option<&OnceLock<Rendered>> {
        if let Holding::Shared(shared) = &self.0 { Some(&shared.rendered) } else { None }
    }

    #[inline]
    fn body(&self) -> &Body {
        match &self.0 {
            Holding::Own(body) => body,
            Holding::Shared(shared) => &shared.body,
        }
    }

    #[inline]
    fn body_mut(&mut self) -> &mut Body {
        match self.0 {
            Holding::Own(ref mut body) => body,
            Holding::Shared(_) => self.stop_sharing(),
        }
    }

    #[cold]
    fn stop_sharing(&mut self) -> &mut Body {
        *self = self.body().clone().into();
        self.body_mut()
    }

    #[inline]
    pub fn as_str(&self) -> &str {
        &self.body().plain
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.as_str().is_empty()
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
        let body = self.body_mut();
        body.switch_to(style);
        // With no early exit or branch, this compiles to vector instructions.
        let is_plain = |byte: u8| (byte.wrapping_sub(b' ') <= b'~' - b' ') | (byte == b'\n');
        if text.bytes().fold(true, |plain, byte| plain & is_plain(byte)) {
            body.plain.push_str(text);
        } else {
            body.push_filtered(text);
        }
        self
    }

    pub fn append(&mut self, other: &Text) -> &mut Text {
        let Body { plain, changes, links } = other.body();
        let body = self.body_mut();
        body.plain.reserve(plain.len() + 1);
        if links.is_some() {
            return self.append_range(other, 0..plain.len());
        }
        // The changes of style are copied and then the words, which is quicker than run by run.
        if !plain.is_empty() && changes.first().is_none_or(|&(start, _)| start > 0) {
            body.switch_to(Style::PLAIN);
        }
        for &(start, style) in changes.iter().filter(|&&(start, _)| start < plain.len()) {
            body.switch_at(body.plain.len() + start, style);
        }
        body.plain.push_str(plain);
        self
    }

    pub fn append_range(&mut self, other: &Text, range: Range<usize>) -> &mut Text {
        let length = self.as_str().len();
        for link in other.links(range.clone()) {
            let moved = |at: usize| at.clamp(range.start, range.end) - range.start + length;
            self.link(moved(link.range.start)..moved(link.range.end), &link.command);
        }
        let body = self.body_mut();
        for (style, run) in other.runs(range) {
            body.switch_to(style);
            body.plain.push_str(run);
        }
        self
    }

    /// Goes back to a length that it once had.
    pub fn truncate(&mut self, length: usize) {
        let body = self.body_mut();
        body.plain.truncate(length);
        body.changes.retain(|&(start, _)| start < length);
        if let Some(links) = &mut body.links {
            links.0.retain(|link| link.range.end <= length);
        }
    }

    /// Makes a link, if the command is plain and the range comes after all other links.
    pub fn link(&mut self, range: Range<usize>, command: &str) {
        let links = &mut self.body_mut().links.get_or_insert_default().0;
        if is_plain_command(command) && links.last().is_none_or(|last| last.range.end <= range.start) {
            links.push(Link { range, command: command.to_owned() });
        }
    }

    /// Those that have any part in `range`.
    pub fn links(&self, range: Range<usize>) -> &[Link] {
        let Some(links) = &self.body().links else { return &[] };
        let later = &links.0[links.0.partition_point(|link| link.range.end <= range.start)..];
        &later[..later.partition_point(|link| link.range.start < range.end)]
    }

    pub fn newline(&mut self) -> &mut Text {
        self.body_mut().plain.push('\n');
        self
    }

    /// Ends the last line, if it is not ended yet.
    pub fn end_line(&mut self) -> &mut Text {
        if !self.is_empty() && !self.as_str().ends_with('\n') {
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
        let Body { plain, changes, .. } = self.body();
        let (past, changes) = changes.split_at(changes.partition_point(|&(start, _)| start <= range.start));
        Runs { plain, style: past.last().map_or(Style::PLAIN, |&(_, style)| style), changes, range }
    }
}

impl Body {
    fn push_filtered(&mut self, text: &str) {
        let tabs_as_spaces = text.chars().map(|c| if c == '\t' { ' ' } else { c });
        self.plain.extend(tabs_as_spaces.filter(|&c| c == '\n' || !is_unsafe(c)));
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

impl Default for Text {
    #[inline]
    fn default() -> Text {
        Body::default().into()
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        self.body() == other.body()
    }
}

impl Eq for Text {}

impl serde::Serialize for Text {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.body().serialize(serializer)
    }
}

impl From<Body> for Text {
    #[inline]
    fn from(body: Body) -> Text {
        Text(Holding::Own(body))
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

impl From<Text> for Cow<'_, Text> {
    fn from(text: Text) -> Self {
        Cow::Owned(text)
    }
}

impl<'a> From<&'a Text> for Cow<'a, Text> {
    fn from(text: &'a Text) -> Self {
        Cow::Borrowed(text)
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
