//! The telnet codec: lines, editing keys and options.

mod wire;

use magesoul_protocol::{Frame, MAX_LINE_BYTES, Manner, Prompt, Style, Text, wrap};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use wire::Wire;

fn lines(bytes: &[u8]) -> Vec<String> {
    let mut wire = Wire::new();
    wire.read(bytes);
    wire.lines
}

fn telnet_client() -> Wire {
    let mut wire = Wire::new();
    wire.read(b"\xff\xfb\x18");
    wire.sent.clear();
    wire
}

fn written(wire: &mut Wire, text: Text, prompt: Prompt) -> Vec<u8> {
    wire.terminal.write(&Frame { text, prompt: Some(prompt), ..Frame::default() }, &mut wire.sent);
    wire.sent.split().to_vec()
}

#[test]
fn a_shared_text_is_written_as_each_client_would_have_any_other() {
    let mut own = Text::styled(Style::TITLE, "A café\n");
    own.line("Its tables stand in the sun, all along the quay.");
    let shared = own.clone().into_shared();
    let bytes = |text: &Text, colour, width| {
        let mut wire = telnet_client();
        let manner = Manner { colour: Some(colour), width: Some(width), echo: false };
        wire.terminal.write(&Frame { text: text.clone(), manner, ..Frame::default() }, &mut wire.sent);
        wire.sent
    };
    for (colour, width) in [(true, 80), (true, 80), (false, 80), (true, 20), (true, 80)] {
        assert_eq!(bytes(&shared, colour, width), bytes(&own, colour, width));
    }

    let mut longer = shared.clone();
    longer.line("A gull lands.");
    assert!(bytes(&longer, true, 80).ends_with(b"A gull lands.\r\n"));
    assert_eq!(shared, own);
}

#[test]
fn every_line_ending_ends_one_line() {
    assert_eq!(lines(b"a\r\nb\r\0c\nd\re\r\r\n"), ["a", "b", "c", "d", "e", ""]);
}

#[test]
fn editing_keys_erase_characters_and_lines() {
    assert_eq!(lines("é世\x7f\x08a\nxx\x15b\n".as_bytes()), ["a", "b"]);
    assert_eq!(lines(b"ab\xff\xf7\nxx\xff\xf8c\nxx\xff\xf4d\ncaf\xe9\x7fe\n"), ["a", "c", "d", "cafe"]);
}

#[test]
fn escape_sequences_are_dropped_whole() {
    let typed = b"a\x1b[1;31mb\x1bOAc\x1b]0;title\x07d\x1b]8;;x\x1b\\e\x1b(Bf\xc2\x9bg\x1b[\nh\n";
    assert_eq!(lines(typed), ["abcdefg", "h"]);
}

#[test]
fn a_line_past_the_limit_is_dropped_whole() {
    let longest = "x".repeat(MAX_LINE_BYTES);
    assert_eq!(lines(format!("{longest}\n{longest}y\nlook\n").as_bytes()), [&longest, "<too long>", "look"]);
}

#[test]
fn an_oversized_subnegotiation_is_dropped() {
    let mut wire = Wire::new();
    wire.read(&[b"\xff\xfa\x18\0".as_slice(), &[b'x'; 100_000], b"\xff\xf0look\n"].concat());
    assert_eq!((wire.terminal.terminal_type(), wire.lines.as_slice()), (None, &["look".to_owned()][..]));
}

#[test]
fn a_raw_client_gets_one_offer_and_plain_text() {
    let mut wire = Wire::new();
    let sent = written(&mut wire, Text::styled(Style::DANGER, "hi"), Prompt::hidden("Password: "));
    assert_eq!(sent, b"\xff\xfd\x18hi\r\nPassword: ");
}

