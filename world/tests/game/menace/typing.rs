//! Lines that mean nothing, at the map and at each kind of question.

use magesoul_protocol::MAX_LINE_BYTES;
use magesoul_world::play::Stage;

use super::{send, valkyrie};
use crate::support::bundled;

fn with_things(things: impl IntoIterator<Item = String>) -> Stage {
    let mut stage = valkyrie(1);
    for scene in ["arena".into(), "health 9999".into()].into_iter().chain(things) {
        send(&mut stage, "Ada", &format!("stage {scene}"));
    }
    stage
}

#[test]
fn a_word_that_is_not_known_spends_no_turn() {
    const WORDS: &str = "attak left right exit stat hp buy bulk sky zzz www ee tal ea hi ok help? go! 2north \
        attak;attak wo,rd inventroy привет attak\tjackal";
    const PROMPTS: [&str; 11] =
        ["esc", "i", "20", "eat", "throw", "throw a", "zap", "travel", "abandon", "D", "I"];
    let mut stage = with_things(["give wand of light".to_owned()]);
    let state = |stage: &mut Stage| {
        let hero = stage.volume("Ada", "hero").unwrap();
        ["turn", "x", "y", "pack"].map(|field| hero[field].clone())
    };
    let before = state(&mut stage);
    for prompt in PROMPTS {
        for word in WORDS.split(' ') {
            let capital: String =
                word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect();
            send(&mut stage, "Ada", "esc");
            for line in [word, &capital, &word.to_uppercase()] {
                if stage.show("Ada").unwrap()["menu"] == "menace:play" {
                    send(&mut stage, "Ada", prompt);
                }
                assert_ne!(send(&mut stage, "Ada", line), "", "`{line}` after `{prompt}` gets no answer");
            }
            assert_eq!(state(&mut stage), before, "`{word}` after `{prompt}`");
        }
    }
}

/// Each fills a line with what makes some pattern or loop go back over it.
fn long_texts() -> Vec<String> {
    let filled = |before: &str, part: &str, after: &str| {
        format!("{before}{}{after}", part.repeat((MAX_LINE_BYTES - 40) / part.len()))
    };
    let mut texts = [" ", "1", "a", ",", "-", "/"].map(|part| filled("a", part, "b")).to_vec();
    texts.extend(["the ", "? ", "* ", "1 ", "time,"].map(|part| filled("", part, "x")));
    texts.extend(["name:a", "endgame:1", "dogname:a", "- a", "a at 1"].map(|start| filled(start, " ", "?")));
    texts
}

#[test]
fn no_long_line_makes_a_handler_run_away() {
    // Arrows of different strengths fill the pack, which every name is compared with.
    let mut stage = with_things((1..50).map(|plus| format!("give +{plus} arrow")));
    let content = bundled();
    let choices = &content.menus[content.menus.get("menace:play").unwrap()].choices;
    let takers = choices.iter().filter(|(_, choice)| !choice.usage.is_empty()).map(|(word, _)| word.as_str());
    for text in long_texts() {
        for word in takers.clone().chain(["options", "call a", "press"]) {
            send(&mut stage, "Ada", &format!("{word} {text}"));
            send(&mut stage, "Ada", "esc");
        }
        for question in ["D", "O", "drop", "call a", "engrave -", "whatis", "stage"] {
            for line in [question, &text, "esc", "again", "esc"] {
                send(&mut stage, "Ada", line);
            }
        }
        stage.direct("volume Ada hero food=900").unwrap();
    }
    assert_eq!(stage.show("Ada").unwrap()["menu"], "menace:play");
}
