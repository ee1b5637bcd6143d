//! Styled text as bytes for a terminal. UTF-8 never holds the byte `ff`, so telnet needs no escaping here.

use std::ops::Range;

use bytes::{BufMut, BytesMut};

use crate::text::{Colour, Style, Text};
use crate::wrap;

/// Writes `text` wrapped to `width`, each row ended by CR LF.
pub fn write_rows(out: &mut BytesMut, text: &Text, width: usize, colour: bool) {
    for row in wrap::rows(text.as_str(), width) {
        write_range(out, text, row, colour);
        out.put_slice(b"\r\n");
    }
}

/// Writes part of one row, and leaves the terminal unstyled.
pub fn write_range(out: &mut BytesMut, text: &Text, range: Range<usize>, colour: bool) {
    for (style, run) in text.runs(range) {
        if colour && style != Style::PLAIN {
            write_style(out, style);
            out.put_slice(run.as_bytes());
            out.put_slice(b"\x1b[0m");
        } else {
            out.put_slice(run.as_bytes());
        }
    }
}

fn write_style(out: &mut BytesMut, style: Style) {
    out.put_slice(if style.bold { b"\x1b[1" } else { b"\x1b[0" });
    match style.colour {
        // Plain black would vanish on most screens.
        Some(Colour::Grey) => out.put_slice(b";90"),
        Some(colour) => out.put_slice(&[b';', b'3', b'0' + colour as u8]),
        None => {}
    }
    out.put_u8(b'm');
}
