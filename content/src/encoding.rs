//! The text of a file that a person wrote.

use crate::{Place, Problem};

/// `bytes` as text, or an error at the line of the first that is not UTF-8. `start` is where they begin.
pub fn utf8_text<'a>(bytes: &'a [u8], start: &Place) -> Result<&'a str, Problem> {
    std::str::from_utf8(bytes).map_err(|error| {
        let before = String::from_utf8_lossy(&bytes[..error.valid_up_to()]);
        let before = with_plain_line_ends(&before);
        let line = start.line + before.matches('\n').count();
        let column = before.rsplit('\n').next().unwrap_or_default().chars().count() + 1;
        Place::new(start.file.clone(), line).error(format!(
            "the character at column {column} (byte 0x{:02X}) is not UTF-8; save the file with the encoding UTF-8",
            bytes[error.valid_up_to()]
        ))
    })
}

/// `text` with no byte order mark, and with every line ended by `\n` alone.
pub fn with_plain_line_ends(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}');
    // Most files have none, and looking is far quicker than replacing.
    if text.contains('\r') { text.replace("\r\n", "\n").replace('\r', "\n") } else { text.to_owned() }
}
