//! Finding scripts' faults before they run: types, ids that are written out, and what could never happen.

mod comparisons;
mod handlers;
mod literals;
mod names;
mod reactions;
mod types;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use magesoul_content::luau::{Call, Tokens};
use magesoul_content::{Content, PackId, Place, Problem, Script, with_few_suggestions};

use super::Scripts;

/// One Luau file, read once for all the checks.
struct File<'a> {
    home: PackId,
    module: &'a str,
    source: &'a str,
    label: Arc<str>,
    tokens: Tokens<'a>,
    calls: Vec<Call<'a>>,
    /// The definitions that name it.
    uses: Vec<&'a Script>,
}

impl<'a> File<'a> {
    fn place(&self, token: usize) -> Place {
        Place::new(self.label.clone(), self.tokens.line(token))
    }

    fn literal(&self, call: &Call, argument: usize) -> Option<&'a str> {
        self.tokens.literal(call.arguments.get(argument)?)
    }

    fn requires(&self) -> impl Iterator<Item = &Call<'a>> {
        self.calls.iter().filter(|call| call.name == "require" && call.table.is_none() && !call.is_method)
    }
}

fn read_files(content: &Content) -> Vec<File<'_>> {
    let mut uses = BTreeMap::<_, Vec<_>>::new();
    for script in &content.scripts {
        uses.entry((script.home, script.module.as_str())).or_default().push(script);
    }
    let mut files = Vec::new();
    for (home, pack) in content.packs.iter().enumerate() {
        for (module, source) in &pack.modules {
            let tokens = Tokens::of(source);
            files.push(File {
                home,
                module,
                source,
                label: pack.module_file(module).into(),
                calls: tokens.calls(),
                tokens,
                uses: uses.remove(&(home, module.as_str())).unwrap_or_default(),
            });
        }
    }
    files
}

/// Checks the scripts of the packs that `is_wanted`, each against its own `tune`, and loads all that see them.
pub fn check_scripts(content: &Arc<Content>, is_wanted: impl Fn(&str) -> bool) -> Vec<Problem> {
    with_few_suggestions(|| check_packs(content, &|pack| is_wanted(&content.packs[pack].manifest.name)))
}

type IsWanted<'a> = &'a dyn Fn(PackId) -> bool;

fn check_packs(content: &Arc<Content>, is_wanted: IsWanted) -> Vec<Problem> {
    let files = read_files(content);
    let mut problems = Vec::new();
    problems.extend(crate::commands::unknown_builtins(content));
    problems.extend(crate::commands::unreachable_verbs(content, is_wanted));
    problems.extend(crate::commands::unknown_allowances(content, is_wanted));
    problems.extend(crate::commands::unreachable_choices(content, is_wanted));
    problems.extend(types::faults(content, &files, is_wanted));
    problems.extend(literals::faults(content, &files, is_wanted));
    problems.extend(names::faults(content, &files, is_wanted));
    problems.extend(comparisons::faults(content, &files, is_wanted));
    problems.extend(reactions::faults(content, &files, is_wanted));
    let is_concerned = |script: &Script| content.packs[script.pack].sees.iter().any(|&pack| is_wanted(pack));
    let of_handlers = match Scripts::load_some(content, None, is_concerned) {
        Ok(scripts) => handlers::faults(content, &scripts, &files, is_wanted, is_concerned),
        Err(unloadable) => unloadable,
    };
    let faulty_files: HashSet<_> =
        problems.iter().filter(|it| it.is_error()).map(|it| it.place.file.clone()).collect();
    problems.extend(of_handlers.into_iter().filter(|fault| !faulty_files.contains(&fault.place.file)));
    problems.sort();
    problems.dedup();
    problems
}
