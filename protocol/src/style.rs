//! Colours and styles, and what markup calls them.

/// The eight colours that every terminal has, or an exact one that is shown as nearly as can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Colour {
    Grey,
    Red,
    Green,
    Yellow,
    Blue,
    Magenta,
    Cyan,
    White,
    Rgb(u8, u8, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Style {
    pub colour: Option<Colour>,
    pub bold: bool,
}

impl Style {
    pub const PLAIN: Style = Style { colour: None, bold: false };
    pub const BOLD: Style = Style { colour: None, bold: true };
    pub const TITLE: Style = Style { colour: Some(Colour::Cyan), bold: true };
    pub const COMMAND: Style = Style { colour: Some(Colour::Yellow), bold: true };
    pub const EXIT: Style = Style::of(Colour::Green);
    pub const LIVING: Style = Style::of(Colour::Yellow);
    pub const SPEECH: Style = Style::of(Colour::Cyan);
    pub const MAGIC: Style = Style::of(Colour::Magenta);
    pub const GOOD: Style = Style::of(Colour::Green);
    pub const DANGER: Style = Style::of(Colour::Red);
    pub const QUIET: Style = Style::of(Colour::Grey);

    pub const fn of(colour: Colour) -> Style {
        Style { colour: Some(colour), bold: false }
    }

    /// The style that markup calls `name`.
    pub fn named(name: &str) -> Option<Style> {
        Some(match name {
            "grey" | "gray" => Style::of(Colour::Grey),
            "red" => Style::of(Colour::Red),
            "green" => Style::of(Colour::Green),
            "yellow" => Style::of(Colour::Yellow),
            "blue" => Style::of(Colour::Blue),
            "magenta" => Style::of(Colour::Magenta),
            "cyan" => Style::of(Colour::Cyan),
            "white" => Style::of(Colour::White),
            "bold" => Style::BOLD,
            "heading" => Style::TITLE,
            "cmd" => Style::COMMAND,
            "speech" => Style::SPEECH,
            "magic" => Style::MAGIC,
            "good" => Style::GOOD,
            "danger" => Style::DANGER,
            "quiet" => Style::QUIET,
            _ => {
                let digits =
                    name.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'))?;
                let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok()?.to_be_bytes();
                Style::of(Colour::Rgb(red, green, blue))
            }
        })
    }
}
