//! What passes between a player and the world: styled text, frames, and the telnet wire format.
//!
//! Nothing here opens a socket or knows any game.

pub mod columns;
pub mod frame;
pub mod gmcp;
pub mod markup;
pub mod pty;
pub mod render;
pub mod screen;
pub mod style;
pub mod telnet;
pub mod text;
pub mod wrap;

pub use frame::{Abilities, Dialogue, Frame, Manner, Prompt, Window};
pub use gmcp::{Gmcp, Module};
pub use markup::{TRANSLATED, Template};
pub use screen::{Cell, Screen};
pub use style::{Colour, Style};
pub use text::Text;

/// The longest line a player may send, in bytes.
pub const MAX_LINE_BYTES: usize = 4096;
