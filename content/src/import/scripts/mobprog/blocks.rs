//! `if`, `or`, `and`, `else` and `endif`. All three games let an `if` run unclosed to the end.

use super::Translator;
use crate::import::model::Dialect;
use crate::import::scripts::output::{Line, MAX_BRANCHES, MAX_DEPTH, MAX_LINE_BYTES, first_word};

fn keyword(line: &Line) -> String {
    first_word(&line.text).0.to_lowercase()
}

impl Translator<'_> {
    pub(super) fn script(&mut self, mut lines: &[Line]) {
        // For each `if` that is open, whether it has had its `else`.
        let mut open = Vec::new();
        while let Some((line, mut rest)) = lines.split_first() {
            let text = &line.text;
            self.out.turn_to(line);
            let ends_block = rest.first().is_none_or(|next| match keyword(next).as_str() {
                "endif" => !open.is_empty(),
                "else" => open.last() == Some(&false),
                _ => false,
            });
            match (keyword(line).as_str(), open.last().copied()) {
                _ if text.starts_with('*') => self.out.comment(text[1..].trim()),
                _ if text.len() > MAX_LINE_BYTES => rest = self.give_up(lines, "a line is too long"),
                ("if", _) if open.len() >= MAX_DEPTH => rest = self.give_up(lines, "its blocks are too deep"),
                ("if", _) => {
                    let joins = |next: &&Line| {
                        let word = keyword(next);
                        word == "or" || (word == "and" && self.dialect == Dialect::Rom)
                    };
                    let count = 1 + rest.iter().take(MAX_BRANCHES).take_while(joins).count();
                    self.condition(&lines[..count]);
                    rest = &lines[count..];
                    open.push(false);
                    self.out.depth += 1;
                }
                ("else", Some(false)) => {
                    open.pop();
                    open.push(true);
                    self.out.depth -= 1;
                    self.out.line("else");
                    self.out.depth += 1;
                }
                ("endif", Some(_)) => {
                    open.pop();
                    self.close();
                }
                ("else", Some(true)) => self.out.untranslated(text, "its `if` has had an `else` already"),
                ("or", Some(_)) => self.out.untranslated(text, "it does not follow its `if`"),
                ("and", Some(_)) if self.dialect == Dialect::Rom => {
                    self.out.untranslated(text, "it does not follow its `if`")
                }
                ("else" | "endif" | "or", None) if self.dialect != Dialect::Merc => {
                    self.out.comment(&format!(
                        "The original ends here too, at an `{}` with no `if`.",
                        keyword(line)
                    ));
                    self.out.approximated("a line with no `if` ends the program, as in the original");
                    self.out.jump("return", ends_block);
                }
                ("break", _) => self.out.jump("return", ends_block),
                ("end", _) if self.dialect == Dialect::Rom => self.out.jump("return", ends_block),
                _ => self.command(text),
            }
            lines = rest;
        }
        if !open.is_empty() {
            self.out.approximated("an `if` is never closed, and so runs to the end, as in the original");
        }
        open.iter().for_each(|_| self.close());
    }

    fn close(&mut self) {
        self.out.depth -= 1;
        self.out.line("end");
    }

    /// Leaves out all the lines that are left.
    fn give_up<'l>(&mut self, lines: &'l [Line], why: &str) -> &'l [Line] {
        for line in lines {
            self.out.turn_to(line);
            self.out.untranslated(&line.text, why);
        }
        &[]
    }

    /// ROM reads from the top down, so `a or b and c` is `(a or b) and c`.
    fn condition(&mut self, lines: &[Line]) {
        let (mut code, mut has_or) = (String::new(), false);
        for line in lines {
            self.out.turn_to(line);
            let check = self.check(first_word(&line.text).1).unwrap_or_else(|why| {
                self.out.untranslated(&line.text, &why);
                "false".into()
            });
            code = match keyword(line).as_str() {
                "if" => check,
                "and" if has_or => format!("({code}) and {check}"),
                word => format!("{code} {word} {check}"),
            };
            has_or = keyword(line) == "or";
        }
        self.out.line(format!("if {code} then"));
    }
}
