//! The markup that packs write: `{red}…{/}` for style, `` `look` `` for something to type,
//! `{name}` for a field, and `{{` or a doubled backquote for the character itself.
//!
//! A template is parsed before any field is filled, so a field's value is never read as markup.

use crate::{Style, Text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    Words(Style, String),
    Field(Style, String),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Template {
    parts: Vec<Part>,
    /// Its names and plurals follow the server's language, and not English.
    pub is_translated: bool,
}

/// Translation adds this to a text, to set [`Template::is_translated`].
pub const TRANSLATED: &str = "{translated}";

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MarkupError {
    #[error("a `{{` is never closed; write `{{{{` for the character itself")]
    OpenBrace,
    #[error("a backquote is never closed; write two for the character itself")]
    OpenQuote,
}

impl Template {
    pub fn parse(source: &str) -> Result<Template, MarkupError> {
        let mut template = Template::default();
        let mut style = Style::PLAIN;
        let mut quoting = false;
        let mut rest = source;
        while let Some(at) = rest.find(['{', '`']) {
            let current = if quoting { Style::COMMAND } else { style };
            template.add_words(current, &rest[..at]);
            let (mark, after) = rest[at..].split_at(1);
            if let Some(after) = after.strip_prefix(mark) {
                template.add_words(current, mark);
                rest = after;
            } else if mark == "`" {
                // The quotes stay, because nothing may be told by colour alone.
                template.add_words(style, "'");
                quoting = !quoting;
                rest = after;
            } else {
                let (tag, after) = after.split_once('}').ok_or(MarkupError::OpenBrace)?;
                match Style::named(tag) {
                    Some(named) => style = named,
                    None if tag == "/" => style = Style::PLAIN,
                    None if rest[at..].starts_with(TRANSLATED) => template.is_translated = true,
                    None => template.parts.push(Part::Field(current, tag.to_owned())),
                }
                rest = after;
            }
        }
        if quoting {
            return Err(MarkupError::OpenQuote);
        }
        template.add_words(style, rest);
        // With no words of its own, it suits any language.
        template.is_translated |= template.parts.iter().all(|part| match part {
            Part::Words(_, words) => !words.contains(char::is_alphabetic),
            Part::Field(_, field) => !field.contains(['|', '\'']),
        });
        Ok(template)
    }

    /// A template that shows `words` exactly.
    pub fn literal(words: &str) -> Template {
        Template { parts: vec![Part::Words(Style::PLAIN, words.to_owned())], is_translated: false }
    }

    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    pub fn fields(&self) -> impl Iterator<Item = &str> {
        self.parts.iter().filter_map(|part| match part {
            Part::Field(_, name) => Some(name.as_str()),
            Part::Words(..) => None,
        })
    }

    /// Whether any field is about this role, as `{Target}` and `{target's}` are about the target.
    pub fn names(&self, role: &str) -> bool {
        self.fields()
            .any(|field| field.split([' ', ':', '.', '\'']).any(|word| word.eq_ignore_ascii_case(role)))
    }

    /// Replaces the first word of each thing to type, where `new_word` has another for it.
    pub fn rename_commands<'a>(&mut self, new_word: impl Fn(&str) -> Option<&'a str>) {
        let mut is_at_opening = false;
        for part in &mut self.parts {
            let Part::Words(style, words) = part else {
                is_at_opening = false;
                continue;
            };
            let end = words.find(' ').unwrap_or(words.len());
            if is_at_opening
                && *style == Style::COMMAND
                && let Some(new) = new_word(&words[..end])
            {
                words.replace_range(..end, new);
            }
            is_at_opening = *style != Style::COMMAND;
        }
    }

    /// Writes the template to `out`. Unstyled parts take `base`, and `fill` writes each field.
    pub fn write(&self, out: &mut Text, base: Style, mut fill: impl FnMut(&mut Text, Style, &str)) {
        let or_base = |style: Style| if style == Style::PLAIN { base } else { style };
        for part in &self.parts {
            match part {
                Part::Words(style, words) => _ = out.push_styled(or_base(*style), words),
                Part::Field(style, name) => fill(out, or_base(*style), name),
            }
        }
    }

    /// The text with its fields left as written.
    pub fn to_text(&self) -> Text {
        let mut text = Text::new();
        self.write(&mut text, Style::PLAIN, |out, style, name| {
            out.push_styled(style, &format!("{{{name}}}"));
        });
        text
    }

    fn add_words(&mut self, style: Style, words: &str) {
        match self.parts.last_mut() {
            _ if words.is_empty() => {}
            Some(Part::Words(last, joined)) if *last == style => joined.push_str(words),
            _ => self.parts.push(Part::Words(style, words.to_owned())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_field_value_is_not_markup() {
        let mut text = Text::new();
        let template = Template::parse("{red}a{/} {said} {{x} `look`").unwrap();
        template.write(&mut text, Style::PLAIN, |out, style, _| _ = out.push_styled(style, "{blue}`b"));
        assert_eq!(text.as_str(), "a {blue}`b {x} 'look'");
        let styles: Vec<_> = text.runs(0..text.as_str().len()).map(|(style, _)| style).collect();
        assert_eq!(styles, [Style::DANGER, Style::PLAIN, Style::COMMAND, Style::PLAIN]);
    }

    #[test]
    fn unclosed_marks_are_errors() {
        assert_eq!(Template::parse("a {red"), Err(MarkupError::OpenBrace));
        assert_eq!(Template::parse("a `look"), Err(MarkupError::OpenQuote));
    }
}
