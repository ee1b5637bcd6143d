//! tbaMUD's triggers, translated and then played.

use magesoul_tests::{Game, assert_has};
use serde_json::{Value, json};

const ROOMS: &str = "#1\nHall~\nBare.\n~\n0 0 0 0 0 0\nD0\n~\n~\n0 -1 2\nS\nROOM\
    #2\nYard~\nBare.\n~\n0 0 0 0 0 0\nD2\n~\n~\n0 -1 1\nS\n#3\nVault~\nBare.\n~\n0 0 0 0 0 0\nS\n$~\n";
const MOBILES: &str = "#1\nclerk~\nthe clerk~\nA clerk waits.\n~\nDusty.\n~\n\
    10 0 0 0 0 0 0 0 0 E\n5 17 4 2d2+60 1d2+1\n0 0\n8 8 2\nE\nMOBILE$\n";
const OBJECTS: &str = "#1\nseal~\na seal~\nA seal lies here.~\n~\n12 0 0 0 0 a 0 0 0 0 0 0 0\n0 0 0 0\n1 4 0 0 0\nOBJECT\
    #2\nmedal~\na medal~\nA medal lies here.~\n~\n12 0 0 0 0 a 0 0 0 0 0 0 0\n0 0 0 0\n1 4 0 0 0\n$~\n";
const ZONE: &str = "#0\nNobody~\nKeep~\n0 99 20 2 0 0 0 0 1 5\nM 0 1 1 1\nO 0 1 1 1\nS\n$\n";

/// Each trigger is its line of types, its phrase and its code. It goes on the hall, the clerk or the seal.
fn keep(triggers: &[(&str, &str, &str)]) -> (Game, Value) {
    let game = Game::bundled();
    let numbered = || (1..).zip(triggers);
    let uses = |kind| -> String {
        numbered()
            .filter(|(_, it)| it.0.starts_with(kind))
            .map(|(number, _)| format!("T {number}\n"))
            .collect()
    };
    let text = |(number, (types, phrase, code)): (i32, &(&str, &str, &str))| {
        format!("#{number}\nTest~\n{types}\n{phrase}~\n{code}\n~\n")
    };
    game.write("old/0.trg", &numbered().map(text).collect::<String>());
    game.write("old/0.wld", &ROOMS.replace("ROOM", &uses('2')));
    game.write("old/0.mob", &MOBILES.replace("MOBILE", &uses('0')));
    game.write("old/0.obj", &OBJECTS.replace("OBJECT", &uses('1')));
    game.write("old/0.zon", ZONE);
    let said =
        game.shell("import old --out keep --entrance 2 --json").unwrap_or_else(|said| panic!("{said}"));
    let made: Value = serde_json::from_str(said.lines().next().unwrap_or_default()).expect("it is JSON");
    (game, made["scripts"].clone())
}

fn play(game: &Game, script: &str) {
    game.write("try.play", &format!("@player Ada level=10 coins=100 room=keep:hall\n{script}"));
    game.shell("play --pack keep try.play").unwrap_or_else(|said| panic!("{said}"));
}

/// What a room's trigger says when `try` is typed.
fn assert_says(code: &str, said: &str) {
    let (game, scripts) = keep(&[("2 c 100", "try", &format!("{code}\n%echo% <%out%>"))]);
    assert_eq!(scripts, json!({ "found": 1, "converted": 1 }));
    play(&game, &format!("Ada> try\nAda< <{said}>"));
}

#[test]
fn sums_and_variables_are_worked_out_as_tbamud_does() {
    let code = "eval a 9 - 3 - 1\neval b 7 / 2 + (2 * 3)\neval c %nothing% || Ada /= DA
        set word[2] two words\nset n 2\neval d %%word[%n%]%%
        set out %a% %b% %c% %d.cdr% %actor.room.vnum% %actor.name.strlen% 5%%";
    assert_says(code, "7 9 1 words 1 3 5%");
}

#[test]
fn blocks_run_as_tbamud_scans_them() {
    let code = "set i 0\nwhile %i% < 4\neval i %i% + 1
        switch %i%\ncase 1\nset out %out%a\ncase 2\nset out %out%b\nbreak\ndefault\nset out %out%c\nbreak\ncase 4
        set out never\ndone\ndone\nend\nif 0\nelse if 0\nset out %out%d\nend\nwecko misspelt\nif 1";
    assert_says(code, "abbccd");
}

