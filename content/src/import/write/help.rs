//! Help entries, as pages named for their first keyword.

use std::collections::BTreeMap;

use super::Writer;
use crate::import::model::{Area, Dialect};
use crate::import::{ids, scale, text};

impl Writer<'_> {
    /// Returns how many it wrote.
    pub(super) fn help_pages(&mut self, files: &mut BTreeMap<String, String>, area: &Area) -> usize {
        let before = files.len();
        for help in &area.helps {
            let codes = area.own_codes();
            let place = &help.place;
            let words = text::keywords(&help.words, codes);
            let what = format!("help {}", words.first().map_or("entry", String::as_str));
            let mut paths = words
                .iter()
                .map(|word| ids::slug(word))
                .filter(|slug| !slug.is_empty())
                .map(|slug| format!("help/{slug}.txt"));
            match paths.find(|path| !files.contains_key(path)) {
                _ if help.level > scale::top_level(Dialect::Rom) + 1 => {
                    self.report.keep(place, &what, "it is for staff", &help.text)
                }
                Some(path) => {
                    // A leading dot only guards the first line's indentation.
                    let body = text::prose(help.text.strip_prefix('.').unwrap_or(&help.text), codes);
                    if words.len() > 1 {
                        self.report.changed(
                            place,
                            &what,
                            format!("of its keywords, only that of {path} finds it"),
                        );
                    }
                    files.insert(path, format!("About {}.\n{body}\n", words.join(", ")));
                }
                None => self.report.keep(place, &what, "it has no keyword of its own", &help.text),
            }
        }
        files.len() - before
    }
}
