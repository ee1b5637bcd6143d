//! Saving an [`Id`] as its `pack:name`, and finding it again in whichever packs are loaded then.

use std::cell::{Cell, RefCell};
use std::sync::Arc;

use indexmap::IndexSet;
use scoped_tls_hkt::scoped_thread_local;
use serde::ser::Error;

use crate::catalog::FIRST_UNDEFINED;
use crate::schema::Definition;
use crate::{Content, Id};

/// What ids mean in saves. A name that no pack has gets an id too, so that it is written back as it came.
#[derive(Default)]
pub struct Links {
    /// With none, every name is undefined, which is enough to read and rewrite a record.
    content: Option<Arc<Content>>,
    undefined: RefCell<IndexSet<String>>,
    has_followed_renaming: Cell<bool>,
}

scoped_thread_local!(static LINKS: Links);

impl Links {
    pub fn to(content: Arc<Content>) -> Links {
        Links { content: Some(content), ..Links::default() }
    }

    /// Changes to another load in which every id means the same.
    pub fn keep_for(&mut self, content: Arc<Content>) {
        self.content = Some(content);
    }

    /// Runs `work`, in which ids can be serialized and deserialized.
    pub fn scope<T>(&self, work: impl FnOnce() -> T) -> T {
        LINKS.set(self, work)
    }

    pub fn id<T: Definition>(&self, name: &str) -> Id<T> {
        let catalog = self.content.as_deref().map(T::catalog);
        match catalog.and_then(|catalog| Some((catalog, catalog.get(name)?))) {
            Some((catalog, id)) => {
                self.has_followed_renaming.update(|so_far| so_far || catalog.name(id) != name);
                id
            }
            None => Id::new(FIRST_UNDEFINED + self.undefined.borrow_mut().insert_full(name.to_owned()).0),
        }
    }

    pub fn name<T: Definition>(&self, id: Id<T>) -> String {
        self.with_name(id, str::to_owned)
    }

    fn with_name<T: Definition, R>(&self, id: Id<T>, read: impl FnOnce(&str) -> R) -> R {
        match self.content.as_deref().filter(|_| id.is_defined()) {
            Some(content) => read(T::catalog(content).name(id)),
            None => {
                let undefined = self.undefined.borrow();
                read(undefined.get_index(id.index().wrapping_sub(FIRST_UNDEFINED)).map_or("", String::as_str))
            }
        }
    }

    /// Whether a former name has been read since this was last asked.
    pub fn take_renaming(&self) -> bool {
        self.has_followed_renaming.take()
    }
}

pub(crate) fn are_in_scope() -> bool {
    LINKS.is_set()
}

pub(crate) fn resolve<T: Definition>(name: &str) -> Result<Id<T>, String> {
    Ok(LINKS.with(|links| links.id(name)))
}

impl<T: Definition> serde::Serialize for Id<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if !are_in_scope() {
            return Err(S::Error::custom("an id can be written only within `Links::scope`"));
        }
        LINKS.with(|links| links.with_name(*self, |name| serializer.serialize_str(name)))
    }
}
