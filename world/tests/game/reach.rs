//! What scripts can find and change, and the state that they share with data.

use crate::support::play_with_restarts;

const YARD: &str = r#"
[rooms.shed]
name = "The shed"
text = "It is bare."
isolated = true
script = "own"
monsters = ["rat", "rat"]
exits.north = { to = "loft", back = "south", door = "hatch" }
actions = [
    { verbs = "test", when = { marked = "brave" }, tell = "[marked]" },
    { verbs = "test", when = { flagged = "alarm" }, tell = "[flagged]" },
    { verbs = "test", when = { values = { favour = 3 } }, tell = "[favoured]" },
    { verbs = "test", when = { game_values = { king = "Ada" } }, tell = "[crowned]" },
    { verbs = "test", tell = "[plain]" },
    { verbs = "dare", mark = "brave", flag = "alarm", lasts = "1m" },
    { verbs = "calm", unmark = "brave", unflag = "alarm" },
]

[rooms.loft]
name = "The loft"
text = "It is low."
monsters = ["rat"]

[doors.hatch]
name = "a hatch"

[monsters.rat]
name = "a rat"
text = "It is grey."
level = 1
"#;

/// `run` does `body`, with `me` and `room` at hand, and shows what it returns.
fn play_with(body: &str, play: &str) {
    let script = format!(
        "on.verb('run', function(event)
            local me, room, text = event.who, event.self, event.text
            me:tell(`[{{(function() {body} end)() or 'done'}}]`)
        end)"
    );
    let play = format!("@player Ada room=yard:shed\n{play}");
    play_with_restarts(&[("yard.toml", YARD), ("own.luau", &script)], &play);
}

#[test]
fn things_are_found_by_id_and_by_definition() {
    let body = "local rats = game.monsters('rat')
        return `{#rats} {game.thing(rats[1]:id()) == rats[1]} {game.thing(me:id()) == me} {game.thing('999999')}`";
    play_with(body, "Ada> run\nAda< [3 true true nil]\n@slay Ada rat\nAda> run\nAda< [2 true true nil]");
}

#[test]
fn exits_and_text_that_a_script_has_changed_last() {
    let body = "if text == 'change' then
            room:remove_exit('north')
            room:add_exit('ladder', game.room('loft'))
            room:describe('A {red} ladder stands here.')
        end
        return table.concat(room:exits(), ' ')";
    let play = "Ada> run\nAda< [north]
        Ada> run change\nAda< [ladder]
        @reload
        @restart
        Ada> look\nAda< A {red} ladder stands here.\nAda!< north
        Ada> north\n@expect Ada room=yard:shed
        Ada> ladder\n@expect Ada room=yard:loft";
    play_with(body, play);
}

#[test]
fn a_condition_reads_what_a_script_has_set() {
    let body = "if text == 'king' then game.set('king', me:name())
        elseif text == 'favour' then me:set('favour', me:get('favour', 0) + 2)
        elseif text == 'flag' then game.flag('alarm', 30)
        else me:mark('brave', 10) end";
    let play = "Ada> run favour;test\nAda< [plain]
        Ada> run king;test\nAda< [crowned]
        Ada> run favour;test\nAda< [favoured]
        Ada> run flag;test\nAda< [flagged]
        Ada> run mark;test\nAda< [marked]
        @wait 10s\nAda> test\nAda< [flagged]
        @wait 20s\nAda> test\nAda< [favoured]";
    play_with(body, play);
}

#[test]
fn a_script_sees_what_a_reaction_has_set() {
    let play = "Ada> run\nAda< [false false]
        Ada> dare;run\nAda< [true true]
        Ada> calm;run\nAda< [false false]
        Ada> dare\n@wait 59s\nAda> run\nAda< [true true]
        @wait 1s\nAda> run\nAda< [false false]";
    play_with("return `{me:has_mark('brave')} {game.has_flag('alarm')}`", play);
}

#[test]
fn the_real_date_moves_with_the_clock() {
    let body = "local now = game.date()
        local before = me:get('then', now)
        me:set('then', now)
        return `{now.unix - before.unix} {(now.weekday - before.weekday) % 7} {(now.hour - before.hour) % 24}`";
    play_with(body, "Ada> run\n@wait 26h\nAda> run\nAda< [93600 1 2]");
}
