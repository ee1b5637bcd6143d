//! Styled text as bytes for a terminal. UTF-8 never holds the byte `ff`, so telnet needs no escaping here.

use std::fmt::Write;
use std::ops::Range;

use anstyle::RgbColor;
use bytes::{BufMut, BytesMut};

use crate::text::{Colour, Style, Text};
use crate::wrap;

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    Sixteen,
    Palette,
    True,
}

/// Writes `text` wrapped to `width`, each row ended by CR LF.
pub fn write_rows(out: &mut BytesMut, text: &Text, width: usize, depth: Depth) {
    for row in wrap::rows(text.as_str(), width) {
        write_range(out, text, row, depth);
        out.put_slice(b"\r\n");
    }
}

/// Writes part of one row, and leaves the terminal unstyled.
pub fn write_range(out: &mut BytesMut, text: &Text, range: Range<usize>, depth: Depth) {
    if depth == Depth::None {
        return out.put_slice(text.as_str()[range].as_bytes());
    }
    for (style, run) in text.runs(range) {
        if style == Style::PLAIN {
            out.put_slice(run.as_bytes());
        } else {
            write_style(out, style, depth);
            out.put_slice(run.as_bytes());
            out.put_slice(b"\x1b[0m");
        }
    }
}

fn write_style(out: &mut BytesMut, style: Style, depth: Depth) {
    out.put_slice(if style.bold { b"\x1b[1" } else { b"\x1b[0" });
    match style.colour {
        None => {}
        // Plain black would vanish on most screens.
        Some(Colour::Grey) => out.put_slice(b";90"),
        Some(Colour::Red) => out.put_slice(b";31"),
        Some(Colour::Green) => out.put_slice(b";32"),
        Some(Colour::Yellow) => out.put_slice(b";33"),
        Some(Colour::Blue) => out.put_slice(b";34"),
        Some(Colour::Magenta) => out.put_slice(b";35"),
        Some(Colour::Cyan) => out.put_slice(b";36"),
        Some(Colour::White) => out.put_slice(b";37"),
        Some(Colour::Rgb(red, green, blue)) => write_nearest(out, RgbColor(red, green, blue), depth),
    }
    out.put_u8(b'm');
}

fn write_nearest(out: &mut BytesMut, colour: RgbColor, depth: Depth) {
    _ = match depth {
        Depth::True => write!(out, ";38;2;{};{};{}", colour.0, colour.1, colour.2),
        Depth::Palette => write!(out, ";38;5;{}", anstyle_lossy::rgb_to_xterm(colour).index()),
        Depth::Sixteen | Depth::None => {
            let nearest = anstyle_lossy::rgb_to_ansi(colour, anstyle_lossy::palette::VGA);
            match anstyle::Ansi256Color::from_ansi(nearest).index() {
                dim @ 1..8 => write!(out, ";3{dim}"),
                bright => write!(out, ";9{}", bright % 8),
            }
        }
    };
}

/// The nearest ASCII, for a client that garbles anything else.
pub fn to_ascii(text: &Text) -> Text {
    let mut ascii = Text::new();
    for (style, run) in text.runs(0..text.as_str().len()) {
        ascii.push_styled(style, &deunicode::deunicode_with_tofu(run, "?"));
    }
    ascii
}
