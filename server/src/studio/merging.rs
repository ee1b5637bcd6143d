//! Joining a draft's change to a file with what someone else has since done to it.

use diffy::{ConflictStyle, MergeOptions};
use serde::Serialize;

/// Far longer than any rule that a builder draws in a comment.
const MARK_LENGTH: usize = 199;

/// Some lines of a file. They are in dispute if the two sides differ.
#[derive(Default, Serialize)]
pub(super) struct Stretch {
    mine: String,
    theirs: String,
}

/// A file that is not there has no text.
pub(super) fn merge(
    base: Option<&str>,
    mine: Option<&str>,
    theirs: Option<&str>,
) -> Result<Option<String>, Vec<Stretch>> {
    if mine == theirs || theirs == base {
        return Ok(mine.map(str::to_owned));
    }
    if mine == base {
        return Ok(theirs.map(str::to_owned));
    }
    let (Some(mine), Some(theirs)) = (mine, theirs) else {
        let [mine, theirs] = [mine, theirs].map(|text| text.unwrap_or_default().to_owned());
        return Err(vec![Stretch { mine, theirs }]);
    };
    // A mark must begin a line.
    let [base, mine, theirs] = [base.unwrap_or_default(), mine, theirs].map(|text| {
        if text.is_empty() || text.ends_with('\n') { text.to_owned() } else { format!("{text}\n") }
    });
    let mut options = MergeOptions::new();
    options.set_conflict_style(ConflictStyle::Merge).set_conflict_marker_length(MARK_LENGTH);
    options.merge(&base, &mine, &theirs).map(Some).map_err(|marked| stretches(&marked))
}

fn stretches(marked: &str) -> Vec<Stretch> {
    let marks = ["<", "=", ">"].map(|sign| sign.repeat(MARK_LENGTH));
    let mut stretches = Vec::new();
    let mut current = Stretch::default();
    let (mut is_mine, mut is_theirs) = (true, true);
    for line in marked.split_inclusive('\n') {
        match marks.iter().position(|mark| line.starts_with(mark)) {
            Some(1) => (is_mine, is_theirs) = (false, true),
            Some(mark) => {
                stretches.push(std::mem::take(&mut current));
                (is_mine, is_theirs) = (true, mark == 2);
            }
            None => {
                current.mine.extend(is_mine.then_some(line));
                current.theirs.extend(is_theirs.then_some(line));
            }
        }
    }
    stretches.push(current);
    stretches
}
