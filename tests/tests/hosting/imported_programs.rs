//! Mob programs, translated and then played.

use magesoul_tests::{Game, assert_has};
use serde_json::{Value, json};

const AREA: &str = "#AREA { 1 5} Nobody Inn~\n#MOBILES\n#1\nhost~\nthe host~\nA host waits.\n~\nStout.\n~\n\
    human~\nAB 0 0 0\n5 0 1d1+59 0d0+0 1d8+1 punch\n0 0 0 0\n0 0 0 0\nstand stand male 0\n0 0 medium 0\nTRAILERS\n#0\n\
    #OBJECTS\n#1\nmug tin~\na mug~\nA mug lies here.~\ntin~\ntrash 0 A\n0 0 0 0 0\n0 1 0 P\n\
    #2\nmedal~\na medal~\nA medal lies here.~\ntin~\ntrash 0 A\n0 0 0 0 0\n0 1 0 P\n#0\n\
    #ROOMS\n#1\nBar~\nBare.\n~\n0 0 0\nD0\n~\n~\n0 -1 2\nS\n#2\nYard~\nBare.\n~\n0 0 0\nD2\n~\n~\n0 -1 1\nS\n\
    #3\nCellar~\nBare.\n~\n0 0 0\nS\n#0\n#RESETS\nM 0 1 1 1 1\nO 0 1 1 1\nS\n#MOBPROGS\nPROGRAMS#0\n#$\n";

/// `trailers` follow the host's record, and `programs` are numbered from 1.
fn inn(trailers: &str, programs: &[&str]) -> (Game, Value) {
    let game = Game::bundled();
    let programs: String =
        (1..).zip(programs).map(|(number, code)| format!("#{number}\n{code}\n~\n")).collect();
    game.write("inn.are", &AREA.replace("TRAILERS", trailers).replace("PROGRAMS", &programs));
    let said =
        game.shell("import inn.are --out inn --entrance 2 --json").unwrap_or_else(|said| panic!("{said}"));
    let made: Value = serde_json::from_str(said.lines().next().unwrap_or_default()).expect("it is JSON");
    assert_has!(game.shell("check inn").unwrap_or_else(|said| panic!("{said}")), "errors: 0");
    (game, made["scripts"].clone())
}

fn play(game: &Game, script: &str) {
    game.write("try.play", &format!("@player Ada level=6 coins=100 room=inn:bar\n{script}"));
    game.shell("play --pack inn try.play").unwrap_or_else(|said| panic!("{said}"));
}

#[test]
fn a_rom_quest_calls_delays_and_bars_the_way() {
    let programs = [
        "* Thanks first.\nif isnpc $n\nor level $n == 10\nand carries $i mug\nmob junk mug\nmob call 2 $n\nelse
        say Never.\nendif\nmob delay 1",
        "mob oload 2\ngive medal $n\nmob ecko misspelt",
        "mob echoat $q $I nods, and opens $l cellar.\nmob transfer $q 3\nendif\nsay Never.",
        "say Stay, $n.",
    ];
    let (game, scripts) = inn("M give 1 1~\nM delay 3 101~\nM exall 4 0~", &programs);
    assert_eq!(scripts, json!({ "found": 4, "converted": 4 }));
    assert_has!(game.read("inn/library/programs/1.luau"), "-- Thanks first.");
    let script = "Ada> north\nAda< Stay, Ada.\n@expect Ada room=inn:bar
        Ada> get mug;give mug to host\nAda!< Never\n@expect Ada inventory=medal inventory!=mug
        Ada> give medal to host\nAda< does not take\n@wait 5s\nAda< The host nods\n@expect Ada room=inn:cellar";
    play(&game, script);
}

#[test]
fn merc_programs_hear_words_see_deeds_and_take_bribes() {
    let trailers =
        ">speech_prog p open sesame~\nif ispc($n)\nmpechoat $n It opens.\nif level($n) > 30\nsay Never.\n~
        >act_prog p bows before you.~\nsay Rise.\n~\n>bribe_prog 10~\nmpat 3 mpmload 1\nmptransfer $n 3\n~
        >death_prog 100~\nsay Alas.\n~\n|";
    let (game, scripts) = inn(trailers, &[]);
    assert_eq!(scripts, json!({ "found": 4, "converted": 4 }));
    let script = "Ada> say sesame\nAda!< It opens\nAda> say Open Sesame\nAda< It opens.\nAda!< Never
        Ada> bow host\nAda< Rise.\nAda> give 9 coins to host\n@expect Ada coins=100
        Ada> give 10 coins to host\n@expect Ada coins=90 room=inn:cellar\n@slay Ada host\nAda< Alas.";
    play(&game, script);
}

#[test]
fn a_gift_is_refused_if_the_reward_in_another_program_is_not_translated() {
    let (game, scripts) =
        inn("M give 1 mug~\nM delay 2 100~", &["mob junk mug\nmob delay 1", "mob knight $q"]);
    assert_eq!(scripts, json!({ "found": 2, "converted": 0 }));
    assert_has!(game.read("inn/unconverted.txt"), "mob knight $q");
    play(&game, "Ada> get mug;give mug to host\nAda< does not take\n@expect Ada inventory=mug");
}

#[test]
fn a_monster_disarms_casts_a_forks_spell_and_changes_its_name() {
    let trailers = ">fight_prog 100~\ndisarm\nc blazebane $n\nmpmset self short a werewolf\n~\n|";
    let (game, scripts) = inn(trailers, &[]);
    assert_eq!(scripts, json!({ "found": 1, "converted": 1 }));
    let script =
        "@set Ada level=1\n@spawn town:knife Ada\nAda> wield knife\n@dice 0.01\nAda> kill host\n@wait 2s
        Ada< disarms you!\nAda< guard against fire fails\nAda> wield knife\nAda< You wield
        Ada> look\nAda< werewolf";
    play(&game, script);
}
