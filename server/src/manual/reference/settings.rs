//! The table of settings, from the comments in the default file.

use super::{code, table};
use crate::settings::DEFAULTS;

pub fn all() -> String {
    let mut rows = Vec::new();
    let mut section = String::new();
    let mut comment = Vec::new();
    for line in DEFAULTS.lines() {
        if let Some(words) = line.strip_prefix('#') {
            comment.push(words.trim());
            continue;
        }
        if let Some((key, value)) = line.split_once(" = ") {
            assert!(!comment.is_empty(), "the setting `{section}{key}` has no comment");
            rows.push(vec![code(&format!("{section}{key}")), code(value), comment.join(" ")]);
        } else if line.starts_with('[') {
            section = format!("{}.", line.trim_matches(['[', ']']));
        }
        comment.clear();
    }
    table(&["Setting", "Default", "Meaning"], rows)
}
