//! Text that a builder wrote for players to read.

use magesoul_protocol::Template;

use crate::did_you_mean;

/// Marked-up text. Its fields may name only those who take part in an event.
#[derive(Clone, Debug, Default)]
pub struct Prose(pub Template);

pub(crate) const ROLES: [&str; 3] = ["actor", "target", "item"];

impl Prose {
    pub fn parse(source: &str) -> Result<Prose, String> {
        let template = Template::parse(&reflow(source)).map_err(|error| error.to_string())?;
        for field in template.fields() {
            let role = crate::language::Field::parse(field).subject.to_lowercase();
            if !ROLES.contains(&role.as_str()) && role != "name" {
                let hint = did_you_mean(&role, ROLES);
                return Err(format!(
                    "`{{{field}}}` is neither a style nor one of actor, target, item and name{hint}"
                ));
            }
        }
        Ok(Prose(template))
    }
}

impl std::ops::Deref for Prose {
    type Target = Template;

    fn deref(&self) -> &Template {
        &self.0
    }
}

super::from_string!(Prose, "text", Prose::parse);

/// Joins the lines of each paragraph, so that every screen wraps it at its own width.
///
/// Indentation that all lines share is dropped. A line indented further keeps a line to itself.
pub fn reflow(source: &str) -> String {
    let source = source.trim_end().trim_start_matches('\n');
    let indent_of = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let shared = source.lines().filter(|line| !line.trim().is_empty()).map(indent_of).min().unwrap_or(0);
    let mut flowed = String::with_capacity(source.len());
    let mut joinable = false;
    for (number, line) in source.lines().enumerate() {
        let line = line.get(shared..).unwrap_or("").trim_end();
        let flows = !line.is_empty() && indent_of(line) == 0;
        if number > 0 {
            flowed.push(if joinable && flows { ' ' } else { '\n' });
        }
        flowed.push_str(line);
        joinable = flows;
    }
    flowed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paragraphs_join_and_indented_lines_stay() {
        assert_eq!(reflow("\tone\n\ttwo\n\n\t  a\n\t  b\n\tthree\n\t"), "one two\n\n  a\n  b\nthree");
    }
}
