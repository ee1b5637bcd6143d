//! Conditions and sums. tbaMUD splits a text at the first place where its loosest operator stands, so `9 - 3 - 1` is 7.

use super::Translator;
use super::variables::{bracketed, token_length};
use crate::import::scripts::output::{MAX_DEPTH, MAX_LINE_BYTES, Why};

/// From the loosest to the tightest, with the library's function for each.
const OPERATORS: [(&str, &str); 14] = [
    ("||", "or"),
    ("&&", "and"),
    ("==", "equal"),
    ("!=", "unequal"),
    ("<=", "at_most"),
    (">=", "at_least"),
    ("<", "less"),
    (">", "greater"),
    ("/=", "contains"),
    ("-", "subtract"),
    ("+", "add"),
    ("/", "divide"),
    ("*", "multiply"),
    ("!", "not"),
];

enum Expression {
    Text(String),
    Truth(String),
    /// An `or` or an `and`, which needs brackets inside anything tighter.
    Joined(&'static str, String),
}

impl Expression {
    fn text(self) -> String {
        match self {
            Expression::Text(code) => code,
            Expression::Truth(code) | Expression::Joined(_, code) => format!("dg.digit({code})"),
        }
    }

    fn truth(self, inside: &str) -> String {
        match self {
            Expression::Text(code) => format!("dg.holds({code})"),
            Expression::Joined(own, code) if own != inside && !inside.is_empty() => format!("({code})"),
            Expression::Truth(code) | Expression::Joined(_, code) => code,
        }
    }
}

fn split(text: &str) -> Option<(&str, &'static str, &str)> {
    let (mut starts, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        starts.push(text.len() - rest.len());
        rest = match (rest.strip_prefix('('), rest.strip_prefix('"')) {
            (Some(inner), _) => bracketed(inner).1,
            (_, Some(inner)) => inner.split_once('"').map_or("", |(_, after)| after),
            _ => &rest[token_length(rest)..],
        };
    }
    OPERATORS.iter().find_map(|&(sign, name)| {
        starts.iter().find_map(|&at| Some((&text[..at], name, text[at..].strip_prefix(sign)?)))
    })
}

impl Translator<'_> {
    fn expression(&mut self, text: &str, depth: usize) -> Result<Expression, Why> {
        if depth > MAX_DEPTH || text.len() > MAX_LINE_BYTES {
            return Err("its expression is too long or too deep".into());
        }
        let text = text.trim();
        let Some((left, name, right)) = split(text) else {
            return match text.strip_prefix('(') {
                Some(inner) => self.expression(bracketed(inner).0, depth + 1),
                None => self.text(text).map(Expression::Text),
            };
        };
        let (left, right) = (self.expression(left, depth + 1)?, self.expression(right, depth + 1)?);
        Ok(match name {
            "or" | "and" => {
                Expression::Joined(name, format!("{} {name} {}", left.truth(name), right.truth(name)))
            }
            "not" => Expression::Truth(format!("not {}", right.truth(name))),
            "add" | "subtract" | "multiply" | "divide" => {
                Expression::Text(format!("dg.{name}({}, {})", left.text(), right.text()))
            }
            _ => Expression::Truth(format!("dg.{name}({}, {})", left.text(), right.text())),
        })
    }

    pub(super) fn value(&mut self, text: &str) -> Result<String, Why> {
        self.expression(text, 0).map(Expression::text)
    }

    pub(super) fn value_or_nothing(&mut self, text: &str) -> String {
        self.value(text).unwrap_or_else(|why| {
            self.out.untranslated(text, &why);
            "\"\"".into()
        })
    }

    /// One that cannot be translated never holds.
    pub(super) fn test(&mut self, text: &str) -> String {
        self.expression(text, 0).map(|it| it.truth("")).unwrap_or_else(|why| {
            self.out.untranslated(text, &why);
            "false".into()
        })
    }
}
