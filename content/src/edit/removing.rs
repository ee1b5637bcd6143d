//! Taking a definition out of a pack.

use toml_edit::{Item, Table};

use super::{Change, EDITS_FILE, change_in, file_defining, files_with, find, rewrite};
use crate::PackSource;
use crate::load::REMOVE;

/// If the source is an override, `beneath` is what it overrides.
pub fn remove_definition(
    source: &mut PackSource,
    beneath: &[&PackSource],
    section: &str,
    id: &str,
) -> Result<(), String> {
    let qualified = format!("{}:{id}", source.name().unwrap_or_default());
    let is_original = beneath.iter().any(|lower| file_defining(lower, section, id).is_some());
    let own_id = if is_original { &qualified } else { id };
    match file_defining(source, section, own_id).map(|(path, _)| path.to_owned()) {
        Some(path) => rewrite(source, &path, |file| cut(file, &[section.to_owned(), own_id.to_owned()]))?,
        None if is_original => {}
        None => return Err(format!("There is no `{id}` in this pack.")),
    }
    if !is_original {
        return Ok(());
    }
    let path = files_with(source, REMOVE).last().map_or(EDITS_FILE, |(path, _)| path).to_owned();
    rewrite(source, &path, |file| {
        change_in(file, &[REMOVE.to_owned(), section.to_owned()], 0, &Change::Push(qualified))
    })
}

/// A comment that stands apart above the table is about more than it, so it passes to the next table.
fn cut(file: &mut Table, keys: &[String]) -> Result<(), String> {
    let table = find(file, keys).and_then(Item::as_table);
    let above = table.and_then(|table| table.decor().prefix()?.as_str()?.rsplit_once("\n\n"));
    let kept = above.map(|(comment, _)| format!("{comment}\n")).filter(|comment| comment.contains('#'));
    let position = table.and_then(Table::position);
    change_in(file, keys, 0, &Change::Remove)?;
    let sections = file.iter_mut().filter_map(|(_, section)| section.as_table_mut());
    let tables = sections.flat_map(Table::iter_mut).filter_map(|(_, table)| table.as_table_mut());
    let next = tables.filter(|table| table.position() > position).min_by_key(|table| table.position());
    if let Some((kept, next)) = kept.zip(next) {
        let own = next.decor().prefix().and_then(|it| it.as_str()).unwrap_or("\n").to_owned();
        next.decor_mut().set_prefix(kept + &own);
    }
    Ok(())
}
