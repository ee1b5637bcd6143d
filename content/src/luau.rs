//! A script as a list of tokens, in which the calls and their literal arguments can be found.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// A keyword too.
    Name(&'a str),
    /// What stands between quotes.
    Text(&'a str),
    Symbol(&'a str),
    /// A number, or text that has to be worked out.
    Other,
}

pub struct Tokens<'a> {
    pub all: Vec<Token<'a>>,
    lines: Vec<usize>,
    /// Where each lies in the source.
    pub(crate) spans: Vec<Range<usize>>,
    /// For each token, the one after it or after all that it brackets.
    ends: Vec<usize>,
}

pub struct Call<'a> {
    /// The name before the `.`, if it is so called.
    pub table: Option<&'a str>,
    pub is_method: bool,
    pub name: &'a str,
    /// The token of its name.
    pub at: usize,
    pub arguments: Vec<Range<usize>>,
}

/// The length of `[[…]]` or `[=[…]=]` at the start of `text`, and what is inside.
fn long_brackets(text: &str) -> Option<(usize, &str)> {
    let level = text.strip_prefix('[')?.bytes().take_while(|&byte| byte == b'=').count();
    let inside = text[1 + level..].strip_prefix('[')?;
    let end = inside.find(&format!("]{}]", "=".repeat(level)));
    Some((end.map_or(text.len(), |end| end + 2 * level + 4), &inside[..end.unwrap_or(inside.len())]))
}

/// The length of quoted text, from its opening mark up to and with the first of `stops` that is not escaped.
fn quoted(text: &str, stops: &[char]) -> usize {
    let mut letters = text.char_indices().skip(1);
    while let Some((at, letter)) = letters.next() {
        if letter == '\\' {
            letters.next();
        } else if stops.contains(&letter) {
            return at + 1;
        }
    }
    text.len()
}

