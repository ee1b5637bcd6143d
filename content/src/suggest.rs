//! The nearest known word to a misspelt one.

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
    nearest(word, candidates).map(|best| format!("; did you mean `{best}`?")).unwrap_or_default()
}
