//! A recording replays exactly, and holds nothing private.

use std::io::Read;

use magesoul_world::journal::{Recording, Shown};
use magesoul_world::play::{Script, Stage};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::support::{bundled, load, play, proving_ground, with_yard, yard};

const IN_TOWN: &str = "n,e,s,w,u,d,n,e,s,w,look,get all,drop all,kill rat,kill 1,missile,flee,score,say hello,\
    chat hello,pray,rest,search,buy 1,sell all,light,group bob,group accept,follow ada,give 1 coin to bob,quit";
const IN_THE_MAZES: &str = "h,j,k,l,y,u,b,n,s,i,explore,descend,eat,esc,y,valkyrie,play";
const IN_WAVESTORM: &str = "n,e,s,w,hunt,hunt,attack,attack,cast 1,escape,field";

/// As it is when it has been through its file, and that file's bytes unpacked.
fn recorded(stage: &Stage) -> (Recording, String) {
    let mut file = Vec::new();
    let mut unpacked = Vec::new();
    stage.world.recording("a test").unwrap().write_to(&mut file).unwrap();
    let packed = file.splitn(2, |&byte| byte == b'\n').nth(1).unwrap();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut unpacked).unwrap();
    (Recording::read_from(&file[..]).unwrap(), String::from_utf8_lossy(&unpacked).into_owned())
}

fn type_at_random(stage: &mut Stage, rolls: &mut ChaCha8Rng, commands: usize) {
    let players =
        [("Ada", IN_TOWN), ("Bob", IN_TOWN), ("Cyd", IN_TOWN), ("Dot", IN_THE_MAZES), ("Eve", IN_WAVESTORM)];
    for _ in 0..commands {
        let (name, lines) = players.choose(rolls).unwrap();
        if stage.world.session_of(name).is_none() {
            stage.connect(name).unwrap();
        }
        stage.send(name, lines.split(',').collect::<Vec<_>>().choose(rolls).unwrap()).unwrap();
        if rolls.random_ratio(1, 200) && *name != "Eve" && stage.world.session_of(name).is_some() {
            stage.drop_link(name).unwrap();
        }
        stage.wait(rolls.random_range(0..40));
    }
}

#[test]
fn ten_thousand_random_commands_replay_to_the_same_output_and_state() {
    let content = bundled();
    let mut script = Script::new(content.clone(), 7).unwrap();
    play(
        &mut script,
        "@player Ada level=12 stats=12 guild=mages coins=900 room=town:square\n@player Bob room=town:square",
    );
    play(&mut script, "@player Dot room=menace:camp\n@player Eve room=wavestorm:prism");
    play(&mut script, "Eve> physical; close; imbued; red\nEve> north");
    let stage = &mut script.stage;
    let mut rolls = ChaCha8Rng::seed_from_u64(7);
    type_at_random(stage, &mut rolls, 1000);
    stage.keep_journal();
    stage.take_transcript();
    type_at_random(stage, &mut rolls, 10_000);
    let (recording, _) = recorded(stage);
    stage.save_everything();

    let mut shown = Vec::new();
    let replayed = recording.replay(content, &mut |event| {
        if let Shown::Frame(name, frame) = event {
            shown.push((name.to_owned(), frame.text.as_str().to_owned()));
        }
    });
    let replayed = replayed.unwrap();
    let expected = stage.take_transcript();
    assert!(expected.len() > 10_000 && expected.iter().any(|(_, text)| text.contains("A battle begins")));
    // A word that is no command is masked, so what is suggested for it may differ.
    let is_miss = |text: &str| text.contains("not a command") || text.contains("You cannot do that here");
    for (place, (shown, expected)) in shown.iter().zip(&expected).enumerate() {
        assert!(
            shown == expected || is_miss(&shown.1) && is_miss(&expected.1),
            "{place}: {shown:?} is not {expected:?}"
        );
    }
    assert_eq!((shown.len(), replayed.went_astray_at), (expected.len(), None));
    let store = stage.store();
    let differing: Vec<_> =
        replayed.records.iter().filter(|(key, bytes)| store.get(*key) != Some(bytes)).collect();
    assert!(differing.is_empty(), "{:?}", differing.iter().map(|(key, _)| key).collect::<Vec<_>>());
    assert_eq!(replayed.records.len(), store.len());
}

