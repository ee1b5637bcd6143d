//! Help pages: `help/TOPIC.txt`, a line of summary and then the text.
//!
//! A field is a formula over the figures of the pack's tables, and of its spell or guild of the same name, so
//! a page cannot drift from the tuning. `{time FORMULA}` shows seconds in words.

use std::collections::BTreeMap;

use magesoul_protocol::{Style, Template, Text};

use super::mentions::PackNames;
use super::packs::Layers;
use super::renamed_commands::RenamedCommands;
use crate::language::{Language, Value};
use crate::schema::HelpPage;
use crate::values::{Formula, Span, reflow};
use crate::{Content, Place, Problem, did_you_mean};

type PageFigures = BTreeMap<String, i64>;

pub(super) fn add_pages(
    content: &mut Content,
    layers: &[Layers],
    names: &PackNames,
    renamed: &RenamedCommands,
    problems: &mut Vec<Problem>,
) {
    for (pack, layers) in layers.iter().enumerate() {
        let mut of_tables = PageFigures::default();
        content.tables_seen_by(pack).for_each(|(name, table)| add_figures(&mut of_tables, name, table));
        // An override's page takes the place of the original's.
        let files = layers.iter().flat_map(|source| source.files_like("help/", ".txt"));
        let pages: BTreeMap<_, _> =
            files.map(|(stem, label, text)| (stem.to_lowercase(), (label, text))).collect();
        for (topic, (label, written)) in pages {
            // A page in a folder with the name of another pack takes the place of that pack's.
            let is_seen = |other: &str| {
                content.pack_named(other).is_some_and(|it| content.packs[pack].sees.contains(&it))
            };
            let name = match topic.split_once('/').filter(|(other, _)| is_seen(other)) {
                Some((other, topic)) => format!("{other}:{topic}"),
                None => format!("{}:{topic}", content.packs[pack].manifest.name),
            };
            let name = content.spells.current_name(&name).to_owned();
            let is_removal = written.trim().is_empty() && topic.contains('/');
            if is_removal || content.removed_spells.contains(&name) {
                content.help.remove(&name);
                continue;
            }
            let text = names.settle(written, &Place::new(label.as_str(), 1), problems);
            if text.trim().is_empty() && !written.trim().is_empty() {
                continue;
            }
            let (summary, body) = text.trim_start().split_once('\n').unwrap_or((&text, ""));
            match fill(body, [&figures_of(content, &name), &of_tables], &content.language, renamed) {
                Ok(text) => {
                    _ = content.help.insert(name, HelpPage { summary: summary.trim().to_owned(), text })
                }
                Err((near, why)) => {
                    let line = written.lines().position(|line| line.contains(&near)).unwrap_or(0);
                    problems.push(Place::new(label, line + 1).error(why));
                }
            }
        }
    }
}

/// Each whole number in a table, named by its path with `_` between the steps.
fn add_figures(figures: &mut PageFigures, path: &str, value: &serde_json::Value) {
    figures.extend(value.as_i64().map(|figure| (path.to_owned(), figure)));
    for (key, inner) in value.as_object().into_iter().flatten() {
        add_figures(figures, &format!("{path}_{key}"), inner);
    }
}

fn figures_of(content: &Content, name: &str) -> PageFigures {
    let mut figures = PageFigures::default();
    let mut behaviour = crate::Behaviour::default();
    if let Some(id) = content.guilds.get(name) {
        let guild = &content.guilds[id];
        figures.insert("fee".into(), guild.fee.into());
        figures.extend(
            guild.needs.iter().map(|(&stat, &least)| (content.stats.bare_name(stat).into(), least.into())),
        );
        behaviour = content.guilds.behaviour(id);
    }
    if let Some(id) = content.spells.get(name) {
        let spell = &content.spells[id];
        figures.insert("level".into(), spell.level.into());
        for (field, formula) in [("cost", Some(&spell.cost)), ("cooldown", spell.cooldown.as_ref())] {
            let fixed = formula.filter(|formula| formula.names().is_empty());
            figures.extend(fixed.map(|formula| (field.into(), formula.value(&PageFigures::default()))));
        }
        behaviour = content.spells.behaviour(id);
    }
    figures.extend(content.tuned_figures(behaviour).map(|(name, figure)| (name.to_owned(), figure)));
    figures
}

/// On failure: some text near the fault, and the reason.
fn fill(
    body: &str,
    figures: [&PageFigures; 2],
    language: &Language,
    renamed: &RenamedCommands,
) -> Result<Text, (String, String)> {
    let mut template = Template::parse(&reflow(body)).map_err(|error| (String::new(), error.to_string()))?;
    renamed.apply_to(&mut template);
    let mut text = Text::new();
    let mut fault = None;
    template.write(&mut text, Style::PLAIN, |out, style, field| match field_value(field, figures) {
        Ok(value) => _ = out.push_styled(style, &language.string(value)),
        Err(why) => fault = Some((format!("{{{field}}}"), why)),
    });
    fault.map_or(Ok(text), Err)
}

/// The page's own figures hide those of the tables.
fn field_value(field: &str, [own, of_tables]: [&PageFigures; 2]) -> Result<Value, String> {
    let seconds = field.strip_prefix("time ");
    let formula = Formula::parse(seconds.unwrap_or(field))?;
    let known = |name: &str| Some((name.to_owned(), *own.get(name).or_else(|| of_tables.get(name))?));
    let figures: PageFigures = formula.names().into_iter().filter_map(known).collect();
    if let Some(unknown) = formula.names().into_iter().find(|name| !figures.contains_key(*name)) {
        let hint = did_you_mean(unknown, own.keys().chain(of_tables.keys()).map(String::as_str));
        let hint = if hint.is_empty() {
            let others: String = own.keys().map(|name| format!("`{name}`, ")).collect();
            format!("; it has {others}the whole numbers in `tune`, with no quotes, and those in tables")
        } else {
            hint
        };
        return Err(format!("this page has no figure `{unknown}`{hint}"));
    }
    let value = formula.value(&figures);
    Ok(if seconds.is_some() { Span(value.unsigned_abs().saturating_mul(1000)).into() } else { value.into() })
}