#[test]
fn an_endless_loop_ends_the_trigger_and_an_unclosed_if_skips_the_rest() {
    let (game, _) = keep(&[
        ("2 c 100", "spin", "%echo% Before.\nwhile 1\nnop 1\ndone\n%echo% After."),
        ("2 c 100", "skip", "%echo% Before.\nif 0\n%echo% Inside.\n%echo% After."),
    ]);
    play(&game, "Ada> spin\nAda< Before.\nAda!< After.\nAda> skipping\nAda< Before.\nAda!< After.");
}

#[test]
fn text_stays_text_and_comments_are_kept() {
    let text = r#"]] `{game.flag("x")}` \ " ' --[[ {actor}"#;
    let (game, _) = keep(&[("2 c 100", "try", &format!("*[[ A remark.\n%echo% {text} %actor.name%"))]);
    play(&game, &format!("Ada> try\nAda< {text} Ada"));
    let module = game.read("keep/library/triggers/1_test.luau");
    assert_has!(module, "-- [[ A remark.");
    assert_has!(module, "0.trg:1");
    assert_has!(game.shell("check keep").expect("it passes"), "errors: 0");
}

#[test]
fn a_quest_goes_on_through_a_restart_and_is_remembered() {
    let code = "if %object.vnum% != 1 || %actor.varexists(paid)%\nreturn 0\nsay No.\nhalt\nend
        wait 2 s\n%purge% %object%\n%load% obj 2\ngive medal %actor.name%\nnop %actor.gold(7)%
        set paid 1\nremote paid %actor.id%";
    let (game, _) = keep(&[("0 j 100", "", code)]);
    let script = "Ada> get seal;give seal to clerk\n@restart\n@wait 3s\n@expect Ada inventory=medal coins=107
        @restart\n@spawn seal Ada\nAda> give seal to clerk\nAda< No.\n@expect Ada inventory=seal";
    play(&game, script);
}

#[test]
fn a_trigger_can_refuse_and_then_go_on() {
    let (game, _) = keep(&[
        (
            "0 q 100",
            "",
            "if %direction% == north\nreturn 0\nwait 1 s\nsay Not %direction%.\n%door% 1 down room 3\nend",
        ),
        ("1 g 100", "", "return 0\n%send% %actor% It is too hot."),
        ("2 c 100", "*", "if %cmd.mudcommand% != look\nreturn 0\nend"),
    ]);
    let script = "Ada> get seal\nAda< too hot\n@expect Ada inventory!=seal\nAda> l\nAda!< Bare
        Ada> north\n@expect Ada room=keep:hall\n@wait 1s\nAda< Not north.\nAda> down\n@expect Ada room=keep:vault";
    play(&game, script);
}

#[test]
fn a_trigger_that_cannot_give_takes_nothing() {
    let (game, scripts) = keep(&[
        ("0 j 100", "", "%purge% %object%\nnop %actor.questpoints(5)%"),
        ("0 m 1", "", "%load% obj 999"),
    ]);
    assert_eq!(scripts, json!({ "found": 2, "converted": 0 }));
    assert_has!(game.read("keep/import-report.txt"), "0.trg:6: trigger 1: a line is not translated");
    assert_has!(game.read("keep/library/triggers/1_test.luau"), "NOT TRANSLATED, line 6: nop %actor.quest");
    let script = "Ada> get seal;give seal to clerk\nAda< does not take\nAda> give 5 coins to clerk
        @expect Ada inventory=seal coins=100";
    play(&game, script);
}

#[test]
fn a_random_trigger_runs_only_while_a_player_is_there() {
    let (game, _) = keep(&[
        ("2 b 100", "", "eval drips %drips% + 1\nglobal drips"),
        ("2 c 100", "count", "%echo% Drips: %drips%."),
    ]);
    play(&game, "@wait 27s\nAda> north\n@wait 1h\nAda> south;count\nAda< Drips: 2.");
}

#[test]
fn nesting_past_the_limits_is_reported() {
    let blocks = "if 1\n".repeat(5000);
    let brackets = format!("eval x {}1", "(".repeat(500));
    let (game, scripts) = keep(&[("2 c 100", "a", &blocks), ("2 c 100", "b", &brackets)]);
    assert_eq!(scripts, json!({ "found": 2, "converted": 0 }));
    assert_has!(game.read("keep/import-report.txt"), "too deep");
}