#[test]
fn no_password_tell_or_letter_is_in_a_recording() {
    let content = load(&[proving_ground()]);
    let mut script = Script::new(content.clone(), 1).unwrap();
    let private_lines = "Ada> tell bob SECRETa
        Bob> reply SECRETb
        Ada> look;t bob SECRETc
        Ada> alias hush tell bob
        Ada> hush SECRETd
        Ada> 'tell bob SECRETe'
        Ada> tel bob SECRETf
        Ada> tell SECRETg
        Ada> SECRETh
        Ada> password SECRETi
        Ada> connect ada SECRETj
        Ada> !
        Ada> mail cyd SECRETk
        Ada> SECRETl
        Ada> .
        Ada> mail bob SECRETm
        Ada> SECRETn
        Ada> .
        Bob> mail 1
        Bob> tells
        Bob> quit;tell ada SECRETo
        @connect Bob
        Bob> mail ada SECRETp
        Bob> SECRETq";
    for name in ["Ada", "Bob", "Cyd"] {
        play(&mut script, &format!("@player {name} room=proving_ground:office"));
    }
    play(&mut script, "Cyd> quit");
    // The first time fills the snapshot, and the second the journal.
    play(&mut script, private_lines);
    script.stage.keep_journal();
    play(&mut script, &format!("Bob> ~q\n{private_lines}\nAda> say plain words"));
    let (recording, bytes) = recorded(&script.stage);
    assert!(bytes.contains("say plain words"));
    assert_eq!(bytes.find("SECRET").map(|at| &bytes[at..at + 7]), None);

    let mut shown = String::new();
    let replayed = recording.replay(content, &mut |event| {
        if let Shown::Frame(_, frame) = event {
            shown += frame.text.as_str();
        }
    });
    assert_eq!(replayed.unwrap().went_astray_at, None);
    assert!(shown.contains("Ada tells you: *******") && shown.contains("It is sent."), "{shown}");
}

#[test]
fn a_recording_becomes_a_play_that_fails_until_the_script_is_mended() {
    let toml = "[rooms.yard]\nname = 'The yard'\ntext = 'It is bare.'\nscript = 'yard'\nisolated = true";
    let faulty = "on.verb('pull', function(event)
        local pulls = event.self:get('pulls', 0) + 1
        event.self:set('pulls', pulls)
        assert(pulls < 3, 'the rope breaks')
        event.who:tell(`Pull {pulls}, roll {random(1000)}.`)
    end)";
    let mut script = with_yard(&[("yard.toml", toml), ("yard.luau", faulty)]);
    play(&mut script, "@player Ada room=yard:yard\nAda> pull");
    script.stage.keep_journal();
    play(&mut script, "@wait 3s\nAda> pull\n@wait 1s");
    let rolled = script.stage.seen("Ada").trim().to_owned();
    script.stage.send("Ada", "pull").unwrap();
    let (recording, _) = recorded(&script.stage);
    let content = script.stage.world.content().clone();
    let written = recording.as_play(content.clone()).unwrap();

    let mut shown = String::new();
    let failure = magesoul_world::play::run(content, 9, &written, &mut |line| shown += line).unwrap_err();
    assert!(failure.message.contains("the rope breaks") && shown.contains(&rolled), "{failure:?} {shown}");
    let mended = yard(&[("yard.toml", toml), ("yard.luau", &faulty.replace("< 3", "< 9"))]);
    assert_eq!(recording.differing_packs(&mended).into_iter().collect::<Vec<_>>(), ["yard"]);
    magesoul_world::play::test(mended, &written).unwrap();
}
