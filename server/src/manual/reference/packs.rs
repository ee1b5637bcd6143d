//! The lists of the bundled game's commands and ready-made behaviours.

use magesoul_content::values::Prose;
use magesoul_protocol::Style;

use super::{code, table};

const STAFF_GROUPS: [&str; 3] = ["Building", "Testing", "Staff"];

/// What is to be typed stands in quotes in the game, and as code here.
fn as_markdown(prose: &Prose) -> String {
    let text = prose.to_text();
    let piece = |(style, run): (Style, &str)| match style {
        Style::COMMAND => code(run),
        _ => run.replace('*', "\\*").replace('<', "\\<"),
    };
    let marked: String = text.runs(0..text.as_str().len()).map(piece).collect();
    marked.replace("'`", "`").replace("`'", "`")
}

pub fn commands(for_staff: bool) -> String {
    let content = magesoul_content::load(&crate::bundled::packs()).content.expect("the bundled packs load");
    let mut groups: Vec<_> = content.rules.command_groups.iter().map(String::as_str).collect();
    for (_, command) in content.commands.iter() {
        let group = command.group.as_deref().expect("each bundled command has a group");
        groups.extend((!groups.contains(&group)).then_some(group));
    }
    let mut text = String::new();
    for group in groups.into_iter().filter(|group| STAFF_GROUPS.contains(group) == for_staff) {
        let commands = content.commands.iter().filter(|(_, command)| command.group.as_deref() == Some(group));
        let rows = commands.map(|(id, command)| {
            let form = format!("{} {}", content.commands.bare_name(id).replace('_', " "), command.usage);
            let aliases = Vec::from_iter(command.aliases.iter().map(code)).join(", ");
            vec![code(form.trim()), aliases, as_markdown(&command.help)]
        });
        text += &format!("## {group}\n\n{}\n", table(&["Command", "Also", "What it does"], rows));
    }
    text
}

/// Each script opens with a comment that says what it is for, and then lists its `tune`.
pub fn behaviours() -> String {
    let base = crate::bundled::packs().into_iter().find(|pack| pack.label == "base").expect("it is bundled");
    let rows = base.files_like("behaviours/", ".luau").map(|(name, _, source)| {
        let comment: Vec<_> = source.lines().skip(1).map_while(|line| line.strip_prefix("-- ")).collect();
        let comment = comment.join(" ");
        let (purpose, tune) = comment.split_once(" tune: ").unwrap_or((&comment, ""));
        vec![code(name), purpose.to_owned(), tune.to_owned()]
    });
    table(&["Behaviour", "What it is for", "Its `tune`"], rows)
}
