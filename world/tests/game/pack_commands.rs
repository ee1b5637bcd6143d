//! The commands and verbs that packs add, and the commands that monsters run.

use crate::support::play_with_restarts;

const ROOMS: &str = r#"
[rooms.shed]
name = "The shed"
text = "It is bare."
isolated = true
exits.north = { to = "loft", back = "south", door = "hatch" }
items = ["lamp"]

[rooms.loft]
name = "The loft"
text = "It is low."

[doors.hatch]
name = "a hatch"

[items.lamp]
name = "a lamp"
text = "It is brass."
actions = [
    { verbs = ["turn on", "switch on"], words = "lamp", tell = "It is on." },
    { verbs = "turn", words = "lamp", tell = "It spins." },
]
"#;

fn play_among(more: &str, script: &str, play: &str) {
    let play = format!("@player Ada level=10 stats=15 room=yard:shed\n{play}");
    play_with_restarts(&[("rooms.toml", ROOMS), ("more.toml", more), ("own.luau", script)], &play);
}

#[test]
fn a_verb_of_several_words_comes_before_its_first() {
    let play = "Ada> turn on lamp\nAda< It is on.
        Ada> TURN  the lamp ON\nAda< It is on.
        Ada> switch on the lamp\nAda< It is on.
        Ada> turn lamp\nAda< It spins.";
    play_among("", "", play);
}

#[test]
fn a_command_has_help_usage_aliases_and_a_place_in_the_list() {
    let more = "[commands.haggle]\nhelp = 'Argues a price.'\nusage = 'ITEM'\naliases = 'dicker'\ngroup = 'Market'\nscript = 'own'";
    let play = "Ada> haggle\nAda< haggle ITEM
        Ada> dicker lamp\nAda< [lamp]
        Ada> hagg lamp\nAda< [lamp]
        Ada> help haggle\nAda< Argues a price.\nAda< dicker
        Ada> commands\nAda< Market\nAda< haggle";
    play_among(more, "on.command(function(event) event.who:tell(`[{event.text}]`) end)", play);
}

#[test]
fn a_command_is_unknown_to_those_who_lack_it_unless_it_has_a_refusal() {
    let more = "[commands.soar]\nhelp = 'Flies.'\nwhen = { level = 20 }\nactions = [{ tell = 'Up.' }]
        [commands.dive]\nhelp = 'Dives.'\nwhen = { level = 20 }\nrefusal = 'Not yet.'\nactions = [{ tell = 'Down.' }]";
    let play = "Ada> soar\nAda< not a command
        Ada> commands\nAda!< soar
        Ada> dive\nAda< Not yet.
        @set Ada level=20
        Ada> soar;dive\nAda< Up.\nAda< Down.";
    play_among(more, "", play);
}

#[test]
fn a_command_that_declines_leaves_the_line_to_the_game() {
    let more = "[commands.get]\nhelp = 'Gets.'\nusage = 'ITEM'\nscript = 'own'";
    let script = "on.command(function(event)
            if event.text ~= 'lost' then return false end
            event.who:tell('You wander off.')
        end)";
    play_among(more, script, "Ada> get lost\nAda< wander off\nAda> get lamp\n@expect Ada inventory=lamp");
}

#[test]
fn a_verb_that_declines_may_have_given_its_word_a_new_meaning() {
    let more = "[items.charm]\nname = 'a charm'\ntext = 'It hums.'\nscript = 'own'";
    let script = "on.verb('time', function(event)
            game.room('shed'):add_exit('time', game.room('loft'))
            return false
        end)";
    play_among(more, script, "@spawn yard:charm Ada\nAda> time\n@expect Ada room=yard:loft");
}

#[test]
fn a_command_can_ask_and_wait() {
    let script = "on.command(function(event)
            local stake = ask(event.who, 'How much?')
            wait(2)
            event.who:tell(`You lose {stake}.`)
        end)";
    let play = "Ada> bet\nAda< How much?\nAda> 5\n@wait 2s\nAda< You lose 5.";
    play_among("[commands.bet]\nhelp = 'Bets.'\nscript = 'own'", script, play);
}

#[test]
fn a_monster_runs_the_commands_of_players() {
    let more = "[monsters.imp]\nname = 'an imp'\ntext = 'Small.'\nlevel = 5
        on_say = [{ words = 'go', does = ['get lamp', 'say Bye.', 'wave', 'open hatch', 'north', 'drop lamp'] }]";
    let play = "@spawn yard:imp Ada
        Ada> say go
        Ada< The imp picks up a lamp.
        Ada< The imp says: Bye.
        Ada< waves
        @expect imp room=yard:loft
        Ada> north;get lamp
        @expect Ada inventory=lamp";
    play_among(more, "", play);
}

#[test]
fn a_monster_is_told_why_a_command_fails_and_reaches_nothing_private() {
    let more = "[monsters.imp]\nname = 'an imp'\ntext = 'Small.'\nlevel = 5\nscript = 'own'";
    let script = "on.say(function(event)
            local has_worked, why = event.self:force(event.text)
            event.who:tell(`[{has_worked} {why}]`)
        end)";
    let play = "@spawn yard:imp Ada
        Ada> say tell ada boo\nAda< [false A monster has no command 'tell'.]
        Ada> say quit\nAda< [false A monster has no command 'quit'.]
        Ada> say get moon\nAda< [false
        Ada> say get lamp\nAda< [true nil]";
    play_among(more, script, play);
}
