//! Putting values into words: filling a template's fields with the right article, case and number.

use std::borrow::Cow;

use magesoul_protocol::{Style, Template, Text};

use super::field::{BARE, GENDER, POSSESSIVE};
use super::grammar::{Case, Forms};
use super::{Field, Language, Value};
use crate::values::{Name, Span, capitalised};

const UNITS: [(&str, u64); 4] = [("day", 86_400), ("hour", 3600), ("minute", 60), ("second", 1)];

/// How a value is wanted. The values inside a list or a message take it over, unless their field says otherwise.
#[derive(Clone, Copy, Default)]
struct Form<'a> {
    case: Option<&'a str>,
    is_indefinite: bool,
    /// It stands in a text that has no translation.
    is_english: bool,
}

fn find<'v>(values: &'v [(&str, Value)], subject: &str) -> Option<Cow<'v, Value>> {
    values.iter().find(|(name, _)| name.eq_ignore_ascii_case(subject)).map(|(_, value)| Cow::Borrowed(value))
}

impl Language {
    pub fn text(&self, value: impl Into<Value>) -> Text {
        match value.into() {
            Value::Styled(text) => *text,
            value => self.styled(Style::PLAIN, &value),
        }
    }

    pub fn styled(&self, style: Style, value: &Value) -> Text {
        let mut text = Text::new();
        self.write_value(&mut text, style, value, Form::default());
        text
    }

    pub fn string(&self, value: impl Into<Value>) -> String {
        match value.into() {
            Value::Text(text) => text,
            value => self.text(value).as_str().to_owned(),
        }
    }

    pub fn write(&self, out: &mut Text, style: Style, template: &Template, values: &[(&str, Value)]) {
        self.fill(out, style, template, |subject| find(values, subject));
    }