#[test]
fn a_late_answer_hides_the_password_being_asked_for() {
    let mut wire = Wire::new();
    written(&mut wire, Text::new(), Prompt::hidden("Password: "));
    wire.read(b"\xff\xfc\x18");
    assert_eq!(&wire.sent[..], b"\xff\xfd\x1f\xff\xfb\x19\xff\xfd\x27\xff\xfb\x2a\xff\xfb\xc9\xff\xfb\x46\xff\xfb\x56\xff\xfb\x45\xff\xfb\x5b\xff\xfb\x01\xff\xf9");
}

#[test]
fn echo_stays_off_across_secrets_and_then_returns() {
    let mut wire = telnet_client();
    assert_eq!(written(&mut wire, Text::new(), Prompt::hidden("1: ")), b"\xff\xfb\x011: \xff\xf9");
    wire.read(b"\xff\xfd\x01secret\r\n");
    assert_eq!(written(&mut wire, Text::new(), Prompt::hidden("2: ")), b"\r\n2: \xff\xf9");
    wire.read(b"secret\r\n");
    assert_eq!(written(&mut wire, "in".into(), Prompt::shown("> ")), b"\xff\xfc\x01\r\nin\r\n> \xff\xf9");
}

#[test]
fn agreed_options_shape_the_output() {
    let mut wire = telnet_client();
    wire.read(b"\xff\xfd\x19\xff\xfb\x1f\xff\xfa\x1f\0\x14\0\x18\xff\xf0");
    let sent =
        written(&mut wire, Text::styled(Style::DANGER, "twenty columns are not many"), Prompt::shown("> "));
    assert_eq!(sent, b"\x1b[0;31mtwenty columns are\x1b[0m\r\n\x1b[0;31mnot many\x1b[0m\r\n> \xff\xef");
}

#[test]
fn character_mode_is_refused_and_refusals_get_no_answer() {
    let mut wire = telnet_client();
    wire.read(b"\xff\xfd\x01\xff\xfb\x03\xff\xfd\x03\xff\xfe\x03\xff\xfc\x03\xff\xfd\x06");
    assert_eq!(&wire.sent[..], b"\xff\xfc\x01\xff\xfe\x03\xff\xfc\x03\xff\xfb\x06");
}

fn telnet_byte() -> impl Strategy<Value = u8> {
    prop_oneof![
        any::<u8>(),
        0xf0..=0xffu8,
        Just(0xff),
        prop::sample::select(b"\r\n\0\x1b[\x7f\x18\x1fa".to_vec())
    ]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn read_boundaries_change_nothing(bytes in prop::collection::vec(telnet_byte(), 0..300), size in 1..9usize) {
        let (mut whole, mut split) = (Wire::new(), Wire::new());
        whole.read(&bytes);
        bytes.chunks(size).for_each(|chunk| split.read(chunk));
        prop_assert!(whole.lines.iter().all(|line| !line.contains(char::is_control)));
        prop_assert_eq!((whole.lines, whole.sent), (split.lines, split.sent));
    }

    #[test]
    fn wrapping_fits_and_loses_only_spaces(text in "[ab é世🙂\n]{0,120}", width in 2..30usize) {
        let rows: Vec<&str> = wrap::rows(&text, width).map(|row| &text[row]).collect();
        prop_assert!(rows.iter().all(|row| unicode_width::UnicodeWidthStr::width(*row) <= width));
        prop_assert_eq!(rows.concat().replace(' ', ""), text.replace([' ', '\n'], ""));
    }

    #[test]
    fn fitted_tables_fit_and_lose_only_spaces(text in "([ab.é世🙂\n]{0,9} {0,5}){0,20}", width in 8..40usize) {
        let whole = Text::from(text.as_str());
        let fitted = magesoul_protocol::columns::fit(&whole, width);
        prop_assert_eq!(fitted.as_str().replace([' ', '\n'], ""), text.replace([' ', '\n'], ""));
        let mut indented = fitted.as_str().lines().map(str::trim_end).filter(|row| row.starts_with("  "));
        prop_assert!(indented.all(|row| unicode_width::UnicodeWidthStr::width(row) <= width));
    }
}
