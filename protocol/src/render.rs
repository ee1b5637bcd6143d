//! Styled text as bytes for a terminal. UTF-8 never holds the byte `ff`, so telnet needs no escaping here.

use std::borrow::Cow;
use std::fmt::Write;
use std::sync::OnceLock;

use anstyle::RgbColor;
use bytes::BytesMut;

use crate::{Colour, Style, Text, columns, wrap};

const ESCAPE: u8 = 0x1b;
/// Room is left for a prompt after the rows, so that the buffer need not grow.
const PROMPT_BYTES: usize = 64;

/// How many colours a terminal shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    None,
    Sixteen,
    Palette,
    True,
}

/// All that a text's bytes depend on, apart from the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Layout {
    pub width: usize,
    /// The client wraps for itself. It knows nothing of tables, so those are still fitted.
    pub wraps_itself: bool,
    pub depth: Depth,
    pub links: Option<LinkForm>,
    pub shows_utf8: bool,
}

/// A shared text's bytes, in the first layout that it was written in.
#[derive(Debug)]
pub(crate) struct Rendered {
    layout: Layout,
    bytes: Box<[u8]>,
}

pub(crate) fn write_text(out: &mut BytesMut, text: &Text, layout: Layout) {
    let kept = text.rendered();
    if let Some(rendered) = kept.and_then(OnceLock::get).filter(|rendered| rendered.layout == layout) {
        out.reserve(rendered.bytes.len() + PROMPT_BYTES);
        return out.extend_from_slice(&rendered.bytes);
    }
    let start = out.len();
    let shown = showable(text, layout.shows_utf8);
    let fitted = columns::fit(&shown, layout.width);
    let width = if layout.wraps_itself { usize::MAX } else { layout.width };
    match layout.links {
        Some(form) => write_linked_rows(out, &fitted, width, layout.depth, form),
        None => write_rows(out, &fitted, width, layout.depth),
    }
    if let Some(kept) = kept {
        kept.get_or_init(|| Rendered { layout, bytes: out[start..].into() });
    }
}

pub(crate) fn showable(text: &Text, shows_utf8: bool) -> Cow<'_, Text> {
    if shows_utf8 || text.as_str().is_ascii() { Cow::Borrowed(text) } else { Cow::Owned(to_ascii(text)) }
}

/// Writes `text` wrapped to `width`, each row ended by CR LF.
pub fn write_rows(out: &mut BytesMut, text: &Text, width: usize, depth: Depth) {
    out.reserve(text.as_str().len() * 3 / 2 + PROMPT_BYTES);
    let mut runs = text.runs(0..0);
    for row in wrap::rows(text.as_str(), width) {
        write_runs(out, runs.over(row), depth);
        out.extend_from_slice(b"\r\n");
    }
}

/// How a client is told of a link.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkForm {
    /// With the `send:` scheme.
    Osc8,
    Mxp,
}

/// In this mode of MXP nothing is read as a tag. The client is in it at all times but during a link.
pub const MXP_LOCKED: &str = "\x1b[7z";
const MXP_SECURE: &str = "\x1b[1z";

/// As [`write_rows`], with the text's links. One that is wrapped is a link on each of its rows.
fn write_linked_rows(out: &mut BytesMut, text: &Text, width: usize, depth: Depth, form: LinkForm) {
    for row in wrap::rows(text.as_str(), width) {
        let mut at = row.start;
        for link in text.links(row.clone()) {
            let linked = link.range.start.max(at)..link.range.end.min(row.end);
            write_runs(out, text.runs(at..linked.start), depth);
            at = linked.end;
            text.runs(linked).for_each(|run| write_link(out, run, &link.command, depth, form));
        }
        write_runs(out, text.runs(at..row.end), depth);
        out.extend_from_slice(b"\r\n");
    }
}

fn write_link(
    out: &mut BytesMut,
    (style, words): (Style, &str),
    command: &str,
    depth: Depth,
    form: LinkForm,
) {
    let link = match form {
        LinkForm::Osc8 => {
            let command = percent_encoding::utf8_percent_encode(command, percent_encoding::NON_ALPHANUMERIC);
            format!("\x1b]8;;send:{command}\x1b\\{words}\x1b]8;;\x1b\\")
        }
        LinkForm::Mxp => {
            let words = words.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
            format!("{MXP_SECURE}<send href=\"{command}\">{words}</send>{MXP_LOCKED}")
        }
    };
    write_runs(out, std::iter::once((style, link.as_str())), depth);
}

/// Writes text that is one row, such as a prompt.
pub fn write_unwrapped(out: &mut BytesMut, text: &Text, depth: Depth) {
    write_runs(out, text.runs(0..text.as_str().len()), depth);
}

/// Leaves the terminal unstyled.
fn write_runs<'a>(out: &mut BytesMut, runs: impl Iterator<Item = (Style, &'a str)>, depth: Depth) {
    for (style, run) in runs {
        if depth == Depth::None || style == Style::PLAIN {
            out.extend_from_slice(run.as_bytes());
        } else {
            write_style(out, style, depth);
            out.extend_from_slice(run.as_bytes());
            out.extend_from_slice(b"\x1b[0m");
        }
    }
}

fn write_style(out: &mut BytesMut, style: Style, depth: Depth) {
    let weight = if style.bold { b'1' } else { b'0' };
    let [tens, ones] = match style.colour {
        None => return out.extend_from_slice(&[ESCAPE, b'[', weight, b'm']),
        // Plain black would vanish on most screens.
        Some(Colour::Grey) => *b"90",
        Some(Colour::Red) => *b"31",
        Some(Colour::Green) => *b"32",
        Some(Colour::Yellow) => *b"33",
        Some(Colour::Blue) => *b"34",
        Some(Colour::Magenta) => *b"35",
        Some(Colour::Cyan) => *b"36",
        Some(Colour::White) => *b"37",
        Some(Colour::Rgb(red, green, blue)) => {
            out.extend_from_slice(&[ESCAPE, b'[', weight]);
            write_nearest(out, RgbColor(red, green, blue), depth);
            return out.extend_from_slice(b"m");
        }
    };
    out.extend_from_slice(&[ESCAPE, b'[', weight, b';', tens, ones, b'm']);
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
