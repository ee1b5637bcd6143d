//! The files of the play page and the studio, from inside the binary.

use std::collections::BTreeMap;

use hyper::StatusCode;
use hyper::header::{CONTENT_SECURITY_POLICY, HeaderValue};
use include_dir::{Dir, include_dir};
use magesoul_content::language::Language;

use super::{Reply, reply};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/web");

/// Only our own files run or load, and no string can become markup.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
    base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'";

/// Makes a message text in a page, and in the value of an attribute.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// Fills each `{{name}}` with that of `[messages.page]`. Scripts get them all from `{{words}}`.
fn filled_in(page: &str, language: &Language) -> String {
    let mut words: BTreeMap<_, _> = language.topic("page").collect();
    let as_json = serde_json::json!(words).to_string();
    words.extend([("words", as_json), ("language", language.code.clone())]);
    let mut pieces = page.split("{{");
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for (name, rest) in pieces.filter_map(|piece| piece.split_once("}}")) {
        filled.extend([&escaped(words.get(name).map_or(name, String::as_str)), rest]);
    }
    filled
}

pub(super) fn file(path: &str, language: &Language) -> Option<Reply> {
    let name = &[path.strip_prefix('/')?, if path.ends_with('/') { "index.html" } else { "" }].concat();
    let kind = match name.rsplit('.').next()? {
        "html" => "text/html; charset=utf-8",
        "css" => "text/css; charset=utf-8",
        "js" => "text/javascript; charset=utf-8",
        "txt" => "text/plain; charset=utf-8",
        "svg" => "image/svg+xml",
        _ => return None,
    };
    let file = FILES.get_file(name)?;
    let mut reply = match name.ends_with(".html") {
        true => reply(StatusCode::OK, kind, filled_in(file.contents_utf8()?, language)),
        false => reply(StatusCode::OK, kind, file.contents()),
    };
    reply.headers_mut().insert(CONTENT_SECURITY_POLICY, HeaderValue::from_static(POLICY));
    Some(reply)
}
