//! Loading, in stages: order the packs, learn every name, read each definition, link, and check.
//! What is faulty is left out or stood in for, so that one run finds the other problems too.

mod check;
mod files;
mod help;
mod link;
mod overrides;
mod packs;
mod reach;
mod reader;
mod salvage;
mod scope;
mod stuck;

pub(crate) use check::MAX_PACKED;
pub use packs::is_identifier;
pub(crate) use scope::{find_step, qualify};

use crate::{Content, PackSource, Problem};

#[derive(Debug)]
pub struct Loaded {
    /// Absent if any problem is an error.
    pub content: Option<Content>,
    pub problems: Vec<Problem>,
}

/// Of two packs with one name the later is used, so a host's copy replaces a bundled pack.
pub fn load(sources: &[PackSource]) -> Loaded {
    let Loaded { content, problems } = load_despite_errors(sources);
    Loaded { content: content.filter(|_| !problems.iter().any(Problem::is_error)), problems }
}

/// For further checks only. The content may hold stand-ins, and is not fit to play.
pub fn load_despite_errors(sources: &[PackSource]) -> Loaded {
    let mut problems = Vec::new();
    let content = run_stages(sources, &mut problems);
    crate::quote_sources(&mut problems, sources);
    Loaded { content, problems }
}

fn run_stages(sources: &[PackSource], problems: &mut Vec<Problem>) -> Option<Content> {
    let (packs, sources) = packs::in_order(sources, problems)?;
    problems.extend(sources.iter().flat_map(|source| source.problems.iter().cloned()));
    let mut content = reader::read(packs, &sources, problems)?;
    link::add_ways_back(&mut content, problems);
    help::add_pages(&mut content, &sources, problems);
    check::definitions(&content, problems);
    stuck::check(&content, problems);
    Some(content)
}
