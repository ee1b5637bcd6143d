//! The fields that version 0.1.0 had for the rules of one game. Packs hold those rules now, so each such field is
//! turned into what a pack would write today.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::overrides;
use crate::values::Formula;
use crate::{Content, Problem};

/// Each section and field, with the override that stands for it. `"$"` is the field's value.
const FIELDS: [(&str, &str, &str); 4] = [
    (
        "guilds",
        "armour_tag",
        r#"append.scripts = [{ script = "base:behaviours/spoiling_armour", tune.tag = "$" }]"#,
    ),
    (
        "monsters",
        "mechanical",
        r#"heals = "never"
        append = { tags = ["mechanical"], traits = ["mechanical"], scripts = ["base:behaviours/machine"] }"#,
    ),
    ("monsters", "wilful", r#"append.scripts = ["base:behaviours/wilful"]"#),
    ("rooms", "sunless", r#"time = "night""#),
];

/// `value` with `given` in place of `"$"`, and all of it at the place of the field that it stands for.
fn filled_in<'a>(value: DeValue<'a>, given: &DeValue<'a>, span: &Range<usize>) -> Spanned<DeValue<'a>> {
    let inner = |inner: Spanned<DeValue<'a>>| filled_in(inner.into_inner(), given, span);
    let value = match value {
        DeValue::Table(table) => DeValue::Table(
            table
                .into_iter()
                .map(|(key, value)| (Spanned::new(span.clone(), key.into_inner()), inner(value)))
                .collect(),
        ),
        DeValue::Array(list) => DeValue::Array(list.into_iter().map(inner).collect()),
        DeValue::String(text) if text == "$" => given.clone(),
        plain => plain,
    };
    Spanned::new(span.clone(), value)
}

pub(super) fn respell(definition: &mut Spanned<DeValue>, section: &str) {
    for (_, field, today) in FIELDS.into_iter().filter(|&(own, ..)| own == section) {
        let DeValue::Table(fields) = definition.get_mut() else { return };
        let given = fields.remove(field).filter(|given| given.get_ref().as_bool() != Some(false));
        if let Some((given, today)) = given.and_then(|given| Some((given, DeTable::parse(today).ok()?))) {
            let changes = filled_in(DeValue::Table(today.into_inner()), given.get_ref(), &given.span());
            // A list that is not one is reported when the definition is read.
            _ = overrides::apply(definition, changes, false);
        }
    }
}

/// Passes `consume.alcohol`, and the rules about it, to the pool of that name.
pub(super) fn settle_drink(content: &mut Content, problems: &mut Vec<Problem>) {
    let alcohol = content.pool_called("alcohol");
    for (item, entry) in content.items.definitions.iter_mut().zip(&content.items.names.entries) {
        if let Some(drink) = item.consume.as_mut().filter(|drink| drink.alcohol != 0) {
            drink.pools.extend(alcohol.zip(Some(drink.alcohol)));
            problems.extend(alcohol.is_none().then(|| entry.place.error("this game has no pool `alcohol`")));
        }
    }
    let Some(alcohol) = alcohol else { return };
    let formula = |text: String| Formula::parse(&text).ok();
    let rules = &mut content.rules.healing;
    let pool = &mut content.pools.definitions[alcohol.index()];
    if let Some(pace) =
        rules.drunk.and_then(|times| formula(format!("1 + {} * min(alcohol, 1)", times.max(1) - 1)))
    {
        rules.pace = pace;
    }
    pool.drains = rules.sobering_beats.map_or(pool.drains, |beats| beats.max(1).try_into().ok());
    pool.limit = rules.tolerance.take().or(pool.limit.take());
    let reactions =
        content.pools.behaviour(alcohol).reactions.map(|place| &mut content.hook_reactions[place as usize]);
    if let Some((points, reactions)) = content.rules.healing.hangover.zip(reactions) {
        for reaction in reactions.lists.iter_mut().flat_map(|(_, list)| list) {
            reaction.damage = formula(format!("min({points}, hp)")).filter(|_| points > 0);
        }
    }
}
