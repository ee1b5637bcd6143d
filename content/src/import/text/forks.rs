//! The colour codes of SMAUG and ACK!MUD.

use super::Code;

/// `&` sets the colour, `}` sets one that blinks, and `^` sets the background.
pub(super) fn smaug_code(mark: char, letter: char, after: &str) -> Option<(Code, usize)> {
    let style = match letter {
        _ if letter == mark => return Some((Code::Letter(mark), 2)),
        // It names a colour that each player chose.
        '[' if mark == '&' => {
            return Some((Code::Nothing, 3 + after.bytes().take(20).position(|b| b == b']')?));
        }
        'i' | 'I' | 'v' | 'V' | 'u' | 'U' | 's' | 'S' if mark == '&' => return Some((Code::Nothing, 2)),
        'Z' => return Some((Code::Nothing, 2)),
        'd' | 'D' if mark == '&' => "/",
        // Builders end a colour with grey, which is how plain text looked.
        'w' => "/",
        'r' | 'R' => "red",
        'g' | 'G' => "green",
        'O' | 'Y' => "yellow",
        'b' | 'B' => "blue",
        'p' | 'P' => "magenta",
        'c' | 'C' => "cyan",
        'x' | 'z' => "grey",
        'W' => "white",
        _ => return None,
    };
    Some((if mark == '^' { Code::Nothing } else { Code::Style(style.into()) }, 2))
}

/// The letter after `@@`.
pub(super) fn ack_code(letter: char) -> Option<(Code, usize)> {
    let style = match letter {
        'f' | 'i' | '0'..='7' => return Some((Code::Nothing, 3)),
        'N' | 'g' => "/",
        'R' | 'e' => "red",
        'G' | 'r' => "green",
        'b' | 'y' => "yellow",
        'B' | 'l' => "blue",
        'm' | 'p' => "magenta",
        'c' | 'a' => "cyan",
        'k' | 'd' => "grey",
        'W' => "white",
        'x' => "bold",
        _ => return None,
    };
    Some((Code::Style(style.into()), 3))
}
