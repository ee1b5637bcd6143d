//! What stands round a page of the manual: its header, its search box and the list of pages.

use std::fmt::Write;

use super::page::Page;
use super::search::Found;
use super::{CONTENTS, PAGES};
use crate::net::web::escaped;

/// A result shows this many letters of its passage.
const EXCERPT_LETTERS: usize = 280;

/// The way from a page to the manual's top. No link is absolute, so a proxy may put the manual anywhere.
fn top_from(path: &str) -> String {
    if path.contains('/') { "../".repeat(path.matches('/').count()) } else { "./".into() }
}

/// The links of the contents page, with the sections of the open page under its own.
fn contents(open: &str) -> String {
    let top = top_from(open);
    let mut html = String::new();
    for group in PAGES[CONTENTS].links.chunk_by(|one, other| one.heading == other.heading) {
        _ = write!(html, "<h2>{}</h2><ul>", escaped(&group[0].heading));
        for link in group {
            let page = PAGES.get(open).filter(|_| link.target == open);
            let current = page.map_or("", |_| " aria-current=\"page\"");
            _ = write!(html, "<li><a href=\"{top}{}\"{current}>{}</a>", link.target, escaped(&link.text));
            if let Some(page) = page {
                html += "<ul>";
                for (heading, anchor) in &page.sections {
                    _ = write!(html, "<li><a href=\"#{anchor}\">{}</a></li>", escaped(heading));
                }
                html += "</ul>";
            }
            html += "</li>";
        }
        html += "</ul>";
    }
    html
}

fn whole(path: &str, title: &str, query: &str, body: &str) -> String {
    format!(
        include_str!("layout.html"),
        top = top_from(path),
        title = escaped(title),
        query = escaped(query),
        body = body,
        contents = contents(path),
    )
}

pub fn page(path: &str, page: &Page) -> String {
    whole(path, &page.title, "", &page.html)
}

pub fn missing(path: &str) -> String {
    let body = "<h1>No such page</h1><p>The manual has no page at this address. Try the search.</p>";
    whole(path, "No such page", "", body)
}

pub fn results(query: &str, found: &[Found]) -> String {
    let mut body = String::from("<h1>Search</h1>");
    if found.is_empty() {
        body += "<p>Nothing was found. Try a field's name, or a few words such as <em>locked door</em>.</p>";
    }
    body += "<ol class=\"results\">";
    for Found { path, page, passage } in found {
        let mut place = page.title.clone();
        if passage.heading != page.title {
            place.extend([" › ", &passage.heading]);
        }
        let mut excerpt: String = passage.text.chars().take(EXCERPT_LETTERS).collect();
        if excerpt.len() < passage.text.len() {
            excerpt.push('…');
        }
        _ = write!(
            body,
            "<li><a href=\"{path}#{}\">{}</a><p>{}</p></li>",
            escaped(&passage.anchor),
            escaped(&place),
            escaped(&excerpt)
        );
    }
    whole("search", "Search", query, &(body + "</ol>"))
}
