//! Help pages: `help/TOPIC.txt`, a line of summary and then the text.
//!
//! A field is a formula over the figures of the pack's tables, and of its spell or guild of the same name, so
//! a page cannot drift from the tuning. `{time FORMULA}` shows seconds in words.

use std::collections::BTreeMap;

use magesoul_protocol::{Style, Template, Text};

use crate::schema::HelpPage;
use crate::values::{Formula, Span, reflow};
use crate::{Content, PackSource, Place, Problem, did_you_mean};

type PageFigures = BTreeMap<String, i64>;

pub(super) fn add_pages(content: &mut Content, sources: &[&PackSource], problems: &mut Vec<Problem>) {
    for (pack, source) in sources.iter().enumerate() {
        let mut of_tables = PageFigures::default();
        content.tables_seen_by(pack).for_each(|(name, table)| add_figures(&mut of_tables, name, table));
        for (stem, label, text) in source.files_like("help/", ".txt") {
            let name = format!("{}:{}", content.packs[pack].manifest.name, stem.to_lowercase());
            let (summary, body) = text.trim_start().split_once('\n').unwrap_or((text, ""));
            match fill(body, &figures_of(content, &name, of_tables.clone())) {
                Ok(text) => {
                    _ = content.help.insert(name, HelpPage { summary: summary.trim().to_owned(), text })
                }
                Err((near, why)) => {
                    let line = text.lines().position(|line| line.contains(&near)).unwrap_or(0);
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

fn figures_of(content: &Content, name: &str, mut figures: PageFigures) -> PageFigures {
    let mut script = None;
    if let Some(id) = content.guilds.get(name) {
        let guild = &content.guilds[id];
        figures.insert("fee".into(), guild.fee.into());
        figures.extend(
            guild.needs.iter().map(|(&stat, &least)| (content.stats.bare_name(stat).into(), least.into())),
        );
        script = content.guilds.script(id);
    }
    if let Some(id) = content.spells.get(name) {
        let spell = &content.spells[id];
        if spell.cost.names().is_empty() {
            figures.insert("cost".into(), spell.cost.value(&PageFigures::default()));
        }
        script = content.spells.script(id);
    }
    let tune = script.into_iter().flat_map(|script| &content.scripts[script].tune);
    figures.extend(tune.filter_map(|(key, value)| Some((key.clone(), value.as_i64()?))));
    figures
}

/// On failure: some text near the fault, and the reason.
fn fill(body: &str, figures: &PageFigures) -> Result<Text, (String, String)> {
    let template = Template::parse(&reflow(body)).map_err(|error| (String::new(), error.to_string()))?;
    let (mut text, mut fault) = (Text::new(), None);
    template.write(&mut text, Style::PLAIN, |out, style, field| match field_value(field, figures) {
        Ok(value) => _ = out.push_styled(style, &value),
        Err(why) => fault = Some((format!("{{{field}}}"), why)),
    });
    fault.map_or(Ok(text), Err)
}

fn field_value(field: &str, figures: &PageFigures) -> Result<String, String> {
    let seconds = field.strip_prefix("time ");
    let formula = Formula::parse(seconds.unwrap_or(field))?;
    if let Some(unknown) = formula.names().into_iter().find(|name| !figures.contains_key(*name)) {
        let hint = did_you_mean(unknown, figures.keys().map(String::as_str));
        let hint = if hint.is_empty() {
            "; a figure is a whole number in `tune` or a table, with no quotes"
        } else {
            &hint
        };
        return Err(format!("this page has no figure `{unknown}`{hint}"));
    }
    let value = formula.value(figures);
    Ok(if seconds.is_some() {
        Span(value.unsigned_abs().saturating_mul(1000)).to_string()
    } else {
        value.to_string()
    })
}
