//! Compiled scripts, kept so that a reload compiles only what has changed while players wait.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use magesoul_content::Content;

thread_local!(static BY_SOURCE: RefCell<HashMap<Arc<str>, Rc<[u8]>>> = RefCell::default());

/// Nothing, if it does not compile.
pub(super) fn of(source: &Arc<str>) -> Option<Rc<[u8]>> {
    BY_SOURCE.with_borrow_mut(|known| {
        known.get(source).cloned().or_else(|| {
            let compiled: Rc<[u8]> = mlua::chunk::Compiler::new().compile(&**source).ok()?.into();
            known.insert(source.clone(), compiled.clone());
            Some(compiled)
        })
    })
}

pub(super) fn keep_only_for(content: &Content) {
    let current: HashSet<_> = content.packs.iter().flat_map(|pack| pack.modules.values()).collect();
    BY_SOURCE.with_borrow_mut(|known| known.retain(|source, _| current.contains(source)));
}
