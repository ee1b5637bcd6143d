//! What may stand between braces in a text.

/// `{item}`, `{A item.acc}`, `{actor's}`, `{nod|nods}` or `{count:coin|coins}`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field<'a> {
    /// Whom or what it is about, in any letter case.
    pub subject: &'a str,
    pub has_capital: bool,
    /// The name keeps the article that it is written with.
    pub is_indefinite: bool,
    pub case: Option<&'a str>,
    /// Words with `|` between them, of which the subject picks one.
    pub choices: Option<&'a str>,
}

/// The case of `{actor's}`.
pub(crate) const POSSESSIVE: &str = "possessive";
/// In place of a case, it gives a name with no article.
pub(crate) const BARE: &str = "bare";
/// In place of a case, it has the choices follow the language's genders.
pub(crate) const GENDER: &str = "gender";

impl<'a> Field<'a> {
    pub fn parse(field: &'a str) -> Field<'a> {
        let (head, choices) = match field.split_once('|') {
            None => (field, None),
            Some((first, _)) => match first.split_once(':') {
                Some((head, _)) => (head, Some(&field[head.len() + 1..])),
                None => ("actor", Some(field)),
            },
        };
        let after_article = head.strip_prefix("a ").or_else(|| head.strip_prefix("A "));
        let name = after_article.unwrap_or(head);
        let (subject, case) = match (name.strip_suffix("'s"), name.split_once('.')) {
            (Some(owner), _) => (owner, Some(POSSESSIVE)),
            (None, Some((subject, case))) => (subject, Some(case)),
            (None, None) => (name, None),
        };
        let has_capital = choices.is_none() && head.starts_with(char::is_uppercase);
        Field { subject, has_capital, is_indefinite: after_article.is_some(), case, choices }
    }

    pub fn is_about(&self, subject: &str) -> bool {
        self.subject.eq_ignore_ascii_case(subject)
    }
}
