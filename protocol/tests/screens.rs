//! Drawing tile screens on a terminal.

mod wire;

use std::sync::Arc;

use magesoul_protocol::telnet::Input;
use magesoul_protocol::{Frame, Prompt, Screen};
use wire::Wire;

fn client(names: &[&str]) -> Wire {
    let mut wire = Wire::new();
    wire.read(b"\xff\xfb\x18");
    names.iter().for_each(|name| wire.read(&[b"\xff\xfa\x18\0", name.as_bytes(), b"\xff\xf0"].concat()));
    wire
}

fn sent(wire: &mut Wire, frame: &Frame) -> String {
    wire.sent.clear();
    wire.terminal.write(frame, &mut wire.sent);
    wire.sent.escape_ascii().to_string()
}

fn showing(rows: &[&str]) -> Frame {
    let mut screen = Screen::new(20, 3);
    rows.iter().enumerate().for_each(|(y, &row)| _ = screen.write_row(y, &row.into()));
    Frame { screen: Some(Arc::new(screen)), ..Frame::default() }
}

fn at_a_screen() -> Wire {
    let mut wire = client(&["XTERM"]);
    let first = sent(&mut wire, &showing(&["|..@...............|"]));
    assert!(first.starts_with(r"\xff\xfb\x01\xff\xfb\x03\x1b[?1049h"), "{first}");
    wire.read(b"\xff\xfd\x01\xff\xfd\x03");
    wire
}

#[test]
fn only_terminals_are_drawn_on() {
    let draws = |names: &[&str]| client(names).terminal.abilities().draws;
    assert!(draws(&["XTERM-256COLOR"]) && draws(&["screen"]) && draws(&["TINTIN++", "xterm", "MTTS 271"]));
    assert!(
        !draws(&["MUDLET", "ANSI-TRUECOLOR", "MTTS 2349"]) && !draws(&["TINYFUGUE"]) && !draws(&["dumb"])
    );
    assert!(!Wire::new().terminal.abilities().draws);
}

#[test]
fn only_changed_cells_are_sent() {
    let change = sent(&mut at_a_screen(), &showing(&["|...@..............|"]));
    assert_eq!(change, r"\x1b[1;4H.@\x1b[1;1H");
}

#[test]
fn text_cannot_drive_the_terminal_through_a_screen() {
    let change = sent(&mut at_a_screen(), &showing(&["|..@...............|", "\x1b[2J\u{9b}é"]));
    assert_eq!(change, r"\x1b[2;1H[2Je\x1b[1;1H");
}

#[test]
fn keys_come_one_by_one() {
    let mut wire = at_a_screen();
    wire.read("h\r\0\x1b[A\x1bOD\x1b[15~\x14\x7fé\r\n\x1b".as_bytes());
    let wanted = ["h", "enter", "up", "left", "^T", "backspace", "é", "enter", "escape"];
    assert_eq!(wire.requests, wanted.map(|key| Input::Key(key.into())));
}

#[test]
fn every_way_out_restores_line_mode() {
    let restored = r"\x1b[?1049l\xff\xfc\x03\xff\xfc\x01";
    let prompt = Frame { prompt: Some(Prompt::shown("> ")), ..Frame::default() };
    let notice = Frame { text: "Stopping.".into(), ..Frame::default() };
    for frame in [prompt, notice, Frame { close: true, ..Frame::default() }] {
        let mut wire = at_a_screen();
        assert!(sent(&mut wire, &frame).contains(restored));
        wire.read(b"look\r\n");
        assert_eq!(wire.lines, ["look"]);
    }
    let mut wire = at_a_screen();
    wire.terminal.hang_up(&mut wire.sent);
    assert!(wire.sent.escape_ascii().to_string().contains(restored));
}

#[test]
fn a_refusal_of_character_mode_is_told_from_a_late_answer() {
    let mut wire = at_a_screen();
    sent(&mut wire, &Frame { prompt: Some(Prompt::shown("> ")), ..Frame::default() });
    sent(&mut wire, &showing(&[]));
    wire.read(b"\xff\xfe\x03\xff\xfe\x01");
    assert!(wire.terminal.abilities().draws);
    wire.read(b"\xff\xfe\x01");
    assert!(!wire.terminal.abilities().draws);
}
