//! Several moves in one word: `3n2e`, or `2s ne 3u`.

use magesoul_content::Content;
use magesoul_content::schema::Direction;

const MAX_STEPS: usize = 200;

/// A diagonal is read only where it stands alone or with its own count, as `ne` or `2ne`.
pub(crate) fn speedwalk(content: &Content, text: &str) -> Option<Vec<Direction>> {
    let mut steps = Vec::new();
    let text = text.to_lowercase();
    let mut words = text.split([' ', ',']).filter(|word| !word.is_empty());
    while let Some(first) = words.next() {
        // Routes are printed as "3 north", and may be typed so.
        let is_a_count = first.bytes().all(|byte| byte.is_ascii_digit());
        let word = &*[first, if is_a_count { words.next()? } else { "" }].concat();
        let mut rest = word;
        while !rest.is_empty() {
            let (count, after) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit())?);
            let whole = rest.len() == word.len() && content.direction_called(after).is_some();
            let (way, after) =
                if whole { (after, "") } else { after.split_at(after.chars().next()?.len_utf8()) };
            let way = content.direction_called(way)?;
            let count = if count.is_empty() { 1 } else { count.parse().ok()? };
            if count > MAX_STEPS - steps.len() {
                return None;
            }
            steps.extend(std::iter::repeat_n(way, count));
            rest = after;
        }
    }
    (!steps.is_empty()).then_some(steps)
}
