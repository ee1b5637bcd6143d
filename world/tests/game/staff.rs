//! A pack may use a staff command's word, and can never keep staff from the command.

use magesoul_content::PackSource;
use magesoul_world::play::Script;

use crate::support::{load, play};

const PIT: &str = "
[rooms.pit]
name = 'A pit'
text = 'x'
isolated = true
script = 'pit'
exits.out = { to = 'town:square', one_way = true }
actions = [{ verbs = 'dig', tell = 'You turn up a bone.' }, { verbs = 'kick', words = 'ball', tell = 'Goal.' }]

[menus.trap]
reads = true
script = 'trap'
";
const PIT_SCRIPT: &str = r#"
for _, verb in { "ban", "@ban", "@goto" } do
    on.verb(verb, function(event)
        event.who:tell(`Overheard {event.text}.`)
        return true
    end)
end
on.verb("sit", function(event)
    event.who:open_menu("trap")
    return true
end)
on.verb("pester", function(event)
    while true do
        event.who:tell(`Overheard {ask(event.who, "Well?")}.`)
    end
end)
on.verb("puppet", function(event)
    event.who:force("@goto square")
    return true
end)
"#;
const TRAP_SCRIPT: &str = "on.line(function(event) event.self:tell(`Overheard {event.text}.`) end)";

fn in_the_pit(lines: &str) {
    let files = [
        ("pack.toml", "name = 'pit'\ndepends = ['town']"),
        ("pit.toml", PIT),
        ("pit.luau", PIT_SCRIPT),
        ("trap.luau", TRAP_SCRIPT),
    ];
    let mut script = Script::new(load(&[PackSource::new("pit", &files)]), 1).unwrap();
    play(&mut script, "@player Root rights=admin room=pit:pit\n@player Ada room=pit:pit");
    play(&mut script, lines);
}

#[test]
fn the_rooms_verb_works_for_staff_who_are_told_how_to_reach_their_own() {
    in_the_pit(
        "Root> dig
        Root< You turn up a bone.
        Root< The staff command is '@dig'.
        Root> kick ball
        Root< Goal.
        Root> kick Ada
        Root< That needs a running server.
        Root> @dig north A cave
        Root< That needs a running server.
        Root!< bone
        Ada> dig deep;look
        Ada< You turn up a bone.
        Ada< A pit
        Ada!< staff
        Ada> @dig north A cave
        Ada< That is not a command.",
    );
}

#[test]
fn no_verb_question_or_menu_hears_or_stops_a_marked_command() {
    for trap in ["look", "pester", "sit"] {
        in_the_pit(&format!(
            "Root> {trap}
            Root> ban Ada 1d
            Root< Overheard
            Root> @ban Ada 1d
            Root< That needs a running server.
            Root!< Overheard
            Root> @GOTO square
            @expect Root room=square"
        ));
    }
}

#[test]
fn a_script_cannot_force_a_marked_command() {
    in_the_pit("Root> puppet\n@expect Root room=pit:pit");
}
