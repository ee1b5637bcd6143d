//! What each kind of client is sent, once it has said what it is.

mod wire;

use flate2::{Decompress, FlushDecompress, Status};
use magesoul_protocol::telnet::Input;
use magesoul_protocol::{Frame, Gmcp, Manner, Module, Prompt, Screen, Template};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use wire::Wire;

fn sub(option: u8, payload: &str) -> Vec<u8> {
    [&[0xff, 0xfa, option], payload.as_bytes(), &[0xff, 0xf0]].concat()
}

impl Wire {
    fn named(names: &[&str]) -> Wire {
        let mut wire = Wire::new();
        wire.read(b"\xff\xfb\x18");
        names.iter().for_each(|name| wire.read(&sub(0x18, &format!("\0{name}"))));
        wire.sent.clear();
        wire
    }

    fn answer(&mut self, bytes: &[u8]) -> Vec<u8> {
        self.read(bytes);
        self.sent.split().to_vec()
    }

    fn written(&mut self, frame: &Frame) -> Vec<u8> {
        self.terminal.write(frame, &mut self.sent);
        self.sent.split().to_vec()
    }

    fn shown(&mut self, markup: &str) -> String {
        let frame = Frame { text: Template::parse(markup).expect("markup").to_text(), ..Frame::default() };
        String::from_utf8(self.written(&frame)).expect("text").trim_end().to_owned()
    }
}

#[test]
fn colour_steps_down_to_what_the_client_has() {
    for (names, code) in [
        (&["MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"][..], "0;38;2;255;135;0"),
        (&["TINTIN++", "xterm", "MTTS 15"], "0;38;5;208"),
        (&["xterm-256color"], "0;38;5;208"),
        (&["VT100"], "0;91"),
    ] {
        assert_eq!(Wire::named(names).shown("{#ff8700}x"), format!("\x1b[{code}mx\x1b[0m"), "{names:?}");
    }
    for names in [&["dumb"][..], &["A", "B", "MTTS 4"]] {
        assert_eq!(Wire::named(names).shown("{#ff8700}x"), "x");
    }
}

#[test]
fn names_are_asked_for_until_a_repeat_or_the_third() {
    let again = sub(0x18, "\x01");
    for (before, name, asked) in
        [(&[][..], "A", true), (&["A"], "A", false), (&["A", "B"], "C", false), (&[], "ANSI", false)]
    {
        assert_eq!(
            Wire::named(before).answer(&sub(0x18, &format!("\0{name}"))) == again,
            asked,
            "{before:?} {name}"
        );
    }
}

#[test]
fn text_becomes_ascii_only_for_a_client_without_utf8() {
    assert_eq!(Wire::named(&["xterm"]).shown("café"), "café");
    assert_eq!(Wire::named(&["TINYFUGUE"]).shown("café"), "cafe");
    let mut mudlet = Wire::named(&["MUDLET", "ANSI-TRUECOLOR", "MTTS 2345"]);
    assert_eq!(mudlet.shown("café"), "cafe");
    assert_eq!(mudlet.answer(b"\xff\xfd\x2a"), sub(0x2a, "\x01;UTF-8"));
    mudlet.read(&sub(0x2a, "\x02UTF-8"));
    assert_eq!(mudlet.shown("café"), "café");
}

#[test]
fn a_later_variable_turns_on_the_screen_reader() {
    let mut wire = Wire::named(&["A", "B", "MTTS 13"]);
    assert!(!wire.terminal.abilities().screen_reader);
    wire.read(&sub(0x27, "\x02\0MTTS\x0177"));
    assert!(wire.terminal.abilities().screen_reader);
}

#[test]
fn windows_telnet_sees_its_keys_but_not_its_password() {
    let mut wire = Wire::named(&["ANSI"]);
    assert_eq!(wire.answer(&sub(0x27, "\0\0SYSTEMTYPE\x01WIN32")), b"\xff\xfb\x01");
    assert_eq!(wire.answer(b"ax\x08d"), b"ax\x08 \x08d");
    let news = Frame { text: "news".into(), prompt: Some(Prompt::shown("> ")), ..Frame::default() };
    assert_eq!(wire.written(&news), b"news\r\n> \xff\xf9ad");
    assert_eq!(wire.answer(b"a\r\n"), b"a\r\n");
    wire.written(&Frame { prompt: Some(Prompt::hidden("Password: ")), ..Frame::default() });
    assert_eq!(wire.answer(b"secrex\x08t\r\n"), b"\r\n");
    assert_eq!(wire.lines, ["ada", "secret"]);
}

#[test]
fn any_player_can_ask_for_echo() {
    let mut wire = Wire::named(&["xterm"]);
    let manner = Manner { echo: true, ..Manner::default() };
    assert_eq!(
        wire.written(&Frame { prompt: Some(Prompt::shown(">")), manner, ..Frame::default() }),
        b"\xff\xfb\x01>\xff\xf9"
    );
    assert_eq!(wire.answer("世\x7f".as_bytes()), "世\x08 \x08\x08 \x08".as_bytes());
}

