//! The nearest known word to a misspelt one.

use std::cell::Cell;

/// Each suggestion looks at every name, so a check of many slips among many names must not make one for each.
const MAX_SUGGESTIONS: usize = 100;

thread_local! {
    /// How many more suggestions the check in hand may make. Outside a check there is no limit.
    static SUGGESTIONS_LEFT: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Longer words are not misspellings of anything, and comparing them is slow.
const LONGEST_WORD: usize = 64;

/// The first of the closest candidates, if it is close enough to be what was meant.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let allowed = match word.len() {
        0..=1 => return None,
        2..=4 => 1,
        5..=LONGEST_WORD => 2,
        _ => return None,
    };
    let similar = candidates.into_iter().filter(|candidate| candidate.len().abs_diff(word.len()) <= allowed);
    let scored = similar.map(|candidate| (strsim::osa_distance(word, candidate), candidate));
    scored
        .filter(|&(distance, _)| distance <= allowed)
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, best)| best)
}

/// The end of an error message, or nothing.
pub fn did_you_mean<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let left = SUGGESTIONS_LEFT.get();
    if left == Some(0) {
        return String::new();
    }
    SUGGESTIONS_LEFT.set(left.map(|left| left - 1));
    nearest(word, candidates).map(|best| format!("; did you mean `{best}`?")).unwrap_or_default()
}

/// Runs a check of whole packs, in which only the first calls of [`did_you_mean`] look for a word.
pub fn with_few_suggestions<T>(check: impl FnOnce() -> T) -> T {
    with_suggestions(MAX_SUGGESTIONS, check)
}

pub(crate) fn with_suggestions<T>(most: usize, check: impl FnOnce() -> T) -> T {
    let outer = SUGGESTIONS_LEFT.replace(Some(most));
    let outcome = check();
    SUGGESTIONS_LEFT.set(outer);
    outcome
}