    /// A field whose subject `value_of` does not know is left as it is written.
    pub fn fill<'v>(
        &self,
        out: &mut Text,
        style: Style,
        template: &Template,
        value_of: impl Fn(&str) -> Option<Cow<'v, Value>>,
    ) {
        self.fill_as(out, style, template, &value_of, Form::default());
    }

    fn fill_as<'v>(
        &self,
        out: &mut Text,
        style: Style,
        template: &Template,
        value_of: &dyn Fn(&str) -> Option<Cow<'v, Value>>,
        outer: Form,
    ) {
        template.write(out, style, |out, style, written| {
            let field = Field::parse(written);
            let form = Form {
                case: field.case.or(outer.case),
                is_indefinite: field.is_indefinite || outer.is_indefinite,
                is_english: !template.is_translated,
            };
            match (value_of(field.subject), field.choices) {
                (Some(value), Some(choices)) => {
                    let chosen = choices.split('|').take(self.choice(&value, form) + 1).last();
                    out.push_styled(style, chosen.unwrap_or_default());
                }
                (Some(value), None) if field.has_capital => self.write_with_capital(out, style, &value, form),
                (Some(value), None) => self.write_value(out, style, &value, form),
                (None, _) => match value_of(written) {
                    Some(value) => self.write_value(out, style, &value, form),
                    None => _ = out.push_styled(style, &format!("{{{written}}}")),
                },
            }
        });
    }

    /// The first choice is for the reader or for 1, the second for anyone else, and any third for several.
    fn choice(&self, value: &Value, form: Form) -> usize {
        match value {
            Value::Number(count) | Value::Counted(count, _) if form.is_english => usize::from(*count != 1),
            Value::Number(count) | Value::Counted(count, _) => self.plurals.form(*count),
            Value::Name(name) if form.case == Some(GENDER) => {
                name.forms().and_then(|it| it.gender).unwrap_or(0)
            }
            _ if form.case == Some(GENDER) => 0,
            Value::You => 0,
            Value::Name(name) if name.forms().is_some_and(|forms| forms.is_plural) => 2,
            Value::List(values, _) if let [only] = &values[..] => self.choice(only, form),
            Value::List(..) => 2,
            _ => 1,
        }
    }

    fn write_with_capital(&self, out: &mut Text, style: Style, value: &Value, form: Form) {
        let mut text = Text::new();
        self.write_value(&mut text, style, value, form);
        let first = text.as_str().chars().next().map_or(0, char::len_utf8);
        for (style, letter) in text.runs(0..first) {
            out.push_styled(style, &capitalised(letter));
        }
        out.append_range(&text, first..text.as_str().len());
    }

    fn write_value(&self, out: &mut Text, style: Style, value: &Value, form: Form) {
        match value {
            Value::Text(text) => _ = out.push_styled(style, text),
            Value::Styled(text) => {
                for (own, run) in text.runs(0..text.as_str().len()) {
                    out.push_styled(if own == Style::PLAIN { style } else { own }, run);
                }
            }
            Value::Number(number) => _ = out.push_styled(style, itoa::Buffer::new().format(*number)),
            Value::Name(name) => self.write_name(out, style, &name_as(name, form)),
            Value::You => {
                out.push_styled(style, &name_as(&self.name("you"), form));
            }
            Value::Counted(count, name) => {
                let values =
                    [("count", Value::Number(*count)), ("noun", self.noun_after(*count, name, form).into())];
                self.write(out, style, self.template("lists.counted"), &values);
            }
            Value::Time(span) => self.write_time(out, style, *span, form),
            Value::List(values, joint) => self.write_list(out, style, values, *joint, form),
            Value::Message(id, values) => {
                let is_possessive = form.case == Some(POSSESSIVE);
                let form = if is_possessive { Form { case: None, ..form } } else { form };
                self.fill_as(out, style, self.template(id), &|subject| find(values, subject), form);
                out.push_styled(style, if is_possessive { "'s" } else { "" });
            }
        }
    }

    fn write_name(&self, out: &mut Text, style: Style, name: &str) {
        let contracted = self.contractions.iter().find_map(|it| {
            let before = out
                .as_str()
                .strip_suffix(&it.preposition)
                .filter(|before| !before.ends_with(char::is_alphabetic))?;
            Some((before.len(), it.short.as_str(), name.strip_prefix(&it.article)?))
        });
        let (length, short, rest) = contracted.unwrap_or((out.as_str().len(), "", name));
        out.truncate(length);
        out.push_styled(style, short).push_styled(style, rest);
    }

    fn noun_after(&self, count: i64, name: &Name, form: Form) -> String {
        let case = name.forms().and_then(|forms| forms.case(form.case));
        let singular = case.map_or(name.without_article(), |case| &case.bare);
        match (self.plurals.plural(count), case.map_or(&[][..], |case| &case.plurals)) {
            (None, _) => singular.to_owned(),
            (Some(_), []) if name.forms().is_none_or(|forms| forms.gender.is_none()) => {
                format!("{singular}s")
            }
            (Some(place), plurals) => {
                plurals.get(place).or(plurals.last()).map_or(singular, |it| it).to_owned()
            }
        }
    }

    /// Rounded up to the second: "1 hour 6 minutes 40 seconds".
    fn write_time(&self, out: &mut Text, style: Style, span: Span, form: Form) {
        let mut left = span.0.div_ceil(1000);
        let mut gap = "";
        for (unit, seconds) in UNITS {
            let count = left / seconds;
            left %= seconds;
            if count > 0 || (seconds == 1 && gap.is_empty()) {
                out.push_styled(style, std::mem::replace(&mut gap, " "));
                self.write_value(out, style, &Value::Counted(count as i64, self.name(unit)), form);
            }
        }
    }

    fn write_list(&self, out: &mut Text, style: Style, values: &[Value], joint: Option<&str>, form: Form) {
        if let Some((joint, (last, first @ [_, ..]))) = joint.zip(values.split_last()) {
            let parts = [("first", Value::List(first.to_vec(), None)), ("last", last.clone())];
            return self.fill_as(out, style, self.template(joint), &|subject| find(&parts, subject), form);
        }
        for (place, value) in values.iter().enumerate() {
            if place > 0 {
                self.write(out, style, self.template("lists.comma"), &[]);
            }
            self.write_value(out, style, value, form);
        }
    }

    /// A name that reads as `value` does, such as "the corpse of a rat". It has the gender and the cases of `head`.
    pub fn name_from(&self, value: &Value, head: &Name) -> Name {
        let written = |case: Option<&str>| {
            let mut text = Text::new();
            self.write_value(&mut text, Style::PLAIN, value, Form { case, ..Form::default() });
            text.as_str().to_owned()
        };
        let name = written(None);
        let Some(forms) = head.forms().filter(|forms| forms.gender.is_some()) else {
            return Name::new(&name);
        };
        let case = |case: &Case| {
            let text = written(Some(&case.name));
            Case {
                name: case.name.clone(),
                written: text.clone(),
                definite: text.clone(),
                bare: text,
                plurals: Vec::new(),
            }
        };
        let is_plural = forms.is_plural || matches!(value, Value::Counted(count, _) if *count != 1);
        let cases = forms.cases.iter().map(case).collect();
        Name::with_forms(&name, Forms { gender: forms.gender, is_plural, cases, ..Forms::default() })
    }
}

fn name_as<'a>(name: &'a Name, form: Form) -> Cow<'a, str> {
    let name = if form.is_english { name.in_english() } else { name };
    let case = name.forms().and_then(|forms| forms.case(form.case));
    let text = match (case, form.is_indefinite) {
        _ if form.case == Some(BARE) => name.without_article().into(),
        (Some(case), true) => case.written.as_str().into(),
        (Some(case), false) => case.definite.as_str().into(),
        (None, true) => name.as_str().into(),
        (None, false) => name.definite(),
    };
    let lacks_possessive = form.case == Some(POSSESSIVE) && case.is_none_or(|case| case.name != POSSESSIVE);
    if lacks_possessive { format!("{text}'s").into() } else { text }
}