/// The next token, or none for space and comments, and its length. `braces` says which open ones are in backticks.
fn next_token<'a>(rest: &'a str, first: char, braces: &mut Vec<bool>) -> (Option<Token<'a>>, usize) {
    let is_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let word = || rest.find(|letter| !is_word(letter)).unwrap_or(rest.len());
    if let Some(comment) = rest.strip_prefix("--") {
        let line = || comment.find('\n').unwrap_or(comment.len());
        return (None, 2 + long_brackets(comment).map_or_else(line, |(length, _)| length));
    }
    if let Some((length, inside)) = long_brackets(rest) {
        return (Some(Token::Text(inside)), length);
    }
    if first == '`' || (first == '}' && braces.pop() == Some(true)) {
        let length = quoted(rest, &['`', '{']);
        braces.extend(rest[..length].ends_with('{').then_some(true));
        return (Some(Token::Other), length);
    }
    match first {
        '"' | '\'' => {
            let length = quoted(rest, &[first, '\n']);
            (Some(rest.get(1..length - 1).map_or(Token::Other, Token::Text)), length)
        }
        _ if first.is_whitespace() => (None, first.len_utf8()),
        _ if first.is_ascii_digit() => (Some(Token::Other), word()),
        _ if is_word(first) => (Some(Token::Name(&rest[..word()])), word()),
        _ => {
            braces.extend((first == '{').then_some(false));
            let length = if ["..", "::", "==", "~="].iter().any(|pair| rest.starts_with(pair)) {
                2
            } else {
                first.len_utf8()
            };
            (Some(Token::Symbol(&rest[..length])), length)
        }
    }
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Tokens<'a> {
        let mut tokens = Tokens { all: Vec::new(), lines: Vec::new(), spans: Vec::new(), ends: Vec::new() };
        let mut braces = Vec::new();
        let mut open = Vec::new();
        let mut line = 1;
        let mut at = 0;
        while let Some(first) = source[at..].chars().next() {
            let (token, length) = next_token(&source[at..], first, &mut braces);
            if let Some(token) = token {
                let number = tokens.all.len();
                tokens.all.push(token);
                tokens.lines.push(line);
                tokens.spans.push(at..at + length);
                tokens.ends.push(number + 1);
                match token {
                    Token::Symbol("(" | "{" | "[") => open.push(number),
                    Token::Symbol(")" | "}" | "]") if let Some(opening) = open.pop() => {
                        tokens.ends[opening] = number + 1
                    }
                    _ => {}
                }
            }
            line += source[at..at + length].matches('\n').count();
            at += length;
        }
        tokens
    }

    /// There is nothing before the first token, which a wrapping subtraction asks for.
    pub fn get(&self, at: usize) -> Option<Token<'a>> {
        self.all.get(at).copied()
    }

    pub fn line(&self, at: usize) -> usize {
        self.lines[at]
    }

    /// Whether the name is a field or a method of something, and so not a variable.
    pub fn is_member(&self, at: usize) -> bool {
        matches!(self.get(at.wrapping_sub(1)), Some(Token::Symbol("." | ":")))
    }

    pub fn texts(&self) -> impl Iterator<Item = &'a str> {
        self.all.iter().filter_map(|token| if let Token::Text(text) = token { Some(*text) } else { None })
    }

    /// The text, if that is all there is.
    pub fn literal(&self, range: &Range<usize>) -> Option<&'a str> {
        if let [Token::Text(text)] = self.all[range.clone()] { Some(text) } else { None }
    }

    /// The text that is compared with what ends before `at`, as in `… == "text"`.
    pub fn compared_at(&self, at: usize) -> Option<&'a str> {
        match self.all.get(at..)? {
            [Token::Symbol("==" | "~="), Token::Text(_), Token::Symbol(".."), ..] => None,
            [Token::Symbol("==" | "~="), Token::Text(text), ..] => Some(text),
            _ => None,
        }
    }

    /// What stands between the commas inside a bracket.
    fn parts(&self, opening: usize) -> Vec<Range<usize>> {
        let end = self.ends[opening] - 1;
        let mut parts = Vec::new();
        let mut start = opening + 1;
        let mut at = start;
        while at < end {
            if matches!(self.all[at], Token::Symbol("," | ";")) {
                parts.push(start..at);
                start = at + 1;
            }
            at = self.ends[at];
        }
        parts.extend((start < end).then_some(start..end));
        parts
    }

    /// The entries, if all that there is is one table in braces.
    pub fn table(&self, range: &Range<usize>) -> Vec<Range<usize>> {
        let is_table =
            self.get(range.start) == Some(Token::Symbol("{")) && self.ends[range.start] == range.end;
        if is_table { self.parts(range.start) } else { Vec::new() }
    }

    /// The key and the value of `key = value`.
    pub fn field(&self, entry: &Range<usize>) -> Option<(&'a str, Range<usize>)> {
        let [Token::Name(key), Token::Symbol("="), ..] = self.all[entry.clone()] else { return None };
        Some((key, entry.start + 2..entry.end))
    }

    pub fn calls(&self) -> Vec<Call<'a>> {
        let call_at = |at: usize| {
            let Token::Name(name) = self.all[at] else { return None };
            let arguments = match self.get(at + 1)? {
                Token::Symbol("(") => self.parts(at + 1),
                Token::Symbol("{") | Token::Text(_) => std::iter::once(at + 1..self.ends[at + 1]).collect(),
                _ => return None,
            };
            let [before, mark] = [2, 1].map(|back| self.get(at.wrapping_sub(back)));
            let table = match (before, mark) {
                (Some(Token::Name(table)), Some(Token::Symbol("."))) if !self.is_member(at - 2) => {
                    Some(table)
                }
                (_, Some(Token::Symbol("."))) => Some(""),
                _ => None,
            };
            Some(Call { table, is_method: mark == Some(Token::Symbol(":")), name, at, arguments })
        };
        (0..self.all.len()).filter_map(call_at).collect()
    }
}
