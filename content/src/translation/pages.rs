//! The passages of a help page: its name, and all its text.

use super::passage::{Kind, Passage};
use crate::language::Part;
use crate::values::reflow;

/// `stem` is such as `help/death`.
pub(super) fn passages(stem: &str, text: &str) -> Vec<Passage> {
    let Some(topic) = stem.rsplit('/').next().filter(|_| !text.trim().is_empty()) else { return Vec::new() };
    let (summary, body) = text.trim_start().split_once('\n').unwrap_or((text, ""));
    let page = format!("{}\n{}", summary.trim(), reflow(body));
    vec![
        Passage::id(Part::Topic, &topic.to_lowercase(), 0..0),
        Passage::new(stem, &page, Kind::Page, 0..text.len()),
    ]
}
