//! Compiled scripts, kept so that a reload compiles only what has changed while players wait.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use foldhash::{HashMap, HashSet};
use magesoul_content::Content;

type BySource = HashMap<Arc<str>, Arc<[u8]>>;

fn known() -> MutexGuard<'static, BySource> {
    static KNOWN: LazyLock<Mutex<BySource>> = LazyLock::new(Mutex::default);
    KNOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Nothing, if it does not compile.
pub(super) fn of(source: &Arc<str>) -> Option<Arc<[u8]>> {
    let kept = known().get(source).cloned();
    kept.or_else(|| {
        let compiled: Arc<[u8]> = mlua::chunk::Compiler::new().compile(&**source).ok()?.into();
        known().insert(source.clone(), compiled.clone());
        Some(compiled)
    })
}

pub(super) fn keep_only_for(content: &Content) {
    let current: HashSet<_> = content.packs.iter().flat_map(|pack| pack.modules.values()).collect();
    known().retain(|source, _| current.contains(source));
}

/// Compiles scripts before they are wanted. A start does this on a spare thread while it reads the packs.
pub fn compile_ahead<'a>(sources: impl Iterator<Item = &'a str>) {
    for source in sources {
        of(&source.into());
    }
}
