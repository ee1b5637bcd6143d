//! The manual, as the web port serves it. Its pages are the Markdown files of `docs/`, which are inside the binary.

#[cfg(test)]
mod checks;
mod layout;
mod page;
#[cfg(test)]
mod reference;
mod search;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use hyper::StatusCode;
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use include_dir::{Dir, include_dir};
use page::Page;

use crate::bundled::files_under;
use crate::net::web::{Reply, reply};

pub const PATH: &str = "/manual/";
/// The page that lists all the others.
const CONTENTS: &str = "README.md";
/// The pages have no scripts, so that any browser can read and search them.
const POLICY: &str = "default-src 'none'; style-src 'self'; img-src 'self'; base-uri 'none'; form-action 'self'; \
    frame-ancestors 'none'";

// `docs` is a link, because a published crate holds only what is inside its folder.
static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/docs");

/// By their paths. They are read when the first is wanted.
static PAGES: LazyLock<BTreeMap<&str, Page>> = LazyLock::new(|| {
    let read = |file: &'static include_dir::File| {
        let path = file.path().to_str().filter(|path| path.ends_with(".md"))?;
        Some((path, Page::of(file.contents_utf8()?)))
    };
    files_under(&FILES).into_iter().filter_map(read).collect()
});

/// `path` is what follows [`PATH`]. A page keeps its `.md`, so that the same links work here and in a checkout.
pub fn respond(path: &str, query: &str) -> Reply {
    let path = if path.is_empty() { CONTENTS } else { path };
    if let Some(picture) = FILES.get_file(path).filter(|_| path.ends_with(".png")) {
        return reply(StatusCode::OK, "image/png", picture.contents());
    }
    let (status, html) = match PAGES.get(path) {
        Some(page) => (StatusCode::OK, layout::page(path, page)),
        None if path == "search" => {
            let words = form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "q");
            let words = words.map(|(_, words)| words).unwrap_or_default();
            (StatusCode::OK, layout::results(&words, &search::find(&words)))
        }
        None => (StatusCode::NOT_FOUND, layout::missing(path)),
    };
    let mut reply = reply(status, "text/html; charset=utf-8", html);
    reply.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    reply
}
