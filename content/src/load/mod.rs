//! Loading, in stages: order the packs, learn every name, read each definition, link, and check.
//! A stage reports all its problems, and an error stops the next from running.

mod check;
mod files;
mod help;
mod link;
mod packs;
mod reach;
mod reader;
mod scope;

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
    let mut problems = Vec::new();
    let content = run_stages(sources, &mut problems).filter(|_| !problems.iter().any(Problem::is_error));
    problems.sort();
    problems.dedup();
    Loaded { content, problems }
}

fn run_stages(sources: &[PackSource], problems: &mut Vec<Problem>) -> Option<Content> {
    let (packs, sources) = packs::in_order(sources, problems)?;
    let mut content = reader::read(packs, &sources, problems)?;
    link::add_ways_back(&mut content, problems);
    help::add_pages(&mut content, &sources, problems);
    check::definitions(&content, problems);
    reach::check(&content, problems);
    Some(content)
}
