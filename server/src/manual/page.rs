//! One Markdown page as HTML, with an anchor on each heading and on each row of a generated table.

use std::collections::BTreeSet;

use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

use crate::net::web::escaped;

/// A generated part begins with this comment, whose last word names it.
pub const OPENING: &str = "<!-- generated: ";
pub const CLOSING: &str = "<!-- end -->";

#[derive(Default)]
pub struct Page {
    pub title: String,
    pub html: String,
    /// The main headings, with their anchors.
    pub sections: Vec<(String, String)>,
    pub anchors: BTreeSet<String>,
    pub links: Vec<Link>,
    pub passages: Vec<Passage>,
}

pub struct Link {
    /// The heading that it stands under.
    pub heading: String,
    pub text: String,
    pub target: String,
}

/// A paragraph, an entry of a list, a row of a table or an example. A search finds these.
#[derive(Clone, Default)]
pub struct Passage {
    pub heading: String,
    pub anchor: String,
    pub text: String,
    /// The fields, calls or commands that a row is about.
    pub names: Vec<String>,
    pub is_example: bool,
}

/// The anchor that a forge gives a heading.
pub fn slug(heading: &str) -> String {
    let kept = heading.chars().filter(|&letter| letter.is_alphanumeric() || " -_".contains(letter));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

/// What stands inside the tag that the events begin with.
fn text_until(events: &[Event], end: TagEnd) -> String {
    let inside = events.iter().take_while(|&event| *event != Event::End(end));
    let words = inside.map(|event| match event {
        Event::Text(text) | Event::Code(text) => text,
        Event::SoftBreak => " ",
        _ => "",
    });
    words.collect()
}

#[derive(Default)]
struct Reader<'a> {
    page: Page,
    shown: Vec<Event<'a>>,
    passage: Passage,
    /// The anchor of the last heading.
    section: String,
    /// The name of the generated part that is being read.
    part: Option<String>,
    is_in_first_cell: bool,
}

impl Page {
    pub fn of(markdown: &str) -> Page {
        let events: Vec<_> = Parser::new_ext(markdown, Options::ENABLE_TABLES).collect();
        let mut reader = Reader::default();
        for (place, event) in events.iter().enumerate() {
            reader.read(event, &events[place..]);
        }
        pulldown_cmark::html::push_html(&mut reader.page.html, reader.shown.into_iter());
        reader.page
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, event: &Event<'a>, onwards: &[Event]) {
        match event {
            Event::Html(comment) | Event::InlineHtml(comment) => return self.note_comment(comment),
            &Event::Start(Tag::Heading { level, .. }) => {
                return self.begin_section(level, text_until(onwards, TagEnd::Heading(level)));
            }
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let heading = self.passage.heading.clone();
                let text = text_until(onwards, TagEnd::Link);
                self.page.links.push(Link { heading, text, target: dest_url.to_string() });
            }
            Event::Start(Tag::TableRow) => self.is_in_first_cell = true,
            Event::Start(Tag::CodeBlock(_)) => self.passage.is_example = true,
            Event::End(TagEnd::TableCell) => {
                self.passage.text.push_str(if self.is_in_first_cell { ": " } else { " " });
                self.is_in_first_cell = false;
            }
            Event::End(TagEnd::TableHead) => self.passage.text.clear(),
            Event::End(
                TagEnd::Paragraph | TagEnd::Item | TagEnd::TableRow | TagEnd::CodeBlock | TagEnd::Heading(_),
            ) => self.end_passage(),
            Event::Code(code) if self.is_in_first_cell => self.name_row(code),
            Event::Text(text) | Event::Code(text) => self.passage.text.push_str(text),
            Event::SoftBreak => self.passage.text.push(' '),
            _ => {}
        }
        self.shown.push(event.clone());
    }

    fn note_comment(&mut self, comment: &str) {
        if let Some(part) = comment.strip_prefix(OPENING) {
            self.part = part.split_whitespace().rfind(|&word| word != "-->").map(str::to_owned);
        } else if comment.starts_with(CLOSING) {
            self.part = None;
        }
    }

    fn begin_section(&mut self, level: HeadingLevel, heading: String) {
        self.section = slug(&heading);
        match level {
            HeadingLevel::H1 => self.page.title.clone_from(&heading),
            HeadingLevel::H2 => self.page.sections.push((heading.clone(), self.section.clone())),
            _ => {}
        }
        self.passage = Passage { heading, anchor: self.section.clone(), ..Passage::default() };
        let id = self.page.anchors.insert(self.section.clone()).then(|| self.section.clone().into());
        self.shown.push(Event::Start(Tag::Heading { level, id, classes: Vec::new(), attrs: Vec::new() }));
    }

    /// The row for the field `name` in the part `rooms` gets the anchor `rooms.name`.
    fn name_row(&mut self, code: &str) {
        self.passage.text.push_str(code);
        let name = code.split(['(', ' ']).next().unwrap_or(code).trim_start_matches([':', '@']);
        self.passage.names.push(name.to_lowercase());
        let Some(anchor) = self.part.as_ref().map(|part| format!("{part}.{name}")) else { return };
        if self.page.anchors.insert(anchor.clone()) {
            self.shown.push(Event::InlineHtml(format!("<span id=\"{}\"></span>", escaped(&anchor)).into()));
            self.passage.anchor = anchor;
        }
    }

    fn end_passage(&mut self) {
        let heading = self.passage.heading.clone();
        let next = Passage { heading, anchor: self.section.clone(), ..Passage::default() };
        let ended = std::mem::replace(&mut self.passage, next);
        if !ended.text.is_empty() {
            self.page.passages.push(ended);
        }
    }
}
