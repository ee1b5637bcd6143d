//! Reading and writing gettext's PO files. It is written here because a fault must have its line.

use crate::{Place, Problem};

/// Longer text is written on several lines.
const LINE_LENGTH: usize = 110;
const KEYWORDS: [&str; 3] = ["msgctxt", "msgid", "msgstr"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Entry {
    /// The translator's own, each with its `#`.
    pub comments: Vec<String>,
    /// Hints for the translator.
    pub notes: Vec<String>,
    pub context: String,
    pub source: String,
    pub translation: String,
    /// Its source has changed since it was translated, so it is not used.
    pub is_fuzzy: bool,
    /// Its source has gone. It is kept as a comment.
    pub is_obsolete: bool,
    /// That of its `msgstr`.
    pub line: usize,
}

impl Entry {
    pub fn is_header(&self) -> bool {
        self.source.is_empty() && self.context.is_empty()
    }

    pub fn is_in_use(&self) -> bool {
        !self.is_header() && !self.is_fuzzy && !self.is_obsolete && !self.translation.is_empty()
    }

    fn part(&mut self, keyword: usize) -> &mut String {
        match keyword {
            0 => &mut self.context,
            1 => &mut self.source,
            _ => &mut self.translation,
        }
    }
}

fn unquoted(text: &str) -> Result<String, &'static str> {
    const FORM: &str = "put the text of each line in straight quotes, \"like this\"";
    let mut letters = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).ok_or(FORM)?.chars();
    let mut plain = String::new();
    while let Some(letter) = letters.next() {
        plain.push(match letter {
            '"' => return Err("inside text, write \\\" for a quote"),
            '\\' => match letters.next() {
                Some('n') => '\n',
                Some('t') => '\t',
                Some(itself @ ('"' | '\\')) => itself,
                _ => return Err("inside text, write \\\\ for a backslash"),
            },
            other => other,
        });
    }
    Ok(plain)
}

/// An entry with a fault is left out, and the rest are read.
pub(super) fn read(label: &str, text: &str, problems: &mut Vec<Problem>) -> Vec<Entry> {
    let mut entries = Vec::new();
    let mut entry = Entry::default();
    // The last keyword of the entry in hand, and whether it has had a fault.
    let mut reached = None;
    let mut is_faulty = false;
    for (line, number) in text.lines().chain(["msgctxt \"\""]).zip(1..) {
        let obsolete = line.trim().strip_prefix("#~").filter(|rest| !rest.starts_with('|'));
        let line = obsolete.unwrap_or(line).trim();
        let (word, rest) = line.split_at(line.find([' ', '\t', '"']).unwrap_or(line.len()));
        let keyword = KEYWORDS.iter().position(|&keyword| keyword == word);
        let begins_another = match keyword {
            Some(keyword) => reached.is_some_and(|reached| keyword <= reached && keyword < 2),
            None => line.starts_with('#') && reached == Some(2),
        };
        if begins_another {
            let ended = std::mem::take(&mut entry);
            if reached.take() != Some(2) && !is_faulty {
                problems.push(
                    Place::new(label, ended.line).error("this has no `msgstr`; add msgstr \"\" below it"),
                );
            } else if !is_faulty {
                entries.push(ended);
            }
            is_faulty = false;
        }
        let piece = match (keyword, reached) {
            _ if line.is_empty() => continue,
            _ if line.starts_with('#') => {
                entry.is_fuzzy |= line.starts_with("#,") && line.contains("fuzzy");
                entry.comments.extend((word == "#").then(|| line.to_owned()));
                continue;
            }
            (Some(2), None | Some(0 | 2)) => Err("each `msgstr` follows a `msgid` of its own"),
            (Some(keyword), _) => {
                reached = Some(keyword);
                entry.line = number;
                entry.is_obsolete = obsolete.is_some();
                unquoted(rest.trim())
            }
            (None, Some(_)) if word.is_empty() => unquoted(line),
            _ if word.starts_with("msg") => {
                Err("write `msgctxt`, `msgid` or `msgstr`; a plural goes in the text, as {count:one|several}")
            }
            _ => Err("a line is a comment, a `msgctxt`, a `msgid`, a `msgstr`, or more text in quotes"),
        };
        match (piece, reached) {
            (Ok(piece), Some(keyword)) => entry.part(keyword).push_str(&piece),
            (piece, _) => {
                let why = piece.err().filter(|_| !std::mem::replace(&mut is_faulty, true));
                problems.extend(why.map(|why| Place::new(label, number).error(why)));
            }
        }
    }
    entries
}

fn write_part(out: &mut String, mark: &str, keyword: &str, text: &str) {
    let mut lines = vec![String::new()];
    for word in text.split_inclusive([' ', '\n']) {
        let word = word.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n").replace('\t', "\\t");
        match lines.last_mut().filter(|line| line.len() + word.len() <= LINE_LENGTH && !line.ends_with("\\n"))
        {
            Some(line) => line.push_str(&word),
            None => lines.push(word),
        }
    }
    if lines.len() > 1 {
        lines.insert(0, String::new());
    }
    out.push_str(&format!("{mark}{keyword} \"{}\"\n", lines.join(&format!("\"\n{mark}\""))));
}

pub(super) fn write(entries: &[Entry]) -> String {
    let mut out = String::new();
    for entry in entries {
        let mark = if entry.is_obsolete { "#~ " } else { "" };
        out.push_str(if out.is_empty() { "" } else { "\n" });
        out.extend(entry.comments.iter().map(|comment| format!("{comment}\n")));
        out.extend(entry.notes.iter().map(|note| format!("#. {}\n", note.replace('\n', " "))));
        out.push_str(if entry.is_fuzzy { "#, fuzzy\n" } else { "" });
        if !entry.context.is_empty() {
            write_part(&mut out, mark, "msgctxt", &entry.context);
        }
        write_part(&mut out, mark, "msgid", &entry.source);
        write_part(&mut out, mark, "msgstr", &entry.translation);
    }
    out
}
