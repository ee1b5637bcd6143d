//! What the world sends to one player at a time.

use crate::gmcp::{Gmcp, Module, Modules};
use crate::text::Text;

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Prompt {
    pub text: Text,
    /// What is typed next must not show on screen.
    pub hidden: bool,
    /// What is typed next is an answer or a line of text, and is not run as a command.
    pub is_question: bool,
}

impl Prompt {
    pub fn for_command(text: impl Into<Text>) -> Prompt {
        Prompt { text: text.into(), hidden: false, is_question: false }
    }

    /// A question whose answer shows as it is typed.
    pub fn shown(text: impl Into<Text>) -> Prompt {
        Prompt { text: text.into(), hidden: false, is_question: true }
    }

    pub fn hidden(text: impl Into<Text>) -> Prompt {
        Prompt { text: text.into(), hidden: true, is_question: true }
    }
}

/// A conversation that the connection holds itself, so that passwords never enter the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Dialogue {
    ChangePassword,
    DeleteCharacter,
    RecoveryCode,
    SshKeys,
}

/// A player's own choices. Where there is none, the client's abilities decide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Manner {
    pub colour: Option<bool>,
    pub width: Option<u16>,
    /// The server shows what they type.
    pub echo: bool,
}

/// What the world needs to know of a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Abilities {
    pub window: Window,
    pub screen_reader: bool,
    /// It can move the cursor, and send each key as it is typed.
    pub draws: bool,
    /// It shows links that send a command.
    #[serde(default)]
    pub links: bool,
    /// Nothing if it speaks neither GMCP nor MSDP.
    pub gmcp: Option<Modules>,
}

impl Abilities {
    pub fn wants(&self, module: Module) -> bool {
        self.gmcp.is_some_and(|modules| modules.has(module))
    }
}

/// Text and the prompt after it, to be written in one go.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Frame {
    pub text: Text,
    pub prompt: Option<Prompt>,
    /// It stands in for the text and the prompt. A frame with either, and no screen, ends the screen.
    /// The same one twice running is drawn afresh.
    pub screen: Option<std::sync::Arc<crate::Screen>>,
    pub messages: Vec<Gmcp>,
    pub manner: Manner,
    /// The last line sent has been dealt with, and the next may follow.
    pub ready: bool,
    /// How many commands that line came to, for the limit on their rate.
    pub commands: u32,
    /// The line has given way to other players, and goes on when the connection asks.
    pub unfinished: bool,
    pub dialogue: Option<Dialogue>,
    /// The connection ends after this frame.
    pub close: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Window {
    pub width: u16,
    pub height: u16,
}

impl Window {
    pub const WIDTHS: std::ops::RangeInclusive<u16> = 20..=500;

    /// A size as a client reports it, where 0 means unknown.
    pub fn reported(width: u16, height: u16) -> Window {
        let usual = Window::default();
        Window {
            width: if width == 0 {
                usual.width
            } else {
                width.clamp(*Self::WIDTHS.start(), *Self::WIDTHS.end())
            },
            height: if height == 0 { usual.height } else { height.clamp(5, 500) },
        }
    }
}

impl Default for Window {
    fn default() -> Window {
        Window { width: 80, height: 24 }
    }
}
