//! Names single keys from data bytes: a character itself, `enter`, `escape`, `backspace`, an arrow, or `^T`.

use serde::{Deserialize, Serialize};

const ESCAPE: u8 = 0x1b;
/// No key sends more.
const LONGEST: usize = 16;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct KeyReader {
    /// The start of an escape sequence or of a character.
    pending: Vec<u8>,
    after_return: bool,
}

impl KeyReader {
    /// `next` is the byte after, if it has come. A terminal sends a whole sequence at once, so an escape with
    /// nothing after it is the key itself.
    pub fn feed(&mut self, byte: u8, next: Option<u8>) -> Option<String> {
        let after_return = std::mem::replace(&mut self.after_return, byte == b'\r');
        self.pending.push(byte);
        let name = match self.pending[..] {
            [ESCAPE] if matches!(next, Some(b'[' | b'O')) => return None,
            [ESCAPE, _] => return None,
            [ESCAPE, _, .., 0x20..=0x3f] if self.pending.len() < LONGEST => return None,
            [ESCAPE, _, .., last] => {
                ["up", "down", "right", "left"].get(usize::from(last.wrapping_sub(b'A'))).map(|&it| it.into())
            }
            [ESCAPE] => Some("escape".into()),
            [0] => None,
            [b'\n'] if after_return => None,
            [b'\r' | b'\n'] => Some("enter".into()),
            [0x08 | 0x7f] => Some("backspace".into()),
            [control @ ..0x20] => Some(format!("^{}", char::from(control + b'@'))),
            _ => match std::str::from_utf8(&self.pending) {
                Err(error) if error.error_len().is_none() => return None,
                character => {
                    character.ok().filter(|it| !it.contains(crate::text::is_unsafe)).map(str::to_owned)
                }
            },
        };
        self.pending = Vec::new();
        name
    }
}
