//! What is between players: groups, channels, letters, and what they can learn of each other.

mod channels;
mod groups;
mod letters;
mod profiles;

use std::collections::{BTreeMap, VecDeque};

pub(crate) use letters::{REPORTS, board_holder, mail_holder};

use crate::save::records::{Letter, Profile};

#[derive(Default)]
pub(crate) struct Society {
    /// Every character that exists, by name in lower case.
    pub profiles: BTreeMap<String, Profile>,
    /// By holder: someone's mail, a board, or the reports.
    pub letters: BTreeMap<String, Vec<Letter>>,
    said: BTreeMap<String, VecDeque<channels::Remark>>,
}