#[test]
fn late_answers_are_not_taken_for_a_refusal_of_character_mode() {
    let mut wire = Wire::named(&["xterm"]);
    let screen = Frame { screen: Some(Screen::new(2, 2).into()), ..Frame::default() };
    wire.written(&screen);
    wire.written(&Frame { text: "a question".into(), ..Frame::default() });
    wire.written(&screen);
    wire.read(b"\xff\xfd\x01\xff\xfd\x03\xff\xfe\x03\xff\xfe\x01\xff\xfd\x01\xff\xfd\x03");
    assert!(wire.terminal.abilities().draws);
    wire.read(b"\xff\xfe\x03");
    assert!(!wire.terminal.abilities().draws);
}

#[test]
fn gmcp_follows_what_the_client_supports() {
    let mut wire = Wire::named(&["xterm"]);
    let frame = Frame { messages: vec![Gmcp::new("A.B", &1.into())], ..Frame::default() };
    assert_eq!(wire.written(&frame), b"");
    wire.read(b"\xff\xfd\xc9");
    assert_eq!(wire.written(&frame), sub(0xc9, "A.B 1"));
    let mut wanted = |message| {
        wire.read(&sub(0xc9, message));
        [Module::Vitals, Module::Room, Module::Login].map(|module| wire.terminal.abilities().wants(module))
    };
    assert_eq!(wanted("Core.Supports.Set [\"Char 1\""), [true, true, false]);
    assert_eq!(wanted("core.supports.set [\"char.vitals 1\", 7]"), [true, false, false]);
    assert_eq!(wanted("Core.Supports.Add [\"Room 1\", \"Char.Login 1\"]"), [true, true, true]);
    assert_eq!(wanted("Core.Supports.Remove [\"Char\"]"), [false, true, true]);
    assert_eq!(wire.answer(&sub(0xc9, "Core.Ping 20")), sub(0xc9, "Core.Ping"));
    wire.read(&sub(0xc9, "Char.Login.Credentials {}"));
    wire.read(&sub(0xc9, &format!("Char.Login.Credentials {}", "[".repeat(8000))));
    wire.read(&sub(0xc9, r#"Char.Login.Credentials {"account":"bob","password":"x"}"#));
    assert_eq!(wire.requests, [Input::Credentials { name: "bob".into(), password: "x".into() }]);
}

#[test]
fn a_client_that_negotiates_for_ever_stops_being_answered() {
    let mut wire = Wire::named(&["xterm"]);
    wire.answer(&b"\xff\xfd\x46\xff\xfe\x46".repeat(1000));
    assert_eq!(wire.answer(b"\xff\xfd\x46\xff\xfe\x46look\n"), b"");
    assert_eq!(wire.lines, ["look"]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        cases: 32,
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn compression_is_one_stream_even_across_restarts(texts in prop::collection::vec("[a-c ]{0,3000}|\\PC{0,500}", 1..8)) {
        let (mut plain, mut packed) = (Wire::named(&["xterm"]), Wire::named(&["xterm"]));
        let opening = packed.answer(b"\xff\xfd\x56");
        prop_assert_eq!(&opening[..5], sub(0x56, ""));
        let (mut inflate, mut seen) = (Decompress::new(true), Vec::with_capacity(1 << 16));
        let mut status = inflate.decompress_vec(&opening[5..], &mut seen, FlushDecompress::Sync)?;
        for (number, text) in texts.iter().enumerate() {
            let frame = Frame { text: text.as_str().into(), close: number + 1 == texts.len(), ..Frame::default() };
            seen.clear();
            status = inflate.decompress_vec(&packed.written(&frame), &mut seen, FlushDecompress::Sync)?;
            prop_assert_eq!(&seen, &plain.written(&frame));
            packed.terminal = serde_json::from_str(&serde_json::to_string(&packed.terminal)?)?;
        }
        prop_assert_eq!(status, Status::StreamEnd);
    }
}

#[test]
fn msdp_lists_sends_once_and_reports_only_changes() {
    let mut wire = Wire::new();
    let vitals = |hp: i32| Frame {
        messages: vec![Gmcp::new("Char.Vitals", &json!({ "hp": hp, "maxhp": 9, "mp": 1 }))],
        ..Frame::default()
    };
    wire.read(
        b"\xff\xfd\x45\xff\xfa\x45\x01REPORT\x02HEALTH\x02HEALTH_MAX\x02NONSENSE\x01SEND\x02MANA\xff\xf0",
    );
    let mut after = |frame: Option<Frame>, request: &[u8]| {
        wire.sent.clear();
        frame.iter().for_each(|frame| wire.terminal.write(frame, &mut wire.sent));
        wire.read(request);
        let names = [(1, "VAR "), (2, " VAL "), (5, "["), (6, "]"), (0xf0, ";"), (0xfa, ""), (0xff, "")];
        let word = |byte: &u8| {
            names
                .iter()
                .find(|name| name.0 == *byte)
                .map_or(char::from(*byte).into(), |name| name.1.to_owned())
        };
        wire.sent.iter().map(word).collect::<String>().replace("EVAR ", "")
    };
    assert_eq!(after(Some(vitals(7)), b""), "HEALTH VAL 7;HEALTH_MAX VAL 9;MANA VAL 1;");
    assert_eq!(after(Some(vitals(6)), b"\xff\xfa\x45\x01UNREPORT\x02HEALTH\xff\xf0"), "HEALTH VAL 6;");
    let list = b"\xff\xfa\x45\x01LIST\x02REPORTED_VARIABLES\xff\xf0";
    assert_eq!(after(Some(vitals(5)), list), "REPORTED_VARIABLES VAL [ VAL HEALTH_MAX];");
}
