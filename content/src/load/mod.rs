//! Loading, in stages: order the packs, learn every name, read each definition, link, and check.
//! What is faulty is left out or stood in for, so that one run finds the other problems too.

mod behaviours;
mod check;
mod circles;
mod files;
mod former;
mod help;
mod link;
mod mentions;
mod messages;
mod misfits;
mod overrides;
mod packs;
mod parallel;
mod reach;
mod reactions;
mod reader;
mod removals;
mod renamed_commands;
mod routes;
mod salvage;
mod scope;
mod spellings;
mod stuck;

use crate::language::{ENGLISH, Vocabulary};
use crate::translation::{self, Tongue};
pub(crate) use check::GIVEN;

pub(crate) use check::MAX_PACKED;
use misfits::Omissions;
pub(crate) use misfits::Part;
pub(crate) use overrides::{APPEND, UNSET, apply as amend};
pub use packs::{ENGINE_PACK, is_identifier};
pub(crate) use removals::REMOVE;
pub(crate) use scope::{find_step, is_reading_packs, qualify, read_name};
use std::hash::BuildHasher;

use crate::{Content, PackSource, Problem};

#[derive(Debug)]
pub struct Loaded {
    /// Absent if any problem is an error.
    pub content: Option<Content>,
    pub problems: Vec<Problem>,
}

impl Loaded {
    fn unless_faulty(self) -> Loaded {
        let is_sound = self.first_error().is_none();
        Loaded { content: self.content.filter(|_| is_sound), problems: self.problems }
    }

    fn first_error(&self) -> Option<&Problem> {
        self.problems.iter().find(|problem| problem.is_error())
    }
}

/// Of two packs with one name the later is used, so a host's copy replaces a bundled pack.
/// If the later is an override, it changes the earlier instead.
pub fn load(sources: &[PackSource]) -> Loaded {
    load_in(sources, ENGLISH)
}

/// As [`load`], with each text that has a translation in this language.
pub fn load_in(sources: &[PackSource], language: &str) -> Loaded {
    load_despite_errors(sources, language).unless_faulty()
}

/// As [`load_in`], but for the warnings of [`find_dead_ends`], which a large game need not wait for.
pub fn load_for_play(sources: &[PackSource], language: &str) -> Loaded {
    read_and_check(sources, language).unless_faulty()
}

/// Warnings about what players could never reach, leave, open or finish.
pub fn find_dead_ends(content: &Content, sources: &[PackSource]) -> Vec<Problem> {
    let mut problems = Vec::new();
    crate::with_few_suggestions(|| stuck::check(content, &mut problems));
    routes::check(content, &mut problems);
    crate::quote_sources(&mut problems, sources);
    problems
}

/// For further checks only. The content may hold stand-ins, and is not fit to play.
pub fn load_despite_errors(sources: &[PackSource], language: &str) -> Loaded {
    let Loaded { content, mut problems } = read_and_check(sources, language);
    problems.extend(content.iter().flat_map(|content| find_dead_ends(content, sources)));
    problems.sort();
    Loaded { content, problems }
}

fn read_and_check(sources: &[PackSource], language: &str) -> Loaded {
    let originals = &*packs::with_base_completed(sources);
    let mut problems = Vec::new();
    let (sources, tongue) = translation::translate(originals, language, &mut problems);
    let first = attempt(&sources, &tongue, &Omissions::new());
    let second = first.first_error().and_then(|_| misfits::load_without_misfits(&sources, &tongue, &first));
    let mut loaded = second.unwrap_or(first);
    loaded.problems.append(&mut problems);
    crate::quote_sources(&mut loaded.problems, originals);
    loaded
}

fn attempt(sources: &[PackSource], tongue: &Tongue, omissions: &Omissions) -> Loaded {
    let mut problems = Vec::new();
    let content = crate::with_few_suggestions(|| run_stages(sources, tongue, omissions, &mut problems));
    crate::quote_sources(&mut problems, sources);
    Loaded { content, problems }
}

fn run_stages(
    sources: &[PackSource],
    tongue: &Tongue,
    omissions: &Omissions,
    problems: &mut Vec<Problem>,
) -> Option<Content> {
    let packs::Ordered { packs, layers, names } = packs::in_order(sources, omissions, problems)?;
    problems.extend(layers.iter().flatten().flat_map(|source| source.problems.iter().cloned()));
    let mut content = reader::read(packs, &layers, &names, omissions, tongue, problems)?;
    spellings::settle(&mut content, problems);
    former::settle_drink(&mut content, problems);
    link::add_ways_back(&mut content, problems);
    let renamed = renamed_commands::RenamedCommands::of(&content);
    renamed.apply_to_messages_and_commands(&mut content);
    help::add_pages(&mut content, &layers, &names, &renamed, problems);
    check::definitions(&content, problems);
    reactions::check(&content, problems);
    content.vocabulary = Vocabulary::of(&content, &tongue.vocabulary, problems);
    content
        .single_fingerprints
        .push(("vocabulary", fnv::FnvBuildHasher::default().hash_one(&tongue.vocabulary)));
    Some(content)
}
