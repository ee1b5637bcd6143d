//! The tokens that all the old formats share.

use crate::Place;
use crate::import::Refusal;

pub(super) type Read<T> = Result<T, Refusal>;

const MAX_STRING_BYTES: usize = 64 << 10;
/// Larger numbers are held to this, so that no later sum can overflow.
const MAX_NUMBER: i64 = 1 << 40;

#[derive(Clone)]
pub(super) struct Cursor<'a> {
    rest: &'a str,
    place: Place,
    /// As in tbaMUD, a string ends only at a `~` that ends a line.
    pub tildes_end_lines: bool,
}

/// `#3001`, `#ROOMS` or an end mark, but not a line of a drawing.
pub(super) fn is_heading(line: &str) -> bool {
    let Some(name) = line.strip_prefix('#') else { return matches!(line, "$" | "$~") };
    let name = name.split_whitespace().next().unwrap_or_default().trim_end_matches('~');
    !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '$' || c == '_')
}

/// `2|64` is a sum, and `''` is nothing.
pub(super) fn number_in(word: &str) -> Option<i64> {
    word.split('|').filter(|part| !part.is_empty()).try_fold(0, |sum: i64, part| {
        let part = part.parse::<f64>().ok().filter(|number| number.is_finite())? as i64;
        Some(sum.saturating_add(part).clamp(-MAX_NUMBER, MAX_NUMBER))
    })
}

impl<'a> Cursor<'a> {
    pub fn new(file: &str, text: &'a str) -> Cursor<'a> {
        Cursor { rest: text, place: Place::new(file, 1), tildes_end_lines: false }
    }

    /// Of the next token.
    pub fn place(&mut self) -> Place {
        self.skip_space();
        self.place.clone()
    }

    pub fn fault(&self, reason: impl Into<String>) -> Refusal {
        Refusal { place: self.place.clone(), reason: reason.into() }
    }

    pub fn unexpected(&self, found: &str, wanted: &str) -> Refusal {
        let found: String = found.chars().take(40).collect();
        self.fault(format!("`{found}` stands where {wanted} should"))
    }

    fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(bytes);
        self.rest = rest;
        self.place.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        taken
    }

    fn skip_space(&mut self) {
        self.take(self.rest.len() - self.rest.trim_start().len());
    }

    /// The next character that is not space.
    pub fn peek(&mut self) -> Option<char> {
        self.skip_space();
        self.rest.chars().next()
    }

    /// From the next token to the end of its line.
    pub fn peek_line(&mut self) -> &'a str {
        self.skip_space();
        self.this_line()
    }

    /// What is left of this line, or the start of a very long one.
    pub fn this_line(&self) -> &'a str {
        let near = &self.rest[..self.rest.floor_char_boundary(1024)];
        near.split('\n').next().unwrap_or_default().trim()
    }

    pub fn rest_of_line(&mut self) -> &'a str {
        self.take(self.rest.find('\n').map_or(self.rest.len(), |end| end + 1)).trim()
    }

    pub fn skip_comments(&mut self) {
        while self.peek() == Some('*') {
            self.rest_of_line();
        }
    }

    pub fn line(&mut self) -> &'a str {
        self.skip_comments();
        self.rest_of_line()
    }

    /// Passes whole lines up to one that fits, and returns them.
    pub fn skip_until(&mut self, fits: impl Fn(&str) -> bool) -> &'a str {
        let passed = self.rest.split_inclusive('\n').take_while(|line| !fits(line.trim()));
        self.take(passed.map(str::len).sum())
    }

    pub fn letter(&mut self) -> Option<char> {
        let letter = self.peek()?;
        self.take(letter.len_utf8());
        Some(letter)
    }

    pub fn pass_heading(&mut self, digits: &str) {
        self.letter();
        self.skip_space();
        self.take(if self.rest.starts_with(digits) { digits.len() } else { 0 });
    }

    /// Up to a `~`. The indentation of its first line is kept.
    pub fn string(&mut self) -> Read<String> {
        let after_blanks = self.rest.trim_start_matches([' ', '\t']);
        if after_blanks.starts_with('\n') {
            self.take(self.rest.len() - after_blanks.len() + 1);
        }
        let near = &self.rest[..self.rest.floor_char_boundary(MAX_STRING_BYTES)];
        let ends = |&at: &usize| {
            let next = near[at + 1..].trim_start_matches([' ', '\t']).chars().next();
            !self.tildes_end_lines || next.is_none_or(|next| next == '\n')
        };
        let end = near.match_indices('~').map(|(at, _)| at).find(ends).ok_or_else(|| {
            self.fault(format!("no `~` ends this text within {} KiB", MAX_STRING_BYTES >> 10))
        })?;
        let text = self.take(end + 1);
        Ok(text[..end].trim_end().trim_start_matches('\n').to_owned())
    }

    /// Up to a space, or in quotes.
    pub fn word(&mut self) -> Read<&'a str> {
        match self.peek() {
            None => Err(self.fault("the file ends in the middle of it")),
            Some('#') => Err(self.fault("the next record starts in the middle of it")),
            Some(quote @ ('\'' | '"')) => {
                let length =
                    self.this_line()[1..].find(quote).ok_or_else(|| self.fault("a quote is not closed"))?;
                Ok(&self.take(length + 2)[1..=length])
            }
            Some(_) => Ok(self.take(self.rest.find(char::is_whitespace).unwrap_or(self.rest.len()))),
        }
    }

    pub fn words<const N: usize>(&mut self) -> Read<[&'a str; N]> {
        let mut words = [""; N];
        for word in &mut words {
            *word = self.word()?;
        }
        Ok(words)
    }

    pub fn number(&mut self) -> Read<i64> {
        let word = self.word()?;
        number_in(word).ok_or_else(|| self.unexpected(word, "a number"))
    }

    /// The numbers that come next on this line.
    pub fn numbers_on_line(&mut self) -> Vec<i64> {
        self.rest_of_line().split_whitespace().map_while(number_in).collect()
    }

    /// The average roll of `2d6+3`, which may have spaces in it, lack a part, or be a plain number.
    pub fn dice(&mut self) -> Read<f64> {
        let mut text = self.word()?.to_lowercase();
        let goes_on = |text: &str, next: Option<&str>| {
            text.ends_with(['d', '+']) || next.is_some_and(|next| next == "d" || next.starts_with('+'))
        };
        while text.len() < 64 && goes_on(&text, self.this_line().split_whitespace().next()) {
            text.push_str(self.word()?);
        }
        let (count, rest) = text.split_once('d').unwrap_or(("0", &text));
        let sign = rest.char_indices().skip(1).find(|(_, c)| matches!(c, '+' | '-'));
        let (sides, bonus) = match sign {
            Some((at, _)) => rest.split_at(at),
            None if text.contains('d') => (rest, ""),
            None => ("", rest),
        };
        let count = if count.is_empty() { "1" } else { count };
        match [count, sides, bonus.trim_start_matches('+')].map(number_in) {
            [Some(count), Some(sides), Some(bonus)] => {
                Ok(count as f64 * (sides + sides.signum()) as f64 / 2.0 + bonus as f64)
            }
            _ => Err(self.unexpected(&text, "dice such as 2d6+3")),
        }
    }
}
